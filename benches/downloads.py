"""Measures downloads from the loopback Hub, beside aria2c and `hf download`.

`make bench PARTS=download` runs every row. To run some rows, or another build of the command, start this file with the
Python that has `hf`.
"""

import contextlib
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any
from unittest.mock import patch

import caches
from measure import Command, duration, row, run_from_command_line

ROWS = ["capped", "repo", "uncapped", "small", "killed", "finish", "memory"]
SERVER = Path(__file__).resolve().parents[1] / "tests/support/loopback_hub.py"
HF = Path(sys.executable).with_name("hf")
CAP = 8_000_000
LARGE_MIB = 2048
POLL_SECONDS = 0.02
OURS, ARIA, PYTHON = "hfcache", "aria2c", "`hf download`"


@dataclass(frozen=True)
class Repo:
    name: str
    size: int
    # The SHA-256 of each file.
    hashes: dict[str, str]


@dataclass(frozen=True)
class Run:
    seconds: float
    # From the server's last byte to the end of the process.
    finish_seconds: float
    connections: int
    sent_bytes: int


class Server:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        assert process.stdin and process.stdout
        self.orders, self.answers = process.stdin, process.stdout
        self.url = self.answers.readline().strip()

    def order(self, action: str, **details: object) -> Any:
        print(json.dumps({"do": action, **details}), file=self.orders, flush=True)
        return json.loads(self.answers.readline())

    def shape(self, rate: int | None = None, total_rate: int | None = None, latency: float = 0) -> None:
        self.order("set", rate=rate, total_rate=total_rate, latency=latency)


