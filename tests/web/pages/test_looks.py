"""The pages fit a phone, and axe-core finds nothing serious on them, in light and in dark."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from hardwon.ledger import end_signal
from tests.web.pages.evening import sees, tap

PAGES = {
    "wanderstar": ["/new", "characters/id-2", "people", "do/add"],
    "gurps-learning": ["characters/id-3/training?trait=Riding", "desk"],
    "void-pirates": ["party", "characters/id-2/buy"],
    "twilight-2000": ["log/4", "do/end-session"],
}
LONG_NAME = "Wolfeschlegelsteinhausenbergerdorff" * 2


def faults(page):
    violations = Axe().run(page).response["violations"]
    found = [(each["id"], each["nodes"][0]["html"]) for each in violations if each["impact"] in ("serious", "critical")]
    too_wide = page.evaluate("document.documentElement.scrollWidth > innerWidth")
    return found + ["It scrolls sideways"] * too_wide


@pytest.mark.parametrize("game", PAGES)
def test_pages_on_a_phone(server, sample, screen, game):
    table = sample(game)
    table.veteran(LONG_NAME, player=LONG_NAME)
    table.start()
    page = screen(server.owner_link())
    for number, address in enumerate(PAGES[game]):
        page.emulate_media(color_scheme="dark" if number % 2 else "light")
        page.goto(server.url + (address if address.startswith("/") else f"/c/{table.id}/{address}"))
        assert not faults(page), address


def test_the_table_and_a_dialog_on_a_laptop(server, crew, screen):
    crew.roll("Mara", "Piloting", "failure")
    page = screen(server.link(crew, "Robin", gm=True), phone=False)
    page.emulate_media(color_scheme="dark")
    assert not faults(page)
    tap(page, "12 XP")
    sees(page, "why", "dialog")
    assert not faults(page)


@pytest.mark.slow
def test_a_communitys_pages_on_a_phone(server, new_table, screen):
    table = new_table("twilight-2000", accounts=["Gold"])
    for name in (LONG_NAME, *"ABCDEFGHIJKL"):
        table.veteran(name, player="Sam" if name == LONG_NAME else name)
    table.award(LONG_NAME, 5, account="Gold")
    start = table.start(table=LONG_NAME, title=LONG_NAME, present=[LONG_NAME, "A"])
    table.roll(LONG_NAME, "CUF", "success")
    end_signal.set_asked(server.access(table), start.entry, True)
    page = screen(server.link(table, "Sam"))
    sees(page, "Roll for me", "#own-end")
    assert not faults(page)
    table.end()
    for address in ("characters/id-2", "party", "sessions", f"recap/{len(table.log())}"):
        page.goto(f"{server.url}/c/{table.id}/{address}")
        assert not faults(page), address
