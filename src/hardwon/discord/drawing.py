"""A reply's messages as `discord.py` takes them, within Discord's limits."""

import io
from typing import Any

import discord
from discord import ui

from hardwon.discord import text
from hardwon.discord.replies import Dialog, Message

DONE = Message([text.Line("Done.")])
_CONTINUED = "\n… The attached file has all of it."


def arguments(message: Message, tone: str, editing: bool = False) -> dict[str, Any]:
    """For sending or editing. What one embed can't hold comes whole in a text file, which Discord shows in place."""
    first, *rest = text.pages(message.lines, text.EMBED - len(_CONTINUED))
    embed = discord.Embed(description=first + (_CONTINUED if rest else ""), colour=text.COLOURS[tone])
    whole = "\n".join(line.plain for line in message.lines)
    files = [discord.File(io.BytesIO(whole.encode()), "hardwon.txt")] if rest else []
    drawn = {"embed": embed, "allowed_mentions": discord.AllowedMentions.none(), "view": _view(message)}
    return {**drawn, "attachments": files} if editing else {**drawn, "files": files}


def modal(dialog: Dialog) -> ui.Modal:
    drawn = ui.Modal(title=text.clip(dialog.title, 45), custom_id=dialog.id)
    for each in dialog.inputs:
        box: ui.TextInput[ui.Modal] = ui.TextInput(custom_id=each.id, default=each.value or None, required=False)
        hint = text.clip(each.hint, 100) or None
        drawn.add_item(ui.Label(text=text.clip(each.label, 45), description=hint, component=box))
    drawn.stop()
    return drawn


def _view(message: Message) -> ui.View:
    view = ui.View(timeout=None)
    for menu in message.menus:
        options = [
            discord.SelectOption(
                value=each.value,
                label=text.clip(each.label, 100),
                description=text.clip(each.note, 100) or None,
                default=each.chosen,
            )
            for each in menu.choices
        ]
        least, most = (0, len(options)) if menu.several else (1, 1)
        placeholder = text.clip(menu.placeholder, 150)
        view.add_item(
            ui.Select(custom_id=menu.id, placeholder=placeholder, options=options, min_values=least, max_values=most)
        )
    for button in message.buttons:
        style = discord.ButtonStyle[button.style]
        view.add_item(ui.Button(label=text.clip(button.label, 80), custom_id=button.id, style=style))
    # A stopped view is not kept in memory. A control is known by its id alone, and so still works after a restart.
    view.stop()
    return view
