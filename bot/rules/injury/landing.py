"""Hits reaching one character. The saves that they call for are queued here, and made in `saves`."""

from collections.abc import Sequence, Set

from bot.core import dice, kinds, names
from bot.core.dice import Expression, Hit
from bot.core.value import replace
from bot.model.blow import Blow
from bot.model.character import CauseOfDeath, Character, LastHit
from bot.model.events.base import who
from bot.model.events.injury import HitsUnused, Struck, Weakened
from bot.model.events.table import DiceRolled
from bot.model.stats import Stat
from bot.rules import modifiers
from bot.rules.action import Play, is_flat_footed
from bot.rules.injury import abilities, checks, defenses
from bot.rules.injury.defenses import Dealt
from bot.rules.injury.systems import InjurySystem, Wound

_PASSES_THROUGH_PERCENT = 50


def roll_hit(play: Play, expression: Expression, *, secret: bool = False) -> Hit:
    roll = dice.roll(expression, play)
    # Arithmetic is shown as it was read, since 12/8 may have been meant as two hits.
    if roll.pools or any(term.scaling for term in expression):
        play.emit(DiceRolled(dice.written(expression), roll.pools, roll.total, secret))
    return Hit(tuple(roll.parts.items()), bool(roll.pools), dice.qualities_in(expression))


def suffer(system: InjurySystem, target: Character, dealt: Dealt, wound: Wound) -> Character:
    """What a hit does to hit points or Trauma, once past defences. `wound` gives the circumstances."""
    if dealt.healed and not target.health.faces_death:
        target = system.heal(target, dealt.healed)
    return (
        system.take(target, replace(wound, lethal=dealt.lethal, nonlethal=dealt.nonlethal)) if dealt.damage else target
    )


def land(play: Play, target: Character, blow: Blow) -> Character:
    """One hit at a time, up to the first that kills or calls for a death save. The rest are held back."""
    remaining, before = list(blow.hits), target.health.damage
    while remaining and not target.dead and not target.health.faces_death:
        target, _ = land_one(play, target, remaining.pop(0), blow, joins=target.health.damage > before)
    if remaining:
        play.emit(HitsUnused(who(target), tuple(dice.hit_written(hit)[:100] for hit in remaining)))
        return replace(target, unused=replace(blow, hits=tuple(remaining)), unused_stamp=play.stamp)
    return replace(target, unused=None, unused_stamp=0)


def land_one(
    play: Play, target: Character, hit: Hit, blow: Blow, *, joins: bool = False, stays_lethal: Set[str] = frozenset()
) -> tuple[Character, Dealt]:
    """`joins` is for a hit that follows another of the same blow."""
    system, before = play.system, target
    percentile = play.roll(100) if defenses.may_pass_through(target, hit) else 0
    passes = 0 < percentile <= _PASSES_THROUGH_PERCENT
    helpless = system.is_helpless(target)
    dealt = defenses.dealt(
        play.settings, target, hit, blow, helpless=helpless, passes_through=passes, stays_lethal=stays_lethal
    )
    target = suffer(system, target, dealt, _circumstances(play, target, blow, joins=joins))
    if dealt.damage:
        target = _remembered(play, before, target, dealt, blow.source)
    if not dealt.losses or any(kind not in kinds.LOSSES for kind, _ in hit.parts):
        play.emit(
            Struck(
                who=who(target),
                dealt=dealt.damage,
                nonlethal=dealt.nonlethal,
                steps=dealt.steps,
                assumed=dealt.assumed,
                percentile=percentile,
                absorbed=before.health.temporary - target.health.temporary,
                joined=not joins and target.health.incident_damage > dealt.damage > 0,
                source=blow.source,
            )
        )
    return (_weaken(play, target, dealt.losses, blow.source) if dealt.losses and not target.dead else target), dealt


def _circumstances(play: Play, target: Character, blow: Blow, *, joins: bool) -> Wound:
    slot, last = play.table.slot_of(target), target.last_hit
    same_turn = play.table.fight is not None and play.table.fight.turn == last.turn
    same_source = same_turn and bool(blow.source) and names.key(blow.source) == names.key(last.source)
    return Wound(
        joins_incident=joins or blow.same_incident or same_source,
        flat_footed=blow.flat_footed or is_flat_footed(play.table, target),
        fighting=slot is not None,
    )


def _remembered(play: Play, before: Character, after: Character, dealt: Dealt, source: str) -> Character:
    """What the fight's summary, the next hit and a grave will want to know of this one."""
    if slot := play.table.slot_of(after):
        play.put_slot(replace(slot, damage_taken=slot.damage_taken + dealt.damage))
    after = replace(after, last_hit=LastHit(source, play.table.fight.turn if play.table.fight else None))
    if play.system.pools_incidents:
        incident, earlier = after.health.incident_damage, before.cause.source
        mixed = incident > dealt.damage and earlier and names.key(earlier) != names.key(source or earlier)
        kept = earlier if incident > dealt.damage else ""
        return replace(after, cause=CauseOfDeath(incident, "several foes" if mixed else source or kept))
    after = checks.against(before, after, source)
    felled = dealt.lethal and (after.dead or not before.dying)
    return replace(after, cause=CauseOfDeath(dealt.lethal, source)) if felled else after


def _weaken(play: Play, target: Character, losses: Sequence[tuple[str, int]], source: str) -> Character:
    before = target
    for kind, amount in losses:
        spared = abilities.spared_from(target, kind)
        could_move = not modifiers.at_zero(target, Stat.STR, Stat.DEX)
        target = abilities.weakened(target, [(kind, amount)])
        now = None if spared else abilities.standing_at(target, kind)
        helpless = could_move and modifiers.at_zero(target, Stat.STR, Stat.DEX)
        play.emit(Weakened(who(target), kind, amount, now, spared, helpless))
    return abilities.rebalanced(play, before, target, source or "ability loss")
