"""An action's form, made from its declaration and from the campaign as it stands."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from hardwon.core.action import Action, Choices, TraitFacts
from hardwon.core.actions.session_end import EndSession, Prompt
from hardwon.core.actions.sessions import StartSession
from hardwon.core.character import Character
from hardwon.core.field_specs import FieldSpec, field_specs, summary
from hardwon.core.kinds import Ranked
from hardwon.core.points import Points
from hardwon.core.state import AnyState
from hardwon.ledger.access import Person
from hardwon.ledger.views import sheets
from hardwon.web.forms import starting_traits
from hardwon.web.forms.parsing import Fields
from hardwon.web.rendering import plural, words

Groups = dict[str, dict[str, str]]  # a picker's headings, each with its values and their labels

TITLES = {
    "add": "Add a character",
    "adjust": "Adjust a meter",
    "assign": "Change a player",
    "attend": "Join the session",
    "award": "Award points",
    "charge": "Charge points",
    "end-session": "End the session",
    "grant": "Grant a trait",
    "import-sheet": "Upload a GCS sheet",
    "remove": "Take a trait away",
    "roll": "Record a roll",
    "spending": "Open or close spending",
    "start-session": "Start a session",
}
_VETERAN = FieldSpec("veteran", role="yes-no")


def title(verb: str) -> str:
    return TITLES.get(verb) or words(verb)


@dataclass(frozen=True)
class Form:
    verb: str  # of the action that it records
    title: str
    hint: str
    specs: list[FieldSpec]
    state: AnyState  # what its pickers offer
    choices: Choices = field(default_factory=dict)
    start: Fields = field(default_factory=dict)
    ask: Callable[[Fields], Fields] = dict  # from the form's fields to the action's
    reviewed: bool = False  # its consequences are shown before it can be recorded
    prompts: list[Prompt] = field(default_factory=list)
    folded: tuple[str, ...] = ()  # the fields that describe a trait which is new to the campaign
    player: Person | None = None  # who fills it in, unless it is a GM
    owner: Character | None = None  # whose traits its picker offers first
    template: str = "form.html"

    @property
    def button(self) -> str:
        return self.title if self.verb in TITLES else "Record"

    def about(self, character: object) -> "Form":
        found = self.state.characters.get(str(character)) or self.state.named(str(character))
        return replace(self, owner=found)

    def spec(self, name: str) -> FieldSpec | None:
        return next((spec for spec in self.specs if spec.name == name), None)

    @cached_property
    def characters(self) -> dict[str, str]:
        return {each.id: each.name for each in self.state.in_play()}

    @cached_property
    def actors(self) -> dict[str, str]:
        """The characters that this person acts for."""
        return {
            each.id: each.name
            for each in self.state.in_play()
            if self.player is None or self.player.is_called(each.player)
        }

    def offered(self, spec: FieldSpec, choices: Mapping[str, str] | None) -> Groups:
        """What a field's picker offers. Nothing means a box to type in."""
        if choices is not None:
            return {"": {value: words(label) if label == value else label for value, label in choices.items()}}
        if spec.choices:
            return {"": {choice: words(choice) for choice in spec.choices}}
        if spec.role == "character":
            return {"": self.actors if spec.name == "character" else self.characters}
        return self._traits if spec.role == "trait" else self._levels if spec.role == "level" else {}

    def with_chosen(self, options: dict[str, str], chosen: list[str]) -> dict[str, str]:
        """The options, and whatever is ticked though no longer offered, so that saving doesn't drop it unseen."""
        known = self.state.characters
        return options | {each: known[each].name if each in known else each for each in chosen if each not in options}

    def character_id(self, name: object) -> object:
        found = isinstance(name, str) and self.state.named(name)
        return found.id if found else name

    def sections(self, traits: object) -> list[starting_traits.Section]:
        return starting_traits.sections(self.state, traits if isinstance(traits, Mapping) else {})

    @cached_property
    def _traits(self) -> Groups:
        traits = {**self.state.known, **self.state.rulebook.listed}.values()
        kinds = self.choices.get("kind") or self.state.rulebook.kinds
        shown = sheets.shown_traits(self.state, self.owner, sees_marks=False) if self.owner else []
        own = [trait.name for trait in shown if trait.kind in kinds]
        groups = {"On the sheet": own} | {
            words(plural(kind)): sorted(trait.name for trait in traits if trait.kind == kind and trait.name not in own)
            for kind in kinds
        }
        return {heading: {name: name for name in names} for heading, names in groups.items() if names}

    @cached_property
    def _levels(self) -> Groups:
        kinds = self.state.rulebook.kinds.values()
        ladders = {tuple(kind.levels): kind.name for kind in kinds if isinstance(kind, Ranked)}
        return {words(plural(kind)): {level: level for level in levels} for levels, kind in ladders.items()}


def for_action(action: type[Action], state: AnyState, player: Person | None = None) -> Form:
    own = [starting_traits.as_rows(state, spec) if spec.role == "traits" else spec for spec in field_specs(action)]
    form = Form(
        verb=action.verb,
        title=title(action.verb),
        hint=summary(action),
        specs=sorted((spec for spec in own if spec.role != "document"), key=_is_a_tick),
        state=state,
        choices=action.choices(state),
        reviewed="price" in state.game.facts[action.verb].__struct_fields__ or "entry" in action.model_fields,
        folded=tuple(state.game.trait_facts.model_fields) if issubclass(action, TraitFacts) else (),
        player=player,
    )
    if issubclass(action, EndSession):
        return _guided(form, action.prompts(state))
    if issubclass(action, StartSession):
        unspent = any(creation_points(state, each) for each in state.in_play())
        return replace(form, start={"present": list(form.characters)}, reviewed=unspent)
    if "traits" in action.model_fields:
        return replace(form, specs=[*form.specs, _VETERAN], ask=_new_or_veteran, template="add.html")
    return form


def creation_points(state: AnyState, character: Character) -> Points:
    """What a new character has left to spend, where the game keeps that apart from the balance."""
    funds = state.game.funds(state, character, None)
    return max(funds, 0) if character.status == "creation" and funds != character.balance else 0


def _new_or_veteran(fields: Fields) -> Fields:
    """The choice decides, and not whether a veteran's points happen to be filled in."""
    asked = {name: value for name, value in fields.items() if name not in (_VETERAN.name, "opening")}
    if not fields.get(_VETERAN.name, "opening" in fields):
        return asked
    opening = fields.get("opening", {})
    return {**asked, "opening": {"balance": 0, **opening} if isinstance(opening, dict) else opening}


def _is_a_tick(spec: FieldSpec) -> bool:
    return spec.role == "yes-no" and not spec.required


def _guided(form: Form, prompts: list[Prompt]) -> Form:
    start: dict[str, Any] = {prompt.field: prompt.suggested for prompt in prompts if prompt.suggested}
    if all(prompt.style != "dice" for prompt in prompts):
        prompts = [*prompts, Prompt("dice", "dice", "")]  # shown only if some are due
    return replace(form, prompts=prompts, start=start, reviewed=True, template="session_end.html")
