"""Build the Windows installer on Linux, for `make check-windows`.

It needs Debian's wine, wine64, nsis, xvfb and gcc-mingw-w64-x86-64-win32, and micromamba for a Windows Python.
"""

import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

from installer import build_installer
from wine import Prefix

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "build" / "wine"
PYTHON, PYTHON_VERSION = WORK / "python", "3.14"


def install_python():
    command = ["micromamba", "create", "--yes", "--quiet", "--prefix", PYTHON, "--platform", "win-64"]
    subprocess.run([*command, "-c", "conda-forge", f"python={PYTHON_VERSION}"], check=True)
    (PYTHON / "DLLs" / "_wmi.pyd").unlink()  # it crashes Wine 8, and Python does without it


def install_hardwon():
    command = [sys.executable, "-m", "uv", "pip", "install", "--system-certs", "--quiet", "--reinstall-package=hardwon"]
    command += ["--python-platform", "windows", "--python-version", PYTHON_VERSION, "--constraints", "constraints.txt"]
    subprocess.run([*command, "--target", PYTHON / "Lib/site-packages", ".[desktop,packaging]"], cwd=ROOT, check=True)


def main():
    needed = ("wine", "makensis", "xvfb-run", "x86_64-w64-mingw32-gcc", "micromamba")
    if missing := [program for program in needed if not shutil.which(program)]:
        raise SystemExit(f"Not installed: {', '.join(missing)}. {__doc__.splitlines()[-1]}")
    if not PYTHON.exists():
        install_python()
    install_hardwon()
    with Prefix(WORK / "prefix", WINEPATH=f"Z:{PYTHON};Z:{PYTHON}/Library/bin") as prefix:
        build = ["wine", PYTHON / "python.exe", ROOT / "packaging/build_desktop.py", "--unpacked"]
        prefix.run("xvfb-run", "--auto-servernum", *build)
    installer = build_installer(ROOT / "build/desktop-win32", version("hardwon"), ROOT / "dist")
    print(f"{installer}: {installer.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
