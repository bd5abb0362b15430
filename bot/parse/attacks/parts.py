"""One amount of damage and its kind: "1d6 fire", "1d4 Wisdom drain", "2 negative levels"."""

import re

from bot.core import kinds
from bot.model.weapon import DamageDice
from bot.parse.attacks.text import FLAGS, within
from bot.parse.kind_words import spellings_of

_AMOUNT = re.compile(r"(?:(\d{0,4})d(\d{1,4})((?: ?[+-] ?\d{1,5})?)|(\d{1,5}))(?: |$)", FLAGS)
FORM_WORDS = spellings_of(*kinds.FORMS) | {form[0]: form for form in kinds.FORMS}
_KINDS = {"": ""} | spellings_of(*kinds.ENERGY, *kinds.OTHER, kinds.SNEAK, *kinds.LOSSES)
_FILLER = re.compile(r"^(?:points?|pts?) (?:of )?|(?:^| )(?:damage|dmg)$")


def amount(text: str) -> tuple[DamageDice, str] | None:
    """The dice or number that the text opens with, as yet of no kind, and the words after it."""
    found = _AMOUNT.match(text)
    if not found:
        return None
    count, sides, bonus, flat = found.groups()
    rest = text[found.end() :]
    if flat:
        return DamageDice(bonus=within(int(flat), 0, 1_000, "damage")), rest
    return DamageDice(
        within(int(count or 1), 1, 100, "the number of dice"),
        within(int(sides), 1, 100, "a die's sides"),
        within(int(bonus.replace(" ", "") or 0), -1_000, 1_000, "a damage bonus"),
    ), rest


def kind_named(words: str) -> str | None:
    words = _FILLER.sub("", words)
    if words in _KINDS:
        return _KINDS[words]
    forms = {FORM_WORDS.get(word) for word in words.split()}
    return None if None in forms else kinds.of_forms(forms)
