"""What a purchase needs besides points, and what it uses up."""

from collections.abc import Iterator
from typing import NamedTuple, cast

from hardwon.core.journal import Journal
from hardwon.core.names import fold, listing, slug
from hardwon.core.points import Points, exact, show_points
from hardwon.core.refusal import Code, Problems, unmet
from hardwon.core.traits import Trait
from hardwon.games.custom import lookups
from hardwon.games.custom.definition import Need
from hardwon.games.custom.sheet import FileGameState, Hero, level_of, points_counted

LESSON, REST = " The GM can record a lesson.", " The GM can record a rest."


class Condition(NamedTuple):
    holds: bool
    wanted: str
    code: Code = "requirement"
    way_out: str = ""
    remedy: str | None = None


def problems(state: FileGameState, hero: Hero, trait: Trait, need: Need, step: str) -> Problems:
    conditions = [*_of_the_sheet(state, hero, need), *_of_play(state, hero, trait, need)]
    missing = [condition for condition in conditions if not condition.holds]
    if not need.any:
        yield from (unmet(each.code, f"{step} needs {each.wanted}.{each.way_out}", each.remedy) for each in missing)
    elif missing and missing == conditions:
        wanted, ways_out = listing((each.wanted for each in missing), "or"), "".join(each.way_out for each in missing)
        yield unmet(missing[0].code, f"{step} needs {wanted}.{ways_out}")


def _of_the_sheet(state: FileGameState, hero: Hero, need: Need) -> Iterator[Condition]:
    rules = state.rules
    for name, level in (need.traits or {}).items():
        other = state.rulebook.listed[fold(name)]
        kind, has = state.kind(other), state.level(hero, other)
        wanted = lookups.rung(rules.kinds[other.kind], level) or 0
        now = "" if kind.label(has) is None else f" ({hero.name} has {kind.label(has)})"
        yield Condition(has >= wanted, kind.words(other.name, wanted) + now)
    if need.level is not None and rules.level:
        has = level_of(hero, rules.level)
        yield Condition(has >= need.level, f"level {need.level} ({hero.name} is level {has})")
    if need.title and rules.title:
        title, at = next(each for each in rules.title.at.items() if slug(each[0]) == slug(need.title))
        points = points_counted(hero, rules.title)
        figures = f"{at} {rules.currency} {rules.title.counts}; {hero.name} has {show_points(points)}"
        yield Condition(points >= at, f"the title {title} ({figures})")


def _of_play(state: FileGameState, hero: Hero, trait: Trait, need: Need) -> Iterator[Condition]:
    """The marks, teacher, rest and closed session. A character that is being built with points needs none."""
    played = hero.status != "creation" or not state.rules.creation_points
    if wanted := _marks(need):
        holder = mark_holder(state, trait, need)
        has = hero.marks.get(holder.id, 0)
        count = "a mark" if wanted == 1 else f"{show_points(wanted)} marks"
        now = f" ({hero.name} has {show_points(has)})" if has else ""
        yield Condition(
            not played or has >= wanted, f"{count} on {holder.name}{now}", way_out=_marked_by(state, hero, holder)
        )
    if need.teacher:
        yield Condition(not played or trait.id in hero.taught, "a lesson from a teacher", way_out=LESSON)
    if need.rest:
        yield Condition(
            not played or hero.resting, f"a rest, and {hero.name} is not resting", "wrong-time", REST, "rest"
        )
    if need.between_sessions:
        yield Condition(not (played and state.in_session(hero)), "the session to be over", "wrong-time")


def _marked_by(state: FileGameState, hero: Hero, holder: Trait) -> str:
    """A sentence on the rolls that would mark a trait now. Empty if none would."""
    kind, level = state.rules.kinds[holder.kind], state.level(hero, holder)
    outcomes = [
        outcome
        for outcome in state.rules.outcomes
        if any(
            reward.mark and not reward.on and lookups.within(reward, kind, level)
            for reward in lookups.rewards(state.rules, holder, outcome).values()
        )
    ]
    return f" A roll that ends in {listing(outcomes, 'or')} gives a mark." if outcomes and kind.rolled else ""


def _marks(need: Need) -> Points:
    """A need's marks, which `FileKind._for_step` has made a plain number."""
    return cast(Points, need.marks or 0)


def mark_holder(state: FileGameState, trait: Trait, need: Need) -> Trait:
    return state.rulebook.listed[fold(need.on)] if need.on else trait


def use_up(state: FileGameState, hero: Hero, trait: Trait, need: Need, step: str, out: Journal) -> None:
    """Where either will do, a lesson goes before marks, since they may have other uses."""
    if need.teacher and hero.taught.pop(trait.id, False) and need.any:
        return
    holder = mark_holder(state, trait, need)
    has, wanted = hero.marks.get(holder.id, 0), _marks(need)
    if wanted and has and (has >= wanted or not need.any):
        hero.marks[holder.id] = exact(has - wanted)
        if has <= wanted:
            del hero.marks[holder.id]
            hero.overdue.pop(holder.id, None)
        out.mark(hero, holder.id, f"{'A mark' if wanted == 1 else 'Marks'} used for {step}")
