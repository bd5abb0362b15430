"""Attack lines: worked out from a weapon's name and the sheet, or typed and then kept in step with it."""

from functools import lru_cache

from bot.core import kinds, limits, names
from bot.core.armory import properties, sizes, specific, table
from bot.core.armory.table import Arm
from bot.core.value import replace
from bot.model.character import Character
from bot.model.effect_template import Flag
from bot.model.health import Health
from bot.model.item import Hands, Item
from bot.model.stats import Bonus, BonusType, Stat
from bot.model.weapon import Attack, DamageDice, Weapon
from bot.parse.attacks.stated import Stated, completed
from bot.rules.stats import (
    abilities,
    base_attack,
    cache_keys,
    classes,
    creature,
    feats,
    proficiency,
    shapes,
    sheet,
    worn,
)
from bot.rules.stats.figures import Circumstances, stat
from bot.rules.stats.stacking import Breakdown

UNARMED = "Unarmed strike"
_MONK_DICE = ((1, 6), (1, 8), (1, 10), (2, 6), (2, 8), (2, 10))
_KI = ("magic", "lawful", "adamantine")
_BASHING_SIZES = 2
THROWN = " (thrown)"


def of(character: Character) -> tuple[Weapon, ...]:
    """All their lines as they stand now: saved, of what they wield, of what else they own, and unarmed."""
    if not (character.weapons or character.items or character.built or shapes.shape_of(character)):
        return ()
    return _of(replace(cache_keys.sheet_of(character), health=Health()))


@lru_cache(maxsize=128)
def _of(character: Character) -> tuple[Weapon, ...]:
    natural = shapes.natural_weapons(character)
    if character.has_flag(Flag.MELDED):
        return natural
    found = {}
    for saved in character.weapons:
        fresh = worked_out(character, saved.name) if saved.worked_out else None
        found[names.key(saved.name)] = as_wielded(character, fresh or saved)
    owned = [each for each in sorted(character.items, key=_readiness) if is_a_weapon(each.item)]
    lines = [worked_out(character, each.item, each.hands) for each in owned]
    lines += (worked_out(character, each.item + THROWN) for each in owned if _can_be_thrown(character, each))
    shield = worn.outfit(character).shield
    if shield and properties.says(shield.name, "bashing"):
        lines.append(worked_out(character, shield.name))
    if character.built or character.levels.of("monk"):
        wielded = sum(each.equipped for each in owned)
        lines.insert(wielded if character.levels.of("monk") else len(lines), worked_out(character, UNARMED))
    for line in filter(None, lines):
        found.setdefault(names.key(line.name), as_wielded(character, line))
    return (*found.values(), *(each for each in natural if names.key(each.name) not in found))


def _can_be_thrown(character: Character, item: Item) -> bool:
    arm, made = table.arm_named(item.item), specific.described(item.item, worn.wearer(character).words)
    return arm.throwable or (not arm.ranged and properties.says(made, "throwing"))


def _readiness(item: Item) -> tuple[bool, bool]:
    return not item.equipped, item.hands is Hands.OFF


@lru_cache(maxsize=512)
def is_a_weapon(name: str) -> bool:
    only_worn = worn.armor_named(name) or (worn.magic_row(name) and not specific.named(name))
    return bool(table.arm_named(name).group) and not only_worn


def lacking(character: Character, name: str) -> list[str]:
    """The options of /character edit without which that weapon's line cannot be worked out."""
    arm = table.arm_named(name)
    needed = {Stat.STR, Stat.DEX} if arm.ranged or THROWN in name else {Stat.STR}
    options = ["levels or base_attack"] if base_attack.own(character) is None else []
    return options if needed <= dict(character.abilities).keys() else [*options, "abilities"]


