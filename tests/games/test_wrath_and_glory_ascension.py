import pytest

STAY = "Stay The Course"
SCION = {"archetype": "Tempestus Scion", "faction": "astra militarum"}


@pytest.fixture
def t(new_table):
    return new_table("wrath-and-glory")


def ready(t, balance=100, traits=None, **fields):
    """Kael has earned the XP to ascend. Gives the award that did it."""
    t.veteran("Kael", 0, traits, player="Sam", faction="Astra Militarum", **fields)
    award = t.award("Kael", 100)
    if balance < 100:
        t.do("charge", character="Kael", amount=100 - balance, reason="Wargear")
    return award


def ascend(t, character="Kael", **fields):
    return t.do("ascend", character=character, **fields)


def tier(t, character="Kael"):
    return t.derived(character)["tier"]


def ascensions(t, character="Kael"):
    return {option.trait: option for option in t.options(character) if option.kind == "ascension"}


def test_the_hundredth_xp_of_a_tier_is_announced_once_and_brings_the_packages(t):
    t.veteran("Kael", 0)
    t.award("Kael", 99)
    assert ascensions(t) == {}
    assert t.award("Kael", 1).notices == ["Kael has earned 100 XP in Tier 1, and can ascend"]
    assert t.award("Kael", 1).notices == []
    assert [option.price for option in ascensions(t).values()] == [20, 60, 20, 10, 20, 20]
    assert [reason.code for reason in ascensions(t)["Perfidious Wretch"].reasons] == ["requirement"]


def test_ascending_restarts_the_count_and_leaves_earned_xp_and_rank(t):
    ready(t)
    t.award("Kael", 30)
    ascend(t, package="stay the course")
    assert [t.derived("Kael")[key] for key in ("tier", "tier_xp", "can_ascend", "rank")] == [2, 0, False, 3]
    assert (t.sheet("Kael").earned, t.balance("Kael")) == (130, 110)
    with t.refused("requirement", saying="has 0"):
        ascend(t, package=STAY)


@pytest.mark.parametrize(
    ("fields", "price"),
    [
        ({"package": STAY, "tier": 5}, 50),
        ({"package": "Perfidious Wretch", "tier": 3}, 15),
        ({"package": "Our Own", "tier": 3, "multiplier": 15}, 45),
        ({"package": "Our Own", "tier": 3, "price": 15}, 15),
        ({"package": STAY, "price": 0}, 0),
    ],
)
def test_one_package_is_paid_however_many_tiers_it_crosses(t, fields, price):
    ready(t, traits={"Cunning": 3})
    assert ascend(t, **fields).details["price"] == price
    assert (tier(t), t.balance("Kael")) == (fields.get("tier", 2), 100 - price)


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"package": STAY, **SCION},
        {"package": STAY, "tier": 1},
        {"package": STAY, "stats": {"Tech": 1}},
        {"package": "Our Own"},
        {"package": "Our Own", "price": 1, "multiplier": 1},
        {"archetype": "Tempestus Scion"},
        {**SCION, "price": 1},
        {**SCION, "stats": {"Hardy": 1}},
        {**SCION, "stats": {"Tech": 1, "tech": 2}},
    ],
)
def test_a_muddled_ascension_is_invalid(t, fields):
    ready(t, traits={"Hardy": {"kind": "talent"}})
    with t.refused("invalid"):
        ascend(t, **fields)


def test_an_ascension_gives_every_reason_against_it(t):
    t.veteran("Kael")
    t.do("spending", open=False)
    with t.refused("at-cap", "requirement", "wrong-time", "cannot-afford", saying="needs 100 XP"):
        ascend(t, package=STAY, tier=6)


def test_the_highest_tier_has_nothing_to_ascend_to(t):
    award = ready(t, tier=5)
    assert (t.derived("Kael")["can_ascend"], award.notices) == (False, ["Kael rises to Rank 3, Champion"])
    with t.refused("at-cap"):
        ascend(t, package=STAY)
    assert "can ascend" in t.do("set-rules", rules={"ascension": {"highest_tier": 6}}).notices[-1]


def test_an_archetype_raises_what_falls_short_all_or_none(t):
    ready(t, 28, {"Toughness": 2, "Stealth": 4})
    assert "archetype" in ascensions(t)[STAY].warnings[0]
    stats = {"Toughness": 4, "Stealth": 2, "Pilot": 3}
    with t.refused("cannot-afford"):
        ascend(t, **SCION, stats={**stats, "Tech": 1})
    with t.refused("at-cap", "cannot-afford"):
        ascend(t, **SCION, stats={"Strength": 9})
    ascend(t, **SCION, stats=stats, tier=3)
    assert [t.level("Kael", trait) for trait in stats] == [4, 4, 3]
    assert (t.balance("Kael"), tier(t), t.derived("Kael")["archetype"]) == (0, 3, "Tempestus Scion")


