"""Dice for playing a rule out along every sequence of faces."""

from tests.support.harness import LoadedDice


class NeedsDie(Exception):
    """Its argument is the number of sides."""


class Path(LoadedDice):
    def roll(self, sides):
        if not self.faces:
            raise NeedsDie(sides)
        return super().roll(sides)
