"""An ordinary evening's requests, on a ledger that is thrown away.

The build runs this to learn which modules the first download needs. A browser runs it before it takes a snapshot of
Python's memory, so that later starts find every module, template and schema loaded.
"""

import re
from contextlib import suppress

from jinja2 import TemplateAssertionError

from hardwon import games
from hardwon.pocket.site import Site
from hardwon.web.rendering import templates

_FORM = [("content-type", "application/x-www-form-urlencoded")]


async def rehearse(site: Site) -> None:
    async def ask(address: str, form: str = "") -> str:
        answer = await site.answer("POST" if form else "GET", address, _FORM, form.encode())
        if answer["status"] >= 400 or "need" in answer:
            raise RuntimeError(f"{address} answered {answer['status']}.")
        return await ask(dict(answer["headers"])["location"]) if answer["status"] == 303 else answer["body"].decode()

    site.open(b"")
    for name in templates.list_templates():
        with suppress(TemplateAssertionError):  # a page that only a server has may use a filter that only it has
            templates.get_template(name)
    for address in ("/static/icon.svg", "/new"):
        await ask(address)
    for game in games.names():
        [(character, campaign), *_] = re.findall(r"((/c/\w+)/characters/[\w-]+)", await ask("/demo", f"game={game}"))
        for address in (character, f"{campaign}/do/add"):
            await ask(address)
    for address in ("/", f"{campaign}/log", f"{campaign}/desk", f"{campaign}/export.jsonl"):
        await ask(address)
    site.checkpoint()
    site.close()
