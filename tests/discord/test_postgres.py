import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import hardwon
from hardwon.discord import announcer
from hardwon.ledger.discord import bot_settings, webhooks
from tests.discord.channel_server import ADDRESS
from tests.store.conftest import postgres  # noqa: F401

pytestmark = pytest.mark.slow


@pytest.fixture
def ledger_path(postgres):  # noqa: F811
    return postgres.new_database()


def test_the_bot_and_racing_workers_on_postgresql(ledger_path, crew, sam, gm, channel):
    webhooks.save(crew._access, ADDRESS, webhooks.TOPICS)
    gm("gm table", name="main")
    for number in range(5):
        sam.confirm(sam("ask award", amount=1, reason=f"Scene {number}"))

    def work(name):
        with hardwon.open(ledger_path) as ledger:
            access = ledger.campaign(crew.id)._access
            together.wait(60)
            announcer.post_news(access.ledger, access.campaign, threading.Event())
            return bot_settings.hold(access.ledger, name)

    together = threading.Barrier(4)
    with ThreadPoolExecutor(4) as workers:
        assert sum(workers.map(work, "abcd")) == 1
    assert [f"Scene {number}" in post for number, post in enumerate(channel.posts)] == [True] * 5
