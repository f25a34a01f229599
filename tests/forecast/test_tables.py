"""Forecasts in a campaign with several tables, accounts and requests."""

import pytest

from hardwon import Refused
from hardwon.ledger import forecasts


@pytest.fixture
def t(new_table):
    table = new_table("dnd-5e", accounts=["Gold"])
    for name, player in (("Perrin", "Sam"), ("Vesna", "Kim"), ("Dorn", "Alex")):
        table.add(name, player=player)
    return table


def a_session(t, character):
    return t.forecast(character, sessions=1, runs=40, seed=1).earned[0]


def test_a_character_goes_by_the_sessions_that_it_attended_however_long_ago(t):
    t.start(table="Red", present=["Perrin", "Vesna"])
    t.start(table="Blue", present=["Dorn"])
    t.do("award", amount=300, reason="The mill", table="Red", split=True)
    t.do("award", amount=50, reason="Loot", table="Red", account="Gold")
    t.do("award", amount=1_000, reason="The hag", table="Blue")
    t.end(table="Red")
    t.end(table="Blue")
    for _ in range(31):
        t.start(table="Blue", present=["Dorn"])
        t.end()
    assert (a_session(t, "Perrin").mean, a_session(t, "Dorn").mean) == (150, 0)


def test_an_award_between_two_of_its_sessions_counts_once_and_so_does_an_approved_one(t):
    t.start(table="Red", present=["Perrin"])
    t.start(table="Blue", present=["Dorn"])
    t.end(table="Red")
    asked = t.as_player("Sam").do("ask", action="award", fields={"amount": 20, "reason": "A scene"})
    t.do("approve", entry=asked.entry)
    t.as_player("Sam").do("ask", action="award", fields={"amount": 999, "reason": "Still waiting"})
    t.do("attend", character="Perrin", table="Blue")
    t.end(table="Blue")
    assert "Awards: 10 XP a session." in t.forecast("Perrin", runs=1).assumed


def test_a_forecast_from_an_open_table_needs_no_other_character(new_table):
    t = new_table("twilight-2000")
    for name in ("Vera", "Olek", "Doc"):
        t.add(name)
    t.do("redefine", character="Vera", buddy="Olek")
    t.start(table="Red", present=["Vera", "Doc"])
    t.do("retire", character="Doc")
    assert t.plan("Vera", "Hit capacity 2 and balance 2", runs=2).sessions.p50 == 2


def test_a_forecast_stops_between_batches_without_any_thread(t):
    shares = []
    runner = forecasts.Runner(progress=shares.append, stopped=lambda: len(shares) == 2)
    with pytest.raises(Refused, match="stopped"):
        forecasts.forecast(t._access, {"character": "Perrin", "sessions": 1}, runner)
    assert shares == [0.05, 0.1]
