"""/gold and /item"""

from collections.abc import Iterable

from discord import app_commands
from discord.ext import commands

from bot.app.permissions import Permissions
from bot.core import limits
from bot.core.refusal import NeedsGm
from bot.model.character import Character
from bot.parse import treasure as typed
from bot.rules.character import gear
from bot.rules.play import Play
from bot.rules.treasure import equipping, inventory, item_names, purse
from bot.runtime.client import Gravesmith
from cogs.possessions import holders, pages, suggest_items, typed_items
from cogs.possessions.equipping import act_or_ask, stack_named
from cogs.shared import suggest
from cogs.shared.flow import Interaction, act, answer, show

_Count = app_commands.Range[int, 1, limits.STACK]
_REASON = "What it is for, as the ledger will show it"
_WHOSE = "Which character, or stash (default: your active character)"
_WEARER = "Which character (default: your active character)"
_HOW_MANY = "How many (default: 1, or a batch of ammunition)"
_OWNED = {"item": "One of their items", "count": "How many (default: 1)", "character": _WHOSE}


class Gold(commands.GroupCog, group_name="gold", group_description="Purses and their ledgers"):
    @app_commands.command(description="Add gold to a purse, or split it evenly among several")
    @app_commands.describe(
        amount="Like 120, 2.5 gp or 3 pp 12 gp 5 sp",
        to="Names split by commas, party or stash (default: your active character)",
        reason=_REASON,
    )
    @app_commands.autocomplete(to=holders.suggest_several)
    async def gain(
        self, interaction: Interaction, amount: str, to: str | None = None, reason: str | None = None
    ) -> None:
        def action(play: Play, asker: Permissions) -> bool:
            receivers = [asker.own(None)] if to is None else holders.several(asker, to)
            if not all(holders.may_fill(asker, each) for each in receivers):
                raise NeedsGm(
                    "A player adds gold only to their own or the stash. To share it, gain it, then /gold pay."
                )
            purse.gain(play, receivers, typed.income(amount), typed.reason(reason))
            return _all_secret(asker, receivers)

        await holders.act_signed(interaction, action)

    @app_commands.command(description="Spend gold, or hand it to other characters")
    @app_commands.describe(
        amount="Like 120, 2.5 gp, 3 pp 12 gp 5 sp, or all",
        character="Who pays, or stash (default: your active character)",
        to="Who gets it, or stash; several names, or party, split it evenly",
        reason=_REASON,
    )
    @app_commands.autocomplete(character=holders.suggest_own, to=holders.suggest_several)
    async def pay(
        self,
        interaction: Interaction,
        amount: str,
        character: str | None = None,
        to: str | None = None,
        reason: str | None = None,
    ) -> None:
        def action(play: Play, asker: Permissions) -> bool:
            payer, receivers = holders.own(asker, character), [] if to is None else holders.several(asker, to)
            purse.pay(play, payer, typed.outlay(amount), receivers, typed.reason(reason))
            return _all_secret(asker, [payer, *receivers])

        await holders.act_signed(interaction, action)

    @app_commands.command(description="Every movement of a purse, with its day, reason and balance")
    @app_commands.describe(character=_WHOSE)
    @app_commands.autocomplete(character=holders.suggest_anyone)
    async def ledger(self, interaction: Interaction, character: str | None = None) -> None:
        tables = interaction.client.tables
        await answer(
            interaction, lambda caller: pages.ledger(tables, caller, lambda asker: holders.anyone(asker, character), 0)
        )


