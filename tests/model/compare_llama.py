"""Has llama.cpp and hfcache download each name of file_lists.json: compare_llama.py LLAMA_CLI HFCACHE

Both must fetch the `choices`. For the `differences`, where the tag is only the end of a longer one, llama.cpp must fetch
something else than hfcache. The `newer` rows need a later llama.cpp than the tests have.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.append(str(Path(__file__).parents[1] / "support"))
from served import Served

llama, hfcache = sys.argv[1:]


def fetched(hub, *command):
    with tempfile.TemporaryDirectory() as cache:
        variables = {"HF_HUB_CACHE": cache, "HF_ENDPOINT": hub.url, "MODEL_ENDPOINT": hub.url}
        # The files are no models, so llama.cpp ends once it has them.
        subprocess.run(command, env=os.environ | variables, input=b"", capture_output=True, timeout=60, check=False)
        snapshots = Path(cache).glob("*/snapshots/*")
        return sorted(str(file.relative_to(top)) for top in snapshots for file in top.rglob("*.gguf") if file.exists())


with tempfile.TemporaryDirectory() as scratch:
    hub, compared = Served(scratch), 0
    for repo, listed in json.loads(Path(__file__).with_name("file_lists.json").read_text()).items():
        commit = hub.push(repo, {name: name.encode() for name in listed["files"]})
        branches = {"branches": [{"name": "main", "targetCommit": commit}]}
        hub.order("fault", match=f"/api/models/{repo}/refs", status=200, body=json.dumps(branches))
        for tag, expected in (listed["choices"] | listed.get("differences", {})).items():
            ours = fetched(hub, hfcache, "download", f"{repo}:{tag or 'latest'}")
            theirs = fetched(hub, llama, "-hf", f"{repo}:{tag}" if tag else repo)
            assert ours == sorted(expected), f"{repo}:{tag}: hfcache fetched {ours}"
            assert (theirs == ours) == (tag in listed["choices"]), f"{repo}:{tag}: llama.cpp fetched {theirs}"
            compared += 1
print(f"compared {compared} names")
