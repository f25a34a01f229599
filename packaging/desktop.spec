# What PyInstaller puts in a download. build_desktop.py runs it, beside the icon that it has drawn.
import sys
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

ICON = str(Path(workpath).parent / "icon.png")
NAME = "hardwon" if sys.platform == "linux" else "Hardwon"


def is_served(module):
    return not module.startswith(("hardwon.cli", "hardwon.pocket", "hardwon.__main__"))


analysis = Analysis(
    [find_spec("hardwon.desktop.__main__").origin],
    # Games, pages and routes are found by looking, so no import statement names them.
    hiddenimports=[*collect_submodules("hardwon", is_served, on_error="raise"), *collect_submodules("chardet")],
    datas=[
        *collect_data_files("hardwon"),
        *collect_data_files("chardet"),
        *collect_data_files("hardwon.store", include_py_files=True, includes=["migrations/**/*.py"]),
        *copy_metadata("hardwon", recursive=True),  # with every dependency's licence
        (ICON, "hardwon/desktop"),
    ],
    excludes=["PIL", "setuptools", "pkg_resources", "sqlalchemy.testing"],  # here only to build with
    module_collection_mode={"hardwon": "pyz+py"},  # fields' help is read from the source
)
program = EXE(PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name=NAME, console=False, icon=ICON)
folder = COLLECT(program, analysis.binaries, analysis.datas, name="Hardwon")
if sys.platform == "darwin":
    BUNDLE(folder, name="Hardwon.app", icon=ICON, bundle_identifier="org.hardwon.desktop", version=version("hardwon"))
