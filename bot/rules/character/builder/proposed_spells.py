"""The spells that a sorcerer or bard knows, or that a wizard's book holds beside the cantrips."""

from collections import Counter
from functools import cache

from bot.model.character import Character
from bot.model.spell import Mark
from bot.model.stats import Stat
from bot.rules.character import new_spells
from bot.rules.character.builder.career import Career
from bot.rules.magic import casters
from bot.rules.stats import abilities
from bot.srd import proposals, spells

_HIGHEST = 9


def of(career: Career, sheet: Character) -> list[str]:
    [caster] = casters.of(sheet)
    room = _of_a_book(career) if caster.name == "wizard" else new_spells.room(caster, {})
    allowed = [
        (name, level) for name, level in ranked(caster.name) if not casters.forbidden(caster, spells.every()[name])
    ]
    return [name for level in sorted(room) for name in [each for each, at in allowed if at == level][: room[level]]]


@cache
def ranked(class_name: str) -> tuple[tuple[str, int], ...]:
    """The class's list with its levels: the best liked first, then those that the bot does most of."""
    liked = (spells.every()[each] for each in proposals.listed().classes[class_name].spells)
    others = sorted(spells.every().values(), key=lambda each: list(Mark).index(each.mark))
    levels = {each.name: spells.levels_of(each) for each in (*liked, *others)}
    return tuple((name, each[class_name]) for name, each in levels.items() if class_name in each)


def _of_a_book(career: Career) -> dict[int, int]:
    room = Counter({1: new_spells.in_a_first_book(abilities.modifier(career.scores[0][Stat.INT]))})
    for level in range(2, career.level + 1):
        room[min(_HIGHEST, (level + 1) // 2)] += new_spells.FOR_A_BOOK
    return room
