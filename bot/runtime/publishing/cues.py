"""Telling a GM of a hidden turn that the fight has gone past.

A private card can only follow one of the GM's own commands, for a quarter of an hour, and brings no notification. So it
follows their last or their next one, and a GM who seems to be away gets a direct message.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import discord

from bot.app.caller import member
from bot.model.table import Table
from bot.runtime import messages
from bot.runtime.answer import failure_of
from bot.runtime.clock import DiscordClock
from bot.runtime.hidden_turns import cues_at
from bot.runtime.publishing.passes import Cause, Next
from bot.store.games import Place, Stored
from bot.views.combat import hidden_turn
from bot.views.reply import Reply
from bot.views.visibility import Scene

_TOKEN_SECONDS = 14 * 60
_AWAY_SECONDS = 5 * 60
_ABANDONED_SECONDS = 24 * 60 * 60
# The `extras` of an interaction whose own answer is the card.
ANSWERED_WITH_THE_CUE = "answered with the cue"


def has_hidden_fighters(table: Table) -> bool:
    return bool(table.fight) and any(each.hidden for each in table.characters)


@dataclass
class _Told:
    """A restart forgets this, and the card then follows the GM's next change once more."""

    gm: Cause | None = None  # A GM's last change, while it can be followed.
    seen: int = 0  # The newest cue that followed a GM's own change, who was surely there.
    sent: int = 0  # The newest that was sent at all.
    message_due: float | None = None
    channel: int = 0


class Cues:
    def __init__(self, client: discord.Client, clock: DiscordClock) -> None:
        self._client, self._clock = client, clock
        self._told: dict[Place, _Told] = {}

    async def update(self, stored: Stored, causes: Sequence[Cause]) -> Next:
        table = stored.document.table
        if table is None or not has_hidden_fighters(table):
            self._told.pop(stored.place, None)
            return Next()
        cues = cues_at(table)
        if stored.place not in self._told:
            self._told[stored.place] = self._at_first_sight(stored, cues, causes)
        told = self._told[stored.place]
        by_a_gm = [cause for cause in causes if member(cause.caller, stored).is_gm]
        told.gm = by_a_gm[-1] if by_a_gm else told.gm
        if told.gm and (self._age(told.gm) >= _TOKEN_SECONDS or not member(told.gm.caller, stored).is_gm):
            told.gm = None
        answered = (each.interaction.id for each in by_a_gm if ANSWERED_WITH_THE_CUE in each.interaction.extras)
        told.seen = max([told.seen, *answered])
        if cues and hidden_turn.newest(cues) > told.seen:
            await self._tell(stored, told, cues, causes)
        else:
            told.message_due = None
        waits = [_TOKEN_SECONDS - self._age(told.gm)] if told.gm else []
        waits += [told.message_due - self._clock.now] if told.message_due else []
        return Next(alarm=max(1, min(waits)) if waits else None)

    def _at_first_sight(self, stored: Stored, cues: list[hidden_turn.Cue], causes: Sequence[Cause]) -> _Told:
        """A turn that went by before a restart may be owed its message still. A second one does less harm than none."""
        fresh = {each.interaction.id for each in causes}
        older = (each.stamp for each in cues if not each.ahead and each.stamp not in fresh)
        if any(self._clock.now - discord.utils.snowflake_time(each).timestamp() < _ABANDONED_SECONDS for each in older):
            return _Told(message_due=self._clock.now + _AWAY_SECONDS, channel=stored.place.channel)
        return _Told()

    async def _tell(self, stored: Stored, told: _Told, cues: list[hidden_turn.Cue], causes: Sequence[Cause]) -> None:
        newest, gm = hidden_turn.newest(cues), told.gm
        card = hidden_turn.prompt(Scene(stored.table, reveal=True), cues)
        on_their_screen = told.sent == newest and told.message_due
        if gm and gm in causes and gm.interaction.id >= newest and (on_their_screen or await _follow(gm, card)):
            told.seen, told.message_due = newest, None
            return
        cause = next((each for each in causes if each.interaction.id == newest), None)
        if cause and told.sent < newest:
            patience = _AWAY_SECONDS if gm and await _follow(gm, card) else 0
            told.sent, told.channel = newest, cause.venue.channel
            told.message_due = min(told.message_due or float("inf"), self._clock.now + patience)
        if told.message_due and told.message_due <= self._clock.now:
            told.message_due = None
            await failure_of(self._message_the_gm(stored, hidden_turn.direct_message(cues, told.channel)))

    async def _message_the_gm(self, stored: Stored, reply: Reply) -> None:
        """Whoever started the fight, if they are still a GM."""
        guild, fight = self._client.get_guild(stored.place.server), stored.table.fight
        if guild and fight and fight.gm:
            gm = await guild.fetch_member(fight.gm)
            if not stored.gms.isdisjoint({gm.id, *(role.id for role in gm.roles)}):
                await gm.send(**messages.as_text(reply))

    def _age(self, cause: Cause) -> float:
        return self._clock.age_of(cause.interaction.id)


async def _follow(cause: Cause, card: Reply) -> bool:
    return await failure_of(cause.interaction.followup.send(**messages.as_cards(card), ephemeral=True)) is None
