"""The one way that points move. Each move is explained in the journal."""

from hardwon.core.character import Character
from hardwon.core.journal import Journal, Total
from hardwon.core.points import Points, add
from hardwon.core.pools import BALANCE, Pool


def post(
    character: Character,
    amount: Points,
    why: str,
    out: Journal,
    pool: Pool = BALANCE,
    subject: str | None = None,
    total: Total | None = None,
) -> None:
    """Add to a pool, or take from it. With a `total`, the move also counts as earned or as spent."""
    if pool is BALANCE:
        held = character.balance = add(character.balance, amount)
    elif held := add(character.pools.get(pool, 0), amount):
        character.pools[pool] = held
    else:
        character.pools.pop(pool, None)
    if total == "earned":
        character.earned = add(character.earned, amount)
    elif total == "spent":
        character.spent = add(character.spent, -amount)
    if amount < 0 and held < 0:
        character.overdrawn_at[pool] = out.entry
    out.posted(character, amount, why, pool, subject, total)
