"""The platforms of a release, and what their files are called."""

import os
import platform
import sys
import tomllib
from dataclasses import dataclass
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
WORK = (CHECKOUT / os.environ.get("CARGO_TARGET_DIR", "target") / "release-files").resolve()
PACKAGE = tomllib.loads((CHECKOUT / "Cargo.toml").read_text())["package"]
VERSION: str = PACKAGE["version"]
MAJOR = VERSION.split(".")[0]

OLDEST_GLIBC = "2.17"
OLDEST_MACOS = "13.0"
OLDEST_IOS = "16.0"


@dataclass(frozen=True)
class Target:
    name: str
    # Only a target with a wheel has a command, shared libraries and an archive. The others add static libraries.
    wheel_tag: str | None = None
    go_platform: str | None = None

    @property
    def is_linked(self) -> bool:
        return self.wheel_tag is not None

    @property
    def is_apple(self) -> bool:
        return "-apple-" in self.name

    @property
    def is_windows(self) -> bool:
        return "-windows-" in self.name

    @property
    def is_musl(self) -> bool:
        return self.name.endswith("-musl")

    @property
    def has_glibc(self) -> bool:
        return self.name.endswith("-linux-gnu")

    @property
    def architecture(self) -> str:
        return self.name.split("-")[0]

    @property
    def command(self) -> str:
        return "hfcache.exe" if self.is_windows else "hfcache"

    @property
    def static_library(self) -> str:
        return "hfcache.lib" if self.name.endswith("-msvc") else "libhfcache.a"

    @property
    def shared_names(self) -> list[str]:
        """The shared library's own name, then the links to it: the one that programs load, and the linker's."""
        if self.is_windows:
            return ["hfcache.dll"]
        if self.is_apple:
            return [f"libhfcache.{VERSION}.dylib", f"libhfcache.{MAJOR}.dylib", "libhfcache.dylib"]
        return [f"libhfcache.so.{VERSION}", f"libhfcache.so.{MAJOR}", "libhfcache.so"]

    @property
    def soname(self) -> str:
        return "" if self.is_windows else ("@rpath/" if self.is_apple else "") + self.shared_names[1]


def manylinux(architecture: str) -> str:
    return f"manylinux_{OLDEST_GLIBC.replace('.', '_')}_{architecture}"


def macosx(architecture: str) -> str:
    return f"macosx_{OLDEST_MACOS.replace('.', '_')}_{architecture}"


TARGETS = {
    target.name: target
    for target in [
        Target("x86_64-unknown-linux-gnu", manylinux("x86_64"), "linux_amd64"),
        Target("aarch64-unknown-linux-gnu", manylinux("aarch64"), "linux_arm64"),
        Target("x86_64-unknown-linux-musl", "musllinux_1_1_x86_64", "linux_amd64_musl"),
        Target("aarch64-apple-darwin", macosx("arm64"), "darwin_arm64"),
        Target("x86_64-apple-darwin", macosx("x86_64"), "darwin_amd64"),
        Target("x86_64-pc-windows-gnu", "win_amd64", "windows_amd64"),
        Target("aarch64-apple-ios"),
        Target("aarch64-apple-ios-sim"),
    ]
}
# The Windows archive has its static libraries, since MSVC cannot link MinGW's.
MSVC = Target("x86_64-pc-windows-msvc")


def this_machine() -> Target:
    architecture = platform.machine().replace("arm64", "aarch64")
    libc = "gnu" if platform.libc_ver()[0] == "glibc" else "musl"
    system = {"linux": f"unknown-linux-{libc}", "darwin": "apple-darwin"}.get(sys.platform)
    name = f"{architecture}-{system}"
    return TARGETS.get(name) or sys.exit(f"make dist: a release cannot be built on {sys.platform} {architecture}")


def chosen(words: list[str]) -> list[Target]:
    """The targets that TARGETS names, with spaces or commas between them."""
    names = " ".join(words).replace(",", " ").split() or [this_machine().name]
    if unknown := [name for name in names if name not in TARGETS and name != "all"]:
        sys.exit(f"make dist: {unknown[0]} is not a target. TARGETS takes all, or any of:\n  " + "\n  ".join(TARGETS))
    return [target for target in TARGETS.values() if target.name in names or "all" in names]
