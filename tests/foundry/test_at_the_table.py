"""The module in Chromium, between a real Hardwon and a stand-in for Foundry."""

import json

import pytest
from playwright.sync_api import expect

from tests.games import gurps_sheets

pytestmark = pytest.mark.slow

LEARNS = "learns from failure: 1 CP for Broadsword"


def skill(name, outcome="failure", actor="brannoc", **more):
    action = {"type": "skill-spell", "name": name}
    return {"actor": actor, "thing": name, "formula": f'Sk:"{name}"', "action": action, "outcome": outcome, **more}


def attack(name, usage):
    action = {"type": "attack", "name": f"{name} ({usage})", "isMelee": True, "isRanged": False}
    return {**skill(name), "formula": f'M:"{name} ({usage})"', "action": action}


def attribute(name):
    action = {"type": "attribute", "name": name, "path": f"attributes.{name}.value"}
    return {**skill(name), "formula": name, "action": action}


def rolls(table):
    return [entry.text for entry in table.log() if entry.action == "roll" and not entry.struck]


@pytest.fixture
def gurps(new_table, foundry, tmp_path):
    """Sam plays Brannoc, who came from GCS with 5 CP, and Kim plays Wren."""
    table, file, sheet = new_table("gurps-learning"), tmp_path / "brannoc.gcs", gurps_sheets.sheet()
    sheet["profile"]["player_name"] = "Sam"
    file.write_text(json.dumps(sheet), encoding="utf-8")
    table.do("approve", entry=table.as_player("Sam").import_sheet(file).entry)
    table.add("Wren", {"Knife": 11}, player="Kim")
    foundry.stage("gurps", Brannoc="Sam", Wren="Kim", Bandit=None)
    return table


def test_an_evening(foundry, gurps):
    robin, sam = foundry.connect(gurps), foundry.join("Sam")
    robin.open("Session")
    robin.press("Start the session")
    expect(sam.notices).to_have_text(["Session 1 begins"])
    window = sam.open()
    expect(window).to_contain_text("5 CP")

    # A Self Roll does nothing, and neither do damage and an unlinked actor's rolls.
    sam.play("damage", actor="brannoc")
    robin.play("roll", **skill("Broadsword", actor="bandit"))
    practice = sam.recorded(sam.play("roll", **skill("Broadsword", mode="selfroll")))
    expect(sam.footer(practice)).to_contain_text("practice")
    assert (rolls(gurps), gurps.marks("Brannoc", "Broadsword")) == (["Brannoc rolls Broadsword: failure (practice)"], 0)

    # Three failures, one of them with the sabre, announce one CP. Deleting a message is not a strike.
    sam.delete(sam.recorded(sam.play("roll", **skill("Broadsword"))))
    sam.play("roll", **attack("Sabre", "Swing"))
    third = sam.recorded(sam.play("roll", **skill("Broadsword")))
    expect(window).to_contain_text("1 CP restricted")
    for tab in (robin, sam):
        expect(tab.notices.filter(has_text=LEARNS)).to_have_count(1)

    sam.strike(third)
    expect(robin.footer(third)).to_have_text("Hardwon: struck")
    expect(window).not_to_contain_text("CP restricted")
    assert (gurps.marks("Brannoc", "Broadsword"), gurps.log()[-1].by) == (2, "Sam")

    # The connection drops just as the server records a roll. Two more are made, and one message is deleted.
    foundry.cable.fray()
    tracked = [sam.play("roll", **skill("Tracking", outcome)) for outcome in ("failure", "success", "failure")]
    expect(robin.banner).to_have_text("Hardwon can't be reached: 3 rolls queued")
    assert len(rolls(gurps)) == 4
    sam.delete(tracked[1])
    robin.page.reload()
    expect(robin.banner).to_have_text("Hardwon can't be reached: 3 rolls queued")
    foundry.cable.mend()
    sam.recorded(tracked[2])
    expect(robin.banner).to_be_hidden()
    assert rolls(gurps)[3:] == [f"Brannoc rolls Tracking: {outcome}" for outcome in ("failure", "success", "failure")]

    robin.open("Session")
    robin.review("End the session")
    expect(robin.window).to_contain_text("No session is open")
    expect(window).to_contain_text("6 CP")

    # Sam spends 8 CP in GCS, and has 6.
    sheet = gurps_sheets.sheet()
    gurps_sheets.spend(sheet, "Broadsword", 16, level=16)
    sam.play("importFile", actor="brannoc", text=json.dumps(sheet), name="brannoc.gcs")
    expect(window).to_contain_text("-2 CP")
    (overdrawn,) = gurps.findings()
    expect(robin.notices.filter(has_text=overdrawn.message)).to_have_count(1)
    kim = foundry.join("Kim")
    expect(kim.notices.filter(has_text=LEARNS)).to_have_count(1)
    expect(kim.notices.filter(has_text=overdrawn.message)).to_have_count(0)
    expect(kim.footer(tracked[2])).to_have_count(0)

    # An import that isn't of a GCS file can't be reconciled, and says so.
    sam.play("importFile", actor="brannoc", text="<xml/>", name="brannoc.xml")
    expect(robin.notices.last).to_contain_text("Hardwon didn't get the file")
    expect(robin.notices.filter(has_text="didn't get")).to_have_count(1)

    # Sam's roll belongs to a session that is over, so only the GM can strike it.
    sam.strike(tracked[2])
    expect(sam.notices.last).to_contain_text("only their own rolls")
    robin.strike(tracked[2])
    expect(sam.footer(tracked[2])).to_have_text("Hardwon: struck")
    assert foundry.token not in foundry.heard_by_all()


