"""How the parts of a well-formed game file must fit together."""

from collections.abc import Iterable, Iterator

from hardwon.core.names import fold, listing, slug, suggestion
from hardwon.games.custom.definition import GameFile, KindRules, Need, Reward, Span, TraitRules
from hardwon.games.custom.reading import among, most_marks, rung, top
from hardwon.games.custom.values import Scale, dice_of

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
        if rules.title and len(set(rules.title.at.values())) < len(rules.title.at):
            yield ("title", "at"), "gives two titles the same points. Give each its own."

    def kind(self, key: Key, kind: KindRules) -> Mistakes:
        if kind.lowest and kind.levels != "numbers":
            yield (*key, "lowest"), "is only for numbered levels. Remove it."
        if kind.levels == "none" and (kind.everyone or kind.start or isinstance(kind.traits, dict)):
            yield key, 'has levels = "none", so nobody starts with it. Remove everyone and any starting level.'
        yield from _level((*key, "cap"), kind, kind.cap)
        starts = {("traits", trait): kind.traits[trait] for trait in kind.traits if isinstance(kind.traits, dict)}
        for place, start in [(("start",), kind.start), *starts.items()]:
            yield from _level((*key, *place), kind, start)
            if start is not None and (cap := top(kind)) is not None and (rung(kind, start) or kind.lowest) > cap:
                yield (*key, *place), f"is above the cap of {kind.cap}. Lower it, or raise the cap."
        if kind.price is not None and kind.price_varies:
            yield (*key, "price_varies"), "can't go with a price. Remove one of them."
        yield from _steps((*key, "price"), kind.price, kind)
        yield from self.needs((*key, "needs"), kind.needs, kind)
        yield from _marks((*key, "marks"), kind)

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

    def needs(self, key: Key, needs: Need | list[Need], kind: KindRules) -> Mistakes:
        if needs and kind.price is None and not kind.price_varies:
            yield key, "is for purchases, and this kind isn't sold. Give the kind a price (0 will do)."
        if isinstance(needs, Need):
            yield from self.need(key, needs, kind)
        else:
            for at, need in enumerate(needs):
                yield from self.need((*key, at), need, kind)

    def need(self, key: Key, need: Need, kind: KindRules) -> Mistakes:
        yield from _span(key, need, kind)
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
        holder = kind if need.on is None else self.kind_of.get(fold(need.on))
        if need.marks and holder and need.marks > (most := most_marks(holder.marks) or need.marks):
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


def _steps(key: Key, scale: Scale | None, kind: KindRules, own: TraitRules | None = None) -> Mistakes:
    if not isinstance(scale, list):
        return
    if (cap := top(kind, own)) is None:
        if kind.cap is None:
            yield key, f"ends at level {kind.lowest + len(scale)}. Write cap = {kind.lowest + len(scale)} in its kind."
    elif len(scale) < (steps := cap - kind.lowest):
        yield key, f"lists {len(scale)} of the {steps} steps up to the cap. Add {steps - len(scale)}, or lower the cap."


def _marks(key: Key, kind: KindRules) -> Mistakes:
    marks = kind.marks
    yield from _steps((*key, "enough"), marks.enough, kind)
    for table in ("tallies", "or_tallies"):
        for name, scale in (getattr(marks, table) or {}).items():
            yield from _steps((*key, table, name), scale, kind)
    if marks.or_tallies and not marks.tallies:
        yield (*key, "or_tallies"), "is a second choice. Give tallies first."
    enough = marks.enough if isinstance(marks.enough, list) else [marks.enough]
    if marks.most and any(isinstance(each, int) and each > marks.most for each in enough):
        yield (*key, "enough"), f"is more than the {marks.most} that a trait holds. Raise most, or remove it."
    if marks.become == "nothing" and (marks.enough is not None or marks.tallies or marks.points):
        yield key, 'doesn\'t say what marks become. Add become = "points", "level" or "roll".'
    if marks.become == "points" and not marks.points:
        yield key, "doesn't say how many points a mark becomes. Add points = 1."
    if marks.become != "roll":
        if marks.dice or marks.target is not None or marks.always is not None or isinstance(marks.gain, str):
            yield key, 'describes dice, but marks don\'t become a roll. Write become = "roll", or remove the dice.'
        return
    if marks.when == "at-once":
        yield (*key, "when"), 'can\'t be "at-once" for a roll. Write "session-end" or "development".'
    if (marks.dice is None) != (marks.target is None):
        yield key, 'needs both dice and target, such as dice = "1d100" and target = "above-level".'
    elif marks.dice is None and isinstance(marks.gain, int):
        yield key, 'rolls nothing. Add dice and a target, or dice for the gain, or write become = "level".'
    elif marks.dice and isinstance(marks.target, int):
        number, sides, bonus = dice_of(marks.dice)
        if marks.target > number * sides + bonus:
            yield (*key, "target"), f"is more than {marks.dice} can show. Lower it."
