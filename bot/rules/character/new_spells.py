"""The spells that a level lets someone add to those they know."""

from collections.abc import Iterator, Mapping, Sequence

from bot.core import names
from bot.model.character import Character
from bot.model.spell import Spell
from bot.rules.magic import casters, slots, spell_lists

FOR_A_BOOK = 2


def in_a_first_book(modifier: int) -> int:
    return 3 + max(0, modifier)


def room(caster: casters.Caster, known: Mapping[int, Sequence[str]]) -> dict[int, int]:
    """How many more of each level a spontaneous caster may know."""
    left = {level: slots.most_known(caster, level) - len(known.get(level, ())) for level in range(10)}
    return {level: count for level, count in left.items() if count > 0}


def after_a_level(before: Character, after: Character, defined: Sequence[Spell]) -> Iterator[str]:
    was = {each.name: each.level for each in casters.of(before)}
    for caster in (each for each in casters.of(after) if each.level > was.get(each.name, 0)):
        if caster.name in casters.SPONTANEOUS:
            left = room(caster, spell_lists.known_by_level(defined, caster.name, after.magic.known))
            counts = names.listed(f"{count} of level {level}" for level, count in left.items())
            if left:
                yield f"New {caster.name} spells to learn: {counts}."
        elif caster.name == "wizard" and after.levels.of("wizard") > before.levels.of("wizard"):
            yield _for_a_book(caster)


def _for_a_book(wizard: casters.Caster) -> str:
    highest = max(each.level for each in slots.totals(wizard))
    if wizard.level > 1 and not wizard.known:
        return f"Their spellbook is not listed, so any wizard spell up to level {highest} is theirs to cast."
    count = FOR_A_BOOK if wizard.level > 1 else in_a_first_book(wizard.modifier or 0)
    return f"Their spellbook gains {count} spells of up to level {highest}."
