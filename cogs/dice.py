"""/roll"""

from discord import app_commands
from discord.ext import commands

from bot.app.permissions import Seat
from bot.core.dice import roll
from bot.model.stats import Stat
from bot.parse import dice as dice_language
from bot.rules import modifiers
from bot.rules.injury import systems
from bot.runtime.client import Gravesmith
from bot.views.dice import roll_card
from bot.views.reply import Reply
from cogs.plumbing import suggest
from cogs.plumbing.flow import Interaction, show


class Rolling(commands.Cog):
    @app_commands.command(description="Roll dice")
    @app_commands.describe(
        dice="Like 1d20+5, 4d6k3, (1d8+3)x2 or 1d20+10/+5, with any comment after",
        character="Apply this character's penalties to d20 rolls",
        secret="Show the result only to you",
    )
    @app_commands.autocomplete(character=suggest.own)
    async def roll(
        self, interaction: Interaction, dice: str, character: str | None = None, secret: bool = False
    ) -> None:
        def view(seat: Seat) -> Reply:
            roller = None if character is None else seat.own(character)
            source = interaction.client.tables.dice
            rolls = [(roll(each.expression, source), each.comment) for each in dice_language.rolls(dice)]
            penalty = (
                modifiers.total(systems.system_for(seat.table.settings), roller, Stat.ROLL).wounds if roller else 0
            )
            return roll_card(rolls, roller, penalty, secret=secret)

        await show(interaction, view)


async def setup(bot: Gravesmith) -> None:
    await bot.add_cog(Rolling())
