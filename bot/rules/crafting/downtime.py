"""Days at the bench, from /craft work or from the GM's downtime."""

from bot.core import limits
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.events.base import Die, Way, who
from bot.model.events.crafting import CraftCheck, TimeLeft, Worked
from bot.model.events.table import DaysPassed
from bot.model.health import Rest
from bot.model.job import Job, Made, Stall
from bot.model.stats import Stat
from bot.rules.action import Play, refuse_if_waiting
from bot.rules.combat import effects
from bot.rules.crafting import queue
from bot.rules.crafting.plans import RUINOUS_MARGIN
from bot.rules.injury import healing, rest

_CHECKS_KEPT = 8


def work(play: Play, character: Character, days: int, face: int | None, *, by_gm: bool) -> None:
    refuse_if_waiting([character])
    condition = play.system.condition(character)
    if not condition.conscious:
        raise Refusal(f"{character.name} is {condition} and can do no work.")
    if all(job.stall for job in character.jobs):
        cure = "Every job is stalled: see /craft resume." if character.jobs else "/craft start begins a job."
        raise Refusal(f"{character.name} has nothing to work on. {cure}")
    if days > character.saved_days and not (by_gm or play.settings.free_time):
        raise Refusal(
            f"{character.name} has {character.saved_days} days saved, not {days}. "
            "Time is the GM's to give, with /downtime."
        )
    bench = _Bench(play, character, face)
    used = sum(bench.work_a_day() for _ in range(days))
    if bench.entered is not None:
        raise Refusal("No check is rolled in those days, so the die would go unused. Leave out d20, or work longer.")
    bench.report()
    character = play.put(replace(bench.character, saved_days=max(0, character.saved_days - used)))
    play.emit(TimeLeft(who(character), character.saved_days, days - used, character.gold))


def downtime(play: Play, days: int) -> None:
    # A goblin left bleeding on the road does not hold up the party's month in town.
    taking_part = [
        each
        for each in play.table.characters
        if not each.dead and not (each.npc and not each.jobs and (each.dying or each.waiting))
    ]
    resting = rest.ready_to_rest(play, taking_part)
    if resting is None:
        return
    play.update(day=play.table.day + days)
    play.emit(DaysPassed(days, play.table.day))
    system, benches = play.system, [_Bench(play, character) for character in resting]
    # Day by day for everyone, so that a month at once rolls the same dice as thirty single days.
    for _ in range(days):
        for bench in benches:
            if system.condition(bench.character).conscious and not bench.work_a_day():
                bench.idle_days += 1
            bench.sleep()
    for before, bench in zip(resting, benches, strict=True):
        bench.report()
        after = replace(bench.character, saved_days=before.saved_days + bench.idle_days)
        after = effects.elapse(play, after, days * effects.ROUNDS_OF_REST[Rest.DAY])
        if after.health == before.health:
            play.put(after)
        else:
            healing.recover(play, before, after)
        if not after.npc:
            play.emit(TimeLeft(who(after), after.saved_days, gold=after.gold))


class _Bench:
    """One character's run of days, gathered into one event per job."""

    def __init__(self, play: Play, character: Character, entered: int | None = None) -> None:
        self.character = character
        self.entered = entered
        self.idle_days = 0
        self._play = play
        self._recovered = False
        self._worked: dict[int, Worked] = {}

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

    def sleep(self) -> None:
        if not self._recovered:
            before, self.character = self.character, self._play.system.rest(self.character, Rest.NIGHT)
            self._recovered = self.character.health == before.health

    def report(self) -> None:
        for worked in self._worked.values():
            self._play.emit(worked)

    def _prepared(self, job: Job) -> Job:
        check_ahead = job.day < job.stage.check_day
        if check_ahead and queue.best_total(self._play, self.character, job) < job.stage.dc:
            return replace(job, stall=Stall.TOO_HARD)
        return self._supplied(job)

    def _supplied(self, job: Job) -> Job:
        if not job.unpaid:
            return job
        paid = queue.pay(self.character, job)
        if paid is None:
            return replace(job, stall=Stall.GOLD)
        self.character, job = paid
        return job

    def _advance(self, job: Job) -> None:
        stage, day = job.stage, job.day + 1
        job = replace(job, days_spent=job.days_spent + 1, refundable=0)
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
        job = replace(job, day=0, stage_index=0, copies_made=job.copies_made + 1)
        job = job if job.finished else replace(job, unpaid=job.plan.materials)
        item = job.plan.item
        earlier = sum(made.count for made in self.character.made if made.item == item)
        made = (*(m for m in self.character.made if m.item != item), Made(item, earlier + job.plan.per_day))
        self.character = replace(self.character, made=made[-limits.FINISHED_ITEMS :])
        self._record(job, days=1, copies=1, check=check)

    def _die(self, job: Job) -> Die:
        total = self._play.total(self.character, Stat.CRAFT, job.bonus)
        if queue.takes_ten(self._play, job):
            return Die(10, total.bonus, total.wounds, Way.TAKEN)
        entered, self.entered = self.entered, None
        return self._play.die(total, entered)

    def _record(self, job: Job, days: int = 0, copies: int = 0, check: CraftCheck | None = None) -> None:
        queue = self.character.jobs
        index = next(index for index, each in enumerate(queue) if each.id == job.id)
        kept = () if job.finished else (job,)
        self.character = replace(self.character, jobs=(*queue[:index], *kept, *queue[index + 1 :]))

        worked = self._worked.get(job.id) or Worked(who=who(self.character), job=job)
        worked = replace(worked, job=job, days=worked.days + days, copies=worked.copies + copies)
        if check:
            worked = replace(
                worked,
                failures=worked.failures + bool(check.days_lost),
                days_lost=worked.days_lost + check.days_lost,
                ruined=worked.ruined + check.ruined,
                checks=(*worked.checks, check)[-_CHECKS_KEPT:],
            )
        self._worked[job.id] = worked
