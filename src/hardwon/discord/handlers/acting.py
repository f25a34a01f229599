"""Recording an action: at once, or after a private review. The channel is then told what any player may know."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from hardwon.core.refusal import Reason, Refused
from hardwon.discord import wording
from hardwon.discord.call import LARGEST_PARTY, BotCall
from hardwon.discord.replies import Button, Message, Reply, privately, refusing
from hardwon.discord.text import Line, tag
from hardwon.ledger import recording
from hardwon.ledger.discord import drafts, news, seating
from hardwon.ledger.discord.drafts import SavedDraft
from hardwon.ledger.results import LogEntry, Receipt
from hardwon.ledger.views import declarations, vocabulary
from hardwon.ledger.views.forms import Step, reviews
from hardwon.ledger.views.forms.steps import remedies

CHANGED = "Something was recorded meanwhile, so look again."


def act(call: BotCall, verb: str, fields: dict[str, Any]) -> Reply:
    """Record an action, or first show its review. A player who may only ask for it reviews that request."""
    spec = declarations.action(call.access, verb)
    for_everyone = spec.takes("characters") and not fields.keys() & {"characters", "table"}
    is_wide = for_everyone and len(vocabulary.in_play(call.access)) > LARGEST_PARTY
    try:
        if spec.reviewed or spec.preview_only or spec.declaration.may_wait or is_wide:
            return review(call, SavedDraft([Step(verb, fields)]))
        return record(call, verb, fields)
    except Refused as refused:
        return refusing(refused, remedy_buttons(call, refused.reasons, fields.get("character")))


def remedy_buttons(call: BotCall, reasons: Sequence[Reason], character: str | None) -> list[Button]:
    return [
        Button(title, call.control("review", drafts.save(call.access, SavedDraft([step])).id))
        for title, step in remedies(call.access, reasons, character)
    ]


def record(call: BotCall, verb: str, fields: dict[str, Any]) -> Reply:
    return announce(call, [recording.do(call.access, verb, {**fields, "key": call.key})])


def review(call: BotCall, draft: SavedDraft, *more: Button, warning: str = "", control: str = "confirm") -> Reply:
    """Show all that a draft would do. Its button records just that, and is refused if the outcome has changed."""
    shown = reviews.review(call.access, draft.steps)
    draft = drafts.save(call.access, replace(draft, steps=shown.steps, seen=tag(shown.digest)))
    label = "Ask the GM" if shown.waits else declarations.action(call.access, draft.steps[-1].verb).title
    confirming = Button(label, call.control(control, draft.id, draft.seen), "success")
    buttons = [confirming, *more, Button("Cancel", call.control("cancel", draft.id))]
    lines = [Line(f"{warning} Nothing is recorded yet.".strip())]
    for part in shown.parts:
        lines += [Line(), *wording.reviewed(part, call.overview.currency)]
    return Reply(Message(lines, buttons))


def review_saved(call: BotCall, draft_id: str) -> Reply:
    return review(call, drafts.load(call.access, draft_id))


def confirm(call: BotCall, draft_id: str, seen: str, again: Callable[[], Reply] | None = None) -> Reply:
    """Record a reviewed draft. If its outcome has changed, `again` shows the new review."""
    draft = drafts.load(call.access, draft_id)
    again = again or partial(review, call, draft, warning=CHANGED)
    if seen != draft.seen:  # a second press, after the first has brought a new review
        return again()
    try:
        receipts = recording.do_all(call.access, draft.steps, f"discord-{draft.id}")
    except Refused as refused:
        if any(reason.code == "changed" for reason in refused.reasons):
            return again()
        raise
    lines = [line for each in receipts for line in (*wording.receipt(each), Line())]
    public = announce(call, receipts).public if drafts.discard(call.access, draft) else None
    done = "It is with the GM." if receipts[-1].status == "pending" else "Recorded."
    return Reply(Message([Line(done), Line(), *lines]), public, settles=draft.origin)


def cancel(call: BotCall, draft_id: str) -> Reply:
    drafts.discard(call.access, drafts.load(call.access, draft_id))
    return privately("Nothing was recorded.")


def take_back(call: BotCall, entry: str) -> Reply:
    """Strike a roll at once while its session is open. Later entries may rest on it, so after that it is reviewed."""
    if not news.can_be_taken_back(call.access, int(entry)):
        return review(call, SavedDraft([Step("strike", {"entry": int(entry)})], origin=call.message))
    return replace(record(call, "strike", {"entry": int(entry)}), settles=call.message)


def announce(call: BotCall, receipts: Sequence[Receipt]) -> Reply:
    """The channel's message is made from the channel's own view of the entries, and never from the receipts.

    A blind roll gets no public answer at all, since Discord shows anyone the options of a publicly answered command.
    """
    entries = [each.entry for each in receipts if each.entry]
    items = news.of_entries(call.access, entries)
    if not items:
        return Reply(Message(wording.receipt(receipts[-1]), _take_back_buttons(call, entries[-1])))
    shown = items[-1:] if items[-1].recap else items  # a recap has the session's rewards in it
    public = Message([line for item in shown for line in wording.news(item)], _buttons(call, items[-1].logged))
    findings = wording.findings([finding for each in receipts for finding in each.findings])
    return Reply(Message(findings) if findings else None, public)


def _buttons(call: BotCall, entry: LogEntry) -> list[Button]:
    if entry.pending:
        return request_buttons(call, entry.entry)
    if entry.action == "start-session":
        seating.offer_seats(call.access, entry.entry)
        return [Button("Join", call.control("seat", entry.entry), "primary")]
    return _take_back_buttons(call, entry.entry)


def _take_back_buttons(call: BotCall, entry: int) -> list[Button]:
    button = Button("Take it back", call.control("take-back", entry))
    return [button] if news.can_be_taken_back(call.access, entry) else []


def request_buttons(call: BotCall, entry: int) -> list[Button]:
    return [
        Button("Approve…", call.control("approve", entry), "success"),
        Button("Decline", call.control("decline", entry)),
        Button("Withdraw", call.control("withdraw", entry)),
    ]
