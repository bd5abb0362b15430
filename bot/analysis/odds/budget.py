"""How much work one question may take."""

from bot.core.refusal import Refusal

MOST_STEPS = 500_000
_SUMS_IN_A_STEP = 40


class Spent(Refusal):
    pass


class Budget:
    def __init__(self, share: float = 1) -> None:
        self._left = MOST_STEPS * share

    def spend(self, steps: float) -> None:
        self._left -= steps
        if self._left < 0:
            raise self.spent()

    def spend_on_sums(self, sums: int) -> None:
        """For arithmetic on results that the rules have given already."""
        self.spend(sums / _SUMS_IN_A_STEP)

    @staticmethod
    def spent() -> Refusal:
        return Spent(f"Those odds are past the limit of {MOST_STEPS:,} steps. Use fewer hits or dice.")
