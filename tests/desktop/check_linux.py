"""The Linux download, unpacked and used: `make check-desktop`."""

import shutil
from pathlib import Path

from tests.desktop import evening

DIST = Path(__file__).resolve().parents[2] / "dist"


def test_the_download_plays_an_evening_without_python(computer):
    archive = max(DIST.glob("Hardwon-*-linux-*.tar.gz"), key=lambda file: file.stat().st_mtime)
    shutil.unpack_archive(archive, computer.folder / "My programs")
    command = ["env", f"PATH={computer.folder / 'bin'}", computer.folder / "My programs/Hardwon/hardwon"]
    program = computer.start(*command)
    with evening.owner_at(computer.next_opened()) as home:
        mara = evening.begin(home)
        mara.press("Piloting: failure")
        evening.play_to_the_end(mara, computer.data, computer.folder)
        evening.look_at_every_part(home)

    assert computer.start(*command).wait(120) == 0
    with evening.owner_at(computer.next_opened()) as again:
        assert "Deep Six" in again.text and len(computer.windows()) == 1
    computer.press("Stop")
    assert program.wait(60) == 0
    assert "Traceback" not in (computer.data / "hardwon-log.txt").read_text()
