"""Effects coming, running out and ending."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter

from bot.core import limits, names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.effect import Effect, Until
from bot.model.events.base import who
from bot.model.events.combat import Assumption, EffectAdded, EffectEnded, Overlap
from bot.model.health import Rest
from bot.model.stats import Stat
from bot.model.table import Fight, Table
from bot.rules import modifiers
from bot.rules.action import Play, refuse_if_waiting, status_of
from bot.rules.combat import aftermath
from bot.rules.injury import abilities, poison, saves

ROUNDS_OF_REST = {Rest.MINUTES: 50, Rest.NIGHT: 4_800, Rest.DAY: 14_400}
_ROUNDS_AFTER_A_FIGHT = 10


@dataclass(frozen=True)
class Caster:
    """The member who adds or ends an effect."""

    user: int | None
    is_gm: bool

    def controls(self, character: Character) -> bool:
        return self.is_gm or (self.user is not None and character.owner == self.user)

    def may_end(self, character: Character, effect: Effect) -> bool:
        return self.controls(character) or (effect.by is not None and effect.by == self.user)


def kept_beside(target: Character, new: Effect, caster: Caster) -> list[Effect]:
    """It renews one of its name and replaces its family up to its own degree, but only those the caster may end."""

    def gives_way(held: Effect) -> bool:
        return names.key(held.name) == names.key(new.name) or (held.source == new.source and held.rank <= new.rank)

    return [each for each in target.effects if each.dose or not (gives_way(each) and caster.may_end(target, each))]


def put_on(
    play: Play,
    target: Character,
    effect: Effect,
    caster: Caster,
    *,
    assumed: tuple[Assumption, ...] = (),
    resembles: str = "",
) -> None:
    others = kept_beside(target, effect, caster)
    if len(others) >= limits.EFFECTS:
        raise Refusal(f"{target.name} is at the limit of {limits.EFFECTS} effects. Remove one first.")
    replaced = tuple(dict.fromkeys(each.name for each in target.effects if each not in others))
    overlaps = tuple(Overlap(*each) for each in modifiers.overlaps(effect, others))
    play.emit(EffectAdded(who(target), effect, replaced, overlaps, assumed, resembles))
    _settle(play, target, replace(target, effects=(*others, replace(effect, by=caster.user))), effect.name)


def remove(
    play: Play, targets: Sequence[Character], name: str, caster: Caster, *, listed_as: str | None = None
) -> None:
    """Ends those of that name that the caster may end. `listed_as` is the catalogue's spelling of it."""
    held = {names.key(effect.name): effect for target in targets for effect in target.effects}
    if listed_as and names.key(name) not in held and names.key(listed_as) in held:
        name = listed_as
    found = names.find(name, list(held.values()), attrgetter("name"), "effect on them", "/party lists effects.")
    endings = [
        (
            target,
            [e for e in target.effects if names.key(e.name) == names.key(found.name) and caster.may_end(target, e)],
        )
        for target in targets
    ]
    if not any(ending for _, ending in endings):
        who_may = "the victim's player" if found.dose else "whoever put it there, the character's player"
        raise Refusal(f"{found.name} is not yours to end. Only {who_may} or a GM can do that.")
    refuse_if_waiting(targets)
    for target, ending in endings:
        _end(play, target, ending)


def forgetting(character: Character, user: int | None = None) -> Character:
    """Without the id of that member, or of any, on their effects."""
    kept = (replace(each, by=None) if user in (None, each.by) else each for each in character.effects)
    return replace(character, effects=tuple(kept))


def rounds_left(effect: Effect, fight: Fight | None) -> int | None:
    """Counting the part of a round still to run as one."""
    if effect.rounds is None or fight is None:
        return effect.rounds
    reached = fight.position(effect.since_slot) <= fight.position(fight.acting)
    return min(effect.rounds, effect.since_round + effect.rounds - fight.round + (0 if reached else 1))


def slots_timed_from(table: Table) -> set[int | None]:
    return {effect.since_slot for each in table.characters for effect in each.effects}


def expire(play: Play) -> None:
    """An effect ends just before the place in the order where it began. A waiting save is made under it first."""
    now = play.table.fight.round if play.table.fight else 0
    for character in play.table.characters:
        # Finding an effect's place in the order is slow, so the round alone rules out nearly all.
        due = [each for each in character.effects if each.rounds and each.since_round + each.rounds <= now]
        if due and not character.waiting:
            run_out(play, character, 0)


def run_out(play: Play, character: Character, rounds: int, *, doses_too: bool = True) -> Character:
    """Ends what has no more than so many rounds left. A dose of poison ends in its second save."""
    over = [each for each in character.effects if _is_over(each, play.table.fight, rounds)]
    doses = [each for each in over if each.dose and doses_too]
    if over := [each for each in over if not each.dose]:
        character = _end(play, character, over, slept_a_night=rounds == ROUNDS_OF_REST[Rest.NIGHT])
    if not doses:
        return character
    poisoned = poison.with_second_saves(character, doses)
    character = play.put(poisoned) if character.dead else saves.run(play, poisoned)
    # What the poison brought on may itself be over within that time.
    return character if character.waiting else run_out(play, character, rounds, doses_too=False)


def elapse(character: Character, rounds: int) -> Character:
    """Shortens what `run_out` has left. A dose is not brought nearer, since its second save waits to be asked for."""
    kept = (e if e.dose or e.rounds is None else replace(e, rounds=e.rounds - rounds) for e in character.effects)
    return replace(character, effects=tuple(kept))


def outlast_fight(play: Play, fight: Fight) -> None:
    """A minute passes as a fight ends, so that short effects do not linger. A poison waits for its button."""
    for character in play.table.characters:
        if not character.effects:
            continue
        carried = (
            replace(e, rounds=_at_least_one(e, fight), since_round=1, since_slot=None) for e in character.effects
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
    if effect.until:
        return after_rounds >= ROUNDS_OF_REST[Rest.NIGHT if effect.until is Until.RESTED else Rest.MINUTES]
    left = rounds_left(effect, fight)
    return left is not None and left <= after_rounds


def _end(play: Play, character: Character, ending: Sequence[Effect], *, slept_a_night: bool = False) -> Character:
    after = replace(character, effects=tuple(each for each in character.effects if each not in ending))
    for effect in ending:
        play.emit(EffectEnded(who(character), effect.name, any(each.name == effect.name for each in after.effects)))
    after = aftermath.follow(play, after, ending, slept_a_night=slept_a_night)
    sustaining = (each.name for each in ending if any(modifier.target is Stat.CON for modifier in each.modifiers))
    return _settle(play, character, after, f"the end of {next(sustaining, 'an effect')}")


def _settle(play: Play, before: Character, after: Character, source: str) -> Character:
    """Constitution comes and goes with an effect, and hit points with it."""
    after = abilities.rebalanced(play, before, after, source)
    if before.dead or status_of(play.table, before) == status_of(play.table, after):
        return play.put(after)
    return saves.run(play, after)
