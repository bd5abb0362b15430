"""Going on with a use that waits for a target, an AC or leave. Saves and time go on with theirs through `runner`."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import Damage, SavingThrow
from bot.model.character import Character
from bot.model.events import of_kind
from bot.model.events.base import who
from bot.model.events.injury import LeaveAnswered
from bot.model.events.powers import HurdleTried
from bot.model.stats import SaveKind
from bot.model.table import Table
from bot.model.use import Pending, Use, User, Waits
from bot.rules.actions import aiming
from bot.rules.actions.perform import perform
from bot.rules.play import Play

NO_ROLL_HITS = 999  # As an AC that somebody gives: only a natural 20 meets it.
_GONE = {
    Waits.TARGET: "Those attacks have been made, or their moment has passed. /attack and /damage make new ones.",
    Waits.AC: "Those attacks have been made, or their moment has passed. /attack makes new ones.",
    Waits.LEAVE: "That request has been answered, or has lapsed.",
}


class Held(NamedTuple):
    holder: Character
    pending: Pending


def waiting(table: Table, stamp: int, waits: Waits, holder: int = 0) -> list[Held]:
    """What a button names. A band's attacks have one button, and so several holders."""
    found = [
        Held(each, pending)
        for each in table.characters
        for pending in each.pending
        if pending.stamp == stamp and pending.waits is waits and holder in (0, each.id)
    ]
    if not found:
        raise Refusal(_GONE[waits])
    return found


def aim(play: Play, held: Sequence[Held], target: Character, user: User) -> None:
    perform(play, *aimed(play, held, target, user))


def aimed(play: Play, held: Sequence[Held], target: Character, user: User) -> list[Use]:
    """They wait no longer, and are the caller's to perform."""
    return [replace(_turned_on(use, target), user=user, resumed=True) for use in _taken(play, held)]


def give_ac(play: Play, held: Sequence[Held], ac: int) -> None:
    uses = (replace(use, situation=replace(use.situation, ac=ac)) for use in _taken(play, held))
    perform(play, *(replace(use, resumed=True, allowed=True) for use in uses))


def answer_request(play: Play, held: Sequence[Held], *, allowed: bool) -> None:
    uses = _taken(play, held)
    play.emit(LeaveAnswered(who(held[0].holder), allowed))
    if allowed:
        perform(play, *(replace(use, allowed=True) for use in uses))
        _paid_for(play, held[0].pending.stamp)


def _paid_for(play: Play, stamp: int) -> None:
    """One spell may have asked several. It is cast, and paid for, as the first of them allows it."""

    def cast(pending: Pending) -> Pending:
        action = replace(pending.use.action, steps=aiming.on_others(pending.use.action), costs=(), hurdles=())
        return replace(pending, use=replace(pending.use, action=action, resumed=True))

    spoilt = any(not each.passed for each in of_kind(HurdleTried, play.events))
    for each in play.table.characters:
        if asked := [
            p for p in each.pending if p.stamp == stamp and p.waits is Waits.LEAVE and p.use.action.is_a_power
        ]:
            others = tuple(pending for pending in each.pending if pending not in asked)
            play.put(replace(each, pending=others + (() if spoilt else tuple(map(cast, asked)))))


def _taken(play: Play, held: Sequence[Held]) -> list[Use]:
    for holder, pending in held:
        holder = play.get(holder.id)
        play.put(replace(holder, pending=tuple(each for each in holder.pending if each is not pending)))
    return [each.pending.use for each in held]


def _turned_on(use: Use, target: Character) -> Use:
    """Another target makes a save of their own, and has given no leave."""
    situation = replace(use.situation, ac=None)
    if use.targets == (target.id,):
        return replace(use, situation=situation)
    first = use.action.steps[0]
    if isinstance(first, Damage) and first.save:
        hits = tuple(replace(each, save=None, halved=False) for each in use.action.steps if isinstance(each, Damage))
        save = SavingThrow(first.save.stat, first.save.dc, SaveKind.FOR_HALF, hits)
        use = use.with_steps((save,) if save.dc else hits)
    return replace(use, targets=(target.id,), situation=replace(situation, flat_footed=False), allowed=False)
