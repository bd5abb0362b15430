"""What one save does. Bot rolls, buttons, entered dice, Stamina and the odds all go through `step`."""

from bot.core.value import replace
from bot.model.character import Character
from bot.model.die import Die
from bot.model.health import DueSave, InjuryState
from bot.model.stats import Bonus, SaveKind
from bot.model.who import Source
from bot.rules.injury.systems import InjurySystem
from bot.rules.stats.stacking import Breakdown

_OR_DIE = (SaveKind.MASSIVE, SaveKind.COUP_DE_GRACE)


def total_for(system: InjurySystem, character: Character, check: DueSave, modifier: int = 0) -> Breakdown:
    """Nothing is added to a d%."""
    if check.sides != 20:
        return Breakdown()
    extra = tuple(Bonus(check.stat, each, source="modifier") for each in (check.modifier, modifier) if each)
    against = tuple(each.removeprefix("by ") for each in check.pending.use.action.descriptors) if check.pending else ()
    return system.stat(character, check.stat, against=against, extra=extra)


def margin_of(check: DueSave, die: Die | None) -> int:
    if die is None:
        return 0
    if check.sides != 20:
        return check.dc - die.face
    margin = die.total - check.dc
    # A natural decides success or failure, but "by 5 or more" still takes the real total.
    if die.face == 20:
        return max(margin, 0)
    return min(margin, -1) if die.face == 1 else margin


def step(system: InjurySystem, character: Character, die: Die | None) -> Character:
    """Make the first due save with this die, or with a use of Stamina if there is none."""
    check, *later = character.health.due
    again = [replace(check, count=check.count - 1)] if check.count > 1 else []
    spent = character.health.stamina_spent + (die is None)
    character, margin = character.with_health(due=(*again, *later), stamina_spent=spent), margin_of(check, die)
    if check.kind in system.check_kinds:
        character = system.resolve(character, check, margin)
    elif check.kind in _OR_DIE and margin < 0:
        character = character.with_health(condition=InjuryState.DEAD)
    return without_idle_checks(character)


def queued(character: Character, check: DueSave) -> Character:
    return character.with_health(due=(*character.health.due, check))


def against(before: Character, after: Character, source: Source) -> Character:
    """Names the source on the saves that have been queued since `before`, for the grave that they may fill."""
    earlier, due = len(before.health.due), after.health.due
    if not source or len(due) == earlier:
        return after
    return after.with_health(due=(*due[:earlier], *(replace(check, source=source) for check in due[earlier:])))


def without_idle_checks(character: Character) -> Character:
    """Checks stop once they can change nothing."""
    health = character.health
    if character.dead:
        return character.with_health(due=(), owed=(), turn_begins=False)
    if health.condition is InjuryState.UNCONSCIOUS:
        return character.with_health(due=tuple(check for check in health.due if check.lethal))
    return character


def can_spend(system: InjurySystem, character: Character) -> bool:
    due = character.health.due
    return (
        bool(due) and due[0].kind is SaveKind.TRAUMA and not due[0].flat_footed and system.stamina_left(character) > 0
    )


def with_dying_save(system: InjurySystem, character: Character) -> Character:
    check = system.dying_save(character)
    return queued(character, check) if check else character


def with_owed_due(character: Character) -> Character:
    return character.with_health(due=character.health.due + character.health.owed, owed=())
