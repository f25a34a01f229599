"""Install Hardwon as a user would, in a fresh environment outside the checkout, and see that all of it is there.

python .ci/check_install.py         a wheel built from this checkout
python .ci/check_install.py --git   the latest commit, by a git+file:// URL
"""

import io
import json
import os
import re
import subprocess
import sys
import tempfile
import urllib.request
import venv
import zipfile
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def run(*command, folder):
    done = subprocess.run([*map(str, command)], cwd=folder, capture_output=True, encoding="utf-8", timeout=400)
    if done.returncode:
        raise SystemExit(f"{command} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def install(folder, from_git):
    if from_git:
        source = f"git+{ROOT.as_uri()}"
    else:
        run(sys.executable, "-m", "build", "--outdir", folder, ROOT, folder=folder)  # by way of the sdist
        [source] = folder.glob("*.whl")
    venv.create(folder / "venv")
    programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
    pip = (sys.executable, "-m", "pip", "--python", folder / "venv")
    run(*pip, "install", "--no-compile", "--constraint", ROOT / "constraints.txt", source, folder=folder)
    return programs / "hardwon"


@contextmanager
def serving(hardwon, folder):
    """The owner's sign-in link."""
    with subprocess.Popen([hardwon, "serve", "--port", "0"], cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield next(link[0] for line in server.stdout if (link := re.search(r"http://\S+/join/\w+", line)))
        finally:
            server.terminate()


def check_pages(link, campaign):
    browser = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor())
    site = link.partition("/join/")[0]

    def get(path):
        with browser.open(site + path, timeout=60) as answer:  # any error status raises
            return answer.read()

    assert b"Deep Six" in get(link.removeprefix(site))
    seen, ahead = set(), {f"/c/{campaign}", "/docs"}
    for _ in range(2):
        seen |= ahead
        pages = b"".join(map(get, sorted(ahead))).decode(errors="replace")
        ahead = set(re.findall(r'(?:href|src)="(/[^"#?]*)"', pages)) - seen
    assert {"/static/hardwon.css", "/static/hardwon.js"} <= seen
    manifest = json.loads(get("/foundry/module.json"))
    module = zipfile.ZipFile(io.BytesIO(get(manifest["download"].removeprefix(site))))
    assert {"module.json", *manifest["esmodules"]} <= set(module.namelist())
    return len(seen)


def main():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        os.environ["HARDWON_DB"] = str(folder / "ledger.db")
        os.environ.pop("PYTHONPATH", None)
        hardwon = install(folder, "--git" in sys.argv)
        assert "Deep Six" in run(hardwon, "demo", folder=folder)
        campaign = json.loads(run(hardwon, "new", "Deep Six", "--game", "wanderstar", "--json", folder=folder))
        run(hardwon, "add", "Mara", folder=folder)
        run(hardwon, "pace", "--runs", "10", "--svg", "pace.svg", folder=folder)
        with serving(hardwon, folder) as link:
            count = check_pages(link, campaign["id"])
    print(f"The installed copy plays the demo, and serves {count} pages and files and the Foundry module.")


if __name__ == "__main__":
    main()
