import pytest


@pytest.fixture
def unit(new_table):
    table = new_table("twilight-2000", accounts=["Gold"])
    table.add("Vera", player="Sam")
    table.add("Oz", player="Lee")
    table.start(table="North", present=["Vera"])
    table.start(table="South", present=["Oz"])
    return table


def test_a_player_gives_their_own_part_and_the_gm_is_prompted_with_it(server, unit):
    sam, gm = server.api(unit, "Sam"), server.api(unit, "Robin", gm=True)
    unit.roll("Vera", "CUF", "success")
    assert [die["purpose"] for die in sam.get("own-part?character=Vera").json()["due"]] == ["CUF"]
    sam.post("actions", json={"do": "answer", "character": "Vera", "answers": ["danger"], "dice": {"CUF": 1}})
    own = sam.get("own-part?character=Vera").json()
    assert (own["answers"], own["dice"], [die["purpose"] for die in own["due"]]) == (["danger"], {"CUF": 1}, ["EMP"])
    assert gm.get("prompts?table=north").json()[0]["suggested"] == {"Vera": ["danger"]}
    assert gm.get("prompts").status_code == 422
    assert [each["table"] for each in sam.get("sessions?character=Oz").json()] == ["South"]


def test_a_batch_is_recorded_as_previewed_whole_and_once(server, unit):
    gm, entries = server.api(unit, "Robin", gm=True), len(unit.log())
    award = {"do": "award", "amount": 9, "reason": "Loot", "account": "Gold", "table": "North"}
    actions = [award, {"do": "end-session", "table": "North"}]
    seen = gm.post("batch?preview=true", json={"actions": actions}).json()
    body = {"actions": [{**each, "expect": told["digest"]} for each, told in zip(actions, seen, strict=True)]}
    answered = unit.as_player("Sam").do("answer", character="Vera", answers=["danger"])
    assert [reason["code"] for reason in gm.post("batch", json=body).json()["reasons"]] == ["changed"]
    assert len(unit.log()) == entries + 1
    unit.strike(answered)
    first, again = (gm.post("batch", json={**body, "key": "tonight"}).json() for _ in range(2))
    assert (first, len(unit.log()), unit.sheet("Vera").accounts) == (again, entries + 4, {"Gold": 9})


@pytest.mark.parametrize("body", [{}, {"actions": []}, {"actions": [{}]}, {"actions": ["roll"]}, {"actions": 3}])
def test_a_malformed_batch_is_invalid(server, unit, body):
    assert server.api(unit, "Sam").post("batch", json=body).json()["reasons"][0]["code"] == "invalid"


def test_a_player_can_list_what_they_may_only_ask_for(server, unit):
    sam = server.api(unit, "Sam")
    assert "award" not in [each["action"] for each in sam.get("actions").json()]
    listed = {each["action"]: each for each in sam.get("actions?askable=true").json()}
    assert [listed[verb]["ask_only"] for verb in ("award", "charge", "roll")] == [True, False, False]
    assert {field["name"] for field in listed["award"]["fields"] if field["rare"]} == {"table", "split"}
    assert {"session", "key"} <= listed["roll"]["body"]["properties"].keys()
    assert "expect_price" in listed["buy"]["body"]["properties"]
