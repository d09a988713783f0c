"""The wheel, which holds the command and no Python."""

import os
from pathlib import Path

import compiling
from archive import manual_and_completions
from licenses import licenses
from packing import Files, Program, add_to_zip, release_date, under
from targets import CHECKOUT, PACKAGE, VERSION, Target
from wheel.wheelfile import WheelFile


def write_wheel(folder: Path, target: Target) -> None:
    name, tag = f"hfcache-{VERSION}", f"py3-none-{target.wheel_tag}"
    texts = licenses([target], "serve")
    metadata = [
        "Metadata-Version: 2.4",
        "Name: hfcache",
        f"Version: {VERSION}",
        "Summary: Lists, downloads, checks and tidies the models in the Hugging Face Hub's local cache",
        f"License: {PACKAGE['license']}, with the linked parts under their own licences",
        *(f"License-File: {file}" for file in sorted(texts)),
        "Description-Content-Type: text/markdown",
        "",
        (CHECKOUT / "docs/cli.md").read_text(),
    ]
    data: Files = {f"scripts/{target.command}": Program(compiling.command(target).read_bytes())}
    data |= under("data", manual_and_completions())
    information = under("licenses", texts)
    information["METADATA"] = "\n".join(metadata).encode()
    information["WHEEL"] = f"Wheel-Version: 1.0\nGenerator: hfcache\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    # WheelFile dates its RECORD by this.
    os.environ["SOURCE_DATE_EPOCH"] = str(release_date())
    with WheelFile(folder / f"{name}-{tag}.whl", "w") as wheel:
        add_to_zip(wheel, under(f"{name}.data", data) | under(f"{name}.dist-info", information))
