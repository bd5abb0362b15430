"""A reply in discord.py's terms. Each is built afresh for every try, since sending uses up a file."""

from io import BytesIO
from typing import Any

import discord

from bot.views.components import Form
from bot.views.reply import Reply
from bot.views.text import clipped

Message = dict[str, Any]
_CONTENT_LENGTH = 2_000
_LEAD_LENGTH = 500  # It leaves room for every ping.


def as_cards(reply: Reply) -> Message:
    return _with_the_rest(reply, {"embeds": reply.embeds}, "")


def as_text(reply: Reply, preface: str = "") -> Message:
    """Every card's title comes first, since the titles hold the outcomes."""
    titles = [f"**{embed.title}**" for embed in reply.embeds if embed.title and embed.title not in reply.lead]
    bodies = [embed.description or "" for embed in reply.embeds]
    fields = [f"{field.name}: {field.value}" for embed in reply.embeds for field in embed.fields]
    return _with_the_rest(reply, {}, "\n".join(filter(None, [preface, *titles, *bodies, *fields])))


def as_edit(message: Message) -> Message:
    """An edit keeps whatever it does not name."""
    edit = {"content": None, "embeds": [], "view": None, "attachments": message.get("files", [])} | message
    edit.pop("files", None)
    return edit


def as_modal(form: Form) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=form.title, custom_id=str(form.id))
    for box in form.boxes:
        style = discord.TextStyle.paragraph if box.long else discord.TextStyle.short
        text: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id=box.id, style=style, required=box.required, default=box.default
        )
        modal.add_item(discord.ui.Label(text=box.label, description=box.hint, component=text))
    modal.stop()
    return modal


def _with_the_rest(reply: Reply, message: Message, text: str) -> Message:
    mentions = " ".join(f"<@{user}>" for user in reply.pings)
    opening = " ".join(filter(None, (clipped(reply.lead, _LEAD_LENGTH), mentions)))
    if content := "\n".join(filter(None, (opening, text))):
        message["content"] = clipped(content, _CONTENT_LENGTH)
    if reply.pings:
        users = [discord.Object(user) for user in reply.pings]
        message["allowed_mentions"] = discord.AllowedMentions(everyone=False, roles=False, users=users)
    if reply.buttons or reply.menus:
        message["view"] = _view(reply)
    if reply.file:
        message["files"] = [discord.File(BytesIO(reply.file[1]), reply.file[0])]
    return message


def _view(reply: Reply) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for menu in reply.menus:
        options = [
            discord.SelectOption(label=each.label, value=each.value, description=each.description, default=each.chosen)
            for each in menu.options
        ]
        view.add_item(
            discord.ui.Select(custom_id=str(menu.id), placeholder=menu.prompt, options=options, max_values=menu.most)
        )
    for button in reply.buttons:
        view.add_item(discord.ui.Button(label=button.label, custom_id=str(button.id), style=button.style))
    view.stop()  # Presses are routed by their ids, so discord.py has nothing to remember.
    return view
