import pytest

BANE = {"kind": "bane"}


@pytest.fixture
def t(new_table):
    return new_table("wanderstar")


def marked_session(t, *skills):
    t.start()
    return [t.roll("Mara", skill, "failure") for skill in skills]


def test_a_new_character_has_xp_from_its_careers_and_banes_and_has_earned_none(t):
    t.add("Mara", {"Piloting": "Expert", "Wanted": BANE}, career_xp=4)
    assert [(line.text, line.amount) for line in t.why("Mara")] == [
        ("A new character", 40),
        ("Careers", 4),
        ("Starts with the Bane Wanted", 5),
    ]
    assert (t.sheet("Mara").earned, t.sheet("Mara").spent) == (0, 0)


def test_only_a_veteran_starts_with_a_mastery_or_marks(t):
    traits = {"Piloting": "Expert", "Threads the Needle": True}
    with t.refused("forbidden"):
        t.add("Mara", traits)
    with t.refused("invalid", saying="Only a veteran"):
        t.add("Mara", {"Recon": {"level": "Trained", "marks": 1}})
    with t.refused("invalid", saying="can't be marked"):
        t.veteran("Mara", 0, {"Recon": {"marks": 1}})
    t.veteran("Mara", 0, {**traits, "Recon": {"level": "Trained", "marks": 1}})
    assert (t.trait("Mara", "Threads the Needle").kind, t.marks("Mara", "Recon")) == ("mastery", 1)


def test_a_failure_marks_only_a_skill_that_is_trained_at_that_moment(t):
    t.add("Mara", {"Piloting": "Trained", "Wits": {"kind": "characteristic"}})
    marked_session(t, "Piloting", "Piloting", "Recon", "Wits")
    t.buy("Mara", "Recon")
    assert [t.marks("Mara", trait) for trait in ("Piloting", "Recon", "Wits")] == [1, 0, 0]


@pytest.mark.parametrize(
    ("rank", "total", "after", "xp"),
    [("Trained", 11, "Trained", 2), ("Trained", 12, "Experienced", 1), ("Expert", 12, "Expert", 3)],
)
def test_a_mark_becomes_xp_or_a_rank(t, rank, total, after, xp):
    t.veteran("Mara", 0, {"Piloting": rank})
    marked_session(t, "Piloting")
    t.end(dice={"mara": {"PILOTING": total}})
    assert (t.level("Mara", "Piloting"), t.balance("Mara"), t.marks("Mara", "Piloting")) == (after, xp, 0)


def test_a_preview_leaves_out_what_hangs_on_a_missing_die(t):
    t.veteran("Mara", 0, {"Piloting": "Trained", "Recon": "Trained"})
    marked_session(t, "Piloting", "Recon")
    preview = t.preview("end-session", dice={"Mara": {"Recon": 12}})
    assert preview.details["dice_needed"] == {"Mara": ["Piloting"]}
    assert {change.what for change in preview.changes} == {"balance", "earned", "Recon", "Recon marks", "in_session"}
    assert preview.findings == []


def test_a_tables_own_skill_is_known_once_its_kind_is_given(t):
    t.add("Mara")
    t.add("Jun")
    with t.refused("unknown", saying="give its kind"):
        t.buy("Mara", "Astrogation")
    first = t.buy("Mara", "Astrogation", kind="skill")
    t.buy("Jun", "astrogation")
    t.strike(first)
    assert (t.level("Mara", "Astrogation"), t.level("Jun", "Astrogation"), t.findings()) == (None, "Trained", [])


def test_an_invoked_bane_pays_once_and_must_be_the_characters_own(t):
    t.veteran("Mara", 0, {"Wanted": BANE})
    t.start()
    for _ in range(2):
        t.do("invoke-bane", character="Mara", trait="wanted")
    with t.refused("unknown", saying="Wanted"):
        t.do("invoke-bane", character="Mara", trait="Wanting")
    t.end()
    assert t.balance("Mara") == 2


