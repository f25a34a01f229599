"""Rolls, bonuses, and the Threat that makes rolls harder."""

import pytest

import hardwon
from hardwon.games.void_pirates.earning import Roll


@pytest.fixture
def t(new_table):
    return new_table("void-pirates")


def aboard(t, ranks=0, balance=0):
    """Rex is in an open session, with this many skill ranks. Gives the entry that added him."""
    added = t.veteran("Rex", balance, {"Melee": ranks}, player="Sam")
    t.start()
    return added


def roll(t, **fields):
    return t.do("roll", character="Rex", **fields)


def threat(t, character="Rex"):
    return t.derived(character)["threat"]


@pytest.mark.parametrize(
    ("tn", "total", "outcome", "xp"),
    [(18, 20, "success", 1), ("Difficult", 19, "partial", 0.5), (18, 18, "failure", 0), (17, 19, "success", 0)],
)
def test_threat_raises_the_target_but_does_not_make_a_roll_hard(t, tn, total, outcome, xp):
    aboard(t, ranks=16)
    assert (roll(t, tn=tn, total=total).details["outcome"], t.balance("Rex")) == (outcome, xp)
    assert t.derived("Rex")["tns"] == {"routine": 10, "average": 14, "difficult": 20}


def test_attending_and_practice_earn_nothing(t):
    aboard(t)
    roll(t, trait="Health", tn=25, outcome="success", practice=True)
    t.end()
    assert t.balance("Rex") == 0


@pytest.mark.parametrize(
    "fields",
    [
        {"outcome": "success"},
        {"tn": 18},
        {"tn": 18, "outcome": "success", "total": 18},
        *({"tn": tn, "outcome": "success"} for tn in ("heroic", 0, -18, 18.5, True, 10**7)),
    ],
)
def test_a_roll_needs_a_tn_and_one_result(t, fields):
    aboard(t)
    with t.refused("invalid"):
        roll(t, **fields)


@pytest.mark.parametrize(
    ("words", "fields"),
    [
        ("18 19", {"tn": "18", "total": "19"}),
        ("Difficult success", {"tn": "Difficult", "outcome": "success"}),
        ("19 difficult", {"tn": "difficult", "total": "19"}),
        ("partial 22 Melee", {"trait": "Melee", "tn": "22", "outcome": "partial"}),
    ],
)
def test_the_words_of_a_roll_are_known_by_their_look(words, fields):
    assert Roll.from_words(["Rex", *words.split()]) == {"character": "Rex", **fields}


def test_a_third_number_has_no_place_in_a_roll():
    with pytest.raises(hardwon.Refused, match='"20" has no place'):
        Roll.from_words(["Rex", "18", "19", "20"])


def test_amending_a_roll_judges_its_total_again_unless_an_outcome_replaces_it(t):
    aboard(t)
    rolled = roll(t, tn=18, total=18)
    balances = []
    for fields in ({"tn": 19}, {"total": 10}, {"outcome": "success"}, {"tn": 25}, {"total": 24}, {"trait": "Melee"}):
        t.amend(rolled, **fields)
        balances.append(t.balance("Rex"))
    assert balances == [0.5, 0, 1, 1, 0.5, 0.5]


def test_an_outcome_stays_as_it_was_when_a_correction_changes_threat(t):
    added = aboard(t, ranks=10)
    rolled = roll(t, tn=18, total=18)
    t.amend(added, traits={"Melee": 11})
    t.amend(rolled, trait="Melee")
    assert (threat(t), t.balance("Rex")) == (1, 1)


def test_a_late_roll_meets_the_threat_of_its_own_moment(t):
    aboard(t, ranks=11)
    t.do("reputation", faction="Navy", value=3)
    job = t.do("new-job", faction="Navy")
    assert roll(t, tn=18, total=18, before=job.entry).details["outcome"] == "partial"
    assert roll(t, tn=18, total=18).details["outcome"] == "success"


