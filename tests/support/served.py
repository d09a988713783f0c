"""Starts and steers loopback_hub.py, for the tests that are written in Python."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path


class Served:
    def __init__(self, scratch):
        self.scratch = scratch
        script = Path(__file__).with_name("loopback_hub.py")
        self.server = subprocess.Popen(
            [sys.executable, script], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        self.url = self.server.stdout.readline().strip()

    def order(self, action, **details):
        print(json.dumps({"do": action, **details}), file=self.server.stdin, flush=True)
        return json.loads(self.server.stdout.readline())

    def push(self, repo, files):
        """Moves `main` to these files, and returns the commit."""
        folder = Path(tempfile.mkdtemp(dir=self.scratch))
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        return self.order("serve", repo=repo, folder=str(folder))["commit"]
