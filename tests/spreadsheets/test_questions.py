"""What could be read in two ways is a question, and its answers give the right points."""

import pytest

import hardwon

RIGHT = {"Mara": (12, 0), "Inès": (8, 0)}
LOG = [["PC", "XP", "Reason"], ["Mara", 12, "a"], ["Inès", 8, "a"]]
TEXT = "PC,XP,Reason\nMara,12,a\nInès,8,a\n"

# A file, the words of its first question, and the answers that a GM would choose in turn.
QUESTIONS = [
    ("Mara,12,a\nInès,8,a\n", "No row of headings", ["They are in column B", "The names are in column A"]),
    ("PC  XP\nMara   12\nInès   8\n", "No row of headings", ["Spaces part"]),
    ("PC\tXP\tWhy\nMara\t\t12\ta\nInès\t8\ta\n", "cells may have slipped", ["Several tabs"]),
    ("PC,The Mill,The Ford\nMara,5,7\nInès,5,3\n", "Where are the points?", ["Add them all up"]),
    ("PC,Session 1,Finale\nMara,5,7\nInès,5,3\n", "(Finale) could be the points too", ["Add them to"]),
    ("PC,XP,Roleplay XP\nMara,10,2\nInès,8,\n", "could be the points too", ["Add them to"]),
    ("PC,XP,CP\nMara,1,12\nInès,2,8\n", "could hold the points", ["Leave out column B"]),
    ("Seat 1,Seat 2,XP\nMara,Inès,8\nMara,,4\n", "Whose points", ["The names are in column A", "Yes"]),
    ("XP,Players,\n8,Mara,Inès\n4,Mara,\n", "Do those in column C get", ["Yes"]),
    ("PC,Rescued,XP\nMara,Inès,12\nInès,Mara,8\n", "Do those in column B", ["No"]),
    ("PC,XP\nMara,12\nEveryone but Mara,8\n", "is for a group", ["These are"]),
    ('Characters,XP\n"Mara, Inès",8\nMara,4\n', "one character or several", ["It is Mara and Inès"]),
    ("PC,XP,Reason\nInès,8,a\nMara,5,a\n,7,b\n", "names no character", ["Such a row"]),
    ("Event,Mara,Gold,Inès\na,12,4,8\n", "(Gold) could be a name", ["It is not"]),
    ("PC,Amount,Type\nMara,12,XP\nInès,8,XP\nMara,900,Scrip\n", "marked Scrip", ["Leave them out"]),
    ("PC,What,Amount\nMara,XP,12\nInès,XP,8\nMara,Gold,900\n", "marked Gold", ["Into an account"]),
    ("PC,Amount,Type\nMara,12,Glory\nInès,8,Glory\nMara,9,Scrip\n", "marked Glory", ["They are the", "Leave them"]),
    ("PC,Amount,Pool,Why\nMara,12,Goal\nInès,8,Goal\nMara,900,Scrip\n", "marked Scrip", ["Leave them"]),
    ("PC,Amount,Type\nMara,12,Quest\nInès,8,Quest\nMara,900,Bounty\n", "marked Bounty", ["Leave them out"]),
    ("PC,XP,Type\nMara,12,XP\nInès,8,XP\nMara,9,$\n", "marked $", ["Leave them out"]),
    ("PC,XP\nMara,12\nInès,8 xp\nMara,90 cp\n", "marked cp", ["Into an account"]),
    ("Event,Mara,Inès,Monsters killed\na,12,8,9\n", "(Monsters killed) a character's?", ["Leave out column D"]),
    ("Event,Mara,Inès,Miles\na,5,5,450\nb,7,3,90\n", "(Miles) a character's?", ["Leave out column D"]),
    ("PC,Guest,XP\nMara,Inès,8\nMara,,4\n", "Do those in column B", ["Yes"]),
    ("PC,XP\nMara,5\nInès,8\n@UUID[Actor.x1]{Mara},7\n", "could be Mara", ["It is Mara"]),
    ("PC,XP\nMara (3),5\nInès,8\nMara (4),7\n", "could be Mara", ["It is Mara", "It is Mara"]),
    ("PC,XP\nMara und Inès,8\nMara,4\n", "one character or several", ["It is Mara and Inès"]),
    ("Event\t\tMara\tInès\nOne\t\t5\t5\nThe long one\t7\t3\n", "cells may have slipped", ["Several tabs"]),
    ("PC,XP Total,Karma\nMara,12,2\nInès,8,1\n", "(XP Total) could be the points", ["Use them instead"]),
    (f"{TEXT}\nGold\nMara,50\nInès,20\n", 'Row 5 says "Gold"', ["Leave out rows 5-7"]),
    ("PC,Type,XP\nMara,other,12\nInès,earned,8\nJun,spent,1\n", "says neither", ["It means awarded"]),
    ("Event,Mara,Inès\na,12,8\nCosts,,\nPiloting,4,\n", "without a minus", ["Leave out rows 3-4"]),
    ("PC,XP,Why\nMara,5,a\nMara,5,Carried forward\nMara,7,b\nInès,8,b\n", "carried forward", ["It is a total"]),
    ("Event,Mara,Inès\na,5,5\nb,7,3\n,13,8\n", "an award or a total", ["It is a total"]),
    ("PC,XP,Status\nMara,12,Approved\nMara,3,Rejected\nInès,8,\n", "may not count", ["Leave out row 3"]),
    ("PC,XP,,Upgrade,Cost\nMara,12,,Piloting,4\nInès,8,,Recon,6\n", "another table", ["Leave out column E"]),
    ("PC,XP,,PC,XP\nMara,10,,Inès,5\nInès,3,,Mara,2\n", "another table", ["Import them too"]),
    (f"{TEXT}\nLoot\nItem,Owner,Value\nSword,Mara,50\n", "Rows 5-7 are another table", ["Leave out rows"]),
    (f"{TEXT}\nNPC,Debt\nGrub,40\n", '"Debt" is not a number', ["Leave out the table"]),
    ("Session,Mara,Inès\n1,5,8\n\nSession,Mara,Jun\n2,7,\n", "another table", ["Read it too"]),
    ({"Log": LOG[:2], "Extra": [["PC", "XP"], ["Inès", 8]]}, '"Extra" could be points', ["Read it too"]),
    ({"Log": LOG, "Loot": [["PC", "Cost", "Item"], ["Mara", 300, "a"]]}, "could each be the log", ["Read Log"]),
]


