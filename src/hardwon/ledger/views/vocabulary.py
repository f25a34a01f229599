"""The names and keys that can be typed in a campaign, for doors that read text and complete it."""

from typing import TYPE_CHECKING

from hardwon.core.action import actions_of
from hardwon.core.actions.corrections import amendable_fact
from hardwon.core.actions.roster import starting_trait
from hardwon.core.field_specs import FieldSpec, field_specs
from hardwon.core.fields import checked_name
from hardwon.core.session import Session, table_key
from hardwon.core.state import AnyState

if TYPE_CHECKING:  # help must not wait for the database's library to load
    from hardwon.ledger.access import Access


def characters(access: "Access") -> list[str]:
    """Every character's name, the retired last."""
    with access.reading() as history:
        everyone = sorted(history.state.characters.values(), key=lambda character: character.status == "retired")
        return [character.name for character in everyone]


def character_named(access: "Access", name: str) -> str | None:
    """The name of the character that has this name or id, in its own spelling."""
    with access.reading() as history:
        character = history.state.named(name)
        return character.name if character else None


def in_play(access: "Access") -> list[str]:
    with access.reading() as history:
        return [character.name for character in history.state.in_play()]


def session_meant(access: "Access", state: AnyState, table: str | None) -> Session | None:
    """The open session that this person means, by a table's name or by none."""
    state.author = access.person.name
    return state.session_meant(None if table is None else checked_name(table))


def everyone_present(access: "Access", table: str | None = None) -> list[str]:
    """Those in the session, or between sessions all who are not retired."""
    with access.reading() as history:
        state, session = history.state, session_meant(access, history.state, table)
        return [character.name for character in (state.present(session) if session else state.in_play())]


def seated(access: "Access", table: str | None = None) -> list[str]:
    """Those in any open session, or in that of one table."""
    with access.reading() as history:
        state = history.state
        sessions = (each for each in state.open.values() if table is None or each.key == table_key(table))
        return [character.name for session in sessions for character in state.present(session)]


def tables(access: "Access") -> list[str]:
    """Those with an open session, and then the others, the latest first."""
    with access.reading() as history:
        sessions = (*history.state.open.values(), *reversed(history.state.ended))
        return list(dict.fromkeys(session.table for session in sessions))


def traits(access: "Access", character: str = "") -> list[str]:
    """The traits that a character could name, its own first. For an unknown character, those that the rules list."""
    with access.reading() as history:
        state = history.state
        if (found := state.named(character)) is None:
            return [trait.name for trait in state.rulebook.listed.values()]
        return [trait.name for trait in sorted(state.traits(found), key=lambda trait: trait.id not in found.levels)]


def starting_trait_fields(access: "Access") -> list[FieldSpec]:
    with access.reading() as history:
        return field_specs(starting_trait(history.state.game))


def amendable_fields(access: "Access", entry: int) -> list[FieldSpec]:
    """The fields of an entry's action, which say whether a new value is text, a number or a list."""
    with access.reading() as history:
        action = actions_of(history.state.game).get(amendable_fact(history.timeline.entry(entry)).verb)
        return field_specs(action) if action else []  # no action makes entry 1, and `amend` refuses it
