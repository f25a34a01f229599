import json
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest

from hardwon.ledger.admin import people

ROLL = {"do": "roll", "character": "Mara", "trait": "Piloting", "outcome": "failure"}
AWARD = {"do": "award", "amount": 2, "reason": "Saved the colony"}


@pytest.fixture
def table(new_table):
    table = new_table("wanderstar")
    table.veteran("Mara", 10, {"Piloting": "Trained"}, player="Sam")
    table.veteran("Jun", 0, player="Kim")
    table.start()
    return table


@pytest.fixture
def gm(server, table):
    return server.api(table, "Robin", gm=True)


@pytest.fixture
def sam(server, table):
    return server.api(table, "Sam")


def refusal(response):
    assert response.headers["Content-Type"] == "application/problem+json"
    assert response.json()["status"] == response.status_code
    return response.status_code, *(reason["code"] for reason in response.json()["reasons"])


def plain(result):
    return [plain(each) for each in result] if isinstance(result, list) else result.model_dump(mode="json")


def test_an_action_is_recorded_under_the_tokens_name(table, sam):
    receipt = sam.post("actions", json=ROLL).json()
    last = table.log()[-1]
    assert (receipt["entry"], receipt["status"], last.by) == (last.entry, "recorded", "Sam")


def test_a_preview_records_nothing(table, gm):
    preview = gm.post("actions?preview=true", json=AWARD).json()
    assert preview == plain(table.preview("award", amount=2, reason="Saved the colony"))
    assert table.balance("Mara") == 10


def test_the_queries_answer_as_python_does(table, sam):
    sam.post("actions", json=ROLL)
    sam.post("actions", json={"do": "add", "character": "Oz"})
    view = table.as_player("Sam")
    for query in ("sheets", "party", "log", "findings", "requests"):
        assert sam.get(query).json() == plain(getattr(view, query)())
    for query in ("sheet", "options", "why", "log"):
        assert sam.get(query, params={"character": "mara"}).json() == plain(getattr(view, query)("Mara"))
    assert sam.get("why?character=Mara&trait=Piloting").json() == plain(view.why("Mara", "Piloting"))
    assert sam.get("rules").json() == view.rules()


@pytest.mark.parametrize(
    ("query", "entries"),
    [
        ("limit=2", [5, 6]),
        ("limit=2&before=5", [3, 4]),
        ("limit=2&after=0", [1, 2]),
        ("after=2&before=5", [3, 4]),
        ("before=1", []),
        (f"after={10**30}", []),
        ("character=Jun&limit=1", [4]),
    ],
)
def test_the_log_comes_in_pages(table, gm, query, entries):
    table.award("Mara", 1)
    table.award("Mara", 1)
    assert [entry["entry"] for entry in gm.get(f"log?{query}").json()] == entries


def test_refusals_are_problems_with_reasons(gm, sam):
    assert refusal(sam.post("actions", json=AWARD)) == (403, "not-allowed")
    assert refusal(sam.post("actions", json={**ROLL, "character": "Jun"})) == (403, "not-allowed")
    assert refusal(gm.post("actions", json={"do": "start-session"})) == (422, "wrong-time")
    assert refusal(gm.post("actions", json={"do": "rol"})) == (422, "unknown")
    assert refusal(gm.get("sheet?character=Marra")) == (422, "unknown")
    assert refusal(gm.get("sheet")) == (422, "invalid")
    assert refusal(gm.get("log?limit=0")) == (422, "invalid")
    assert refusal(gm.get("nothing")) == (404, "unknown")
    assert refusal(gm.put("sheets")) == (405, "invalid")


def test_a_damaged_database_is_503_and_the_server_carries_on(server, gm):
    def rename(old, new):
        with server.ledger.database.writing() as connection:
            connection.exec_driver_sql(f"ALTER TABLE {old} RENAME TO {new}")

    for name in ("entries", "tokens"):
        rename(name, "away")
        assert refusal(gm.get("sheets")) == (503, "unavailable")
        rename("away", name)
        assert gm.get("sheets").status_code == 200


def test_bodies_that_are_no_action_are_invalid(table, gm):
    award = b'{"do": "award", "reason": "x", "amount": %b}'
    bodies = [b"", b"{", b"[]", b"{}", b"\xff\xfe\xfd", b'{"do": 7}', b'{"do": null}', b"[" * 400_000]
    bodies += [award % amount for amount in (b"NaN", b"1e999", b"9" * 5000, b"[" * 101 + b"]" * 101, b'"\\ud800"')]
    for body in bodies:
        assert refusal(gm.post("actions", content=body)) == (422, "invalid"), body[:60]
    assert table.balance("Mara") == 10


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize(
    ("route", "media", "megabytes"),
    [
        ("actions", "application/json", 1),
        ("actions", "multipart/form-data; boundary=x", 1),
        ("sheet-file", "multipart/form-data; boundary=x", 20),
    ],
)
def test_a_body_over_the_limit_is_refused(gm, chunked, route, media, megabytes):
    head = b'--x\r\nContent-Disposition: form-data; name="file"; filename="a.gcs"\r\n\r\n'
    parts = [head, *[b" " * 100_000] * (megabytes * 10 + 1)]
    response = gm.post(route, content=iter(parts) if chunked else b"".join(parts), headers={"Content-Type": media})
    assert refusal(response) == (422, "invalid")
    assert f"limit of {megabytes} MB" in response.json()["detail"]


