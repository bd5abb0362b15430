"""A figure from its parts: gathered from every provider, filtered by the circumstances, and stacked once."""

from collections.abc import Iterator
from functools import lru_cache

from bot.core import kinds
from bot.core.armory import table
from bot.core.refusal import Refusal
from bot.core.value import Value, replace
from bot.model.character import Character
from bot.model.effect_template import Flag
from bot.model.skills import EVERY_SKILL, SKILLS, Skill
from bot.model.stats import CHECK_OF, OF_THE_ATTACK, SAVES, Bonus, BonusType, Stat, When
from bot.model.weapon import Attack
from bot.rules.stats import abilities, base_attack, cache_keys, creature, sheet, skills, stacking, worn
from bot.rules.stats.stacking import Breakdown

_KEY_ABILITY = {
    Stat.FORT: Stat.CON,
    Stat.REF: Stat.DEX,
    Stat.WILL: Stat.WIS,
    Stat.INIT: Stat.DEX,
    Stat.GRAPPLE: Stat.STR,
    **{skill: rule.ability for skill, rule in SKILLS.items()},
    **{check: ability for ability, check in CHECK_OF.items()},
    Stat.AC: Stat.DEX,
    Stat.ATTACK: Stat.STR,
    Stat.DAMAGE: Stat.STR,
}
_NOT_D20S = (Stat.AC, Stat.BASE_ATTACK, Stat.CASTER_LEVEL, Stat.DAMAGE, Stat.MISS_CHANCE)
_BY_SIZE = (Stat.AC, Stat.ATTACK, Stat.GRAPPLE, Stat.HIDE)
_NOT_AGAINST_TOUCH = frozenset(
    map(BonusType, ("armor", "shield", "natural", "natural_enhancement", "enhancement", "other_armor"))
)
_HELPLESS_IN_MELEE = -4
_OF_THE_BODY = (Stat.GRAPPLE, Stat.STR_CHECK, Stat.DEX_CHECK)  # The paralysed make them with a score of 0.


class Circumstances(Value, frozen=True, kw_only=True):
    attack: Attack | None = None  # The one that is made or, for AC, that has to be turned.
    touch: bool = False
    denied: bool = False  # Their Dexterity bonus to AC.
    helpless: bool = False
    against: tuple[str, ...] = ()  # The descriptors of what is resisted, and of the creature on the other side.
    speciality: str = ""  # Of Craft, Perform or Profession.
    stated: int | None = None  # A total from an attack line or an option, which stands in for the sheet's own.
    extra: tuple[Bonus, ...] = ()
    wounds: int = 0


PLAIN = Circumstances()


def stat(character: Character, key: Stat, at: Circumstances = PLAIN) -> Breakdown:
    return _stat(cache_keys.sheet_of(character), key, at)


@lru_cache(maxsize=512)
def _stat(character: Character, key: Stat, at: Circumstances) -> Breakdown:
    reaching = stacking.REACHED_BY.get(key) or (key,)

    def applies(bonus: Bonus) -> bool:
        return (
            bonus.stat in reaching
            and (bonus.when is None or _holds(bonus.when, at))
            and (not bonus.only or bonus.only == _weapon_or_speciality(at))
            and not _is_lost(bonus, at)
        )

    stated = at.stated
    if key is Stat.CRAFT and stated is None:
        stated = dict(character.craft_bonuses).get(at.speciality)
    elif key is Stat.CRAFT:
        character = replace(character, effects=())  # A job's days of work outlast any spell.
    ability, ability_change = _from_ability(character, key, at)
    features, feature_changes = _from_features(character, key, at)
    parts = [*filter(applies, (*_sheet_parts(character, reaching, at), *features)), *ability]
    # No total has in it what counts only against some.
    own = [each for each in parts if not _is_limited(each)]
    changes = _against_some(parts) if at.against else []
    if stated is None:
        own += (
            each for each in character.remainders if each.stat is key and each.only == at.speciality and applies(each)
        )
    else:
        own.append(Bonus(key, stated - stacking.stacked(own, ()).base))
    if character.effects:
        changes += stacking.of_effects(character, applies, at.attack.name if at.attack else None)
    changes += (*ability_change, *filter(applies, feature_changes), *_from_their_state(character, key, at), *at.extra)
    return stacking.stacked(own, changes, 0 if key in _NOT_D20S else at.wounds)


