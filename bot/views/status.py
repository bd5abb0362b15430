"""A character's health at a glance, and the buttons that answer their saves."""

from collections.abc import Iterable

import discord

from bot.model.health import Check, CheckKind, Condition, HitPoints, Ladder, Status, count_checks
from bot.rules.injury.systems.trauma import LADDER
from bot.views.reply import Button, Press, custom_id
from bot.views.text import bar, bold, clipped, plural
from bot.views.visibility import Seen
from bot.views.visibility.masks import SecretCheck, SecretLadder

COLOURS = {
    Condition.HEALTHY: 0x3BA55D,
    Condition.STAGGERED: 0xF1C40F,
    Condition.DISABLED: 0xE67E22,
    Condition.UNCONSCIOUS: 0x9B59B6,
    Condition.STABLE: 0x3498DB,
    Condition.DYING: 0xED4245,
    Condition.DEAD: 0x111111,
}
WAITING_COLOUR = 0xEB459E
ICONS = {
    Condition.HEALTHY: "🟢",
    Condition.STAGGERED: "🟡",
    Condition.DISABLED: "🟠",
    Condition.UNCONSCIOUS: "🟣",
    Condition.STABLE: "🔵",
    Condition.DYING: "🔴",
    Condition.DEAD: "💀",
}
CHECK_NAMES = {
    CheckKind.DEATH: "Fortitude save",
    CheckKind.DYING: "Dying save",
    CheckKind.BLEEDING: "Roll to stabilise",
    CheckKind.TRAUMA: "Trauma check",
}
CHECKS_SHOWN = 10


def colour(status: Status) -> int:
    return WAITING_COLOUR if status.due else COLOURS[status.condition]


def condition(status: Status) -> str:
    if not status.due:
        return f"{ICONS[status.condition]} {status.condition.capitalize()}"
    # Someone just knocked below 0 hp is not healthy: the save decides what they are.
    known = "" if status.condition is Condition.HEALTHY else f"{status.condition.capitalize()}, "
    return f"⏳ {known}save waiting" if known else "⏳ Save waiting"


def health_bar(status: Status) -> str:
    if status.gauge is None or status.condition is Condition.DEAD:
        return bar(0, 1)
    if isinstance(status.gauge, HitPoints):
        return bar(status.gauge.current, status.gauge.maximum)
    rungs = len(LADDER) - 1
    return bar(rungs - _rung(status.condition), rungs)


def figures(status: Status) -> str:
    match status.gauge:
        case SecretLadder() | None:
            return ""
        case HitPoints(current, maximum, temporary, nonlethal):
            extras = [f"{temporary} temp"] * bool(temporary) + [f"{nonlethal} nonlethal"] * bool(nonlethal)
            return ", ".join([f"{current} / {maximum} hp", *extras])
        case Ladder(damage, stamina, uses):
            return f"{damage} damage" + (f", Stamina {stamina} / {uses}" if uses else "")


def glance(name: str, status: Status) -> str:
    heading = f"{bold(name)} · {condition(status)}"
    if not figures(status):
        return heading
    owed = f", owes {plural(count_checks(status.owed), 'check')}" if status.owed else ""
    return f"{heading}\n{health_bar(status)} {figures(status)}{owed}"


def ladder(status: Status) -> str:
    return " › ".join(f"__**{rung}**__" if rung is status.condition else rung for rung in LADDER)


def named_check(check: Check) -> str:
    name = CHECK_NAMES[check.kind]
    if check.kind is CheckKind.BLEEDING:
        return f"{name} (d% 1–{check.dc})"
    if isinstance(check, SecretCheck):
        return name
    if check.kind is CheckKind.DEATH:
        relief = 10 + check.damage - check.dc
        return f"{name} **DC {check.dc}** (10 + {check.damage} damage{f' − {relief} relief' if relief else ''})"
    return f"{name} **DC {check.dc}**{'' if check.lethal else ' (nonlethal)'}"


def ahead(status: Status) -> list[str]:
    """What happens next to this character."""
    if status.due:
        return _check_list("⏳", status.due)
    if status.owed:
        return ["Owed just before their next turn:", *_check_list("▫️", status.owed)]
    if status.dying_save:
        when = "on their turn" if status.fighting else "with the button or /fortsave"
        return [f"**Next:** {named_check(status.dying_save)}, {when}. /stabilize or /heal stops it."]
    on_ladder = isinstance(status.gauge, Ladder)
    consequence = {
        Condition.STAGGERED: "−4 on every d20 roll." if on_ladder else "One move or standard action a turn.",
        Condition.DISABLED: "Conscious, with one action a turn. A strenuous one is a hit of 1: /strain.",
        Condition.STABLE: "Unconscious, but no longer dying. Healing or a night's rest wakes them.",
        Condition.UNCONSCIOUS: "Out cold until healed or rested.",
    }.get(status.condition)
    return [consequence] if consequence else []


def save_buttons(characters: Iterable[Seen], *, named: bool = False) -> list[Button]:
    due = [each for each in characters if each.waiting or (each.dying and not each.status.fighting)]
    buttons = []
    for character in sorted(due, key=lambda each: not each.waiting):
        offers = [(Press.SPEND, "Spend Stamina", discord.ButtonStyle.success)] * character.can_spend_stamina
        offers.append((Press.ROLL, "Roll", discord.ButtonStyle.primary))
        if count_checks(character.status.due) > 1:
            offers.append((Press.ROLL_THE_REST, "Roll the rest", discord.ButtonStyle.secondary))
        whose = f": {clipped(character.name, 30)}" if named or len(due) > 1 else ""
        buttons += [
            Button(label + whose, custom_id(press, character.id, character.stamp), style)
            for press, label, style in offers
        ]
    return buttons


def _rung(state: Condition) -> int:
    return LADDER.index(state) if state in LADDER else 0


def _check_list(bullet: str, checks: tuple[Check, ...]) -> list[str]:
    lines: list[str] = []
    for check in checks[:CHECKS_SHOWN]:
        flat = ", flat-footed" if check.flat_footed else ""
        lines += [f"{bullet} {named_check(check)}{flat}"] * min(check.count, CHECKS_SHOWN - len(lines))
    remainder = count_checks(checks) - len(lines)
    return [*lines, f"…and {remainder:,} more"] if remainder else lines
