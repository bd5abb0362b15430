"""Ability damage and drain, negative levels, and the hit points that go with them."""

from collections.abc import Iterable
from typing import Literal

from bot.core import kinds
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import CauseOfDeath, Character, Levels
from bot.model.defenses import Immunity
from bot.model.events.base import who
from bot.model.events.injury import MaximumMoved
from bot.model.stats import Stat
from bot.model.who import Source
from bot.rules.damage import protections
from bot.rules.injury import due_saves
from bot.rules.injury.interface import fatal_loss
from bot.rules.play import Play
from bot.rules.stats.abilities import is_nonability, score

Spared = Literal["immune", "unknown"]
_PHYSICAL = (Stat.STR, Stat.DEX, Stat.CON)


def spared_from(character: Character, kind: str) -> Spared | None:
    immune = protections.of(character).immune
    if kind == kinds.NEGATIVE_LEVELS:
        return "immune" if Immunity.ENERGY_DRAIN in immune else "unknown" if character.levels == Levels() else None
    ability, scores = _ability_of(kind), dict(character.abilities)
    if kind in kinds.ABILITY_DRAIN:
        shielded = Immunity.ABILITY_DRAIN in immune
    else:
        shielded = Immunity.ABILITY_DAMAGE in immune or (
            ability in _PHYSICAL and Immunity.PHYSICAL_ABILITY_DAMAGE in immune
        )
    if shielded or is_nonability(character, ability):
        return "immune"
    return None if ability in scores else "unknown"


def refuse_if_unknown(character: Character, hit_kinds: Iterable[str]) -> None:
    for kind in hit_kinds:
        if kind not in kinds.LOSSES or spared_from(character, kind) != "unknown":
            continue
        if kind == kinds.NEGATIVE_LEVELS:
            raise Refusal(f"Negative levels need {character.name}'s level. Set levels with /character edit.")
        ability = _ability_of(kind).capitalize()
        raise Refusal(
            f"{character.name}'s {ability} score is unknown. Set abilities with /character edit, like {ability} 14."
        )


def weakened(character: Character, losses: Iterable[tuple[str, int]]) -> Character:
    """Scores stop at 0. The caller rebalances."""
    for kind, amount in losses:
        if spared_from(character, kind) is None:
            character = with_loss(character, kind, character.health.lost(kind) + min(amount, _room(character, kind)))
    return character


def with_loss(character: Character, kind: str, amount: int) -> Character:
    losses = dict(character.health.losses) | {kind: amount}
    return character.with_health(losses=tuple((k, losses[k]) for k in kinds.LOSSES if losses.get(k, 0) > 0))


def standing_at(character: Character, kind: str) -> int | None:
    """The score that this kind of loss lowers, or the count of negative levels."""
    if kind == kinds.NEGATIVE_LEVELS:
        return character.health.lost(kind)
    return score(character, _ability_of(kind))


def rebalanced(play: Play, before: Character, after: Character, source: Source) -> Character:
    """Tells how hit points moved with a change of effects or losses, and queues any save that this calls for."""
    if before.dead:
        return after
    settled = play.system.rebalance(before, after)
    change = play.system.maximum_hp(after) - play.system.maximum_hp(before)
    if change:
        play.emit(MaximumMoved(who(after), change, level_assumed=after.levels == Levels()))
    return _blamed(after, settled, -change, source)


def _blamed(before: Character, after: Character, hp_lost: int, source: Source) -> Character:
    """Notes what a fall from `before` to `after` is owed to."""
    if after.dead and (loss := fatal_loss(after)):
        return replace(after, cause=CauseOfDeath(source=source, other=loss))
    if hp_lost <= 0 or (before.health.condition, before.health.due) == (after.health.condition, after.health.due):
        return after
    source = source or "ability loss"
    after = due_saves.against(before, after, source)
    cause = CauseOfDeath(hp_lost, source)
    if after.npc:
        # Nobody saw this amount dealt, and it follows from their level. So would the DC.
        due = (each if each in before.health.due else replace(each, secret=True) for each in after.health.due)
        after, cause = after.with_health(due=tuple(due)), CauseOfDeath(source=source)
    return after if before.dying and not after.dead else replace(after, cause=cause)


def _ability_of(kind: str) -> Stat:
    return Stat(kind.removesuffix(" drain"))


def _room(character: Character, kind: str) -> int:
    """What damage can still take, which a penalty does not lessen."""
    if kind == kinds.NEGATIVE_LEVELS:
        return character.levels.level
    return score(character, _ability_of(kind), penalties=False) or 0
