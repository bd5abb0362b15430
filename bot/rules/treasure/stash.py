"""The party's own purse and pack. Gold and items move in and out of it as they do for a character."""

from bot.core.value import replace
from bot.model.character import Character
from bot.model.events.base import who
from bot.model.events.treasure import STASH_ID, GoldMoved, ItemMoved
from bot.model.table import Table
from bot.rules.play import Play

NAME = "Party stash"
WORDS = ("stash", "party stash", "the stash")


def of(table: Table) -> Character:
    """A stand-in that has only a purse and a pack, and is never among the table's characters."""
    return Character(id=STASH_ID, name=NAME, gold=table.stash.gold, items=table.stash.items)


def put(play: Play, holder: Character) -> Character:
    """As `Play.put`, for a character or the stash."""
    if holder.id != STASH_ID:
        return play.put(holder)
    play.update(stash=replace(play.table.stash, gold=holder.gold or 0, items=holder.items))
    return holder


def sign(play: Play, by: Character | None) -> None:
    """Notes who made this action's changes to the stash: a character's player, or else a GM."""
    for place, event in enumerate(play.events):
        if isinstance(event, GoldMoved | ItemMoved) and event.who.id == STASH_ID:
            play.events[place] = replace(event, source=who(by) if by else "", by_a_gm=by is None)
