"""Levels of advantages, the Basic Set's skills, and courses that follow one another."""

import pytest


@pytest.fixture
def t(new_table):
    table = new_table("gurps-learning")
    table.veteran("Aldo", 40, {"DX": 13, "PR": 12}, player="Sam")
    return table


def train(t, trait, **fields):
    return t.do("train", character="Aldo", trait=trait, **fields)


def worth(t, trait):
    return t.level("Aldo", trait), t.trait("Aldo", trait).points


def test_an_advantage_is_bought_a_level_at_a_time_with_the_gms_word(t):
    for level in (1, 2):
        option = t.option("Aldo", "Status")
        asked = t.as_player("Sam").do(option.action, **option.fields, per_level=1)
        assert (option.to, option.price, asked.status) == (level, 5, "pending")
        t.do("approve", entry=asked.entry)
    t.buy("Aldo", "Acute Hearing", kind="advantage", per_level=2)
    t.buy("Aldo", "Acute Hearing")
    t.buy("Aldo", "Rank (Navy)")
    assert [worth(t, name) for name in ("Status", "Acute Hearing", "Rank (Navy)")] == [(2, 10), (2, 4), (1, 5)]
    assert (t.balance("Aldo"), t.plan("Aldo", "Status 4", runs=1).cost, t.plan("Aldo", "Status", runs=1).cost) == (
        21,
        10,
        5,
    )


@pytest.mark.parametrize(("given", "magery"), [({}, (0, 5)), ({"level": 2}, (2, 25)), ({"points": 15}, (1, 15))])
def test_magery_is_granted_by_level_or_points_and_never_saved_for(t, given, magery):
    t.grant("Aldo", "Magery", **given)
    assert worth(t, "Magery") == magery
    with t.refused("forbidden"):
        t.buy("Aldo", "Magery")
    with t.refused("forbidden"):
        t.award("Aldo", 2, trait="Magery")


def test_levels_can_be_given_to_an_owned_advantage_and_status_can_still_be_low(t):
    t.buy("Aldo", "Charisma", kind="advantage", price=5)
    with t.refused("duplicate", saying="price per level"):
        t.buy("Aldo", "Charisma")
    t.grant("Aldo", "Charisma", per_level=5)
    t.buy("Aldo", "Charisma")
    t.grant("Aldo", "Status", kind="disadvantage", points=-5)
    assert (worth(t, "Charisma"), worth(t, "Status")) == ((2, 10), (None, -5))


def test_a_first_release_campaign_plays_as_it_did_until_it_adopts_them(new_table):
    t = new_table("gurps-learning", edition=1)
    t.veteran("Aldo", 40, {"DX": 13})
    t.buy("Aldo", "Status", kind="advantage", price=5)
    t.award("Aldo", 1, trait="Magery")
    assert t.buy("Aldo", "Acrobatics", kind="skill").notices == ["Aldo buys Acrobatics 9"]
    for code, trait, facts in (
        ("duplicate", "Status", {}),
        ("unknown", "Judo", {}),
        ("invalid", "Luck", {"per_level": 2}),
    ):
        with t.refused(code):
            t.buy("Aldo", trait, kind=None if trait == "Judo" else "advantage", **facts)
    t.do("set-rules", rules={"edition": 2})
    t.buy("Aldo", "Status")
    t.buy("Aldo", "Judo")
    assert (worth(t, "Status"), t.level("Aldo", "Acrobatics"), t.level("Aldo", "Judo"), t.findings()) == (
        (2, 10),
        9,
        11,
        [],
    )


@pytest.mark.parametrize(
    ("typed", "name", "level"),
    [
        ("acrobatics", "Acrobatics", 11),
        ("Survival (Desert)", "Survival (Desert)", 11),
        ("Guns/TL8 (Pistol)", "Guns (Pistol)", 13),
    ],
)
def test_a_basic_set_skill_needs_only_its_name(t, typed, name, level):
    assert t.option("Aldo", name) is None
    assert t.as_player("Sam").quote("Aldo", typed)[0].details["toward"] == level
    assert t.buy("Aldo", typed).notices == [f"Aldo buys {name} {level}"]


def test_a_goal_can_name_known_skills_with_their_levels(t):
    plan = t.plan("Aldo", "Survival(Desert) 12 and Rank (Navy) 2", runs=1)
    assert (plan.goal, plan.cost) == ("Survival (Desert) 12 and Rank (Navy) 2", 12)


