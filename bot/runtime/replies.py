"""Every command is run from here: once, within its member's limit, and to an answer whatever goes wrong."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any

import discord

from bot.app.tables import AlreadyApplied
from bot.core.refusal import Refusal
from bot.runtime import messages
from bot.runtime.answer import DEADLINE_SECONDS, Answer, TooLate, failure_of
from bot.runtime.clock import DiscordClock
from bot.runtime.floods import FloodGate, Flooding
from bot.store.database import DAMAGE_FOUND, StoreError
from bot.store.documents import Unreadable
from bot.views.components import Form
from bot.views.refusal import refused
from bot.views.reply import Reply

_log = logging.getLogger(__name__)

_REMEMBERED_INTERACTIONS = 4_096
_BROKEN = "Something went wrong on my side. /log shows whether anything changed; please tell whoever hosts me."
_RESTARTING = "I am restarting, so nothing was changed. Try again in a minute."

# It is given what to await before it changes anything.
Work = Callable[[Callable[[], Awaitable[None]]], Awaitable[Reply | Form]]


class Uninvited(Refusal):
    def __init__(self, invite: str) -> None:
        super().__init__(
            "This server has my commands but not me, so I cannot tell which table this is. "
            "Someone with Manage Server can add me:"
        )
        self.invite = invite


class Replies:
    def __init__(self, clock: DiscordClock, rate_limit: int) -> None:
        self.clock = clock
        self._floods = FloodGate(rate_limit)
        self._stopping = False
        self._running: set[asyncio.Task[Any]] = set()
        self._working: dict[Answer, asyncio.Timeout] = {}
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
        answer = Answer(interaction, self.clock, in_place=in_place)
        try:
            with self._floods.admit(interaction.user.id):
                reply, succeeded = await self._result(answer, work)
                await answer.send(reply, succeeded=succeeded)
                await _tell_other_channels(interaction.client, reply)
        except Flooding as refusal:
            answer.stop_waiting()
            async with self._floods.turn_to_refuse(interaction.user.id):
                if answer.age < DEADLINE_SECONDS:
                    await answer.send(refused(str(refusal)), succeeded=False)
        except AlreadyApplied:
            _log.info("Interaction %s arrived again and was ignored.", interaction.id)
        except TooLate:
            _log.warning("Interaction %s could not be acknowledged in time, and changed nothing.", interaction.id)
        finally:
            answer.stop_waiting()
            self._running.discard(task)

    async def finish(self, working_seconds: float, sending_seconds: float) -> None:
        """Refuse new commands. Those that have not come to their change in the time are given up, and told so."""
        self._stopping = True
        if self._running:
            await asyncio.wait(self._running, timeout=working_seconds)
        for answer, patience in self._working.items():
            if not answer.may_have_changed:
                answer.is_given_up = True
                patience.reschedule(0)
        if self._running:
            await asyncio.wait(self._running, timeout=sending_seconds)

    async def _result(self, answer: Answer, work: Work) -> tuple[Reply | Form, bool]:
        if self._stopping:
            return refused(_RESTARTING), False
        try:
            async with asyncio.timeout(None) as self._working[answer]:
                return await work(answer.before_a_change), True
        except (AlreadyApplied, TooLate):
            raise
        except Exception as error:
            return refused(_RESTARTING) if answer.is_given_up else _explained(error), False
        finally:
            del self._working[answer]


def _explained(error: Exception) -> Reply:
    if isinstance(error, StoreError):
        _log.error("The database cannot be used: %s.", error)
        return refused(f"Nothing was changed: I cannot use my database, as {error}. Tell whoever hosts me.")
    if not isinstance(error, Refusal):
        _log.error("A command failed.", exc_info=error)
        return refused(_BROKEN)
    if isinstance(error, Unreadable):
        _log.error(DAMAGE_FOUND, "a table cannot be read")
    reply = refused(str(error))
    if isinstance(error, Uninvited):
        # A refusal's text is escaped, which would break the link.
        reply.embeds[0].description = f"{reply.embeds[0].description} {error.invite}"
    return reply


async def _tell_other_channels(client: discord.Client, reply: Reply | Form) -> None:
    if isinstance(reply, Reply):
        # By id, as the cache lacks archived posts. A message reopens one.
        for channel in map(client.get_partial_messageable, reply.also_in):
            await failure_of(channel.send(**messages.as_text(Reply(reply.embeds))))
