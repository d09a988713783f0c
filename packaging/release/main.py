"""Builds the release files. `make dist` starts it, with the folder and the targets. See docs/release.md."""

import hashlib
import subprocess
import sys
import tempfile
from pathlib import Path

import compiling
from archive import write_archive
from go_module import write_go_module
from licenses import licenses
from npm_package import write_npm_package
from python_wheel import write_wheel
from swift_package import write_swift_package
from targets import Target, chosen


def write_release(folder: Path, targets: list[Target]) -> None:
    linked = [target for target in targets if target.is_linked]
    for target in linked:
        write_archive(folder, target)
        write_wheel(folder, target)
    if linked:
        write_go_module(folder, linked)
        libraries = {target: compiling.library(target, is_full=True).shared for target in linked}
        write_npm_package(folder, libraries, licenses(linked, "hub"))
    if for_swift := [target for target in targets if target.has_glibc or target.is_apple]:
        write_swift_package(folder, for_swift)
    sums = [f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}\n" for file in sorted(folder.iterdir())]
    (folder / "SHA256SUMS").write_text("".join(sums))


def replace_release(folder: Path, new: Path) -> None:
    """Removes only the files that the last SHA256SUMS lists."""
    if (folder / "SHA256SUMS").exists():
        old = {line.partition("  ")[2] for line in (folder / "SHA256SUMS").read_text().splitlines()}
        for file in folder.glob("hfcache-*"):
            if file.name in old:
                file.unlink()
    for file in sorted(new.iterdir()):
        print(file.replace(folder / file.name))


def main() -> None:
    folder, targets = Path(sys.argv[1]).expanduser(), chosen(sys.argv[2:])
    folder.mkdir(parents=True, exist_ok=True)
    # A build that fails leaves the last release whole.
    with tempfile.TemporaryDirectory(dir=folder) as new:
        try:
            write_release(Path(new), targets)
        except subprocess.CalledProcessError as error:
            sys.exit(f"make dist: {error.cmd[0]} failed with status {error.returncode}")
        replace_release(folder, Path(new))


if __name__ == "__main__":
    main()
