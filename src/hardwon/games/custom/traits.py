"""The kinds of trait that a game file describes."""

from collections.abc import Iterable, Iterator
from typing import Any

from hardwon.core import limits
from hardwon.core.actions.roster import StartingTrait
from hardwon.core.journal import Journal
from hardwon.core.kinds import Kind, Ranked, Rated
from hardwon.core.ladder import Ladder
from hardwon.core.names import fold, slug
from hardwon.core.points import Points
from hardwon.core.refusal import Problems, refusal, unmet
from hardwon.core.traits import Trait
from hardwon.games.custom import lookups, needs
from hardwon.games.custom.definition import GameFile, Need, Reward, SpecialPrice
from hardwon.games.custom.sheet import FileGameState, Hero
from hardwon.games.custom.values import for_step


class FileKind(Kind):
    """A kind as its table in the file has it. Only the two subclasses give their traits levels."""

    def __init__(self, game: GameFile, name: str) -> None:
        self.name = name
        self.rules = rules = game.kinds[name]
        self.rolled, self.innate, self.lowest = rules.rolled, rules.everyone, rules.lowest
        self.judged = rules.judged or rules.price_varies
        self.most_marks = lookups.most_marks(rules.marks) or limits.AMOUNT
        if not rules.is_sold:
            way = "it rises by its marks" if rules.marks.raise_the_level else "the GM grants it"
            hint = "" if rules.marks.price is None else " Points can buy a mark on it."
            self.never_sold = f"The rules give it no price: {way}.{hint}"
        self.start = self._rung(rules.start)
        starts = rules.traits if isinstance(rules.traits, dict) else dict.fromkeys(rules.traits, rules.start)
        self._starts = {fold(trait): self._start_level(level) for trait, level in starts.items()}
        listed = set(map(fold, rules.traits))
        self._own = {fold(trait): own for trait, own in game.traits.items() if fold(trait) in listed}
        self._game = game
        self._rewards: dict[tuple[str, str], dict[str, Reward]] = {}

    def rewards(self, trait: Trait, outcome: str) -> dict[str, Reward]:
        """What a roll of this trait may give. It is remembered, since a replay asks for every roll."""
        if (known := self._rewards.get((trait.id, outcome))) is None:
            known = self._rewards[trait.id, outcome] = lookups.rewards(self._game, trait, outcome)
        return known

    def _rung(self, level: int | str | None) -> int:
        rung = None if level is None else lookups.rung(self.rules, level)
        return self.lowest if rung is None else rung

    def _start_level(self, written: int | str | None) -> int | None:
        return None if lookups.is_asked(self.rules, written) else self._rung(written)

    def _start_of(self, trait: Trait) -> int | None:
        """A trait's starting level. None if each character's has to be given."""
        if trait.id in self._starts:
            return self._starts[trait.id]
        family = lookups.family_start(self.rules, trait.name)
        return self._start_level(self.rules.start if family is None else family)

    def lacks_level(self, character: Hero, trait: Trait) -> bool:
        """Whether the rules give the trait no starting level, and nobody has given this character's."""
        return trait.id not in character.levels and self._start_of(trait) is None

    def level(self, character: Any, trait: Trait) -> int:
        level = character.levels[trait.id] if trait.id in character.levels else self._start_of(trait)
        return self.lowest if level is None else level

    def show(self, state: FileGameState, character: Hero, trait: Trait, level: int) -> int | float | str | None:
        return None if self.lacks_level(character, trait) and level == self.lowest else self.label(level)

    def read(self, state: FileGameState, character: Hero, trait: Trait, asked: Any) -> int | None:
        level = super().read(state, character, trait, asked)
        if level is not None or not isinstance(asked, StartingTrait):
            return level
        if self.lacks_level(character, trait):
            raise refusal("invalid", f"The rules give {trait.name} no starting level. Give its level.")
        return self.level(character, trait)

    def top(self, state: FileGameState, character: Hero, trait: Trait) -> int | None:
        return lookups.top(self.rules, self._own.get(trait.id))

    def price(self, state: FileGameState, character: Hero, trait: Trait, to: int) -> Points | None:
        priced = (self._special_price(state, character, trait, to), self._own.get(trait.id), self.rules)
        scale = next((each.price for each in priced if each and each.price is not None), None)
        return None if scale is None else for_step(scale, to, self.lowest)

    def _special_price(self, state: FileGameState, hero: Hero, trait: Trait, to: int) -> SpecialPrice | None:
        offered = self._for_step(lookups.as_list(self.rules.special_prices), trait, to)
        return next((each for each in offered if not any(needs.problems(state, hero, trait, each, ""))), None)

    def needs(self, trait: Trait, to: int) -> list[Need]:
        """What the step to this level needs."""
        return list(self._for_step(self._needs(trait), trait, to))

    def is_taught(self, trait: Trait) -> bool:
        """Whether a lesson counts for any step of the trait."""
        every = [*self._needs(trait), *lookups.as_list(self.rules.special_prices)]
        return any(need.teacher and lookups.is_for(need, trait.id) for need in every)

    def _needs(self, trait: Trait) -> list[Need]:
        own = self._own.get(trait.id)
        return lookups.as_list(self.rules.needs) + lookups.as_list(own.needs if own else [])

    def _for_step(self, every: Iterable[lookups.N], trait: Trait, to: int) -> Iterator[lookups.N]:
        """The needs that concern this step, with `marks` as a plain number and `not_above` as one more of `traits`."""
        for need in every:
            if lookups.is_for(need, trait.id) and lookups.within(need, self.rules, to):
                marks = need.marks and for_step(need.marks, to, self.lowest)
                above = {need.not_above: self.label(to)} if need.not_above else {}
                yield need.model_copy(update={"marks": marks, "traits": (need.traits or {}) | above})

    def requirements(self, state: FileGameState, character: Hero, trait: Trait, to: int) -> Problems:
        if self.lacks_level(character, trait):
            yield unmet("requirement", level_wanted(character, trait))
        for need in self.needs(trait, to):
            yield from needs.problems(state, character, trait, need, self.words(trait.name, to))

    def bought(self, state: FileGameState, character: Hero, trait: Trait, to: int, out: Journal) -> None:
        special = self._special_price(state, character, trait, to)
        super().bought(state, character, trait, to, out)
        for need in [*self.needs(trait, to), *([special] if special else [])]:
            needs.use_up(state, character, trait, need, self.words(trait.name, to), out)

    def remove(self, state: FileGameState, character: Hero, trait: Trait) -> None:
        super().remove(state, character, trait)
        clear_marks(character, trait)
        character.taught.pop(trait.id, None)

    def columns(self, state: FileGameState, character: Hero, trait: Trait) -> dict[str, Any]:
        columns = {"tallies": tallies_on(character, trait), "taught": trait.id in character.taught}
        return {name: figure for name, figure in columns.items() if figure}

    def goals(self, hero: Hero, trait: Trait) -> list[dict[str | None, Points]]:
        """The ways to have enough for the next step: each how many marks (None) and how many of each tally."""
        rule, to = self.rules.marks, self.level(hero, trait) + 1
        enough = (0 if rule.tallies else 1) if rule.enough is None else rule.enough
        return [
            {name and slug(name): for_step(scale, to, self.lowest) for name, scale in [(None, enough), *way.items()]}
            for way in [rule.tallies or {}, *filter(None, [rule.or_tallies])]
        ]


