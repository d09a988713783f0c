#!/usr/bin/env python3
"""A Hugging Face Hub on 127.0.0.1 that serves folders as repos. It needs only the standard library.

    loopback_hub.py acme/tiny=FOLDER datasets/acme/words=FOLDER acme/tiny@v1=FOLDER

It hashes the folders, prints its URL (the value for HF_ENDPOINT) as the first line, and ends when stdin closes.
A commit is derived from the files' names and hashes. Files of 32 KiB or more are large: they are named by SHA-256
and redirect to a second origin, as on the real Hub. `--tls CERT KEY` serves HTTPS.

Each line of stdin is a JSON object, and is answered with one line of JSON:

    {"do": "serve", "repo": "acme/tiny@main", "folder": ...}    adds or moves a revision; answers {"commit": ...}
        "access": "private" or "gated"      who may read it: only the token `hf_member`
        "xet": {PATH: HASH}                 Xet hashes to announce
        "git": "sha256"                     the hash of the repo's git objects; by default "sha1"
        "large": BYTES                      the size from which a file is large
        "rename": {PATH: NAME}              serves a file under a name that no folder could hold
    {"do": "set", "page_size": 2}           also "resolve_cache": true, which redirects small files too,
                                            and "prefix": "/repository/hf", a path below which it answers too
        "rate": BYTES                       what each connection gets in a second
        "total_rate": BYTES                 what all of them get together
        "latency": SECONDS                  the wait before each reply
        "max_request": BYTES                a request for more of a file than this gets 400
        "max_connections": N                the file server answers 429 while N replies are under way
        "url_uses": N                       a signed URL gets 403 after N requests
        "signs_range": true                 a URL that was asked for with a Range gets 403 for any other
        "direct": true                      large files are not redirected, as by a mirror that has them itself
    {"do": "expire"}                        every URL signed so far gets 403
    {"do": "stats"}                         since the last such line: "bytes" sent of files; and the file server's
                                            "requests", those "refused" with 429, and "peak" replies at a time;
                                            also the time at which it "last_sent"
    {"do": "log"}                           the requests since the last such line
    {"do": "urls"}                          "files" (the second origin), "proxy" (to this Hub alone),
                                            "refusing" and "deaf" (ports that refuse, and that never accept)
    {"do": "heal"}                          forgets all faults
    {"do": "fault", "match": REGEX, ...}    spoils the replies whose "METHOD /target" matches
        "range": REGEX                      only those whose Range header matches, too
        "skip": N, "times": N               which of them; by default all
        "status", "body", "body_file"       answer this instead
        "headers": {NAME: VALUE or null}    set or remove headers; `{n}` is the number of the hit
        "raw": TEXT                         send just this, and close
        "cut": N, "stall": N                close, or fall silent, after N bytes of the body; -1 is before the head
        "trickle": [BYTES, SECONDS]         send the reply, head and all, this slowly
        "rate": BYTES                       the rate of this connection, for as long as it stays open
        "ignore_range", "corrupt"           when true: send the whole file; change its last byte

The token `hf_stranger` is valid but has no access. Any other is refused.
"""

from __future__ import annotations

import argparse
import contextlib
import hashlib
import json
import math
import os
import re
import select
import socket
import ssl
import sys
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, quote, unquote

from traffic import Link, Traffic

LARGE = 32 * 1024
TYPES = ("models", "datasets", "spaces", "kernels")
API = re.compile(r"/api/(\w+)/(.+?)(?:/(revision|tree)/([^/]+))?")
RESOLVE = re.compile(r"/(?:(datasets|spaces|kernels)/)?(.+?)/resolve/([^/]+)/(.+)")
RESOLVE_CACHE = re.compile(r"/api/resolve-cache/(\w+)/(.+?)/([0-9a-f]{40,64})/(.+)")

Json = dict[str, Any]


