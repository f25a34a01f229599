"""What could be read in two ways is refused, and following the advice gives the right points."""

import pytest


@pytest.mark.parametrize("name", ["Gold", "Sum"])
@pytest.mark.parametrize(
    "sheet", ["Event,Mara,{0},Inès\na,5,4,5\nb,7,2,3\n", "PC,XP\nMara,5\n{0},4\nInès,8\nMara,7\n{0},2\n"]
)
def test_a_character_called_like_a_heading_is_never_dropped(table, bring, points, sheet, name):
    if sheet.startswith("Event") or name == "Sum":
        with table.refused("invalid", saying=f'If {name} is a character, set “Name” to "{name}={name}"'):
            bring(sheet.format(name))
    bring(sheet.format(name), name={name: [name]})
    assert points() == {"Mara": (12, 0), name: (6, 0), "Inès": (8, 0)}


def test_a_sum_that_adds_up_is_no_character(bring, points):
    assert bring("Event,Mara,Inès,Sum\na,5,5,10\nb,7,3,10\n").warnings == []
    assert points() == {"Mara": (12, 0), "Inès": (8, 0)}


def test_a_headings_word_may_be_part_of_a_name(bring, points):
    bring("Event,Marcus Gold earned,Marcus Gold spent,Inès earned\na,5,1,8\n")
    assert points() == {"Marcus Gold": (5, 1), "Inès": (8, 0)}


@pytest.mark.parametrize(
    ("sheet", "saying", "hints"),
    [
        ("Event,Mara,Inès\na,12,8\nCosts,,\nPiloting,4,\n", "set “Skip” to 3-4", {"skip": "3-4"}),
        (
            "PC,XP,Reason\nMara,5,a\nMara,5,Carried forward\nMara,7,b\nInès,8,b\n",
            "Row 3 could be an award or a total",
            {"skip": "3"},
        ),
        ("PC,XP,Status\nMara,12,Approved\nMara,3,Rejected\nInès,8,Approved\n", "Set “Skip” to 3", {"skip": "3"}),
        (
            "PC,XP,,Upgrade,Cost\nMara,12,,Piloting,4\nInès,8,,Recon,6\n",
            "Set column E to ignore",
            {"column": {"E": "ignore"}},
        ),
        ("PC,XP,,PC,Spent\nMara,12,,Inès,4\nInès,8,,,\n", "Set column E to ignore", {"column": {"E": "ignore"}}),
        ("PC,XP,,PC,XP\nMara,12,,Inès,8\nInès,8,,Mara,12\n", "Set column E to ignore", {"column": {"E": "ignore"}}),
        (
            "PC,XP\nMara,12\nEveryone but Mara,8\n",
            '"Everyone but Mara" is for a group',
            {"name": {"Everyone but Mara": ["Inès"]}},
        ),
    ],
)
def test_rows_that_may_not_count_are_asked_about(table, bring, points, sheet, saying, hints):
    with table.refused("invalid", saying=saying):
        bring(sheet)
    bring(sheet, **hints)
    assert points() == {"Mara": (12, 0), "Inès": (8, 0)}


def test_a_tab_of_loot_is_not_read_with_the_log(table, bring, points):
    workbook = {"Log": [["PC", "XP earned"], ["Mara", 12]], "Loot": [["PC", "Cost"], ["Mara", 300]]}
    with table.refused("invalid", saying='"Log" and "Loot" could each be the log'):
        bring(workbook)
    bring(workbook, sheet=["Log"])
    assert points() == {"Mara": (12, 0)}
