"""One swing's bonus, the AC and miss chance that it faces, and its damage. Play and the odds share them."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from bot.core import kinds, limits
from bot.core.armory import properties
from bot.core.dice import Expression, Term
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.defenses import Immunity, Trait
from bot.model.die import Die
from bot.model.effect import Flag
from bot.model.stats import Share, Stat
from bot.model.volley import Swing, Volley
from bot.model.weapon import Part, Strike, Weapon
from bot.rules import modifiers
from bot.rules.combat import armor_class
from bot.rules.injury import protections
from bot.rules.injury.defenses import Dealt
from bot.rules.injury.systems import InjurySystem
from bot.rules.modifiers import Total

_CHANGING_LETHALITY = -4
_BLIND_MISS_CHANCE = 50
_OWN_ENHANCEMENT = "already in the weapon"


@dataclass(frozen=True)
class Guard:
    """How a target stands against one strike. An AC of None is unknown."""

    ac: Total | None
    touch: bool
    denied: Literal["flat-footed", "denied Dex", "helpless"] | None
    miss_chance: int
    takes_criticals: bool


class Damage(NamedTuple):
    expression: Expression
    shares: tuple[Share, ...]
    sneak_concealed: bool


def of_weapon(weapon: Weapon, *, full: bool) -> tuple[Swing, ...]:
    """Highest bonus first within each strike, and the strikes as the line has them."""
    found = [
        Swing(replace(strike, count=1, bonuses=strike.bonuses[index : index + 1]))
        for strike in (weapon.routine if full or weapon.single is None else (weapon.single,))
        for index in range(len(strike.bonuses) or 1)
        for _ in range(strike.count)
    ]
    if len(found) > limits.SWINGS and full:
        raise Refusal(f"That is past the limit of {limits.SWINGS} attacks at once.")
    return tuple(found if full else found[:1])


def is_nonlethal(strike: Strike, volley: Volley) -> bool:
    return strike.nonlethal if volley.nonlethal is None else volley.nonlethal


def stays_lethal(strike: Strike, volley: Volley) -> frozenset[str]:
    """The kinds that a nonlethal strike adds to its own: the flat of a flaming sword still burns."""
    # A merciful weapon pulls all its damage, and a hit that waits for a save is kept as one thing.
    if not is_nonlethal(strike, volley) or strike.save or properties.says(strike.name, "merciful"):
        return frozenset()
    own = strike.damage.kind if strike.damage else ""
    return frozenset(p.kind for p in (*strike.extra, *volley.extra) if p.kind != own and not kinds.is_weapon(p.kind))


def bonus(system: InjurySystem, attacker: Character, strike: Strike, volley: Volley) -> Total:
    stat = Stat.RANGED_ATTACK if strike.ranged else Stat.MELEE_ATTACK
    total = modifiers.total(system, attacker, stat, strike.bonuses[0]).plus("modifier", volley.modifier)
    own = properties.enhancement(strike.name) or int(properties.is_masterwork(strike.name))
    total = total.plus(_OWN_ENHANCEMENT, -min(own, _enhancement_lent(attacker, stat)))
    switched = is_nonlethal(strike, volley) != strike.nonlethal
    return total.plus("nonlethal" if volley.nonlethal else "lethal", _CHANGING_LETHALITY * switched)


def guard(
    system: InjurySystem, attacker: Character, target: Character, strike: Strike, volley: Volley, *, unready: bool
) -> Guard:
    """`unready` is for a target who is flat-footed by the order of the fight or by an effect."""
    helpless, alert = system.is_helpless(target), protections.has(target, Trait.UNCANNY_DODGE)
    denied: Literal["flat-footed", "denied Dex", "helpless"] | None = None
    if helpless:
        denied = "helpless"
    elif target.has_flag(Flag.NO_DEX) or (attacker.has_flag(Flag.UNSEEN) and not alert):
        denied = "denied Dex"
    elif (unready or volley.flat_footed) and not alert:
        denied = "flat-footed"
    touch, stat = strike.touch or volley.touch, Stat.RANGED_AC if strike.ranged else Stat.MELEE_AC
    ac = armor_class.total(target, stat, touch=touch, denied=denied is not None, helpless=helpless)
    concealing = (Stat.MISS_CHANCE, Stat.RANGED_MISS_CHANCE) if strike.ranged else (Stat.MISS_CHANCE,)
    chances = [each.amount for effect in target.effects for each in effect.modifiers if each.target in concealing]
    miss_chance = max([_BLIND_MISS_CHANCE * attacker.has_flag(Flag.BLIND), *chances])
    return Guard(ac, touch, denied, miss_chance, not protections.is_immune(target, Immunity.CRITICAL_HITS))


def hits(die: Die, ac: int) -> bool:
    return die.face == 20 or (die.face != 1 and die.total >= ac)


def threatens(die: Die, strike: Strike) -> bool:
    """Given that it hits."""
    return die.face >= strike.threat


def damage(attacker: Character, strike: Strike, volley: Volley, guard: Guard, *, critical: bool) -> Damage:
    """Empty for a strike that only delivers a poison or a rider."""
    parts, shares = [], _damage_shares(attacker, strike)
    if strike.damage:
        flat = strike.damage.bonus + sum(share.amount for share in shares)
        parts.append(_times(replace(strike.damage, bonus=flat), strike.multiplier if critical else 1))
    extra = [_times(part, 2 if critical and part.kind in kinds.LOSSES else 1) for part in strike.extra]
    extra += volley.extra
    concealed = bool(guard.miss_chance) and any(part.kind == kinds.SNEAK for part in extra)
    parts += [_like_the_strike(part, strike, guard) for part in extra if not (concealed and part.kind == kinds.SNEAK)]
    terms = [term for part in parts for term in part.expression]
    magic = ("magic",) * attacker.has_flag(Flag.MAGIC_WEAPON)
    if terms:
        qualities = tuple(dict.fromkeys((*strike.qualities, *volley.qualities, *magic)))
        terms[-1] = Term(terms[-1].base, terms[-1].sign, label=terms[-1].label, qualities=qualities)
    return Damage(tuple(terms), shares, concealed)


def poisons(strike: Strike, dealt: Dealt | None) -> bool:
    """A poison needs a wound, unless the strike is one that makes none."""
    return strike.poison is not None and (dealt is None or strike.damage is None or dealt.damage > 0)


def _times(part: Part, times: int) -> Part:
    return replace(part, count=part.count * times, bonus=part.bonus * times)


def _enhancement_lent(attacker: Character, stat: Stat) -> int:
    """By effects. It does not stack with the weapon's own, which is inside the line's figures."""
    every, others = (modifiers.from_effects(attacker, stat, without) for without in ((), ("enhancement",)))
    return sum(share.amount for share in every) - sum(share.amount for share in others)


def _damage_shares(attacker: Character, strike: Strike) -> tuple[Share, ...]:
    if not (strike.damage and strike.bonuses and kinds.is_weapon(strike.damage.kind)):
        return ()
    shares = modifiers.from_effects(attacker, Stat.DAMAGE)
    if overlap := min(properties.enhancement(strike.name), _enhancement_lent(attacker, Stat.DAMAGE)):
        shares = (*shares, Share(_OWN_ENHANCEMENT, -overlap))
    shift = modifiers.modifier_shift(attacker, Stat.STR) if strike.thrown or not strike.ranged else 0
    if shift and strike.two_handed:
        # Two hands add half again of a bonus, and nothing to a penalty. An unknown score is taken to give a bonus.
        score = dict(attacker.abilities).get(Stat.STR)
        began = max(0, -shift) if score is None else modifiers.ability_modifier(score)
        shift += max(0, began + shift) // 2 - max(0, began) // 2
    return (*shares, Share("Str", shift)) if shift else shares


def _like_the_strike(part: Part, strike: Strike, guard: Guard) -> Part:
    """Extra damage with no kind of its own is the strike's: a ray's sneak dice are not a weapon's."""
    own = strike.damage.kind if strike.damage else ""
    takes_it = part.kind == "" or (part.kind == kinds.SNEAK and guard.takes_criticals)
    return replace(part, kind=own) if takes_it and not kinds.is_weapon(own) else part
