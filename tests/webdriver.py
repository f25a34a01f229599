"""Firefox and WebKit, as Debian has them. Playwright drives only its own builds of these, so this speaks WebDriver."""

import json
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx

from tests.needs import need

PATIENCE_SECONDS = 60


class DriverError(Exception):
    pass


def eventually(attempt):
    """The first truthy result. Errors count as "not yet", since a page may be loading or being redrawn."""
    deadline, last = time.monotonic() + PATIENCE_SECONDS, None
    while time.monotonic() < deadline:
        try:
            if last := attempt():
                return last
        except (DriverError, OSError, httpx.TransportError) as error:
            last = error
        time.sleep(0.1)
    raise AssertionError(f"It didn't happen in time: {last}")


class Browser:
    """`command` takes a name from `_ROUTES`, and its parameters."""

    def __init__(self, command):
        self._command = command

    def goto(self, url):
        self._command("Navigate", url=url)

    def run(self, script, *args):
        return self._command("ExecuteScript", script=script, args=args)

    def _element(self, selector, text):
        script = """const [selector, text] = arguments;
            const fits = (each) => each.getClientRects().length && !each.closest("[aria-disabled], [inert]");
            const found = [...document.querySelectorAll(selector)]
                .find((each) => fits(each) && each.textContent.includes(text));
            found?.scrollIntoView({ block: "center" });
            return found;"""
        if not (found := self.run(script, selector, text)):
            raise DriverError(f"No {selector} with {text!r} in: {self.run('return document.body.innerText')}")
        return next(iter(found.values()))

    def sees(self, selector, text=""):
        eventually(lambda: self._element(selector, text))

    def click(self, selector, text=""):
        eventually(lambda: self._command("ElementClick", id=self._element(selector, text)) is None)

    def type(self, selector, keys):
        self._command("ElementSendKeys", id=eventually(lambda: self._element(selector, "")), text=keys)


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _start(cleanup, *command, **options):
    process = cleanup.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL, **options))
    cleanup.callback(process.terminate)
    return process


@contextmanager
def firefox():
    """Through Marionette, which is WebDriver's commands on a socket, so that it needs no geckodriver."""
    need(shutil.which("firefox-esr"), "Firefox (firefox-esr)")
    with ExitStack() as cleanup:
        profile, port = cleanup.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)), _free_port()
        Path(profile, "user.js").write_text(f'user_pref("marionette.port", {port});')
        _start(cleanup, "firefox-esr", "--headless", "--marionette", "--profile", profile, stdout=subprocess.DEVNULL)
        connection = cleanup.enter_context(eventually(lambda: socket.create_connection(("127.0.0.1", port))))
        stream = cleanup.enter_context(connection.makefile("rb"))

        def receive():
            return json.loads(stream.read(int(b"".join(iter(lambda: stream.read(1) or b":", b":")))))

        def command(name, **parameters):
            message = json.dumps([0, 1, f"WebDriver:{name}", parameters]).encode()
            connection.sendall(b"%d:%s" % (len(message), message))
            _, _, error, result = receive()
            if error:
                raise DriverError(error["message"])
            return result.get("value")

        receive()  # its greeting
        command("NewSession")
        command("SetWindowRect", width=500, height=900)
        yield Browser(command)


_ROUTES = {
    "Navigate": "url",
    "ExecuteScript": "execute/sync",
    "ElementClick": "element/{id}/click",
    "ElementSendKeys": "element/{id}/value",
}


@contextmanager
def webkit():
    """Safari's engine, in WebKitGTK's own small browser."""
    need(shutil.which("WebKitWebDriver") and shutil.which("Xvfb"), "WebKit (webkit2gtk-driver and xvfb)")
    with ExitStack() as cleanup:
        screen = _start(cleanup, "Xvfb", "-displayfd", "1", "-nolisten", "tcp", stdout=subprocess.PIPE, text=True)
        port = _free_port()
        _start(cleanup, "env", f"DISPLAY=:{screen.stdout.readline().strip()}", "WebKitWebDriver", f"--port={port}")
        driver = cleanup.enter_context(httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=90))

        def post(route, parameters):
            answer = driver.post(route, json=parameters)
            if answer.is_error:
                raise DriverError(answer.text)
            return answer.json()["value"]

        session = f"/session/{eventually(lambda: post('/session', {'capabilities': {}}))['sessionId']}"
        cleanup.callback(driver.delete, session)
        yield Browser(lambda name, **parameters: post(f"{session}/{_ROUTES[name].format(**parameters)}", parameters))
