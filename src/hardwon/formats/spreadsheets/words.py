"""The words that head columns and label rows, in English and some of its neighbours."""

import re
from collections.abc import Set
from functools import cache, lru_cache
from typing import Any, NamedTuple

from hardwon.core.names import fold
from hardwon.formats.spreadsheets.hints import ColumnRole


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _by_role(text: str) -> dict[Any, frozenset[str]]:
    return {role: _set(said) for role, said in re.findall(r"(\w+):([^:]+)\n", text)}


NOTHING = {"", "-", "--", "---", "–", "—", "−", "n/a", "absent", "none", "empty", "(empty)"}
POINTS = _set("point points pt pts punkte puntos")  # of any kind, unlike the rest of the units
_UNITS = POINTS | _set("xp xps exp experience cp ep ap px pe karma erfahrung expérience")
MONEY = _set("gold money nuyen credits silver copper cash coin coins")
POINTS_OR_COINS = _set("cp ep karma")  # by the game
TALLIES = _set("downtime renown reputation prestige inspiration nuyen credits kills deaths hp hit apl cr")
OTHER_TABLES = MONEY | TALLIES | _set("gp loot treasure price list")  # their titles
TOTALS = _set("total totals subtotal subtotals tot totaal totale somme suma summe gesamt ergebnis zwischensumme")
TOTALS |= _set("gesamtsumme gesamtergebnis")
SUMS = TOTALS | _set("sum average avg result balance balances bal remaining unspent saldo solde reste übrig")
STANDINGS = _set("available left current running cumulative overall lifetime closing final ending banked unused")
OPENINGS = _set("opening starting initial previous prior carried brought forward")
STATISTICS = _set("level lvl tier next needed required gold gp player class attended")
EARNING = _set("earned gained awarded")
SPENDING = _set("spent spend spending purchase purchases purchased bought paid")
KINDS_OF_AWARD = _set("session quest milestone refund")
KINDS_OF_CHARGE = _set("advance advancement upgrade improvement raise penalty deduction outgoing steigerung")
_CATEGORIES = _set("combat roleplay roleplaying rp exploration story social goal encounter attendance puzzle skill")
_CATEGORIES |= _set("attribute talent trait correction starting creation other misc training discovery mission trap")
COMPANIONS = _set("ally guest partner companion helper leader other also with")
NAMES = _set("name names nom nombre nome naam")
ATTENDEES = _set("present attendees attendance participants")
TICKS, CROSSES = _set("x ✓ ✔ ✅ y yes true present"), _set("0 - n no false absent")
VOID = _set("rejected denied void voided cancelled canceled pending no false")
FILLERS = _set("of the for in on to per this by so far after until grand général sub s no nr num number de d or each")
FILLERS |= _set("base party group is was it you your how many much")

# Where a heading has words of several roles, the first of these wins: "Date awarded" is a date.
ROLES: dict[ColumnRole, frozenset[str]] = _by_role(f"""
    ignore: id row line index level lvl rank tier gm dm gold gp money loot treasure hours duration length status class
        recorded before old needed next required location place year month {" ".join(ATTENDEES)}
    date: date dates when day time timestamp datum fecha data played
    reason: reason reasons note notes description desc comment comments why what detail details event source memo remark
        remarks item adventure quest mission scenario recap title summary text activity grund notiz notizen beschreibung
        bemerkung kommentar raison motif commentaire motivo nota notas descripción
    type: type kind action category direction transaction typ art tipo
    currency: currency währung devise moneda
    total: {" ".join(SUMS | STANDINGS)}
    spent: spends cost costs used debit out charge charged charges expense expenses expended buy lost loss minus
        deducted ausgegeben ausgaben kosten dépensé dépensés coût gastado gastados {" ".join(SPENDING)}
    awarded: award awards earn earnings gain gains received given granted reward rewards credit bonus income plus added
        erhalten verdient vergeben gagné gagnés ganado ganados {" ".join(EARNING)}
    amount: amount value change delta net adjustment qty betrag wert montant valeur cantidad
    character: character characters char pc pcs who hero investigator adventurer agent runner toon recipient member
        charakter figur held sc personnage pj personaje personaggio personagem
    player: player players spieler joueur jugador
    session: session sessions sess episode game week chapter sitzung séance sesión
""")
# Whole headings, apart from the currency.
_PHRASES: dict[ColumnRole, frozenset[str]] = _by_role("""
    ignore: # no no. nr nr. entry by awarded_by given_by log_text
    reason: for spent_on spent_for awarded_for earned_for used_for used_on
    total: = to_date so_far after new rest earned_so_far spent_so_far
    spent: - − price
    awarded: + in
    amount: +/- ±
    character: awarded_to given_to to
""")
NEVER_NAMES = (ROLES["ignore"] | ROLES["date"] | TOTALS | _set("entry no nr players")) - _set("gold day data place")
_OPENING = re.compile(
    r"\b(start(ing|er)?|creation|opening|initial)( (?!the|for|night)\w+){0,2} (points|balance|budget|pool|total)\b"
    r"|^(points |tier \d )?(at |for |from |to )?(start(ing|ed)?|cr[eé]ation|opening|initial)( with)?$"
    r"|^(starting|opening|initial) (allowance|amount|award|bonus|character|grant|value)$|^start(punkte|points|xp)"
    r"|char(acter)? ?(creation|gen(eration)?\b)|erschaffung$|points (de départ|de création|iniciales)"
)
_HUMPS = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_VOCABULARY = frozenset().union(FILLERS, NAMES, *ROLES.values())
AROUND_A_NAME = EARNING | SPENDING | _set("s character pc name log")  # which leaves the Gold in "Marcus Gold earned"
_AROUND_A_CURRENCY = ROLES["awarded"] | ROLES["spent"] | ROLES["amount"] | ROLES["total"] | {"days", "pieces"}
OF_ANY_POINTS = POINTS | KINDS_OF_AWARD | KINDS_OF_CHARGE | _CATEGORIES | _AROUND_A_CURRENCY
_WORD = re.compile(r"[^\W_]+")
_MARKUP = re.compile(r"\[\[(?:[^][|¦]*/)?([^][|¦/#]+)(?:[|¦#][^][]*)?]]|\[([^][]+)]\([^()]*\)|\*\*([^*]+)\*\*")


