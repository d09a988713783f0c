"""Measures updates of a model whose old version is cached, beside `hf download` and a download from nothing.

`make bench PARTS=update` runs it on 2 GiB. For another size or another build of the command, start this file with the
Python that has `hf`.
"""

import argparse
import hashlib
import itertools
import json
import os
import random
import re
import shutil
import struct
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import gguf
import numpy
from downloads import OURS, PYTHON, Downloads, Repo, Run, Server, loopback_hub
from measure import duration, isolate, row

REPO = "org/model"
FULL_MB = 2147
RATE, LATENCY = 12_500_000, 0.05
LAYERS = 33
# Each layer's matrices, with their shares of its bytes.
MATRICES = {"attn_q": 4, "attn_k": 1, "attn_v": 1, "attn_output": 4, "ffn_gate": 14, "ffn_up": 14, "ffn_down": 14}
NORM_BYTES = 8192


def tensor_sizes(size: int) -> dict[str, int]:
    """299 tensors, in the proportions of a llama model."""
    norm = min(NORM_BYTES, size // 50_000 // 32 * 32)
    unit = size * 9 // 10 // LAYERS // sum(MATRICES.values()) // 32 * 32
    sizes = {"token_embd.weight": size // 10 // 32 * 32, "output_norm.weight": norm}
    for layer in range(LAYERS):
        sizes |= {f"blk.{layer}.{name}.weight": share * unit for name, share in MATRICES.items()}
        sizes |= {f"blk.{layer}.{name}_norm.weight": norm for name in ("attn", "ffn")}
    return sizes


@dataclass(frozen=True)
class Version:
    """One upload of the model."""

    name: str = "model.gguf"
    note: str = "first"
    shards: int = 1
    is_changed: Callable[[int], bool] = lambda _: False
    has_new_byte: bool = False

    def tensor(self, index: int, size: int) -> bytes:
        data = bytearray(numpy.random.default_rng([index, self.is_changed(index)]).bytes(size))
        if self.has_new_byte and index == 150:
            data[size // 3] ^= 1
        return bytes(data)

    def write(self, folder: Path, size: int) -> None:
        tensors = [(index, name, length) for index, (name, length) in enumerate(tensor_sizes(size).items())]
        for shard in range(self.shards):
            own = tensors[shard :: self.shards]
            suffix = f"-{shard + 1:05}-of-{self.shards:05}." if self.shards > 1 else "."
            path = folder / self.name.replace(".", suffix)
            sizes = {name: length for _, name, length in own}
            if path.suffix == ".gguf":
                # A model of a few hundred MB has a smaller vocabulary too.
                write_gguf_header(path, self.note, sizes, tokens=150_000 if size >= 10**9 else 32_000)
            else:
                write_safetensors_header(path, self.note, sizes)
            with path.open("ab") as file:
                file.writelines(self.tensor(index, length) for index, _, length in own)


def write_gguf_header(path: Path, template: str, sizes: dict[str, int], tokens: int) -> None:
    source = random.Random(0)
    words = ["".join(source.choices("abcdefghijklmnopqrstuvwxyz", k=source.randint(2, 14))) for _ in range(tokens)]
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_token_list(words)
    writer.add_token_types([1] * tokens)
    writer.add_token_merges([f"{word[:2]} {word[2:]}" for word in words])
    writer.add_chat_template(template)
    for name, size in sizes.items():
        writer.add_tensor_info(name, [size // 4], numpy.dtype(numpy.float32), size)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_ti_data_to_file()
    writer.close()
    os.truncate(path, -(-path.stat().st_size // 32) * 32)


def write_safetensors_header(path: Path, note: str, sizes: dict[str, int]) -> None:
    header: dict[str, object] = {"__metadata__": {"note": note}}
    for (name, size), end in zip(sizes.items(), itertools.accumulate(sizes.values()), strict=True):
        header[name] = {"dtype": "F32", "shape": [size // 4], "data_offsets": [end - size, end]}
    text = json.dumps(header).encode()
    path.write_bytes(struct.pack("<Q", len(text)) + text)


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


class Updates:
    def __init__(self, cli: Path, scratch: Path, server: Server, size: int, is_timed: bool) -> None:
        self.downloads = Downloads(cli, scratch, server, shrink=1, rounds=1)
        self.server, self.size, self.is_timed = server, size, is_timed
        self.upstream, self.old_cache = scratch / "upstream", scratch / "old"
        self.slack = 0.0 if size >= 10**9 else 0.02
        self.peak_kib, self.most_resolves = 0, 0.0

    def publish(self, version: Version) -> Repo:
        shutil.rmtree(self.upstream, ignore_errors=True)
        self.upstream.mkdir()
        version.write(self.upstream, self.size)
        self.server.order("serve", repo=REPO, folder=str(self.upstream))
        files = list(self.upstream.iterdir())
        return Repo(REPO, sum(file.stat().st_size for file in files), {file.name: sha256_of(file) for file in files})

    def hold(self, version: Version) -> None:
        shutil.rmtree(self.old_cache, ignore_errors=True)
        self.fetch(OURS, self.publish(version), has_old=False, is_timed=False)
        self.downloads.out.rename(self.old_cache)

    def fetch(self, client: str, repo: Repo, has_old: bool = True, is_timed: bool = True) -> Run:
        def watch(pid: int) -> None:
            peaks = re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
            self.peak_kib = max([self.peak_kib, *map(int, peaks)])

        self.downloads.clear()
        if has_old:
            shutil.copytree(self.old_cache, self.downloads.out, symlinks=True, copy_function=os.link)
        if is_timed and self.is_timed:
            self.server.shape(total_rate=RATE, latency=LATENCY)
        else:
            self.server.shape()
        is_update = has_old and client == OURS
        run = self.downloads.fetch(client, repo, watch=watch if is_update else None)
        if is_update:
            resolves = sum("/resolve/" in request["line"] for request in self.server.order("log"))
            self.most_resolves = max(self.most_resolves, resolves / len(repo.hashes))
        return run

    def report(self, change: str, repo: Repo, run: Run, most: float, rival: tuple[str, Run, float] | None) -> None:
        """`rival` is a name, its run, and how many times as fast as that the update is to be."""
        share, most = run.sent_bytes / repo.size, most + self.slack
        ours, others, target, is_met = f"{run.sent_bytes / 1e6:.1f} MB, {share:.2%}", "", f"< {most:.1%}", share < most
        if rival and self.is_timed:
            name, theirs, least = rival
            gain = theirs.seconds / run.seconds
            ours += f", in {duration(run.seconds)}, {gain:.2f}× as fast"
            others = f"{name} {duration(theirs.seconds)}"
            # Round trips do not shrink with the model.
            if not self.slack:
                target, is_met = f"{target}, ≥ {least:.3g}×", is_met and gain >= least
        row(f"Update {repo.size / 1e6:,.0f} MB: {change}", ours, others, target, is_met)

    def measure(self) -> None:
        self.hold(Version())
        repo = self.publish(Version(note="another template"))
        # It fetches the whole file whatever has changed, so one run serves all rows.
        python = self.fetch(PYTHON, repo)
        self.report("the chat template", repo, self.fetch(OURS, repo), 0.01, (PYTHON, python, 20))

        repo = self.publish(Version(name="renamed.gguf", note="renamed"))
        self.report("another file name", repo, self.fetch(OURS, repo, is_timed=False), 0.01, None)

        version = Version(is_changed=lambda index: index % 8 == 7)
        changed = sum(size for index, size in enumerate(tensor_sizes(self.size).values()) if version.is_changed(index))
        repo = self.publish(version)
        self.report(
            "one tensor in eight", repo, self.fetch(OURS, repo), changed / repo.size + 0.02, (PYTHON, python, 5)
        )

        repo = self.publish(Version(is_changed=lambda _: True))
        ordinary = ("with no old version", self.fetch(OURS, repo, has_old=False), 1 / 1.03)
        self.report("all weights", repo, self.fetch(OURS, repo), 1.01, ordinary)

        repo = self.publish(Version(has_new_byte=True))
        self.report("one byte", repo, self.fetch(OURS, repo, is_timed=False), 1.02, None)

        self.hold(Version(name="model.safetensors"))
        repo = self.publish(Version(name="model.safetensors", note="other metadata"))
        self.report("safetensors metadata", repo, self.fetch(OURS, repo), 0.01, (PYTHON, python, 20))

        repo = self.publish(Version(name="model.safetensors", shards=4))
        self.report("other shards", repo, self.fetch(OURS, repo, is_timed=False), 0.01, None)

        peak_mib = self.peak_kib / 1024
        row("Peak memory of those updates", f"{peak_mib:.0f} MiB", "", "< 64 MiB", peak_mib < 64)
        row("Their `/resolve/` requests for a file", f"{self.most_resolves:g}", "", "1", self.most_resolves == 1)


def run(cli: Path, scratch: Path, megabytes: int = FULL_MB, is_timed: bool = True) -> None:
    with tempfile.TemporaryDirectory(dir=scratch) as folder, loopback_hub() as server:
        Updates(cli, Path(folder), server, megabytes * 10**6, is_timed).measure()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hfcache", type=Path, help="the command to measure")
    parser.add_argument("--megabytes", type=int, default=FULL_MB, metavar="N", help="the model's size")
    parser.add_argument("--bytes-only", action="store_true", help="do not slow the server, and time nothing")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="hfcache-bench-") as scratch:
        isolate(Path(scratch) / "home")
        print("| Work | hfcache | Others | Target |\n| --- | --- | --- | --- |")
        run(arguments.hfcache.resolve(), Path(scratch), arguments.megabytes, not arguments.bytes_only)


if __name__ == "__main__":
    main()
