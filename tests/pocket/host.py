"""A static host on loopback, which browsers trust as they do HTTPS. It compresses nothing."""

import mimetypes
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

BUILT = Path(__file__).resolve().parents[2] / "dist/pocket"


class Host(ThreadingHTTPServer):
    def __init__(self, site=BUILT, under="/"):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.site, self.under = site, under
        self.address = f"http://127.0.0.1:{self.server_port}{under}"
        self.is_reachable = True
        self.cut_short = ()  # the endings of paths whose download breaks off
        self.sent = []  # each path, and its bytes
        self.missed = []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def verify_request(self, *_):
        return self.is_reachable


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        host = self.server
        file = host.site / (self.path.removeprefix(host.under) or "index.html").lstrip("/")
        if not (self.path.startswith(host.under) and file.is_file()):
            host.missed.append(self.path)
            return self.send_error(404)
        data = file.read_bytes()
        self.send_response(200)
        self.send_header("Content-Type", mimetypes.guess_type(file)[0] or "application/octet-stream")
        self.end_headers()
        host.sent.append((self.path, len(data)))
        with suppress(ConnectionError):
            self.wfile.write(data[: len(data) // 2] if self.path.endswith(host.cut_short) else data)
        return None

    def log_message(self, *_):
        pass
