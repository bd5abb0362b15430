"""Stand-ins for what is secret. They keep the shape of the real value and none of its numbers."""

from collections.abc import Sequence
from functools import partial

from bot.core.value import replace
from bot.model.die import Die
from bot.model.effect import Effect
from bot.model.effect_template import Assumption
from bot.model.events.combat import EffectAdded
from bot.model.events.injury import Step, Why
from bot.model.health import DueSave, HitPoints, Ladder, Status
from bot.model.item import CASTER_LEVEL
from bot.model.job import Enchantment, Helper, Job, Stage
from bot.model.stats import SaveKind
from bot.model.who import Who

SECRET_DIE = Die(0)


class SecretWho(Who, frozen=True):
    pass


class SecretLadder(Ladder, frozen=True):
    """`damage` is 1 if there is any."""


class SecretHitPoints(HitPoints, frozen=True):
    """How hurt they look: from 1, for a quarter or less left, to 4, and 5 for unhurt."""


class SecretCheck(DueSave, frozen=True):
    pass


class SecretEnchantment(Enchantment, frozen=True):
    """Its job's days are stand-ins too, since each is 1,000 gp of the price."""


class SecretStep(Step, frozen=True):
    """What a character would see of a defence. `after` is 1 if anything got through."""


# A death save's DC follows from damage that everyone saw, and the rest are the same for all.
_DC_TELLS_OF_THEM = (SaveKind.DYING, SaveKind.TRAUMA)
_LOOK_ALIKE = (Why.SOAKED, Why.IMMUNE, Why.HALVES, Why.RESISTS, Why.REDUCED)


def who(real: Who) -> SecretWho:
    return SecretWho(real.id, real.name, real.npc)


def check(real: DueSave, *, of_an_npc: bool) -> DueSave:
    if not (real.secret or (of_an_npc and real.kind in _DC_TELLS_OF_THEM)):
        return real
    return SecretCheck(
        real.kind, 0, count=real.count, flat_footed=real.flat_footed, stat=real.stat, against=real.against
    )


def steps(real: Sequence[Step]) -> tuple[Step, ...]:
    seen = (
        SecretStep(Why.RESISTS if step.why in _LOOK_ALIKE else step.why, 0, min(step.after, 1), step.kind)
        for step in real
        if step.why not in (Why.BYPASSED, Why.SPARED)
    )
    return tuple(dict.fromkeys(seen))


def status(real: Status, *, of_an_npc: bool) -> Status:
    mask = partial(check, of_an_npc=of_an_npc)
    shown = replace(
        real,
        due=tuple(map(mask, real.due)),
        owed=tuple(map(mask, real.owed)),
        dying_save=mask(real.dying_save) if real.dying_save else None,
    )
    if not of_an_npc:
        return shown
    return replace(shown, gauge=_look(real.gauge), healing_to_recover=0)


def _look(gauge: HitPoints | Ladder | None) -> SecretHitPoints | SecretLadder | None:
    if isinstance(gauge, HitPoints):
        left = gauge.current - gauge.nonlethal
        return SecretHitPoints(5 if left >= gauge.maximum else max(1, -(-4 * left // gauge.maximum)), 5)
    return SecretLadder(min(gauge.damage, 1)) if gauge else None


def brought_by_an_npc(real: Effect) -> Effect:
    """Its length would give away the caster level."""
    return replace(real, rounds=None, level=0) if real.secret else real


def effect(real: Effect) -> Effect:
    real = brought_by_an_npc(real)
    rounds = None if real.secret_rounds else real.rounds
    if real.public:
        return replace(real, rounds=rounds, aftermath=None)  # Whether a rage will tire them tells of their level.
    return Effect(name=real.name, rounds=rounds, unit=real.unit, until=real.until)


def effect_added(real: EffectAdded) -> EffectAdded:
    """What it fails to stack with would tell of their other effects."""
    told = (each for each in real.assumed if real.effect.public or each is Assumption.OUTDONE)
    assumed = tuple(each for each in told if each is not Assumption.CON_UNKNOWN)
    return replace(real, effect=effect(real.effect), overlaps=(), assumed=assumed)


def job(real: Job) -> Job:
    stages = tuple(replace(stage, materials=0) for stage in real.plan.stages)
    plan = replace(real.plan, stages=stages, price=0, component_price=0, notes=())
    helper = real.helper and Helper(real.helper.id)
    shown = replace(real, plan=plan, helper=helper, bonus=0, refundable=0, unpaid=0, cost=0)
    if not plan.magic:
        return shown
    untimed = replace(
        plan,
        item=CASTER_LEVEL.sub("", plan.item).strip() or "Magic item",
        stages=(Stage(0, 1, 0),),
        magic=SecretEnchantment(0, ()),
    )
    return replace(shown, plan=untimed, day=0, days_spent=0, awaited=0)