def worked_out(character: Character, name: str, hands: Hands | None = None) -> Weapon | None:
    """On the sheet's own figures. None for what is no listed weapon, or where a part is unknown."""
    arm = table.arm_named(name)
    if not arm.group or lacking(character, name):
        return None
    own = character.unaffected()
    made = specific.described(name, worn.wearer(own).words)
    bashing = properties.says(name, "bashing")
    if worn.armor_named(name):  # A shield's enhancement is to AC alone.
        made = f"{'bashing ' * bashing}{arm.name}"
    stated = Stated(name=_short(made), bonuses=(0,), thrown=name.endswith(THROWN))
    stated.two_handed = arm.two_handed or (not arm.light and (hands is Hands.TWO or _needs_both(own, arm)))
    if arm.damage:
        stated.parts = [
            _dice(own, arm, _BASHING_SIZES * bashing),
            *(DamageDice(1, 6, kind=each) for each in properties.energies(made)),
        ]
    if feats.has_feat(own, "Improved Critical", arm.counts_as):
        stated.threat = table.doubled_threat(arm.threat)
    if is_unarmed(arm):
        stated.nonlethal = not feats.has_feat(own, "Improved Unarmed Strike")
    if is_unarmed(arm) or "ki focus" in properties.abilities(made):
        stated.qualities = list(_KI[: classes.rank(own, "Ki strike")])
    attack = completed(stated)
    if bashing:
        attack = replace(attack, enhancement=1, qualities=("magic",))
    if specific.named(name):
        attack = replace(attack, name=specific.named(name) + THROWN * stated.thrown)
    if len(made) > limits.NAME_LENGTH or specific.named(name):
        magic = dict.fromkeys((*properties.abilities(made), specific.named(name).lower()))
        attack = replace(attack, abilities=tuple(filter(None, magic))[:20])
    attack = replace(
        attack, masterwork=attack.masterwork or any(properties.says(name, m) for m in ("mithral", "darkwood"))
    )
    attack = _with_abilities(own, attack, 1 if hands is Hands.OFF else None, properties.strength_rating(name) or 0)
    first = parts(own, attack, Stat.ATTACK).value
    count = 1 if hands is Hands.OFF or _is_slow(own, arm) else base_attack.attacks(base_attack.own(own) or 0)
    damage = attack.damage and replace(attack.damage, bonus=parts(own, attack, Stat.DAMAGE).value)
    attack = replace(attack, bonuses=tuple(_in_range(first - 5 * n) for n in range(count)), damage=damage)
    return Weapon(name=attack.name, routine=(attack,), worked_out=True)


def parts(character: Character, attack: Attack, key: Stat) -> Breakdown:
    """What the sheet knows of its attack or damage bonus."""
    arm, extra = table.arm_named(attack.name), []
    proficient = proficiency.with_weapon(character, arm, two_handed=attack.two_handed)
    archery = _archery(character) if arm.counts_as in ("longbow", "shortbow") else 0
    if archery and proficient:
        extra.append(Bonus(key, archery - (key is Stat.DAMAGE), BonusType.COMPETENCE, "bracers of archery"))
    if key is Stat.DAMAGE:
        if "silver" in attack.qualities and arm.held:
            extra.append(Bonus(key, -1, source="silver"))
    else:
        if not (proficient or archery):
            extra.append(Bonus(key, -4, source="not proficient"))
        if "composite" in arm.words and _modifier(character, Stat.STR) < (attack.strength_rating or 0):
            extra.append(Bonus(key, -2, source="too weak for the bow"))
        shield = worn.outfit(character).shield
        if shield and attack.finesse:
            extra.append(Bonus(key, shield.check_penalty, source="finesse with a shield"))
        if shield and shield.kind == "Buckler" and arm.held and (attack.two_handed or attack.strength_halves == 1):
            extra.append(Bonus(key, -1, source="buckler"))
    return stat(character, key, Circumstances(attack=attack, extra=tuple(extra)))


def _archery(character: Character) -> int:
    greater, lesser = (worn.wears(character, f"{grade} bracers of archery") for grade in ("greater", "lesser"))
    return 2 if greater else int(lesser)


