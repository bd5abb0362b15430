from typing import Any


class Refusal(Exception):
    """A request that changes nothing. The message is plain text that names the cause and the cure."""

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickled without calling __init__, so that any subclass can come back from the worker process."""
        return Exception.__new__, (type(self), *self.args), self.__dict__


class NeedsGm(Refusal):
    """A GM would not be refused. At a table that has none, a manager then takes the seat."""


class SaveWaiting(Refusal):
    """Refused until these characters answer their saves, so the refusal carries their buttons."""

    def __init__(self, message: str, character_ids: tuple[int, ...]) -> None:
        super().__init__(message)
        self.character_ids = character_ids
