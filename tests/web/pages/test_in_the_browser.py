"""What the scripts promise, whatever the game."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.web.pages.evening import hears, sees, tap


@pytest.fixture
def sam(server, crew, screen):
    return screen(server.link(crew, "Sam"))


def rolls(table):
    return [entry.text for entry in table.log() if entry.action == "roll"]


@contextmanager
def script_held_back(page):
    """The next page shows before its script comes, as on a poor connection."""
    held = []
    page.wait_for_load_state()
    page.route("**/hardwon.js*", lambda route: held.append(route), times=1)
    yield
    while not held:
        page.wait_for_timeout(10)
    held[0].continue_()


def test_a_double_tap_records_once_and_so_does_a_tap_whose_answer_was_lost(crew, sam):
    sam.get_by_role("button", name="Piloting: success").dblclick()
    hears(sam, "Piloting: success")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    sam.route("**/do/roll", lose_the_answer, times=1)
    tap(sam, "Recon: failure", exact=True)
    hears(sam, "Recon: failure")
    expect(sam.locator("#outbox li")).to_have_count(0)  # it was sent again, and answered
    assert rolls(crew) == ["Mara rolls Piloting: success", "Mara rolls Recon: failure"]


def test_a_phone_that_slept_catches_up(crew, sam):
    set_hidden = """hidden => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    sam.evaluate(set_hidden, True)
    crew.award("Mara", 5)
    crew.roll("Mara", "Recon", "failure")
    sam.evaluate(set_hidden, False)
    sees(sam, "17 XP", ".purse")
    tap(sam, "Show more")
    expect(sam.get_by_text("Well played")).to_be_visible()


def test_news_leaves_what_is_being_typed_and_a_refusal_keeps_it(crew, sam):
    sam.get_by_text("Roll something that isn't listed").click()
    name = sam.get_by_label("Its name")
    name.fill("Xeno")
    crew.grant("Mara", "Biology", "Trained")
    sees(sam, "Trained", "#id-2-Biology")
    expect(name).to_be_focused()
    sam.keyboard.type("logy" * 60)
    sam.keyboard.press("Enter")  # which must not pick an outcome
    tap(sam, "The new one: failure")
    sees(sam, "200 characters", "[role=alert]")
    expect(name).to_have_value("Xeno" + "logy" * 60)
    tap(sam, "Dismiss")
    name.fill("<b>Xenology</b>")
    tap(sam, "The new one: failure")
    hears(sam, "Mara rolls <b>Xenology</b>: failure")
    assert len(rolls(crew)) == 1


def test_a_purchase_is_made_by_keyboard(crew, sam):
    tap(sam, "Buy", exact=True)
    sam.get_by_role("link", name="Buy Recon").focus()
    sam.keyboard.press("Enter")
    sees(sam, "Mara buys Recon", "dialog")
    for key in ("Tab", "Enter"):
        sam.keyboard.press(key)
    sees(sam, "2 XP", ".purse")


def test_rows_are_added_to_a_form_and_removed(server, crew, screen):
    gm = screen(server.link(crew, "Robin", gm=True))
    tap(gm, "Add a character")
    gm.get_by_label("Name", exact=True).fill("Oz")
    gm.get_by_text("Boons").click()
    for boon in ("Keen Eyes", "Lucky"):
        tap(gm, "Add boon")
        gm.keyboard.type(boon)
    tap(gm, "Remove")
    tap(gm, "Add a character")
    sees(gm, "Oz", "h1")
    assert list(crew.sheet("Oz").traits) == ["Lucky"]


def test_the_back_button_leads_from_a_review_to_what_was_typed(server, crew, screen):
    gm = screen(server.link(crew, "Robin", gm=True))
    tap(gm, "Award XP")
    gm.get_by_label("Jun").check()
    gm.get_by_role("textbox", name="Amount").fill("4")
    gm.get_by_label("Reason").fill("A daring rescue")
    tap(gm, "Review")
    sees(gm, "A daring rescue", "#review")
    gm.go_back()
    expect(gm.get_by_label("Reason")).to_have_value("A daring rescue")


