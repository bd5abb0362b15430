"""One character's run of working days, gathered into one event for each job."""

from collections import Counter

from bot.core.value import replace
from bot.model.character import Character
from bot.model.die import Die, Way
from bot.model.events.base import who
from bot.model.events.crafting import CraftCheck, Helped, StillStalled, Worked
from bot.model.events.treasure import MovedBy
from bot.model.job import Job, Stall
from bot.rules.crafting import checks, costs, helping
from bot.rules.crafting.helping import AID_BONUS, AID_DC, HelperDays
from bot.rules.crafting.plans import RUINOUS_MARGIN
from bot.rules.play import Play
from bot.rules.treasure import inventory, purse

_CHECKS_KEPT = 8


class Workdays:
    def __init__(self, play: Play, character: Character, helper_days: HelperDays, entered: int | None = None) -> None:
        """The purse and the items change only at `report`, so that a year's work is one movement for each job."""
        self.character = purse.with_jobs_funded(play, character)
        self.entered = entered
        self._play = play
        self._helper_days = helper_days
        self._gold_left = character.gold
        self._worked: dict[int, Worked] = {}
        self._helped: dict[int, Helped] = {}
        self._paid_for_ruin: Counter[int] = Counter()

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
            job = worked.job
            self._play.emit(worked)
            if job.id in self._helped:
                self._play.emit(self._helped[job.id])
            ruin = self._paid_for_ruin[job.id]
            self.character = costs.charge(self._play, self.character, job, worked.paid - ruin)
            self.character = costs.charge(self._play, self.character, job, ruin, ruined=True)
            if worked.copies and not job.plan.repair:
                self.character = costs.add_finished(self._play, self.character, job.plan.product(worked.copies))
            if worked.to_enchant:
                taken = replace(job.plan.product(1), count=worked.to_enchant)
                self.character = inventory.move(self._play, self.character, taken, MovedBy.CRAFTING, gained=False)
        for job in self.character.jobs:
            if job.stall and job.id not in self._worked:
                self._play.emit(StillStalled(who(self.character), job))

    def _prepared(self, job: Job) -> Job:
        if job.day < job.stage.check_day and not job.plan.magic:
            aid = helping.best_aid(self._play, job, self._helper_days.helper_for(job))
            if checks.best_total(self._play, self.character, job) + aid < job.stage.dc:
                return replace(job, stall=Stall.TOO_HARD)
        return self._supplied(job)

    def _supplied(self, job: Job) -> Job:
        if not job.unpaid:
            return job
        supplied = costs.supplied(job, self._gold_left)
        if supplied is None:
            return replace(job, stall=Stall.GOLD)
        if self._gold_left is not None:
            self._gold_left -= job.unpaid
            self._paid_for_ruin[job.id] += job.unpaid * job.begun
            worked = self._so_far(job)
            self._worked[job.id] = replace(worked, paid=worked.paid + job.unpaid)
        return supplied

    def _advance(self, job: Job) -> None:
        stage, day = job.stage, job.day + 1
        helper = self._take_helper(job)
        job = replace(job, days_spent=job.days_spent + 1, begun=True, refundable=0, helped=helper is not None)
        check = None
        if day == stage.check_day and not job.plan.magic:
            aided = helper is not None and self._aids(helper, job)
            die = self._die(job)
            check = CraftCheck(replace(die, bonus=die.bonus + AID_BONUS * aided), stage.dc, aided=aided)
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
        self._record(job, days=1, copies=1, check=check)
        if not job.plan.repair:
            self._hand_to_enchantments(job)

    def _hand_to_enchantments(self, maker: Job) -> None:
        """The copy that has just been finished goes to the jobs that wait for it, in queue order."""
        made, jobs = maker.plan.product(1), []
        left = made.count
        for job in self.character.jobs:
            wanted = job.plan.magic and job.plan.magic.made_from
            if job.awaited and wanted and inventory.same_kind(wanted, made):
                taken = min(left, job.awaited)
                left -= taken
                job = replace(job, awaited=job.awaited - taken, stall=Stall.ITEM if taken < job.awaited else None)
            jobs.append(job)
        self.character = replace(self.character, jobs=tuple(jobs))
        worked = self._so_far(maker)
        self._worked[maker.id] = replace(worked, to_enchant=worked.to_enchant + made.count - left)

    def _take_helper(self, job: Job) -> Character | None:
        helper = self._helper_days.helper_for(job)
        if helper:
            self._helper_days.lend(helper)
            helped = self._helped.get(job.id) or Helped(who(helper), job.plan.label)
            self._helped[job.id] = replace(helped, days=helped.days + 1)
        elif job.helper:
            worked = self._so_far(job)
            self._worked[job.id] = replace(worked, days_alone=worked.days_alone + 1)
        return helper

    def _aids(self, helper: Character, job: Job) -> bool:
        """A helper cannot take 10."""
        total = helping.total(self._play.system, helper, job.helper, job.plan.trade) if job.helper else None
        if total is None:
            return False
        die, helped = self._play.die(total), self._helped[job.id]
        success, dice = die.total >= AID_DC, (*helped.dice, die)[-_CHECKS_KEPT:]
        self._helped[job.id] = replace(helped, rolls=helped.rolls + 1, successes=helped.successes + success, dice=dice)
        return success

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
