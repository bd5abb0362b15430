"""The tables of deleted channels, and bringing one back."""

from collections.abc import Sequence
from datetime import UTC, datetime

from bot.core.value import replace
from bot.model.table_data import Lost
from bot.views.components import Id, Menu, Option, Page
from bot.views.reply import Reply, card, notice, page_buttons
from bot.views.text import BETWEEN, clipped, plain

_A_PAGE = 10


class Recover(Id, frozen=True, tag="recover"):
    pass


class LostPage(Page, frozen=True, tag="lost"):
    pass


def listing(lost: Sequence[Lost], page: LostPage) -> Reply:
    if not lost:
        return notice("Nothing to recover", "No deleted channel of this server has left a table.", private=True)
    page = replace(page, number=min(page.number, (len(lost) - 1) // _A_PAGE))
    shown = list(enumerate(lost, 1))[page.number * _A_PAGE :][:_A_PAGE]
    blocks = [
        f"**{number}.** {plain(_cast(each))}\nDeleted <t:{each.since}:d>, and kept "
        + (f"until <t:{each.until}:d>" if each.until else "by a linked channel")
        for number, each in shown
    ]
    options = [
        Option(f"{number}. {_cast(each)}", str(each.table), f"Deleted {datetime.fromtimestamp(each.since, UTC):%F}")
        for number, each in shown
    ]
    return Reply(
        [card("🚚 Tables of deleted channels", BETWEEN.join(blocks))],
        page_buttons(page, more=shown[-1][0] < len(lost)),
        private=True,
        menus=[Menu("Bring one into this channel", Recover(), options)],
    )


def recovered(user: int) -> Reply:
    text = f"<@{user}> brought a deleted channel's table here, with its log, GMs and links. Try `/party`."
    return Reply([card("🚚 Table recovered", text)], receipt=card("Table recovered", "It is this channel's now."))


def _cast(lost: Lost) -> str:
    return "A damaged table" if lost.cast is None else clipped(", ".join(lost.cast), 80) or "No characters"
