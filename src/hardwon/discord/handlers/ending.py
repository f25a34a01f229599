"""The GM's guided end: one private message that turns through the game's questions, the dice and the review."""

from dataclasses import replace
from functools import partial
from typing import Any

from hardwon.core.names import listing
from hardwon.core.refusal import refusal
from hardwon.discord import end_pages
from hardwon.discord.call import BotCall
from hardwon.discord.end_pages import QuestionPage
from hardwon.discord.handlers import acting, dice
from hardwon.discord.replies import Button, Dialog, Input, Menu, Message, Reply
from hardwon.discord.text import Line
from hardwon.ledger import end_signal, guided_end, recording
from hardwon.ledger.discord import drafts
from hardwon.ledger.discord.drafts import SavedDraft
from hardwon.ledger.guided_end import Ending
from hardwon.ledger.views import declarations
from hardwon.ledger.views.forms import Step
from hardwon.notation import rewards
from hardwon.notation.values import Reader

_END = "end-session"


def begin(call: BotCall, fields: dict[str, Any]) -> Reply:
    ending = guided_end.ending(call.access, fields.get("table"))
    given = {"table": ending.table, **end_pages.suggested(ending)}
    draft = drafts.save(call.access, SavedDraft([Step(_END, given)], notes={"session": ending.session}))
    reply = _page(call, draft, ending, 0)
    if not declarations.action(call.access, "answer").useful:
        return reply
    end_signal.set_asked(call.access, ending.start, True)  # for those who play on the pages
    invitation = Line("Answer and roll now, or leave it to the GM.", f"Session {ending.session} is ending.")
    return replace(reply, public=Message([invitation], [Button("My part", call.control("answer"), "primary")]))


def turn(call: BotCall, draft_id: str, page: str, direction: str) -> Reply:
    draft, ending = _loaded(call, draft_id)
    return _page(call, draft, ending, int(page) + {"back": -1, "stay": 0, "next": 1}[direction])


def pick(call: BotCall, draft_id: str, page: str, menu: str) -> Reply:
    draft, ending = _loaded(call, draft_id)
    return _changed(call, draft, ending, page, end_pages.picked(ending, _fields(draft), menu, call.chosen))


def text_dialog(call: BotCall, draft_id: str, page: str) -> Reply:
    draft, ending = _loaded(call, draft_id)
    control, prompt = call.control("written", draft_id, page), _page_at(ending, int(page)).prompt
    if prompt is end_pages.REWARDS:
        boxes = [
            Input("rewards", "Rewards", f"As in: {rewards.example(call.access)}", draft.notes.get("rewards", "")),
            Input("reason", "Reason", value=draft.notes.get("reason", ending.title or "")),
        ]
    else:
        boxes = [Input(prompt.field, "Your answer", prompt.question, _fields(draft).get(prompt.field) or "")]
    return Reply(dialog=Dialog(f"The end of session {ending.session}", control, boxes))


def written(call: BotCall, draft_id: str, page: str) -> Reply:
    draft, ending = _loaded(call, draft_id)
    if "rewards" not in call.typed:
        return _changed(call, draft, ending, page, {name: text or None for name, text in call.typed.items()})
    draft = replace(draft, notes={**draft.notes, **call.typed})
    recording.preview_all(call.access, _with_rewards(call, draft, ending).steps)  # a mistake is told at once
    return _changed(call, draft, ending, page, {})


def roll(call: BotCall, draft_id: str, page: str) -> Reply:
    draft, ending = _loaded(call, draft_id)
    return _changed(call, draft, ending, page, guided_end.with_all_rolled(call.access, _fields(draft)))


def dice_dialog(call: BotCall, draft_id: str, page: str) -> Reply:
    draft, _ = _loaded(call, draft_id)
    return dice.dialog(call.control("totals", draft_id, page), guided_end.dice_of(call.access, _fields(draft))[1])


def totals(call: BotCall, draft_id: str, page: str) -> Reply:
    draft, ending = _loaded(call, draft_id)
    fields = _fields(draft)
    for die, total in dice.typed(call, guided_end.dice_of(call.access, fields)[1]):
        fields = guided_end.with_total(call.access, fields, die, total)
    return _changed(call, draft, ending, page, fields)


