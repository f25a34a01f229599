import pytest

OBJECTIVES = {"objectives": {"factions": {"Scum": ["Lie", "Steal", "Run", "Boast", "Bribe", "Hide"]}}}


@pytest.fixture
def t(new_table):
    return new_table("wrath-and-glory")


def rank(t):
    return t.derived("Kael")["rank"], t.derived("Kael")["title"]


def test_starting_ratings_are_paid_from_creation_xp_and_the_rest_is_kept(t):
    t.add("Kael", {"Toughness": 4, "Stealth": 2, "Hardy": {"kind": "talent"}})
    t.do("charge", character="Kael", amount=30, reason="Hardy")
    t.play()
    assert [line.amount for line in t.why("Kael")] == [100, -20, -6, -30, 10]
    assert (t.sheet("Kael").earned, t.sheet("Kael").spent, t.derived("Kael")["tier_xp"]) == (10, 56, 10)


@pytest.mark.parametrize(
    ("fields", "codes"),
    [
        ({"traits": {"Strength": 7, "Pilot": 5}}, ["cannot-afford"]),
        ({"traits": {"Strength": 9}}, ["at-cap", "cannot-afford"]),
        ({"traits": {"Tech": 9}, "opening": {"balance": 0}}, ["at-cap"]),
        ({"traits": {"Strength": 0}}, ["invalid"]),
        ({"tier": 6}, ["invalid"]),
        ({"tier": 2, "archetype_tier": 3}, ["invalid"]),
    ],
)
def test_a_character_that_cannot_be_built_is_refused(t, fields, codes):
    with t.refused(*codes):
        t.do("add", character="Kael", **fields)


def test_only_the_gm_builds_for_another_tier(new_table):
    t = new_table("wrath-and-glory", tier=2)
    sam = t.as_player("Sam")
    with t.refused("not-allowed"):
        sam.add("Kael", tier=3)
    t.do("approve", entry=sam.add("Kael", {"Agility": 3}, archetype_tier=1).entry)
    assert (t.balance("Kael"), t.derived("Kael")["tier"]) == (190, 1)


def test_amending_the_build_charges_it_again(t):
    add = t.add("Kael", {"Toughness": 3})
    t.buy("Kael", "Hardy", kind="talent", price=80)
    t.amend(add, traits={"Toughness": 5})
    assert (t.balance("Kael"), t.finding_codes()) == (-15, ["overdrawn"])
    t.amend(add, tier=2)
    assert (t.balance("Kael"), t.findings()) == (85, [])


@pytest.mark.parametrize(
    ("trait", "prices"),
    [("Strength", [4, 6, 10, 15, 20, 25, 30, 35, 40, 45, 50]), ("Tech", [2, 4, 6, 8, 10, 12, 14, 16])],
)
def test_each_step_costs_the_gap_between_two_totals_up_to_the_cap(t, trait, prices):
    t.veteran("Kael", 1000, species="Ork")
    assert [t.buy("Kael", trait).details["price"] for _ in prices] == prices
    with t.refused("at-cap"):
        t.buy("Kael", trait)


@pytest.mark.parametrize(("species", "cap"), [(None, 8), ("aeldari", 6), ("ORK", 7), ("Kroot", 12)])
def test_the_species_caps_an_attribute(t, species, cap):
    t.veteran("Kael", 100, {"Fellowship": cap - 1}, species=species)
    t.buy("Kael", "Fellowship")
    with t.refused("at-cap", saying=f"no higher than {cap}"):
        t.buy("Kael", "Fellowship")


def test_a_misspelt_species_is_pointed_out(t):
    assert "Did you mean Aeldari?" in t.add("Kael", species="Aeldary").notices[0]


def test_a_talent_waits_for_the_gm_at_the_price_from_the_book(t):
    t.veteran("Kael", 40, player="Sam")
    sam = t.as_player("Sam")
    with t.refused("invalid", saying="Give its price"):
        sam.buy("Kael", "Hardy", kind="talent")
    asked = sam.buy("Kael", "Hardy", kind="talent", price=30)
    assert (asked.status, sam.buy("Kael", "Tech").status, t.balance("Kael")) == ("pending", "recorded", 38)
    t.do("approve", entry=asked.entry)
    assert t.balance("Kael") == 8
    with t.refused("duplicate"):
        t.buy("Kael", "Hardy", price=1)


def test_the_derived_traits_follow_the_ratings_and_the_tier(t):
    ratings = {"Toughness": 5, "Willpower": 4, "Initiative": 3, "Fellowship": 7, "Intellect": 3, "Awareness": 4}
    t.veteran("Kael", 0, ratings, tier=3)
    expected = {"max_wounds": 11, "max_shock": 7, "wealth": 3, "resilience": 6, "determination": 5, "defence": 2}
    expected |= {"conviction": 4, "resolve": 3, "influence": 6, "passive_awareness": 4}
    assert {key: t.derived("Kael")[key] for key in expected} == expected
    assert t.why("Kael", "passive awareness")[0].text.startswith("(Intellect 3 + Awareness 4) ÷ 2, rounded up")


