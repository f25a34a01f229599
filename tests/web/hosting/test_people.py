"""Private invitations, and the names that people may have."""

import pytest

from hardwon.ledger.admin.people import invitations
from tests.web.pages.reader import arrive


def invited(server, table):
    return [(each.name, each.gm) for each in invitations(server.access(table))]


def test_a_second_sam_is_asked_about(server, table, people):
    first = people.press("Make the invitation", name="Sam")
    assert "plays Mara" in first.text
    asked = first.press("Make the invitation", name=" sam ")
    assert "Is this the same sam?" in asked.text and asked.at("link") is None
    assert invited(server, table) == [("Sam", False)]
    assert asked.press("Yes, make another link").at("link") is not None
    assert len(invited(server, table)) == 2


def test_a_player_cannot_be_called_what_the_log_calls_the_owner(server, table, people):
    assert "needs another name" in people.press("Make the invitation", name="gm").alert
    assert invited(server, table) == []


def test_invisible_letters_make_no_name_and_no_second_one(server, table, people):
    assert people.press("Make the invitation", name="\u200b").status == 422
    people.press("Make the invitation", name="Sam")
    assert people.press("Make the invitation", name="Sam\u200b").at("link") is None
    assert invited(server, table) == [("Sam", False)]


@pytest.mark.parametrize(("name", "status"), [("e\u0301" * 200, 200), ("\u0958" * 200, 422)])
def test_a_names_length_is_that_of_its_normal_form(people, name, status):
    assert people.press("Make the invitation", name=name).status == status


def test_a_player_at_a_table_without_a_gm_makes_no_gm(server, table):
    table.do("set-rules", rules={"gm_less": True})
    page = arrive(server.client(), server.link(table, "Sam")).open(f"/c/{table.id}/people")
    assert page.values("role") == []
    form = {"csrf": page.values("csrf")[0], "name": "Kim", "role": "gm"}
    assert "Only a GM can make a GM" in page.client.post(page.url, data=form).text
    kim = arrive(server.client(), page.press("Make the invitation", name="Kim").at("link").get("value"))
    table.do("set-rules", rules={"gm_less": False})
    assert kim.open(page.url).status == 403
    assert sorted(invited(server, table)) == [("Kim", False), ("Sam", False)]
