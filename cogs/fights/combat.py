"""/combat"""

from discord import app_commands
from discord.ext import commands

from bot.app.permissions import Permissions
from bot.core import limits, names
from bot.rules.combat import delaying, initiative, readying, turns
from bot.rules.play import Play
from bot.runtime.client import Gravesmith
from bot.views.combat import fight
from cogs.fights.hidden_turns import end_turn
from cogs.shared import suggest
from cogs.shared.components import handles
from cogs.shared.flow import Interaction, act, show
from cogs.shared.options import OWN


class Combat(commands.GroupCog, group_name="combat", group_description="Initiative and turns"):
    @app_commands.command(description="GM: roll initiative for everyone and begin the first turn")
    @app_commands.describe(
        without="Who stays out: names split by commas, or a range like Goblin 1-6",
        surprised="Who sits out a surprise round",
        together="NPCs of one kind share one count and one turn",
    )
    @app_commands.autocomplete(without=suggest.several, surprised=suggest.several)
    async def start(
        self, interaction: Interaction, without: str | None = None, surprised: str | None = None, together: bool = False
    ) -> None:
        def action(play: Play, asker: Permissions) -> None:
            asker.require_gm("start a fight")
            absent, unaware = ([] if named is None else asker.several(named) for named in (without, surprised))
            turns.start(play, asker.user, absent, unaware, together=together)

        await act(interaction, action)

    @app_commands.command(description="GM: end the fight, with a summary")
    async def end(self, interaction: Interaction) -> None:
        def action(play: Play, asker: Permissions) -> None:
            asker.require_gm("end a fight")
            turns.end(play)

        await act(interaction, action)

    @app_commands.command(description="Join the fight, or move to another count")
    @app_commands.describe(character=OWN, initiative="The count to act on, for a delay or a die you rolled yourself")
    @app_commands.autocomplete(character=suggest.own)
    async def join(
        self,
        interaction: Interaction,
        character: str | None = None,
        initiative: app_commands.Range[int, -limits.BONUS, limits.BONUS + 20] | None = None,
    ) -> None:
        await act(interaction, lambda play, asker: turns.join(play, asker.own(character), initiative))

    @app_commands.command(description="Leave the fight")
    @app_commands.describe(character=OWN)
    @app_commands.autocomplete(character=suggest.own)
    async def leave(self, interaction: Interaction, character: str | None = None) -> None:
        def action(play: Play, asker: Permissions) -> None:
            leaver = asker.own(character)
            if leaver.dying:
                asker.require_gm("take the dying out of a fight")
            turns.leave(play, leaver)

        await act(interaction, action)

    @app_commands.command(description="End this turn and begin the next")
    async def next(self, interaction: Interaction) -> None:
        await end_turn(interaction)

    @app_commands.command(description="Ready an action; a button takes it when it goes off, and moves your count")
    @app_commands.describe(
        action="What and when, like: shoot the mage if she casts", character="Which of those who are up"
    )
    @app_commands.autocomplete(character=suggest.own)
    async def ready(self, interaction: Interaction, action: str | None = None, character: str | None = None) -> None:
        def change(play: Play, asker: Permissions) -> None:
            fight = initiative.current(asker.table)
            readied = {entry.character for entry in fight.up if entry.readied}
            free = (each for each in asker.table.all_acting if asker.controls(each) and each.id not in readied)
            if character is None:
                asker.require_turn()
            readier = (next(free, None) if character is None else None) or asker.own(character)
            comment = "" if action is None else names.label(action, "action", limits.LABEL_LENGTH)
            readying.ready(play, readier, comment)

        await act(interaction, change)

    @app_commands.command(description="Step out of the order; a button steps back in after whoever is up")
    async def delay(self, interaction: Interaction) -> None:
        def action(play: Play, asker: Permissions) -> None:
            initiative.current(asker.table)
            asker.require_turn()
            delaying.delay(play)

        await act(interaction, action)

    @app_commands.command(name="show", description="The order, and whose turn it is")
    async def show_order(self, interaction: Interaction) -> None:
        await show(interaction, lambda asker: fight.shown(asker.scene))


@handles(fight.NextTurn)
async def _next_turn(interaction: Interaction, pressed: fight.NextTurn) -> None:
    await end_turn(interaction, pressed.turn)


@handles(fight.TakeReadied)
async def _take_readied(interaction: Interaction, pressed: fight.TakeReadied) -> None:
    def action(play: Play, asker: Permissions) -> None:
        readying.take(play, asker.require_control(asker.by_id(pressed.character)))

    await act(interaction, action)


@handles(fight.StepIn)
async def _step_in(interaction: Interaction, pressed: fight.StepIn) -> None:
    def action(play: Play, asker: Permissions) -> None:
        delaying.step_in(play, asker.require_control(asker.by_id(pressed.character)))

    await act(interaction, action)


@handles(fight.FightPage)
async def _page(interaction: Interaction, page: fight.FightPage) -> None:
    await show(interaction, lambda asker: fight.shown(asker.scene, page.number), in_place=True)


async def setup(bot: Gravesmith) -> None:
    await bot.add_cog(Combat())
