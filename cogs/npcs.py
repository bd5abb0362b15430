"""/npc"""

from discord import app_commands
from discord.ext import commands

from bot.app.permissions import Seat
from bot.core import limits
from bot.rules.action import Play
from bot.rules.roster import roster
from bot.runtime.client import Gravesmith
from bot.srd import monsters
from bot.views.reply import Box, Form, Press, custom_id
from cogs.plumbing import suggest
from cogs.plumbing.flow import Interaction, act, show

_Count = app_commands.Range[int, 1, limits.CHARACTERS]
_COUNT = "How many; several are numbered"


class Npcs(commands.GroupCog, group_name="npc", group_description="The GM's monsters"):
    @app_commands.command(description="Add monsters from the SRD")
    @app_commands.describe(monster="Which creature", count=_COUNT, name="What to call them instead")
    @app_commands.autocomplete(monster=suggest.monster)
    async def add(self, interaction: Interaction, monster: str, count: _Count = 1, name: str | None = None) -> None:
        def action(play: Play, seat: Seat) -> bool:
            seat.require_gm("add NPCs")
            sheet = monsters.find(monster, name)
            roster.add_npcs(play, sheet, count)
            return seat.is_secret(sheet)

        await act(interaction, action)

    @app_commands.command(description="Add a monster from a stat block, pasted into a form")
    @app_commands.describe(count=_COUNT)
    async def paste(self, interaction: Interaction, count: _Count = 1) -> None:
        def view(seat: Seat) -> Form:
            seat.require_gm("add NPCs")
            boxes = [
                Box("block", "Stat block, of one creature", long=True),
                Box("name", "Another name", required=False),
            ]
            return Form("Paste a stat block", custom_id(Press.PASTE_FORM, count), boxes)

        await show(interaction, view)

    @app_commands.command(description="Remove the fallen NPCs, or all of them")
    @app_commands.rename(everyone="all")
    @app_commands.describe(everyone="Remove those still standing too")
    async def clear(self, interaction: Interaction, everyone: bool = False) -> None:
        def action(play: Play, seat: Seat) -> None:
            seat.require_gm("remove NPCs")
            roster.clear_npcs(play, everyone=everyone)

        await act(interaction, action)


async def setup(bot: Gravesmith) -> None:
    await bot.add_cog(Npcs())
