"""The lists that a table types in from its own books: Talents, archetypes and Ascension packages."""

from pydantic import model_validator

from hardwon.core.fields import Count, Model, Name, Positive, Price, Text
from hardwon.core.ladder import Names
from hardwon.core.points import Points, exact


class ListedTalent(Model):
    price: Price
    """Its price."""
    note: Text | None = None
    """What it does, or its page."""
    needs: dict[Name, Count] = {}
    """The least ratings that it asks for."""

    @model_validator(mode="before")
    @classmethod
    def _price_alone(cls, given: object) -> object:
        return given if isinstance(given, dict) else {"price": given}


class Archetype(Model):
    faction: Name
    """Its Faction."""
    tier: Positive
    """Its Tier."""
    stats: dict[Name, Count] = {}
    """Its stat line: the least ratings that it has."""
    cost: Price | None = None
    """What a new character pays for it, in place of the price of its stat line."""


class Package(Model):
    multiplier: Price
    """Its price for each Tier of the new Tier."""
    needs: dict[Name, Count] = {}
    """The least ratings that it asks for."""
    talents: Names = []
    """The Talents that it gives, at no further price."""
    note: Text | None = None
    """Its wargear and story."""

    def price(self, tier: int) -> Points:
        return exact(self.multiplier * tier)
