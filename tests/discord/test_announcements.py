import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

import hardwon
from hardwon.discord import announcer, webhook
from hardwon.ledger import discord as discord_rows
from hardwon.ledger.discord import outbox, webhooks
from hardwon.ledger.open_ledger import OpenLedger
from tests.discord.channel_server import ADDRESS, HANG


@pytest.fixture
def table(new_table):
    table = new_table("dnd-5e")
    table.add("Mara", player="Sam")
    table.award("Mara", 300)  # before there is a webhook
    webhooks.save(table._access, ADDRESS, webhooks.TOPICS)
    return table


@pytest.fixture
def post(table, ledger_path):
    """One round of a worker that has just started."""

    def one_round():
        ledger = OpenLedger(ledger_path)
        for campaign in outbox.waiting(ledger):
            announcer.post_news(ledger, campaign, threading.Event())
        ledger.close()

    return one_round


@pytest.fixture
def wait(monkeypatch):
    """Moves the outbox's clock, which otherwise stands still."""

    class Clock(datetime):
        time = datetime.now(UTC)

        @classmethod
        def now(cls, zone):
            return cls.time

    def move(seconds):
        Clock.time += timedelta(seconds=seconds)

    monkeypatch.setattr(discord_rows, "datetime", Clock)
    return move


def ask(table, reason):
    return table.as_player("Sam").do("ask", action="award", fields={"amount": 1, "reason": reason})


def reasons(posts):
    return [each.split()[-1] for each in (post.partition("\n")[0].rstrip("*") for post in posts)]


def fault(table):
    return webhooks.fault(table._access)


@pytest.mark.parametrize(
    ("topics", "expected"),
    [
        (["recaps", "rises", "requests"], ["evel 3", "A scene", "Slew the ogre"]),
        (["recaps"], ["Slew the ogre"]),
        (["rises"], ["evel 3"]),
        (["requests"], ["A scene"]),
    ],
)
def test_the_chosen_news_is_posted_in_order_and_once(table, post, channel, topics, expected):
    webhooks.save(table._access, "", topics)
    table.start()
    table.do("award", amount=600, reason="Slew the ogre")
    ask(table, "A scene")
    table.end()
    post()
    post()
    assert len(channel.posts) == len(expected)
    assert all(words in text for words, text in zip(expected, channel.posts, strict=True)), channel.posts
    path, sent = channel.requests[0]
    assert path == "/webhooks/123456789012345678/s3cr3t-T0ken_x?wait=true"
    assert sent["allowed_mentions"] == {"parse": []}


def test_what_was_struck_or_settled_during_an_outage_is_no_news(table, post, channel):
    table.strike(table.award("Mara", 600))
    table.do("decline", entry=ask(table, "one").entry)
    ask(table, "two")
    post()
    assert reasons(channel.posts) == ["two"]


def test_it_waits_as_long_as_discord_asks(table, post, channel, wait):
    for reason in ("one", "two"):
        ask(table, reason)
    channel.answer(429, {"retry_after": 64.57}, Retry_After=65)
    channel.answer(200, X_RateLimit_Remaining=0, X_RateLimit_Reset_After=2.5)
    for seconds, tries in ((0, 1), (64, 1), (1, 2), (2, 2), (1, 3)):
        wait(seconds)
        post()
        assert (len(channel.requests), fault(table)) == (tries, None)
    assert reasons(channel.posts) == ["one", "two"]


def test_an_outage_and_a_hang_lose_nothing(table, post, channel, wait, monkeypatch):
    ask(table, "one")
    channel.answer(502)
    post()
    assert "502" in fault(table)
    ask(table, "two")
    channel.next_answers.append(HANG)
    with monkeypatch.context() as briefly:
        briefly.setattr(webhook, "TIMEOUT_SECONDS", 0.2)
        wait(5)
        post()
    assert "can't be reached" in fault(table)
    wait(9)
    post()
    assert channel.posts == []
    wait(1)
    post()
    assert (reasons(channel.posts), fault(table)) == (["one", "two"], None)


def test_a_deleted_webhook_is_left_alone_until_it_is_replaced(table, post, channel, wait):
    ask(table, "one")
    channel.answer(404, {"code": 10015, "message": "Unknown Webhook"})
    post()
    wait(30 * 86_400)
    post()
    assert (len(channel.requests), "no longer knows" in fault(table)) == (1, True)
    webhooks.save(table._access, ADDRESS + "2", webhooks.TOPICS)
    post()
    assert (reasons(channel.posts), fault(table)) == (["one"], None)


def test_a_post_that_the_server_moderates_holds_up_no_other(table, post, channel):
    for reason in ("one", "two"):
        ask(table, reason)
    channel.answer(400, {"code": 200000, "message": "Message was blocked by automatic moderation"})
    post()
    assert reasons(channel.posts) == ["two"]


def test_a_long_recap_goes_on_from_the_part_that_failed(table, post, channel, wait):
    table.start()
    table.do("award", amount=1, reason="𝔸" * 2000 + "*" * 4000)
    table.end()
    channel.answer(200)
    channel.answer(500)
    post()
    wait(5)
    post()
    assert ("".join(channel.posts).count("𝔸"), "".join(channel.posts).count("\\*")) == (2000, 4000)


def test_several_workers_double_nothing(table, post, channel):
    for number in range(12):
        ask(table, f"n{number}")
    with ThreadPoolExecutor(4) as workers:
        for each in [workers.submit(post) for _ in range(4)]:
            each.result()
    assert reasons(channel.posts) == [f"n{number}" for number in range(12)]


def test_a_killed_workers_claim_runs_out(table, post, channel, wait):
    ask(table, "one")
    assert outbox.claim(table._access.ledger, table._access.campaign)
    post()
    assert channel.posts == []
    wait(outbox.CLAIM.total_seconds())
    post()
    assert reasons(channel.posts) == ["one"]


@pytest.mark.parametrize(
    "address",
    [
        "http://discord.com/api/webhooks/1/x",
        "https://discord.com.example/api/webhooks/1/x",
        "https://discord.com@example.test/api/webhooks/1/x",
        "https://discord.com/api/webhooks/1/../../users",
        "https://discord.com/channels/1/2",
        "the #table channel",
    ],
)
def test_only_discords_own_addresses_are_saved(table, address):
    with pytest.raises(hardwon.Refused, match="not a Discord webhook's address"):
        webhooks.save(table._access, address, webhooks.TOPICS)


def test_the_address_is_a_secret(table, tmp_path, post, channel, caplog):
    ask(table, "one")
    channel.answer(500)
    post()
    table.export(tmp_path / "out.jsonl")
    shown = [(tmp_path / "out.jsonl").read_text("utf-8"), caplog.text, table.log(), webhooks.webhook(table._access)]
    assert "s3cr3t" not in str(shown)
    player = table.as_player("Sam")._access
    for use in (webhooks.webhook, webhooks.remove, announcer.send_test):
        with pytest.raises(hardwon.Refused, match="Only the GM"):
            use(player)
