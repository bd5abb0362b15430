"""One attack roll's bonus, the AC and miss chance that it faces, and its damage. Play and the odds share them."""

from typing import Literal, NamedTuple

from bot.core import kinds
from bot.core.armory import properties
from bot.core.dice import Expression
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import Action, AttackRoll, Damage, Figure, Later, OnActor, SavingThrow, Situation, Steps
from bot.model.character import Character
from bot.model.defenses import Immunity, Trait
from bot.model.die import Die
from bot.model.effect_template import IMAGES, Flag
from bot.model.health import Health
from bot.model.stats import Bonus, BonusType, SaveKind, Stat
from bot.model.weapon import Attack, DamageDice
from bot.rules.damage import protections
from bot.rules.damage.defenses import DamageTaken
from bot.rules.injury.systems import InjurySystem
from bot.rules.stats import creature, figures
from bot.rules.stats.figures import Circumstances, is_known, stat
from bot.rules.stats.stacking import Breakdown

_CHANGING_LETHALITY = -4
_BLIND_MISS_CHANCE = 50


class TargetDefense(NamedTuple):
    """How a target stands against one attack. An AC of None is unknown."""

    ac: Breakdown | None = None
    touch: bool = False
    denied: Literal["flat-footed", "denied Dex", "helpless"] | None = None
    miss_chance: int = 0
    takes_criticals: bool = False
    words: tuple[str, ...] = ()  # What they are, for the bonuses that count only against some.


class WeaponDamage(NamedTuple):
    expression: Expression
    changes: tuple[Bonus, ...]
    sneak_concealed: bool


def bonus(
    system: InjurySystem, attacker: Character, step: AttackRoll, situation: Situation, against: TargetDefense
) -> Breakdown:
    attack = step.attack
    if step.apart:
        return Breakdown((Bonus(Stat.ATTACK, attack.bonuses[0]),))
    extra = [Bonus(Stat.ATTACK, situation.modifier, source="modifier")]
    if _is_nonlethal(attack, situation) != attack.nonlethal:
        extra.append(Bonus(Stat.ATTACK, _CHANGING_LETHALITY, source="nonlethal" if situation.nonlethal else "lethal"))
    at = Circumstances(attack=attack, stated=attack.bonuses[0], extra=tuple(extra), wounds=system.penalty(attacker))
    return stat(attacker, Stat.ATTACK, replace(at, against=against.words))


def own_bonus(attacker: Character, attack: Attack) -> int:
    """As their sheet would have it, for a touch or a ray."""
    figures.require(attacker, Stat.BASE_ATTACK)
    if (ability := Stat.DEX if attack.ranged else Stat.STR) not in dict(attacker.abilities):
        raise Refusal(
            f"That attack roll needs {attacker.name}'s {ability.capitalize()}. Set abilities with /character edit."
        )
    return stat(replace(attacker, effects=(), health=Health()), Stat.ATTACK, Circumstances(attack=attack)).value


def images(attacker: Character, target: Character) -> int:
    """They fool nobody who cannot see them, or sees through them."""
    held = protections.wards(target, IMAGES) if target.effects else []
    unfooled = attacker.has_flag(Flag.BLIND) or attacker.has_flag(Flag.TRUE_SEEING)
    return held[0].ward.points if held and held[0].ward and not unfooled else 0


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
    helpless, alert = system.is_helpless(target), protections.has(target, Trait.UNCANNY_DODGE)
    denied: Literal["flat-footed", "denied Dex", "helpless"] | None = None
    if helpless:
        denied = "helpless"
    elif target.has_flag(Flag.NO_DEX) or (attacker.has_flag(Flag.UNSEEN) and not alert):
        denied = "denied Dex"
    elif (unready or situation.flat_footed) and not alert:
        denied = "flat-footed"
    at = Circumstances(attack=attack, touch=attack.touch or situation.touch, denied=bool(denied), helpless=helpless)
    at = replace(at, against=creature.descriptors(attacker))
    ac = stat(target, Stat.AC, at) if is_known(target, Stat.AC, touch=at.touch) else None
    concealment = stat(target, Stat.MISS_CHANCE, at).value if target.effects else 0
    miss_chance = max(concealment, _BLIND_MISS_CHANCE * attacker.has_flag(Flag.BLIND))
    takes_criticals = not protections.is_immune(target, Immunity.CRITICAL_HITS)
    return TargetDefense(
        ac,
        at.touch,
        denied,
        0 if attacker.has_flag(Flag.SURE_AIM) else miss_chance,
        takes_criticals,
        creature.descriptors(target),
    )


def hits(die: Die, ac: int) -> bool:
    return die.face == 20 or (die.face != 1 and die.total >= ac)


def threatens(die: Die, attack: Attack) -> bool:
    """Given that it hits."""
    return die.face >= attack.threat


def damage(
    attacker: Character, attack: Attack, situation: Situation, against: TargetDefense, *, critical: bool
) -> WeaponDamage:
    """Empty for a strike that only delivers a poison or a rider."""
    parts, changes = [], tuple[Bonus, ...]()
    if attack.damage:
        flat = attack.damage.bonus
        if attack.bonuses and kinds.is_weapon(attack.damage.kind):
            total = stat(attacker, Stat.DAMAGE, Circumstances(attack=attack, stated=flat, against=against.words))
            flat, changes = total.value, total.changes
        parts.append(_times(replace(attack.damage, bonus=flat), attack.multiplier if critical else 1))
    extra = [_times(part, 2 if critical and part.kind in kinds.LOSSES else 1) for part in attack.extra]
    lending = [each for each in attacker.effects if each.weapon in ("", attack.name)] if attack.damage else []
    extra += (*situation.extra, *(part for each in lending for part in each.extra))
    concealed = bool(against.miss_chance) and any(part.kind == kinds.SNEAK for part in extra)
    parts += [_like_the_strike(p, attack, against) for p in extra if not (concealed and p.kind == kinds.SNEAK)]
    terms = [term for part in parts for term in part.expression]
    if terms:
        magic = ["magic" for e in attacker.effects if Flag.MAGIC_WEAPON in e.flags and e.weapon in ("", attack.name)]
        magic += [quality for each in lending for quality in each.qualities]
        terms[-1] = replace(
            terms[-1], qualities=tuple(dict.fromkeys((*attack.qualities, *situation.qualities, *magic)))
        )
    return WeaponDamage(tuple(terms), changes, concealed)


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
