"""Paged views that both a command and its page buttons show."""

from bot.app.permissions import Seat
from bot.app.tables import Caller, Tables
from bot.core.refusal import Refusal
from bot.model.character import Character
from bot.model.events import Entry, Mark
from bot.model.events.base import Who
from bot.views import craft, history, outcome, screen
from bot.views.reply import Reply
from cogs.plumbing.access import add_gms_and_links
from cogs.plumbing.flow import Interaction


def by_id(seat: Seat, character_id: int) -> Character | None:
    """Whom a page button names; 0 is everyone."""
    return seat.by_id(character_id) if character_id else None


def remembered_by_id(seat: Seat, character_id: int) -> Who | None:
    found = next((each for each in seat.everyone_remembered if each.id == character_id), None)
    if character_id and found is None:
        raise Refusal("That character is no longer at this table.")
    return found


def jobs(seat: Seat, character: Character | None, page: int) -> Reply:
    ten_allowed, helpers = seat.table.settings.take_ten, {each.id: each.name for each in seat.table.in_view}
    if character is None:
        crafters = [c for c in seat.table.characters if (c.jobs or c.made) and not seat.is_secret(c)]
        return craft.queue(crafters, 0, page, ten_allowed=ten_allowed, helpers=helpers)
    reply = craft.queue([character], character.id, page, ten_allowed=ten_allowed, helpers=helpers)
    if seat.is_secret(character):
        seat.require_control(character)
        reply.private = True
    return reply


async def log(tables: Tables, caller: Caller, seat: Seat, character: Who | None, page: int) -> Reply:
    size = history.ENTRIES_PER_PAGE
    entries = await tables.log(caller, character.id if character else None, skip=page * size, most=size + 1)
    return history.log(seat.scene, entries, character, page)


async def standing_entry(tables: Tables, caller: Caller, interaction: int) -> Entry:
    found = await tables.entry(caller, interaction)
    if found is None or found.mark is Mark.UNDONE:
        raise Refusal("That change has been undone or erased. /log has what stands.")
    return found


async def entry(tables: Tables, caller: Caller, interaction: int, page: int) -> Reply:
    found = await standing_entry(tables, caller, interaction)
    return outcome.told((await tables.seat(caller)).scene, found.events, interaction, page)


async def gm_screen(interaction: Interaction, caller: Caller, page: int) -> Reply:
    def view(seat: Seat) -> Reply:
        seat.require_gm("look behind the screen")
        return screen.screen(seat.scene_of(seat.table, private=True), page)

    reply = await interaction.client.tables.show(caller, view)
    if not page:
        await add_gms_and_links(reply.embeds[-1], interaction, caller)
    return reply
