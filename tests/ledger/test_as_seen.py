"""What was seen is what is recorded, and a tap that was held up lands in its own session."""

import pytest

from hardwon.ledger import recording


def test_a_price_that_changed_is_refused_with_both_prices(t):
    t.award("Mara", 40)
    t.do("set-rules", rules={"costs": {"rank": 35}})
    with t.refused("changed", saying="now 35 XP, not 10"):
        t.buy("Mara", "Recon", expect_price=10)
    with t.refused("changed", "cannot-afford"):
        t.buy("Jun", "Recon", expect_price=10)
    first = t.buy("Mara", "Recon", expect_price=35, key="tap")
    assert t.buy("Mara", "Recon", expect_price=10, key="tap") == first


def test_a_requests_price_is_checked_when_it_is_made_and_paid_as_of_the_approval(t):
    t.award("Mara", 40)
    t.do("set-rules", rules={"approval": "all"})
    with t.refused("changed"):
        t.as_player("Sam").buy("Mara", "Recon", expect_price=9)
    request = t.as_player("Sam").buy("Mara", "Recon", expect_price=10)
    t.do("set-rules", rules={"costs": {"rank": 12}})
    assert t.do("approve", entry=request.entry).details["price"] == 12


def test_a_price_that_a_receipt_rounds_can_be_expected(t):
    t.award("Mara", 5)
    fields = {"character": "Mara", "amount": "10/3", "reason": "A share"}
    t.do("charge", **fields, expect_price=t.preview("charge", **fields).details["price"])
    with t.refused("invalid", saying="no price"):
        t.award("Mara", 1, expect_price=1)


def test_a_review_is_refused_once_it_would_do_something_else(t):
    t.start()
    roll = t.roll("Mara", "Piloting", "failure")
    digest = t.preview("end-session").digest
    t.award("Jun", 3)
    assert t.preview("end-session").digest == digest, "an entry that changes nothing in the review doesn't spoil it"
    t.strike(roll)
    with t.refused("changed"):
        t.end(expect=digest)
    t.restore(roll)
    assert t.end(expect=digest, key="end") == t.end(expect=digest, key="end")


def test_several_steps_are_recorded_whole_or_not_at_all(t):
    t.start()
    t.roll("Mara", "Piloting", "failure")
    steps = [
        ("end-session", {}),
        ("add", {"character": "Oz", "opening": {"balance": 0}}),
        ("award", {"amount": 2, "reason": "Welcome", "characters": ["Oz", "Mara"]}),
    ]
    with t.refused("cannot-afford"):
        recording.do_all(t._access, [*steps, ("charge", {"character": "Oz", "amount": 3, "reason": "Too much"})])
    previews = recording.preview_all(t._access, steps)
    seen = [(verb, {**own, "expect": each.digest}) for (verb, own), each in zip(steps, previews, strict=True)]
    receipts = recording.do_all(t._access, seen, key="rewards")
    assert recording.do_all(t._access, seen, key="rewards") == receipts
    assert (t.balance("Oz"), len(t.log())) == (2, receipts[-1].entry)


def test_the_gms_held_up_roll_goes_before_its_sessions_end(t):
    end = t.play()
    t.start()
    late = t.roll("Mara", "Piloting", "failure", session=1)
    assert (t.log()[late.entry - 1].before, t.finding_codes()) == (end.entry, ["waiting"])
    t.roll("Mara", "Recon", "success", session=2)
    assert t.log()[-1].before is None


def test_a_players_held_up_tap_waits_even_when_nothing_else_does(t):
    t.do("set-rules", rules={"approval": "none"})
    end = t.play()
    request = t.as_player("Sam").roll("Mara", "Piloting", "failure", session=1, key="tap")
    assert (request.status, t.findings()) == ("pending", [])
    assert t.as_player("Sam").roll("Mara", "Piloting", "failure", key="tap") == request
    t.play()
    t.do("approve", entry=request.entry)
    assert [(each.code, each.entry) for each in t.findings()] == [("waiting", end.entry)]


def test_a_held_up_tap_is_approved_into_a_session_that_was_reopened(t):
    end = t.play()
    request = t.as_player("Sam").roll("Mara", "Piloting", "failure", session=1)
    t.strike(end)
    t.do("approve", entry=request.entry)
    assert t.marks("Mara", "Piloting") == 1


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"session": 9}, "unknown"),
        ({"session": 0}, "unknown"),
        ({"session": 1}, "wrong-time"),
        ({"session": 2}, "wrong-time"),
        ({"session": 3, "before": 3}, "invalid"),
    ],
)
def test_a_tap_cannot_be_in_a_session_that_its_character_was_not_in(t, fields, code):
    t.start(present=["Jun"])
    t.end()
    t.start(table="North", present=["Jun"])
    t.start(table="South", present=["Mara"])
    with t.refused(code):
        t.roll("Mara", "Piloting", "failure", **fields)


