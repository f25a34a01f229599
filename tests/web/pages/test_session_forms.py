"""Starting and ending sessions, among five friends and in a community."""

import pytest

from hardwon.ledger import end_signal
from tests.web.pages.reader import words

pytestmark = pytest.mark.slow


@pytest.fixture
def community(new_table):
    """Hero 0 to Hero 13, played by Player 0 to Player 13, and Gwen the GM's own Moss."""
    table = new_table("dnd-5e", accounts=["Gold", "Downtime"])
    for number in range(14):
        table.veteran(f"Hero {number}", player=f"Player {number}")
    table.veteran("Moss", player="Gwen")
    return table


def form_of(page, table, verb):
    return page.open(f"/c/{table.id}/do/{verb}")


def test_five_friends_see_nothing_of_tables_accounts_or_rewards(crew, visit):
    gm = visit(crew)
    for verb in ("award", "charge", "attend", "add", "end-session"):
        assert not {"table", "account"} & {
            each.get("name") for each in form_of(gm, crew, verb).main.iterfind(".//*[@id]")
        }
    assert "open" not in gm.follow("End the session").at("rewards").attrib


def test_in_a_community_nobody_is_ticked_and_names_are_found_by_typing(community, visit):
    gwen = visit(community, "Gwen", gm=True)
    form = form_of(gwen, community, "start-session")
    assert form.values("present") == [""] and "Hero" not in form.text
    assert "Nobody is ticked" in form.press("Start a session").alert
    assert gwen.client.get(f"/c/{community.id}/names?typed=player 12").json() == {"id-14": "Hero 12 (Player 12)"}
    form.press("Start a session", present=["id-14", "hero 1"], title="The Sunken Keep", date="2026-03-04", table="Keep")
    [session] = community.sessions()
    assert (session.title, session.date, session.table) == ("The Sunken Keep", "2026-03-04", "Keep")
    assert (session.gm, session.present) == ("Gwen", ["Hero 12", "Hero 1"])


def test_a_second_gm_gets_a_table_of_their_own_and_their_award_goes_to_it(community, visit):
    community.start(present=["Hero 0"])
    hal = visit(community, "Hal", gm=True)
    form_of(hal, community, "start-session").press("Start a session", present=["Hero 1"])
    assert community.sessions()[1].table == "Hal's table"
    form_of(hal, community, "award").press("Award points", amount="500", reason="The troll")
    assert (community.balance("Hero 0"), community.balance("Hero 1")) == (0, 500)
    form_of(hal, community, "end-session").press("Review").press("Confirm")
    assert [session.open for session in community.sessions()] == [True, False]


def test_the_first_night_is_at_a_named_table_only_where_there_are_other_gms(community, visit):
    gwen = visit(community, "Gwen", gm=True)
    assert form_of(gwen, community, "start-session").values("table") == [""]
    visit(community, "Hal", gm=True)
    assert form_of(gwen, community, "start-session").values("table") == ["Gwen's table"]


def test_no_award_goes_to_a_whole_community_without_saying_so(community, visit):
    form = form_of(visit(community), community, "award")
    assert "Nobody is ticked" in form.press("Award points", amount="5", reason="Festival").alert
    form.press("Award points", amount="5", reason="Festival", account="Gold", characters="*")
    assert {sheet.accounts["Gold"] for sheet in community.sheets()} == {5}


def test_a_gm_with_no_table_is_asked_which_to_end(community, visit):
    for number, name in enumerate(("Keep", "Marsh")):
        community.start(table=name, present=[f"Hero {number}"])
    choice = form_of(visit(community, "Hal", gm=True), community, "end-session")
    choice.follow("Session 2").press("Review").press("Confirm")
    assert [session.open for session in community.sessions()] == [True, False]


def test_rewards_are_the_same_shared_or_different_and_recorded_with_the_end(community, visit):
    gwen = visit(community, "Gwen", gm=True)
    form_of(gwen, community, "start-session").press("Start a session", present=["id-2", "id-3"], table="Keep")
    rewards = {
        "rewards.points.amount": "300",
        "rewards.points.for_gm": "150",
        "rewards.account-gold.way": "shared",
        "rewards.account-gold.amount": "75",
        "rewards.account-downtime.way": "different",
        "rewards.account-downtime.each.id-2": "10",
        "rewards.account-downtime.each.id-3": "five",
    }
    refused = form_of(gwen, community, "end-session").press("Review", rewards)
    assert "Downtime for Hero 1 must be a number" in refused.alert
    review = refused.press("Review", {"rewards.account-downtime.each.id-3": "5"})
    assert "Gold 0 → 37½" in review.text

    retired = community.do("retire", character="Moss")
    assert review.press("Confirm").alert and community.balance("Hero 0") == 0 and community.party().in_session
    community.strike(retired)
    assert "/recap/" in review.press("Confirm").url.path
    held = {sheet.name: (sheet.balance, *sheet.accounts.values()) for sheet in community.sheets() if sheet.balance}
    assert held == {"Hero 0": (300, 37.5, 10), "Hero 1": (300, 37.5, 5), "Moss": (150, 0, 0)}


