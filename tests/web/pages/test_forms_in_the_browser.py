"""What forms do with scripts: following the campaign as they are filled in, finding names, and reading files."""

import json

import pytest
from playwright.sync_api import expect

from tests.games.gurps_sheets import sheet

pytestmark = pytest.mark.slow


def opened(screen, server, table, page, name="Gwen"):
    phone = screen(server.link(table, name, gm=True))
    phone.goto(f"{server.url}/c/{table.id}/{page}")
    return phone


def test_the_gm_sees_answers_and_dice_arrive_and_keeps_their_own_ticks(server, screen, new_table):
    table = new_table("twilight-2000")
    for character, player in (("Vera", "Sam"), ("Piotr", "Kim"), ("Anya", "Lee")):
        table.veteran(character, player=player)
    table.start()
    for character in ("Vera", "Piotr"):
        table.roll(character, "CUF", "success")
    gm = opened(screen, server, table, "do/end-session")

    def tick(character, question):
        return gm.locator(f"[name='answers.{character}'][value='{question}']")

    tick("id-2", "new-hex").check()
    table.as_player("Sam").do("answer", character="Vera", answers=["danger"], dice={"CUF": 2})
    expect(tick("id-2", "danger")).to_be_checked()
    expect(gm.locator("#step-dice")).to_contain_text("rolled 2")

    gm.get_by_label("Piotr · CUF").fill("1")
    gm.keyboard.press("Tab")
    expect(gm.get_by_label("Piotr · EMP")).to_be_visible()

    gm.get_by_label("Anya was away").click()
    gm.get_by_role("button", name="Confirm").click()
    expect(tick("id-4", "danger")).to_have_count(0)
    expect(tick("id-2", "new-hex")).to_be_checked()

    gm.get_by_role("button", name="Review").click()
    gm.get_by_role("button", name="Confirm").click()
    gm.wait_for_url("**/recap/*")
    assert (table.balance("Vera") - table.balance("Piotr"), table.balance("Anya")) == (2, 0)


def test_an_open_review_follows_the_campaign(server, screen, crew):
    roll = crew.roll("Mara", "Piloting", "failure")
    gm = opened(screen, server, crew, "do/end-session")
    gm.get_by_role("button", name="Review").click()
    expect(gm.locator("#review")).to_contain_text("Mara: Piloting")
    crew.strike(roll)
    expect(gm.locator("#changed")).to_be_visible()
    crew.end()
    expect(gm.get_by_role("alert")).to_contain_text("No session is open")
    expect(gm.get_by_role("button", name="Confirm")).to_have_count(0)


def test_a_roster_is_found_by_typing(server, screen, new_table):
    table = new_table("dnd-5e")
    for name in ("Bors", "Borghild", "Wren", *(f"Hero {number}" for number in range(9))):
        table.veteran(name)
    gm = opened(screen, server, table, "do/start-session")
    day = gm.get_by_label("Date").input_value()
    gm.get_by_label("Find a character").fill("bor")
    gm.get_by_role("button", name="Borghild").click()
    gm.get_by_label("Find a character").fill("wr")
    gm.keyboard.press("Enter")
    expect(gm.get_by_label("Wren")).to_be_checked()
    gm.get_by_role("button", name="Start a session").click()
    expect(gm.locator("#status")).to_contain_text("Session 1")
    assert day and [(each.present, each.date) for each in table.sessions()] == [(["Borghild", "Wren"], day)]

    gm.get_by_role("link", name="End the session").click()
    gm.get_by_text("Hand out rewards").click()
    gm.get_by_label("XP for those present").fill("50")
    gm.get_by_label("Who else was there?").fill("bors")
    gm.get_by_role("link", name="Bors").click()
    gm.get_by_role("button", name="Confirm").click()
    expect(gm.get_by_label("Bors was away")).to_be_visible()
    gm.get_by_role("button", name="Review").click()
    expect(gm.locator("#steps")).to_contain_text("50 XP to Borghild, Wren and Bors")


def test_the_points_left_follow_the_choices(server, screen, new_table):
    gm = opened(screen, server, new_table("wrath-and-glory", tier=1), "do/add")
    gm.get_by_label("Strength", exact=True).fill("3")
    gm.keyboard.press("Tab")
    expect(gm.locator("#budget")).to_contain_text("Left90")


def test_a_file_that_is_mended_and_chosen_again_is_read_again(server, screen, new_table, tmp_path):
    gm, path, document = opened(screen, server, new_table("gurps-learning"), "sheet-file"), tmp_path / "a.gcs", sheet()
    for name in ("Brannoc", "Ysolde"):
        document["profile"]["name"] = name
        path.write_text(json.dumps(document))
        gm.locator("#file").set_input_files(path)
        expect(gm.locator("#preview")).to_contain_text(name)
