"""The GM's card of a rolled treasure."""

from collections.abc import Sequence
from typing import Annotated

import discord
from msgspec import Meta

from bot.core import limits
from bot.core.limits import Snowflake
from bot.model.item import Item
from bot.rules.treasure.hoards import Hoard
from bot.views.amounts import gold
from bot.views.components import Button, Id, Page
from bot.views.reply import Reply, paged
from bot.views.text import GAP, whole
from bot.views.treasure.treasure import GOLD, stack_line

_Level = Annotated[int, Meta(ge=1, le=limits.TREASURE_LEVEL)]
_PAGE_SIZE = 1_600


class Stow(Id, frozen=True, tag="stow"):
    """The stamp seeds the dice, so the same treasure can be rolled again and nothing need be stored."""

    stamp: Snowflake
    level: _Level
    fingerprint: int


class RollTreasure(Id, frozen=True, tag="hoard?"):
    level: _Level


class HoardPage(Page, frozen=True, tag="hoard"):
    level: _Level = 1


def rolled(hoard: Hoard, stamp: int, page: int = 0) -> Reply:
    lines = ["Nothing at all, as the dice have it."]
    if hoard.worth:
        lines = [f"Worth **{gold(hoard.worth)}** in all. Only you see this, until it goes in the stash."]
    if hoard.coins:
        in_gold = f", worth {gold(hoard.copper)}" * (hoard.coin != "gp")
        lines += [f"{GAP}\n💰 Coins\n**{whole(f'{hoard.coins:,} {hoard.coin}')}**{in_gold}"]
    lines += _section("💎 Goods", hoard.goods) + _section("🎒 Items", hoard.items)
    reply = paged(f"💰 Treasure, level {hoard.level}", lines, GOLD, HoardPage(stamp, page, hoard.level), _PAGE_SIZE)
    if hoard.worth:
        stow = Stow(stamp, hoard.level, hoard.fingerprint)
        reply.buttons.insert(0, Button("Put it in the stash", stow, discord.ButtonStyle.primary))
    reply.private = True
    return reply


def _section(heading: str, stacks: Sequence[Item]) -> list[str]:
    dearest_first = sorted(stacks, key=lambda stack: -(stack.price or 0))
    return [f"{GAP}\n{heading}\n" * (not place) + stack_line(stack) for place, stack in enumerate(dearest_first)]
