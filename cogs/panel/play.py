"""/play, and the presses on a panel."""

from collections.abc import Awaitable
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.app.permissions import Permissions
from bot.app.tables import Caller
from bot.rules.play import Play
from bot.runtime.client import Gravesmith
from bot.views.panel.ids import Control, OpenPanel, Panel
from bot.views.reply import Reply
from cogs.panel import pressing
from cogs.shared import suggest
from cogs.shared.answers import or_its_answer
from cogs.shared.components import chosen, handles
from cogs.shared.flow import Interaction, answer, carry_out_on_targets, show


class Playing(commands.Cog):
    @app_commands.command(description="Attack, cast, use something or make a check, by buttons and menus")
    @app_commands.describe(character="Whom to play (default: whoever is up, if yours, or else your active character)")
    @app_commands.autocomplete(character=suggest.own)
    async def play(self, interaction: Interaction, character: str | None = None) -> None:
        def view(asker: Permissions) -> Reply:
            return pressing.opened(asker, OpenPanel(character=0 if character is None else asker.own(character).id))

        await show(interaction, view)


@handles(OpenPanel)
async def _open(interaction: Interaction, pressed: OpenPanel) -> None:
    await show(interaction, lambda asker: pressing.opened(asker, pressed))


@handles(Panel)
async def _press(interaction: Interaction, state: Panel) -> None:
    def view(asker: Permissions) -> Reply:
        return pressing.shown(asker, pressing.chosen(asker, state, chosen(interaction), _offered(interaction, state)))

    def commit(play: Play, asker: Permissions) -> bool | None:
        return pressing.commit(play, asker, state)

    def work(caller: Caller) -> Awaitable[Reply]:
        next_panel = partial(pressing.after, actor=state.actor)
        return or_its_answer(carry_out_on_targets(interaction, caller, commit, next_panel))

    if state.control is Control.COMMIT:
        await answer(interaction, work, in_place=True)
    else:
        await show(interaction, view, in_place=True)


def _offered(interaction: Interaction, menu: Panel) -> list[str]:
    rows = interaction.message.components if interaction.message else []
    controls = (each for row in rows if isinstance(row, discord.ActionRow) for each in row.children)
    menus = (each for each in controls if isinstance(each, discord.SelectMenu) and each.custom_id == str(menu))
    return [option.value for each in menus for option in each.options]


async def setup(bot: Gravesmith) -> None:
    await bot.add_cog(Playing())
