import json
from contextlib import ExitStack
from io import BytesIO
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from hardwon.web import signin
from tests.cable import Cable
from tests.chromium import chromium
from tests.foundry.world import World
from tests.web.conftest import start_server as start_server

PATIENCE_MS = 20_000

expect.set_options(timeout=PATIENCE_MS)


class Tab:
    """One user's tab on the Foundry world."""

    def __init__(self, page):
        self.page = page
        self.window = page.locator("#hardwon-advancement")
        self.banner = page.locator("#hardwon-banner")
        self.notices = page.locator(".hardwon-notice")

    def play(self, what, **details):
        """Do something in the game system. A roll gives its message's id."""
        return self.page.evaluate("([what, details]) => play[what](details)", [what, details])

    def footer(self, message):
        return self.page.locator(f'[id="{message}"] .hardwon-roll')

    def recorded(self, message):
        expect(self.footer(message).get_by_role("button")).to_be_visible()
        return message

    def strike(self, message):
        self.footer(message).get_by_role("button", name="Strike this roll").click()

    def delete(self, message):
        self.page.evaluate("id => game.messages.get(id).delete()", message)

    def open(self, tab=None):
        self.page.get_by_role("button", name="Advancement").click()
        if tab:
            self.window.get_by_role("navigation").get_by_role("button", name=tab).click()
        return self.window

    def press(self, name):
        self.window.get_by_role("button", name=name, exact=True).first.click()

    def review(self, name, confirmation="Confirm"):
        self.press(name)
        self.press(confirmation)
        expect(self.window.get_by_role("button", name="Cancel")).to_have_count(0)

    def leave(self):
        self.page.evaluate("game.logOut()")
        self.page.close()


class Foundry:
    """A world with the module installed from a real Hardwon. Robin is its GM."""

    def __init__(self, start_server, cleanup):
        self.world = cleanup.enter_context(World())
        self.server = start_server(origins=(self.world.url,))
        self.cable = cleanup.enter_context(Cable(self.server.url))
        cleanup.callback(self.world.shutdown)
        stranger = self.server.client()
        download = stranger.get("/foundry/module.json").json()["download"]
        self.world.module = ZipFile(BytesIO(stranger.get(download).content))
        self.errors, self._cleanup, self._contexts = [], cleanup, {}

    def stage(self, system, version="0.18.22", **owners):
        """Actors by name, each with its player or with all its data."""
        self.world.system = {"id": system, "version": version}
        described = {name: each if isinstance(each, dict) else {"owner": each} for name, each in owners.items()}
        self.world.actors = [{"id": name.lower(), "name": name, **data} for name, data in described.items()]

    def join(self, user, locks=True):
        """Each user has a browser of their own."""
        if user not in self._contexts:
            self._contexts[user] = self._cleanup.enter_context(chromium().new_context())
            self._contexts[user].set_default_timeout(PATIENCE_MS)
        page = self._contexts[user].new_page()
        page.on("pageerror", self.errors.append)
        if not locks:
            page.add_init_script("delete Navigator.prototype.locks")  # as on a plain-http page
        page.goto(f"{self.world.url}/index.html?user={user}")
        page.wait_for_function("window.game?.ready")
        return Tab(page)

    def link(self, table, name="Robin", gm=True):
        self.token = self.server.token(table, name, gm)
        return signin.link(self.cable.url, self.token)

    def connect(self, table, **options):
        robin = self.join("Robin", **options)
        robin.banner.click()
        robin.window.get_by_label("Invitation link").fill(self.link(table))
        robin.press("Connect")
        expect(robin.window).to_contain_text(f"{table.name}, as Robin")
        return robin

    def heard_by_all(self):
        return json.dumps(self.world.changes, ensure_ascii=False)


@pytest.fixture
def foundry(start_server):
    with ExitStack() as cleanup:
        foundry = Foundry(start_server, cleanup)
        yield foundry
    assert not foundry.errors