def test_a_player_records_and_strikes_their_own_roll_but_shares_no_bonus(t):
    aboard(t)
    sam = t.as_player("Sam")
    rolled = roll(sam, tn=18, outcome="partial")
    assert t.balance("Rex") == 0.5
    sam.strike(rolled)
    with t.refused("not-allowed"):
        sam.do("bonus", amount=10, reason="Modesty")
    assert t.balance("Rex") == 0


def test_a_bonus_is_divided_exactly_among_those_who_were_there(t):
    for name in ("Rex", "Ina", "Oz", "Away"):
        t.veteran(name)
    start = t.start(present=["Rex", "Ina", "Oz"])
    bonuses = [t.do("bonus", amount=10, reason="The freighter") for _ in range(3)]
    t.amend(start, present=["Rex", "Ina", "Oz", "Away"])
    assert (t.balance("Rex"), t.sheet("Rex").earned, t.balance("Away")) == (10, 10, 0)
    t.amend(bonuses[0], characters=["Away", "Oz"])
    assert (t.balance("Away"), t.balance("Rex")) == (5, pytest.approx(20 / 3))


def test_granted_ranks_add_no_threat_and_are_the_first_to_go(t):
    aboard(t, ranks=2, balance=100)
    t.end()
    t.grant("Rex", "Melee", 5)
    t.buy("Rex", "Melee")
    totals = [t.derived("Rex")["tsr"]]
    for level in (4, 1):
        t.grant("Rex", "Melee", level)
        totals.append(t.derived("Rex")["tsr"])
    t.do("remove", character="Rex", trait="Melee", reason="Lost an arm")
    assert [*totals, t.derived("Rex")["tsr"]] == [3, 3, 1, 0]


def test_only_a_rank_that_crosses_a_step_is_warned_of(t):
    aboard(t, ranks=9, balance=100)
    t.end()
    assert t.option("Rex", "Recon").warnings == []
    t.buy("Rex", "Recon")
    assert t.option("Rex", "Recon").warnings == ["11 skill ranks raise Rex's Threat to +1 at the next session or job"]
    assert t.option("Rex", "STR").warnings == []


def test_threat_waits_for_a_session_that_the_character_attends(t):
    aboard(t, ranks=10, balance=6)
    t.end()
    t.buy("Rex", "Recon")
    t.start(present=[])
    assert (threat(t), "it will be +1" in t.why("Rex", "threat")[0].text) == (0, True)
    assert t.do("attend", character="Rex").notices == ["Rex's Threat rises to +1"]


def test_a_new_job_rechecks_even_the_absent_by_the_rules_in_force(t):
    t.veteran("Rex", 0, {"Melee": 11})
    t.start(present=[])
    t.do("set-rules", rules={"threat": {"steps": [5, 10]}})
    assert threat(t) == 1
    job = t.do("new-job")
    assert threat(t) == 2
    t.strike(job)
    assert threat(t) == 1


def test_reputation_eases_threat_at_once_and_only_with_the_present_jobs_faction(t):
    aboard(t, ranks=11)
    t.do("new-job", faction="Syndicate")
    assert "Rex's Threat falls to +0" in t.do("reputation", faction="syndicate", value=3).notices
    t.do("reputation", faction="SYNDICATE", value=2)
    assert (threat(t), t.party().derived["reputation"]) == (1, {"syndicate": 2})
    t.do("reputation", faction="Syndicate", value=5)
    t.do("new-job", name="For nobody")
    assert threat(t) == 1


def test_house_rules_change_what_a_roll_earns(new_table):
    rolls = {"hard_tn": 15, "partial_within": 2, "success_xp": 3, "partial_xp": 1}
    t = new_table("void-pirates", difficulties={"tricky": 15}, rolls=rolls)
    aboard(t)
    assert [roll(t, tn="tricky", total=total).details["outcome"] for total in (15, 13, 12)] == [
        "success",
        "partial",
        "failure",
    ]
    assert t.balance("Rex") == 4
