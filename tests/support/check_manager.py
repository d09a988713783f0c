"""Takes one language's model manager through all its jobs: check_manager.py SOURCE COMMAND..."""

import os
import subprocess
import sys
import tempfile

sys.dont_write_bytecode = True
from served import Served

source, *program = sys.argv[1:]


def expect(arguments, *texts, status=0):
    ran = subprocess.run([*program, *arguments.split()], capture_output=True, text=True, check=False)
    output = ran.stdout + ran.stderr
    assert ran.returncode == status and all(text in output for text in texts), f"{arguments}: {ran}"
    return output


with tempfile.TemporaryDirectory() as scratch:
    hub = Served(scratch)
    os.environ |= {"HF_ENDPOINT": hub.url, "HF_HOME": scratch, "HF_HUB_CACHE": f"{scratch}/hub"}
    os.environ.pop("SSL_CERT_FILE", None)
    files = {"m-Q4_0.gguf": b"4" * 40_000, "m-Q8_0.gguf": b"8" * 80_000, "mmproj-F16.gguf": b"p" * 1000}
    hub.push("acme/tiny", files)

    expect("get acme/tiny:q4_0", "/m-Q4_0.gguf", " of ")
    expect("pick acme/tiny", "acme/tiny:Q8_0 80.0K to fetch")
    expect("get acme/tiny:Q5", "the repo has Q4_0, Q8_0", status=1)
    expect("get acme/tiny:Q8_0", "/m-Q8_0.gguf")
    expect("list", "acme/tiny:Q4_0 41.0K", "acme/tiny:Q8_0 81.0K")

    with subprocess.Popen(
        [*program, "load", "acme/tiny:Q8_0"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as loader:
        assert loader.stdout.readline().startswith(b"loaded")
        expect("rm acme/tiny:Q8_0", "leased", "freed 0.0", status=1)
        loader.communicate(b"\n")
    assert loader.returncode == 0
    expect("rm acme/tiny:Q8_0", "freed 80.0K")

    hub.push("acme/tiny", files | {"m-Q4_0.gguf": b"5" * 50_000})
    expect("update", "acme/tiny:Q4_0: new: m-Q4_0.gguf", "freed 40.0K")
    assert "Q8_0" not in expect("list", "acme/tiny:Q4_0 51.0K")
    expect("load acme/tiny:Q8_0", "is not cached", status=1)
print(f"ok      {source}")