def test_an_owed_die_is_not_absorbed_by_a_later_mark(t):
    first = t.play()
    t.start()
    t.roll("Mara", "Piloting", "failure")
    t.end(dice={"Mara": {"Piloting": 5}})
    before = t.balance("Mara")
    t.roll("Mara", "Piloting", "failure", before=first.entry)
    assert (t.balance("Mara"), t.finding_codes()) == (before, ["waiting"])
    amendment = t.amend(first, dice={"Mara": {"Piloting": 7}})
    assert (t.balance("Mara"), t.findings()) == (before + 1, [])
    assert "Mara's Piloting die none → 7" in amendment.text


def test_a_request_shows_how_it_was_settled_in_its_characters_log(t):
    t.award("Mara", 90)
    sam = t.as_player("Sam")
    requests = [sam.buy("Mara", name, kind="boon") for name in ("Keen Eyes", "Tough", "Lucky", "Lucky")]
    assert [each.repeats for each in requests] == [None, None, None, requests[2].entry]
    with t.refused("not-allowed"):
        t.as_player("Kim").do("withdraw", entry=requests[0].entry)
    doors = (sam, "withdraw"), (t, "decline"), (t, "approve")
    settling = [door.do(verb, entry=each.entry).entry for (door, verb), each in zip(doors, requests, strict=False)]
    with t.refused("duplicate", saying="declined"):
        sam.do("withdraw", entry=requests[1].entry)
    log = {each.entry: each for each in sam.log("Mara")}
    assert [log[each.entry].settled for each in requests] == ["withdrawn", "declined", "approved", None]
    assert [log[entry].character for entry in settling] == ["Mara"] * 3
    assert not {each.entry for each in t.log("Jun")} & set(settling)


def test_a_characters_log_goes_by_whom_an_entry_names_and_not_by_its_words(t):
    jun = t.sheet("Jun").id
    t.do("award", amount=1, reason=jun, characters=["Mara"])
    assert [each.action for each in t.log("Jun")] == ["add"]


def test_each_renaming_is_told_with_the_name_of_its_day(t):
    for old, new in (("Mara", "Voss"), ("Voss", "Captain")):
        t.do("rename", character=old, name=new)
    assert [each.text for each in t.log()[-2:]] == ["Mara is renamed Voss", "Voss is renamed Captain"]


def test_a_change_of_rules_says_what_was_added_and_changed(t):
    skills = [*t.rules()["skills"], "Cooking"]
    receipt = t.do("set-rules", rules={"skills": skills, "costs": {"rank": 8}})
    assert {(row.label, row.value) for row in receipt.tables[0].rows} == {
        ("Skills", "added Cooking"),
        ("Costs › Rank", "10 → 8"),
    }
    assert "added Cooking" in t.log()[-1].text


def test_spending_from_an_empty_meter_is_not_announced_as_spent(t):
    t.start()
    t.do("adjust", character="Mara", meter="momentum", by=-9)
    assert t.do("adjust", character="Mara", meter="momentum", by=-1).text == "Mara has no Momentum to spend"


@pytest.mark.parametrize(
    ("name", "code"), [("\u200b", "invalid"), ("Mara\u200b", "duplicate"), ("\u2060Mara", "duplicate")]
)
def test_invisible_letters_make_no_new_name(t, name, code):
    with t.refused(code):
        t.add(name)


def test_a_refusal_gives_every_reason_that_the_session_and_the_price_add(t):
    t.start()
    with t.refused("invalid", "not-allowed"):
        t.as_player("Sam").roll("Mara", "Piloting", "failure", session=1, before=2)
    t.award("Mara", 10)
    t.do("spending", open=False)
    with t.refused("changed", "wrong-time"):
        t.buy("Mara", "Recon", expect_price=8)


def test_a_late_roll_of_one_who_retired_in_that_session_says_so(t):
    t.start()
    t.do("retire", character="Mara")
    t.end()
    with t.refused("wrong-time", saying="has retired"):
        t.roll("Mara", "Piloting", "failure", session=1)
