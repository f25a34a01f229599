import threading
import time
from contextlib import ExitStack

import httpx
import pytest
import uvicorn

from hardwon.ledger.access import Access
from hardwon.ledger.admin import people
from hardwon.ledger.open_ledger import OpenLedger
from hardwon.web import addresses, signin
from hardwon.web.app import create_app
from hardwon.web.server import server_app
from hardwon.web.services import Services
from hardwon.web.settings import Settings


class Server:
    """A real server on loopback, in a thread. A campaign is anything with an `id`, such as a `Table`."""

    def __init__(self, settings, cleanup, network=None):
        if settings.sign_in:
            self.app = server_app(settings, network)
        else:  # the pages alone, as the pocket edition has them
            self.app = create_app(settings, OpenLedger(settings.db), Services())
        self.ledger = self.app.state.ledger
        self._cleanup = cleanup
        listener = cleanup.enter_context(addresses.listen("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        self._uvicorn = uvicorn.Server(uvicorn.Config(self.app, log_config=None, access_log=False))
        self._thread = threading.Thread(target=self._uvicorn.run, args=([listener],), daemon=True)
        self._thread.start()
        while self._thread.is_alive() and not self._uvicorn.started:
            time.sleep(0.01)
        cleanup.callback(self._stop)

    def _stop(self):
        self._uvicorn.config.timeout_graceful_shutdown = 0.2  # a browser may still hold a feed open
        self._uvicorn.should_exit = True
        self._thread.join(20)

    def access(self, campaign):
        return Access(self.ledger, self.ledger.find(campaign.id))

    def token(self, campaign, name, gm=False):
        return people.invite(self.access(campaign), name, gm)

    def link(self, campaign, name, gm=False):
        return signin.link(self.url, self.token(campaign, name, gm))

    def owner_link(self):
        return signin.link(self.url, people.owner_token(self.ledger))

    def client(self, token=None, under=""):
        """A stranger, or the bearer of a token. It keeps cookies, like a browser."""
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        client = httpx.Client(base_url=self.url + under, headers=headers, trust_env=False, verify=False, timeout=30)
        return self._cleanup.enter_context(client)

    def api(self, campaign, name, gm=False):
        """A person's client for one campaign's routes: `api.get("sheets")`."""
        return self.client(self.token(campaign, name, gm), f"/api/v1/campaigns/{campaign.id}/")


@pytest.fixture
def start_server(ledger_path):
    with ExitStack() as cleanup:
        yield lambda network=None, **settings: Server(Settings(str(ledger_path), **settings), cleanup, network)


@pytest.fixture
def server(start_server):
    """It serves the same ledger as `ledger` and `new_table`."""
    return start_server()
