"""A GM's computer: a virtual screen, a home folder, and a stand-in for the browser that notes what it is to open."""

import os
import shutil
import subprocess
import time
from contextlib import ExitStack

from tests.needs import need

PATIENCE_SECONDS = 120
KEYS = {"Open Hardwon": "alt+o", "Copy my link": "alt+c", "Show the log": "alt+l", "Stop": "alt+s"}


def eventually(look, what):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := look()):
        assert time.monotonic() < deadline, f"Waited in vain for {what}."
        time.sleep(0.05)
    return found


class Computer(ExitStack):
    def __init__(self, folder):
        super().__init__()
        need(shutil.which("Xvfb") and shutil.which("xdotool"), "Xvfb and xdotool")
        self.folder, self.data = folder, folder / "data" / "hardwon"
        self._opened, self._seen = folder / "opened.txt", 0
        self._opened.touch()
        opener = folder / "bin" / "xdg-open"  # Wine hands addresses to it too
        opener.parent.mkdir()
        opener.write_text(f'#!/bin/sh\necho "$1" >> "{self._opened}"\n')
        opener.chmod(0o755)
        screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "1024x768x24", "-nolisten", "tcp", "-noreset"]
        self.env = {name: value for name, value in os.environ.items() if not name.startswith("HARDWON_")}
        number = self.start(*screen, stdout=subprocess.PIPE).stdout.readline()
        self.env |= {
            "DISPLAY": f":{int(number)}",
            "XDG_DATA_HOME": str(self.data.parent),
            "PATH": f"{opener.parent}:{os.environ['PATH']}",
        }

    def start(self, *command, **options):
        # As after a double click. Python under Wine won't start if the test's own output goes to a file.
        options = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL) | options
        process = self.enter_context(subprocess.Popen(command, env=self.env, cwd=self.folder, **options))
        self.callback(process.terminate)
        return process

    def next_opened(self):
        [address, *_] = eventually(lambda: self._opened.read_text().splitlines()[self._seen :], "a browser to open")
        self._seen += 1
        return address

    def windows(self):
        return self._xdotool("search", "--onlyvisible", "--name", "^Hardwon$").split()

    def press(self, button):
        [window] = eventually(self.windows, "the window")
        self._xdotool("windowfocus", "--sync", window, "sleep", "0.5", "key", KEYS[button])

    def _xdotool(self, *words):
        return subprocess.run(["xdotool", *words], env=self.env, capture_output=True, text=True, timeout=60).stdout
