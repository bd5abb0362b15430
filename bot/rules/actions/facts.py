"""What an `If` step may ask about its target."""

from bot.core import kinds, names
from bot.model.action import Fact, If
from bot.model.character import Character, Levels
from bot.model.defenses import Trait
from bot.model.effect_template import Flag
from bot.model.health import InjuryState
from bot.model.stats import Stat
from bot.rules.damage import protections
from bot.rules.injury import hit_points
from bot.rules.injury.interface import is_senseless
from bot.rules.magic import casters
from bot.rules.stats import abilities, creature, figures

TYPES = (
    "aberration", "animal", "construct", "dragon", "elemental", "fey", "giant", "humanoid", "magical beast",
    "monstrous humanoid", "ooze", "outsider", "plant", "undead", "vermin",
)  # fmt: skip
_SUBTYPES = (
    "air", "aquatic", "cold", "earth", "extraplanar", "fire", "shapechanger", "water", "elf", "dwarf", "gnome",
    "goblinoid", "halfling", "human", "orc", "reptilian", "archon", "demon", "devil",
)  # fmt: skip
_STATES = (
    "living", "summoned", "incorporeal", "swarm", "blind", "deaf", "helpless", "unconscious", "fallen", "mindless",
    "harmed by light", "arcane caster",
)  # fmt: skip
_OF_THE_DARK = ("bodak", "nightcrawler", "nightwalker", "nightwing", "spectre", "vampire", "wraith")
# These depend on who acts, and are settled as the action is aimed.
RELATIVE = ("ally", "self", "first", "held", "grappling", "same type", "fighting")
# These are of the blow that a step rides on, and are settled as it lands.
_OF_A_BLOW = ("critical", "second hit")
KNOWS = "knows "  # Before a stat: whether the sheet has it.
WORDS = frozenset((*_OF_A_BLOW, *TYPES, *_SUBTYPES, *kinds.ALIGNMENTS, *_STATES, *RELATIVE))
# Each figure, and the option that sets it.
FIGURES = {"hd": "levels", "hp": "max_hp", "size": "race"} | dict.fromkeys(kinds.ABILITY_NAMES, "abilities")


def holds(step: If, target: Character) -> bool:
    """A figure that is unknown stands in nobody's way: whoever needs it has asked `unknown` first."""
    return any(all(_is_so(fact, target) is not False for fact in facts) for facts in step.alternatives)


def unknown(step: If, target: Character) -> str | None:
    """The option that would settle it."""
    verdicts = [{fact.word: _is_so(fact, target) for fact in facts} for facts in step.alternatives]
    open_still = [each for each in verdicts if False not in each.values()]
    if any(all(each.values()) for each in open_still):
        return None
    return next((FIGURES.get(word) for each in open_still for word, so in each.items() if so is None), None)


def supposed(step: If, target: Character) -> list[tuple[str, str]]:
    """What the sheet lacks and the test has taken for granted."""
    asked = {fact.word for facts in step.alternatives for fact in facts if not fact.had}
    found = [("type", "humanoid")] * bool(asked.intersection(TYPES) and target.npc and not type_of(target, ""))
    return found + [("alignment", "neutral")] * bool(asked.intersection(kinds.ALIGNMENTS) and not target.alignment)


def figure(word: str, target: Character) -> int | None:
    match word:
        case "hd":
            return None if target.levels == Levels() else creature.hit_dice_against_spells(target)
        case "hp":
            return None if target.max_hp is None else hit_points.hp(target) + target.health.temporary
        case "size":
            return creature.size_of(target).rank
    return (abilities.score(target, Stat(word)) or 0) if Stat(word) in dict(target.abilities) else None


def _is_so(fact: Fact, target: Character) -> bool | None:
    if fact.had:
        so = any(fact.word in (names.key(each.name), *each.descriptors) for each in target.effects)
    elif fact.word in RELATIVE:
        return None if fact.word != "ally" else target.with_the_party != fact.negated
    elif fact.at_most is None:
        so = is_a(fact.word, target)
    elif (value := figure(fact.word, target)) is None:
        return None
    else:
        so = value <= fact.at_most
    return so != fact.negated


def type_of(target: Character, otherwise: str = "humanoid") -> str:
    return creature.type_of(target) or ("undead" if target.unliving else otherwise)


def is_a(word: str, target: Character) -> bool:
    match word:
        case _ if word.startswith(KNOWS):
            return figures.is_known(target, Stat(word.removeprefix(KNOWS)))
        case "living":
            return not target.unliving
        case "summoned":
            return target.summoned
        case "incorporeal" | "swarm":
            return protections.has(target, Trait(word))
        case "blind" | "deaf":
            return target.has_flag(Flag(word)) or protections.is_immune(target, f"{word}ness")
        case "fallen":
            return target.health.condition in (InjuryState.DYING, InjuryState.STABLE, InjuryState.UNCONSCIOUS)
        case "unconscious":
            return not target.health.condition.conscious or is_senseless(target)
        case "helpless":
            return is_a("unconscious", target) or target.has_flag(Flag.HELPLESS)
        case "harmed by light":
            return any(each in target.monster.lower() for each in _OF_THE_DARK)
        case "mindless":
            return abilities.is_nonability(target, Stat.INT)
        case "arcane caster":
            return any(each.is_arcane for each in casters.of(target))
    return (
        word == type_of(target)
        or word in creature.descriptors(target)
        or (word == "extraplanar" and _was_called(target))
    )


def _was_called(target: Character) -> bool:
    return target.summoned and all(each.name != "Created" for each in target.effects)
