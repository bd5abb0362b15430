"""The spells that someone has room to learn, the best liked first."""

from typing import NamedTuple

from bot.model.character import Character
from bot.rules.character import new_spells
from bot.rules.character.builder import proposed_spells
from bot.rules.magic import casters, slots, spell_lists
from bot.srd import proposals, spells


class Room(NamedTuple):
    class_name: str
    level: int | None  # A book takes any that they can cast.
    number: int
    among: list[tuple[str, int]]


def of(character: Character, *, for_a_book: bool = False) -> list[Room]:
    """Only for a caster whose known spells are listed, all from the SRD. Any other spell's level is unknown."""
    found = []
    for caster in casters.of(character):
        known = [name for class_name, name in character.magic.known if class_name == caster.name]
        if not known or caster.name not in proposals.listed().classes or not all(map(spells.exact, known)):
            continue
        unknown = [
            (name, level)
            for name, level in proposed_spells.ranked(caster.name)
            if name not in known and not casters.forbidden(caster, spells.every()[name])
        ]
        if caster.name in casters.SPONTANEOUS:
            room = new_spells.room(caster, spell_lists.known_by_level((), caster.name, character.magic.known))
            for level, number in reversed(room.items()):
                found.append(Room(caster.name, level, number, [each for each in unknown if each[1] == level]))
        elif for_a_book:
            highest = max((each.level for each in slots.totals(caster)), default=0)
            among = sorted((each for each in unknown if each[1] <= highest), key=lambda each: -each[1])
            found.append(Room(caster.name, None, new_spells.FOR_A_BOOK, among))
    return found