def limited(character: Character, key: Stat) -> list[Bonus]:
    """The sheet's bonuses to it that count only against some."""
    found = sheet.bonuses(character, stacking.REACHED_BY.get(key) or (key,))
    return list(filter(_is_limited, found))


def is_known(character: Character, key: Stat, *, touch: bool = False, speciality: str = "") -> bool:
    if key in SAVES or key is Stat.AC:
        if character.built and remainder(character, key) is None:
            return True
        return remainder(character, key, BonusType.OTHER_ARMOR if touch else BonusType.UNTYPED) is not None
    if key in EVERY_SKILL:
        return skills.is_known(character, Skill(key, speciality))
    if key is Stat.BASE_ATTACK:
        return base_attack.own(character) is not None
    if key is Stat.GRAPPLE or key in CHECK_OF.values():
        has_parts = _KEY_ABILITY[key] in dict(character.abilities)
        has_parts &= key is not Stat.GRAPPLE or is_known(character, Stat.BASE_ATTACK)
        return has_parts or remainder(character, key) is not None
    return True


def knows_flat_footed(character: Character) -> bool:
    """Where a typed AC came without that figure, the normal one stands in."""
    return remainder(character, Stat.AC) is None or remainder(character, Stat.AC, BonusType.OTHER_DODGE) is not None


def require(character: Character, key: Stat, speciality: str = "") -> None:
    if is_known(character, key, speciality=speciality):
        return
    name, option = SAVES.get(key, key.replace("_", " ")), str(key)
    if key in EVERY_SKILL:
        name, option = Skill(key, speciality).name, "skills"
    elif key in CHECK_OF.values():
        option = "abilities"
    elif key is Stat.GRAPPLE:
        option = "base_attack and abilities"
    raise Refusal(f"{character.name}'s {name} is unknown. Set {option} with /character edit.")


def remainder(character: Character, key: Stat, kind: BonusType = BonusType.UNTYPED) -> int | None:
    for each in character.remainders:
        if each.stat is key and each.type is kind:
            return each.amount
    return None


def _weapon_or_speciality(at: Circumstances) -> str:
    return table.arm_named(at.attack.name).counts_as if at.attack else at.speciality


def _is_limited(bonus: Bonus) -> bool:
    return bonus.when is not None and bonus.when not in OF_THE_ATTACK


def _holds(when: When, at: Circumstances) -> bool:
    if when in (When.MELEE, When.RANGED):
        return at.attack is not None and at.attack.ranged == (when is When.RANGED)
    if when is When.THROWN:
        return at.attack is not None and at.attack.thrown
    return when in at.against


def _against_some(parts: list[Bonus]) -> list[Bonus]:
    """One source counts once, as for a foe who is two of a ranger's favoured enemies."""
    best = {(b.source, b.type): b for b in sorted(filter(_is_limited, parts), key=lambda each: each.amount)}
    ranked = [each for each in parts if each.source == "trap sense"]  # Two classes' add up.
    return [each for each in best.values() if each not in ranked] + ranked


def _is_lost(bonus: Bonus, at: Circumstances) -> bool:
    """Touch and flat-footed AC are filters on type. A penalty is never lost, but a remainder may be below 0."""
    if bonus.stat is not Stat.AC or (bonus.amount < 0 and not bonus.type.startswith("other")):
        return False
    return (at.touch and bonus.type in _NOT_AGAINST_TOUCH) or (
        at.denied and bonus.type in (BonusType.DODGE, BonusType.OTHER_DODGE)
    )


def _sheet_parts(character: Character, reaching: tuple[Stat, ...], at: Circumstances) -> Iterator[Bonus]:
    key = reaching[0]
    if key in (Stat.ATTACK, Stat.GRAPPLE):
        yield Bonus(key, base_attack.own(character) or 0, source="base attack")
    elif key is Stat.AC:
        yield Bonus(key, 10, source="base")
    elif key in SKILLS:
        yield from skills.parts(character, Skill(key, at.speciality))
    if key in _BY_SIZE:
        yield Bonus(key, sheet.size_modifier(key, creature.own_size(character)), source="size")
    yield from sheet.bonuses(character, reaching)
    yield from character.printed
    if key is Stat.AC:
        yield Bonus(key, character.armor, BonusType.ARMOR, "armor")
    elif at.attack and key in (Stat.ATTACK, Stat.DAMAGE):
        plus = at.attack.enhancement or int(at.attack.masterwork and key is Stat.ATTACK)
        yield Bonus(key, plus, BonusType.ENHANCEMENT, at.attack.name)


