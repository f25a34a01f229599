"""Discord's side of a webhook, on loopback, as its documentation has it. It can be told to limit, fail and hang."""

import json
import threading
from collections import deque
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

ADDRESS = "https://discord.com/api/webhooks/123456789012345678/s3cr3t-T0ken_x"
HANG = "hang"


class ChannelServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.next_answers = deque()  # each HANG, or a status with its headers and body
        self.requests, self.posts = [], []
        self.changed, self.closing = threading.Condition(), threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def answer(self, status, body=None, **headers):
        self.next_answers.append((status, {name.replace("_", "-"): str(v) for name, v in headers.items()}, body))

    def wait_for(self, count):
        with self.changed:
            assert self.changed.wait_for(lambda: len(self.posts) >= count, 60), self.posts
        return self.posts


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, sent))
        planned = self.server.next_answers.popleft() if self.server.next_answers else (200, {}, {"id": "1"})
        if planned == HANG:
            self.server.closing.wait(60)
            return
        text = sent["embeds"][0]["description"]
        if not 0 < len(text.encode("utf-16-le")) // 2 <= 4096:
            planned = 400, {}, {"code": 50035, "message": "Invalid Form Body"}
        if planned[0] == 200:
            with self.server.changed:
                self.server.posts.append(text)
                self.server.changed.notify_all()
        self._send(*planned)

    def do_GET(self):
        """A bot signing in, with a token that is not known."""
        self.server.requests.append((self.path, None))
        self._send(401, {}, {"code": 0, "message": "401: Unauthorized"})

    def _send(self, status, headers, body):
        content = json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", "Content-Length": len(content), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass
