"""Sheets, their explanations and the party. All are private, since a GM's view holds what players may not see."""

from itertools import groupby
from typing import Any

from hardwon.core.names import listing
from hardwon.core.points import signed
from hardwon.discord import wording
from hardwon.discord.call import BotCall
from hardwon.discord.replies import Reply, privately
from hardwon.discord.text import Line
from hardwon.ledger.views import catalog, vocabulary
from hardwon.ledger.views.changes import in_words

LATEST_LINES = 40  # of a `why`
MOST_LISTED = 25  # above this, /party lists only one's own characters and those at this table


def sheet(call: BotCall, fields: dict[str, Any]) -> Reply:
    shown, game = call.campaign.sheet(fields["character"]), catalog.game_of(call.access)
    lines = [
        Line(shown.subtitle(), shown.name),
        Line(wording.points(shown, game.currency)),
        Line(f"Earned {in_words(shown.earned)}, spent {in_words(shown.spent)}"),
        *(Line(f"{bar.drawn()} {in_words(bar.have)} of {in_words(bar.need)} {bar.label}") for bar in shown.progress),
    ]
    for kind, traits in groupby(shown.traits.items(), lambda trait: trait[1].kind):
        lines += [Line(), Line(lead=kind.capitalize()), Line(" · ".join(wording.trait(*trait) for trait in traits))]
    return privately(*lines, Line(), *_figures(game.figures(shown.derived, leaving=shown.shown_apart())))


def why(call: BotCall, fields: dict[str, Any]) -> Reply:
    character, number = call.campaign.sheet(fields["character"]).name, fields.get("number")
    found = call.campaign.why(character, number)
    lines = [Line(lead=f"{character}: {number or call.overview.currency}")]
    if earlier := found[:-LATEST_LINES]:
        lines.append(Line(f"from {len(earlier):,} earlier lines", signed(sum(each.amount for each in earlier))))
    for each in found[-LATEST_LINES:]:
        entry = f" (entry {each.entry})" if each.entry else ""
        lines.append(Line(each.text + entry, signed(each.amount) if each.amount else ""))
    return privately(*lines, *([] if found else ["Nothing in the log has moved it."]))


def party(call: BotCall, fields: dict[str, Any]) -> Reply:
    game, sessions = catalog.game_of(call.access), [each for each in call.campaign.sessions() if each.open]
    lines = [Line(game.title, call.access.campaign.name)]
    lines += [Line(listing(each.present), f"{wording.session(each)}:") for each in sessions] or [
        Line("No session is open.")
    ]
    names = vocabulary.in_play(call.access)
    if len(names) > MOST_LISTED:
        here = vocabulary.seated(call.access, call.link.table)
        lines.append(Line(f"{len(names):,} characters are in play. /sheet finds any of them."))
        names = list(dict.fromkeys([*call.overview.own.values(), *here]))[:MOST_LISTED]
    lines.append(Line())
    lines += [Line(wording.points(call.campaign.sheet(name), call.overview.currency), name) for name in names]
    return privately(*lines, Line(), *_figures(game.figures(call.campaign.party().derived)))


def _figures(figures: dict[str, str]) -> list[Line]:
    return [Line(value, f"{label}:") for label, value in figures.items()]
