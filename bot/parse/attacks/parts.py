"""One amount of damage and its kind: "1d6 fire", "1d4 Wisdom drain", "2 negative levels"."""

import re

from bot.core import kinds
from bot.model.weapon import Part
from bot.parse.attacks.text import FLAGS, within

_AMOUNT = re.compile(r"(?:(\d{0,4})d(\d{1,4})((?: ?[+-] ?\d{1,5})?)|(\d{1,5}))(?: |$)", FLAGS)
_ABILITIES = {word: short for short, name in kinds.ABILITY_NAMES.items() for word in (name, short)}
FORM_WORDS = {word: form for form in kinds.FORMS for word in (form, form[0])} | {"blunt": "bludgeoning"}
_KINDS = (
    {kind: kind for kind in ("", *kinds.ENERGY, *kinds.OTHER, kinds.SNEAK)}
    | dict.fromkeys(("electric", "electrical", "lightning", "shock"), "electricity")
    | dict.fromkeys(("negative level", "negative levels", "energy drain"), kinds.NEGATIVE_LEVELS)
    | {"flaming": "fire", "frost": "cold", "sneak attack": kinds.SNEAK}
    | {"positive energy": "positive", "negative energy": "negative"}
    | _ABILITIES
    | {f"{word} drain": f"{ability} drain" for word, ability in _ABILITIES.items()}
)
_FILLER = re.compile(r"^(?:points?|pts?) (?:of )?|(?:^| )(?:damage|dmg)$")


def amount(text: str) -> tuple[Part, str] | None:
    """The dice or number that the text opens with, as yet of no kind, and the words after it."""
    found = _AMOUNT.match(text)
    if not found:
        return None
    count, sides, bonus, flat = found.groups()
    rest = text[found.end() :]
    if flat:
        return Part(bonus=within(int(flat), 0, 1_000, "damage")), rest
    return Part(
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
