"""The buttons of quotes, helpers, ledgers and lists of items."""

from bot.app.permissions import Seat
from bot.app.tables import Caller
from bot.core.refusal import Refusal
from bot.model.character import Character
from bot.rules.action import Play
from bot.rules.crafting import helping
from bot.views import offers
from bot.views.reply import Press, Reply
from cogs.plumbing import goods_pages, pages, workshop
from cogs.plumbing.flow import Interaction, act, answer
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


async def turn_page(interaction: Interaction, press: Press, character_id: int, page: int) -> None:
    def whose(seat: Seat) -> Character:
        character = pages.by_id(seat, character_id)
        assert character
        return character

    async def work(caller: Caller) -> Reply:
        if press is Press.LEDGER_PAGE:
            reply = await goods_pages.ledger(interaction.client, caller, whose, page)
        else:
            seat = await interaction.client.tables.seat(caller)
            reply = goods_pages.items(seat, whose(seat), page)
        # The page replaces its message, which may have been posted while NPCs' numbers were open to all.
        if reply.private and not (interaction.message and interaction.message.flags.ephemeral):
            raise Refusal("Those figures are secret now. Use the command, and it answers privately.")
        return reply

    await answer(interaction, work, in_place=True)
