"""Takes a program that pulls over its own HTTP stack through mirrors' quirks and outages: check_transport.py COMMAND..."""

import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True
from served import Served

WEIGHTS = random.Random(1).randbytes(700_000)
CUT = {"match": "GET /large", "cut": 300_000, "times": 1}

# The settings and the faults of a server from which the model must arrive.
MIRRORS = {
    "as the Hub": ({}, []),
    "below a path": ({"prefix": "/repository/hf"}, []),
    "with no redirects": ({"direct": True}, []),
    "in pages, with small files redirected": ({"page_size": 1, "resolve_cache": True}, []),
    "with URLs that are signed for one use": ({"url_uses": 1, "signs_range": True}, [CUT]),
    "with no lengths": ({}, [{"match": "GET", "headers": {"Content-Length": None}}]),
    "ignoring ranges": ({}, [CUT, {"match": "GET /large", "ignore_range": True}]),
    "busy once": ({}, [{"match": "GET /large", "status": 503, "times": 1}]),
    "stalling once": ({}, [{"match": "GET /large", "stall": 1000, "times": 1}]),
}
# The faults under which the cached model must answer.
OUTAGES = [
    {"status": 500},
    {"status": 404},
    {"status": 429},
    {"body": "<html>Log in to this network</html>"},
    {"raw": "not HTTP"},
    {"cut": -1},
    {"stall": -1},
]


def pull(cache, endpoint, model="acme/tiny:Q4_K_M", **variables):
    settings = {"HF_ENDPOINT": endpoint, "HF_HOME": cache, "HF_HUB_CACHE": cache, "no_proxy": "127.0.0.1"}
    environment = os.environ | settings | {"HF_TOKEN": "hf_member"} | variables
    return subprocess.run([*sys.argv[1:], model], env=environment, capture_output=True, text=True, check=False)


def expect_model(case, ran):
    assert ran.returncode == 0 and Path(ran.stdout.strip()).read_bytes() == WEIGHTS, f"{case}: {ran}"


def start(scratch, settings, faults):
    hub = Served(scratch)
    hub.push("acme/tiny", {"m-Q4_K_M.gguf": WEIGHTS, "m-Q8_0.gguf": b"8"})
    hub.order("set", **settings)
    for fault in faults:
        hub.order("fault", **fault)
    return hub


def check_mirrors(scratch):
    for case, (settings, faults) in MIRRORS.items():
        hub, cache = start(scratch, settings, faults), tempfile.mkdtemp(dir=scratch)
        expect_model(case, pull(cache, hub.url + settings.get("prefix", ""), HF_HUB_DOWNLOAD_TIMEOUT="2"))
        for request in hub.order("log"):
            assert ("authorization" in request["headers"]) == (request["server"] == "hub"), f"{case}: {request}"


def check_outages(scratch):
    hub, cache = start(scratch, {}, [CUT]), tempfile.mkdtemp(dir=scratch)
    expect_model("a cut connection", pull(cache, hub.url))
    assert hub.order("stats")["bytes"] == len(WEIGHTS), "nothing is fetched twice"
    for outage in OUTAGES:
        hub.order("fault", match=".", **outage)
        expect_model(outage, pull(cache, hub.url, HF_HUB_ETAG_TIMEOUT="1"))
        hub.order("heal")
    expect_model("a refused connection", pull(cache, hub.order("urls")["refusing"]))


def check_failures(scratch):
    hub, cache = start(scratch, {}, [{"match": "GET /large", "corrupt": True}]), tempfile.mkdtemp(dir=scratch)
    for model, cause in [("acme/tiny:Q4_K_M", "hash"), ("acme/tiny:Q5", "Q8_0")]:
        ran = pull(cache, hub.url, model)
        assert ran.returncode == 1 and cause in ran.stderr and not ran.stdout, ran


with tempfile.TemporaryDirectory() as folder:
    check_mirrors(folder)
    check_outages(folder)
    check_failures(folder)
print(f"ok      {Path(sys.argv[-1]).name}, through mirrors and outages")
