"""Uploads and downloads."""

import io
import json
import re

import openpyxl

import hardwon
from tests.games.gurps_sheets import delete, sheet, trait

LOG = ("log.csv", b"Character;Old;XP;Reason\r\nMara;9;3;Docking\r\nZo\xeb;9;2,5;Repairs\r\nMara;9;-1;A bribe\r\n")


def gcs(document):
    return "brannoc.gcs", json.dumps(document).encode()


def download(page, name):
    link = next(link for link in page.main.iter("a") if link.text == name)
    return page.client.get(link.get("href"))


def test_a_spreadsheet_is_previewed_and_then_imported_once(crew, visit):
    preview = visit(crew).follow("Desk").follow("Import a spreadsheet").press("Preview", file=LOG)
    assert "Would record 4 entries" in preview.text and crew.balance("Mara") == 12
    assert "Recorded 4 entries" in preview.press("Import", file=LOG).text
    assert "Nothing new" in preview.press("Import", file=LOG).text
    assert (crew.balance("Mara"), crew.balance("Zoë")) == (14, 2.5)


def test_a_column_can_be_read_another_way(crew, visit):
    preview = visit(crew).follow("Desk").follow("Import a spreadsheet").press("Preview", file=LOG)
    preview = preview.press("Preview", {"column.B": "amount", "column.C": "ignore"}, file=LOG)
    preview.press("Import", file=LOG)
    assert (crew.balance("Mara"), crew.balance("Zoë")) == (30, 9)


def test_a_file_other_than_the_one_previewed_is_only_previewed(crew, visit):
    preview = visit(crew).follow("Desk").follow("Import a spreadsheet").press("Preview", file=LOG)
    other = preview.press("Import", {"column.A": "ignore"}, file=("log.csv", b"Character,XP\nMara,100\n"))
    assert "Would record 1 entry" in other.text and crew.balance("Mara") == 12


def test_an_unreadable_cell_is_named_beside_the_columns(crew, visit):
    form = visit(crew).follow("Desk").follow("Import a spreadsheet")
    refused = form.press("Preview", file=("log.csv", b"Character,XP\nMara,3\nJun,lots\nJun,4\n"))
    assert refused.status == 422 and "lots" in refused.alert and "How it was read" in refused.text


def test_pasted_cells_are_asked_about_with_buttons_and_the_answers_add_up(crew, visit):
    form = visit(crew).follow("Desk").follow("Import a spreadsheet")
    asked = form.press("Preview", cells="\tWho\tThe Mill\tThe Ford\r\n\tParty\t3\t4\r\n")
    assert "Where are the points?" in asked.alert and "--" not in asked.text and "column=" not in asked.text
    preview = asked.press("Add them all up").press("These are in it", {"typed.name:Party": "Mara, Oz"})
    assert "12 → 19" in preview.text and crew.balance("Mara") == 12
    assert "Where are the points?" in preview.press("Take back my answers").alert
    preview.press("Import")
    assert (crew.balance("Mara"), crew.balance("Oz")) == (19, 7)


def test_a_gcs_sheet_is_brought_in_and_later_settled(new_table, visit):
    table, document = new_table("gurps-learning", approval="none"), sheet()
    form = visit(table, "Sam").follow("Add my character").follow("Upload it instead")
    preview = form.press("Preview", file=gcs(document))
    assert "Point total 75" in preview.text and not table.sheets()
    preview.press("Confirm", file=gcs(document))
    window = preview.press("Confirm", file=gcs(document))
    assert (len(table.log()), table.sheet("Brannoc").player, table.balance("Brannoc")) == (2, "Sam", 5)

    document["traits"].append(trait("Fit", 5))
    statement = window.follow("Buy").follow("Upload the .gcs file").press("Preview", file=gcs(document))
    assert re.search(r"Fit .*5 general CP none → 5 points", statement.text) and table.balance("Brannoc") == 5
    statement.press("Confirm", file=gcs(document))
    assert table.balance("Brannoc") == 0


