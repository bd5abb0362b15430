"""What a character has prepared, learnt and spent."""

from typing import Annotated

from msgspec import Meta

from bot.core.limits import Label, Tally
from bot.core.value import Value, replace


class Magic(Value, frozen=True, kw_only=True):
    used: Annotated[tuple[tuple[Label, Tally], ...], Meta(max_length=300)] = ()  # Of daily uses, by name.

    def rested(self) -> "Magic":
        return replace(self, used=())
