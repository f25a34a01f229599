import pytest


@pytest.fixture
def sam(t):
    t.award("Mara", 20)
    return t.as_player("sam")


def test_a_player_acts_only_for_their_own_and_never_late(t, sam):
    start = t.start()
    with t.refused("not-allowed"):
        sam.roll("Jun", "Recon", "failure")
    with t.refused("not-allowed"):
        sam.roll("Mara", "Recon", "failure", before=start.entry)
    with t.refused("not-allowed"):
        sam.add("Oz", player="Kim")
    t.do("assign", character="Jun", player="Sam")
    assert sam.roll("Jun", "Recon", "failure").status == "recorded"


def test_a_player_may_repeat_a_listed_price_but_not_replace_it(t, sam):
    with t.refused("not-allowed"):
        sam.buy("Mara", "Recon", price=9)
    sam.buy("Mara", "Recon", price=10)
    t.buy("Mara", "Recon", price=1)
    assert t.balance("Mara") == 9


def test_a_players_new_character_waits_and_is_theirs(t, sam):
    request = sam.add("Oz", {"Recon": "Expert"})
    assert (request.status, request.changes, t.party().characters) == ("pending", [], ["Mara", "Jun"])
    assert [(entry.action, entry.by) for entry in t.requests()] == [("add", "sam")]
    approval = t.do("approve", entry=request.entry)
    t.amend(approval, career_xp=2)
    assert (t.sheet("Oz").player, t.level("Oz", "Recon"), t.balance("Oz")) == ("sam", "Expert", 42)
    t.award("Oz", 1)
    with t.refused("forbidden"):
        t.strike(request)


def test_a_request_is_approved_for_the_step_asked_at_the_price_of_that_moment(t, sam):
    t.do("set-rules", rules={"approval": "all"})
    first, second = sam.buy("Mara", "Recon"), sam.buy("Mara", "Recon")
    t.do("set-rules", rules={"costs": {"rank": 3}})
    assert t.do("approve", entry=first.entry).details["price"] == 3
    with t.refused("invalid"):
        t.do("approve", entry=second.entry)
    assert (t.balance("Mara"), t.level("Mara", "Recon")) == (17, "Trained")


def test_a_struck_approval_reopens_its_request_and_a_lapsed_one_does_not(t, sam):
    request = sam.buy("Mara", "Lucky", kind="boon")
    approval = t.do("approve", entry=request.entry)
    t.strike(approval)
    assert (t.balance("Mara"), len(t.requests())) == (20, 1)
    t.restore(approval)
    t.grant("Mara", "Lucky", kind="boon", before=approval.entry)
    assert (t.balance("Mara"), t.requests(), t.finding_codes()) == (20, [], ["lapsed"])


def test_only_a_pending_request_is_settled(t, sam):
    request = sam.buy("Mara", "Lucky", kind="boon")
    t.do("decline", entry=request.entry)
    with t.refused("duplicate"):
        t.do("approve", entry=request.entry)
    with t.refused("invalid"):
        t.do("decline", entry=2)


def test_a_player_sees_the_findings_about_their_own(t, sam):
    award = t.award("Jun", 10)
    t.buy("Jun", "Recon")
    t.strike(award)
    assert (sam.findings(), t.as_player("Kim").finding_codes()) == ([], ["overdrawn"])


def test_a_blind_roll_keeps_its_outcome_from_players(t, sam):
    t.start()
    roll = sam.roll("Mara", "Piloting", "failure", blind=True)
    t.strike(roll)
    assert (roll.notices, roll.changes) == ([], [])
    assert not any("failure" in entry.text for entry in sam.log())
    assert "failure" in t.log()[-1].text


def test_only_the_gm_exports(t, sam, tmp_path):
    with t.refused("not-allowed"):
        sam.export(tmp_path / "out")
    assert not list(tmp_path.glob("out*"))


def test_a_key_belongs_to_one_person_and_survives_a_strike(t, sam):
    t.start()
    first = sam.roll("Mara", "Piloting", "failure", key="tap")
    t.strike(first)
    assert t.as_player("SAM").roll("Mara", "Piloting", "failure", key="tap") == first
    assert t.roll("Mara", "Piloting", "failure", key="tap").entry > first.entry
    with t.refused("invalid", saying="used for something else"):
        sam.roll("Mara", "Piloting", "success", key="tap")
