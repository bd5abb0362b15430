"""Land speed, which is kept only for what it does to Jump."""

from bot.model.character import Character
from bot.model.stats import Size
from bot.rules.stats import races, worn

_USUAL = 30
_IN_ARMOR = {20: 15, 30: 20, 40: 30, 50: 35}


def on_land(character: Character) -> int | None:
    """In feet, by race, class and armour. None without one of the SRD's races. Nobody's load is weighed."""
    race = races.of(character.race)
    if race is None:
        return None
    armor, is_a_dwarf = worn.outfit(character).armor, character.race == "dwarf"
    weight = armor.category if armor else ""
    feet = 20 if is_a_dwarf or race.size is Size.SMALL else _USUAL
    if character.levels.of("barbarian") and weight != "heavy":
        feet += 10
    of_a_monk = 0 if armor else 10 * (min(character.levels.of("monk"), 20) // 3)
    feet += max(of_a_monk, 10 * worn.wears(character, "Boots of striding and springing"))  # Both are enhancements.
    return _IN_ARMOR[feet] if weight in ("medium", "heavy") and not is_a_dwarf else feet


def on_jump(character: Character) -> int:
    beyond = (on_land(character) or _USUAL) - _USUAL
    return 4 * (beyond // 10) if beyond > 0 else -6 * (-beyond // 10)
