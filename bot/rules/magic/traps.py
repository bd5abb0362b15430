"""A spell from nobody. A stand-in is at the table for as long as the casting takes."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.core.refusal import Refusal
from bot.model.character import Character
from bot.model.stats import ABILITIES
from bot.parse.levels import levels
from bot.rules.play import Play

NAMES = ("nobody", "trap", "a trap")
ID = 0  # No character has it.


def stand_in(caster_level: int) -> Character:
    """With a wizard's base attack, and no score that would raise the DC above the least."""
    scores = tuple((each, 10) for each in ABILITIES)
    made = levels(f"commoner {caster_level}")
    return Character(id=ID, name="A trap", max_hp=1, levels=made, abilities=scores, built=True, npc=True)


@contextmanager
def present(play: Play, trap: Character) -> Iterator[None]:
    play.update(characters=(*play.table.characters, trap))
    yield
    after = play.get(ID)
    if after.effects or after.pending or any(each.acts_with == ID for each in play.table.characters):
        raise Refusal("That needs a caster who stays at the table, or a target's AC. Cast it from an NPC.")
    play.update(characters=tuple(each for each in play.table.characters if each.id != ID))
