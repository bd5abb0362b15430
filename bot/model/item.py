"""Something that a character owns."""

from bot.core.limits import Label, Tally
from bot.core.value import Value


class Item(Value, frozen=True):
    """A stack of things with one name and one price."""

    item: Label
    count: Tally = 1
    price: Tally | None = None  # Of one. None is unknown, which is not the same as free.

    @property
    def label(self) -> str:
        return self.item + f" ×{self.count:,}" * (self.count > 1)
