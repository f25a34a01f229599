"""The switch that lets phones join, and the address that links lead to."""

import io
import socket
import sys
from contextlib import ExitStack, contextmanager

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import Error, expect

from hardwon.core.refusal import refusal
from hardwon.web import addresses, network
from tests.namespaces import laptop_and_phone
from tests.web.pages.reader import arrive

PATIENCE_MS = 60_000


@pytest.fixture
def hosts():
    """Where the switch was told to listen, in order. A test may add a refusal for it to meet."""
    return []


@pytest.fixture
def server(start_server, hosts, monkeypatch):
    """Its switch moves no socket, and the computer has two addresses."""

    async def listen_on(host):
        if hosts and isinstance(hosts[-1], Exception):
            raise hosts.pop()
        hosts.append(host)

    monkeypatch.setattr(addresses, "lan_addresses", lambda _: ["192.168.1.5", "10.0.0.7"])
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return start_server(network.NetworkSwitch(listener, listen_on))


def table_link(page):
    return page.at("table-link").get("value")


@pytest.mark.parametrize(
    ("platform", "advice"), [("win32", "Windows Security"), ("darwin", "System Settings"), ("linux", "ufw allow")]
)
def test_advice_on_the_firewall_comes_when_nobody_gets_through(people, monkeypatch, platform, advice):
    monkeypatch.setattr(network.NetworkSwitch, "platform", platform)
    on = people.press("Let phones on this network join")
    assert "No other device has got through" not in on.text
    monkeypatch.setattr(network, "ADVISE_AFTER_SECONDS", 0)
    later = on.open(on.url)
    assert "No other device has got through" in later.text and advice in later.text


def test_links_lead_to_the_chosen_address_or_the_tunnel(people):
    shown = people.press("Let phones on this network join").press("Show the table's link")
    assert table_link(shown).startswith("http://192.168.1.5:")
    assert table_link(shown.press("Use http://10.0.0.7")).startswith("http://10.0.0.7:")
    settings = shown.open("/network")
    assert "not the address of a site" in settings.press("Save", address="my laptop").alert
    settings.press("Save", address="https://laptop.example.ts.net/")
    assert table_link(shown.open(shown.url)).startswith("https://laptop.example.ts.net/table/")
    settings.press("Save", address="")
    assert table_link(shown.open(shown.url)).startswith("http://10.0.0.7:")


def test_a_switch_that_cannot_be_turned_keeps_this_computer_served(people, hosts):
    hosts.append(refusal("unavailable", "In use."))
    assert "Another program uses port" in people.press("Let phones on this network join").alert
    assert hosts == ["127.0.0.1"]
    assert "Only this computer" in people.open(people.url).text


def test_only_the_owner_has_the_switch(server, table, hosts):
    page = arrive(server.client(), server.link(table, "Robin", gm=True)).open(f"/c/{table.id}/people")
    assert "Whoever runs this Hardwon can let phones join" in page.text
    assert page.client.post("/network/switch", data={"csrf": page.values("csrf")[0], "on": "true"}).status_code == 403
    assert hosts == []


def scanned(page):
    expect(page.get_by_alt_text("A QR code")).to_be_visible()
    page.get_by_alt_text("A QR code").scroll_into_view_if_needed()
    [code] = zxingcpp.read_barcodes(Image.open(io.BytesIO(page.screenshot())))
    return code.text


@pytest.mark.slow
def test_a_phone_on_another_host_joins_by_the_code_on_the_laptops_screen(table, ledger_path, tmp_path):
    table.start()
    expect.set_options(timeout=PATIENCE_MS)
    with ExitStack() as cleanup:
        laptop, phone = laptop_and_phone(cleanup, tmp_path)
        gm, sam = laptop.browser(), phone.browser(viewport={"width": 360, "height": 740})

        @contextmanager
        def serving():
            with laptop.running(sys.executable, "-m", "hardwon", "--db", ledger_path, "serve") as server:
                gm.goto(next(line.strip() for line in server.stdout if "/join/" in line), timeout=PATIENCE_MS)
                gm.goto(f"http://127.0.0.1:8420/c/{table.id}/people")
                yield

        def join(link):
            sam.goto(link)
            sam.get_by_label("Your name").fill("Sam")
            sam.get_by_role("button", name="Ask to join").click()
            expect(gm.locator("#join-requests")).to_contain_text("plays Mara")
            gm.get_by_role("button", name="Let in Sam", exact=True).click()
            sam.wait_for_url("**/characters/id-2")

        def is_refused(address):
            # In a tab that is then closed, since an error page tries again by itself.
            with sam.context.new_page() as tab, pytest.raises(Error, match="ERR_CONNECTION_REFUSED"):
                tab.goto(address)

        with serving():
            is_refused("http://192.168.7.2:8420/")
            gm.get_by_role("button", name="Let phones on this network join").click()
            gm.get_by_role("button", name="Show the table's link").click()
            first = scanned(gm)
            assert first.startswith("http://192.168.7.2:8420/table/")
            expect(gm.get_by_text("If a phone shows nothing")).to_be_visible()
            join(first)
            expect(gm.get_by_text("Another device has got through")).to_be_visible()

        laptop.take_address("192.168.7.3")  # a week later
        with serving():
            second = scanned(gm)
            assert second == first.replace("192.168.7.2", "192.168.7.3")
            gm.goto(f"http://127.0.0.1:8420/c/{table.id}/party")  # the request finds the GM on any page
            join(second)
            table.do("award", amount=3, reason="Found the wreck")
            expect(sam.get_by_text("Found the wreck").first).to_be_attached()

            gm.goto("http://127.0.0.1:8420/network")
            gm.get_by_role("button", name="Let only this computer in").click()
            expect(gm.get_by_text("Only this computer can reach Hardwon")).to_be_visible()
            is_refused(sam.url)
