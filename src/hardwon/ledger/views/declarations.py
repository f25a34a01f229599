"""What a door draws its menus, forms and commands from: the actions that one person may use, and who they are."""

from dataclasses import dataclass
from functools import cached_property

from hardwon.core.action import Action, Choices, TraitFacts, actions_of, find_action, title_of
from hardwon.core.actions.purchases import Spending
from hardwon.core.field_specs import FieldSpec, field_specs, summary
from hardwon.core.state import AnyState
from hardwon.ledger.access import Access, Person
from hardwon.ledger.deciding import may_do, only_for_gm


@dataclass(frozen=True)
class ActionSpec:
    verb: str
    title: str
    group: str
    reviewed: bool  # it is previewed and confirmed before it is recorded
    useful: bool  # the rules in force give it a point, so menus offer it
    preview_only: bool  # this person may see its price, but not record it
    askable: bool  # a player may ask the GM for it
    can_be_late: bool  # it takes `before`
    needs_session: bool  # it takes `session`
    choices: Choices
    trait_facts: tuple[str, ...]  # its fields that describe a trait which is new to the campaign
    declaration: type[Action]

    @cached_property
    def help(self) -> str:
        return summary(self.declaration)

    @cached_property
    def fields(self) -> list[FieldSpec]:
        return field_specs(self.declaration)

    def takes(self, field: str) -> bool:
        return field in self.declaration.model_fields

    @property
    def per_entry(self) -> bool:
        """Whether it is about an earlier entry, and so is offered beside that."""
        return self.takes("entry")


@dataclass(frozen=True)
class Overview:
    """A person's place in a campaign."""

    game_title: str
    currency: str
    is_gm: bool
    gm_less: bool
    sees_marks: bool
    own: dict[str, str]  # the characters in play that are this person's, by id
    latest_entry: int
    has_tables: bool  # some session has named its table
    accounts: list[str]
    sells: bool  # points can buy something
    uses_rolls: bool  # a roll can earn something


def overview(access: Access) -> Overview:
    with access.reading() as history:
        state, person = history.state, access.person
        return Overview(
            game_title=state.game.title,
            currency=state.rules.currency,
            is_gm=person.is_gm(state),
            gm_less=state.rules.gm_less,
            sees_marks=person.sees_marks(state),
            own={each.id: each.name for each in state.played_by(person.name)},
            latest_entry=len(history),
            has_tables=state.has_tables,
            accounts=list(state.rules.accounts),
            sells=Spending.is_useful(state),
            uses_rolls=state.game.rolls_teach(state.rules),
        )


def actions(access: Access) -> list[ActionSpec]:
    """Every action that this person may record or preview."""
    with access.reading() as history:
        state, person = history.state, access.person
        declared = actions_of(state.game).values()
        return [spec_of(each, state, person) for each in declared if may_do(each, state, person, previewing=True)]


def only_to_ask_for(access: Access) -> list[ActionSpec]:
    """The actions that this person can't record, but may ask the GM for."""
    with access.reading() as history:
        state, person = history.state, access.person
        askable = (each for each in actions_of(state.game).values() if each.askable)
        return [spec_of(each, state, person) for each in askable if not may_do(each, state, person)]


def action(access: Access, verb: str) -> ActionSpec:
    with access.reading() as history:
        state, found = history.state, find_action(history.state.game, verb)
        if not may_do(found, state, access.person, previewing=True):
            raise only_for_gm(found)
        return spec_of(found, state, access.person)


def spec_of(declaration: type[Action], state: AnyState, person: Person) -> ActionSpec:
    fact = state.game.facts[declaration.verb]
    return ActionSpec(
        verb=declaration.verb,
        title=title_of(declaration),
        group=declaration.group or state.game.title,
        reviewed=declaration.needs_review(state),
        useful=declaration.is_useful(state),
        preview_only=not may_do(declaration, state, person),
        askable=declaration.askable,
        can_be_late=fact.can_be_late,
        needs_session=fact.needs_session,
        choices=declaration.choices(state),
        trait_facts=tuple(state.game.trait_facts.model_fields) if issubclass(declaration, TraitFacts) else (),
        declaration=declaration,
    )
