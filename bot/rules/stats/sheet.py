"""The parts that a sheet's classes, race, feats, gear and size give to its figures and defences."""

from collections.abc import Iterator
from functools import lru_cache

from bot.core.armory import table
from bot.model.character import Character
from bot.model.defenses import Defenses, combined
from bot.model.item import Hands
from bot.model.skills import SKILLS
from bot.model.stats import CHECK_OF, SAVES, Bonus, BonusType, Size, Stat
from bot.parse.modifiers import Changes
from bot.rules.stats import abilities, cache_keys, classes, creature, feats, proficiency, races, worn

_SIZE_MODIFIER = dict(zip(Size, (8, 4, 2, 1, 0, -1, -2, -4, -8), strict=True))
_FOR_EACH_SIZE_LARGER = {Stat.GRAPPLE: 4, Stat.HIDE: -4}
_HINDERED = {Stat.ATTACK, Stat.INIT, CHECK_OF[Stat.STR], CHECK_OF[Stat.DEX]}
_HINDERED |= {skill for skill, rule in SKILLS.items() if rule.ability in (Stat.STR, Stat.DEX) and not rule.armor}
_MONKS_BELT = "Monk's belt"
_NO_DEFENSES = Defenses()


def _sources(character: Character) -> tuple[Changes, ...]:
    race = races.of(character.race)
    of_feats = feats.gives(character.feats) if character.feats else ()
    return (*classes.gives(character), *((race.gives,) if race else ()), *of_feats, *worn.outfit(character).gives)


def defenses(character: Character) -> Defenses:
    """Those typed or printed, with those of class, race, feats and what is worn."""
    return _defenses(cache_keys.sheet_of(character))


@lru_cache(maxsize=128)
def _defenses(character: Character) -> Defenses:
    lent = tuple(each.defenses for each in _sources(character) if each.defenses != _NO_DEFENSES)
    return _combined(character.defenses, *lent) if lent else character.defenses


_combined = lru_cache(maxsize=256)(combined)


def bonuses(character: Character, reaching: tuple[Stat, ...]) -> Iterator[Bonus]:
    """The first of `reaching` is the figure itself."""
    yield from (each for source in _sources(character) for each in source.modifiers if each.stat in reaching)
    if (key := reaching[0]) in _HINDERED and character.items:
        for piece in proficiency.unfamiliar_armor(character):
            yield Bonus(key, piece.check_penalty, source=f"not proficient with {piece.kind.lower()}")
    if key is Stat.AC and character.items and feats.has_feat(character, "Two-Weapon Defense"):
        wielded = (each for each in character.items if each.equipped)
        if any(each.hands is Hands.OFF or table.arm_named(each.item).double for each in wielded):
            yield Bonus(key, 1, BonusType.SHIELD, "Two-Weapon Defense")


def from_scores(character: Character, key: Stat, *, helpless: bool = False) -> Iterator[Bonus]:
    """The class features that add an ability's bonus, as the scores stand."""
    belted = key is Stat.AC and worn.wears(character, _MONKS_BELT)
    if belted and not (helpless or character.armor or worn.outfit(character).pieces):
        yield Bonus(key, monk_level(character) // 5 + _bonus(character, Stat.WIS), source="monk's AC bonus")
    for feature in classes.features(character) if key in SAVES or key is Stat.AC else ():
        if key in SAVES and feature.name in ("Divine grace", "Dark blessing"):
            yield Bonus(key, _bonus(character, Stat.CHA), source=feature.name.lower())
        elif key is Stat.AC and feature.name == "AC bonus" and not (helpless or belted):
            yield Bonus(key, feature.rank + _bonus(character, Stat.WIS), source="monk's AC bonus")
        elif key is Stat.AC and feature.name == "Canny defense":
            yield Bonus(key, min(feature.level, _bonus(character, Stat.INT)), BonusType.DODGE, "canny defense")


def monk_level(character: Character) -> int:
    """For AC and unarmed damage."""
    return min(20, character.levels.of("monk") + 5 * worn.wears(character, _MONKS_BELT))


def _bonus(character: Character, ability: Stat) -> int:
    return max(0, abilities.modifier_of(character, ability) or 0)


def size_modifier(key: Stat, size: Size) -> int:
    if key in (Stat.AC, Stat.ATTACK):
        return _SIZE_MODIFIER[size]
    return _FOR_EACH_SIZE_LARGER.get(key, 0) * creature.steps(size)
