"""An evening in Firefox and one in WebKit. The other browser tests use Chromium."""

import pytest

from hardwon.web import signin
from tests import webdriver
from tests.cable import Cable

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("engine", [webdriver.firefox, webdriver.webkit])
def test_an_evening(engine, server, new_table, tmp_path):
    table = new_table("wanderstar")
    table.veteran("Mara", 12, {"Piloting": "Trained", "Recon": "Trained"}, player="Sam")
    table.veteran("Jun", 3, {"Engineering": "Trained"}, player="Kim")
    with Cable(server.url) as cable, engine() as robin:
        robin.goto(signin.link(cable.url, server.token(table, "Robin", gm=True)))
        robin.click("a", "Start session")
        robin.click("#paper button.primary")
        robin.sees("#status", "Session 1")

        # News from another phone arrives by the stream.
        table.roll("Jun", "Engineering", "success")
        robin.sees("#chat-lines", "Jun rolls Engineering")

        # Taps wait while the connection is away, and a link doesn't lose them.
        robin.click(".who a", "Mara")
        robin.sees(".who [aria-current]", "Mara")
        cable.cut()
        robin.click(".switch", "Practice")
        robin.click('[aria-label$="Piloting: success"]')
        robin.click('[aria-label$="Recon: failure"]')
        robin.sees("#outbox", "2 waiting")
        robin.click(".tabs a", "Log")
        robin.sees("#notices", "can't be reached")
        cable.holds_back_streams = True
        cable.mend()
        robin.sees("#chat-lines", "Mara rolls Recon: failure")
        rolls = [entry.text for entry in table.log() if entry.action == "roll"]
        assert rolls[1:] == ["Mara rolls Piloting: success (practice)", "Mara rolls Recon: failure"]

        # The page keeps up though its stream is now held back.
        table.award("Mara", 5)
        robin.sees(".purse", "17")
        cable.holds_back_streams = False

        robin.click("a", "End the session")
        robin.click("#paper button.primary")
        robin.click("[data-confirms]")
        robin.sees("button", "Copy the recap")

        robin.goto(f"{cable.url}/c/{table.id}/characters/id-2/buy")
        robin.click('[aria-label^="Buy Piloting"]')
        robin.click("dialog [data-confirms]")
        robin.sees("#chat-lines", "Mara buys Piloting")

        robin.goto(f"{cable.url}/c/{table.id}/spreadsheet")
        for amount in (300, 500):
            (file := tmp_path / "log.csv").write_text(f"Character,XP\nJun,{amount}\n")
            robin.type("[type=file]", str(file))
            robin.sees("#outcome", str(table.balance("Jun") + amount))
        robin.click("#preview button.primary")
        robin.sees("main", "Recorded 1 entry")
