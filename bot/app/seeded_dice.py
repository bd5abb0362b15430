"""Dice for simulations. Unlike the table's own, they are fast and can be sent to the worker process."""

from random import Random


class SeededDice:
    def __init__(self, seed: int) -> None:
        self._random = Random(seed)

    def roll(self, sides: int) -> int:
        return int(self._random.random() * sides) + 1
