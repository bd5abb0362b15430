"""What class levels give: base attack, saves, features and levels of spellcasting."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from bot.model.character import Character, ClassFigures, Levels
from bot.model.defenses import Defenses, Reduction
from bot.model.stats import SAVES, Bonus, Stat, When
from bot.parse.class_options import STYLES
from bot.parse.levels import HIT_DIE
from bot.parse.modifiers import Changes
from bot.rules.stats import worn
from bot.rules.stats.grants import granted
from bot.srd.index import Row, csv_rows

_AGAINST_A_FAVORED_ENEMY = (Stat.DAMAGE, Stat.BLUFF, Stat.LISTEN, Stat.SENSE_MOTIVE, Stat.SPOT, Stat.SURVIVAL)
_HEAVIEST_LIGHT_ARMOR = 4
_COMPLETE = (
    *("barbarian", "bard", "cleric", "druid", "fighter", "monk", "paladin", "ranger", "rogue", "sorcerer", "wizard"),
    *("adept", "aristocrat", "commoner", "expert", "warrior", "eldritch knight", "mystic theurge"),
)


class Feature(NamedTuple):
    name: str
    class_name: str
    level: int  # Theirs in that class.
    rank: int  # Of one that grows: dice of sneak attack, or bonus feats so far.
    gives: Changes
    needs: str
    uses: str  # A day: a number, or one of the sums that `daily_uses` knows.


@cache
def listed() -> dict[str, Row]:
    return {row["name"]: row for row in csv_rows("classes.csv")}


@cache
def _feature_rows() -> list[Row]:
    return csv_rows("class_features.csv")


def figures_of(levels: Levels, name: str) -> ClassFigures | None:
    if row := listed().get(name):
        saves = tuple(Stat(each) for each in row["good_saves"].split(";") if each)
        return ClassFigures(name, HIT_DIE[name], int(row["attack_quarters"]), saves)
    return next((each for each in levels.unlisted if each.name == name), None)


def is_complete(name: str) -> bool:
    """Whether every feature that is a figure or a daily use is counted."""
    return name in _COMPLETE


def held(levels: Levels) -> dict[str, int]:
    return {name: levels.of(name) for name, _ in levels.classes}


@lru_cache(maxsize=256)
def are_known(levels: Levels) -> bool:
    """Whether every Hit Die is of a class whose figures are."""
    return sum(level for name, level in levels.classes if figures_of(levels, name)) == levels.level


@lru_cache(maxsize=256)
def base_bonuses(levels: Levels) -> tuple[Bonus, ...]:
    found = []
    for name, level in held(levels).items():
        if figures := figures_of(levels, name):
            source = f"{name} {level}"
            found.append(Bonus(Stat.BASE_ATTACK, level * figures.attack_quarters // 4, source=source))
            found += (Bonus(s, 2 + level // 2 if s in figures.good_saves else level // 3, source=source) for s in SAVES)
    return tuple(found)


@lru_cache(maxsize=256)
def gained(levels: Levels) -> tuple[Feature, ...]:
    """Each feature of each class, as far as it has grown, whether or not they can use it now."""
    found = {}
    for row in _feature_rows() if levels.classes else ():
        if (level := levels.of(row["class"])) >= int(row["level"]):
            gives = granted(row["gives"], row["name"].lower())
            found[row["class"], row["name"]] = Feature(
                row["name"], row["class"], level, int(row["rank"] or 1), gives, row["needs"], row["uses"]
            )
    return tuple(found.values())


def features(character: Character) -> tuple[Feature, ...]:
    """Those that their armour allows."""
    return _features(character.levels, _needs_met(character)) if character.levels.classes else ()


def gives(character: Character) -> tuple[Changes, ...]:
    return _gives(character.levels, _needs_met(character)) if character.levels.classes else ()


def _needs_met(character: Character) -> tuple[str, ...]:
    outfit = worn.outfit(character)
    light = outfit.armor.category == "light" if outfit.armor else character.armor <= _HEAVIEST_LIGHT_ARMOR
    raging = any(each.name.lower().endswith("rage") and not each.suppressed for each in character.effects)
    unarmored = not (outfit.armor or outfit.shield or character.armor)
    needs = {"": True, "light armor": light, "unarmored": unarmored, "raging": raging}
    return tuple(need for need, is_met in needs.items() if is_met)


@lru_cache(maxsize=256)
def _features(levels: Levels, met: tuple[str, ...]) -> tuple[Feature, ...]:
    return tuple(each for each in gained(levels) if each.needs in met)


@lru_cache(maxsize=256)
def _gives(levels: Levels, met: tuple[str, ...]) -> tuple[Changes, ...]:
    usable = _features(levels, met)
    found = [Changes((*base_bonuses(levels), *_against_favored_enemies(levels)))]
    found += (each.gives for each in usable if each.gives != Changes() and each.name != "Damage reduction")
    if reduction := sum(each.rank for each in usable if each.name == "Damage reduction"):
        found.append(Changes(defenses=Defenses(reductions=(Reduction(reduction),))))
    found += (granted(f"SR {each.level + 10}", "") for each in usable if each.name == "Diamond soul")
    if "improved evasion" in levels.options_of("rogue") and "light armor" in met:
        found.append(granted("improved evasion", ""))
    return tuple(found)


def rank(character: Character, feature: str) -> int:
    """Over all their classes. 0 if they lack it."""
    return sum(each.rank for each in features(character) if each.name == feature)


def has_feature(character: Character, feature: str) -> bool:
    twice = feature == "Improved uncanny dodge" and rank(character, "Uncanny dodge") > 1
    return twice or any(each.name == feature for each in features(character))


def sneak_dice(character: Character) -> int:
    return rank(character, "Sneak attack")


def favored_enemies(levels: Levels) -> dict[str, int]:
    """Each with its bonus. Increases that the sheet does not place go to the first."""
    said = [each.partition(" +") for each in levels.options_of("ranger") if each not in STYLES]
    enemies = {name: int(bonus or 2) for name, _, bonus in said}
    if said and not any(bonus for _, _, bonus in said):
        enemies[said[0][0]] += 2 * (min(levels.of("ranger"), 20) // 5)
    return enemies


def _against_favored_enemies(levels: Levels) -> Iterator[Bonus]:
    for enemy, amount in favored_enemies(levels).items():
        if enemy in tuple(When):
            yield from (Bonus(s, amount, source="favored enemy", when=When(enemy)) for s in _AGAINST_A_FAVORED_ENEMY)


def casting_levels(levels: Levels) -> dict[str, int]:
    """Each casting class with the level at which it has spells. A prestige class adds to the highest that it can."""
    rows = {name: listed()[name] for name in held(levels) if name in listed()}
    casting = {name: levels.of(name) for name, row in rows.items() if row["casts"]}
    for name, row in rows.items():
        for sort in filter(None, row["advances"].split(";")):
            if fitting := [each for each in casting if sort in ("any", rows[each]["casts"])]:
                casting[max(fitting, key=levels.of)] += levels.of(name) - (name == "eldritch knight")
    return casting
