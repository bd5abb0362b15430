"""The private card for an import: what was read, what the file lacked and what was skipped."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.core import money, names
from bot.model.character import Character, Levels
from bot.model.defenses import clauses
from bot.model.events import Event
from bot.model.events.attack import Armed
from bot.model.events.crafting import BonusSet
from bot.model.events.roster import Created, Edited, Imported
from bot.model.stats import ABILITIES, ac_written, scores_written
from bot.model.weapon_text import weapon_written
from bot.rules.character import transcribing
from bot.rules.character.importing import Arrival
from bot.rules.character.record import NO_SUCH_SKILL, Entry, Record
from bot.rules.character.roster import to_reuse_the_name
from bot.rules.stats import abilities, totals
from bot.views import story
from bot.views.character import active, imported_lists
from bot.views.character import pages as sheet_pages
from bot.views.components import Box, Button, Form, Id
from bot.views.injury import status
from bot.views.reply import Reply, card
from bot.views.text import GAP, bold, clipped, dotted, fitted, pages, plain, whole
from bot.views.visibility import Scene

_TITLES = {
    Entry.LEVELS: "Levels",
    Entry.RACE: "Race",
    Entry.ALIGNMENT: "Alignment",
    Entry.XP: "Experience",
    Entry.MAX_HP: "Hit points",
    Entry.FORT: "Fortitude",
    Entry.REF: "Reflex",
    Entry.WILL: "Will",
    Entry.INIT: "Initiative",
    Entry.AC: "AC",
    Entry.BASE_ATTACK: "Base attack",
    Entry.GRAPPLE: "Grapple",
    Entry.ABILITIES: "Abilities",
    Entry.DEFENSES: "Defenses",
    Entry.HEAL: "Heal",
    Entry.CRAFT: "Craft",
    Entry.GOLD: "Gold",
    Entry.WEAPONS: "Attacks",
}
_ROWS = (
    (Entry.LEVELS, Entry.RACE, Entry.ALIGNMENT, Entry.XP),
    (Entry.MAX_HP, Entry.INIT),
    (Entry.FORT, Entry.REF, Entry.WILL),
    (Entry.AC,),
    (Entry.BASE_ATTACK, Entry.GRAPPLE),
    (Entry.ABILITIES,),
    (Entry.DEFENSES,),
    (Entry.HEAL, Entry.CRAFT, Entry.GOLD),
)
# Nobody misses these, so their absence is not remarked on.
_OPTIONAL = (Entry.RACE, Entry.ALIGNMENT, Entry.XP, Entry.BASE_ATTACK, Entry.GRAPPLE)
_COMMANDS = {
    Entry.WEAPONS: "/weapon add",
    Entry.CRAFT: "/craft start bonus:",
    Entry.HEAL: "/character edit skills:",
    Entry.XP: "/xp",
    Entry.GEAR: "/item add",
    Entry.SPELLS: "/spell prepare",
}
_ASKED = {Entry.MAX_HP: "Maximum hit points", Entry.FORT: "Fortitude save bonus"}
_UNTIL_GIVEN = {Entry.LEVELS: "level 1", Entry.INIT: "+0", Entry.GOLD: "not tracked"}
# These are told as the figures that they changed, old beside new.
_TOLD_AS_FIGURES = Created | Edited | Armed | BonusSet | Imported


class PastedSheet(Id, frozen=True, tag="sheet"):
    owner: int  # 0 is whoever pastes it.
    npc: bool


class AskForGaps(Id, frozen=True, tag="gaps"):
    stamp: int


class FilledGaps(Id, frozen=True, tag="gaps_filled"):
    stamp: int


class SameCharacter(Id, frozen=True, tag="same_character"):
    stamp: int
    character: int  # 0 is someone new.


def arrived(scene: Scene, arrival: Arrival, events: Sequence[Event], user: int) -> Reply:
    """The parts' sizes add up to less than Discord's 6,000 characters."""
    record, seen = arrival.record, scene.see(arrival.after)
    told = story.lines([each for each in scene.events(events) if not isinstance(each, _TOLD_AS_FIGURES)])
    still_dead = [f"They are still dead. If you meant someone new, /undo this. {to_reuse_the_name(arrival.after)}"]
    standing = [status.glance(seen.name, seen.status), *still_dead * seen.dead, GAP] if arrival.before else []
    lines = [*standing, *(_changes(arrival, arrival.before) if arrival.before else _figures(arrival)), *told]
    title = f"📥 {plain(seen.name)} {'is updated' if arrival.before else 'comes to the table'}"
    embed = card(title, fitted(lines, 1_400), status.colour(seen.status))
    attacks = list(_attacks(arrival))
    first = pages(attacks, 1_000)[0]
    sections = (
        ("Attacks", first, 1_025),
        ("More attacks", attacks[len(first) :], 300),
        ("Skills, feats, gear and spells", list(imported_lists.changes(arrival)), 800),
        ("Not in the file" + ", so as before" * bool(arrival.before), list(_lacking(arrival)), 600),
        ("Skipped", list(_skipped(arrival)), 800),
        ("Notes", [plain(note) for note in (*record.notes, *imported_lists.notes(arrival))], 700),
    )
    for name, section, size in sections:
        if section:
            embed.add_field(name=name, value=fitted(section, size), inline=False)
    embed.set_footer(text=f"Read from {record.source}. /undo takes it back.")
    reply = Reply([embed], status.save_buttons([seen]) + sheet_pages.buttons(arrival.after), private=True)
    if not arrival.before:
        active.offer_to_switch(reply, scene, seen, with_button=seen.owner == user)
    return reply


def _written(character: Character, entry: Entry) -> str:
    match entry:
        case Entry.LEVELS:
            return "" if character.levels == Levels() else character.levels.text
        case Entry.MAX_HP:
            return str(abilities.hit_points_as_worn(character) or "")
        case Entry.RACE | Entry.ALIGNMENT:
            return str(getattr(character, entry))
        case Entry.XP:
            return "" if character.xp is None else f"{character.xp:,}"
        case Entry.AC:
            return ac_written(ac) if (ac := totals.of(character).ac) else ""
        case Entry.ABILITIES:
            return scores_written(transcribing.scores_of(character))
        case Entry.DEFENSES:
            left = [f"not applied: {', '.join(character.defenses.unapplied)}"] * bool(character.defenses.unapplied)
            return "; ".join([*["undead or construct"] * character.unliving, *clauses(character.defenses), *left])
        case Entry.CRAFT:
            return ", ".join(f"{trade} {bonus:+}" for trade, bonus in character.craft_bonuses)
        case Entry.GOLD:
            return "" if character.gold is None else money.written(character.gold)
    bonus: int | None = getattr(totals.of(character), entry)
    return "" if bonus is None else f"{bonus:+}"


def _figures(arrival: Arrival) -> Iterator[str]:
    """A newcomer's, with those that belong together on one line."""
    for row in _ROWS:
        given = ((entry, clipped(_written(arrival.after, entry), 400)) for entry in row if arrival.record.gives(entry))
        if line := dotted(f"{whole(f'{_TITLES[entry]}: ')}{bold(figure)}" for entry, figure in given):
            yield line
    yield from imported_lists.counts(arrival.after)


