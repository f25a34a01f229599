"""Wrath & Glory: the GM awards XP, and Rank and Ascension follow from that log."""

from collections.abc import Iterable, Iterator, Mapping

from hardwon.core.actions.base_game import BaseGame
from hardwon.core.die import Die
from hardwon.core.game import Offer
from hardwon.core.journal import Journal
from hardwon.core.kinds import Kind
from hardwon.core.points import Points
from hardwon.core.state import Party
from hardwon.core.traits import Trait
from hardwon.games.wrath_and_glory import (
    ascend,
    ascension,
    creation,
    listings,
    milestone,
    rank_and_tier,
    session,
    sheet,
)
from hardwon.games.wrath_and_glory.rules import Agent, WrathRules, WrathState
from hardwon.games.wrath_and_glory.traits import Attribute, Skill, Talent


class WrathAndGlory(BaseGame[WrathRules, Agent, Party]):
    name = "wrath-and-glory"
    title = "Wrath & Glory"
    rules_type = WrathRules
    character_type = Agent
    party_type = Party
    starting_trait = creation.StartingTrait
    declarations = (
        *(creation.Add, creation.Added, rank_and_tier.RulesSet),
        *(session.CompleteObjective, session.ObjectiveCompleted, session.EndSession, session.SessionEnded),
        *(ascend.Ascend, ascension.Ascended, milestone.Milestone, milestone.MilestoneReached),
        *(milestone.ClaimMilestone, milestone.MilestoneClaimed),
    )
    labels = {
        "tier_xp": "XP in this Tier",
        "max_wounds": "Wounds",
        "max_shock": "Shock",
        "passive_awareness": "Passive Awareness",
    }
    corrected_rulings = ("A new character pays for its Talents out of creation XP, where they have a price.",)
    badges = ("tier", "title")
    bookkeeping = ("tier_xp", "can_ascend", "ascensions")

    derived = staticmethod(sheet.derived)
    explanations = staticmethod(sheet.explanations)
    progress = staticmethod(sheet.progress)
    figure_words = staticmethod(sheet.figure_words)
    listings = staticmethod(listings.listings)

    def kinds(self, rules: WrathRules) -> Iterable[Kind]:
        return Attribute(rules.attribute), Skill(rules.skill), Talent()

    def listed(self, rules: WrathRules) -> Iterable[Trait]:
        for attribute in rules.attributes:
            yield Trait.named(attribute, Attribute.name)
        for attribute, skills in rules.attributes.items():
            yield from (Trait.named(skill, Skill.name, attribute=attribute) for skill in skills)
        for name, talent in rules.talents.items():
            yield Trait.named(name, Talent.name, **talent.model_dump(include={"note"}, exclude_none=True))

    def rolls_teach(self, rules: WrathRules) -> bool:
        return False

    def meters(self, rules: WrathRules) -> dict[str, int]:
        return {session.WRATH: rules.wrath.start}

    def arrival_dice(self, state: WrathState, character: Agent) -> Iterable[Die]:
        return [Die(character.id, session.OBJECTIVE, state.rules.objectives.die)]

    def arrive(self, state: WrathState, character: Agent, dice: Mapping[str, int], out: Journal) -> None:
        if session.OBJECTIVE in dice:
            session.take_objective(state, character, dice[session.OBJECTIVE], out)

    def earn(
        self, state: WrathState, character: Agent, amount: Points, why: str, out: Journal, subject: str | None = None
    ) -> None:
        super().earn(state, character, amount, why, out, subject)
        rank_and_tier.review_rank(state, character, out)
        rank_and_tier.count_toward_tier(state, character, amount, why, out)

    def offers(self, state: WrathState, character: Agent) -> Iterator[Offer]:
        yield from ascension.ascension_offers(state, character)
        yield from super().offers(state, character)


GAME = WrathAndGlory()
