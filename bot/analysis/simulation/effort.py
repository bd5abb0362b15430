"""How much work a forecast has done. Rules have no clock, so it is counted."""

from collections.abc import Sequence

from bot.core.dice import DiceSource
from bot.model.character import Character

# A step is about what one event costs. Every lookup goes through the fighters, and every total through the effects.
_FIGHTERS_THAT_DOUBLE_A_STEP = 25
_EFFECTS_THAT_DOUBLE_A_STEP = 5
_DICE_IN_A_STEP = 20


class Exhausted(Exception):
    pass


class Effort:
    """It stands in for the dice, so as to count them too."""

    def __init__(self, dice: DiceSource, fighters: Sequence[Character]) -> None:
        self.ceiling = 0.0
        self.spent = 0.0
        self._dice = dice
        effects = sum(1 + len(effect.modifiers) / 4 for each in fighters for effect in each.effects) / len(fighters)
        self._weight = 1 + len(fighters) / _FIGHTERS_THAT_DOUBLE_A_STEP + effects / _EFFECTS_THAT_DOUBLE_A_STEP

    def roll(self, sides: int) -> int:
        self.spent += 1 / _DICE_IN_A_STEP
        return self._dice.roll(sides)

    def spend(self, steps: int) -> None:
        self.spent += steps * self._weight
        if self.spent > self.ceiling:
            raise Exhausted
