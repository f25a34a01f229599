"""Just enough of Discord's sign-in and gateway, on loopback, for the library's own connection to come up."""

import asyncio
import json

from aiohttp import web

TOKEN = "MTIzNDU2Nzg5MDEyMzQ1Njc4.GhIjKl.abcdefghijklmnopqrstuvwxyz0123"
_USER = {"id": "42", "username": "Scribe", "discriminator": "0", "avatar": None, "bot": True}
_APPLICATION = {
    "id": "4242",
    "name": "Scribe",
    "description": "",
    "icon": None,
    "bot_public": False,
    "bot_require_code_grant": False,
    "owner": _USER,
    "verify_key": "",
    "flags": 0,
}


class Gateway:
    def __init__(self):
        self.identified, self.sign_ins, self.connections = [], [], 0
        self.is_down = False

    async def __aenter__(self):
        app = web.Application()
        app.add_routes([web.get("/", self._socket), web.route("*", "/{route:.+}", self._rest)])
        self._runner = web.AppRunner(app, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def _rest(self, request):
        if request.path == "/users/@me":
            self.sign_ins.append(request.headers["Authorization"])
        status, body = 200, {"/users/@me": _USER, "/oauth2/applications/@me": _APPLICATION}.get(request.path, [])
        if self.is_down or request.headers["Authorization"] != f"Bot {TOKEN}":
            status, body = 503 if self.is_down else 401, {"code": 0, "message": "No"}
        return web.Response(status=status, body=json.dumps(body).encode(), headers={"Content-Type": "application/json"})

    async def _socket(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        self.connections += 1
        try:
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45_000}})
            async for message in socket:
                if (sent := message.json())["op"] == 2:
                    self.identified.append(sent["d"])
                    ready = {"user": _USER, "guilds": [], "session_id": "s", "resume_gateway_url": self.url}
                    await socket.send_json({"op": 0, "s": 1, "t": "READY", "d": ready})
        finally:
            self.connections -= 1
        return socket


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.01)
