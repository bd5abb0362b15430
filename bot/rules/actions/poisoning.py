"""A poison as an action."""

from bot.model.action import (
    Action,
    ApplyEffect,
    Damage,
    Later,
    Note,
    SavingThrow,
    Special,
    Step,
    Steps,
)
from bot.model.defenses import Immunity
from bot.model.effect_template import ROUNDS_IN, EffectTemplate, Flag
from bot.model.stats import SaveKind, Stat
from bot.model.weapon import Affliction, Poison, PoisonDamage

_MINUTE = ROUNDS_IN["minute"]
_HELD = (Flag.NO_DEX, Flag.HELPLESS, Flag.NO_ACTIONS)
_AFFLICTIONS = {
    Affliction.UNCONSCIOUS: ((*_HELD, Flag.UNCONSCIOUS), ()),
    Affliction.ASLEEP: ((*_HELD, Flag.UNCONSCIOUS), (Immunity.SLEEP,)),
    Affliction.PARALYZED: (_HELD, (Immunity.PARALYSIS,)),
}


def poison(dose: Poison) -> Action:
    """A save at once, and a second a minute later, whatever the first did."""
    steps: Steps = (SavingThrow(Stat.FORT, dose.dc, fail=_stage(dose.initial)),)
    if dose.secondary != PoisonDamage():
        steps += (Later(_MINUTE, (SavingThrow(Stat.FORT, dose.dc, SaveKind.SECOND, _stage(dose.secondary)),)),)
    return Action(dose.name, steps, (Immunity.POISON,))


def _stage(stage: PoisonDamage) -> Steps:
    steps: list[Step] = [Damage(tuple(term for part in stage.parts for term in part.expression))] * bool(stage.parts)
    if stage.affliction in _AFFLICTIONS:
        flags, descriptors = _AFFLICTIONS[stage.affliction]
        effect = EffectTemplate(name=stage.affliction.capitalize(), flags=flags, public=True)
        steps.append(
            Action(effect.name, (ApplyEffect(effect, rolled_rounds=stage.lasts, rounds_each=stage.unit),), descriptors)
        )
    elif stage.affliction:
        steps.append(Special("death" if stage.affliction is Affliction.DEATH else "half con"))
    return (*steps, Note(stage.note)) if stage.note else tuple(steps)
