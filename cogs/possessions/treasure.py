"""/gold and /item"""

from collections.abc import Iterable

from discord import app_commands
from discord.ext import commands

from bot.app.permissions import Permissions
from bot.core import limits
from bot.core.refusal import NeedsGm
from bot.core.value import replace
from bot.model.character import Character
from bot.model.item import Item
from bot.parse import money
from bot.parse import treasure as typed
from bot.rules.play import Play
from bot.rules.treasure import inventory, item_names, purse
from bot.runtime.client import Gravesmith
from bot.srd import prices
from bot.srd.index import without_hint
from cogs.possessions import pages, suggest_items
from cogs.shared import suggest
from cogs.shared.flow import Interaction, act, answer, show
from cogs.shared.options import OWN

_Count = app_commands.Range[int, 1, limits.STACK]
_REASON = "What it is for, as the ledger will show it"
_OWNED = {"item": "One of their items", "count": "How many (default: 1)", "character": OWN}


class Gold(commands.GroupCog, group_name="gold", group_description="Purses and their ledgers"):
    @app_commands.command(description="Add gold to a purse, or split it evenly among several")
    @app_commands.describe(
        amount="Like 120, 2.5 gp or 3 pp 12 gp 5 sp",
        to="Names split by commas, or party (default: your active character)",
        reason=_REASON,
    )
    @app_commands.autocomplete(to=suggest.several)
    async def gain(
        self, interaction: Interaction, amount: str, to: str | None = None, reason: str | None = None
    ) -> None:
        def action(play: Play, asker: Permissions) -> bool:
            receivers = [asker.own(None)] if to is None else asker.several(to)
            if not all(map(asker.controls, receivers)):
                raise NeedsGm("A player adds gold only to their own. To share it, gain it and then /gold pay to:party.")
            purse.gain(play, receivers, typed.income(amount), typed.reason(reason))
            return _all_secret(asker, receivers)

        await act(interaction, action)

    @app_commands.command(description="Spend gold, or hand it to other characters")
    @app_commands.describe(
        amount="Like 120, 2.5 gp, 3 pp 12 gp 5 sp, or all",
        character="Who pays (default: your active character)",
        to="Who gets it; several names, or party, split it evenly",
        reason=_REASON,
    )
    @app_commands.autocomplete(character=suggest.own, to=suggest.several)
    async def pay(
        self,
        interaction: Interaction,
        amount: str,
        character: str | None = None,
        to: str | None = None,
        reason: str | None = None,
    ) -> None:
        def action(play: Play, asker: Permissions) -> bool:
            payer, receivers = asker.own(character), [] if to is None else asker.several(to)
            purse.pay(play, payer, typed.outlay(amount), receivers, typed.reason(reason))
            return _all_secret(asker, [payer, *receivers])

        await act(interaction, action)

    @app_commands.command(description="Every movement of a purse, with its day, reason and balance")
    @app_commands.describe(character=OWN)
    @app_commands.autocomplete(character=suggest.anyone)
    async def ledger(self, interaction: Interaction, character: str | None = None) -> None:
        tables = interaction.client.tables
        await answer(interaction, lambda caller: pages.ledger(tables, caller, lambda asker: asker.anyone(character), 0))


