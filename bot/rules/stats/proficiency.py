"""Which weapons and armour someone can use without a penalty."""

from functools import lru_cache

from bot.core.armory.table import Arm
from bot.model.character import Character, Feat, Levels
from bot.rules.stats import classes, races, worn

_OF_FEATS = {
    "Simple Weapon Proficiency": "simple",
    "Shield Proficiency": "shields",
    "Tower Shield Proficiency": "tower shield",
    **{f"Armor Proficiency ({weight.title()})": f"{weight} armor" for weight in worn.WEIGHTS},
}
_FOR_ARMOR = {"shield": "shields", "tower": "tower shield"}
_MARTIAL_IN_TWO_HANDS = ("bastard sword", "dwarven waraxe")
_UNKNOWN = "unknown"


@lru_cache(maxsize=256)
def _known(levels: Levels, race_name: str, feats: tuple[Feat, ...]) -> frozenset[str]:
    """Whoever has Hit Dice of which nothing is known is trusted with everything."""
    words = {"unarmed strike"} if classes.are_known(levels) else {_UNKNOWN}
    for name, _ in levels.classes:
        words.update(classes.listed()[name]["proficient"].split(";") if name in classes.listed() else [_UNKNOWN])
    if race := races.of(race_name):
        words.update(race.proficient, race.martial if "martial" in words else ())
    words.update(f.choice if f.choice and "Proficiency" in f.name else _OF_FEATS.get(f.name, "") for f in feats)
    return frozenset(words - {""})


def with_weapon(character: Character, arm: Arm, *, two_handed: bool = False) -> bool:
    known = _known(character.levels, character.race, character.feats)
    group = "martial" if two_handed and arm.counts_as in _MARTIAL_IN_TWO_HANDS else arm.group
    if "war" in character.levels.options_of("cleric") and Feat("Weapon Focus", arm.counts_as) in character.feats:
        return True  # Their deity's weapon, which that domain gives with the feat.
    return not group or not known.isdisjoint((_UNKNOWN, group, arm.counts_as))


def unfamiliar_armor(character: Character) -> list[worn.Armor]:
    pieces = worn.outfit(character).pieces
    known = _known(character.levels, character.race, character.feats) if pieces else frozenset[str]()
    return [p for p in pieces if known.isdisjoint((_UNKNOWN, _FOR_ARMOR.get(p.category, f"{p.category} armor")))]
