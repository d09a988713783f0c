"""nginx as a plain file server on 127.0.0.1, with sendfile."""

import contextlib
import socket
import time
from collections.abc import Iterator
from pathlib import Path

from measure import running

CONFIGURATION = """
daemon off; user root; worker_processes auto; pid pid;
events {{ worker_connections 1024; }}
http {{
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;
    access_log off; sendfile on; tcp_nopush on; keepalive_requests 100000000;
    server {{ listen 127.0.0.1:{port}; root {root}; }}
}}
"""


@contextlib.contextmanager
def nginx(root: Path, scratch: Path) -> Iterator[str]:
    """Gives the URL of `root`."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (scratch / "nginx.conf").write_text(CONFIGURATION.format(port=port, root=root))
    with running(["nginx", "-p", scratch, "-c", "nginx.conf", "-e", "nginx.log"]):
        for _ in range(100):
            with contextlib.suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}"