def test_a_row_can_be_tied_to_a_trait_of_another_name(new_table, visit):
    table, document = new_table("gurps-learning"), sheet()
    form = visit(table).follow("Add a character").follow("Upload it instead")
    form.press("Preview", file=gcs(document)).press("Confirm", file=gcs(document))
    table.do("grant", character="Brannoc", trait="Ally (Squire)", kind="advantage", points=5, reason="The siege")
    document["traits"].append(trait("Ally (Squire Tom)", 5))
    preview = form.open(form.url).press("Preview", file=gcs(document))
    tied = preview.press("Preview", {"match.Ally (Squire Tom)": "Ally (Squire)"}, file=gcs(document))
    tied.press("Confirm", file=gcs(document))
    assert (table.balance("Brannoc"), table.findings(), len(table.log())) == (5, [], 4)


def test_a_respelt_row_is_asked_about_before_anything_is_charged(new_table, visit):
    table, document = new_table("gurps-learning"), sheet()
    form = visit(table).follow("Add a character").follow("Upload it instead")
    form.press("Preview", file=gcs(document)).press("Confirm", file=gcs(document))
    table.play()
    delete(document, "Bad Temper")
    document["traits"].append(trait("Bad Tempre", -10))
    asked = form.open(form.url).press("Preview", file=gcs(document))
    assert "Is Bad Tempre on the sheet the same as Bad Temper here?" in asked.text and "Confirm" not in asked.text
    apart = asked.press("Answer", {"match.Bad Tempre": ""}, file=gcs(document))
    assert re.search("Bad Temper .*10 general CP", apart.text + apart.alert) and apart.values("match.Bad Tempre") == [
        ""
    ]
    before = table.balance("Brannoc")
    apart.press("Answer", {"match.Bad Tempre": "Bad Temper"}, file=gcs(document)).press("Confirm", file=gcs(document))
    assert (table.balance("Brannoc"), table.findings()) == (before, [])


def test_another_characters_sheet_is_taken_only_once_it_is_called_a_rename(new_table, visit):
    table, document = new_table("gurps-learning"), sheet()
    form = visit(table).follow("Add a character").follow("Upload it instead")
    form.press("Preview", file=gcs(document)).press("Confirm", file=gcs(document))
    document["profile"]["name"] = "Ysolde"
    asked = form.open(form.url).press("Preview", character="id-2", file=gcs(document))
    assert "may be a copy" in asked.alert
    asked.press("Preview", renamed="true", file=gcs(document)).press("Confirm", file=gcs(document))
    assert len(table.log()) == 3


def test_a_file_that_is_no_sheet_is_refused_beside_the_form(new_table, visit):
    form = visit(new_table("gurps-learning")).follow("Add a character").follow("Upload it instead")
    for data in (b"", b'{"version": 5', b"\x89PNG\r\n"):
        refused = form.press("Preview", player="Sam", file=("brannoc.gcs", data))
        assert refused.status == 422 and refused.alert and refused.values("player") == ["Sam"]


def test_the_log_is_exported_as_a_spreadsheet(crew, visit):
    crew.award("Mara", 2)
    desk = visit(crew).follow("Desk")
    assert "Well played" in download(desk, "CSV").text
    workbook = openpyxl.load_workbook(io.BytesIO(download(desk, "Excel").content))
    assert any("Well played" in row for row in workbook.active.values)


def test_an_export_is_imported_by_the_owner(visit, tmp_path):
    with hardwon.open(tmp_path / "other.db") as other:
        campaign = other.create("Elsewhere", game="wanderstar")
        campaign.do("add", character="Mara")
        campaign.export(tmp_path / "elsewhere.jsonl")
    file = "elsewhere.jsonl", (tmp_path / "elsewhere.jsonl").read_bytes()
    party = visit().press("Import", file=file)
    assert "Mara" in party.text
    exported = download(party.follow("More"), "Campaign")
    assert exported.content == file[1] and "Elsewhere.jsonl" in exported.headers["Content-Disposition"]
    assert "Elsewhere" in visit().press("Import", file=file).alert
