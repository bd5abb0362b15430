"""What comes before the attack bonus: how many, and of what."""

import re

from bot.core import limits, names
from bot.core.armory import properties, table
from bot.parse.attacks.stated import Stated
from bot.parse.attacks.text import DICE, FLAGS, Unreadable, masked, within

_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {word: number for number, word in enumerate(_NUMBER_WORDS.split(), 1)} | {"both": 2, "pair of": 2}
_COUNT = re.compile(
    rf"(?:a (?=pair))?({'|'.join(_NUMBERS)}|\d{{1,4}}|\d{{1,2}}d\d{{1,2}})(?: ?x)? "
    r"(?!(?:handed|bladed|headed|section|weapon|ft|foot|feet)\b)",
    FLAGS,
)
_COUNT_AFTER = re.compile(r" (?:x ?(\d{1,4})|\(x ?(\d{1,4})\)|\((\d{1,4})\))$", FLAGS)
_RANGE_AFTER = re.compile(r" \(?(melee|ranged|thrown)( touch)?\)?$", FLAGS)
_PLUSES = re.compile(r"\+ ?\d{1,2}(?:/\+\d{1,2})?(?!\d)", FLAGS)
_NOT_IN_A_NAME = re.compile(r"[\d+*=:]|\b(?:melee|ranged|plus|and|or)\b", FLAGS)


def read_title(text: str, stated: Stated) -> None:
    text = text.strip(" ,:-")
    if (said := _RANGE_AFTER.search(text)) and said[0].count("(") == said[0].count(")"):
        read_range(said[0].lower(), stated)
        text = text[: said.start()]
    name = _without_count(text, stated).strip(" ,:-'‘’.")
    stated.name = table.singular(name) if stated.count > 1 else name
    _check(stated.name, stated.bonuses)


def read_range(words: str, stated: Stated) -> None:
    ranged = "ranged" in words or "thrown" in words
    if ranged or "melee" in words:
        if (ranged and "melee" in words) or stated.ranged not in (None, ranged):
            raise Unreadable("it is both melee and ranged")
        stated.ranged = ranged
    stated.thrown |= "thrown" in words
    stated.touch |= "touch" in words


def _without_count(text: str, stated: Stated) -> str:
    if before := _COUNT.match(text):
        count, text = before[1].lower(), text[before.end() :]
        if re.fullmatch(DICE, count):
            stated.riders.append(f"strikes {count} times")
            return table.singular(text)
        stated.count = _NUMBERS.get(count) or int(count)
    elif after := _count_after(text):
        stated.count, text = int(next(filter(None, after.groups()))), text[: after.start()]
    within(stated.count, 1, limits.STRIKES, "the number of attacks")
    return text


def _count_after(name: str) -> re.Match[str] | None:
    """Two attacks in "Claws (2)", but "Shuriken (5)" is what is in the pouch."""
    found = _COUNT_AFTER.search(name)
    return found if found and (not found[3] or table.arm_named(name).natural) else None


def _check(name: str, bonuses: tuple[int, ...]) -> None:
    """Refuses a name that may have swallowed another attack, or one of this attack's figures."""
    outer = masked(name)
    if not any(map(str.isalpha, outer)):
        raise Unreadable("it has no name")
    stray = _NOT_IN_A_NAME.search(_PLUSES.sub("", outer)) or re.search(DICE, name, FLAGS)
    if stray or _COUNT.match(name) or _count_after(name) or _RANGE_AFTER.search(name):
        raise Unreadable(f"{names.quoted(name)} is more than a name")
    for plus in _PLUSES.finditer(outer):
        before, after = name[: plus.start()], name[plus.end() :]
        if properties.undecorated(before) and properties.undecorated(after):
            raise Unreadable("it looks like two attacks with no “and” or “or” between them")
        # Iterative attacks never rise, so only a lower figure is surely an enhancement.
        if not after and not (bonuses and int(plus[0].partition("/")[0].replace(" ", "")) < bonuses[0]):
            raise Unreadable("it has two bonuses. An enhancement goes before the name, and iteratives are +11/+6")
    first, *others = properties.unbracketed(name).split(",")
    if properties.undecorated(first) and any(table.arm_named(other).words - {"shock"} for other in others):
        raise Unreadable(f"{names.quoted(first)} has no figures of its own")
