"""The injury systems. docs/architecture.md lists what a new one takes."""

from functools import lru_cache

from bot.model.settings import Settings, System
from bot.rules.injury.fortitude import Fortitude
from bot.rules.injury.interface import Fiat, InjurySystem, Wound
from bot.rules.injury.standard import Standard
from bot.rules.injury.trauma import Trauma

__all__ = ["SYSTEMS", "Fiat", "InjurySystem", "Wound", "system_for"]

SYSTEMS: dict[System, type[InjurySystem]] = {
    System.FORTITUDE: Fortitude,
    System.TRAUMA: Trauma,
    System.STANDARD: Standard,
}


@lru_cache(maxsize=32)
def system_for(settings: Settings) -> InjurySystem:
    return SYSTEMS[settings.system](settings)
