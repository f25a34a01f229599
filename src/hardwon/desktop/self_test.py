"""What a build runs last, to see that the download lacks no module."""

import pkgutil
import traceback
from importlib import import_module
from pathlib import Path

import hardwon

_IMPORTED_LATE = ("alembic.command", "chardet", "icepool", "openpyxl", "segno")


def run(report: str) -> None:
    """Write the faults to a file, since a program with a window has no terminal."""
    found = (module.name for module in pkgutil.walk_packages(hardwon.__path__, "hardwon."))
    faults = []
    for name in ("hardwon.discord.client", *_IMPORTED_LATE, *found):
        try:
            if not name.startswith(("hardwon.cli", "hardwon.pocket", "hardwon.__main__")):
                import_module(name)
        except Exception:
            faults.append(traceback.format_exc())
    Path(report).write_text("\n".join(faults), encoding="utf-8")