def as_wielded(character: Character, weapon: Weapon) -> Weapon:
    """With how Strength and Dexterity reach each strike, and with the dice and attacks of any effect on them."""
    grown = creature.steps(creature.size_of(character), creature.own_size(character))
    was, now = base_attack.own(character) or 0, base_attack.of(character) or 0

    def wielded(attack: Attack, *, alone: bool = False) -> Attack:
        if not attack.bonuses:
            return attack
        if not weapon.worked_out:
            attack = _with_abilities(character, attack, _halves_shown(character, attack, weapon), _rating_shown(attack))
        if grown and attack.damage and kinds.is_weapon(attack.damage.kind) and not attack.thrown:
            count, sides = sizes.resized(attack.damage.count, attack.damage.sides, grown)
            attack = replace(attack, damage=replace(attack.damage, count=count, sides=sides))
        attack = attack if alone else _with_iteratives(character, attack, weapon, was, now)
        return _without_magic(attack) if attack.enhancement and character.has_flag(Flag.ANTIMAGIC) else attack

    single = weapon.single and wielded(weapon.single, alone=True)
    return replace(weapon, routine=tuple(map(wielded, weapon.routine)), single=single)


def _without_magic(attack: Attack) -> Attack:
    """A made weapon is still a masterwork one. It takes a plain name, since its powers are read from that."""
    arm, plus = table.arm_named(attack.name), attack.enhancement
    return replace(
        attack,
        name=f"Masterwork {arm.name.lower()}"[: limits.NAME_LENGTH] if arm.held else attack.name,
        bonuses=tuple(_in_range(each - plus + arm.held) for each in attack.bonuses),
        damage=attack.damage and replace(attack.damage, bonus=attack.damage.bonus - plus),
        extra=tuple(each for each in attack.extra if each.kind == kinds.SNEAK or not arm.held),
        qualities=tuple(each for each in attack.qualities if each in kinds.MATERIALS),
        enhancement=0,
        masterwork=arm.held,
        abilities=(),
    )


def moved(before: Character, after: Character) -> Character:
    """`after`, with each typed line moved as far as its parts have: for a new level, feat or item."""
    old, new = before.unaffected(), after.unaffected()

    def shifted(attack: Attack, weapon: Weapon, *, alone: bool = False) -> Attack:
        if not attack.bonuses or weapon.worked_out:
            return attack
        halves, rating = _halves_shown(old, attack, weapon), _rating_shown(attack)
        hit, harm = (
            parts(new, _with_abilities(new, attack, halves, rating), key).value
            - parts(old, _with_abilities(old, attack, halves, rating), key).value
            for key in (Stat.ATTACK, Stat.DAMAGE)
        )
        attack = replace(attack, bonuses=tuple(_in_range(each + hit) for each in attack.bonuses))
        if attack.damage and kinds.is_weapon(attack.damage.kind):
            attack = replace(attack, damage=replace(attack.damage, bonus=attack.damage.bonus + harm))
        was, now = base_attack.own(old) or 0, base_attack.own(new) or 0
        return attack if alone else _with_iteratives(new, attack, weapon, was, now)

    weapons = (
        replace(
            w, routine=tuple(shifted(a, w) for a in w.routine), single=w.single and shifted(w.single, w, alone=True)
        )
        for w in after.weapons
    )
    return replace(after, weapons=tuple(weapons))


def _with_iteratives(character: Character, attack: Attack, weapon: Weapon, was: int, now: int) -> Attack:
    """Only the main weapon has them, and no natural one."""
    more, arm = base_attack.attacks(now) - base_attack.attacks(was), table.arm_named(attack.name)
    if not more or attack.name != weapon.routine[0].name or is_natural(arm) or _is_slow(character, arm):
        return attack
    added = tuple(_in_range(attack.bonuses[-1] - 5 * (n + 1)) for n in range(more))
    return replace(attack, bonuses=(attack.bonuses + added)[: max(1, len(attack.bonuses) + more)][: limits.ITERATIVES])


