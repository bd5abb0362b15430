"""The real dice, on a seeded stand-in for the system's randomness."""

import random
from collections import Counter

import pytest

from bot.runtime.fair_dice import FairDice


@pytest.fixture
def calls(monkeypatch):
    chance, sizes = random.Random(1), []

    def urandom(size):
        sizes.append(size)
        return chance.randbytes(size)

    monkeypatch.setattr("bot.runtime.fair_dice.os.urandom", urandom)
    return sizes


# The limits are chi-squared at p = 0.001.
@pytest.mark.parametrize(("sides", "limit"), [(2, 10.8), (6, 20.5), (20, 43.8), (100, 148.2)])
def test_every_face_comes_up_alike_from_few_calls_on_the_system(calls, sides, limit):
    dice, expected = FairDice(), 20_000 / sides
    faces = Counter(dice.roll(sides) for _ in range(20_000))
    assert faces.keys() == set(range(1, sides + 1))
    assert sum((count - expected) ** 2 / expected for count in faces.values()) < limit
    assert 1 < len(calls) < 20
