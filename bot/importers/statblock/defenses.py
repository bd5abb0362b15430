"""Where each layout lists defences. Only those places are read, since spells and attacks quote other creatures'."""

import re

from bot.core.value import replace
from bot.importers.statblock import text as block
from bot.importers.statblock.figures import SAVES, ac_span
from bot.importers.statblock.text import field, heading, label, pattern
from bot.model.defenses import Bypass, Defenses
from bot.parse import defense_words
from bot.parse.creature_types import merged
from bot.parse.defenses import stated

_QUALITIES = pattern(f"{label('special qualities')}|{heading('sq')}")
# Diehard is a feat, and the SRD files ferocity under attacks.
_TRAIT_FIELDS = (pattern(heading("feats")), pattern(label("special attacks")))
_OFFENCE = pattern(
    label(r"offen[cs]e|speed:? ?\d|spd:? ?\d|speed:? (?:fly|swim)|(?-i:Melee|Ranged|Spells?|Str) (?!resistance)")
    + f"|{heading('sq|feats|skills|statistics|special attacks')}"
)
_OWN_LINE = pattern(heading(r"dr|damage reduction|immune|immunities|resist|resistances|weakness(?:es)?|sr"))
_FURNITURE = pattern(label(r"defensive abilities|defen[cs]es?:") + r"|-{3,}")
_NEXT_REDUCTION = pattern(r"(\d/(?:(?!dr\b|damage red)[a-z -]){1,40}?) (?:and )?(?=\d+/(?!day|round)[a-z-])")
_PARAGRAPH = r"(?: \d+)? ?(?:\((?:ex|su)\):?|:) ?"
_REGENERATION = pattern(rf"{label('regeneration')}{_PARAGRAPH}([^.]{{1,300}})")
_CONDITIONAL_HEALING = pattern(rf"{label('fast healing')}{_PARAGRAPH}[^.]{{0,100}}\b(only [^.]{{1,200}})")
_LETHAL = pattern(r"takes? (?:normal|lethal) damage from (.+)|^(.+?) deals? (?:normal|lethal) damage")


def printed_defenses(text: str, figures: str, hit_points: re.Match[str], size: str) -> Defenses:
    after = figures[hit_points.end() :]
    if hit_points.re is not block.DICE_THEN_HP:
        places = [_after_ac(figures, hit_points), _OFFENCE.split(after, maxsplit=1)[0]]
    elif not _QUALITIES.search(after):
        places = [field(after[own.start() :], pattern("^")) for own in list(_OWN_LINE.finditer(after))[:1]]
    else:
        places = []
    lines = ";".join(_FURNITURE.sub(";", SAVES.sub(";", place)) for place in [*places, field(text, _QUALITIES)])
    lines = _NEXT_REDUCTION.sub(r"\1, ", lines)
    traits = tuple(trait for name in _TRAIT_FIELDS for trait in stated(_unmarked(field(text, name))).traits)
    found = merged(stated(lines, size=size, lethal=_lethal(text)), Defenses(traits=traits))
    if found.fast_healing and (condition := _CONDITIONAL_HEALING.search(text)):
        note = Defenses(unapplied=(f"fast healing {found.fast_healing} ({condition[1][:70]})",))
        return merged(replace(found, fast_healing=0), note)
    return found


def _after_ac(figures: str, hit_points: re.Match[str]) -> str:
    """The late 3.5 layout puts uncanny dodge there."""
    span = ac_span(figures)
    return figures[span.end() : hit_points.start()] if span else ""


def _unmarked(feats: str) -> str:
    """A bonus feat has a raised B, which a paste brings down."""
    return re.sub(r"(?<=[a-z]) ?(?:\^?B\b|\(B\))", "", feats)


def _lethal(text: str) -> Bypass | None:
    """What the Regeneration paragraph's first sentence says still deals lethal damage."""
    paragraph = _REGENERATION.search(text)
    if not (sentence := paragraph and _LETHAL.search(paragraph[1].lower())):
        return None
    kinds = sentence[1] or sentence[2]
    if kinds == "no form of attack":
        return ()
    # The SRD adds "and spells with the good descriptor" to good weapons, which names no other kind.
    kinds = re.sub(r"(?:from )?spells (?:or|and) effects with the \w+ descriptor", "", kinds)
    try:
        listed = re.sub(r"\bfrom\b", "", re.sub(r"\band\b", ",", kinds))
        return defense_words.bypass(listed, defense_words.PAST_REGENERATION) or None
    except defense_words.UnknownWordError:
        return None
