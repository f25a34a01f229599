"""Gold, downtime and whatever else a table names."""

import pytest

from hardwon import games


@pytest.fixture
def t(t):
    t.do("set-rules", rules={"accounts": ["Gold", "Downtime"]})
    return t


def spend(t, amount, character="Mara"):
    return t.do("charge", character=character, amount=amount, reason="A horse", account="gold")


@pytest.mark.parametrize("game", games.names())
def test_an_account_touches_nothing_else_in_any_game(new_table, game):
    t = new_table(game, accounts=["Gold"])
    t.add("Mara", opening={"balance": 3, "accounts": {"gold": 20}})
    before = t.sheet("Mara")
    receipt = t.award("Mara", 9000, account="Gold")
    spend(t, 20.5)
    assert t.sheet("Mara") == before.model_copy(update={"accounts": {"Gold": 8999.5}})
    assert [(change.label, change.before, change.after) for change in receipt.changes] == [("Gold", 20, 9020)]
    assert [line.amount for line in t.why("Mara", "GOLD")] == [20, 9000, -20.5]


def test_a_shared_award_adds_up_exactly(t):
    t.veteran("Oz")
    for _ in range(3):
        t.do("award", amount=10, reason="The hoard", account="Gold", split=True)
    assert [sheet.accounts["Gold"] for sheet in t.sheets()] == [10, 10, 10]


def test_a_player_spends_only_their_own_accounts(t):
    t.do("award", amount=10, reason="Wages", account="Gold")
    t.do("spending", open=False)
    sam = t.as_player("Sam")
    assert spend(sam, 4).status == "recorded"
    with t.refused("cannot-afford", saying="costs 7 Gold and Mara has 6"):
        spend(sam, 7)
    with t.refused("not-allowed"):
        spend(sam, 1, "Jun")
    with t.refused("not-allowed"):
        sam.do("charge", character="Mara", amount=1, reason="Not an account")
    t.do("set-rules", rules={"approval": "all"})
    assert spend(sam, 1).status == "pending"


def test_a_debt_is_a_finding_and_keeps_its_account(t):
    wages = t.award("Mara", 10, account="Gold")
    spend(t, 10)
    t.strike(wages)
    assert [(each.code, each.character, each.trait) for each in t.findings()] == [("overdrawn", "Mara", "Gold")]
    with t.refused("invalid", saying="owes 10 Gold"):
        t.do("set-rules", rules={"accounts": ["Downtime"]})
    t.do("set-rules", rules={"accounts": ["Gold"]})


@pytest.mark.parametrize("name", ["xp", "Piloting", "momentum", "Earned", "Recovery"])
def test_an_account_needs_a_name_of_its_own(t, ledger, name):
    with t.refused("invalid"):
        t.do("set-rules", rules={"accounts": [name]})
    with t.refused("invalid"):
        ledger.create("Another", "wanderstar", {"accounts": [name]})


def test_an_award_whose_account_is_struck_lapses(new_table):
    t = new_table("dnd-5e")
    t.veteran("Bryn")
    rules = t.do("set-rules", rules={"accounts": ["Gold"]})
    t.award("Bryn", 500, account="Gold")
    t.strike(rules)
    assert (t.sheet("Bryn").accounts, t.balance("Bryn"), t.finding_codes()) == ({}, 0, ["lapsed"])


def test_an_account_is_not_named_like_a_trait_that_no_list_shows(new_table):
    t = new_table("gurps-learning")
    for name in ("Status", "Gambling"):
        with t.refused("invalid", saying="a trait"):
            t.do("set-rules", rules={"accounts": [name]})
