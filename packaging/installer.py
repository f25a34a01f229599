"""The Windows installer, from the folder that PyInstaller built. NSIS runs on Windows and on Linux."""

import os
import subprocess
from pathlib import Path


def build_installer(work, version, dist):
    installer = dist / f"Hardwon-{version}-windows-setup.exe"
    values = {"VERSION": version, "SOURCE": work / "Hardwon", "ICON": work / "icon.ico", "OUTPUT": installer}
    if os.name != "nt":
        values["TARGET"] = "amd64-unicode"  # which Wine runs without 32-bit libraries. NSIS for Windows lacks it.
    script = Path(__file__).resolve().with_name("installer.nsi")
    subprocess.run(["makensis", "-V2", *(f"-D{name}={value}" for name, value in values.items()), script], check=True)
    return installer
