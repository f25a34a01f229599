import functools
from fractions import Fraction

import pytest

import hardwon

DEEP = functools.reduce(lambda inner, _: {"a": inner}, range(5_000), {})


@pytest.mark.parametrize(
    ("given", "balance"),
    [
        ("2.5", 2.5),
        ("2,5", 2.5),
        ("1,000,000", 1_000_000),
        ("10/3", 10 / 3),
        ("1½", 1.5),
        (Fraction(6, 2), 3),
        (" +4 ", 4),
        (0.1, 0.1),
    ],
)
def test_an_amount_is_read_as_people_write_it(t, given, balance):
    t.award("Mara", given)
    assert t.balance("Mara") == balance


def test_thirds_add_up_exactly(t):
    for _ in range(3):
        t.award("Mara", 1 / 3)
    assert repr(t.balance("Mara")) == "1"


@pytest.mark.parametrize("amount", [0, 1e-9, "1/0", "1e999999999", "1,500", [1], False, 1_000_001, 1e300])
def test_a_bad_amount_is_refused(t, amount):
    with t.refused("invalid", saying="Amount"):
        t.award("Mara", amount)


@pytest.mark.parametrize("name", ["", "  ", "x" * 201, "a\x00b", "\x1b[31m", "\ud800", "id-7", 7, None])
def test_a_bad_name_is_refused(t, name):
    with t.refused("invalid"):
        t.add(name)


@pytest.mark.parametrize(
    ("action", "fields", "code", "saying"),
    [
        ("awrd", {}, "unknown", "Did you mean award?"),
        ("award", {"amount": 1, "reason": "x", "charactrs": []}, "invalid", "Did you mean characters?"),
        ("award", {"amount": 1}, "invalid", "Reason is missing"),
        ("award", {"amount": 1, "reason": "x" * 10_001}, "invalid", "10000"),
        ("award", {"amount": 1, "reason": "x", "characters": []}, "invalid", "nobody"),
        ("award", {"amount": 1, "reason": "x", "characters": ["Marra"]}, "unknown", "Did you mean Mara?"),
        ("award", {"amount": 1, "reason": "x", "key": "k" * 201}, "invalid", "key"),
        ("buy", {"character": "Mara", "trait": "Luck", "kind": "bon"}, "invalid", "boon"),
        ("add", {"character": "Oz", "traits": {"Recon": "Trained", "RECON": "Expert"}}, "invalid", "twice"),
        ("set-rules", {"rules": {"costs": {"rnak": 1}}}, "invalid", "Did you mean rank?"),
        ("set-rules", {"rules": {"costs": None}}, "invalid", "costs is missing"),
        ("set-rules", {"rules": {"skills": ["Braced"]}}, "invalid", "twice"),
        ("set-rules", {"rules": DEEP}, "invalid", "nested"),
        ("set-rules", {"rules": {"skills": ["x" * 150] * 7_000}}, "invalid", "limit"),
        ("amend", {"entry": 2, "fields": {}}, "invalid", "which fields"),
        ("amend", {"entry": 2, "fields": {"traits": {1: 2}}}, "invalid", ""),
    ],
)
def test_a_mistake_is_named(t, action, fields, code, saying):
    with t.refused(code, saying=saying):
        t.do(action, **fields)


def test_every_mistake_is_named_at_once(t):
    with t.refused("unknown", "invalid"):
        t.do("award", amount=-1, reason="x", characters=["Nobody"])


def test_an_id_is_accepted_wherever_a_name_is(t, ledger):
    mara = t.sheet("Mara").id
    t.award(mara, 2)
    assert ledger.campaign(t.id).sheet(mara).balance == 2


@pytest.mark.parametrize(
    ("name", "game", "rules", "code"),
    [
        ("campaign  1", "wanderstar", None, "duplicate"),
        ("New", "wanderstr", None, "unknown"),
        ("New", "wanderstar", {"session_xp": "lots"}, "invalid"),
        ("New", "wanderstar", ["session_xp"], "invalid"),
        ("", "wanderstar", None, "invalid"),
    ],
)
def test_a_bad_campaign_is_not_made(t, ledger, name, game, rules, code):
    with pytest.raises(hardwon.Refused) as refusal:
        ledger.create(name, game=game, rules=rules)
    assert ([reason.code for reason in refusal.value.reasons], len(ledger.campaigns())) == ([code], 1)
