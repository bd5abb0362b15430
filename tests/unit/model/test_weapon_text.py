import pytest

from bot.model.weapon import DamageDice
from bot.model.weapon_text import part_written, reading, weapon_written
from bot.parse.attacks import weapons


@pytest.mark.parametrize(
    ("part", "text"),
    [
        (DamageDice(1, 8, -1), "1d8-1"),
        (DamageDice(bonus=1, kind="fire"), "1 fire"),
        (DamageDice(1, 6, 0, "con drain"), "1d6 Con drain"),
        (DamageDice(bonus=1, kind="negative levels"), "1 negative level"),
    ],
)
def test_parts(part, text):
    assert part_written(part) == text


@pytest.mark.parametrize(
    "line",
    [
        "Longsword +11/+6 melee (1d8+4/19–20)",
        "Longsword +11 melee (1d8+4/20, silver, two-handed)",
        "2 hooves +9 melee (1d6+6) and bite +4 melee (1d6+3 plus poison)",
        "Ray +5 ranged touch (4d6 fire)",
        "Web +5 ranged touch (no damage)",
        "Breath (6d6 fire, Reflex DC 19 half)",
    ],
)
def test_a_line_says_only_what_its_name_does_not(line):
    assert weapon_written(weapons(line)[0]) == line


@pytest.mark.parametrize(
    ("line", "text"),
    [
        (
            "+1 flaming cold iron greatsword +9 (2d6+7 plus 1d6 fire)",
            "melee, slashing, magic, cold iron, two-handed, threat 19–20, ×2, plus 1d6 fire",
        ),
        ("frost sling +3 (1d4)", "ranged, thrown, bludgeoning, threat 20, ×2; added for its name: frost"),
        ("Swarm (2d6)", "no attack roll, weapon damage of no stated type"),
    ],
)
def test_reading(line, text):
    assert reading(weapons(line)[0].routine[0]) == text
