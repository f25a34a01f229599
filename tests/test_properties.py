"""What must hold after any play at all, in every game."""

import os
from collections import Counter

import pytest

import hardwon
from hardwon import games
from tests.random_play import RandomPlay

SEEDS = range(int(os.environ.get("HARDWON_TEST_SEEDS", 2)))
ACTIONS = 250


def attempt(door, verb, fields):
    try:
        return door(verb, **fields)
    except hardwon.Refused as refused:
        return refused.reasons


def same_but_for_the_entry(preview, receipt):
    return preview == receipt.model_copy(update={"entry": None})


def strike_and_restore_change_nothing(t, entry):
    before = t.snapshot()
    if not isinstance(attempt(t.do, "strike", {"entry": entry}), list):
        t.do("restore", entry=entry)
    assert t.snapshot() == before


def every_offer_is_true(t, sheet):
    for option in t.options(sheet.id)[::4]:
        preview = attempt(t.preview, option.action, option.fields)
        if option.reasons:
            assert preview == option.reasons
        else:
            assert preview.details["price"] == option.price


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", games.names())
def test_random_play(new_table, tmp_path, game, seed):
    t = new_table(game)
    t._access.ledger.rng = (play := RandomPlay(t.campaign, seed)).rng
    recorded = Counter()
    for turn in range(ACTIONS):
        verb, fields = play.next_action()
        door = t.as_player("Sam") if verb in ("buy", "add") and play.rng.random() < 0.4 else t
        before = t.snapshot()
        preview = attempt(door.preview, verb, fields)
        assert t.snapshot() == before, "a preview changes nothing"
        receipt = attempt(door.do, verb, fields)
        if isinstance(receipt, list):
            assert (preview, t.snapshot()) == (receipt, before), "a refusal is previewed, and changes nothing"
            continue
        recorded[verb] += 1
        assert preview.details.get("dice_needed") or same_but_for_the_entry(preview, receipt)
        if turn % 5 == 0:
            strike_and_restore_change_nothing(t, play.rng.randint(1, receipt.entry))

    assert recorded["strike"] and recorded.total() > ACTIONS / 6, "the play got somewhere"
    for sheet in t.sheets():
        every_offer_is_true(t, sheet)
        for total in ("earned", "spent"):
            assert sum(line.amount for line in t.why(sheet.id, total)) == pytest.approx(getattr(sheet, total))
        for figure in (*sheet.traits, *sheet.derived):
            assert t.why(sheet.id, figure), f"{figure} is explained"
    t.export(tmp_path / "export.jsonl")
    with hardwon.open(tmp_path / "other.db") as other:
        imported = other.import_campaign(tmp_path / "export.jsonl")
        assert (imported.log(), imported.sheets(), imported.findings()) == (t.log(), t.sheets(), t.findings())
