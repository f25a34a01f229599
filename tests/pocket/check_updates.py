"""A new version arrives over a ledger that is in use."""

import json
import shutil
import sqlite3
from base64 import b64encode
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.pocket.host import BUILT
from tests.released.record import figures
from tests.released.test_released import expected, without_gains
from tests.web.pages.evening import hears, sees, tap

FORMAT_1 = Path(__file__).parents[1] / "released/format-1"
NEW = "v-0123456789ab"

_STORE = """async (ledger) => {
    const { readLedger, writeLedger } = await import(new URL("storage.js", document.querySelector("script").src));
    await writeLedger(await readLedger(), { bytes: Uint8Array.fromBase64(ledger), sessions: {}, backups: [] });
}"""


@pytest.fixture
def publish(host, tmp_path):
    def publish():
        site, old = shutil.copytree(BUILT, tmp_path / "site"), json.loads((BUILT / "release.json").read_bytes())
        (site / old["version"]).rename(site / NEW)
        for file in (site / "index.html", site / "release.json"):
            file.write_text(file.read_text(encoding="utf-8").replace(old["version"], NEW), encoding="utf-8")
        host.site, host.is_reachable = site, True

    return publish


def is_new(tab):
    tab.reach("started")
    return NEW in tab.page.locator("script").get_attribute("src")


def restart(tab):
    tab.page.reload()
    tab.settle()


def test_an_update_waits_for_its_last_file_the_sessions_end_and_the_other_tabs(phone, host, mara, publish):
    publish()
    host.cut_short = ("later.bundle.packed",)
    restart(mara)
    host.cut_short = ()
    mara.read(f"{mara.campaign}/do/end-session").press("Review").press("Confirm")
    mara.says("keep a copy")
    host.is_reachable = False
    restart(mara)
    assert not is_new(mara) and not mara.page.locator("#update").count()

    tap(mara, "Start a session")
    sees(mara, "Session 2", "#status")
    host.is_reachable = True
    restart(mara)
    host.is_reachable = False
    restart(mara)
    tap(mara, "Piloting: failure")
    hears(mara, "Piloting: failure")
    assert not is_new(mara) and not mara.page.locator("#update").count()

    mara.read(f"{mara.campaign}/do/end-session").press("Review").press("Confirm")
    mara.says("A new version")
    other = phone.open(host.address)
    assert not is_new(other)
    other.page.close()
    mara.press("Start it now")
    expect(mara.page.locator(f"script[src*='{NEW}']")).to_be_attached()
    assert is_new(mara) and "Piloting: failure" in mara.read(f"{mara.campaign}/log").text
    assert [name.endswith(NEW) for name in mara.page.evaluate("caches.keys()") if " v-" in name] == [True]


def test_an_update_backs_up_an_older_ledger_before_it_migrates(phone, host, tab, publish, tmp_path):
    publish()
    restart(tab)
    tab.page.evaluate(_STORE, b64encode((FORMAT_1 / "ledger.sqlite").read_bytes()).decode())
    phone.close()

    host.is_reachable = False
    tab = phone.open(host.address)
    sees(tab, "gurps-learning")
    assert is_new(tab)
    _, then = expected(FORMAT_1 / "wanderstar.jsonl")
    with tab.on_a_server("/c/wanderstar") as table:
        assert without_gains(figures(table.campaign), then) == then

    tab.page.locator("#about summary").click()
    (tmp_path / "backup.db").write_bytes(tab.downloaded(lambda: tab.press("from before an update"))[1])
    assert contents(tmp_path / "backup.db") == contents(shutil.copy(FORMAT_1 / "ledger.sqlite", tmp_path))


def contents(ledger):
    with closing(sqlite3.connect(ledger)) as connection:
        return [sorted(connection.execute(f"SELECT * FROM {table}")) for table in ("alembic_version", "entries")]
