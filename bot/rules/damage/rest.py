"""Resting, for minutes, a night or a day."""

from collections.abc import Sequence

from bot.core import limits
from bot.core.names import listed
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.effect import Effect
from bot.model.effect_template import ROUNDS_IN
from bot.model.events.base import who
from bot.model.events.injury import Rested
from bot.model.events.powers import Noted
from bot.model.events.table import DaysPassed, Postponed
from bot.model.health import Rest
from bot.rules.damage import healing, protections
from bot.rules.effects import ending
from bot.rules.injury import saves
from bot.rules.play import Play, refuse_if_dead, refuse_if_waiting

_DAY = ROUNDS_IN["day"]


def ready_to_rest(play: Play, characters: Sequence[Character], rounds: int) -> list[Character] | None:
    """Those left to rest once what would not wait that long has happened, or None if it leaves a save unsettled."""
    refuse_if_waiting(characters)
    if dying := [each.name for each in characters if each.dying]:
        raise Refusal(f"Time cannot pass with {listed(dying)} dying. Use /stabilize, /heal or /fortsave first.")
    settled = saves.clear_debts(play, characters)
    if settled is None:
        return None
    resting = {each.id for each in settled}
    # Summoned creatures take no rest, but their time runs out with their summoner's.
    for creature in (each for each in play.table.characters if each.summoned and resting & {each.id, each.acts_with}):
        creature = ending.run_out(play, creature, rounds)
        if not creature.waiting:
            play.put(ending.elapse(creature, rounds))
    settled = [_through(play, each, rounds) for each in settled if not each.summoned]
    if any(each.waiting or each.dying for each in settled):
        play.emit(Postponed(owed=False))
        return None
    return [each for each in settled if not each.dead]


def _through(play: Play, character: Character, rounds: int) -> Character:
    """What comes round daily counts its next wait from the end of this time, even if a save puts the rest off."""

    def put_back(effect: Effect) -> Effect:
        if not (effect.pending and effect.rounds) or effect in character.effects or effect in after.doses:
            return effect
        overnight = effect.unit >= _DAY and rounds == ending.ROUNDS_OF_REST[Rest.NIGHT]
        return replace(effect, rounds=min(effect.rounds + (_DAY if overnight else rounds), limits.LONGEST_ROUNDS))

    after = ending.run_out(play, character, rounds)
    effects = tuple(map(put_back, after.effects))
    return after if effects == after.effects else play.put(replace(after, effects=effects))


def rest(play: Play, characters: Sequence[Character], length: Rest, *, whole_party: bool = False) -> None:
    if not characters:
        raise Refusal("Nobody is in the party yet. /character create makes a character.")
    refuse_if_dead(characters[0])
    if characters[0].summoned:
        raise Refusal(f"{characters[0].name} was summoned, and takes no rest.")
    if fighting := [each.name for each in characters if play.table.initiative_of(each)]:
        raise Refusal(f"Nobody rests in a fight, and that means {listed(fighting)}. Use /combat end or /combat leave.")
    rounds = ending.ROUNDS_OF_REST[length]
    resting = ready_to_rest(play, characters, rounds)
    for character in resting or ():
        after = play.system.rest(character, length)
        after = after if length is Rest.MINUTES else replace(after, magic=after.magic.rested())
        healed = character.health.damage - after.health.damage
        play.emit(Rested(who(character), length, healed, stamina_still_spent=after.health.stamina_spent > 0))
        if healed and protections.heals_by_the_hour(character) and not character.npc:
            play.emit(Noted(who(character), "is taken to have had their ring of regeneration on when hurt"))
        healing.recover(play, character, ending.elapse(after, rounds))
    if resting and whole_party and length is not Rest.MINUTES:
        play.update(day=play.table.day + 1)
        play.emit(DaysPassed(1, play.table.day))
