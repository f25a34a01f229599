"""The pages, answering one request at a time in a browser's worker. pocket/shell/worker.js calls this."""

import shutil
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request
from jinja2 import FileSystemBytecodeCache

from hardwon.core.refusal import Refused
from hardwon.forecast.runner import Runner
from hardwon.ledger.access import Access
from hardwon.ledger.campaign import Campaign
from hardwon.ledger.open_ledger import OpenLedger
from hardwon.pocket import asgi
from hardwon.pocket.asgi import HttpResponse
from hardwon.pocket.interruption import Interruption
from hardwon.web import rendering
from hardwon.web.app import create_app
from hardwon.web.services import Services
from hardwon.web.settings import Settings


class Site:
    def __init__(self, folder: Path, built: Path) -> None:
        """The ledger is in `folder`, which is only memory. `built` has an empty ledger and the compiled templates."""
        asgi.do_without_threads()
        rendering.templates.bytecode_cache = FileSystemBytecodeCache(str(built / "templates"))
        self.path = str(folder / "ledger.db")
        # Only a site that is given this plays forecasts. Any other hands them back, and stays free for taps.
        self.on_progress: Callable[[float], None] | None = None
        self._folder, self._built = folder, built
        self._app: FastAPI | None = None

    def open(self, stored: bytes | memoryview) -> bool:
        """Replace the ledger, and forget what was never stored. False if migrating it needs the later modules."""
        self.close()
        self._folder.mkdir()
        Path(self.path).write_bytes(stored or (self._built / "empty.db").read_bytes())
        try:
            ledger = OpenLedger(self.path)
        except Interruption:
            return False
        self._app = self._app or create_app(Settings(self.path, sign_in=False), ledger, Services(self._runner))
        self._app.state.ledger = ledger
        return True

    def close(self) -> None:
        if self._app:
            self._app.state.ledger.close()
        shutil.rmtree(self._folder, ignore_errors=True)

    async def answer(
        self, method: str, address: str, headers: Iterable[tuple[str, str]], body: bytes | memoryview
    ) -> HttpResponse:
        assert self._app
        return await asgi.call(self._app, asgi.scope(method, address, headers), bytes(body))

    def refusal(self, message: str) -> HttpResponse:
        """For a request that the browser couldn't store. A 503 would be sent again and again, and never shown."""
        request = Request({**asgi.scope("GET", "/", []), "app": self._app})
        response = rendering.error_page(request, 507, [message])
        return HttpResponse(status=response.status_code, headers=response.headers.items(), body=bytes(response.body))

    def checkpoint(self) -> bool:
        """Bring all that was committed into the ledger's one file. Tells whether there was anything."""
        log = Path(f"{self.path}-wal")
        if not (log.exists() and log.stat().st_size):
            return False
        with closing(sqlite3.connect(self.path)) as connection:
            is_blocked, *_ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if is_blocked:
            raise RuntimeError("A transaction has outlived its request.")
        return True

    def take_backups(self) -> list[dict[str, Any]]:
        """What a migration or a campaign's deletion has left beside the ledger."""
        files = [*self._folder.glob("*.backup"), *self._folder.glob("backups/**/*.*")]
        backups = [{"name": file.name, "bytes": file.read_bytes()} for file in files if file.is_file()]
        for file in filter(Path.is_file, files):
            file.unlink()
        return backups

    def open_sessions(self, campaign: str) -> int:
        assert self._app
        ledger = self._app.state.ledger
        try:
            return sum(session.open for session in Campaign(Access(ledger, ledger.find(campaign))).sessions())
        except Refused:  # it has been deleted, or is damaged
            return 0

    @contextmanager
    def _runner(self, request: Request, access: Access) -> Iterator[Runner]:
        if not self.on_progress:
            raise Interruption("forecast")
        yield Runner(progress=self.on_progress)
