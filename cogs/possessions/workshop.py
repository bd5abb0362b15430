"""The presses of the workshop."""

from bot.app.permissions import Permissions
from bot.core.refusal import Refusal
from bot.rules.crafting import downtime
from bot.rules.play import Play
from bot.views.character import sheet
from bot.views.crafting import workshop
from bot.views.reply import Reply
from cogs.character import owners
from cogs.possessions import job_requests
from cogs.possessions.order_options import OrderOptions
from cogs.shared.components import chosen, filled_in, handles
from cogs.shared.flow import Interaction, act, show, tell


@handles(workshop.OpenWorkshop)
async def _open(interaction: Interaction, _: workshop.OpenWorkshop) -> None:
    picked = chosen(interaction)

    def view(asker: Permissions) -> Reply:
        theirs = owners.playable(asker)
        if not theirs:
            return sheet.nobody_yet()
        crafter = asker.require_control(asker.by_id(int(picked[0]))) if picked else theirs[0]
        return workshop.shown(asker.table.settings, crafter, theirs)

    await show(interaction, view, in_place=bool(picked))


@handles(workshop.AskForItem)
async def _ask(interaction: Interaction, pressed: workshop.AskForItem) -> None:
    await tell(interaction, workshop.form(pressed))


@handles(workshop.Quote)
async def _quote(interaction: Interaction, control: workshop.Quote) -> None:
    [item] = chosen(interaction) or filled_in(interaction).values()

    def quoting(asker: Permissions) -> job_requests.Offer:
        asked = OrderOptions(item, asker.by_id(control.character).name)
        return job_requests.quote_crafting(asker, asked, interaction.id, way_chosen=False)

    await job_requests.make_offer(interaction, quoting)


@handles(workshop.WorkSavedDays)
async def _work(interaction: Interaction, pressed: workshop.WorkSavedDays) -> None:
    def action(play: Play, asker: Permissions) -> None:
        crafter = asker.require_control(asker.by_id(pressed.character))
        if crafter.saved_days != pressed.days:
            raise Refusal(
                f"{crafter.name}'s saved days have changed since, so none were spent. /craft list has the jobs."
            )
        downtime.work(play, crafter, pressed.days, None, by_gm=asker.is_gm)

    await act(interaction, action)
