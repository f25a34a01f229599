"""A failure marks a skill, and the session's end turns marks into XP or, with luck, a rank."""

from collections.abc import Iterator
from typing import ClassVar

from hardwon.core.actions import rolls, session_end
from hardwon.core.actions.session_end import Prompt
from hardwon.core.character import Character
from hardwon.core.die import Die
from hardwon.core.fields import Text
from hardwon.core.journal import Journal
from hardwon.core.session import Session
from hardwon.core.traits import Trait
from hardwon.games.wanderstar.rules import WanderstarState
from hardwon.games.wanderstar.traits import UNTRAINED, Skill


class Rolled(rolls.Rolled, frozen=True, kw_only=True):
    teaching_outcomes: ClassVar[tuple[str, ...] | None] = ("failure",)

    def teach(self, state: WanderstarState, character: Character, trait: Trait, out: Journal) -> None:
        if trait.kind == Skill.name and character.levels.get(trait.id, UNTRAINED) > UNTRAINED:
            if state.rules.edition >= 2 and character.set_aside(trait.name):
                character.marks.pop(trait.id, None)
            state.kind(trait).mark(character, trait, "A failure", out)


class EndSession(session_end.EndSession):
    """End the session: XP for playing, a roll for each marked skill, and XP for each invoked Bane."""

    example = "end-session --die Mara:Piloting=12"

    recovery: Text | None = None
    """Who or what needs a recovery session in the coming downtime."""

    @classmethod
    def prompts(cls, state: WanderstarState, session: Session | None = None) -> list[Prompt]:
        recovery = "Does anyone or anything need a recovery session?"
        return [
            Prompt("dice", "dice", "Roll for each marked skill."),
            Prompt("recovery", "text", recovery, note="Maimed or Broken nodes, or a battered ship."),
        ]


class SessionEnded(session_end.SessionEnded, frozen=True, kw_only=True):
    recovery: str | None = None

    def dice_due(self, state: WanderstarState) -> Iterator[Die]:
        roll = state.rules.mark_roll
        for character in self.present(state):
            for skill in character.marks:
                yield Die(character.id, state.held(character, skill).name, roll.sides, roll.dice)

    def routine(self, state: WanderstarState, session: Session, out: Journal) -> None:
        earn, rules = state.game.earn, state.rules
        for character in self.present(state):
            earn(state, character, rules.session_xp, f"Played session {session.number}", out)
            for skill in list(character.marks):
                self.roll_for_mark(state, character, state.held(character, skill), out)
            for bane in character.tally:
                earn(state, character, rules.bane_xp, f"Invoked the Bane {bane}", out)
        state.party.recovery.pop(session.table, None)
        if self.recovery:
            state.party.recovery[session.table] = self.recovery
            out.notice(f"Needs recovery: {self.recovery}")

    def roll_for_mark(self, state: WanderstarState, character: Character, skill: Trait, out: Journal) -> None:
        if (total := self.total(character.id, skill.name)) is None:
            return
        del character.marks[skill.id]
        roll, ranks = state.rules.mark_roll, state.rules.ranks
        rank, rolled = character.levels.get(skill.id, UNTRAINED), f"Rolled {total} for the mark on {skill.name}"
        if total < roll.rank_up_at:
            state.game.earn(state, character, roll.xp, rolled, out, skill.id)
        elif rank >= len(ranks) - 1:
            state.game.earn(state, character, roll.xp_at_cap, f"{rolled}, already {ranks[-1]}", out, skill.id)
        elif rank == UNTRAINED:  # lowered since it was marked, and only a purchase lifts it
            state.game.earn(state, character, roll.xp, rolled, out, skill.id)
        else:
            character.levels[skill.id] = rank + 1
            out.note(character, skill.id, f"{rolled}: it rises to {ranks[rank + 1]}")
            out.notice(f"{character.name}'s {skill.name} rises to {ranks[rank + 1]}", rise=True)
