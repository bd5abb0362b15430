"""What was done and how it came out, in a few words. Each function speaks for one kind of deed, or returns None."""

from collections.abc import Callable, Sequence

from bot.model.action import ActionKind
from bot.model.effect import Effect
from bot.model.effect_template import Flag
from bot.model.events import Event, of_kind
from bot.model.events.attack import AcWanted, Attacked, AttackRolled, Result, Targeted
from bot.model.events.base import Personal
from bot.model.events.combat import Delayed, EffectAdded, EffectEnded, Readied, Revealed, TurnBegan
from bot.model.events.injury import (
    Died,
    Healed,
    LeaveAsked,
    Poisoned,
    Rested,
    Saved,
    Standing,
    Strengthened,
    Struck,
    Unaffected,
    Weakened,
)
from bot.model.events.powers import Awaited, Checked, HurdleTried, Noted, Raised, Recurred, ResistanceTried, Used
from bot.model.events.roster import Created, Edited
from bot.model.events.table import DiceRolled, FightStarted
from bot.model.stats import SAVES, SaveKind
from bot.model.who import Who
from bot.rules.actions import checks
from bot.views.character import roster_story
from bot.views.injury import saves, status
from bot.views.reply import NEUTRAL
from bot.views.telling import Said, named
from bot.views.text import plain

_CHANGES = EffectAdded | EffectEnded | Weakened | Strengthened | Died | Raised | Noted | Awaited | Poisoned


def _of_an_attack(events: Sequence[Event]) -> Said | None:
    attackers, targets, made = of_kind(Attacked, events), of_kind(Targeted, events), of_kind(AttackRolled, events)
    if not (targets and (attackers or of_kind(AcWanted, events))):
        return None
    target = plain(targets[0].who.name)
    if of_kind(AcWanted, events):
        return f"❔ What hits {target}?", status.WAITING_COLOUR
    landed = sum(each.result in (Result.HIT, Result.CRITICAL) for each in made)
    dealt = sum(each.dealt for each in of_kind(Struck, events) if each.who == targets[0].who)
    # A touch that saps Strength or carries a poison is no hit "for 0".
    amount = f" for {dealt}" * bool(dealt)
    if len(attackers) > 1:
        return f"⚔️ {landed} of {len(made)} hit {target}{amount}", NEUTRAL
    attacker = plain(attackers[0].who.name)
    return (f"⚔️ {attacker} hits {target}{amount}" if landed else f"▫️ {attacker} misses {target}"), NEUTRAL


def _of_a_power(events: Sequence[Event]) -> Said | None:
    used = next(iter(of_kind(Used, events)), None)
    if used is None or of_kind(AcWanted, events):
        return None
    user, name = plain(used.who.name), plain(used.name)
    if any(not each.passed for each in of_kind(HurdleTried, events)):
        return f"❌ {user}'s {name} fails", NEUTRAL
    if (contest := [each for each in of_kind(Checked, events) if each.opposed]) and contest[0].who == used.who:
        foes = named([each.who for each in contest if each.who != used.who])
        if len({each.succeeded for each in contest if each.who == used.who}) == 1 and foes:
            mark, result = ("✅", "succeeds") if contest[0].succeeded else ("▫️", "fails")
            return f"{mark} {user}'s {name} {result} against {foes}", NEUTRAL
    if damage := _of_damage(events):
        return f"✨ {user}'s {name}: {damage[0].partition(' ')[2]}", NEUTRAL
    if (healed := of_kind(Healed, events)) and not (healed[0].temporary or _takes_a_shape(events)):
        return f"💚 {user}'s {name}{_mending(healed)}", NEUTRAL
    changed = [e.who for e in of_kind(Personal, events) if isinstance(e, _CHANGES) and e.who != used.who]
    others = [
        each.who for each in of_kind(Personal, events) if each.who != used.who and not isinstance(each, LeaveAsked)
    ]
    if others and not changed and not any(each.status.due for each in of_kind(Standing, events)):
        if any(isinstance(each, Targeted | Saved | ResistanceTried | Checked) for each in events):
            return f"▫️ {user}'s {name} fails against {named(others)}", NEUTRAL
        if of_kind(Unaffected, events):
            return f"▫️ {user}'s {name} has no effect on {named(others)}", NEUTRAL
    verb = "casts" if used.kind is ActionKind.SPELL else "uses"
    changed += [
        each.who
        for each in of_kind(EffectAdded, events)
        if changed and each.who == used.who and not (each.who.npc or _only_keeps_time(each.effect))
    ]
    on = f" on {named(changed)}" if changed else ""
    return f"✨ {user} {verb} {name}{on}", NEUTRAL


def _only_keeps_time(effect: Effect) -> bool:
    """As a caster's effect does for a spell that is elsewhere. An NPC's is masked, so it cannot be told."""
    return bool(effect.triggers) or effect.sustained is not None or Flag.CASTING in effect.flags


def _mending(healed: Sequence[Healed]) -> str:
    """What it did, which may be less than was rolled."""
    if not (helped := [each for each in healed if each.healed]):
        return f": {named([each.who for each in healed], 'needs', 'need')} no healing"
    least, most = min(each.healed for each in helped), max(each.healed for each in helped)
    return f" heals {named([each.who for each in helped])} for {f'{least} to ' * (least < most)}{most}"


def _takes_a_shape(events: Sequence[Event]) -> bool:
    return any(each.effect.shape for each in of_kind(EffectAdded, events))


