"""One attack roll's bonus, the AC and miss chance that it faces, and its damage. Play and the odds share them."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from bot.core import kinds
from bot.core.armory import properties, table
from bot.core.dice import Expression
from bot.core.value import replace
from bot.model.action import Action, AttackRoll, Damage, Figure, Later, OnActor, SavingThrow, Steps
from bot.model.character import Character
from bot.model.defenses import Immunity, Trait
from bot.model.die import Die
from bot.model.effect import Effect
from bot.model.effect_template import Flag
from bot.model.stats import Bonus, BonusType, SaveKind, Stat, When
from bot.model.use import Situation, Tactic
from bot.model.weapon import Attack, DamageDice
from bot.rules.actions import sight, sneaking
from bot.rules.actions.sight import MissChance
from bot.rules.combat import openings
from bot.rules.damage import protections
from bot.rules.damage.defenses import DamageTaken
from bot.rules.injury.systems import InjurySystem
from bot.rules.powers.items import weapon_properties
from bot.rules.powers.monsters import innate, swallowing
from bot.rules.stats import cache_keys, creature, feats, figures, sheet
from bot.rules.stats.figures import Circumstances, is_known, stat
from bot.rules.stats.stacking import Breakdown

_CHANGING_LETHALITY = -4
_SWINGS_REMEMBERED = 512
_COVER = Bonus(Stat.AC, 4, BonusType.COVER, "cover")
_WORN = (BonusType.ARMOR, BonusType.SHIELD)
FLANKING = "Flanking"
NOBODY = Character(id=0, name="A trap", npc=True, subtypes=("trap",))
_ALIGNED = (When.GOOD, When.EVIL)


class TargetDefense(NamedTuple):
    """How a target stands against one attack. An AC of None is unknown."""

    ac: Breakdown | None = None
    touch: bool = False
    denied: Literal["flat-footed", "denied Dex", "helpless"] | None = None
    miss: MissChance = MissChance()
    takes_criticals: bool = False
    words: tuple[str, ...] = ()  # What they are, for the bonuses that count only against some.
    flanked: bool | None = None  # False where the attacker tries to, and cannot.
    lost: tuple[str, ...] = ()  # The attacker's effects and tactics that count for nothing against them.
    fortification: int = 0
    unaligned: bool = False  # Their sheet has no alignment.

    @property
    def miss_chance(self) -> int:
        return self.miss.percent


class WeaponDamage(NamedTuple):
    expression: Expression
    changes: tuple[Bonus, ...]
    sneak_concealed: bool
    sneak_dice: int


def bonus(
    system: InjurySystem, attacker: Character, step: AttackRoll, situation: Situation, against: TargetDefense
) -> Breakdown:
    return _bonus(cache_keys.sheet_of(attacker), step, situation, against, system.penalty(attacker))


@lru_cache(maxsize=_SWINGS_REMEMBERED)
def _bonus(
    attacker: Character, step: AttackRoll, situation: Situation, against: TargetDefense, wounds: int
) -> Breakdown:
    step = weapon_properties.aimed(step, attacker, against)
    attack = step.attack
    if step.apart:
        return Breakdown((Bonus(Stat.ATTACK, attack.bonuses[0]),))
    extra = [Bonus(Stat.ATTACK, situation.modifier, source="modifier"), *_added(step, Stat.ATTACK, against)]
    if _is_clumsy(attacker, attack, situation):
        extra.append(Bonus(Stat.ATTACK, _CHANGING_LETHALITY, source="nonlethal" if situation.nonlethal else "lethal"))
    at = Circumstances(attack=attack, stated=attack.bonuses[0], extra=tuple(extra), wounds=wounds)
    return stat(_for_this_swing(attacker, step, against), Stat.ATTACK, replace(at, against=against.words))


def taken_as(step: AttackRoll, against: TargetDefense) -> str:
    """A smite is believed of someone whose alignment nobody has given."""
    asked = (each.when for each in step.added if each.when in _ALIGNED and each.source.startswith("Smite"))
    return str(next(asked, "")) if against.unaligned else ""


def _added(step: AttackRoll, key: Stat, against: TargetDefense) -> tuple[Bonus, ...]:
    words = (None, *against.words, taken_as(step, against))
    return tuple(b for b in step.added if b.stat is key and b.when in words and b.source not in against.lost)


def _for_this_swing(attacker: Character, step: AttackRoll, against: TargetDefense) -> Character:
    """Without what the swing has counted already, or what does nothing for it. A rake is made for a grapple."""
    if not attacker.effects:
        return attacker
    idle, rakes = {*against.lost, *(each.source for each in step.added)}, properties.says(step.attack.name, "rake")
    kept = (e for e in attacker.effects if e.name not in idle and not (rakes and Flag.GRAPPLING in e.flags))
    return replace(attacker, effects=tuple(kept))


def own_bonus(attacker: Character, attack: Attack) -> int:
    """As their sheet would have it, for a touch or a ray. A score that it lacks is taken as 10."""
    figures.require(attacker, Stat.BASE_ATTACK)
    return stat(attacker.unaffected(), Stat.ATTACK, Circumstances(attack=attack)).value


def score_lacking(attacker: Character, attack: Attack) -> Stat | None:
    ability = Stat.DEX if attack.ranged else Stat.STR
    return None if ability in dict(attacker.abilities) else ability


def image_ac(target: Character) -> int:
    parts = stat(target, Stat.AC)
    return 10 + sum(e.amount for e in parts.own + parts.changes if e.type is BonusType.ABILITY or e.source == "size")


def can_be_critical(step: AttackRoll) -> bool:
    """A touch or a ray that deals no damage has nothing to double."""
    return bool(step.attack.damage or step.attack.extra) or brought_by(step, critical=True) != step.hit or not step.hit


def brought_by(step: AttackRoll, *, critical: bool) -> Steps:
    """For an attack whose damage is among its steps. A critical hit multiplies what it deals at once."""

    def multiplied(steps: Steps) -> Steps:
        return tuple(
            replace(each, amount=each.amount * step.attack.multiplier)
            if isinstance(each, Damage) and isinstance(each.amount, tuple)
            else each
            if isinstance(each, Later | OnActor) or (isinstance(each, Action) and each.name)
            else each.mapped(multiplied)
            for each in steps
        )

    return multiplied(step.hit) if critical else step.hit


def defense(
    system: InjurySystem, attacker: Character, target: Character, attack: Attack, situation: Situation, *, unready: bool
) -> TargetDefense:
    """`unready` is for a target who is flat-footed by the order of the fight or by an effect."""
    sheets = cache_keys.sheet_of(attacker), cache_keys.sheet_of(target)
    return _defense(*sheets, attack, situation, unready=unready, helpless=system.is_helpless(target))


@lru_cache(maxsize=_SWINGS_REMEMBERED)
def _defense(
    attacker: Character, target: Character, attack: Attack, situation: Situation, *, unready: bool, helpless: bool
) -> TargetDefense:
    if target.has_flag(Flag.PINNED):  # A pin opens them to everyone but whoever holds them in it.
        kept = (e for e in target.effects if not (Flag.PINNED in e.flags and e.caster == attacker.id))
        target = replace(target, effects=tuple(kept))
    lost = [each.name for each in sight.lost_on(target, attacker, ranged=attack.ranged)] if attacker.effects else []
    unseen = any(Flag.UNSEEN in each.flags and each.name not in lost for each in attacker.effects)
    alert = protections.has(target, Trait.UNCANNY_DODGE)
    denied: Literal["flat-footed", "denied Dex", "helpless"] | None = None
    if helpless:
        denied = "helpless"
    elif _is_off_guard(attacker, target, attack) or (unseen and not alert):
        denied = "denied Dex"
    elif (unready or situation.flat_footed) and not (alert or innate.of(target, "ready")):
        denied = "flat-footed"
    flanks = Tactic.FLANKING in situation.tactics or any(each.name == FLANKING for each in attacker.effects)
    flanked = sneaking.can_flank(attacker, target) if flanks and not attack.ranged else None
    at = _facing(attacker, target, attack, situation)
    at = replace(at, denied=bool(denied), helpless=helpless or target.has_flag(Flag.PINNED))
    held, words = protections.of(target), creature.descriptors(target)
    ac = swallowing.armor_class(attacker, target, touch=at.touch)
    if ac is None and is_known(target, Stat.AC, touch=at.touch):
        ac = stat(_with_its_cover(attacker, target, attack), Stat.AC, at)
    found = TargetDefense(
        ac,
        at.touch,
        denied,
        sight.miss_chance(attacker, target, replace(at, extra=())),
        Immunity.CRITICAL_HITS not in held.immune,
        words,
        flanked,
        (*lost, *[FLANKING] * (flanked is False)),
        held.fortification,
        not target.alignment and set(_ALIGNED).isdisjoint(words),
    )
    return weapon_properties.facing(found, target, attack)


def _is_off_guard(attacker: Character, target: Character, attack: Attack) -> bool:
    return any(_takes_dexterity(e, attacker) for e in target.effects) or openings.is_feinted(attacker, target, attack)


def _takes_dexterity(effect: Effect, attacker: Character) -> bool:
    return Flag.NO_DEX in effect.flags and not (Flag.GRAPPLING in effect.flags and effect.caster == attacker.id)


def _facing(attacker: Character, target: Character, attack: Attack, situation: Situation) -> Circumstances:
    """The incorporeal strike through any armour but that of force, or of ghost touch."""
    words = creature.descriptors(attacker) + (When.DODGED_FOE,) * (target.dodging == attacker.id)
    words += (When.ATTACK_OF_OPPORTUNITY,) * (Tactic.OPPORTUNITY in situation.tactics)
    extra = [_COVER] * (Tactic.COVER in situation.tactics and not _ignores_cover(attacker, attack))
    bodiless = protections.has(attacker, Trait.INCORPOREAL) or properties.says(attack.name, "incorporeal")
    ghostly = bodiless and not attack.ranged and "ghost touch" not in attack.qualities
    if ghostly:
        force = [replace(m, source=e.name) for e in target.effects if Flag.FORCE in e.flags for m in e.modifiers]
        worn = sheet.bonuses(target, (Stat.AC,))
        force += (each for each in worn if re.search("bracers of armor|ghost touch", each.source, re.IGNORECASE))
        extra += (each for each in force if each.stat is Stat.AC and each.type in _WORN)
    touch = attack.touch or situation.touch or ghostly
    return Circumstances(attack=attack, touch=touch, against=words, extra=tuple(extra))


def _ignores_cover(attacker: Character, attack: Attack) -> bool:
    return attack.ranged and feats.has_feat(attacker, "Improved Precise Shot")


def _with_its_cover(attacker: Character, target: Character, attack: Attack) -> Character:
    if not (target.effects and _ignores_cover(attacker, attack)):
        return target
    kept = (
        replace(e, modifiers=tuple(m for m in e.modifiers if m.type is not BonusType.COVER)) for e in target.effects
    )
    return replace(target, effects=tuple(kept))


def hits(die: Die, ac: int) -> bool:
    return die.face == 20 or (die.face != 1 and die.total >= ac)


def threatens(die: Die, attack: Attack) -> bool:
    """Given that it hits."""
    return die.face >= attack.threat


def damage(
    attacker: Character,
    step: AttackRoll,
    situation: Situation,
    against: TargetDefense,
    *,
    critical: bool,
    fortified: bool = False,
) -> WeaponDamage:
    """Empty for a strike that only delivers a poison or a rider. `critical` is a confirmed threat, against anyone."""
    return _damage(cache_keys.sheet_of(attacker), step, situation, against, critical=critical, fortified=fortified)


@lru_cache(maxsize=_SWINGS_REMEMBERED)
def _damage(
    attacker: Character,
    step: AttackRoll,
    situation: Situation,
    against: TargetDefense,
    *,
    critical: bool,
    fortified: bool,
) -> WeaponDamage:
    step = weapon_properties.aimed(step, attacker, against)
    attack, multiplied = step.attack, critical and against.takes_criticals and not fortified
    parts, changes = [], tuple[Bonus, ...]()
    if attack.damage:
        flat = attack.damage.bonus
        if attack.bonuses and kinds.is_weapon(attack.damage.kind) and not step.apart:
            added = _added(step, Stat.DAMAGE, against)
            at = Circumstances(attack=attack, stated=flat, against=against.words, extra=added)
            total = stat(_for_this_swing(attacker, step, against), Stat.DAMAGE, at)
            flat, changes = total.value, total.changes
        parts.append(_times(replace(attack.damage, bonus=flat), attack.multiplier if multiplied else 1))
    extra = [_times(part, 2 if multiplied and part.kind in kinds.LOSSES else 1) for part in attack.extra]
    lending = [each for each in attacker.effects if each.weapon in ("", attack.name)] if attack.damage else []
    extra += (*situation.extra, *(part for each in lending for part in each.extra))
    fitting = (each for each in step.dice if not each.against or not set(each.against).isdisjoint(against.words))
    extra += (each.dice for each in fitting if critical or not each.on_a_critical)
    sneak = _sneak_dice(attacker, step, situation, against)
    concealed = against.miss.concealed and bool(sneak)
    sneak = () if concealed or fortified else sneak
    extra = [*(part for part in extra if part.kind != kinds.SNEAK), *sneak]
    parts += [_like_the_strike(part, attack, against) for part in extra]
    terms = [term for part in parts for term in part.expression]
    if terms:
        magic = ["magic" for e in attacker.effects if Flag.MAGIC_WEAPON in e.flags and e.weapon in ("", attack.name)]
        magic += [quality for each in lending for quality in each.qualities]
        terms[-1] = replace(
            terms[-1], qualities=tuple(dict.fromkeys((*attack.qualities, *situation.qualities, *magic)))
        )
    return WeaponDamage(tuple(terms), changes, concealed, sum(part.count for part in sneak) * against.takes_criticals)


def _sneak_dice(
    attacker: Character, step: AttackRoll, situation: Situation, against: TargetDefense
) -> tuple[DamageDice, ...]:
    """Those given for this one attack are the player's word. They, or a line's own, stand in for a class's."""
    attack, said = step.attack, tuple(part for part in situation.extra if part.kind == kinds.SNEAK)
    pulled = situation.nonlethal and _is_clumsy(attacker, attack, situation)
    if said or pulled or step.apart or not (against.denied or against.flanked):
        return said
    written = tuple(part for part in attack.extra if part.kind == kinds.SNEAK)
    return written or (sneaking.by_class(attacker) if attack.damage and attack.bonuses else ())


