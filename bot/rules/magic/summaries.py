"""A book's summary of a spell, reworded into the notation of a line."""

import re
from collections.abc import Sequence

from bot.core import kinds, names
from bot.core.refusal import Refusal
from bot.rules.lines import steps, text
from bot.srd import conditions

_UNIT = r"(?:round|min|hour|day)(?:ute)?s?\.?"
_A_LEVEL = r"(?: ?/ ?| per )(?:caster )?level"
_SO_MANY_LEVELS = r"(?: ?/ ?| per )([1-9]) (?:caster )?levels"
_AT_MOST = r",? \(?max(?:imum)?\.? \+?([0-9]{1,3})(?:d[0-9]+)?\)?"
_DURATION = rf"(?:for )?(?:[0-9][0-9d+]*|\{{[^{{}}]+\}}) {_UNIT}(?:{_A_LEVEL}|(?: ?/ ?| per )[1-9] (?:caster )?levels)?"
_AND_ONE_A_LEVEL = rf"\b([0-9]{{1,3}}) (round|minute|hour|day)s? ?\+ ?1 \2{_A_LEVEL}"
_GIVES = r"(?:[+-][0-9{]|resist |DR |SR [0-9{]|immune |fast healing |regeneration |extra attack|keen\b)"
_TEMPORARY = r"[0-9{][^][:;]* temporary (?:hp|hit points)"
_KIND = "|".join((*kinds.ENERGY, *kinds.OTHER))
_ABILITY = "|".join(kinds.ABILITY_NAMES)
_A_SAVE = "fortitude|fort|reflex|ref|will"
_SAME = {"none": "no save", "no saving throw": "no save", "duration: instantaneous": "instantaneous"}
_SAME |= {"target: you": "self"} | dict.fromkeys(("one creature", "target: one creature", "creature touched"), "one")

# Each is tried in turn on every clause. The comment above it is an example of what it takes.
_REWORDED = (
    # 1d6/lvl. 2d8 + caster level. 1d6/CL (10d6 max). 1d8/level, to a maximum of 10d8.
    (r"(/|\bper |\b[0-9] )(?:lvl|CL)(s?)\b", r"\1level\2"),
    (r"(?<=[0-9]) ?\+ ?(?:CL|caster level)\b", "+1/level"),
    (r"\(([0-9d+]+) max(?:imum)?\)", r"(max \1)"),
    (r"\b(?:up )?to a max(?:imum)? of ", "max "),
    # Saving Throw: Will negates (harmless)
    (r"^(?:saving throw|save):? (?=fort|ref|will|none)", ""),
    (r"^(?:fort\w*|ref\w*|will) negates \(harmless(?:, object)?\)$", "no save"),
    (r" \((?:harmless|D)\)", ""),
    # Reflex halves. Will save or be shaken.
    (rf"^({_A_SAVE}) halves$", r"\1 half"),
    (rf"^({_A_SAVE})(?: save)? or (?:be |become |take )?", r"\1 negates: "),
    # Deals 2d6 points of fire damage to one creature.
    (r"(?<!weapon )\bdeals (?=[0-9])|(?<=[0-9] )points? of ", ""),
    (rf"\b({_KIND}) damage\b", r"\1"),
    (r" to (?:one|a) (?:creature|target)$", "; one"),
    # Ranged touch, 4d6 fire, Reflex half
    (r"^(ray|(?:melee |ranged )?touch(?: attack)?),? (?=[0-9]+d[0-9])", r"\1; "),
    (rf", (?=(?:{steps.SAVE}|no SR|no save)(?:$|,))", "; "),
    # Allies within 30 ft. gain +1 AC. Humanoids only.
    (r"^(?:all )?allies(?: within [0-9]+ ?(?:ft\.?|feet))?(?:$| (?:get|gain) )", "area; "),
    (r"^(?:self|you) only$", "self"),
    (r"^([a-z ]+?)(?: creature)?s? only$", r"if \1"),
    (rf"^(?:targets?: )?(?:one|1) (?:creature|target|ally){_A_LEVEL}$", "up to {level}"),
    # Cures 1d8. Removes blinded, dazed and poison.
    (r"^cures (?=[0-9])", "heals "),
    (r"^(?:removes|cures) (.+?),? and ([a-z ]+)$", r"ends \1, \2"),
    (r"^(?:removes|cures) ", "ends "),
    # 1d6/level acid, up to 10d6
    (r"(?<=[a-z]),? up to (?=[0-9]+d[0-9])", ", max "),
    # 1d8 fire + 1d8 per 2 levels beyond 1st (max 5d8)
    (
        rf"\b1(d[0-9]+)( [a-z]+)?,? (?:\+ ?|plus )1\1{_SO_MANY_LEVELS} "
        rf"(?:beyond|above|after) ([1-9])[a-z]{{2}}{_AT_MOST}",
        r"{1 + (level - \4)/\3 min 1 max \5}\1\2",
    ),
    # +2 morale saves, +1 per 6 levels (max +5)
    (rf"^\+([0-9]{{1,2}}) ([a-z ]+?),? \+1{_SO_MANY_LEVELS}{_AT_MOST}$", r"+{\1 + level/\3 max \4} \2"),
    # 2 temporary hp/level (max 30)
    (rf"^([0-9]{{1,2}}) (temporary (?:hp|hit points)){_A_LEVEL}{_AT_MOST}$", r"{\1*level max \3} \2"),
    (rf"^([0-9]{{1,2}}) (temporary (?:hp|hit points)){_A_LEVEL}$", r"{\1*level} \2"),
    # 1d6 fire, 1d6 cold. 2d6 fire, 4d6 vs undead.
    (rf"\b({_KIND}), (?=[0-9]+d[0-9]+ (?:{_KIND})\b)", r"\1 + "),
    (r"^([0-9d+]+)( [a-z]+)?, ([0-9d+]+) (?:vs\.?|against) ([a-z ]+?)s?$", r"if \4: \3\2 else \1\2"),
    # 1d6 fire each round
    (r"^([0-9][^][:;]*?)(?: each | per | every | ?/ ?)round(?=$| for )", r"[each turn: (no SR; \1)]"),
    # Will negates: paralyzed 1 round/level, new save each round
    (
        rf"^({_A_SAVE}) negates: ([a-z]+) ([^,]+),? (?:with )?(?:a )?new save (?:each|every) round$",
        r"\1 negates: [like \2; use Shake off: (self; mental; no SR; \1 ends)] \3",
    ),
    # 10 rounds + 1 round/level (max 15 rounds)
    (rf"{_AND_ONE_A_LEVEL},? \(?max(?:imum)?\.? ([0-9]{{1,3}}) \2s\)?$", r"{\1 + level max \3} \2s"),
    (rf"{_AND_ONE_A_LEVEL}$", r"{\1 + level} \2s"),
    (r"^(?=concentration\b)", "lasts "),
    # -1d6 Dex. 1d6+1/2 levels Str penalty (max +5).
    (rf"^-([0-9]+d[0-9+]+) ({_ABILITY})\b(?: penalty)?", r"-1 \2 times \1"),
    (rf"^([0-9]+d[0-9][^;:]*?) ({_ABILITY}) penalty", r"-1 \2 times \1"),
    # Damage reduction 5/magic. Spell resistance 12 + level.
    (r"^damage reduction ", "DR "),
    (r"^(?:spell resistance|SR) ([0-9]{1,2}) ?\+ ?(?:1 ?/ ?)?level$", r"SR {\1 + level}"),
    (r"^spell resistance (?=[0-9])", "SR "),
)


