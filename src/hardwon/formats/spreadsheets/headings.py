"""What a column's heading says."""

import re
from typing import NamedTuple

from hardwon.core.names import fold
from hardwon.formats.spreadsheets import words
from hardwon.formats.spreadsheets.hints import Role

# Whole headings, apart from the currency.
_WHOLE: dict[Role, str] = {
    "ignore": "#|no|no.|nr|nr.|entry|by|awarded by|given by|log text",
    "reason": "for|spent on|spent for|awarded for|earned for|used for|used on",
    "total": "=|to date|so far|after|new|rest|earned so far|spent so far",
    "spent": "-|−|price",
    "awarded": "+|in",
    "amount": "+/-|±",
    "character": "awarded to|given to|to",
}
_PHRASES = {phrase: role for role, phrases in _WHOLE.items() for phrase in phrases.split("|")}
_HUMPS = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")


class Heading(NamedTuple):
    """The heading "Mara XP spent" has the role `spent` and the rest "Mara"."""

    role: Role | None
    rest: str = ""
    counts_points: bool = False  # it names the currency
    is_bare_name: bool = False  # "Name": a character's, unless another column has those


def read_heading(text: str, currency: str) -> Heading:
    if not words.rest(spaced := _HUMPS.sub(" ", text), currency):  # "XPSpent", but not "McKay"
        text = spaced
    said, units = set(words.of(text)), words.units(currency)
    counts_points = bool(said & units)
    bare = " ".join(word for word in re.split(r"[ ():]+", fold(text)) if word and word not in units)
    if role := _PHRASES.get(bare):
        return Heading(role, counts_points=counts_points)
    roles = [role for role, known in words.ROLES.items() if said & known]
    if roles[:2] == ["spent", "awarded"]:  # "Earned/spent"
        roles = ["amount"]
    if counts_points and roles[:1] in ([], ["session"], ["character"], ["player"]):
        roles = ["amount"]
    rest = words.rest(text, currency)
    if said & words.NAMES and (not roles or "character" in roles):  # even "What is your character's name?"
        return Heading("character", rest, is_bare_name=not roles)
    return Heading(roles[0], rest, counts_points) if roles else Heading(None, text)
