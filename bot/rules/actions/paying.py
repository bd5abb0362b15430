"""What an action spends, and the rolls that it must pass before it does anything."""

from typing import assert_never

from bot.core import limits, names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import Hurdle, Moment
from bot.model.character import Character
from bot.model.cost import Cost, DailyUse, EffectUse, Experience, Recharge, SlotUse
from bot.model.effect import Effect
from bot.model.effect_template import Flag
from bot.model.events.base import who
from bot.model.events.powers import HurdleTried, Spent
from bot.model.item_use import ItemUse, Recall
from bot.model.stats import Bonus, Stat
from bot.model.use import Use
from bot.rules.actions.run import rolled
from bot.rules.character import experience
from bot.rules.effects import removing
from bot.rules.magic import slots
from bot.rules.play import Play
from bot.rules.stats.stacking import Breakdown
from bot.rules.treasure import spending


def pay(play: Play, use: Use) -> None:
    for cost in use.action.costs if use.actor is not None else ():
        assert use.actor is not None
        play.put(_paid(play, play.get(use.actor), cost))


def refuse_unless_affordable(play: Play, use: Use) -> None:
    """For a use that must wait for leave, and so pays nothing yet."""
    pay(play.aside(), use)


def uses_left(actor: Character, cost: DailyUse) -> int:
    return max(0, cost.most - dict(actor.magic.used).get(cost.name, 0))


def is_recharging(actor: Character, name: str) -> bool:
    return any(Flag.RECHARGING in each.flags and names.key(name) in each.descriptors for each in actor.effects)


def passes(play: Play, actor: Character, hurdle: Hurdle, faces: list[int]) -> bool:
    percent = hurdle.sides != 20
    total = Breakdown((Bonus(Stat.ROLL, hurdle.bonus),), wounds=0 if percent else play.system.penalty(actor))
    die = play.die(total, faces.pop(0) if faces and not percent else None, hurdle.sides)
    play.emit(HurdleTried(who(actor), hurdle.name, die.total >= hurdle.dc, die, hurdle.dc, percent))
    return die.total >= hurdle.dc


def _paid(play: Play, actor: Character, cost: Cost) -> Character:
    match cost:
        case DailyUse():
            return _daily(play, actor, cost)
        case Recharge():
            return _recharging(play, actor, cost)
        case EffectUse():
            return _of_an_effect(play, actor, cost)
        case SlotUse():
            return _from_a_slot(play, actor, cost)
        case Experience():
            return _in_experience(play, actor, cost)
        case Recall():
            return spending.recalled(play, actor, cost)
        case ItemUse():
            return spending.spent(play, actor, cost)
        case _:
            assert_never(cost)


def _daily(play: Play, actor: Character, cost: DailyUse) -> Character:
    left, used = uses_left(actor, cost), dict(actor.magic.used)
    if left < cost.amount:
        raise Refusal(f"{actor.name} has {f'only {left}' if left else 'no use'} of {cost.name} left until they rest.")
    used[cost.name] = used.get(cost.name, 0) + cost.amount
    play.emit(Spent(who(actor), cost.name, left - cost.amount))
    return replace(actor, magic=replace(actor.magic, used=tuple(used.items())))


def _recharging(play: Play, actor: Character, cost: Recharge) -> Character:
    """Outside a fight there is always time."""
    if is_recharging(actor, cost.name):
        raise Refusal(f"{actor.name}'s {cost.name} has not recharged. /effect remove ends the wait.")
    if play.table.initiative_of(actor) is None or len(actor.effects) >= limits.EFFECTS:
        return actor
    wait = Effect(
        name=f"{cost.name[: limits.NAME_LENGTH - 11].strip()} recharging",
        flags=(Flag.RECHARGING,),
        descriptors=(names.key(cost.name),),
        rounds=max(1, rolled(play, cost.rounds, secret=actor.npc).total),
        secret_rounds=True,
    )
    play.emit(Spent(who(actor), f"{cost.name[: limits.NAME_LENGTH]} must recharge"))
    return replace(actor, effects=(*actor.effects, play.timed(wait)))


def _of_an_effect(play: Play, actor: Character, cost: EffectUse) -> Character:
    for effect in actor.effects:
        for trigger in (each for each in effect.triggers if each.on is Moment.USE and each.action.name == cost.name):
            if trigger.uses is None:
                return actor
            play.emit(Spent(who(actor), cost.name, trigger.uses - 1))
            if trigger.uses <= 1:
                return removing.without(play, actor, [effect])
            fewer = tuple(replace(t, uses=trigger.uses - 1) if t is trigger else t for t in effect.triggers)
            return actor.with_effect(effect, replace(effect, triggers=fewer))
    raise Refusal(f"{actor.name}'s {cost.name} has ended.")


def _from_a_slot(play: Play, actor: Character, cost: SlotUse) -> Character:
    actor, left = slots.spend(actor, cost.slot)
    play.emit(Spent(who(actor), slots.named(actor, cost.slot), left))
    return actor


def _in_experience(play: Play, actor: Character, cost: Experience) -> Character:
    actor = experience.spend_xp(actor, cost.amount)
    play.emit(Spent(who(actor), f"{cost.amount:,} XP", actor.xp))
    return actor
