"""The archive for C and C++: an installation of the lean library and the command, with the full library in full/."""

import functools
import re
from pathlib import Path

import compiling
from compiling import Library
from licenses import licenses
from packing import Files, Link, Program, from_checkout, under, write_tar, write_zip
from targets import CHECKOUT, MAJOR, MSVC, VERSION, Target, this_machine
from toolchain import output_of

CMAKE = "lib/cmake/hfcache"
COMPLETIONS = {
    "bash": "bash-completion/completions/hfcache",
    "zsh": "zsh/site-functions/_hfcache",
    "fish": "fish/vendor_completions.d/hfcache.fish",
    "powershell": "powershell/hfcache.ps1",
}


def write_archive(folder: Path, target: Target) -> None:
    files = installation(target, is_full=False) | under("full", installation(target, is_full=True))
    files |= under(
        "include", from_checkout("include", "**/*.h") | from_checkout("bindings/cpp", "*.hpp", "hfcache/**/*.hpp")
    )
    files[f"bin/{target.command}"] = Program(compiling.command(target).read_bytes())
    files |= manual_and_completions() | licenses([target, MSVC] if target.is_windows else [target], "serve")
    name = f"hfcache-{VERSION}-{target.name}"
    if target.is_windows:
        write_zip(folder / f"{name}.zip", under(name, files))
    else:
        write_tar(folder / f"{name}.tar.gz", under(name, files))


@functools.cache
def manual_and_completions() -> Files:
    """They are the same for every target, so this machine's command prints them."""
    hfcache = compiling.command(this_machine())
    files: Files = {"man/man1/hfcache.1": output_of([hfcache, "man"], {}).encode()}
    files |= {name: output_of([hfcache, "completions", shell], {}).encode() for shell, name in COMPLETIONS.items()}
    return under("share", files)


def installation(target: Target, *, is_full: bool) -> Files:
    """One build of the library, with its files for CMake and pkg-config."""
    library = compiling.library(target, is_full=is_full)
    names, values = target.shared_names, template_values(library, is_full=is_full)
    files: Files = {f"lib/{target.static_library}": library.static}
    files[f"{'bin' if target.is_windows else 'lib'}/{names[0]}"] = Program(library.shared)
    files |= {f"lib/{link}": Link(to) for link, to in zip(names[1:], names, strict=False)}
    files |= {f"lib/pkgconfig/{name}": fill(name, values) for name in ["hfcache.pc", "hfcache-static.pc"]}
    files |= under(CMAKE, from_checkout("packaging", "hfcache-static.cmake"))
    files[f"{CMAKE}/hfcache-config-version.cmake"] = fill("hfcache-config-version.cmake", values)

    config = b"" if is_full else hand_over("HFCACHE_HUB", f"../../../full/{CMAKE}/hfcache-config.cmake")
    if target.is_windows:
        for_msvc = compiling.library(MSVC, is_full=is_full)
        files[f"lib/{MSVC.static_library}"] = for_msvc.static
        # LLVM writes import libraries in Microsoft's format, which MinGW reads too.
        files["lib/libhfcache.dll.a"] = files["lib/hfcache.dll.lib"] = library.import_library
        msvc_values = template_values(for_msvc, is_full=is_full) | {"IMPORT_LIBRARY": "hfcache.dll.lib"}
        files[f"{CMAKE}/hfcache-msvc.cmake"] = fill("hfcache-config.cmake", msvc_values)
        config += hand_over("MSVC", "hfcache-msvc.cmake")
    files[f"{CMAKE}/hfcache-config.cmake"] = config + fill("hfcache-config.cmake", values)
    return files


def hand_over(condition: str, file: str) -> bytes:
    return f'if({condition})\n    include("${{CMAKE_CURRENT_LIST_DIR}}/{file}")\n    return()\nendif()\n\n'.encode()


def template_values(library: Library, *, is_full: bool) -> dict[str, str]:
    target = library.target
    return {
        "VERSION": VERSION,
        "MAJOR": MAJOR,
        "HUB": str(int(is_full)),
        # CMake uses only the way from the one to the other.
        "LIBDIR": "/hfcache/full/lib" if is_full else "/hfcache/lib",
        "INCLUDEDIR": "/hfcache/include",
        "PC_PREFIX": "${pcfiledir}/../..",
        "PC_LIBDIR": "${prefix}/lib",
        "PC_INCLUDEDIR": "${prefix}/../include" if is_full else "${prefix}/include",
        "SHARED": ("../bin/" if target.is_windows else "") + target.shared_names[0],
        "SONAME": target.soname,
        "IMPORT_LIBRARY": "libhfcache.dll.a" if target.is_windows else "",
        "STATIC": target.static_library,
        "SYSTEM_LIBRARIES": " ".join(library.system_flags),
        "DROP_UNUSED": "-Wl,-dead_strip" if target.is_apple else "-Wl,--gc-sections",
    }


def fill(name: str, values: dict[str, str]) -> bytes:
    template = (CHECKOUT / "packaging" / f"{name}.in").read_text()
    return re.sub(r"@([A-Z_]+)@", lambda found: values[found[1]], template).encode()
