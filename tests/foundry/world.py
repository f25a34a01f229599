"""A stand-in for Foundry's server: it serves the installed module, and tells every client of every change."""

import json
import mimetypes
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

STAND_IN = Path(__file__).with_name("stand_in")
USERS = [{"id": name, "name": name, "isGM": name == "Robin"} for name in ("Robin", "Sam", "Kim")]


class World(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.system, self.actors, self.module = None, [], None
        self.changes = []  # all that reaches any client
        self.messages = {}
        self.changed = threading.Condition()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def objection(self, change):
        kind, message = change["type"], self.messages.get(change.get("id"))
        if kind == "create" and message:
            return "That id is taken."
        if kind in ("update", "delete") and not message:
            return "There is no such message."
        guarded = kind == "setting" or (kind in ("update", "delete") and message["author"] != change["user"])
        return "You lack permission." if guarded and change["user"] != "Robin" else None

    def accept(self, change):
        self.changes.append(change)
        if change["type"] == "create":
            self.messages[change["id"]] = change["data"]
        elif change["type"] == "delete":
            del self.messages[change["id"]]
        self.changed.notify_all()

    def file(self, path):
        if path.startswith("/modules/hardwon/"):
            return self.module.read(path.removeprefix("/modules/hardwon/"))
        return (STAND_IN / path[1:]).read_bytes()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):  # the tab was closed
            super().handle()

    def do_GET(self):
        world, path = self.server, self.path.partition("?")[0]
        if path == "/world":
            self._answer(json.dumps({"system": world.system, "users": USERS, "actors": world.actors}).encode())
        elif path.startswith("/changes/"):
            heard = int(path.removeprefix("/changes/"))
            with world.changed:
                world.changed.wait_for(lambda: len(world.changes) > heard, timeout=10)
            self._answer(json.dumps(world.changes[heard:]).encode())
        elif path.startswith("/systems/gurps/module/") and not world.system["version"].startswith("0."):
            self._answer(b"", 404)
        else:
            self._answer(
                world.file(path), kind="text/javascript" if path.endswith(".js") else mimetypes.guess_type(path)[0]
            )

    def do_POST(self):
        world, change = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        with world.changed:
            if not (objection := world.objection(change)):
                world.accept(change)
            count = len(world.changes)
        self._answer((objection or str(count)).encode(), 409 if objection else 200)

    def _answer(self, body, status=200, kind="application/json"):
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", len(body))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
