"""A game file as Hardwon has understood it, for its author to check, and its JSON Schema for editors."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from hardwon.core.names import fold, listing
from hardwon.core.points import show_points
from hardwon.core.rulebook import Rulebook
from hardwon.games.custom import lookups
from hardwon.games.custom.definition import GameFile, Need, Reward, Span, TraitRules
from hardwon.games.custom.sheet import titles
from hardwon.games.custom.traits import FileKind
from hardwon.games.custom.values import Scale, for_step

LEVELS_READ, STEPS_SHOWN = 200, 10
_MOMENTS = {"at-once": "at once", "session-end": "at the session's end", "development": "in development"}


def summary(rulebook: Rulebook) -> Iterator[tuple[str, str]]:
    """One line for each key of the game file, with the rule that it sets."""
    rules: GameFile = rulebook.rules
    for kind in rulebook.kinds.values():
        assert isinstance(kind, FileKind)
        yield from _kind(f"kinds.{kind.name}", kind, rules.currency)
    for name, own in rules.traits.items():
        kind = rulebook.kinds[rulebook.listed[fold(name)].kind]
        assert isinstance(kind, FileKind)
        differences = [f"goes up to {own.cap}"] if own.cap is not None else []
        differences += [f"costs {_by_step(own.price, kind, own)}"] if own.price is not None else []
        differences += [f"needs {_need(need, kind)}" for need in lookups.as_list(own.needs)]
        yield f"traits.{name}", "; ".join(differences)
    for name, reward in rules.rolls.items():
        yield f"rolls.{name}", f"{listing(reward.outcomes or [name], 'or')} gives {_reward(reward, rules.currency)}"
    end = rules.session_end
    if end.attendance:
        yield "session_end", f"{show_points(end.attendance)} {rules.currency} for being there"
    for key, questions in (("questions", end.questions), ("group_questions", end.group_questions)):
        if questions:
            yield f"session_end.{key}", ", ".join(questions)
    if level := rules.level:
        steps = f"one for every {level.every}" if level.every else f"1 to {len(level.at or ())}, by"
        yield "level", f"{steps} {rules.currency} {level.counts}"
    if title := rules.title:
        yield "title", ", ".join(f"{name} at {title.at[name]}" for name in titles(title))


def _kind(key: str, kind: FileKind, currency: str) -> Iterator[tuple[str, str]]:
    rules, marks = kind.rules, kind.rules.marks
    unpriced = "the buyer names the price" if rules.price_varies else "not sold"
    price = unpriced if rules.price is None else f"costs {_by_step(rules.price, kind)}"
    yield key, f"{len(rules.traits)} listed; {price}"
    if rules.families:
        yield f"{key}.families", ", ".join(f"{name} {start}" for name, start in rules.families.items())
    for special in lookups.as_list(rules.special_prices):
        yield f"{key}.special_prices", f"{_by_step(special.price, kind)}, with {_need(special, kind)}"
    for need in lookups.as_list(rules.needs):
        yield f"{key}.needs", _need(need, kind)
    if marks.become != "nothing":
        dice = f"{marks.dice} plus {marks.plus}" if marks.plus else marks.dice
        target = "level" if marks.target == "level" else "target"
        roll = f"{dice} {str(marks.must_be).replace('-', ' ')} the {target}, for "
        gain = f"{roll if marks.dice else ''}a gain of {marks.gain}"
        gain += f", or else of {marks.gain_otherwise}" if marks.gain_otherwise else ""
        outcome = f"{show_points(marks.points)} {currency} each" if marks.become == "points" else gain
        yield f"{key}.marks", f"{_MOMENTS[marks.when]}: {outcome}"
    counts = {"enough": marks.enough, "price": marks.price, "target": None if marks.target == "level" else marks.target}
    for table in ("tallies", "or_tallies"):
        counts |= {f"{table}.{name}": scale for name, scale in (getattr(marks, table) or {}).items()}
    yield from ((f"{key}.marks.{name}", _by_step(scale, kind)) for name, scale in counts.items() if scale is not None)


def _by_step(scale: Scale, kind: FileKind, own: TraitRules | None = None) -> str:
    """The first steps, with the runs of one number put together."""
    top, runs = lookups.top(kind.rules, own), []
    levels = range(kind.lowest + 1, (kind.lowest + LEVELS_READ if top is None else min(top, LEVELS_READ)) + 1)
    for number, run in groupby(levels, lambda to: for_step(scale, to, kind.lowest)):
        reached = [kind.label(to) for to in run]
        span = f"{reached[0]}" if len(reached) == 1 else f"each of {reached[0]} to {reached[-1]}"
        runs.append((show_points(number), span))
    if len(runs) == 1:
        return runs[0][0]
    shown = ", ".join(f"{number} to reach {span}" for number, span in runs[:STEPS_SHOWN])
    return shown + (" and so on" if top is None or len(runs) > STEPS_SHOWN else "")


def _need(need: Need, kind: FileKind) -> str:
    wanted = {
        **{f"{trait} {level}": True for trait, level in (need.traits or {}).items()},
        f"{need.not_above} as high": need.not_above,
        f"level {need.level}": need.level,
        f"the title {need.title}": need.title,
        f"marks on {need.on or 'it'} ({need.marks and _by_step(need.marks, kind)})": need.marks,
        "a teacher": need.teacher,
        "a rest": need.rest,
        "no open session": need.between_sessions,
    }
    parts = [words for words, asked in wanted.items() if asked] or ["nothing"]
    return listing(parts, "or" if need.any else "and") + _limits(need, need.only)


def _reward(reward: Reward, currency: str) -> str:
    parts = {
        f"{show_points(reward.points)} {currency}": reward.points,
        f"a mark on {reward.on or 'the trait'}": reward.mark,
        f"one for the {reward.tally} tally": reward.tally,
    }
    limits = {
        f", except for {listing(reward.excepted)}": reward.excepted,
        f", at most {reward.per_session} a session": reward.per_session,
        f", at most {reward.per_trait} a session for each trait": reward.per_trait,
    }
    given = listing([part for part, gives in parts.items() if gives] or ["nothing"])
    return given + _limits(reward, reward.only or reward.kinds) + "".join(words for words in limits if limits[words])


def _limits(span: Span, only: list[str] | None) -> str:
    ends = {"from": span.from_level, "up to": span.up_to_level}
    levels = "".join(f", {words} level {level}" for words, level in ends.items() if level is not None)
    return levels + (f", for {listing(only)}" if only else "")


def schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **GameFile.model_json_schema()}
