"""The games. Each is a folder with a `GAME` and a `rules.toml`, and is found by the folder's name."""

import pkgutil
import tomllib
from collections.abc import Mapping
from importlib import import_module, resources
from types import ModuleType
from typing import Any

from hardwon.core.game import AnyGame
from hardwon.core.names import slug, unknown
from hardwon.core.refusal import refusal
from hardwon.core.rules import Rulebook


def names() -> list[str]:
    return sorted(slug(folder.name) for folder in pkgutil.iter_modules(__path__) if folder.ispkg)


def defaults(name: str) -> Rulebook:
    """A game's rules as this release ships them."""
    if slug(name) not in names():
        raise unknown("game", name, names())
    folder = _folder(slug(name))
    document = tomllib.loads(resources.files(folder).joinpath("rules.toml").read_text(encoding="utf-8"))
    return Rulebook.read(folder.GAME, document)


def stored(name: str, edition: int, rules: Mapping[str, Any]) -> Rulebook:
    """The rules that a campaign began with."""
    if name not in names() or edition > _folder(name).GAME.edition:
        raise refusal("invalid", f"This release doesn't know edition {edition} of {name}. Please upgrade Hardwon.")
    return Rulebook.read(_folder(name).GAME, rules)


def part(game: AnyGame, module: str) -> ModuleType:
    """A module of a game's folder that is loaded only when needed, such as its `demo`."""
    return import_module(f"{__name__}.{type(game).__module__.split('.')[2]}.{module}")


def _folder(name: str) -> ModuleType:
    return import_module(f"{__name__}.{name.replace('-', '_')}")
