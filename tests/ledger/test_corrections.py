import pytest


def failed_session(t, total):
    start = t.start()
    failure = t.roll("Mara", "Piloting", "failure")
    return start, failure, t.end(dice={"Mara": {"Piloting": total}})


def test_a_purchase_keeps_its_price_when_an_earlier_house_rule_is_struck(t):
    t.award("Mara", 10)
    cheap = t.do("set-rules", rules={"costs": {"rank": 4}})
    t.buy("Mara", "Recon")
    t.strike(cheap)
    assert (t.balance("Mara"), t.option("Mara", "Recon").price) == (6, 10)


def test_default_recipients_are_fixed_when_the_award_is_recorded(t):
    start = t.start(present=["Mara"])
    t.do("award", amount=3, reason="Saved the colony")
    t.amend(start, present=["Mara", "Jun"])
    assert (t.balance("Mara"), t.balance("Jun")) == (3, 0)


def test_a_debt_is_a_finding_for_as_long_as_it_lasts(t):
    award = t.award("Mara", 10)
    bought = t.buy("Mara", "Recon")
    [finding] = t.amend(award, amount=7).findings
    assert (finding.code, finding.entry, finding.message) == ("overdrawn", bought.entry, "Mara is 3 XP in debt.")
    assert t.award("Mara", 2).findings == []
    assert t.finding_codes() == ["overdrawn"]
    t.award("Mara", 1)
    assert t.findings() == []


def test_a_step_that_no_longer_fits_lapses_and_costs_nothing(t):
    t.award("Mara", 20)
    first, second = t.buy("Mara", "Recon"), t.buy("Mara", "Recon")
    [finding] = t.strike(first).findings
    assert (finding.code, finding.entry, finding.character) == ("lapsed", second.entry, "Mara")
    assert (t.balance("Mara"), t.level("Mara", "Recon")) == (20, None)


def test_a_shared_award_stands_for_those_who_can_still_take_it(t):
    award = t.do("award", amount=3, reason="Saved the colony")
    t.do("retire", character="Jun", before=award.entry)
    assert (t.balance("Mara"), t.balance("Jun"), t.finding_codes()) == (3, 0, ["lapsed"])


def test_a_purchase_whose_moment_has_gone_stands_and_can_be_accepted(t):
    t.award("Mara", 10)
    bought = t.buy("Mara", "Recon")
    t.do("spending", open=False, before=bought.entry)
    assert (t.level("Mara", "Recon"), t.finding_codes()) == ("Trained", ["unmet"])
    with t.refused("unknown"):
        t.do("dismiss", entry=bought.entry, code="lapsed")
    dismissal = t.do("dismiss", entry=bought.entry)
    assert t.findings() == []
    t.strike(dismissal)
    assert t.finding_codes() == ["unmet"]


def test_a_waiting_die_can_be_amended_in(t):
    end = t.play()
    t.roll("Mara", "Piloting", "failure", before=end.entry)
    t.start(present=["Jun"])
    t.end()
    assert [(finding.code, finding.entry) for finding in t.findings()] == [("waiting", end.entry)]
    t.amend(end, dice={"Mara": {"Piloting": 12}})
    assert (t.level("Mara", "Piloting"), t.findings()) == ("Experienced", [])


def test_an_amended_end_keeps_its_dice_and_rolls_those_newly_due(t):
    t.grant("Mara", "Recon", "Trained")
    _, _, end = failed_session(t, 12)
    t.roll("Mara", "Recon", "failure", before=end.entry)
    assert t.preview("amend", entry=end.entry, fields={"recovery": "The ship"}).details["dice_needed"] == {
        "Mara": ["Recon"]
    }
    dice = t.amend(end, recovery="The ship").details["dice"]["Mara"]
    assert (dice["Piloting"], 2 <= dice["Recon"] <= 12, t.findings()) == (12, True, [])


def test_a_die_that_is_not_due_is_kept_for_when_it_is_again(t):
    _, failure, end = failed_session(t, 12)
    t.strike(failure)
    assert t.amend(end, recovery="The ship").details["dice"] == {}
    t.restore(failure)
    assert t.level("Mara", "Piloting") == "Experienced"


def test_ending_again_takes_the_struck_ends_place(t):
    t.award("Mara", 10)
    _, _, end = failed_session(t, 12)
    t.buy("Mara", "Piloting")
    before = t.sheets()
    assert [finding.code for finding in t.strike(end).findings] == ["lapsed"]
    t.end()
    assert (t.sheets(), t.findings()) == (before, [])


