"""The Dockerfile's own install steps, in a fresh environment. It downloads packages, so it runs only when named."""

import os
import shutil
import subprocess
import sys

from tests.deploy.containers import ROOT, instructions, play_through_caddy


def test_the_images_steps_install_a_hardwon_that_serves(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    source, data, programs = tmp_path / "source", tmp_path / "data", tmp_path / "venv" / "bin"
    source.mkdir()
    data.mkdir()
    for *names, target in map(str.split, instructions("COPY")):
        for name in names:
            (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / target)
    subprocess.run([os.environ.get("HARDWON_TEST_PYTHON", sys.executable), "-m", "venv", programs.parent], check=True)
    monkeypatch.setenv("PATH", str(programs), prepend=os.pathsep)
    [install] = (step for step in instructions("RUN") if step.startswith("pip "))
    subprocess.run(install, shell=True, cwd=source, check=True)
    play_through_caddy(programs, data)
