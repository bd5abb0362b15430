"""Sends each press, choice and filled form to the handler that its feature registered for that id."""

import re
from collections.abc import Awaitable, Callable
from datetime import timedelta
from typing import Any, TypeVar

import discord
from discord.ext import commands

from bot.app.permissions import Permissions
from bot.app.tables import Caller
from bot.core import names
from bot.core.refusal import Refusal
from bot.runtime.client import Gravesmith
from bot.views import components
from bot.views.components import Id
from bot.views.refusal import Cancel, refused
from bot.views.reply import Reply
from bot.views.table import table_data
from cogs.shared.flow import Interaction, answer, tell

_Id = TypeVar("_Id", bound=Id)
_Handler = Callable[[Interaction, _Id], Awaitable[None]]

_HANDLERS: dict[object, tuple[type[Id], _Handler[Any]]] = {}
_CONFIRM_WITHIN = timedelta(minutes=5)
_OUT_OF_DATE = "That card is out of date. /party has any save or attack that is waiting, and /combat show has the turn."


def handles(*kinds: type[_Id]) -> Callable[[_Handler[_Id]], _Handler[_Id]]:
    """Not discord.py's DynamicItem, which takes no forms and only logs what a handler raises."""

    def register(handler: _Handler[_Id]) -> _Handler[_Id]:
        for kind in kinds:
            assert kind.__struct_config__.tag not in _HANDLERS, f"{kind.__name__} needs a tag of its own"
            _HANDLERS[kind.__struct_config__.tag] = kind, handler
        return handler

    return register


def filled_in(interaction: Interaction) -> dict[str, str]:
    """A form's boxes, by their ids. A button has none."""
    data: Any = interaction.data
    boxes = (label["component"] for label in data.get("components", ()))
    return {box["custom_id"]: box.get("value") or "" for box in boxes}


def chosen(interaction: Interaction) -> list[str]:
    """A menu's values."""
    data: Any = interaction.data
    return list(data.get("values", ()))


def whole_number(typed: str, least: int, most: int, otherwise: str) -> int:
    """What a form's box holds, like +4, -1 or 1,500. `otherwise` is the refusal."""
    found = re.fullmatch(r"([+-]?) ?([0-9]{1,9}|[0-9]{1,3}(?:,[0-9]{3}){1,2})", re.sub("[−–]", "-", names.tidy(typed)))
    if found is None or not least <= (number := int(found[1] + found[2].replace(",", ""))) <= most:
        raise Refusal(otherwise)
    return number


async def turn_page(interaction: Interaction, page: Callable[[Caller], Awaitable[Reply]]) -> None:
    """A page replaces its message, and so is seen by whoever sees that."""

    async def work(caller: Caller) -> Reply:
        reply = await page(caller)
        # The message may have been posted while NPCs' numbers were open to all.
        if reply.private and not is_private(interaction):
            raise Refusal("Those figures are secret now. Use the command, and it answers privately.")
        return reply

    await answer(interaction, work, in_place=True)


async def show_page(interaction: Interaction, view: Callable[[Permissions], Reply]) -> None:
    await turn_page(interaction, lambda caller: interaction.client.tables.show(caller, view))


def is_private(interaction: Interaction) -> bool:
    """Whether the card that was pressed is."""
    return bool(interaction.message and interaction.message.flags.ephemeral)


def refuse_if_late(interaction: Interaction, asked: int) -> None:
    if interaction.created_at - discord.utils.snowflake_time(asked) > _CONFIRM_WITHIN:
        raise Refusal("That confirmation is over five minutes old, so nothing was deleted. Ask again.")


@handles(Cancel)
async def _cancel(interaction: Interaction, _: Cancel) -> None:
    await tell(interaction, table_data.cancelled(), in_place=True)


class Components(commands.Cog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type not in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            return
        data: Any = interaction.data
        known = _HANDLERS.get(components.tag_of(data["custom_id"]))
        if known and (pressed := components.read(data["custom_id"], known[0])):
            await known[1](interaction, pressed)
        else:
            await tell(interaction, refused(_OUT_OF_DATE))


async def setup(bot: Gravesmith) -> None:
    await bot.add_cog(Components())
