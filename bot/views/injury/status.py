"""A character's health at a glance, and the buttons that answer their saves."""

from collections.abc import Iterable
from itertools import groupby
from typing import assert_never

import discord

from bot.core.numbers import plural
from bot.model.defenses import Trait
from bot.model.health import DueSave, HitPoints, InjuryState, Ladder, Status, count_saves
from bot.model.stats import SAVES, SaveKind
from bot.rules.injury.trauma import LADDER
from bot.views.components import MOST_BUTTONS, Button, Id
from bot.views.text import bar, bold, clipped, plain, whole
from bot.views.visibility import Seen
from bot.views.visibility.masks import SecretCheck, SecretHitPoints, SecretLadder

COLOURS = {
    InjuryState.HEALTHY: 0x3BA55D,
    InjuryState.STAGGERED: 0xF1C40F,
    InjuryState.DISABLED: 0xE67E22,
    InjuryState.UNCONSCIOUS: 0x9B59B6,
    InjuryState.STABLE: 0x3498DB,
    InjuryState.DYING: 0xED4245,
    InjuryState.DEAD: 0x111111,
}
WAITING_COLOUR = 0xEB459E
ICONS = {
    InjuryState.HEALTHY: "🟢",
    InjuryState.STAGGERED: "🟡",
    InjuryState.DISABLED: "🟠",
    InjuryState.UNCONSCIOUS: "🟣",
    InjuryState.STABLE: "🔵",
    InjuryState.DYING: "🔴",
    InjuryState.DEAD: "💀",
}
_LOOKS = ("🩸 Barely standing", "🩸 Badly hurt", "🩸 Hurt", "🟢 Scratched", "🟢 Healthy")
HEALTHY = _LOOKS[-1]
CHECKS_SHOWN = 10


class RollSave(Id, frozen=True, tag="roll"):
    character: int
    stamp: int


class RollTheRest(RollSave, frozen=True, tag="rest"):
    pass


class SpendStamina(RollSave, frozen=True, tag="spend"):
    pass


class GiveTheBonus(RollSave, frozen=True, tag="bonus"):
    pass


class SecondPoisonSave(Id, frozen=True, tag="dose"):
    character: int
    stamp: int


def colour(status: Status) -> int:
    return WAITING_COLOUR if status.due else COLOURS[status.condition]


def condition(status: Status) -> str:
    if not status.due and status.condition is InjuryState.HEALTHY:
        if isinstance(status.gauge, SecretHitPoints):
            return _LOOKS[status.gauge.current - 1]
        if isinstance(status.gauge, SecretLadder) and status.gauge.damage:
            return "🩸 Hurt"
    if not status.due:
        return f"{ICONS[status.condition]} {status.condition.capitalize()}"
    # Someone just knocked below 0 hp is not healthy: the save decides what they are.
    if status.condition is InjuryState.HEALTHY:
        return "⏳ Save waiting"
    return f"⏳ {status.condition.capitalize()}, save waiting"


def health_bar(status: Status) -> str:
    if status.gauge is None or status.condition is InjuryState.DEAD:
        return bar(0, 1)
    if isinstance(status.gauge, HitPoints):
        return bar(status.gauge.current, status.gauge.maximum)
    rungs = len(LADDER) - 1
    return bar(rungs - _rung(status.condition), rungs)


def figures(status: Status) -> str:
    match status.gauge:
        case SecretLadder() | SecretHitPoints() | None:
            return ""
        case HitPoints(current, maximum, temporary, nonlethal):
            extras = (whole(f"{n} {kind}") for n, kind in ((temporary, "temp"), (nonlethal, "nonlethal")) if n)
            return ", ".join([f"{current} / {maximum} hp", *extras])
        case Ladder(damage, stamina, uses, temporary):
            return (
                f"{damage} damage"
                + f", {whole(f'{temporary} temp')}" * bool(temporary)
                + (", " + whole(f"Stamina {stamina} / {uses}") if uses else "")
            )


def glance(name: str, status: Status) -> str:
    heading = f"{bold(name)} · {condition(status)}"
    if not figures(status):
        return heading
    owed = f", owes {plural(count_saves(status.owed), 'check')}" if status.owed else ""
    return f"{heading}\n{health_bar(status)} {figures(status)}{owed}"


def ladder(status: Status) -> str:
    return " › ".join(f"__**{rung}**__" if rung is status.condition else rung for rung in LADDER)


