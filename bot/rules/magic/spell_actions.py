"""A spell as an action, at a caster level and a DC."""

import re
from functools import lru_cache

from bot.core import names
from bot.core.value import replace
from bot.model.action import Action, ActionKind
from bot.model.spell import Spell
from bot.rules.lines import reading
from bot.rules.lines.context import Context
from bot.rules.lines.scaling import Figures


def action(
    spell: Spell,
    level: int,
    dc: int,
    *,
    spell_level: int | None = None,
    choice: str | None = None,
    penetration: int = 0,
    figure: Figures | None = None,
) -> Action:
    """`figure` gives the caster's `modifier`, `attack` (their base attack), `hd` and `druid` (1 for a druid's)."""
    if figure is not None and _asks_of_its_caster(spell.line):
        return _read(spell, level, dc, spell_level, choice, penetration, figure)
    return _remembered(spell, level, dc, spell_level, choice, penetration)


def _read(
    spell: Spell,
    level: int,
    dc: int,
    spell_level: int | None,
    choice: str | None,
    penetration: int,
    figure: Figures | None = None,
) -> Action:
    rank = spell.level if spell_level is None else spell_level
    descriptors = ("spell", names.key(spell.name), f"level {rank}", *filter(None, (spell.school, *spell.immunities)))
    at = Context(spell.name, level, dc, descriptors, penetration, resistible=True)
    made = reading.action(spell.line, at, choice, figure or usual_figures(level, dc - 10 - rank))
    remarks = [f"Casting time: {spell.casting_time}."] * bool(spell.casting_time)
    remarks += [f"Left to the table: {spell.left}."] * bool(spell.left)
    return replace(made, kind=ActionKind.SPELL, level=level, remarks=tuple(remarks))


_remembered = lru_cache(maxsize=256)(_read)


@lru_cache(maxsize=256)
def _asks_of_its_caster(line: str) -> bool:
    """A line that copies another spell may."""
    return bool(re.search(r"(?i)\{[^{}]*(?:modifier|attack|hd|druid)|casts ", line))


def choices(spell: Spell, level: int) -> list[str]:
    return reading.choices(spell.line, Context(spell.name, level), usual_figures(level, 0))


def usual_figures(level: int, modifier: int) -> Figures:
    """Those of a cleric of that level, where there is no caster to ask."""
    return {"modifier": modifier, "attack": level * 3 // 4, "hd": level, "druid": 0}.__getitem__


def lowest_level(spell: Spell) -> int:
    return max(1, 2 * spell.level - 1)


def lowest_dc(spell_level: int) -> int:
    """With the least score that can cast it, as items have."""
    return 10 + spell_level + spell_level // 2