def test_a_bane_is_bought_off_between_sessions_and_never_bought(t):
    t.veteran("Mara", 10, {"Wanted": BANE})
    t.start()
    assert [reason.code for reason in t.option("Mara", "Wanted").reasons] == ["wrong-time"]
    with t.refused("forbidden"):
        t.buy("Mara", "Limp", kind="bane")
    t.end()
    option = t.option("Mara", "Wanted")
    t.do(option.action, **option.fields)
    assert (t.balance("Mara"), t.trait("Mara", "Wanted")) == (1, None)


def test_momentum_resets_and_never_goes_below_nothing(t):
    t.add("Mara")
    t.start()
    t.do("adjust", character="Mara", meter="Momentum", by=-5)
    assert t.derived("Mara")["momentum"] == 0
    t.end()
    t.start()
    assert t.derived("Mara")["momentum"] == 3


def test_recovery_is_told_at_the_end_and_at_the_next_start_only(t):
    t.add("Mara")
    assert "Needs recovery: The drive" in t.play(recovery="The drive").notices
    assert "The drive" in t.start().notices[-1]
    t.end()
    assert t.start().notices == ["Session 3 begins"]


def test_a_mastery_gives_every_reason_against_it(t):
    t.add("Mara", {"Survival": "Professional"})
    t.do("charge", character="Mara", amount=25, reason="A ship")
    with t.refused("requirement", "wrong-time", "cannot-afford", saying="Survival or Biology at Expert"):
        t.buy("Mara", "Steady Hands")


def test_a_tables_own_mastery_needs_a_real_skill_and_keeps_its_note(t):
    t.veteran("Mara", 40, {"Piloting": "Expert"})
    with t.refused("invalid"):
        t.buy("Mara", "Soft Landing", kind="mastery")
    with t.refused("unknown", "requirement", saying="Did you mean Piloting?"):
        t.buy("Mara", "Soft Landing", kind="mastery", skill="Pilotng")
    t.buy("Mara", "Soft Landing", kind="mastery", skill="piloting", note="Once a session")
    row = t.trait("Mara", "Soft Landing")
    assert (row.skill, row.note, t.balance("Mara")) == ("Piloting", "Once a session", 20)


def test_a_characteristic_is_lifted_once_in_creation(t):
    t.add("Mara", {"Wits": {"kind": "characteristic", "level": "Neutral"}})
    t.grant("Mara", "Wits", "Advantage")
    with t.refused("forbidden"):
        t.grant("Mara", "Wits", "Neutral")
    with t.refused("forbidden"):
        t.do("remove", character="Mara", trait="Wits", reason="Tired")


def test_ranks_can_be_renamed_but_not_taken_from_under_a_character(t):
    t.add("Mara", {"Piloting": "Expert"})
    t.do("set-rules", rules={"ranks": ["Green", "Trained", "Seasoned", "Professional", "Ace"]})
    assert t.level("Mara", "Piloting") == "Ace"
    with t.refused("invalid", saying="don't go that high"):
        t.do("set-rules", rules={"ranks": ["Green", "Ace"]})


def test_a_skill_that_leaves_the_list_stays_with_whoever_has_it(t):
    t.add("Mara", {"Piloting": "Trained"})
    t.do("set-rules", rules={"skills": ["Recon"]})
    t.buy("Mara", "Piloting")
    assert t.level("Mara", "Piloting") == "Experienced"


@pytest.mark.parametrize(("edition", "xp"), [(1, 40), (2, 45)])
def test_a_bane_granted_in_creation_pays_once_like_a_starting_one(new_table, edition, xp):
    t = new_table("wanderstar", edition=edition)
    t.add("Mara")
    t.grant("Mara", "Wanted", kind="bane")
    t.grant("Mara", "Wanted", note="By the Syndicate")
    t.start()
    t.grant("Mara", "Limp", kind="bane")
    assert t.balance("Mara") == xp
