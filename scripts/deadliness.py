"""The table and chart of docs/house-rules.md: python -m scripts.deadliness"""

from pathlib import Path

from bot.analysis.odds import outcomes
from bot.model.character import Character
from bot.model.health import InjuryState
from bot.model.settings import Settings
from bot.model.use import Use
from bot.parse.dice import amounts
from bot.parse.levels import levels
from bot.rules.actions import building
from bot.rules.stats import totals
from bot.views.odds.chart import drawn, starting_point

CHART = Path(__file__).parents[1] / "docs" / "images" / "deadliness.png"
VARIANTS = ("Fortitude", "Fortitude, relief 5", "Fortitude, relief 10", "Standard", "Trauma", "Trauma, Stamina")
BLOWS = {1: "1d8+3", 5: "2d8+7", 10: "2d8+12"}
WITH_STAMINA = Settings(stamina=True)


def typical(profession, level):
    """A full first hit die and average ones after; Constitution 14 for a fighter and 12 for a wizard."""
    die, constitution, base_save = (10, 2, 2 + level // 2) if profession == "fighter" else (4, 1, level // 3)
    hp = die + (level - 1) * (die + 1) // 2 + level * constitution
    sheet = Character(id=1, name=profession, max_hp=hp, levels=levels(f"{profession} {level}"))
    return totals.entered(sheet, fort=base_save + constitution)


def worn_down(character):
    return character.with_health(damage=character.max_hp - character.max_hp // 4)


def row(character, blow):
    results = outcomes.of_use(WITH_STAMINA, Use(building.damage(amounts(blow))), None, character).results
    deaths = {each.variant.name: each.unaided.get(InjuryState.DEAD, 0) for each in results}
    hp = f"{character.max_hp - character.health.damage} / {character.max_hp}"
    return [
        character.levels.text,
        f"{totals.of(character).fort:+}",
        hp,
        blow,
        *(f"{deaths[name]:.0%}" for name in VARIANTS),
    ]


def table():
    rows = [["Who", "Fort", "hp", "Blow", *VARIANTS], ["---"] * (4 + len(VARIANTS))]
    for level, blow in BLOWS.items():
        for character in (typical("fighter", level), typical("wizard", level)):
            rows += [row(character, blow), row(worn_down(character), blow)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in rows)


if __name__ == "__main__":
    charted = worn_down(typical("fighter", 5))
    CHART.write_bytes(drawn(starting_point(WITH_STAMINA, charted), *outcomes.death_curves(WITH_STAMINA, charted)))
    print(table())
