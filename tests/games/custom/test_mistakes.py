"""Each kind of mistake in a game file is named by its key, with its mend."""

import pytest

import hardwon
from hardwon import games
from hardwon.formats import toml
from tests.games.custom.files import HEAD, SKILLS

SOLD = SKILLS + "price = 1\n"
MARKS = SKILLS + "[kinds.skill.marks]\n"
ROLL = MARKS + 'become = "roll"\n'

MISTAKES = [
    # Keys
    (SKILLS + "prise = 1", "kinds.skill.prise is not a key here. Did you mean price?"),
    (SKILLS + 'currency = "Karma"', "kinds.skill.currency is not a key here. Move it above the first [heading]."),
    ("[title]\nat = { A = 1 }\nzzz = 1", "title.zzz is not a key here. Remove it, or use counts or at."),
    (SOLD + "needs = [{ rest = true }, { techer = true }]", "needs[2].techer is not a key here. Did you mean teacher?"),
    (SOLD + "Price = 2", "kinds.skill.Price is not a key here. Did you mean price?"),
    (SOLD + "special_prices = { rest = true }", "special_prices.price is missing. Add it: The price"),
    # Values
    (SKILLS + 'everyone = "maybe"', "kinds.skill.everyone must be true or false"),
    (SKILLS + "lowest = 1.5", "kinds.skill.lowest must be a whole number"),
    ("currency = 3", "currency must be text in quotes"),
    ('outcomes = "hit, miss"', "outcomes must be a list in square brackets"),
    ("session_end = 1", "session_end must be a table"),
    (SKILLS + "price = -1", "kinds.skill.price must not be below 0."),
    (SKILLS + 'price = "level * 5"', "kinds.skill.price must be a number such as 3"),
    (SKILLS + "price = { bands = { low = 5 } }", "kinds.skill.price.bands.low must be the first level of a band"),
    (SKILLS + 'levels = ["A", "a"]', "kinds.skill.levels must not repeat a name."),
    (MARKS + 'become = "xp"', 'marks.become must be "nothing", "points", "level" or "roll".'),
    (MARKS + 'become = "level"\nwhen = "at-once"\nenough = 0', "marks.enough can be 0 only for a level or a roll"),
    (
        ROLL.replace("rolled = true", 'levels = "none"')
        + 'dice = "d6"\nmust_be = "above"\ntarget = 3\ngain_otherwise = -1',
        "gain_otherwise is a loss",
    ),
    (ROLL + 'gain = "d"', 'marks.gain must be dice such as "1d100"'),
    (ROLL + 'dice = "d6"\nmust_be = "above"\ntarget = "skill"', 'marks.target must be "level", or a number'),
    ("[level]\nat = [0, 900, 2, 700]", "level.at must rise from each number to the next."),
    # Kinds and traits
    (SKILLS + '[kinds.stat]\ntraits = ["climb"]', "kinds.stat.traits lists climb a second time."),
    (SKILLS + "[kinds.Skill]", "kinds has Skill twice. Rename one"),
    ("meters = { level = 1 }", "meters.level is taken. Rename it."),
    (SKILLS + 'levels = ["A", "B"]\nlowest = 1', "kinds.skill.lowest is only for numbered levels."),
    (SKILLS + 'levels = "none"\neveryone = true', "Remove everyone and any starting level."),
    (
        SKILLS + 'levels = ["A", "B"]\ncap = "C"',
        'kinds.skill.cap is "C", which is not a level of that kind. Write A or B.',
    ),
    (SKILLS + "start = 4\ncap = 3", "kinds.skill.start is above the cap of 3."),
    (SOLD + "price_varies = true", "kinds.skill.price_varies can't go with a price."),
    (SKILLS + "price = [1, 2]", "kinds.skill.price ends at level 2. Write cap = 2"),
    (SKILLS + "price = [1, 2]\ncap = 5", "kinds.skill.price lists 2 of the 5 steps up to the cap. Add 3"),
    (SOLD + '[traits."Swim 2"]', 'traits."Swim 2" is not a listed trait. Did you mean Swim?'),
    (SKILLS + "[traits.Swim]\nprice = 1", "traits.Swim.price is of a kind that isn't sold."),
    # Needs
    (SKILLS + "needs = { rest = true }", "kinds.skill.needs is for purchases, and this kind isn't sold."),
    (
        SOLD + "needs = { traits = { Clim = 1 } }",
        'needs.traits names "Clim", which is not a listed trait. Did you mean',
    ),
    (SOLD + "needs = { level = 3 }", "kinds.skill.needs.level needs a [level] table."),
    (SOLD + 'needs = { title = "Hero" }', 'needs.title names the title "Hero", which the file doesn\'t have. Add it.'),
    (SOLD + 'needs = { on = "Swim" }', "needs.on says where the marks are, but not how many. Add marks = 1."),
    (SOLD + "needs = { marks = 3 }", "needs.marks is more than the 1 that the trait holds. Raise most"),
    (SOLD + 'needs = { only = ["Wits"], rest = true }\n[kinds.stat]\ntraits = ["Wits"]', "which is of another kind."),
    (SOLD + 'needs = { not_above = "Wits" }\n[kinds.stat]\ntraits = ["Wits"]\nlevels = "none"', "with other levels."),
    (SOLD + 'needs = { not_above = "Swim", traits = { Swim = 2 } }', "Give each a table of its own."),
    (SOLD + "special_prices = [{ rest = true, price = [1] }]", "special_prices[1].price ends at level 1."),
    (SOLD + "needs = { from_level = 3, up_to_level = 1 }", "needs.from_level is above up_to_level"),
    # Rolls
    (
        SKILLS + "[rolls.miss]\npoints = 1",
        'rolls.miss names the outcome "miss", which the file doesn\'t have. Use success',
    ),
    (SKILLS + '[rolls.success]\nkinds = ["skills"]', 'rolls.success.kinds names the kind "skills"'),
    (SKILLS + '[rolls.success]\non = "Swim"', "rolls.success gives nothing. Add mark = true"),
    ("[kinds.skill]\n[rolls.success]\npoints = 1", "rolls.success never applies, as none of its traits can be rolled."),
    (
        MARKS + 'become = "level"\n[rolls.success]\ntally = "pass"',
        'success.tally is "pass", which nothing counts. Add it',
    ),
    # Marks
    (MARKS + "enough = 3", "kinds.skill.marks doesn't say what marks become. Add become"),
    (MARKS + 'become = "level"\nenough = 3\nmost = 2', "marks.enough is more than the 2 that a trait holds."),
    (MARKS + 'become = "level"\nor_tallies = { pass = 1 }', "marks.or_tallies is a second choice."),
    (MARKS + 'become = "points"', "doesn't say how many points a mark becomes. Add points = 1."),
    (MARKS + 'become = "level"\ngain = "1d4"', 'Write become = "roll", or remove the dice.'),
    (ROLL + 'gain = "1d4"\nwhen = "at-once"', 'marks.when can\'t be "at-once" for a roll.'),
    (ROLL, "kinds.skill.marks rolls nothing."),
    (ROLL + 'dice = "1d6"\ntarget = "level"', "kinds.skill.marks lacks must_be. A roll reads like"),
    (ROLL + 'gain = "1d4"\nalways = 4', "kinds.skill.marks lacks dice, must_be and target."),
    (ROLL + 'dice = "1d6"\nmust_be = "above"\ntarget = 6', "marks.target is out of reach: 1d6 shows 1 to 6."),
    (ROLL + 'dice = "1d6"\nmust_be = "above"\ntarget = 6\nplus = "Luck"', 'marks.plus names "Luck"'),
    (MARKS + "gain = 2", "kinds.skill.marks doesn't say what marks become."),
    (MARKS + 'become = "level"\nalways = 96', "kinds.skill.marks describes dice"),
    # The rest
    ("[level]\nat = [0, 5]\nstart = 0", "level.start is only for every"),
    ('[session_end]\nquestions.a = "A?"\ngroup_questions.A = "A?"', "session_end has A twice."),
    ("[level]\ncap = 3", "level needs either at (a list of points) or every (a number)"),
    ("[title]\nat = { A = 1, B = 1 }", "title.at gives two titles the same points."),
]


