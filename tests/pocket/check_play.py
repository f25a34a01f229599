"""Playing in the pocket, on a phone with the network off."""

import io
import json
import re
from html import unescape
from urllib.parse import urlsplit

import openpyxl
from playwright.sync_api import expect

from hardwon import games
from tests.games.gurps_sheets import sheet
from tests.pocket.fetching import FetchClient
from tests.pocket.host import Host
from tests.pocket.phone import Phone
from tests.web.pages.evening import confirm, hears, sees, tap

GAME_FILE = b'format = 1\nname = "Tin Stars"\ncurrency = "Grit"\n[kinds.knack]\ntraits = ["Ride"]\nprice = 2\n'

NOTING_PROGRESS = """
self.shares = [];
new MutationObserver(() => shares.push(document.querySelector("#starting progress")?.value ?? 0))
    .observe(document, { subtree: true, attributeFilter: ["value"] });
"""


def begin(tab, name, game, gm_less=False):
    tap(tab, "New campaign")
    tab.locator("[name=name]").fill(name)
    tab.locator(f"[name=game][value={game}]").check()
    tab.locator("[name=gm_less]").set_checked(gm_less)
    tap(tab, "Create the campaign")
    tap(tab, "Add a character")


def roll(tab, trait, outcome):
    button = tab.locator(f'[aria-label="{trait}: {outcome}"]')
    button.evaluate("button => button.closest('details')?.setAttribute('open', '')")
    button.click()
    hears(tab, f"{trait}: {outcome}")


def end_the_session(tab):
    tap(tab, "End the session")
    tap(tab, "Review")
    confirm(tab)
    sees(tab, "Between sessions", "#status")


def test_the_first_load_shows_its_progress_is_small_and_asks_only_its_own_host(tmp_path):
    with Host(under="/") as host, Phone(tmp_path) as phone:
        host.cut_short = ("first.bundle.packed", "later.bundle.packed")
        phone.open("about:blank")
        phone.context.add_init_script(NOTING_PROGRESS)
        tab, asked = phone.open(host.address), set()
        phone.context.on("request", lambda request: asked.add(urlsplit(request.url).netloc))
        tab.says("couldn't be downloaded")
        assert any(0 < share < 1 for share in tab.page.evaluate("shares"))

        host.cut_short = ("later.bundle.packed",)
        tab.press("Try again")
        sees(tab, "New campaign")
        assert sum(size for path, size in set(host.sent) if "later" not in path) < 12e6
        tap(tab, "Wanderstar")
        sees(tab, "Mara")
        assert "hasn't been downloaded yet" in unescape(FetchClient(tab).get(f"{tab.campaign}/export.xlsx").text)
        host.cut_short = ()
        assert FetchClient(tab).get(f"{tab.campaign}/export.xlsx").content.startswith(b"PK")
    assert asked == {urlsplit(host.address).netloc} and not host.missed and not phone.complaints


def test_a_solo_wanderstar_campaign_across_a_restart(phone, host, tab):
    begin(tab, "Drift", "wanderstar", gm_less=True)
    tab.locator("[name=character]").fill("Mara")
    tap(tab, "Add a character")
    tap(tab, "Start a session")
    confirm(tab)
    roll(tab, "Piloting", "failure")
    phone.close()

    tab = phone.open(host.address)
    hears(tab, "Piloting: failure")
    roll(tab, "Recon", "failure")
    end_the_session(tab)
    assert not re.search("invit|blind|who was there|group chat", tab.locator("body").inner_text(), re.IGNORECASE)
    name, saved = tab.downloaded(lambda: tab.press("Save a copy"))
    assert name == "Drift.jsonl" and saved == FetchClient(tab).get(f"{tab.campaign}/export.jsonl").content
    with tab.on_a_server() as table:
        assert [entry.action for entry in table.log()][1:] == ["add", "start-session", "roll", "roll", "end-session"]


