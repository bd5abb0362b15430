"""Saves, as text."""

from collections.abc import Sequence
from typing import TypeGuard

from bot.core.numbers import plural
from bot.model.events import Event
from bot.model.events.injury import Saved, Standing
from bot.model.health import InjuryState, Ladder
from bot.model.stats import SaveKind
from bot.views.dice import check_sum
from bot.views.injury import status
from bot.views.text import bold
from bot.views.visibility.masks import SECRET_DIE, SecretCheck

_ONE_LINE = (SaveKind.PLAIN, SaveKind.FOR_HALF, SaveKind.NEGATES, SaveKind.SECOND)


def is_for_injury(event: Event) -> TypeGuard[Saved]:
    """Death saves, Trauma checks and the like are listed under a name. Other saves name their maker in the line."""
    return isinstance(event, Saved) and event.check.kind not in _ONE_LINE


def has_a_verdict(save: Saved) -> bool:
    return bool(save.check.dc) or isinstance(save.check, SecretCheck) or save.check.kind is not SaveKind.PLAIN


def verdict(success: bool) -> str:
    return "succeeds" if success else "fails"


def run(saves: Sequence[Saved], events: Sequence[Event]) -> list[str]:
    """One character's saves in a row. A long run keeps every failure, and as many of the others as make ten."""
    failures = [index for index, save in enumerate(saves) if save.margin < 0]
    held = [index for index, save in enumerate(saves) if save.margin >= 0]
    shown = sorted((failures + held)[: status.CHECKS_SHOWN])
    others = [f"…and {plural(len(saves) - len(shown), 'more check')} held"] * (len(shown) < len(saves))
    return _trauma_heading(saves, events) + [line(saves[index]) for index in shown] + others


def line(save: Saved, *, with_result: bool = True) -> str:
    kind, check, roll = save.check.kind, status.named_check(save.check), _roll(save)
    rolled = f"{check} · {roll}" if save.die is SECRET_DIE else f"{check}\n{roll}"
    if not with_result:
        return rolled
    if kind in _ONE_LINE:
        mark = "🎲" if not has_a_verdict(save) else "✅" if save.margin >= 0 else "❌"
        return f"{mark} {bold(save.who.name)}: {rolled}"
    if kind is SaveKind.TRAUMA:
        check = check.replace("Trauma check ", "")
        if save.margin >= 0:
            return f"✅ {check} · {roll.removesuffix(', succeeds')}"
        return f"❌ {check} · {roll} → **{save.condition}**"
    if kind in (SaveKind.MASSIVE, SaveKind.COUP_DE_GRACE) and save.margin >= 0:
        return rolled
    was_dying = kind is not SaveKind.DEATH or save.margin >= 0
    still = "still " if was_dying and save.condition is InjuryState.DYING else ""
    return f"{rolled} → **{still}{save.condition}**"


def in_short(save: Saved) -> str:
    return f"{'✅' if save.margin >= 0 else '❌'} {bold(save.who.name)} {_roll(save)}"


def _roll(save: Saved) -> str:
    kind, die, result = save.check.kind, save.die, verdict(save.margin >= 0)
    if die is SECRET_DIE:
        return result if save.check.dc or save.check.kind is not SaveKind.PLAIN else "rolled in secret"
    if die is None:
        return "💪 Stamina spent"
    if kind is SaveKind.BLEEDING:
        return f"🎲 {die.face}, {result if save.margin >= 0 else 'loses 1 hp'}"
    if isinstance(save.check, SecretCheck):
        return f"{check_sum(die)}, {result}"
    if kind is SaveKind.PLAIN and not save.check.dc:
        return check_sum(die) + f" · natural {die.face}" * (die.face in (1, 20))
    if die.face in (1, 20) and save.margin != die.total - save.check.dc:
        return f"{check_sum(die)}, {result} on a natural {die.face}"
    by = f" by {abs(save.margin)}" if save.margin and kind in (SaveKind.DEATH, SaveKind.DYING) else ""
    return f"{check_sum(die)}, {result}{by}"


def _trauma_heading(saves: Sequence[Saved], events: Sequence[Event]) -> list[str]:
    """Trauma checks take a line each, so what they are is said once, with why no Stamina was offered."""
    saves = [save for save in saves if save.check.kind is SaveKind.TRAUMA]
    if not saves:
        return []
    first = saves[0]
    gauges = (e.status.gauge for e in events if isinstance(e, Standing) and e.who.id == first.who.id)
    barred = first.check.flat_footed and any(isinstance(gauge, Ladder) and gauge.stamina for gauge in gauges)
    return [plural(len(saves), "Trauma check") + " (flat-footed, so no Stamina)" * barred]
