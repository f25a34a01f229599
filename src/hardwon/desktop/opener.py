"""Opening an address or a file in the person's own program for it."""

import os
import subprocess
import sys


def open_outside(target: str) -> None:
    """Raises OSError where the system has no way to."""
    if sys.platform == "win32":
        os.startfile(target)
    else:
        # PyInstaller points this at the libraries in the download, which would break the system's browser.
        libraries = {"LD_LIBRARY_PATH": os.environ.get("LD_LIBRARY_PATH_ORIG", "")} if hasattr(sys, "frozen") else {}
        command = ["open" if sys.platform == "darwin" else "xdg-open", target]
        subprocess.Popen(command, env={**os.environ, **libraries}, start_new_session=True)
