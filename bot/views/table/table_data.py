"""The cards for exporting a table, wiping it and forgetting a member."""

from collections.abc import Iterator, Sequence
from datetime import date

from bot.core.numbers import plural
from bot.model.table_data import Export, Stake
from bot.views.components import Id, fingerprint
from bot.views.refusal import confirmation
from bot.views.reply import Reply, card, notice
from bot.views.text import BETWEEN, clipped, fitted, plain


class Wipe(Id, frozen=True, tag="wipe"):
    asked: int
    table: int


class Forget(Id, frozen=True, tag="forget"):
    asked: int
    listed: int  # The digest of what the question said would go.


def exported(export: Export, day: date) -> Reply:
    text = (
        f"The table, with a log of {plural(export.entries, 'change')}. It holds the NPCs' numbers. It leaves out "
        "appointed GMs, linked channels and what `/undo` could take back. `/gm restore` reads it back"
        + (", compressed as it is." if export.extension != "json" else ".")
    )
    embed = card("📦 Table exported", BETWEEN.join([text, *(f"⚠️ {each}" for each in _shortfalls(export))]))
    return Reply([embed], private=True, file=(f"gravesmith-{day}.{export.extension}", export.content))


def _shortfalls(export: Export) -> Iterator[str]:
    if export.table_is_lost:
        yield (
            "The database is damaged, and the table as it stands cannot be read. The file has it as it was before "
            "its last change, or empty if that is lost too. Tell whoever hosts me."
        )
    if export.table_is_damaged:
        yield "The table is damaged, and is here as it was stored. `/gm restore` names the value to mend."
    if export.illegible:
        yield f"{export.illegible:,} of those changes could not be read, and the file marks each as damaged."
    if export.left_out is None:
        yield "The database is damaged, so more of the log may be missing. Tell whoever hosts me."
    elif export.left_out:
        yield f"{plural(export.left_out, 'older change')} would not fit, even compressed."


def wipe_question(home: int, characters: int | None, asked: int, *, only_appointed: bool) -> Reply:
    """`characters` is None at a table that cannot be read."""
    lost = "its characters" if characters is None else plural(characters, "character")
    text = (
        f"This deletes the table of <#{home}>: {lost}, the settings, log, graveyard, GMs and links. "
        "**It cannot be undone**, and the table is told. You get an export first, without the GMs and links."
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


def forget_question(stakes: Sequence[Stake], asked: int) -> Reply:
    lines = [f"<#{each.table}>: {clipped(_what_goes(each), 700)}" for each in stakes if any(each[1:])]
    listed = f"This deletes:\n{fitted(lines, 3_400)}" if lines else "You have no characters in this server."
    text = (
        f"{listed}{BETWEEN}Your id goes from every table of this server, and so do the roll comments, reasons, effect "
        "names, sources and defined spells that you typed. **It cannot be undone.**"
    )
    return confirmation("Forget you?", text, "Forget me", Forget(asked, digest(stakes)))


def digest(stakes: Sequence[Stake]) -> int:
    return fingerprint([each for each in stakes if any(each[1:])])


def _what_goes(stake: Stake) -> str:
    characters = [f"{plural(len(stake.characters), 'character')} ({plain(', '.join(stake.characters))})"]
    graves = [f"{plural(len(stake.graves), 'grave')} ({plain(', '.join(stake.graves))})"]
    return "; ".join(
        ["your place as GM"] * stake.is_gm + characters * bool(stake.characters) + graves * bool(stake.graves)
    )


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
