"""/effect"""

from discord import app_commands
from discord.ext import commands

from bot.app.permissions import Seat
from bot.core import limits
from bot.parse.modifiers import given
from bot.rules.action import Play
from bot.rules.combat import casting, effects
from bot.runtime.client import Gravesmith
from bot.srd import effects as catalogue
from cogs.plumbing import suggest
from cogs.plumbing.flow import Interaction, act
from cogs.plumbing.options import TARGETS, Bonus, OneToHundred


class Effects(commands.GroupCog, group_name="effect", group_description="Spells, conditions and notes on characters"):
    @app_commands.command(description="Put a spell, a condition or a note of your own on someone")
    @app_commands.describe(
        target=TARGETS,
        name="A listed one like Bless, Rage or Prone brings its rules. Any other is a label",
        rounds="How long it lasts (default: as listed, or until removed)",
        fort="Added to their Fortitude saves, in place of the listed modifiers",
        modifiers="In place of the listed ones, like +1 morale attack, -2 saves, +4 Str, resist fire 10",
        level="The caster's, bard's or barbarian's level, for what scales with it",
    )
    @app_commands.autocomplete(target=suggest.several, name=suggest.listed_effect)
    async def add(
        self,
        interaction: Interaction,
        target: str,
        name: str,
        rounds: app_commands.Range[int, 1, limits.ROUNDS] | None = None,
        fort: Bonus | None = None,
        modifiers: str | None = None,
        level: OneToHundred | None = None,
    ) -> None:
        def action(play: Play, seat: Seat) -> bool:
            affected = [seat.patient(each) for each in seat.several(target)]
            recipe = catalogue.recipe(name, rounds=rounds, level=level, given=given(fort, modifiers))
            casting.cast(play, affected, recipe, seat.caster)
            # A private card reveals everyone on it, so one NPC that is not theirs keeps it public and masked.
            secret = [each for each in affected if seat.is_secret(each)]
            return recipe.tells_of_its_target and bool(secret) and all(map(seat.controls, secret))

        await act(interaction, action)

    @app_commands.command(description="End an effect")
    @app_commands.describe(target=TARGETS, name="Which effect")
    @app_commands.autocomplete(target=suggest.several, name=suggest.effect)
    async def remove(self, interaction: Interaction, target: str, name: str) -> None:
        def action(play: Play, seat: Seat) -> None:
            effects.remove(play, seat.several(target), name, seat.caster, listed_as=catalogue.proper_name(name))

        await act(interaction, action)


async def setup(bot: Gravesmith) -> None:
    await bot.add_cog(Effects())
