"""Stand-ins for what is secret. They keep the shape of the real value and none of its numbers."""

from bot.core.value import replace
from bot.model.effect import Effect
from bot.model.events.base import Die, Who
from bot.model.health import Check, CheckKind, Ladder, Status
from bot.model.job import Enchantment, Helper, Job

SECRET_DIE = Die(0)


class SecretWho(Who, frozen=True):
    pass


class SecretLadder(Ladder, frozen=True):
    pass


class SecretCheck(Check, frozen=True):
    pass


def check(real: Check) -> Check:
    # A death save's DC follows from damage that everyone saw, and a d% is the same for all.
    if real.kind in (CheckKind.DEATH, CheckKind.BLEEDING):
        return real
    return SecretCheck(real.kind, 0, count=real.count, flat_footed=real.flat_footed)


def status(real: Status) -> Status:
    return Status(
        condition=real.condition,
        gauge=SecretLadder(0) if isinstance(real.gauge, Ladder) else None,
        due=tuple(map(check, real.due)),
        owed=tuple(map(check, real.owed)),
        dying_save=check(real.dying_save) if real.dying_save else None,
        fighting=real.fighting,
    )


def effect(real: Effect) -> Effect:
    return Effect(name=real.name, rounds=real.rounds)


def job(real: Job) -> Job:
    plan, magic = real.plan, real.plan.magic
    stages = tuple(replace(stage, materials=0) for stage in plan.stages)
    plan = replace(plan, stages=stages, price=0, component_price=0, notes=(), magic=magic and Enchantment(0, ()))
    helper = real.helper and Helper(real.helper.id)
    return replace(real, plan=plan, helper=helper, bonus=0, refundable=0, unpaid=0, cost=0)
