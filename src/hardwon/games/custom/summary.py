"""A game file as Hardwon has understood it, for its author to check, and its JSON Schema for editors."""

from collections.abc import Iterator
from typing import Any

from hardwon.core.names import listing
from hardwon.core.points import show_points
from hardwon.core.rules import Rulebook
from hardwon.games.custom import reading
from hardwon.games.custom.definition import GameFile, Marks, Reward
from hardwon.games.custom.sheet import titles
from hardwon.games.custom.traits import Described
from hardwon.games.custom.values import for_step

STEPS_SHOWN = 10
_MOMENTS = {"at-once": "at once", "session-end": "at the session's end", "development": "in development"}


def summary(book: Rulebook) -> Iterator[tuple[str, str]]:
    """Each a key of the file, and what it comes to."""
    rules: GameFile = book.rules
    for kind in book.kinds.values():
        assert isinstance(kind, Described)
        yield f"kinds.{kind.name}", f"{len(kind.rules.traits)} listed; {_prices(kind)}"
        if kind.rules.marks.become != "nothing":
            yield f"kinds.{kind.name}.marks", _marks(kind.rules.marks)
    for name, reward in rules.rolls.items():
        yield f"rolls.{name}", f"{listing(reward.outcomes or [name], 'or')} gives {_gifts(reward, rules.currency)}"
    end = rules.session_end
    if end.attendance or end.questions or end.group_questions:
        asked = ", ".join([*end.questions, *end.group_questions]) or "none"
        yield "session_end", f"{show_points(end.attendance)} {rules.currency} for being there; questions: {asked}"
    if level := rules.level:
        steps = f"one for every {level.every}" if level.every else f"1 to {len(level.at or ())}, by"
        yield "level", f"{steps} {rules.currency} {level.counts}"
    if title := rules.title:
        yield "title", ", ".join(f"{name} at {title.at[name]}" for name in titles(title))


def _prices(kind: Described) -> str:
    if (scale := kind.rules.price) is None:
        return "the buyer names the price" if kind.rules.price_varies else "not sold"
    if kind.rules.levels == "none":
        return f"each costs {show_points(for_step(scale, 1, 0))}"
    top, last = reading.top(kind.rules), kind.lowest + STEPS_SHOWN
    levels = range(kind.lowest + 1, (last if top is None else min(top, last)) + 1)
    steps = [f"to {kind.label(to)} costs {show_points(for_step(scale, to, kind.lowest))}" for to in levels]
    return ", ".join(steps) + (" and so on" if top is None or top > last else "")


def _marks(marks: Marks) -> str:
    outcome = {"points": "points", "level": "a level", "roll": "an improvement roll"}[marks.become]
    return f"become {outcome} {_MOMENTS[marks.when]}"


def _gifts(reward: Reward, currency: str) -> str:
    gifts = {
        f"{show_points(reward.points)} {currency}": reward.points,
        "a mark": reward.mark,
        f"one for the {reward.tally} tally": reward.tally,
    }
    return listing([gift for gift, given in gifts.items() if given] or ["nothing"])


def schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **GameFile.model_json_schema()}