def named_check(check: DueSave) -> str:
    save, secret = f"{SAVES[check.stat]} save", isinstance(check, SecretCheck)
    dc = "" if secret else f" **DC {check.dc}**"
    match check.kind:
        case SaveKind.DEATH if secret:
            return save
        case SaveKind.DEATH:
            relief = 10 + check.damage - check.dc
            grace = ", coup de grace" * check.any_failure_kills
            return f"{save}{dc} (10 + {check.damage} damage{f' − {relief} relief' if relief else ''}{grace})"
        case SaveKind.DYING:
            return f"Dying save{dc}"
        case SaveKind.BLEEDING:
            return f"Roll to stabilise (d% 1–{check.dc})"
        case SaveKind.TRAUMA:
            return f"Trauma check{dc}{'' if check.lethal else ' (nonlethal)'}"
        case SaveKind.PLAIN:
            return save + dc * bool(check.dc)
        case SaveKind.FOR_HALF:
            return f"{SAVES[check.stat]}{dc} for half"
        case SaveKind.NEGATES:
            return f"{save}{dc} against {plain(check.against)}"
        case SaveKind.SECOND:
            return f"second {save}{dc} against {plain(check.against)}"
        case SaveKind.MASSIVE:
            return f"{save}{dc} or die of massive damage"
        case SaveKind.COUP_DE_GRACE:
            return f"{save}{dc} or die (10 + {check.damage} damage, coup de grace)"
        case _:
            assert_never(check.kind)


def what_comes_next(status: Status) -> list[str]:
    """What happens next to this character."""
    if status.due:
        return _check_list("⏳", status.due)
    if status.owed:
        return ["Owed just before their next turn:", *_check_list("▫️", status.owed)]
    kept_up = [f"{status.kept_up_by.capitalize()} keeps them conscious."] if status.kept_up_by else []
    if status.dying_save:
        when = "on their turn" if status.fighting else "with the button or /fortsave"
        return [*kept_up, f"**Next:** {named_check(status.dying_save)}, {when}. First aid or healing stops it."]
    return [*kept_up, *filter(None, [_consequence(status)])]


def _consequence(status: Status) -> str:
    on_ladder = isinstance(status.gauge, Ladder)
    healing = f"Healing {status.healing_to_recover} more" if status.healing_to_recover else "Enough healing"
    if status.senseless and status.condition is not InjuryState.DEAD:
        return "Out cold until the effect ends, or the ability that is at 0 recovers."
    match status.condition:
        case InjuryState.STAGGERED:
            return (
                f"{'−4 on every d20 roll' if on_ladder else 'One move or standard action a turn'}. {healing} ends it."
            )
        case InjuryState.DISABLED if status.kept_up_by is Trait.FEROCITY:
            return ""
        case InjuryState.DISABLED:
            return "Conscious, with one action a turn. A strenuous one is a hit of 1: /strain."
        case InjuryState.STABLE:
            return f"Unconscious, but no longer dying. {healing} wakes them, and so does a night's rest."
        case InjuryState.UNCONSCIOUS if on_ladder:
            return f"Out cold. {healing} wakes them; a night's rest heals 1 a level."
        case InjuryState.UNCONSCIOUS:
            return f"Out cold. {healing} wakes them, and so does a night's rest."
    return ""


def save_buttons(characters: Iterable[Seen], *, named: bool = False) -> list[Button]:
    characters = list(characters)
    due = [each for each in characters if each.waiting or (each.dying and not each.status.fighting)]
    buttons = []
    for character in sorted(due, key=lambda each: not each.waiting):
        offers = [(RollSave, "Roll", discord.ButtonStyle.primary)]
        if character.can_spend_stamina:
            offers.insert(0, (SpendStamina, "Spend Stamina", discord.ButtonStyle.success))
        if count_saves(character.status.due) > 1:
            offers.append((RollTheRest, "Roll the rest", discord.ButtonStyle.secondary))
        whose = f": {clipped(character.name, 30)}" if named or len(due) > 1 else ""
        buttons += [Button(label + whose, kind(character.id, character.stamp), style) for kind, label, style in offers]
    for character in characters:
        whose = f": {clipped(character.name, 30)}" if named or len(characters) > 1 else ""
        for stamp, name in character.doses[:1]:
            label = f"More from {clipped(name, 30)}" if name else "Second poison save"
            buttons.append(Button(label + whose, SecondPoisonSave(character.id, stamp)))
    return buttons


def saves_before(buttons: list[Button], characters: Iterable[Seen], *, named: bool = True) -> list[Button]:
    """As many buttons for saves as there is room for, and then these."""
    return save_buttons(characters, named=named)[: MOST_BUTTONS - len(buttons)] + buttons


def _rung(state: InjuryState) -> int:
    return LADDER.index(state) if state in LADDER else 0


def _check_list(bullet: str, checks: tuple[DueSave, ...]) -> list[str]:
    runs = groupby(checks, lambda check: named_check(check) + ", flat-footed" * check.flat_footed)
    counts = [(text, sum(check.count for check in alike)) for text, alike in runs]
    lines = [f"{bullet} {text}" + whole(f" ×{count:,}") * (count > 1) for text, count in counts[:CHECKS_SHOWN]]
    rest = sum(count for _, count in counts[CHECKS_SHOWN:])
    return lines + [f"…and {rest:,} more"] * bool(rest)
