"""Totals as people type them. Each is kept as the parts that the sheet knows, and a remainder."""

from collections.abc import Collection, Mapping
from typing import Any

from msgspec import structs

from bot.core.limits import SmallInt
from bot.core.value import Value, replace, taking_fields_of
from bot.model.character import Character
from bot.model.defenses import Trait
from bot.model.skills import Skill
from bot.model.stats import ArmorClass, Bonus, BonusType, Stat
from bot.rules.stats import sheet, skills
from bot.rules.stats.figures import Circumstances, is_known, knows_flat_footed, stat

_STATS = {"fort": Stat.FORT, "ref": Stat.REF, "will": Stat.WILL, "init": Stat.INIT, "heal_skill": Stat.HEAL}
_STATS |= {"base_attack": Stat.BASE_ATTACK, "grapple": Stat.GRAPPLE}
_TOUCH, _DENIED = Circumstances(touch=True), Circumstances(denied=True)


class Totals(Value, frozen=True, kw_only=True):
    """Named as their options are. None is unknown."""

    fort: SmallInt | None = None
    ref: SmallInt | None = None
    will: SmallInt | None = None
    init: SmallInt | None = None
    heal_skill: SmallInt | None = None
    base_attack: SmallInt | None = None
    grapple: SmallInt | None = None
    ac: ArmorClass | None = None


def of(character: Character) -> Totals:
    """The sheet's own figures, before effects and wounds."""
    plain = character.unaffected()
    figures = {name: stat(plain, key).value for name, key in _STATS.items() if is_known(plain, key)}
    return Totals(ac=armor_class(plain), **figures)


def armor_class(character: Character) -> ArmorClass | None:
    """All three as they stand, bar those that were never given."""
    if not is_known(character, Stat.AC):
        return None
    normal = stat(character, Stat.AC).value
    touch = stat(character, Stat.AC, _TOUCH).value if is_known(character, Stat.AC, touch=True) else None
    if not knows_flat_footed(character):
        return ArmorClass(normal, touch)
    return ArmorClass(normal, touch, normal if _is_alert(character) else stat(character, Stat.AC, _DENIED).value)


@taking_fields_of(Totals)
def entered(character: Character, **totals: Any) -> Character:
    """With these totals. The remainder of each is fixed here, and stacks with everything."""
    given = {_STATS.get(name, Stat.AC): total for name, total in totals.items() if total is not None}
    kept = tuple(each for each in character.remainders if each.stat not in given)
    plain = character.unaffected()
    for key, total in sorted(given.items()):  # Base attack comes before grapple, which is built on it.
        parts = replace(plain, remainders=kept)
        kept += _of_armor_class(parts, total) if key is Stat.AC else (Bonus(key, total - stat(parts, key).value),)
    return replace(character, remainders=tuple(sorted(kept, key=lambda each: each.stat)))


def of_skill(character: Character, skill: Skill) -> int:
    return stat(character.unaffected(), skill.stat, Circumstances(speciality=skill.speciality)).value


def with_skills(character: Character, given: Mapping[Skill, int]) -> Character:
    """With these skill totals."""
    bare = without_skills(character, given)
    rest = (Bonus(skill.stat, total - of_skill(bare, skill), only=skill.speciality) for skill, total in given.items())
    return replace(bare, remainders=tuple(sorted((*bare.remainders, *rest), key=lambda each: (each.stat, each.only))))


def without_skills(character: Character, dropped: Collection[Skill]) -> Character:
    """With no typed total for these, which are then worked out from their parts."""
    return replace(
        character,
        remainders=tuple(each for each in character.remainders if Skill(each.stat, each.only) not in dropped),
        craft_bonuses=tuple(each for each in character.craft_bonuses if Skill(Stat.CRAFT, each[0]) not in dropped),
    )


def edited(character: Character, **changes: Any) -> Character:
    """With new totals or other fields. A typed total stays as it is: a newly known part comes out of its remainder."""
    typed = {each.stat for each in character.remainders}
    held = structs.asdict(of(character)) if typed else {}
    totals = {name: total for name, total in held.items() if _STATS.get(name, Stat.AC) in typed}
    totals |= {name: changes.pop(name) for name in Totals.__struct_fields__ if name in changes}
    of_skills = {skill: of_skill(character, skill) for skill in skills.typed(character)}
    return entered(with_skills(replace(character, **changes), of_skills), **totals)


def _of_armor_class(parts: Character, ac: ArmorClass) -> tuple[Bonus, ...]:
    rest, gaps = ac.normal - stat(parts, Stat.AC).value, []
    if ac.touch is not None:
        gaps.append(Bonus(Stat.AC, rest - (ac.touch - stat(parts, Stat.AC, _TOUCH).value), BonusType.OTHER_ARMOR))
    if ac.flat_footed == ac.normal and _is_alert(parts):
        # With uncanny dodge the printed figure still holds Dexterity, which the stunned and the helpless do lose.
        gaps.append(Bonus(Stat.AC, 0, BonusType.OTHER_DODGE, Trait.UNCANNY_DODGE.value))
    elif ac.flat_footed is not None:
        gap = rest - (ac.flat_footed - stat(parts, Stat.AC, _DENIED).value)
        gaps.append(Bonus(Stat.AC, gap, BonusType.OTHER_DODGE))
    return Bonus(Stat.AC, rest - sum(each.amount for each in gaps)), *gaps


def _is_alert(character: Character) -> bool:
    """Whether flat-footed AC is shown as the normal one. A class does not overrule a lower figure that was typed."""
    held = [character.defenses, *(effect.defenses for effect in character.effects)]
    typed = [each for each in character.remainders if each.type is BonusType.OTHER_DODGE]
    if all(each.source == Trait.UNCANNY_DODGE for each in typed):
        held.append(sheet.defenses(character))
    return any(Trait.UNCANNY_DODGE in each.traits for each in held)