@pytest.mark.parametrize(("sheet", "saying", "labels"), QUESTIONS, ids=lambda v: str(v)[:24])
def test_the_right_answers_give_the_right_points(asked, bring, points, sheet, saying, labels):
    assert saying in asked(sheet)[0].text
    hints = {}
    for label in labels:
        answers = asked(sheet, **hints)[0].answers
        hints = next(each for each in answers if each.label.startswith(label)).added_to(hints, "Inès")
    bring(sheet, **hints)
    assert {name: own for name, own in points().items() if name != "Jun"} == RIGHT


def test_no_answer_is_turned_down_or_leaves_its_question_standing(asked, bring):
    for sheet, _, _ in QUESTIONS:
        question = asked(sheet)[0]
        for answer in question.answers:
            try:
                bring(sheet, preview=True, **answer.added_to({}, "Inès"))
            except hardwon.Refused as refused:
                assert question not in refused.questions, (sheet, answer)


def test_python_is_told_the_keywords(table, bring):
    with table.refused("invalid", saying="Leave out row 3: skip='3'."):
        bring("PC,XP\nMara,5\nMara,lots\n")


@pytest.mark.parametrize("name", ["Gold", "Sum"])
@pytest.mark.parametrize(
    "sheet", ["Event,Mara,{0},Inès\na,5,4,5\nb,7,2,3\n", "PC,XP\nMara,5\n{0},4\nInès,8\nMara,7\n{0},2\n"]
)
def test_a_character_called_like_a_heading_is_never_dropped(table, bring, points, sheet, name):
    if sheet.startswith("Event") or name == "Sum":
        with table.refused("invalid", saying=f"{name} is a character"):
            bring(sheet.format(name))
    bring(sheet.format(name), name={name: [name]})
    assert points() == {**RIGHT, name: (6, 0)}


def test_a_sum_that_adds_up_is_no_character(bring, points):
    assert bring("Event,Mara,Inès,Sum\na,5,5,10\nb,7,3,10\n").warnings == []
    assert points() == RIGHT


def test_a_headings_word_may_be_part_of_a_name(bring, points):
    bring("Event,Marcus Gold earned,Marcus Gold spent,Inès earned\na,5,1,8\n")
    assert points() == {"Marcus Gold": (5, 1), "Inès": (8, 0)}


@pytest.mark.parametrize(
    ("sheet", "label", "after"),
    [
        ("PC,XP,Scrip\nMara,3,50\n", "Keep them in an account", {"Balance": 3, "Earned": 3, "Scrip": 50}),
        ("PC,XP\nMara,3\nMara V.,4\n", "They are one", {"Balance": 7, "Earned": 7}),
        ("PC,XP,Why\nMara,7,a\nMara,4,Bought a rank\n", "It was spent", {"Balance": 3, "Earned": 7}),
        ("PC,XP,Why\nMara,7,a\nMara,4,Final\n", "It is no total", {"Balance": 11, "Earned": 11}),
    ],
)
def test_a_warning_has_answers_too(bring, sheet, label, after):
    (warning,) = bring(sheet, preview=True).choices
    answer = next(each for each in warning.answers if each.label.startswith(label))
    report = bring(sheet, **answer.hints)
    assert report.characters[0].after == after
