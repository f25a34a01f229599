"""What is within reach, buying it, spending an account, and planning for the rest."""

from typing import Any

from hardwon.core.names import label_of, listing
from hardwon.core.refusal import besides_price, refusal
from hardwon.discord import commands, options, wording
from hardwon.discord.call import BotCall
from hardwon.discord.commands import SlashCommand
from hardwon.discord.handlers import acting
from hardwon.discord.replies import (
    MOST_INPUTS,
    MOST_ROWS,
    Button,
    Choice,
    Dialog,
    Input,
    Menu,
    Message,
    Reply,
    in_parts,
    privately,
)
from hardwon.discord.text import Line, tag
from hardwon.ledger import forecasts
from hardwon.ledger.discord import drafts
from hardwon.ledger.discord.drafts import SavedDraft
from hardwon.ledger.results import Option
from hardwon.ledger.views import declarations
from hardwon.ledger.views.changes import in_words
from hardwon.ledger.views.forms import Step

NEAREST = 6  # how many of the purchases that are not yet open are shown


def buy(call: BotCall, fields: dict[str, Any]) -> Reply:
    if fields.keys() == {"character"}:
        return _within_reach(call, fields["character"])
    return acting.act(call, "buy", fields)


def choose(call: BotCall, character: str, row: str) -> Reply:
    """Buy what was chosen in a menu. The menu's `row` is in its id only because Discord wants no two ids alike."""
    option = _offered(call, character, call.chosen[0])
    asked = {name: each.spec for name, each in _command(call, option).options.items() if each.name in option.asks}
    if not asked:
        return acting.act(call, option.action, option.fields)
    boxes = [Input(name, label_of(name), commands.described(spec)) for name, spec in asked.items()][:MOST_INPUTS]
    return Reply(dialog=Dialog(option.trait, call.control("buy-with", character, _value(option)), boxes))


def with_details(call: BotCall, character: str, chosen: str) -> Reply:
    option = _offered(call, character, chosen)
    typed = options.values(call, _command(call, option), {name: text for name, text in call.typed.items() if text})
    return acting.act(call, option.action, {**option.fields, **typed})


def _offered(call: BotCall, character: str, chosen: str) -> Option:
    for option in call.campaign.options(character):
        if _value(option) == chosen:
            return option
    raise refusal("wrong-time", "That is no longer on offer. Use /buy again.")


def _command(call: BotCall, option: Option) -> SlashCommand:
    spec = declarations.action(call.access, option.action)
    return SlashCommand((spec.verb,), spec.help, spec.fields, spec)


def spend(call: BotCall, fields: dict[str, Any]) -> Reply:
    accounts = list(call.campaign.sheet(fields["character"]).accounts)
    if "account" not in fields and len(accounts) != 1:
        raise refusal("invalid", f"Fill in account: {listing(accounts, 'or')}.")
    return acting.act(call, "charge", {"account": accounts[0], **fields})


def plan(call: BotCall, fields: dict[str, Any]) -> Reply:
    with call.host.runner(call.access) as runner:
        found = forecasts.plan(call.access, fields, runner)
    lines = [Line(lead=f"{found.character}: {found.goal}")]
    told: set[str] = set()
    for step in found.steps:
        notes = [*(reason.message for reason in besides_price(step.reasons)), *step.warnings]
        new = [each for each in notes if each not in told]
        lines.append(Line(" ".join([f"• {_offer(step, found.currency)}.", *new])))
        told.update(notes)
    lines += [
        *(Line(f"• {need}") for need in found.needs),
        Line(),
        Line(f"{in_words(found.cost)} {found.currency}, with {in_words(found.short)} still to earn", "Cost"),
        Line(str(forecasts.charts.wait_words(found.sessions, found.horizon)), "Time"),
        *(Line(reason.message) for reason in found.reasons),
        Line(),
        Line(" ".join(found.assumed), "Assumed"),
    ]
    if not (found.purchases and call.plays(found.character)):
        return privately(*lines)
    draft = drafts.save(call.access, SavedDraft([Step(each.action, each.fields) for each in found.purchases]))
    return Reply(Message(lines, [Button("Buy it all…", call.control("review", draft.id), "primary")]))


def _within_reach(call: BotCall, character: str) -> Reply:
    sheet, offers, currency = call.campaign.sheet(character), call.campaign.options(character), call.overview.currency
    ready = [option for option in offers if not option.reasons]
    lines = [Line(f"has {wording.points(sheet, currency)}", sheet.name), Line()]
    lines.append(Line(lead="Can buy now" if ready else "Nothing can be bought now"))
    lines += [Line(f"• {_offer(option, currency)}") for option in ready]
    nearest_first = sorted(offers, key=lambda each: (len(each.reasons), each.price))
    barred = [each for each in nearest_first if each.reasons][:NEAREST]
    shared = [why for why in barred[0].reasons if all(why in each.reasons for each in barred)] if barred else []
    if barred:
        lines += [Line(), Line(lead="Nearest of the rest"), *(Line(why.message) for why in shared)]
    for option in barred:
        own = (why.message for why in option.reasons if why not in shared)
        lines.append(Line(" ".join([f"• {_offer(option, currency)}.", *own])))
    if not call.plays(sheet.name):
        return privately(*lines)
    choices = [Choice(_value(each), _offer(each, currency), ", ".join(each.effects)) for each in ready]
    parts = in_parts(choices)[:MOST_ROWS]
    menus = [
        Menu(f"Buy: {part[0].label} …" if parts[1:] else "Choose what to buy", call.control("buy", sheet.id, row), part)
        for row, part in enumerate(parts)
    ]
    return Reply(Message(lines, [] if ready else acting.remedy_buttons(call, shared, sheet.id), menus))


def _offer(option: Option, currency: str) -> str:
    step = option.trait if option.to is None else f"{option.trait} {in_words(option.to)}"
    return f"{step}: {in_words(option.price)} {currency}"


def _value(option: Option) -> str:
    return tag(option.action, option.trait, option.to)
