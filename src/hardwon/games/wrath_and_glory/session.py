"""A session: an Objective and Wrath at its start, and XP for everyone at its end."""

from typing import Annotated, ClassVar, Literal

from hardwon.core.action import CharacterAction
from hardwon.core.actions import session_end
from hardwon.core.actions.session_end import Prompt
from hardwon.core.fact import CharacterFact, FirstNotice
from hardwon.core.fields import Loosely
from hardwon.core.journal import Journal
from hardwon.core.names import look_up
from hardwon.core.points import show_points
from hardwon.core.refusal import Problems, lapses
from hardwon.core.session import Session
from hardwon.core.wording import Wording
from hardwon.games.wrath_and_glory.rules import Agent, WrathState

WRATH = "wrath"
OBJECTIVE, OBJECTIVE_DONE = "objective", "objective_done"  # what a character's tally holds

Quality = Literal["standard", "great", "little"]
QUALITIES = {
    "standard": "a standard session",
    "great": "great roleplay and teamwork",
    "little": "little progress",
}


def take_objective(state: WrathState, character: Agent, face: int, out: Journal) -> None:
    character.tally[OBJECTIVE] = face
    prompt = _prompt(state, character, face)
    out.notice(f"{character.name}'s Objective is number {face}" + (f": {prompt}" if prompt else ""))


def objective(state: WrathState, character: Agent) -> dict[str, object]:
    """The Objective of the latest session, for the sheet."""
    tally = character.tally
    prompt = _prompt(state, character, int(tally.get(OBJECTIVE, 0)))
    worded = {"objective_text": prompt} if prompt else {}
    return {OBJECTIVE: tally.get(OBJECTIVE), **worded, OBJECTIVE_DONE: OBJECTIVE_DONE in tally}


def _prompt(state: WrathState, character: Agent, face: int) -> str | None:
    prompts = look_up(state.rules.objectives.factions, character.faction) or []
    return prompts[face - 1] if 1 <= face <= len(prompts) else None


class CompleteObjective(CharacterAction):
    """Give Wrath for a completed Objective, once a session."""

    verb = "complete-objective"
    example = "complete-objective Kael"
    positional = ("character",)


class ObjectiveCompleted(CharacterFact, frozen=True, kw_only=True):
    verb: ClassVar[str] = "complete-objective"
    first_notice: ClassVar[FirstNotice] = "replaces"
    needs_session: ClassVar[bool] = True

    def check(self, state: WrathState) -> Problems:
        character = state.characters[self.character]
        yield from state.absence(character)
        if state.is_present(character.id) and OBJECTIVE_DONE in character.tally:
            yield lapses("duplicate", f"{character.name} has already completed this session's Objective.")

    def apply(self, state: WrathState, out: Journal) -> None:
        character, wrath = state.characters[self.character], state.rules.wrath.for_objective
        character.tally[OBJECTIVE_DONE] = 1
        character.meters[WRATH] += wrath
        out.notice(f"{character.name} completes the Objective and gains {wrath} Wrath")

    def tell(self, words: Wording) -> str:
        return f"{words.who(self.character)} completes the Objective"


class EndSession(session_end.EndSession):
    """End the session, and give everyone present XP for how it went."""

    example = "end-session --quality great"

    quality: Annotated[Quality, Loosely] = "standard"
    """How the session went: great for fine roleplay and teamwork, little for scant progress."""

    @classmethod
    def prompts(cls, state: WrathState, session: Session | None = None) -> list[Prompt]:
        choices = {
            quality: f"{QUALITIES[quality].capitalize()} ({show_points(xp)} {state.rules.currency})"
            for quality, xp in state.rules.session_xp
        }
        return [Prompt("quality", "one-of", "How did the session go?", choices, "standard")]


class SessionEnded(session_end.SessionEnded, frozen=True, kw_only=True):
    quality: Quality = "standard"

    def routine(self, state: WrathState, session: Session, out: Journal) -> None:
        xp = getattr(state.rules.session_xp, self.quality)
        for character in self.present(state):
            state.game.earn(state, character, xp, f"Session {session.number}: {QUALITIES[self.quality]}", out)

    def tell(self, words: Wording) -> str:
        return f"{self.headline}: {QUALITIES[self.quality]}"
