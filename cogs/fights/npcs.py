"""/npc and /summon"""

from discord import app_commands
from discord.ext import commands

from bot import importers
from bot.app.permissions import Permissions
from bot.core import limits
from bot.core.value import replace
from bot.rules.character import roster
from bot.rules.combat import arrivals
from bot.rules.play import Play
from bot.runtime.client import Gravesmith
from bot.srd import monsters
from bot.views.components import Box, Form, Id
from cogs.shared import suggest
from cogs.shared.components import filled_in, handles
from cogs.shared.flow import Interaction, act, act_on_targets, show
from cogs.shared.options import OWN

_Count = app_commands.Range[int, 1, limits.CHARACTERS]
_HIDDEN = "Players see no trace of them until they attack or are revealed"
_COUNT = "How many; several are numbered"


class PastedBlock(Id, frozen=True, tag="paste"):
    count: int
    hidden: bool = False


class Npcs(commands.GroupCog, group_name="npc", group_description="The GM's monsters"):
    @app_commands.command(description="Add monsters from the SRD")
    @app_commands.describe(monster="Which creature", count=_COUNT, name="What to call them instead", hidden=_HIDDEN)
    @app_commands.autocomplete(monster=suggest.monster)
    async def add(
        self, interaction: Interaction, monster: str, count: _Count = 1, name: str | None = None, hidden: bool = False
    ) -> None:
        def action(play: Play, asker: Permissions) -> bool:
            asker.require_gm("add NPCs")
            sheet = replace(monsters.find(monster, name), hidden=hidden)
            roster.add_npcs(play, sheet, count)
            return asker.is_secret(sheet)

        await act(interaction, action)

    @app_commands.command(description="Add a monster from a stat block, pasted into a form")
    @app_commands.describe(count=_COUNT, hidden=_HIDDEN)
    async def paste(self, interaction: Interaction, count: _Count = 1, hidden: bool = False) -> None:
        def view(asker: Permissions) -> Form:
            asker.require_gm("add NPCs")
            boxes = [
                Box("block", "Stat block, of one creature", long=True),
                Box("name", "Another name", required=False),
            ]
            return Form("Paste a stat block", PastedBlock(count, hidden), boxes)

        await show(interaction, view)

    @app_commands.command(description="Show hidden NPCs, in their place in the order")
    @app_commands.describe(target="Names split by commas, or a range like Goblin 1-6")
    @app_commands.autocomplete(target=suggest.hidden)
    async def reveal(self, interaction: Interaction, target: str) -> None:
        def action(play: Play, asker: Permissions) -> None:
            asker.require_gm("reveal NPCs")
            arrivals.reveal(play, asker.several(target))

        await act(interaction, action)

    @app_commands.command(description="Remove the fallen NPCs, or all of them")
    @app_commands.rename(everyone="all")
    @app_commands.describe(everyone="Remove those still standing too")
    async def clear(self, interaction: Interaction, everyone: bool = False) -> None:
        def action(play: Play, asker: Permissions) -> None:
            asker.require_gm("remove NPCs")
            roster.clear_npcs(play, everyone=everyone)

        await act_on_targets(interaction, action)


class Summoning(commands.Cog):
    @app_commands.command(description="Summon SRD creatures that are yours to run and act on your turn")
    @app_commands.describe(
        monster="Which creature", count=_COUNT, rounds="How long they stay (default: a round a level)", character=OWN
    )
    @app_commands.autocomplete(monster=suggest.monster, character=suggest.own)
    async def summon(
        self,
        interaction: Interaction,
        monster: str,
        count: app_commands.Range[int, 1, limits.SUMMONS] = 1,
        rounds: app_commands.Range[int, 1, limits.ROUNDS] | None = None,
        character: str | None = None,
    ) -> None:
        def action(play: Play, asker: Permissions) -> None:
            arrivals.summon(play, asker.own(character), monsters.find(monster), count, rounds)

        await act(interaction, action)


@handles(PastedBlock)
async def _paste(interaction: Interaction, form: PastedBlock) -> None:
    def action(play: Play, asker: Permissions) -> bool:
        asker.require_gm("add NPCs")
        boxes = filled_in(interaction)
        sheet = importers.read_stat_block(boxes["block"], boxes.get("name", ""))
        roster.add_npcs(play, replace(sheet, hidden=form.hidden), form.count)
        return True

    await act(interaction, action, heavy=True)


async def setup(bot: Gravesmith) -> None:
    await bot.add_cog(Npcs())
    await bot.add_cog(Summoning())