@cache
def units(currency: str) -> frozenset[str]:
    return _UNITS | set(currency.split())


@lru_cache(maxsize=4096)
def of(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(fold(text)))


def is_opening(currency: str, *cells: str) -> bool:
    """Whether a cell says "Starting XP" or "Creation", unlike "Opening the gate"."""
    parts = (_WORD.findall(fold(part)) for cell in cells for part in re.split("[:(,]", _HUMPS.sub(" ", cell[:200])))
    return any(_OPENING.search(" ".join("points" if w in units(currency) else w for w in part)) for part in parts)


def direction(text: str) -> int:
    """1 if it says that points were gained, -1 if spent, and 0 for neither."""
    gained = bool(of(text) & (ROLES["awarded"] | KINDS_OF_AWARD)) or text.lower() in ("+", "in")
    return gained - (bool(of(text) & (ROLES["spent"] | KINDS_OF_CHARGE)) or text in ("-", "−"))


def currency_in(text: str) -> str:
    """The "gold" of "Gold spent", "gp_gained" or "Gold (gp)". An account may also be called just "Credit"."""
    said = ["gold" if word == "gp" else word for word in _WORD.findall(fold(re.sub("^[$€£¥]$", "money", text)))]
    return " ".join(dict.fromkeys([word for word in said if word not in _AROUND_A_CURRENCY] or said[:1]))


def unmarked(text: str) -> str:
    """Text without the links and bold type of a wiki or Markdown."""
    return _MARKUP.sub(lambda link: unmarked(link[link.lastindex or 0]), text) if "[" in text or "*" in text else text


def rest(text: str, currency: str, ours: Set[str] = _VOCABULARY) -> str:
    """From the first word that isn't ours to the last."""
    others = [word for word in _WORD.finditer(text) if fold(word[0]) not in ours | units(currency)]
    found = text[others[0].start() : others[-1].end()] if others else ""
    return found + ")" * (found.count("(") > found.count(")"))


class Heading(NamedTuple):
    """The heading "Mara XP spent" has the role `spent` and the rest "Mara"."""

    role: ColumnRole | None
    rest: str = ""
    names_the_points: bool = False  # "Points" and "Combat XP" do
    names_other_points: bool = False  # "Hero Points" may be any points


@lru_cache(maxsize=1024)
def read_heading(text: str, currency: str) -> Heading:
    if not rest(spaced := _HUMPS.sub(" ", text := unmarked(text[:200])), currency):  # "XPSpent", but not "McKay"
        text = spaced
    said, others, unit = of(text.rstrip("0123456789")), rest(text, currency), of(text) & units(currency)
    bare = "_".join(word for word in re.split(r"[ ():]+", fold(text)) if word and word not in unit)
    if role := next((role for role, phrases in _PHRASES.items() if bare in phrases), None):
        return Heading(role, "", bool(unit))
    roles = [role for role, known in ROLES.items() if said & known]
    if roles[:2] == ["spent", "awarded"] or (unit and roles[:1] in ([], ["session"], ["character"], ["player"])):
        roles = ["amount"]  # "Earned/spent", "Session XP"
    if said & NAMES and (not roles or "character" in roles):  # even "What is your character's name?"
        return Heading("character", others)
    are_other = bool(unit and (others or "hero" in said)) and unit <= POINTS and not said >= of(currency)
    are_ours = bool(unit) and not are_other and roles[0] != "ignore"  # as is "XP to next level"
    return Heading(roles[0], others, are_ours, are_other) if roles else Heading(None, text)
