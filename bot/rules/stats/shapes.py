"""The body that someone has taken, and its natural weapons."""

from functools import lru_cache

from bot.core import kinds
from bot.core.armory import table
from bot.core.value import replace
from bot.model.character import Character
from bot.model.effect_template import Flag
from bot.model.stats import Stat
from bot.model.weapon import Attack, Weapon
from bot.rules.stats import abilities, feats, figures, weapon_lines
from bot.rules.stats.figures import Circumstances
from bot.srd import monsters

LOOKS_ONLY = "looks only"  # A descriptor: the shape brings no scores and no special attacks.
_SECONDARY, _WITH_MULTIATTACK = -5, -2


def shape_of(character: Character) -> Character | None:
    """The listed creature whose body they have."""
    return next((listed(each.shape) for each in character.effects if each.shape), None)


def fighting_as(character: Character) -> Character:
    """Whose special attacks they have. Only with these types are all of them extraordinary, and so gained."""
    form = shape_of(character) if character.effects else None
    gained = form and form.creature_type in ("animal", "plant", "vermin")
    return form if form and gained and all(LOOKS_ONLY not in e.descriptors for e in character.effects) else character


def natural_weapons(character: Character) -> tuple[Weapon, ...]:
    """With their own base attack. Like any line they are before effects, the new Strength and size among those."""
    effect = next((each for each in character.effects if each.shape), None)
    if effect is None:
        return ()
    form, own = listed(effect.shape), body(character, melded=Flag.MELDED in effect.flags)
    lesser = _WITH_MULTIATTACK if feats.has_feat(character, "Multiattack") else _SECONDARY
    strength, dexterity = (abilities.score(character, each) or 0 for each in (Stat.STR, Stat.DEX))
    nimble = dexterity > strength and any(feats.has_feat(each, "Weapon Finesse") for each in (character, form))

    def wielded(attack: Attack, routine: list[Attack]) -> Attack:
        # Weapon Focus alone may set one primary weapon a point below another.
        secondary = attack.bonuses[0] < routine[0].bonuses[0] - 1
        sole = len(routine) == 1 and attack.count == 1
        told = attack.strength_halves if (abilities.modifier_of(form, Stat.STR) or 0) > 1 else None
        attack = replace(attack, finesse=nimble, strength_halves=told or (1 if secondary else 3 if sole else 2))
        hit, harm = (figures.stat(own, key, Circumstances(attack=attack)).value for key in (Stat.ATTACK, Stat.DAMAGE))
        if attack.damage and kinds.is_weapon(attack.damage.kind):
            attack = replace(attack, damage=replace(attack.damage, bonus=harm))
        if LOOKS_ONLY in effect.descriptors:
            attack = replace(attack, poison=None, extra=(), riders=())
        return replace(attack, bonuses=(hit + lesser * secondary,))

    found = []
    for weapon in weapon_lines.of(form) if figures.is_known(character, Stat.BASE_ATTACK) else ():
        if routine := [
            each for each in weapon.routine if each.bonuses and weapon_lines.is_natural(table.arm_named(each.name))
        ]:
            name = weapon.name if len(routine) == len(weapon.routine) else routine[0].name
            found.append(Weapon(name=name, routine=tuple(wielded(each, routine) for each in routine)))
    return tuple(found)


@lru_cache(maxsize=32)
def listed(name: str) -> Character:
    return monsters.find(name)


def body(character: Character, *, melded: bool) -> Character:
    return replace(character.unaffected(), items=() if melded else character.items)
