import json
import mimetypes
import re
import threading
from contextlib import ExitStack
from itertools import islice

import pytest

from hardwon.ledger.admin import people
from tests.web.feeds import listening


@pytest.fixture
def table(new_table):
    table = new_table("wanderstar")
    table.veteran("Mara", 0, {"Piloting": "Trained"}, player="Sam")
    return table


def numbers(feed, count):
    return [item["entry"] for item in islice(feed, count)]


def test_entries_arrive_whoever_wrote_them(start_server, table, new_table):
    here, elsewhere = start_server(), start_server()
    with listening(here.api(table, "Sam")) as feed:
        new_table("wanderstar").start()
        table.start()
        assert next(feed)["notices"] == ["Session 1 begins"]
        elsewhere.api(table, "Robin", gm=True).post(
            "actions", json={"do": "award", "amount": 1, "reason": "A\n\nid: 9"}
        )
        item = next(feed)
        assert (item["entry"], item["by"]) == (4, "Robin")
        assert "A\n\nid: 9" in item["text"]


def test_a_feed_resumes_where_it_left_off(server, table):
    for _ in range(3):
        table.award("Mara", 1)
    sam = server.api(table, "Sam")
    with listening(sam, "feed?after=3") as feed:
        assert numbers(feed, 2) == [4, 5]
    with listening(sam, "feed?after=0", headers={"Last-Event-ID": "4"}) as feed:
        assert numbers(feed, 1) == [5]
    with listening(sam, headers={"Last-Event-ID": "900"}) as feed:  # as after going back to a backup
        table.award("Mara", 1)
        assert numbers(feed, 1) == [6]


def test_a_long_sleep_loses_nothing(server, table):
    for _ in range(250):
        table.award("Mara", 1)
    with listening(server.api(table, "Sam"), headers={"Last-Event-ID": "0"}) as feed:
        table.award("Mara", 1)
        assert numbers(feed, 253) == list(range(1, 254))


def test_a_blind_roll_reaches_only_the_gm(server, table):
    table.start()
    sam, gm = server.api(table, "Sam"), server.api(table, "Robin", gm=True)
    with listening(sam) as players, listening(gm) as gms:
        table.strike(table.roll("Mara", "Piloting", "failure", blind=True))
        for told, kept in zip(islice(gms, 2), islice(players, 2), strict=True):
            assert "failure" in told["text"]
            assert "failure" not in str(kept)
            assert kept["notices"] == []
    assert "failure" not in sam.get("log").text


@pytest.mark.parametrize("then_written", [False, True])
def test_revoking_a_token_ends_its_feed(server, table, then_written):
    sam, kim = server.api(table, "Sam"), server.api(table, "Kim")
    with listening(sam) as revoked, listening(kim) as other:
        people.revoke(server.access(table), "Sam")
        if then_written:
            table.start()
        assert list(revoked) == []
        table.award("Mara", 1)
        assert numbers(other, 1) == [3]
    assert sam.get("feed").status_code == 401


def test_a_feed_outlives_a_database_that_goes_away(server, table):
    def rename(old, new):
        with server.ledger.database.writing() as connection:
            connection.exec_driver_sql(f"ALTER TABLE {old} RENAME TO {new}")

    with listening(server.api(table, "Sam")) as feed:
        rename("tokens", "away")
        table.start()
        mending = threading.Timer(0.5, rename, ("away", "tokens"))
        mending.start()
        assert numbers(feed, 1) == [3]
        mending.join()


def test_open_feeds_hold_no_thread(server, table):
    sam = server.api(table, "Sam")
    with ExitStack() as stack:
        feeds = [stack.enter_context(listening(sam)) for _ in range(60)]
        assert threading.active_count() < 30
        table.start()
        assert {next(feed)["entry"] for feed in feeds} == {3}


def test_a_long_poll_ends_with_its_first_entries(server, table):
    with listening(server.api(table, "Sam"), "feed?once=true") as feed:
        table.start()
        assert [item["entry"] for item in feed] == [3]


def updates(client, table, **query):
    answer = client.get(f"/c/{table.id}/updates", params={"once": True, **query})
    events = [json.loads(line.removeprefix("data: ")) for line in answer.text.splitlines() if line.startswith("data:")]
    return [update for event in events for update in event]


def test_a_page_is_told_whose_entry_it_is_and_nothing_of_a_blind_roll(server, table):
    table.start()
    table.strike(table.roll("Mara", "Piloting", "failure", blind=True))
    start, roll, strike = updates(server.client(server.token(table, "Kim")), table, after=2)
    assert [update.get("characters") for update in (start, roll, strike)] == [None, ["id-2"], None]
    assert "Piloting blind" in roll["html"]
    assert "failure" not in roll["html"] and "mark" not in roll["html"]


def test_a_page_is_told_once_when_the_players_are_asked_for_their_part(server, table):
    start, sam = table.start().entry, server.client(server.token(table, "Sam"))
    server.api(table, "Robin", gm=True).post("ending?session=1").raise_for_status()
    assert updates(sam, table, after=start) == [{"entry": start, "always": True, "asked": str(start)}]
    table.roll("Mara", "Piloting", "failure")
    assert [update["characters"] for update in updates(sam, table, after=start, asked=start)] == [["id-2"]]


def test_a_page_that_is_ahead_of_a_restored_ledger_is_drawn_again(server, table):
    with server.client(server.token(table, "Sam")).stream("GET", f"/c/{table.id}/updates?after=900") as stream:
        assert next(stream.iter_lines()) == 'data: [{"entry": 2, "always": true}]'


def test_pages_go_out_compressed_and_streams_do_not(server, table):
    sam = server.client(server.token(table, "Sam"), f"/c/{table.id}/")
    assert sam.get("party").headers["Content-Encoding"] == "gzip"
    assert "Content-Encoding" not in sam.get("updates?after=1&once=true").headers


def test_a_page_gets_only_the_chat_that_it_lacks_until_an_earlier_line_changes(server, table):
    sam = server.client(server.token(table, "Sam"), f"/c/{table.id}/")
    table.start()
    first = table.roll("Mara", "Piloting", "failure")
    table.roll("Mara", "Piloting", "success")

    def lines():
        return re.findall(r'<li id="chat-(\d+)"', sam.get("party", headers={"X-Chat-Had": str(first.entry)}).text)

    assert lines() == ["5"]
    table.strike(first)
    assert lines() == list("654321")


def test_scripts_keep_their_type_where_the_registry_has_another(start_server):
    mimetypes.add_type("text/plain", ".js")
    assert start_server().client().get("/static/hardwon.js").headers["Content-Type"].startswith("text/javascript")
