"""The one path for saves. Bot rolls, buttons, entered dice, Stamina and the odds all go through `step`."""

from collections.abc import Sequence

from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character, StaminaUse
from bot.model.events.base import Die, who
from bot.model.events.injury import Saved
from bot.model.events.table import Postponed
from bot.model.health import Check, Condition
from bot.model.settings import Roller
from bot.model.stats import Stat
from bot.rules import modifiers
from bot.rules.action import Play, refuse_if_dead
from bot.rules.injury import stamina
from bot.rules.injury.systems import InjurySystem
from bot.rules.modifiers import Total


def total_for(system: InjurySystem, character: Character, check: Check) -> Total:
    """Nothing is added to a d%."""
    return modifiers.total(system, character, Stat.FORT) if check.sides == 20 else Total(0)


def margin_of(check: Check, die: Die | None) -> int:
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
    character = character.with_health(due=(*again, *later), stamina_spent=spent)
    return without_idle_checks(system.resolve(character, check, margin_of(check, die)))


def without_idle_checks(character: Character) -> Character:
    """Checks stop once they can change nothing."""
    health = character.health
    if character.dead:
        return character.with_health(due=(), owed=())
    if health.condition is Condition.UNCONSCIOUS:
        return character.with_health(due=tuple(check for check in health.due if check.lethal))
    return character


def can_spend(system: InjurySystem, character: Character) -> bool:
    return character.waiting and system.stamina_left(character) > 0 and not character.health.due[0].flat_footed


def run(play: Play, character: Character, *, unasked: bool = False, last: Saved | None = None) -> Character:
    """Make due saves until none is left or one must wait for its player, then report where that leaves them."""
    character = without_idle_checks(character)
    while character.waiting:
        if can_spend(play.system, character) and stamina.spends_unasked(character):
            character, last = _make(play, character, None)
        elif unasked or not _waits(play, character):
            character, last = _make(play, character, _die(play, character))
        else:
            break
    died = character.dead and not play.get(character.id).dead
    character = play.put(character)
    play.report(character)
    if died:
        play.bury(character, last)
    return character


def answer(
    play: Play, character: Character, *, face: int | None = None, spend: int = 0, the_rest: bool = False
) -> None:
    """A player's answer to the save that is waiting or, outside a fight, a dying character's next save."""
    refuse_if_dead(character)
    if not character.waiting:
        character = _next_save(play, character)
    last = None
    for spent in range(spend):
        _refuse_unless_spendable(play, character, spent)
        character, last = _make(play, character, None)
    if face is not None and not character.waiting:
        raise Refusal("That Stamina covers every check, so the die would go unused. Leave out d20.")
    if face is not None or not spend:
        character, last = _make(play, character, _die(play, character, face))
    run(play, character, unasked=the_rest, last=last)


def refuse_if_stale(character: Character | None, stamp: int) -> Character:
    """The character, if the save that a button names is still theirs to make."""
    if character is None or character.stamp != stamp or not (character.waiting or character.dying):
        raise Refusal("That save has already been answered or cancelled. /party has any that are waiting.")
    return character


def with_dying_save(system: InjurySystem, character: Character) -> Character:
    check = system.dying_save(character)
    return character.with_health(due=(check,)) if check else character


def make_owed(play: Play, character: Character) -> Character:
    return run(play, with_owed_due(character)) if character.health.owed else character


def clear_debts(play: Play, characters: Sequence[Character]) -> list[Character] | None:
    """Owed checks come first. Returns the characters after them, or None if one has to wait for a player."""
    settled = [make_owed(play, character) for character in characters]
    if any(character.waiting for character in settled):
        play.emit(Postponed())
        return None
    return settled


def with_owed_due(character: Character) -> Character:
    return character.with_health(due=character.health.due + character.health.owed, owed=())


def _next_save(play: Play, character: Character) -> Character:
    if character.health.owed:
        raise Refusal(f"{character.name}'s checks come at the start of their turn. Go on with /combat next.")
    if not character.dying:
        raise Refusal(f"{character.name} has no save to make. For any other Fortitude save, use /roll.")
    if play.table.slot_of(character):
        raise Refusal(f"In a fight, {character.name}'s dying save comes on their turn. Go on with /combat next.")
    return with_dying_save(play.system, character)


def _waits(play: Play, character: Character) -> bool:
    if can_spend(play.system, character) and character.stamina_use is StaminaUse.ASK:
        return True
    return play.settings.who_rolls is Roller.PLAYERS and not character.npc and character.health.due[0].sides == 20


def _die(play: Play, character: Character, entered: int | None = None) -> Die:
    check = character.health.due[0]
    if entered is not None and check.sides != 20:
        raise Refusal("Stabilising is a d%, which the bot always rolls. Leave out d20.")
    return play.die(total_for(play.system, character, check), entered, check.sides)


def _make(play: Play, character: Character, die: Die | None) -> tuple[Character, Saved]:
    check = replace(character.health.due[0], count=1)
    character = step(play.system, character, die)
    saved = Saved(who(character), check, die, margin_of(check, die), play.system.condition(character))
    play.emit(saved)
    return character, saved


def _refuse_unless_spendable(play: Play, character: Character, spent: int) -> None:
    if not character.waiting:
        raise Refusal(f"{character.name} has only {spent} to answer. Spend no more Stamina than that.")
    if not play.system.stamina_left(character):
        raise Refusal(f"{character.name} has {f'only {spent}' if spent else 'no'} Stamina to spend. Roll instead.")
    if not can_spend(play.system, character):
        raise Refusal(f"{character.name} was caught flat-footed and cannot spend Stamina on that. Roll instead.")
