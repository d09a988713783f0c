"""Works on one cache through two mounts at once. Nothing may fail, raise a false alarm, or be fetched twice.

    rounds.py HFCACHE SCRATCH ROUNDS ROOT ROOT

Each round has two new repos, so that both machines make their folders at once. It takes the steps in `FETCHES`, each of
which publishes a version of them, and then those in `STEPS`. A step gets the `Cluster`, whose `roots` are the one cache
as each machine sees it.
"""

import hashlib
import json
import os
import random
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import hf_xet
from served import Served
from servers import Servers

KEEP_ALIVE_BYTES = 1024


class Cluster:
    def __init__(self, program, scratch, roots):
        self.program, self.roots = program, roots
        self.hub = Served(scratch)
        self.servers = Servers(program, scratch, roots, self.hub.url)
        self.dice = random.Random(int(os.environ.get("HFCACHE_SEED", "1")))
        self.repos, self.files = (), {}
        self.problems = []

    def command(self, root, *arguments):
        return [self.program, "--cache-dir", root, *arguments]

    def run(self, root, *arguments, status=0, settings=None):
        """Gives the output. Another status is a problem, and so is a warning from a command that succeeds."""
        environment = {**os.environ, "HF_ENDPOINT": self.hub.url, **(settings or {})}
        command = self.command(root, *arguments)
        ran = subprocess.run(command, check=False, env=environment, capture_output=True, text=True, timeout=300)
        # A prune tells of what it spares for the other machine's sake.
        has_warned = "cannot" in ran.stderr + ran.stdout if arguments[0] == "prune" else "warning" in ran.stderr
        if ran.returncode != status or (status == 0 and has_warned):
            self.problems.append(f"{root}: {' '.join(arguments)}: status {ran.returncode}\n{ran.stderr}{ran.stdout}")
        return ran.stdout

    def expect(self, holds, problem):
        if not holds:
            self.problems.append(problem)

    def contents(self):
        return {content for files in self.files.values() for content in files.values()}

    def publish(self):
        """Gives the bytes that are new. Some files stay as they were, and both repos have the same tokenizer."""
        before, tokenizer = self.contents(), self.dice.randbytes(300_000)
        for repo in self.repos:
            files = self.files.setdefault(repo, {})
            files["config.json"] = self.dice.randbytes(50).hex().encode()
            files["model-Q4_0.gguf"] = self.dice.randbytes(self.dice.randrange(1 << 20, 3 << 20))
            files["tokenizer.model"] = tokenizer
            for name in ("parts/a.bin", "parts/b.bin", "parts/c.bin"):
                if name not in files or self.dice.random() < 0.7:
                    files[name] = self.dice.randbytes(self.dice.randrange(40_000, 400_000))
            folder = Path(tempfile.mkdtemp(dir=self.hub.scratch))
            (folder / "parts").mkdir()
            for name, content in files.items():
                (folder / name).write_bytes(content)
            xet = {"tokenizer.model": hf_xet.hash_files([str(folder / "tokenizer.model")])[0].hash}
            self.hub.order("serve", repo=repo, folder=str(folder), xet=xet)
        return sum(map(len, self.contents() - before))

    def require_files(self, folder, repo):
        """A command that failed gives no folder, and is a problem already."""
        for name, content in self.files[repo].items() if folder else ():
            try:
                self.expect((Path(folder) / name).read_bytes() == content, f"{folder}/{name} has wrong bytes")
            except OSError as error:
                self.problems.append(str(error))


def at_once(*jobs):
    with ThreadPoolExecutor(len(jobs)) as pool:
        return [future.result() for future in [pool.submit(*job) for job in jobs]]


def download_beside_prunes_and_checks(cluster):
    """Both machines download both repos."""
    fetch_beside_prunes_and_checks(cluster, cluster.publish(), cluster.roots)


def serve_beside_prunes_and_checks(cluster):
    """Three clients download both repos from the two machines' servers, through nginx."""
    new_bytes, servers = cluster.publish(), cluster.servers
    for repo in cluster.repos:
        servers.wait_for_new_commit(repo)
    with tempfile.TemporaryDirectory(dir=cluster.hub.scratch) as clients:
        roots = [f"{clients}/{number}" for number in range(3)]
        fetch_beside_prunes_and_checks(cluster, new_bytes, roots, servers.client_settings())
    warnings = servers.new_warnings()
    cluster.expect(not warnings, warnings)


