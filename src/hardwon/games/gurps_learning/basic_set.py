"""The skills of the Basic Set, which are known by name without being listed."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from hardwon.core.names import fold, look_up, split_bracket, tidy
from hardwon.games.gurps_learning.rules import GurpsRules

PERCEPTION = "Per"  # the Basic Set's name for the attribute that `defaults.perception` stands in for


class BasicSkill(NamedTuple):
    name: str
    attribute: str
    difficulty: str


@cache
def basic_skills() -> dict[str, BasicSkill]:
    """By folded name."""
    tables = tomllib.loads(files(__package__).joinpath("basic_set.toml").read_text(encoding="utf-8"))
    return {
        fold(name): BasicSkill(name, attribute, difficulty)
        for attribute, by_difficulty in tables.items()
        for difficulty, names in by_difficulty.items()
        for name in names
    }


def without_specialization(name: str) -> str:
    return name.partition(" (")[0]


def without_tech_level(name: str) -> str:
    return tidy(re.sub(r"(?i)(?<=.)/TL(?![a-z])[^\s(]*", "", name))


def basic_skill(rules: GurpsRules, typed: str) -> BasicSkill | None:
    """The skill with this name, which may have a tech level and a specialization. The table's own list comes first."""
    if rules.edition < 2:
        return None
    general, specialization = split_bracket(without_tech_level(typed))
    basic = basic_skills().get(fold(general))
    name = (basic.name if basic else general) + specialization
    if basis := look_up(rules.skills, general) or basic:
        attribute = rules.defaults.perception if basis.attribute == PERCEPTION else basis.attribute
        return BasicSkill(name, attribute, basis.difficulty)
    return None
