"""Tables, accounts, asking and a player's part in the end, from the Advancement window."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


@pytest.fixture
def unit(new_table, foundry):
    """Twilight: 2000, where Sam plays Vera and Kim plays Olek."""
    table = new_table("twilight-2000")
    table.veteran("Vera", 5, player="Sam")
    table.veteran("Olek", player="Kim")
    foundry.stage("t2k4e", Vera="Sam", Olek="Kim")
    return table


def seated(tab, character):
    tab.page.wait_for_function("id => game.settings.get('hardwon', 'seating').sessions[id]", arg=character)


def test_players_give_their_own_answers_and_dice_and_the_gm_has_the_last_word(foundry, unit):
    unit.start()
    for character in ("Vera", "Olek"):
        unit.roll(character, "CUF", "success")
    robin, sam = foundry.connect(unit), foundry.join("Sam")
    gm = robin.open("Session")
    robin.press("Ask the players for their part")
    sam.page.get_by_role("button", name="Open your part").click()
    sam.window.get_by_label("Overcame a dangerous event").check()
    sam.window.get_by_label("CUF").fill("1")
    sam.press("Send to the GM")
    expect(sam.window).to_contain_text("Rolled 1 for CUF")
    sam.press("Roll for me")  # which the first die made due
    expect(sam.window).to_contain_text("Nothing more is asked")
    expect(gm.get_by_role("listitem")).to_contain_text(["Ready", "Not yet"])
    danger = gm.get_by_role("group", name="Overcame a dangerous event")
    expect(danger.get_by_label("Vera")).to_be_checked()

    danger.get_by_label("Olek").check()
    robin.press("End the session")
    expect(gm.get_by_label("Vera's CUF")).to_have_value("1")
    gm.get_by_label("Olek's CUF").fill("4")
    gm.get_by_label("Olek's CUF").blur()
    expect(gm.get_by_label("Olek's CUF")).to_have_attribute("value", "4")

    # What the GM has not seen is not recorded.
    unit.award("Olek", 1)
    unit.as_player("Sam").do("answer", character="Vera", answers=[])
    expect(gm).to_contain_text("This has changed since you first saw it")
    robin.press("Confirm")
    expect(gm.get_by_role("status")).to_contain_text("Olek rolls 4 for CUF")
    assert (unit.balance("Vera"), unit.balance("Olek")) == (6, 3)
    assert {entry.by for entry in unit.log() if entry.action == "answer"} == {"Sam"}


def test_a_player_spends_buys_at_the_price_seen_and_asks(foundry, new_table):
    table = new_table("wanderstar", accounts=["Gold"], approval="none")
    table.veteran("Mara", 30, player="Sam")
    table.veteran("Jun", player="Kim")
    table.award("Mara", 50, account="Gold")
    foundry.stage("other", Mara="Sam", Jun="Kim")
    robin, sam = foundry.connect(table), foundry.join("Sam")
    window = sam.open()
    window.get_by_text("Spend Gold").click()
    window.get_by_label("What for").fill("A <b>map</b>")
    for amount, told in (("80", "50"), ("12.5", "A <b>map</b>")):
        window.get_by_label("Gold spent").fill(amount)
        sam.press("Spend")
        expect(window.get_by_role("status")).to_contain_text(told)
    expect(window.locator(".hardwon-tiles p")).to_have_text(["30 XP", "37.5 Gold"])

    sam.review("Buy Biology for 10 XP")
    assert (table.balance("Mara"), table.log()[-1].by) == (20, "Sam")

    # This one is confirmed while Hardwon is away, and its price has changed when it arrives.
    window.get_by_text("New traits").click()
    sam.press("Buy Piloting for 10 XP")
    expect(window.get_by_role("button", name="Confirm")).to_be_visible()
    foundry.cable.stall()
    sam.press("Confirm")
    table.grant("Mara", "Piloting", "Trained")
    foundry.cable.mend()
    expect(sam.page.locator(".hardwon-roll").last).to_contain_text("refused")
    assert table.balance("Mara") == 20

    for reason in ("A scene in town", "A mistake"):
        sam.open("Ask").get_by_label("Amount").fill("2")
        window.get_by_label("Reason").fill(reason)
        sam.review("Review", "Ask the GM")
    sam.review("Withdraw: Request: 2 XP to Mara: A mistake")
    expect(window.get_by_role("listitem")).to_have_count(1)
    expect(robin.open("Actions")).to_contain_text("2 XP to Mara: A scene in town")
    table.do("approve", entry=table.requests()[0].entry)
    expect(sam.open("Character")).to_contain_text("22 XP")

    window.get_by_label("Character").select_option("Jun")
    expect(window).to_contain_text("0 Gold")
    expect(window.get_by_text("Spend Gold")).to_have_count(0)


def test_a_world_plays_its_own_table_of_a_community(foundry, new_table):
    table = new_table("wrath-and-glory")
    for number in range(12):
        table.veteran(f"Trooper {number}")
    table.veteran("Kell", player="Sam")
    table.start(table="North", present=["Trooper 0"])
    foundry.stage("wrath-and-glory", Kell="Sam")
    robin = foundry.connect(table)
    window = robin.open("Session")
    window.get_by_label("Table", exact=True).fill("South")
    expect(window.get_by_role("checkbox")).to_have_count(0)
    for typed, name in (("kel", "Kell"), ("11", "Trooper 11")):
        window.get_by_label("Find a character").fill(typed)
        window.get_by_label(name).check()
    robin.press("Start the session")
    expect(window).to_contain_text("Session 2 at South")

    robin.open("Actions").get_by_label("Amount").fill("5")
    window.get_by_label("Reason").fill("The relic")
    robin.review("Review")
    assert [table.balance(name) for name in ("Kell", "Trooper 11", "Trooper 0")] == [5, 5, 0]

    table.end(table="North")
    robin.open("Session")
    robin.review("End the session")
    expect(robin.notices).to_contain_text(["Session 2", "Session 2"])
    expect(robin.notices.filter(has_text="Session 1")).to_have_count(0)


def test_a_roll_that_misses_the_end_of_its_session_is_counted_there(foundry, unit):
    unit.start()
    robin, sam = foundry.connect(unit), foundry.join("Sam")
    seated(sam, "id-2")
    foundry.cable.cut()
    late = sam.play("roll", actor="vera", title="Spaning", base=[7])
    gms = robin.play("roll", actor="olek", title="Spaning", base=[7])
    end = unit.end()
    unit.start()
    foundry.cable.mend()
    robin.recorded(gms)
    expect(sam.footer(late)).to_contain_text("as its session had ended")
    assert [(entry.by, entry.pending) for entry in unit.log()[-2:]] == [("Sam", True), ("Robin", False)]
    assert unit.log()[-1].before == end.entry
