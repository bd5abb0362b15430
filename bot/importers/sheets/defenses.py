"""A sheet's defences, from boxes of their own and from among its feats and abilities."""

import re

from bot.core import names
from bot.core.value import replace
from bot.importers.sheets import cells
from bot.importers.sheets.transcript import Transcript
from bot.model.defenses import Defenses
from bot.parse.creature_types import merged, with_grants
from bot.parse.defenses import stated

_MOST = 60
_IS_A_DEFENCE = re.compile(
    r"(?:improved )?(?:evasion|uncanny dodge)(?: \(.*)?$|die ?hard$|ferocity$|incorporeal$|[a-z]+ traits$|"
    r"(?:fast healing|regeneration|damage reduction|dr|spell resistance|sr)\W{1,3}[0-9]|"
    r"(?:immun(?:e|ity)|resistance|vulnerab(?:le|ility)) to |energy resistance[,:] "
)
# "Immunity to" would end its list at the first unknown word, and the rest would be lost in silence.
_WORDINGS = (
    (r"^energy resistance[,:] ", "resist "),
    (r"^immun(?:e|ity) to ", "immune "),
    (r"^((?:improved )?(?:evasion|uncanny dodge)) \(.*", r"\1"),
)


def read(sheet: Transcript, *, mindless: bool) -> Defenses | None:
    features = (_reworded(text) for text in sheet.features if _IS_A_DEFENCE.match(_unmarked(text)))
    clauses = [_reduction(sheet.reduction), *map(_reworded, sheet.defenses), *features]
    size = names.key(sheet.size)
    printed = merged(*(stated(clause[:300], size=size) for clause in list(dict.fromkeys(clauses))[:_MOST]))
    printed = replace(printed, reductions=tuple(each for each in printed.reductions if each.amount))
    subtypes = [*map(names.key, sheet.subtypes), *["mindless"] * mindless]
    found = with_grants(printed, names.key(sheet.kind), subtypes, size)
    return None if found == Defenses() else found


def _unmarked(text: str) -> str:
    return re.sub(r" ?\((?:ex|su|sp)\)", "", names.key(text))


def _reworded(text: str) -> str:
    text = _unmarked(text)
    for old, new in _WORDINGS:
        text = re.sub(old, new, text)
    return text


def _reduction(box: str) -> str:
    if cells.is_empty(box) or re.fullmatch(r"0+ ?/.*", box):
        return ""
    return box if re.match(r"dr|damage red|resist|immun", names.key(box)) else f"DR {box}"