def _changes(arrival: Arrival, before: Character) -> Iterator[str]:
    same, kept = list[str](), list[str]()
    for entry in (each for each in _TITLES if each is not Entry.WEAPONS):
        was, now = _written(before, entry), _written(arrival.after, entry)
        if was != now:
            yield f"{_TITLES[entry]}: {plain(clipped(was or 'none', 120))} → {bold(clipped(now or 'none', 200))}"
        elif arrival.record.gives(entry):
            (kept if _differs(arrival, entry) else same).append(_TITLES[entry])
    yield from [f"Unchanged: {', '.join(same)}."] * bool(same)
    yield from [f"As set in play, not as in the file: {', '.join(kept)}."] * bool(kept)
    yield "Damage, effects, spent slots and jobs stay."


def _differs(arrival: Arrival, entry: Entry) -> bool:
    after, given = arrival.after, getattr(arrival.record, entry)
    match entry:
        case Entry.MAX_HP:
            return bool(given != abilities.hit_points_as_worn(after))
        case Entry.ABILITIES:
            return not set(given) <= set(transcribing.scores_of(after))
        case Entry.CRAFT:
            return not set(given) <= set(after.craft_bonuses)
        case Entry.AC:
            return not (ac := totals.of(after).ac) or ac.normal != given.normal
    return bool(given != getattr(totals.of(after) if entry in transcribing.TOTALS else after, entry))


