"""Later imports: what is charged, refunded and reported."""

from random import Random

import pytest

from tests.games.gurps_sheets import delete, row, sheet, skill, spend, trait
from tests.games.gurps_tables import GcsTable


@pytest.fixture
def empty(new_table, tmp_path):
    return GcsTable(new_table("gurps-learning"), tmp_path)


@pytest.fixture
def gcs():
    return sheet()


@pytest.fixture
def t(empty, gcs):
    """Sam's Brannoc, a session after his first import, with 26 CP."""
    empty.bring(gcs)
    empty.do("assign", character="Brannoc", player="Sam")
    empty.award("Brannoc", 20)
    empty.play()
    return empty


def statement(receipt):
    return [tuple(line.values()) for line in receipt.details["statement"]]


def test_the_statement_has_each_change_and_what_paid_for_it(t, gcs):
    t.award("Brannoc", 1, trait="Broadsword")
    t.buy("Brannoc", "Shield")
    spend(gcs, "Broadsword", 12, level=15)
    spend(gcs, "Shield", 8, level=15)
    spend(gcs, "Tracking", 2, level=10)
    delete(gcs, "Bad Temper")
    preview, receipt = t.bring(gcs, preview=True), t.bring(gcs)
    assert statement(receipt) == [
        ("Broadsword", 8, 12, "bought", 1, 3),
        ("Shield (Buckler)", 8, 8, "already in the ledger", None, None),
        ("Tracking", 4, 2, "doesn't match", None, None),
        ("Bad Temper", -10, None, "bought off", None, 10),
    ]
    assert receipt.notices == [
        "Brannoc spends 14 CP in GCS: Broadsword and Bad Temper",
        "In GCS, add an entry of +22 to the Points Record of Brannoc's sheet",
    ]
    assert preview == receipt.model_copy(update={"entry": None})
    assert (t.balance("Brannoc"), receipt.details["gcs_total"], t.level("Brannoc", "Tracking")) == (9, 102, 11)
    assert statement(t.bring(gcs)) == [("Tracking", 4, 2, "doesn't match", None, None)]


def test_points_moved_at_no_net_cost_are_still_charged(t, gcs):
    delete(gcs, "Tracking")
    gcs["skills"].append(skill("Stealth", "dx/a", 4, 13))
    t.bring(gcs)
    assert (t.balance("Brannoc"), t.points("Tracking"), t.mismatches()) == (22, 4, ["Tracking"])


def test_a_mismatch_lasts_until_the_ledger_agrees_or_the_gm_dismisses_it(t, gcs):
    row(gcs, "Luck")["disabled"] = True
    spend(gcs, "st", 0, level=10)
    gcs["traits"] += [trait("Greed", -15), trait("Ritual Magery", 5)]
    entry = t.bring(gcs).entry
    assert (t.balance("Brannoc"), t.derived("Brannoc")["point_total"], t.level("Brannoc", "ST")) == (26, 75, 11)
    assert t.mismatches() == ["ST", "Greed", "Ritual Magery", "Luck"]
    assert all("in GCS" in finding.message for finding in t.as_player("Sam").findings())
    t.grant("Brannoc", "ST", 10)
    t.grant("Brannoc", "Greed", kind="disadvantage", points=-15)
    t.do("remove", character="Brannoc", trait="Luck", reason="Ran out")
    t.do("dismiss", entry=entry, trait="Ritual Magery")
    assert t.findings() == []
    t.bring(gcs)
    assert (t.balance("Brannoc"), t.mismatches()) == (26, ["Ritual Magery"])


def test_a_skill_follows_the_ledgers_attribute_while_the_sheet_lags(t, gcs):
    t.buy("Brannoc", "DX")
    t.bring(gcs)
    assert (t.level("Brannoc", "DX"), t.level("Brannoc", "Broadsword"), t.mismatches()) == (13, 15, ["DX"])


def test_a_granted_disadvantage_is_not_bought_off_by_a_sheet_that_never_had_it(t, gcs):
    t.grant("Brannoc", "Enemy", kind="disadvantage", points=-10)
    t.bring(gcs)
    assert (t.balance("Brannoc"), t.mismatches()) == (26, ["Enemy"])
    gcs["traits"].append(trait("Enemy", -10))
    t.bring(gcs)
    delete(gcs, "Enemy")
    t.bring(gcs)
    assert (t.balance("Brannoc"), t.points("Enemy"), t.findings()) == (16, None, [])


