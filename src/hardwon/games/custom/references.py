"""How the parts of a well-formed game file must fit together."""

from collections.abc import Iterable, Iterator, Sequence

from hardwon.core.names import fold, listing, slug, suggestion
from hardwon.games.custom.definition import GameFile, KindRules, Marks, Need, Reward, Span, SpecialPrice, TraitRules
from hardwon.games.custom.improvement import COMPARISONS
from hardwon.games.custom.reading import among, counted_tallies, is_asked, most_marks, rung, takes_no_marks, top
from hardwon.games.custom.values import Scale, dice_of, for_step

Key = tuple[str | int, ...]
Mistake = tuple[Key, str]
Mistakes = Iterator[Mistake]

_TAKEN = ("level", "title", "resting", "balance", "earned", "spent")  # what a sheet has besides its meters


class References:
    def __init__(self, rules: GameFile) -> None:
        self.rules = rules
        self.listed = [trait for kind in rules.kinds.values() for trait in kind.traits]
        self.kind_of = {fold(trait): kind for kind in rules.kinds.values() for trait in kind.traits}

    def mistakes(self) -> Mistakes:
        rules, end = self.rules, self.rules.session_end
        for table in ("meters", "kinds", "traits", "rolls"):
            yield from _repeats((table,), getattr(rules, table))
        yield from _repeats(("session_end",), [*end.questions, *end.group_questions])
        yield from ((("meters", meter), "is taken. Rename it.") for meter in rules.meters if slug(meter) in _TAKEN)
        seen: set[str] = set()
        for name, kind in rules.kinds.items():
            for trait in kind.traits:
                if fold(trait) in seen:
                    yield ("kinds", name, "traits"), f"lists {trait} a second time. Give each trait a name of its own."
                seen.add(fold(trait))
            yield from self.kind(("kinds", name), kind)
        for name, own in rules.traits.items():
            yield from self.trait(("traits", name), name, own)
        for name, reward in rules.rolls.items():
            yield from self.reward(("rolls", name), name, reward)
        if rules.level and (rules.level.at is None) == (rules.level.every is None):
            yield ("level",), "needs either at (a list of points) or every (a number), and not both."
        elif rules.level and rules.level.at and rules.level.start != 1:
            yield ("level", "start"), "is only for every, as at begins with level 1. Remove it."
        if rules.title and len(set(rules.title.at.values())) < len(rules.title.at):
            yield ("title", "at"), "gives two titles the same points. Give each its own."

    def kind(self, key: Key, kind: KindRules) -> Mistakes:
        if kind.lowest and kind.levels != "numbers":
            yield (*key, "lowest"), "is only for numbered levels. Remove it."
        if kind.levels == "none" and (kind.everyone or kind.start or kind.families or isinstance(kind.traits, dict)):
            yield key, 'has levels = "none", so nobody starts with it. Remove everyone and any starting level.'
        yield from _level((*key, "cap"), kind, kind.cap)
        starts = {("traits", trait): kind.traits[trait] for trait in kind.traits if isinstance(kind.traits, dict)}
        starts |= {("families", family): start for family, start in kind.families.items()}
        for place, start in [(("start",), kind.start), *starts.items()]:
            if is_asked(kind, start):
                continue
            yield from _level((*key, *place), kind, start)
            if start is not None and (cap := top(kind)) is not None and (rung(kind, start) or kind.lowest) > cap:
                yield (*key, *place), f"is above the cap of {kind.cap}. Lower it, or raise the cap."
        if kind.price is not None and kind.price_varies:
            yield (*key, "price_varies"), "can't go with a price. Remove one of them."
        yield from _steps((*key, "price"), kind.price, kind)
        yield from self.needs((*key, "needs"), kind.needs, kind)
        yield from self.needs((*key, "special_prices"), kind.special_prices, kind)
        yield from _marks((*key, "marks"), kind)
        if kind.marks.plus:
            yield from self.traits((*key, "marks", "plus"), [kind.marks.plus])

    def trait(self, key: Key, name: str, own: TraitRules) -> Mistakes:
        if not (kind := self.kind_of.get(fold(name))):
            yield key, f"is not a listed trait.{suggestion(name, self.listed)} List it in the traits of its kind."
            return
        yield from _level((*key, "cap"), kind, own.cap)
        if own.price is not None and kind.price is None and not kind.price_varies:
            yield (*key, "price"), "is of a kind that isn't sold. Give the kind a price, or price_varies = true."
        if own.price is not None or own.cap is not None:
            yield from _steps((*key, "price"), kind.price if own.price is None else own.price, kind, own)
        yield from self.needs((*key, "needs"), own.needs, kind)

    def needs(self, key: Key, needs: Need | Sequence[Need], kind: KindRules) -> Mistakes:
        if needs and kind.price is None and not kind.price_varies:
            yield key, "is for purchases, and this kind isn't sold. Give the kind a price (0 will do)."
        if isinstance(needs, Need):
            yield from self.need(key, needs, kind)
        else:
            for at, need in enumerate(needs):
                yield from self.need((*key, at), need, kind)

    def need(self, key: Key, need: Need, kind: KindRules) -> Mistakes:
        yield from _span(key, need, kind)
        yield from self.traits((*key, "only"), need.only or ())
        for trait in need.only or ():
            if self.kind_of.get(fold(trait), kind) is not kind:
                yield (*key, "only"), f"names {trait}, which is of another kind. Move the table to that kind."
        if isinstance(need, SpecialPrice):
            yield from _steps((*key, "price"), need.price, kind)
        if need.not_above:
            yield from self.traits((*key, "not_above"), [need.not_above])
            if need.not_above in (need.traits or {}):
                yield (*key, "not_above"), "names a trait that is in traits too. Give each a table of its own."
            if (other := self.kind_of.get(fold(need.not_above))) and not _comparable(kind, other):
                yield (*key, "not_above"), "names a trait with other levels. Give both numbers, or the same names."
        for trait, level in (need.traits or {}).items():
            yield from self.traits((*key, "traits"), [trait])
            if other := self.kind_of.get(fold(trait)):
                yield from _level((*key, "traits", trait), other, level)
        if need.level is not None and not self.rules.level:
            yield (*key, "level"), "needs a [level] table. If the level is a trait, write traits = { Level = 3 }."
        if need.title is not None:
            yield from _known((*key, "title"), [need.title], self.rules.title.at if self.rules.title else (), "title")
        if need.on is not None:
            yield from self.traits((*key, "on"), [need.on])
            if not need.marks:
                yield (*key, "on"), "says where the marks are, but not how many. Add marks = 1."
        yield from _steps((*key, "marks"), need.marks, kind)
        holder = kind if need.on is None else self.kind_of.get(fold(need.on))
        if holder and (most := most_marks(holder.marks)) and _exceeds(need.marks, most, kind):
            yield (*key, "marks"), f"is more than the {most} that the trait holds. Raise most in its kind's marks."

    def reward(self, key: Key, name: str, reward: Reward) -> Mistakes:
        rules = self.rules
        yield from _known(
            (*key, "outcomes") if reward.outcomes else key, reward.outcomes or [name], rules.outcomes, "outcome"
        )
        yield from _known((*key, "kinds"), reward.kinds or (), rules.kinds, "kind")
        yield from self.traits((*key, "only"), reward.only or ())
        yield from self.traits((*key, "except"), reward.excepted)
        yield from self.traits((*key, "on"), [reward.on] if reward.on else ())
        converts = any(kind.marks.become != "nothing" for kind in rules.kinds.values())
        if reward.tally and converts and not among(reward.tally, counted := counted_tallies(rules)):
            mend = suggestion(reward.tally, counted) or " Add it to tallies in a kind's marks, or write mark = true."
            yield (*key, "tally"), f'is "{reward.tally}", which nothing counts.{mend}'
        if not (reward.points or reward.mark or reward.tally) and reward.on:
            yield key, "gives nothing. Add mark = true, or a tally."
        named = [kind for each, kind in rules.kinds.items() if among(each, reward.kinds or [each])]
        if reward.only:
            named = [kind for kind in named if any(self.kind_of.get(fold(trait)) is kind for trait in reward.only)]
        if (named or not rules.kinds) and not any(kind.rolled for kind in named):
            yield key, "never applies, as none of its traits can be rolled. Write rolled = true in their kind."
        for kind in named:
            if kind.rolled:
                yield from _span(key, reward, kind)

    def traits(self, key: Key, names: Iterable[str]) -> Mistakes:
        for name in names:
            if fold(name) not in self.kind_of:
                mend = suggestion(name, self.listed) or " List it in the traits of its kind."
                yield key, f'names "{name}", which is not a listed trait.{mend}'


