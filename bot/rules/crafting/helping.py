"""A second pair of hands: who is free to help, and their roll to aid."""

from collections import Counter
from collections.abc import Iterable

from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.events.base import who
from bot.model.events.crafting import HelpEnded, HelpOffered
from bot.model.job import Helper, Job
from bot.model.stats import Stat
from bot.rules.crafting import checks
from bot.rules.injury.systems import InjurySystem
from bot.rules.play import Play, refuse_if_dead, refuse_if_waiting
from bot.rules.stats.stacking import Breakdown

AID_DC = 10
AID_BONUS = 2


class HelperDays:
    """Who can lend a day, and how many each has lent."""

    def __init__(self) -> None:
        self.days_lent: Counter[int] = Counter()
        self._free: dict[int, Character] = {}

    def begin_day(self, able: Iterable[Character]) -> None:
        """A helper's own queue comes first, so nobody can hold up another's work by naming them."""
        self._free = {each.id: each for each in able if not has_own_work(each)}

    def helper_for(self, job: Job) -> Character | None:
        """One who has missed a day of an attempt sits out the rest of it."""
        return self._free.get(job.helper.id) if job.helper and (job.helped or not job.day) else None

    def lend(self, helper: Character) -> None:
        del self._free[helper.id]
        self.days_lent[helper.id] += 1


def has_own_work(character: Character) -> bool:
    return any(job.stall is None for job in character.jobs)


def enlisted(crafter: Character | None, helper: Character, trade: str, bonus: int | None) -> Helper:
    if crafter and crafter.id == helper.id:
        raise Refusal(f"{helper.name} cannot be their own helper. Name someone else.")
    if crafter and crafter.hidden != helper.hidden:
        raise Refusal("The hidden work only with the hidden. /npc reveal comes first.")
    refuse_if_dead(helper)
    if bonus is None and checks.remembered_bonus(helper, trade) is None:
        raise Refusal(
            f"{helper.name}'s {trade} bonus is not known. Add helper_bonus; untrained, it is their Int bonus."
        )
    return Helper(helper.id, bonus)


def total(system: InjurySystem, helper: Character, terms: Helper, trade: str) -> Breakdown | None:
    """None once the bonus that they were enlisted on has been forgotten."""
    bonus = checks.remembered_bonus(helper, trade) if terms.bonus is None else terms.bonus
    return None if bonus is None else system.stat(helper, Stat.CRAFT, stated=bonus)


def best_aid(play: Play, job: Job, helper: Character | None) -> int:
    aid = total(play.system, helper, job.helper, job.plan.trade) if helper and job.helper else None
    return AID_BONUS if aid and aid.value + 20 >= AID_DC else 0


def helper_of(play: Play, job: Job) -> Character | None:
    helper = play.table.character(job.helper.id) if job.helper else None
    return helper if helper and not helper.dead else None


def announce(play: Play, job: Job) -> None:
    helper = helper_of(play, job)
    if helper and job.helper and (aid := total(play.system, helper, job.helper, job.plan.trade)):
        play.emit(HelpOffered(who(helper), job.plan.label, aid.value, has_own_work(helper)))


def helped_job(play: Play, job_id: int, helper_id: int) -> tuple[Character, Job]:
    for crafter in play.table.characters:
        for job in crafter.jobs:
            if job.id == job_id and job.helper and job.helper.id == helper_id:
                return crafter, job
    raise Refusal("That job is over, or has lost its helper already.")


def withdraw(play: Play, crafter: Character, job: Job, helper: Character) -> None:
    refuse_if_waiting([crafter])
    alone = replace(job, helper=None, helped=False)
    play.put(replace(crafter, jobs=tuple(alone if each.id == job.id else each for each in crafter.jobs)))
    play.emit(HelpEnded(who(helper), job.plan.label))
