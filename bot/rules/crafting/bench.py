"""One character's run of days at the bench, gathered into one event for each job."""

from bot.core.value import replace
from bot.model.character import Character
from bot.model.die import Die, Way
from bot.model.events.base import who
from bot.model.events.crafting import CraftCheck, StillStalled, Worked
from bot.model.job import Job, Stall
from bot.rules.action import Play
from bot.rules.crafting import checks, goods
from bot.rules.crafting.plans import RUINOUS_MARGIN

_CHECKS_KEPT = 8


class Bench:
    def __init__(self, play: Play, character: Character, entered: int | None = None) -> None:
        self.character = character
        self.entered = entered
        self._play = play
        self._worked: dict[int, Worked] = {}

    @property
    def worked(self) -> list[Worked]:
        return list(self._worked.values())

    def work_a_day(self) -> bool:
        """Give the day to the first job that can use it."""
        for job in self.character.jobs:
            if job.stall:
                continue
            job = self._prepared(job)
            if job.stall is None:
                self._advance(job)
                return True
            self._record(job)
        return False

    def report(self) -> None:
        for worked in self.worked:
            self._play.emit(worked)
        for job in self.character.jobs:
            if job.stall and job.id not in self._worked:
                self._play.emit(StillStalled(who(self.character), job))

    def _prepared(self, job: Job) -> Job:
        check_ahead = job.day < job.stage.check_day
        if check_ahead and checks.best_total(self._play, self.character, job) < job.stage.dc:
            return replace(job, stall=Stall.TOO_HARD)
        return self._supplied(job)

    def _supplied(self, job: Job) -> Job:
        if not job.unpaid:
            return job
        paid = goods.pay(self.character, job)
        if paid is None:
            return replace(job, stall=Stall.GOLD)
        worked = self._so_far(job)
        self._worked[job.id] = replace(worked, paid=worked.paid + goods.spent(self.character, paid[0]))
        self.character, job = paid
        return job

    def _advance(self, job: Job) -> None:
        stage, day = job.stage, job.day + 1
        job = replace(job, days_spent=job.days_spent + 1, begun=True, refundable=0)
        check = None
        if day == stage.check_day:
            check = CraftCheck(self._die(job), stage.dc)
            job = replace(job, attempts=job.attempts + 1)
        if check and (margin := check.die.total - stage.dc) < 0:
            check = replace(check, days_lost=day, ruined=stage.ruined if margin <= RUINOUS_MARGIN else 0)
            job = replace(job, day=0, unpaid=check.ruined)
            job = self._supplied(job) if job.retry else replace(job, stall=Stall.FAILED)
        elif day < stage.days:
            job = replace(job, day=day)
        elif job.stage_index + 1 < len(job.plan.stages):
            job = replace(job, day=0, stage_index=job.stage_index + 1)
        else:
            self._finish_copy(job, check)
            return
        self._record(job, days=1, check=check)

    def _finish_copy(self, job: Job, check: CraftCheck | None) -> None:
        job = replace(job, day=0, stage_index=0, begun=False, copies_made=job.copies_made + 1)
        job = job if job.finished else replace(job, unpaid=job.plan.materials)
        self.character = goods.with_made(self.character, job.plan.item, job.plan.per_day)
        self._record(job, days=1, copies=1, check=check)

    def _die(self, job: Job) -> Die:
        total = checks.total(self._play, self.character, job)
        if checks.takes_ten(self._play, job):
            return Die(10, total.bonus, total.wounds, Way.TAKEN)
        entered, self.entered = self.entered, None
        return self._play.die(total, entered)

    def _so_far(self, job: Job) -> Worked:
        return self._worked.get(job.id) or Worked(who=who(self.character), job=job)

    def _record(self, job: Job, days: int = 0, copies: int = 0, check: CraftCheck | None = None) -> None:
        queue = self.character.jobs
        index = next(index for index, each in enumerate(queue) if each.id == job.id)
        kept = () if job.finished else (job,)
        self.character = replace(self.character, jobs=(*queue[:index], *kept, *queue[index + 1 :]))

        worked = self._so_far(job)
        worked = replace(worked, job=job, days=worked.days + days, copies=worked.copies + copies)
        if check:
            worked = replace(
                worked,
                attempts=worked.attempts + 1,
                failures=worked.failures + bool(check.days_lost),
                days_lost=worked.days_lost + check.days_lost,
                ruined=worked.ruined + check.ruined,
                checks=(*worked.checks, check)[-_CHECKS_KEPT:],
            )
        self._worked[job.id] = worked
