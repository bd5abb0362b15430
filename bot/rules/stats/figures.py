"""A figure from its parts: gathered from every provider, filtered by the circumstances, and stacked once."""

from collections.abc import Iterator

from bot.core import kinds
from bot.core.refusal import Refusal
from bot.core.value import Value, replace
from bot.model.character import Character
from bot.model.effect_template import Flag
from bot.model.stats import SAVES, Bonus, BonusType, Size, Stat, When
from bot.model.weapon import Attack
from bot.rules.stats import abilities, stacking
from bot.rules.stats.stacking import Breakdown

_KEY_ABILITY = {
    Stat.FORT: Stat.CON,
    Stat.REF: Stat.DEX,
    Stat.WILL: Stat.WIS,
    Stat.INIT: Stat.DEX,
    Stat.HEAL: Stat.WIS,
    Stat.CRAFT: Stat.INT,
    Stat.AC: Stat.DEX,
    Stat.ATTACK: Stat.STR,
    Stat.DAMAGE: Stat.STR,
}
_NOT_D20S = (Stat.AC, Stat.DAMAGE, Stat.MISS_CHANCE)
_SIZE_MODIFIER = dict(zip(Size, (8, 4, 2, 1, 0, -1, -2, -4, -8), strict=True))
_NOT_AGAINST_TOUCH = frozenset(
    map(BonusType, ("armor", "shield", "natural", "natural_enhancement", "enhancement", "other_armor"))
)
_HELPLESS_IN_MELEE = -4


class Circumstances(Value, frozen=True, kw_only=True):
    attack: Attack | None = None  # The one that is made or, for AC, that has to be turned.
    touch: bool = False
    denied: bool = False  # Their Dexterity bonus to AC.
    helpless: bool = False
    against: tuple[str, ...] = ()  # The descriptors of what is being resisted.
    stated: int | None = None  # A total from an attack line or an option, which stands in for the sheet's own.
    extra: tuple[Bonus, ...] = ()
    wounds: int = 0


PLAIN = Circumstances()


def stat(character: Character, key: Stat, at: Circumstances = PLAIN) -> Breakdown:
    reaching = stacking.REACHED_BY.get(key) or (key,)

    def applies(bonus: Bonus) -> bool:
        return bonus.stat in reaching and (bonus.when is None or _holds(bonus.when, at)) and not _is_lost(bonus, at)

    ability, ability_change = _from_ability(character, key, at)
    own = [*filter(applies, _sheet_parts(character, key, at)), *ability]
    if at.stated is None:
        own += filter(applies, character.remainders)
    else:
        own.append(Bonus(key, at.stated - stacking.stacked(own, ()).base))
    changes = []
    # Days of work outlast any spell, so only what lasts reaches Craft.
    if character.effects and key is not Stat.CRAFT:
        changes = stacking.of_effects(character, applies, at.attack.name if at.attack else None)
    changes += (*ability_change, *_from_their_state(character, key, at), *at.extra)
    return stacking.stacked(own, changes, 0 if key in _NOT_D20S else at.wounds)


def is_known(character: Character, key: Stat, *, touch: bool = False) -> bool:
    if key not in SAVES and key is not Stat.AC:
        return True
    return remainder(character, key, BonusType.OTHER_ARMOR if touch else BonusType.UNTYPED) is not None


def knows_flat_footed(character: Character) -> bool:
    """Where a typed AC came without that figure, the normal one stands in."""
    return remainder(character, Stat.AC) is None or remainder(character, Stat.AC, BonusType.OTHER_DODGE) is not None


def require(character: Character, key: Stat) -> None:
    if not is_known(character, key):
        raise Refusal(f"{character.name}'s {SAVES.get(key, key)} is unknown. Set {key} with /character edit.")


def remainder(character: Character, key: Stat, kind: BonusType = BonusType.UNTYPED) -> int | None:
    return next((each.amount for each in character.remainders if each.stat is key and each.type is kind), None)


def _holds(when: When, at: Circumstances) -> bool:
    if when in (When.MELEE, When.RANGED):
        return at.attack is not None and at.attack.ranged == (when is When.RANGED)
    return when in at.against


def _is_lost(bonus: Bonus, at: Circumstances) -> bool:
    """Touch and flat-footed AC are filters on type. A penalty is never lost, but a remainder may be below 0."""
    if bonus.stat is not Stat.AC or (bonus.amount < 0 and not bonus.type.startswith("other")):
        return False
    return (at.touch and bonus.type in _NOT_AGAINST_TOUCH) or (
        at.denied and bonus.type in (BonusType.DODGE, BonusType.OTHER_DODGE)
    )


def _sheet_parts(character: Character, key: Stat, at: Circumstances) -> Iterator[Bonus]:
    if character.size and key in (Stat.AC, Stat.ATTACK):
        yield Bonus(key, _SIZE_MODIFIER[character.size], BonusType.UNTYPED, "size")
    yield from character.printed
    if key is Stat.AC:
        yield Bonus(key, character.armor, BonusType.ARMOR, "armor")
    elif at.attack and key in (Stat.ATTACK, Stat.DAMAGE):
        plus = at.attack.enhancement or int(at.attack.masterwork and key is Stat.ATTACK)
        yield Bonus(key, plus, BonusType.ENHANCEMENT, at.attack.name)


def _from_ability(character: Character, key: Stat, at: Circumstances) -> tuple[list[Bonus], list[Bonus]]:
    """The sheet's own modifier, if the score is known, and how far it has moved."""
    ability = _KEY_ABILITY.get(key)
    if at.attack and at.attack.ranged and key in (Stat.ATTACK, Stat.DAMAGE):
        ability = Stat.DEX if key is Stat.ATTACK else Stat.STR if at.attack.thrown else None
    if ability is None:
        return [], []
    subject = replace(character, effects=()) if key is Stat.CRAFT else character
    score, shift = dict(character.abilities).get(ability), abilities.modifier_shift(subject, ability)
    frozen = at.helpless and key in (Stat.AC, Stat.REF)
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
        two_handed = key is Stat.DAMAGE and at.attack is not None and at.attack.two_handed
        return modifier + max(0, modifier) // 2 * two_handed

    now, name = abilities.modifier(0) if frozen else was + shift, ability.capitalize()
    kept = was if at.denied and not knows_flat_footed(character) else counted(was)
    own = [] if score is None else [Bonus(key, kept, BonusType.ABILITY, name)]
    return own, [Bonus(key, counted(now) - counted(was), BonusType.ABILITY, name)]


def _from_their_state(character: Character, key: Stat, at: Circumstances) -> Iterator[Bonus]:
    if character.health.losses and key in _KEY_ABILITY and key not in _NOT_D20S:
        yield Bonus(key, -character.health.lost(kinds.NEGATIVE_LEVELS), source=kinds.NEGATIVE_LEVELS)
    if key is Stat.AC and at.helpless and _holds(When.MELEE, at):
        # What takes both Dexterity and AC against melee, as a pin does, is this penalty by another name.
        holds = (each for effect in character.effects if Flag.NO_DEX in effect.flags for each in effect.modifiers)
        held = min([0, *(each.amount for each in holds if each.stat is Stat.AC and each.when is When.MELEE)])
        yield Bonus(key, min(0, _HELPLESS_IN_MELEE - held), source="helpless")
