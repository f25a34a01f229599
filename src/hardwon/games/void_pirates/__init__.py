"""Void Pirates: XP comes from succeeding at hard things, and every rank makes things harder."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from hardwon.core.actions.base_game import BaseGame
from hardwon.core.display import HeldPoints
from hardwon.core.game import overdrawn
from hardwon.core.journal import Finding, Journal
from hardwon.core.kinds import Kind
from hardwon.core.points import Points, show_points
from hardwon.core.pools import BALANCE, Pool
from hardwon.core.refusal import Problems, refuses_new
from hardwon.core.session import MAIN, Session
from hardwon.core.traits import Trait
from hardwon.games.void_pirates import creation, earning, sheet, spending, threat
from hardwon.games.void_pirates.rules import BACKSTORY, Crew, Pirate, PirateRules, PirateState
from hardwon.games.void_pirates.session import EndSession, SessionEnded
from hardwon.games.void_pirates.traits import Attribute, Skill, SkillFacts


class VoidPirates(BaseGame[PirateRules, Pirate, Crew]):
    name = "void-pirates"
    title = "Void Pirates"
    rules_type = PirateRules
    character_type = Pirate
    party_type = Crew
    trait_facts = SkillFacts
    declarations = (
        *(creation.Add, creation.Added, EndSession, SessionEnded),
        *(earning.Roll, earning.Rolled, earning.Bonus, earning.BonusShared),
        *(threat.NewJob, threat.JobBegun, threat.Reputation, threat.ReputationSet),
    )
    labels = {
        "backstory": "Backstory XP",
        "level_xp": "Level XP",
        "turn": "Each turn",
        "non_combat_attack": "Non-combat attack",
        "tsr": "Total skill ranks",
        "tns": "TNs with Threat",
        "pcr": "Party Challenge Rating",
        "faction": "Job's faction",
    }
    badges = ("level", "title", "threat")
    bookkeeping = ("backstory", "level_xp", "tsr")
    spending_starts_open = False

    derived = staticmethod(sheet.derived)
    explanations = staticmethod(sheet.explanations)
    progress = staticmethod(sheet.progress)
    party_derived = staticmethod(sheet.party_derived)

    def kinds(self, rules: PirateRules) -> Iterable[Kind]:
        return Attribute(rules), Skill()

    def listed(self, rules: PirateRules) -> Iterable[Trait]:
        for short, full in rules.attributes.items():
            yield Trait.named(short, Attribute.name, [full])
        for name, skill in rules.skills.items():
            attribute = rules.attribute_called(skill.attribute)
            yield Trait.named(name, Skill.name, attribute=attribute, difficulty=skill.difficulty)

    def arrive(self, state: PirateState, character: Pirate, dice: Mapping[str, int], out: Journal) -> None:
        spending.close_backstory(state, character, out)
        was = threat.threat(state, character)
        threat.recheck(state, character, f"for session {character.last_session}", out)
        threat.announce(state, character, was, out)
        if character.table != MAIN:
            state.own_spending = {**state.own_spending, character.id: False}
        elif character.id in state.own_spending:  # a latecomer from another table follows the main one's word
            state.own_spending = {each: is_open for each, is_open in state.own_spending.items() if each != character.id}

    def session_started(self, state: PirateState, session: Session, out: Journal) -> None:
        state.set_spending_at(session, False)

    def pools(self, state: PirateState, character: Pirate) -> Iterator[HeldPoints]:
        if character.status == "creation":
            yield HeldPoints(BACKSTORY.name, self.label(BACKSTORY.name), character.backstory, ends_with_creation=True)

    def paying_pools(self, character: Pirate, trait: Trait | None) -> Sequence[Pool]:
        return (BACKSTORY if character.status == "creation" else BALANCE,)

    def shortfall(
        self, state: PirateState, character: Pirate, trait: Trait | None, price: Points, what: str
    ) -> Problems:
        if character.status != "creation":
            if not (trait and spending.rounding(state, character, price)):
                yield from super().shortfall(state, character, trait, price, what)
        elif price and price > character.backstory:
            has = f"{show_points(character.backstory)} Backstory {state.rules.currency} left"
            yield refuses_new("cannot-afford", f"{what} costs {show_points(price)} and {character.name} has {has}.")

    def pay(
        self, state: PirateState, character: Pirate, trait: Trait | None, price: Points, why: str, out: Journal
    ) -> None:
        if character.status == "creation" or trait is None:
            super().pay(state, character, trait, price, why, out)
        else:
            spending.round_up(state, character, price, out)
            super().pay(state, character, trait, price, why, out)
            spending.count_toward_level(state, character, price, why, out)

    def findings(self, state: PirateState, character: Pirate) -> Iterator[Finding]:
        yield from super().findings(state, character)
        if character.backstory < 0:
            yield overdrawn(character, BACKSTORY, f"Backstory {state.rules.currency}")


GAME = VoidPirates()
