"""/treasure"""

from discord import app_commands
from discord.ext import commands

from bot.app.permissions import Permissions
from bot.app.seeded_dice import SeededDice
from bot.core import limits
from bot.core.refusal import Refusal
from bot.rules.play import Play
from bot.rules.treasure import hoards
from bot.runtime.client import Gravesmith
from bot.views.reply import Reply
from bot.views.treasure import hoard as cards
from cogs.possessions import holders
from cogs.shared.components import handles, show_page
from cogs.shared.flow import Interaction, show


class Treasure(commands.Cog):
    @app_commands.command(description="GM: roll an encounter's treasure privately, then put it in the stash")
    @app_commands.describe(level="The encounter level")
    async def treasure(
        self, interaction: Interaction, level: app_commands.Range[int, 1, limits.TREASURE_LEVEL]
    ) -> None:
        await show(interaction, lambda asker: _card(asker, level, interaction.id, 0))


@handles(cards.RollTreasure)
async def _roll(interaction: Interaction, pressed: cards.RollTreasure) -> None:
    await show(interaction, lambda asker: _card(asker, pressed.level, interaction.id, 0))


@handles(cards.HoardPage)
async def _page(interaction: Interaction, page: cards.HoardPage) -> None:
    def view(asker: Permissions) -> Reply:
        return _card(asker, page.level, page.subject, page.number)

    await show_page(interaction, view)


@handles(cards.Stow)
async def _stow(interaction: Interaction, pressed: cards.Stow) -> None:
    def action(play: Play, asker: Permissions) -> None:
        asker.require_gm("hand out treasure")
        hoard = hoards.roll(pressed.level, SeededDice(pressed.stamp))
        if hoard.fingerprint != pressed.fingerprint:
            raise Refusal("The treasure tables have changed since that roll, so nothing was added. Roll again.")
        hoards.stow(play, hoard, pressed.stamp)

    await holders.act_signed(interaction, action)


def _card(asker: Permissions, level: int, stamp: int, page: int) -> Reply:
    asker.require_gm("roll treasure")
    return cards.rolled(hoards.roll(level, SeededDice(stamp)), stamp, page)


async def setup(bot: Gravesmith) -> None:
    await bot.add_cog(Treasure())
