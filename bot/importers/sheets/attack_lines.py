"""Which lines of a hand-made sheet are attacks."""

import re

from bot.core.armory.table import arm_named
from bot.importers.sheets.transcript import AttackRow
from bot.importers.statblock.labels import name_of
from bot.importers.statblock.text import pattern

COLUMNS = (r"(?:total )?(?:attack |atk )?bonus|to[ -]hit|attack|atk|ab", r"damage|dmg", r"crit(?:ical)?", r"type")
_WHICH = r"(?:full|single|primary|secondary|main|backup|other|off[ -]?hand|main[ -]hand|two[ -]weapon|twf)"
_HEADING = pattern(rf"(?:(?:{_WHICH} )?(?:attacks?|atk|weapons?)(?: ?[0-9])?|{_WHICH}): ?|attack (?=[+-])")
_UNDER_ANOTHER_LABEL = pattern(r"[a-z -]{1,25}: ((?:\+[1-5] )?[a-z][a-z ]{1,40}),? [+-][0-9/+]+,? \(?[0-9]d[0-9]")
_BOTH_REACHES = pattern(
    r"([^:]{1,50}?):? ([+-][0-9/+]+ melee ?(?:/|,|or) ?[+-][0-9/+]+ (?:ranged|thrown))"
    r",? \(?([^,()]+)(?:, ([^,()]+))?\)?"
)
_REACH = pattern(r"(?:melee|ranged):? ")
_BONUS_THEN_DICE = pattern(r"[+-] ?[0-9].*[0-9]d[0-9]")
_NAME_FIRST = pattern(r"((?:[^:(]|\([^()]*\))*?(?<=[a-z)]))(?::? |:)[+-][0-9]+(?![0-9]*d[0-9])(.*[0-9]d[0-9].*)")
# A lower bonus before a weapon is its enhancement, as in a list of gear.
_BONUS_FIRST = pattern(
    r"\+(?:[6-9]|[0-9]{2}|[0-9](?=/| to hit))[/+0-9]* (?:to hit )?(?:with )?([^(,]+)[(,] ?[0-9]*d[0-9]"
)
_DICE_IN_BRACKETS = pattern(r"[/+0-9 -]*(?:ranged |melee )?(?:touch )?\([0-9]*d[0-9]")
_NO_BONUS = pattern(r"([a-z][a-z ]{1,40}?):? \(?([0-9]d[0-9]+)")
_AMONG_FIGURES = pattern(r"[,;] (((?:\+[1-5] )?[a-z][a-z ]{1,40}) [+-][0-9/+]+ \([0-9]d[^()]{1,60}\))(?=[,;.]|$)")
_A_FIGURE = pattern(r"\b(?:hp|ac|fort|init):? [+-]?[0-9]")
_BOX = rf"({'|'.join(COLUMNS)}|range)(?:: ?| (?=[+0-9x×-]))"
_BOX_LINE = pattern(rf"(?:{'|'.join(COLUMNS)}|range): ?[^ ]+(?: [^ ]+){{0,3}}")
_BEFORE_A_BOX = pattern(rf"(?:[,;:]| -)? {_BOX}")


def one_to_a_line(lines: list[str]) -> list[str]:
    """An attack among other figures gets its own line, and boxes that stand beneath a weapon's name join its line."""
    joined: list[str] = []
    for line in (piece for each in lines for piece in _apart_from_figures(each)):
        name = joined and _BEFORE_A_BOX.split(joined[-1], maxsplit=1)[0]
        follows_a_name = name and not re.search(r"[0-9]d[0-9]|,", name) and (_HEADING.match(name) or _is_a_weapon(name))
        if follows_a_name and _BOX_LINE.fullmatch(line):
            joined[-1] += f"; {line}"
        else:
            joined.append(line)
    return joined


def _apart_from_figures(line: str) -> list[str]:
    pieces = line.split("; ")
    if _A_FIGURE.match(line) and (attacks := [each for each in pieces[1:] if _is_with_a_listed_weapon(each)]):
        return ["; ".join(each for each in pieces if each not in attacks), *attacks]
    found = _AMONG_FIGURES.search(line)
    if not (found and _A_FIGURE.search(line[: found.start()]) and arm_named(found[2]).group):
        return [line]
    return [line[: found.start()] + line[found.end() :], found[1]]


def _is_with_a_listed_weapon(piece: str) -> bool:
    found = _NAME_FIRST.match(piece[:300])
    return bool(found and arm_named(found[1]).group)


def attack_in(line: str) -> AttackRow | str | None:
    """The line as an attack, whether or not it can be read. None if it is something else."""
    headed = _HEADING.match(line)
    rest = line[headed.end() :] if headed else line
    if row := _in_boxes(rest[:300]):
        return row
    if both := _BOTH_REACHES.fullmatch(rest):
        return AttackRow(both[1], re.sub(r"(?i)(?<=melee) ?(?:/|,|or) ?", "/", both[2]).lower(), both[3], both[4] or "")
    reach, bonus_first = _REACH.match(rest), _BONUS_FIRST.match(rest)
    if (headed or reach or (bonus_first and _is_a_weapon(bonus_first[1]))) and _BONUS_THEN_DICE.search(rest[:300]):
        return rest
    if (found := _NAME_FIRST.match(rest[reach.end() :] if reach else rest[:300])) and not name_of(found[1]):
        return rest if _is_a_weapon(found[1]) or _DICE_IN_BRACKETS.match(found[2]) else None
    # These will not be read, but the card must say so.
    if (found := _NO_BONUS.match(rest)) and _is_a_weapon(found[1]):
        return AttackRow(found[1], bonus="", damage=found[2])
    return rest if (found := _UNDER_ANOTHER_LABEL.match(rest)) and _is_a_weapon(found[1]) else None


def _in_boxes(line: str) -> AttackRow | None:
    """As in Greataxe - Atk +8 - Dmg 1d12+6 - Crit x3."""
    name, *pieces = _BEFORE_A_BOX.split(line)
    boxes = list(zip(pieces[::2], pieces[1::2], strict=True))
    bonus, damage, critical, form = (
        next((text for label, text in boxes if re.fullmatch(words, label, re.IGNORECASE)), "") for words in COLUMNS
    )
    is_whole = re.match("[+-]?[0-9]", bonus) and damage and not re.search("[0-9]d[0-9]|:", name)
    return AttackRow(name, bonus, damage, critical, form) if is_whole else None


def _is_a_weapon(name: str) -> bool:
    return arm_named(name).listed
