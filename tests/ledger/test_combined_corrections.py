"""Corrections on top of corrections, renames, retirements and requests."""

import pytest


@pytest.fixture
def t(new_table):
    t = new_table("wanderstar")
    t.veteran("Mara", 0, {"Recon": "Trained", "Piloting": "Trained", "Deceive": "Expert"}, player="Sam")
    t.veteran("Jun", 0, player="Kim")
    return t


def test_a_cap_hides_no_other_reason(t):
    t.do("spending", open=False)
    with t.refused("at-cap", "wrong-time"):
        t.buy("Mara", "Deceive")


def test_a_stale_step_hides_no_other_reason(t):
    with t.refused("invalid", "cannot-afford"):
        t.buy("Mara", "Recon", to="Expert")
    with t.refused("invalid", "at-cap", saying="it is Expert already"):
        t.buy("Mara", "Deceive", to="Expert")


def test_a_purchase_past_a_cap_still_lapses_for_the_retired(new_table):
    t = new_table("wrath-and-glory")
    added = t.veteran("Grok", 99, {"Strength": 8}, species="Ork")
    t.do("retire", character="Grok", before=t.buy("Grok", "Strength").entry)
    t.amend(added, species="Human")
    assert (t.level("Grok", "Strength"), t.balance("Grok")) == (8, 99)


def test_dice_are_asked_for_by_todays_name(t):
    t.start()
    t.roll("Mara", "Piloting", "failure")
    end = t.end(dice={"Mara": {"Piloting": 5}})
    t.do("rename", character="Mara", name="Voss")
    t.roll("Voss", "Recon", "failure", before=end.entry)
    t.strike(end)
    assert t.preview("end-session").details["dice_needed"] == {"Voss": ["Recon"]}
    assert t.end(dice={"Voss": {"Recon": 12}}).details["dice"] == {"Voss": {"Piloting": 5, "Recon": 12}}


def test_dice_for_two_spellings_of_one_character_are_refused(t):
    t.start()
    for skill in ("Recon", "Piloting"):
        t.roll("Mara", skill, "failure")
    with t.refused("invalid", saying="twice"):
        t.end(dice={"Mara": {"Recon": 12}, "mara": {"Piloting": 12}})


def test_a_dismissed_debt_comes_back_when_it_grows(t):
    small, large = t.award("Mara", 1), t.award("Mara", 9)
    bought = t.buy("Mara", "Recon")
    t.strike(small)
    t.do("dismiss", entry=bought.entry)
    assert t.finding_codes() == []
    assert [finding.code for finding in t.strike(large).findings] == ["overdrawn"]
    t.restore(large)
    assert t.finding_codes() == []


def test_a_dismissed_finding_comes_back_with_a_new_cause(new_table):
    t = new_table("twilight-2000")
    t.veteran("Vera", 20)
    t.start()
    success, rest = t.roll("Vera", "Recon", "success"), t.do("rest")
    bought = t.buy("Vera", "Recon")
    t.strike(rest)
    t.do("dismiss", entry=bought.entry)
    assert t.finding_codes() == []
    t.strike(success)
    assert t.finding_codes() == ["unmet"]


def test_a_player_is_told_when_their_share_of_an_award_lapses(t):
    award = t.do("award", amount=2, reason="For all")
    t.do("retire", character="Mara", before=award.entry)
    assert [(each.code, each.character) for each in t.as_player("Sam").findings()] == [("lapsed", "Mara")]
    assert t.as_player("Kim").findings() == []


def test_a_session_ended_again_has_its_own_dice_and_not_a_later_ones(t):
    played = []
    for total in (12, 3):
        played += [t.start(), t.roll("Mara", "Recon", "failure"), t.end(dice={"Mara": {"Recon": total}})]
    for receipt in reversed(played[2:]):
        t.strike(receipt)
    assert t.end().details["dice"] == {"Mara": {"Recon": 12}}


def test_an_add_that_a_request_rests_on_cant_be_struck(t):
    added = t.veteran("Oz", 50, player="Alex")
    assert t.as_player("Alex").buy("Oz", "Keen Eyes", kind="boon").status == "pending"
    with t.refused("forbidden"):
        t.strike(added)


def test_an_add_is_amended_by_any_name_of_a_trait(new_table):
    t = new_table("void-pirates")
    t.amend(t.veteran("Rex", 0, {"STR": 12}), traits={"Strength": 9})
    assert t.level("Rex", "STR") == 9


def test_something_forgotten_may_go_before_a_correction(t):
    t.start()
    correction = t.strike(t.award("Mara", 5))
    t.end()
    t.roll("Mara", "Recon", "failure", before=correction.entry)
    assert t.finding_codes() == ["waiting"]


def test_a_key_is_previewed_as_it_would_be_done(t):
    first = t.award("Mara", 1, key="once")
    again = {"amount": 1, "reason": "Well played", "characters": ["Mara"], "key": "once"}
    assert t.preview("award", **again) == first.model_copy(update={"entry": None})
    with t.refused("invalid"):
        t.preview("award", **{**again, "amount": 2})