def test_the_finder_narrows_a_long_list(server, new_table, screen):
    table = new_table("twilight-2000")
    table.veteran("Vera", player="Sam")
    sam = screen(server.link(table, "Sam"))
    tap(sam, "Buy", exact=True)
    sam.get_by_role("searchbox").fill("snip")
    table.award("Vera", 3)
    sees(sam, "3 XP", ".purse")
    expect(sam.locator("[data-name]:visible b")).to_have_text(["Sniper"])


def test_a_file_is_previewed_as_soon_as_it_is_chosen(server, crew, screen, tmp_path):
    gm = screen(server.link(crew, "Robin", gm=True))
    tap(gm, "Desk")
    tap(gm, "Import a spreadsheet")
    huge = tmp_path / "huge.csv"
    huge.write_bytes(b"1" * 21_000_000)
    gm.get_by_label("The spreadsheet").set_input_files(huge)
    sees(gm, "over the limit of 20 MB", "#preview")
    file = {"name": "log.csv", "mimeType": "text/csv", "buffer": b"Character,Old,XP\nMara,9,3\n"}
    gm.get_by_label("The spreadsheet").set_input_files(file)
    sees(gm, "15", "#outcome td")
    gm.get_by_label("What column C holds").select_option("ignore")
    gm.get_by_label("What column B holds").select_option("amount")
    sees(gm, "21", "#outcome td")
    tap(gm, "Import", exact=True)
    sees(gm, "Recorded 1 entry")
    assert crew.balance("Mara") == 21


def test_a_mended_file_that_is_chosen_again_gets_a_new_preview(server, crew, screen, tmp_path):
    gm, file = screen(server.link(crew, "Robin", gm=True)), tmp_path / "log.csv"
    tap(gm, "Desk")
    tap(gm, "Import a spreadsheet")
    for amount in (3, 5):
        file.write_text(f"Character,XP\nMara,{amount}\n")
        gm.get_by_label("The spreadsheet").set_input_files(file)
        sees(gm, str(12 + amount), "#outcome td")
    file.write_text("Character,XP\nMara,1000\n")  # which nobody has seen
    tap(gm, "Import", exact=True)
    sees(gm, "Recorded 1 entry")
    assert crew.balance("Mara") == 17


def test_the_finder_unfolds_what_it_finds_and_a_slow_plan_says_that_it_is_coming(server, new_table, screen):
    table = new_table("void-pirates")
    table.veteran("Rex", 0, {"Melee": 2}, player="Sam")
    sam = screen(server.link(table, "Sam"))
    tap(sam, "Buy", exact=True)
    sam.locator("#closed-skill > summary").click()  # folded away, around the fold of new skills
    sam.locator("#finder").fill("stea")
    sam.route("**/plan?*", lambda route: route.fulfill(status=204), times=1)  # no page comes
    tap(sam, "Plan for Stealth")
    expect(sam.locator("#working")).to_be_visible()


def test_what_was_chosen_or_typed_before_the_script_came_is_followed(server, new_table, screen):
    table = new_table("gurps-learning")
    table.veteran("Mara", 0, {"Riding": {"points": 1}, "Climbing": {"points": 1}}, player="Sam")
    sam = screen(server.link(table, "Sam"))
    with script_held_back(sam):
        tap(sam, "Buy", exact=True)
        sam.locator("#finder").fill("ridi")
    expect(sam.locator("[data-name]:visible b")).to_have_text(["Riding"])
    with script_held_back(sam):
        tap(sam, "Train", exact=True)
        sam.locator("select[name=trait]").select_option("Climbing")
        expect(sam.locator("#quotes")).not_to_contain_text("Private")
    sees(sam, "Private", "#quotes")


def test_a_file_that_was_chosen_before_the_script_came_is_previewed(server, crew, screen):
    gm = screen(server.link(crew, "Robin", gm=True))
    tap(gm, "Desk")
    with script_held_back(gm):
        tap(gm, "Import a spreadsheet")
        file = {"name": "log.csv", "mimeType": "text/csv", "buffer": b"Character,XP\nMara,3\n"}
        gm.get_by_label("The spreadsheet").set_input_files(file)
    sees(gm, "15", "#outcome td")
