"""A monster that was stored before sheets said which creature they are gains its powers and the figures it lacks."""

import re
from functools import lru_cache

from bot.core import limits, names
from bot.core.value import replace
from bot.model.character import Character
from bot.model.defenses import Defenses, Immunity
from bot.model.effect_template import Flag
from bot.parse.creature_types import merged
from bot.parse.skills import skill
from bot.rules.stats import totals
from bot.srd import monsters

KEYS = (
    "monster", "size", "creature_type", "subtypes", "alignment", "feats", "printed", "ranks", "defenses", "weapons",
    "effects",
)  # fmt: skip
_NEWLY_RULED = list(Immunity)[list(Immunity).index(Immunity.MIND_AFFECTING) :]
_NOW_A_POWER = ("splits when hit", "magic missile still hurts it")


def creature_of(stored: Character) -> Character | None:
    """Its name says which, or else its levels do. Its hit dice must bear that out."""
    renamed, _, hit_dice = stored.levels.text.rpartition(", ")
    listed = _listed(renamed or re.sub(r" [0-9]{1,3}$", "", stored.name)) if stored.npc or stored.summoned else None
    return listed if listed and listed.levels.text == hit_dice else None


def with_its_nature(stored: Character, listed: Character) -> Character:
    """Before its totals are split, so that none of them moves."""
    immune = tuple(each for each in listed.defenses.immune if each in _NEWLY_RULED)
    notes = tuple(each for each in stored.defenses.unapplied if not each.startswith(_NOW_A_POWER))
    gained = Defenses(immune=immune, turn_resistance=listed.defenses.turn_resistance)
    # A GM will have made a pixie invisible by hand.
    by_nature = () if stored.has_flag(Flag.UNSEEN) else listed.effects
    return replace(
        stored,
        effects=(*stored.effects, *by_nature)[: limits.EFFECTS],
        ranks=listed.ranks,
        monster=listed.monster,
        size=listed.size,
        creature_type=listed.creature_type,
        subtypes=listed.subtypes,
        alignment=listed.alignment,
        feats=listed.feats,
        printed=listed.printed,
        defenses=merged(replace(stored.defenses, unapplied=notes), gained),
        weapons=stored.weapons or listed.weapons,
    )


def with_its_figures(stored: Character) -> Character:
    row = monsters.index().exact(stored.monster)
    assert row
    figures = monsters.figures_of(row)
    stored = totals.entered(stored, base_attack=figures.get("base_attack"), grapple=figures.get("grapple"))
    skills = {skill(each): total for each, total in figures.get("skills", {}).items()}
    return totals.with_skills(stored, skills)


@lru_cache(maxsize=64)
def _listed(name: str) -> Character | None:
    row = monsters.index().exact(name)
    return monsters.find(row["name"]) if row and names.key(row["name"]) == names.key(name) else None
