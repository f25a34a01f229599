"""Hosts of a test's own. Each is a network namespace, with no way to this machine's network."""

import shlex
import shutil
import subprocess
from contextlib import contextmanager

from tests.chromium import NAMES, QUIET, chromium
from tests.needs import need

NEW_NETWORK = ["unshare", "--map-root-user", "--net"]
IP = shutil.which("ip") or shutil.which("ip", path="/usr/sbin:/sbin")


class Host:
    def __init__(self, cleanup, folder, begin):
        # It lasts for as long as `cat` has its input.
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        holder = cleanup.enter_context(subprocess.Popen([*begin, "sh", "-c", "echo; exec cat"], **pipes))
        holder.stdout.readline()
        self.pid, self._cleanup, self._folder = holder.pid, cleanup, folder
        self.inside = ["nsenter", f"--target={holder.pid}", "--user", "--net", "--preserve-credentials"]
        self.ip("link set lo up")

    def ip(self, words):
        subprocess.run([*self.inside, IP, *words.split()], check=True)

    def take_address(self, address):
        self.ip("address flush dev wlan0")
        self.ip(f"address add {address}/24 dev wlan0")
        self.ip("link set wlan0 up")

    @contextmanager
    def running(self, *command, **options):
        with subprocess.Popen([*self.inside, *command], stdout=subprocess.PIPE, text=True, **options) as process:
            try:
                yield process
            finally:
                process.terminate()

    def browser(self, **device):
        program, script = next(filter(None, map(shutil.which, NAMES))), self._folder / f"chromium-{self.pid}"
        script.write_text(f'#!/bin/sh\nexec {shlex.join([*self.inside, program])} "$@"\n')
        script.chmod(0o755)
        browser = chromium().browser_type.launch(executable_path=script, args=[*QUIET, "--no-proxy-server"])
        self._cleanup.callback(browser.close)
        return browser.new_context(**device).new_page()


def lone_host(cleanup, folder):
    can_isolate = shutil.which("unshare") and subprocess.run([*NEW_NETWORK, "true"]).returncode == 0
    need(can_isolate and IP, "network namespaces and iproute2")
    chromium()
    return Host(cleanup, folder, NEW_NETWORK)


def laptop_and_phone(cleanup, folder):
    """Two hosts, joined by a virtual cable."""
    laptop = lone_host(cleanup, folder)
    phone = Host(cleanup, folder, [*laptop.inside, "unshare", "--net"])
    laptop.ip(f"link add name wlan0 type veth peer name wlan0 netns {phone.pid}")
    laptop.take_address("192.168.7.2")
    phone.take_address("192.168.7.50")
    return laptop, phone
