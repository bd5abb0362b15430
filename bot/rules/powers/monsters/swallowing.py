"""Fighting from inside whatever has swallowed them."""

from typing import NamedTuple

from bot.core.value import replace
from bot.model.character import Character
from bot.model.effect import Effect
from bot.model.events.base import who
from bot.model.events.powers import Noted
from bot.model.stats import Bonus, BonusType, Stat
from bot.model.weapon import Attack
from bot.rules.actions.run import Run
from bot.rules.effects import removing
from bot.rules.powers.monsters import innate
from bot.rules.stats import figures
from bot.rules.stats.figures import Circumstances
from bot.rules.stats.stacking import Breakdown

_SWALLOWED = "Swallowed"
INSIDE = (_SWALLOWED, "Engulfed")  # The `caster` of either effect is whoever has them.
_CUT = "cut for "  # Among the effect's descriptors, before the damage so far.
_BASE = 10


class Gizzard(NamedTuple):
    ac: int
    way_out: int | None  # The damage that opens it.


def armor_class(attacker: Character, target: Character, *, touch: bool) -> Breakdown | None:
    """None from outside. Neither size nor Dexterity counts inside."""
    if _inside(attacker, target) is None:
        return None
    lining = 0 if touch else _gizzard(target).ac - _BASE
    return Breakdown((Bonus(Stat.AC, _BASE, source="base"),), (Bonus(Stat.AC, lining, source="its inside"),))


def cut(run: Run, attack: Attack, dealt: int) -> None:
    """Each victim cuts a way of their own. The grapple has already kept them to light and natural weapons."""
    victim = run.actor_if_any
    effect = victim and _inside(victim, run.target)
    if not (victim and effect and dealt and attack.damage) or run.target.dead:
        return
    needed = _gizzard(run.target).way_out
    if needed is None or {"slashing", "piercing"}.isdisjoint(attack.damage.kind.split()):
        return
    earlier = [each for each in effect.descriptors if each.startswith(_CUT)]
    total = dealt + sum(int(each.removeprefix(_CUT)) for each in earlier)
    if total >= needed:
        run.play.emit(Noted(who(victim), "cuts a way out"))
        run.play.put(removing.without(run.play, victim, [effect]))
    else:
        rest = (each for each in effect.descriptors if each not in earlier)
        run.play.put(victim.with_effect(effect, replace(effect, descriptors=(*rest, f"{_CUT}{total}"))))


def captors(victim: Character) -> list[int]:
    return [each.caster for each in victim.effects if each.name in INSIDE and each.caster is not None]


def climb_out(run: Run) -> bool:
    """For an actor who has won a check to escape. The swallowed are then back in the mouth, which this returns."""
    swallowed = _inside(run.actor, run.target) is not None
    if inside := [each for each in run.actor.effects if each.name in INSIDE and each.caster == run.target.id]:
        run.play.put(removing.without(run.play, run.actor, inside))
    return swallowed


def _inside(victim: Character, swallower: Character) -> Effect | None:
    return next((each for each in victim.effects if each.name == _SWALLOWED and each.caster == swallower.id), None)


def _gizzard(swallower: Character) -> Gizzard:
    """Where its power gives no figures, half of its natural armor counts, and the way out is left to the table."""
    for power in innate.of(swallower, "gizzard"):
        way_out, ac = map(int, power.does.split())
        return Gizzard(ac, way_out)
    natural = sum(each.amount for each in swallower.printed if each.type is BonusType.NATURAL)
    if not swallower.printed and all(figures.is_known(swallower, Stat.AC, touch=each) for each in (False, True)):
        # A pasted block's AC has no parts. What a touch passes is taken to be its hide.
        normal, touch = (
            figures.stat(swallower.unaffected(), Stat.AC, Circumstances(touch=t)).value for t in (False, True)
        )
        natural = max(0, normal - touch)
    return Gizzard(_BASE + natural // 2, None)
