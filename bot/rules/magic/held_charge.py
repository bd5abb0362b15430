"""A touch spell that misses stays on the hand, until it lands or another spell is cast."""

from collections.abc import Sequence

from bot.core import limits
from bot.core.value import replace
from bot.model.action import Action, ActionKind, Moment, Trigger
from bot.model.character import Character
from bot.model.effect import Effect
from bot.model.events import of_kind
from bot.model.events.attack import AttackRolled, Result
from bot.model.events.base import who
from bot.model.events.combat import EffectAdded
from bot.model.use import Use
from bot.rules.effects import removing
from bot.rules.lines.context import spell_key
from bot.rules.play import Play

_HELD = "Held charge"
_MISSES = (Result.MISS, Result.CONCEALED)


def let_go(play: Play, actor: Character, use: Use) -> None:
    held = [each for each in actor.effects if _is_a_charge(each)]
    if held and use.action.kind is ActionKind.SPELL and not use.resumed:
        play.put(removing.without(play, actor, held))


def after_a_miss(play: Play, actor: Character, use: Use, since: int) -> None:
    """Keeps the charge as an effect, unless the spell can be used again without limit anyway."""
    action, rolls = use.action, of_kind(AttackRolled, play.events[since:])
    missed = bool(rolls) and all(each.result in _MISSES for each in rolls)
    if not (missed and _is_a_touch(action)) or actor.dead or len(actor.effects) >= limits.EFFECTS:
        return
    if any(each.uses is None and each.action.name == action.name for each in _triggers(actor)):
        return
    again = Trigger(Moment.USE, replace(action, kind=ActionKind.POWER, remarks=()), 1)
    held = Effect(name=_HELD, descriptors=("spell",), level=action.level, caster=actor.id, secret=use.secret)
    told = replace(held, level=0, caster=None, triggers=(Trigger(Moment.USE, Action(action.name, ()), 1),))
    play.emit(EffectAdded(who(actor), told))
    play.put(replace(actor, effects=(play.timed(replace(held, triggers=(again,))), *actor.effects)))


def _is_a_charge(effect: Effect) -> bool:
    """The touches that Chill touch has left are held in the same way."""
    touches = effect.rounds is None and any(each.uses and _is_a_touch(each.action) for each in effect.triggers)
    return touches or effect.name == _HELD


def _is_a_touch(action: Action) -> bool:
    by_hand = [each.attack.touch and not (each.attack.ranged or each.apart) for each in action.attack_rolls]
    return by_hand == [True] and {"spell", spell_key(action.name)} <= set(action.descriptors)


def _triggers(actor: Character) -> Sequence[Trigger]:
    return [each for effect in actor.effects for each in effect.triggers]
