import asyncio
import re
import threading

import pytest

from hardwon.discord import client
from tests.discord import loop


def test_buttons_outlast_a_restart_and_check_whoever_presses(community, crew, sam, kim, gm):
    rolled = sam("roll", trait="Piloting", outcome="failure")
    review = sam("ask award", amount=2, reason="A scene")
    community.restart()
    refused = kim.press(rolled, "Take it back")
    assert ("not Kim's character" in refused.text, refused.public, rolled.buttons) == (True, None, ["Take it back"])
    sam.press(rolled, "Take it back")
    assert (crew.marks("Mara", "Piloting"), rolled.buttons) == (0, [])
    asked = sam.confirm(review)
    for button in ("Approve…", "Decline"):
        assert "is for the GM" in sam.press(asked, button).text
    assert "someone else's" in kim.press(asked, "Withdraw").text
    approving = gm.press(asked, "Approve…")
    community.restart()
    gm.confirm(approving)
    assert (crew.log()[-2].settled, asked.buttons) == ("approved", [])


@pytest.mark.parametrize("restarts", [False, True])
def test_an_interaction_that_arrives_twice_records_once(community, crew, gm, monkeypatch, restarts):
    backend, sent = community.env.backend, []
    emit = backend.emit
    monkeypatch.setattr(backend, "emit", lambda *event, **more: (sent.append(event), emit(*event, **more)))
    gm("award", amount=2, reason="Once")
    if restarts:
        community.restart()
    community.build(lambda: emit(*next(event for event in sent if event[0] == "INTERACTION_CREATE")))
    assert (["Once" in each.text for each in crew.log()].count(True), community.said().count("Once")) == (1, 1)


def test_a_price_that_changed_is_shown_before_it_is_paid(crew, sam):
    crew.end()
    review, before = sam("buy", trait="Recon"), crew.balance("Mara")
    crew.do("set-rules", rules={"costs": {"rank": 35}})
    again = sam.press(review, "Buy")
    assert ("35 XP" in again.text, again.public, crew.balance("Mara")) == (True, None, before)
    sam.confirm(again)
    assert crew.balance("Mara") == before - 35


def test_an_end_is_reviewed_again_after_a_roll_is_taken_back(crew, sam, gm):
    rolled = sam("roll", trait="Piloting", outcome="failure")
    review = gm.press(gm.press(gm.type(gm("end-session"), "Type totals", 12), "Next"), "Review")
    assert "rises to Expert" in review.text
    sam.press(rolled, "Take it back")
    again = gm.press(review, "End the session")
    assert ("Expert" in again.text, crew.party().in_session) == (False, True)
    gm.confirm(again)
    assert crew.level("Mara", "Piloting") == "Professional"


def test_an_impossible_total_is_refused_and_the_rest_is_rolled(crew, sam, gm):
    sam("roll", trait="Piloting", outcome="failure")
    crew.roll("Jun", "Engineering", "failure")
    page = gm("end-session")
    assert "2d6 shows 2 to 12" in gm.type(page, "Type totals", 13).text
    rolled = re.search(r"rolled (\d+) for Piloting", sam.press(sam.press(page, "My part"), "Roll for me").said)[1]
    recap = gm.confirm(gm.press(gm.press(gm.press(page, "Roll them"), "Next"), "Review")).said
    assert f"Rolled {rolled} for Piloting" in recap
    assert re.search(r"Rolled \d+ for Engineering", recap)


def test_a_strike_shows_what_it_changes_first(crew, sam, gm):
    rolled = sam("roll", trait="Piloting", outcome="failure")
    crew.end(dice={"Mara": {"Piloting": 12}})
    assert "Ask the GM" in sam.press(rolled, "Take it back").text
    assert "Expert → Professional" in gm.press(rolled, "Take it back").text
    (offered,) = gm.completions("strike", "entry", "fail")
    review = gm("strike", entry=offered["value"])
    assert ("Expert → Professional" in review.text, crew.level("Mara", "Piloting")) == (True, "Expert")
    gm.confirm(review)
    assert crew.level("Mara", "Piloting") == "Professional"


def test_a_new_character_is_seen_whole_before_it_is_approved(community, crew, gm):
    lee = community.player("Lee")
    review = lee("do add", character="Oz", traits="Piloting=Expert", balance=1_000_000)
    for text in (review.text, gm.press(lee.confirm(review), "Approve…").text):
        assert "Piloting Expert" in text
        assert "1000000 XP" in text


def test_a_review_words_a_games_figures_as_the_ledger_does(community, gm, new_table):
    table = new_table("wrath-and-glory")
    table.veteran("Nix", 0, {"Cunning": 3}, faction="Scum")
    table.award("Nix", 100)
    community.link(table)
    fields = {"character": "Nix", "package": "Perfidious Wretch"}
    (change,) = (each for each in table.preview("ascend", **fields).changes if each.what == "ascensions")
    assert change.after_text in gm("do ascend", **fields).text


