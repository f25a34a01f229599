"""A Wine prefix that stands in for Windows 10."""

import os
import subprocess

# Windows has this function and Wine 8 lacks it. Wheels that are written in Rust need it.
PROCESS_PRNG = """
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) { return SystemFunction036(data, size); }
"""


class Prefix:
    def __init__(self, folder, **settings):
        self.folder = folder
        no_downloads = "mscoree,mshtml,winemenubuilder.exe="
        self.env = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
        self.env |= {"WINEPREFIX": str(folder), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": no_downloads, **settings}

    def __enter__(self):
        library = self.folder / "drive_c/windows/system32/bcryptprimitives.dll"
        if not library.exists():
            self.folder.mkdir(parents=True, exist_ok=True)
            self.run("wineboot", "--init")
            self.run("wine", "winecfg", "-v", "win10")
            self.run("wineserver", "--wait")
            self.run("x86_64-w64-mingw32-gcc", "-shared", "-xc", "-", "-o", library, "-ladvapi32", typed=PROCESS_PRNG)
        return self

    def __exit__(self, *_):
        subprocess.run(["wineserver", "--kill"], env=self.env)  # this prefix's programs, and no others

    def run(self, *command, typed="", seconds=None):
        # Python under Wine takes only pipes and terminals for its standard streams.
        streams = {"input": typed, "capture_output": True, "text": True, "errors": "replace"}
        done = subprocess.run(command, env=self.env, timeout=seconds, **streams)
        if done.returncode:
            raise RuntimeError(f"{command} failed with {done.returncode}:\n{done.stdout}{done.stderr}")
        return done.stdout
