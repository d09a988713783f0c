"""The benchmark's part on models: finding, listing and describing them."""

import hashlib
import os
import random
import shutil
import sys
from pathlib import Path

import caches
from measure import duration, output_of, race, row, self_timed

HERE = Path(__file__).resolve().parent
MODELS, LOOKUPS = 200, 20_000
# What gguf_side.py writes: 291 tensors, as in a model of 32 layers.
PARAMETERS = 291 * 32 * 32


def build_cache(root: Path, header: bytes, repos: int) -> Path:
    """Each repo has two quantizations and a README, and every fourth a projector. Only the first 100 have headers."""
    for index in range(repos):
        repo = root / f"models--org--repo{index}"
        commit = caches.add_revision(repo, 0)
        names = ["README.md", "Model-8B-Instruct-Q4_K_M.gguf", "Model-8B-Instruct-Q8_0.gguf"]
        for name in names + ["mmproj-F16.gguf"] * (index % 4 == 0):
            has_header = name.startswith("Model") and index < MODELS // 2
            content = (header if has_header else b"") + random.Random(f"{index}{name}").randbytes(16)
            caches.add_file(repo, commit, name, hashlib.sha256(content).hexdigest()).write_bytes(content)
    return root


def add_trees(root: Path) -> None:
    """Gives each repo the file list of 25 quantizations. No file is named after its repo, so a lookup reads the list."""
    sizes = [f"Q{bits}_{kind}" for bits in (2, 3, 4, 5, 6) for kind in ("0", "K_L", "K_M", "K_S")]
    names = [f"Model-8B-Instruct-{tag}.gguf" for tag in [*sizes, "BF16", "F16", "IQ3_M", "IQ4_XS", "Q8_0"]]
    entry = {"size": 1, "blob_id": "1" * 40, "lfs_sha256": "2" * 64, "lfs_size": 1, "xet_hash": "3" * 64}
    for snapshot in root.glob("*/snapshots/*"):
        caches.add_tree(snapshot.parents[1], snapshot.name, dict.fromkeys(sorted(names), entry))


def time_listing(native: Path, root: Path, work: str) -> None:
    size = sum(blob.stat().st_size for blob in root.glob("*/blobs/*"))
    contenders = {"scan": self_timed([native, "scan", root], size)}
    found = race(31, contenders | {"list": self_timed([native, "list-models", root], MODELS)})
    scan, listing = (sample.seconds for sample in found.values())
    own = f"{duration(listing)}, {listing / scan:.2f}× a scan"
    row(work, own, f"a scan {duration(scan)}", "< 1.5×", listing < 1.5 * scan)


def run(programs: Path, scratch: Path) -> None:
    native, file = programs / "native", scratch / "model.gguf"
    output_of([sys.executable, HERE / "gguf_side.py", "write", file])
    root = build_cache(scratch / "models", file.read_bytes(), MODELS // 2)
    larger = build_cache(scratch / "more-models", file.read_bytes(), 10 * MODELS // 2)
    listed = build_cache(scratch / "listed-models", b"", MODELS // 2)
    add_trees(listed)
    os.sync()

    jobs = {"file": ("find-file", root), "model": ("find-model", root), "larger": ("find-model", larger)}
    jobs["listed"] = ("find-model", listed)
    found = race(9, {name: self_timed([native, *job], LOOKUPS) for name, job in jobs.items()})
    lookup, model, tenfold, by_tree = (sample.seconds / LOOKUPS for sample in found.values())
    own = f"{duration(model)}, {model / lookup:.1f}× a lookup"
    row("Find a model among 200", own, f"a file lookup {duration(lookup)}", "< 10×", model < 10 * lookup)
    own = f"{duration(tenfold)}, {tenfold / model:.2f}×"
    row("Find a model among 2,000", own, "", "no slower (≤ 1.1×)", tenfold <= 1.1 * model)
    own = f"{duration(by_tree)}, {by_tree / lookup:.1f}× a lookup"
    row("Find a model whose tag needs the tree", own, "", "< 10×", by_tree < 10 * lookup)

    time_listing(native, root, "List 200 models")
    time_listing(native, listed, "List 200 models whose tags need the trees")

    contenders = {"ours": self_timed([native, "facts", root], PARAMETERS)}
    if (programs / "gguf-init").exists():
        contenders["llama.cpp"] = self_timed([programs / "gguf-init", file], PARAMETERS)
    found = race(15, contenders)
    found |= race(1, {"Python": self_timed([sys.executable, HERE / "gguf_side.py", "read", file], PARAMETERS)})
    ours = found.pop("ours")
    others = ", ".join(f"{name} {duration(sample.seconds)}" for name, sample in found.items())
    is_met = ours.peak_mib < 8 and found.pop("Python").seconds >= 50 * ours.seconds
    is_met = is_met and all(ours.seconds <= sample.seconds for sample in found.values())
    target = "50× Python, no slower than llama.cpp, < 8 MiB"
    work = f"Facts of one GGUF, with a header of {file.stat().st_size / 1e6:.0f} MB"
    row(work, f"{duration(ours.seconds)}, in {ours.peak_mib:.1f} MiB", others, target, is_met)
    for folder in (root, larger, listed):
        shutil.rmtree(folder)
