"""An evening of each game in Chromium, with the GM and two players in three browsers."""

import pytest

from tests.web.pages.evening import Evening, confirm, hears, sees, tap


@pytest.fixture
def sit_down(server, new_table, screen):
    """Sam plays Mara. Kim plays Jun, whose rolls the GM records."""

    def sit_down(game, balance, traits=None, started=True):
        table = new_table(game)
        table.veteran("Mara", balance, traits, player="Sam")
        table.veteran("Jun", 0, traits, player="Kim")
        if started:
            table.start()
        gm = screen(server.link(table, "Robin", gm=True), phone=False)
        evening = Evening(table, gm, screen(server.link(table, "Sam")), screen(server.link(table, "Kim"), number=2))
        return evening, table, gm, evening.player

    return sit_down


def answer(gm, question, who):
    row = gm.get_by_role("group", name=question, exact=True)
    (row.get_by_role("button") if who == "All" else row.get_by_label(who)).click()


def test_wanderstar(sit_down):
    traits = {"Piloting": "Trained", "Wanted": {"kind": "bane"}}
    evening, table, gm, sam = sit_down("wanderstar", 8, traits, started=False)
    evening.start()
    evening.player_rolls("Piloting", "failure")
    evening.gm_rolls("Jun", "Piloting", "failure")
    tap(sam, "Mara spends Momentum")
    sees(gm, "2", "#seat-id-2 .meter")
    tap(sam, "Invoke a Bane: Wanted")
    hears(gm, "Wanted")

    evening.begin_the_end()
    gm.locator("[name=recovery]").fill("The drive is Broken")
    evening.hand_in(sam, Piloting=12)
    evening.hand_in(evening.friend)
    sees(gm, "rolled 12", "#step-dice")
    recap = evening.end("Piloting rises to Experienced")
    sees(sam, "Mara can now buy", "[id^=result-]")
    assert "Mara: +2 XP" in recap and "The drive is Broken" in recap
    assert table.marks("Jun", "Piloting") == 0  # Hardwon rolled that die

    evening.buy("Piloting")
    sees(sam, "0 XP", ".purse")
    sam.locator(".purse").click()
    sees(sam, "Invoked the Bane Wanted", "dialog")
    assert table.level("Mara", "Piloting") == "Professional"


def test_gurps(sit_down):
    evening, table, gm, sam = sit_down("gurps-learning", 0, {"Riding": {"points": 1, "marks": 1}})
    evening.player_rolls("Riding", "failure")
    sees(gm, "Riding 2", "#seat-id-2")
    assert "2 marks" not in sam.content()
    evening.player_rolls("Riding", "failure")
    sees(sam, "1 CP restricted", ".purse")
    tap(sam, "Strike: Mara rolls Riding")
    sees(gm, "Riding 2", "#seat-id-2")
    evening.gm_rolls("Mara", "Riding", "failure")
    sam.get_by_label("Coached").check()
    evening.player_rolls("Climbing", "failure")
    sees(sam, "½ / 3", "#progress")

    evening.begin_the_end()
    assert "Mara: +2 CP" in evening.end()
    evening.buy("Riding")
    assert (table.trait("Mara", "Riding").points, table.balance("Mara")) == (2, 1)
    tap(sam, "Train", exact=True)
    sam.get_by_label("Skill", exact=False).first.select_option("Climbing")
    sees(sam, "$3,120", "#quotes")
    table.do("train", character="Mara", trait="Diplomacy")
    sees(sam, "Diplomacy", "#course")
    assert sam.get_by_label("Skill", exact=False).first.input_value() == "Climbing"


def test_void_pirates(sit_down):
    evening, table, gm, sam = sit_down("void-pirates", 4)
    tap(sam, "+1 success")
    sees(gm, "5 XP", "#seat-id-2")
    tap(gm, "Mara: +½ partial")
    sees(sam, "5½ XP", ".purse")
    tap(sam, "Buy", exact=True)
    sees(sam, "pending is closed")

    evening.begin_the_end()
    tap(sam, "Sheet", exact=True)
    assert "Mara: +1½ XP" in evening.end()
    evening.buy("Melee")
    assert (table.level("Mara", "Melee"), table.balance("Mara")) == (1, 0)


