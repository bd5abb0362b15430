"""What a character has prepared, learnt and spent."""

from bot.core.value import Value


class Magic(Value, frozen=True, kw_only=True):
    pass
