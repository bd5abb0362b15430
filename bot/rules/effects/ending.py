"""Effects running out and ending."""

from collections.abc import Sequence
from operator import attrgetter

from bot.core import names
from bot.core.refusal import NeedsGm
from bot.core.value import replace
from bot.model.action import Moment
from bot.model.character import Character
from bot.model.effect import Effect
from bot.model.effect_template import ROUNDS_IN, Until
from bot.model.health import Rest
from bot.model.table import Fight, Table
from bot.model.use import Pending, User, Waits
from bot.rules.actions import harm, runner
from bot.rules.effects import removing, triggers
from bot.rules.effects.applying import may_end, rounds_left
from bot.rules.injury import saves
from bot.rules.play import Play, refuse_if_waiting, status_of

ROUNDS_OF_REST = {Rest.MINUTES: 50, Rest.NIGHT: 4_800, Rest.DAY: 14_400}
_ROUNDS_AFTER_A_FIGHT = 10


def remove(play: Play, targets: Sequence[Character], name: str, user: User, *, listed_as: str | None = None) -> None:
    """Ends those of that name that the user may end. `listed_as` is the catalogue's spelling of it."""
    held = {names.key(effect.name): effect for target in targets for effect in target.effects}
    if listed_as and names.key(name) not in held and names.key(listed_as) in held:
        name = listed_as
    found = names.find(name, list(held.values()), attrgetter("name"), "effect on them", "/party lists effects.")
    endings = [
        (
            target,
            [e for e in target.effects if names.key(e.name) == names.key(found.name) and may_end(user, target, e)],
        )
        for target in targets
    ]
    if not any(ending for _, ending in endings):
        theirs_alone = found.by is None or harm.constitution_from(found)
        who_may = "the character's player" if theirs_alone else "whoever put it there, the character's player"
        raise NeedsGm(f"{found.name} is not yours to end. Only {who_may} or a GM can do that.")
    refuse_if_waiting(targets)
    for target, ending in endings:
        _end(play, target, ending)


def forgetting(character: Character, user: int | None = None) -> Character:
    """For /forget-me: without that member's id (or anyone's, if none is given) and their requests for leave."""

    def without(pending: Pending | None) -> Pending | None:
        if pending is None or user not in (None, pending.use.user.id):
            return pending
        return replace(pending, use=replace(pending.use, user=replace(pending.use.user, id=None)))

    effects = (
        replace(e, by=None if user in (None, e.by) else e.by, pending=without(e.pending)) for e in character.effects
    )
    held = (without(each) for each in character.pending if each.waits is not Waits.LEAVE or without(each) is each)
    character = replace(character, effects=tuple(effects), pending=tuple(filter(None, held)))
    due = tuple(replace(each, pending=without(each.pending)) for each in character.health.due)
    return character.with_health(due=due) if due else character


def entries_timed_from(table: Table) -> set[int | None]:
    return {effect.since_entry for each in table.characters for effect in each.effects}


def expire(play: Play) -> None:
    """An effect ends just before the place in the order where it began. A waiting save is made under it first."""
    now = play.table.fight.round if play.table.fight else 0
    for character in play.table.characters:
        if not character.effects:
            continue
        # Finding an effect's place in the order is slow, so the round alone rules out nearly all.
        due = [each for each in character.effects if each.rounds and each.since_round + each.rounds <= now]
        if due and not character.waiting:
            run_out(play, character, 0)


def run_out(play: Play, character: Character, rounds: int, *, doses_too: bool = True) -> Character:
    """Ends each effect that has at most `rounds` left. With `doses_too`, delayed harm that is due by then happens."""
    over = [each for each in character.effects if _is_over(each, play.table.fight, rounds)]
    doses = [each for each in over if each.pending and doses_too]
    if over := [each for each in over if not each.pending]:
        ended = replace(character, effects=tuple(over))
        character = _end(play, character, over, slept_a_night=rounds == ROUNDS_OF_REST[Rest.NIGHT])
        if any(triggers.at(Moment.END, ended)) and not character.dead:
            character = saves.run(play, triggers.set_off(play, Moment.END, ended, character))
            return character if character.waiting else run_out(play, character, rounds, doses_too=doses_too)
    if not doses:
        return character
    poisoned = runner.when_time_is_up(play, character, doses)
    character = play.put(poisoned) if character.dead else saves.run(play, poisoned)
    # What that brought on may itself be over within the time, but a day's wait is not over twice.
    again = rounds > 0 and all(map(_comes_soon, doses))
    return character if character.waiting else run_out(play, character, rounds, doses_too=again)


def elapse(character: Character, rounds: int) -> Character:
    """Takes that time off the effects that `run_out` left. A poison's next save waits for its button."""

    def shortened(effect: Effect) -> Effect:
        if effect.rounds is None or (effect.pending and _comes_soon(effect)):
            return effect
        return replace(effect, rounds=max(1, effect.rounds - _as_counted(effect, rounds)))

    return replace(character, effects=tuple(map(shortened, character.effects)))


def _comes_soon(effect: Effect) -> bool:
    return effect.unit == 1


def _as_counted(effect: Effect, rounds: int) -> int:
    """A night's rest ends the day, for what is counted in days."""
    by_days = effect.unit >= ROUNDS_IN["day"] and rounds == ROUNDS_OF_REST[Rest.NIGHT]
    return ROUNDS_IN["day"] if by_days else rounds


def outlast_fight(play: Play, fight: Fight) -> None:
    """A minute passes as a fight ends, so that short effects do not linger. A poison waits for its button."""
    for character in play.table.characters:
        if not character.effects:
            continue
        carried = (
            replace(e, rounds=_at_least_one(e, fight), since_round=1, since_entry=None) for e in character.effects
        )
        character = play.put(replace(character, effects=tuple(carried)))
        if passing := [each for each in character.effects if each.until is Until.FIGHT_ENDS]:
            character = _end(play, character, passing)
        # Someone with a save still to make has not had that minute.
        if not (character.dying or character.waiting):
            character = run_out(play, character, _ROUNDS_AFTER_A_FIGHT, doses_too=False)
            play.put(elapse(character, _ROUNDS_AFTER_A_FIGHT))


def _at_least_one(effect: Effect, fight: Fight) -> int | None:
    left = rounds_left(effect, fight)
    return None if left is None else max(1, left)


def _is_over(effect: Effect, fight: Fight | None, after_rounds: int) -> bool:
    if effect.sustained is not None and after_rounds >= ROUNDS_OF_REST[Rest.NIGHT]:
        return True  # Nobody concentrates in their sleep.
    if effect.until:
        return after_rounds >= ROUNDS_OF_REST[Rest.NIGHT if effect.until is Until.RESTED else Rest.MINUTES]
    left = rounds_left(effect, fight)
    return left is not None and left <= _as_counted(effect, after_rounds)


def _end(play: Play, character: Character, ending: Sequence[Effect], *, slept_a_night: bool = False) -> Character:
    after = removing.without(play, character, ending, slept_a_night=slept_a_night)
    if character.dead or status_of(play.table, character) == status_of(play.table, after):
        return play.put(after)
    return saves.run(play, after)
