"""A character of a game file, and the level and title that follow from its points."""

from hardwon.core.character import Character
from hardwon.core.ladder import reached
from hardwon.core.points import Points
from hardwon.core.state import Party, State
from hardwon.games.custom.definition import CharacterLevel, GameFile, Titles


class Hero(Character, kw_only=True):
    taught: dict[str, bool] = {}  # traits with a lesson that no purchase has used
    tallies: dict[tuple[str, str], int] = {}  # by trait and tally
    overdue: dict[str, bool] = {}  # traits whose improvement waits for a die, and whether only the gain is missing
    develops_at_end: bool = False  # the GM has called for development at the end of its open session
    marked_without_level: dict[str, int] = {}  # traits with no level to improve from, and the entry that marked each


FileGameState = State[GameFile, Hero, Party]


def points_counted(hero: Hero, rule: CharacterLevel | Titles) -> Points:
    return hero.earned if rule.counts == "earned" else hero.spent


def level_of(hero: Hero, rule: CharacterLevel) -> int:
    points = points_counted(hero, rule)
    level = rule.start + points // rule.every if rule.every else reached(rule.at or (), points)
    return level if rule.cap is None else min(level, rule.cap)


def points_for_level(rule: CharacterLevel, level: int) -> Points | None:
    """The points at which a level begins. None if there is no such level."""
    if rule.cap is not None and level > rule.cap:
        return None
    if rule.every:
        return max(0, level - rule.start) * rule.every
    return rule.at[max(0, level - 1)] if rule.at and level <= len(rule.at) else None


def titles(rule: Titles) -> list[str]:
    return sorted(rule.at, key=rule.at.__getitem__)


def title_of(hero: Hero, rule: Titles) -> str | None:
    held = reached(sorted(rule.at.values()), points_counted(hero, rule))
    return titles(rule)[held - 1] if held else None


def next_title(hero: Hero, rule: Titles) -> str | None:
    return next((title for title in titles(rule) if rule.at[title] > points_counted(hero, rule)), None)


def level_and_title(rules: GameFile, hero: Hero) -> dict[str, int | str | None]:
    """The level and the title, as far as the game has them."""
    level: dict[str, int | str | None] = {"level": level_of(hero, rules.level)} if rules.level else {}
    return level | ({"title": title_of(hero, rules.title)} if rules.title else {})
