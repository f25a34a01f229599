import pytest

from hardwon.core.action import actions_of


@pytest.fixture
def t(new_table):
    return new_table("twilight-2000")


def morale(t):
    return t.party().derived["unit_morale"]


def prompts(t):
    with t._access.reading() as history:
        return {each.field: each for each in actions_of(history.state.game)["end-session"].prompts(history.state)}


def test_a_new_character_has_default_attributes_and_no_xp(t):
    t.add("Vera", {"Strength": "a"})
    assert [t.level("Vera", name) for name in ("STR", "AGL", "CUF")] == ["A", "C", "D"]
    assert (t.balance("Vera"), t.derived("Vera")["hit_capacity"]) == (0, 5)
    assert t.why("Vera", "hit capacity")[0].text == "(STR d12 + AGL d8) ÷ 4, rounded up."


@pytest.mark.parametrize("traits", [{"STR": "F"}, {"Recon": "E"}, {"Recon": 3}, {"Sniper": "A"}])
def test_a_level_that_the_trait_lacks_is_refused(t, traits):
    with t.refused("invalid"):
        t.add("Vera", traits)


def test_each_yes_pays_once_and_only_for_those_present(t):
    t.add("Vera")
    t.add("Away")
    t.start(present=["Vera"])
    with t.refused("wrong-time"):
        t.end(answers={"Away": ["danger"]})
    t.end(answers={"Vera": ["danger", "New Hex", "new_hex"]})
    assert (t.balance("Vera"), t.balance("Away")) == (3, 0)


def test_each_step_needs_a_fresh_mark_and_has_its_own_price(t):
    t.veteran("Vera", 50)
    prices = []
    for _ in "DCBA":
        t.do("rest")
        with t.refused("requirement"):
            t.buy("Vera", "Tech")
        t.do("lesson", character="Vera", trait="Tech", teacher_level="A")
        prices.append(t.buy("Vera", "Tech").details["price"])
    assert (prices, t.level("Vera", "Tech"), t.option("Vera", "Tech")) == ([5, 10, 15, 20], "A", None)


def test_a_rest_outlasts_practice_but_not_a_real_roll_or_a_new_session(t):
    t.add("Vera")
    t.add("Away")
    t.start(present=["Vera"])
    t.do("rest")
    t.roll("Vera", "Recon", "success", practice=True)
    assert t.derived("Vera")["resting"]
    t.roll("Vera", "STR", "failure")
    assert (t.derived("Vera")["resting"], t.derived("Away")["resting"]) == (False, True)
    t.end()
    t.start(present=["Vera"])
    assert not t.derived("Away")["resting"]


def test_a_purchase_stands_when_its_success_is_struck(t):
    t.veteran("Vera", 5)
    t.start()
    success = t.roll("Vera", "Recon", "success")
    t.do("rest")
    t.buy("Vera", "Recon")
    t.strike(success)
    assert (t.level("Vera", "Recon"), t.finding_codes()) == ("D", ["unmet"])


def test_a_lesson_needs_one_better_teacher(t):
    t.add("Vera", {"Tech": "C"})
    t.add("Piotr", {"Tech": "C"})
    lesson = {"character": "Vera", "trait": "Tech"}
    with t.refused("invalid"):
        t.do("lesson", **lesson)
    with t.refused("requirement", saying="better than Vera's Tech C"):
        t.do("lesson", **lesson, teacher="Piotr")
    taught = t.do("lesson", **lesson, teacher_level="B")
    with t.refused("requirement"):
        t.amend(taught, teacher_level="D")
    assert t.marks("Vera", "Tech") == 1


def test_a_specialty_is_opened_by_a_successful_lesson_and_paid_in_a_rest(t):
    t.veteran("Vera", 10)
    lesson = t.do("lesson", character="Vera", trait="Cook", outcome="failure")
    with t.refused("requirement", "wrong-time"):
        t.buy("Vera", "Cook")
    t.amend(lesson, outcome="success")
    assert (t.derived("Vera")["taught"], t.trait("Vera", "Cook")) == (["Cook"], None)
    t.do("rest")
    t.buy("Vera", "Cook")
    assert (t.derived("Vera")["taught"], t.trait("Vera", "Cook").skill, t.balance("Vera")) == ([], "Survival", 0)


