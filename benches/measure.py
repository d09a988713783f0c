"""Runs contenders in turn, checks what they found, and prints the medians."""

import argparse
import contextlib
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Sample:
    seconds: float
    peak_mib: float = 0.0


Contender = Callable[[], Sample]


def isolate(home: Path) -> None:
    """Keeps the user's own settings and cache from every program that is started."""
    for name in [name for name in os.environ if name.startswith(("HF_", "HUGGING", "TRANSFORMERS_"))]:
        del os.environ[name]
    os.environ.update(HF_HOME=str(home), HF_HUB_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_UPDATE_CHECK="1")


def output_of(command: Command) -> str:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise SystemExit(f"{command} failed:\n{done.stderr}")
    return done.stdout


@contextlib.contextmanager
def running(command: Command, **variables: str) -> Iterator["subprocess.Popen[str]"]:
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | variables) as process:
        try:
            yield process
        finally:
            process.terminate()


def self_timed(command: Command, expected: int) -> Contender:
    """A program whose last line is its nanoseconds, its result and perhaps its peak memory in KiB."""

    def run() -> Sample:
        nanoseconds, result, *peak = map(int, output_of(command).splitlines()[-1].split())
        if result != expected:
            raise SystemExit(f"{command} found {result}, not {expected}")
        return Sample(nanoseconds / 1e9, sum(peak) / 1024)

    return run


def whole_process(command: Command, is_right: Callable[[str], bool]) -> Contender:
    def run() -> Sample:
        start = time.perf_counter()
        output = output_of(command)
        seconds = time.perf_counter() - start
        if not is_right(output):
            raise SystemExit(f"{command} gave a wrong result:\n{output[:2000]}")
        return Sample(seconds)

    return run


def after(prepare: Callable[[], object], contender: Contender) -> Contender:
    """Prepares each run off the clock, and lets the disk settle."""

    def run() -> Sample:
        prepare()
        os.sync()
        return contender()

    return run


def race(rounds: int, contenders: Mapping[str, Contender]) -> dict[str, Sample]:
    """Interleaves the runs, so that a slow minute of the machine hits all alike."""
    samples: dict[str, list[Sample]] = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, contender in contenders.items():
            samples[name].append(contender())
    return {
        name: Sample(statistics.median(run.seconds for run in runs), statistics.median(run.peak_mib for run in runs))
        for name, runs in samples.items()
    }


def duration(seconds: float) -> str:
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{seconds * scale:.3g} {unit}"


def row(work: str, ours: str, others: str, target: str = "", is_met: bool = True) -> None:
    verdict = f"{target}: {'met' if is_met else 'MISSED'}" if target else ""
    print(f"| {work} | {ours} | {others} | {verdict} |", flush=True)


def run_from_command_line(
    description: str, rows: Sequence[str], run: Callable[[Path, Path, Sequence[str], int, int], None]
) -> None:
    """Measures one part alone, with any build of the command."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("hfcache", type=Path, help="the command to measure")
    parser.add_argument("rows", nargs="*", help=f"any of: {', '.join(rows)}; all by default")
    parser.add_argument("--shrink", type=int, default=1, metavar="N", help="divide all sizes by N, for a trial")
    parser.add_argument("--rounds", type=int, default=3, metavar="N")
    arguments = parser.parse_args()
    if unknown := set(arguments.rows) - set(rows):
        parser.error(f"no such row: {', '.join(unknown)}")
    with tempfile.TemporaryDirectory(prefix="hfcache-bench-") as scratch:
        isolate(Path(scratch) / "home")
        print("| Work | hfcache | Others | Target |\n| --- | --- | --- | --- |")
        run(arguments.hfcache.resolve(), Path(scratch), arguments.rows or rows, arguments.shrink, arguments.rounds)