class Items(commands.GroupCog, group_name="item", group_description="What characters own"):
    @app_commands.command(description="Note loot; SRD items know their price")
    @app_commands.describe(
        item="From the list, arms like +1 cold iron longsword, or your own",
        count="How many (default: 1, or a batch of ammunition)",
        character=OWN,
        price="The full price of one, instead of the listed one",
    )
    @app_commands.autocomplete(item=suggest_items.loot, character=suggest.own)
    async def add(
        self,
        interaction: Interaction,
        item: str,
        count: _Count | None = None,
        character: str | None = None,
        price: str | None = None,
    ) -> None:
        def action(play: Play, asker: Permissions) -> bool:
            owner = asker.own(character)
            inventory.add(play, owner, *_loot(item, count, price))
            return asker.is_secret(owner)

        await act(interaction, action)

    @app_commands.command(description="Hand an item to another character")
    @app_commands.describe(**_OWNED, to="Who gets it")
    @app_commands.autocomplete(item=suggest_items.owned, to=suggest.anyone, character=suggest.own)
    async def give(
        self, interaction: Interaction, item: str, to: str, count: _Count | None = None, character: str | None = None
    ) -> None:
        def action(play: Play, asker: Permissions) -> bool:
            giver = asker.own(character)
            stack, _ = _owned(giver, item, count)
            receiver = asker.anyone(to)
            inventory.give(play, giver, stack, receiver)
            return _all_secret(asker, [giver, receiver])

        await act(interaction, action)

    @app_commands.command(description="Sell an item for half its price, or for a price that you give")
    @app_commands.describe(**_OWNED, price="What each one sells for, instead of half its price")
    @app_commands.autocomplete(item=suggest_items.owned, character=suggest.own)
    async def sell(
        self,
        interaction: Interaction,
        item: str,
        count: _Count | None = None,
        character: str | None = None,
        price: str | None = None,
    ) -> None:
        def action(play: Play, asker: Permissions) -> bool:
            seller = asker.own(character)
            stack, batch = _owned(seller, item, count)
            inventory.sell(play, seller, stack, typed.price_of_one(price, batch))
            return asker.is_secret(seller)

        await act(interaction, action)

    @app_commands.command(description="Use an item up, or lose it")
    @app_commands.describe(**_OWNED)
    @app_commands.autocomplete(item=suggest_items.owned, character=suggest.own)
    async def remove(
        self, interaction: Interaction, item: str, count: _Count | None = None, character: str | None = None
    ) -> None:
        def action(play: Play, asker: Permissions) -> bool:
            owner = asker.own(character)
            stack, _ = _owned(owner, item, count)
            inventory.remove(play, owner, stack)
            return asker.is_secret(owner)

        await act(interaction, action)

    @app_commands.command(name="list", description="What a character owns, finished work included")
    @app_commands.describe(character=OWN)
    @app_commands.autocomplete(character=suggest.anyone)
    async def list_items(self, interaction: Interaction, character: str | None = None) -> None:
        await show(interaction, lambda asker: pages.items(asker, asker.anyone(character), 0))


def _loot(text: str, count: int | None, price: str | None) -> tuple[Item, str]:
    """What to note, and for an unlisted name a listed one that it resembles."""
    listed = prices.listed(without_hint(text[:200])) is not None
    if not listed:
        typed.refuse_if_coins(text, "Add it with /gold gain.")
    asked = typed.amount(text, count, whole_name=listed)
    stack, resembles = prices.loot(asked.name, None if price is None else money.price(price))
    batch = asked.batch or (1 if asked.count else stack.count)
    each = stack.price if price is None else typed.price_of_one(price, batch)
    return Item(stack.item, asked.pieces or stack.count, each), resembles


def _owned(owner: Character, text: str, count: int | None) -> tuple[Item, int]:
    """So many of one of their stacks, and how many of them a typed price is for."""
    if item_names.is_owned(owner, text):
        return replace(item_names.find(owner, text), count=count or 1), 1
    asked = typed.amount(text, count)
    listed = prices.listed(asked.name[:200])
    if not (listed or item_names.is_owned(owner, asked.name)) and (count or text.lstrip()[:1].isdecimal()):
        typed.refuse_if_coins(text, "Spend it or hand it over with /gold pay.")
    stack = item_names.find(owner, asked.name, listed.item if listed else "")
    how_many = item_names.how_many(stack, asked.name, asked.pieces) if asked.pieces else 1
    return replace(stack, count=how_many), asked.batch or 1


def _all_secret(asker: Permissions, characters: Iterable[Character]) -> bool:
    """With anyone else in it the card is public, and leaves the NPCs' numbers out."""
    return all(asker.is_secret(each) and asker.controls(each) for each in characters)


async def setup(bot: Gravesmith) -> None:
    await bot.add_cog(Gold())
    await bot.add_cog(Items())