def test_the_empathy_die_is_needed_only_after_coolness_rises(t):
    t.add("Vera", {"CUF": "C", "EMP": "B"})
    t.start()
    t.roll("Vera", "CUF", "success")
    needed = [
        t.preview("end-session", dice={"Vera": dice}).details["dice_needed"] for dice in ({}, {"CUF": 2}, {"CUF": 1})
    ]
    assert needed == [{"Vera": ["CUF"]}, {}, {"Vera": ["EMP"]}]
    end = t.end(dice={"Vera": {"CUF": 2, "EMP": 10}})
    assert (t.level("Vera", "CUF"), t.level("Vera", "EMP")) == ("C", "B")
    t.amend(end, dice={"Vera": {"CUF": 1}})
    assert (t.level("Vera", "CUF"), t.level("Vera", "EMP")) == ("B", "C")


def test_a_forgotten_coolness_roll_waits_for_its_die(t):
    t.add("Vera")
    end = t.play()
    late = t.roll("Vera", "CUF", "success", before=end.entry)
    assert [(finding.code, finding.entry) for finding in late.findings] == [("waiting", end.entry)]
    t.play(dice={"Vera": {"CUF": 1, "EMP": 1}})
    assert (t.level("Vera", "CUF"), t.findings()) == ("C", [])


@pytest.mark.parametrize(
    ("start", "events", "after"),
    [("C", ["victory", "progress"], "B"), ("D", ["casualty", "starving"], "F"), ("A", ["victory", "casualty"], "A")],
)
def test_morale_moves_one_step_and_a_rise_and_a_fall_cancel(t, start, events, after):
    t.do("set-morale", level=start)
    t.play(events=events)
    assert morale(t) == after


def test_morale_starts_at_the_best_command_which_counts_again_only_when_lifted_in_play(t):
    t.veteran("Vera", 30, {"Command": {"level": "D", "marks": 1}})
    t.do("rest")
    t.buy("Vera", "Command")
    t.play(rest=True)
    assert morale(t) == "C"
    t.do("lesson", character="Vera", trait="Command", teacher_level="A")
    t.buy("Vera", "Command")
    t.start()
    assert prompts(t)["events"].suggested == ["command"]
    t.end()
    assert morale(t) == "B"


def test_a_moral_code_changes_once_straight_after_its_betrayal(t):
    t.add("Vera", moral_code="Leave nobody behind")
    t.play(betrayed=["Vera"])
    t.do("redefine", character="Vera", moral_code="Me first")
    with t.refused("requirement"):
        t.do("redefine", character="Vera", moral_code="Us first")
    t.play(betrayed=["Vera"])
    t.start(present=[])
    t.end()
    with t.refused("requirement"):
        t.do("redefine", character="Vera", moral_code="Us first")


def test_a_buddy_is_another_character_and_follows_a_rename(t):
    with t.refused("invalid"):
        t.add("Vera", buddy="vera")
    piotr = t.add("Piotr")
    t.add("Vera", buddy="Piotr")
    t.do("rename", character="Piotr", name="Pete")
    assert t.derived("Vera")["buddy"] == "Pete"
    with t.refused("forbidden"):
        t.strike(piotr)


def test_a_loss_in_the_session_suggests_a_casualty_and_a_new_buddy(t):
    t.add("Piotr")
    t.add("Vera", buddy="Piotr")
    t.start()
    t.do("retire", character="Piotr")
    events = prompts(t)["events"]
    assert (events.suggested, "Vera can choose a new buddy" in events.note) == (["casualty"], True)
    t.end()
    t.start()
    assert prompts(t)["events"].suggested == []


