"""Nothing is lost, and a campaign moves in and out whole."""

import json
import re

from playwright.sync_api import expect

from tests.pocket.fetching import FetchClient
from tests.pocket.kills import award, kill_again_and_again, reasons_in
from tests.pocket.phone import Phone
from tests.released.record import figures
from tests.released.test_released import EXPORTS, expected, without_gains
from tests.web.pages.evening import hears, sees, tap

# Each of these is a Python of its own, as a tab's is. Asking them directly makes sure that both write at once.
_RACE = """async (address) => {
    const { WorkerClient } = await import(new URL("worker-client.js", document.querySelector("script").src));
    const headers = [["content-type", "application/x-www-form-urlencoded"], ["x-quick", "yes"]];
    const workers = [new WorkerClient("pages"), new WorkerClient("pages")];
    async function award(worker, reason) {
        const form = new URLSearchParams({ _fields: JSON.stringify({ characters: ["id-2"], amount: 1, reason }) });
        return (await worker.ask({ method: "POST", address, headers, body: new TextEncoder().encode(form) })).status;
    }
    const statuses = [];
    for (let round = 0; round < 10; round++) {
        statuses.push(...(await Promise.all(workers.map((worker, which) => award(worker, `[${round}.${which}]`)))));
    }
    return statuses;
}"""


def test_killing_the_browser_loses_no_acknowledged_entry(phone, host, mara):
    campaign = mara.campaign
    phone.close()
    acknowledged, kept = kill_again_and_again(phone, host.address, campaign, kills=3)
    assert [reason for reason in kept if reason in acknowledged] == acknowledged and len(kept) <= len(acknowledged) + 3


def test_two_tabs_share_one_ledger(phone, mara):
    other = phone.open(mara.page.url)
    other.reach("started")
    tap(other, "Piloting: failure")
    hears(mara, "Piloting: failure")
    mara.page.bring_to_front()
    tap(mara, "Recon: success")
    hears(other, "Recon: success")

    assert mara.page.evaluate(_RACE, f"{mara.campaign}/do/award") == [204] * 20
    assert sorted(reasons_in(other, mara.campaign)) == [f"{turn}.{which}" for turn in range(10) for which in (0, 1)]


def test_full_storage_is_a_refusal_and_the_tap_can_be_tried_again(phone, host, mara):
    campaign, sheet = mara.campaign, mara.page.url
    phone.close()  # a browser remembers for a while that there was room
    tab = phone.open(sheet)
    devtools, origin = phone.context.new_cdp_session(tab.page), host.address.removesuffix(host.under)
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    tap(tab, "Piloting: failure")
    sees(tab, "no room left", "#notices")
    assert award(tab, campaign, "Never stored") == 507
    assert "Piloting: failure" not in tab.read(f"{campaign}/log").text

    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    tap(tab, "Try again")
    hears(tab, "Piloting: failure")
    assert reasons_in(tab, campaign) == []


def test_a_browser_that_refuses_storage_is_told_so(host, tmp_path):
    host.is_reachable = True
    (tmp_path / "Default").mkdir()
    no_site_data = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (tmp_path / "Default/Preferences").write_text(json.dumps(no_site_data))
    with Phone(tmp_path) as phone:
        phone.open(host.address).says("won't let Hardwon store anything")


def test_the_released_exports_come_in_and_go_out_whole(tab):
    for export in EXPORTS:
        party = tab.read("/").press("Import", file=(export.name, export.read_bytes()))
        _, then = expected(export)
        assert party.status == 200, party.alert
        campaign = re.search(r"/c/\w+", party.url.path)[0]
        with tab.on_a_server(campaign) as table:
            assert without_gains(figures(table.campaign), then) == then
        FetchClient(tab).post(f"{campaign}/settings/delete")  # each release's campaigns have the same names


def test_a_deleted_campaigns_last_export_is_kept(mara):
    exported = FetchClient(mara).get(f"{mara.campaign}/export.jsonl").content
    assert "is deleted" in mara.read(f"{mara.campaign}/settings").press("Yes").text
    expect(mara.page.locator("#copy")).to_have_count(0)
    mara.go("/")
    mara.page.locator("#about summary").click()
    mara.says("agreed to keep Hardwon's data")
    assert mara.downloaded(lambda: mara.press("Save the deleted Campaign 1"))[1] == exported
