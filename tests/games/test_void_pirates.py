import pytest

HACKING = {"kind": "skill", "difficulty": "Difficult", "attribute": "intellect"}


@pytest.fixture
def t(new_table):
    return new_table("void-pirates")


def backstory(t):
    return t.derived("Rex")["backstory"]


def ashore(t, balance, traits=None):
    """Rex is a veteran, and spending is open."""
    t.veteran("Rex", balance, traits, player="Sam")
    t.do("spending", open=True)


def test_attributes_are_free_and_starting_ranks_are_paid_from_backstory(t):
    added = t.add("Rex", {"Strength": 17, "Melee": 2, "Stealth": 2}, age=25)
    assert added.notices == ["Rex has 15 Backstory XP to spend before playing"]
    assert [t.level("Rex", name) for name in ("STR", "PER")] == [17, 10]
    assert (backstory(t), t.balance("Rex"), t.sheet("Rex").spent) == (15, 0, 45)


@pytest.mark.parametrize(
    ("fields", "code"),
    [({"age": 17}, "invalid"), ({"traits": {"STR": 0}}, "invalid"), ({"traits": {"Stealth": 2}}, "cannot-afford")],
)
def test_a_character_that_cannot_be_built_is_refused(t, fields, code):
    with t.refused(code):
        t.do("add", character="Rex", **fields)


def test_creation_spends_backstory_alone_and_loses_the_rest_on_arrival(t):
    t.add("Rex")
    t.award("Rex", 50)
    t.buy("Rex", "Stealth")
    with t.refused("cannot-afford", saying="6 Backstory XP left"):
        t.buy("Rex", "Piloting")
    t.start(present=[])
    assert t.do("attend", character="Rex").notices == ["Rex loses 6 unspent Backstory XP"]
    assert (backstory(t), t.balance("Rex"), t.derived("Rex")["level_xp"]) == (0, 50, 0)


def test_a_start_made_by_accident_gives_the_backstory_back(t):
    t.add("Rex")
    t.strike(t.start())
    assert backstory(t) == 18


def test_creation_raises_two_attributes_by_one_and_play_has_no_such_cap(t):
    t.add("Rex", age=40)
    first = t.buy("Rex", "STR")
    t.buy("Rex", "AGL")
    for attribute in ("STR", "INT"):
        with t.refused("at-cap"):
            t.buy("Rex", attribute)
    t.strike(first)
    assert t.buy("Rex", "INT").details["price"] == 12
    t.award("Rex", 60)
    t.play()
    assert [t.buy("Rex", "INT").details["price"] for _ in range(2)] == [30, 30]


def test_a_younger_age_leaves_a_debt_that_outlasts_creation(t):
    add = t.add("Rex", age=30)
    for _ in range(2):
        t.buy("Rex", "Stealth")
    t.amend(add, age=18)
    assert (backstory(t), t.finding_codes()) == (-12, ["overdrawn"])
    t.start()
    assert (backstory(t), t.balance("Rex"), t.finding_codes()) == (0, -12, ["overdrawn"])


def test_all_34_skills_are_on_offer_at_their_first_price(t):
    ashore(t, 0)
    prices = [option.price for option in t.options("Rex") if option.kind == "skill"]
    assert (prices.count(6), prices.count(12), len(prices)) == (20, 14, 34)


@pytest.mark.parametrize(("skill", "price", "modifier"), [("Melee", 63, 20), ("Unarmed", 126, 39)])
def test_ranks_have_no_cap(t, skill, price, modifier):
    ashore(t, 200, {skill: 19})
    assert (t.buy("Rex", skill).details["price"], t.trait("Rex", skill).modifier) == (price, modifier)


def test_a_tables_own_skill_needs_its_difficulty_and_attribute_and_keeps_them(t):
    ashore(t, 100)
    for missing in ({"difficulty": None}, {"attribute": None}, {"attribute": "Luck"}):
        with t.refused("invalid"):
            t.buy("Rex", "Hacking", **HACKING | missing)
    prices = [t.buy("Rex", "Hacking", **HACKING), t.buy("Rex", "hacking", difficulty="average")]
    assert [receipt.details["price"] for receipt in prices] == [12, 18]
    assert (t.trait("Rex", "Hacking").attribute, t.trait("Rex", "Hacking").modifier) == ("INT", 3)
    assert t.buy("Rex", "Melee", **HACKING).details["price"] == 6


def test_spending_is_closed_until_the_gm_opens_it_and_again_at_each_start(t):
    t.veteran("Rex", 100)
    with t.refused("wrong-time"):
        t.buy("Rex", "Melee")
    end = t.play()
    t.buy("Rex", "Melee")
    t.amend(end, spending=False)
    assert (t.level("Rex", "Melee"), t.finding_codes()) == (1, ["unmet"])
    t.do("spending", open=True)
    t.start()
    assert not t.party().spending_open


