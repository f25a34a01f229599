"""The pocket edition in Chromium: `make bench-pocket`. With the argument `kills`, it kills the browser 50 times."""

import shutil
import sys
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median

import hardwon
from bench import campaigns
from bench.served import serving
from bench.timing import compare, report
from hardwon.ledger.admin import people
from hardwon.ledger.open_ledger import OpenLedger
from hardwon.web import signin
from tests.pocket.host import BUILT, Host
from tests.pocket.kills import kill_again_and_again
from tests.pocket.phone import Phone

PYODIDE = BUILT.parents[1] / "pocket/node_modules/pyodide"
ENTRIES, STARTS, TAPS, KILLS = 6_000, 5, 30, 50

BARE_PAGE = (
    """<script>new Worker("bare.js", { type: "module" }).onmessage = () => performance.mark("started")</script>"""
)
BARE_WORKER = """import { loadPyodide } from "./pyodide.mjs"; postMessage((await loadPyodide()).runPython("1"));"""

# Added to every page. `timeTap` gives the milliseconds from a tap to the page that shows it.
TIMING = """
self.timeTap = () => new Promise((resolve) => {
    const began = performance.now();
    document.addEventListener("redrawn", () => resolve(performance.now() - began), { once: true });
    document.querySelector("[data-quick] button[aria-label$=failure]:not([aria-disabled])").click();
});
if (self !== top && top.location.search === "?tap") {
    addEventListener("load", async () => {
        top.performance.mark("shown");
        await timeTap();
        top.performance.mark("tapped");
    });
}"""


def open_timed(phone, address):
    phone.open("about:blank")
    phone.context.add_init_script(TIMING)
    return phone.open(address)


def first_download(host, phone):
    tab = phone.open(host.address)
    tab.settle()
    first, later = (
        sum(size for path, size in host.sent if ("later" in path) == is_later) for is_later in (False, True)
    )
    report("The first download, to 12 MB", f"{first / 1e6:.1f} MB, {later / 1e6:.1f} later", first / 12e6, most=1)
    print(f"  The first start took {tab.reach('started') / 1000:.1f} s.")
    return tab


def later_starts(host, phone, folder):
    """Each in a browser that has just been started. Pyodide's own files are as its package has them."""
    site = shutil.copytree(PYODIDE, folder / "bare")
    (site / "index.html").write_text(BARE_PAGE)
    (site / "bare.js").write_text(BARE_WORKER)
    times = {"bare": [], "shown": [], "tapped": []}
    with Host(site) as bare:
        for _ in range(STARTS):
            phone.close()
            times["bare"].append(open_timed(phone, bare.address).reach("started"))
            phone.close()
            tab = open_timed(phone, f"{host.address}?tap")
            for mark in ("shown", "tapped"):
                times[mark].append(tab.reach(mark))
    bare, shown, tapped = map(median, times.values())
    compare("A later start and a tap, to a bare start", tapped, bare, most=2)
    print(f"  The last sheet showed after {shown:.0f} ms.")


def time_tap(page, frame):
    page.bring_to_front()
    page.wait_for_timeout(200)  # a button takes no second tap at once
    return frame.evaluate("timeTap()")


def taps(host, phone, ledger, sheet):
    phone.close()
    tab = open_timed(phone, host.address)
    tab.settle()
    with closing(OpenLedger(ledger)) as opened:
        token = people.owner_token(opened)
    with serving(str(ledger), workers=1) as (port, _):
        served = phone.open(signin.link(f"http://127.0.0.1:{port}", token)).page
        served.wait_for_load_state()
        served.goto(f"http://127.0.0.1:{port}{sheet}")
        pairs = [(time_tap(tab.page, tab.frame), time_tap(served, served)) for _ in range(TAPS)]
    pocket, server = map(median, zip(*pairs, strict=True))
    compare("A tap to its redrawn page, to the server's", pocket, server, most=4)

    tab.page.bring_to_front()
    tab.page.evaluate("address => void fetch(address)", f"{sheet}/forecast?sessions=500")
    tab.page.locator("#forecast progress[value]").wait_for()
    meanwhile = median(time_tap(tab.page, tab.frame) for _ in range(9))
    tab.press("Cancel")
    compare("A tap during a forecast, to one without", meanwhile, pocket, most=2)


def kills(host, phone, campaign):
    phone.close()
    acknowledged, kept = kill_again_and_again(phone, host.address, campaign, KILLS)
    lost = set(acknowledged) - set(kept)
    print(f"  After {KILLS} kills, {len(lost)} of {len(acknowledged):,} acknowledged entries are lost.")
    return bool(lost)


def main():
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        host, phone = stack.enter_context(Host()), stack.enter_context(Phone(folder / "profile"))
        tab = first_download(host, phone)
        host.is_reachable = False
        campaigns.make(folder / "ledger.db", "wanderstar", ENTRIES)
        with hardwon.open(folder / "ledger.db") as ledger:
            tab.bring_in(campaign := ledger.campaign(campaigns.NAME))
        if "kills" in sys.argv:
            return kills(host, phone, f"/c/{campaign.id}")
        tab.go(sheet := f"/c/{campaign.id}/characters/id-2")
        tab.locator(".purse").wait_for()
        later_starts(host, phone, folder)
        taps(host, phone, folder / "ledger.db", sheet)
        return False


if __name__ == "__main__":
    sys.exit(main())