def with_a_sneak_attack(attacker: Character, target: Character, step: AttackRoll, against: TargetDefense) -> Steps:
    """What a touch or a ray brings on a hit, once its critical hit has been counted."""
    open_to_it = against.takes_criticals and not protections.is_immune(target, Immunity.SNEAK_ATTACK)
    applies = (against.denied or against.flanked) and open_to_it and not (against.miss.concealed or step.apart)
    dice = sneaking.by_class(attacker) if applies else ()
    return sneaking.in_a_spell(step.hit, dice[0]) if dice else step.hit


def _is_clumsy(attacker: Character, attack: Attack, situation: Situation) -> bool:
    """The weapon is not made for such damage. A trained fist is made for both."""
    if _is_nonlethal(attack, situation) == attack.nonlethal:
        return False
    unarmed = table.arm_named(attack.name).counts_as == "unarmed strike"
    return not (unarmed and (situation.nonlethal or feats.has_feat(attacker, "Improved Unarmed Strike")))


def as_a_step(attack: Attack, situation: Situation, amount: Figure) -> Damage | SavingThrow:
    """The flat of a flaming sword still burns, but a merciful weapon pulls all its damage."""
    step = Damage(amount, nonlethal=_is_nonlethal(attack, situation), ranged=attack.ranged)
    if step.nonlethal and not properties.says(attack.name, "merciful"):
        own, added = attack.damage.kind if attack.damage else "", (p.kind for p in (*attack.extra, *situation.extra))
        step = replace(step, stays_lethal=tuple(sorted({k for k in added if k != own and not kinds.is_weapon(k)})))
    return SavingThrow(attack.save.stat, attack.save.dc, SaveKind.FOR_HALF, (step,)) if attack.save else step


def wounds(attack: Attack, dealt: DamageTaken | None) -> bool:
    """What rides on a hit needs a wound, unless the strike is one that makes none, or its damage is still to come."""
    return dealt is None or attack.damage is None or dealt.damage > 0


def _is_nonlethal(attack: Attack, situation: Situation) -> bool:
    return attack.nonlethal if situation.nonlethal is None else situation.nonlethal


def _times(part: DamageDice, times: int) -> DamageDice:
    return replace(part, count=part.count * times, bonus=part.bonus * times)


def _like_the_strike(part: DamageDice, attack: Attack, against: TargetDefense) -> DamageDice:
    """Extra damage with no kind of its own is the strike's: a ray's sneak dice are not a weapon's."""
    own = attack.damage.kind if attack.damage else ""
    takes_it = part.kind == "" or (part.kind == kinds.SNEAK and against.takes_criticals)
    return replace(part, kind=own) if takes_it and not kinds.is_weapon(own) else part
