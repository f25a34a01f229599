"""Compile the pocket's Python, and sort it by when it is needed. build_pocket.py runs this under Pyodide.

A phone is slow to compile, and bytecode must come from the Python that will run it. What an ordinary evening imports
is found by playing one, and goes in first.bundle and the standard library's zip. The rest goes in later.bundle.
"""

import json
import marshal
import re
import sys
import zipfile
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import Path

INSTALLED, PACKAGES, OUT = Path("/installed"), Path("/packages"), Path("/out")
STANDARD_LIBRARY = next(path for path in sys.path if path.endswith(".zip"))
READS_ITS_DOCSTRINGS = ("hardwon", "pyodide", "_pyodide")
READS_ITS_SOURCE = re.compile(r"hardwon/|anyio/(\w+/)?__init__")  # for fields' help, and for lazy imports
NEVER_RUN = re.compile(
    r"^hardwon/(cli|desktop|discord|web/(api|foundry_module|server_pages))/"
    r"|^sqlalchemy/testing/|^alembic/(testing|templates)/"
    r"|^(bin|share)/|\.(pyi|pyx|pxd|pyc|c|h)$"
)


def files_in(folder):
    files = sorted(file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def module_name(path):
    """Of a module's file, or else of the package that holds the file."""
    *folders, file = path.split("/")
    is_module = file.endswith((".py", ".pyc", ".so")) and not file.startswith("__init__.")
    return ".".join([*folders, file.partition(".")[0]] if is_module else folders)


def bytecode(source, path):
    optimize = 0 if path.partition("/")[0] in READS_ITS_DOCSTRINGS else 2
    code = compile(source, path, "exec", dont_inherit=True, optimize=optimize)
    return MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8) + marshal.dumps(code)  # 1: never compared with a source


def compiled(path, data):
    """A file's paths and contents in the browser."""
    if not path.endswith(".py"):
        return {path: data}
    code = bytecode(data, path)
    return {path: data, cache_from_source(path): code} if READS_ITS_SOURCE.match(path) else {f"{path}c": code}


def compile_packages():
    for path, data in files_in(INSTALLED).items():
        for name, contents in ({} if NEVER_RUN.search(path) else compiled(path, data)).items():
            (PACKAGES / name).parent.mkdir(parents=True, exist_ok=True)
            (PACKAGES / name).write_bytes(contents)


class ImportRecorder:
    """An import hook, since some packages take modules out of sys.modules again."""

    def __init__(self):
        self.names = set(sys.modules)
        sys.meta_path.insert(0, self)

    def find_spec(self, name, path, target=None):
        self.names.add(name)


async def modules_of_an_evening():
    """It leaves the compiled templates among the packages."""
    recorder = ImportRecorder()
    sys.path.insert(0, str(PACKAGES))
    from hardwon.pocket.rehearsal import rehearse
    from hardwon.pocket.site import Site

    (PACKAGES / "templates").mkdir()
    await rehearse(Site(Path("/ledger"), PACKAGES))
    return recorder.names


def split_standard_library(used):
    """Writes the zip, and gives the rest. It goes by whole packages, since Python can't import half from a zip."""
    rest = {}
    with zipfile.ZipFile(STANDARD_LIBRARY) as whole, zipfile.ZipFile(OUT / "pyodide/python_stdlib.zip", "w") as first:
        for path in (name for name in whole.namelist() if name.endswith(".py")):
            code = bytecode(whole.read(path), path)
            if module_name(path).partition(".")[0] in used:
                first.writestr(zipfile.ZipInfo(f"{path}c"), code)
            else:
                rest[f"{path}c"] = code
    return rest


def write_bundle(name, files):
    """pocket/shell/python.js reads it."""
    index = json.dumps([[path, len(data)] for path, data in files.items()]).encode()
    (OUT / name).write_bytes(len(index).to_bytes(4) + index + b"".join(files.values()))


async def main():
    compile_packages()
    used = await modules_of_an_evening()
    first, later = {}, split_standard_library(used)
    for path, data in files_in(PACKAGES).items():
        is_first = path.startswith(("hardwon", "templates/", "empty.db")) or module_name(path) in used
        (first if is_first else later)[path] = data
    later_modules = sorted(module_name(path) for path in later if path.endswith((".pyc", ".so")))
    write_bundle("first.bundle", {**first, "later-modules.txt": "\n".join(later_modules).encode()})
    write_bundle("later.bundle", later)


await main()  # noqa: F704 (Pyodide allows it)
