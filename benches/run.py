"""Measures hfcache, the system-call floor and other clients, interleaved. `make bench` builds and starts it."""

import argparse
import functools
import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

import caches
import downloads
import folders
import models
import serving
import transports
import updates
from measure import Contender, Sample, after, duration, isolate, output_of, race, row, self_timed, whole_process

HERE = Path(__file__).resolve().parent
HF = Path(sys.executable).with_name("hf")
LOOKUPS = 20_000
GIB = 1 << 30


class Bench:
    def __init__(self, programs: Path, scratch: Path) -> None:
        self.programs, self.scratch = programs, scratch
        self.native, self.cli = programs / "native", programs / "hfcache"

    @functools.cache  # noqa: B019 - there is one Bench, and it lives as long as the program
    def cache(self, repos: int, files_per_revision: int) -> Path:
        root = caches.many_files(self.scratch / f"{repos}x{files_per_revision}", repos, files_per_revision)
        os.sync()
        return root

    def against_floor(
        self, work: str, job: str, root: Path, expected: int, limit: float, calls: int = 1
    ) -> dict[str, Sample]:
        others = {"floor": self_timed([self.native, f"{job}-floor", root], expected)}
        found = race(15, {"ours": self_timed([self.native, job, root], expected), **others})
        others["Python"] = self_timed([sys.executable, HERE / "python_side.py", job, root], expected)
        if (self.programs / "hf-hub-peer").exists():
            others["hf-hub"] = self_timed([self.programs / "hf-hub-peer", job, root], expected)
        # The slow ones get fewer rounds, beside a floor of their own.
        slow = race(3, others)
        floor, ratio = slow.pop("floor").seconds, found["ours"].seconds / found["floor"].seconds
        compared = ", ".join(f"{name} {sample.seconds / floor:.1f}×" for name, sample in slow.items())
        own = f"{duration(found['ours'].seconds / calls)}, {ratio:.2f}× the floor"
        row(work, own, f"floor {duration(found['floor'].seconds / calls)}, {compared}", f"≤ {limit}×", ratio <= limit)
        return {"ours": found["ours"], **slow}

    def scan(self) -> None:
        for work, repos, files in [
            ("10,000 files", 200, 25),
            ("100,000 files", 2000, 25),
            ("100,000 files, one repo", 1, 50_000),
        ]:
            found = self.against_floor(
                f"Scan {work}", "scan", self.cache(repos, files), 2 * repos * files * caches.SMALL_FILE, 1.0
            )
            if repos != 200:
                peak = found.pop("ours").peak_mib
                others = ", ".join(f"{name} {sample.peak_mib:.0f} MiB" for name, sample in found.items())
                row(f"Peak memory, {work}", f"{peak:.1f} MiB", others, "≤ 30 MiB", peak <= 30)

    def lookup(self) -> None:
        self.against_floor("Lookup by ref", "lookup", self.cache(200, 25), LOOKUPS, 1.5, calls=LOOKUPS)

    def folders(self) -> None:
        folders.run(self.programs, self.scratch)

    def bindings(self) -> None:
        root = self.cache(200, 25)
        contenders = {"C": self_timed([self.native, "scan", root], 10_000 * caches.SMALL_FILE)}
        for language, name in [("C++", "scan-cpp"), ("Go", "scan-go"), ("Swift", "scan-swift")]:
            if (self.programs / name).exists():
                contenders[language] = self_timed([self.programs / name, root, "2"], 10_000)
            else:
                row(f"Scan 10,000 files from {language}", "not built: its toolchain is missing", "")
        found = race(9, contenders)
        in_c = found.pop("C").seconds
        for language, sample in found.items():
            row(f"Scan 10,000 files from {language}", duration(sample.seconds), f"C {duration(in_c)}")

    def models(self) -> None:
        models.run(self.programs, self.scratch)

    def verify(self) -> None:
        root, size = self.scratch / "verify", 2 * GIB
        blobs = caches.large_blobs(root, 4, size // 4)
        openssl = whole_process(
            ["openssl", "dgst", "-sha256", *blobs], lambda text: all(f"= {blob.name}" in text for blob in blobs)
        )
        for work in ("blobs", "shared files"):
            os.sync()
            found = race(5, {"ours": self_timed([self.native, "verify", root], size), "openssl": openssl})
            ours, theirs = (size / 1e9 / sample.seconds for sample in found.values())
            own = f"{ours:.2f} GB/s, {ours / theirs:.2f}×, in {found['ours'].peak_mib:.0f} MiB"
            row(f"Verify four 512 MiB {work}", own, f"OpenSSL {theirs:.2f} GB/s", "≥ 1.7×", ours >= 1.7 * theirs)
            if work == "blobs":
                shutil.copytree(blobs[0].parents[1], root / "models--org--twin", symlinks=True)
                output_of([self.cli, "dedupe", "--cache-dir", root, "--yes"])
        shutil.rmtree(root)

    def store(self) -> None:
        source, out = self.scratch / "source", self.scratch / "out"
        etag = caches.large_file(source, GIB, 0)

        def clear() -> None:
            shutil.rmtree(out, ignore_errors=True)
            out.mkdir()

        found = race(
            5,
            {
                "ours": after(clear, self_timed([self.native, "store", out, source, etag], GIB)),
                "synced write": after(
                    clear, self_timed([self.native, "synced-write", out / "file", source, etag], GIB)
                ),
                "OpenSSL": whole_process(["openssl", "dgst", "-sha256", source], lambda text: etag in text),
            },
        )
        rates = {name: GIB / 1e9 / sample.seconds for name, sample in found.items()}
        ours = rates.pop("ours")
        ratio, others = ours / min(rates.values()), ", ".join(f"{name} {rate:.2f} GB/s" for name, rate in rates.items())
        row(
            "Store 1 GiB, with both hashes", f"{ours:.2f} GB/s, {ratio:.2f}× the slower", others, "≥ 0.8×", ratio >= 0.8
        )
        clear()
        source.unlink()

    def ls(self) -> None:
        for work, repos in [("5 repos", 5), ("10,000 files", 200)]:
            arguments = ["ls", "--cache-dir", str(self.cache(repos, 25)), "--format", "json"]
            is_right = functools.partial(lambda count, text: len(json.loads(text)) == count, repos)
            found = race(
                9,
                {
                    "ours": whole_process([self.cli, *arguments], is_right),
                    "hf": whole_process([HF, "cache", *arguments], is_right),
                },
            )
            ours, theirs = (sample.seconds for sample in found.values())
            row(
                f"`hfcache ls`, {work}",
                f"{duration(ours)}, {theirs / ours:.0f}× faster",
                f"`hf cache ls` {duration(theirs)}",
                "≥ 20×",
                theirs >= 20 * ours,
            )

    def download(self) -> None:
        downloads.run(self.cli, self.scratch)

    def transport(self) -> None:
        transports.run(self.programs, self.scratch)

    def update(self) -> None:
        updates.run(self.cli, self.scratch)

    def serve(self) -> None:
        serving.run(self.cli, self.scratch)

    def growth(self) -> None:
        def deduping(pairs: int) -> Contender:
            def rebuild() -> None:
                shutil.rmtree(root, ignore_errors=True)
                caches.duplicates(root, pairs, 32 * 1024)

            root = self.scratch / "duplicates"
            return after(rebuild, self_timed([self.native, "dedupe", root], pairs * 32 * 1024))

        def reading(job: str, revisions: int) -> list[Contender]:
            return [
                self_timed([self.native, job, self.cache(repos, 25)], repos * revisions * 25 * caches.SMALL_FILE)
                for repos in (200, 2000)
            ]

        def sharing(repos: int, command: list[str]) -> Contender:
            def rebuild() -> None:
                shutil.rmtree(root, ignore_errors=True)
                caches.one_file_everywhere(root, repos, 32 * 1024)
                if command != ["dedupe"]:
                    output_of([self.cli, "dedupe", "--yes", "--cache-dir", root])

            def is_right(text: str) -> bool:
                return bool(json.loads(text)["freed_bytes"] >= min(repos * caches.SMALL_FILE, 32 * 1024))

            root = self.scratch / "everywhere"
            return after(rebuild, whole_process([self.cli, *command, "-y", "--json", "--cache-dir", root], is_right))

        def naming(files: int) -> Contender:
            root = caches.listed_files(self.scratch / f"listed{files}", files)
            names = [f"file{index}.bin" for index in range(0, files, 10)]
            command = [
                "env",
                "HF_HUB_OFFLINE=1",
                str(self.cli),
                "download",
                "org/repo0",
                *names,
                "--cache-dir",
                str(root),
            ]
            return whole_process(command, lambda text: "snapshots" in text)

        for work, rounds, (small, large) in [
            ("Scan, 10,000 → 100,000 files", 9, reading("scan", 2)),
            ("Prune plan, 10,000 → 100,000 files, half detached", 9, reading("prune-plan", 1)),
            ("Dedupe, 100 → 1,000 pairs", 3, [deduping(100), deduping(1000)]),
            ("Dedupe one file, 300 → 3,000 repos", 3, [sharing(repos, ["dedupe"]) for repos in (300, 3000)]),
            (
                "Size cap, one shared file, 300 → 3,000 repos",
                3,
                [sharing(repos, ["prune", "--max-size", "0"]) for repos in (300, 3000)],
            ),
            ("Download a tenth by name, all cached, 3,000 → 30,000 files", 9, [naming(3000), naming(30_000)]),
        ]:
            first, second = (sample.seconds for sample in race(rounds, {"small": small, "large": large}).values())
            row(
                work,
                f"{duration(first)} → {duration(second)}, {second / first:.1f}×",
                "",
                "linear (≤ 15×)",
                second <= 15 * first,
            )


def main() -> None:
    parts = ["scan", "lookup", "bindings", "ls", "models", "folders", "growth", "verify", "store", "download"]
    parts += ["transport", "update", "serve"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, help="the folder that scripts/bench builds into")
    parser.add_argument("parts", nargs="*", help=f"any of: {', '.join(parts)}; all by default")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"no such part: {', '.join(unknown)}")
    with tempfile.TemporaryDirectory(prefix="hfcache-bench-") as scratch:
        isolate(Path(scratch) / "home")
        bench = Bench(arguments.programs.resolve(), Path(scratch))
        print("| Work | hfcache | Others | Target |\n| --- | --- | --- | --- |")
        for part in arguments.parts or parts:
            getattr(bench, part)()


if __name__ == "__main__":
    main()
