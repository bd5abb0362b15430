"""What stands between a creature and a hit."""

from collections.abc import Iterable
from enum import StrEnum
from itertools import chain
from typing import Annotated, TypeVar

from msgspec import Meta

from bot.core import limits
from bot.core.limits import Amount, Label, OneToHundred
from bot.core.value import Value

_T = TypeVar("_T")
_Few = Meta(max_length=limits.DEFENSES)
# Any one alternative gets through, if the hit has every word of it. With none, nothing does.
Bypass = Annotated[tuple[Annotated[tuple[Label, ...], Meta(min_length=1, max_length=6)], ...], Meta(max_length=8)]


class Immunity(StrEnum):
    """What a creature can be immune to, besides a kind of damage. An action's descriptors use the same words."""

    WEAPONS = "weapon damage"
    MAGIC = "magic"
    NONLETHAL = "nonlethal"
    CRITICAL_HITS = "critical hits"
    SNEAK_ATTACK = "sneak attack"
    POISON = "poison"
    ABILITY_DAMAGE = "ability damage"
    PHYSICAL_ABILITY_DAMAGE = "physical ability damage"
    ABILITY_DRAIN = "ability drain"
    ENERGY_DRAIN = "energy drain"
    MIND_AFFECTING = "mind-affecting"
    SLEEP = "sleep"
    PARALYSIS = "paralysis"
    STUNNING = "stunning"
    DISEASE = "disease"
    DEATH = "death effects"
    FEAR = "fear"
    FATIGUE = "fatigue"
    PETRIFICATION = "petrification"
    BLINDNESS = "blindness"
    DEAFNESS = "deafness"
    NAUSEA = "nausea"
    CONFUSION = "confusion"
    CHARM = "charm"
    COMPULSION = "compulsion"
    ENCHANTMENT = "enchantment"
    ILLUSION = "illusion"
    PHANTASM = "phantasm"
    PATTERN = "pattern"
    POLYMORPH = "polymorph"
    GAZE = "gaze"
    CURSE = "curse"
    MAGIC_MISSILE = "magic missile"
    TRIPPING = "tripping"
    # Freedom of movement gives these four.
    GRAPPLING = "grappling"
    SLOW = "slow"
    WEB = "web"
    ENTANGLE = "entangle"


class Trait(StrEnum):
    INCORPOREAL = "incorporeal"
    SWARM = "swarm"
    EVASION = "evasion"
    IMPROVED_EVASION = "improved evasion"
    UNCANNY_DODGE = "uncanny dodge"
    DIEHARD = "diehard"
    FEROCITY = "ferocity"


class Reduction(Value, frozen=True):
    amount: Amount
    bypass: Bypass = ()


class Regeneration(Value, frozen=True):
    amount: Amount
    lethal: Bypass = ()


class Defenses(Value, frozen=True, kw_only=True):
    """The words are those of `bot.core.kinds` and `Immunity`."""

    reductions: Annotated[tuple[Reduction, ...], _Few] = ()
    immune: Annotated[tuple[Label, ...], _Few] = ()
    resist: Annotated[tuple[tuple[Label, Amount], ...], _Few] = ()
    vulnerable: Annotated[tuple[Label, ...], _Few] = ()  # Kinds, or "area".
    halves: Annotated[tuple[Label, ...], _Few] = ()
    healed_by: Annotated[tuple[tuple[Label, OneToHundred], ...], _Few] = ()  # A point for each so many.
    regeneration: Regeneration | None = None
    fast_healing: Amount = 0
    spell_resistance: Amount = 0
    resistance_against: Annotated[tuple[tuple[Label, Amount], ...], _Few] = ()  # SR, for one alignment's spells.
    turn_resistance: Amount = 0
    fortification: Annotated[int, Meta(ge=0, le=100)] = 0  # The percent of criticals and sneak attacks that it stops.
    traits: Annotated[tuple[Trait, ...], _Few] = ()
    unapplied: Annotated[tuple[Label, ...], _Few] = ()  # Seen, and left to the GM: "hardness 5".


def combined(*sources: Defenses) -> Defenses:
    """Defences of one sort never add up: nothing counts twice, and of two figures for one thing the better does."""
    resist: dict[str, int] = {}
    for kind, amount in (pair for each in sources for pair in each.resist):
        resist[kind] = max(amount, resist.get(kind, 0))
    healed_by: dict[str, int] = {}
    for kind, per in (pair for each in sources for pair in each.healed_by):
        healed_by[kind] = min(per, healed_by.get(kind, per))
    regenerations = [each.regeneration for each in sources if each.regeneration]
    return Defenses(
        reductions=_once(each.reductions for each in sources),
        immune=_once(map(str, each.immune) for each in sources),
        resist=tuple(resist.items()),
        vulnerable=_once(each.vulnerable for each in sources),
        halves=_once(each.halves for each in sources),
        healed_by=tuple(healed_by.items()),
        regeneration=max(regenerations, key=lambda each: each.amount, default=None),
        fast_healing=max((each.fast_healing for each in sources), default=0),
        spell_resistance=max((each.spell_resistance for each in sources), default=0),
        resistance_against=_once(each.resistance_against for each in sources),
        turn_resistance=max((each.turn_resistance for each in sources), default=0),
        fortification=max((each.fortification for each in sources), default=0),
        traits=_once(each.traits for each in sources),
        unapplied=_once(each.unapplied for each in sources),
    )


def _once(lists: Iterable[Iterable[_T]]) -> tuple[_T, ...]:
    return tuple(dict.fromkeys(chain.from_iterable(lists)))


def bypass_written(bypass: Bypass) -> str:
    return " or ".join(" and ".join(words) for words in bypass)


def reduction_written(reduction: Reduction) -> str:
    return f"{reduction.amount}/{bypass_written(reduction.bypass) or '—'}"


def clauses(defenses: Defenses) -> list[str]:
    """All that the bot applies, worded so that it can be typed back in with semicolons between."""
    lists = {
        "immune": defenses.immune,
        "resist": [f"{kind} {amount}" for kind, amount in defenses.resist],
        "vulnerable": defenses.vulnerable,
        "half from": defenses.halves,
        "healed by": [kind + f" (1 per {per})" * (per > 1) for kind, per in defenses.healed_by],
    }
    written = [f"DR {reduction_written(each)}" for each in defenses.reductions]
    written += [f"{heading} {', '.join(words)}" for heading, words in lists.items() if words]
    if regeneration := defenses.regeneration:
        lethal = ", ".join(" and ".join(words) for words in regeneration.lethal) or "—"
        written.append(f"regeneration {regeneration.amount} ({lethal})")
    written += [f"fast healing {defenses.fast_healing}"] * bool(defenses.fast_healing)
    written += [f"SR {defenses.spell_resistance}"] * bool(defenses.spell_resistance)
    written += [f"SR {amount} against {alignment}" for alignment, amount in defenses.resistance_against]
    written += [f"turn resistance +{defenses.turn_resistance}"] * bool(defenses.turn_resistance)
    written += [f"fortification {defenses.fortification}%"] * bool(defenses.fortification)
    return [*written, *defenses.traits]