def test_twilight_2000(sit_down):
    evening, table, gm, _ = sit_down("twilight-2000", 2)
    evening.player_rolls("Recon", "success")
    evening.gm_rolls("Jun", "CUF", "success")

    evening.begin_the_end()
    gm.get_by_label("Won a fight").check()
    evening.hand_in(evening.player, "Overcame a dangerous event", "Risked their life for their buddy")
    evening.hand_in(evening.friend, CUF=1)
    evening.hand_in(evening.friend, EMP=2)
    sees(gm, "rolled 2", "#step-dice")
    answer(gm, "Travelled through a hex new to them", "All")
    answer(gm, "Risked their life for their buddy", "Mara")  # the GM has the last word
    gm.locator("#step-rest").get_by_label("Yes").check()
    recap = evening.end("Jun's CUF rises to C")
    assert "Mara: +3 XP" in recap and "Jun: +2 XP" in recap and "morale rises" in recap
    sees(evening.friend, "CUF: Rolled 1 on the CUF die: it rises to C")
    evening.buy("Recon")
    assert (table.level("Mara", "Recon"), table.balance("Mara")) == ("D", 0)


def test_wrath_and_glory(sit_down):
    evening, table, gm, sam = sit_down("wrath-and-glory", 10, started=False)
    evening.start()
    gm.locator("#seat-id-2").get_by_role("button", name="Complete objective").click()
    sees(sam, "3", ".meter")

    evening.begin_the_end()
    gm.locator("[name=quality][value=great]").check()
    assert "Mara: +12 XP" in evening.end()

    tap(sam, "Buy", exact=True)
    tap(sam, "Talent", exact=True)
    sam.get_by_label("Talent", exact=True).fill("Hardy")
    sam.get_by_label("Price").fill("20")
    tap(sam, "Review")
    confirm(sam, "Ask the GM")
    sees(gm, "1", "#to-settle")
    tap(gm, "Settle", exact=True)
    tap(gm, "Approve")
    sees(sam, "2 XP", ".purse")
    assert table.trait("Mara", "Hardy").kind == "talent"


def test_dungeon_world(sit_down):
    evening, table, gm, _ = sit_down("dungeon-world", 5)
    evening.player_rolls("Defy Danger", "failure")
    evening.gm_rolls("Jun", "DEX", "partial")
    evening.gm_rolls("Jun", "DEX", "partial")  # a second tap on the name stays with Jun
    evening.begin_the_end()
    evening.hand_in(evening.player, "bond")
    gm.locator("[name=events]").first.check()
    assert "Mara: +3 XP" in evening.end()
    evening.buy("Level")
    assert (table.level("Mara", "Level"), table.balance("Jun")) == (2, 1)


def test_call_of_cthulhu(sit_down):
    evening, table, gm, sam = sit_down("call-of-cthulhu", 0)
    sam.get_by_text("Roll something that isn't listed").click()
    sam.get_by_label("Its name").fill("Fighting (Sword)")
    tap(sam, "The new one: success")
    sees(sam, "marked", '[data-name="Fighting (Sword)"]')

    tap(gm, "Develop")
    gm.get_by_label("At end").check()
    gm.locator("#paper .primary").click()
    evening.begin_the_end()
    evening.hand_in(sam, **{"Fighting (Sword)": 80})
    evening.hand_in(sam, **{"Fighting (Sword) gain": 7})
    evening.end()
    sees(sam, "27", '[data-name="Fighting (Sword)"] .level')
    assert table.marks("Mara", "Fighting (Sword)") == 0


def test_forbidden_lands(sit_down):
    evening, table, gm, sam = sit_down("forbidden-lands", 3)
    evening.player_rolls("Scouting", "success")
    evening.begin_the_end()
    evening.hand_in(sam, "travel through a hex")
    assert "Mara: +2 XP" in evening.end()
    tap(gm, "Party")
    tap(gm, "Rest", exact=True)
    tap(gm, "Record", exact=True)
    hears(sam, "rest")
    evening.buy("Scouting")
    assert (table.level("Mara", "Scouting"), table.balance("Mara")) == (1, 0)


def test_dnd(sit_down):
    evening, _, gm, sam = sit_down("dnd-5e", 0)
    tap(gm, "Award XP")
    gm.get_by_label("Amount", exact=True).fill("350")
    gm.get_by_label("Reason").fill("The goblin caves")
    gm.keyboard.press("Enter")
    sees(sam, "Level 2", ".nameplate")
    evening.begin_the_end()
    assert "The goblin caves: +350" in evening.end()