def test_a_roll_that_cannot_be_placed_waits_for_the_gm_who_is_asked_once(foundry, gurps):
    robin, sam = foundry.connect(gurps), foundry.join("Sam")
    early = sam.play("roll", **skill("Tracking"))
    robin.banner.get_by_text("1 question").click()
    expect(robin.window).to_contain_text("No session is open")
    gurps.start()
    robin.press("Record")
    sam.recorded(early)

    swings = [sam.play("roll", **attack("<i>Club</i>", usage)) for usage in ("Swing", "Thrust")]
    expect(robin.banner).to_have_text("Hardwon has 2 questions for you")
    expect(sam.footer(swings[0])).to_have_text("Hardwon: not recorded yet")
    expect(robin.window).to_contain_text("Brannoc rolls <i>Club</i>: failure")
    robin.window.get_by_label("It counts for").first.fill("Broadsword")
    sam.recorded(sam.play("roll", **skill("Tracking", "success")))  # the window is drawn again meanwhile
    robin.press("Record")
    sam.recorded(swings[1])
    sam.recorded(sam.play("roll", **attack("<i>Club</i>", "Swing")))
    assert gurps.trait("Brannoc", "Broadsword").restricted == 1

    dodge = {**skill("DODGE"), "action": {"type": "attribute", "name": "DODGE", "path": "currentdodge"}}
    sam.play("roll", **dodge)
    expect(robin.window).to_contain_text("Brannoc rolls DODGE")
    robin.press("Leave out")
    expect(robin.banner).to_be_hidden()
    expect(sam.footer(sam.play("roll", **dodge))).to_have_count(0)

    robin.open("Setup")
    robin.window.get_by_label("Foundry's attribute").fill("iq")
    robin.window.get_by_label("Hardwon's", exact=True).fill("Per")
    robin.press("Add the alias")
    expect(robin.window).to_contain_text("iq counts for Per")
    sam.recorded(sam.play("roll", **attribute("IQ")))
    assert rolls(gurps)[5:] == ["Brannoc rolls Per: failure"]


def test_blind_rolls_and_marks_stay_hidden(foundry, gurps):
    gurps.start()
    robin, sam = foundry.connect(gurps), foundry.join("Sam")
    for _ in range(3):
        sam.recorded(sam.play("roll", **skill("Broadsword", mode="blindroll")))
    expect(robin.notices).to_contain_text([LEARNS])
    expect(sam.notices).to_have_count(0)
    assert gurps.as_player("Sam").log()[-1].text == "Brannoc rolls Broadsword blind"

    # A roll at default, with a trainer at hand, is the only kind whose marks a player sees.
    sam.recorded(sam.play("roll", **skill("Tracking")))
    sam.open().get_by_label("A trainer coaches the rolls").check()
    sam.page.wait_for_function("game.actors.get('brannoc').flags.hardwon?.coached")
    dx = {**attribute("DX")["action"], "mod": "-5"}
    default = {**attribute("DX"), "formula": "S:Stealth|DX-5", "action": {**skill("Stealth")["action"], "next": dx}}
    sam.play("roll", **default)
    expect(sam.window).to_contain_text("Learning Stealth0.5 of 3")

    asking = (
        "route => game.users.get('Robin').query('hardwon.ask', {route, params: {character: 'Brannoc'}, player: ''})"
    )
    brannoc = sam.page.evaluate(asking, "sheet")["answer"]
    assert (brannoc["traits"]["Tracking"]["marks"], gurps.marks("Brannoc", "Tracking")) == (None, 1)
    assert list(sam.page.evaluate(asking, "findings")) == ["error"]
    assert '"marks": 1' not in foundry.heard_by_all()


