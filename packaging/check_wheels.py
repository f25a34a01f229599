"""See that nobody needs a compiler: every dependency has a wheel for each system and each Python that Hardwon claims.

The Pythons are those in pyproject.toml's classifiers, and the versions are the pinned ones: `make check-wheels`.
"""

import re
import subprocess
import sys
import tomllib
from itertools import product
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from packaging.markers import Marker
from packaging.utils import parse_wheel_filename

from packaging import tags

ROOT = Path(__file__).resolve().parent.parent
PYTHONS = re.findall(r"Python :: (3\.\d+)", (ROOT / "pyproject.toml").read_text(encoding="utf-8"))
USERS_EXTRAS = ("desktop", "discord", "postgres")


class System(NamedTuple):
    sys_platform: str
    platform_machine: str
    platforms: list[str]  # of the wheels that it takes


def _manylinux(machine):
    return [f"manylinux2014_{machine}", *(f"manylinux_2_{glibc}_{machine}" for glibc in range(5, 29))]


SYSTEMS = {
    "Windows": System("win32", "AMD64", ["win_amd64"]),
    "Windows on ARM": System("win32", "ARM64", ["win_arm64"]),
    "macOS": System("darwin", "arm64", [*tags.mac_platforms((14, 0), "arm64")]),
    "macOS on Intel": System("darwin", "x86_64", [*tags.mac_platforms((14, 0), "x86_64")]),
    "Linux": System("linux", "x86_64", _manylinux("x86_64")),
    "Linux on ARM": System("linux", "aarch64", _manylinux("aarch64")),
}


def locked_packages():
    """What any of the systems needs, each with its marker and its wheels."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "--system-certs", "--quiet", "pyproject.toml"]
    command += ["--constraints", "constraints.txt", "--universal", "--python-version", PYTHONS[0]]
    command += ["--format", "pylock.toml", *(f"--extra={name}" for name in USERS_EXTRAS)]
    return tomllib.loads(subprocess.check_output(command, cwd=ROOT, encoding="utf-8"))["packages"]


def is_needed(package, python, system):
    environment = {
        "python_version": python,
        "python_full_version": f"{python}.0",
        "sys_platform": system.sys_platform,
        "platform_machine": system.platform_machine,
        "os_name": "nt" if system.sys_platform == "win32" else "posix",
    }
    return "marker" not in package or Marker(package["marker"]).evaluate(environment)


def without_wheels(packages, python, system):
    version, abi = tuple(map(int, python.split("."))), f"cp{python.replace('.', '')}"
    taken = {
        *tags.cpython_tags(version, [abi], system.platforms),
        *tags.compatible_tags(version, abi, system.platforms),
    }
    for package in packages:
        files = (unquote(wheel["url"].rpartition("/")[2]) for wheel in package.get("wheels", []))
        if is_needed(package, python, system) and not any(parse_wheel_filename(file)[3] & taken for file in files):
            yield f"{package['name']} {package['version']}"


def main():
    packages = locked_packages()
    faults = [
        f"{package} has no wheel for Python {python} on {name}."
        for python, (name, system) in product(PYTHONS, SYSTEMS.items())
        for package in without_wheels(packages, python, system)
    ]
    if faults:
        raise SystemExit("\n".join(faults))
    print(f"All {len(packages)} dependencies have wheels for Python {', '.join(PYTHONS)} on {', '.join(SYSTEMS)}.")


if __name__ == "__main__":
    main()
