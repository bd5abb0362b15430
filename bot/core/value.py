"""The base of all that is stored, and changed copies of it that the type checker can see into."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar

from msgspec import Struct, structs

# mypy checks the names and types given to dataclasses.replace, structs included, but not to msgspec's own.
# It is for values only: a dataclass needs the standard library's.
if TYPE_CHECKING:
    from dataclasses import replace
else:
    replace = structs.replace

__all__ = ["Value", "replace", "taking_fields_of"]

_Fields = ParamSpec("_Fields")
_Self = TypeVar("_Self")
_Result = TypeVar("_Result")


class Value(Struct, frozen=True, cache_hash=True, omit_defaults=True, forbid_unknown_fields=True):
    """Defaults are left out of the JSON, so changing one needs an upgrade step."""


def taking_fields_of(
    _kind: Callable[_Fields, Value],
) -> Callable[[Callable[Concatenate[_Self, ...], _Result]], Callable[Concatenate[_Self, _Fields], _Result]]:
    """Gives a method's `**changes` the names and types of a value's fields."""
    return lambda method: method
