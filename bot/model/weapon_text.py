"""Attacks in words: as a line that reads back the same, and plainly, as they were understood."""

from bot.core import kinds, names
from bot.core.armory import properties, table
from bot.model.stats import SAVES
from bot.model.weapon import Part, SaveForHalf, Strike, Weapon


def capitalized(name: str) -> str:
    return name[0].upper() + name[1:] if name[:1].isascii() and name else name


def in_sentence(name: str) -> str:
    """Mid-sentence, "Claw" loses its capital, and "Flame Tongue" keeps both."""
    return name[0].lower() + name[1:] if name[:1].isascii() and name[1:].islower() else name


def _amount(part: Part) -> str:
    if not part.count:
        return str(part.bonus)
    return f"{part.count}d{part.sides}" + (f"{part.bonus:+}" if part.bonus else "")


def part_written(part: Part) -> str:
    kind = part.kind
    if kind in kinds.ABILITY_DAMAGE or kind in kinds.ABILITY_DRAIN:
        kind = kind.capitalize()
    elif kind == kinds.NEGATIVE_LEVELS and _amount(part) == "1":
        kind = "negative level"
    return f"{_amount(part)} {kind}".rstrip()


def _threat(strike: Strike) -> str:
    return "20" if strike.threat == 20 else f"{strike.threat}–20"


def _save(save: SaveForHalf) -> str:
    return f"{SAVES[save.stat]} DC {save.dc} half"


def _parts(strike: Strike) -> tuple[Part, ...]:
    return (strike.damage, *strike.extra) if strike.damage else strike.extra


def _kind(strike: Strike) -> str:
    return strike.damage.kind if strike.damage else ""


def _effects(strike: Strike) -> str:
    """The damage, with the critical figures after the first of it, and then the riders."""
    implied = properties.name_riders(strike.name, [part.kind for part in _parts(strike)])
    riders = ["poison"] * bool(strike.poison) + [rider for rider in strike.riders if rider not in implied]
    terms = [part_written(part) for part in _parts(strike)]
    usual_kind = table.usual_kind(strike.name, weaponless=strike.touch or bool(strike.save))
    if strike.damage and strike.damage.kind == usual_kind and kinds.is_weapon(usual_kind):
        terms[0] = _amount(strike.damage)
    if not terms and not (riders and strike.touch):
        terms = ["no damage"]
    first, *rest = terms + riders
    if strike.threat != 20 or table.usual_threat(strike.name, _kind(strike)) != 20:
        first += f"/{_threat(strike)}"
    if strike.multiplier != 2 or table.arm_named(strike.name).dealing(_kind(strike)).multiplier != 2:
        first += f"/×{strike.multiplier}"
    return " plus ".join([first, *rest])


def _remarks(strike: Strike) -> list[str]:
    """What the name would not tell a reader, or would tell wrongly."""
    arm = table.arm_named(strike.name).dealing(_kind(strike))
    implied = properties.name_qualities(strike.name) + (("area",) if strike.save and not strike.bonuses else ())
    remarks = [quality for quality in strike.qualities if quality not in implied]
    if strike.thrown and not (arm.held and not arm.projectile):
        remarks.append("thrown")
    if not strike.ranged and strike.two_handed != arm.two_handed:
        remarks.append("two-handed" if strike.two_handed else "one-handed")
    if strike.nonlethal or arm.nonlethal:
        remarks.append("nonlethal" if strike.nonlethal else "lethal")
    return [*remarks, _save(strike.save)] if strike.save else remarks


def _range(strike: Strike) -> str:
    return ("ranged" if strike.ranged else "melee") + (" touch" if strike.touch else "")


def _written(strike: Strike, name: str) -> str:
    words = [f"{strike.count} {table.plural(in_sentence(name))}" if strike.count > 1 else name]
    if strike.bonuses:
        words += ["/".join(f"{bonus:+}" for bonus in strike.bonuses), _range(strike)]
    return f"{' '.join(words)} ({', '.join([_effects(strike), *_remarks(strike)])})"


def strike_written(strike: Strike) -> str:
    """A poison is only named, as in a stat block."""
    return _written(strike, strike.name)


def weapon_written(weapon: Weapon) -> str:
    """Its Full Attack line. A `single` is a line of its own, which `strike_written` gives."""
    first, *rest = weapon.routine
    return " and ".join([strike_written(first), *(_written(strike, in_sentence(strike.name)) for strike in rest)])


def _damage_read(damage: Part | None) -> list[str]:
    if damage is None:
        return []
    return [names.listed(damage.kind.split()) or "weapon damage of no stated type"]


def reading(strike: Strike) -> str:
    """All that was taken from the line or its name, other than the bonuses and the dice of its damage."""
    words = [_range(strike) if strike.bonuses else "no attack roll"]
    words += ["thrown"] * strike.thrown
    words += _damage_read(strike.damage) if _parts(strike) else ["no damage"]
    words += strike.qualities
    words += ["two-handed"] * strike.two_handed + ["nonlethal"] * strike.nonlethal
    if strike.bonuses and _parts(strike):
        words += [f"threat {_threat(strike)}", f"×{strike.multiplier}"]
    words += [("plus " if strike.damage else "") + part_written(part) for part in strike.extra]
    if strike.save:
        words.append(_save(strike.save))
    if strike.poison:
        words.append(f"poison DC {strike.poison.dc}")
    return ", ".join(words) + (f"; left to the GM: {', '.join(strike.riders)}" if strike.riders else "")
