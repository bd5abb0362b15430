"""The cards for exporting a table, wiping it and forgetting a member."""

from collections.abc import Sequence
from datetime import date

from bot.views.components import Id
from bot.views.refusal import confirmation
from bot.views.reply import Reply, card, notice
from bot.views.text import BETWEEN, plural


class Wipe(Id, frozen=True, tag="wipe"):
    asked: int
    table: int


class Forget(Id, frozen=True, tag="forget"):
    asked: int


def exported(content: bytes, entries: int, day: date, *, trimmed: bool, damaged: bool) -> Reply:
    log = f"the latest {entries:,} changes, as more would not fit" if trimmed else plural(entries, "change")
    text = (
        f"The table, with a log of {log}. It holds the NPCs' numbers. It leaves out appointed GMs, linked "
        "channels and what `/undo` could take back. `/gm restore` reads it back."
    )
    if damaged:
        text += " ⚠️ The table is damaged, and is here as it was stored. `/gm restore` names the value to mend."
    return Reply([card("📦 Table exported", text)], private=True, file=(f"gravesmith-{day}.json", content))


def wipe_question(home: int, characters: int | None, asked: int, *, only_appointed: bool) -> Reply:
    """`characters` is None at a table that cannot be read."""
    lost = "its characters" if characters is None else plural(characters, "character")
    text = (
        f"This deletes the table of <#{home}>: {lost}, the settings, log, graveyard, GMs and links. "
        "**It cannot be undone**, and the table is told. `/gm export` saves a copy first, without the GMs and links."
    )
    if only_appointed:
        text += (
            f"{BETWEEN}⚠️ **You will no longer be a GM**: your appointment goes too. You cannot `/gm restore` until "
            "someone with Manage Server or Manage Channels appoints you again. A restore needs no wipe first."
        )
    return confirmation("Wipe this table?", text, "Wipe the table", Wipe(asked, home))


def wiped(user: int, home: int, others: Sequence[int]) -> Reply:
    text = (
        f"<@{user}> wiped the table of <#{home}>. Its characters, settings, log, graveyard, GM appointments and "
        "links are deleted."
    )
    receipt = card("Table wiped", "Everything at this table is deleted.")
    return Reply([card("🧹 Table wiped", text)], receipt=receipt, also_in=others)


def forget_question(asked: int) -> Reply:
    text = (
        "This deletes your characters and graves at every table in this server, and removes your id from its "
        "logs and GM lists. **It cannot be undone.**"
    )
    return confirmation("Forget you?", text, "Forget me", Forget(asked))


def forgotten(characters: int, unreadable_tables: int) -> Reply:
    text = f"Your id and {plural(characters, 'character')} are gone from this server's tables."
    if unreadable_tables:
        text += (
            f" But {plural(unreadable_tables, 'damaged table')} could not be changed: "
            "ask again once a GM has undone, restored or wiped it."
        )
    return notice("Forgotten", text, private=True)


def cancelled() -> Reply:
    return notice("Cancelled", "Nothing was deleted.", private=True)