@dataclass
class File:
    source: Path
    size: int
    oid: str
    sha256: str | None = None
    xet: str | None = None

    @staticmethod
    def read(source: Path, xet: str | None, git: str, large: int) -> File:
        size = source.stat().st_size
        if size < large:
            return File(source, size, git_hash(source.read_bytes(), git))
        digest = hashlib.sha256()
        with source.open("rb") as stream:
            while block := stream.read(1 << 20):
                digest.update(block)
        return File(source, size, git_hash(pointer(digest.hexdigest(), size), git), digest.hexdigest(), xet)

    def listed(self, path: str, is_masked: bool) -> Json:
        entry: Json = {"type": "file", "oid": self.oid, "size": self.size, "path": path}
        if self.sha256:
            oid = "*" * 64 if is_masked else self.sha256
            entry["lfs"] = {"oid": oid, "size": self.size, "pointerSize": len(pointer(self.sha256, self.size))}
        if self.xet:
            entry["xetHash"] = self.xet
        return entry


def git_hash(content: bytes, git: str) -> str:
    return hashlib.new(git, b"blob %d\0" % len(content) + content).hexdigest()


def pointer(sha256: str, size: int) -> bytes:
    return f"version https://git-lfs.github.com/spec/v1\noid sha256:{sha256}\nsize {size}\n".encode()


@dataclass
class Repo:
    access: str = "public"
    refs: dict[str, str] = field(default_factory=dict)
    commits: dict[str, dict[str, File]] = field(default_factory=dict)


@dataclass
class Request:
    method: str
    target: str
    headers: dict[str, str]


@dataclass
class Reply:
    status: int
    headers: dict[str, str] = field(default_factory=dict)
    body: bytes = b""
    source: Path | None = None
    start: int = 0
    end: int | None = None

    def length(self) -> int:
        return (self.end or self.source.stat().st_size) - self.start if self.source else len(self.body)

    def content(self) -> bytes:
        if not self.source:
            return self.body
        with self.source.open("rb") as stream:
            stream.seek(self.start)
            return stream.read(self.length())


def as_json(value: object) -> Reply:
    return Reply(200, {"Content-Type": "application/json"}, json.dumps(value).encode())


def error(status: int, code: str | None, message: str) -> Reply:
    headers = {"X-Error-Message": message} | ({"X-Error-Code": code} if code else {})
    return Reply(status, headers, json.dumps({"error": message}).encode())


def download(file: File, etag: str, request: Request) -> Reply:
    reply = Reply(200, {"ETag": f'"{etag}"', "Accept-Ranges": "bytes"}, source=file.source)
    if wanted := re.fullmatch(r"bytes=(\d+)-(\d*)", request.headers.get("range", "")):
        reply.status, reply.start, reply.end = 206, int(wanted[1]), min(int(wanted[2] or file.size) + 1, file.size)
        if reply.start >= reply.end:
            return Reply(416, {"Content-Range": f"bytes */{file.size}"})
        reply.headers["Content-Range"] = f"bytes {reply.start}-{reply.end - 1}/{file.size}"
    return reply


def is_for_other_range(query: str, request: Request) -> bool:
    return any(signed != request.headers.get("range") for signed in parse_qs(query).get("Range", []))


def send(link: Link, request: Request, reply: Reply, fault: Json) -> bool:
    """Returns whether the connection can be used again."""
    connection, length = link.connection, reply.length()
    headers = {"Content-Length": str(length)} | reply.headers | fault.get("headers", {})
    lines = [f"{name}: {value}\r\n" for name, value in headers.items() if value is not None]
    head = f"HTTP/1.1 {reply.status} -\r\n{''.join(lines)}\r\n".replace("{n}", str(fault.get("hits"))).encode()
    if request.method == "HEAD":
        reply, length = Reply(reply.status), 0
    is_file = reply.source is not None
    if fault.get("corrupt") and length:
        content = reply.content()
        reply = Reply(reply.status, body=content[:-1] + bytes([content[-1] ^ 1]))
    stop: int = min([length] + [fault[end] for end in ("cut", "stall") if end in fault])
    if "trickle" in fault:
        (step, pause), whole = fault["trickle"], head + reply.content()
        link.traffic.add_bytes(length if is_file else 0)
        for start in range(0, len(whole), step):
            connection.sendall(whole[start : start + step])
            time.sleep(pause)
    elif reply.source and stop >= (1 if link.rate else LARGE):
        connection.sendall(head)
        link.send_file(reply.source, reply.start, stop)
    elif stop >= 0:
        link.traffic.add_bytes(stop if is_file else 0)
        if "stall" not in fault:
            link.traffic.release(connection)
        connection.sendall(head + reply.content()[:stop])
    if "stall" in fault:
        connection.recv(1)
    has_end = request.method == "HEAD" or headers["Content-Length"] is not None
    return has_end and "cut" not in fault and "stall" not in fault


