"""A table's own lists of Talents and archetypes, what a package brings, and a player's milestone story."""

import pytest

MARSHAL = {"faction": "Scum", "tier": 2, "stats": {"Toughness": 3, "Cunning": 2}}
TALENTS = {"Hardy": 30, "Sidestep": {"price": 20, "needs": {"Initiative": 3}}}


@pytest.fixture
def t(new_table):
    return new_table("wrath-and-glory", talents=TALENTS, archetypes={"Marshal": MARSHAL})


@pytest.fixture
def ready(t):
    t.veteran("Kael", faction="Scum", player="Sam")
    t.award("Kael", 100)
    return t


def listings(t, receipt):
    with t.campaign._access.reading() as history:
        return history.state.game.listings(history.state, history.timeline.entry(receipt.entry).fact)


def test_a_starting_talent_costs_its_listed_or_given_price_and_is_otherwise_free(t):
    added = t.add("Kael", {"Hardy": True, "Lore": {"kind": "talent", "price": 10}, "Gift": {"kind": "talent"}})
    assert t.balance("Kael") == 60
    assert added.notices == ["Kael has Gift for nothing, since no price was given or listed"]
    t.amend(added, species="Ork")
    assert t.balance("Kael") == 60
    with t.refused("requirement"):
        t.add("Nix", {"Sidestep": True})
    with t.refused("invalid"):
        t.add("Nix", {"Toughness": {"level": 3, "price": 1}})
    with t.refused("not-allowed"):
        t.as_player("Kim").add("Nix", {"Hardy": {"price": 1}})


def test_starting_talents_stay_free_until_the_rulings_are_adopted(new_table):
    t = new_table("wrath-and-glory", talents=TALENTS, edition=1)
    t.add("Kael", {"Hardy": True})
    t.do("set-rules", rules={"edition": 2})
    t.add("Nix", {"Hardy": True})
    assert (t.balance("Kael"), t.balance("Nix")) == (100, 70)


def test_a_listed_talent_is_an_option_and_a_plan_buys_what_it_needs(ready):
    assert [reason.code for reason in ready.option("Kael", "Sidestep").reasons] == ["requirement"]
    plan = ready.plan("Kael", "Sidestep", runs=1)
    for purchase in plan.purchases:
        ready.do(purchase.action, **purchase.fields)
    assert (ready.level("Kael", "Initiative"), ready.balance("Kael")) == (3, 70)


@pytest.mark.parametrize(("cost", "left"), [(None, 200 - 20 - 6), (5, 200 - 5 - 10)])
def test_a_new_character_takes_its_archetype_from_the_list(t, cost, left):
    t.do("set-rules", rules={"tier": 2, "archetypes": {"Marshal": {"cost": cost}}})
    t.add("Kael", {"Toughness": 4, "Cunning": 1}, archetype="marshal")
    assert (t.level("Kael", "Toughness"), t.level("Kael", "Cunning"), t.balance("Kael")) == (4, 2, left)
    assert [t.derived("Kael")[key] for key in ("archetype", "faction", "tier")] == ["Marshal", "Scum", 2]


@pytest.mark.parametrize(
    "given", [{"faction": "Orks"}, {"tier": 3}, {"stats": {"Toughness": 1}}, {"stats": {"Cunning": 2}}]
)
def test_what_differs_from_a_listed_archetype_is_refused(ready, given):
    with ready.refused("invalid", saying="The house rules list Marshal"):
        ready.do("ascend", character="Kael", archetype="Marshal", **given)


def test_a_listed_archetype_is_an_option_that_a_player_can_ask_for(ready):
    option = ready.option("Kael", "Marshal")
    ready.do("approve", entry=ready.as_player("Sam").do(option.action, **option.fields).entry)
    assert (option.price, ready.balance("Kael")) == (16, 84)
    assert ready.derived("Kael")["ascensions"] == [{"tier": 2, "archetype": "Marshal"}]


def test_an_archetype_without_a_stat_line_says_so(ready):
    receipt = ready.preview("ascend", character="Kael", archetype="Boss", faction="Scum")
    assert "No stat line was checked for Boss" in receipt.notices[-1]


def test_a_package_brings_its_talents_and_its_note(ready):
    ready.do("set-rules", rules={"packages": {"Stay The Course": {"talents": ["Hardy", "Grim"], "note": "A blade"}}})
    ready.do("ascend", character="Kael", package="Stay The Course")
    assert (ready.balance("Kael"), ready.trait("Kael", "Hardy").kind, ready.trait("Kael", "Grim").kind) == (
        80,
        "talent",
        "talent",
    )
    assert ready.derived("Kael")["ascensions"] == [{"tier": 2, "package": "Stay The Course", "note": "A blade"}]


def test_what_was_typed_once_can_be_listed(ready):
    typed = [
        ready.buy("Kael", "Grim", kind="talent", price=5),
        ready.add("Nix", {"Lore": {"kind": "talent", "price": 10}, "Hardy": True}),
        ready.do("ascend", character="Kael", archetype="Boss", faction="Scum", stats={"Strength": 2}),
    ]
    for receipt in typed:
        [rules] = listings(ready, receipt).values()
        ready.do("set-rules", rules=rules)
        assert listings(ready, receipt) == {}
    assert (ready.option("Nix", "Grim").price, ready.option("Kael", "Lore").price) == (5, 10)
    assert ready.rules()["archetypes"]["Boss"] == {"faction": "Scum", "tier": 2, "stats": {"Strength": 2}}


def test_a_new_characters_archetype_is_listed_without_a_stat_line_until_an_ascension_gives_one(ready):
    added = ready.add("Nix", {"Toughness": 4}, archetype="Boss", faction="Scum", tier=2)
    ready.do("set-rules", rules=listings(ready, added)["Boss"])
    assert "No stat line" in ready.preview("ascend", character="Kael", archetype="Boss").notices[-1]
    ascended = ready.do("ascend", character="Kael", archetype="Boss", stats={"Strength": 2})
    ready.do("set-rules", rules=listings(ready, ascended)["Boss"])
    assert ready.rules()["archetypes"]["Boss"] == {"faction": "Scum", "tier": 2, "stats": {"Strength": 2}}


def test_a_player_offers_the_story_for_a_milestone(ready):
    sam, story = ready.as_player("Sam"), {"character": "Kael", "reason": "Held the gate"}
    with ready.refused("requirement"):
        sam.do("claim-milestone", **story)
    ready.do("milestone", tier=3)
    offered = sam.do("claim-milestone", **story)
    assert ready.derived("Kael")["tier"] == 1
    ready.do("approve", entry=offered.entry)
    assert (ready.derived("Kael")["ascensions"], ready.balance("Kael")) == (
        [{"tier": 3, "milestone": "Held the gate"}],
        100,
    )
