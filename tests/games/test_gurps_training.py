"""Teachers, fees, courses and downtime."""

import pytest

PATH, RITE = {"kind": "path"}, {"kind": "spell"}
GUILD_SKILL = {"kind": "skill", "tags": ["guild"]}


@pytest.fixture
def t(new_table):
    table = new_table("gurps-learning")
    traits = {"DX": 12, "Broadsword": {"points": 2}, "Bow": 18, "Ward": {"kind": "spell", "points": 1, "m_level": 2}}
    table.veteran("Aldo", 0, traits, player="Sam")
    return table


def train(t, trait, **fields):
    return t.do("train", character="Aldo", trait=trait, **fields)


def price(t, trait, **fields):
    details = t.as_player("Sam").preview("train", character="Aldo", trait=trait, **fields).details
    return details["teacher"], details["hours"], details["weeks"], details["fee"]


def waiting(t, trait):
    return row.restricted if (row := t.trait("Aldo", trait)) else 0


def test_each_way_has_its_teacher_hours_weeks_and_fee(t):
    ways = [
        ("Surgery", {}, ("journeyman", 360, 6, 9360)),
        ("Knife", {"intensity": "on-the-job"}, ("journeyman", 60, 4, 0)),
        ("Knife", {"price_factor": 1.5, "intensity": "half"}, ("journeyman", 60, 2, 2340)),
        ("Knife", {"points": 2}, ("expert", 180, 3, 1560 + 6240)),
        ("Bow", {"settlement": "metropolis"}, ("grandmaster", 240, 4, 49920)),
        ("Bow", {"settlement": "village", "teacher_level": 19}, ("grandmaster", 240, 4, 49920)),
        ("Leadership", {"mode": "group", "settlement": "city"}, ("journeyman", 120, 2, 624)),
        ("Tiling", {**GUILD_SKILL, "member": True}, ("journeyman", 120, 2, 3120)),
        ("Shield", {"mode": "militia"}, ("journeyman", 60, 1, 0)),
        ("Forgery", {"introduced": True}, ("journeyman", 240, 4, 0)),
        ("Path of Air", {**PATH, "mode": "hedge", "price_factor": 2}, ("journeyman", 240, 4, 37440)),
        ("Spark", RITE, (None, 24, 0.4, 0)),
        ("Ward", {"settlement": "village"}, (None, 240, 4, 0)),
        ("Ward", {"mode": "grimoire", "book_learning": True}, (None, 480, 8, 0)),
    ]
    assert [price(t, trait, **fields) for trait, fields, _ in ways] == [expected for *_, expected in ways]


def test_a_closed_way_says_why(t):
    t.do("set-rules", rules={"training": {"best_living_master": 8}})
    for trait, fields, why in [
        ("Bow", {"settlement": "city"}, "reaches only 18"),
        ("Knife", {"mode": "group", "settlement": "village"}, "no group class"),
        ("Swimming", {"mode": "group", "points": 2}, "only the first point"),
        ("Yoga", {"kind": "skill", "tags": ["no-class"], "mode": "group", "settlement": "metropolis"}, "no group"),
        ("Tiling", GUILD_SKILL, "only to its members"),
        ("Tiling", {**GUILD_SKILL, "mode": "apprenticeship"}, "only to its members"),
        ("Forgery", {"mode": "apprenticeship", "introduced": True}, "only in private"),
        ("Knife", {"mode": "apprenticeship", "intensity": "full"}, "on the job"),
        ("Knife", {"mode": "grimoire", "book_learning": True}, "its mode must be"),
        ("Path of Air", {**PATH, "mode": "hedge", "points": 2}, "only the first point"),
        ("Spark", {**RITE, "teacher_level": 7}, "this teacher"),
        ("Ward", {}, "best living master"),
    ]:
        with t.refused("requirement", saying=why):
            train(t, trait, **fields)


def test_only_the_gm_starts_a_course_and_only_in_a_skill(t):
    with t.refused("not-allowed"):
        train(t.as_player("Sam"), "Knife")
    with t.refused("forbidden"):
        train(t, "DX")
    with t.refused("invalid"):
        train(t, "Knife", price_factor=3.5)


def test_waiting_cp_counts_as_points_already_had(t):
    t.award("Aldo", 1, trait="Knife")
    assert price(t, "Knife") == ("expert", 120, 2, 6240)


def test_a_quote_lists_every_way_open_or_closed(t):
    quotes = t.as_player("Sam").quote("Aldo", "Riding")
    assert {quote.way: quote.details.get("fee") for quote in quotes} == {
        "Private": 3120,
        "Group": 624,
        "Guild": None,
        "Apprenticeship": 0,
        "Militia": None,
    }
    assert all(bool(quote.reasons) != bool(quote.details) for quote in quotes)
    assert (quotes[0].details["calendar"], quotes[0].details["months"]) == ("2 weeks", 1.56)


def test_days_add_up_exactly_and_spare_time_is_reported(t):
    train(t, "Knife", points=2)
    for _ in range(7):
        t.do("downtime", days=1)
    assert (waiting(t, "Knife"), t.derived("Aldo")["course"]) == (1, {"trait": "Knife", "hours": 0})
    assert t.do("downtime", days=24).notices == [
        "Aldo's training gives 1 CP for Knife",
        "Aldo's course in Knife is over, with 1 week and 3 days unused",
    ]
    assert (waiting(t, "Knife"), t.derived("Aldo")["course"], t.sheet("Aldo").earned) == (2, None, 2)


def test_a_paused_course_keeps_its_hours_and_an_abandoned_one_does_not(t):
    train(t, "Diplomacy")
    t.do("downtime", weeks=1)
    train(t, "Tactics")
    t.do("downtime", weeks=2)
    assert t.derived("Aldo")["paused"] == {"Diplomacy": 60}
    assert train(t, "Diplomacy", abandon=True).details["hours"] == 180
    assert (t.derived("Aldo")["course"]["hours"], t.derived("Aldo")["paused"]) == (60, {})
    t.do("stop-training", character="Aldo")
    t.do("downtime", weeks=9)
    assert (waiting(t, "Diplomacy"), t.derived("Aldo")["paused"]) == (0, {"Diplomacy": 60})
    with t.refused("wrong-time"):
        t.do("stop-training", character="Aldo")


def test_downtime_is_for_those_named_and_can_be_amended(t):
    t.veteran("Pia")
    train(t, "Knife")
    rest = t.do("downtime", weeks=1, characters=["Pia"])
    assert waiting(t, "Knife") == 0
    t.amend(rest, characters=["Aldo"], days=7)
    assert waiting(t, "Knife") == 1
    with t.refused("invalid"):
        t.do("downtime", weeks=1, days=1)
