"""The Swift package with the full static library inside, and the XCFramework that it has for Apple's platforms."""

import plistlib
import struct
from pathlib import Path

import compiling
from licenses import licenses
from packing import Files, from_checkout, under, write_tar, write_zip
from targets import VERSION, Target

XCFRAMEWORK = "CHFCache.xcframework"
# Each slice of the XCFramework, by the end of its targets' names.
SLICES = {
    "-apple-darwin": {"SupportedPlatform": "macos"},
    "-apple-ios": {"SupportedPlatform": "ios"},
    "-apple-ios-sim": {"SupportedPlatform": "ios", "SupportedPlatformVariant": "simulator"},
}
# Apple's name for each processor, and its type and subtype in <mach/machine.h>.
PROCESSORS = {"aarch64": ("arm64", 0x0100000C, 0), "x86_64": ("x86_64", 0x01000007, 3)}


def write_swift_package(folder: Path, targets: list[Target]) -> None:
    files = from_checkout("packaging/swift", "Package.swift") | licenses(targets, "hub")
    files |= from_checkout("bindings/swift", "Sources/**/*.swift") | under("Sources/HFCache", privacy_manifest())
    if linux := [target for target in targets if target.has_glibc]:
        files |= under("Linux", clang_module(""))
        for target in linux:
            files[f"Linux/{target.architecture}/libhfcache.a"] = compiling.library(target, is_full=True).static
    if apple := [target for target in targets if target.is_apple]:
        framework = under(XCFRAMEWORK, xcframework(apple))
        write_zip(folder / f"hfcache-{VERSION}.xcframework.zip", framework | licenses(apple, "hub"))
        files |= framework
    write_tar(folder / f"hfcache-{VERSION}-swift.tar.gz", under("hfcache-swift", files))


def privacy_manifest() -> Files:
    return from_checkout("packaging/swift", "PrivacyInfo.xcprivacy")


def clang_module(links: str) -> Files:
    module_map = f'module CHFCache {{\n    header "hfcache.h"\n{links}    export *\n}}\n'
    return from_checkout("include", "**/*.h") | {"module.modulemap": module_map.encode()}


def xcframework(targets: list[Target]) -> Files:
    files: Files = {}
    entries = []
    for ending, platform in SLICES.items():
        libraries = [compiling.library(target, is_full=True) for target in targets if target.name.endswith(ending)]
        if not libraries:
            continue
        architectures = [PROCESSORS[library.target.architecture][0] for library in libraries]
        system, *variant = platform.values()
        name = "-".join([system, "_".join(architectures), *variant])
        links = "".join(f"    {link_declaration(flag)}\n" for flag in libraries[0].system_flags)
        # In a folder of its own, or Xcode would find it in conflict with the module map of another XCFramework.
        content = under("Headers/CHFCache", clang_module(links)) | privacy_manifest()
        files |= under(name, content | {"libhfcache.a": universal(libraries)})
        entry = {"LibraryIdentifier": name, "LibraryPath": "libhfcache.a", "HeadersPath": "Headers"}
        entries.append({**entry, **platform, "SupportedArchitectures": architectures})
    description = {"AvailableLibraries": entries, "CFBundlePackageType": "XFWK", "XCFrameworkFormatVersion": "1.0"}
    return files | {"Info.plist": plistlib.dumps(description)}


def link_declaration(flag: str) -> str:
    return f'link "{flag[2:]}"' if flag.startswith("-l") else f'link framework "{flag.split()[1]}"'


def universal(libraries: list[compiling.Library]) -> bytes:
    """One file for several processors, as <mach-o/fat.h> describes it. Only a Mac has lipo."""
    if len(libraries) == 1:
        return libraries[0].static
    head, body, start = struct.pack(">2I", 0xCAFEBABE, len(libraries)), b"", 4096
    for library in libraries:
        body += bytes(-len(body) % 8)
        head += struct.pack(
            ">5I", *PROCESSORS[library.target.architecture][1:], start + len(body), len(library.static), 3
        )
        body += library.static
    return head.ljust(start, b"\0") + body
