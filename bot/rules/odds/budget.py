"""How much work one question may take."""

from bot.core.refusal import Refusal

MOST_STEPS = 500_000


class Budget:
    def __init__(self) -> None:
        self._left = MOST_STEPS

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise self.spent()

    @staticmethod
    def spent() -> Refusal:
        return Refusal(f"Those odds are past the limit of {MOST_STEPS:,} steps. Use fewer hits or dice.")
