"""Facts, and the one step that serves an action, a preview, a replay and a forecast."""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Literal

from msgspec import Struct

from hardwon.core.journal import Finding, Journal
from hardwon.core.points import Points
from hardwon.core.refusal import Problem, Problems, lapses, unmet
from hardwon.core.state import AnyState
from hardwon.core.traits import Trait, TraitRef
from hardwon.core.wording import Wording

# Whether an entry's first notice is news, only repeats the entry's text, or tells the same better.
FirstNotice = Literal["news", "repeats", "replaces"]


class Fact(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """What happened. It is stored for ever under its `verb` and `version`, so a default can never change."""

    verb: ClassVar[str]
    version: ClassVar[int] = 1
    is_correction: ClassVar[bool] = False
    amendable: ClassVar[bool] = True
    can_be_late: ClassVar[bool] = True
    needs_session: ClassVar[bool] = False
    starts_session: ClassVar[bool] = False
    character_fields: ClassVar[tuple[str, ...]] = ()  # those that hold characters' ids, singly or as items or keys
    first_notice: ClassVar[FirstNotice] = "news"

    @classmethod
    def upgrade(cls, version: int, fields: dict[str, Any]) -> dict[str, Any]:
        """The fields of an older version, as this one has them."""
        return fields

    def check(self, state: AnyState) -> Problems:
        """Everything that speaks against this fact here. Changes nothing, and looks up each character it names."""
        yield from ()

    def apply(self, state: AnyState, out: Journal) -> None:
        """Take effect. Never refuses and never rolls."""
        raise NotImplementedError

    def lapse(self, state: AnyState) -> None:
        """What remains of the fact when it can no longer be applied."""

    def tell(self, words: Wording) -> str:
        """The entry's line in the log."""
        raise NotImplementedError

    def details(self, state: AnyState) -> dict[str, Any]:
        """Figures for the receipt, as of just before the fact."""
        return {}

    def affects(self, state: AnyState) -> Iterable[str] | None:
        """The only characters that `apply` changes, or None for any."""
        return None

    def about(self) -> str | None:
        """The one character that this fact is about, if there is one."""
        return None

    def named(self) -> Iterator[str]:
        """The characters that it names."""
        for value in (getattr(self, field) for field in self.character_fields):
            yield from (value,) if isinstance(value, str) else value or ()

    def seated(self) -> Iterable[str]:
        """The characters whose session must still be open for it to take effect."""
        return filter(None, [self.about()]) if self.needs_session else ()

    def replacing(self, old: Any) -> "Fact":
        """This fact as the amendment of an earlier one, with whatever of that must not change."""
        return self

    def inner(self) -> "Fact":
        """The fact that a request or an approval encloses. Any other is its own."""
        return self

    def newcomer_name(self) -> str | None:
        """The name of the character that it adds."""
        return None

    def is_blind(self) -> bool:
        """Whether players are kept from its outcome."""
        return False


class CharacterFact(Fact, frozen=True, kw_only=True):
    """A fact that changes one character and no other."""

    character_fields: ClassVar[tuple[str, ...]] = ("character",)
    character: str

    def affects(self, state: AnyState) -> Iterable[str] | None:
        return (self.character,)

    def about(self) -> str | None:
        return self.character


class Enclosed:
    """A fact inside another, stored with its own verb and version."""

    def __init__(self, fact: Fact) -> None:
        self.fact = fact


def no_such_trait(ref: TraitRef) -> Problem:
    return lapses("unknown", f"The rules no longer have {ref if isinstance(ref, str) else ref.name}.")


def step(state: AnyState, fact: Fact, out: Journal) -> None:
    """Check, then apply. What would refuse a new action becomes a finding about an old entry."""
    problems = [*fact.check(state)]
    if not problems or _stands(problems, fact, out):
        fact.apply(state, out)
    else:
        fact.lapse(state)


def _stands(problems: list[Problem], fact: Fact, out: Journal) -> bool:
    def report(found: list[Problem], code: str, lead: str, character: str | None = None) -> bool:
        if found:
            message = " ".join([lead, *dict.fromkeys(problem.message for problem in found)])
            causes = tuple(dict.fromkeys(problem.code for problem in found))
            out.findings.append(Finding(code, out.entry, character or fact.about(), message, causes=causes))
        return bool(found)

    lapsed, skipped, unmet = (
        [problem for problem in problems if problem.on_replay == fate] for fate in ("lapses", "skips", "unmet")
    )
    if report(lapsed, "lapsed", f"Entry {out.entry} has no effect now."):
        return False
    for character in dict.fromkeys(problem.character for problem in skipped):
        theirs = [problem for problem in skipped if problem.character == character]
        report(theirs, "lapsed", f"Part of entry {out.entry} has no effect now.", character)
    report(unmet, "unmet", f"Entry {out.entry} stands, but would be refused now.")
    return True


class Purchase(CharacterFact, frozen=True, kw_only=True):
    """Anything bought. It keeps its price for ever, so it is neither amended nor recorded late."""

    amendable: ClassVar[bool] = False
    can_be_late: ClassVar[bool] = False
    price: Points

    def spending_problems(self, state: AnyState, trait: Trait | None, what: str) -> Problems:
        yield from self.timing_problems(state)
        yield from state.game.shortfall(state, state.characters[self.character], trait, self.price, what)

    def timing_problems(self, state: AnyState) -> Problems:
        character = state.characters[self.character]
        if character.status == "retired":
            yield from character.retirement()
        elif character.status != "creation" and not state.may_spend(character):
            yield unmet("wrong-time", "Spending is closed until the GM opens it.")

    def details(self, state: AnyState) -> dict[str, Any]:
        return {"price": self.price}
