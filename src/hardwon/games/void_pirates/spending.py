"""Paying: from Backstory XP in creation, and afterwards from the balance, which is what raises a level."""

from hardwon.core.journal import Journal
from hardwon.core.ladder import reached
from hardwon.core.points import Points, exact, show_points
from hardwon.core.pools import BALANCE
from hardwon.core.posting import post
from hardwon.games.void_pirates.rules import BACKSTORY, Pirate, PirateState


def close_backstory(state: PirateState, character: Pirate, out: Journal) -> None:
    """Creation ends. What is left is lost, but a debt that a correction made must still be paid."""
    left = character.backstory
    if left > 0:
        post(character, -left, "Lost when creation ended", out, BACKSTORY)
        out.notice(f"{character.name} loses {show_points(left)} unspent Backstory {state.rules.currency}")
    elif left < 0:
        post(character, -left, "Debt moved to the balance when creation ended", out, BACKSTORY)
        post(character, left, "Overspent in creation", out)
        character.overdrawn_at[BALANCE] = character.overdrawn_at[BACKSTORY]


def rounding(state: PirateState, character: Pirate, price: Points) -> Points:
    """The part of a point that a purchase forgives."""
    short = exact(price - character.balance)
    return short if price and 0 < short < state.rules.spending.short_by_less_than else 0


def round_up(state: PirateState, character: Pirate, price: Points, out: Journal) -> None:
    if forgiven := rounding(state, character, price):
        post(character, forgiven, "Rounded up for a purchase", out)


def level(state: PirateState, character: Pirate) -> int:
    return level_at(state, character.level_xp)


def level_at(state: PirateState, spent: Points) -> int:
    return reached(state.rules.levels.xp, spent)


def count_toward_level(state: PirateState, character: Pirate, price: Points, why: str, out: Journal) -> None:
    was = level(state, character)
    character.level_xp = exact(character.level_xp + price)
    out.note(character, "level_xp", why, price)
    if (now := level(state, character)) > was:
        out.note(character, "level", f"Reached level {now}")
        out.notice(f"{character.name} reaches level {now}. Each turn: {state.rules.levels.turns[now - 1]}", rise=True)