def test_a_disadvantage_that_comes_back_is_not_bought_off_twice(t, gcs):
    t.buy("Brannoc", "Bad Temper")
    delete(gcs, "Bad Temper")
    t.bring(gcs)
    t.grant("Brannoc", "Bad Temper", kind="disadvantage", points=-10)
    t.bring(gcs)
    assert (t.balance("Brannoc"), t.mismatches()) == (16, ["Bad Temper"])


def test_what_the_story_took_is_charged_with_a_word_of_warning(t, gcs):
    t.do("remove", character="Brannoc", trait="Luck", reason="Cursed")
    assert statement(t.bring(gcs)) == [("Luck", None, 15, "bought; the GM had taken these points away", None, 15)]
    delete(gcs, "Luck")
    t.bring(gcs)
    assert (t.balance("Brannoc"), t.points("Luck"), t.findings()) == (26, None, [])


def test_magery_rises_neither_by_points_nor_by_renaming(t, gcs):
    t.grant("Brannoc", "Magery", points=5)
    gcs["traits"].append(trait("Magery", 15))
    row(gcs, "Luck")["name"] = "Ritual Magery"
    t.bring(gcs)
    t.bring(gcs)
    assert (t.balance("Brannoc"), t.points("Magery"), t.points("Ritual Magery")) == (26, 5, None)
    assert t.mismatches() == ["Ritual Magery", "Magery", "Luck"]


def test_an_overspend_is_mended_by_going_back_to_the_old_sheet(t, gcs):
    t.award("Brannoc", 2, trait="Broadsword")
    before = t.sheet("Brannoc")
    spend(gcs, "Broadsword", 12, level=15)
    spend(gcs, "st", 30, level=13)
    delete(gcs, "Bad Temper")
    gcs["traits"].append(trait("Fit", 5))
    assert [finding.code for finding in t.bring(gcs).findings] == ["overdrawn"]
    assert t.bring(sheet()).details["refunded"] == 39
    assert (t.sheet("Brannoc"), t.findings()) == (before, [])


def test_only_what_was_imported_since_the_session_started_is_refunded(t, gcs):
    spend(gcs, "Broadsword", 12, level=15)
    t.bring(gcs)
    t.buy("Brannoc", "Broadsword")
    t.bring(gcs)
    assert (t.balance("Brannoc"), t.points("Broadsword"), t.mismatches()) == (18, 16, ["Broadsword"])
    spend(gcs, "Broadsword", 4, level=13)
    t.bring(gcs)
    assert (t.balance("Brannoc"), t.points("Broadsword"), t.mismatches()) == (22, 12, ["Broadsword"])


def test_a_new_session_ends_refunds_even_for_the_absent(t, gcs):
    t.veteran("Pia")
    spend(gcs, "Broadsword", 12, level=15)
    t.bring(gcs)
    t.start(present=["Pia"])
    t.bring(sheet())
    assert (t.balance("Brannoc"), t.mismatches()) == (22, ["Broadsword"])


def test_an_overspent_first_sheet_gets_no_cp_for_points_that_it_never_had(empty, gcs):
    gcs["total_points"] = 70
    empty.bring(gcs)
    empty.bring(gcs)
    assert (empty.balance("Brannoc"), empty.finding_codes()) == (0, ["mismatch"])
    delete(gcs, "Luck")
    empty.bring(gcs)
    assert (empty.balance("Brannoc"), empty.derived("Brannoc")["gcs_total"], empty.findings()) == (10, 70, [])


def test_charges_are_worked_out_again_after_a_correction(t, gcs):
    directed = t.award("Brannoc", 4, trait="Broadsword")
    gift = t.grant("Brannoc", "Ally", kind="advantage", points=5)
    spend(gcs, "Broadsword", 12, level=15)
    gcs["traits"].append(trait("Ally", 5))
    receipt = t.bring(gcs)
    assert t.balance("Brannoc") == 26
    t.strike(directed)
    t.strike(gift)
    assert t.balance("Brannoc") == 17
    with t.refused("forbidden"):
        t.amend(receipt, total_points=1)
    with t.refused("forbidden"):
        t.do("strike", entry=2)


