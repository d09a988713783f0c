"""Finds the Rust and the Zig that build for a target."""

import functools
import importlib.util
import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from targets import CHECKOUT, Target, this_machine


def output_of(command: list[str | Path], environment: dict[str, str] | None = None) -> str:
    return subprocess.run(
        command, env=environment, cwd=CHECKOUT, stdout=subprocess.PIPE, encoding="utf-8", check=True
    ).stdout


def zig_folder() -> Path:
    found = importlib.util.find_spec("ziglang")
    assert found and found.origin, "scripts/dist runs this with the Python that has Zig"
    return Path(found.origin).parent


@dataclass(frozen=True)
class Crate:
    name: str
    version: str
    license: str
    authors: tuple[str, ...]
    folder: Path


@dataclass(frozen=True)
class Rust:
    sysroot: Path
    # It has the source of the standard library, in place of a build for each target.
    is_cross: bool

    def has_standard_library(self, target: Target) -> bool:
        return (self.sysroot / "lib/rustlib" / target.name / "lib").is_dir()

    def objcopy(self, *arguments: str | Path) -> None:
        program = self.sysroot / "lib/rustlib" / this_machine().name / "bin/rust-objcopy"
        # It needs the LLVM beside the compiler.
        search = dict.fromkeys(["LD_LIBRARY_PATH", "DYLD_FALLBACK_LIBRARY_PATH"], str(self.sysroot / "lib"))
        output_of([program, *arguments], search)

    def environment(self) -> dict[str, str]:
        """Without the caller's compiler flags, which could tie a release to one processor."""
        found = {name: value for name, value in os.environ.items() if "FLAGS" not in name}
        found["PATH"] = os.pathsep.join([str(self.sysroot / "bin"), str(Path(sys.executable).parent), found["PATH"]])
        if self.is_cross:
            found["RUSTC_BOOTSTRAP"] = "1"
            # conda-forge's Rust would otherwise link build scripts with conda's compiler.
            found[f"CARGO_TARGET_{this_machine().name.upper().replace('-', '_')}_LINKER"] = "cc"
        return found


@functools.cache
def rust_for(target: Target) -> Rust:
    """The Rust on the PATH if it has the target, and otherwise that of `scripts/toolchain cross`."""
    usual = Rust(Path(output_of(["rustc", "--print", "sysroot"]).strip()), is_cross=False)
    if usual.has_standard_library(target):
        return usual
    cross = Path(os.environ["HFCACHE_TOOLS"], "cross")
    if not cross.with_suffix(".installed").exists():
        sys.exit(f"make dist: no Rust for {target.name}. Run `rustup target add` for it, or `scripts/toolchain cross`.")
    return Rust(cross, is_cross=True)


@functools.cache
def crates_for(target: Target) -> list[Crate]:
    """Every crate that a build for the target may use, other than this one."""
    command: list[str | Path] = [
        "cargo",
        "metadata",
        "--locked",
        "--format-version=1",
        "--filter-platform",
        target.name,
    ]
    return [
        Crate(
            each["name"], each["version"], each["license"], tuple(each["authors"]), Path(each["manifest_path"]).parent
        )
        for each in json.loads(output_of(command, rust_for(target).environment()))["packages"]
        if each["source"]
    ]
