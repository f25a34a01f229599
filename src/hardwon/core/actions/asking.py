"""A player asking for something that only the GM may do."""

from random import Random
from typing import Any, ClassVar

from hardwon.core.action import CHARACTERS, Action, Choices, Draft, actions_of, not_theirs, read_action, title_of
from hardwon.core.actions.requests import Requested
from hardwon.core.fields import Document, Name
from hardwon.core.history import History
from hardwon.core.names import listing, slug
from hardwon.core.refusal import Problems, refusal
from hardwon.core.state import AnyState


def askable(state: AnyState) -> dict[str, type[Action]]:
    return {verb: action for verb, action in actions_of(state.game).items() if action.askable}


class Ask(Action):
    """Ask the GM for one of the GM's actions, for your own characters. It takes effect when it is approved."""

    verb = "ask"
    label = "Ask the GM"
    group = CHARACTERS
    reviewed = priced = True
    example = 'ask award --set amount=2 --set "reason=A scene in town"'
    positional = ("action",)
    who = "player"
    decided_as_seen = True

    action: Name
    """The action that you ask for."""
    fields: Document = {}
    """Its fields. Where it would be for everyone, it is for your own characters."""

    @classmethod
    def is_useful(cls, state: AnyState) -> bool:
        return not state.rules.gm_less

    @classmethod
    def choices(cls, state: AnyState) -> Choices:
        return {"action": {verb: title_of(action) for verb, action in askable(state).items()}}

    def asked(self, state: AnyState) -> Action:
        if not (action := askable(state).get(slug(self.action))):
            offer = listing(askable(state), "or")
            raise refusal("not-allowed", f"The GM can't be asked for {self.action}. Ask for {offer}.")
        if self.fields.get("before") is not None:
            raise refusal("not-allowed", "Only the GM may record something late.")
        fields = self.fields
        if "characters" in action.model_fields and fields.get("characters") is None:
            if not (own := state.played_by(state.author)):
                raise refusal("invalid", "You have no character in play to ask this for.")
            fields = {**fields, "characters": [character.id for character in own]}
        return read_action(action, fields, state)

    def denied(self, history: History, player: str) -> Problems:
        asked: dict[str, Any] = dict(self.asked(history.state))
        for character in asked.get("characters") or filter(None, [asked.get("character")]):
            yield from not_theirs(history.state, character, player)

    def waits(self, state: AnyState, by_gm: bool) -> bool:
        return not state.rules.gm_less

    def draft(self, history: History, rng: Random | None, before: int | None = None) -> Draft:
        """The dice of a request are rolled when it is approved."""
        return self.asked(history.state).draft(history, rng if history.state.rules.gm_less else None)


class Asked(Requested, frozen=True, kw_only=True):
    verb: ClassVar[str] = "ask"
    can_be_late: ClassVar[bool] = False
