"""See that nobody needs a compiler: every dependency has a wheel for each system and each Python that Hardwon claims.

The Pythons are those in pyproject.toml's classifiers. `make check-wheels` runs this.
"""

import os
import re
import subprocess
import sys
from itertools import product
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PYTHONS = re.findall(r"Python :: (3\.\d+)", (ROOT / "pyproject.toml").read_text(encoding="utf-8"))
SYSTEMS = {
    "Windows": "x86_64-pc-windows-msvc",
    "Windows on ARM": "aarch64-pc-windows-msvc",
    "macOS": "aarch64-apple-darwin",
    "macOS on Intel": "x86_64-apple-darwin",
    "Linux": "x86_64-manylinux_2_28",
    "Linux on ARM": "aarch64-manylinux_2_28",
}


def fault(python, system, extras):
    """Why the pinned versions can't be installed there from wheels alone, if they can't."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "--system-certs", "--quiet", "pyproject.toml"]
    command += ["--constraints", "constraints.txt", "--only-binary", ":all:", *(f"--extra={name}" for name in extras)]
    command += ["--python-version", python, "--python-platform", system]
    settings = {**os.environ, "MACOSX_DEPLOYMENT_TARGET": "14.0"}
    done = subprocess.run(command, cwd=ROOT, env=settings, capture_output=True, encoding="utf-8")
    return done.stderr if done.returncode else None


def main():
    """Extras to check as well may be named as arguments."""
    faults = [
        f"{name}, Python {python}:\n{found}"
        for python, (name, system) in product(PYTHONS, SYSTEMS.items())
        if (found := fault(python, system, sys.argv[1:]))
    ]
    if faults or not PYTHONS:
        raise SystemExit("\n".join(faults) or "pyproject.toml names no Python.")
    print(f"Every dependency has wheels for Python {', '.join(PYTHONS)} on {', '.join(SYSTEMS)}.")


if __name__ == "__main__":
    main()
