"""Totals as people type them. Each is kept as the parts that the sheet knows, and a remainder."""

from typing import Any

from msgspec import structs

from bot.core.limits import SmallInt
from bot.core.value import Value, replace, taking_fields_of
from bot.model.character import Character
from bot.model.defenses import Trait
from bot.model.health import Health
from bot.model.stats import ArmorClass, Bonus, BonusType, Stat
from bot.rules.stats.figures import Circumstances, is_known, remainder, stat

_STATS = {"fort": Stat.FORT, "ref": Stat.REF, "will": Stat.WILL, "init": Stat.INIT, "heal_skill": Stat.HEAL}
_TOUCH, _DENIED = Circumstances(touch=True), Circumstances(denied=True)


class Totals(Value, frozen=True, kw_only=True):
    """Named as their options are. None is unknown."""

    fort: SmallInt | None = None
    ref: SmallInt | None = None
    will: SmallInt | None = None
    init: SmallInt | None = None
    heal_skill: SmallInt | None = None
    ac: ArmorClass | None = None


def of(character: Character) -> Totals:
    """The sheet's own figures, before effects and wounds."""
    plain = _plain(character)
    figures = {name: stat(plain, key).value for name, key in _STATS.items() if is_known(plain, key)}
    return Totals(ac=armor_class(plain), **figures)


def armor_class(character: Character) -> ArmorClass | None:
    """All three as they stand, bar those that were never given."""
    if not is_known(character, Stat.AC):
        return None
    normal = stat(character, Stat.AC).value
    touch = stat(character, Stat.AC, _TOUCH).value if is_known(character, Stat.AC, touch=True) else None
    if remainder(character, Stat.AC, BonusType.OTHER_DODGE) is None:
        return ArmorClass(normal, touch)
    return ArmorClass(normal, touch, normal if _is_alert(character) else stat(character, Stat.AC, _DENIED).value)


@taking_fields_of(Totals)
def entered(character: Character, **totals: Any) -> Character:
    """With these totals. The remainder of each is fixed here, and stacks with everything."""
    given = {_STATS.get(name, Stat.AC): total for name, total in totals.items() if total is not None}
    kept = tuple(each for each in character.remainders if each.stat not in given)
    parts = replace(_plain(character), remainders=())
    for key, total in given.items():
        kept += _of_armor_class(parts, total) if key is Stat.AC else (Bonus(key, total - stat(parts, key).value),)
    return replace(character, remainders=tuple(sorted(kept, key=lambda each: each.stat)))


def edited(character: Character, **changes: Any) -> Character:
    """With new totals or other fields. A part that is learnt of comes out of the remainder, and the total stays."""
    typed = {each.stat for each in character.remainders}
    totals = {
        name: total for name, total in structs.asdict(of(character)).items() if _STATS.get(name, Stat.AC) in typed
    }
    totals |= {name: changes.pop(name) for name in Totals.__struct_fields__ if name in changes}
    return entered(replace(character, **changes), **totals)


def _of_armor_class(parts: Character, ac: ArmorClass) -> tuple[Bonus, ...]:
    rest, gaps = ac.normal - stat(parts, Stat.AC).value, {}
    if ac.touch is not None:
        gaps[BonusType.OTHER_ARMOR] = rest - (ac.touch - stat(parts, Stat.AC, _TOUCH).value)
    if ac.flat_footed is not None:
        # With uncanny dodge the printed figure still holds Dexterity, which the stunned and the helpless do lose.
        kept_it = _is_alert(parts) and ac.flat_footed == ac.normal
        gaps[BonusType.OTHER_DODGE] = 0 if kept_it else rest - (ac.flat_footed - stat(parts, Stat.AC, _DENIED).value)
    return Bonus(Stat.AC, rest - sum(gaps.values())), *(Bonus(Stat.AC, gap, kind) for kind, gap in gaps.items())


def _is_alert(character: Character) -> bool:
    held = (character.defenses, *(effect.defenses for effect in character.effects))
    return any(Trait.UNCANNY_DODGE in each.traits for each in held)


def _plain(character: Character) -> Character:
    return replace(character, effects=(), health=Health())
