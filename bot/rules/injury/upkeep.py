"""What a creature's own body does as its turn begins: it mends, and if it is still dying it saves."""

from bot.core.value import replace
from bot.model.action import Moment
from bot.model.character import Character
from bot.model.events.base import who
from bot.model.events.injury import Mended, StaminaRegained
from bot.rules.damage import protections
from bot.rules.effects import triggers
from bot.rules.injury import due_saves
from bot.rules.play import Play


def is_called_for(play: Play, character: Character) -> bool:
    if character.dying or (character.effects and any(triggers.at(Moment.TURN, character))):
        return True
    return protections.mends(character) and play.system.mend(character) != character


def begin_turn(play: Play, character: Character) -> Character:
    """Each happens once a round, however the order is changed."""
    character = character.with_health(turn_begins=False)
    entry, fight = play.table.initiative_of(character), play.table.fight
    if entry is None or fight is None:
        return character
    if entry.mended_round < fight.round:
        character, entry = mend(play, character), replace(entry, mended_round=fight.round)
        play.put_initiative(entry)
        character = due_saves.without_idle_checks(triggers.set_off(play, Moment.TURN, character, character))
        entry = play.table.initiative_of(character) or entry
    if character.dying and not character.health.faces_death and entry.saved_round < fight.round:
        character, entry = due_saves.with_dying_save(play.system, character), replace(entry, saved_round=fight.round)
    play.put_initiative(entry)
    return character


def mend(play: Play, character: Character, *, in_full: bool = False) -> Character:
    after = play.system.mend(character, in_full=in_full)
    was, now = character.health, after.health
    if amount := max(was.damage - now.damage, was.nonlethal - now.nonlethal):
        play.emit(
            Mended(who(character), amount, "fast healing" if protections.of(character).fast_healing else "regeneration")
        )
    if play.system.stamina_left(after) > play.system.stamina_left(character):
        play.emit(StaminaRegained(who(after)))
    return after