def test_a_renamed_row_takes_its_marks_cp_and_course_along(t, gcs):
    t.award("Brannoc", 1, trait="Broadsword")
    t.do("train", character="Brannoc", trait="Broadsword")
    t.start()
    t.roll("Brannoc", "Broadsword", "failure")
    row(gcs, "Broadsword")["name"] = "Longsword"
    assert statement(t.bring(gcs)) == [("Longsword", 8, 8, "renamed from Broadsword", None, None)]
    t.do("downtime", weeks=4)
    sword = t.trait("Brannoc", "Longsword")
    assert (sword.level, sword.marks, sword.restricted, t.trait("Brannoc", "Broadsword")) == (14, 1, 2, None)


def test_rows_with_one_name_are_told_apart_by_their_points_when_ids_change(t, gcs):
    gcs["traits"] += [trait("Ally", 3, id="t1"), trait("Ally", 6, id="t2")]
    t.bring(gcs)
    t.play()
    gcs["traits"][-2:] = [trait("Ally", 6, id="t3"), trait("Ally", 4, id="t4")]
    assert statement(t.bring(gcs)) == [("Ally", 3, 4, "bought", None, 1)]


def test_the_preview_suggests_matches_and_a_match_lasts(t, gcs):
    t.grant("Brannoc", "Ally", kind="advantage", points=5)
    t.award("Brannoc", 1, trait="Riding")
    gcs["traits"] += [trait("Sir Bors", 5), trait("Fit", 4)]
    gcs["skills"].append(skill("Riding", "dx/a", 1, 11, specialization="Horse"))
    suggested = t.bring(gcs, preview=True).details["suggested_matches"]
    matches = {each["row"]: each["trait"] for each in suggested}
    assert matches == {"Riding (Horse)": "Riding", "Sir Bors": "Ally"}
    assert ("Ally", 5, 5, "matched to Sir Bors; already in the ledger", None, None) in statement(
        t.bring(gcs, matches=matches)
    )
    assert (t.balance("Brannoc"), t.points("Ally"), t.points("Riding"), t.findings()) == (22, 5, 1, [])
    row(gcs, "Sir Bors")["id"] = "tConverted"
    assert statement(t.bring(gcs)) == []


def test_a_forgotten_match_is_mended_by_importing_again(t, gcs):
    t.grant("Brannoc", "Ally", kind="advantage", points=5)
    gcs["traits"].append(trait("Sir Bors", 5))
    t.bring(gcs)
    t.bring(gcs, matches={"sir bors": "ally"})
    assert (t.balance("Brannoc"), t.points("Sir Bors"), t.findings()) == (26, None, [])
    assert statement(t.bring(gcs)) == []


def test_a_wrong_match_is_refused(t, gcs):
    for matches, code, cause in [
        ({"Lukc": "Luck"}, "unknown", "Did you mean Luck?"),
        ({"Luck": "Patron"}, "unknown", "Patron"),
        ({"Luck": "Tracking"}, "invalid", "can't be matched"),
        ({"Luck": "Luck", "Bad Temper": "Luck"}, "invalid", "two matches"),
    ]:
        with t.refused(code, saying=cause):
            t.bring(gcs, matches=matches)


def test_a_sheet_finds_its_character_after_either_is_renamed(t, gcs):
    t.do("rename", character="Brannoc", name="Sir Brannoc")
    t.bring(gcs)
    gcs["profile"]["name"] = "Bran"
    assert t.bring(gcs, character="Sir Brannoc").notices[0] == "Sir Brannoc's sheet is called Bran in GCS"
    t.bring(gcs)
    assert t.party().characters == ["Sir Brannoc"]


def test_another_characters_sheet_is_refused(t, gcs):
    stranger = {**sheet(), "profile": {"name": "Ysolde"}, "skills": [skill("Bow", "dx/a", 8, 14)], "traits": []}
    with t.refused("invalid", saying="It is called Ysolde"):
        t.bring(stranger, character="Brannoc")
    gcs["profile"]["name"] = "Twin"
    t.bring(gcs)
    with t.refused("invalid", saying="Twin's sheet"):
        t.bring(gcs, character="Brannoc")


