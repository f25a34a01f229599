"""One desktop program at a time. A second launch asks the first to show itself, by leaving a file for it."""

import time
from pathlib import Path

from filelock import FileLock, Timeout

PATIENCE_SECONDS = 30


class SingleInstance:
    def __init__(self, folder: Path) -> None:
        self._lock = FileLock(folder / "desktop.lock")  # the system frees it, however the program ends
        self._request = folder / "desktop.show"

    def claim(self) -> bool:
        """Whether this launch is the one to run. If not, the running one has taken over the request."""
        self._request.touch()
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self._request.exists():
            try:
                self._lock.acquire(timeout=0.1)  # the other may be on its way out
            except Timeout:
                if time.monotonic() > deadline:
                    raise
            else:
                self._request.unlink(missing_ok=True)
                return True
        return False

    def take_request(self) -> bool:
        """Whether there has been another launch since the last call."""
        try:
            self._request.unlink()
        except (FileNotFoundError, PermissionError):  # on Windows, the launch may still have the file open
            return False
        return True
