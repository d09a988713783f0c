"""The network between `loopback_hub.py` and its clients: it limits each connection's rate, and counts."""

from __future__ import annotations

import select
import socket
import threading
import time
from pathlib import Path

UNLIMITED_BLOCK = 1 << 20
BLOCKS_PER_SECOND = 100
# A sender that the scheduler has kept waiting may make up for this many seconds.
CATCH_UP = 0.05


class Traffic:
    """The counts of the file server. A transfer is a connection on which a reply is under way."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.transfers: set[socket.socket] = set()
        self.counts = dict.fromkeys(("bytes", "requests", "refused", "peak"), 0)
        self.last_sent = 0.0
        self.due = 0.0

    def admit(self, connection: socket.socket, limit: int | None) -> bool:
        with self.lock:
            # A client that awaits a reply sends nothing, so a readable connection is one that it has closed.
            self.transfers -= set(select.select(self.transfers, [], [], 0)[0])
            is_admitted = limit is None or len(self.transfers) < limit
            if is_admitted:
                self.transfers.add(connection)
            self.counts["requests"] += 1
            self.counts["refused"] += not is_admitted
            self.counts["peak"] = max(self.counts["peak"], len(self.transfers))
            return is_admitted

    def release(self, connection: socket.socket) -> None:
        with self.lock:
            self.transfers.discard(connection)

    def add_bytes(self, count: int) -> None:
        with self.lock:
            self.counts["bytes"] += count

    def wait_for_turn(self, seconds: float) -> None:
        """Takes a share of a line that all connections have in common."""
        with self.lock:
            self.due = due = max(self.due, time.monotonic() - CATCH_UP) + seconds
        time.sleep(max(0, due - time.monotonic()))

    def take_counts(self) -> dict[str, float]:
        with self.lock:
            counts, self.counts = self.counts, dict.fromkeys(self.counts, 0)
            return {**counts, "last_sent": self.last_sent}


class Link:
    """One connection."""

    def __init__(self, connection: socket.socket, traffic: Traffic) -> None:
        self.connection = connection
        self.traffic = traffic
        self.rate: float | None = None
        self.total_rate: float | None = None

    def send_file(self, source: Path, start: int, length: int) -> None:
        block = max(1, int(self.rate / BLOCKS_PER_SECOND)) if self.rate else UNLIMITED_BLOCK
        due, end = time.monotonic(), start + length
        with source.open("rb") as stream:
            for offset in range(start, end, block):
                count = min(block, end - offset)
                if self.rate:
                    due = max(due, time.monotonic() - CATCH_UP) + count / self.rate
                    time.sleep(max(0, due - time.monotonic()))
                if self.total_rate:
                    self.traffic.wait_for_turn(count / self.total_rate)
                # The counts must be final by the time that the client has the last byte.
                self.traffic.add_bytes(count)
                if offset + count == end:
                    self.traffic.release(self.connection)
                stream.seek(offset)
                self.connection.sendfile(stream, offset, count)
                self.traffic.last_sent = time.time()