def requests(connection: socket.socket) -> Iterator[Request]:
    with connection.makefile("rb") as stream:
        while len(words := stream.readline().decode("latin-1").split()) == 3:
            headers = {}
            while line := stream.readline().decode("latin-1").strip():
                name, _, value = line.partition(":")
                headers[name.lower()] = value.strip()
            yield Request(words[0], words[1], headers)


def listen(serve: Callable[[socket.socket], None]) -> int:
    listener = socket.create_server(("127.0.0.1", 0), backlog=256)

    def run(connection: socket.socket) -> None:
        with contextlib.suppress(OSError), connection:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            serve(connection)

    def accept() -> None:
        while True:
            threading.Thread(target=run, args=listener.accept()[:1], daemon=True).start()

    threading.Thread(target=accept, daemon=True).start()
    return int(listener.getsockname()[1])


class Hub:
    def __init__(self, tls: ssl.SSLContext | None) -> None:
        self.tls = tls
        self.repos: dict[str, Repo] = {}
        self.large_files: dict[str, File] = {}
        self.settings: Json = {"page_size": 1000, "resolve_cache": False}
        self.faults: list[Json] = []
        self.log: list[Json] = []
        self.traffic = Traffic()
        # How often each signed URL has been used, by its serial number.
        self.url_uses: list[float] = []
        self.lock = threading.Lock()
        self.held: list[socket.socket] = []
        self.ports = [
            listen(lambda connection: self.converse(connection, "hub")),
            listen(lambda connection: self.converse(connection, "files")),
        ]
        self.url, self.files_url = (f"{'https' if tls else 'http'}://127.0.0.1:{port}" for port in self.ports)

    def add(
        self,
        name: str,
        folder: Path,
        access: str = "public",
        xet: Json | None = None,
        git: str = "sha1",
        large: int = LARGE,
        rename: Json | None = None,
    ) -> str:
        name, _, ref = name.partition("@")
        has_type = name.split("/")[0] in TYPES
        repo = self.repos.setdefault((name if has_type else f"models/{name}").lower(), Repo())
        sources = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*")) if path.is_file()}
        files = {
            (rename or {}).get(path, path): File.read(source, (xet or {}).get(path), git, large)
            for path, source in sources.items()
        }
        commit = git_hash(repr([(path, file.oid) for path, file in files.items()]).encode(), git)
        self.large_files |= {file.sha256: file for file in files.values() if file.sha256}
        repo.access, repo.commits[commit], repo.refs[ref or "main"] = access, files, commit
        return commit

    def answer(self, request: Request) -> Reply:
        route, _, query = request.target.removeprefix(self.settings.get("prefix", "")).partition("?")
        if file := self.large_files.get(route.removeprefix("/large/")):
            if self.has_expired(query) or is_for_other_range(query, request):
                return Reply(
                    403, body=b"<Error><Code>AccessDenied</Code><Message>Request has expired</Message></Error>"
                )
            # A file server has etags of its own.
            return download(file, "0123abcd-7", request)
        token = request.headers.get("authorization", "").removeprefix("Bearer ")
        if token not in ("", "hf_member", "hf_stranger") and not token.startswith("Basic "):
            return error(401, None, "Invalid credentials in Authorization header")
        is_redirected = RESOLVE_CACHE.fullmatch(route)
        if found := is_redirected or RESOLVE.fullmatch(route):
            kind, name, revision, path = found.groups()
            action = "resolve"
        elif found := API.fullmatch(route):
            kind, name, action, revision = found.groups()
        else:
            return error(404, None, "Sorry, we can't find the page you are looking for.")
        full_name = f"{kind or 'models'}/{name}"
        repo = self.repos.get(full_name.lower())
        if repo is None or (repo.access == "private" and token != "hf_member"):
            return error(404 if token else 401, "RepoNotFound", "Repository not found")
        revision = unquote(revision or "main")
        commit = repo.refs.get(revision, revision)
        if (files := repo.commits.get(commit)) is None:
            return error(404, "RevisionNotFound", "Revision not found")
        is_shut_out = repo.access == "gated" and token != "hf_member"
        if action == "tree":
            return self.page(files, route, int(parse_qs(query).get("cursor", ["0"])[0]), is_shut_out)
        if action != "resolve":
            return as_json({"id": name, "sha": commit, "siblings": [{"rfilename": path} for path in files]})
        if is_shut_out:
            return error(403 if token else 401, "GatedRepo", "Access to this repo is restricted.")
        if (file := files.get(unquote(path))) is None:
            reply = error(404, "EntryNotFound", "Entry not found")
        elif file.sha256 and self.settings.get("direct"):
            reply = download(file, file.sha256, request)
        elif file.sha256:
            reply = Reply(302, {"Location": self.signed_url(file.sha256, request)}, b"Found")
            reply.headers |= {"X-Linked-Etag": f'"{file.sha256}"', "X-Linked-Size": str(file.size)}
            reply.headers |= {"X-Xet-Hash": file.xet} if file.xet else {}
        elif self.settings["resolve_cache"] and not is_redirected:
            location = f"/api/resolve-cache/{full_name}/{commit}/{quote(unquote(path))}"
            reply = Reply(307, {"Location": location, "X-Linked-Etag": f'"{file.oid}"'}, b"Moved")
        else:
            reply = download(file, file.oid, request)
        reply.headers["X-Repo-Commit"] = commit
        return reply

    def signed_url(self, sha256: str, request: Request) -> str:
        wanted = request.headers.get("range") if self.settings.get("signs_range") else None
        bound = f"&Range={quote(wanted)}" if wanted else ""
        with self.lock:
            self.url_uses.append(0)
            return f"{self.files_url}/large/{sha256}?Serial={len(self.url_uses) - 1}{bound}&Signature=sealed"

    def has_expired(self, query: str) -> bool:
        with self.lock:
            for serial in map(int, parse_qs(query).get("Serial", [])):
                self.url_uses[serial] += 1
                return self.url_uses[serial] > (self.settings.get("url_uses") or sys.maxsize)
        return False

    def page(self, files: dict[str, File], route: str, cursor: int, is_masked: bool) -> Reply:
        folders = sorted({parent.as_posix() for path in files if "/" in path for parent in Path(path).parents} - {"."})
        paths, end = folders + list(files), cursor + self.settings["page_size"]
        folder = {"type": "directory", "oid": "0" * 40, "size": 0}
        reply = as_json(
            [files[p].listed(p, is_masked) if p in files else folder | {"path": p} for p in paths[cursor:end]]
        )
        if end < len(paths):
            reply.headers["Link"] = f'<{self.url}{route}?recursive=true&cursor={end}>; rel="next"'
        return reply

    def note(self, server: str, connection: socket.socket, request: Request) -> Json:
        """Logs a request, and gives the fault that it meets."""
        line = f"{request.method} {request.target}"
        with self.lock:
            peer = connection.getpeername()[1]
            self.log.append(
                {"server": server, "line": line, "headers": request.headers, "peer": peer, "at": time.time()}
            )
            for fault in self.faults:
                is_its_range = re.search(fault.get("range", ""), request.headers.get("range", ""))
                if is_its_range and re.search(fault["match"], line):
                    fault["hits"] = fault.get("hits", 0) + 1
                    if 0 < fault["hits"] - fault.get("skip", 0) <= fault.get("times", fault["hits"]):
                        return dict(fault)
        return {}

    def converse(self, connection: socket.socket, server: str) -> None:
        with self.tls.wrap_socket(connection, server_side=True) if self.tls else connection as secured:
            link, own_rate = Link(secured, self.traffic), None
            for request in requests(secured):
                fault = self.note(server, secured, request)
                if "raw" in fault:
                    secured.sendall(fault["raw"].encode())
                    return
                own_rate = fault.get("rate", own_rate)
                link.rate, link.total_rate = own_rate or self.settings.get("rate"), self.settings.get("total_rate")
                try:
                    is_admitted = server == "hub" or self.traffic.admit(secured, self.settings.get("max_connections"))
                    if latency := self.settings.get("latency"):
                        time.sleep(latency)
                    if not send(
                        link, request, self.spoiled_answer(request, fault) if is_admitted else Reply(429), fault
                    ):
                        return
                finally:
                    self.traffic.release(secured)

    def spoiled_answer(self, request: Request, fault: Json) -> Reply:
        if fault.keys() & {"status", "body", "body_file"}:
            source = Path(fault["body_file"]) if "body_file" in fault else None
            return Reply(fault.get("status", 200), body=fault.get("body", "").encode(), source=source)
        if fault.get("ignore_range"):
            request = Request(request.method, request.target, request.headers | {"range": ""})
        reply = self.answer(request)
        if request.method == "GET" and reply.source and reply.length() > (self.settings.get("max_request") or math.inf):
            return Reply(400, body=b"The file is too large for one request.")
        return reply

    def proxy(self, client: socket.socket) -> None:
        for request in requests(client):
            fault = self.note("proxy", client, request)
            origin = next((url for url in (self.url, self.files_url) if request.target.startswith(f"{url}/")), None)
            if origin is None:
                self.tunnel(client, request, fault)
                return
            passed_on = Request(request.method, request.target.removeprefix(origin), request.headers)
            if not send(Link(client, self.traffic), passed_on, self.spoiled_answer(passed_on, fault), fault):
                return

    def tunnel(self, client: socket.socket, request: Request, fault: Json) -> None:
        port = next((port for port in self.ports if request.target == f"127.0.0.1:{port}"), None)
        if request.method != "CONNECT" or port is None or "status" in fault:
            send(Link(client, self.traffic), request, Reply(fault.get("status", 403)), {})
            return
        with socket.create_connection(("127.0.0.1", port)) as server:
            client.sendall(b"HTTP/1.1 200 Connected\r\n\r\n")
            while block := (ready := select.select([client, server], [], [])[0][0]).recv(1 << 16):
                (server if ready is client else client).sendall(block)

    def other_urls(self) -> Json:
        refusing, deaf = socket.socket(), socket.create_server(("127.0.0.1", 0), backlog=0)
        refusing.bind(("127.0.0.1", 0))
        # Once the backlog is full, the system leaves further connections unanswered.
        self.held += [refusing, deaf, socket.create_connection(deaf.getsockname())]
        ports = {"proxy": listen(self.proxy), "refusing": refusing.getsockname()[1], "deaf": deaf.getsockname()[1]}
        return {name: f"http://127.0.0.1:{port}" for name, port in ports.items()} | {"files": self.files_url}

    def obey(self, order: Json) -> object:
        action = order.pop("do")
        with self.lock:
            if action == "serve":
                return {"commit": self.add(order.pop("repo"), Path(order.pop("folder")), **order)}
            if action == "urls":
                return self.other_urls()
            if action == "log":
                log, self.log = self.log, []
                return log
            if action == "stats":
                return self.traffic.take_counts()
            if action == "set":
                self.settings |= order
            elif action == "expire":
                self.url_uses = [math.inf] * len(self.url_uses)
            elif action == "fault":
                self.faults.append(order)
            elif action == "heal":
                self.faults.clear()
            else:
                raise ValueError(f"unknown order: {action}")
        return {}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("repos", nargs="*", metavar="[TYPEs/]REPO[@REF]=FOLDER")
    parser.add_argument("--tls", nargs=2, metavar=("CERT", "KEY"))
    arguments = parser.parse_args()
    tls = None
    if arguments.tls:
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(*arguments.tls)
    hub = Hub(tls)
    for name, _, folder in (argument.partition("=") for argument in arguments.repos):
        if not folder or not os.path.isdir(folder):
            parser.error(f"{name}={folder} does not name a folder")
        hub.add(name, Path(folder))
    print(hub.url, flush=True)
    for line in sys.stdin:
        if line.strip():
            print(json.dumps(hub.obey(json.loads(line))), flush=True)


if __name__ == "__main__":
    main()
