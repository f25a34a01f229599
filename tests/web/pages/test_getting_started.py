import base64
import io

import segno

from hardwon import games
from tests.table import Table
from tests.web.pages.reader import arrive

GAME_FILE = b"""
format = 1
name = "Tin Stars"
currency = "Grit"

[kinds.knack]
traits = ["Ride", "Shoot"]
rolled = true
price = 2

[rolls.failure]
points = 1
"""


def test_a_gm_begins_a_campaign_and_a_player_joins_by_its_code(server, ledger, visit):
    party = visit().follow("New campaign").press("Create", name="Deep Six", game="wanderstar")
    form = party.follow("Add a character")
    mara = form.press("Add a character", {form.name_of("Piloting"): "Expert"}, character="Mara", player="Sam")
    table = Table(ledger.campaign("Deep Six"))
    assert (table.level("Mara", "Piloting"), table.sheet("Mara").status) == ("Expert", "creation")
    assert "40 XP" in mara.text

    invitation = mara.follow("Party").follow("Invite people").press("Invite Sam")
    link, code = invitation.at("link").get("value"), io.BytesIO()
    segno.make(link, error="m", micro=False).save(code, kind="png", scale=8)
    assert invitation.main.find(".//img").get("src").endswith(base64.b64encode(code.getvalue()).decode())
    sam = arrive(server.client(), link)
    assert sam.url.path.endswith("/characters/id-2")
    assert link not in invitation.open(invitation.url).html

    invitation.press("Yes, end this link")
    assert sam.open(sam.url).status == 401


def test_a_veteran_is_added_with_each_games_own_form(new_table, visit):
    owner, points = visit(), {"opening.balance": "7.5", "opening.earned": "30"}
    for table in map(new_table, games.names()):
        owner.open(f"/c/{table.id}/do/add").press("Add a character", points, character="Vera", veteran="true")
        sheet = table.sheet("Vera")
        assert (sheet.status, sheet.balance, sheet.earned) == ("active", 7.5, 30), table.game


def test_the_choice_of_new_or_veteran_decides_whatever_points_are_typed(new_table, visit):
    table = new_table("wanderstar")
    form = visit(table).follow("Add a character")
    form.press("Add a character", character="Vera", veteran="true")
    form.press("Add a character", {"opening.balance": "7"}, character="Mara", veteran="false")
    assert [(sheet.status, sheet.balance) for sheet in table.sheets()] == [("active", 0), ("creation", 40)]


def test_a_players_new_character_waits_for_the_gm(new_table, visit):
    table = new_table("wanderstar")
    waiting = visit(table, "Sam").follow("Add my character").press("Add a character", character="Mara")
    assert "It waits for the GM" in waiting.text
    visit(table, "Robin", gm=True).follow("Desk").press("Approve")
    assert table.sheet("Mara").player == "Sam"


def test_without_a_gm_a_player_runs_the_session(ledger, visit):
    visit().follow("New campaign").press("Create", name="Solo", game="wanderstar", gm_less="true")
    table = Table(ledger.campaign("Solo"))
    mara = visit(table, "Sam").follow("Add a character").press("Add a character", character="Mara")
    party = mara.follow("Party").follow("Start session 1").press("Start a session")
    assert "Session 1 is over" in party.follow("End the session").press("Review").press("Confirm").text


def test_a_campaign_is_made_from_a_game_file(ledger, visit):
    form = visit().follow("New campaign")
    mistaken = form.press("Create", name="Dust", game="file", file=("tin.toml", GAME_FILE.replace(b"price", b"prize")))
    assert "prize" in mistaken.alert and mistaken.values("name") == ["Dust"]
    party = mistaken.press("Create", file=("tin.toml", GAME_FILE))
    assert "Tin Stars" in party.text and ledger.campaign("Dust").rules()["currency"] == "Grit"


def test_a_sample_is_played_once_and_then_opened(ledger, visit):
    home = visit()
    assert home.press("Wanderstar").url == home.press("Wanderstar").url
    assert [len(campaign.log()) > 20 for campaign in ledger.campaigns()] == [True]