def _known(key: Key, names: Iterable[str], known: Iterable[str], what: str) -> Mistakes:
    for name in names:
        if not among(name, known):
            mend = suggestion(name, known) or (f" Use {listing(known, 'or')}, or add it." if known else " Add it.")
            yield key, f'names the {what} "{name}", which the file doesn\'t have.{mend}'


def _repeats(key: Key, names: Iterable[str]) -> Mistakes:
    seen: set[str] = set()
    for name in names:
        if slug(name) in seen:
            yield key, f"has {name} twice. Rename one of them."
        seen.add(slug(name))


def _level(key: Key, kind: KindRules, level: int | str | None) -> Mistakes:
    if level is not None and rung(kind, level) is None:
        numbers = f"a whole number from {kind.lowest} up" if kind.levels == "numbers" else "1, as it is simply owned"
        wanted = listing(kind.levels, "or") if isinstance(kind.levels, list) else numbers
        yield key, f'is "{level}", which is not a level of that kind. Write {wanted}.'


def _span(key: Key, span: Span, kind: KindRules) -> Mistakes:
    yield from _level((*key, "from_level"), kind, span.from_level)
    yield from _level((*key, "up_to_level"), kind, span.up_to_level)
    low, high = (None if end is None else rung(kind, end) for end in (span.from_level, span.up_to_level))
    if low is not None and high is not None and low > high:
        yield (*key, "from_level"), "is above up_to_level, so no level fits. Swap them."