@pytest.mark.parametrize("locks", [True, False])
def test_two_tabs_record_and_announce_once(foundry, gurps, locks):
    gurps.start()
    first, second, sam = foundry.connect(gurps, locks=locks), foundry.join("Robin", locks), foundry.join("Sam")
    for _ in range(3):
        sam.recorded(sam.play("roll", **skill("Broadsword")))
    first.page.close()
    sam.recorded(sam.play("roll", **skill("Tracking")))

    # While the GM is away, a roll waits in the chat and a notice in the feed.
    second.leave()
    late = sam.play("roll", **skill("Tracking"))
    gurps.do("train", character="Wren", trait="Diplomacy")
    expect(sam.open()).to_contain_text("needs Robin to be online")
    foundry.join("Robin", locks)
    sam.recorded(late)
    expect(sam.notices).to_contain_text([LEARNS, "Wren starts training Diplomacy"])
    assert (sam.notices.count(), len(rolls(gurps))) == (2, 5)


def test_another_campaign_inherits_no_roll_and_no_strike_button(foundry, gurps, new_table):
    gurps.start()
    robin, other = foundry.connect(gurps), new_table("gurps-learning")
    other.add("Brannoc")
    other.start()
    robin.play("roll", **skill("Juggling"))
    tried = robin.recorded(robin.play("roll", **skill("Broadsword")))
    robin.press("Disconnect")
    robin.window.get_by_label("Invitation link").fill(foundry.link(other))
    robin.press("Connect")
    expect(robin.window).to_contain_text(f"{other.name}, as Robin")
    robin.page.reload()
    expect(robin.open("Session")).to_contain_text("their rolls aren't recorded: Wren")
    robin.recorded(robin.play("roll", **skill("Knife")))
    assert (robin.footer(tried).count(), robin.banner.count(), rolls(other)) == (0, 0, ["Brannoc rolls Knife: failure"])


def test_the_gm_is_told_once_that_game_aid_1_passes_on_no_file(foundry, gurps):
    foundry.stage("gurps", "1.0.0", Brannoc="Sam")
    robin = foundry.join("Robin")
    expect(robin.notices).to_contain_text(["With GURPS Game Aid 1.0.0, Hardwon doesn't get the file"])
    robin.page.reload()
    expect(robin.notices).to_have_count(1)


def test_a_sheet_with_another_name_waits_until_the_gm_says_that_it_is_no_copy(foundry, gurps):
    robin, sheet = foundry.connect(gurps), gurps_sheets.sheet()
    sheet["profile"]["name"] = "Osric"
    robin.play("importFile", actor="brannoc", text=json.dumps(sheet), name="osric.gcs")
    robin.banner.get_by_text("1 question").click()
    robin.window.get_by_label("Renamed").check()
    robin.press("Record")
    expect(robin.notices.filter(has_text="is called Osric in GCS")).to_have_count(1)


def test_the_gm_starts_training_and_logs_downtime(foundry, gurps):
    robin, kim = foundry.connect(gurps), foundry.join("Kim")
    robin.open("Character").get_by_label("Character").select_option("Wren")
    for tab in (kim, robin):
        tab.open("Training").get_by_label("Trait", exact=True).fill("Diplomacy")
        tab.window.get_by_label("Intensity").select_option("half")
        tab.press("Show prices")
        expect(tab.window).to_contain_text("Fee: $6,240")
    expect(kim.window.get_by_role("button", name="Start")).to_have_count(0)
    kim.review("Ask for it: Private", "Ask the GM")
    assert [request.by for request in gurps.requests()] == ["Kim"]
    robin.review("Start: Private")
    expect(kim.notices).to_contain_text(["Wren starts training Diplomacy"])

    # The first answer is lost, and the GM presses again.
    robin.open("Actions").get_by_label("Action").select_option("downtime")
    robin.window.get_by_label("Weeks").fill("2")
    robin.press("Review")
    expect(robin.window.get_by_role("heading")).to_contain_text(["Downtime of 2 weeks"])
    foundry.cable.fray()
    robin.press("Confirm")
    expect(robin.window.get_by_role("status")).to_contain_text("doesn't answer")
    foundry.cable.mend()
    robin.press("Confirm")
    expect(robin.window.get_by_role("status")).to_contain_text("Downtime of 2 weeks")
    expect(kim.open("Character")).to_contain_text("Hours of Diplomacy60 of 240")


