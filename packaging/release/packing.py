"""Writes tar and zip files whose bytes depend on their content and on the commit's date alone."""

import functools
import gzip
import io
import os
import re
import stat
import tarfile
import time
import zipfile
from dataclasses import dataclass
from pathlib import Path

from targets import CHECKOUT
from toolchain import output_of

OLDEST_ZIP_DATE = 315532800


@dataclass(frozen=True)
class Program:
    content: bytes


@dataclass(frozen=True)
class Link:
    to: str


Files = dict[str, bytes | Program | Link]


def under(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": file for name, file in files.items()}


def from_checkout(folder: str, *patterns: str) -> Files:
    top = CHECKOUT / folder
    return {file.relative_to(top).as_posix(): file.read_bytes() for each in patterns for file in top.glob(each)}


def single_header() -> bytes:
    """hfcache.h with the header of each topic in place of its `#include`."""
    top, include = CHECKOUT / "include", re.compile(rb'(?m)^#include "(.*)".*\n')
    # Each topic comes after those that it includes.
    return include.sub(
        lambda line: include.sub(b"", (top / line[1].decode()).read_bytes()), (top / "hfcache.h").read_bytes()
    )


@functools.cache
def release_date() -> int:
    date = os.environ.get("SOURCE_DATE_EPOCH")
    if not date and (CHECKOUT / ".git").exists():
        date = output_of(["git", "log", "-1", "--format=%ct"])
    return max(int(date or 0), OLDEST_ZIP_DATE)


def content_and_mode(file: bytes | Program) -> tuple[bytes, int]:
    return (file.content, 0o755) if isinstance(file, Program) else (file, 0o644)


def write_tar(path: Path, files: Files) -> None:
    with (
        path.open("wb") as plain,
        gzip.GzipFile("", "wb", compresslevel=6, fileobj=plain, mtime=0) as packed,
        tarfile.open(fileobj=packed, mode="w") as tar,
    ):
        for name, file in sorted(files.items()):
            entry = tarfile.TarInfo(name)
            entry.mtime, content = release_date(), b""
            if isinstance(file, Link):
                entry.type, entry.linkname, entry.mode = tarfile.SYMTYPE, file.to, 0o777
            else:
                content, entry.mode = content_and_mode(file)
            entry.size = len(content)
            tar.addfile(entry, io.BytesIO(content))


def write_zip(path: Path, files: Files) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        add_to_zip(archive, files)


def add_to_zip(archive: zipfile.ZipFile, files: Files) -> None:
    for name, file in sorted(files.items()):
        assert not isinstance(file, Link), "not every unzip makes links"
        content, mode = content_and_mode(file)
        entry = zipfile.ZipInfo(name, time.gmtime(release_date())[:6])
        entry.external_attr = (stat.S_IFREG | mode) << 16
        archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
