"""`serve --open`: a host on which any visitor may be a GM."""

from dataclasses import replace
from datetime import timedelta

import pytest

from hardwon.ledger import samples
from hardwon.ledger.admin import campaigns
from hardwon.web import housekeeping, quotas
from tests.web.pages.reader import arrive


@pytest.fixture
def server(start_server):
    return start_server(open=True)


@pytest.fixture
def stranger(server):
    def stranger(address="192.0.2.1"):
        browser = server.client()
        browser.headers["X-Forwarded-For"] = address
        return arrive(browser, "/")

    return stranger


@pytest.fixture
def lower(monkeypatch):
    return lambda name, most: monkeypatch.setattr(quotas, name, replace(getattr(quotas, name), most=most))


def begin(page, name="Deep Six"):
    return page.open("/new").press("Create", name=name, game="wanderstar")


def path(page):
    """Of the campaign that a page is in."""
    return "/".join(page.url.path.split("/")[:3])


def api(server, kept, address="192.0.2.1"):
    """A client by the token in the link that a founder was given to keep."""
    client = server.client(kept.at("link").get("value").rpartition("/")[2], f"/api/v1/campaigns/{path(kept)[3:]}/")
    client.headers["X-Forwarded-For"] = address
    return client


def add(client, name):
    return client.post("actions", json={"do": "add", "character": name})


def test_a_visitor_becomes_the_gm_and_keeps_a_link(server, stranger):
    kept = begin(stranger())
    assert "Keep this link" in kept.text
    elsewhere = arrive(server.client(), kept.at("link").get("value"))
    assert elsewhere.open(path(kept) + "/people").status == 200
    replaced = elsewhere.open("/").follow("Settings of Deep Six").press("Make a new link")
    assert replaced.at("link").get("value") != kept.at("link").get("value")
    assert (replaced.open(path(kept)).status, kept.open(path(kept)).status) == (200, 401)


def test_visitors_see_only_their_own_even_of_one_name(table, stranger):
    first, second = begin(stranger(), table.name), begin(stranger(), table.name)
    home = second.open("/")
    assert [link.get("href") for link in home.main.iterfind(".//li/a[1]")] == [path(second)]
    assert table.name not in stranger().text
    for other in (path(first), f"/c/{table.id}"):
        assert {second.open(other + page).status for page in ("", "/settings", "/export.jsonl")} == {403}
    assert {second.open(page).status for page in ("/backups", "/network")} == {403}


def test_a_visitor_exports_renames_deletes_and_imports(ledger, stranger):
    settings = begin(stranger()).open("/").follow("Settings of Deep Six").press("Rename", name="The Long Dark")
    export = settings.client.get(path(settings) + "/export.jsonl").content
    deleted = settings.press("Yes, delete The Long Dark")
    assert ledger.campaigns() == [] and "backups" not in deleted.text
    again = deleted.follow("Back to the start").press("Import", file=("dark.jsonl", export))
    assert "Keep this link" in again.text
    assert [campaign.name for campaign in ledger.campaigns()] == ["The Long Dark"]


def test_a_gm_whom_the_founder_invited_cannot_delete_or_lock_them_out(server, stranger):
    kept = begin(stranger())
    invited = kept.open(path(kept) + "/people").press("Make the invitation", name="Robin", role="gm")
    robin = arrive(server.client(), invited.at("link").get("value")).open(path(kept) + "/people")
    assert robin.open(path(kept) + "/settings").status == 403
    assert robin.client.post(f"{robin.url}/revoke", data={"csrf": robin.values("csrf")[0], "invitation": "GM"}).is_error
    assert kept.open(path(kept)).status == 200


def test_another_site_cannot_begin_a_campaign_from_a_visitors_browser(ledger, stranger):
    sent = stranger().client.post("/demo", data={"game": "wanderstar"}, headers={"Sec-Fetch-Site": "cross-site"})
    assert (sent.status_code, ledger.campaigns()) == (403, [])


