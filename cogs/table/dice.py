"""/roll"""

from discord import app_commands
from discord.ext import commands

from bot.app.permissions import Permissions
from bot.app.tables import Caller
from bot.core.dice import is_d20_roll, roll, written
from bot.model.character import Character
from bot.model.events.table import DiceRolled, RolledInSecret
from bot.parse import dice as dice_language
from bot.rules.injury import systems
from bot.runtime.client import Gravesmith
from bot.views.actions import checks
from bot.views.dice import Throw, roll_card
from bot.views.reply import Reply
from bot.views.text import clipped
from cogs.shared import suggest
from cogs.shared.flow import Interaction, answer


class Rolling(commands.Cog):
    @app_commands.command(description="Roll dice")
    @app_commands.describe(
        dice="Like 1d20+5, 4d6k3, (1d8+3)x2 or 1d20+10/+5, with any comment after",
        character="Whose wounds count against a d20 (default: your active character's)",
        secret="Show the result only to you and the GMs",
    )
    @app_commands.autocomplete(character=suggest.own)
    async def roll(
        self, interaction: Interaction, dice: str, character: str | None = None, secret: bool = False
    ) -> None:
        async def work(caller: Caller) -> Reply:
            tables = interaction.client.tables
            asker = await tables.permissions(caller)
            roller = (
                _hampered(asker) if character is None else await tables.show(caller, lambda _: asker.own(character))
            )
            system = systems.system_for(asker.table.settings)
            penalty = system.penalty(roller) if roller else 0
            throws = [
                Throw(roll(each.expression, tables.dice), each.comment, penalty * is_d20_roll(each.expression))
                for each in dice_language.rolls(dice)
            ]
            logged = tuple(_logged(each, max(30, 300 // len(throws))) for each in throws)
            private = secret or bool(roller and roller.hidden)
            reply = roll_card(throws, roller, private=private)
            if not private:
                await tables.note(caller, logged)
            elif not asker.is_gm and asker.table.in_view:
                await tables.note(caller, [RolledInSecret(logged)])
                return checks.behind_a_button(reply.embeds[0], caller.interaction, caller.user)
            return reply

        await answer(interaction, work)


def _logged(throw: Throw, room: int) -> DiceRolled:
    """With no more of the expression and the comment than the log can show."""
    expression, pools = clipped(written(throw.roll.expression), room), throw.roll.pools
    return DiceRolled(expression, pools, throw.total, comment=clipped(throw.comment, room), wounds=throw.wounds)


def _hampered(asker: Permissions) -> Character | None:
    """Their active character, if wounds tell on their rolls. A GM rolls for many, so has to say."""
    active, system = asker.active, systems.system_for(asker.table.settings)
    playing_them = not asker.is_gm or not any(each.npc and not each.dead for each in asker.table.in_view)
    return active if active and playing_them and not active.dead and system.penalty(active) else None


async def setup(bot: Gravesmith) -> None:
    await bot.add_cog(Rolling())
