"""Effects in words: short for a list of characters, and in full for the card that adds one and for the sheet."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

import discord

from bot.core import names
from bot.core.value import replace
from bot.model.defenses import clauses
from bot.model.effect import Aftermath, Effect, Flag, Until
from bot.model.events import Event
from bot.model.events.combat import Assumption, EffectAdded, EffectEnded, Overlap
from bot.model.stats import ABILITIES, SAVES, Modifier, Stat
from bot.rules import modifiers
from bot.views.text import bold, clipped, fitted, length, pages, plain, plural

_TARGETS = {
    **SAVES,
    **{ability: ability.capitalize() for ability in ABILITIES},
    Stat.AC: "AC",
    Stat.MELEE_AC: "AC against melee",
    Stat.RANGED_AC: "AC against ranged",
    Stat.INIT: "initiative",
    Stat.HEAL: "Heal",
}
_FLAGS = {
    Flag.FLAT_FOOTED: "flat-footed",
    Flag.UNSEEN: "their targets lose Dex to AC",
    Flag.NO_DEX: "no Dex to AC",
    Flag.HELPLESS: "helpless",
    Flag.NO_ACTIONS: "cannot attack",
    Flag.UNCONSCIOUS: "out cold",
    Flag.BLIND: "half of their hits miss",
    Flag.MAGIC_WEAPON: "their weapon counts as magic",
    Flag.KEEPS_A_TURN: "their turn is not passed over",
    Flag.SUMMONED: "gone when it ends",
}
_UNTIL = {Until.FIGHT_ENDS: "until the fight ends", Until.RESTED: "until a night's rest"}
_ASSUMED = {
    Assumption.NO_DURATION: "With no `level` or `rounds`, it lasts until removed.",
    Assumption.LOWEST_FIGURES: "With no `level`, it has its lowest figures.",
    Assumption.CON_UNKNOWN: "Con is unknown, so it lasts until removed. Give `rounds`, or set `abilities`.",
    Assumption.A_DAY_AT_MOST: "An effect is timed for a day at most.",
    Assumption.LEVEL_UNUSED: "`level` changes nothing here.",
}
_FIELD = 1_000
_MOST_FIELDS = 3
_SHEET = 5_850


def _in_short(effect: Effect) -> str:
    details = [f"Fort {effect.modifiers[0].amount:+}"] if _is_only_fort(effect) else []
    details += [plural(effect.rounds, "round")] if effect.rounds else []
    return plain(effect.name) + (f" ({', '.join(details)})" if details else "")


def added(event: EffectAdded) -> Iterator[str]:
    effect = event.effect
    others = [plain(name) for name in event.replaced if names.key(name) != names.key(effect.name)]
    instead = f", in place of {names.listed(others, most=3)}" if others else ", renewed" * bool(event.replaced)
    yield f"✨ {bold(event.who.name)} gains {_heading(effect)}{instead}."
    if does := _does(effect):
        yield f"↳ {clipped(does, 900)}"
    small = [*_overlaps(event.overlaps), *_remarks(effect), *(_ASSUMED[each] for each in event.assumed)]
    if event.resembles:
        small.append(f"This is only a label. Did you mean {plain(event.resembles)}?")
    yield from (f"*{clipped(line, 400)}*" for line in small)


def ended(event: EffectEnded) -> str:
    return f"⌛ {plain(event.name)} ends on {bold(event.who.name)}." + " Another of that name stays." * event.another


def condensed(events: Sequence[Event], *, brief: bool) -> list[Event]:
    """An effect on several is explained once, under the last of them. The log has room only for its figures."""
    explained = set()
    kept = []
    for event in reversed(events):
        if isinstance(event, EffectAdded):
            effect = event.effect
            explanation = (effect.name, _does(effect), *_remarks(effect), event.assumed)
            if brief or explanation in explained:
                effect = replace(effect, only="", unapplied="", aftermath=None)
                event = replace(event, assumed=(), resembles="", overlaps=() if brief else event.overlaps)
            if explanation in explained:
                fort = effect.modifiers if _is_only_fort(effect) else ()
                effect = Effect(name=effect.name, modifiers=fort, rounds=effect.rounds, until=effect.until)
            explained.add(explanation)
            event = replace(event, effect=effect)
        kept.append(event)
    return kept[::-1]


def add_fields(sheet: discord.Embed, effects: Sequence[Effect]) -> None:
    """In full if the sheet has room. If not, the remarks give way first and then the ends of the lines."""
    if not effects:
        return
    texts = [sheet.title, sheet.description, sheet.footer.text, *(f"{f.name}{f.value}" for f in sheet.fields)]
    room = _SHEET - length("".join(filter(None, texts)))
    count = max(1, min(_MOST_FIELDS, room // _FIELD))
    size = max(100, min(_FIELD, room))
    full = [_on_the_sheet(effect, effects) for effect in effects]
    share = size // -(-len(effects) // count) - 1
    attempts = (
        ["\n".join(lines) for lines in full],
        [lines[0] for lines in full],
        [clipped(lines[0], share) for lines in full],
        [clipped(lines[0], share // 2) for lines in full],  # An emoji counts twice.
    )
    book = next((each for each in (pages(lines, size) for lines in attempts) if len(each) <= count), None)
    values = ["\n".join(page) for page in book] if book else [fitted([*map(_in_short, effects)], size)]
    for number, value in enumerate(values, 1):
        sheet.add_field(name="Effects" if number == 1 else f"Effects ({number})", value=value, inline=False)


def _on_the_sheet(effect: Effect, among: Sequence[Effect]) -> list[str]:
    line = ": ".join(filter(None, (_heading(effect), _does(effect))))
    overlaps = list(_overlaps([Overlap(*each) for each in modifiers.overlaps(effect, among)]))
    return [" ".join([line + "." * bool(overlaps), *overlaps]), *(f"*{remark}*" for remark in _remarks(effect))]


def _heading(effect: Effect) -> str:
    return _in_short(effect) + (f" {_UNTIL[effect.until]}" if effect.until else "")


def _is_only_fort(effect: Effect) -> bool:
    return [(each.target, each.type) for each in effect.modifiers] == [(Stat.FORT, "")]


def _does(effect: Effect) -> str:
    parts = [] if _is_only_fort(effect) else _written(effect.modifiers)
    return "; ".join([*parts, *map(plain, clauses(effect.defenses)), *(_FLAGS[flag] for flag in effect.flags)])


def _written(changes: Sequence[Modifier]) -> list[str]:
    parts = []
    for (amount, kind), run in groupby(changes, lambda each: (each.amount, each.type)):
        targets = names.listed((_TARGETS.get(each.target, each.target.replace("_", " ")) for each in run), most=12)
        figure = f"{amount}%" if kind == "concealment" else f"{amount:+}".replace("-", "−")
        kind = {"concealment": "", "natural_enhancement": "natural armor enhancement to"}.get(kind, kind)
        parts.append(" ".join(filter(None, (figure, plain(kind), targets))))
    return parts


def _overlaps(overlaps: Sequence[Overlap]) -> Iterator[str]:
    for rival in dict.fromkeys(each.rival for each in overlaps):
        changes = [each.modifier for each in overlaps if each.rival == rival]
        yield f"Does not stack with {plain(rival)}: {'; '.join(_written(changes))}."


def _remarks(effect: Effect) -> Iterator[str]:
    if effect.only:
        yield f"Meant only {plain(effect.only)}, but it counts for as long as it is on."
    if effect.aftermath and effect.until:
        yield f"A night's rest leaves them {effect.aftermath}."
    elif effect.aftermath:
        cost = " (−2 Str)" * (effect.aftermath is Aftermath.WINDED)
        yield f"Afterwards they are {effect.aftermath}{cost} for the rest of the fight."
    if unapplied := "; ".join(filter(None, (*effect.defenses.unapplied, effect.unapplied))):
        yield f"Left to the table: {plain(unapplied)}."


def in_a_line(effects: Iterable[Effect], size: int = 150) -> str:
    """As many as fit. The rest are never worded."""
    line = ""
    for effect in effects:
        line += (", " if line else "✨ ") + _in_short(effect)
        if len(line) > size:
            break
    return clipped(line, size)
