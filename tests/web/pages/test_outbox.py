"""Taps on a phone whose connection drops, hangs and comes back."""

import random

import pytest
from playwright.sync_api import expect

from hardwon.web import signin
from tests.cable import Cable
from tests.chromium import chromium
from tests.web.pages.conftest import PATIENCE_MS, PHONE
from tests.web.pages.evening import hears, sees, tap

pytestmark = pytest.mark.slow

# The scripts wait seconds between tries. The first two lines also take away what iOS 15 lacks.
HURRIED = """
delete AbortSignal.timeout;
delete HTMLFormElement.prototype.requestSubmit;
const wait = setTimeout;
window.setTimeout = (task, ms) => wait(task, ms >= 2000 && ms < 10000 ? ms / 10 : ms);
"""


@pytest.fixture
def cable(server):
    with Cable(server.url) as cable:
        yield cable


@pytest.fixture
def phone(server, cable):
    """Opens a person's invitation through the cable."""
    errors = []
    with chromium().new_context(**PHONE, reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE_MS)
        expect.set_options(timeout=PATIENCE_MS)
        context.add_init_script(HURRIED)
        context.on("weberror", lambda error: errors.append(error.error))

        def phone(table, name, gm=False):
            page = context.new_page()
            page.goto(signin.link(cable.url, server.token(table, name, gm)))
            return page

        yield phone
    assert not errors


def waits(page, count):
    if count:
        expect(page.locator("#outbox summary")).to_have_text(f"{count} waiting", use_inner_text=True)
    else:
        expect(page.locator("#outbox li")).to_have_count(0)


def rolls(table):
    return [entry.text for entry in table.log() if entry.action == "roll"]


def tap_what_is_refused(page):
    unlisted = page.locator("details:has(#new-trait)")
    if unlisted.get_attribute("open") is None:
        unlisted.locator("> summary").click()
    page.get_by_label("Its name").fill("Xeno" * 60)
    unlisted.locator(".failure").click()


def test_each_tap_waits_with_its_own_switches_and_outlives_a_link_and_a_reload(crew, phone, cable):
    sam = phone(crew, "Sam")
    cable.cut()
    sam.get_by_label("Practice", exact=True).check()
    for button in ("Piloting: success", "Recon: failure", "Recon: failure"):
        tap(sam, button, exact=True)
    waits(sam, 3)
    sam.locator(".tabs a", has_text="Log").click()
    sees(sam, "can't be reached", "#notices")
    sam.locator("#outbox summary").click()
    expect(sam.locator("#outbox li")).to_contain_text(["Piloting: success", "Recon: failure", "Recon: failure"])

    address = sam.url
    sam.goto("about:blank")
    cable.mend()
    cable.fray()
    sam.goto(address)
    sees(sam, "Reconnecting", "#offline:visible")
    cable.mend()
    waits(sam, 0)
    assert rolls(crew) == ["Mara rolls Piloting: success (practice)", *["Mara rolls Recon: failure"] * 2]


def test_a_button_takes_another_tap_while_its_first_waits(new_table, phone, cable):
    table = new_table("void-pirates")
    table.veteran("Rex", player="Sam")
    table.start()
    sam = phone(table, "Sam")
    cable.cut()
    for count in (1, 2):
        tap(sam, "+1 success")
        waits(sam, count)
    cable.mend()
    sees(sam, "2 XP", ".purse")


def test_taps_keep_their_order_through_a_connection_that_hangs(new_table, phone, cable):
    table = new_table("wrath-and-glory")
    table.veteran("Kell", player="Sam")
    table.start()
    table.do("adjust", character="Kell", meter="wrath", by=-table.derived("Kell")["wrath"])
    sam = phone(table, "Sam")
    cable.stall()
    tap(sam, "Kell gains Wrath")
    tap(sam, "Kell spends Wrath")
    waits(sam, 2)
    sees(sam, "Reconnecting", "#offline:visible")
    cable.mend()
    waits(sam, 0)
    assert [entry.action for entry in table.log()[4:]] == ["adjust", "adjust"]
    assert table.derived("Kell")["wrath"] == 0


def test_taps_that_miss_the_end_of_their_session_wait_for_the_gm(crew, phone, cable):
    sam = phone(crew, "Sam")
    cable.cut()
    tap(sam, "Piloting: failure", exact=True)
    tap(sam, "Recon: failure", exact=True)
    crew.end()
    cable.mend()
    waits(sam, 0)
    hears(sam, "waits for the GM")
    assert len(crew.requests()) == 2


def test_a_refusal_stays_until_it_is_dismissed_and_holds_up_no_other_tap(crew, phone, cable):
    sam = phone(crew, "Sam")
    cable.cut()
    tap_what_is_refused(sam)
    tap(sam, "Recon: failure", exact=True)
    cable.mend()
    hears(sam, "Recon: failure")
    sam.reload()
    sees(sam, "200 characters", "#notices")
    tap(sam, "Dismiss")
    sam.reload()
    expect(sam.locator("[role=alert]")).to_have_count(0)


def test_the_gm_gets_the_rolls_of_the_character_chosen_while_offline(crew, phone, cable):
    robin = phone(crew, "Robin", gm=True)
    robin.locator(".who").get_by_text("Mara").click()
    sees(robin, "Mara", ".who [aria-current]")
    cable.cut()
    robin.locator(".who").get_by_text("Jun").click()
    sees(robin, "Reconnecting", "#offline:visible")
    cable.mend()
    tap(robin, "Engineering: failure", exact=True)
    hears(robin, "Jun rolls Engineering: failure")


