"""/effect"""

from discord import app_commands
from discord.ext import commands

from bot.app.permissions import Seat
from bot.core import limits, names
from bot.model.effect import Effect
from bot.model.stats import Modifier, Stat
from bot.rules.action import Play
from bot.rules.combat import effects
from bot.runtime.client import Gravesmith
from cogs.plumbing import suggest
from cogs.plumbing.flow import Interaction, act
from cogs.plumbing.options import TARGETS, Bonus


class Effects(commands.GroupCog, group_name="effect", group_description="Timed notes on characters"):
    @app_commands.command(description="Note an effect, with an optional change to Fortitude")
    @app_commands.describe(
        target=TARGETS,
        name="What it is, like Bless",
        rounds="How long it lasts (default: until removed)",
        fort="Added to their Fortitude saves meanwhile",
    )
    @app_commands.autocomplete(target=suggest.several, name=suggest.effect)
    async def add(
        self,
        interaction: Interaction,
        target: str,
        name: str,
        rounds: app_commands.Range[int, 1, limits.ROUNDS] | None = None,
        fort: Bonus = 0,
    ) -> None:
        def action(play: Play, seat: Seat) -> bool:
            affected = seat.own_several(target)
            changes = (Modifier(Stat.FORT, fort),) if fort else ()
            effects.add(
                play, affected, Effect(name=names.label(name, "effect's name"), modifiers=changes, rounds=rounds)
            )
            return fort != 0 and any(map(seat.is_secret, affected))

        await act(interaction, action)

    @app_commands.command(description="End an effect")
    @app_commands.describe(target=TARGETS, name="Which effect")
    @app_commands.autocomplete(target=suggest.several, name=suggest.effect)
    async def remove(self, interaction: Interaction, target: str, name: str) -> None:
        await act(interaction, lambda play, seat: effects.remove(play, seat.own_several(target), name))


async def setup(bot: Gravesmith) -> None:
    await bot.add_cog(Effects())
