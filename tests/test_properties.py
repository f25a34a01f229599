"""What must hold after any play at all, in every game."""

import os
from collections import Counter

import pytest

import hardwon
from hardwon import games
from tests.random_play import ACCOUNTS, RandomPlay

SEEDS = range(int(os.environ.get("HARDWON_TEST_SEEDS", 2)))  # an odd one plays at several tables
ACTIONS = 250
VIEWS = ("log", "sheets", "findings", "sessions")
BY_A_PLAYER = {"buy": 0.4, "add": 0.4, "roll": 0.2, "charge": 0.3, "answer": 0.5, "ask": 1, "withdraw": 1}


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


def everyone_sits_at_one_table(t):
    sessions = t.sessions()
    tables = [session.table for session in sessions if session.open]
    assert len({session.number for session in sessions}) == len(sessions)
    assert len(set(tables)) == len(tables) and len(set(t.party().present)) == len(t.party().present)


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
    t = new_table(game, accounts=ACCOUNTS * (seed % 2))
    t._access.ledger.rng = (play := RandomPlay(t.campaign, seed, tables=seed % 2)).rng
    recorded = Counter()
    for turn in range(ACTIONS):
        verb, fields = play.next_action()
        door = t.as_player("Sam") if play.rng.random() < BY_A_PLAYER.get(verb, 0) else t
        before = t.snapshot()
        preview = attempt(door.preview, verb, fields)
        assert t.snapshot() == before, "a preview changes nothing"
        is_veiled = door is not t and door.sheets() != before[1] and verb in ("buy", "charge")
        receipt = attempt(door.do, verb, fields)
        if is_veiled:  # a purchase is previewed on the sheet that a player sees, and checked on the true one
            continue
        if isinstance(receipt, list):
            assert (preview, t.snapshot()) == (receipt, before), "a refusal is previewed, and changes nothing"
            continue
        recorded[verb] += 1
        everyone_sits_at_one_table(t)
        assert (
            preview.details.get("dice_needed")
            or (not preview.details and door is not t)
            or same_but_for_the_entry(preview, receipt)
        )
        if turn % 5 == 0:
            strike_and_restore_change_nothing(t, play.rng.randint(1, receipt.entry))

    assert recorded["strike"] and recorded.total() > ACTIONS / 6, "the play got somewhere"
    for sheet in t.sheets():
        every_offer_is_true(t, sheet)
        for total in ("earned", "spent"):
            assert sum(line.amount for line in t.why(sheet.id, total)) == pytest.approx(getattr(sheet, total))
        for account, held in sheet.accounts.items():
            assert sum(line.amount for line in t.why(sheet.id, account)) == pytest.approx(held)
        for figure in (*sheet.traits, *sheet.derived):
            assert t.why(sheet.id, figure), f"{figure} is explained"
    t.export(tmp_path / "export.jsonl")
    with hardwon.open(tmp_path / "other.db") as other:
        imported = other.import_campaign(tmp_path / "export.jsonl")
        assert [getattr(imported, view)() for view in VIEWS] == [getattr(t, view)() for view in VIEWS]
        assert imported.as_player("Sam").sheets() == t.as_player("Sam").sheets()
