"""The variants that odds are compared across."""

from dataclasses import dataclass

from bot.core.value import replace
from bot.model.character import Character, StaminaUse
from bot.model.health import Health
from bot.model.settings import Settings, System, Timing
from bot.rules.injury import due_saves, stamina, systems


@dataclass(frozen=True)
class Variant:
    name: str
    settings: Settings
    character: Character
    starts_unhurt: bool = False

    @property
    def title(self) -> str:
        return self.name + " (from unhurt)" * self.starts_unhurt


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
        moved_to(name, other, character, here.system)
        for name, other in candidates.items()
        if not systems.system_for(other).missing(character)
    ]
    return sorted(found, key=lambda variant: variant.settings != here)


def compared(settings: Settings, character: Character, hits: int) -> list[Variant]:
    """With a single hit the timings agree, so only the table's own is kept."""
    every = variants(settings, character)
    return [each for each in every if hits > 1 or each.settings.timing is every[0].settings.timing]


def never_asked(character: Character) -> Character:
    """Nobody is there to answer, so whoever would be asked spends their Stamina."""
    return replace(character, stamina_use=StaminaUse.ALWAYS) if character.stamina_use is StaminaUse.ASK else character


def moved_to(name: str, settings: Settings, character: Character, was: System) -> Variant:
    """The character under other settings, as hurt as they are now if that system has such a state."""
    character = never_asked(character)
    health = character.health
    if settings.system is was:
        # A save that something rides on is not part of the question.
        own = tuple(check for check in health.due if check.kind in systems.system_for(settings).check_kinds)
        return Variant(name, settings, due_saves.with_owed_due(character.with_health(due=own, turn_begins=False)))
    unhurt = Health(losses=health.losses)
    # Trauma counts nonlethal damage within its total, and hit points count it apart.
    lethal = health.damage - health.nonlethal * (was is System.TRAUMA)
    damage = lethal + health.nonlethal * (settings.system is System.TRAUMA)
    carried = replace(unhurt, damage=damage, nonlethal=health.nonlethal, temporary=health.temporary)
    if System.TRAUMA not in (was, settings.system):
        carried = replace(carried, condition=health.condition, last_dc=health.last_dc)
    system = systems.system_for(settings)
    moved = replace(character, health=carried)
    # The standard rule keeps no DC for a dying save to rise from.
    fits = carried.condition is health.condition and not (moved.dying and was is System.STANDARD)
    if fits and not health.faces_death and system.coherent(moved):
        return Variant(name, settings, moved)
    return Variant(name, settings, replace(character, health=unhurt), starts_unhurt=True)
