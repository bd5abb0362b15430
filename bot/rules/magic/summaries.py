"""What a book's summary of a spell says in other words than a line's."""

import re
from collections.abc import Sequence

from bot.core import kinds, names
from bot.core.refusal import Refusal
from bot.rules.lines import steps, text
from bot.srd import conditions

_UNIT = r"(?:round|min|hour|day)(?:ute)?s?\.?"
_A_LEVEL = r"(?: ?/ ?| per )(?:caster )?level"
_DURATION = rf"(?:for )?(?:[0-9][0-9d+]*|\{{[^{{}}]+\}}) {_UNIT}(?:{_A_LEVEL})?"
_AND_ONE_A_LEVEL = rf"\b([0-9]{{1,3}}) (round|minute|hour|day)s? ?\+ ?1 \2{_A_LEVEL}"
_GIVES = r"(?:[+-][0-9{]|resist |DR |immune |fast healing |regeneration )"
_TEMPORARY = r"[0-9][^][:;]* temporary (?:hp|hit points)"
_KIND = "|".join((*kinds.ENERGY, *kinds.OTHER))
_SAME = {"none": "no save", "no saving throw": "no save", "duration: instantaneous": "instantaneous"}
_SAME |= {"target: you": "self"} | dict.fromkeys(("one creature", "target: one creature", "creature touched"), "one")
_SAME |= dict.fromkeys(("allies", "all allies"), "area")
_REWORDED = (
    (r"^(?:saving throw|save):? (?=fort|ref|will|none)", ""),
    (r"^(?:fort\w*|ref\w*|will) negates \(harmless(?:, object)?\)$", "no save"),
    (r" \(harmless\)", ""),
    (rf"\b({_KIND}) damage\b", r"\1"),
    (rf", (?=(?:{steps.SAVE}|no SR|no save)(?:$|,))", "; "),
    (r"^cures (?=[0-9])", "heals "),
    (r"^(?:removes|cures) ", "ends "),
    (r"(?<=[a-z]),? up to (?=[0-9]+d[0-9])", ", max "),
    (rf"\b({_KIND}), (?=[0-9]+d[0-9]+ (?:{_KIND})\b)", r"\1 + "),
    (rf"^(?:targets?: )?(?:one|1) (?:creature|target|ally){_A_LEVEL}$", "up to {level}"),
    (rf"{_AND_ONE_A_LEVEL},? \(?max(?:imum)?\.? ([0-9]{{1,3}}) \2s\)?$", r"{\1 + level max \3} \2s"),
    (rf"{_AND_ONE_A_LEVEL}$", r"{\1 + level} \2s"),
    (r"^-([0-9]+d[0-9+]+) (str|dex|con|int|wis|cha)\b(?: penalty)?", r"-1 \2 times \1"),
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
    return [_in_its_form(each, timed=timed) for each in found]


def _reworded(clause: str) -> str:
    for theirs, ours in _REWORDED:
        clause = re.sub(theirs, ours, clause, flags=re.IGNORECASE)
    return clause


def _in_its_form(clause: str, *, timed: bool) -> str:
    if (found := text.whole(steps.SAVE, clause)) and found["how"].lower() == "partial":
        raise Refusal(
            f"{names.quoted(clause)} does not say which part a save spares. "
            f"Put that part after it, as in {clause}: Dazed 1 round."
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
