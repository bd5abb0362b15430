"""The weapon that a manoeuvre or a blow is made with."""

from contextlib import suppress

from bot.core.armory import table
from bot.core.refusal import Refusal
from bot.model.character import Character
from bot.model.weapon import Attack
from bot.rules.character import saved_weapons
from bot.rules.combat import openings
from bot.rules.stats import weapon_lines

_TRIPPING = (
    "bolas", "dire flail", "flail", "gnome hooked hammer", "guisarme", "halberd", "heavy flail", "kama", "scythe",
    "sickle", "spiked chain", "whip",
)  # fmt: skip
_DISARMING = {"sai": 4} | dict.fromkeys(
    ("dire flail", "flail", "heavy flail", "nunchaku", "ranseur", "spiked chain", "whip"), 2
)


def at_hand(character: Character) -> list[Attack]:
    """The one that they used last comes first."""
    lines = sorted(weapon_lines.of(character), key=lambda each: each.name != character.last_weapon)
    found: dict[str, Attack] = {}
    for attack in (each for line in lines for each in (line.single, *line.routine) if each and each.bonuses):
        if not openings.has_dropped(character, attack):
            found.setdefault(attack.name, attack)
    return list(found.values())


def in_melee(character: Character, named: str | None = None) -> Attack:
    if named:
        attack = saved_weapons.named(character, named).routine[0]
        if not attack.bonuses or openings.has_dropped(character, attack):
            raise Refusal(f"{character.name} cannot do that with {attack.name} now.")
        return attack
    return next((each for each in at_hand(character) if not each.ranged), None) or unarmed(character)


def unarmed(character: Character) -> Attack:
    if found := [each for each in at_hand(character) if is_unarmed(each)]:
        return found[0]
    return weapon_lines.as_wielded(character, saved_weapons.worked_out(character, weapon_lines.UNARMED)).routine[0]


def unarmed_if_known(character: Character) -> Attack | None:
    with suppress(Refusal):
        return unarmed(character)
    return None


def is_unarmed(attack: Attack) -> bool:
    return weapon_lines.is_unarmed(table.arm_named(attack.name))


def is_natural(attack: Attack) -> bool:
    return weapon_lines.is_natural(table.arm_named(attack.name))


def can_be_dropped(attack: Attack) -> bool:
    arm = table.arm_named(attack.name)
    return (arm.held or not (arm.listed or attack.touch)) and "gauntlet" not in arm.words


def can_trip(attack: Attack) -> bool:
    return _kind(attack) in _TRIPPING


def disarm_modifier(attack: Attack) -> int:
    if attack.ranged:
        return -4
    light = attack.light or table.arm_named(attack.name).light or is_natural(attack)
    return 4 * (attack.two_handed - light) + _DISARMING.get(_kind(attack), 0)


def _kind(attack: Attack) -> str:
    return table.arm_named(attack.name).counts_as
