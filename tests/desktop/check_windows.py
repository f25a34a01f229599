"""The Windows installer, in a clean Wine prefix with no Python: `make check-windows`."""

import re
import runpy
import time
from pathlib import Path

import pytest

from tests.chromium import chromium
from tests.desktop import evening
from tests.desktop.computer import eventually
from tests.web.pages.evening import hears, sees, tap

ROOT = Path(__file__).resolve().parents[2]
Prefix = runpy.run_path(ROOT / "packaging/wine.py")["Prefix"]
PATIENCE_MS = 120_000


class Windows:
    def __init__(self, computer):
        self.installer = max(ROOT.glob("dist/Hardwon-*-windows-setup.exe"), key=lambda file: file.stat().st_mtime)
        self.prefix = computer.enter_context(
            Prefix(computer.folder / "wine", **{name: computer.env[name] for name in ("DISPLAY", "PATH")})
        )
        computer.env = self.prefix.env
        [self.user] = (home for home in self.prefix.folder.glob("drive_c/users/*") if home.name != "Public")
        self.data = self.user / "AppData/Local/hardwon"
        self.programs = self.user / "AppData/Local/Programs/Hardwon"

    def start_menu(self):
        return [*self.user.glob("**/Start Menu/Programs/Hardwon.lnk")]

    def wait_until_idle(self):
        self.prefix.run("wineserver", "--wait", seconds=120)


@pytest.fixture
def windows(computer):
    return Windows(computer)


class Person:
    """At a browser of their own. Choosing a box to type in counts as a click."""

    def __init__(self, computer, link, width):
        self.page = computer.enter_context(chromium().new_context(viewport={"width": width, "height": 740})).new_page()
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.goto(link)
        self.clicks = 0

    def click(self, *names):
        for name in names:
            self.clicks += 1
            tap(self.page, name)

    def choose(self, label):
        self.clicks += 1
        self.page.get_by_label(label).check()

    def type(self, name, text):
        self.clicks += 1
        self.page.locator(f"[name={name}]").fill(text)


def play_the_first_roll(computer, gm):
    gm.click("New campaign")
    gm.type("name", "Deep Six")
    gm.choose("Wanderstar")
    gm.click("Create the campaign", "Add a character")
    gm.type("character", "Mara")
    gm.type("player", "Sam")
    gm.click("Add a character", "Party", "Start session", "Start a session")
    gm.click("Invite people", "Let phones on this network join", "Show the table's link")
    link = gm.page.locator("#table-link").input_value()

    sam = Person(computer, re.sub(r"//[^:/]+", "//127.0.0.1", link), 360)  # this phone is on the same computer
    sam.type("name", "Sam")
    sam.click("Ask to join")
    gm.click("Let in Sam")
    sam.page.wait_for_url("**/characters/*")
    sam.click(": failure")
    hears(sam.page, "failure")
    return sam


def test_from_the_installer_to_an_evening_and_through_an_upgrade_and_an_uninstall(computer, windows):
    assert not [*windows.prefix.folder.glob("drive_c/**/python*.exe")]
    began = time.monotonic()
    computer.start("wine", windows.installer)
    link = computer.next_opened()
    gm = Person(computer, link, 1280)
    sees(gm.page, "New campaign")
    first_page = time.monotonic() - began
    sam = play_the_first_roll(computer, gm)
    print(
        f"\nThe installer is {windows.installer.stat().st_size / 1e6:.1f} MB. The first page took {first_page:.0f} s."
    )
    print(f"The first roll took {time.monotonic() - began:.0f} s, and a double click on the installer,")
    print(f"{gm.clicks} clicks by the GM and {sam.clicks} by the player.")

    with evening.owner_at(link) as home:
        evening.play_to_the_end(home.follow("Deep Six"), windows.data, computer.folder)
        evening.look_at_every_part(home)

    assert computer.start("wine", windows.installer, "/S").wait(120) == 2  # it won't replace a program that runs
    [shortcut] = windows.start_menu()
    computer.start("wine", "start", "/unix", shortcut)
    with evening.owner_at(computer.next_opened()) as again:
        assert "Deep Six" in again.text and len(computer.windows()) == 1
    computer.press("Stop")
    windows.wait_until_idle()

    leftover = windows.programs / "_internal/of-the-last-version.pyd"
    leftover.touch()
    computer.start("wine", windows.installer)
    with evening.owner_at(computer.next_opened()) as upgraded:
        assert "Mara" in upgraded.follow("Deep Six").text and not leftover.exists()
    computer.press("Stop")
    windows.wait_until_idle()

    ledger = (windows.data / "ledger.db").read_bytes()
    windows.prefix.run("wine", windows.programs / "Uninstall.exe", "/S")
    eventually(lambda: not (windows.programs.exists() or windows.start_menu()), "the uninstall")
    assert (windows.data / "ledger.db").read_bytes() == ledger
    assert "Traceback" not in (windows.data / "hardwon-log.txt").read_text(encoding="utf-8")
