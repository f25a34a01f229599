"""What a character can buy next. Each answer comes from the very fact that the purchase would record."""

from hardwon.core.actions.purchases import Offer
from hardwon.core.journal import Journal
from hardwon.core.points import as_number
from hardwon.core.state import AnyState, Character
from hardwon.ledger.changes import in_words
from hardwon.ledger.results import Option, plain


def options(state: AnyState, character: Character) -> list[Option]:
    return [option(state, character, offer) for offer in state.game.offers(state, character)]


def option(state: AnyState, character: Character, offer: Offer) -> Option:
    after = state.copy([character.id])
    offer.fact.apply(after, Journal())
    return Option(
        trait=offer.trait,
        kind=offer.kind,
        to=offer.to,
        price=as_number(offer.fact.price),
        reasons=list(dict.fromkeys(problem.reason for problem in offer.fact.check(state))),
        effects=_effects(state, after, character.id),
        warnings=list(offer.warnings),
        action=offer.fact.verb,
        fields=plain({"character": character.name, **offer.fields}),
    )


def _effects(before: AnyState, after: AnyState, character: str) -> list[str]:
    old, new = (state.game.derived(state, state.characters[character]) for state in (before, after))
    changed = (key for key in new if new[key] != old.get(key) and key not in before.game.bookkeeping)
    return [f"{before.game.label(key)} {in_words(plain(new[key]))}" for key in changed]