def test_only_an_untouched_sample_of_a_visitors_expires(server, ledger, home, stranger, monkeypatch):
    untouched, played = stranger().press("Wanderstar"), stranger().press("Wanderstar")
    assert path(untouched.open("/").press("Wanderstar")) == path(untouched) != path(played)
    add(api(server, played), "Newcomer")
    others = [played, begin(stranger()), home.press("Wanderstar")]
    housekeeping.one_round(server.ledger)
    assert len(ledger.campaigns()) == 4
    monkeypatch.setattr(samples, "UNTOUCHED_LIFE", timedelta(minutes=-1))
    housekeeping.one_round(server.ledger)
    assert [f"/c/{campaign.id}" for campaign in ledger.campaigns()] == list(map(path, others))
    assert "Welcome" in untouched.open("/").text and not untouched.client.cookies


def test_an_address_begins_only_so_many_campaigns(home, stranger, lower):
    lower("NEW_CAMPAIGNS", 1)
    assert begin(stranger(), " ").status == 422  # which doesn't count
    assert begin(stranger()).status == 200
    refused = stranger().press("Wanderstar")
    assert (refused.status, refused.alert) == (
        429,
        "This host allows one address 1 new campaigns a day. Try again in 24 hours.",
    )
    assert [begin(page, name).status for page, name in [(stranger("192.0.2.2"), "A"), (home, "B"), (home, "C")]] == [
        200
    ] * 3


def test_actions_are_limited_for_each_address_and_each_campaign(server, table, stranger, lower):
    first, second = begin(stranger()), begin(stranger())
    lower("WRITES", 2)
    assert [add(api(server, first), name).status_code for name in "AB"] == [200, 200]
    assert "one address 2 forms and actions an hour" in add(api(server, second), "C").json()["detail"]
    refused = add(api(server, first, "192.0.2.2"), "C")
    assert "one campaign" in refused.json()["detail"] and int(refused.headers["Retry-After"]) > 3000
    assert api(server, first).get("sheets").is_success
    of_the_owners = server.api(table, "Robin", gm=True)
    assert [add(of_the_owners, name).status_code for name in "ABC"] == [200] * 3


def test_a_campaign_holds_only_so_many_entries(server, table, stranger, monkeypatch, tmp_path):
    monkeypatch.setattr(quotas, "MOST_ENTRIES", 2)
    client = api(server, begin(stranger()))
    assert add(client, "A").is_success
    assert "at most 2 entries" in add(client, "B").json()["detail"]
    table.start()
    table.export(tmp_path / "long.jsonl")
    refused = stranger().press("Import", file=("long.jsonl", (tmp_path / "long.jsonl").read_bytes()))
    assert "more than the 2 entries" in refused.alert


def test_uploads_are_limited_by_number_and_by_size(stranger, lower):
    lower("UPLOADS", 2)
    lower("MEGABYTES", 1)
    alerts = [stranger().press("Import", file=("a.jsonl", b"x" * 600_000)).alert for _ in range(3)]
    assert "not a campaign" in alerts[0] and "1 MB" in alerts[1] and "2 uploads" in alerts[2]


def test_forecasts_are_limited_on_pages_and_in_the_api(server, stranger, lower):
    lower("FORECASTS", 0)
    kept = stranger().press("Wanderstar")
    assert api(server, kept).post("pace", json={}).status_code == 429
    assert "0 forecasts an hour" in kept.open(path(kept) + "/pace").alert


def test_the_owner_searches_pages_through_and_removes_campaigns(ledger, home, stranger, monkeypatch):
    monkeypatch.setattr(campaigns, "PAGE_LENGTH", 2)
    for name in ("100% Deep", "Deeper", "Deepest"):
        ledger.create(name, "wanderstar")
    begin(stranger(), "Spam")

    def names(page):
        return [link.get("aria-label").removeprefix("Settings of ") for link in page.main.iterfind(".//li/a[2]")]

    first = home.open("/")
    assert (names(first), names(first.follow("Older"))) == (["Spam", "Deepest"], ["Deeper", "100% Deep"])
    assert (
        names(first.press("Search", q="DEEP").follow("Older")) == names(first.press("Search", q="%")) == ["100% Deep"]
    )
    assert "Spam is deleted" in first.follow("Settings of Spam").press("Yes, delete").text
    assert len(ledger.campaigns()) == 3
