"""Poison: a save at once, and a second ten rounds later, whatever the first did."""

import re
from collections.abc import Iterable, Sequence

from bot.core import limits, names
from bot.core.dice import Expression
from bot.core.value import replace
from bot.model.blow import Blow
from bot.model.character import CauseOfDeath, Character
from bot.model.defenses import Immunity
from bot.model.effect import ROUNDS_IN, Effect, Flag
from bot.model.events.base import who
from bot.model.events.combat import EffectAdded
from bot.model.events.injury import Afflicted, PassedOver, Poisoned
from bot.model.health import Check, CheckKind, Condition
from bot.model.stats import Stat
from bot.model.weapon import Affliction, Part, Poison, Toll
from bot.rules import modifiers
from bot.rules.action import Play
from bot.rules.injury import checks, landing, protections

_ROUNDS_TO_THE_SECOND_SAVE = 10
_DURATION = re.compile(
    r"for (?:(?P<count>\d{1,2})d(?P<sides>[1-9]\d?)(?!\d)\+?)?(?P<flat>\d*) (?P<unit>round|min|hour|day|week)"
)
_ROUNDS_IN = ROUNDS_IN | {"day": 24 * ROUNDS_IN["hour"], "week": 7 * 24 * ROUNDS_IN["hour"]}


def kinds_in(poison: Poison) -> list[str]:
    tolls = (poison.initial, poison.secondary)
    halves_con = any(toll.affliction is Affliction.HALF_CON for toll in tolls)
    return [part.kind for toll in tolls for part in toll.parts] + [Stat.CON.value] * halves_con


def venom_of(creatures: Iterable[Character], name: str, dc: int | None) -> Poison | None:
    """The poison of the creature with this name, which may not be the book's."""
    for creature in creatures:
        venoms = [strike.poison for weapon in creature.weapons for strike in weapon.routine if strike.poison]
        if venoms and names.key(creature.name) == names.key(name):
            return replace(venoms[0], dc=dc or venoms[0].dc, secret=creature.npc)
    return None


def expose(play: Play, target: Character, poison: Poison) -> Character:
    if protections.is_immune(target, Immunity.POISON):
        play.emit(PassedOver(who(target), "poison"))
        return target
    target = checks.queued(target, first_save(poison))
    if poison.secondary == Toll():
        return target
    dose = play.timed(Effect(name=poison.name, rounds=_ROUNDS_TO_THE_SECOND_SAVE, dose=poison, stamp=play.stamp))
    if len(target.effects) >= limits.EFFECTS:
        return with_second_saves(target, [dose])  # With no room to wait in, it comes at once.
    play.emit(Poisoned(who(target), poison.name, in_a_fight=play.table.slot_of(target) is not None))
    return replace(target, effects=(*target.effects, dose))


def with_second_saves(character: Character, doses: Sequence[Effect]) -> Character:
    kept = tuple(effect for effect in character.effects if not any(effect is dose for dose in doses))
    character = replace(character, effects=kept)
    for dose in doses:
        if dose.dose and not character.dead:
            character = checks.queued(character, _check(CheckKind.SECOND_POISON, dose.dose, dose.dose.secondary))
    return character


def dice_of(toll: Toll, character: Character) -> Expression:
    parts = list(toll.parts)
    if toll.affliction is Affliction.HALF_CON:
        parts.append(Part(bonus=(modifiers.score(character, Stat.CON) or 0) // 2, kind=Stat.CON.value))
    return tuple(term for part in parts for term in part.expression)


def first_save(poison: Poison) -> Check:
    return _check(CheckKind.POISON, poison, poison.initial)


def take_toll(play: Play, character: Character, failed: Check) -> Character:
    assert failed.toll
    toll = failed.toll
    if expression := dice_of(toll, character):
        hit = landing.roll_hit(play, expression, secret=failed.secret)
        character, _ = landing.land_one(play, character, hit, Blow(hits=(hit,), source=failed.against))
    if toll.affliction is Affliction.DEATH:
        cause = CauseOfDeath(other=failed.against)
        return replace(character.with_health(condition=Condition.DEAD), cause=cause)
    if toll.affliction in (None, Affliction.HALF_CON) or len(character.effects) >= limits.EFFECTS:
        if note := " ".join(filter(None, (toll.affliction, toll.note))):
            play.emit(Afflicted(who(character), note[:100]))
        return character
    out_cold = (Flag.UNCONSCIOUS,) * (toll.affliction is not Affliction.PARALYZED)
    flags = (Flag.NO_DEX, Flag.HELPLESS, Flag.NO_ACTIONS, *out_cold)
    effect = play.timed(_lasting(play, Effect(name=str(toll.affliction).capitalize(), flags=flags), toll.note))
    play.emit(EffectAdded(who(character), effect))
    return replace(character, effects=(*(each for each in character.effects if each.name != effect.name), effect))


def _check(kind: CheckKind, poison: Poison, toll: Toll) -> Check:
    return Check(kind, poison.dc, secret=poison.secret, against=poison.name, toll=toll)


def _lasting(play: Play, effect: Effect, note: str) -> Effect:
    found = _DURATION.match(note)
    if found is None:
        return effect
    length = int(found["flat"] or 0) + sum(play.roll(int(found["sides"])) for _ in range(int(found["count"] or 0)))
    unit = "minute" if found["unit"] == "min" else found["unit"]
    if (rounds := length * _ROUNDS_IN[unit]) <= limits.ROUNDS:
        return replace(effect, rounds=rounds or None)
    ending = f"ending it with /effect remove after {length:,} {unit}{'s' * (length > 1)}, as only a day can be timed"
    return replace(effect, unapplied=ending, public=True)
