"""What a double click does."""

import faulthandler
import logging
import os
import platform
import signal
import sys
from importlib.metadata import version
from pathlib import Path

import truststore
from platformdirs import user_data_path

from hardwon.desktop.background_server import BackgroundServer
from hardwon.desktop.single_instance import SingleInstance
from hardwon.desktop.window import Window, exit_with_fault

MOST_LOG_BYTES = 1_000_000


def main() -> None:
    folder = user_data_path("hardwon", appauthor=False)
    instance, log = SingleInstance(folder), folder / "hardwon-log.txt"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if not instance.claim():
            return
        _log_to(log)
    except TimeoutError:
        exit_with_fault("Hardwon is running already, but doesn't answer. Stop it, or restart the computer.")
    except OSError as error:
        exit_with_fault(f"Hardwon can't write in its folder, {folder}: {error.strerror}.")
    truststore.inject_into_ssl()  # for Discord: a download's OpenSSL knows no certificates of its own
    server = BackgroundServer(os.environ.get("HARDWON_DB") or str(folder / "ledger.db"), folder / "port.txt")
    window = Window(server, instance, log)
    for ending in (signal.SIGINT, signal.SIGTERM):
        signal.signal(ending, lambda *_: window.close())
    server.start()
    window.mainloop()
    server.stop()


def _log_to(path: Path) -> None:
    """A program with a window has no terminal, so whatever is printed goes to the log."""
    is_long = path.exists() and path.stat().st_size > MOST_LOG_BYTES
    sys.stdout = sys.stderr = path.open("w" if is_long else "a", buffering=1, encoding="utf-8", errors="replace")
    faulthandler.enable()
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("hardwon").setLevel(logging.INFO)
    logging.getLogger(__name__).info("Hardwon %s is starting on %s.", version("hardwon"), platform.platform())
