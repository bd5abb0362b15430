"""Every answer goes out from here: once, in time, and never by running a command again."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from io import BytesIO
from typing import Any

import aiohttp
import discord

from bot.app.tables import AlreadyApplied
from bot.core.refusal import Refusal
from bot.store.database import StoreError
from bot.views.refusal import refused
from bot.views.reply import Form, Reply
from bot.views.text import clipped

_log = logging.getLogger(__name__)

_DEFER_AFTER_SECONDS = 2.0
_REMEMBERED_INTERACTIONS = 4_096
_ALREADY_ANSWERED = 40060
_SEND_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
_BROKEN = "Something went wrong on my side. /log shows whether anything changed; please tell whoever hosts me."

Work = Callable[[], Awaitable[Reply | Form]]


class Replies:
    def __init__(self) -> None:
        self._stopping = False
        self._running: set[asyncio.Task[Any]] = set()
        self._seen: dict[int, None] = {}

    async def answer(self, interaction: discord.Interaction[Any], work: Work, *, in_place: bool = False) -> None:
        """Do the work and send what comes of it. `in_place` replaces the message whose button was pressed."""
        if interaction.id in self._seen:
            return
        self._seen[interaction.id] = None
        if len(self._seen) > _REMEMBERED_INTERACTIONS:
            del self._seen[next(iter(self._seen))]

        task = asyncio.current_task()
        assert task
        self._running.add(task)
        answer = _Answer(interaction)
        try:
            reply, succeeded = await self._result(work)
            await answer.send(reply, in_place=in_place and succeeded)
            await _tell_other_channels(interaction.client, reply)
        except AlreadyApplied:
            _log.info("Interaction %s arrived again and was ignored.", interaction.id)
        finally:
            answer.stop_waiting()
            self._running.discard(task)

    async def finish(self, seconds: float) -> None:
        """Refuse new commands, and give those that are running this long to be answered."""
        self._stopping = True
        if self._running:
            await asyncio.wait(self._running, timeout=seconds)
        # Those refused meanwhile get a moment to hear so.
        if self._running:
            await asyncio.wait(self._running, timeout=0.5)

    async def _result(self, work: Work) -> tuple[Reply | Form, bool]:
        if self._stopping:
            return refused("I am restarting, so nothing was changed. Try again in a minute."), False
        try:
            return await work(), True
        except Refusal as refusal:
            return refused(str(refusal)), False
        except StoreError as error:
            _log.error("The database cannot be used: %s.", error)
            return refused(f"Nothing was changed: I cannot use my database, as {error}. Tell whoever hosts me."), False
        except AlreadyApplied:
            raise
        except Exception:
            _log.exception("A command failed.")
            return refused(_BROKEN), False


class _Answer:
    """Deferring fixes who can see an answer, so it happens only when time runs short, and privately."""

    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self._interaction = interaction
        self._deferral: asyncio.Task[bool] | None = None
        self._timer = asyncio.get_running_loop().call_later(_DEFER_AFTER_SECONDS, self._defer)

    def stop_waiting(self) -> None:
        self._timer.cancel()

    async def send(self, reply: Reply | Form, *, in_place: bool) -> None:
        self.stop_waiting()
        if isinstance(reply, Form):
            if self._deferral is None:
                await self._interaction.response.send_modal(_modal(reply))
                return
            reply = refused("I was too slow to open the form. Please try again.")
        if await _delivered(self._send(reply, in_place=in_place)):
            return
        interaction, text = self._interaction, _as_text(reply)
        send = interaction.followup.send if interaction.response.is_done() else interaction.response.send_message
        if await _delivered(send(text, ephemeral=reply.private)):
            return
        # The token is dead. A public result can still be posted as an ordinary message.
        channel = None if reply.private else interaction.channel
        if not (isinstance(channel, discord.abc.Messageable) and await _delivered(channel.send(text))):
            _log.warning("Interaction %s went unanswered; /log has any change.", interaction.id)

    def _defer(self) -> None:
        self._deferral = asyncio.create_task(
            _delivered(self._interaction.response.defer(ephemeral=True, thinking=True))
        )

    async def _send(self, reply: Reply, *, in_place: bool) -> None:
        interaction = self._interaction
        if self._deferral is None:
            if in_place and reply.receipt:
                await interaction.response.edit_message(embed=reply.receipt, view=None)
                await interaction.followup.send(**_message(reply))
            elif in_place:
                await interaction.response.edit_message(embeds=reply.embeds, view=_view(reply))
            else:
                await interaction.response.send_message(**_message(reply), ephemeral=reply.private)
            return
        await self._deferral
        if reply.private:
            await interaction.edit_original_response(embeds=reply.embeds, view=_view(reply), attachments=_files(reply))
            return
        # The first follow-up would only fill the private placeholder, so that is filled first.
        await interaction.edit_original_response(content="Done.")
        await interaction.followup.send(**_message(reply))


async def _tell_other_channels(client: discord.Client, reply: Reply | Form) -> None:
    if isinstance(reply, Reply):
        for channel in map(client.get_channel, reply.also_in):
            if isinstance(channel, discord.abc.Messageable):
                await _delivered(channel.send(_as_text(reply)))


async def _delivered(sending: Awaitable[object]) -> bool:
    try:
        await sending
    except _SEND_ERRORS as error:
        # A retry inside discord.py can find that its first try got through.
        if getattr(error, "code", None) != _ALREADY_ANSWERED:
            _log.warning("A reply could not be sent: %s", error)
            return False
    return True


def _message(reply: Reply) -> dict[str, Any]:
    message: dict[str, Any] = {"embeds": reply.embeds}
    if reply.buttons:
        message["view"] = _view(reply)
    if reply.file:
        message["files"] = _files(reply)
    if reply.pings:
        message["content"] = " ".join(f"<@{user}>" for user in reply.pings)
        users = [discord.Object(user) for user in reply.pings]
        message["allowed_mentions"] = discord.AllowedMentions(everyone=False, roles=False, users=users)
    return message


def _files(reply: Reply) -> list[discord.File]:
    return [discord.File(BytesIO(reply.file[1]), reply.file[0])] if reply.file else []


def _view(reply: Reply) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for button in reply.buttons:
        view.add_item(discord.ui.Button(label=button.label, custom_id=button.id, style=button.style))
    view.stop()  # Presses are routed by their ids, so discord.py has nothing to remember.
    return view


def _modal(form: Form) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=form.title, custom_id=form.id)
    for box in form.boxes:
        style = discord.TextStyle.paragraph if box.long else discord.TextStyle.short
        text: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id=box.id, style=style, required=box.required, default=box.default
        )
        modal.add_item(discord.ui.Label(text=box.label, component=text))
    modal.stop()
    return modal


def _as_text(reply: Reply) -> str:
    """Every card's title comes first, since the titles hold the outcomes."""
    titles = [f"**{embed.title}**" for embed in reply.embeds if embed.title]
    bodies = [embed.description or "" for embed in reply.embeds]
    fields = [f"{field.name}: {field.value}" for embed in reply.embeds for field in embed.fields]
    return clipped("\n".join(filter(None, titles + bodies + fields)), 2_000)
