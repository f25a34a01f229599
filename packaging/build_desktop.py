"""Build this system's download into dist/, from the Hardwon that is installed in this Python: `make desktop`."""

import platform
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

from icons import icon

HERE = Path(__file__).resolve().parent
WORK = HERE.parent / "build" / f"desktop-{sys.platform}"
DIST = HERE.parent / "dist"
VERSION = version("hardwon")


def freeze():
    icon(256).save(WORK / "icon.png")
    icon(256).save(WORK / "icon.ico")
    options = ["--noconfirm", "--clean", "--log-level", "WARN", "--workpath", WORK, "--distpath", WORK]
    subprocess.run([sys.executable, "-m", "PyInstaller", *options, HERE / "desktop.spec"], check=True)


def self_test():
    program = {"win32": "Hardwon/Hardwon.exe", "darwin": "Hardwon.app/Contents/MacOS/Hardwon"}.get(sys.platform)
    report = WORK / "self-test.txt"
    report.write_text("The program didn't start.", encoding="utf-8")
    subprocess.run([WORK / (program or "Hardwon/hardwon"), "--self-test", report], check=True, timeout=300)
    if faults := report.read_text(encoding="utf-8"):
        raise SystemExit(faults)


def windows_installer():
    from installer import build_installer

    return build_installer(WORK, VERSION, DIST)


def macos_disk_image():
    image, contents = DIST / f"Hardwon-{VERSION}-macos-{platform.machine()}.dmg", WORK / "image"
    shutil.rmtree(contents, ignore_errors=True)
    shutil.copytree(WORK / "Hardwon.app", contents / "Hardwon.app", symlinks=True)
    (contents / "Applications").symlink_to("/Applications")
    subprocess.run(["hdiutil", "create", "-ov", "-volname", "Hardwon", "-srcfolder", contents, image], check=True)
    return image


def linux_archive():
    return shutil.make_archive(DIST / f"Hardwon-{VERSION}-linux-{platform.machine()}", "gztar", WORK, "Hardwon")


def main():
    for folder in (WORK, DIST):
        folder.mkdir(parents=True, exist_ok=True)
    freeze()
    self_test()
    if "--unpacked" not in sys.argv:
        download = Path(
            {"win32": windows_installer, "darwin": macos_disk_image, "linux": linux_archive}[sys.platform]()
        )
        print(f"{download}: {download.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
