"""What a worker imports first. A snapshot of Python's memory has this done already."""

import gc
from pathlib import Path

from hardwon.pocket.interruption import LaterModules

_BUILT = Path(__file__).parents[2]  # the folder that packaging/pocket_bundles.py fills

gc.set_threshold(200_000)  # loading makes many objects and little garbage
later_modules = LaterModules((_BUILT / "later-modules.txt").read_text(encoding="utf-8").split())

from hardwon.pocket.site import Site  # noqa: E402 (it may ask for a later module)

site = Site(Path("/ledger"), _BUILT)
