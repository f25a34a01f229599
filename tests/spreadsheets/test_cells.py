"""Amounts, text files and workbooks, good and bad."""

import io
import zipfile
from datetime import datetime

import pytest

LOG = [["Character", "XP", "Reason"], ["Mara", 5, "The wreck"]]


def edited(path, old, new):
    """A workbook whose first worksheet has other XML."""
    file = io.BytesIO()
    with zipfile.ZipFile(path) as source, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as target:
        for part in source.namelist():
            xml = source.read(part)
            if part.endswith("sheet1.xml"):
                assert old in xml
                xml = xml.replace(old, new)
            target.writestr(part, xml)
    return file.getvalue()


@pytest.mark.parametrize(
    ("cells", "balance"),
    [
        (["2,5"], 2.5),
        (["−3", "– 2", "4-", "(1 XP)"], -10),
        (["XP 3", "+ 2 pts."], 5),
        (["1 200", "1\u00a0200", "1'200"], 3600),
        (["1.234,5"], 1234.5),
        (["1,234.5"], 1234.5),
        (["1.200", "0,5"], 1200.5),
        (["1,200", "0.5"], 1200.5),
        (["1.250", "0.5"], 1.75),
        (["0.125", "2½", "1/2"], 3.125),
        (["1.2E+03", "１２．５"], 1212.5),
        (["-", "n/a", "0"], 0),
    ],
)
def test_amounts_as_people_write_them(table, bring, cells, balance):
    bring("Character;XP\n" + "".join(f"Mara;{cell}\n" for cell in cells))
    assert table.balance("Mara") == balance


@pytest.mark.parametrize("cell", ["lots", "5+3", "1e3", "10%", "#REF!", "2025-03-01", "1,2,3", "nan", "1/0", "2000000"])
def test_an_unreadable_cell_is_named_and_nothing_is_imported(table, bring, cell):
    with table.refused("invalid", saying=f'Row 5, column B (XP): "{cell}" is not'):
        bring(f"Our log\n\nCharacter;XP\nMara;5\nMara;{cell}\n")


def test_a_bad_cell_does_not_turn_a_characters_column_into_notes(table, bring):
    with table.refused("invalid", saying='Row 3, column C (Inès): "lots"'):
        bring("Session,Mara,Inès\n1,5,5\n2,5,lots\n3,5,some\n")
    with table.refused("invalid", saying='"lots" is not a number. Leave out column C'):
        bring("Session,Mara,Inès\n1,5,lots\n")


@pytest.mark.parametrize(("mark", "balance"), [("point", 1.234), ("comma", 1234)])
def test_a_number_that_reads_two_ways_needs_the_decimal_mark(table, bring, mark, balance):
    with table.refused("invalid", saying="It is 1.234: decimal='point'. It is 1234: decimal='comma'."):
        bring("Character;XP\nMara;1.234\n")
    bring("Character;XP\nMara;1.234\n", decimal=mark)
    assert table.balance("Mara") == balance


@pytest.mark.parametrize(("meaning", "balance"), [("charge", 3), ("refund", 7)])
def test_a_lone_minus_among_points_spent_must_be_explained(table, bring, meaning, balance):
    sheet = "PC,Earned,Spent\nMara,10,5\nMara,,-2\n"
    with table.refused("invalid", saying='Row 3, column C (Spent): "-2" could be a charge or a refund'):
        bring(sheet)
    bring(sheet, spent_minus=meaning)
    assert table.balance("Mara") == balance


