"""The spreadsheet's page with its script: answers keep the chosen file, and a paste is previewed at once."""

import pytest

from tests.web.pages.evening import sees, tap

pytestmark = pytest.mark.slow


@pytest.fixture
def gm(server, crew, screen):
    page = screen(server.link(crew, "Robin", gm=True))
    tap(page, "Desk")
    tap(page, "Import a spreadsheet")
    page.wait_for_load_state()
    return page


def test_questions_about_a_file_are_answered_without_choosing_it_again(crew, gm):
    text = b"Character,Amount,Type,Scrip\nParty,6,XP,\nMara,900,Nuyen,5\n"
    gm.get_by_label("The spreadsheet").set_input_files({"name": "log.csv", "mimeType": "text/csv", "buffer": text})
    gm.get_by_placeholder("Who?").fill("Mara, Oz")
    tap(gm, "These are in it")
    gm.get_by_placeholder("Who?").wait_for(state="detached")
    tap(gm, "Into an account called Nuyen")
    tap(gm, "Keep them in an account called Scrip")
    sees(gm, "Scrip", "#outcome")
    tap(gm, "Import", exact=True)
    sees(gm, "Recorded")
    assert (crew.balance("Oz"), crew.sheet("Mara").accounts) == (6, {"Scrip": 5, "Nuyen": 900})


def test_pasted_cells_are_previewed_at_once(crew, gm):
    gm.get_by_label("Or paste its cells").fill("\tMara\tOz\nThe wreck\t3\t2\n")
    sees(gm, "12 → 15", "#outcome td")
    tap(gm, "Import", exact=True)
    sees(gm, "Recorded 3 entries")
    assert (crew.balance("Mara"), crew.balance("Oz")) == (15, 2)
