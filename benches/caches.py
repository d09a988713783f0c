"""Builds the caches and files that the benchmark reads, as Python's client would leave them."""

import hashlib
import json
import random
from collections.abc import Mapping
from pathlib import Path

MIB = 1 << 20
SMALL_FILE = 16


def add_file(repo: Path, commit: str, name: str, etag: str) -> Path:
    """Links a file into a snapshot, and gives the blob to write."""
    (repo / "snapshots" / commit / name).symlink_to(f"../../blobs/{etag}")
    return repo / "blobs" / etag


def add_revision(repo: Path, number: int) -> str:
    """Makes an empty revision, and points `main` at it."""
    commit = hashlib.sha1(f"{repo.name} {number}".encode()).hexdigest()
    for folder in ("blobs", "refs", f"snapshots/{commit}"):
        (repo / folder).mkdir(parents=True, exist_ok=True)
    (repo / "refs/main").write_text(commit)
    return commit


def add_tree(repo: Path, commit: str, files: Mapping[str, object]) -> None:
    """Stores the file list of a commit."""
    (repo / "trees").mkdir()
    (repo / f"trees/{commit}.json").write_text(json.dumps({"format_version": 1, "files": files}, indent=1))


def many_files(root: Path, repos: int, files_per_revision: int) -> Path:
    """Two revisions in each repo. No two files have the same blob, which is the worst case for a scan."""
    for index in range(repos):
        repo = root / f"models--org--repo{index}"
        for revision in range(2):
            commit = add_revision(repo, revision)
            for file in range(files_per_revision):
                content = f"{index} {revision} {file}".ljust(SMALL_FILE).encode()
                etag = hashlib.sha1(b"blob %d\0%s" % (SMALL_FILE, content)).hexdigest()
                add_file(repo, commit, f"file{file}.bin", etag).write_bytes(content)
    return root


def listed_files(root: Path, files: int) -> Path:
    """One repo, with the file list of its newer revision."""
    repo = many_files(root, 1, files) / "models--org--repo0"
    commit = (repo / "refs/main").read_text()
    links = sorted((repo / "snapshots" / commit).iterdir())
    listed = {link.name: {"size": SMALL_FILE, "blob_id": link.readlink().name} for link in links}
    add_tree(repo, commit, listed)
    return root


def duplicates(root: Path, pairs: int, size: int) -> Path:
    """Each content is in two repos, and all have one size."""
    for index in range(2 * pairs):
        repo, content = root / f"models--org--repo{index}", random.Random(index // 2).randbytes(size)
        add_file(repo, add_revision(repo, 0), "model.bin", hashlib.sha256(content).hexdigest()).write_bytes(content)
    return root


def one_file_everywhere(root: Path, repos: int, size: int) -> Path:
    """Every repo has the same content, and a small file of its own."""
    content = random.Random(0).randbytes(size)
    for index in range(repos):
        repo, own = root / f"models--org--repo{index}", str(index).ljust(SMALL_FILE).encode()
        commit = add_revision(repo, 0)
        add_file(repo, commit, "model.bin", hashlib.sha256(content).hexdigest()).write_bytes(content)
        add_file(repo, commit, "own", hashlib.sha1(b"blob %d\0%s" % (SMALL_FILE, own)).hexdigest()).write_bytes(own)
    return root


def large_file(path: Path, size: int, seed: int) -> str:
    """Writes bytes that do not compress, and gives their SHA-256."""
    path.parent.mkdir(parents=True, exist_ok=True)
    digest, source = hashlib.sha256(), random.Random(seed)
    with path.open("wb") as file:
        for _ in range(size // MIB):
            block = source.randbytes(MIB)
            digest.update(block)
            file.write(block)
    return digest.hexdigest()


def large_blobs(root: Path, count: int, size: int) -> list[Path]:
    repo = root / "models--org--big"
    commit = add_revision(repo, 0)
    blobs = []
    for index in range(count):
        etag = large_file(repo / "next", size, index)
        blobs.append((repo / "next").rename(add_file(repo, commit, f"shard{index}.bin", etag)))
    return blobs
