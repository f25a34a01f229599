"""What deploy/ would run in containers, run without them: the same command, settings and Caddyfile."""

import json
import os
import re
import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path

import yaml
from playwright.sync_api import expect

from tests.namespaces import lone_host
from tests.needs import need

ROOT = Path(__file__).parents[2]
DEPLOY = ROOT / "deploy"
DOMAIN = "table.localhost"  # for which Caddy is its own certificate authority
PATIENCE_MS = 60_000

FIRST_EVENT = """feed => new Promise((resolve, reject) => {
  const source = new EventSource(feed);
  window.firstEvent = new Promise((heard) => (source.onmessage = (event) => heard(JSON.parse(event.data))));
  source.onopen = resolve;
  source.onerror = reject;
})"""


def instructions(keyword):
    return re.findall(rf"^{keyword} (.*)", (DEPLOY / "Dockerfile").read_text(encoding="utf-8"), re.MULTILINE)


def environment(service, data):
    """A service's settings when .env holds only DOMAIN, with /data in a folder of the test's."""
    compose = (DEPLOY / "compose.yaml").read_text(encoding="utf-8")
    compose = re.sub(r"\${\w+:-(.*?)}", r'"\1"', re.sub(r"\${DOMAIN.*?}", DOMAIN, compose))
    of_image = dict(pair.split("=") for line in instructions("ENV") for pair in line.split())
    settings = {**of_image, **yaml.safe_load(compose)["services"][service]["environment"]}
    return {
        **os.environ,
        "HOME": str(data),
        **{name: value.replace("/data", str(data)) for name, value in settings.items()},
    }


def play_through_caddy(programs, folder):
    """A visitor begins a campaign over HTTPS and hears its feed. `programs` is the folder that holds `hardwon`."""
    need(shutil.which("caddy"), "Caddy")
    expect.set_options(timeout=PATIENCE_MS)
    [command] = map(json.loads, instructions("CMD"))
    [health_check] = (json.loads(line.removeprefix("CMD ")) for line in instructions("HEALTHCHECK"))
    ours = environment("hardwon", folder)
    proxys = {**environment("caddy", folder), "HARDWON_ADDRESS": "127.0.0.1:8420", "XDG_CONFIG_HOME": str(folder)}
    with ExitStack() as cleanup:
        host = lone_host(cleanup, folder)

        def run(program, *words):
            done = subprocess.run(
                [*host.inside, programs / program, *words], env=ours, check=True, stdout=subprocess.PIPE
            )
            return done.stdout.decode().strip()

        proxy = ("caddy", "run", "--config", DEPLOY / "Caddyfile")
        caddy = cleanup.enter_context(host.running(*proxy, env=proxys, stderr=subprocess.STDOUT))
        page = host.browser(ignore_https_errors=True)
        page.set_default_timeout(PATIENCE_MS)
        with host.running(programs / command[0], *command[1:], env=ours, cwd=folder) as server:
            assert any("Ctrl-C" in line for line in server.stdout)
            assert any("certificate obtained" in line for line in caddy.stdout)
            run(*health_check)
            page.goto(f"http://{DOMAIN}/")
            assert page.url == f"https://{DOMAIN}/"
            page.get_by_role("link", name="New campaign").click()
            page.get_by_label("Its name").fill("Deep Six")
            page.get_by_text("Wanderstar").click()
            page.get_by_role("button", name="Create").click()
            link = page.get_by_label("The GM's link").input_value()
            assert link.startswith(f"https://{DOMAIN}/join/")
            assert [cookie["secure"] for cookie in page.context.cookies()] == [True]

            page.evaluate(FIRST_EVENT, f"/api/v1/campaigns/{page.url.split('/')[4]}/feed")
            run("hardwon", "add", "Mara")
            assert "Mara" in page.evaluate("firstEvent")["text"]

            page.goto(f"https://{DOMAIN}/join/{run('hardwon', 'token', '--owner')}")
            expect(page.get_by_text("a visitor's")).to_be_visible()
        assert len(list((folder / "backups").iterdir())) == 1  # made as it stopped, at the latest

        assert page.evaluate("async link => (await fetch(link)).status", link) == 502
        fault = next(line for line in caddy.stdout if '"status":502' in line)
        assert link.rpartition("/")[2] not in fault