def mistakes(text):
    with pytest.raises(hardwon.Refused) as refused:
        games.defined(toml.parse(text, "mine.toml"))
    assert {reason.code for reason in refused.value.reasons} == {"invalid"}
    return [reason.message for reason in refused.value.reasons]


@pytest.mark.parametrize(("text", "saying"), MISTAKES, ids=[saying[:50] for _, saying in MISTAKES])
def test_one_mistake_gives_one_message(text, saying):
    [message] = mistakes(HEAD + text)
    assert saying in message


@pytest.mark.parametrize(
    ("head", "saying"),
    [
        ('name = "Test"', "format is missing. Add it: The version of this format. Write 1."),
        ("format = 1", "name is missing."),
        ('format = "1"\nname = "Test"', "format must be 1, without quotes."),
        ("format = 2\nnovelty = true", "format = 2 is newer than this release reads. Please upgrade Hardwon."),
    ],
)
def test_the_format_and_the_name_are_required(head, saying):
    [message] = mistakes(head)
    assert message.startswith(saying)


def test_malformed_values_and_loose_ends_are_found_together():
    found = mistakes(HEAD + SKILLS + 'prise = [1]\njudged = 7\n[rolls.success]\nmark = true\nexcept = ["Fly"]')
    keys = [message.split()[0] for message in found]
    assert sorted(keys) == ["kinds.skill.judged", "kinds.skill.price", "kinds.skill.prise", "rolls.success.except"]


def test_a_file_full_of_mistakes_gets_the_first_fifty():
    assert len(mistakes(HEAD + "".join(f"key{number} = 1\n" for number in range(5000)))) == 50


def test_keys_are_read_however_they_are_spelt_and_names_keep_their_spelling():
    typed = (
        'Format = 1\nName = "Test"\n[Kinds.Magic-Art]\nPRICE = { per-new-level = 2 }\n["session end"]\nAttendance = 1'
    )
    clean = HEAD + "[kinds.Magic-Art]\nprice = { per_new_level = 2 }\n[session_end]\nattendance = 1"
    assert games.defined(toml.parse(typed, "typed")).document == games.defined(toml.parse(clean, "clean")).document
