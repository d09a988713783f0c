"""One `hfcache serve` on each mount, behind nginx as `examples/serve/nginx.conf` sets it up.

The ports are fixed, since the network is the test's own. All end with its namespace.
"""

import json
import os
import socket
import ssl
import subprocess
import time
import urllib.request
from pathlib import Path

RECIPE = Path(__file__).parents[2] / "examples/serve/nginx.conf"
CERTIFICATE = """req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key.pem -out cert.pem
    -subj /CN=models -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE"""
PATIENCE_SECONDS = 60


def wait_until(is_so):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not is_so():
        if time.monotonic() > deadline:
            raise TimeoutError(is_so.__name__)
        time.sleep(0.1)


class Servers:
    def __init__(self, program, scratch, roots, upstream):
        folder, recipe = Path(scratch, "servers"), RECIPE.read_text()
        folder.mkdir()
        self.upstream, self.certificate, self.log = upstream, folder / "cert.pem", (folder / "log").open("a+")
        self.logged = 0
        for number, root in enumerate(roots, start=1):
            address = f"127.0.0.1:900{number}"
            command = [program, "serve", "-q", "--cache-dir", root, "--listen", address, "--key-file", folder / "key"]
            environment = {**os.environ, "HF_ENDPOINT": upstream}
            server = subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=self.log, text=True)
            self.endpoint = "https://127.0.0.1/" + server.stdout.readline().strip().rpartition("/")[2]
            recipe = recipe.replace(f"10.0.0.1{number}:8484", address)

        subprocess.run(["openssl", *CERTIFICATE.split()], cwd=folder, check=True, capture_output=True)
        recipe = recipe.replace("/etc/ssl/hfcache", str(folder))
        folders = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        (folder / "nginx.conf").write_text(f"master_process off; pid pid; events {{}} http {{ {folders} {recipe} }}")
        subprocess.run(["nginx", "-p", folder, "-c", "nginx.conf", "-e", "nginx.log"], check=True)

        def nginx_listens():
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", 443)) == 0

        wait_until(nginx_listens)

    def wait_for_new_commit(self, repo):
        """A server goes by upstream's last answer for a moment."""
        context = ssl.create_default_context(cafile=self.certificate)

        def commit_at(endpoint):
            with urllib.request.urlopen(f"{endpoint}/api/models/{repo}/revision/main", context=context) as reply:
                return json.load(reply)["sha"]

        def servers_have_caught_up():
            return commit_at(self.endpoint) == commit_at(self.upstream)

        wait_until(servers_have_caught_up)

    def client_settings(self):
        return {"HF_ENDPOINT": self.endpoint, "SSL_CERT_FILE": str(self.certificate)}

    def new_warnings(self):
        self.log.seek(self.logged)
        text = self.log.read()
        self.logged = self.log.tell()
        return text
