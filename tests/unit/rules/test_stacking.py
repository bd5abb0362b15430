"""Every type of bonus to AC, against touch, flat-footed and another of its type. The table is the SRD's."""

import random

import pytest

from bot.model.stats import ArmorClass, Size, Stat
from bot.rules.stats import totals
from bot.rules.stats.figures import Circumstances, stat
from tests.support.tables import effect, hero

# Counts against touch; counts when flat-footed; adds to another of its type.
TYPES = {
    **dict.fromkeys(("armor", "shield", "natural", "natural_enhancement", "enhancement"), (False, True, False)),
    **dict.fromkeys(("deflection", "insight", "luck", "morale", "sacred", "profane", "size"), (True, True, False)),
    **dict.fromkeys(("alchemical", "competence", "cover", "inherent", "racial", "resistance"), (True, True, False)),
    **dict.fromkeys(("circumstance", ""), (True, True, True)),
    "dodge": (True, False, True),
}


@pytest.mark.parametrize("kind", TYPES)
def test_each_type(kind):
    touch, flat_footed, stacks = TYPES[kind]
    wearer = hero(ac=ArmorClass(10, 10, 10), effects=(effect("A", type=kind, ac=3), effect("B", type=kind, ac=2)))
    gain = 5 if stacks else 3
    assert totals.armor_class(wearer) == ArmorClass(10 + gain, 10 + gain * touch, 10 + gain * flat_footed)
    assert [each.source for each in stat(wearer, Stat.AC).suppressed] == ["B"] * (not stacks)


def test_a_penalty_is_never_lost():
    wearer = hero(ac=ArmorClass(10, 10, 10), effects=(effect("Clumsy", type="dodge", ac=-2),))
    assert stat(wearer, Stat.AC, Circumstances(touch=True, denied=True)).value == 8


def test_typed_totals_are_shown_as_typed_whatever_parts_are_known():
    chance = random.Random(1)
    for _ in range(500):
        figures = {name: chance.randint(-9, 30) for name in ("fort", "ref", "will", "init", "heal_skill")}
        ac = ArmorClass(chance.randint(0, 40), *(chance.choice([None, chance.randint(0, 40)]) for _ in range(2)))
        scores = tuple((each, chance.choice([None, chance.randint(1, 40)])) for each in (Stat.DEX, Stat.CON, Stat.WIS))
        parts = {
            "abilities": scores[: chance.randint(0, 3)],
            "armor": chance.randint(0, 9),
            "size": chance.choice(list(Size)),
        }
        typed = hero(ac=ac, **figures)
        for sheet in (hero(ac=ac, **figures, **parts), totals.edited(typed, **parts)):
            assert totals.of(sheet) == totals.Totals(ac=ac, **figures)
