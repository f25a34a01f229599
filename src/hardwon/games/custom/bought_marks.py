"""Marks that points buy, for the games in which points pay for the chance to improve."""

from collections.abc import Iterator
from typing import ClassVar

from hardwon.core.action import Choices, TraitAction
from hardwon.core.fact import Fact, Purchase, no_such_trait
from hardwon.core.game import Offer
from hardwon.core.journal import Journal
from hardwon.core.refusal import Problems, refusal
from hardwon.core.traits import Trait, TraitRef
from hardwon.core.wording import Wording
from hardwon.games.custom.marks import give_marks, no_room
from hardwon.games.custom.sheet import FileGameState, Hero
from hardwon.games.custom.traits import kind_of
from hardwon.games.custom.values import for_step


class BuyMark(TraitAction):
    """Spend points on a mark."""

    verb = "buy-mark"
    example = "buy-mark Mara Stealth"
    positional = ("character", "trait")
    who = "player"
    may_wait = True

    @classmethod
    def choices(cls, state: FileGameState) -> Choices:
        kinds = state.rules.kinds
        return {"kind": {name: name.capitalize() for name in kinds if kinds[name].marks.price is not None}}

    def decide(self, state: FileGameState) -> Fact:
        trait = self.find_trait(state)
        if not (fact := next_mark(state, state.characters[self.character], trait)):
            raise refusal("forbidden", f"Marks on {trait.name} can't be bought in these rules.")
        return fact

    def judged(self, state: FileGameState) -> bool:
        return kind_of(state, self.find_trait(state)).rules.judged


class MarkBought(Purchase, frozen=True, kw_only=True):
    verb: ClassVar[str] = "buy-mark"
    trait: TraitRef

    def check(self, state: FileGameState) -> Problems:
        hero = state.characters[self.character]
        if not (trait := state.trait(hero, self.trait)):
            yield no_such_trait(self.trait)
            return
        yield from no_room(state, hero, trait)
        if (kind := kind_of(state, trait)).rules.marks.raise_the_level:
            yield from kind.ceiling(state, hero, trait, kind.level(hero, trait) + 1)
        yield from self.spending_problems(state, trait, f"A mark on {trait.name}")

    def apply(self, state: FileGameState, out: Journal) -> None:
        hero = state.characters[self.character]
        trait = state.held(hero, self.trait)
        state.game.pay(state, hero, trait, self.price, f"Bought a mark on {trait.name}", out)
        give_marks(state, hero, trait, None, 1, "Bought", out)

    def tell(self, words: Wording) -> str:
        return f"{words.who(self.character)} buys a mark on {words.trait(self.trait)} for {words.points(self.price)}"


def next_mark(state: FileGameState, hero: Hero, trait: Trait) -> MarkBought | None:
    kind = kind_of(state, trait)
    if (scale := kind.rules.marks.price) is None:
        return None
    price = for_step(scale, kind.level(hero, trait) + 1, kind.lowest)
    return MarkBought(character=hero.id, trait=state.ref(trait), price=price)


def mark_offers(state: FileGameState, hero: Hero) -> Iterator[Offer]:
    for trait in state.traits(hero):
        if fact := next_mark(state, hero, trait):
            yield Offer(trait.name, trait.kind, None, fact, {"trait": trait.name})
