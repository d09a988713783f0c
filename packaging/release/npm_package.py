"""The npm package, with the full shared library of each target inside.

As a program, it packs one library that is built already: npm_package.py FOLDER LIBRARY
"""

import json
import sys
from pathlib import Path

from packing import Files, from_checkout, under, write_tar
from targets import CHECKOUT, VERSION, Target, this_machine


def library_path(target: Target) -> str:
    """Where lib/library.js looks: under the names that Node has for the system and the processor."""
    system = "win32" if target.is_windows else "darwin" if target.is_apple else "linux"
    processor = {"x86_64": "x64", "aarch64": "arm64"}[target.architecture]
    return f"native/{system}-{processor}{'-musl' * target.is_musl}/{target.shared_names[-1]}"


def write_npm_package(folder: Path, libraries: dict[Target, bytes], licenses: Files) -> None:
    manifest = json.loads((CHECKOUT / "bindings/node/package.json").read_text()) | {"version": VERSION}
    files = from_checkout("bindings/node", "index.*", "lib/*.js", "generated/*") | licenses
    files["package.json"] = f"{json.dumps(manifest, indent=2)}\n".encode()
    files["README.md"] = (CHECKOUT / "docs/node.md").read_bytes()
    files |= {library_path(target): library for target, library in libraries.items()}
    write_tar(folder / f"hfcache-{VERSION}.tgz", under("package", files))


if __name__ == "__main__":
    write_npm_package(Path(sys.argv[1]), {this_machine(): Path(sys.argv[2]).read_bytes()}, {})
