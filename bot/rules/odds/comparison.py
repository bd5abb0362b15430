"""The variants that odds are compared across."""

from dataclasses import dataclass

from bot.core.value import replace
from bot.model.character import Character, StaminaUse
from bot.model.health import Condition, Health
from bot.model.settings import Settings, System, Timing
from bot.rules.injury import saves, stamina, systems


@dataclass(frozen=True)
class Variant:
    name: str
    settings: Settings
    character: Character
    starts_unhurt: bool = False


def variants(settings: Settings, character: Character) -> list[Variant]:
    """The table's own variant first, then each other one that the character has the figures for."""
    timing = Timing.INCIDENT if settings.timing is Timing.ROUND else settings.timing
    here = replace(settings, timing=timing)
    candidates = {
        f"Fortitude{f', relief {relief}' if relief else ''}": replace(here, system=System.FORTITUDE, dc_relief=relief)
        for relief in (0, 5, 10)
    }
    candidates["Standard"] = replace(here, system=System.STANDARD)
    for each in (Timing.INCIDENT, Timing.ATTACK):
        name = "Trauma" if each is Timing.INCIDENT else "Trauma per attack"
        candidates[name] = replace(here, system=System.TRAUMA, timing=each, stamina=False)
        if stamina.uses(character) or here.stamina:
            candidates[f"{name}, Stamina"] = replace(candidates[name], stamina=True)
    found = [
        _variant(name, other, character, same_system=other.system is here.system)
        for name, other in candidates.items()
        if not systems.system_for(other).missing(character)
    ]
    return sorted(found, key=lambda variant: variant.settings != here)


def compared(settings: Settings, character: Character, hits: int) -> list[Variant]:
    """With a single hit the timings agree, so only the table's own is kept."""
    every = variants(settings, character)
    return [each for each in every if hits > 1 or each.settings.timing is every[0].settings.timing]


def _variant(name: str, settings: Settings, character: Character, *, same_system: bool) -> Variant:
    if character.stamina_use is StaminaUse.ASK:
        character = replace(character, stamina_use=StaminaUse.ALWAYS)
    health = character.health
    if same_system:
        return Variant(name, settings, saves.with_owed_due(character))
    carried = replace(character, health=Health(damage=health.damage))
    if health.condition is Condition.HEALTHY and systems.system_for(settings).coherent(carried):
        return Variant(name, settings, carried.with_health(temporary=health.temporary, nonlethal=health.nonlethal))
    return Variant(name, settings, replace(character, health=Health()), starts_unhurt=True)
