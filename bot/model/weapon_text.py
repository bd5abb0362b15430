"""Attacks in words: as a line that reads back the same, and plainly, as they were understood."""

from bot.core import kinds, names
from bot.core.armory import properties, table
from bot.model.stats import SAVES
from bot.model.weapon import Attack, DamageDice, SaveForHalf, Weapon


def capitalized(name: str) -> str:
    return name[0].upper() + name[1:] if name[:1].isascii() and name else name


def in_sentence(name: str) -> str:
    """Mid-sentence, "Claw" loses its capital, and "Flame Tongue" keeps both."""
    return name[0].lower() + name[1:] if name[:1].isascii() and name[1:].islower() else name


def _amount(part: DamageDice) -> str:
    if not part.count:
        return str(part.bonus)
    return f"{part.count}d{part.sides}" + (f"{part.bonus:+}" if part.bonus else "")


def part_written(part: DamageDice) -> str:
    kind = part.kind
    if kind in kinds.ABILITY_DAMAGE or kind in kinds.ABILITY_DRAIN:
        kind = kind.capitalize()
    elif kind == kinds.NEGATIVE_LEVELS and _amount(part) == "1":
        kind = "negative level"
    return f"{_amount(part)} {kind}".rstrip()


def _threat(attack: Attack) -> str:
    return "20" if attack.threat == 20 else f"{attack.threat}–20"


def _save(save: SaveForHalf) -> str:
    return f"{SAVES[save.stat]} DC {save.dc} half"


def _parts(attack: Attack) -> tuple[DamageDice, ...]:
    return (attack.damage, *attack.extra) if attack.damage else attack.extra


def _kind(attack: Attack) -> str:
    return attack.damage.kind if attack.damage else ""


def _effects(attack: Attack) -> str:
    """The damage, with the critical figures after the first of it, and then the riders."""
    implied = properties.name_riders(attack.name, [part.kind for part in _parts(attack)])
    riders = ["poison"] * bool(attack.poison) + [rider for rider in attack.riders if rider not in implied]
    terms = [part_written(part) for part in _parts(attack)]
    usual_kind = table.usual_kind(attack.name, weaponless=attack.touch or bool(attack.save))
    if attack.damage and attack.damage.kind == usual_kind and kinds.is_weapon(usual_kind):
        terms[0] = _amount(attack.damage)
    if not terms and not (riders and attack.touch):
        terms = ["no damage"]
    first, *rest = terms + riders
    if attack.threat != 20 or table.usual_threat(attack.name, _kind(attack)) != 20:
        first += f"/{_threat(attack)}"
    if attack.multiplier != 2 or table.arm_named(attack.name).dealing(_kind(attack)).multiplier != 2:
        first += f"/×{attack.multiplier}"
    return " plus ".join([first, *rest])


def _remarks(attack: Attack) -> list[str]:
    """What the name would not tell a reader, or would tell wrongly."""
    arm = table.arm_named(attack.name).dealing(_kind(attack))
    implied = properties.name_qualities(attack.name) + (("area",) if attack.save and not attack.bonuses else ())
    remarks = [quality for quality in attack.qualities if quality not in implied]
    if attack.thrown and not (arm.held and not arm.projectile):
        remarks.append("thrown")
    if not attack.ranged and attack.two_handed != arm.two_handed:
        remarks.append("two-handed" if attack.two_handed else "one-handed")
    if attack.nonlethal or arm.nonlethal:
        remarks.append("nonlethal" if attack.nonlethal else "lethal")
    return [*remarks, _save(attack.save)] if attack.save else remarks


def _range(attack: Attack) -> str:
    return ("ranged" if attack.ranged else "melee") + (" touch" if attack.touch else "")


def _written(attack: Attack, name: str) -> str:
    words = [f"{attack.count} {table.plural(in_sentence(name))}" if attack.count > 1 else name]
    if attack.bonuses:
        words += ["/".join(f"{bonus:+}" for bonus in attack.bonuses), _range(attack)]
    return f"{' '.join(words)} ({', '.join([_effects(attack), *_remarks(attack)])})"


def attack_written(attack: Attack) -> str:
    """A poison is only named, as in a stat block."""
    return _written(attack, attack.name)


def weapon_written(weapon: Weapon) -> str:
    """Its Full Attack line. A `single` is a line of its own, which `strike_written` gives."""
    first, *rest = weapon.routine
    return " and ".join([attack_written(first), *(_written(attack, in_sentence(attack.name)) for attack in rest)])


def _damage_read(damage: DamageDice | None) -> list[str]:
    if damage is None:
        return []
    return [names.listed(damage.kind.split()) or "weapon damage of no stated type"]


def reading(attack: Attack) -> str:
    """All that was taken from the line or its name, other than the bonuses and the dice of its damage."""
    words = [_range(attack) if attack.bonuses else "no attack roll"]
    words += ["thrown"] * attack.thrown
    words += _damage_read(attack.damage) if _parts(attack) else ["no damage"]
    words += attack.qualities
    words += ["two-handed"] * attack.two_handed + ["nonlethal"] * attack.nonlethal
    if attack.bonuses and _parts(attack):
        words += [f"threat {_threat(attack)}", f"×{attack.multiplier}"]
    words += [("plus " if attack.damage else "") + part_written(part) for part in attack.extra]
    if attack.save:
        words.append(_save(attack.save))
    if attack.poison:
        words.append(f"poison DC {attack.poison.dc}")
    named = properties.abilities(attack.name) if attack.damage and table.arm_named(attack.name).held else ()
    applied = [each for each in attack.riders if any(each in ability for ability in named)]
    left = [each for each in attack.riders if each not in applied]
    said = [", ".join(words)] + [f"added for its name: {', '.join(applied)}"] * bool(applied)
    return "; ".join(said + [f"left to the GM: {', '.join(left)}"] * bool(left))
