"""What the linkers need for Windows and macOS on a machine that has neither system's tools."""

import re
import shlex
from pathlib import Path

from targets import CHECKOUT, WORK, Target
from toolchain import crates_for, zig_folder


def write(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def dlltool() -> Path:
    """Zig's. That of MinGW names its symbols after a temporary folder, so no two builds would be the same."""
    script = write(WORK / "dlltool", f'#!/bin/sh\nexec {shlex.quote(str(zig_folder() / "zig"))} dlltool "$@"\n')
    script.chmod(0o755)
    return script


def windows_exports() -> Path:
    """cargo-zigbuild drops the compiler's list, and the DLL would then export parts of the C runtime too."""
    code = re.sub(
        r"(?s)/\*.*?\*/|//[^\n]*", "", "".join(path.read_text() for path in CHECKOUT.glob("include/hfcache/*.h"))
    )
    return write(WORK / "hfcache.def", "\n".join(["EXPORTS", *sorted(set(re.findall(r"\b(hfc_\w+)\(", code))), ""]))


def macos_sdk(target: Target) -> Path:
    """Stands in for Apple's SDK, with stubs that tell the linker which library has each symbol."""
    sdk = WORK / "MacOSX.sdk"
    # Rust's linker refuses a file that names the processor arm64e.x1.
    system = (zig_folder() / "lib/libc/darwin/libSystem.tbd").read_text().replace("arm64e.x1-", "arm64e-")
    for name in ["System", "c", "m"]:
        write(sdk / f"usr/lib/lib{name}.tbd", system)
    # Crates name these, and call nothing in them.
    write(sdk / "usr/lib/libiconv.tbd", stub("/usr/lib/libiconv.2.dylib", set()))
    write(sdk / "usr/lib/libobjc.tbd", stub("/usr/lib/libobjc.A.dylib", set()))
    sources = {crate.name: crate.folder for crate in crates_for(target)}

    def named_in(crate: str, prefixes: str) -> set[str]:
        code = "".join(file.read_text() for file in sources[crate].glob("src/**/*.rs"))
        return set(re.findall(rf"\b_*k?(?:{prefixes})\w+", code))

    for name, version, symbols in [
        ("Foundation", "C", set()),
        ("CoreFoundation", "A", named_in("core-foundation-sys", "CF")),
        ("Security", "A", named_in("security-framework-sys", "Sec|SSL|CMS|Authorization")),
    ]:
        framework = f"System/Library/Frameworks/{name}.framework"
        write(sdk / framework / f"{name}.tbd", stub(f"/{framework}/Versions/{version}/{name}", symbols))
    return sdk


def stub(install_name: str, symbols: set[str]) -> str:
    targets = "targets: [ x86_64-macos, arm64-macos ]"
    exports = f"exports:\n  - {targets}\n    symbols: [ {', '.join(f'_{name}' for name in sorted(symbols))} ]\n"
    return f"--- !tapi-tbd\ntbd-version: 4\n{targets}\ninstall-name: '{install_name}'\n{exports}...\n"
