"""What a game tells a forecast: its odds, what recurs in its sessions, and how a prerequisite is met."""

from collections.abc import Iterable, Mapping, Sequence
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NamedTuple

from msgspec.structs import replace

from hardwon.core.actions.awards import Awarded, GroupFact
from hardwon.core.actions.session_end import SessionEnded
from hardwon.core.fact import Fact, Purchase
from hardwon.core.game import AnyGame, Offer
from hardwon.core.points import Points
from hardwon.core.state import AnyState
from hardwon.core.traits import Trait
from hardwon.forecast.odds import Chances


class Preparation(NamedTuple):
    """What the table is assumed to do so that a purchase can be made."""

    assumed: str
    fact: Fact | None = None
    chance: float | None = None  # of the one try after each session. None for what can be done at any time
    rolled: Trait | None = None  # a trait that has to be used in play


class Milestone(NamedTuple):
    """A step of a derived number, reached when the figure `measure` comes to `threshold`."""

    figure: str
    value: int
    measure: str
    threshold: Points
    title: str | None = None


class Habits:
    """Each game's `forecast.py` has one, as `HABITS`. It holds no state."""

    roll_fields: tuple[str, ...] = ()  # what tells two rolls of one trait apart
    awards: tuple[str, ...] = ("award",)  # the verbs that recur and have an `amount`
    recurring: Mapping[str, str] = {}  # the other verbs that recur, and what their entries are called

    # Rolls

    def outcomes(self, state: AnyState) -> Sequence[str]:
        """The outcomes that a roll can have, best first."""
        return "success", "failure"

    def usual_roll(self, state: AnyState) -> dict[str, Any]:
        """The `roll_fields` of a roll that the log doesn't describe."""
        return {}

    def odds(self, state: AnyState, character: Any, trait: Any, **fields: Any) -> Chances | None:
        """The exact chances of a roll with these `roll_fields`. None if the rules give none."""
        return None

    def odds_assume(self, state: AnyState) -> str | None:
        """What `odds` rest on besides the game's published rules, as a sentence."""
        return None

    def roll_words(self, fields: Mapping[str, Any]) -> str:
        """How a roll with these `roll_fields` is made, with a space before it."""
        return ""

    def favourites(self, state: AnyState, character: Any) -> Sequence[Trait | None]:
        """What a character without a past is likeliest to roll, best first."""
        held = [trait for key in character.levels if state.kind(trait := state.held(character, key)).rolled]
        learned = [each for each in held if not state.kind(each).innate and state.level(character, each) > 0]
        return sorted(learned or held, key=lambda trait: -state.level(character, trait))

    # The rest of a session

    def share(self, state: AnyState, fact: Any, source: str, target: str) -> Fact | None:
        """The part of a recurring fact that fell to `source`, as it would fall to `target`."""
        if isinstance(fact, Awarded):
            if fact.account:
                return None
            fact = replace(fact, amount=fact.share)
        if isinstance(fact, GroupFact):
            return replace(fact, characters=(target,)) if source in fact.characters else None
        return fact if fact.about() == source == target else None

    def ending(self, state: AnyState, past: Any, source: str, target: str) -> SessionEnded:
        """A session end that gives `target` what a past one gave `source`."""
        return self.usual_endings(state, target)[0]

    def usual_endings(self, state: AnyState, character: str) -> Sequence[SessionEnded]:
        """The equally likely session ends of a campaign that has had none."""
        plain: Any = state.game.facts["end-session"]
        return [plain()]

    def ending_words(self, state: AnyState, endings: Sequence[Any]) -> Iterable[str]:
        """What these session ends assume."""
        return ()

    def assumed_facts(self, state: AnyState, character: str, seen: Sequence[Fact]) -> Iterable[Fact]:
        """Facts to assume after every session, because the game needs them and none is among those `seen` yet."""
        return ()

    def forget_marks(self, state: AnyState, character: Any) -> None:
        """Drop the marks that the game hides from players."""
        character.marks.clear()

    # Goals

    def level_meant(self, state: AnyState, character: Any, trait: Trait, asked: Any) -> int | None:
        """The level that a goal names, read as `add` would."""
        return state.kind(trait).read(state, character, trait, asked)

    def names_level(self, asked: Any) -> bool:
        """Whether a goal says how high a trait is to be. Otherwise it means the next step."""
        return asked.level is not None

    def has(self, state: AnyState, character: Any, trait: Trait, level: int) -> bool:
        return state.level(character, trait) >= level

    def special_offers(self, state: AnyState, character: Any) -> Iterable[Offer]:
        """The purchases that are no step up of a trait, whether or not they can be made yet."""
        return (offer for offer in state.game.offers(state, character) if offer.fact.verb != "buy")

    def special_words(self, offer: Offer) -> str:
        """One of the `special_offers`, as a goal."""
        return offer.trait

    def special_needs(self, state: AnyState, special: Any) -> Iterable[tuple[Trait, int]]:
        """The levels of traits that the fact of one of the `special_offers` needs."""
        return ()

    def grows(self, state: AnyState, trait: Trait) -> bool:
        """Whether play alone can raise a trait that isn't sold."""
        return False

    def practice(self, state: AnyState, character: Any, trait: Trait) -> Purchase | None:
        """What points can buy that helps a trait which `grows`."""
        return None

    def practice_assumes(self, trait: Trait) -> str:
        """How a plan buys `practice`, as a sentence."""
        return f"Practice in {trait.name} is bought whenever it can be. The cost leaves it out."

    def prerequisites(self, state: AnyState, character: Any, trait: Trait, to: int) -> Iterable[tuple[Trait, int]]:
        """The levels of other traits that a step needs."""
        return ()

    def preparations(self, state: AnyState, character: Any, purchase: Any) -> Iterable[Preparation]:
        """What a purchase needs besides points and other traits: a mark, a lesson or a rest."""
        return ()

    def milestones(self, state: AnyState) -> Iterable[Milestone]:
        """Every step of each derived number that characters climb, lowest first."""
        return ()

    def level_trait(self, state: AnyState) -> Trait | None:
        """The trait that stands for a character's level, in a game where that is bought."""
        return None

    def toward(self, state: AnyState, character: Any, figure: str, value: Points) -> Iterable[Offer]:
        """The purchases that a plan may choose from to raise a figure."""
        return state.game.offers(state, character)


def about(number: float) -> str:
    """An average, for a sentence."""
    return f"{number:,.{1 if number >= 1 else 2}f}".rstrip("0").rstrip(".")


_HABITS: dict[type, Habits] = {}


def habits_of(game: AnyGame) -> Habits:
    """The `HABITS` of the game's `forecast.py`, or the default ones if it has no such module."""
    if type(game) not in _HABITS:
        module = ".".join([*type(game).__module__.split(".")[:3], "forecast"])
        _HABITS[type(game)] = import_module(module).HABITS if find_spec(module) else Habits()
    return _HABITS[type(game)]
