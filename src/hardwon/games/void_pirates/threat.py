"""Threat: the more ranks a character has, the harder its rolls get. Jobs recheck it, and Reputation eases it."""

from collections.abc import Iterator
from typing import ClassVar

from hardwon.core.action import Action
from hardwon.core.fact import Fact, FirstNotice
from hardwon.core.fields import Name, Whole
from hardwon.core.journal import Journal
from hardwon.core.ladder import reached
from hardwon.core.names import fold
from hardwon.core.wording import Wording
from hardwon.games.void_pirates.rules import Pirate, PirateState


def total_skill_ranks(character: Pirate) -> int:
    return sum(character.learned.values())


def relief(state: PirateState) -> int:
    """What the crew's Reputation with the present job's faction takes off everyone's Threat."""
    crew, rules = state.party, state.rules.threat
    if crew.faction is None:
        return 0
    _, standing = crew.reputation.get(fold(crew.faction), (crew.faction, 0))
    return rules.relief if standing >= rules.reputation else 0


def threat(state: PirateState, character: Pirate) -> int:
    """What is added to the character's TNs now."""
    return max(0, character.threat_step - relief(state))


def recheck(state: PirateState, character: Pirate, occasion: str, out: Journal) -> None:
    ranks = total_skill_ranks(character)
    if (step := reached(state.rules.threat.steps, ranks)) != character.threat_step:
        character.threat_step = step
        out.note(character, "threat", f"Rechecked {occasion}: {ranks} skill ranks make +{step}")


def announce(state: PirateState, character: Pirate, was: int, out: Journal) -> None:
    if (now := threat(state, character)) != was:
        out.notice(f"{character.name}'s Threat {'rises' if now > was else 'falls'} to +{now}")


def next_rank_warning(state: PirateState, character: Pirate) -> Iterator[str]:
    steps, ranks = state.rules.threat.steps, total_skill_ranks(character) + 1
    if ranks in steps:
        step = f"+{reached(steps, ranks)}{' before Reputation' if relief(state) else ''}"
        yield f"{ranks} skill ranks raise {character.name}'s Threat to {step} at the next session or job"


class CrewFact(Fact, frozen=True, kw_only=True):
    """A fact that may move everyone's Threat."""

    def apply(self, state: PirateState, out: Journal) -> None:
        before = [(each, threat(state, each)) for each in state.in_play()]
        self.change(state, out)
        for character, was in before:
            announce(state, character, was, out)

    def change(self, state: PirateState, out: Journal) -> None:
        raise NotImplementedError


class NewJob(Action):
    """Begin a job. Everyone's Threat is rechecked."""

    verb = "new-job"
    example = 'new-job "The vault" --faction Syndicate'
    positional = ("name",)

    name: Name | None = None
    """What the job is called."""
    faction: Name | None = None
    """The faction whose opinion of the crew matters on this job."""


class JobBegun(CrewFact, frozen=True, kw_only=True):
    verb: ClassVar[str] = "new-job"
    first_notice: ClassVar[FirstNotice] = "repeats"
    name: str | None = None
    faction: str | None = None

    @property
    def headline(self) -> str:
        return f"A new job begins{f': {self.name}' if self.name else ''}{f' ({self.faction})' if self.faction else ''}"

    def change(self, state: PirateState, out: Journal) -> None:
        state.party.job, state.party.faction = self.name, self.faction
        out.notice(self.headline)
        for character in state.in_play():
            recheck(state, character, "for a new job", out)

    def tell(self, words: Wording) -> str:
        return self.headline


class Reputation(Action):
    """Set the crew's standing with a faction. A high one lowers Threat, on a job that names that faction."""

    verb = "reputation"
    example = "reputation Syndicate 3"
    positional = ("faction", "value")

    faction: Name
    """The faction."""
    value: Whole
    """The crew's Reputation with it from now on."""


class ReputationSet(CrewFact, frozen=True, kw_only=True):
    verb: ClassVar[str] = "reputation"
    faction: str
    value: int

    def change(self, state: PirateState, out: Journal) -> None:
        name, _ = state.party.reputation.get(fold(self.faction), (self.faction, 0))
        state.party.reputation[fold(name)] = name, self.value
        out.notice(f"Reputation with {name} is now {self.value}")
        rules = state.rules.threat
        if self.value >= rules.reputation and rules.relief and fold(state.party.faction or "") != fold(name):
            out.notice(f"That lowers Threat by {rules.relief}, but only on a job that names {name} as its faction")

    def tell(self, words: Wording) -> str:
        return f"Reputation with {self.faction} becomes {self.value}"
