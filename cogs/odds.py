"""/odds"""

from collections.abc import Callable

from discord import app_commands
from discord.ext import commands

from bot.app.tables import Caller
from bot.model.character import Character
from bot.model.table import Table
from bot.parse import dice, figures
from bot.rules.action import is_flat_footed, refuse_if_dead
from bot.rules.odds import blows
from bot.rules.odds.walk import Attack
from bot.runtime.client import Gravesmith
from bot.views import chart
from bot.views import odds as cards
from bot.views.reply import Reply
from bot.views.visibility import hides
from cogs.plumbing import suggest
from cogs.plumbing.flow import Interaction, answer
from cogs.plumbing.options import OWN, SAVE_FOR_HALF


class Odds(commands.GroupCog, group_name="odds", group_description="How deadly it is"):
    @app_commands.command(description="The exact chance of each end of a blow, here and under the other variants")
    @app_commands.describe(
        target="Who would be hit",
        amount="A number or dice, like 9 or 2d6+4 fire; split several hits with ;",
        nonlethal="The damage is nonlethal",
        ignore_dr="The attack overcomes damage reduction",
        flat_footed="The target is flat-footed, and so cannot spend Stamina",
        save=SAVE_FOR_HALF,
    )
    @app_commands.autocomplete(target=suggest.anyone)
    async def damage(
        self,
        interaction: Interaction,
        target: str,
        amount: str,
        nonlethal: bool = False,
        ignore_dr: bool = False,
        flat_footed: bool = False,
        save: str | None = None,
    ) -> None:
        def compute(table: Table, character: Character) -> Reply:
            unready = flat_footed or is_flat_footed(table, character)
            for_half = None if save is None else figures.save_for_half(save)
            attack = Attack(dice.amounts(amount), nonlethal, ignore_dr, unready, for_half)
            results = blows.of_attack(table.settings, character, attack)
            return cards.blow(character, attack, results, private=hides(table, character))

        await _off_the_loop(interaction, target, compute)

    @app_commands.command(description="A chart of the chance of death against damage, a line for each variant")
    @app_commands.describe(character=OWN)
    @app_commands.autocomplete(character=suggest.anyone)
    async def chart(self, interaction: Interaction, character: str | None = None) -> None:
        def compute(table: Table, charted: Character) -> Reply:
            curves = blows.death_curves(table.settings, charted)
            return chart.chart(table.settings, charted, curves, private=hides(table, charted))

        await _off_the_loop(interaction, character, compute)


async def _off_the_loop(
    interaction: Interaction, name: str | None, compute: Callable[[Table, Character], Reply]
) -> None:
    async def work(caller: Caller) -> Reply:
        seat = await interaction.client.tables.seat(caller)
        character = seat.anyone(name)
        if seat.is_secret(character):
            seat.require_gm("see an NPC's odds")
        refuse_if_dead(character)
        return await interaction.client.tables.heavy(caller, lambda: compute(seat.table, character))

    await answer(interaction, work)


async def setup(bot: Gravesmith) -> None:
    await bot.add_cog(Odds())
