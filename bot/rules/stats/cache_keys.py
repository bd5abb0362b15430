"""A key for caches of figures."""

from functools import lru_cache

from bot.core.value import replace
from bot.model.character import Character
from bot.model.health import Health

_BLANK = Character(id=0, name="")


@lru_cache(maxsize=64)
def sheet_of(character: Character) -> Character:
    """Without what play changes from turn to turn and no figure reads, so that a wound does not miss a cache."""
    return replace(
        character,
        health=Health(losses=character.health.losses),
        stamp=0,
        acted=0,
        last_hit=_BLANK.last_hit,
        cause=_BLANK.cause,
        last_weapon="",
        last_attack=_BLANK.last_attack,
        pending=(),
        magic=_BLANK.magic,
    )