def confirm(call: BotCall, draft_id: str, seen: str) -> Reply:
    draft, ending = _loaded(call, draft_id)
    again = partial(_review, call, draft, ending, acting.CHANGED)
    return acting.confirm(call, draft_id, seen, again) if draft.seen else again()


def _review(call: BotCall, draft: SavedDraft, ending: Ending, warning: str = "") -> Reply:
    rolled = replace(draft, steps=[Step(_END, guided_end.with_all_rolled(call.access, _fields(draft)))])
    back = Button("Back", call.control("turn", draft.id, len(end_pages.pages(ending)), "back"))
    return acting.review(call, _with_rewards(call, rolled, ending), back, warning=warning, control="end")


def _loaded(call: BotCall, draft_id: str) -> tuple[SavedDraft, Ending]:
    draft = drafts.load(call.access, draft_id)
    ending = guided_end.ending(call.access, _fields(draft)["table"])
    if ending.session != draft.notes["session"]:
        raise refusal("wrong-time", f"Session {draft.notes['session']} has ended meanwhile.")
    fields = guided_end.without_stale_dice(call.access, _fields(draft))
    if fields != _fields(draft):
        draft = replace(draft, steps=[Step(_END, fields)], seen="")
    return draft, ending


def _fields(draft: SavedDraft) -> dict[str, Any]:
    """Those of the end itself, which comes after any rewards."""
    return dict(draft.steps[-1][1])


def _changed(call: BotCall, draft: SavedDraft, ending: Ending, page: str, fields: dict[str, Any]) -> Reply:
    draft = drafts.save(call.access, replace(draft, steps=[Step(_END, {**_fields(draft), **fields})], seen=""))
    return _page(call, draft, ending, int(page))


def _with_rewards(call: BotCall, draft: SavedDraft, ending: Ending) -> SavedDraft:
    phrases, reason = draft.notes.get("rewards", "").split(";"), draft.notes.get("reason") or rewards.REASON
    awards = rewards.awards(phrases, reason, ending.table, Reader("Rewards", call.access))
    return replace(draft, steps=[*(Step(*each) for each in awards), draft.steps[-1]])


def _page_at(ending: Ending, place: int) -> QuestionPage:
    pages = end_pages.pages(ending)
    return pages[min(max(place, 0), len(pages) - 1)]


def _page(call: BotCall, draft: SavedDraft, ending: Ending, place: int) -> Reply:
    def button(label: str, name: str, *arguments: str) -> Button:
        return Button(label, call.control(name, draft.id, place, *arguments))

    count, fields = len(end_pages.pages(ending)), _fields(draft)
    if place >= count:
        return _review(call, draft, ending)
    page, buttons = _page_at(ending, place), []
    prompt = page.prompt
    lines = [Line(f"· step {place + 1} of {count}", f"The end of session {ending.session}"), Line()]
    lines += [Line(lead=prompt.question), *([Line(prompt.note)] if prompt.note else [])]
    if prompt.style == "dice":
        rolled_dice, missing = guided_end.dice_of(call.access, fields)
        lines += dice.lines(rolled_dice, missing) or [Line("No die is due.")]
        if missing:
            lines.append(Line("Hardwon rolls any that are still missing at the review."))
            buttons = [button("Roll them", "roll"), button("Type totals", "dice"), button("Refresh", "turn", "stay")]
    elif prompt.style == "text":
        answer = draft.notes.get("rewards") if prompt is end_pages.REWARDS else fields.get(prompt.field)
        lines.append(Line(answer or "none", "Answer:"))
        buttons = [button("Write…", "write")]
    elif prompt.style == "grid":
        lines.append(Line(f"Answered by their players: {listing(ending.answered) or 'none yet'}."))
        buttons = [button("Refresh", "turn", "stay")]
    menus = [
        Menu(each.title, call.control("pick", draft.id, place, each.id), each.choices(fields), each.several)
        for each in page.menus
    ]
    back = [button("Back", "turn", "back")] if place else []
    onward = replace(button("Next" if place + 1 < count else "Review", "turn", "next"), style="primary")
    return Reply(Message(lines, [*back, *buttons, onward], menus))