def test_a_gms_evening_of_gurps_with_a_gcs_upload(tab):
    begin(tab, "The March", "gurps-learning")
    tap(tab, "Upload it instead")
    sees(tab, "Upload a sheet", "h1")
    tab.locator("[name=player]").fill("Sam")
    tab.locator("[name=player]").blur()
    file = {"name": "brannoc.gcs", "mimeType": "application/json", "buffer": json.dumps(sheet()).encode()}
    tab.locator("[type=file]").set_input_files(file)
    sees(tab, "75", "#preview")
    tap(tab, "Confirm")
    sees(tab, "5 CP")
    sees(tab, "Brannoc", "h1")

    tap(tab, "Party")
    tap(tab, "Start session")
    tap(tab, "Start a session")
    tab.locator(".who a").click()
    sees(tab, "Brannoc", ".who [aria-current]")
    roll(tab, "Tracking", "success")
    tap(tab, "Strike: Brannoc rolls Tracking")
    expect(tab.locator("#chat-lines s")).to_be_attached()
    roll(tab, "Tracking", "failure")
    end_the_session(tab)
    tab.press("Not now")
    tap(tab, "Desk")
    name, saved = tab.downloaded(lambda: tap(tab, "Excel", exact=True))
    assert name == "The March.xlsx" and any(
        "Brannoc" in row for row in openpyxl.load_workbook(io.BytesIO(saved)).active.values
    )
    with tab.on_a_server() as table:
        assert [entry.struck for entry in table.log() if entry.action == "roll"] == [True, False]
        assert table.balance("Brannoc") == 6


def test_back_reload_and_links_behave_as_on_a_server(phone, mara):
    sheet_address = mara.page.url
    tap(mara, "Log")
    expect(mara.page).to_have_url(re.compile("/log$"))
    mara.page.reload()
    sees(mara, "The log", "h1")
    mara.page.evaluate("history.back()")
    sees(mara, "Mara", "h1")
    expect(mara.page).to_have_url(sheet_address)
    mara.page.evaluate("history.forward()")
    sees(mara, "The log", "h1")

    link = mara.locator("#tabs a", has_text="Mara").evaluate("link => link.href")
    sees(phone.open(link), "12 XP", ".purse")
    mara.go("/nowhere")
    sees(mara, "no such page")


def test_every_games_pages_open_and_no_link_needs_a_server(tab, host):
    for game in games.names():
        start, seen = tab.read("/").press(games.defaults(game).game.title), set()
        ahead = [start]
        while ahead and (page := ahead.pop()):
            assert page.status == 200, (page.url, page.text)
            for address in (link.get("href") for link in page.root.iter("a")):
                kind = re.sub(r"[?#].*|(?<=/why/).*|\b[0-9a-f]+\b", "", address)
                is_wanted = game == "gurps-learning" or re.search("/characters/[^/]+(/buy)?$", address)
                if is_wanted and address.startswith("/") and "." not in kind and kind not in seen:
                    assert address.startswith(host.under)
                    seen.add(kind)
                    ahead.append(page.open(address))
            assert not [form for form in page.root.iter("form") if "sign-out" in form.get("action", "")]
        assert seen and not [kind for kind in seen if re.search("foundry|discord|people", kind)]


def test_game_files_house_rules_spreadsheets_and_plans(mara):
    tin = mara.read("/new").press("Create", name="Dust", game="file", file=("tin.toml", GAME_FILE))
    assert "Tin Stars" in tin.text

    desk = mara.read(f"{mara.campaign}/desk")
    desk.follow("House rules").press("Review", as_toml='currency = "Stars"').press("Confirm")
    workbook, saved = openpyxl.Workbook(), io.BytesIO()
    workbook.active.append(["Character", "XP", "Date"])
    workbook.active.append(["Mara", 3, "4 March 2026"])
    workbook.save(saved)
    for file in (("log.xlsx", saved.getvalue()), ("log.csv", "Character;XP\r\nZoë;2,5\r\n".encode("cp1252"))):
        desk.follow("Import a spreadsheet").press("Preview", file=file).press("Import", file=file)
    with mara.on_a_server() as table:
        assert (table.balance("Mara"), table.balance("Zoë"), table.rules()["currency"]) == (15, 2.5, "Stars")

    plan = mara.read(f"{mara.campaign}/characters/id-2/plan?goal=Piloting+Expert")
    assert not plan.alert and "Stars" in plan.text and "Expert" in plan.text


def test_a_forecast_holds_up_no_tap_and_can_be_cancelled(mara):
    sheet_address = mara.page.url
    forecast = f"{mara.campaign}/characters/id-2/forecast?sessions=500"
    mara.page.evaluate("address => void fetch(address).then((answer) => (self.answered = answer.status))", forecast)
    expect(mara.page.locator("#forecast progress[value]")).to_be_visible()
    roll(mara, "Piloting", "failure")
    assert mara.page.evaluate("self.answered") is None
    mara.press("Cancel")
    expect(mara.page.locator("#forecast")).to_have_count(0)
    assert mara.page.url == sheet_address

    mara.go(forecast.replace("500", "5"))
    expect(mara.locator("#outlook svg").first).to_be_visible()
