"""/log, /graveyard and /undo"""

from collections.abc import Sequence

from discord import app_commands
from discord.ext import commands

from bot.app.permissions import Permissions
from bot.app.tables import Caller
from bot.app.undoing import SomeoneElses
from bot.core.refusal import Refusal
from bot.model.events import Entry, Event, Mark, is_wholly_hidden
from bot.model.table import Table
from bot.model.who import Who
from bot.runtime.client import Gravesmith
from bot.store.log import Logged, LogReader
from bot.views import outcome
from bot.views.actions.details import Details, details
from bot.views.reply import Reply
from bot.views.table import history, undo
from bot.views.visibility import Scene
from cogs.shared import suggest
from cogs.shared.components import handles, is_private, turn_page
from cogs.shared.flow import Interaction, answer, show, show_log


class History(commands.Cog):
    @app_commands.command(description="What has happened at this table, newest first")
    @app_commands.describe(character="Only what concerns this character")
    @app_commands.autocomplete(character=suggest.remembered)
    async def log(self, interaction: Interaction, character: str | None = None) -> None:
        def view(asker: Permissions, reader: LogReader) -> Reply:
            return _log(asker, reader, None if character is None else asker.remembered(character), 0)

        await show_log(interaction, view)

    @app_commands.command(description="The fallen, with the day, the cause and their last roll")
    async def graveyard(self, interaction: Interaction) -> None:
        await show(interaction, lambda asker: history.graveyard(asker.scene))

    @app_commands.command(description="Take back the table's last change, or one character's")
    @app_commands.describe(character="Take back only the last change to this character, whatever has happened since")
    @app_commands.autocomplete(character=suggest.anyone)
    async def undo(self, interaction: Interaction, character: str | None = None) -> None:
        async def work(caller: Caller) -> Reply:
            tables = interaction.client.tables
            if character is not None:
                return await tables.undo_for(caller, character, _undone)
            try:
                return await tables.undo(caller, _undone)
            except SomeoneElses as refusal:
                try:
                    own = await tables.own_last_change(caller)
                except Refusal as obstacle:
                    raise Refusal(f"{refusal} {obstacle}") from obstacle
                return undo.offer(
                    str(refusal), (await tables.permissions(caller)).scene, own.taken_back.entry, own.stamp
                )

        await answer(interaction, work)


def _undone(before: Table | None, after: Table | None, taken_back: Logged, since: Sequence[Event] = ()) -> Reply:
    if after is None:
        return undo.still_damaged()
    scenes = Scene.across(before, after, reveal=is_wholly_hidden(taken_back.entry.events))
    return undo.undone(*scenes, *taken_back, since)


@handles(undo.UndoOwn)
async def _undo_own(interaction: Interaction, pressed: undo.UndoOwn) -> None:
    async def work(caller: Caller) -> Reply:
        return undo.with_receipt(await interaction.client.tables.undo_own(caller, pressed.stamp, _undone))

    await answer(interaction, work, in_place=True)


@handles(history.LogPage)
async def _log_page(interaction: Interaction, page: history.LogPage) -> None:
    def view(asker: Permissions, reader: LogReader) -> Reply:
        character = next((each for each in asker.everyone_remembered if each.id == page.subject), None)
        if page.subject and character is None:
            raise Refusal("That character is no longer at this table.")
        return _log(asker, reader, character, page.number)

    await turn_page(interaction, lambda caller: interaction.client.tables.show_log(caller, view))


@handles(history.GravesPage)
async def _graves_page(interaction: Interaction, page: history.GravesPage) -> None:
    await show(interaction, lambda asker: history.graveyard(asker.scene, page.number), in_place=True)


@handles(outcome.EntryPage)
async def _entry_page(interaction: Interaction, page: outcome.EntryPage) -> None:
    def view(asker: Permissions, reader: LogReader) -> Reply:
        scene = asker.scene_of(asker.table, private=is_private(interaction))
        return outcome.told(scene, _standing_entry(reader, page.subject).events, page.subject, page.number)

    await turn_page(interaction, lambda caller: interaction.client.tables.show_log(caller, view))


@handles(Details)
async def _details(interaction: Interaction, pressed: Details) -> None:
    def view(asker: Permissions, reader: LogReader) -> Reply:
        return details(asker.scene_of(asker.table, private=True), _standing_entry(reader, pressed.stamp).events)

    await show_log(interaction, view)


def _log(asker: Permissions, reader: LogReader, character: Who | None, page: int) -> Reply:
    entries = reader.newest_first(character.id if character else None)
    return history.log(asker.scene, entries, character, page)


def _standing_entry(reader: LogReader, stamp: int) -> Entry:
    found = reader.entry(stamp)
    if found is None or found.mark is Mark.UNDONE:
        raise Refusal("That change has been undone or erased. /log has what stands.")
    return found


async def setup(bot: Gravesmith) -> None:
    await bot.add_cog(History())