def test_an_archetype_needs_rank_3_and_the_characters_own_faction(t):
    t.add("Kael", faction="Astra Militarum", opening={"balance": 0, "earned": 79, "tier_xp": 100})
    assert ascensions(t)[STAY].warnings == []
    with t.refused("requirement", saying="needs Rank 3"):
        ascend(t, **SCION)
    t.award("Kael", 1)
    with t.refused("requirement", saying="is of Astra Militarum"):
        ascend(t, archetype="Inquisitor", faction="Inquisition")


def test_a_players_ascension_waits_and_pays_the_price_of_the_approval(t):
    ready(t)
    sam = t.as_player("Sam")
    with t.refused("not-allowed"):
        ascend(sam, package=STAY, multiplier=1)
    first, second = ascend(sam, package=STAY), ascend(sam, package=STAY)
    t.do("set-rules", rules={"packages": {STAY: {"multiplier": 15}}})
    assert (first.status, t.do("approve", entry=first.entry).details["price"]) == ("pending", 30)
    with t.refused("invalid", saying="no Ascension"):
        t.do("approve", entry=second.entry)


def test_an_approved_archetype_pays_for_what_falls_short_by_then(t):
    ready(t)
    asked = ascend(t.as_player("Sam"), **SCION, stats={"Pilot": 2})
    t.buy("Kael", "Pilot")
    assert t.do("approve", entry=asked.entry).details["price"] == 4


def test_an_ascension_stands_when_its_xp_is_struck_and_is_never_amended(t):
    award = ready(t)
    ascension = ascend(t, package=STAY)
    t.strike(award)
    assert (tier(t), t.balance("Kael"), t.finding_codes()) == (2, -20, ["overdrawn", "unmet"])
    with t.refused("forbidden"):
        t.amend(ascension, tier=3)


def test_an_archetype_lapses_when_a_rating_that_it_raised_started_elsewhere(t):
    ready(t)
    step = t.buy("Kael", "Pilot")
    ascend(t, **SCION, stats={"Pilot": 2, "Tech": 1})
    t.strike(step)
    assert (tier(t), t.balance("Kael"), t.level("Kael", "Tech"), t.finding_codes()) == (1, 100, None, ["lapsed"])


def test_a_milestone_reaches_only_active_characters_below_its_tier(t):
    t.veteran("Kael", 100)
    t.veteran("Nix")
    t.veteran("Elder", tier=4)
    t.add("Recruit")
    t.award("Nix", 30)
    with t.refused("invalid", "wrong-time"):
        t.do("milestone", tier=3, reasons={"Elder": "Older", "Recruit": "Newer"})
    with t.refused("at-cap"):
        t.do("milestone", tier=6)
    t.do("milestone", tier=3, reasons={"nix": "Outlived a Genestealer"})
    t.veteran("Latecomer")
    assert [sheet.name for sheet in t.sheets() if sheet.derived["can_ascend"]] == ["Kael"]
    assert (tier(t, "Nix"), t.derived("Nix")["tier_xp"], t.balance("Nix")) == (3, 0, 30)


def test_a_milestone_opens_the_way_up_to_its_tier_and_no_further(t):
    t.veteran("Kael", 100)
    t.do("milestone", tier=3)
    with t.refused("requirement", saying="up to Tier 3"):
        ascend(t, package=STAY, tier=4)
    ascend(t, package=STAY)
    ascend(t, package=STAY)
    assert (tier(t), t.balance("Kael"), t.derived("Kael")["can_ascend"]) == (3, 50, False)


def test_a_story_amended_into_a_milestone_refunds_the_package(t):
    t.veteran("Kael", 20)
    milestone = t.do("milestone", tier=2)
    ascend(t, package=STAY)
    t.amend(milestone, reasons={"Kael": "Held the gate"})
    assert (tier(t), t.balance("Kael"), t.finding_codes()) == (2, 20, ["lapsed"])


def test_creation_ascension_goes_by_package_up_to_the_campaigns_tier_until_play_begins(new_table):
    t = new_table("wrath-and-glory", tier=3, ascension={"archetype_rank": 1})
    t.add("Kael", archetype_tier=1, faction="Astra Militarum")
    assert (ascensions(t)[STAY].to, ascensions(t)[STAY].price) == (3, 30)
    with t.refused("requirement"):
        ascend(t, package=STAY, tier=4)
    with t.refused("requirement"):
        ascend(t, **SCION)
    t.do("spending", open=False)
    ascend(t, package=STAY)
    t.do("spending", open=True)
    t.start()
    assert (tier(t), t.balance("Kael")) == (2, 280)
    with t.refused("requirement"):
        ascend(t, package=STAY)
