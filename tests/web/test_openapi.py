import os
import re
import subprocess
import sys
from random import Random

import jsonschema_rs
import pytest

from hardwon import games
from hardwon.core.action import actions_of
from hardwon.ledger import samples
from hardwon.ledger.admin import people
from hardwon.ledger.envelope import Envelope


def test_every_action_of_every_game_has_its_schema(server):
    schemas = server.client().get("/openapi.json").json()["components"]["schemas"]
    listed = [schemas[each["$ref"].rpartition("/")[2]] for each in schemas["Action"]["anyOf"]]
    found = {(game, schema["title"]): schema for schema in listed for game in schema.get("x-games", ())}
    for name in games.names():
        for verb, action in actions_of(games.defaults(name).game).items():
            assert found[name, verb]["properties"].keys() - {"do", *Envelope.model_fields} == action.model_fields.keys()


def test_the_document_refers_to_nothing_that_it_lacks(server):
    response = server.client().get("/openapi.json")
    wanted = set(re.findall(r'"\$ref":"#/components/schemas/([^"]+)"', response.text))
    assert {"Problem", "FeedItem", "Receipt"} <= wanted == response.json()["components"]["schemas"].keys()


def test_the_docs_page_shows_it_all_and_loads_only_our_files(server):
    client = server.client()
    page, api = client.get("/docs").text, client.get("/openapi.json").json()
    assert all(path in page for path in api["paths"])
    for link in set(re.findall(r'(?:href|src)="([^"]+)"', page)):
        assert f'id="{link[1:]}"' in page if link.startswith("#") else link[0] == "/" and client.get(link).is_success


@pytest.mark.parametrize("name", games.names())
def test_the_schemas_allow_all_that_a_demo_does(server, ledger, name):
    campaign = ledger.create("Sample", game=name)
    gm = server.api(campaign, "Robin", gm=True)
    schemas = {each["action"]: each["body"] for each in gm.get("actions").json()}

    def do(verb, /, **fields):
        jsonschema_rs.validate(schemas[verb], {"do": verb, **fields})
        return campaign.do(verb, **fields).entry

    games.part(games.defaults(name).game, "demo").play(do, Random(1))
    assert campaign.party().session


def test_generated_requests_get_documented_answers_and_no_500(server, tmp_path):
    access = samples.play(server.ledger, "wanderstar").access
    (tmp_path / "schemathesis.toml").write_text(f'[parameters]\n"path.campaign" = "{access.campaign.id}"\n')
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json"]
    command += ["--header", f"Authorization: Bearer {people.invite(access, 'Robin', gm=True)}", "--checks", checks]
    command += ["--seed", "1", "--max-examples", "10", "--phases", "fuzzing", "--exclude-path-regex", "/feed$"]
    run = subprocess.run(
        command, cwd=tmp_path, capture_output=True, text=True, timeout=300, env={**os.environ, "NO_PROXY": "*"}
    )
    assert run.returncode == 0, run.stdout + run.stderr
    assert re.search(r"[1-9]\d+ generated", run.stdout)