class Items(commands.GroupCog, group_name="item", group_description="What characters own"):
    @app_commands.command(description="Note loot; SRD items know their price")
    @app_commands.describe(
        item="From the list, arms like +1 cold iron longsword, or your own",
        count=_HOW_MANY,
        character=_WHOSE,
        price="The full price of one, instead of the listed one",
    )
    @app_commands.autocomplete(item=suggest_items.loot, character=holders.suggest_own)
    async def add(
        self,
        interaction: Interaction,
        item: str,
        count: _Count | None = None,
        character: str | None = None,
        price: str | None = None,
    ) -> None:
        def action(play: Play, asker: Permissions) -> bool:
            owner = holders.own(asker, character)
            found = typed_items.new(item, count, price)
            inventory.add(play, owner, found.as_priced, found.resembles)
            return asker.is_secret(owner)

        await holders.act_signed(interaction, action)

    @app_commands.command(description="Pay for an item and add it, at the SRD's price")
    @app_commands.describe(
        item="Like rope, +1 flaming longsword, wand of magic missile, or your own with price",
        count=_HOW_MANY,
        character=_WHOSE,
        price="What each one costs, instead of the listed price",
    )
    @app_commands.autocomplete(item=suggest_items.loot, character=holders.suggest_own)
    async def buy(
        self,
        interaction: Interaction,
        item: str,
        count: _Count | None = None,
        character: str | None = None,
        price: str | None = None,
    ) -> None:
        def action(play: Play, asker: Permissions) -> bool:
            buyer, wanted = holders.own(asker, character), typed_items.new(item, count, price)
            inventory.buy(play, buyer, wanted.as_listed, wanted.price_each, wanted.resembles)
            return asker.is_secret(buyer)

        await holders.act_signed(interaction, action)

    @app_commands.command(description="Hand an item to another character")
    @app_commands.describe(**_OWNED, to="Who gets it, or stash")
    @app_commands.autocomplete(item=suggest_items.owned, to=holders.suggest_anyone, character=holders.suggest_own)
    async def give(
        self, interaction: Interaction, item: str, to: str, count: _Count | None = None, character: str | None = None
    ) -> None:
        def action(play: Play, asker: Permissions) -> bool:
            giver = holders.own(asker, character)
            stack, _ = typed_items.owned(giver, item, count)
            receiver = holders.anyone(asker, to)
            inventory.give(play, giver, stack, receiver)
            return _all_secret(asker, [giver, receiver])

        await holders.act_signed(interaction, action)

    @app_commands.command(description="Sell an item for half its price, or a gem, art or trade good for all of it")
    @app_commands.describe(**_OWNED, price="What each one sells for, instead of the usual price")
    @app_commands.autocomplete(item=suggest_items.owned, character=holders.suggest_own)
    async def sell(
        self,
        interaction: Interaction,
        item: str,
        count: _Count | None = None,
        character: str | None = None,
        price: str | None = None,
    ) -> None:
        def action(play: Play, asker: Permissions) -> bool:
            seller = holders.own(asker, character)
            stack, batch = typed_items.owned(seller, item, count)
            each = typed.price_of_one(price, batch)
            inventory.sell(play, seller, stack, typed_items.worth_by_name(stack) if each is None else each)
            return asker.is_secret(seller)

        await holders.act_signed(interaction, action)

    @app_commands.command(description="Use an item up, or lose it")
    @app_commands.describe(**_OWNED)
    @app_commands.autocomplete(item=suggest_items.owned, character=holders.suggest_own)
    async def remove(
        self, interaction: Interaction, item: str, count: _Count | None = None, character: str | None = None
    ) -> None:
        def action(play: Play, asker: Permissions) -> bool:
            owner = holders.own(asker, character)
            stack, _ = typed_items.owned(owner, item, count)
            inventory.remove(play, owner, stack)
            return asker.is_secret(owner)

        await holders.act_signed(interaction, action)

    @app_commands.command(description="Wear or wield an item; what was in its place comes off")
    @app_commands.describe(
        item="One of their items. After a weapon, you can add off hand or two hands",
        character=_WEARER,
        counted="Whether the totals that you typed hold it already (default: ask, if they might)",
    )
    @app_commands.autocomplete(item=suggest_items.to_equip, character=suggest.own)
    async def equip(
        self, interaction: Interaction, item: str, character: str | None = None, counted: bool | None = None
    ) -> None:
        def action(play: Play, asker: Permissions) -> bool:
            owner = asker.own(character)
            name, hands = (item, None) if item_names.is_owned(owner, item) else gear.with_grip(item[:300])
            equipping.equip(play, owner, stack_named(owner, name), hands, counted=counted)
            return asker.is_secret(owner)

        await act_or_ask(interaction, action)

    @app_commands.command(description="Take an item off, or put a weapon away")
    @app_commands.describe(item="One that they have on", character=_WEARER)
    @app_commands.autocomplete(item=suggest_items.equipped, character=suggest.own)
    async def unequip(self, interaction: Interaction, item: str, character: str | None = None) -> None:
        def action(play: Play, asker: Permissions) -> bool:
            owner = asker.own(character)
            worn = [each for each in item_names.fitting(owner, item[:300]) if each.equipped]
            sure = len(worn) == 1 and not item_names.is_owned(owner, item)
            equipping.unequip(play, owner, worn[0] if sure else stack_named(owner, item))
            return asker.is_secret(owner)

        await act(interaction, action)

    @app_commands.command(description="Give an item modifiers, which count while it is equipped")
    @app_commands.describe(
        item="One of their items", modifiers="Like +2 luck saves, resist fire 10; or none", character=_WEARER
    )
    @app_commands.autocomplete(item=suggest_items.owned, character=suggest.own)
    async def edit(self, interaction: Interaction, item: str, modifiers: str, character: str | None = None) -> None:
        def action(play: Play, asker: Permissions) -> bool:
            owner = asker.own(character)
            equipping.edit(play, owner, stack_named(owner, item), modifiers)
            return asker.is_secret(owner)

        await act(interaction, action)

    @app_commands.command(name="list", description="What a character owns, finished work included")
    @app_commands.describe(character=_WHOSE)
    @app_commands.autocomplete(character=holders.suggest_anyone)
    async def list_items(self, interaction: Interaction, character: str | None = None) -> None:
        await show(interaction, lambda asker: pages.items(asker, holders.anyone(asker, character), 0))


def _all_secret(asker: Permissions, characters: Iterable[Character]) -> bool:
    """With anyone else in it the card is public, and leaves the NPCs' numbers out."""
    return all(asker.is_secret(each) and asker.controls(each) for each in characters)


async def setup(bot: Gravesmith) -> None:
    await bot.add_cog(Gold())
    await bot.add_cog(Items())
