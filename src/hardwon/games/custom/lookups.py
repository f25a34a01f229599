"""Lookups in a game file that its checker and its game share."""

from collections.abc import Iterable
from typing import TypeVar

from hardwon.core.names import fold, look_up, slug, split_bracket
from hardwon.core.traits import Trait
from hardwon.games.custom.definition import GameFile, KindRules, Marks, Need, Reward, Span, TraitRules
from hardwon.games.custom.values import ASK

N = TypeVar("N", bound=Need)


def as_list(needs: N | list[N]) -> list[N]:
    return needs if isinstance(needs, list) else [needs]


def every_need(rules: GameFile) -> list[Need]:
    return [
        *(need for kind in rules.kinds.values() for need in (*as_list(kind.needs), *as_list(kind.special_prices))),
        *(need for own in rules.traits.values() for need in as_list(own.needs)),
    ]


def uses_points(rules: GameFile) -> bool:
    """Whether anything gives points, costs them or follows from them."""
    end = rules.session_end
    kinds = rules.kinds.values()
    for_kinds = (kind.price or kind.price_varies or kind.marks.price or kind.marks.points for kind in kinds)
    from_play = end.attendance, end.questions, end.group_questions, *(each.points for each in rules.rolls.values())
    return any((rules.creation_points, rules.level, rules.title, *for_kinds, *from_play))


def among(name: str, names: Iterable[str]) -> bool:
    return slug(name) in map(slug, names)


def is_for(rule: Need | Reward, trait: str) -> bool:
    return not rule.only or fold(trait) in map(fold, rule.only)


def rung(kind: KindRules, level: int | str) -> int | None:
    """A level as the file writes it, as a number. None if the kind has no such level."""
    if isinstance(kind.levels, list):
        return next((at for at, name in enumerate(kind.levels) if slug(name) == slug(str(level))), None)
    if kind.levels == "none":
        return level if level in (0, 1) and isinstance(level, int) else None
    return level if isinstance(level, int) and level >= kind.lowest else None


def is_asked(kind: KindRules, start: int | str | None) -> bool:
    """Whether a starting level is left for each character to give. Only numbered levels can be."""
    return kind.levels == "numbers" and isinstance(start, str) and slug(start) == ASK


def family_start(kind: KindRules, name: str) -> int | str | None:
    """The starting level that `families` gives an unlisted trait."""
    if not kind.families:
        return None
    family, bracket = split_bracket(name)
    own = look_up(kind.families, family + bracket)
    return look_up(kind.families, family) if own is None else own


def bounds(span: Span, kind: KindRules) -> tuple[int | None, int | None]:
    """A span's lowest and highest level, as numbers. None where it is open."""
    low, high = span.from_level, span.up_to_level
    return None if low is None else rung(kind, low), None if high is None else rung(kind, high)


def within(span: Span, kind: KindRules, level: int) -> bool:
    low, high = bounds(span, kind)
    return (low is None or level >= low) and (high is None or level <= high)


def top(kind: KindRules, own: TraitRules | None = None) -> int | None:
    cap = own.cap if own and own.cap is not None else kind.cap
    if cap is not None:
        return rung(kind, cap)
    if isinstance(kind.levels, list):
        return len(kind.levels) - 1
    return 1 if kind.levels == "none" else None


def most_marks(marks: Marks) -> int | None:
    return marks.most or (1 if marks.enough is None else None)


def takes_no_marks(marks: Marks) -> bool:
    return marks.enough == 0 and not marks.tallies


def rewards(rules: GameFile, trait: Trait, outcome: str) -> dict[str, Reward]:
    """What this outcome may give for this trait."""
    return {
        name: reward
        for name, reward in rules.rolls.items()
        if among(outcome, reward.outcomes or [name])
        and among(trait.kind, reward.kinds or [trait.kind])
        and is_for(reward, trait.id)
        and trait.id not in map(fold, reward.excepted)
    }


def counted_tallies(rules: GameFile) -> list[str]:
    """The tallies that become something."""
    marks = (kind.marks for kind in rules.kinds.values())
    return [name for each in marks for name in (each.tallies or {}) | (each.or_tallies or {})]


def tallies(rules: GameFile) -> list[str]:
    """The names of the game's tallies."""
    given = [reward.tally for reward in rules.rolls.values() if reward.tally]
    return list(dict.fromkeys(map(slug, given + counted_tallies(rules))))
