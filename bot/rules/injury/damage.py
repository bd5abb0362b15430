"""Dealing damage, whatever the injury system."""

from collections.abc import Sequence

from bot.core import dice, kinds, names
from bot.core.dice import Expression, Hit
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Blow, Character, LastHit
from bot.model.events.base import who
from bot.model.events.injury import HitsUnused, PassedOver, Strained, Struck
from bot.model.events.table import DiceRolled, Warned
from bot.model.health import CheckKind, Condition
from bot.rules.action import Play, refuse_if_waiting, refuse_unless_targetable
from bot.rules.injury import defenses, saves
from bot.rules.injury.systems import Wound


def roll_hits(play: Play, expressions: Sequence[Expression]) -> tuple[Hit, ...]:
    hits = []
    for expression in expressions:
        roll = dice.roll(expression, play)
        # Arithmetic is shown as it was read, since 12/8 may have been meant as two hits.
        if roll.pools or any(term.scaling for term in expression):
            play.emit(DiceRolled(dice.written(expression), roll.pools, roll.total))
        hits.append(Hit(tuple(roll.parts.items()), rolled=bool(roll.pools)))
    return tuple(hits)


def damage(play: Play, targets: Sequence[Character], blow: Blow, halved: Sequence[Character] = ()) -> None:
    if strays := [each.name for each in halved if each not in targets]:
        raise Refusal(f"half names {names.listed(strays)}, but target does not. Add them to target too.")
    refuse_unless_targetable(targets)
    for target in targets:
        if target.dead:
            play.emit(PassedOver(who(target), "dead"))
        elif blow.nonlethal and target.unliving:
            play.emit(PassedOver(who(target), "immune"))
        else:
            _land(play, target, replace(blow, halved=True) if target in halved else blow)


def land_unused(play: Play, holder: Character, stamp: int, target: Character) -> None:
    """Spend the hits that were left over when `holder` fell, on them or on someone else."""
    if holder.unused is None or holder.unused_stamp != stamp:
        raise Refusal("Those hits have been used, or their moment has passed. /damage deals new ones.")
    play.put(replace(holder, unused=None, unused_stamp=0))
    blow = holder.unused if target.id == holder.id else replace(holder.unused, halved=False, flat_footed=False)
    damage(play, [play.get(target.id)], blow)


def strain(play: Play, character: Character) -> None:
    refuse_if_waiting([character])
    condition = play.system.condition(character)
    if condition is not Condition.DISABLED:
        raise Refusal(f"Only the disabled pay for a strenuous action, and {character.name} is {condition}.")
    play.emit(Strained(who(character)))
    strained = play.system.take(character, Wound(damage=1, strain=True))
    _save(play, replace(strained, last_hit=LastHit(1, "a strenuous action")))


def _land(play: Play, target: Character, blow: Blow) -> None:
    system, slot = play.system, play.table.slot_of(target)
    turn = play.table.fight.turn if play.table.fight else None
    same_source = bool(blow.source) and names.key(blow.source) == names.key(target.last_hit.source)
    continues = blow.same_incident or (same_source and turn is not None and turn == target.last_hit.turn)
    flat_footed = blow.flat_footed or (slot is not None and slot.flat_footed)

    remaining, total = list(blow.hits), 0
    while remaining and not target.dead and not (target.waiting and system.save_ends_the_blow):
        dealt, reduced = defenses.dealt(
            play.settings, target, remaining.pop(0), halved=blow.halved, ignore_dr=blow.ignore_dr
        )
        temporary = target.health.temporary
        if dealt:
            wound = Wound(
                damage=dealt,
                nonlethal=blow.nonlethal,
                joins_incident=continues or total > 0,
                flat_footed=flat_footed,
                fighting=slot is not None,
            )
            target = replace(system.take(target, wound), last_hit=LastHit(dealt, blow.source, turn))
        joined = system.pools_incidents and not total and target.health.incident_damage > dealt > 0
        absorbed = temporary - target.health.temporary
        play.emit(
            Struck(
                who=who(target),
                dealt=dealt,
                reduced=reduced,
                absorbed=absorbed,
                halved=blow.halved,
                nonlethal=blow.nonlethal,
                joined=joined,
                source=blow.source,
            )
        )
        total += dealt

    if slot:
        play.put_slot(replace(slot, damage_taken=slot.damage_taken + total))
    unused = replace(blow, hits=tuple(remaining)) if remaining else None
    _save(play, replace(target, unused=unused, unused_stamp=play.stamp if unused else 0))
    if remaining:
        play.emit(HitsUnused(who(target), tuple(_as_typed(hit) for hit in remaining)))


def _save(play: Play, character: Character) -> None:
    first = not play.table.warned and any(check.kind is CheckKind.DEATH for check in character.health.due)
    saves.run(play, character)
    if first:
        play.update(warned=True)
        play.emit(Warned(play.settings.system))


def _as_typed(hit: Hit) -> str:
    physical, energy = hit.split()
    kind = next((kind for kind, _ in hit.parts if kind in (*kinds.ENERGY, "force")), "")
    if not energy:
        return str(physical)
    return f"{physical}+{energy} {kind}" if physical else f"{energy} {kind}"
