"""The house rules that every game has."""

from typing import Annotated, Final, Literal

from pydantic import Field

from hardwon.core.fields import Loosely, Model, Name, Positive
from hardwon.core.ladder import Names

LATEST_EDITION: Final = 2


class Rules(Model):
    """The house rules of every game. A key added after a release needs a default that plays as before."""

    currency: Name = "XP"
    """What points are called."""
    approval: Annotated[Literal["none", "judged", "all"], Loosely] = "judged"
    """Which of a player's purchases and new characters wait for the GM. Judged means those that take a GM's ruling."""
    gm_less: bool = False
    """Give every player the GM's rights."""
    accounts: Annotated[Names, Field(max_length=20)] = []
    """Further balances that each character has, such as Gold or Downtime."""
    edition: Annotated[Positive, Field(le=LATEST_EDITION)] = 1
    """Which of Hardwon's rulings hold. 1 is the first release's, and 2 has the corrected ones."""
