"""A hit that is held back is shown as text, which must mean the same hit."""

import random

from bot.core import dice, kinds
from bot.core.refusal import Refusal
from bot.parse.dice import amounts

KINDS = [*kinds.FORMS, *kinds.ENERGY, *kinds.OTHER, *kinds.LOSSES, "sneak attack", "slashing/blunt", *[""] * 20]
QUALITIES = [*kinds.QUALITIES, "(+1 weapon)", "[+7 weapon]", "holy", "cold-iron"]


def typed_hit(chance, depth=2):
    parts = []
    for _ in range(chance.randint(1, 3)):
        amount = chance.choice(["3", "12", "1d6", "2d8", "4d6k3", "2d4kl1"])
        if depth and chance.random() < 0.2:
            amount = f"(({typed_hit(chance, depth - 1)}){chance.choice(['', 'x2', '/2'])})"
        words = [chance.choice(KINDS), *chance.sample(QUALITIES, chance.randint(0, 2))]
        chance.shuffle(words)
        parts += [chance.choice("+++-"), amount, *words]
    return " ".join([chance.choice(["", "", *QUALITIES]), *parts[1:]])


def test_what_is_written_reads_back_the_same():
    chance, read = random.Random(35), 0
    for _ in range(1_500):
        text = typed_hit(chance)
        try:
            [expression] = amounts(text)
        except Refusal:
            continue
        read += 1
        assert amounts(dice.written(expression)) == (expression,), text
    assert read > 1_000