def test_a_body_just_under_the_limit_is_read(gm):
    assert gm.post("actions", content=json.dumps(AWARD).ljust(1_000_000)).status_code == 200


def test_racing_retries_record_once(table, gm):
    with ThreadPoolExecutor(8) as pool:
        receipts = list(pool.map(lambda _: gm.post("actions", json={**AWARD, "key": "once"}).json(), range(16)))
    assert len({receipt["entry"] for receipt in receipts}) == 1
    assert table.balance("Mara") == 12


def test_a_campaign_is_found_by_any_name_or_its_id(server, ledger):
    owner = people.owner_token(server.ledger)
    for name in ("A/B", "A/sheets", "100% ?#&", "A%2FB", "Žár 龍 + <b>"):
        campaign = ledger.create(name, game="wanderstar")
        for client in (server.client(server.token(campaign, "Sam")), server.client(owner)):
            for key in (name, name.upper(), campaign.id):
                me = client.get(f"/api/v1/campaigns/{quote(key, safe='')}/me").json()
                assert me["campaign"] == {"id": campaign.id, "name": name, "game": "wanderstar"}


def test_a_client_can_find_out_who_and_where_it_is(server, table, new_table, sam):
    new_table("wanderstar")
    assert [each["name"] for each in sam.get(f"{server.url}/api/v1/campaigns").json()] == [table.name]
    me = sam.get("me").json()
    assert (me["name"], me["gm"], me["characters"], me["latest_entry"]) == ("Sam", False, ["Mara"], 4)
    table.do("set-rules", rules={"gm_less": True})
    assert sam.get("me").json()["gm"]


def test_each_caller_is_offered_their_own_actions(gm, sam):
    for_gm, for_sam = ({each["action"]: each for each in who.get("actions").json()} for who in (gm, sam))
    assert {"award", "end-session"} <= for_gm.keys() - for_sam.keys()
    assert for_sam["roll"]["body"]["required"] == ["do", "character", "trait", "outcome"]
    assert "before" in for_gm["award"]["body"]["properties"]
    assert "before" not in for_gm["buy"]["body"]["properties"]


def test_the_prompts_of_a_session_end_are_the_gms(gm, sam):
    assert "recovery" in [prompt["field"] for prompt in gm.get("prompts").json()]
    assert refusal(sam.get("prompts")) == (403, "not-allowed")


def test_a_game_without_training_or_character_files_says_so(gm):
    assert refusal(gm.get("quote?character=Mara&trait=Piloting")) == (422, "invalid")
    assert "takes no character files" in gm.post("sheet-file", files={"file": b"{}"}).json()["detail"]


def test_only_named_sites_may_call_from_a_browser(start_server, table):
    foundry = "https://foundry.example"
    asking = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization, content-type, last-event-id",
        "Access-Control-Request-Private-Network": "true",
    }

    def preflight(server, origin):
        return server.client().options(f"/api/v1/campaigns/{table.id}/actions", headers={"Origin": origin, **asking})

    server = start_server(origins=(foundry,))
    allowed = preflight(server, foundry)
    assert (allowed.status_code, allowed.headers["Access-Control-Allow-Origin"]) == (200, foundry)
    assert allowed.headers["Access-Control-Allow-Private-Network"] == "true"
    assert "Access-Control-Allow-Credentials" not in allowed.headers
    assert "Access-Control-Allow-Origin" not in preflight(server, "https://other.example").headers
    assert "Access-Control-Allow-Origin" not in preflight(start_server(), foundry).headers
    # The site's script can read a refusal, and so tell its user that the token is wrong.
    refused = server.client("wrong").get("/api/v1/campaigns", headers={"Origin": foundry})
    assert (refused.status_code, refused.headers["Access-Control-Allow-Origin"]) == (401, foundry)


def test_a_player_gets_a_price_list(server, new_table):
    table = new_table("gurps-learning")
    table.add("Aldo", player="Sam")
    asked = {"character": "Aldo", "trait": "Knife", "points": 2}
    ways = server.api(table, "Sam").get("quote", params=asked).json()
    assert [way["details"] for way in ways] == [way.details for way in table.quote(**asked)]
    assert any(way["details"].get("fee") for way in ways)
