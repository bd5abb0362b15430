"""What a public card leaves out: the figures of an attack or a power, and saves that were rolled in secret."""

from collections.abc import Iterator, Sequence

import discord

from bot.model.die import Die
from bot.model.events import Event, of_kind
from bot.model.events.attack import Attacked, AttackRolled, Targeted
from bot.model.events.base import Personal
from bot.model.events.injury import Saved, Struck
from bot.model.events.powers import Checked, DispelTried, HurdleTried, Noted, ResistanceTried, Used
from bot.model.events.roster import Deleted
from bot.model.events.table import DiceRolled
from bot.model.stats import Bonus, SaveKind, Stat
from bot.views import story
from bot.views.actions import hits
from bot.views.components import Id
from bot.views.dice import check_sum, itemized, rolled
from bot.views.injury import saves, status
from bot.views.reply import Reply, card, notice
from bot.views.text import GAP, bold, fitted, plain
from bot.views.visibility import Scene
from bot.views.visibility.masks import SECRET_DIE

_SIZE = 3_900


class Details(Id, frozen=True, tag="details"):
    stamp: int


def wanted(events: Sequence[Event]) -> bool:
    """Whether the public card leaves out figures: an attack's, or those of an NPC's spell, power or contest."""
    resisted = any(each.opposed and each.who.npc for each in of_kind(Checked, events))
    return resisted or any(isinstance(e, Attacked) or (isinstance(e, Used | Noted) and e.who.npc) for e in events)


def details(scene: Scene, events: Sequence[Event]) -> Reply:
    lines = [line for event in scene.events(events) for line in _of(event)]
    if scene.settings.hide_npc_stats and not scene.sees_all and any(e.who.npc for e in of_kind(Personal, events)):
        lines.append("An NPC's numbers are the GM's to see.")
    return notice("🔍 Details", fitted(lines, _SIZE), private=True)


def untold(shown: Scene, own: Scene, events: Sequence[Event]) -> discord.Embed | None:
    """What a public card withholds and no sheet shows later: plain saves, the hidden, and a removed NPC's goods."""
    told = {save.who.id for save in _results(shown, events)}
    lines = [saves.line(save) for save in _results(own, events) if save.who.id not in told]
    if lines:
        return card("🎲 Rolled in secret", fitted(lines, _SIZE))
    if shown.sees_all or not own.sees_all:
        return None
    hidden = [each for each in events if isinstance(each, Personal) and each.who.hidden]
    goods = [each for each in of_kind(Deleted, events) if each.who.npc and (each.gold or each.items or each.jobs)]
    if withheld := hidden + [each for each in goods if shown.settings.hide_npc_stats and not each.who.hidden]:
        return card("🙈 Among the hidden" if hidden else "🙈 What went with them", fitted(story.lines(withheld), _SIZE))
    return None


def _results(scene: Scene, events: Sequence[Event]) -> list[Saved]:
    if not of_kind(Saved, events):
        return []
    plain_saves = (save for save in of_kind(Saved, scene.events(events)) if save.check.kind is SaveKind.PLAIN)
    return [save for save in plain_saves if save.check.dc or save.die is not SECRET_DIE]


def _of(event: Event) -> Iterator[str]:
    match event:
        case Attacked():
            yield f"⚔️ {bold(event.who.name)}, {plain(event.weapon)}"
        case Targeted() if event.ac is not None:
            yield f"🛡️ {bold(event.who.name)}, AC **{event.ac}**: {_armor_class(event, event.ac)}"
        case AttackRolled():
            yield from (GAP, f"{bold(event.strike)}: {event.result}")
            yield from (
                f"{what} {_die(die)}"
                for what, die in (("Attack", event.die), ("Confirmation", event.confirmation))
                if die
            )
            if roll := event.damage:
                yield rolled(roll.expression, roll.pools, roll.total, 300)
                yield from [f"↳ with {itemized(roll.changes)}"] * bool(roll.changes)
            yield from (f"↳ for the GM: {plain(each)}" for each in event.riders)
        case Used() | Noted() | Checked() | ResistanceTried() | DispelTried() | HurdleTried():
            yield from story.lines([event])
        case DiceRolled():
            yield rolled(event.expression, event.pools, event.total, 300)
        case Struck():
            yield hits.line(event)
        case Saved() if event.die and event.die is not SECRET_DIE:
            yield from (GAP, f"{bold(event.who.name)}: {status.named_check(event.check)}", _die(event.die))


def _armor_class(target: Targeted, ac: int) -> str:
    flat_footed = bool(target.denied) and not target.normal_stands_in
    sheet = ac - sum(share.amount for share in target.changes)
    return _built(f"{'flat-footed ' * flat_footed}{'touch ' * target.touch}{sheet} on the sheet", target.changes)


def _die(die: Die) -> str:
    sheet = die.bonus - sum(share.amount for share in die.changes)
    wounds = [Bonus(Stat.ROLL, die.penalty, source="wounds")] * bool(die.penalty)
    return f"{check_sum(die)}\n↳ {_built(f'{sheet:+} on the sheet', [*die.changes, *wounds])}"


def _built(base: str, parts: Sequence[Bonus]) -> str:
    return ", ".join(filter(None, (base, itemized(parts))))
