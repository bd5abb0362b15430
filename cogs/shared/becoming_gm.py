"""At a table with no GM, a manager's first act that needs one makes them its GM."""

import logging
from collections.abc import Awaitable, Callable

import discord

from bot.app.tables import Caller
from bot.core.refusal import NeedsGm, Refusal
from bot.runtime.client import Gravesmith
from bot.store.database import StoreError
from bot.views.components import Form
from bot.views.reply import Reply
from bot.views.table import access

_log = logging.getLogger(__name__)


async def with_a_gm(
    interaction: discord.Interaction[Gravesmith], caller: Caller, work: Callable[[Caller], Awaitable[Reply | Form]]
) -> Reply | Form:
    """Tries the work as a player first, so that a manager becomes GM, and sees secrets, only when it is needed."""
    try:
        return await work(caller)
    except NeedsGm:
        if not caller.manages:
            raise
    try:
        reply = await work(caller._replace(claims_the_seat=True))
    except NeedsGm as refusal:
        raise Refusal(f"{refusal} As a manager, you may name yourself with /gm appoint.") from refusal
    try:
        # A form has no room to say so, and its submission comes this way again.
        if isinstance(reply, Reply) and await interaction.client.admin.make_gm(caller):
            access.add_seating(reply, caller.user)
    except StoreError as error:
        _log.error("A new GM could not be stored, as %s.", error)  # The act itself stands, and is answered.
    return reply
