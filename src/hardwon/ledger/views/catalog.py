"""A game's declarations, with or without a campaign: what help, references and schemas are made from."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from hardwon import games
from hardwon.core.action import Action, actions_of
from hardwon.core.actions import SHARED
from hardwon.core.field_specs import FieldSpec, field_specs
from hardwon.core.rulebook import Rulebook

if TYPE_CHECKING:  # help must not wait for the database's library to load
    from hardwon.ledger.access import Access


@dataclass(frozen=True)
class GameSpec:
    """A game under one set of rules."""

    _rulebook: Rulebook

    @property
    def name(self) -> str:
        return self._rulebook.game.name

    @property
    def title(self) -> str:
        return self._rulebook.game.title

    @property
    def actions(self) -> dict[str, type[Action]]:
        return actions_of(self._rulebook.game)

    @property
    def file_verb(self) -> str | None:
        """The action that takes a character builder's file, and so can't be typed."""
        sheet_file = self._rulebook.game.sheet_file
        return sheet_file.verb if sheet_file else None

    @property
    def file_suffix(self) -> str | None:
        sheet_file = self._rulebook.game.sheet_file
        return sheet_file.suffix if sheet_file else None

    @property
    def quote_verb(self) -> str | None:
        return self._rulebook.game.quote_verb

    @property
    def currency(self) -> str:
        return str(self._rulebook.rules.currency)

    @property
    def accounts(self) -> list[str]:
        return list(self._rulebook.rules.accounts)

    @property
    def kinds(self) -> list[str]:
        """The kinds of trait, in the order of the sheet."""
        return list(self._rulebook.kinds)

    @property
    def rules(self) -> dict[str, Any]:
        return self._rulebook.document

    @property
    def rule_fields(self) -> list[FieldSpec]:
        return field_specs(type(self._rulebook.rules))

    def label(self, key: str) -> str:
        """A key of `derived` or of a receipt's details, for people."""
        return self._rulebook.game.label(key)

    def figures(self, derived: Mapping[str, Any], leaving: Collection[str] = ()) -> dict[str, str]:
        """Those of a sheet's or the party's derived values that have something to say, in words, by their labels."""
        from hardwon.ledger.views.figures import in_words

        told = {key: value for key, value in derived.items() if key not in leaving and value not in (None, "", [], {})}
        own_words = self._rulebook.game.figure_words
        return {self.label(key): own_words(key, value) or in_words(value) for key, value in told.items()}

    def envelope(self, verb: str) -> list[str]:
        """Which of the fields that all actions share have a meaning for this one."""
        fact = self._rulebook.game.facts[verb]
        applies = {
            "key": True,
            "before": fact.can_be_late,
            "session": fact.needs_session,
            "expect_price": self.actions[verb].may_have_price(self._rulebook.game),
            "expect": True,
        }
        return [name for name in applies if applies[name]]


def game_of(access: "Access") -> GameSpec:
    with access.reading() as history:
        return GameSpec(history.state.rulebook)


def shipped_game(name: str) -> GameSpec:
    return GameSpec(games.defaults(name))


def shipped_games() -> list[GameSpec]:
    return [shipped_game(name) for name in games.names()]


def shared_actions() -> dict[str, type[Action]]:
    """The actions that every game has, before any game adds fields to them."""
    return {each.verb: each for each in SHARED if issubclass(each, Action)}