def _steps(key: Key, scale: Scale | None, kind: KindRules, own: TraitRules | None = None) -> Mistakes:
    if not isinstance(scale, list):
        return
    if (cap := top(kind, own)) is None:
        if kind.cap is None:
            yield key, f"ends at level {kind.lowest + len(scale)}. Write cap = {kind.lowest + len(scale)} in its kind."
    elif len(scale) < (steps := cap - kind.lowest):
        yield key, f"lists {len(scale)} of the {steps} steps up to the cap. Add {steps - len(scale)}, or lower the cap."


def _exceeds(scale: Scale | None, most: int, kind: KindRules) -> bool:
    """Whether the first step or the last takes more than this."""
    ends = (kind.lowest + 1, top(kind) or kind.lowest + 1)
    return scale is not None and any(for_step(scale, to, kind.lowest) > most for to in ends)


def _comparable(kind: KindRules, other: KindRules) -> bool:
    if isinstance(kind.levels, list):
        return isinstance(other.levels, list) and all(among(name, other.levels) for name in kind.levels[1:])
    return kind.levels == other.levels == "numbers"


def _marks(key: Key, kind: KindRules) -> Mistakes:
    marks = kind.marks
    yield from _steps((*key, "enough"), marks.enough, kind)
    yield from _steps((*key, "price"), marks.price, kind)
    yield from _steps((*key, "target"), None if marks.target == "level" else marks.target, kind)
    for table in ("tallies", "or_tallies"):
        for name, scale in (getattr(marks, table) or {}).items():
            yield from _steps((*key, table, name), scale, kind)
    if marks.or_tallies and not marks.tallies:
        yield (*key, "or_tallies"), "is a second choice. Give tallies first."
    if marks.most and _exceeds(marks.enough, marks.most, kind):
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
        yield from _improvement_roll(key, marks)
    elif rolled or marks.gain_otherwise or isinstance(marks.gain, str):
        yield key, 'describes dice, but marks don\'t become a roll. Write become = "roll", or remove the dice.'


def _improvement_roll(key: Key, marks: Marks) -> Mistakes:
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
