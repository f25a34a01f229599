"""What the server does for the module."""

import json
from io import BytesIO
from zipfile import ZipFile


def test_the_manifest_leads_to_a_zip_of_the_module_and_nothing_else(start_server):
    server = start_server(url="http://192.168.1.5:8420")
    manifest = server.client().get("/foundry/module.json").json()
    assert manifest["manifest"] == f"{server.url}/foundry/module.json"
    files = ZipFile(BytesIO(server.client().get(manifest["download"]).content))
    assert json.loads(files.read("module.json")) == manifest
    assert {*manifest["esmodules"], *manifest["styles"]} < set(files.namelist())
    assert {name.partition("/")[0] for name in files.namelist()} == {"module.json", "hardwon.css", "scripts"}


def test_behind_a_proxy_the_manifest_has_the_public_address(start_server):
    manifest = start_server(url="https://table.example.org").client().get("/foundry/module.json").json()
    assert manifest["download"] == "https://table.example.org/foundry/hardwon.zip"


def test_the_gms_page_has_the_address_and_the_sites_allowed(start_server, new_table):
    server, table = start_server(origins=("http://localhost:30000",)), new_table("gurps-learning")
    page = f"/c/{table.id}/foundry"
    text = server.client(server.token(table, "Robin", gm=True)).get(page).text
    assert f"{server.url}/foundry/module.json" in text and "lets in <b>http://localhost:30000</b>" in text
    assert server.client(server.token(table, "Sam")).get(page).status_code == 403


def test_only_a_gm_stands_in_for_a_player(start_server, new_table):
    server, table = start_server(), new_table("gurps-learning")
    table.add("Aldo", {"Broadsword": 10}, player="Sam")
    table.start()
    strike = {"do": "strike", "entry": table.roll("Aldo", "Broadsword", "failure").entry}
    robin, kim = server.api(table, "Robin", gm=True), server.api(table, "Kim")

    def marks(**params):
        return robin.get("sheets", params=params).json()[0]["traits"]["Broadsword"]["marks"]

    assert (marks(), marks(as_player="Sam")) == (1, None)
    assert robin.get("quote", params={"character": "Aldo", "trait": "Riding", "as_player": "Sam"}).is_success
    for client, player, status in ((kim, "Sam", 403), (robin, "Kim", 403), (robin, " ", 422), (robin, "Sam", 200)):
        assert client.post("actions", params={"as_player": player}, json=strike).status_code == status
    assert table.log()[-1].by == "Sam"