def test_a_request_is_approved_only_while_spending_is_open(t):
    ashore(t, 6)
    t.do("set-rules", rules={"approval": "all"})
    asked = t.as_player("Sam").buy("Rex", "Melee")
    t.start()
    with t.refused("wrong-time"):
        t.do("approve", entry=asked.entry)
    t.end()
    t.do("approve", entry=asked.entry)
    assert (t.balance("Rex"), t.derived("Rex")["level_xp"]) == (0, 6)


def test_less_than_a_point_short_is_forgiven_at_a_purchase_and_explained(t):
    ashore(t, "16/3")
    with t.refused("cannot-afford"):
        t.do("charge", character="Rex", amount=6, reason="Docking fees")
    t.buy("Rex", "Melee")
    assert [line.amount for line in t.why("Rex")] == pytest.approx([16 / 3, 2 / 3, -6])
    assert (t.balance("Rex"), t.sheet("Rex").earned, t.sheet("Rex").spent) == (0, 0, 6)


def test_a_correction_works_the_rounding_out_again(t):
    ashore(t, 5)
    award = t.award("Rex", 0.5)
    t.buy("Rex", "Melee")
    t.amend(award, amount=1.5)
    assert t.balance("Rex") == 0.5
    t.strike(award)
    assert (t.balance("Rex"), t.finding_codes()) == (-1, ["overdrawn"])


def test_only_skills_and_attributes_bought_in_play_raise_the_level(t):
    t.add("Rex", opening={"balance": 100, "spent": 400, "level_xp": 114})
    t.do("spending", open=True)
    t.do("charge", character="Rex", amount=40, reason="A share in the ship")
    t.buy("Rex", "HLTH")
    assert [(bar.have, bar.need) for bar in t.sheet("Rex").progress] == [(144, 150), (0, 11)]
    assert "Level 2" in t.option("Rex", "Melee").effects
    step = t.buy("Rex", "Melee")
    assert step.notices[-1] == "Rex reaches level 2. Each turn: One action with ½ Move, or 1½ Move"
    t.strike(step)
    assert t.derived("Rex")["level"] == 1


@pytest.mark.parametrize(("spent", "level"), [(149, 1), (350, 3), (599, 3), (600, 4), (900, 5), (5000, 5)])
def test_the_party_rating_adds_the_levels_of_all_who_have_not_retired(t, spent, level):
    t.add("Rex", opening={"balance": 0, "spent": spent})
    t.add("Recruit")
    t.add("Gone")
    t.do("retire", character="Gone")
    assert (t.derived("Rex")["level"], t.party().derived["pcr"]) == (level, level + 1)
    assert ("title" in t.derived("Rex")) == (level == 5)


def test_house_rules_change_the_numbers(new_table):
    t = new_table(
        "void-pirates",
        creation={"youngest": 16, "backstory_per_year": 10, "attributes_raised": 0},
        ranks={"average": {"price": 2}},
        skills={"Cooking": {"attribute": "Health", "difficulty": "average"}},
        spending={"short_by_less_than": 0},
        levels={"xp": [0, 6]},
    )
    t.add("Rex", {"Cooking": 1})
    assert backstory(t) == 6
    with t.refused("at-cap", "cannot-afford"):
        t.buy("Rex", "STR")
    t.award("Rex", 5.5)
    t.play()
    with t.refused("cannot-afford"):
        t.buy("Rex", "Cooking")
    t.award("Rex", 0.5)
    t.buy("Rex", "Cooking")
    assert t.derived("Rex")["title"] == "Master Level Veteran"


@pytest.mark.parametrize(
    "rules",
    [
        {"skills": {"Cooking": {"attribute": "Luck", "difficulty": "average"}}},
        {"skills": {"Health": {"attribute": "HLTH", "difficulty": "average"}}},
        {"attributes": {"STR": None}},
        {"attributes": {"BRN": "Intellect"}},
        {"threat": {"steps": [16, 11]}},
        {"levels": {"xp": [10, 20]}},
        {"levels": {"xp": [0, 1, 2, 3, 4, 5]}},
        {"rolls": {"success_xp": -1}},
    ],
)
def test_house_rules_must_fit_together(t, rules):
    with t.refused("invalid"):
        t.do("set-rules", rules=rules)


def test_a_reputation_that_no_job_uses_says_so(new_table):
    t = new_table("void-pirates")
    assert "only on a job that names Syndicate" in t.do("reputation", faction="Syndicate", value=3).notices[-1]
    t.do("new-job", faction="syndicate")
    assert t.do("reputation", faction="Syndicate", value=4).notices == ["Reputation with Syndicate is now 4"]


def test_a_latecomer_from_another_table_spends_as_the_main_table_does(new_table):
    t = new_table("void-pirates")
    for name in ("Rex", "Ina"):
        t.veteran(name, 20)
    t.start(present=["Ina"])
    t.start(table="Red", present=["Rex"])
    t.end(table="Red")
    t.buy("Rex", "Melee")
    t.do("attend", character="Rex")
    with t.refused("wrong-time"):
        t.buy("Rex", "Melee")
