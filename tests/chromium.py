"""One Chromium for each test process. Playwright's sync API can't be started twice in a thread."""

import atexit
import os
import shutil
from functools import cache

from tests.needs import need

NAMES = ("chromium", "chromium-browser", "google-chrome")
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # This takes the place of Playwright's own list. The first few go online. The rest load each window's address bar as
    # web pages, which costs more than most tests.
    "--disable-features=MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,AimEnabled,"
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton,SpareRendererForSitePerProcess",
]


def chromium_program():
    program = os.environ.get("HARDWON_TEST_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    need(program, "Chromium")
    return program


@cache
def playwright():
    from playwright.sync_api import sync_playwright

    started = sync_playwright().start()
    atexit.register(started.stop)
    return started


@cache
def chromium():
    """The browser, or a skip without one. Give each test contexts of its own, and close them."""
    program = chromium_program()
    return playwright().chromium.launch(executable_path=program, args=QUIET)
