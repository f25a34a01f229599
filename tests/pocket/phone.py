"""Chromium at a phone's size, with a profile that outlives it."""

import os
import re
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import Error, expect

import hardwon
from tests.chromium import QUIET, chromium_program, playwright
from tests.pocket.fetching import FetchClient
from tests.table import Table
from tests.web.pages.reader import arrive

PATIENCE_MS = 90_000
SCREEN = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "reduced_motion": "reduce"}


class Phone:
    def __init__(self, profile):
        self.profile, self.context = profile, None
        self.complaints = []  # scripts' errors, and breaches of the pages' policy

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def open(self, address):
        """A new tab, in a browser that is started if need be."""
        if not self.context:
            self.context = playwright().chromium.launch_persistent_context(
                self.profile, executable_path=chromium_program(), args=QUIET, **SCREEN
            )
            self.context.set_default_timeout(PATIENCE_MS)
            self.context.on("weberror", lambda error: self.complaints.append(error.error))
            self.context.on("console", self._note)
            expect.set_options(timeout=PATIENCE_MS)
        blank = [page for page in self.context.pages if page.url == "about:blank"]
        tab = Tab(blank[0] if blank else self.context.new_page())
        tab.page.goto(address, wait_until="commit")
        return tab

    def _note(self, said):
        if "Content Security Policy" in said.text or "Traceback" in said.text:
            self.complaints.append(said.text)

    def close(self):
        if self.context:
            with suppress(Error):
                self.context.close()
        self.context = None

    def process_group(self):
        """Of all this browser's processes, and no others."""
        processes = self.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
        [leader] = [process["id"] for process in processes if process["type"] == "browser"]
        assert os.getpgid(leader) == leader
        return leader


class Tab:
    """`page` is the shell, and `locator` looks in the page that it shows."""

    def __init__(self, page):
        self.page = page
        self.locator = page.frame_locator("iframe").locator

    @property
    def frame(self):
        return self.page.main_frame.child_frames[0]

    @property
    def campaign(self):
        """The shell's address follows a moment after the page that it shows."""
        expect(self.page).to_have_url(address := re.compile(r"#(/c/\w+)"))
        return address.search(self.page.url)[1]

    def go(self, address):
        """As a bookmark would."""
        self.page.evaluate("address => { location.hash = address }", address)

    def settle(self):
        """Wait for what the shell does in the background: downloads, and the snapshot."""
        self.reach("settled")

    def reach(self, mark):
        """Wait for one of the marks that pocket/shell/main.js sets, and give its time in milliseconds."""
        script = (
            "mark => performance.getEntriesByName(mark)[0]?.startTime ?? document.getElementById('fault')?.innerText"
        )
        reached = self.page.wait_for_function(script, arg=mark, polling=50).json_value()
        assert not isinstance(reached, str) and not self.page.locator("#fault").count(), reached
        return reached

    def says(self, words):
        """The shell itself does."""
        expect(self.page.locator("#bars")).to_contain_text(words)

    def press(self, words):
        self.page.locator("#bars").get_by_role("button", name=words).first.click()

    def downloaded(self, by):
        with self.page.expect_download() as download:
            by()
        return download.value.suggested_filename, download.value.path().read_bytes()

    def read(self, address):
        """A page, without leaving the one that is shown."""
        return arrive(FetchClient(self), address)

    def bring_in(self, campaign):
        with tempfile.TemporaryDirectory() as folder:
            campaign.export(file := Path(folder, "campaign.jsonl"))
            assert self.read("/").press("Import", file=(file.name, file.read_bytes())).status == 200

    @contextmanager
    def on_a_server(self, campaign=None):
        """The campaign as it is now, exported from here and imported into a ledger on disk."""
        exported = FetchClient(self).get(f"{campaign or self.campaign}/export.jsonl").content
        with tempfile.TemporaryDirectory() as folder, hardwon.open(Path(folder, "ledger.db")) as ledger:
            Path(folder, "campaign.jsonl").write_bytes(exported)
            yield Table(ledger.import_campaign(Path(folder, "campaign.jsonl")))