def test_what_is_given_wins_over_the_basic_set_and_a_typo_creates_nothing(t):
    t.buy("Aldo", "Dancing", attribute="IQ")
    t.buy("Aldo", "Flight", kind="spell")
    assert (t.trait("Aldo", "Dancing").attribute, t.trait("Aldo", "Flight").attribute) == ("IQ", "QN")
    with t.refused("unknown", saying="Did you mean Acrobatics"):
        t.buy("Aldo", "Acrobatcs")


def test_the_first_use_of_an_unknown_skill_says_what_was_assumed(t):
    t.start()
    uses = [
        t.buy("Aldo", "Dowsing", kind="skill"),
        t.roll("Aldo", "Yoga", "failure", kind="skill", attribute="HT"),
        t.grant("Aldo", "Tiling", kind="skill", points=1),
        t.award("Aldo", 1, trait="Juggling", kind="skill"),
        train(t, "Whittling", kind="skill"),
        t.do("approve", entry=t.as_player("Kim").add("Pia", {"Mime": {"kind": "skill", "points": 1}}).entry),
    ]
    assert all("assumed to be" in receipt.notices[-1] for receipt in uses)
    assert uses[1].notices[-1].endswith("given no difficulty, so it is assumed to be HT and average")
    known = t.buy("Aldo", "Dowsing"), t.buy("Aldo", "Heckling", kind="skill", attribute="IQ", difficulty="average")
    assert [len(receipt.notices) for receipt in known] == [1, 1]


def test_a_quote_says_what_the_skill_is_based_on_and_whether_that_is_assumed(t):
    quotes = t.quote("Aldo", "Survival"), t.quote("Aldo", "Dowsing", kind="skill", attribute="Will")
    assert [each[0].tables[0].rows[-1].note for each in quotes] == [
        "PR, average",
        "Will, average. That is assumed: give the difficulty if it is wrong",
    ]


def test_a_player_sees_the_rolls_behind_a_learning_bar(t):
    t.start()
    rolls = [t.roll("Aldo", "Climbing", "failure", coached=coached).entry for coached in (False, True)]
    [bar] = t.sheet("Aldo").progress
    lines = t.as_player("Sam").why("Aldo", bar.subject)[1:]
    assert ([line.entry for line in lines], sum(line.amount for line in lines)) == (rolls, pytest.approx(bar.have))


def test_a_connection_is_remembered_until_it_is_lost(t):
    train(t, "Broadsword", mode="guild", member=True, introduced=True)
    train(t, "Knife", mode="guild")
    for trait, fields in (("Forgery", {}), ("Path of Air", {"kind": "path", "mode": "tradition"})):
        with t.refused("requirement", saying="tick"):
            train(t, trait, **fields)
    t.do("connection", character="Aldo", connection="introduction", name="Old Meg")
    t.do("connection", character="Aldo", connection="guild", lost=True)
    train(t, "Forgery")
    with t.refused("requirement"):
        train(t, "Knife", mode="guild")
    assert t.sheet("Aldo").derived_text["connections"] == "an introduction to criminal teachers (Old Meg)"


def test_a_teacher_names_their_own_fee(t):
    details = train(t, "Forgery", introduced=True, fee=500).details
    assert (details["fee"], details["paid_in"], details["months"]) == (500, None, 0.25)
    with t.refused("invalid"):
        train(t, "Knife", fee=500, price_factor=2)


def test_downtime_runs_on_into_the_courses_that_are_lined_up(t):
    [change] = [each for each in train(t, "Knife", queue=True, settlement="city").changes if each.what == "course"]
    assert (change.before_text, change.after_text) == ("none", "Knife")
    asked = t.as_player("Sam").do("ask", action="train", fields={"character": "Aldo", "trait": "Knife", "queue": True})
    assert t.do("approve", entry=asked.entry).details["hours"] == 120
    for skill in ("Tactics", "Diplomacy"):
        train(t, skill, queue=True, intensity="half")
    t.do("stop-training", character="Aldo", queued="tactics")
    t.do("downtime", weeks=4)
    assert (t.trait("Aldo", "Knife").restricted, t.derived("Aldo")["course"]) == (
        2,
        {"trait": "Diplomacy", "hours": 30},
    )
    train(t, "Riding", queue=True)
    assert t.do("stop-training", character="Aldo").notices[-1] == "Aldo goes on to Riding"
    assert (t.derived("Aldo")["paused"], t.derived("Aldo")["queued"]) == ({"Diplomacy": 30}, [])
