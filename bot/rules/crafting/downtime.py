"""Time for crafting: the GM's downtime, the days that it leaves saved, and /craft work."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.core.names import listed
from bot.core.numbers import plural
from bot.core.refusal import NeedsGm, Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.events.base import who
from bot.model.events.crafting import DaysLost, TimeLeft, Worked
from bot.model.events.table import DaysPassed
from bot.model.health import Rest
from bot.model.job import Stall
from bot.rules.crafting import checks
from bot.rules.crafting.helping import HelperDays
from bot.rules.crafting.workdays import Workdays
from bot.rules.damage import healing, rest
from bot.rules.effects import ending
from bot.rules.play import Play, refuse_if_waiting, refuse_unless_dice_can_be_entered

_ROUNDS_A_DAY = ending.ROUNDS_OF_REST[Rest.DAY]


def work(play: Play, character: Character, days: int, face: int | None, *, by_gm: bool) -> None:
    helper_days = HelperDays()
    workdays = Workdays(play, character, helper_days, face)
    _refuse_unless_able(play, workdays.character)
    free_days = by_gm or play.settings.free_time
    if days > character.saved_days and not free_days:
        raise NeedsGm(
            f"{character.name} has {plural(character.saved_days, 'day')} saved, not {days}. "
            "Time is the GM's to give, with /downtime."
        )
    if face is not None:
        refuse_unless_dice_can_be_entered(play.settings)
    named = _helpers_named_by([character])
    helpers = [each for each in play.table.characters if each.id in named and _can_help_now(play, each)]
    used = 0
    for _ in range(days):
        helper_days.begin_day(
            h for h in helpers if free_days or not _saves_days(h) or helper_days.days_lent[h.id] < h.saved_days
        )
        used += workdays.work_a_day()
    if workdays.entered is not None:
        reasons = " ".join(_why_no_roll(play, worked) for worked in workdays.worked[-3:])
        raise Refusal(f"{reasons} The die would go unused, so leave out d20.")
    workdays.report()
    spent = min(used, character.saved_days)
    character = play.put(replace(workdays.character, saved_days=character.saved_days - spent))
    play.emit(TimeLeft(who(character), character.saved_days, days - used, character.gold, spent=spent))
    for helper in helpers:
        if spent := min(helper_days.days_lent[helper.id], helper.saved_days):
            play.put(replace(helper, saved_days=helper.saved_days - spent))
            play.emit(TimeLeft(who(helper), helper.saved_days - spent, spent=spent))


def downtime(play: Play, days: int) -> None:
    if fight := play.table.fight:
        fighters = listed(play.get(entry.character).name for entry in fight.present)
        raise Refusal(f"Days cannot pass with {fighters} in a fight. /combat end finishes it.")
    # A goblin left bleeding on the road does not hold up the party's month in town.
    taking_part = [
        each
        for each in play.table.characters
        if not each.dead and not (each.npc and not each.jobs and (each.dying or each.waiting))
    ]
    resting = rest.ready_to_rest(play, taking_part, days * _ROUNDS_A_DAY)
    if resting is None:
        return
    play.update(day=play.table.day + days)
    play.emit(DaysPassed(days, play.table.day))
    helper_days, named = HelperDays(), _helpers_named_by(resting)
    downtimes = [_Downtime(play, character, Workdays(play, character, helper_days)) for character in resting]
    helpers = [each for each in downtimes if each.before.id in named]
    # Day by day for everyone, so that a month at once rolls the same dice as thirty single days.
    for _ in range(days):
        helper_days.begin_day(each.workdays.character for each in helpers if each.conscious)
        for each in downtimes:
            each.pass_day()
    for each in sorted(downtimes, key=lambda each: not each.has_an_account):
        each.end(days, helper_days.days_lent[each.before.id])


def lose_saved_days(play: Play) -> None:
    for character in play.table.characters:
        if character.saved_days:
            play.put(replace(character, saved_days=0))
            play.emit(DaysLost(who(character), character.saved_days))


@dataclass
class _Downtime:
    """One character's downtime: work by day and healing by night."""

    play: Play
    before: Character
    workdays: Workdays
    idle_days: int = 0
    unconscious_days: int = 0
    recovered: bool = False

    @property
    def conscious(self) -> bool:
        return self.play.system.condition(self.workdays.character).conscious

    @property
    def has_an_account(self) -> bool:
        return _saves_days(self.before) or bool(self.before.jobs)

    def pass_day(self) -> None:
        if not self.conscious:
            self.unconscious_days += 1
        elif not self.workdays.work_a_day():
            self.idle_days += 1
        character = self.workdays.character
        if not self.recovered:
            rested = self.play.system.rest(character, Rest.NIGHT, hours=24)
            self.recovered, character = rested.health == character.health, rested
        self.workdays.character = character

    def end(self, days: int, days_lent: int) -> None:
        play, before = self.play, self.before
        self.workdays.report()
        idle_days = self.idle_days - days_lent
        gained = idle_days if _saves_days(before) else 0
        after = replace(self.workdays.character, saved_days=before.saved_days + gained)
        after = ending.elapse(replace(after, magic=after.magic.rested()), days * _ROUNDS_A_DAY)
        if after.health == before.health:
            play.put(after)
        else:
            healing.recover(play, before, after)
        if self.has_an_account:
            left = TimeLeft(who(after), after.saved_days, idle_days - gained, after.gold)
            play.emit(replace(left, gained=gained, unconscious_days=self.unconscious_days))


def _saves_days(character: Character) -> bool:
    """Only a GM can put an NPC with no player to work, and a GM needs no saved days."""
    return character.with_the_party


def _helpers_named_by(crafters: Iterable[Character]) -> set[int]:
    return {job.helper.id for crafter in crafters for job in crafter.jobs if job.helper}


def _can_help_now(play: Play, helper: Character) -> bool:
    return play.system.condition(helper).conscious and not (helper.waiting or play.table.initiative_of(helper))


def _refuse_unless_able(play: Play, character: Character) -> None:
    refuse_if_waiting([character])
    condition = play.system.condition(character)
    if not condition.conscious:
        raise Refusal(f"{character.name} is {condition} and can do no work.")
    if play.table.initiative_of(character):
        raise Refusal(f"{character.name} is in a fight and can do no work until /combat end or /combat leave.")
    if not character.jobs:
        raise Refusal(f"{character.name} has nothing to work on. /craft start begins a job.")
    if all(job.stall for job in character.jobs):
        raise Refusal(
            f"{character.name} has nothing to work on. Every job is stalled: "
            f"{listed(job.plan.label for job in character.jobs)}. /craft list says why, and /craft resume restarts one."
        )


def _why_no_roll(play: Play, worked: Worked) -> str:
    job, item = worked.job, worked.job.plan.label
    if job.stall:
        cause = "the purse cannot pay for its materials" if job.stall is Stall.GOLD else "its DC is out of reach"
        return f"{item} stalls before a roll: {cause}."
    if job.plan.magic:
        return f"{item} needs no check."
    if checks.takes_ten(play, job):
        return f"{item} takes 10, until /craft resume take_ten:False."
    if job.days_to_check is None:
        return f"{item} has passed its last check."
    return f"The next check on {item} comes {plural(job.days_to_check, 'day')} after that."
