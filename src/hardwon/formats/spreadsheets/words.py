"""The words that head columns and label rows, in English and some of its neighbours."""

import re
from functools import cache

from hardwon.core.names import fold
from hardwon.formats.spreadsheets.hints import Role


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


_UNITS = _set("xp xps exp experience point points pt pts cp ep ap px pe karma punkte erfahrung expérience puntos")
TOTALS = _set(
    "total totals subtotal subtotals summe gesamt zwischensumme gesamtsumme gesamtergebnis ergebnis totaal totale somme"
    " suma tot"
)
SUMS = TOTALS | _set("sum average avg result")
BALANCES = _set("balance balances bal remaining unspent saldo solde reste übrig")
STANDINGS = _set("available left current running cumulative overall lifetime closing final ending banked unused")
OPENINGS = _set("opening starting initial previous prior carried brought forward")
STATISTICS = _set("level lvl tier next needed required gold gp player class attended")
EARNING = _set("earned gained awarded")
SPENDING = _set("spent spend spending purchase purchases purchased bought paid")
KINDS_OF_AWARD = _set("session quest milestone refund")
KINDS_OF_CHARGE = _set("advance advancement upgrade improvement raise")
NAMES = _set("name names nom nombre nome naam")
ATTENDEES = _set("present attendees attendance participants")
TICKS = _set("x ✓ ✔ ✅ y yes true present")
VOID = _set("rejected denied void voided cancelled canceled pending")
NEVER_NAMES = TOTALS | _set(
    "id row line index entry no nr level lvl hours duration length year month date dates datum fecha when time"
    " timestamp players attendance present recorded rank tier gp money loot treasure status class needed required"
)
CROSSES = _set("0 - n no false absent")
FILLERS = _set(
    "of the for in on to per this by so far after until grand général sub s no nr num number de d or each base party"
    " group is was it you your how many much"
)

# Where a heading has words of several roles, the first of these wins: "Date awarded" is a date.
ROLES: dict[Role, frozenset[str]] = {
    "ignore": ATTENDEES
    | _set(
        "id row line index level lvl rank tier gm dm gold gp money loot treasure hours duration length status class"
        " recorded before old needed next required location place year month"
    ),
    "date": _set("date dates when day time timestamp datum fecha data played"),
    "reason": _set(
        "reason reasons note notes description desc comment comments why what detail details event source memo remark"
        " remarks item adventure quest mission scenario recap title summary text activity grund notiz notizen"
        " beschreibung bemerkung kommentar raison motif commentaire motivo nota notas descripción"
    ),
    "type": _set("type kind action category direction transaction typ art tipo"),
    "total": SUMS | BALANCES | STANDINGS,
    "spent": SPENDING
    | _set(
        "spends cost costs used debit out charge charged charges expense expenses expended buy lost loss minus deducted"
        " ausgegeben ausgaben kosten dépensé dépensés coût gastado gastados"
    ),
    "awarded": EARNING
    | _set(
        "award awards earn earnings gain gains received given granted reward rewards credit bonus income plus added"
        " erhalten verdient vergeben gagné gagnés ganado ganados"
    ),
    "amount": _set("amount value change delta net adjustment qty betrag wert montant valeur cantidad"),
    "character": _set(
        "character characters char pc pcs who hero investigator adventurer agent runner toon recipient member"
        " charakter figur held sc personnage pj personaje personaggio personagem"
    ),
    "player": _set("player players spieler joueur jugador"),
    "session": _set("session sessions sess episode game week chapter sitzung séance sesión"),
}
_VOCABULARY = frozenset().union(FILLERS, NAMES, *ROLES.values())
_AROUND_A_NAME = EARNING | SPENDING | _set("s character pc name log")
_WORD = re.compile(r"[^\W_]+")


@cache
def units(currency: str) -> frozenset[str]:
    return _UNITS | set(currency.split())


def of(text: str) -> list[str]:
    return _WORD.findall(fold(text))


def rest(text: str, currency: str) -> str:
    """From the first word that isn't ours to the last."""
    return _trimmed(text, _VOCABULARY, units(currency))


def owner(text: str, currency: str) -> str:
    """The name in "Mara's XP" or "Character: Mara". Unlike `rest`, it keeps the Gold of "Marcus Gold earned"."""
    return _trimmed(text, _AROUND_A_NAME, units(currency))


def _trimmed(text: str, ours: frozenset[str], units: frozenset[str]) -> str:
    others = [word for word in _WORD.finditer(text) if (key := fold(word[0])) not in ours and key not in units]
    found = text[others[0].start() : others[-1].end()] if others else ""
    return found + ")" * (found.count("(") > found.count(")"))
