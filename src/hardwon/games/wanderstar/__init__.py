"""Wanderstar: failure marks a skill, and marks become XP or, with luck, a rank."""

from collections.abc import Iterable, Iterator
from typing import Any

from hardwon.core.actions.base_game import BaseGame
from hardwon.core.character import Character
from hardwon.core.display import Progress
from hardwon.core.game import Offer
from hardwon.core.journal import Journal
from hardwon.core.kinds import Kind
from hardwon.core.session import MAIN, Session
from hardwon.core.traits import Trait
from hardwon.games.wanderstar import banes, creation
from hardwon.games.wanderstar.rules import Crew, WanderstarRules, WanderstarState
from hardwon.games.wanderstar.session import EndSession, Rolled, SessionEnded
from hardwon.games.wanderstar.traits import Bane, Boon, Characteristic, Mastery, MasteryFacts, Skill


class Wanderstar(BaseGame[WanderstarRules, Character, Crew]):
    name = "wanderstar"
    title = "Wanderstar"
    rules_type = WanderstarRules
    character_type = Character
    party_type = Crew
    trait_facts = MasteryFacts
    corrected_rulings = ("A Bane that is granted during creation pays XP, as a starting one does.",)
    declarations = (
        *(creation.Add, creation.Added),
        *(Rolled, EndSession, SessionEnded),
        *(banes.InvokeBane, banes.BaneInvoked, banes.RemoveBane, banes.BaneRemoved),
    )

    def kinds(self, rules: WanderstarRules) -> Iterable[Kind]:
        return Characteristic(), Skill(rules), Mastery(), Boon(), Bane()

    def listed(self, rules: WanderstarRules) -> Iterable[Trait]:
        for skill in rules.skills:
            yield Trait.named(skill, Skill.name)
        for name, mastery in rules.masteries.items():
            facts = mastery.model_dump(exclude_none=True)
            yield Trait.named(name, Mastery.name, skill=" or ".join(mastery.skills), **facts)

    def meters(self, rules: WanderstarRules) -> dict[str, int]:
        return {"momentum": rules.momentum}

    def session_started(self, state: WanderstarState, session: Session, out: Journal) -> None:
        if recovery := state.party.recovery.get(session.table):
            out.notice(f"Needed recovery in the downtime: {recovery}")

    def derived(self, state: WanderstarState, character: Character) -> dict[str, Any]:
        return {"invoked": list(character.tally) if state.is_present(character.id) else []}

    def explanations(self, state: WanderstarState, character: Character) -> dict[str, str]:
        return {"invoked": "The Banes that have come up in this session. Each pays at its end."}

    def progress(self, state: WanderstarState, character: Character) -> Iterable[Progress]:
        return [Progress(f"{state.rules.currency} toward a rank", character.balance, state.rules.costs.rank)]

    def party_derived(self, state: WanderstarState) -> dict[str, Any]:
        named = {table: needs for table, needs in state.party.recovery.items() if table != MAIN}
        return {"recovery": state.party.recovery.get(MAIN), **({"recovery_by_table": named} if named else {})}

    def offers(self, state: WanderstarState, character: Character) -> Iterator[Offer]:
        yield from super().offers(state, character)
        yield from banes.bane_offers(state, character)


GAME = Wanderstar()