def _from_features(character: Character, key: Stat, at: Circumstances) -> tuple[list[Bonus], list[Bonus]]:
    """Divine grace and its like on the sheet's own scores, and how far they have moved."""
    now = list(sheet.from_scores(character, key, helpless=at.helpless))
    if not (now or at.helpless) or not (character.effects or character.health.losses or at.helpless):
        return now, []
    own = list(sheet.from_scores(character.unaffected(), key))
    amounts = {each.source: each.amount for each in now}
    return own, [replace(each, amount=amounts.get(each.source, 0) - each.amount) for each in own]


def strength_halves(attack: Attack) -> int:
    """Its share of a Strength bonus to damage."""
    if attack.strength_halves is not None:
        return attack.strength_halves
    if attack.ranged and not attack.thrown:
        return 0
    return 3 if attack.two_handed else 2


def _from_ability(character: Character, key: Stat, at: Circumstances) -> tuple[list[Bonus], list[Bonus]]:
    """The sheet's own modifier, if the score is known, and how far it has moved."""
    ability, halves, most = _KEY_ABILITY.get(key), 2, None
    if at.attack and key is Stat.ATTACK and (at.attack.ranged or at.attack.finesse):
        ability = Stat.DEX
    elif at.attack and key is Stat.DAMAGE:
        halves, most = strength_halves(at.attack), at.attack.strength_rating
    elif key is Stat.AC:
        most = worn.outfit(character).max_dex
    if ability is None or not halves:
        return [], []
    score, shift = abilities.own_score(character, ability), abilities.modifier_shift(character, ability)
    if score is None:
        shift += abilities.item_shift(character, ability)
    frozen = at.helpless and key in (Stat.AC, Stat.REF)
    frozen |= key in _OF_THE_BODY and score is not None and character.has_flag(Flag.HELPLESS)
    if score is None and not (shift or frozen):
        return [], []
    if score is not None:
        was = abilities.modifier(score)
    elif ability is Stat.DEX:
        was = remainder(character, Stat.AC, BonusType.OTHER_DODGE) or 0
    else:
        was = max(0, -shift)  # An unknown Strength is taken to give a bonus.

    def counted(modifier: int) -> int:
        if key is Stat.AC and at.denied:
            return min(0, modifier)
        modifier = modifier if most is None else min(modifier, most)
        return modifier * halves // 2 if modifier > 0 else modifier

    now, name = abilities.modifier(0) if frozen else was + shift, ability.capitalize()
    kept = was if at.denied and not knows_flat_footed(character) else counted(was)
    own = [] if score is None else [Bonus(key, kept, BonusType.ABILITY, name)]
    return own, [Bonus(key, counted(now) - counted(was), BonusType.ABILITY, name)]


def _from_their_state(character: Character, key: Stat, at: Circumstances) -> Iterator[Bonus]:
    if character.health.losses and key in _KEY_ABILITY and key not in _NOT_D20S:
        yield Bonus(key, -character.health.lost(kinds.NEGATIVE_LEVELS), source=kinds.NEGATIVE_LEVELS)
    if character.effects and key in _BY_SIZE:
        was, now = (sheet.size_modifier(key, size(character)) for size in (creature.own_size, creature.size_of))
        yield Bonus(key, now - was, source="size")
    if character.effects and key in (Stat.ATTACK, Stat.GRAPPLE):
        yield Bonus(key, (base_attack.of(character) or 0) - (base_attack.own(character) or 0), source="base attack")
    if key is Stat.AC and at.helpless and _holds(When.MELEE, at):
        # What takes both Dexterity and AC against melee, as a pin does, is this penalty by another name.
        holds = (each for effect in character.effects if Flag.NO_DEX in effect.flags for each in effect.modifiers)
        held = min([0, *(each.amount for each in holds if each.stat is Stat.AC and each.when is When.MELEE)])
        yield Bonus(key, min(0, _HELPLESS_IN_MELEE - held), source="helpless")
