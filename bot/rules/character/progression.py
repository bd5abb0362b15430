"""What each level brings, and a character's levels with one more or one less."""

import re

from bot.core.value import replace
from bot.model.character import RANKS_PER_HIT_DIE, Character, Levels
from bot.model.stats import Stat
from bot.parse.levels import class_written
from bot.rules.character import changing
from bot.rules.stats import abilities, classes

FEAT_EVERY, SCORE_EVERY = 3, 4


def with_options(levels: Levels, name: str, options: tuple[str, ...]) -> Levels:
    held = tuple(dict.fromkeys((*levels.options, *((name, each) for each in options))))[:30]
    levels = replace(levels, options=held)
    return _rewritten(levels, name) if options and levels.of(name) else levels


def with_level(levels: Levels, name: str, change: int) -> Levels:
    held = classes.held(levels) | {name: levels.of(name) + change}
    changed = replace(
        levels,
        level=levels.level + change,
        stamina_ranks=max(0, levels.stamina_ranks + change * RANKS_PER_HIT_DIE[hit_die(levels, name)]),
        classes=tuple((each, level) for each, level in held.items() if level),
        options=tuple(each for each in levels.options if held.get(each[0])),
    )
    return _rewritten(changed, name)


def hit_die(levels: Levels, name: str) -> int:
    figures = classes.figures_of(levels, name)
    return figures.hit_die if figures else changing.UNKNOWN_HIT_DIE


def _rewritten(levels: Levels, name: str) -> Levels:
    """With that class's part of the text brought up to date."""
    part = class_written(name, levels.of(name), levels.options_of(name)) if levels.of(name) else ""
    parts = [part if re.match(rf"{re.escape(name)} [0-9]", each) else each for each in levels.text.split(" / ")]
    return replace(levels, text=" / ".join(filter(None, dict.fromkeys((*parts, part))))[:100])


def bonus_feats(levels: Levels) -> int:
    return sum(each.rank for each in classes.gained(levels) if each.name == "Bonus feat")


def skill_points(character: Character, name: str) -> int:
    """0 where they cannot be counted. What is worn adds none."""
    intelligence = dict(character.abilities).get(Stat.INT)
    return 0 if intelligence is None else points_a_level(name, character.race, intelligence)


def points_a_level(class_name: str, race: str, intelligence: int) -> int:
    base = classes.listed().get(class_name, {}).get("skill_points")
    return max(1, int(base) + abilities.modifier(intelligence)) + (race == "human") if base else 0
