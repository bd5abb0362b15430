"""Effects in words: short for a list of characters, and in full for the card that adds one and for the sheet."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

import discord

from bot.core import dice, names
from bot.core.numbers import plural
from bot.core.value import replace
from bot.model.action import Moment
from bot.model.defenses import clauses, reduction_written
from bot.model.effect import Effect
from bot.model.effect_template import (
    IMAGES,
    ROUNDS_IN,
    SPELL_LEVELS,
    TO_THE_LEAST,
    Aftermath,
    Assumption,
    EffectTemplate,
    Flag,
    Until,
)
from bot.model.events import Event
from bot.model.events.combat import EffectAdded, EffectEnded, Overlap
from bot.model.skills import SKILLS
from bot.model.stats import ABILITIES, CHECK_OF, OF_THE_ATTACK, SAVES, Bonus, Stat
from bot.rules.stats import stacking
from bot.views.text import bold, clipped, fitted, length, pages, plain

_TARGETS = {
    **SAVES,
    **{ability: ability.capitalize() for ability in ABILITIES},
    Stat.AC: "AC",
    Stat.INIT: "initiative",
    **{Stat(f"{ability}_skills"): f"{ability.capitalize()} skills" for ability in ABILITIES},
    **{skill: rule.name for skill, rule in SKILLS.items()},
    **{check: f"{ability.capitalize()} checks" for ability, check in CHECK_OF.items()},
}
_FLAGS = {
    Flag.FLAT_FOOTED: "flat-footed",
    Flag.UNSEEN: "their targets lose Dex to AC",
    Flag.NO_DEX: "no Dex to AC",
    Flag.HELPLESS: "helpless",
    Flag.NO_ACTIONS: "takes no actions",
    Flag.UNCONSCIOUS: "out cold",
    Flag.BLIND: "half of their hits miss",
    Flag.MAGIC_WEAPON: "their weapon counts as magic",
    Flag.KEEPS_A_TURN: "they still get a turn",
    Flag.SUMMONED: "gone when it ends",
    Flag.NO_ATTACKS: "cannot attack",
    Flag.NO_FULL_ATTACK: "no full attack",
    Flag.ONE_ROLL: "spent by the first roll that it adds to",
    Flag.SURE_AIM: "ignores concealment",
    Flag.KEEN: "twice the threat range",
    Flag.EXTRA_ATTACK: "an extra attack in a full attack",
    Flag.NO_SPELLS: "cannot cast",
    Flag.SILENCED: "no spoken spells",
    Flag.DEAF: "deaf",
    Flag.ENDS_ON_ATTACK: "ends if they attack",
    Flag.ENDS_ON_DAMAGE: "ends if they are hurt",
    Flag.OUTLINED: "no invisibility, blur or displacement hides them",
    Flag.SEES_INVISIBLE: "sees the invisible",
    Flag.TRUE_SEEING: "sees through illusions",
    Flag.ENDS_IF_ATTACKED: "ends if they are attacked",
    Flag.NO_CHARGE: "no running or charging",
    Flag.RAGING: "nothing that takes concentration",
    Flag.PRONE: "no ranged weapon but a crossbow or shuriken",
    Flag.PINNED: "Dex 0 for AC",
    Flag.GRAPPLING: "only light and natural weapons",
    Flag.CONFUSED: "a d% says what they do each turn, unless they have been attacked",
    Flag.ENTANGLED: "Concentration to cast",
    Flag.SHARES_WOUNDS: "its caster takes half of their damage",
    Flag.CALM: "suppresses morale bonuses, rage and fear",
    Flag.ANTIMAGIC: "suppresses their spells and magic items",
    Flag.BLINKING: "20% of their spells fail, and 50% of those aimed at them",
    Flag.EVADES: "none of it on a made Reflex save",
    Flag.DELAYS_POISON: "a poison taken meanwhile strikes when this ends",
    Flag.CASTING: "damage calls for Concentration, or the spell is lost",
    Flag.FORCE: "counts against the incorporeal",
}
_NATURAL_ARMOR = {"other_armor": "natural armor", "natural_enhancement": "enhancement to natural armor"}
_UNTIL = {Until.FIGHT_ENDS: "until the fight ends", Until.RESTED: "until a night's rest"}
_ASSUMED = {
    Assumption.NO_DURATION: "With no `level` or `rounds`, it lasts until removed.",
    Assumption.LOWEST_FIGURES: "With no `level`, it has its lowest figures.",
    Assumption.CON_UNKNOWN: "Con is unknown, so it lasts until removed. Give `rounds`, or set `abilities`.",
    Assumption.A_DAY_AT_MOST: "An effect is timed for a day at most.",
    Assumption.ONLY_A_LABEL: "This is only a label, and changes nothing. `modifiers` gives it figures.",
    Assumption.USUAL_WEAPON: "It went on their last weapon used, or their first. `weapon` or `choice` picks another.",
    Assumption.ANY_WEAPON: "It goes on the first weapon that they attack with.",
    Assumption.NO_TEMPORARY_HP: "It gave no temporary hit points.",
    Assumption.LEVEL_UNUSED: "`level` changes nothing here.",
}
_FIELD = 1_000
_MOST_FIELDS = 3
_SHEET = 5_850


def _in_short(effect: EffectTemplate) -> str:
    details = [f"Fort {effect.modifiers[0].amount:+}"] if _is_only_fort(effect) else []
    details += [duration(effect.rounds, effect.unit)] if effect.rounds else []
    return plain(effect.name) + (f" ({', '.join(details)})" if details else "")


def duration(rounds: int, unit: int = 1) -> str:
    """In the book's own unit, or a smaller one once less than that is left. Past a day, rounds say nothing."""
    unit = max(unit, ROUNDS_IN["day"] * (rounds >= ROUNDS_IN["day"] and unit == 1))
    name, size = [(name, size) for name, size in ROUNDS_IN.items() if size <= max(1, min(unit, rounds))][-1]
    return "about " * bool(rounds % size) + plural(round(rounds / size), name)


