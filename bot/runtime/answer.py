"""One interaction's answer: acknowledged in time, and delivered in the best form that Discord will take."""

import asyncio
import logging
from collections.abc import Awaitable, Iterator
from dataclasses import replace
from typing import Any

import aiohttp
import discord

from bot.runtime import messages
from bot.runtime.clock import DiscordClock
from bot.runtime.messages import Message
from bot.views.components import Form
from bot.views.refusal import refused
from bot.views.reply import Reply, notice

_log = logging.getLogger(__name__)

DEADLINE_SECONDS = 3.0
# The rest of the three seconds is for the clock's error and the way to Discord.
_DEFER_AT_SECONDS = 1.5
_ALREADY_ANSWERED, _UNKNOWN_INTERACTION = 40060, 10062
_SEND_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
_NO_FILE = "Discord would not take the file, so I could not give it to you. Try again."
_NO_BUTTONS = "Discord would not take the buttons, so use the commands."
_TOOK_EFFECT = "Discord showed this command as failed, but it took effect. Do not repeat it."


class TooLate(Exception):
    """Discord has shown the command as failed, so it must change nothing."""


class Answer:
    """Deferring fixes who can see an answer, so it happens only when time runs short, and privately."""

    def __init__(self, interaction: discord.Interaction[Any], clock: DiscordClock, *, in_place: bool) -> None:
        self.may_have_changed = self.is_given_up = False
        self._interaction = interaction
        self._clock = clock
        self._in_place = in_place
        self._deferral: asyncio.Task[None] | None = None
        self._acknowledged = self._expired = False
        self._placeholder_is_private: bool | None = None  # None while there is no "thinking" to replace.
        self._timer = asyncio.get_running_loop().call_later(_DEFER_AT_SECONDS - self.age, self._defer)

    @property
    def age(self) -> float:
        return self._clock.age_of(self._interaction.id)

    def stop_waiting(self) -> None:
        self._timer.cancel()

    async def before_a_change(self) -> None:
        """Discord has the last word on a command that may be late: it takes a deferral only from one that is not.

        A confirmation is deferred however young it is, since nobody sees that and nothing can undo what follows.
        """
        if self._deferral or self._in_place or self.age >= _DEFER_AT_SECONDS:
            await asyncio.shield(self._defer())
            if not self._acknowledged:
                raise TooLate
        if self.is_given_up:
            raise TimeoutError  # Its cancellation is on the way, and must not land amid the commit.
        self.may_have_changed = True

    async def send(self, reply: Reply | Form, *, succeeded: bool) -> None:
        self.stop_waiting()
        self._in_place &= succeeded
        if isinstance(reply, Form):
            if self._deferral is None:
                await self._tried(self._interaction.response.send_modal(messages.as_modal(reply)))
                return
            reply = refused("I was too slow to open the form. Please try again.")
        if reply.file:
            self._defer(private=reply.private)  # An upload can take longer than the deadline.
        if self._deferral:
            await self._deferral
        for message, private in _forms_of(reply):
            if not self._expired and await self._tried(self._deliver(message, reply.receipt, private=private)):
                if reply.aside:
                    await self._tried(self._interaction.followup.send(embed=reply.aside, ephemeral=True))
                return
        if not (self.may_have_changed and succeeded and await self._told_the_channel(reply)):
            _log.warning("Interaction %s went unanswered; /log has any change.", self._interaction.id)

    def _defer(self, *, private: bool = True) -> asyncio.Task[None]:
        async def defer(thinking: bool) -> None:
            deferring = self._interaction.response.defer(ephemeral=private and thinking, thinking=thinking)
            self._acknowledged = await self._tried(deferring)
            if self._acknowledged and thinking:
                self._placeholder_is_private = private

        self._deferral = self._deferral or asyncio.create_task(defer(thinking=not self._in_place))
        return self._deferral

    async def _deliver(self, message: Message, receipt: discord.Embed | Reply | None, *, private: bool) -> None:
        interaction = self._interaction
        if self._in_place:
            edit = interaction.edit_original_response if self._acknowledged else interaction.response.edit_message
            receipt = Reply([receipt]) if isinstance(receipt, discord.Embed) else receipt
            await edit(**messages.as_edit(messages.as_cards(receipt) if receipt else message))
            self._acknowledged = True
            if receipt is None:
                return
        elif not self._acknowledged:
            await interaction.response.send_message(**message, ephemeral=private)
            return
        elif self._placeholder_is_private == private:
            await interaction.edit_original_response(**messages.as_edit(message))
            return
        elif self._placeholder_is_private:
            # The first follow-up would only fill the placeholder, so that is filled first.
            await interaction.edit_original_response(content="Done.")
        await interaction.followup.send(**message, ephemeral=private)

    async def _told_the_channel(self, reply: Reply) -> bool:
        """The answer was lost after the change was made. An ordinary message keeps the member from repeating it."""
        channel, user = self._interaction.channel, self._interaction.user.id
        if reply.private:
            reply = notice("", "Its answer was private and is lost. `/log` shows the change.")
        reply = replace(reply, pings=list(dict.fromkeys((user, *reply.pings))))
        message = messages.as_text(reply, _TOOK_EFFECT)
        return isinstance(channel, discord.abc.Messageable) and await self._tried(channel.send(**message))

    async def _tried(self, sending: Awaitable[object]) -> bool:
        error = await failure_of(sending)
        self._expired |= getattr(error, "code", None) == _UNKNOWN_INTERACTION
        return error is None


async def failure_of(sending: Awaitable[object]) -> Exception | None:
    try:
        await sending
    except _SEND_ERRORS as error:
        # A retry inside discord.py can find that its first try got through.
        if getattr(error, "code", None) != _ALREADY_ANSWERED:
            _log.warning("A reply could not be sent: %s", error)
            return error
    return None


def _forms_of(reply: Reply) -> Iterator[tuple[Message, bool]]:
    """From best to last, each with whether it is private. None speaks of a file that it lacks."""
    yield messages.as_cards(reply), reply.private
    yield messages.as_text(reply), reply.private
    if reply.buttons or reply.menus:
        yield messages.as_text(replace(reply, buttons=[], menus=[]), _NO_BUTTONS), reply.private
    if reply.file:
        yield messages.as_text(refused(_NO_FILE)), reply.private