def test_ending_again_comes_last_once_something_needed_the_open_session(t):
    _, _, end = failed_session(t, 12)
    t.strike(end)
    t.grant("Mara", "Recon", "Trained")
    t.roll("Mara", "Recon", "failure")
    assert t.end(dice={"Mara": {"Recon": 3}}).details["dice"] == {"Mara": {"Piloting": 12, "Recon": 3}}
    assert t.findings() == []


def test_boundaries_are_struck_from_the_latest_back_and_restored_in_order(t):
    start, _, end = failed_session(t, 5)
    accident = t.start()
    before = t.snapshot()
    with t.refused("forbidden"):
        t.strike(end)
    for boundary in (accident, end, start):
        t.strike(boundary)
    assert (t.party().session, t.finding_codes()) == (0, ["lapsed"])
    with t.refused("forbidden"):
        t.restore(end)
    t.restore(start)
    with t.refused("forbidden"):
        t.restore(accident)
    t.restore(end)
    t.restore(accident)
    assert t.snapshot() == before


def test_an_add_is_struck_only_while_nothing_rests_on_it(t):
    added = t.add("Oz")
    award = t.award("Oz", 1)
    with t.refused("forbidden", saying=f"Entry {award.entry} rests on Oz"):
        t.strike(added)
    t.strike(award)
    t.strike(added)
    assert "Oz" in t.log()[award.entry - 1].text
    with t.refused("forbidden"):
        t.restore(award)
    t.add("oz")
    with t.refused("duplicate"):
        t.restore(added)


def test_some_entries_stay_as_they_are(t):
    t.award("Mara", 10)
    bought = t.buy("Mara", "Recon")
    with t.refused("forbidden"):
        t.amend(bought, price=1)
    struck = t.strike(bought)
    for entry in (1, struck.entry):
        with t.refused("forbidden"):
            t.do("strike", entry=entry)
        with t.refused("forbidden"):
            t.do("amend", entry=entry, fields={"reason": "No"})
    with t.refused("duplicate"):
        t.strike(bought)
    with t.refused("duplicate"):
        t.do("restore", entry=2)
    with t.refused("unknown"):
        t.do("strike", entry=99)


def test_an_amendment_is_checked_as_of_its_place_with_todays_names(t):
    t.start(present=["Mara"])
    roll = t.roll("Mara", "Piloting", "failure")
    t.do("attend", character="Jun")
    t.do("rename", character="Jun", name="Juniper")
    with t.refused("wrong-time"):
        t.amend(roll, character="Juniper")
    with t.refused("unknown"):
        t.amend(roll, trait="Pilotng")
    t.amend(roll, outcome="success")
    assert (t.marks("Mara", "Piloting"), t.log()[roll.entry - 1].text) == (0, "Mara rolls Piloting: success")


def test_amending_a_new_characters_traits_merges_by_name(t):
    added = t.add(
        "Oz", {"Recon": "Trained", "Juggling": {"kind": "skill", "level": "Trained"}, "Limp": {"kind": "bane"}}
    )
    t.amend(added, traits={"juggling": "Expert", "Limp": None}, player="Alex")
    sheet = t.sheet("Oz")
    assert {name: row.level for name, row in sheet.traits.items()} == {"Juggling": "Expert", "Recon": "Trained"}
    assert (sheet.balance, sheet.player) == (40, "Alex")


def test_a_late_entry_is_checked_as_of_its_place(t):
    first = t.award("Mara", 1)
    t.start()
    t.add("Oz")
    with t.refused("wrong-time"):
        t.roll("Mara", "Piloting", "failure", before=first.entry)
    with t.refused("unknown"):
        t.award("Oz", 1, before=first.entry)


@pytest.mark.parametrize(
    ("action", "fields"),
    [("buy", {"character": "Mara", "trait": "Recon"}), ("start-session", {}), ("strike", {"entry": 3})],
)
def test_purchases_boundaries_and_corrections_are_never_late(t, action, fields):
    with t.refused("forbidden"):
        t.do(action, before=3, **fields)


def test_a_characters_log_has_what_touched_it_and_the_corrections_of_that(t):
    mine, _ = t.award("Mara", 1), t.award("Jun", 1)
    t.strike(mine)
    t.play()
    assert [entry.action for entry in t.log("Mara")] == ["add", "award", "strike", "start-session", "end-session"]