def _of_checks(events: Sequence[Event]) -> Said | None:
    """Only where the checks are the deed. Those of a group who did not roll have a note each."""
    made, notes = of_kind(Checked, events), of_kind(Noted, events)
    if not made or not isinstance(_first_deed(events), Checked | Noted) or of_kind(Recurred, events):
        return None
    first, what = made[0], plain(checks.name_of(made[0].stat, made[0].speciality))
    if len(made) + len(notes) > 1:
        passed = f": {sum(bool(each.succeeded) for each in made)} of {len(made)} who rolled succeed"
        return f"🎲 {what}{passed * (first.succeeded is not None)}", NEUTRAL
    if first.succeeded is None:
        return f"🎲 {named([first.who])} rolls {what}{f': {first.die.total}' if first.die else ''}", NEUTRAL
    mark, result = ("✅", "succeeds") if first.succeeded else ("❌", "fails")
    return f"{mark} {named([first.who])} {result} at {what}", NEUTRAL


def _of_a_request(events: Sequence[Event]) -> Said | None:
    if (asked := of_kind(LeaveAsked, events)) and not of_kind(Standing, events):
        what = plain(asked[0].action.name)
        return f"🤝 {named([each.who for each in asked])}: allow {what or 'it'}?", status.WAITING_COLOUR
    return None


def _of_rest(events: Sequence[Event]) -> Said | None:
    rested = [each.who for each in of_kind(Rested, events)]
    return (f"🛏️ {named(rested, 'rests', 'rest')}", NEUTRAL) if rested else None


def _of_damage(events: Sequence[Event]) -> Said | None:
    dealt: dict[Who, int] = {}
    for hit in of_kind(Struck, events):
        dealt[hit.who] = dealt.get(hit.who, 0) + hit.dealt
    if not dealt:
        return None
    least, most = min(dealt.values()), max(dealt.values())
    amount = f"{least or 'up'} to {most}" if least < most else f"{most or 'no'}"
    each = " each" * (len(dealt) > 1 and most > 0)
    return f"💥 {named(list(dealt), 'takes', 'take')} {amount} damage{each}", NEUTRAL


def _of_saves(events: Sequence[Event]) -> Said | None:
    """Only where the saves are the deed, or come as a turn begins."""
    made = of_kind(Saved, events)
    if not made or not (_first_deed(events) is made[0] or of_kind(TurnBegan, events)):
        return None
    save, savers = made[0], [each.who for each in made]
    kinds = {SaveKind.TRAUMA: "Trauma check", SaveKind.DYING: "dying save", SaveKind.BLEEDING: "roll to stabilise"}
    alike = all((each.check.kind, each.check.stat) == (save.check.kind, save.check.stat) for each in made)
    what = kinds.get(save.check.kind, f"{SAVES[save.check.stat]} save") if alike else "save"
    many = what.replace("roll", "rolls") if "roll" in what else f"{what}s"
    if not all(map(saves.has_a_verdict, made)):
        total = f": {save.die.total}" if len(made) == 1 and save.die and save.die.face else ""
        return f"🎲 {named(savers, f'rolls a {what}', f'roll {many}')}{total}", NEUTRAL
    held = sum(each.margin >= 0 for each in made)
    if len(made) == 1:
        return f"{'✅' if held else '❌'} {named(savers)} {'makes' if held else 'fails'} a {what}", NEUTRAL
    return f"🎲 {named(savers, 'makes', 'make')} {held} of {len(made)} {many}", NEUTRAL


def _of_a_sheet(events: Sequence[Event]) -> Said | None:
    if not (events and isinstance(events[0], Created | Edited)):
        return None
    if created := of_kind(Created, events):
        return f"{named([each.who for each in created], 'comes', 'come')} to the table", NEUTRAL
    # A hidden namesake is renamed first, and is not whom the card is about.
    return f"✏️ {plain(of_kind(Edited, events)[-1].who.name)} is edited", NEUTRAL


def _of_many_alike(events: Sequence[Event]) -> Said | None:
    """For one target the story's own first line says more."""
    first = _first_deed(events)
    whom = list(dict.fromkeys(each.who for each in of_kind(Personal, events) if type(each) is type(first)))
    if len(whom) < 2:
        return None
    match first:
        case Healed():
            return f"💚 {'Temporary hit points' if first.temporary else 'Healing'} for {named(whom)}", NEUTRAL
        case EffectAdded():
            return f"✨ {plain(first.effect.name)} on {named(whom)}", NEUTRAL
    return None


def _of_waiting(events: Sequence[Event]) -> Said | None:
    """The next turn begins on the same card."""
    if readied := of_kind(Readied, events):
        return f"⏱️ {plain(readied[0].who.name)} readies an action", NEUTRAL
    if delayed := of_kind(Delayed, events):
        return f"⏸️ {named([each.who for each in delayed], 'delays', 'delay')}", NEUTRAL
    return None


def _of_appearing(events: Sequence[Event]) -> Said | None:
    shown = [each.who for each in of_kind(Revealed, events)]
    return (f"👁️ {named(shown, 'appears', 'appear')}", NEUTRAL) if shown else None


def _of_a_start(events: Sequence[Event]) -> Said | None:
    for start in of_kind(FightStarted, events) if of_kind(TurnBegan, events) else ():
        return "⚔️ A fight begins" + ", with a surprise round" * start.surprise, NEUTRAL
    return None


def _first_deed(events: Sequence[Event]) -> Event | None:
    return next((each for each in events if not isinstance(each, DiceRolled | Standing)), None)


# The first that has something to say tells the deed.
DEEDS: tuple[Callable[[Sequence[Event]], Said | None], ...] = (
    _of_a_power,
    _of_an_attack,
    _of_a_request,
    _of_rest,
    _of_damage,
    _of_saves,
    _of_checks,
    _of_waiting,
    _of_appearing,
    _of_a_sheet,
    roster_story.headline,
    _of_many_alike,
    _of_a_start,
)
