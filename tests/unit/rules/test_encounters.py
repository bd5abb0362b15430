"""What is proposed for a party."""

import pytest

from bot.model.character import Character, Levels
from bot.rules.combat import encounters


def party(level, size=4, xp=None):
    return [Character(id=each, name=f"Hero {each}", levels=Levels(level=level), xp=xp) for each in range(size)]


@pytest.mark.parametrize(
    ("level", "size", "expected"),
    [
        (1, 4, {("Goblin", 3), ("Orc", 2), ("Wolf", 1)}),
        (1, 1, {("Kobold", 1)}),
        (5, 4, {("Troll", 1), ("Ogre", 2)}),
        (5, 8, {("Troll", 2), ("Hill Giant", 1)}),
        (12, 4, {("Mature Adult White Dragon", 1), ("Fire Giant", 2)}),
    ],
)
def test_four_face_one_of_their_level_or_two_of_two_levels_lower(level, size, expected):
    assert expected <= {(each.monster, each.number) for each in encounters.suited_to(party(level, size))}


def test_every_party_is_offered_a_short_menu():
    assert all(1 <= len(encounters.suited_to(party(level, n))) <= 10 for level in range(1, 41) for n in (0, 1, 4, 12))


def test_a_level_for_everyone_is_what_the_furthest_lacks():
    assert encounters.awards([*party(3, 1, xp=5_900), *party(2, 1)])["A new level"] == 2_000
    assert "A new level" not in encounters.awards(party(1, xp=1_000))
