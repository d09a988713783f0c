"""The benchmark's part on transports: a pull from nginx over ours and over libcurl, beside `curl` and `sync`."""

import hashlib
import json
import os
import shutil
from pathlib import Path
from unittest.mock import patch

import caches
from measure import after, duration, race, row, self_timed, whole_process
from nginx import nginx

REPO, FILE, COMMIT = "org/model", "model.safetensors", "1" * 40
SIZE = 2048 * caches.MIB
POLLS = 1_000_000


def publish(site: Path) -> str:
    """Lays out a Hub of one file as plain files, and gives that file's SHA-256."""
    sha256 = caches.large_file(site / REPO / "resolve" / COMMIT / FILE, SIZE, 0)
    entry = {"type": "file", "path": FILE, "size": SIZE, "oid": "2" * 40, "lfs": {"oid": sha256, "size": SIZE}}
    for route, reply in [("revision/main", {"sha": COMMIT}), (f"tree/{COMMIT}", [entry])]:
        path = site / "api/models" / REPO / route
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(reply))
    return sha256


def run(programs: Path, scratch: Path) -> None:
    site, out = scratch / "site", scratch / "pulled"
    sha256 = publish(site)

    def clear() -> None:
        shutil.rmtree(out, ignore_errors=True)
        out.mkdir()

    def is_right(_printed: str) -> bool:
        with next(out.rglob(FILE)).open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == sha256

    with nginx(site, scratch) as url, patch.dict(os.environ, HF_ENDPOINT=url, HF_HUB_CACHE=str(out), no_proxy="*"):
        by_curl = f'curl -sf -o "$0" {url}/{REPO}/resolve/{COMMIT}/{FILE} && sync "$0"'
        commands: list[list[str | Path]] = [
            [programs / "hfcache", "pull", "--quiet", REPO],
            [programs / "pull-over-curl", REPO],
            ["sh", "-c", by_curl, out / FILE],
        ]
        found = race(5, {str(command[0]): after(clear, whole_process(command, is_right)) for command in commands})
    ours, apps, curl = (sample.seconds for sample in found.values())
    work = f"Pull {SIZE >> 20:,} MiB from nginx"
    own = f"{duration(ours)}, {ours / curl:.2f}×"
    row(work, own, f"`curl` and `sync` {duration(curl)}", "≤ 1.1×", ours <= 1.1 * curl)
    own = f"{duration(apps)}, {apps / ours:.2f}×"
    row(f"{work}, over libcurl", own, f"the built-in transport {duration(ours)}", "≤ 1.1×", apps <= 1.1 * ours)
    shutil.rmtree(site)
    shutil.rmtree(out)

    poll = race(5, {"poll": self_timed([programs / "native", "poll", out], POLLS)})["poll"].seconds / POLLS
    row("Poll a running job", duration(poll), "", "< 10 µs", poll < 10e-6)
