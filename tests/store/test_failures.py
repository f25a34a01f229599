"""Real failures under real processes: a clear message, the rest intact, and a server that carries on."""

import socket
import sqlite3
import subprocess
import sys
import time
import zipfile
from contextlib import closing, contextmanager
from pathlib import Path

import httpx
import pytest
from sqlalchemy import event

import hardwon
from bench import kills
from hardwon.ledger.admin import people
from tests.table import Table

resource = pytest.importorskip("resource", reason="These tests need a POSIX system.")
HARDWON = [sys.executable, "-m", "hardwon"]
AWARD = {"do": "award", "amount": 1, "reason": "Well played"}
sqlite_only = pytest.mark.parametrize("where", ["sqlite"], indirect=True)


@contextmanager
def served(t, where):
    """The server's process, and the GM's client for the campaign."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    headers = {"Authorization": f"Bearer {people.invite(t._access, 'Robin', gm=True)}"}
    url = f"http://127.0.0.1:{port}/api/v1/campaigns/{t.id}/"
    command = [*HARDWON, "--db", where, "serve", "--port", str(port)]
    quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, **quiet) as server:
        try:
            with httpx.Client(base_url=url, headers=headers, trust_env=False, timeout=60) as client:
                for _ in range(600):
                    try:
                        client.get("party")
                        break
                    except httpx.ConnectError:
                        time.sleep(0.1)
                yield server, client
        finally:
            server.kill()


def test_a_killed_writer_loses_nothing_that_it_acknowledged(where):
    counts = kills.run(where, kills=10)
    assert counts["acknowledged"] >= 10
    assert (counts["lost"], counts["half there"], counts["faults"]) == (0, 0, 0)


@pytest.mark.parametrize("where", ["postgresql"], indirect=True)
def test_the_server_outlives_a_postgresql_crash_in_mid_session(t, where, postgres):
    t.start()
    with served(t, where) as (_, client):
        assert client.post("actions", json=AWARD).status_code == 200
        postgres.stop()
        try:
            down = client.post("actions", json=AWARD)
        finally:
            postgres.start()
        assert (down.status_code, down.json()["reasons"][0]["code"]) == (503, "unavailable")
        assert client.post("actions", json={"do": "end-session"}).status_code == 200
    assert t.balance("Mara") == 12


@sqlite_only
@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="This test needs Linux.")
def test_the_server_outlives_a_disk_that_takes_no_more(t, where):
    with served(t, where) as (server, client):
        unlimited = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(
            server.pid, resource.RLIMIT_FSIZE, (Path(f"{where}-wal").stat().st_size + 20_000, unlimited[1])
        )
        replies = [client.post("actions", json={**AWARD, "reason": "x" * 5_000}) for _ in range(10)]
        recorded = sum(reply.status_code == 200 for reply in replies)
        assert (replies[-1].status_code, "disk is full" in replies[-1].text) == (503, True)
        assert client.get("sheets").json()[0]["balance"] == 10 + recorded
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, unlimited)
        assert client.post("actions", json=AWARD).status_code == 200
    assert t.balance("Mara") == 11 + recorded


@sqlite_only
@pytest.mark.parametrize(("pragma", "saying"), [("max_page_count = 1", "full disk"), ("query_only = ON", "read-only")])
def test_sqlites_own_word_for_a_full_or_read_only_file_is_passed_on(t, where, pragma, saying):
    with hardwon.open(where) as ledger:
        event.listen(ledger._ledger.database._engine, "checkout", lambda raw, *_: raw.execute(f"PRAGMA {pragma}"))
        stuck = Table(ledger.campaign("Deep Six"))
        with stuck.refused("unavailable", saying=saying):
            stuck.do("award", amount=1, reason="x" * 10_000)


@sqlite_only
def test_the_server_serves_other_campaigns_beside_a_damaged_one(t, where):
    with hardwon.open(where) as ledger:
        other = ledger.create("Other", game="wanderstar")
        token = people.invite(other._access, "Robin", gm=True)
    with closing(sqlite3.connect(where, isolation_level=None)) as connection:
        connection.execute("UPDATE entries SET fact = '?' WHERE campaign = 2")
    with served(t, where) as (_, client):
        damaged = client.get(f"../{other.id}/sheets", headers={"Authorization": f"Bearer {token}"})
        assert (damaged.status_code, "Entry 1 of this campaign is damaged" in damaged.text) == (503, True)
        assert client.post("actions", json=AWARD).status_code == 200


@pytest.mark.parametrize(
    ("content", "saying"), [(b"Character,XP\n" * 100, "not a Hardwon ledger"), (None, "can't be opened")]
)
def test_what_is_not_a_ledger_is_named_and_left_alone(tmp_path, content, saying):
    path = tmp_path / "thing"
    path.write_bytes(content) if content else path.mkdir()
    with pytest.raises(hardwon.Refused, match=saying):
        hardwon.open(path)
    assert list(tmp_path.iterdir()) == [path]
    assert not content or path.read_bytes() == content


def huge(path):
    with path.open("wb") as file:
        file.truncate(2_000_000_000)


def bomb(path):
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as rulebook,
        rulebook.open("xl/workbook.xml", "w") as part,
    ):
        for _ in range(210):
            part.write(b" " * 1_000_000)


@pytest.mark.skipif(sys.platform != "linux", reason="This test needs Linux.")
@pytest.mark.parametrize(
    ("name", "make", "command", "saying"),
    [
        ("huge.gcs", huge, "import", "20 MB"),
        ("huge.csv", huge, "import", "20 MB"),
        ("huge.jsonl", huge, "import", "not a campaign"),
        ("huge.toml", huge, "set-rules", "1 MB"),
        ("bomb.xlsx", bomb, "import", "200 MB"),
        ("deep.gcs", lambda path: path.write_text('{"version":5,"traits":' + "[" * 5_000_000), "import", "nested"),
        ("deep.toml", lambda path: path.write_text("a = " + "[" * 500_000), "set-rules", "nested"),
    ],
)
def test_a_file_past_a_limit_is_refused_in_little_memory(new_table, ledger_path, tmp_path, name, make, command, saying):
    t = new_table("gurps-learning")
    make(tmp_path / name)
    capped = "from resource import *; setrlimit(RLIMIT_DATA, (200 << 20,) * 2); from hardwon.cli import main; main()"
    arguments = ["--db", ledger_path, command, tmp_path / name]
    done = subprocess.run([sys.executable, "-c", capped, *arguments], capture_output=True, text=True, timeout=120)
    assert (done.returncode, saying in done.stderr, "Traceback" in done.stderr) == (1, True, False), done.stderr
    assert len(t.log()) == 1
