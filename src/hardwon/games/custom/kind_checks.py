"""The mistakes that one kind's own table shows: in its levels, its scales and its marks."""

from collections.abc import Iterator

from hardwon.core.names import listing
from hardwon.games.custom.definition import KindRules, Marks, Span, TraitRules
from hardwon.games.custom.improvement import COMPARISONS
from hardwon.games.custom.lookups import bounds, rung, takes_no_marks, top
from hardwon.games.custom.values import Scale, dice_of, for_step

Key = tuple[str | int, ...]

Mistake = tuple[Key, str]

Mistakes = Iterator[Mistake]


def level_mistakes(key: Key, kind: KindRules, level: int | str | None) -> Mistakes:
    if level is not None and rung(kind, level) is None:
        numbers = f"a whole number from {kind.lowest} up" if kind.levels == "numbers" else "1, as it is simply owned"
        wanted = listing(kind.levels, "or") if isinstance(kind.levels, list) else numbers
        yield key, f'is "{level}", which is not a level of that kind. Write {wanted}.'


def span_mistakes(key: Key, span: Span, kind: KindRules) -> Mistakes:
    yield from level_mistakes((*key, "from_level"), kind, span.from_level)
    yield from level_mistakes((*key, "up_to_level"), kind, span.up_to_level)
    low, high = bounds(span, kind)
    if low is not None and high is not None and low > high:
        yield (*key, "from_level"), "is above up_to_level, so no level fits. Swap them."


def steps_mistakes(key: Key, scale: Scale | None, kind: KindRules, own: TraitRules | None = None) -> Mistakes:
    if not isinstance(scale, list):
        return
    if (cap := top(kind, own)) is None:
        if kind.cap is None:
            yield key, f"ends at level {kind.lowest + len(scale)}. Write cap = {kind.lowest + len(scale)} in its kind."
    elif len(scale) < (steps := cap - kind.lowest):
        yield key, f"lists {len(scale)} of the {steps} steps up to the cap. Add {steps - len(scale)}, or lower the cap."


def exceeds(scale: Scale | None, most: int, kind: KindRules) -> bool:
    """Whether the first step or the last takes more than this."""
    ends = (kind.lowest + 1, top(kind) or kind.lowest + 1)
    return scale is not None and any(for_step(scale, to, kind.lowest) > most for to in ends)


def marks_mistakes(key: Key, kind: KindRules) -> Mistakes:
    marks = kind.marks
    yield from steps_mistakes((*key, "enough"), marks.enough, kind)
    yield from steps_mistakes((*key, "price"), marks.price, kind)
    yield from steps_mistakes((*key, "target"), None if marks.target == "level" else marks.target, kind)
    for table in ("tallies", "or_tallies"):
        for name, scale in (getattr(marks, table) or {}).items():
            yield from steps_mistakes((*key, table, name), scale, kind)
    if marks.or_tallies and not marks.tallies:
        yield (*key, "or_tallies"), "is a second choice. Give tallies first."
    if marks.most and exceeds(marks.enough, marks.most, kind):
        yield (*key, "enough"), f"is more than the {marks.most} that a trait holds. Raise most, or remove it."
    converted = marks.enough is not None or marks.tallies or marks.points or marks.gain != 1
    rolled = marks.dice or marks.must_be or marks.target is not None or marks.plus or marks.always is not None
    if marks.become == "nothing" and converted:
        yield key, 'doesn\'t say what marks become. Add become = "points", "level" or "roll".'
    if takes_no_marks(marks) and (marks.when == "at-once" or marks.become == "points"):
        yield (*key, "enough"), 'can be 0 only for a level or a roll, at "session-end" or in "development". Raise it.'
    if marks.gain_otherwise < 0 and kind.levels == "none":
        yield (*key, "gain_otherwise"), "is a loss, and this kind has no levels to lose. Remove it."
    if marks.become == "points" and not marks.points:
        yield key, "doesn't say how many points a mark becomes. Add points = 1."
    if marks.become == "roll":
        yield from improvement_roll_mistakes(key, marks)
    elif rolled or marks.gain_otherwise or isinstance(marks.gain, str):
        yield key, 'describes dice, but marks don\'t become a roll. Write become = "roll", or remove the dice.'


def improvement_roll_mistakes(key: Key, marks: Marks) -> Mistakes:
    if marks.when == "at-once":
        yield (*key, "when"), 'can\'t be "at-once" for a roll. Write "session-end" or "development".'
    test = {"dice": marks.dice, "must_be": marks.must_be, "target": marks.target}
    lacking = [name for name, given in test.items() if given is None]
    if len(lacking) == len(test) and isinstance(marks.gain, int):
        yield key, 'rolls nothing. Add dice, must_be and target, or dice for the gain, or write become = "level".'
    elif lacking and (len(lacking) < len(test) or marks.plus or marks.always is not None or marks.gain_otherwise):
        yield key, f'lacks {listing(lacking)}. A roll reads like dice = "1d100", must_be = "above", target = "level".'
    elif marks.dice and marks.must_be and isinstance(marks.target, int) and not marks.plus:
        dice, beats = dice_of(marks.dice), COMPARISONS[marks.must_be]
        if not beats(dice.lowest, marks.target) and not beats(dice.highest, marks.target):
            yield (*key, "target"), f"is out of reach: {marks.dice} shows {dice.lowest} to {dice.highest}. Change it."