def in_full(effect: EffectTemplate) -> str:
    return ": ".join(filter(None, (heading(effect), what_it_does(effect))))


def added(event: EffectAdded, who_gains: str = "") -> Iterator[str]:
    effect = event.effect
    others = [plain(name) for name in event.replaced if names.key(name) != names.key(effect.name)]
    instead = f", in place of {names.listed(others, most=3)}" if others else ", renewed" * bool(event.replaced)
    if Assumption.OUTDONE in event.assumed:
        yield f"✨ {bold(event.who.name)} has {plain(effect.name)} already, as strong and for as long."
        return
    yield f"✨ {who_gains or f'{bold(event.who.name)} gains'} {heading(effect)}{instead}."
    if does := what_it_does(effect):
        yield f"↳ {clipped(does, 900)}"
    small = [*_overlaps(event.overlaps), *_remarks(effect), *(_ASSUMED[each] for each in event.assumed)]
    if event.resembles:
        small.append(f"Did you mean {plain(event.resembles)}?")
    yield from (f"*{clipped(line, 400)}*" for line in small)


def ended(event: EffectEnded) -> str:
    if event.spent:
        return f"⌛ {bold(event.who.name)}'s {plain(event.name)} is spent."
    temporary = f" Its {event.temporary_hp} temporary hp go with it." * bool(event.temporary_hp)
    return (
        f"⌛ {plain(event.name)} ends on {bold(event.who.name)}.{temporary}"
        + " Another of that name stays." * event.another
    )


def condensed(events: Sequence[Event], *, brief: bool) -> list[Event]:
    """An effect on several is explained once, under the last of them. The log has room only for its figures."""
    explained = set()
    kept = []
    for event in reversed(events):
        if isinstance(event, EffectAdded) and Assumption.OUTDONE not in event.assumed:
            effect = event.effect
            explanation = (effect.name, what_it_does(effect), *_remarks(effect), event.assumed)
            if brief or explanation in explained:
                effect = replace(effect, only="", unapplied="", aftermath=None)
                event = replace(event, assumed=(), resembles="", overlaps=() if brief else event.overlaps)
            if explanation in explained:
                fort = effect.modifiers if _is_only_fort(effect) else ()
                effect = Effect(
                    name=effect.name, modifiers=fort, rounds=effect.rounds, unit=effect.unit, until=effect.until
                )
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
    line = in_full(effect)
    overlaps = list(_overlaps([Overlap(*each) for each in stacking.overlaps(effect, among)]))
    return [" ".join([line + "." * bool(overlaps), *overlaps]), *(f"*{remark}*" for remark in _remarks(effect))]


