"""The words that head columns and label totals, in English and some of its neighbours."""

import re
from typing import NamedTuple

from hardwon.core.names import fold
from hardwon.formats.spreadsheets.hints import Role


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


UNITS = _words("xp xps exp experience point points pt pts cp ep ap px pe karma punkte erfahrung expérience puntos")
_SUMS = _words("total totals subtotal subtotals sum summe gesamt zwischensumme gesamtsumme ergebnis totaal totale")
_BALANCES = _words("balance remaining unspent available left current running cumulative saldo solde rest")
_FILLERS = _words("of the for in on to per this by so far after grand sub s no nr num number de d")

# Where a heading has words of several roles, the first of these wins: "Date awarded" is a date.
_ROLES: dict[Role, frozenset[str]] = {
    "ignore": _words("id entry row line index level lvl rank tier gm dm gold gp money hours status class log recorded"),
    "date": _words("date dates when day time timestamp datum fecha data played"),
    "reason": _words(
        "reason reasons note notes description desc comment comments why what detail details event source memo remark"
        " remarks item adventure title summary text activity grund notiz notizen beschreibung bemerkung kommentar"
        " raison motif commentaire motivo nota notas descripción"
    ),
    "type": _words("type kind action category direction transaction typ art tipo"),
    "total": _SUMS | _BALANCES,
    "spent": _words(
        "spent spend spends spending cost costs used paid price debit out charge charged charges expense expenses"
        " expended purchase purchased purchases bought buy lost loss minus deducted ausgegeben kosten dépensé dépensés"
        " coût gastado gastados"
    ),
    "awarded": _words(
        "awarded award awards earned earn earnings gained gain gains received given granted reward rewards credit"
        " bonus income plus added erhalten verdient gagné gagnés ganado ganados"
    ),
    "amount": _words("amount value change delta net adjustment qty betrag wert montant valeur cantidad"),
    "character": _words(
        "character characters char pc pcs who hero investigator adventurer agent recipient member charakter figur held"
        " sc personnage pj personaje personaggio personagem"
    ),
    "player": _words("player players spieler joueur jugador"),
    "session": _words("session sessions sess episode game week chapter sitzung séance sesión"),
}
_NAMES = _words("name names nom nombre nome naam")
_VOCABULARY = frozenset().union(UNITS, _FILLERS, _NAMES, *_ROLES.values())
_WORD = re.compile(r"[^\W_]+")
_SIGNS: dict[str, Role] = {"+": "awarded", "-": "spent", "−": "spent", "+/-": "amount", "±": "amount", "#": "ignore"}
_PHRASES: dict[str, Role] = {
    **dict.fromkeys(["for", "spent on", "spent for", "awarded for", "earned for", "used for", "used on"], "reason"),
    **dict.fromkeys(["by", "awarded by", "given by", "no", "no.", "nr", "nr."], "ignore"),
    "in": "awarded",
    "awarded to": "character",
    "log text": "ignore",
}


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
    bare = " ".join(word for word in folded.replace("(", " ").replace(")", " ").split() if word not in units)
    if role := _PHRASES.get(bare) or _SIGNS.get(bare):
        return Heading(role, counts_points=counts_points)
    roles = [role for role, known in _ROLES.items() if words & known]
    if {"awarded", "spent"} <= set(roles) and roles[0] == "spent":
        roles = ["amount"]  # "Earned/spent"
    if counts_points and roles[:1] in ([], ["session"], ["character"], ["player"]):
        roles = ["amount"]
    rest = _rest(text, _VOCABULARY | units)
    if not roles and words & _NAMES:
        return Heading("character", rest, is_bare_name=True)
    return Heading(roles[0], rest, counts_points) if roles else Heading(None, text)


def _rest(text: str, vocabulary: frozenset[str]) -> str:
    """From the first word that isn't ours to the last."""
    others = [word for word in _WORD.finditer(text) if fold(word[0]) not in vocabulary]
    rest = text[others[0].start() : others[-1].end()] if others else ""
    return rest + ")" * (rest.count("(") > rest.count(")"))


def direction(cell: str) -> int:
    """What a cell of a `type` column says: 1 for points gained, -1 for points spent, 0 for neither."""
    words = set(_WORD.findall(fold(cell)))
    gained = bool(words & _ROLES["awarded"]) or cell.lower() in ("+", "in")
    return gained - (bool(words & _ROLES["spent"]) or cell in ("-", "−"))


class TotalLabel(NamedTuple):
    rest: str  # whose total it is, or of what
    of: Role  # "awarded", "spent", or "amount" for both
    is_balance: bool
    is_certain: bool  # "Total" is, and "Total party kill" is not


_MARKERS = _SUMS | _words("balance remaining unspent saldo solde")
_MARKED = re.compile("|".join(sorted(_MARKERS)), re.IGNORECASE)


def total_label(cell: str, currency: str) -> TotalLabel | None:
    """What a cell says, if it has a total's words."""
    if not _MARKED.search(cell) or not _MARKERS.intersection(words := _WORD.findall(fold(cell))):
        return None
    rest = _rest(cell, _VOCABULARY | set(currency.split()))
    sign = direction(cell)
    is_sum = bool(_SUMS.intersection(words))
    leads = words[0] in _SUMS and (rest[:1].isdigit() or words[1:2] in (["for"], ["after"]) or "sub" in words[0])
    is_certain = not rest or words[-1] in _SUMS or leads
    return TotalLabel(rest, "awarded" if sign > 0 else "spent" if sign else "amount", not is_sum, is_certain)
