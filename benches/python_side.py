"""huggingface_hub's side of the benchmark. It takes and prints what native.c does. Its import is not timed."""

import sys
import time
from pathlib import Path

from huggingface_hub import scan_cache_dir, try_to_load_from_cache


def scan(root: str) -> int:
    revisions = (revision for repo in scan_cache_dir(root).repos for revision in repo.revisions)
    return sum(file.size_on_disk for revision in revisions for file in revision.files)


def lookup(root: str) -> int:
    found = (try_to_load_from_cache(f"org/repo{i % 200}", f"file{i % 25}.bin", root) for i in range(20_000))
    return sum(isinstance(path, str) for path in found)


job = {"scan": scan, "lookup": lookup}[sys.argv[1]]
start = time.perf_counter_ns()
result = job(sys.argv[2])
elapsed = time.perf_counter_ns() - start
print(elapsed, result, Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
