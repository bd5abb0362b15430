"""/craft and /downtime"""

from discord import app_commands
from discord.ext import commands

from bot.app.permissions import Seat
from bot.core import limits
from bot.parse import money
from bot.rules.action import Play
from bot.rules.crafting import downtime, forecast, plans, queue
from bot.rules.crafting.plans import Category, Order
from bot.runtime.client import Gravesmith
from bot.srd import catalogue
from bot.views import craft as cards
from bot.views.reply import Reply
from cogs.plumbing import pages, suggest
from cogs.plumbing.flow import Interaction, act, show
from cogs.plumbing.options import OWN, Bonus, Days, Face, OneToHundred, choices

_StrRating = app_commands.Range[int, 0, 20]
_Dc = app_commands.Range[int, 0, 100]
_JOB = "The job's item, or its number in /craft list"
_ORDER = {
    "item": "From the list, or your own with dc or category",
    "character": OWN,
    "bonus": "Your Craft bonus, tools included; remembered for each trade",
    "rush": "+10 DC for half the time",
    "str_rating": "A composite bow's Strength rating",
    "masterwork": "Make a masterwork component too",
    "quantity": "Repeat the job this many times, with a check for each",
    "per_day": "For DC 10 or less: how many are made in a day, on one check",
    "take_ten": "Take 10 instead of rolling",
    "dc": "The DC to use instead of the listed one",
    "price": "The price of one, before masterwork or str_rating, like 15, 2.5 gp or 1 gp 5 sp",
    "category": "The row of the table to use instead of the listed one",
    "trade": "Which Craft skill this is, like carpentry",
}
_SUGGESTIONS = {"item": suggest.equipment, "character": suggest.own, "trade": suggest.trade}


class Crafting(commands.GroupCog, group_name="craft", group_description="One-check crafting"):
    @app_commands.command(description="Buy the materials and start making something")
    @app_commands.describe(**_ORDER, retry="Start over by itself after a failure (default: yes)")
    @app_commands.choices(category=choices(Category))
    @app_commands.autocomplete(**_SUGGESTIONS)
    async def start(
        self,
        interaction: Interaction,
        item: str,
        character: str | None = None,
        bonus: Bonus | None = None,
        rush: bool = False,
        str_rating: _StrRating = 0,
        masterwork: bool = False,
        quantity: OneToHundred = 1,
        per_day: OneToHundred = 1,
        take_ten: bool = False,
        retry: bool = True,
        dc: _Dc | None = None,
        price: str | None = None,
        category: str | None = None,
        trade: str | None = None,
    ) -> None:
        def action(play: Play, seat: Seat) -> bool:
            crafter = seat.own(character)
            order = Order(rush, str_rating, masterwork, quantity, per_day, dc, *_typed(price, category, trade))
            plan = plans.plan(play.settings, catalogue.find(item, order), order)
            queue.start(play, crafter, plan, bonus, take_ten=take_ten, retry=retry)
            return seat.is_secret(crafter)

        await act(interaction, action)

    @app_commands.command(description="What an item takes, and whether to rush or take 10")
    @app_commands.describe(**_ORDER)
    @app_commands.choices(category=choices(Category))
    @app_commands.autocomplete(**_SUGGESTIONS)
    async def quote(
        self,
        interaction: Interaction,
        item: str,
        character: str | None = None,
        bonus: Bonus | None = None,
        rush: bool = False,
        str_rating: _StrRating = 0,
        masterwork: bool = False,
        quantity: OneToHundred = 1,
        per_day: OneToHundred = 1,
        take_ten: bool = False,
        dc: _Dc | None = None,
        price: str | None = None,
        category: str | None = None,
        trade: str | None = None,
    ) -> None:
        def view(seat: Seat) -> Reply:
            crafter = seat.active if character is None else seat.own(character)
            order = Order(rush, str_rating, masterwork, quantity, per_day, dc, *_typed(price, category, trade))
            quote = forecast.quote(
                seat.table.settings, catalogue.find(item, order), order, crafter, bonus, take_ten=take_ten
            )
            return cards.quote(quote, private=crafter is not None and seat.is_secret(crafter))

        await show(interaction, view)

    @app_commands.command(name="work", description="Spend saved days on your queue")
    @app_commands.describe(days="How many days", character=OWN, d20="The next check's face, from your own d20")
    @app_commands.autocomplete(character=suggest.own)
    async def work_days(
        self, interaction: Interaction, days: Days, character: str | None = None, d20: Face | None = None
    ) -> None:
        await act(interaction, lambda play, seat: downtime.work(play, seat.own(character), days, d20, by_gm=seat.is_gm))

    @app_commands.command(name="list", description="Open jobs and finished items")
    @app_commands.describe(character="Which character (default: your active one, or everyone if you have none)")
    @app_commands.autocomplete(character=suggest.anyone)
    async def list_jobs(self, interaction: Interaction, character: str | None = None) -> None:
        await show(
            interaction, lambda seat: pages.jobs(seat, seat.active if character is None else seat.anyone(character), 0)
        )

    @app_commands.command(description="Give up a job; its gold comes back only before its first day")
    @app_commands.describe(job=_JOB)
    @app_commands.autocomplete(job=suggest.job)
    async def abandon(self, interaction: Interaction, job: str) -> None:
        await act(interaction, lambda play, seat: queue.abandon(play, *seat.job(job)))

    @app_commands.command(description="Go on with a stalled job")
    @app_commands.describe(job=_JOB, bonus="A new Craft bonus for it", take_ten="Whether to take 10 from now on")
    @app_commands.autocomplete(job=suggest.job)
    async def resume(
        self, interaction: Interaction, job: str, bonus: Bonus | None = None, take_ten: bool | None = None
    ) -> None:
        def action(play: Play, seat: Seat) -> bool:
            crafter, stalled = seat.job(job)
            queue.resume(play, crafter, stalled, bonus, take_ten)
            return seat.is_secret(crafter)

        await act(interaction, action)

    @app_commands.command(description="Move a job in its queue")
    @app_commands.describe(job=_JOB, position="Its new place; 1 is worked on first")
    @app_commands.autocomplete(job=suggest.job)
    async def move(self, interaction: Interaction, job: str, position: app_commands.Range[int, 1, limits.JOBS]) -> None:
        await act(interaction, lambda play, seat: queue.move(play, *seat.job(job), position))

    @app_commands.command(description="The whole table of times and DCs")
    async def table(self, interaction: Interaction) -> None:
        await show(interaction, lambda seat: cards.table(seat.table.settings))


class Downtime(commands.Cog):
    @app_commands.command(description="GM: let days pass; everyone works, and heals each night")
    @app_commands.describe(days="How many days")
    async def downtime(self, interaction: Interaction, days: Days) -> None:
        def action(play: Play, seat: Seat) -> None:
            seat.require_gm("give downtime")
            downtime.downtime(play, days)

        await act(interaction, action, heavy=True)


def _typed(
    price: str | None, category: str | None, trade: str | None
) -> tuple[int | None, Category | None, str | None]:
    return (
        None if price is None else money.price(price),
        None if category is None else Category(category),
        None if trade is None else plans.trade_name(trade),
    )


async def setup(bot: Gravesmith) -> None:
    await bot.add_cog(Crafting())
    await bot.add_cog(Downtime())