def test_a_character_added_as_a_name_takes_its_first_sheet_for_nothing(empty, gcs):
    empty.add("Brannoc", player="Sam")
    empty.play()
    empty.do("approve", entry=empty.as_player("Sam").bring(gcs).entry)
    assert (empty.balance("Brannoc"), empty.derived("Brannoc")["gcs_total"], empty.findings()) == (5, 80, [])


def test_a_character_added_with_traits_pays_for_the_difference(empty, gcs):
    empty.veteran("Brannoc", 30, {"ST": 11, "DX": 12, "Broadsword": 14})
    empty.bring(gcs)
    assert (empty.balance("Brannoc"), empty.mismatches()) == (3, ["Bad Temper"])


def test_a_first_import_is_judged_and_a_later_one_waits_only_if_all_do(empty, gcs):
    sam = empty.as_player("Sam")
    asked = sam.bring(gcs)
    assert (asked.status, empty.party().characters) == ("pending", [])
    empty.do("approve", entry=asked.entry)
    assert (empty.sheet("Brannoc").player, sam.bring(gcs).status) == ("Sam", "recorded")
    with empty.refused("not-allowed"):
        empty.as_player("Kim").bring(gcs)
    empty.do("set-rules", rules={"approval": "all"})
    spend(gcs, "Broadsword", 12, level=15)
    asked = sam.bring(gcs)
    assert (asked.status, asked.details["charged"], empty.balance("Brannoc")) == ("pending", 4, 5)
    empty.do("approve", entry=asked.entry)
    assert empty.balance("Brannoc") == 1


def test_a_sheet_buys_nothing_while_spending_is_closed_or_after_retirement(t, gcs):
    t.do("spending", open=False)
    t.bring(gcs)
    spend(gcs, "Broadsword", 12, level=15)
    with t.refused("wrong-time", saying="spending is closed"):
        t.bring(gcs)
    t.do("retire", character="Brannoc")
    with t.refused("wrong-time", saying="retired"):
        t.bring(sheet())


def test_rows_that_tell_less_leave_the_rest_as_it_is(t):
    before = t.sheet("Brannoc")
    rows = [
        {"kind": each.kind, "name": name.upper(), "points": str(each.points)}
        for name, each in before.traits.items()
        if each.points
    ]
    t.do("import-sheet", character="Brannoc", rows=rows, total_points=80)
    assert (t.sheet("Brannoc"), t.findings()) == (before, [])


@pytest.mark.parametrize("seed", range(3))
def test_no_run_of_edits_makes_or_loses_a_point(t, gcs, seed):
    rng, names = Random(seed), ["Broadsword", "Bow", "Luck", "Greed", "Ally", "Magery"]
    for turn in range(25):
        part = rng.choice(["skills", "traits"])
        rows, name, points = gcs[part], rng.choice(names), rng.choice([0, 1, 4, 12])
        edited = skill(name, "dx/a", points, 12) if part == "skills" else trait(name, points * rng.choice([1, -1]))
        at = rng.randint(0, len(rows))
        same_row = {"id": rows[at]["id"].lower()} if at < len(rows) and rng.random() < 0.5 else {"id": f"new{turn}"}
        rows[at : at + 1] = [edited | same_row] if rng.random() < 0.8 else []
        if turn == 0:
            t.award("Brannoc", 6, trait="Bow")
        if rng.random() < 0.2:
            t.play()
        total, receipt = t.derived("Brannoc")["gcs_total"], t.bring(gcs)
        assert t.derived("Brannoc")["gcs_total"] == total == receipt.details["gcs_total"]
        assert t.bring(gcs, preview=True).changes == []
        if not t.mismatches():
            on_sheet = 50 + sum(map(points_in, (*gcs["traits"], *gcs["skills"])))
            assert t.derived("Brannoc")["point_total"] == on_sheet


def points_in(row):
    return sum(map(points_in, row["children"])) if "children" in row else row.get("points", row["calc"].get("points"))
