"""The benchmark's part on several folders: layers, copying, moving and reuse."""

import hashlib
import os
import shutil
from pathlib import Path

import caches
from measure import Contender, Sample, after, duration, race, row, self_timed, whole_process

LOOKUPS, SMALL_FILES, OTHER_FILES = 20_000, 10_000, 100_000
MIB = 1 << 20
REPO = "model/org/repo"


def build_cache(root: Path, large_sizes: list[int], small_files: int) -> Path:
    repo = root / "models--org--repo"
    commit = caches.add_revision(repo, 0)
    for seed, size in enumerate(large_sizes):
        etag = caches.large_file(root / "large", size, seed)
        (root / "large").rename(caches.add_file(repo, commit, f"model-{seed}.bin", etag))
    for number in range(small_files):
        content = b"%4096d" % number
        etag = hashlib.sha1(b"blob 4096\0" + content).hexdigest()
        caches.add_file(repo, commit, f"{number}.json", etag).write_bytes(content)
    return root


def with_layers(layers: list[Path], contender: Contender) -> Contender:
    def run() -> Sample:
        os.environ["HFCACHE_LAYERS"] = os.pathsep.join(map(str, layers))
        try:
            return contender()
        finally:
            del os.environ["HFCACHE_LAYERS"]

    return run


def lookups(programs: Path, scratch: Path) -> None:
    own, *layers = (build_cache(scratch / f"cache{number}", [], 1) for number in range(4))
    caches.many_files(layers[-1], 200, 25)
    plain, layered = (self_timed([programs / "native", "lookup", root], LOOKUPS) for root in (layers[-1], own))
    found = race(9, {"plain": plain, "layered": with_layers(layers, layered)})
    one, third = (sample.seconds / LOOKUPS for sample in found.values())
    ours = f"{duration(third)}, {third / one:.1f}×"
    row("Lookup answered by the third layer", ours, f"a plain one {duration(one)}", "< 3×", third < 3 * one)


def copies(hfcache: Path, scratch: Path) -> None:
    source, to = build_cache(scratch / "source", [512 * MIB] * 4, SMALL_FILES), scratch / "copy"
    by_hand = f"rsync -a {source}/ {to} && sync && cd {to}/*/blobs && sha256sum -- * | wc -l"
    contenders = {
        "ours": whole_process([hfcache, "copy", REPO, "--cache-dir", source, "--to", to], lambda out: "Copied" in out),
        "rsync": whole_process(["sh", "-c", by_hand], lambda out: int(out) == SMALL_FILES + 4),
    }
    found = race(3, {name: after(lambda: shutil.rmtree(to, True), run) for name, run in contenders.items()})
    ours, rsync = (sample.seconds for sample in found.values())
    others = f"`rsync -a`, `sync` and `sha256sum` {duration(rsync)}"
    row("Copy 2 GiB and 10,000 small files", duration(ours), others, "no slower", ours <= rsync)
    for folder in (source, to):
        shutil.rmtree(folder)


def moves(hfcache: Path, scratch: Path) -> None:
    def there_and_back(size: int) -> Contender:
        places = [build_cache(scratch / f"from{size}", [size] * 2, 10), scratch / f"to{size}"]

        def run() -> Sample:
            command: list[str | Path] = [hfcache, "move", REPO, "--yes", "--cache-dir", places[0], "--to", places[1]]
            places.reverse()
            return whole_process(command, lambda out: "Moved 1 revision" in out)()

        return after(lambda: None, run)

    found = race(7, {"small": there_and_back(MIB), "large": there_and_back(512 * MIB)})
    small, large = (sample.seconds for sample in found.values())
    target = "the same (≤ 1.5×)"
    row("Move 1 GiB within one disk", duration(large), f"2 MiB {duration(small)}", target, large <= 1.5 * small)


def reuse(programs: Path, scratch: Path) -> None:
    app, root, size = scratch / "app", scratch / "reusing", 64 * MIB
    for number in range(OTHER_FILES):
        (app / str(number % 100)).mkdir(parents=True, exist_ok=True)
        with open(app / str(number % 100) / str(number), "wb") as file:
            file.truncate(size + 1 + number)
    etag = caches.large_file(app / "renamed", size, 0)
    command: list[str | Path] = [programs / "reuse", root, app, etag, str(size)]
    # Its result is the number of bytes that the process has read, in units of the file's size.
    found = race(3, {"ours": after(lambda: shutil.rmtree(root, True), self_timed(command, 2))})
    ours = f"{duration(found['ours'].seconds)}; read the candidate twice"
    row("Reuse 64 MiB among 100,000 files of other sizes", ours, "", "hashes only the candidate")


def run(programs: Path, scratch: Path) -> None:
    scratch /= "folders"
    lookups(programs, scratch)
    copies(programs / "hfcache", scratch)
    moves(programs / "hfcache", scratch)
    reuse(programs, scratch)
    shutil.rmtree(scratch)
