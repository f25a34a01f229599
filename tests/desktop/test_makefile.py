import shutil
import subprocess
import sys
from pathlib import Path

from tests.needs import need

ROOT = Path(__file__).resolve().parents[2]


def test_a_python_that_is_too_old_is_named_and_leaves_no_venv(tmp_path):
    need(shutil.which("make"), "make")
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.version_info = (3, 9, 2)")
    command = ["env", f"PYTHONPATH={tmp_path}", "make", "run", f"PYTHON={sys.executable}"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert done.returncode and "needs Python 3.11 or later" in done.stderr and " is 3.9." in done.stderr
    assert not (tmp_path / ".venv").exists()
