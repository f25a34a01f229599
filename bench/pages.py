"""Clients that ask a real server for what its pages' scripts ask for (static/live.js, stream.js and outbox.js).

They speak HTTP by hand, because a full client would take more of the machine than the server does.
"""

import asyncio
import gzip
import html
import json
import re
import time
import uuid
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field
from random import Random
from typing import Any
from urllib.parse import urlencode

from bench.served import SKILLS, Seat

PATIENCE_SECONDS = 30
KEPT_OPEN_SECONDS = 60  # an idle connection is given up before the server closes it
_OF_A_TAP = "X-Quick: yes\r\nContent-Type: application/x-www-form-urlencoded\r\n"


@dataclass
class Page:
    port: int
    seat: Seat
    errors: Counter[str]
    shown: dict[int, float] = field(default_factory=dict)  # when each entry came to be on the screen
    drawn: int = 0  # the latest entry when the server last drew the page
    fetches: int = 0
    _settings: dict[str, str] = field(default_factory=dict)
    _watched: list[str] = field(default_factory=list)
    _wanted: float = 0
    _drawing: asyncio.Task[None] | None = None
    _idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter, float]] = field(default_factory=list)

    async def open(self) -> asyncio.Task[None]:
        """Load the page. The task keeps it up to date until it is cancelled."""
        await self._draw()
        self.shown.clear()
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        writer.write(self._head("GET", f"updates?after={self.drawn}&cards={self.seat.watches_party}"))
        async with asyncio.timeout(PATIENCE_SECONDS):
            await reader.readuntil(b"data: []")
        return asyncio.create_task(self._listen(reader, writer))

    async def tap(self, rng: Random) -> bool:
        """A player rolls, and a GM awards a point to all. Returns whether it was recorded."""
        verb, fields = "award", dict[str, object](amount=1, reason="Well played")
        if self.seat.character:
            verb, fields = "roll", {"character": self.seat.character, "session": self.seat.session}
            fields |= {"trait": rng.choice(SKILLS), "outcome": rng.choice(("success", "failure"))}
        body = urlencode({"_fields": json.dumps(fields), "key": uuid.uuid4().hex})
        is_recorded = await self._request("POST", f"do/{verb}", body) is not None
        if self.drawn:
            self._refresh(float("inf"))
        return is_recorded

    def close(self) -> None:
        for _, writer, _ in self._idle:
            writer.close()

    async def _listen(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        heard = 0
        with closing(writer):
            async for line in reader:
                for update in json.loads(line[6:]) if line.startswith(b"data: ") else ():
                    if update["entry"] <= heard:
                        self.errors["an update repeated or out of order"] += 1
                    heard = update["entry"]
                    if self._is_changed_by(update):
                        self._refresh(heard)
                    else:
                        self.shown.setdefault(heard, time.monotonic())
        self.errors["a stream closed"] += 1

    def _is_changed_by(self, update: dict[str, Any]) -> bool:
        settings, characters, table = self._settings, update.get("characters"), update.get("table")
        if "card" in update and characters[0] in self._watched:
            return False
        if not characters or "shows" not in settings or set(characters) & set(settings["shows"].split()):
            return True
        own = json.loads(settings.get("tables", "null"))
        is_elsewhere = own is not None and (table not in own if table else bool(own))
        return "gm" in settings and not is_elsewhere

    def _refresh(self, entry: float) -> None:
        self._wanted = max(self._wanted, entry)
        if not self._drawing or self._drawing.done():
            self._drawing = asyncio.create_task(self._draw_wanted())

    async def _draw_wanted(self) -> None:
        while self._wanted > self.drawn:
            self._wanted = 0
            await self._draw()

    async def _draw(self) -> None:
        self.fetches += 1
        page = await self._request("GET", self.seat.page)
        if page is None:
            return
        attributes = re.findall(r'data-(\w+)(?:="([^"]*)")?', re.findall(r"<body[^>]*>", page)[0])
        self._settings = {name: html.unescape(value) for name, value in attributes}
        cards = re.findall(r'id="seat-([^"]+)"[^>]* data-(watched|unchanged)', page)
        self._watched = [card for card, state in cards if state == "watched" or card in self._watched]
        latest = int(re.findall(r'data-latest="(\d+)"', page)[0])
        for entry in range(self.drawn + 1, latest + 1):
            self.shown.setdefault(entry, time.monotonic())
        self.drawn = latest

    async def _request(self, method: str, path: str, body: str = "") -> str | None:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                reader, writer = await self._connection()
                writer.write(self._head(method, path, len(body)) + body.encode())
                head = (await reader.readuntil(b"\r\n\r\n")).decode()
                content = await reader.readexactly(sum(map(int, re.findall(r"content-length: (\d+)", head))))
        except (OSError, EOFError) as error:
            self.errors[type(error).__name__] += 1
            return None
        self._idle.append((reader, writer, time.monotonic()))
        if (status := head.split()[1]) not in ("200", "204"):
            self.errors[f"status {status}"] += 1
            return None
        return (gzip.decompress(content) if "content-encoding: gzip" in head else content).decode()

    async def _connection(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        while self._idle:
            reader, writer, since = self._idle.pop()
            if time.monotonic() - since < KEPT_OPEN_SECONDS:
                return reader, writer
            writer.close()
        return await asyncio.open_connection("127.0.0.1", self.port)

    def _head(self, method: str, path: str, length: int = 0) -> bytes:
        own = _OF_A_TAP if method == "POST" else f"X-Chat-Had: {self.drawn}\r\n"
        return (
            f"{method} /c/{self.seat.campaign}/{path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept-Encoding: gzip\r\n"
            f"Authorization: Bearer {self.seat.token}\r\n{own}Content-Length: {length}\r\n\r\n"
        ).encode()
