"""`hardwon serve` as a process, and `hardwon token`."""

import re
import signal
import socket
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from click.testing import CliRunner
from ifaddr import IP, Adapter

from hardwon.cli.program import program
from hardwon.web import addresses
from tests.web.feeds import listening


@pytest.fixture
def run(ledger_path):
    def invoke(*words, status=0):
        result = CliRunner().invoke(program, ["--db", str(ledger_path), *words])
        assert result.exit_code == status, result.output
        return result.output.strip()

    return invoke


@pytest.mark.parametrize("workers", ["1", "2"])
def test_an_evening_from_the_owners_link_to_ctrl_c(ledger_path, new_table, run, workers):
    table = new_table("wanderstar")
    command = [Path(sys.executable).with_name("hardwon"), "--db", ledger_path, "serve", "--port", "0"]
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen([*command, "--workers", workers], **output) as server:
        try:
            link = next(line.strip() for line in server.stdout if "/join/" in line)
            assert link.startswith("http://127.0.0.1:")
            with httpx.Client(base_url=link.partition("/join/")[0], trust_env=False, timeout=60) as browser:
                assert browser.get(link).status_code == 303
                token = run("token", "Sam")
                browser.cookies.clear()
                assert browser.get(f"/join/{token}").status_code == 303
                with listening(browser, f"/api/v1/campaigns/{table.id}/feed") as feed:
                    table.start()
                    assert next(feed)["notices"] == ["Session 1 begins"]
                    server.send_signal(signal.SIGINT)
                    assert list(feed) == []
            assert server.wait(60) == 0
        finally:
            server.terminate()
        # No token, no traceback and no feed that had to be cut off.
        assert server.stdout.read().strip() == "Press Ctrl-C to stop."


def test_a_busy_port_is_named(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in run("serve", "--port", str(port), status=1)


@pytest.mark.parametrize(
    ("options", "status", "saying"),
    [
        (["--lan", "--host", "127.0.0.1"], 2, "not both"),
        (["--url", "https://table.example/hardwon"], 2, "no path"),
        (["--url", "table.example"], 1, "not the address of a site"),
        (["--allow-origin", "*"], 1, "not the address of a site"),
    ],
)
def test_settings_that_could_not_work_are_refused(run, options, status, saying):
    assert saying in run("serve", *options, status=status)


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("http://localhost:30000/game", "http://localhost:30000"),
        (" HTTPS://Foundry.Example:443/ ", "https://foundry.example"),
        ("http://[::1]:30000", "http://[::1]:30000"),
        ("https://würfel.example", "https://xn--wrfel-kva.example"),
    ],
)
def test_a_site_may_be_copied_from_the_address_bar(typed, origin):
    assert addresses.origin(typed) == origin


def test_the_home_network_comes_before_containers_and_vpns():
    held = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "vboxnet0": "192.168.56.1", "wlan0": "10.0.0.7"}
    adapters = [
        Adapter(name, name, [IP(address, 24, name), IP(("::1", 0, 0), 64, name)]) for name, address in held.items()
    ]
    assert addresses.lan_addresses(adapters) == ["10.0.0.7", "192.168.56.1", "172.17.0.1"]


def test_tokens_are_made_listed_and_revoked(server, new_table, run):
    table = new_table("wanderstar")
    tokens = [run("token", "Robin", "--gm"), run("token", "Sam"), run("token", "--owner")]
    assert all(re.fullmatch("[0-9a-f]{40}", token) for token in tokens)

    def who():
        answers = (server.client(token).get(f"/api/v1/campaigns/{table.id}/me").json() for token in tokens)
        return [answer.get("status") or (answer["name"], answer["gm"]) for answer in answers]

    assert who() == [("Robin", True), ("Sam", False), (None, True)]
    assert re.search(r"Robin +GM.*\n.*Sam +player", run("token", "--list"))
    assert "Did you mean Sam?" in run("token", "Samm", "--revoke", status=1)
    run("token", "sam", "--revoke")
    run("token", "--owner", "--revoke")
    assert who() == [("Robin", True), 401, 401]
    run("token", status=2)