def in_the_notation(clauses: Sequence[str]) -> list[str]:
    joined: list[str] = []
    for clause in clauses:
        if joined and text.whole(r"max(?:imum)?\.? ?\+?[0-9d]+", clause):
            joined[-1] += f", {clause}"
        else:
            joined.append(clause)
    found = [each for clause in joined for each in text.clauses(_reworded(clause))]
    timed = any(text.whole(rf"{_DURATION}|(?:lasts|duration).+", each) for each in found)
    return _with_one_effect([_in_its_form(each, timed=timed) for each in found])


def _reworded(clause: str) -> str:
    for theirs, ours in _REWORDED:
        clause = re.sub(theirs, ours, clause, flags=re.IGNORECASE)
    return clause


def _in_its_form(clause: str, *, timed: bool) -> str:
    if (found := text.whole(rf"(?P<said>{steps.SAVE})(?: \(.+\))?", clause)) and found["how"].lower() == "partial":
        raise Refusal(
            f"{names.quoted(clause)} does not say which part a save spares. "
            f"Put that part after it, as in {found['said']}: Dazed 1 round."
        )
    if found := re.search(rf"(?i)\b([0-9]+)(d[0-9]+)\+([0-9]+) ({_KIND})(?: ?/ ?| per )", clause):
        count, die, bonus, kind = found.groups()
        raise Refusal(
            f"In {names.quoted(clause)} I cannot tell whether the dice grow too. Write it like "
            f"{count}{die}+{bonus}/level {kind}, or like {{{count}*level}}{die}+{{{bonus}*level}} {kind}."
        )
    if text.whole(_DURATION, clause):
        return f"lasts {clause}"
    if timed and text.whole(_TEMPORARY, clause):
        return f"[{clause}]"
    if found := text.whole(rf"((?:{steps.SAVE}): )?(?P<gives>{_GIVES}[^][:;]*?)(?P<lasts>,? {_DURATION})?", clause):
        return f"{found[1] or ''}[{found['gives']}]{(found['lasts'] or '').removeprefix(',')}"
    if found := text.whole(rf"(?P<head>[^][()]+: )?(?P<all>[a-z, -]+?),? (?P<lasts>{_DURATION})", clause):
        # Blinded and deafened 1 round: the time is that of both.
        several = re.split(r",? and |, ", found["all"], flags=re.IGNORECASE)
        if len(several) > 1 and all(map(conditions.find, several)):
            each = (name if names.key(name) == "prone" else f"{name} {found['lasts']}" for name in several)
            return f"{found['head'] or ''}({'; '.join(each)})"
    return _SAME.get(names.key(clause), clause)


def _with_one_effect(clauses: Sequence[str]) -> list[str]:
    """Neighbours that have no name or length of their own are one effect, which comes and goes as one."""
    merged: list[str] = []
    for clause in clauses:
        if merged and all(text.whole(r"\[[^][]+\]", each) for each in (merged[-1], clause)):
            merged[-1] = f"{merged[-1][:-1]}; {clause[1:]}"
        else:
            merged.append(clause)
    return merged
