"""Compiles the libraries and the command for a target, so that no byte depends on the machine or the folder."""

import functools
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from linking import dlltool, macos_sdk, windows_exports
from targets import CHECKOUT, OLDEST_GLIBC, OLDEST_IOS, OLDEST_MACOS, WORK, Target
from toolchain import crates_for, output_of, rust_for, zig_folder


@dataclass(frozen=True)
class Library:
    target: Target
    folder: Path

    @property
    def static(self) -> bytes:
        return (self.folder / self.target.static_library).read_bytes()

    @property
    def shared(self) -> bytes:
        return (self.folder / self.target.shared_names[-1]).read_bytes()

    @property
    def import_library(self) -> bytes:
        return (self.folder / "libhfcache.dll.a").read_bytes()

    @property
    def system_flags(self) -> list[str]:
        """What the static library needs of the system, less the runtime that every compiler adds by itself."""
        words = re.findall(r"(?:-framework )?\S+", (self.folder / "system-libraries").read_text())
        runtime = {"-lc", "-lgcc_s", "-lSystem", "/defaultlib:msvcrt"}
        return [word for word in dict.fromkeys(words) if word not in runtime]


@functools.cache
def library(target: Target, *, is_full: bool) -> Library:
    # The same build as that of packaging/install.sh, with another linker.
    kinds = "cdylib,staticlib" if target.is_linked else "staticlib"
    arguments = ["--lib", "--crate-type", kinds, "--no-default-features", "--features", "hub" if is_full else ""]
    arguments += ["--", "-Cforce-frame-pointers=yes", "--print=native-static-libs"]
    products = [target.static_library]
    if target.is_linked:
        products.append(target.shared_names[-1])
        if target.is_windows:
            products.append("libhfcache.dll.a")
            arguments.append(f"-Clink-arg={windows_exports()}")
        elif target.is_apple:
            arguments.append(f"-Clink-args=-install_name {target.soname}")
        else:
            arguments.append(f"-Clink-arg=-Wl,-soname,{target.soname}")
    return Library(target, build(target, "full" if is_full else "lean", arguments, products))


@functools.cache
def command(target: Target) -> Path:
    arguments = ["--bin", "hfcache"]
    if target.is_musl:
        arguments += ["--", "-Ctarget-feature=+crt-static", "-Clink-self-contained=no"]
    return build(target, "command", arguments, [target.command]) / target.command


def build(target: Target, name: str, arguments: list[str], products: list[str]) -> Path:
    """Runs cargo, and gives the folder that the products are copied to.

    The three builds of a target overwrite each other in cargo's folder, so cargo would repeat each one every time. A
    stamp of the inputs saves that.
    """
    rust, kept = rust_for(target), WORK / target.name / name
    cargo_folder = WORK / ("cross-cargo" if rust.is_cross else "cargo")
    zig_target = f"{target.name}.{OLDEST_GLIBC}" if target.has_glibc else target.name
    cargo = ["cargo-zigbuild", "rustc", "--target", zig_target]
    if target.is_apple or not target.is_linked:
        cargo = ["cargo", "rustc", "--target", target.name]
    if not rust.has_standard_library(target):
        cargo.append("-Zbuild-std")
    cargo += ["--locked", "--profile=dist", f"--target-dir={cargo_folder}", "--message-format=json", *arguments]
    settings = build_settings(target)
    environment = rust.environment() | settings
    overrides = {name: value for name, value in environment.items() if name.startswith("CARGO_PROFILE_")}
    tools = output_of(["rustc", "-vV"], environment) + output_of([zig_folder() / "zig", "version"])
    stamp = json.dumps([source_hash(), cargo, settings, overrides, tools])
    if (kept / "stamp").exists() and (kept / "stamp").read_text() == stamp:
        return kept

    print(f"dist: building {target.name}, {name}", flush=True)
    notes = run_cargo(cargo, environment)
    shutil.rmtree(kept, ignore_errors=True)
    kept.mkdir(parents=True)
    for product in products:
        shutil.copy(cargo_folder / target.name / "dist" / product, kept)
    if target.static_library in products:
        (flags,) = (note.partition(": ")[2] for note in notes if note.startswith("native-static-libs: "))
        (kept / "system-libraries").write_text(flags)
        if "-linux-" in target.name:
            # The bitcode serves only Rust's own optimiser, and makes a linker's plugin from another LLVM fail.
            strip = ["--strip-debug", "--remove-section=.llvmbc", "--remove-section=.llvmcmd"]
            rust.objcopy(*strip, kept / target.static_library)
    (kept / "stamp").write_text(stamp)
    return kept


def run_cargo(cargo: list[str], environment: dict[str, str]) -> list[str]:
    """Gives the compiler's notes, and shows its warnings and errors."""
    done = subprocess.run(cargo, env=environment, cwd=CHECKOUT, stdout=subprocess.PIPE, encoding="utf-8", check=False)
    events = [json.loads(line) for line in done.stdout.splitlines()]
    messages = [event["message"] for event in events if event["reason"] == "compiler-message"]
    sys.stderr.writelines(message["rendered"] for message in messages if message["level"] != "note")
    done.check_returncode()
    return [message["message"] for message in messages if message["level"] == "note"]


def build_settings(target: Target) -> dict[str, str]:
    # Panic messages hold the paths of source files. The last prefix that matches wins.
    prefixes = {CHECKOUT: "/hfcache", WORK: "/build", rust_for(target).sysroot: "/rust"}
    prefixes |= {crate.folder.parent: "/crates" for crate in crates_for(target)}
    flags = [f"--remap-path-prefix={folder}={name}" for folder, name in prefixes.items()]
    if target.is_musl:
        flags.append("-Ctarget-feature=-crt-static")
    settings = {"SOURCE_DATE_EPOCH": "0"}
    if target.is_windows and target.is_linked:
        flags.append(f"-Cdlltool={dlltool()}")
    if target.is_apple:
        settings |= {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS, "IPHONEOS_DEPLOYMENT_TARGET": OLDEST_IOS}
    if target.is_apple and target.is_linked:
        # Zig's own linker would export every symbol of a library.
        flags += ["-Clinker=rust-lld", "-Clinker-flavor=ld64.lld"]
        settings["SDKROOT"] = os.environ.get("SDKROOT") or str(macos_sdk(target))
    return settings | {"CARGO_ENCODED_RUSTFLAGS": "\x1f".join(flags)}


@functools.cache
def source_hash() -> str:
    digest = hashlib.sha256()
    for pattern in ["Cargo.*", "build.rs", "src/**/*"]:
        for file in sorted(file for file in CHECKOUT.glob(pattern) if file.is_file()):
            digest.update(bytes(file.relative_to(CHECKOUT)) + hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()
