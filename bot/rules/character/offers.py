"""What is left to choose, and what suits it."""

from typing import NamedTuple

from bot.core.armory import table
from bot.core.numbers import plural
from bot.model.character import Character, Feat, HitDie
from bot.model.skills import SKILLS, WITH_SPECIALITIES, Skill
from bot.model.stats import ABILITIES, Stat
from bot.parse.class_options import DOMAINS, STYLES
from bot.rules.magic import casters
from bot.rules.stats import abilities, base_attack, classes, feats, skills, weapon_lines

_ENEMIES = (
    *("aberration", "animal", "construct", "dragon", "dwarf", "elemental", "elf", "evil", "fey", "giant", "gnoll"),
    *("gnome", "goblinoid", "halfling", "human", "magical beast", "monstrous humanoid", "ooze", "orc", "plant"),
    *("reptilian", "undead", "vermin"),
)
_OF_A_MONK = {
    1: ("Improved Grapple", "Stunning Fist"),
    2: ("Combat Reflexes", "Deflect Arrows"),
    6: ("Improved Disarm", "Improved Trip"),
}
# A menu holds 25, so these come first. Any other feat is typed.
_FOR_ANYONE = ("Improved Initiative", "Great Fortitude", "Iron Will", "Lightning Reflexes", "Toughness", "Alertness")
_FOR_FIGHTING = (
    "Weapon Focus", "Weapon Specialization", "Improved Critical", "Power Attack", "Cleave", "Dodge", "Weapon Finesse",
    "Point Blank Shot", "Precise Shot", "Rapid Shot", "Two-Weapon Fighting", "Combat Expertise", "Improved Trip",
)  # fmt: skip
_FOR_CASTING = ("Spell Penetration", "Empower Spell", "Extend Spell", "Maximize Spell", "Combat Casting", "Craft Wand")


class ClassOptions(NamedTuple):
    class_name: str
    what: str
    wanted: int
    among: tuple[str, ...]


def earliest_with(character: Character, field: str) -> HitDie | None:
    """The first of their levels in which that count, such as `feats_left`, is not yet 0."""
    return next((each for each in character.hit_dice if getattr(each, field)), None)


def left(character: Character) -> list[str]:
    """What they have still to choose, in words: "2 skill points", "1 feat"."""
    counts = {
        "skill point": sum(each.skill_points for each in character.hit_dice),
        "feat": sum(each.feats_left for each in character.hit_dice),
        "bonus feat": sum(each.bonus_feats_left for each in character.hit_dice),
        "ability increase": sum(each.scores_left for each in character.hit_dice),
    }
    found = [plural(count, what) for what, count in counts.items() if count]
    return found + [each.what for each in class_options(character)]


def class_options(character: Character) -> list[ClassOptions]:
    """A sheet of typed totals is not pressed for them until it gains a level here."""
    if not (character.built or character.hit_dice):
        return []
    levels = character.levels
    domains, enemies = levels.options_of("cleric"), classes.favored_enemies(levels)
    ranger, styled = levels.of("ranger"), not set(STYLES).isdisjoint(levels.options_of("ranger"))
    found = []
    if levels.of("cleric"):
        others = tuple(each for each in DOMAINS if each not in domains)
        found.append(ClassOptions("cleric", "domains", 2 - len(domains), others))
    if ranger:
        others = tuple(each for each in _ENEMIES if each not in enemies)
        found.append(ClassOptions("ranger", "favored enemy", 1 + min(ranger, 20) // 5 - len(enemies), others))
    if ranger >= 2 and not styled:
        found.append(ClassOptions("ranger", "combat style", 1, STYLES))
    return [each for each in found if each.wanted > 0]


def is_class_skill(class_name: str, skill: Skill) -> bool:
    """A class whose list is not known, or is the player's own, has them all."""
    listed = classes.listed().get(class_name, {}).get("skills") or "any"
    return listed == "any" or skill.stat in listed.split(";")


def halves_a_point(taken: HitDie, skill: Skill) -> int:
    return 2 if is_class_skill(taken.class_name, skill) else 1


def most_ranks(level: int) -> int:
    """In a class skill."""
    return level + 3


def most_halves(character: Character, skill: Skill) -> int:
    of_a_class = any(is_class_skill(name, skill) for name, _ in character.levels.classes)
    return most_ranks(character.levels.level) * (2 if of_a_class else 1)


def skills_for(character: Character, taken: HitDie) -> list[Skill]:
    """Those with room for a point: their own first, then the class's, then the rest."""
    own, held = skills.on_the_sheet(character), {each.skill: each.halves for each in character.ranks}
    others = (Skill(each) for each in SKILLS if each not in WITH_SPECIALITIES or each is Stat.PERFORM)
    found = sorted({*own, *others}, key=lambda each: (each not in own, -halves_a_point(taken, each), each))
    return [each for each in found if held.get(each, 0) + halves_a_point(taken, each) <= most_halves(character, each)]


def bonus_feat_kinds(class_name: str) -> tuple[str, ...]:
    return ("metamagic", "creation") if class_name == "wizard" else ("fighter",)


def feats_for(character: Character, taken: HitDie, *, bonus: bool) -> list[Feat]:
    casts = bool(classes.listed().get(taken.class_name, {}).get("casts"))
    named = [*(_FOR_CASTING if casts else ()), *_FOR_FIGHTING, *_FOR_ANYONE, *feats.listed()]
    of_a_monk = bonus and taken.class_name == "monk"  # Theirs need no prerequisites.
    if of_a_monk:
        named = [each for level, pair in _OF_A_MONK.items() if level <= character.levels.of("monk") for each in pair]
    elif bonus:
        named = [each for each in named if feats.listed()[each]["kind"] in bonus_feat_kinds(taken.class_name)]
    arms = (table.arm_named(weapon.routine[0].name) for weapon in weapon_lines.of(character))
    choices = {"": [""], "weapon": list(dict.fromkeys(arm.counts_as for arm in arms if arm.listed))[:2]}
    found = (
        Feat(name, choice)
        for name in dict.fromkeys(named)
        for choice in choices.get(feats.listed()[name]["choice"], ())
        if of_a_monk or _suits(character, name, choice)
    )
    return [f for f in found if f.name in feats.REPEATABLE or not feats.has_feat(character, f.name, f.choice)]


def about(feat: Feat) -> str:
    """What it is good for, in a few words."""
    row = feats.listed()[feat.name]
    return row["about"] or row["gives"]


def needs_of(feat_name: str) -> list[str]:
    """Its prerequisites, and for metamagic the level that makes it useful. They only guide what is suggested."""
    return [each for each in feats.listed()[feat_name]["suits"].split(";") if each]


def _suits(character: Character, name: str, choice: str) -> bool:
    """A feat with no description is not suggested, and is left to be typed."""
    return bool(about(Feat(name))) and all(_meets(character, each, choice) for each in needs_of(name))


def _meets(character: Character, need: str, choice: str) -> bool:
    """Such as `Str 13`, `attack 4`, `caster 5`, `level 6`, `fighter 4`, `turning` or another feat."""
    if need in feats.listed():
        return feats.has_feat(character, need, choice or None)
    if need == "turning":
        return classes.has_feature(character, "Turn undead")
    what, least = need.lower().split()
    if what in ABILITIES:
        score = abilities.score(character, Stat(what))
        return score is None or score >= int(least)
    figures = {
        "attack": base_attack.own(character) or 0,
        "caster": max((each.caster_level for each in casters.of(character)), default=0),
        "level": character.levels.level,
    }
    return figures.get(what, character.levels.of(what)) >= int(least)
