"""The real Python client in a race: `python_client.py FILES_JSON LOGS SEED`.

It prints a line once it is ready. Then, until stdin closes, it forks a child that works on the cache, and kills it at a
random moment. `history.rs` describes the log.
"""

import json
import os
import random
import select
import signal
import sys
import time
import traceback
import uuid
from pathlib import Path

from huggingface_hub import constants, hf_hub_download, scan_cache_dir, snapshot_download
from huggingface_hub.errors import CacheNotFound
from huggingface_hub.utils import WeakFileLock, _shared_blobs

CACHE = Path(constants.HF_HUB_CACHE)
FILES = json.loads(Path(sys.argv[1]).read_text())
OWN = [file for file in FILES if file["is_pythons"]]


def mask(files):
    return sum(file["bit"] for file in files)


def same_revision(file):
    return [other for other in FILES if other["commit"] == file["commit"]]


def read(file, path, event):
    if Path(path).read_bytes() != Path(file["source"]).read_bytes():
        event["problem"] = f"wrong bytes in {path}"


def download(file, event, _log):
    read(file, hf_hub_download(file["repo"], file["name"], revision=file["revision"]), event)
    event["stored"] = file["bit"]


def snapshot(file, event, _log):
    folder = snapshot_download(file["repo"], revision=file["revision"], max_workers=2)
    for other in same_revision(file):
        read(other, Path(folder, other["name"]), event)
    event["stored"] = mask(same_revision(file))


def share(file, event, log):
    """Gets a blob as a download by the Xet protocol does, which the loopback Hub does not speak."""
    folder = "models--" + file["repo"].replace("/", "--")
    blob, lock = CACHE / folder / "blobs" / file["etag"], CACHE / ".locks" / folder / f"{file['etag']}.lock"
    for path in (blob, lock):
        path.parent.mkdir(parents=True, exist_ok=True)
    content = Path(file["source"]).read_bytes()
    entry = {"blob_path": str(blob), "xet_hash": file["xet"], "cache_dir": CACHE, "expected_size": len(content)}
    with WeakFileLock(lock):
        if not blob.exists() and not _shared_blobs.try_link_from_shared_store(**entry):
            partial = blob.with_name(f"{blob.name}.{uuid.uuid4().hex[:8]}.incomplete")
            partial.write_bytes(content)
            partial.replace(blob)
            _shared_blobs.publish_blob_to_shared_store(**entry)
    download(file, event, log)


def scan(_file, _event, _log):
    scan_cache_dir()


def delete(file, event, log):
    event["removes"] = mask(same_revision(file))
    log(event)
    scan_cache_dir().delete_revisions(file["commit"]).execute()


def work(dice, log):
    while True:
        operation = dice.choices([download, snapshot, share, scan, delete], [6, 1, 8, 1, 3])[0]
        files = OWN if operation is delete or dice.random() < 0.5 else FILES
        file = dice.choice([file for file in files if operation is not share or len(file["etag"]) == 64])
        event = {"what": f"python {operation.__name__}", "start": time.monotonic_ns(), "is_unlocked": True}
        try:
            operation(file, event, log)
        except (OSError, CacheNotFound):
            # It does not expect a file or a folder to go while it works.
            event["what"] = "python failure"
        log(event | {"end": time.monotonic_ns()})


def main():
    dice = random.Random(int(sys.argv[3]))
    print("ready", flush=True)
    is_over = False
    while not is_over:
        seed = dice.getrandbits(64)
        with Path(sys.argv[2], f"python-{seed}").open("ab", buffering=0) as stream:

            def log(event, stream=stream):
                stream.write(f"\n{json.dumps(event)}".encode())

            if (child := os.fork()) == 0:
                try:
                    work(random.Random(seed), log)
                finally:
                    traceback.print_exc()
                    os._exit(1)
            is_over = select.select([sys.stdin], [], [], dice.uniform(0.3, 3))[0]
            os.kill(child, signal.SIGKILL)
            problem = None if os.WIFSIGNALED(os.waitpid(child, 0)[1]) else "Python raised an unexpected exception"
            log({"what": "killed", "end": time.monotonic_ns(), "problem": problem})


main()