def test_a_refusal_for_want_of_a_rest_offers_to_ask_for_one(community, gm, new_table):
    table = new_table("twilight-2000")
    table.veteran("Vera", 20, {"Recon": {"marks": 1}}, player="Sam")
    community.link(table)
    sam = community.player("Sam")
    assert sam("buy").buttons == ["Ask the GM for a rest"]
    asked = sam.confirm(sam.press(sam("buy", trait="Recon"), "Ask the GM for a rest"))
    gm.confirm(gm.press(asked, "Approve…"))
    sam.confirm(sam("buy", trait="Recon"))
    assert table.level("Vera", "Recon") == "D"


def test_house_rules_bring_their_commands_and_an_entry_can_be_amended(crew, sam, gm):
    assert "spend" not in sam.actor.available_commands(sam.channel)
    gm.confirm(gm("gm set-rules", rules="accounts=Gold,Downtime; costs.rank=8"))
    gm("award", amount=5, reason="Loot", account="Gold")
    gm.confirm(gm("gm amend", entry=crew.log()[-1].entry, fields="amount=7"))
    assert "Gold or Downtime" in sam("spend", amount=2, reason="Rope").text
    sam.confirm(sam("spend", amount=2, reason="Rope", account="gold"))
    assert crew.sheet("Mara").accounts == {"Gold": 5, "Downtime": 0}


def test_requests_are_listed_for_the_gm_and_for_their_author(crew, sam, kim, gm):
    for reason in ("A scene", "Another"):
        crew.as_player("Sam").do("ask", action="award", fields={"amount": 1, "reason": reason})
    first, second = (str(each.entry) for each in crew.requests())
    assert "None of your" in kim("requests").text
    sam.press(sam.pick(sam("requests"), first), "Withdraw")
    gm.press(gm.pick(gm("requests"), second), "Decline")
    assert [each.settled for each in crew.log() if each.settled] == ["withdrawn", "declined"]


def test_looking_is_private_and_ones_own_character_is_the_default(sam, gm):
    sam("roll", trait="Piloting", outcome="failure")
    answers = [sam("sheet"), sam("why"), sam("why", number="Piloting"), sam("party"), sam("sheet", character="Jun")]
    assert [each.public for each in answers] == [None] * 5
    assert "Piloting Professional (1 mark)" in answers[0].text
    assert ("Mara" in answers[3].text, "played by Kim" in answers[4].text) == (True, True)
    assert [each["value"] for each in sam.completions("roll", "character")] == ["Mara"]
    assert sam.completions("roll", "trait", "pil")[0]["value"] == "Piloting"
    assert "Say which character" in gm("sheet").text


@pytest.mark.parametrize("game", ["gurps-learning", "dungeon-world", "wanderstar"])
def test_a_blind_roll_reads_the_same_to_the_channel_either_way(community, gm, new_table, game):
    trait = {"gurps-learning": "Climbing", "dungeon-world": "STR", "wanderstar": "Piloting"}[game]
    sam, seen = community.member("sam"), []
    for outcome in ("success", "failure"):
        table = new_table(game)
        table.add("Mara", player="Sam")
        table.start()
        gm.channel = sam.channel = community.thread(outcome)
        community.link(table, only_here=True)
        gm.press(gm.press(sam("join", name="Sam"), "Let in"), "Let them in")
        assert gm("roll", character="Mara", trait=trait, outcome=outcome, blind=True).public is None
        gm("award", amount=1, reason="Afterwards")
        looks = [sam("sheet"), sam("why"), sam("why", number=trait), sam("answer" if game == "wanderstar" else "party")]
        texts = [*(each.text for each in looks), str(sam.completions("strike", "entry")), community.said(gm.channel)]
        seen.append([text.replace(table.name, "") for text in texts])
    assert seen[0] == seen[1]


def test_a_gms_roll_tells_the_channel_no_hidden_mark(community, gm, new_table):
    table = new_table("gurps-learning")
    table.add("Aldo", {"Broadsword": 12})
    table.start()
    community.link(table)
    rolled = gm("roll", character="Aldo", trait="Broadsword", outcome="failure")
    assert table.marks("Aldo", "Broadsword")
    assert rolled.said == table.as_player("Sam").log()[-1].text


def test_slow_work_is_acknowledged_first_and_a_refusal_stays_private(sam, monkeypatch):
    async def never_in_time(work, *arguments):
        return asyncio.ensure_future(asyncio.to_thread(work, *arguments))

    monkeypatch.setattr(client, "_in_time", never_in_time)
    refused, rolled = (sam("roll", trait=trait, outcome="failure") for trait in ("Pilotng", "Piloting"))
    assert ("Did you mean Piloting" in refused.text, refused.public, "Piloting" in rolled.said) == (True, None, True)
    assert "Press it again" in sam.press(sam("answer"), "Type my totals").text
    assert sam.press(rolled, "Take it back").result.followups
    assert rolled.public.components == []


def test_the_bot_stops_waiting_for_slow_work(monkeypatch):
    async def scene():
        finished = threading.Event()
        working = await client._in_time(finished.wait, 60)
        was_done = working.done()
        finished.set()
        return was_done, await working

    monkeypatch.setattr(client, "PATIENCE_SECONDS", 0.01)
    assert loop.run(scene) == (False, True)
