"""The network between a browser and Hardwon, which a test can cut, stall or put a buffering proxy into."""

import socket
import socketserver
import threading
from contextlib import suppress
from urllib.parse import urlsplit

LAST_CHUNK = b"0\r\n\r\n"


class Cable(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, url):
        super().__init__(("127.0.0.1", 0), _Line)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.far_end = ("127.0.0.1", urlsplit(url).port)
        self.whole, self.fraying, self.ends = True, False, set()
        self.holds_back_streams = False  # as some tunnels do, until the response has ended
        self.flowing = threading.Event()
        self.flowing.set()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_):
        self.cut()
        self.shutdown()
        self.server_close()

    def cut(self):
        self.whole = self.fraying = False
        for end in list(self.ends):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
        self.flowing.set()

    def fray(self):
        """It breaks as the next POST is answered: the server has acted, and the browser never hears."""
        self.fraying = True

    def stall(self):
        """Nothing gets through and nothing fails. What was sent arrives once it is mended, however late."""
        self.flowing.clear()

    def mend(self):
        self.whole, self.fraying = True, False
        self.flowing.set()


class _Line(socketserver.BaseRequestHandler):
    def handle(self):
        if not self.server.whole:
            return
        self.posting = False
        with socket.create_connection(self.server.far_end) as far:
            self.server.ends |= {self.request, far}
            threading.Thread(target=self._carry, args=(far, self.request), daemon=True).start()
            self._carry(self.request, far)
            self.server.ends -= {self.request, far}

    def _carry(self, source, target):
        held = b""
        with suppress(OSError):
            while data := source.recv(65536):
                self.server.flowing.wait()
                if source is self.request:
                    self.posting |= self.server.fraying and data.startswith(b"POST")
                elif self.posting and self.server.fraying:
                    return self.server.cut()
                elif held or (self.server.holds_back_streams and b"content-type: text/event-stream" in data):
                    held += data
                    if not held.endswith(LAST_CHUNK):
                        continue
                    data, held = held, b""
                target.sendall(data)
        with suppress(OSError):
            target.shutdown(socket.SHUT_RDWR)
        return None
