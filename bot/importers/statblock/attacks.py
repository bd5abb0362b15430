"""A stat block's attack lines as they are written, its poison and its energy drain."""

import re
from contextlib import suppress

from bot.core.refusal import Refusal
from bot.importers.statblock import text as block
from bot.importers.statblock.text import field, heading, label, pattern
from bot.model.weapon import Poison
from bot.parse.poison import poison

_ATTACK = pattern(r"(?<!full )(?<!base )(?<!special )(?<!power )(?<!sneak )" + heading("attacks?") + "(?! options)")
_FULL_ATTACK = pattern(label("full attacks?"))
_END_OF_ATTACKS = pattern(label("special (?:attacks|qualities)"))
_MELEE_OR_RANGED = pattern(label(r"((?-i:Melee|Ranged|MELEE|RANGED))(?: weapon)?:? ?(?-i:(?![a-z])|(?<= ))"))
_FIRST_MELEE_OR_RANGED = pattern(f"(?={_MELEE_OR_RANGED.pattern})")
_POISON = pattern(
    label("poison")
    + r" ?(?:(?:\((?:ex|su)\):?|:)[^.]{0,80}?(?P<paragraph>dc ?\d[^.]{1,200})|\((?P<aside>[^()]{1,200})\))"
)
_COUNTS = {"one": 1, "two": 2, "three": 3, "four": 4}
_COUNT = rf"([1-9]|{'|'.join(_COUNTS)})"
_ENERGY_DRAIN = pattern(
    label("energy drain")
    + rf" ?(?:\({_COUNT} (?:negative )?levels?[,;)]|(?:\((?:ex|su)\):?|:)[^.]{{0,200}}? {_COUNT} negative levels?\.)"
)


def attack_lines(text: str) -> tuple[str, str]:
    """Attack and Full Attack. Melee and Ranged lines are a full attack, and keep those two words, which say which."""
    figures = block.first_figures(" ".join(block.plain_lines(text)))
    hit_points = block.hit_points(figures)
    after = figures[hit_points.end() :] if hit_points else figures
    if hit_points is None or hit_points.re is block.DICE_THEN_HP:
        lines = _END_OF_ATTACKS.split(after, maxsplit=1)[0]
        single, full = (field(lines, name).strip("- ") for name in (_ATTACK, _FULL_ATTACK))
        if not full and (again := pattern(label("attack:")).search(single)):  # The SRD's ettercap has the label twice.
            single, full = single[: again.start()].strip(), single[again.end() :].strip()
        if single or full:
            return single, full
    pieces = _MELEE_OR_RANGED.split(field(after, _FIRST_MELEE_OR_RANGED))
    lines = ""
    for reach, line in zip(pieces[1::2], pieces[2::2], strict=True):
        if line := re.sub(r"\bor$", "", line.strip(" ,;-")).strip():
            joiner = " " if lines.endswith(" and") else " or " * bool(lines)
            lines += f"{joiner}{reach.title()} {line}"
    return "", lines


def stated_poison(text: str, name: str = "Poison") -> Poison | None:
    """Only a poison with a DC and two stages. Pathfinder's, which strike every round, are none."""
    for found in _POISON.finditer(" ".join(block.plain_lines(text))):
        with suppress(Refusal):
            return poison(found["paragraph"] or found["aside"], name=name)
    return None


def stated_drain(text: str) -> int | None:
    """The negative levels of each hit, where the block gives one plain figure for them."""
    found = _ENERGY_DRAIN.findall(" ".join(block.plain_lines(text)))
    counts = {_COUNTS.get(count) or int(count) for count in ("".join(each).lower() for each in found)}
    return counts.pop() if len(counts) == 1 else None
