"""Fear on top of fear, and fatigue on top of fatigue."""

from bot.core.value import replace
from bot.model.action import ApplyEffect, every_step
from bot.model.character import Character
from bot.model.effect import Effect
from bot.model.effect_template import Until
from bot.model.table import Fight
from bot.rules.effects import applying
from bot.rules.lines import reading
from bot.rules.lines.context import Context

_DEGREES = {"fear": ("Shaken", "Frightened", "Panicked"), "fatigue": ("Fatigued", "Exhausted")}


def condition(name: str, level: int = 1) -> ApplyEffect:
    steps = every_step(reading.action(name, Context(name, level)).steps)
    return next(each for each in steps if isinstance(each, ApplyEffect))


def worse(holder: Character, new: Effect, fight: Fight | None) -> ApplyEffect | None:
    """The degrees add up, for as long as both causes last. One spell does not add to itself."""
    degrees = _DEGREES.get(new.family, ())
    causes = [e for e in holder.effects if e.family == new.family and (e.name != new.name or e.name in degrees)]
    if not (degrees and causes):
        return None
    old = max(causes, key=lambda each: each.rank)
    rank = min(len(degrees), old.rank + new.rank)
    if rank <= max(old.rank, new.rank):
        return None
    step = condition(degrees[rank - 1])
    lengths = [max(1, left) for each in (old, new) if (left := applying.rounds_left(each, fight)) is not None]
    ends = {old.until, new.until}
    until = None if lengths else Until.FIGHT_ENDS if Until.FIGHT_ENDS in ends else step.effect.until
    aftermath = step.effect.aftermath if until is Until.RESTED else None
    return replace(
        step,
        level=None,
        effect=replace(step.effect, rounds=min(lengths, default=None), until=until, aftermath=aftermath),
    )
