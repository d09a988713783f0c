"""Measures `hfcache serve`, beside nginx with sendfile on the same files. All traffic stays on 127.0.0.1.

`make bench PARTS=serve` runs every row. To run some rows, or another build of the command, start this file.
"""

import contextlib
import functools
import http.client
import re
import shutil
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit

import caches
from downloads import Server, loopback_hub
from measure import Command, Sample, duration, output_of, race, row, run_from_command_line, running
from nginx import nginx

ROWS = ["large", "head", "through", "crowd"]
UPSTREAM_RATE = 50_000_000


def fetch_together(url: str, clients: int, size: int) -> Sample:
    """All connect, and then all ask at once. The time is the slowest one's."""
    address, start = urlsplit(url), threading.Barrier(clients + 1, timeout=120)
    # They all throw their bytes into one buffer.
    sink = bytearray(caches.MIB)

    def fetch() -> int:
        with contextlib.closing(http.client.HTTPConnection(address.netloc, timeout=120)) as connection:
            connection.connect()
            start.wait()
            connection.request("GET", address.path)
            reply = connection.getresponse()
            if reply.status != http.HTTPStatus.OK:
                raise http.client.HTTPException(reply.status, reply.read())
            return sum(iter(lambda: reply.readinto(sink), 0))

    with ThreadPoolExecutor(clients) as pool:
        fetches = [pool.submit(fetch) for _ in range(clients)]
        start.wait()
        began = time.perf_counter()
        outcomes = [fetch.exception() or fetch.result() for fetch in fetches]
        if failed := [outcome for outcome in outcomes if outcome != size]:
            raise SystemExit(f"{len(failed)} of {clients} clients did not get {size} bytes, but {failed[:5]}")
        return Sample(time.perf_counter() - began)


