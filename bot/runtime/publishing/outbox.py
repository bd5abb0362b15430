"""Ordinary messages, sent and edited by their ids alone, and what Discord's refusals of them mean."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.runtime import messages
from bot.runtime.messages import Message

_log = logging.getLogger(__name__)

_UNKNOWN_CHANNEL, _UNKNOWN_MESSAGE = 10003, 10008
_TOO_MANY_OLD_EDITS, _THREAD_ARCHIVED = 30046, 50083


class Undelivered(Exception):
    pass


class Gone(Undelivered):
    """The message or its channel was deleted."""


class Barred(Undelivered):
    """It will not work until someone changes something. Discord blocks a host that keeps trying."""


class Archived(Undelivered):
    """The thread takes no edits until someone speaks in it."""


class Unavailable(Undelivered):
    """It may work later."""


class Outbox:
    def __init__(self, client: discord.Client) -> None:
        self._client = client

    async def post(self, channel: int, message: Message, nonce: str) -> int:
        """For a few minutes, Discord answers a repeated nonce with the first message instead of posting another."""
        with _explained():
            return (await self._client.get_partial_messageable(channel).send(**message, nonce=nonce)).id

    async def edit(self, channel: int, message_id: int, message: Message) -> None:
        edit = messages.as_edit({**message, "allowed_mentions": discord.AllowedMentions.none()})
        with _explained():
            await self._posted(channel, message_id).edit(**edit)

    async def pin(self, channel: int, message_id: int) -> None:
        with _explained():
            await self._posted(channel, message_id).pin()

    async def unpin(self, channel: int, message_id: int) -> None:
        with _explained():
            await self._posted(channel, message_id).unpin()

    def _posted(self, channel: int, message_id: int) -> discord.PartialMessage:
        # The cache lacks archived threads.
        return self._client.get_partial_messageable(channel).get_partial_message(message_id)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        _log.warning("Discord did not take a tracker or reminder: %s", error)
        raise _meaning(error) from error


def _meaning(error: Exception) -> type[Undelivered]:
    if not isinstance(error, discord.HTTPException):
        return Unavailable
    if error.status >= 500 or error.status == 429 or error.code == _TOO_MANY_OLD_EDITS:
        return Unavailable
    if error.code in (_UNKNOWN_CHANNEL, _UNKNOWN_MESSAGE):
        return Gone
    return Archived if error.code == _THREAD_ARCHIVED else Barred
