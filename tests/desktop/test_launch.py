"""The desktop program, run from source. check_linux.py and check_windows.py try the downloads."""

import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from urllib.parse import urlsplit

import pytest

from hardwon.desktop import background_server, single_instance
from hardwon.desktop.background_server import BackgroundServer, listen
from hardwon.desktop.single_instance import SingleInstance
from tests.desktop import evening
from tests.desktop.computer import eventually
from tests.needs import need

PROGRAM = (sys.executable, "-m", "hardwon.desktop")


def port_of(listener):
    return listener.getsockname()[1]


@pytest.fixture
def taken():
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        yield port_of(other_program)


@pytest.mark.parametrize("remembered", [b"", b"99999", b"\xff\x00"])
def test_a_taken_port_gives_way_to_another_which_is_then_kept(tmp_path, taken, monkeypatch, remembered):
    monkeypatch.setattr(background_server, "USUAL_PORTS", [taken])
    (tmp_path / "port.txt").write_bytes(remembered)
    with listen(tmp_path / "port.txt") as first:
        port = port_of(first)
    with listen(tmp_path / "port.txt") as second:
        assert port_of(second) == port != taken


def test_a_ledger_that_cannot_be_opened_is_a_sentence_and_is_left_alone(tmp_path, caplog):
    ledger = tmp_path / "ledger.db"
    ledger.write_text("A shopping list, " * 100)
    server = BackgroundServer(str(ledger), tmp_path / "port.txt")
    server.start()
    assert eventually(lambda: server.fault, "the fault") == f"{ledger} is not a Hardwon ledger."
    assert not server.address and "Traceback" in caplog.text and ledger.read_text().startswith("A shopping list")


def test_a_second_launch_hands_over_to_the_first_unless_that_hangs(tmp_path, monkeypatch):
    first = SingleInstance(tmp_path)
    assert first.claim() and not first.take_request()
    with ThreadPoolExecutor() as thread:
        second = thread.submit(SingleInstance(tmp_path).claim)
        eventually(first.take_request, "the request")
        assert second.result() is False
        monkeypatch.setattr(single_instance, "PATIENCE_SECONDS", 0)
        assert isinstance(thread.submit(SingleInstance(tmp_path).claim).exception(), TimeoutError)


@pytest.mark.slow
def test_it_starts_again_after_a_kill_and_stops_by_its_button(computer):
    need(find_spec("_tkinter"), "Python's Tk")
    killed = computer.start(*PROGRAM)
    port = urlsplit(computer.next_opened()).port
    killed.kill()
    killed.wait()

    program = computer.start(*PROGRAM)
    link = computer.next_opened()
    assert urlsplit(link).port == port
    computer.press("Show the log")
    assert computer.next_opened() == str(computer.data / "hardwon-log.txt")
    with evening.owner_at(link) as home:
        campaign = evening.campaign_of(home.press("Wanderstar"))
        with home.client.stream("GET", f"{campaign}/updates") as open_page:
            assert open_page.is_success
            computer.press("Stop")
            assert program.wait(60) == 0
    log = (computer.data / "hardwon-log.txt").read_text()
    assert f":{port}" in log and link.rpartition("/")[2] not in log and "Traceback" not in log
