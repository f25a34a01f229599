"""What a character can buy next. Each answer comes from the very fact that the purchase would record."""

from hardwon.core.actions.purchases import Bought
from hardwon.core.character import Character
from hardwon.core.game import Offer
from hardwon.core.journal import Journal
from hardwon.core.points import as_number
from hardwon.core.state import AnyState
from hardwon.forecast.habits import habits_of
from hardwon.ledger.results import Number, Odds, Option, plain
from hardwon.ledger.views.figures import figure_text


def options(state: AnyState, character: Character) -> list[Option]:
    return [option(state, character, offer) for offer in state.game.offers(state, character)]


def option(state: AnyState, character: Character, offer: Offer) -> Option:
    after = state.copy([character.id])
    reasons = list(dict.fromkeys(problem.reason for problem in offer.fact.check(state)))
    offer.fact.apply(after, Journal())
    return Option(
        trait=offer.trait,
        kind=offer.kind,
        to=offer.to,
        price=as_number(offer.fact.price),
        reasons=reasons,
        short=_short(state, character, offer) if any(reason.code == "cannot-afford" for reason in reasons) else 0,
        effects=_effects(state, after, character.id),
        warnings=list(offer.warnings),
        odds=_odds(state, after, character.id, offer),
        action=offer.fact.verb,
        fields=plain({"character": character.name, **offer.fields}),
        asks=list(offer.asks),
    )


def _short(state: AnyState, character: Character, offer: Offer) -> Number:
    trait = state.trait(character, offer.fact.trait) if isinstance(offer.fact, Bought) else None
    return as_number(offer.fact.price - state.game.funds(state, character, trait))


def _effects(before: AnyState, after: AnyState, character: str) -> list[str]:
    old, new = (state.game.derived(state, state.characters[character]) for state in (before, after))
    changed = (key for key in new if new[key] != old.get(key) and key not in before.game.bookkeeping)
    return [f"{before.game.label(key)} {figure_text(after, key, plain(new[key]))}" for key in changed]


def _odds(before: AnyState, after: AnyState, character: str, offer: Offer) -> Odds | None:
    trait = after.trait(after.characters[character], offer.fact.trait) if isinstance(offer.fact, Bought) else None
    if trait is None or not after.kind(trait).rolled:
        return None
    habits = habits_of(after.game)
    roll = habits.usual_roll(after)
    old, new = (habits.odds(state, state.characters[character], trait, **roll) for state in (before, after))
    return Odds(before=old[0], after=new[0], assumed=habits.odds_assume(after)) if old and new else None
