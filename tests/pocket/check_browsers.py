"""The pocket in Firefox, and in Safari's engine."""

import pytest

from tests import webdriver
from tests.pocket.host import Host

_FIND = """const [selector, text] = arguments;
    const page = document.querySelector("iframe").contentDocument;
    const fits = (each) => each.getClientRects().length && each.textContent.includes(text);
    const found = [...page.querySelectorAll(selector)].find(fits);"""
_MARKED = "return performance.getEntriesByName('settled').length || document.getElementById('fault')?.innerText"


def sees(browser, selector, text=""):
    webdriver.eventually(lambda: browser.run(f"{_FIND} return Boolean(found)", selector, text))


def click(browser, selector, text=""):
    script = f"{_FIND} return page.readyState === 'complete' && Boolean(found) && !found.click()"
    webdriver.eventually(lambda: browser.run(script, selector, text))


def start(browser, address):
    browser.goto("about:blank")
    browser.goto(address)
    webdriver.eventually(lambda: browser.run(_MARKED.replace("settled", "started")))
    assert webdriver.eventually(lambda: browser.run(_MARKED)) == 1


@pytest.mark.parametrize("launch", [webdriver.firefox, webdriver.webkit])
def test_a_session_is_played_offline_across_a_reload(launch, monkeypatch):
    monkeypatch.setattr(webdriver, "PATIENCE_SECONDS", 180)  # for the snapshot, on a busy machine
    with Host(under="/hardwon/") as host, launch() as browser:
        start(browser, host.address)
        host.is_reachable = False
        click(browser, "button", "Wanderstar")
        click(browser, "a", "Start session")
        click(browser, "button", "Start a session")
        click(browser, "main a[href$='/characters/id-2']")
        click(browser, ".nameplate ~ .subtabs a", "Sheet")
        click(browser, "[aria-label='Piloting: failure']")
        sees(browser, "#chat-lines li", "Piloting: failure")

        start(browser, host.address)
        sees(browser, "#chat-lines li", "Piloting: failure")
        click(browser, "[aria-label='Piloting: success']")
        sees(browser, "#chat-lines li", "Piloting: success")
        click(browser, ".subtabs a", "Plan")
        click(browser, "main a[href*='/forecast']")
        sees(browser, "#outlook svg")
    assert not host.missed
