"""Gathers the licences of all that is linked into a target's files."""

import functools
import re
from pathlib import Path

from packing import Files, under
from targets import CHECKOUT, Target
from toolchain import Crate, crates_for, output_of, rust_for, zig_folder

LICENSE_FILE = re.compile(r"(UN)?LICEN[CS]E|COPYING|COPYRIGHT|NOTICE", re.IGNORECASE)


def licenses(targets: list[Target], features: str) -> Files:
    """LICENSE, and a folder licenses/ with an index and one folder for each part."""
    parts: dict[str, tuple[str, Files]] = {}
    for target in targets:
        parts |= runtime_parts(target)
        for crate in linked_crates(target, features):
            parts[f"{crate.name}-{crate.version}"] = (crate.license, crate_files(crate, target))
    index = "".join(f"{name}: {terms}\n" for name, (terms, _) in sorted(parts.items()))
    files: Files = {"LICENSE": (CHECKOUT / "LICENSE").read_bytes(), "licenses/INDEX.txt": index.encode()}
    for name, (_, texts) in parts.items():
        files |= under(f"licenses/{name}", texts)
    return files


@functools.cache
def linked_crates(target: Target, features: str) -> list[Crate]:
    command: list[str | Path] = ["cargo", "tree", "--locked", "--edges=normal,no-proc-macro", "--prefix=none"]
    command += ["--target", target.name, "--no-default-features", "--features", features]
    listed = {tuple(line.split()[:2]) for line in output_of(command, rust_for(target).environment()).splitlines()}
    return [crate for crate in crates_for(target) if (crate.name, f"v{crate.version}") in listed]


def crate_files(crate: Crate, target: Target) -> Files:
    found = [file for file in crate.folder.rglob("*") if LICENSE_FILE.match(file.name) and file.is_file()]
    if found:
        return {file.relative_to(crate.folder).as_posix(): file.read_bytes() for file in found}
    # The crate names its licence, and has no copy of it.
    texts = standard_texts(target, re.findall(r"[\w.-]+", crate.license))
    if not texts:
        raise SystemExit(f"make dist: {crate.name} has no licence file, and no text of {crate.license} is at hand")
    return texts | {"AUTHORS": "".join(f"{author}\n" for author in crate.authors).encode()}


def rust_documents(target: Target) -> Path:
    return rust_for(target).sysroot / "share/doc/rust"


def standard_texts(target: Target, names: list[str]) -> Files:
    files = [rust_documents(target) / "licenses" / f"{name}.txt" for name in names]
    return {file.name: file.read_bytes() for file in files if file.exists()}


def runtime_parts(target: Target) -> dict[str, tuple[str, Files]]:
    """Rust's standard library, and what Zig adds when it links."""
    rust = standard_texts(target, ["MIT", "Apache-2.0", "LLVM-exception", "Unicode-3.0"])
    rust["COPYRIGHT-library.html"] = (rust_documents(target) / "COPYRIGHT-library.html").read_bytes()
    parts = {"rust": ("MIT OR Apache-2.0, and as COPYRIGHT-library.html says", rust)}
    for name, terms, file, is_linked in [
        ("zig", "MIT", "LICENSE", target.is_linked and not target.is_apple),
        ("libunwind", "Apache-2.0 WITH LLVM-exception", "lib/libunwind/LICENSE.TXT", not target.is_apple),
        ("musl", "MIT", "lib/libc/musl/COPYRIGHT", target.is_musl),
        ("glibc-startup", "LGPL-2.1-or-later, with a linking exception", "lib/libc/glibc/LICENSES", target.has_glibc),
        ("mingw-w64", "ZPL-2.1", "lib/libc/mingw/COPYING", target.is_windows),
    ]:
        if is_linked:
            parts[name] = (terms, {Path(file).name: (zig_folder() / file).read_bytes()})
    return parts