def test_twilight_pushes_replace_rolls_and_coolness_counts(foundry, new_table):
    table = new_table("twilight-2000")
    table.veteran("Vera", player="Sam")
    table.start()
    foundry.stage("t2k4e", Vera={"owner": "Sam", "items": [{"id": "akm", "system": {"skill": "rangedCombat"}}]})
    robin, sam = foundry.connect(table), foundry.join("Sam")

    def roll(title, base, **more):
        return sam.play("roll", actor="vera", title=title, base=base, **more)

    failed = sam.recorded(roll("Spaning (Vera)", [2, 3]))
    pushed = sam.recorded(sam.play("push", message=failed, base=[7, 3]))
    assert (rolls(table), table.marks("Vera", "Recon")) == (["Vera rolls Recon: success"], 1)
    sam.strike(pushed)
    expect(sam.footer(pushed)).to_have_text("Hardwon: struck")
    assert table.marks("Vera", "Recon") == 0

    # This push comes before Hardwon has heard of the roll, and the system makes it public.
    foundry.cable.cut()
    pushed = sam.play("push", message=roll("Spaning", [2, 3], mode="selfroll"), base=[8, 8])
    expect(robin.banner).to_have_text("Hardwon can't be reached: 1 roll queued")
    foundry.cable.mend()
    roll("Anfall: AKM", [2, 3], ammo=[6], item="akm")
    roll("Styrka", [6])
    sam.recorded(roll(None, [9]))
    told = ["Recon: success (practice)", "Ranged Combat: failure", "STR: success", "CUF: success"]
    assert rolls(table) == [f"Vera rolls {each}" for each in told]
    assert table.preview("end-session").details["dice_needed"] == {"Vera": ["CUF"]}

    # The only GM's Self Roll and private roll are the same whisper.
    # The dialog's first choice, "roll", stands for the chat's own mode.
    robin.page.evaluate("game.settings.set('core', 'rollMode', 'selfroll')")
    for mode, remark in (("selfroll", " (practice)"), ("gmroll", ""), ("roll", " (practice)")):
        robin.recorded(robin.play("roll", actor="vera", title="Styrka", base=[2], mode=mode))
        assert rolls(table)[-1] == f"Vera rolls STR: failure{remark}"

    window = robin.open("Session")
    window.get_by_role("group", name="Overcame a dangerous event").get_by_label("Vera").check()
    robin.review("End the session")
    expect(window.get_by_role("status")).to_contain_text("for CUF")
    expect(sam.open().locator(".hardwon-tiles")).to_have_text("2 XP")


def test_wrath_and_glory_has_the_window_and_the_chat(foundry, new_table, start_server):
    table = new_table("wrath-and-glory")
    table.veteran("[/r 1d6] <b>Kell</b>", player="Sam")
    foundry.stage("wrath-and-glory", Kell="Sam")
    robin = foundry.join("Robin")
    robin.banner.click()
    mistakes = {
        "abc123": "not an invitation link",
        foundry.link(table, "Sam", gm=False): "for a player, Sam",
        foundry.server.owner_link(): "the owner's link",
        f"{foundry.cable.url}/join/abc123": "the token is wrong",
        f"{start_server().url}/join/abc123": f"--allow-origin {foundry.world.url}",
    }
    for link, complaint in mistakes.items():
        robin.window.get_by_label("Invitation link").fill(link)
        robin.press("Connect")
        expect(robin.window.get_by_role("status")).to_contain_text(complaint)
    robin.window.get_by_label("Invitation link").fill(foundry.link(table))
    robin.press("Connect")
    robin.window.get_by_label("Kell").select_option(index=1)
    robin.open("Session")
    robin.press("Start the session")
    robin.review("End the session")
    expect(robin.window).to_contain_text("No session is open")
    balance = table.sheets()[0].balance
    assert balance > 0
    expect(robin.open("Character").locator(".hardwon-tiles")).to_have_text(f"{balance} XP")
    table.do("strike", entry=table.log()[-1].entry)
    expect(robin.notices.last).to_contain_text("［/r 1d6］ <b>Kell</b>")
