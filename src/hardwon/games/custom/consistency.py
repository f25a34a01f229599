"""How the parts of a well-formed game file must fit together."""

from collections.abc import Iterable, Sequence

from hardwon.core.names import fold, listing, slug, suggestion
from hardwon.games.custom.definition import GameFile, KindRules, Need, Reward, SpecialPrice, TraitRules
from hardwon.games.custom.kind_checks import (
    Key,
    Mistakes,
    exceeds,
    level_mistakes,
    marks_mistakes,
    span_mistakes,
    steps_mistakes,
)
from hardwon.games.custom.lookups import among, counted_tallies, is_asked, most_marks, rung, top

_TAKEN = ("level", "title", "resting", "balance", "earned", "spent")  # what a sheet has besides its meters


class ConsistencyCheck:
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
        yield from level_mistakes((*key, "cap"), kind, kind.cap)
        starts = {("traits", trait): kind.traits[trait] for trait in kind.traits if isinstance(kind.traits, dict)}
        starts |= {("families", family): start for family, start in kind.families.items()}
        for place, start in [(("start",), kind.start), *starts.items()]:
            if is_asked(kind, start):
                continue
            yield from level_mistakes((*key, *place), kind, start)
            if start is not None and (cap := top(kind)) is not None and (rung(kind, start) or kind.lowest) > cap:
                yield (*key, *place), f"is above the cap of {kind.cap}. Lower it, or raise the cap."
        if kind.price is not None and kind.price_varies:
            yield (*key, "price_varies"), "can't go with a price. Remove one of them."
        yield from steps_mistakes((*key, "price"), kind.price, kind)
        yield from self.needs((*key, "needs"), kind.needs, kind)
        yield from self.needs((*key, "special_prices"), kind.special_prices, kind)
        yield from marks_mistakes((*key, "marks"), kind)
        if kind.marks.plus:
            yield from self.traits((*key, "marks", "plus"), [kind.marks.plus])

    def trait(self, key: Key, name: str, own: TraitRules) -> Mistakes:
        if not (kind := self.kind_of.get(fold(name))):
            yield key, f"is not a listed trait.{suggestion(name, self.listed)} List it in the traits of its kind."
            return
        yield from level_mistakes((*key, "cap"), kind, own.cap)
        if own.price is not None and not kind.is_sold:
            yield (*key, "price"), "is of a kind that isn't sold. Give the kind a price, or price_varies = true."
        if own.price is not None or own.cap is not None:
            yield from steps_mistakes((*key, "price"), kind.price if own.price is None else own.price, kind, own)
        yield from self.needs((*key, "needs"), own.needs, kind)

    def needs(self, key: Key, needs: Need | Sequence[Need], kind: KindRules) -> Mistakes:
        if needs and not kind.is_sold:
            yield key, "is for purchases, and this kind isn't sold. Give the kind a price (0 will do)."
        if isinstance(needs, Need):
            yield from self.need(key, needs, kind)
        else:
            for at, need in enumerate(needs):
                yield from self.need((*key, at), need, kind)

    def need(self, key: Key, need: Need, kind: KindRules) -> Mistakes:
        yield from span_mistakes(key, need, kind)
        yield from self.traits((*key, "only"), need.only or ())
        for trait in need.only or ():
            if self.kind_of.get(fold(trait), kind) is not kind:
                yield (*key, "only"), f"names {trait}, which is of another kind. Move the table to that kind."
        if isinstance(need, SpecialPrice):
            yield from steps_mistakes((*key, "price"), need.price, kind)
        if need.not_above:
            yield from self.traits((*key, "not_above"), [need.not_above])
            if need.not_above in (need.traits or {}):
                yield (*key, "not_above"), "names a trait that is in traits too. Give each a table of its own."
            if (other := self.kind_of.get(fold(need.not_above))) and not _comparable(kind, other):
                yield (*key, "not_above"), "names a trait with other levels. Give both numbers, or the same names."
        for trait, level in (need.traits or {}).items():
            yield from self.traits((*key, "traits"), [trait])
            if other := self.kind_of.get(fold(trait)):
                yield from level_mistakes((*key, "traits", trait), other, level)
        if need.level is not None and not self.rules.level:
            yield (*key, "level"), "needs a [level] table. If the level is a trait, write traits = { Level = 3 }."
        if need.title is not None:
            yield from _known((*key, "title"), [need.title], self.rules.title.at if self.rules.title else (), "title")
        if need.on is not None:
            yield from self.traits((*key, "on"), [need.on])
            if not need.marks:
                yield (*key, "on"), "says where the marks are, but not how many. Add marks = 1."
        yield from steps_mistakes((*key, "marks"), need.marks, kind)
        holder = kind if need.on is None else self.kind_of.get(fold(need.on))
        if holder and (most := most_marks(holder.marks)) and exceeds(need.marks, most, kind):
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
                yield from span_mistakes(key, reward, kind)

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


def _comparable(kind: KindRules, other: KindRules) -> bool:
    if isinstance(kind.levels, list):
        return isinstance(other.levels, list) and all(among(name, other.levels) for name in kind.levels[1:])
    return kind.levels == other.levels == "numbers"
