"""Twin campaigns that differ only in how blind rolls went look the same to a player, until the session ends."""

import json
from random import Random

import pytest

import hardwon
from hardwon.ledger.views.feed import feed
from hardwon.ledger.views.recap import recap
from tests.random_play import RandomPlay

ROLLS = {
    "wanderstar": ({"Piloting": "Trained"}, {"trait": "Piloting"}),
    "twilight-2000": ({"Recon": "C"}, {"trait": "Recon"}),
    "void-pirates": ({"Melee": 1}, {"trait": "Melee", "tn": 18}),
    "gurps-learning": ({}, {"trait": "Lockpicking"}),
    "dungeon-world": ({}, {"trait": "STR"}),
    "call-of-cthulhu": ({}, {"trait": "Accounting"}),
}


def twins(new_table, game, times=3):
    traits, roll = ROLLS[game]
    for outcome in ("success", "failure"):
        t = new_table(game)
        t.veteran("Mara", 4, traits, player="Sam")
        t.veteran("Jun", 0, player="Kim")
        t.start()
        for _ in range(times):
            t.do("roll", character="Mara", outcome=outcome, blind=True, **roll)
        yield t


def answer(call, *arguments, **fields):
    try:
        return call(*arguments, **fields)
    except hardwon.Refused as refused:
        return refused.reasons


def seen(t):
    sam = t.as_player("Sam")
    sheet = sam.sheet("Mara")
    whys = [sam.why("Mara", subject) for subject in (None, "earned", *sheet.traits, *sheet.derived)]
    told = [each.model_dump(exclude={"at"}) for each in (*sam.log(), *sam.log("Mara"), *feed(sam._access, 0))]
    return sam.snapshot(), sam.options("Mara"), whys, told


@pytest.mark.parametrize("game", ROLLS)
def test_only_the_gm_can_tell_the_twins_apart(new_table, game):
    good, bad = twins(new_table, game)
    assert good.sheet("Mara") != bad.sheet("Mara")
    assert seen(good) == seen(bad)
    forecasts = [answer(t.as_player("Sam").forecast, "Mara", sessions=2, runs=20, seed=1) for t in (good, bad)]
    assert forecasts[0] == forecasts[1]


@pytest.mark.parametrize("game", ROLLS)
def test_nothing_that_follows_in_the_session_gives_it_away(new_table, game):
    good, bad = twins(new_table, game)
    play, recorded = RandomPlay(good.campaign, seed=3), 0
    for turn in range(120):
        verb, fields = play.next_action()
        previews = [answer(t.as_player("Sam").preview, verb, **fields) for t in (good, bad)]
        assert previews[0] == previews[1], (verb, fields)
        # The GM's own deeds that rest on the true sheet, such as a purchase, may differ.
        if verb in ("roll", "award", "answer", "ask", "adjust", "spending") and "before" not in fields:
            for t in (good, bad):
                t._access.ledger.rng = Random(turn)
                receipt = answer((t if verb in ("award", "spending") else t.as_player("Sam")).do, verb, **fields)
            recorded += not isinstance(receipt, list)
    assert recorded > 3
    assert seen(good) == seen(bad)


def test_a_correction_tells_the_chat_only_what_players_may_know(new_table):
    good, bad = twins(new_table, "dungeon-world")
    for t in (good, bad):
        t.strike(t.award("Mara", 2))
    assert seen(good) == seen(bad)
    assert [feed(t._access, 0)[-1].notices for t in (bad, bad.as_player("Sam"))] == [
        ["Mara: XP 9 → 7"],
        ["Mara: XP 6 → 4"],
    ]


@pytest.mark.parametrize("game", ROLLS)
def test_afterwards_the_effects_show_and_no_text_names_the_outcome(new_table, game):
    for t in twins(new_table, game):
        end = t.end().entry
        sam = t.as_player("Sam")
        assert sam.balance("Mara") == t.balance("Mara")
        with sam._access.reading() as history:
            told = recap(history, end)
        blind = [line.text for line in sam.why("Mara", ROLLS[game][1]["trait"]) if line.entry in (5, 6, 7)]
        words = json.dumps([blind, [line.text for line in (*sam.why("Mara"), *sam.log()[1:])], told.text("")]).lower()
        assert "fail" not in words and "succe" not in words


def test_a_purchase_is_checked_against_the_true_sheet(new_table):
    good, bad = twins(new_table, "void-pirates", times=1)
    price = good.option("Mara", "Melee").price
    for t in (good, bad):
        t.do("spending", open=True)
        t.award("Mara", price - 5)
        assert t.as_player("Sam").option("Mara", "Melee").short == 1
    with bad.as_player("Sam").refused("cannot-afford"):
        bad.as_player("Sam").buy("Mara", "Melee")
    good.as_player("Sam").buy("Mara", "Melee")
    assert (good.balance("Mara"), good.as_player("Sam").findings()) == (0, [])


def test_one_tables_end_shows_only_its_own_blind_rolls(new_table):
    t = new_table("dungeon-world")
    for name, table in (("Mara", "North"), ("Jun", "South")):
        t.veteran(name)
        t.start(table=table, present=[name])
        t.roll(name, "STR", "failure", blind=True)
    t.end(table="South")
    assert [sheet.balance for sheet in t.as_player("Sam").sheets()] == [0, 1]


def test_without_a_gm_nothing_is_hidden(new_table):
    t = new_table("dungeon-world", gm_less=True)
    t.veteran("Mara", player="Sam")
    t.start()
    t.roll("Mara", "STR", "failure", blind=True)
    assert seen(t)[0][1] == t.sheets()
    assert t.as_player("Sam").balance("Mara") == 1


def test_one_characters_blind_roll_keeps_nothing_of_anothers_from_its_player(t):
    t.start()
    t.roll("Jun", "Piloting", "failure", blind=True)
    t.roll("Mara", "Piloting", "failure")
    loot = t.award("Mara", 10)
    t.buy("Mara", "Recon")
    t.strike(loot)
    t.do("answer", character="Mara", dice={"Piloting": 7})
    sam = t.as_player("Sam")
    assert sam.finding_codes() == ["overdrawn"]
    with t.refused("duplicate"):
        sam.do("answer", character="Mara", dice={"Piloting": 12})
