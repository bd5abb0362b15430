"""A character's jobs, items and ledger, which both a command and its page buttons show."""

from collections.abc import Callable

from bot.app.permissions import Permissions
from bot.app.tables import Caller, Tables
from bot.model.character import Character
from bot.model.events.treasure import STASH_ID
from bot.rules.treasure import stash
from bot.rules.treasure.purse import ledger as balanced
from bot.store.log import LogReader
from bot.views.components import Page
from bot.views.crafting import craft
from bot.views.reply import Reply
from bot.views.treasure import treasure
from bot.views.visibility import concealment
from cogs.shared.answers import guarded
from cogs.shared.components import handles, show_page, turn_page
from cogs.shared.flow import Interaction


def jobs(asker: Permissions, character: Character | None, page: int) -> Reply:
    """With no character, everyone's that are not secret."""
    if character is None:
        crafters = [each for each in asker.table.characters if (each.jobs or each.made) and not asker.is_secret(each)]
        return craft.queue(asker.scene, crafters, 0, page)
    return guarded(asker, character, craft.queue(asker.scene, [character], character.id, page))


def items(asker: Permissions, character: Character, page: int) -> Reply:
    return guarded(asker, character, treasure.inventory(character, page))


async def ledger(tables: Tables, caller: Caller, whose: Callable[[Permissions], Character], page: int) -> Reply:
    def view(asker: Permissions, reader: LogReader) -> Reply:
        character = whose(asker)
        movements = reader.movements(character.id)
        book = balanced(character.gold, movements if character.hidden else concealment.of_a_ledger(movements))
        return guarded(asker, character, treasure.ledger(character, book, page))

    # The table is held so that no payment comes between reading the purse and reading the log.
    async with tables.hold(caller.place):
        return await tables.show_log(caller, view)


@handles(craft.JobsPage)
async def _jobs_page(interaction: Interaction, page: craft.JobsPage) -> None:
    def view(asker: Permissions) -> Reply:
        return jobs(asker, asker.by_id(page.subject) if page.subject else None, page.number)

    await show_page(interaction, view)


@handles(treasure.ItemsPage)
async def _items_page(interaction: Interaction, page: treasure.ItemsPage) -> None:
    def view(asker: Permissions) -> Reply:
        return items(asker, _holder(asker, page), page.number)

    await show_page(interaction, view)


@handles(treasure.LedgerPage)
async def _ledger_page(interaction: Interaction, page: treasure.LedgerPage) -> None:
    tables = interaction.client.tables
    await turn_page(interaction, lambda caller: ledger(tables, caller, lambda s: _holder(s, page), page.number))


def _holder(asker: Permissions, page: Page) -> Character:
    return stash.of(asker.table) if page.subject == STASH_ID else asker.by_id(page.subject)