def test_an_option_says_what_it_improves(t):
    t.add("Kael", {"Toughness": 3})
    assert t.option("Kael", "Toughness").effects == ["Wounds 6", "Resilience 5", "Determination 4"]
    assert t.option("Kael", "Pilot").effects == []


def test_a_late_arrival_rolls_an_objective_from_its_factions_prompts(new_table):
    t = new_table("wrath-and-glory", **OBJECTIVES)
    t.add("Nix", faction="scum")
    t.start(present=[])
    with t.refused("invalid", saying="d6"):
        t.do("attend", character="Nix", dice={"Nix": {"objective": 7}})
    arrival = t.do("attend", character="Nix", dice={"Nix": {"objective": 2}})
    assert arrival.notices == ["Nix's Objective is number 2: Steal"]
    t.amend(arrival, dice={"Nix": {"objective": 6}})
    assert [t.derived("Nix")[key] for key in ("objective", "objective_text", "wrath")] == [6, "Hide", 2]


def test_the_gm_gives_wrath_for_the_objective_once_a_session(t):
    t.add("Kael", player="Sam")
    with t.refused("wrong-time"):
        t.do("complete-objective", character="Kael")
    t.start()
    with t.refused("not-allowed"):
        t.as_player("Sam").do("complete-objective", character="Kael")
    first = t.do("complete-objective", character="Kael")
    t.strike(first)
    t.do("complete-objective", character="Kael")
    t.restore(first)
    assert (t.derived("Kael")["wrath"], t.finding_codes()) == (3, ["lapsed"])
    t.end()
    t.start()
    t.do("complete-objective", character="Kael")
    assert t.derived("Kael")["wrath"] == 3


def test_the_session_pays_those_present_by_its_quality_and_rolls_pay_nothing(t):
    t.veteran("Kael")
    t.veteran("Away")
    t.start(present=["Kael"])
    t.roll("Kael", "Tech", "success")
    end = t.end(quality="Little")
    assert (t.balance("Kael"), t.balance("Away")) == (8, 0)
    t.amend(end, quality="great")
    assert [(line.text, line.amount) for line in t.why("Kael")][1:] == [("Session 1: great roleplay and teamwork", 12)]


def test_house_rules_can_raise_a_rank_but_never_lower_it(t):
    t.veteran("Kael")
    t.award("Kael", 30)
    assert "Kael rises to Rank 3, Champion" in t.do("set-rules", rules={"ranks": {"xp": [0, 10, 30]}}).notices
    t.do("set-rules", rules={"ranks": {"titles": ["Recruit"], "xp": [0]}, "ascension": {"archetype_rank": 1}})
    t.award("Kael", 1)
    assert rank(t) == (3, "Champion")


def test_correcting_a_mistaken_award_lowers_the_rank(t):
    t.veteran("Kael")
    award = t.award("Kael", 80)
    t.amend(award, amount=40)
    assert rank(t) == (2, "Veteran")
    t.strike(award)
    assert rank(t) == (1, "Initiate")


def test_a_veteran_brings_its_rank_and_its_count_toward_the_next_tier(t):
    t.add("Kael", tier=2, opening={"balance": 0, "earned": 150, "tier_xp": 50})
    assert [(bar.label, bar.have, bar.need) for bar in t.sheet("Kael").progress] == [("XP toward Tier 3", 50, 100)]
    assert (rank(t), t.derived("Kael")["can_ascend"]) == ((3, "Champion"), False)
    assert t.add("Nix", opening={"balance": 0, "earned": 100}).notices == [
        "Nix has earned 100 XP in Tier 1, and can ascend"
    ]


def test_house_rules_change_the_numbers(new_table):
    t = new_table(
        "wrath-and-glory",
        creation_xp_per_tier=50,
        default_species="Ratling",
        species={"Ratling": {"Strength": 2}},
        skill={"cap": 2, "totals": [1, 5]},
        wrath={"start": 4, "for_objective": 2},
        session_xp={"standard": 7.5},
        derived={"defence": {"plus": 2}},
    )
    t.add("Kael", {"Strength": 2, "Tech": 2})
    t.start()
    t.do("complete-objective", character="Kael")
    t.end()
    assert (t.balance("Kael"), t.derived("Kael")["wrath"], t.derived("Kael")["defence"]) == (48.5, 6, 3)
    assert (t.option("Kael", "Strength"), t.option("Kael", "Tech")) == (None, None)


@pytest.mark.parametrize(
    "rules",
    [
        {"tier": 6},
        {"skill": {"cap": 9}},
        {"attribute": {"totals": [0, 4, 4]}},
        {"species": {"Ork": {"Strength": 13}}},
        {"species": {"Ork": {"Luck": 3}}},
        {"objectives": {"factions": {"Scum": ["Lie"]}}},
        {"session_xp": {"little": 0}},
        {"ranks": {"xp": [0, 40]}},
        {"ascension": {"archetype_rank": 4}},
        {"packages": {"Blessed": {"multiplier": 5, "needs": {"Faith": 1}}}},
        {"derived": {"defence": {"ratings": ["Luck"]}}},
    ],
)
def test_house_rules_must_fit_together(t, rules):
    with t.refused("invalid"):
        t.do("set-rules", rules=rules)