@pytest.mark.parametrize(
    "rules", [{"dice": [0, 6]}, {"costs": {"skill": {"E": 1}}}, {"start": {"cuf": "F"}}, {"skills": {"LUCK": ["Dice"]}}]
)
def test_house_rules_must_fit_the_levels(t, rules):
    with t.refused("invalid"):
        t.do("set-rules", rules=rules)


def test_amending_a_lesson_swaps_an_npc_for_a_teacher(t):
    t.add("Vera")
    t.add("Piotr", {"Tech": "C"})
    lesson = t.do("lesson", character="Vera", trait="Tech", teacher_level="B")
    assert "Piotr teaches Vera Tech" in t.amend(lesson, teacher="Piotr").text
    assert "An NPC teaches Vera Tech" in t.amend(lesson, teacher_level="D").text


def test_a_tables_own_skill_and_specialty_keep_what_they_belong_to(t):
    t.add("Vera", {"Sailing": {"kind": "skill", "attribute": "agility", "level": "C"}})
    t.grant("Vera", "Rigger", kind="specialty", skill="Sailing")
    assert (t.trait("Vera", "Sailing").attribute, t.trait("Vera", "Rigger").skill) == ("AGL", "Sailing")


def test_the_sheet_shows_the_way_to_each_step_that_lacks_only_xp(t):
    t.veteran("Vera", 3, {"Recon": {"level": "D", "marks": 1}, "Tech": {"level": "A", "marks": 1}})
    t.do("lesson", character="Vera", trait="Cook", outcome="success")
    bars = [(bar.label, bar.have, bar.need) for bar in t.sheet("Vera").progress]
    assert bars == [("XP toward Recon C", 3, 10), ("XP toward Cook", 3, 10)]


def test_keeping_cool_brings_one_die_which_is_explained_and_none_at_a(t):
    t.add("Vera", {"EMP": "D"})
    t.add("Piotr", {"CUF": "A"})
    t.start()
    told = [bool(t.roll(name, "CUF", "success").notices) for name in ("Vera", "Vera", "Piotr")]
    assert (told, t.preview("end-session").details["dice_needed"]) == ([True, False, False], {"Vera": ["CUF"]})
    t.end(dice={"Vera": {"CUF": 1, "EMP": 6}})
    assert (t.level("Vera", "EMP"), t.why("Vera", "EMP")[-1].text) == ("D", "Rolled 6 as CUF rose: it stays")


def test_the_log_tells_what_was_said_at_the_end(t):
    t.add("Vera")
    end = t.play(answers={"Vera": ["danger", "buddy"]}, events=["victory"], betrayed=["Vera"], rest=True)
    assert end.text == (
        'The session ends in a shift of rest; yes for Vera to "Overcame a dangerous event";'
        ' yes for Vera to "Risked their life for their buddy"; "Won a fight"; moral code betrayed by Vera'
    )


def test_a_first_moral_code_needs_no_betrayal(new_table):
    t = new_table("twilight-2000")
    t.veteran("Vera")
    t.do("redefine", character="Vera", moral_code="Leave nobody behind")
    with t.refused("requirement"):
        t.do("redefine", character="Vera", moral_code="Me first")


def test_a_yes_for_a_buddy_that_is_not_there_is_remarked_on(new_table):
    t = new_table("twilight-2000")
    t.veteran("Vera")
    assert "has none on the sheet" in t.play(answers={"Vera": ["buddy"]}).notices[-1]


def test_an_owed_emp_die_is_not_absorbed_by_the_next_rise(new_table):
    t = new_table("twilight-2000")
    t.veteran("Vera", 0, {"EMP": "A"})
    ends = []
    for _ in range(2):
        t.start()
        t.roll("Vera", "CUF", "success")
        ends.append(t.end(dice={"Vera": {"CUF": 1, "EMP": 6} if ends else {"CUF": 2}}))
    first = t.amend(ends[0], dice={"Vera": {"CUF": 1, "EMP": 6}})
    assert (t.level("Vera", "CUF"), t.level("Vera", "EMP"), first.findings) == ("B", "C", [])