def test_the_log_and_the_desk_do_not_grow_with_the_roster(new_table, visit):
    def sizes(characters):
        table = new_table("dnd-5e")
        for number in range(characters):
            table.veteran(f"Hero {number}")
        gm = visit(table)
        return [len(gm.open(f"/c/{table.id}/{page}").html) for page in ("log", "desk", "do/start-session", "do/award")]

    assert all(large < 1.05 * small for small, large in zip(sizes(60), sizes(220), strict=True))


def test_opening_the_end_asks_the_players_and_cancelling_stops(server, crew, visit):
    form = visit(crew).follow("End the session")
    assert end_signal.asked(server.access(crew)) == {crew.sessions()[0].start}
    form.follow("Cancel")
    assert not end_signal.asked(server.access(crew))


def test_players_answers_join_the_gms_ticks_and_the_gm_has_the_last_word(new_table, visit):
    table = new_table("twilight-2000")
    table.veteran("Vera", player="Sam")
    table.veteran("Piotr", player="Kim")
    table.start()
    table.as_player("Kim").do("answer", character="Piotr", answers=["danger"])
    form = visit(table).follow("End the session")
    assert form.values("answers.id-3") == ["danger"] and "Answered: Piotr" in words(form.at("answered"))
    table.as_player("Sam").do("answer", character="Vera", answers=["danger"])
    form.press("Review", {"answers.id-2": ["new-hex"], "answers.id-3": []}).press("Confirm")
    assert table.balance("Vera") - table.balance("Piotr") == 2


def test_a_players_die_stands_unless_the_gm_types_another(crew, visit):
    for character, player, skill in (("Mara", "Sam", "Piloting"), ("Jun", "Kim", "Engineering")):
        crew.roll(character, skill, "failure")
        crew.as_player(player).do("answer", character=character, dice={skill: 12})
    form = visit(crew).follow("End the session")
    assert form.text.count("rolled 12") == 2
    form.press("Review", {"dice.id-3.Engineering": "2"}).press("Confirm")
    assert (crew.level("Mara", "Piloting"), crew.level("Jun", "Engineering")) == ("Experienced", "Trained")


def test_a_latecomer_is_reviewed_and_can_be_undone(new_table, visit):
    table = new_table("void-pirates")
    table.veteran("Rex")
    table.veteran("Ash")
    table.start()
    table.add("Nova", age=25)
    review = visit(table).follow("End the session").follow("Nova was there too")
    assert "Backstory" in review.text and table.sheet("Nova").status == "creation"
    form = review.press("Confirm").follow("Nova was away").press("Confirm")
    assert table.sheet("Nova").status == "creation"
    form.follow("Ash was away").press("Confirm")
    assert table.party().present == ["Rex"]


def test_an_amended_end_says_which_die_changed(crew, visit):
    crew.roll("Mara", "Piloting", "failure")
    end = crew.end(dice={"Mara": {"Piloting": 3}})
    review = visit(crew).open(f"/c/{crew.id}/log/{end.entry}/amend").press("Review", {"dice.id-2.Piloting": "12"})
    assert "Mara's Piloting die 3 → 12" in review.text


def test_a_start_form_left_open_seats_nobody_unseen(new_table, visit):
    table = new_table("void-pirates")
    table.veteran("Rex")
    table.veteran("Ash")
    form = form_of(visit(table), table, "start-session")
    table.add("Nova", age=25)
    form.press("Start a session").press("Confirm")
    assert (table.party().present, table.sheet("Nova").status) == (["Rex", "Ash"], "creation")


def test_a_gm_is_offered_their_own_table_to_end_whoever_acted_last(community, visit):
    owner, gwen = visit(community), visit(community, "Gwen", gm=True)
    form_of(owner, community, "start-session").press("Start", table="Crypt", present="Hero 1")
    form_of(gwen, community, "start-session").press("Start", table="Tower", present="Hero 2")
    assert form_of(owner, community, "end-session").text.startswith("Session 1 · Crypt")
    form_of(owner, community, "end-session").press("Review")
    assert form_of(gwen, community, "end-session").text.startswith("Session 2 · Tower")


def test_an_end_is_amended_as_its_own_tables_and_not_as_the_amenders(new_table, visit):
    table = new_table("twilight-2000")
    table.add("Vera")
    table.add("Doc")
    table.start(present=["Vera"])
    gwen = visit(table, "Gwen", gm=True)
    form_of(gwen, table, "start-session").press("Start", table="Bridge", present="Doc")
    end = table.end()
    assert table.party().in_session
    form = gwen.open(f"/c/{table.id}/log/{end.entry}/amend")
    assert "Vera" in form.text and "Doc" not in form.text


def test_cancelling_the_review_of_an_end_stops_asking_the_players_too(server, crew, visit):
    form_of(visit(crew), crew, "end-session").press("Review").follow("Cancel")
    assert not end_signal.asked(server.access(crew))
