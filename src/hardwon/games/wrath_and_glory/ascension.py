"""Ascending to a higher Tier, by a package or by a new archetype."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from msgspec import Struct

from hardwon.core.fact import FirstNotice, Purchase, no_such_trait
from hardwon.core.game import Offer
from hardwon.core.journal import Journal
from hardwon.core.names import fold, look_up
from hardwon.core.points import Points, show_points
from hardwon.core.refusal import Problems, lapses, refusal, unmet
from hardwon.core.traits import Trait, TraitRef
from hardwon.core.wording import Wording
from hardwon.games.wrath_and_glory.rank_and_tier import can_ascend, opened_tier, rise
from hardwon.games.wrath_and_glory.rules import Agent, PastAscension, WrathState
from hardwon.games.wrath_and_glory.traits import Rating, Talent, ratings_lacking

ARCHETYPE_IS_OPEN = "Or ascend as a new archetype, for the price of the ratings that fall short"


class Minimum(Struct, frozen=True, omit_defaults=True, gc=False):
    """A rating that an archetype asks for, what the character had, and the price of the gap."""

    trait: TraitRef
    level: int
    had: int
    price: int = 0


def minimums(state: WrathState, character: Agent, stats: Mapping[str, int]) -> tuple[Minimum, ...]:
    """An archetype's stat line, set against the character's ratings."""
    found: dict[str, Minimum] = {}
    for name, level in stats.items():
        kind = state.kind(trait := state.resolve(character, name))
        if not isinstance(kind, Rating):
            raise refusal("invalid", f"{trait.name} has no rating. Stats are attributes and skills.")
        if trait.id in found:
            raise refusal("invalid", f"{trait.name} is given twice.")
        had = kind.level(character, trait)
        found[trait.id] = Minimum(state.ref(trait), level, had, kind.table.cost(had, level))
    return tuple(found.values())


class Ascended(Purchase, frozen=True, kw_only=True):
    verb: ClassVar[str] = "ascend"
    first_notice: ClassVar[FirstNotice] = "repeats"
    start: int
    tier: int
    package: str | None = None
    multiplier: Points | None = None
    archetype: str | None = None
    faction: str | None = None
    stats: tuple[Minimum, ...] = ()

    @property
    def ascension(self) -> PastAscension:
        return PastAscension(self.tier, "package" if self.package else "archetype", str(self.package or self.archetype))

    @property
    def how(self) -> str:
        return self.ascension.words

    def check(self, state: WrathState) -> Problems:
        character = state.characters[self.character]
        yield from self._tier_problems(state, character)
        yield from (
            self._package_problems(state, character) if self.package else self._archetype_problems(state, character)
        )
        yield from self.spending_problems(state, None, f"Ascending to Tier {self.tier} {self.how}")

    def _tier_problems(self, state: WrathState, character: Agent) -> Problems:
        rules, now = state.rules.ascension, f"{character.name} is of Tier {character.tier}"
        if character.tier != self.start:
            yield lapses("requirement", f"{now}, and this Ascension started from Tier {self.start}.")
        elif self.tier <= character.tier:
            yield lapses("invalid", f"{now}, so Tier {self.tier} is no Ascension.")
        if self.tier > rules.highest_tier:
            yield unmet("at-cap", f"{now}, and nobody passes Tier {rules.highest_tier}.")
        opened = opened_tier(state, character, by_package=bool(self.package))
        if character.tier_xp < rules.xp and self.tier > max(opened, character.tier):
            needs = f"Ascending needs {show_points(rules.xp)} {state.rules.currency} earned in this Tier"
            free = f" Without them the way is open up to Tier {opened}." if opened > character.tier else ""
            yield unmet("requirement", f"{needs}, and {character.name} has {show_points(character.tier_xp)}.{free}")

    def _package_problems(self, state: WrathState, character: Agent) -> Problems:
        listed = look_up(state.rules.packages, self.package)
        yield from ratings_lacking(state, character, str(self.package), listed.needs if listed else {})

    def _archetype_problems(self, state: WrathState, character: Agent) -> Problems:
        name, rank = character.name, state.rules.ascension.archetype_rank
        if character.rank < rank:
            yield unmet("requirement", f"A new archetype needs Rank {rank}, and {name} has Rank {character.rank}.")
        if fold(self.faction or "") != fold(character.faction or ""):
            own = (
                f"is of {character.faction}"
                if character.faction
                else "has no Faction. The GM can give one by amending the entry that added it"
            )
            yield unmet("requirement", f"{self.archetype} is of {self.faction}, and {name} {own}.")
        for minimum in self.stats:
            trait = state.trait(character, minimum.trait)
            if trait is None:
                yield no_such_trait(minimum.trait)
            elif (has := state.level(character, trait)) != minimum.had and minimum.had < minimum.level:
                yield lapses("requirement", f"{name} has {trait.name} {has}, and this raised it from {minimum.had}.")
            elif minimum.had < minimum.level:
                yield from state.kind(trait).ceiling(state, character, trait, minimum.level)
            elif has < minimum.level:
                yield unmet(
                    "requirement", f"{self.archetype} needs {trait.name} {minimum.level}, and {name} has {has}."
                )

    def apply(self, state: WrathState, out: Journal) -> None:
        character = state.characters[self.character]
        if self.package:
            state.game.pay(state, character, None, self.price, f"Ascended to Tier {self.tier} {self.how}", out)
        else:
            character.archetype = self.archetype
        for minimum in self.stats:
            if minimum.had < minimum.level:
                trait = state.held(character, minimum.trait)
                raised = f"Raised {trait.name} to {minimum.level} {self.how}"
                state.give(character, trait)
                state.game.pay(state, character, trait, minimum.price, raised, out)
                state.kind(trait).set(state, character, trait, minimum.level)
        rise(character, self.ascension, out)
        if self.package:
            self._give_package(state, character, out)
        elif not self.stats:
            out.notice(f"No stat line was checked for {self.archetype}, so no rating was raised or paid for")

    def _give_package(self, state: WrathState, character: Agent, out: Journal) -> None:
        if not (package := look_up(state.rules.packages, self.package)):
            return
        for name in package.talents:
            known = state.trait(character, fold(name))
            talent = known if known and known.kind == Talent.name else Trait.named(name, Talent.name)
            if talent.id not in character.levels:
                state.give(character, talent)
                state.kind(talent).set(state, character, talent, 1)
                out.note(character, talent.id, f"Came with {self.package}")
                out.notice(f"{character.name} gains the Talent {talent.name}")
        if package.note:
            out.notice(f"{self.package} brings {character.name}: {package.note}")

    def tell(self, words: Wording) -> str:
        return f"{words.who(self.character)} ascends to Tier {self.tier} {self.how} for {words.points(self.price)}"


def ascension_offers(state: WrathState, character: Agent) -> Iterator[Offer]:
    """Each listed package, for the Tier that has been opened or else the next, and the Faction's listed archetypes."""
    if can_ascend(state, character):
        tier = max(character.tier + 1, opened_tier(state, character))
        yield from package_offers(state, character, tier)
        yield from archetype_offers(state, character)


