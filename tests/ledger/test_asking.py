"""A player asks for what only the GM may do, and gives their own part of a session's end."""

import pytest

SCENE = {"amount": 2, "reason": "A scene in town"}


@pytest.fixture
def sam(t):
    return t.as_player("Sam")


def test_a_request_is_for_the_askers_characters_at_the_time_of_asking(t, sam):
    t.do("set-rules", rules={"approval": "none"})
    request = sam.do("ask", action="award", fields=SCENE)
    t.do("assign", character="Jun", player="Sam")
    assert (request.status, [each.action for each in t.requests()], t.balance("Mara")) == ("pending", ["award"], 0)
    t.do("approve", entry=request.entry)
    assert [sheet.balance for sheet in t.sheets()] == [2, 0]


@pytest.mark.parametrize(
    ("action", "fields", "code"),
    [
        ("award", {**SCENE, "characters": ["Mara", "Jun"]}, "not-allowed"),
        ("award", {**SCENE, "before": 3}, "not-allowed"),
        ("retire", {"character": "Jun"}, "not-allowed"),
        ("strike", {"entry": 2}, "not-allowed"),
        ("rest", {}, "not-allowed"),
        ("charge", {"character": "Mara", **SCENE}, "cannot-afford"),
        ("rename", {"character": "Mara", "name": "jun"}, "duplicate"),
        ("attend", {"character": "Mara"}, "wrong-time"),
    ],
)
def test_a_request_is_checked_as_its_action_would_be(t, sam, action, fields, code):
    with t.refused(code):
        sam.do("ask", action=action, fields=fields)


def test_without_a_gm_asking_is_doing(t, sam):
    t.do("set-rules", rules={"gm_less": True})
    assert (sam.do("ask", action="award", fields=SCENE).status, t.balance("Mara"), t.balance("Jun")) == (
        "recorded",
        2,
        0,
    )


def test_a_latecomer_asks_to_join_a_table(t, sam):
    t.start(table="North", present=["Jun"])
    t.do("approve", entry=sam.do("ask", action="attend", fields={"character": "Mara", "table": "north"}).entry)
    assert t.sessions()[0].present == ["Jun", "Mara"]


def test_a_players_die_stands_and_the_end_uses_it(t, sam):
    t.start()
    sam.roll("Mara", "Piloting", "failure")
    before = t.sheets()
    with t.refused("invalid", saying="Due: Piloting"):
        sam.do("answer", character="Mara", dice={"Recon": 7})
    given = sam.do("answer", character="Mara", dice={"piloting": 5})
    with t.refused("duplicate"):
        sam.do("answer", character="Mara", dice={"Piloting": 12})
    with t.refused("not-allowed"):
        sam.strike(given)
    assert (t.sheets(), t.preview("end-session").details["dice_needed"]) == (before, {})
    assert t.end().details["dice"] == {"Mara": {"Piloting": 5}}


def test_the_gm_has_the_last_word_and_a_die_no_longer_due_is_ignored(t, sam):
    t.grant("Mara", "Recon", "Trained")
    t.start()
    sam.roll("Mara", "Piloting", "failure")
    recon = sam.roll("Mara", "Recon", "failure")
    assert set(sam.do("answer", character="Mara", roll=True).details["dice"]["Mara"]) == {"Piloting", "Recon"}
    t.strike(recon)
    assert t.end(dice={"Mara": {"Piloting": 2}}).details["dice"] == {"Mara": {"Piloting": 2}}


def test_a_player_is_not_asked_for_the_die_of_a_blind_roll(t, sam):
    t.start()
    t.roll("Mara", "Piloting", "failure", blind=True)
    assert sam.do("answer", character="Mara", roll=True).details["dice"] == {}
    assert t.preview("end-session").details["dice_needed"] == {"Mara": ["Piloting"]}


def test_later_answers_replace_earlier_ones_and_count_for_one_session(new_table):
    t = new_table("twilight-2000")
    t.veteran("Vera", player="Sam")
    t.veteran("Anton", player="Sam")
    t.start()
    for answers in (["danger"], ["danger", "new-hex"]):
        for name in ("Vera", "Anton"):
            t.as_player("Sam").do("answer", character=name, answers=answers)
    t.end(answers={"Anton": []})
    assert t.balance("Vera") - t.balance("Anton") == 2
    t.play()
    assert t.balance("Vera") - t.balance("Anton") == 2


def test_a_die_that_was_asked_with_stands_at_the_approval(new_table):
    t = new_table("wrath-and-glory", objectives={"die": 100})
    t.start()
    t.add("Kael", player="Sam")
    dice = {"Kael": {"objective": 37}}
    asked = t.as_player("Sam").do("ask", action="attend", fields={"character": "Kael", "dice": dice})
    assert t.do("approve", entry=asked.entry).details["dice"] == dice
