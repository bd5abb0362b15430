"""What the `weapon` option means, for /attack and /odds attack."""

import re

from bot.core import limits, names
from bot.core.refusal import Refusal
from bot.model.character import Character
from bot.model.weapon import Weapon
from bot.parse.attacks import weapons as read_weapons
from bot.rules.character import saved_weapons
from bot.rules.stats import weapon_lines

WEAPON = "A saved weapon, or a whole line like Dagger +5 (1d4+2); default: the last used"
ATTACKER = "Who attacks (default: whoever is up, if yours, or else your active character)"
FULL = "Make a full attack, with every iterative and natural attack"
_HAS_FIGURES = re.compile(r"\d ?d ?\d|\w.*[+-] ?\d.*\(", re.IGNORECASE)
_PLUS_OR_RATING = re.compile(r"^\+ ?[0-9] |\((?:\+ ?[0-9]+ str|str \+?[0-9]+|thrown)\)$")


def chosen(attacker: Character, text: str | None) -> Weapon:
    if text is None:
        return saved_weapons.usual(attacker)
    saved = any(names.key(each.name) == names.key(text) for each in weapon_lines.of(attacker))
    if not saved and names.key(text) in ("unarmed", "unarmed strike") and not _has_a_fist(attacker):
        return weapon_lines.as_wielded(attacker, saved_weapons.worked_out(attacker, weapon_lines.UNARMED))
    if saved or not _HAS_FIGURES.search(names.key(text[: limits.ATTACK_LINE_LENGTH])):
        return saved_weapons.named(attacker, text)
    weapon, *others = read_weapons(text)
    if others:
        raise Refusal("That line has alternatives, parted by “or”. Give just one, or save them all with /weapon add.")
    return weapon_lines.as_wielded(attacker, weapon)


def to_save(wielder: Character, line: str) -> tuple[Weapon, ...]:
    """A name alone has its line worked out."""
    text = names.key(line[: limits.ATTACK_LINE_LENGTH])
    if not text or (re.search(r"[0-9(]", _PLUS_OR_RATING.sub("", text))):
        return read_weapons(line)
    return (saved_weapons.worked_out(wielder, line),)


def _has_a_fist(attacker: Character) -> bool:
    return any("unarmed" in names.key(each.name) for each in saved_weapons.choices(attacker))
