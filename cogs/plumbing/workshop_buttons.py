"""The buttons of quotes and of helpers."""

from bot.app.permissions import Seat
from bot.rules.action import Play
from bot.rules.crafting import helping
from bot.views import offers
from bot.views.reply import Press
from cogs.plumbing import workshop
from cogs.plumbing.flow import Interaction, act
from cogs.plumbing.order_options import EnchantOptions, OrderOptions


async def start(interaction: Interaction, press: Press, stamp: int, fingerprint: int) -> None:
    def action(play: Play, seat: Seat) -> bool:
        options, quoted = offers.options_on(interaction.message), workshop.Quoted(stamp, fingerprint)
        if press is Press.START_CRAFTING:
            return workshop.start_crafting(play, seat, OrderOptions(**options), quoted)
        return workshop.start_enchanting(play, seat, EnchantOptions(**options), quoted)

    await act(interaction, action)


async def stop_helping(interaction: Interaction, job_id: int, helper_id: int) -> None:
    def action(play: Play, seat: Seat) -> None:
        crafter, job = helping.helped_job(play, job_id, helper_id)
        helper = play.get(helper_id)
        if not seat.controls(crafter):
            seat.require_control(helper)
        helping.withdraw(play, crafter, job, helper)

    await act(interaction, action)