def heading(effect: EffectTemplate) -> str:
    return _in_short(effect) + (f" {_UNTIL[effect.until]}" if effect.until else "")


def _is_only_fort(effect: EffectTemplate) -> bool:
    return [(each.stat, each.type, each.when) for each in effect.modifiers] == [(Stat.FORT, "", None)]


def what_it_does(effect: EffectTemplate) -> str:
    parts = [] if _is_only_fort(effect) else _written(effect.modifiers)
    parts += [
        *(plain(re.sub("^immune ", "immune to ", each)) for each in clauses(effect.defenses)),
        *(_FLAGS.get(flag, "") for flag in effect.flags),
        *_besides(effect),
    ]
    return "; ".join(filter(None, [*parts, effect.weapon and f"only with {plain(effect.weapon)}"]))


def _besides(effect: EffectTemplate) -> Iterator[str]:
    if ward := effect.ward:
        stops = f"DR {plain(reduction_written(ward.reduction))} against {ward.against}" if ward.reduction else ""
        soaks = f"{stops}, for {ward.points} points" if stops else f"soaks {ward.points} {plain(ward.against)}"
        soaks = f"turns back {plural(ward.points, 'spell level')}" if ward.against == SPELL_LEVELS else soaks
        yield plural(ward.points, "image") if ward.against == IMAGES else soaks
    yield from [f"{effect.hit_dice} more Hit Dice against spells"] * bool(effect.hit_dice)
    if isinstance(effect, Effect) and effect.suppressed:
        yield "the rest is suppressed" if effect.modifiers else "suppressed"
        return
    yield from [f"Concentration DC {effect.distraction} + the spell's level to cast"] * bool(effect.distraction)
    if (after := effect.sustained) is not None:
        yield "while its caster concentrates" + f", and {plural(after, 'round')} more" * bool(after)
    yield from [f"base attack at least +{effect.base_attack}"] * bool(effect.base_attack)
    yield from [f"{plural(abs(effect.size_steps), 'size')} {'larger' if effect.size_steps > 0 else 'smaller'}"] * bool(
        effect.size_steps
    )
    yield from (f"weapon deals {plain(dice.written(each.expression))} more" for each in effect.extra)
    yield from (f"weapon counts as {plain(each)}" for each in effect.qualities)
    for each in effect.triggers if isinstance(effect, Effect) else ():
        if each.on is Moment.TURN and Flag.CONFUSED in effect.flags:
            continue
        uses = "" if each.uses is None else f" ({each.uses} left)"
        yield f"/use offers {plain(each.action.name)}{uses}" if each.on is Moment.USE else f"acts {each.on}"


def stat_named(stat: Stat) -> str:
    return _TARGETS.get(stat, stat.replace("_", " "))


def _written(changes: Sequence[Bonus]) -> list[str]:
    parts = []
    for (amount, kind), run in groupby(changes, lambda each: (each.amount, each.type)):
        targets = names.listed(map(_target, run), most=12)
        if amount == TO_THE_LEAST:
            parts.append(f"{targets} at 1")
            continue
        figure = f"{amount}%" if kind == "concealment" else f"{amount:+}".replace("-", "−")
        if targets == "AC" and kind in _NATURAL_ARMOR:
            parts.append(f"{figure} {_NATURAL_ARMOR[kind]}")
        else:
            named = "" if kind == "concealment" else kind.replace("_", " ")
            parts.append(" ".join(filter(None, (figure, plain(named), targets))))
    return parts


def _target(bonus: Bonus) -> str:
    name = stat_named(bonus.stat) + f" ({plain(bonus.only)})" * bool(bonus.only)
    if bonus.when is None:
        return name
    against = bonus.stat is Stat.AC or bonus.when not in OF_THE_ATTACK
    return f"{name} against {bonus.when}" if against else f"{bonus.when} {name}"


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
