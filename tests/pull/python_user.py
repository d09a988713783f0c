"""The real huggingface_hub, acting as any user. Each line of stdin is `[user, umask, function, arguments]`."""

import json
import os
import sys
from pathlib import Path

import huggingface_hub as hf

GROUP = 61000


def download(repo, name):
    return hf.hf_hub_download(repo, name) if name else hf.snapshot_download(repo, max_workers=1)


def read(wanted):
    def content(repo, revision, name):
        try:
            return Path(hf.try_to_load_from_cache(repo, name, revision=revision)).read_bytes()[:16].hex()
        except (OSError, TypeError):
            return None

    return [content(*one) for one in wanted]


# Other users may not read the packages, so all that a download imports is imported now.
hf.snapshot_download(sys.argv[1], cache_dir=sys.argv[2])
hf.hf_hub_download(sys.argv[1], "config.json", cache_dir=sys.argv[2], force_download=True)
os.setgroups([GROUP])
for line in sys.stdin:
    user, umask, function, arguments = json.loads(line)
    os.setegid(user)
    os.seteuid(user)
    os.umask(umask)
    try:
        result = {"download": download, "read": read}[function](*arguments)
    except OSError:
        result = None
    os.seteuid(0)
    print(json.dumps(result), flush=True)