@pytest.mark.parametrize(
    ("content", "saying"),
    [
        ("", "is empty"),
        ("Character,XP\nMara,1,5\nMara,2\nMara,3\n", 'Row 2, column C: "5" has no heading'),
        ('Character,XP,Reason\nMara,1,"The wreck\nMara,2,b\n', "Row 2 of"),
        ("Character,Type,XP\nMara,spent,1\nMara,other,2\n", 'Row 3, column B (Type): "other" says neither'),
        ("Character,XP,CP\nMara,1,2\n", "Both column B (XP) and column C (CP) could hold the points"),
        ("Mara,5,a\nInès,lots,b\nJun,5,c\n", "No row of headings"),
        ("Event,Mara,Inès\na,5,5\nb,7,3\n,13,8\n", "Row 4 could be an award or a total"),
        ("Postać,PD\nMara,5\n", "Is column B (PD) a character's?"),
        ("Session,Base XP,Mara,Inès\n1,5,5,6\n", "Leave out column B"),
        ('Characters,XP\n"Mara, Inès",5\n', "could be one character or several"),
        ("XP,Mara,Inès\n5,x,x\n3,,\n", 'Row 3, column A (XP): "3" is for nobody'),
        ("Character,XP\n#REF!,5\n", "is a formula or its error"),
        ("Character,XP" + ",a" * 16_384, "16,384 columns"),
        ("Character,Mood\nMara,Grim\n", "No column of amounts"),
        ("Player,Sam,Jo\nSession,Mara,Inès\n1,5,5\n", "The headings are in row 2"),
        (f"Character,XP\n{'M' * 201},1\n", "Row 2, column A"),
        (f"Character,XP,Reason\nMara,1,{'a' * 10_001}\n", "Row 2, column C"),
        ("Character,XP\n" + "".join(f"M{n},1\n" for n in range(5_001)), "at most 5,000"),
        ("Character,XP\n" + "\n" * 2_000_000, "over the limit"),
        (b"a" * 20_000_001, "over the limit of 20 MB"),
        (b"\x7fELF\x00\x00\x01\x02" * 9, "Save it as"),
        (b"\xd0\xcf\x11\xe0" + b"\x00" * 99, "old .xls file"),
        (b"PK\x03\x04 and no more", "is damaged"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_a_bad_file_is_refused_with_its_cause(table, bring, content, saying):
    with table.refused("invalid", saying=saying):
        bring(content)


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\r\nCharacter;XP;Reason\r\nMara;5;Won, lost\r\n",
        'Character,XP,Reason\rMara,5,"Won,\nlost"',
        'Character, XP, Reason\nMara, 5, "Won, lost"\n',
        'Character\tXP\tReason\nMara\t5\t"Won,\nlost"\n',
        "\n\n;;;\n;Character;XP;Reason\n;Mara;5;Won, lost\n",
    ],
)
def test_text_files_as_programs_and_people_save_them(bring, told, text):
    bring(text)
    assert told() == ["5 XP to Mara: Won, lost"]


def test_utf_8_is_never_taken_for_windows_1252(bring, points):
    bring("Session,Date,Kael,Zoë\nOne,1/10/2026,10,10\nTwo,1/20/2026,−10,\nThree,1/25/2026,,−6\nTotal,,0,4\n")
    assert points() == {"Kael": (10, 10), "Zoë": (10, 6)}


@pytest.mark.parametrize(("name", "encoding"), [("Łukasz", "cp1250"), ("Иван", "cp1251"), ("Zoë", "mac-roman")])
def test_a_file_that_is_not_unicode_is_read_right_or_offers_the_right_name(table, save, name, encoding):
    path = save(f"Character,XP\n{name},3\n", encoding)
    (warning,) = table.import_spreadsheet(path, preview=True).choices
    assert "not in Unicode" in warning.text
    hints = next((each.hints for each in warning.answers if each.label.endswith(name)), {})
    assert table.import_spreadsheet(path, **hints).characters[0].name == name


def test_enough_text_tells_its_encoding(table, save):
    rows = "Персонаж;XP;Причина\n" + "Иван;3;Спасли деревню от разбойников\nМария;2;Нашли старую карту\n" * 3
    report = table.import_spreadsheet(save(rows, "cp1251"), column={"A": "character"})
    assert [each.name for each in report.characters] == ["Иван", "Мария"]
    assert "read as windows-1251" in report.warnings[0]


def test_a_stray_byte_in_utf_8_is_named_by_its_line(table, bring):
    data = "Character,XP,Reason\nZoë,3,a\n".encode() + b"Mara,1,caf\xe9\n"
    with table.refused("invalid", saying="Line 3 of"):
        bring(data)
    with table.refused("invalid", saying='"klingon" is not an encoding'):
        bring(data, encoding="klingon")


def test_round_thousands_between_commas_need_no_question(table, bring, asked):
    assert "reads two ways" in asked('Character,XP\nMara,"1,125"\n')[0].text
    bring('Character,XP\nMara,"5,200"\nMara,"1,125"\n')
    assert table.balance("Mara") == 6325


@pytest.mark.parametrize(("name", "saying"), [("", "is a folder"), ("a\x00.csv", "NUL")])
def test_a_path_that_cannot_be_a_file_is_refused(table, tmp_path, name, saying):
    with table.refused("invalid", saying=saying):
        table.import_spreadsheet(tmp_path / name)


def test_quotes_that_begin_long_after_the_top_still_count(table, bring, told):
    bring("Character,XP,Reason\n" + "Mara,1,The captain's wreck\n" * 400 + 'Mara,1,"Won, lost"\n')
    assert told()[-1] == "1 XP to Mara: Won, lost"


def test_a_workbooks_numbers_and_dates_are_never_ambiguous(bring, told):
    bring(
        {
            "Log": [
                ["Date", "PC", "XP"],
                [datetime(2025, 2, 1), "Mara", 1.125],
                [datetime(2025, 1, 2), "Mara", 0.1 + 0.2],
            ]
        }
    )
    assert told() == [
        "0.3 XP to Mara: From the spreadsheet (2025-01-02)",
        "1.125 XP to Mara: From the spreadsheet (2025-02-01)",
    ]


def test_a_formula_counts_by_its_saved_result(table, save, bring):
    path = save({"Log": [*LOG, ["Mara", "=B2*2", "Double"], ["Total", "=SUM(B2:B3)"]]})
    with table.refused("invalid", saying='Row 3, column B (XP): "=B2*2" is a formula without a saved result'):
        table.import_spreadsheet(path)
    bring(edited(path, b"<f>B2*2</f><v />", b"<f>B2*2</f><v>10</v>"))
    assert table.balance("Mara") == 15


def merged(path, *ranges):
    cells = "".join(f'<mergeCell ref="{each}"/>' for each in ranges)
    return edited(path, b"</sheetData>", f"</sheetData><mergeCells>{cells}</mergeCells>".encode())


def test_a_label_merged_down_is_each_rows(save, bring, told):
    rows = [["Session", "Character", "XP"], [1, "Mara", 5], [None, "Inès", 3], [2, None, 7]]
    bring(merged(save({"Log": rows}), "A2:A3", "B3:B4"))
    assert told() == ["5 XP to Mara: Session 1", "3 XP to Inès: Session 1", "7 XP to Inès: Session 2"]


def test_an_amount_merged_over_characters_is_ambiguous(table, save, bring):
    with table.refused("invalid", saying='Row 2, column C (Inès): "5" is merged'):
        bring(merged(save({"Log": [["Session", "Mara", "Inès"], [1, 5], [2, 7, 3]]}), "B2:C2"))


def test_a_worksheet_of_points_earned_and_one_of_points_spent(bring, points):
    prices = [["Trait", "Cost", "Notes"], ["Piloting", 4, "A rank"]]
    bring({"XP earned": [["Event", "Mara"], ["a", 12]], "Spent": [["Event", "Mara"], ["b", 4]], "Prices": prices})
    assert points() == {"Mara": (12, 4)}


def test_the_log_is_found_among_other_worksheets(bring, points):
    report = bring({"Read me": [["Hello"]], "Summary": [["Character", "XP"], ["Mara", 5]], "Log": LOG, "Blank": []})
    assert points() == {"Mara": (5, 0)}
    assert '"Read me" and "Summary"' in report.warnings[0]


def test_two_logs_need_a_choice(table, bring, points):
    workbook = {"Season 1": LOG, "Season 2": LOG}
    with table.refused("invalid", saying="could each be the log"):
        bring(workbook)
    with table.refused("unknown", saying="no worksheet called"):
        bring(workbook, sheet=["Season 3"])
    bring(workbook, sheet=["season 1", "season 2"])
    assert points() == {"Mara": (10, 0)}


def test_a_worksheet_for_each_character(bring, points):
    bring({"Mara": [["XP", "Reason"], [5, "a"]], "Inès XP": [["XP", "Reason"], [3, "a"]]})
    assert points() == {"Mara": (5, 0), "Inès": (3, 0)}


def test_the_limit_on_amounts_is_for_the_whole_workbook(table, bring, monkeypatch):
    monkeypatch.setattr("hardwon.formats.spreadsheets.reading.MOST_POSTINGS", 1)
    with table.refused("invalid", saying="over the limit of 1 amounts"):
        bring({"A": LOG, "B": LOG}, sheet=["A", "B"])


def test_the_size_that_a_worksheet_claims_is_ignored(table, save, bring):
    bring(edited(save({"Log": LOG}), b'ref="A1:C2"', b'ref="A1:XFD1048576"'))
    assert table.balance("Mara") == 5


@pytest.mark.parametrize(
    "rows",
    [b'<row r="999999999"/>', b"".join(b'<row r="%d"><c r="XFD%d"/></row>' % (n, n) for n in range(3, 999))],
    ids=["long", "wide"],
)
def test_a_worksheet_that_reaches_too_far_is_refused(table, save, bring, rows):
    with table.refused("invalid", saying="over the limit of 2,000,000 cells"):
        bring(edited(save({"Log": LOG}), b"</sheetData>", rows + b"</sheetData>"))


def test_a_workbook_that_unpacks_too_far_is_refused(table, save):
    path = save({"Log": LOG})
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive, archive.open("pad", "w") as part:
        for _ in range(201):
            part.write(bytes(1_000_000))
    with table.refused("invalid", saying="unpacks to over the limit of 200 MB"):
        table.import_spreadsheet(path)