def fetch_beside_prunes_and_checks(cluster, new_bytes, roots, settings=None):
    """Downloads both repos into each of `roots`, while both machines prune and verify for as long as that takes."""
    is_done = threading.Event()

    def download(root, repo):
        cluster.require_files(cluster.run(root, "download", repo, "--quiet", settings=settings).strip(), repo)

    def download_all():
        try:
            at_once(*[(download, root, repo) for root in roots for repo in cluster.repos])
        finally:
            is_done.set()

    def repeat(root, *arguments):
        while not is_done.is_set():
            cluster.run(root, *arguments)

    chores = [(repeat, root, *chore) for root in cluster.roots for chore in (["verify"], ["prune", "--yes"])]
    at_once((download_all,), *chores)
    sent = cluster.hub.order("stats")["bytes"]
    gets = [it for it in cluster.hub.order("log") if it["server"] == "files" and it["line"].startswith("GET")]
    asked = sorted((it["line"].partition("?")[0][-8:], it["headers"].get("range", "bytes=0-")) for it in gets)
    # A server fetches a block of its own for clients that have waited for three seconds.
    blocks = [it for it in asked if it[1] == f"bytes=0-{KEEP_ALIVE_BYTES - 1}"]
    asked = [it for it in asked if it not in blocks]
    begun = [file for file, wanted in asked if wanted.startswith("bytes=0-")]
    cluster.expect(len(begun) == len(set(begun)), f"a file was fetched twice: {asked}")
    # A slow connection loses the rest of its range to another, and what was on its way is then sent again.
    ends = [(file, wanted.partition("-")[2]) for file, wanted in asked]
    was_taken_over = len(set(ends)) < len(ends)
    is_once = new_bytes <= sent <= new_bytes + len(blocks) * KEEP_ALIVE_BYTES
    cluster.expect(is_once or was_taken_over, f"{sent} bytes were fetched, and {new_bytes} were new: {asked}")


def lease_on_one_machine_and_remove_on_the_other(cluster):
    holder, remover = cluster.dice.sample(cluster.roots, 2)
    model = f"{cluster.repos[0]}:Q4_0"
    lease = cluster.command(holder, "use", model, "--", "sh", "-c", "echo leased; read -r line")
    with subprocess.Popen(lease, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as program:
        cluster.expect(program.stdout.readline() == "leased\n", f"{holder}: no lease")
        cluster.run(remover, "rm", model, "--yes", status=1)
        program.communicate("\n")


def prune_old_versions_beside_checks(cluster):
    pruner, checker = cluster.dice.sample(cluster.roots, 2)
    at_once(
        (cluster.run, pruner, "prune", "--yes", "--min-age", "0"),
        (cluster.run, checker, "verify"),
        (cluster.run, checker, "prune", "--yes", "--min-age", "0"),
    )


def dedupe_on_one_machine_and_prune_on_the_other(cluster):
    """The pruner has just seen the blobs as files, and must not take their shared file for unused."""
    mender, pruner = cluster.dice.sample(cluster.roots, 2)
    content, commit = cluster.dice.randbytes(100_000), cluster.dice.randbytes(20).hex()
    blob, folders = "blobs/" + hashlib.sha256(content).hexdigest(), ["models--acme--left", "models--acme--right"]
    for folder in (Path(mender, name) for name in folders):
        for part in ("blobs", "refs", f"snapshots/{commit}"):
            (folder / part).mkdir(parents=True)
        (folder / blob).write_bytes(content)
        (folder / "snapshots" / commit / "data.bin").symlink_to(f"../../{blob}")
        (folder / "refs/main").write_text(commit)
    cluster.run(pruner, "ls")
    cluster.run(mender, "dedupe", "--yes")
    cluster.run(pruner, "prune", "--yes", "--min-age", "0")
    cluster.run(pruner, "verify")
    for folder in folders:
        cluster.expect(Path(mender, folder, blob).is_symlink(), f"{folder} was not shared")
    cluster.run(mender, "verify")
    cluster.run(mender, "rm", "model/acme/left", "model/acme/right", "--yes")


def find_all_whole(cluster):
    for root in cluster.roots:
        cluster.run(root, "verify")
        repair = json.loads(cluster.run(root, "repair", "--dry-run", "--json") or "{}")
        damage = [change for change in repair.get("changes", []) if change["kind"] != "manifest"]
        cluster.expect(not damage, f"{root}: repair would change {damage}")
        for repo in cluster.repos:
            cluster.require_files(cluster.run(root, "path", repo).strip(), repo)


def remove_repos(cluster):
    cluster.run(cluster.dice.choice(cluster.roots), "rm", *cluster.repos, "--yes")


FETCHES = [serve_beside_prunes_and_checks, download_beside_prunes_and_checks]
STEPS = [
    lease_on_one_machine_and_remove_on_the_other,
    prune_old_versions_beside_checks,
    dedupe_on_one_machine_and_prune_on_the_other,
    find_all_whole,
    remove_repos,
]


def main(program, scratch, rounds, *roots):
    cluster, failed = Cluster(program, scratch, list(roots)), 0
    os.mkdir(roots[0])
    for number in range(int(rounds)):
        has_failed = False
        cluster.repos, cluster.files = (f"acme/base{number}", f"acme/tuned{number}"), {}
        for step in cluster.dice.sample(FETCHES, 2) + STEPS:
            step(cluster)
            for problem in cluster.problems:
                print(f"round {number}, {step.__name__}: {problem}", file=sys.stderr)
            has_failed |= bool(cluster.problems)
            cluster.problems.clear()
        failed += has_failed
        if (number + 1) % 10 == 0 or number + 1 == int(rounds):
            print(f"cluster: {failed} of {number + 1} rounds went wrong", flush=True)
    return failed > 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