class NumberedKind(FileKind, Rated):
    pass


class RankedKind(FileKind, Ranked):
    def __init__(self, game: GameFile, name: str) -> None:
        super().__init__(game, name)
        self.ladder = Ladder(self.rules.levels)


def make_kind(game: GameFile, name: str) -> FileKind:
    levels = game.kinds[name].levels
    if isinstance(levels, list):
        return RankedKind(game, name)
    return NumberedKind(game, name) if levels == "numbers" else FileKind(game, name)


def kind_of(state: FileGameState, trait: Trait) -> FileKind:
    kind = state.kind(trait)
    assert isinstance(kind, FileKind)
    return kind


def level_wanted(hero: Hero, trait: Trait) -> str:
    return (
        f"{hero.name}'s {trait.name} can't improve until the GM grants its present level, which the rules don't give."
    )


def sole_purchase(state: FileGameState) -> Trait | None:
    """The one trait that points buy, in a game that sells no other."""
    sold = [trait for trait in state.rulebook.listed.values() if state.rules.kinds[trait.kind].price]
    return sold[0] if len(sold) == 1 else None


def tallies_on(hero: Hero, trait: Trait) -> dict[str, int]:
    return {tally: count for (holder, tally), count in hero.tallies.items() if holder == trait.id}


def counts_on(hero: Hero, trait: Trait) -> dict[str | None, Points]:
    """The marks (None) and each tally."""
    return dict([(None, hero.marks.get(trait.id, 0)), *tallies_on(hero, trait).items()])


def clear_marks(hero: Hero, trait: Trait) -> None:
    hero.marks.pop(trait.id, None)
    hero.overdue.pop(trait.id, None)
    hero.marked_without_level.pop(trait.id, None)
    for tally in tallies_on(hero, trait):
        del hero.tallies[trait.id, tally]