def archetype_offers(state: WrathState, character: Agent) -> Iterator[Offer]:
    for name, listed in state.rules.archetypes.items():
        if listed.stats and listed.tier > character.tier and fold(listed.faction) == fold(character.faction or ""):
            stats = minimums(state, character, listed.stats)
            step: dict[str, Any] = {"character": character.id, "start": character.tier, "tier": listed.tier}
            price = sum(minimum.price for minimum in stats)
            fact = Ascended(**step, archetype=name, faction=listed.faction, stats=stats, price=price)
            yield Offer(name, "ascension", listed.tier, fact, {"archetype": name})


def package_offers(state: WrathState, character: Agent, tier: int) -> Iterator[Offer]:
    # An unlisted archetype has no price until its stats are typed in, so it can only be pointed to.
    step: dict[str, Any] = {"character": character.id, "start": character.tier, "tier": tier}
    by_archetype = Ascended(**step, archetype="Any", faction=character.faction, price=0)
    other_road = [] if any(by_archetype.check(state)) or not character.faction else [ARCHETYPE_IS_OPEN]
    for name, package in state.rules.packages.items():
        fact = Ascended(**step, package=name, price=package.price(tier))
        yield Offer(name, "ascension", tier, fact, {"package": name, "tier": tier}, other_road)