def test_a_page_keeps_up_behind_a_proxy_that_holds_back_streams(crew, phone, cable):
    cable.holds_back_streams = True
    sam = phone(crew, "Sam")
    with sam.expect_request("**/updates?*once=true*"):
        sam.evaluate("sessionStorage.clear(); dispatchEvent(new Event('online'))")
    for balance in (13, 14):
        crew.award("Mara", 1)
        sees(sam, f"{balance} XP", ".purse")


def test_a_tap_is_recorded_after_its_player_signed_in_again_in_another_tab(crew, phone):
    first = phone(crew, "Sam")
    phone(crew, "Sam").close()
    tap(first, "Piloting: failure", exact=True)
    hears(first, "Mara rolls Piloting: failure")
    expect(first.locator("#notices [role=alert]")).to_have_count(0)


def test_a_page_fetches_nothing_for_another_characters_roll(crew, server, screen):
    sam, fetched = screen(server.link(crew, "Sam")), []
    crew.award("Mara", 1)
    sees(sam, "13 XP", ".purse")
    sam.route("**/characters/*", lambda route: (fetched.append(route.request.url), route.continue_()), times=1)
    crew.roll("Jun", "<b>Guns</b>", "failure", kind="skill")
    hears(sam, "Jun rolls <b>Guns</b>: failure")
    assert not fetched
    crew.roll("Mara", "Recon", "failure")
    sees(sam, "marked", "#id-2-Recon")
    expect(sam.locator("#chat-lines li")).to_contain_text(["Mara rolls Recon", "Jun rolls", "Well played"])
    assert len(fetched) == 1
    expect(sam.locator("#more a").first).to_be_attached()  # which the server left out of its answer


def test_an_onlookers_party_screen_gets_the_card_by_the_stream(crew, server, screen):
    sam, fetched = screen(server.link(crew, "Sam")), []
    sam.goto(f"{server.url}/c/{crew.id}/party")
    sam.route("**/party", lambda route: (fetched.append(route.request.url), route.continue_()), times=1)
    roll = crew.roll("Jun", "Engineering", "failure")
    sees(sam, "Engineering", "#seat-id-3")
    streamed = sam.inner_html("#seat-id-3")
    assert not fetched
    crew.roll("Mara", "Recon", "failure")
    expect(sam.locator("#chat-lines li")).to_contain_text(["Mara rolls Recon", "Jun rolls", "Session 1"])
    assert sam.inner_html("#seat-id-3").split() == streamed.split()
    crew.strike(roll)
    sees(sam, "struck", f"#chat-{roll.entry}")


def test_the_gms_screen_after_rolls_and_a_change_of_pad_is_as_if_freshly_loaded(crew, server, screen):
    def words():
        return robin.locator("#table").text_content().split()

    robin = screen(server.link(crew, "Robin", gm=True))
    for who, rolled in (("Jun", "Piloting"), ("Mara", "Recon")):
        robin.locator(".who a", has_text=who).click()
        sees(robin, f"{who}'s skills", ".pad")
        for character, trait in (("Mara", rolled), ("Jun", rolled)):
            crew.roll(character, trait, "failure")
            hears(robin, f"{character} rolls {trait}")
    redrawn = words()
    robin.reload()
    assert redrawn == words()
    assert "data-unchanged" in robin.request.get(robin.url, headers={"X-Chat-Had": str(len(crew.log()))}).text()


def test_a_page_hears_nothing_of_another_table(new_table, server, screen):
    table = new_table("wanderstar")
    for character, player, name in (("Mara", "Sam", "North"), ("Jun", "Kim", "South")):
        table.veteran(character, player=player)
        table.start(table=name, present=[character])
    sam = screen(server.link(table, "Sam"))
    table.roll("Jun", "Recon", "failure")
    table.roll("Mara", "Recon", "success")
    hears(sam, "Mara rolls")
    expect(sam.locator("#chat-lines")).not_to_contain_text("Jun rolls")


def tap_at_random(table, tabs, cable, rng):
    """Returns the rolls that were tapped, in order, and how many other taps must be refused."""
    tapped, refused = [], 0
    for step in rng.choices(["tap", "mistake", "network", "reload", "news"], [12, 1, 6, 2, 2], k=45):
        page = rng.choice(tabs)
        page.evaluate("document.getElementById('notices').style.pointerEvents = 'none'")  # refusals may cover a button
        if step == "tap":
            trait, outcome = rng.choice(["Piloting", "Recon"]), rng.choice(["success", "failure"])
            if practice := rng.random() < 0.3:
                page.get_by_label("Practice", exact=True).check()
            tap(page, f"{trait}: {outcome}", exact=True)
            tapped.append(f"Mara rolls {trait}: {outcome}" + " (practice)" * practice)
        elif step == "mistake":
            tap_what_is_refused(page)
            refused += 1
        elif step == "network":
            rng.choice([cable.cut, cable.stall, cable.fray, cable.mend, cable.mend])()
        elif step == "reload":  # the page is gone while its taps are under way, and comes back with the network
            address = page.url
            page.goto("about:blank")
            cable.mend()
            page.goto(address)
        else:
            table.roll("Jun", "Engineering", "success")
    return tapped, refused


@pytest.mark.parametrize("seed", range(2))
def test_random_taps_on_a_random_network_are_recorded_once_in_order_or_shown(crew, phone, cable, seed):
    tabs = [phone(crew, "Sam"), phone(crew, "Sam")]
    tapped, refused = tap_at_random(crew, tabs, cable, random.Random(seed))
    cable.mend()
    for page in tabs:
        expect(page.locator("#outbox li")).to_have_count(0, timeout=6 * PATIENCE_MS)  # dozens may wait, each in turn
        expect(page.locator("#notices [role=alert]")).to_have_count(refused)
    assert [roll for roll in rolls(crew) if roll.startswith("Mara")] == tapped