class Downloads:
    def __init__(self, cli: Path, scratch: Path, server: Server, shrink: int, rounds: int) -> None:
        self.cli, self.scratch, self.server, self.shrink, self.rounds = cli, scratch, server, shrink, rounds
        self.out = scratch / "out"
        self.repos: dict[str, Repo] = {}

    def serve(self, large_mib: Sequence[int], small_files: int = 0) -> Repo:
        name = f"org/{len(large_mib)}x{sum(large_mib)}-{small_files}"
        if name not in self.repos:
            folder, hashes = self.scratch / name, {}
            folder.mkdir(parents=True)
            for index, mib in enumerate(large_mib):
                file = f"shard{index}.bin"
                hashes[file] = caches.large_file(folder / file, max(1, mib // self.shrink) * caches.MIB, index)
            for index in range(small_files // self.shrink):
                content = str(index).ljust(2000).encode()
                (folder / f"{index}.json").write_bytes(content)
                hashes[f"{index}.json"] = hashlib.sha256(content).hexdigest()
            self.server.order("serve", repo=name, folder=str(folder))
            self.repos[name] = Repo(name, sum(file.stat().st_size for file in folder.iterdir()), hashes)
        return self.repos[name]

    def command(self, client: str, repo: Repo) -> Command:
        if client != ARIA:
            return [self.cli if client == OURS else HF, "download", repo.name, "--quiet", "--cache-dir", self.out]
        urls = self.scratch / "urls"
        urls.write_text(
            "".join(
                f"{self.server.url}/{repo.name}/resolve/main/{file}\n out={file}\n checksum=sha-256={sha256}\n"
                for file, sha256 in repo.hashes.items()
            )
        )
        # Without the last option, it refuses to go on where a kill has left it no control file.
        return [ARIA, "--no-conf", "-q", "-x16", "-s16", "-k1M", "-d", self.out, "-i", urls, "--allow-overwrite"]

    def clear(self) -> None:
        shutil.rmtree(self.out, ignore_errors=True)
        os.sync()
        self.server.order("stats")
        self.server.order("log")

    def fetch(self, client: str, repo: Repo, *options: str, watch: Callable[[int], None] | None = None) -> Run:
        """Runs a client to its end, and checks every file off the clock."""
        command, start = [*self.command(client, repo), *options], time.time()
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            while watch and process.poll() is None:
                watch(process.pid)
                time.sleep(POLL_SECONDS)
            printed = process.communicate()[0].strip()
        end, stats = time.time(), self.server.order("stats")
        if process.returncode:
            raise SystemExit(f"{command} failed")
        for name, sha256 in repo.hashes.items():
            with ((self.out if client == ARIA else Path(printed)) / name).open("rb") as file:
                if hashlib.file_digest(file, "sha256").hexdigest() != sha256:
                    raise SystemExit(f"{command} gave a wrong {name}")
        return Run(end - start, end - stats["last_sent"], stats["peak"], stats["bytes"])

    def race(self, repo: Repo, once: Sequence[str] = ()) -> dict[str, Run]:
        """Gives medians, and the most connections. The clients in `once` are too slow for more than one round."""
        runs: dict[str, list[Run]] = {OURS: [], ARIA: [], PYTHON: []}
        for number in range(self.rounds):
            for client, own in runs.items():
                if number == 0 or client not in once:
                    self.clear()
                    own.append(self.fetch(client, repo))
        return {
            client: Run(
                median(run.seconds for run in own),
                median(run.finish_seconds for run in own),
                max(run.connections for run in own),
                max(run.sent_bytes for run in own),
            )
            for client, own in runs.items()
        }

    def capped(self) -> None:
        repo = self.serve([480])
        self.server.shape(rate=CAP)
        found = self.race(repo, once=[PYTHON])
        ratio = found[OURS].seconds / found[ARIA].seconds
        report(
            f"Download one file of {mebibytes(repo.size)}, 8 MB/s for each connection",
            times_and_connections(found),
            "≤ 0.7× aria2c, on ≤ 16 connections",
            ratio <= 0.7 and found[OURS].connections <= 16,
            f"{ratio:.2f}× aria2c",
        )

    def repo(self) -> None:
        repo = self.serve([160] * 3, 200)
        self.server.shape(rate=CAP, latency=0.05)
        found = self.race(repo, once=[PYTHON])
        gain = found[PYTHON].seconds / found[OURS].seconds
        report(
            f"Download 3 large and {len(repo.hashes) - 3} small files, {mebibytes(repo.size)}, that cap, 50 ms latency",
            times_and_connections(found),
            "≥ 4× `hf`, and no slower than aria2c",
            gain >= 4 and found[OURS].seconds <= found[ARIA].seconds,
            f"{gain:.1f}× as fast as `hf`",
        )

    def without_cap(self, work: str, repo: Repo, rivals: Sequence[str], target: str) -> None:
        self.server.shape()
        found = self.race(repo)
        is_met = all(found[OURS].seconds <= found[rival].seconds for rival in rivals)
        report(work, {client: duration(run.seconds) for client, run in found.items()}, target, is_met)

    def uncapped(self) -> None:
        repo = self.serve([LARGE_MIB])
        work = f"Download one file of {mebibytes(repo.size)}, no cap"
        self.without_cap(work, repo, [ARIA, PYTHON], "no slower than either")

    def small(self) -> None:
        repo = self.serve([], 1000)
        self.without_cap(f"Download {len(repo.hashes):,} small files, no cap", repo, [PYTHON], "no slower than `hf`")

    def lost_by_kill(self, client: str, repo: Repo, after_seconds: float) -> tuple[float, int]:
        """Gives what is fetched twice: in seconds at the speed before the kill, and in bytes."""
        self.clear()
        self.server.shape(rate=CAP)
        # When the server had sent how much, from the first byte on.
        sent, history = 0, list[tuple[float, int]]()
        with subprocess.Popen(self.command(client, repo), stdout=subprocess.DEVNULL) as process:
            while not history or (history[-1][0] - history[0][0] < after_seconds and sent < 0.8 * repo.size):
                if process.poll() is not None:
                    raise SystemExit(f"{client} ended before it could be killed")
                time.sleep(POLL_SECONDS)
                if sent := sent + self.server.order("stats")["bytes"]:
                    history.append((time.monotonic(), sent))
            process.kill()
        killed_at = history[-1][0]
        then, sent_then = next(moment for moment in history if moment[0] >= killed_at - 1)
        speed = (sent - sent_then) / (killed_at - then)
        self.server.shape()
        lost = sent + self.fetch(client, repo).sent_bytes - repo.size
        return lost / speed, lost

    def killed(self) -> None:
        repo = self.serve([480])
        # The moments differ, so that a client that saves on a timer is met at its worst.
        moments = [2 + number / (2 * self.rounds) for number in range(2 * self.rounds)]
        worst = {
            client: max(self.lost_by_kill(client, repo, moment) for moment in (moments if client == OURS else [2.5]))
            for client in (OURS, ARIA, PYTHON)
        }
        report(
            "Fetched again after `kill -9`, at worst",
            {client: f"{seconds:.2f} s' worth ({lost / 1e6:.0f} MB)" for client, (seconds, lost) in worst.items()},
            "≤ 1 s",
            worst[OURS][0] <= 1,
        )

    def finish(self) -> None:
        repo = self.serve([LARGE_MIB])
        self.server.shape(total_rate=200_000_000)
        found = self.race(repo, once=[ARIA, PYTHON])
        report(
            f"From the last byte to the path, {mebibytes(repo.size)} at 200 MB/s",
            {client: f"{duration(run.finish_seconds)} of {duration(run.seconds)}" for client, run in found.items()},
            "< 0.5 s",
            found[OURS].finish_seconds < 0.5,
        )

    def peak_mib(self, client: str, repo: Repo, *options: str) -> tuple[float, int]:
        """Also gives the most connections. `getrusage` would count this process's memory too, which a child inherits."""
        peaks = []

        def watch(pid: int) -> None:
            peaks.extend(re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text()))

        self.clear()
        connections = self.fetch(client, repo, *options, watch=watch).connections
        return int(peaks[-1]) / 1024, connections

    def memory(self) -> None:
        repo = self.serve([LARGE_MIB])
        self.server.shape()
        peaks = {client: self.peak_mib(client, repo)[0] for client in (OURS, ARIA, PYTHON)}
        # The worst case: TLS has buffers of its own, and the cap makes more connections pay, so that they are opened.
        with secure_loopback_hub(self.scratch) as server:
            secure = Downloads(self.cli, self.scratch / "secure", server, self.shrink, self.rounds)
            server.shape(rate=CAP // 2)
            crowded, connections = secure.peak_mib(OURS, secure.serve([LARGE_MIB]), "--connections", "64")
        report(
            f"Peak memory, downloading {mebibytes(repo.size)}",
            {client: f"{peak:.0f} MiB" for client, peak in peaks.items()},
            "< 64 MiB",
            max(peaks[OURS], crowded) < 64,
            f"and {crowded:.0f} MiB on {connections} HTTPS connections",
        )


def mebibytes(size: int) -> str:
    return f"{size / caches.MIB:,.0f} MiB"


def times_and_connections(found: Mapping[str, Run]) -> dict[str, str]:
    return {client: f"{duration(run.seconds)} on {run.connections}" for client, run in found.items()}


def report(work: str, figures: Mapping[str, str], target: str, is_met: bool, remark: str = "") -> None:
    others = ", ".join(f"{client} {figure}" for client, figure in figures.items() if client != OURS)
    row(work, ", ".join(filter(None, [figures[OURS], remark])), others, target, is_met)


@contextlib.contextmanager
def loopback_hub(*options: str | Path) -> Iterator[Server]:
    with subprocess.Popen(
        [sys.executable, SERVER, *options], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        server = Server(process)
        with patch.dict(os.environ, HF_ENDPOINT=server.url, no_proxy="127.0.0.1"):
            yield server


@contextlib.contextmanager
def secure_loopback_hub(scratch: Path) -> Iterator[Server]:
    certificate, key = scratch / "hub.pem", scratch / "hub.key"
    request = "req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=loopback -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(["openssl", *request.split(), "-out", certificate, "-keyout", key], check=True, capture_output=True)
    with loopback_hub("--tls", certificate, key) as server, patch.dict(os.environ, SSL_CERT_FILE=str(certificate)):
        yield server


def run(cli: Path, scratch: Path, rows: Sequence[str] = ROWS, shrink: int = 1, rounds: int = 3) -> None:
    if not shutil.which(ARIA):
        raise SystemExit("aria2c is missing: `scripts/toolchain system` installs it")
    with tempfile.TemporaryDirectory(dir=scratch) as folder, loopback_hub() as server:
        downloads = Downloads(cli, Path(folder), server, shrink, rounds)
        for name in rows:
            getattr(downloads, name)()


if __name__ == "__main__":
    run_from_command_line(__doc__, ROWS, run)