def _with_abilities(character: Character, attack: Attack, halves: int | None, rating: int) -> Attack:
    """With its share of Strength in halves, a bow's Strength rating, and whether Dexterity aims it."""
    arm = table.arm_named(attack.name)
    if attack.ranged:
        if arm.counts_as not in ("longbow", "shortbow", "bow"):
            return attack
        return replace(attack, strength_halves=2, strength_rating=rating if "composite" in arm.words else 0)
    nimble = (arm.light or arm.finesse or arm.natural) and feats.has_feat(character, "Weapon Finesse")
    shield = worn.outfit(character).shield
    better = _modifier(character, Stat.DEX) + (shield.check_penalty if shield else 0) > _modifier(character, Stat.STR)
    bodiless = abilities.is_nonability(character, Stat.STR)
    return replace(attack, light=arm.light, finesse=bodiless or (nimble and better), strength_halves=halves)


def _halves_shown(character: Character, attack: Attack, weapon: Weapon) -> int | None:
    """What a typed line's damage shows of its share of Strength or, where that is no guide, its place in the line."""
    arm, first = table.arm_named(attack.name), weapon.routine[0]
    if attack.ranged or attack.two_handed or attack.damage is None or not arm.listed:
        return None
    secondary = attack.name != first.name and bool(first.bonuses)
    sole = is_natural(arm) and len(weapon.routine) == 1 and attack.count == 1
    strength, shown = _modifier(character, Stat.STR), attack.damage.bonus - attack.enhancement
    likeliest = (1, 2, 3) if secondary else (3, 2, 1) if sole else (2, 3, 1)
    if strength > 0 and (is_natural(arm) or secondary):
        return next((each for each in likeliest if strength * each // 2 == shown), 1 if secondary else 2)
    return 1 if secondary and Stat.STR in dict(character.abilities) else None


def _rating_shown(attack: Attack) -> int:
    shown = attack.damage.bonus - attack.enhancement if attack.damage else 0
    named = properties.strength_rating(attack.name)
    return max(0, shown) if named is None else named


def _dice(character: Character, arm: Arm, larger: int) -> DamageDice:
    count, sides = map(int, arm.damage.split("d"))
    if is_unarmed(arm) and (monk := sheet.monk_level(character)):
        count, sides = _MONK_DICE[monk // 4]
    return DamageDice(*sizes.resized(count, sides, creature.steps(creature.own_size(character)) + larger))


def _needs_both(character: Character, arm: Arm) -> bool:
    """A bastard sword, for one who lacks the feat and has a hand free."""
    in_one, in_two = (proficiency.with_weapon(character, arm, two_handed=each) for each in (False, True))
    return in_two and not in_one and not worn.outfit(character).shield


def _is_slow(character: Character, arm: Arm) -> bool:
    """Loading it takes an action, so it has one attack a round."""
    quick = arm.counts_as in ("light crossbow", "hand crossbow") and feats.has_feat(character, "Rapid Reload")
    return arm.counts_as in ("sling", "net", "light crossbow", "heavy crossbow", "hand crossbow") and not quick


def is_unarmed(arm: Arm) -> bool:
    return arm.counts_as == "unarmed strike"


def is_natural(arm: Arm) -> bool:
    """A claw or a bite, but not a fist."""
    return arm.natural and not is_unarmed(arm)


def _short(name: str) -> str:
    """An item's name may be longer than a weapon's."""
    return name if len(properties.undecorated(name)) <= limits.NAME_LENGTH - 4 else table.arm_named(name).name


def _modifier(character: Character, ability: Stat) -> int:
    return abilities.modifier(abilities.own_score(character, ability) or 10)


def _in_range(bonus: int) -> int:
    return max(-200, min(200, bonus))