class Serving:
    def __init__(self, cli: Path, scratch: Path, upstream: Server, shrink: int, rounds: int) -> None:
        self.cli, self.scratch, self.upstream, self.shrink, self.rounds = cli, scratch, upstream, shrink, rounds

    @contextlib.contextmanager
    def ours(self, root: Path) -> Iterator[tuple[str, int]]:
        """Gives the endpoint and the process."""
        command: Command = [self.cli, "serve", "--quiet", "--listen", "127.0.0.1:0", "--cache-dir", root]
        with running(command, HF_ENDPOINT=self.upstream.url) as process:
            assert process.stdout
            yield process.stdout.readline().strip(), process.pid

    def publish(self, name: str, mib: int) -> int:
        """Puts a repo with one `model.bin` upstream, and gives its size."""
        folder, size = self.scratch / name, max(1, mib // self.shrink) * caches.MIB
        caches.large_file(folder / "model.bin", size, mib)
        self.upstream.order("serve", repo=name, folder=str(folder))
        return size

    def download(self, name: str, root: Path, endpoint: str = "") -> Path:
        variable = f"HF_ENDPOINT={endpoint or self.upstream.url}"
        return Path(output_of(["env", variable, self.cli, "download", name, "--quiet", "--cache-dir", root]).strip())

    def large(self) -> None:
        size, root = self.publish("org/large", 2048), self.scratch / "large"
        file = self.download("org/large", root).relative_to(root) / "model.bin"
        shutil.rmtree(self.scratch / "org/large")
        with self.ours(root) as (endpoint, _), nginx(root, self.scratch) as plain:
            urls = {"ours": f"{endpoint}/org/large/resolve/main/model.bin", "nginx": f"{plain}/{file}"}
            for clients, whom in [(1, "one client"), (16, "16 clients")]:
                contenders = {name: functools.partial(fetch_together, url, clients, size) for name, url in urls.items()}
                ours, theirs = (sample.seconds for sample in race(self.rounds, contenders).values())
                work, own = f"Serve {size >> 20} MiB to {whom}", f"{duration(ours)}, {ours / theirs:.2f}×"
                row(work, own, f"nginx {duration(theirs)}", "≤ 1.3×", ours <= 1.3 * theirs)
        shutil.rmtree(root)

    def head(self) -> None:
        self.publish("org/asked", 1)

        def seconds_a_request(url: str) -> Sample:
            # wrk and h2load would wait for a body.
            count = 200_000 // self.shrink
            report = output_of(["ab", "-q", "-i", "-k", "-c64", f"-n{count}", url])
            rate = re.search(r"Requests per second: +([\d.]+)", report)
            if not rate or "Non-2xx" in report or not re.search(rf"Keep-Alive requests: +{count}\n", report):
                raise SystemExit(f"not every HEAD succeeded:\n{report}")
            return Sample(1 / float(rate[1]))

        for repos in (10, max(11, 10_000 // self.shrink)):
            root = caches.many_files(self.scratch / f"repos{repos}", repos - 1, 1)
            file = self.download("org/asked", root).relative_to(root) / "model.bin"
            with self.ours(root) as (endpoint, _), nginx(root, self.scratch) as plain:
                urls = {"ours": f"{endpoint}/org/asked/resolve/main/model.bin", "nginx": f"{plain}/{file}"}
                contenders = {name: functools.partial(seconds_a_request, url) for name, url in urls.items()}
                ours, theirs = (1 / sample.seconds for sample in race(self.rounds, contenders).values())
            work, own = f"`HEAD`, 64 connections, {repos:,} repos", f"{ours:,.0f} a second, {ours / theirs:.2f}×"
            row(work, own, f"nginx {theirs:,.0f} a second", "≥ 0.33×", 3 * ours >= theirs)
            shutil.rmtree(root)

    def through(self) -> None:
        size, root = self.publish("org/wanted", 512), self.scratch / "through"
        copies: list[float] = []

        def direct() -> Sample:
            shutil.rmtree(root, ignore_errors=True)
            start = time.perf_counter()
            self.download("org/wanted", root)
            return Sample(time.perf_counter() - start)

        def eight() -> Sample:
            shutil.rmtree(root, ignore_errors=True)
            self.upstream.order("stats")
            with self.ours(root) as (endpoint, _):
                sample = fetch_together(f"{endpoint}/org/wanted/resolve/main/model.bin", 8, size)
            copies.append(self.upstream.order("stats")["bytes"] / size)
            return sample

        self.upstream.shape(total_rate=UPSTREAM_RATE)
        ours, theirs = (sample.seconds for sample in race(self.rounds, {"eight": eight, "direct": direct}).values())
        self.upstream.shape()
        row(
            f"8 clients, {size >> 20} MiB not cached, upstream at {UPSTREAM_RATE // 10**6} MB/s",
            f"{duration(ours)}, {ours / theirs:.2f}×; sent {max(copies):.2f} times",
            f"one direct download {duration(theirs)}",
            "≤ 1.2×, once",
            ours <= 1.2 * theirs and max(copies) < 1.1,
        )

    def crowd(self) -> None:
        size = self.publish("org/popular", 32)
        self.upstream.shape(total_rate=UPSTREAM_RATE // 5)
        for state in ("pulled through", "held"):
            with self.ours(self.scratch / "crowd") as (endpoint, process):
                seconds = fetch_together(f"{endpoint}/org/popular/resolve/main/model.bin", 500, size).seconds
                status = dict(line.split(":", 1) for line in Path(f"/proc/{process}/status").read_text().splitlines())
            peak = int(status["VmHWM"].split()[0]) / 1024
            own = f"none failed; {duration(seconds)}, in {peak:.0f} MiB"
            row(f"500 clients at once, {size >> 20} MiB {state}", own, "", "< 128 MiB", peak < 128)
        self.upstream.shape()


def run(cli: Path, scratch: Path, rows: Sequence[str] = ROWS, shrink: int = 1, rounds: int = 3) -> None:
    if missing := [tool for tool in ("nginx", "ab") if not shutil.which(tool)]:
        raise SystemExit(f"{missing[0]} is missing: `scripts/toolchain system` installs it")
    with tempfile.TemporaryDirectory(dir=scratch) as folder, loopback_hub() as upstream:
        serving = Serving(cli, Path(folder), upstream, shrink, rounds)
        for name in rows:
            getattr(serving, name)()


if __name__ == "__main__":
    run_from_command_line(__doc__, ROWS, run)
