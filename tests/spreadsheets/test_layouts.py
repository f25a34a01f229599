"""How columns and rows are told apart."""

import csv
import io

import pytest

from tests.spreadsheets.layouts import HISTORY, LAYOUTS


def rows_of(layout):
    return [line.strip().split("|") for line in LAYOUTS[layout].strip().splitlines()]


def as_text(rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("saved_as", [(",", "utf-8"), (";", "cp1252"), ("\t", "utf-16"), ("|", "utf-8-sig"), "xlsx"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_in_every_format_gives_the_same_sheets(table, save, points, layout, saved_as):
    rows = rows_of(layout)
    if saved_as == "xlsx":
        path = save({"Log": [[int(cell) if cell.isdigit() else cell or None for cell in row] for row in rows]})
    else:
        path = save(as_text(rows, saved_as[0]), saved_as[1])
    report = table.import_spreadsheet(path)
    assert points() == HISTORY
    assert [warning for warning in report.warnings if "given as a total" in warning] == []


def test_a_preview_says_how_each_column_is_read_and_records_nothing(table, bring):
    report = bring(as_text(rows_of("a column each"), ","), preview=True)
    assert [(column.column, column.role, column.character) for column in report.sheets[0].columns] == [
        ("A", "session", None),
        ("B", "date", None),
        ("C", "amount", "Mara"),
        ("D", "amount", "Inès"),
        ("E", "total", None),
        ("F", "reason", None),
    ]
    assert [(each.name, each.added, each.balance) for each in report.characters] == [
        ("Mara", True, 8),
        ("Inès", True, 8),
    ]
    assert (report.recorded, report.new_entries, len(table.log())) == (False, 7, 1)


def test_sessions_and_dates_go_with_the_reason(bring, told):
    bring(as_text(rows_of("a column each"), ","))
    assert told()[0] == "5 XP to Mara: Session 1: The wreck (3/1/2025)"


def test_tables_side_by_side_keep_their_own_dates_and_reasons(bring, told):
    bring(as_text(rows_of("tables side by side"), ","))
    assert told()[:2] == ["12 XP to Mara: The wreck (2025-03-01)", "8 XP to Inès: The heist (2025-03-02)"]


def test_the_rows_that_gave_nothing_are_listed(bring):
    sheet = "Our log\nPC,XP,Reason\nMara,5,a\nInès,,b\nMara,9,c\nTotal,5,\n\nCharacter,Balance\nMara,5\n"
    assert bring(sheet, skip="5").sheets[0].left_out == {
        "above the headings": "1",
        "no amount": "4",
        "skipped": "5",
        "totals, checked against the rows": "6",
        "another table": "8-9",
    }


def test_a_league_export_names_its_character_and_has_records_of_another_type(bring, points):
    report = bring(
        "name,race,class_and_levels,faction\nTam Reed,Gnome,Bard 2,\n"
        "type,adventure_title,date_played,xp_gained,gp_gained,notes\n"
        "MAGIC ITEM,name,rarity,table,table_result,notes\n"
        "CharacterLogEntry,The Mill,2018-05-01 19:00:00 UTC,300,20.0,\n"
        "MAGIC ITEM,Bell,common,F,12,rings\n"
        "DmLogEntry,The Ford,2018-05-08 19:00:00 UTC,150,50.0,\n"
    )
    assert points() == {"Tam Reed": (450, 0)}
    assert report.sheets[0].left_out["of the type MAGIC ITEM"] == "4, 6"
    assert report.warnings == ["The numbers in column E (gp_gained) were left out."]


def test_markdown_tables_among_prose(bring, points):
    table = "| Session | XP |\n|:--|--:|\n| 1 | {} |\n"
    bring(f"## Mara\n\n{table.format(3)}\n## [[Inès]]\n\n{table.format(4)}\nSee you, all")
    assert points() == {"Mara": (3, 0), "Inès": (4, 0)}


def test_words_that_begin_like_months_are_no_dates(table, bring):
    bring("Character,XP,Deed\nMara,1,Fled 9 marines\nMara,2,Met 5 decoys\nMara,3,Paid 1 junker\n")
    assert [(line.amount, line.text) for line in table.why("Mara")][1] == (1, "Fled 9 marines")


@pytest.mark.parametrize(
    ("sheet", "warning"),
    [
        ("Character,XP\nZoë,5\nZoe,3\n", "Zoe is new, and much like Zoë"),
        ("Character,XP\nMara Voss,5\nMara,3\n", "Mara is new, and much like Mara Voss"),
        ("Character,XP,Reason\nMara,4,Bought a rank\n", 'Row 2, column C (Reason): "Bought a rank" was taken as an'),
    ],
)
def test_a_likely_slip_draws_a_warning(bring, sheet, warning):
    (reported,) = bring(sheet).warnings
    assert reported.startswith(warning)


def test_a_column_of_players_gives_new_characters_theirs(table, bring):
    bring(as_text(rows_of("running balance"), ","))
    assert [sheet.player for sheet in table.sheets()] == ["Sam", "Kim"]


def test_hints_override_the_headings(table, bring, points):
    sheet = "Nick,XP,Fate\nMara,1,30\n"
    bring(sheet, column={"nick": "character", "B": "ignore", "Fate": "Awarded"})
    assert points() == {"Mara": (30, 0)}
    with table.refused("unknown", saying='no column called "Fat". Did you mean Fate?'):
        bring(sheet, column={"Fat": "amount"})
    with table.refused("invalid", saying="is not a column's role"):
        bring(sheet, column={"B": "points"})


def test_a_sheet_without_headings_needs_its_columns_named(table, bring, points):
    with table.refused("invalid", saying="No row of headings was found"):
        bring("Mara,5,The wreck\nInès,3,The heist\n")
    bring("Mara,5,The wreck\nInès,3,The heist\n", header=0, column={"A": "character", "B": "amount"})
    assert points() == {"Mara": (5, 0), "Inès": (3, 0)}


def test_one_characters_sheet_needs_a_name(table, bring, points):
    sheet = "Date,XP,Scrip,Reason\n2025-03-01,5,200,The wreck\n"
    with table.refused("invalid", saying="Whose points are in column B (XP)?"):
        bring(sheet)
    report = bring(sheet, character="Mara")
    assert points() == {"Mara": (5, 0)}
    assert report.warnings == ["The numbers in column C (Scrip) were left out."]


def test_neither_a_title_nor_a_checklist_is_taken_for_names(bring, points):
    bring("Name:,Mara,Tier 2\nDate,XP earned,XP spent,Approved,Checked\n2025-03-01,5,1,yes,yes\n", character="Mara")
    assert points() == {"Mara": (5, 1)}


def test_a_character_may_be_called_like_a_heading(table, bring, points):
    table.veteran("Hero")
    bring("Session,Hero,Rank,Max Level\n1,5,3,2\n", column={"C": "amount:Rank"})
    assert points() == {"Hero": (5, 0), "Rank": (3, 0), "Max Level": (2, 0)}


def test_who_everyone_is_must_be_said(table, bring, points):
    sheet = "Character,XP\nAll,5\nMara V.,1\nThe dog,9\n"
    with table.refused("invalid", saying='Row 2, column A (Character): "All" is for a group'):
        bring(sheet)
    bring(sheet, name={"all": ["Mara", "Inès"], "Mara V.": ["Mara"], "The dog": []})
    assert points() == {"Mara": (6, 0), "Inès": (5, 0)}


def test_one_missing_name_is_a_slip_and_not_a_run(table, bring, points):
    sheet = "Character,XP,Reason\nMara,5,a\nInès,5,a\n,7,b\n"
    with table.refused("invalid", saying="Row 4, column A (Character): the empty cell names no character"):
        bring(sheet)
    bring(sheet, fill_down=True)
    assert points() == {"Mara": (5, 0), "Inès": (12, 0)}


@pytest.mark.parametrize(
    ("sheet", "warning"),
    [
        ("Event,Mara,Inès\na,5,1\nb,7,1\nTotal,13,2\n", 'Row 4, column B (Mara): "13"'),
        ("PC,Earned,Spent\nMara,12,\nMara,,4\nMara Total,13,4\n", 'Row 4, column B (Earned): "13"'),
        ("PC,XP,Balance\nMara,5,5\nMara,7,13\nMara,0,13\n", 'Row 3, column C (Balance): "13"'),
    ],
)
def test_a_total_that_disagrees_is_reported_and_the_rows_win(bring, points, sheet, warning):
    (reported,) = bring(sheet).warnings
    assert reported.startswith(warning)
    assert "come to 12" in reported
    assert points()["Mara"][0] == 12


@pytest.mark.parametrize(
    ("labels", "amounts"),
    [
        (["2025-03-09", "2025-03-08", "2025-03-01"], [3, 2, 1]),
        (["2025-03-01 9:00 PM", "2025-03-01 12:30 PM", "2025-03-01 11:00 AM"], [3, 2, 1]),
        (["3/1/25", "2/14/25", "12/30/24"], [3, 2, 1]),
        (["01/03/2025", "14/02/2025", "30/12/2024"], [3, 2, 1]),
        (["Sat 1 March 2025", "Feb 14th 2025", "30-Dec-24"], [3, 2, 1]),
        (["45725", "45724.5", "45717"], [3, 2, 1]),
        (["Session 10", "Session 9", "Session 8"], [3, 2, 1]),
        (["2025-03-01", "2025-03-09", "2025-03-08"], [1, 2, 3]),
        (["Midwinter", "Thaw", "Harvest"], [1, 2, 3]),
    ],
)
def test_rows_keep_their_order_or_are_reversed_as_a_whole(table, bring, labels, amounts):
    heading = "Note" if "Session" in labels[0] else "Date"
    bring(f"{heading},PC,XP\n" + "".join(f"{label},Mara,{n}\n" for n, label in enumerate(labels, start=1)))
    assert [line.amount for line in table.why("Mara")][1:] == amounts


def test_an_order_that_the_dates_cannot_settle_must_be_given(table, bring, told):
    sheet = "Date,PC,XP\n01/02/2025,Mara,1\n02/01/2025,Mara,2\n"
    with table.refused("invalid", saying="whether the dates have the day or the month first"):
        bring(sheet)
    bring(sheet, order="newest-first")
    assert told()[0] == "2 XP to Mara: From the spreadsheet (02/01/2025)"


def test_a_form_above_the_log_is_no_record_of_its_character(asked):
    assert "Whose points" in asked("Name,Mara\nClass,Pilot\n\nDate,XP,Reason\n2025-03-01,12,a\n")[0].text


@pytest.mark.parametrize(
    ("row", "earned"),
    [("Starting,Tier 1", 0), (",Startpunkte", 0), (",Points to start with", 0), (",Starting a riot", 9)],
)
def test_a_type_or_a_reason_may_call_the_first_points_starting_points(bring, points, row, earned):
    bring(f"PC,XP,Type,Reason\nMara,9,{row}\n")
    assert points() == {"Mara": (earned, 0)}


@pytest.mark.parametrize(
    "sheet",
    [
        "PC,Earned,Gold (gp),Credit\nMara,3,50,7\n",
        "PC,XP,Type\nMara,3,Combat\nMara,50,Gold pieces\nMara,7,Credit\n",
    ],
)
def test_accounts_are_found_by_their_names(new_table, save, sheet):
    table = new_table("wanderstar", accounts=["Gold", "Credit"])
    (mara,) = table.import_spreadsheet(save(sheet)).characters
    assert mara.after == {"Balance": 3, "Earned": 3, "Gold": 50, "Credit": 7}
