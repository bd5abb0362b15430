"""The weapons that a spell can go on. Until it has found one, its effect's `weapon` holds the words for the kind."""

import re
from collections.abc import Callable

from bot.core.armory.table import Arm, arm_named
from bot.core.refusal import Refusal
from bot.model.character import Character
from bot.model.effect_template import EffectTemplate
from bot.rules.character import saved_weapons
from bot.rules.stats import weapon_lines

_UNARMED = "unarmed strike"
_MADE, _PLAIN_WOOD = "a made weapon", "a plain club or quarterstaff"


def _is_made(arm: Arm) -> bool:
    return arm.held and arm.counts_as != _UNARMED


KINDS: dict[str, Callable[[Arm], bool]] = {
    "a natural weapon": lambda arm: not _is_made(arm),
    _MADE: _is_made,
    "a made melee weapon": lambda arm: _is_made(arm) and not arm.ranged,
    "a made weapon that cuts or pierces": lambda arm: _is_made(arm) and arm.kind != "bludgeoning",
    "a weapon that shoots": lambda arm: arm.projectile,
    _PLAIN_WOOD: lambda arm: arm.counts_as in ("club", "quarterstaff"),
}


def fits(effect: EffectTemplate, holder: Character, weapon: str) -> bool:
    """A weapon that is not listed is taken on trust. A monk's fists count both as natural and as manufactured."""
    kind, arm = effect.weapon, arm_named(weapon)
    if kind not in KINDS or not arm.listed:
        return True
    if kind == _MADE and arm.counts_as == _UNARMED:
        return bool(holder.levels.of("monk"))
    return KINDS[kind](arm) and not (kind == _PLAIN_WOOD and re.search(r"\+\d", weapon))


def is_unarmed(weapon: str) -> bool:
    return arm_named(weapon).counts_as == _UNARMED


def is_unplaced(effect: EffectTemplate) -> bool:
    return effect.needs_a_weapon and (not effect.weapon or effect.weapon in KINDS)


def named(effect: EffectTemplate, holder: Character, text: str) -> str:
    weapon = saved_weapons.named(holder, text).routine[0].name
    if not fits(effect, holder, weapon):
        raise Refusal(f"{effect.name} is for {effect.weapon}, which {weapon} is not.")
    return weapon


def candidates(effect: EffectTemplate, holder: Character) -> list[str]:
    """Those of theirs that it fits, the usual one first."""
    held = weapon_lines.of(holder)
    lines = (saved_weapons.usual(holder), *held) if held else ()
    return [each for each in dict.fromkeys(line.routine[0].name for line in lines) if fits(effect, holder, each)]
