"""How a job's checks are made: one bonus for each trade, rolled or taken as 10."""

from bot.core import limits
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.events.base import who
from bot.model.events.crafting import BonusSet, TakingTenChanged
from bot.model.job import Job
from bot.model.settings import Settings
from bot.model.skills import Skill
from bot.model.stats import Stat
from bot.rules.play import Play
from bot.rules.stats import skills, totals
from bot.rules.stats.stacking import Breakdown


def remembered_bonus(character: Character, trade: str) -> int | None:
    """Their Craft skill in that trade. Intelligence alone will do only where the sheet has all their skills."""
    skill = Skill(Stat.CRAFT, trade)
    return totals.of_skill(character, skill) if character.built or skills.is_trained(character, skill) else None


def total(play: Play, character: Character, job: Job) -> Breakdown:
    return play.total(character, Stat.CRAFT, job.bonus)


def with_jobs_in_step(before: Character, after: Character) -> Character:
    """Open jobs follow a Craft skill that has changed."""

    def in_step(job: Job) -> Job:
        was, now = (remembered_bonus(each, job.plan.trade) for each in (before, after))
        return job if now is None or now == was else replace(job, bonus=max(-limits.BONUS, min(limits.BONUS, now)))

    return replace(after, jobs=tuple(map(in_step, after.jobs)))


def takes_ten(play: Play, job: Job) -> bool:
    return job.take_ten and play.settings.take_ten


def best_total(play: Play, character: Character, job: Job) -> int:
    return (10 if takes_ten(play, job) else 20) + total(play, character, job).value


def with_bonus(character: Character, trade: str, bonus: int | None) -> tuple[Character, BonusSet | None]:
    """The character with that bonus on the trade and its open jobs, and the event if anything differs."""
    was = remembered_bonus(character, trade)
    if bonus is None or bonus == was:
        return character, None
    known = dict(character.craft_bonuses) | {trade: bonus}
    forgotten = None
    if len(known) > limits.TRADES:
        in_use = {job.plan.trade for job in character.jobs}
        forgotten = min(known, key=lambda name: (name == trade, name in in_use))
        del known[forgotten]
    changed = tuple(job.plan.label for job in character.jobs if job.plan.trade == trade)
    jobs = tuple(replace(job, bonus=bonus) if job.plan.trade == trade else job for job in character.jobs)
    event = BonusSet(who(character), trade, bonus, was, changed, forgotten)
    return replace(character, craft_bonuses=tuple(known.items()), jobs=jobs), event


def refuse_unless_ten_allowed(settings: Settings, *, wanted: bool) -> None:
    if wanted and not settings.take_ten:
        raise Refusal("This table does not allow taking 10. Leave out take_ten.")


def name_jobs_that_take_ten(play: Play) -> None:
    """For when the table has just allowed or forbidden taking 10."""
    for character in play.table.characters:
        if jobs := tuple(job.plan.label for job in character.jobs if job.take_ten):
            play.emit(TakingTenChanged(who(character), jobs, play.settings.take_ten))
