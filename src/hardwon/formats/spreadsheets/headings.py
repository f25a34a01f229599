"""The words that head columns and label totals, in English and some of its neighbours."""

import re
from functools import lru_cache
from typing import NamedTuple

from hardwon.core.names import fold
from hardwon.formats.spreadsheets.hints import Role


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


UNITS = _words("xp xps exp experience point points pt pts cp ep ap px pe karma punkte erfahrung expérience puntos")
_TOTALS = _words("total totals subtotal subtotals summe gesamt zwischensumme gesamtsumme ergebnis totaal totale")
_SUMS = _TOTALS | _words("sum average")
_BALANCES = _words("balance remaining unspent saldo solde")
_STANDINGS = _words("available left current running cumulative overall lifetime closing final ending banked unused")
_OPENINGS = _words("opening starting initial previous prior carried brought")
_FILLERS = _words("of the for in on to per this by so far after grand sub s no nr num number de d")
_NAMES = _words("name names nom nombre nome naam")

# Where a heading has words of several roles, the first of these wins: "Date awarded" is a date.
_ROLES: dict[Role, frozenset[str]] = {
    "ignore": _words(
        "id row line index level lvl rank tier gm dm gold gp money hours duration status class recorded before needed"
        " next required attendance attendees present location place"
    ),
    "date": _words("date dates when day time timestamp datum fecha data played"),
    "reason": _words(
        "reason reasons note notes description desc comment comments why what detail details event source memo remark"
        " remarks item adventure quest mission scenario recap title summary text activity grund notiz notizen"
        " beschreibung bemerkung kommentar raison motif commentaire motivo nota notas descripción"
    ),
    "type": _words("type kind action category direction transaction typ art tipo"),
    "total": _SUMS | _BALANCES | _STANDINGS,
    "spent": _words(
        "spent spend spends spending cost costs used paid debit out charge charged charges expense expenses expended"
        " purchase purchased purchases bought buy lost loss minus deducted ausgegeben ausgaben kosten dépensé dépensés"
        " coût gastado gastados"
    ),
    "awarded": _words(
        "awarded award awards earned earn earnings gained gain gains received given granted reward rewards credit"
        " bonus income plus added erhalten verdient vergeben gagné gagnés ganado ganados"
    ),
    "amount": _words("amount value change delta net adjustment qty betrag wert montant valeur cantidad"),
    "character": _words(
        "character characters char pc pcs who hero investigator adventurer agent recipient member charakter figur held"
        " sc personnage pj personaje personaggio personagem"
    ),
    "player": _words("player players spieler joueur jugador"),
    "session": _words("session sessions sess episode game week chapter sitzung séance sesión"),
}
_VOCABULARY = frozenset().union(UNITS, _FILLERS, _NAMES, *_ROLES.values())

# Whole headings, apart from the currency.
_WHOLE: dict[Role, str] = {
    "ignore": "#|no|no.|nr|nr.|entry|by|awarded by|given by|log text",
    "reason": "for|spent on|spent for|awarded for|earned for|used for|used on",
    "total": "to date|so far|after|new|rest|earned so far|spent so far",
    "spent": "-|−|price",
    "awarded": "+|in",
    "amount": "+/-|±",
    "character": "awarded to|given to|to",
}
_PHRASES = {phrase: role for role, phrases in _WHOLE.items() for phrase in phrases.split("|")}
_WORD = re.compile(r"[^\W_]+")


class Heading(NamedTuple):
    """What a heading's words say. "Mara XP spent" has the role `spent` and the rest "Mara"."""

    role: Role | None
    rest: str = ""
    counts_points: bool = False  # it names the currency
    is_bare_name: bool = False  # "Name": a character's, unless another column has those


def read_heading(text: str, currency: str) -> Heading:
    folded, units = fold(text), UNITS | set(currency.split())
    words = set(_WORD.findall(folded))
    counts_points = bool(words & units)
    bare = " ".join(word for word in re.split(r"[ ():]+", folded) if word and word not in units)
    if role := _PHRASES.get(bare):
        return Heading(role, counts_points=counts_points)
    roles = [role for role, known in _ROLES.items() if words & known]
    if roles[:2] == ["spent", "awarded"]:  # "Earned/spent"
        roles = ["amount"]
    if counts_points and roles[:1] in ([], ["session"], ["character"], ["player"]):
        roles = ["amount"]
    rest = _rest(text, units)
    if not roles and words & _NAMES:
        return Heading("character", rest, is_bare_name=True)
    return Heading(roles[0], rest, counts_points) if roles else Heading(None, text)


def _rest(text: str, units: frozenset[str]) -> str:
    """From the first word that isn't ours to the last."""
    others = [word for word in _WORD.finditer(text) if (key := fold(word[0])) not in _VOCABULARY and key not in units]
    rest = text[others[0].start() : others[-1].end()] if others else ""
    return rest + ")" * (rest.count("(") > rest.count(")"))


@lru_cache(maxsize=256)
def direction(cell: str) -> int:
    """What a cell of a `type` column says: 1 for points gained, -1 for points spent, 0 for neither."""
    words = set(_WORD.findall(fold(cell)))
    gained = bool(words & _ROLES["awarded"]) or cell.lower() in ("+", "in")
    return gained - (bool(words & _ROLES["spent"]) or cell in ("-", "−"))


class TotalLabel(NamedTuple):
    rest: str = ""  # whose total it is, or of what
    of: Role = "amount"  # or only what was "awarded" or "spent"
    is_balance: bool = False
    is_certain: bool = False  # "Arc 1 total" is, and "Total party kill" is not


@lru_cache(maxsize=4096)
def total_label(cell: str, currency: str) -> TotalLabel | None:
    """What a cell says, if it has a total's words."""
    words, units = _WORD.findall(fold(cell)), UNITS | set(currency.split())
    found = set(words) - units
    is_standing = bool(found) and found <= _STANDINGS | {"net"}  # "Current XP"
    if not (is_standing or found & _SUMS or found & _BALANCES) or found & _OPENINGS:
        return None
    rest, sign = _rest(cell, units), direction(cell)
    leads = words[0] in _TOTALS and (rest[:1].isdigit() or words[1:2] in (["for"], ["after"]) or "sub" in words[0])
    is_certain = not rest or words[-1] in _TOTALS or leads
    return TotalLabel(rest, "awarded" if sign > 0 else "spent" if sign else "amount", not found & _SUMS, is_certain)
