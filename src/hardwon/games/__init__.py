"""The games. Each is a folder with a `GAME` and a `rules.toml`, or one game file that the folder `custom` plays."""

import pkgutil
import tomllib
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from hardwon.core.game import AnyGame
from hardwon.core.names import slug, unknown
from hardwon.core.refusal import refusal
from hardwon.core.rulebook import Rulebook
from hardwon.core.rules import LATEST_EDITION

_HERE = Path(__file__).parent


def names() -> list[str]:
    return sorted({*_folder_names(), *shipped_files()})


def shipped_files() -> dict[str, Path]:
    """The game files that come with Hardwon, by name."""
    return {file.stem: file for file in sorted(_HERE.glob("custom/shipped/*.toml"))}


def defaults(name: str, advice: str = "") -> Rulebook:
    """A game's rules as this release ships them. `advice` ends the refusal of an unknown name."""
    if slug(name) not in names():
        raise unknown("game", name, names(), advice)
    name = slug(name)
    if file := shipped_files().get(name):
        return defined(_document(file), name)
    return _newest(_folder(name).GAME, _document(_HERE / name.replace("-", "_") / "rules.toml"))


def defined(document: Mapping[str, Any], name: str = "") -> Rulebook:
    """The rules that a game file makes. Unless a `name` is given, the game goes by the one in the file."""
    return _newest(_file_game(name), document)


def stored(name: str, edition: int, rules: Mapping[str, Any]) -> Rulebook:
    """The rules that a campaign began with. Only those of a game file have a `format`."""
    game: AnyGame | None = None
    if "format" in rules:
        game = _file_game(name)
    elif name in _folder_names():
        game = _folder(name).GAME
    if game is None or edition > LATEST_EDITION:
        raise refusal("invalid", f"This release doesn't know edition {edition} of {name}. Please upgrade Hardwon.")
    return Rulebook.read(game, rules)


def part(game: AnyGame, module: str) -> ModuleType:
    """A module of a game's folder that is loaded only when needed, such as its `demo`."""
    folder = type(game).__module__.split(".")[2]
    if (folder, module) == ("custom", "demo"):
        module = f"shipped.{game.name.replace('-', '_')}"
    return import_module(f"{__name__}.{folder}.{module}")


def _newest(game: AnyGame, document: Mapping[str, Any]) -> Rulebook:
    """A new campaign gets the latest rulings. Stored rules without the key `edition` are the first release's."""
    return Rulebook.read(game, {"edition": LATEST_EDITION, **document})


def _file_game(name: str) -> AnyGame:
    from hardwon.games.custom.game import FileGame  # only a game file needs it, and start-up time matters

    return FileGame(name)


@cache
def _folder_names() -> frozenset[str]:
    return frozenset(slug(folder.name) for folder in pkgutil.iter_modules(__path__) if folder.ispkg) - {"custom"}


def _folder(name: str) -> ModuleType:
    return import_module(f"{__name__}.{name.replace('-', '_')}")


def _document(file: Path) -> dict[str, Any]:
    return tomllib.loads(file.read_text(encoding="utf-8"))