def _attacks(arrival: Arrival) -> Iterator[str]:
    before = arrival.before.weapons if arrival.before else ()
    given = {names.key(each.name) for each in arrival.record.weapons}
    same, kept = list[str](), list[str]()
    for place, weapon in enumerate(arrival.after.weapons):
        was, now = before[place] if place < len(before) else None, weapon_written(weapon)
        if was == weapon:
            (same if names.key(weapon.name) in given else kept).append(weapon.name)
        elif was:
            now = now.removeprefix(was.name) if was.name == weapon.name else now
            yield f"{plain(clipped(weapon_written(was), 200))} → {bold(clipped(now, 200))}"
        else:
            yield plain(clipped(now, 300)) + " (new)" * bool(arrival.before)
    yield from [f"Unchanged: {plain(names.listed(same, most=6))}."] * bool(same)
    if kept:
        yield f"Kept with their old figures: {plain(names.listed(kept, most=6))}. `/weapon remove` drops one."


def _command(entry: Entry) -> str:
    return f"`{_COMMANDS.get(entry, f'/character edit {entry}:')}`"


def _lacking(arrival: Arrival) -> Iterator[str]:
    record, after = arrival.record, arrival.after
    named = {each.entry for each in record.skipped} | ({Entry.GOLD} if arrival.before else set())
    for entry in (each for each in _TITLES if each not in named and each not in _OPTIONAL):
        if what := _absent(record, entry):
            meanwhile = f" ({_UNTIL_GIVEN[entry]})" if entry in _UNTIL_GIVEN and not arrival.before else ""
            # A lone AC that has changed takes the other two with it.
            meanwhile += " (now unknown)" * bool(
                entry is Entry.AC and arrival.before and record.ac == totals.of(after).ac and record.ac
            )
            yield f"{what}{meanwhile}: {_command(entry)}"


def _absent(record: Record, entry: Entry) -> str:
    if not record.gives(entry):
        return _TITLES[entry]
    if entry is Entry.ABILITIES:
        return ", ".join(each.capitalize() for each in ABILITIES if each not in dict(record.abilities))
    if entry is Entry.AC and record.ac:
        others = (("Touch AC", record.ac.touch), ("Flat-footed AC", record.ac.flat_footed))
        return ", ".join(name for name, figure in others if figure is None)
    return ""


def _skipped(arrival: Arrival) -> Iterator[str]:
    """Weapons come last, under their one command, since there may be more of them than fit."""
    skipped = arrival.record.skipped
    for each in (each for each in skipped if each.entry is not Entry.WEAPONS):
        cure = "`/roll`" if each.why == NO_SUCH_SKILL else _command(each.entry)
        yield f"{plain(each.what)}: {plain(each.why)}. {cure}"
    weapons = [each for each in skipped if each.entry is Entry.WEAPONS]
    yield from [f"Attacks, for {_command(Entry.WEAPONS)}:"] * bool(weapons)
    for why, run in groupby(weapons, lambda each: each.why):
        yield f"• {plain(names.listed((each.what for each in run), most=6))}: {plain(why)}."


def incomplete(record: Record, entries: Sequence[Entry], stamp: int, minutes: int) -> Reply:
    """A button stands between, since Discord opens no form in answer to a form or after a slow download."""
    wanted = names.listed(_TITLES[entry] for entry in entries)
    lines = [f"{plain(each.what)}: {plain(each.why)}." for each in record.skipped if each.entry in entries]
    lines.append(f"The rest was read. Nothing is saved until you fill that in, which you can do for {minutes} minutes.")
    button = Button(f"Enter {wanted}", AskForGaps(stamp))
    return Reply([card(f"❔ {plain(record.name)}'s sheet lacks {wanted}", "\n".join(lines))], [button], private=True)


def same_or_new(record: Record, name: str, character: int, stamp: int) -> Reply:
    lines = [
        f"If so, {plain(name)} is updated and renamed, and keeps their wounds, purse and all else from play.",
        "Nothing is saved until you answer.",
    ]
    buttons = [
        Button("Same character", SameCharacter(stamp, character)),
        Button("Someone new", SameCharacter(stamp, 0)),
    ]
    return Reply(
        [card(f"❔ Is {plain(record.name)} the same as {plain(name)}?", "\n".join(lines))], buttons, private=True
    )


def gaps_form(entries: Sequence[Entry], stamp: int) -> Form:
    boxes = [Box(entry.value, _ASKED[entry]) for entry in entries]
    return Form("What the sheet lacks", FilledGaps(stamp), boxes)


def paste_form(name: str | None, owner: int | None, *, npc: bool) -> Form:
    boxes = [
        Box("sheet", "Stat block or text sheet, of one character", long=True),
        Box("name", "Another name", required=False, default=name),
    ]
    return Form("Paste a character", PastedSheet(owner or 0, npc), boxes)
