"""/craft and /downtime"""

from functools import partial
from typing import Any

from discord import app_commands
from discord.ext import commands

from bot.app.permissions import Permissions
from bot.app.tables import Caller
from bot.core import limits
from bot.rules.crafting import downtime, helping, queue
from bot.rules.play import Play
from bot.runtime.client import Gravesmith
from bot.views.crafting import craft, offers
from bot.views.crafting import craft as cards
from bot.views.reply import Reply
from cogs.possessions import job_requests, pages
from cogs.possessions.order_options import OrderOptions, taking_an_order
from cogs.shared import suggest
from cogs.shared.answers import usual_card
from cogs.shared.components import handles
from cogs.shared.flow import Interaction, act, answer, carry_out, show
from cogs.shared.options import Days, Face, SmallInt

_JOB = "The job as /craft list shows it: its item, its number, or a place like 2nd"


class Crafting(commands.GroupCog, group_name="craft", group_description="One-check crafting"):
    @app_commands.command(description="Buy the materials and start making something")
    @taking_an_order
    async def start(self, interaction: Interaction, /, **options: Any) -> None:
        await act(interaction, lambda play, asker: job_requests.start_crafting(play, asker, OrderOptions(**options)))

    @app_commands.command(description="What an item takes, and whether to rush or take 10")
    @taking_an_order
    async def quote(self, interaction: Interaction, /, **options: Any) -> None:
        # Only the namespace tells a False that was typed from one that was left out.
        asked, chosen = OrderOptions(**options), "rush" in interaction.namespace or "take_ten" in interaction.namespace
        await job_requests.make_offer(
            interaction, lambda asker: job_requests.quote_crafting(asker, asked, interaction.id, way_chosen=chosen)
        )

    @app_commands.command(name="work", description="Spend saved days on your queue")
    @app_commands.describe(
        days="How many days",
        character="Which character (default: your active one, or whichever of yours has a job)",
        d20="The next check's face, from your own d20",
    )
    @app_commands.autocomplete(character=suggest.own)
    async def work_days(
        self, interaction: Interaction, days: Days, character: str | None = None, d20: Face | None = None
    ) -> None:
        def action(play: Play, asker: Permissions) -> None:
            crafter = asker.whichever(character, lambda each: bool(each.jobs) and not each.dead, "each have a job")
            downtime.work(play, crafter, days, d20, by_gm=asker.is_gm)

        await act(interaction, action)

    @app_commands.command(name="list", description="Open jobs and finished items")
    @app_commands.describe(character="Which character (default: your active one, or everyone if you have none)")
    @app_commands.autocomplete(character=suggest.anyone)
    async def list_jobs(self, interaction: Interaction, character: str | None = None) -> None:
        await show(
            interaction,
            lambda asker: pages.jobs(asker, asker.active if character is None else asker.anyone(character), 0),
        )

    @app_commands.command(description="Give up a job; gold comes back only for a copy that is not yet begun")
    @app_commands.describe(job=_JOB)
    @app_commands.autocomplete(job=suggest.job)
    async def abandon(self, interaction: Interaction, job: str) -> None:
        await act(interaction, lambda play, asker: queue.abandon(play, *asker.job(job)))

    @app_commands.command(description="Go on with a stalled job, or change how its checks are made")
    @app_commands.describe(job=_JOB, bonus="A new bonus for its trade", take_ten="Whether to take 10 from now on")
    @app_commands.autocomplete(job=suggest.job)
    async def resume(
        self, interaction: Interaction, job: str, bonus: SmallInt | None = None, take_ten: bool | None = None
    ) -> None:
        def action(play: Play, asker: Permissions) -> bool:
            crafter, resumed = asker.job(job)
            queue.resume(play, crafter, resumed, bonus, take_ten)
            return asker.is_secret(crafter)

        await act(interaction, action)

    @app_commands.command(description="Move a job in its queue")
    @app_commands.describe(job=_JOB, position="Its new place; 1 is worked on first")
    @app_commands.autocomplete(job=suggest.job)
    async def move(self, interaction: Interaction, job: str, position: app_commands.Range[int, 1, limits.JOBS]) -> None:
        await act(interaction, lambda play, asker: queue.move(play, *asker.job(job), position))

    @app_commands.command(description="The whole table of times and DCs")
    async def table(self, interaction: Interaction) -> None:
        await show(interaction, lambda asker: cards.table(asker.table.settings))


class Downtime(commands.Cog):
    @app_commands.command(description="GM: let days pass; everyone works, and heals each night")
    @app_commands.describe(days="How many days")
    async def downtime(self, interaction: Interaction, days: Days) -> None:
        def action(play: Play, asker: Permissions) -> None:
            asker.require_gm("give downtime")
            downtime.downtime(play, days)

        await act(interaction, action, heavy=True)


@handles(offers.StartQuoted)
async def _start_quoted(interaction: Interaction, pressed: offers.StartQuoted) -> None:
    async def work(caller: Caller) -> Reply:
        entry = await interaction.client.tables.show_log(caller, lambda _, log: log.entry(pressed.stamp))
        action = partial(job_requests.start_quoted, entry=entry, stamp=pressed.stamp)
        return await carry_out(interaction, caller, action, partial(usual_card, interaction))

    await answer(interaction, work)


@handles(craft.StopHelping)
async def _stop_helping(interaction: Interaction, pressed: craft.StopHelping) -> None:
    def action(play: Play, asker: Permissions) -> None:
        crafter, job = helping.helped_job(play, pressed.job, pressed.helper)
        helper = play.get(pressed.helper)
        if not asker.controls(crafter):
            asker.require_control(helper)
        helping.withdraw(play, crafter, job, helper)

    await act(interaction, action)


async def setup(bot: Gravesmith) -> None:
    await bot.add_cog(Crafting())
    await bot.add_cog(Downtime())
