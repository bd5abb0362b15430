"""How often a day class features and feats can be used."""

from bot.core.value import replace
from bot.model.character import Character
from bot.model.stats import Stat
from bot.rules.stats import abilities, classes, feats

_POOLS = {"Lay on hands": "hp", "Wholeness of body": "hp", "Empty body": "rounds"}


def of(character: Character) -> dict[str, int | None]:
    """The most of each, by name. None where it turns on a Charisma that is unknown."""
    charisma = abilities.modifier_of(replace(character, effects=()), Stat.CHA)
    found: dict[str, int | None] = {}
    for feature in classes.gained(character.levels):
        if feature.uses:
            found[feature.name] = _count(feature.uses, feature.level, charisma)
    if (turnings := found.get("Turn undead")) is not None:
        found["Turn undead"] = turnings + 4 * feats.times_taken(character, "Extra Turning")
    if feats.has_feat(character, "Stunning Fist"):
        monk = character.levels.of("monk")
        found["Stunning fist"] = max(1, monk + (character.levels.level - monk) // 4)
    return found


def written(name: str, count: int | None) -> str:
    return "(by Cha, which is unknown)" if count is None else f"{count} {_POOLS.get(name, '')}".strip() + "/day"


def _count(uses: str, level: int, charisma: int | None) -> int | None:
    if "cha" not in uses:
        return {"level": level, "2 * level": 2 * level}.get(uses) or int(uses)
    return None if charisma is None else max(0, {"3 + cha": 3 + charisma, "level * cha": level * charisma}[uses])
