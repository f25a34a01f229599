"""Ending a request that this worker can't answer as it is, so that its scripts can see to that and ask again."""

import sys
from collections.abc import Collection
from importlib import invalidate_caches
from typing import Literal


class Interruption(BaseException):
    """Not an Exception, so that no error page and no `except ImportError` catches it on its way out."""

    def __init__(self, need: Literal["forecast", "modules"]) -> None:
        super().__init__(need)
        self.need = need


class LaterModules:
    """An import hook for the modules that few pages use, which are unpacked only when one is wanted."""

    def __init__(self, names: Collection[str]) -> None:
        self._names = set(names)
        sys.meta_path.append(self)

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name in self._names:
            raise Interruption("modules")

    def have_arrived(self) -> None:
        self._names.clear()
        invalidate_caches()
