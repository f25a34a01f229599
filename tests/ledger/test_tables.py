"""Several sessions at once."""

import pytest

from hardwon.ledger.access import Person
from hardwon.ledger.campaign import Campaign
from hardwon.ledger.views.feed import feed
from hardwon.ledger.views.recap import recap
from tests.table import Table


@pytest.fixture
def t(t):
    t.veteran("Oz", 0, player="Alex")
    return t


def gm(t, name):
    access = t._access
    return Table(Campaign(type(access)(access.ledger, access.campaign, Person(name))))


def balances(t):
    return [sheet.balance for sheet in t.sheets()]


def test_each_gms_award_goes_to_their_own_table(t):
    robin, lee = gm(t, "Robin"), gm(t, "Lee")
    robin.start(table="North", present=["Mara"], title="The Salt Gate", date="2026-03-04")
    lee.start(table="South", present=["Jun"])
    lee.do("award", amount=500, reason="The hoard")
    with t.refused("invalid", saying="North or South"):
        t.do("award", amount=1, reason="Whose?")
    t.do("award", amount=1, reason="The gate", table="NORTH")
    robin.end()
    assert balances(t) == [2, 500, 0]
    assert [(each.number, each.table, each.title, each.date, each.gm, each.open) for each in t.sessions()] == [
        (1, "North", "The Salt Gate", "2026-03-04", "Robin", False),
        (2, "South", None, None, "Lee", True),
    ]
    assert (t.party().session, t.party().present, t.sessions("Oz")) == (2, ["Jun"], [])


def test_whoever_started_no_session_means_the_main_table(t):
    gm(t, "Robin").start(table="North", present=["Mara"])
    gm(t, "Lee").start()
    t.do("award", amount=1, reason="The main table's")
    assert balances(t) == [0, 1, 1]


def test_a_table_has_one_session_and_a_character_one_table(t):
    t.start(table="North", present=["Mara"])
    with t.refused("invalid"):
        t.start(table="South")
    with t.refused("wrong-time", saying="still open"):
        t.start(table="north", present=["Jun"])
    with t.refused("wrong-time", saying="at North"):
        t.start(table="South", present=["Mara"])
    t.start(present=["Jun"])
    with t.refused("wrong-time"):
        t.do("attend", character="Jun", table="North")
    t.do("attend", character="Oz", table="North")
    assert [each.present for each in t.sessions()] == [["Mara", "Oz"], ["Jun"]]


def test_a_strike_renumbers_no_other_session(t):
    north = t.start(table="North", present=["Mara"])
    t.start(table="South", present=["Jun"])
    t.strike(north)
    assert [each.number for each in t.sessions()] == [2]
    t.restore(north)
    assert [each.number for each in t.sessions()] == [1, 2]


def test_a_main_session_keeps_its_number_when_an_earlier_table_is_struck(t):
    north = t.start(table="North", present=["Mara"])
    t.start()
    t.strike(north)
    assert [(each.number, each.present) for each in t.sessions()] == [(2, ["Jun", "Oz"])]


def test_an_end_can_be_struck_until_one_of_its_characters_sits_elsewhere(t):
    t.start(table="North", present=["Mara"])
    t.start(table="South", present=["Jun"])
    north = t.end(table="North")
    t.end(table="South")
    t.strike(north)
    t.roll("Mara", "Piloting", "failure")
    north = t.end(dice={"Mara": {"Piloting": 5}})
    t.start(table="South", present=["Mara"])
    with t.refused("forbidden", saying="Mara has since sat at session 3"):
        t.strike(north)


def test_a_named_table_leaves_the_others_their_rest(new_table):
    t = new_table("twilight-2000")
    for name in ("Vera", "Anton"):
        t.veteran(name, 5, {"Recon": {"level": "F", "marks": 1}})
    t.do("rest")
    t.start(table="North", present=["Anton"])
    t.do("rest")
    assert [bool(t.option(name, "Recon").reasons) for name in ("Vera", "Anton")] == [False, True]
    t.start()
    assert t.option("Vera", "Recon").reasons


def test_spending_closes_and_opens_for_each_table(new_table):
    t = new_table("void-pirates")
    for name in ("Rex", "Ana"):
        t.veteran(name, 20)

    def may_spend():
        return [not t.option(name, "Melee").reasons for name in ("Rex", "Ana")]

    t.start(table="North", present=["Rex"])
    t.do("spending", open=True)
    assert (may_spend(), t.party().spending_open) == ([False, True], True)
    t.do("spending", open=False)
    t.end()
    assert (may_spend(), t.party().spending_open) == ([True, False], False)


def test_the_chat_and_the_recap_know_each_entrys_table(t):
    t.do("set-rules", rules={"accounts": ["Credits"]})
    t.start(table="North", present=["Mara"])
    t.start(table="South", present=["Jun"])
    t.do("award", amount=4, reason="The gate", table="North")
    t.do("award", amount=30, reason="Salvage", table="North", account="Credits")
    t.do("rename", character="Jun", name="June")
    t.award("Oz", 1)
    end = t.end(table="North").entry
    assert [each.table for each in feed(t._access, 5)] == ["North", "South", "North", "North", "South", None, "North"]
    with t._access.reading() as history:
        told = recap(history, end)
    [mara] = told.characters
    assert (mara.total, mara.gains["The gate"], mara.accounts, told.news) == (5, 4, {"Credits": 30}, [])


def test_retiring_puts_nobody_into_a_session(t):
    t.start(present=["Mara", "Oz"])
    t.do("retire", character="Jun")
    t.do("retire", character="Oz")
    assert t.sessions()[0].present == t.party().present == ["Mara"]
    t.end()
    assert (t.sessions()[0].present, t.sessions("Jun"), len(t.sessions("Oz"))) == (["Mara", "Oz"], [], 1)


def test_restoring_the_only_named_tables_start_renumbers_nothing(t):
    north = t.start(table="North", present=["Mara"])
    t.strike(north)
    t.start(present=["Jun"])
    with t.refused("forbidden", saying="taken its number"):
        t.restore(north)


def test_a_start_is_not_restored_while_its_character_sits_elsewhere(t):
    t.start(table="North", present=["Mara"])
    north_end, south = t.end(), t.start(table="South", present=["Mara"])
    t.strike(south)
    t.strike(north_end)
    with t.refused("forbidden", saying="its characters"):
        t.restore(south)
    t.restore(north_end)
    t.restore(south)
    assert [(each.table, each.open) for each in t.sessions("Mara")] == [("North", False), ("South", True)]
