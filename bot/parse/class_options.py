"""What stands in brackets after a class: cleric 5 (Fire, Sun), or warmage 5 (d6, poor attack, good Will)."""

import re

from bot.core import names
from bot.core.refusal import Refusal
from bot.model.character import ClassFigures
from bot.model.stats import SAVES
from bot.parse.modifier_words import LIMITS

DOMAINS = (
    *("air", "animal", "chaos", "death", "destruction", "earth", "evil", "fire", "good", "healing", "knowledge"),
    *("law", "luck", "magic", "plant", "protection", "strength", "sun", "travel", "trickery", "war", "water"),
)
SPECIALISTS = {
    "abjurer": "abjuration",
    "conjurer": "conjuration",
    "diviner": "divination",
    "enchanter": "enchantment",
    "evoker": "evocation",
    "illusionist": "illusion",
    "necromancer": "necromancy",
    "transmuter": "transmutation",
}
STYLES = ("archery", "two-weapon")
_ATTACK_QUARTERS = {"good": 4, "full": 4, "average": 3, "medium": 3, "3/4": 3, "poor": 2, "half": 2, "1/2": 2}
_ATTACK = re.compile(rf"({'|'.join(_ATTACK_QUARTERS)}) (?:base attack|attack|bab)")
_HEADINGS = re.compile(r"\b(?:domains?|favou?red enem(?:y|ies)|(?:combat )?style|school|specialist) ?:")
_MEANINGS = {
    "cleric": {f"{each}{end}": each for each in DOMAINS for end in ("", " domain")},
    "wizard": {word: specialist for specialist, school in SPECIALISTS.items() for word in (specialist, school)}
    | {f"{no} {school}": f"no {school}" for school in SPECIALISTS.values() for no in ("no", "not", "barred")},
    "ranger": {word: when.value for word, when in LIMITS.items()}
    | dict.fromkeys(("archery", "archer", "bow"), "archery")
    | {f"two{gap}weapon{end}": "two-weapon" for gap in " -" for end in ("", "s", " combat", " fighting")},
}


def options(class_name: str, bracket: str) -> tuple[str, ...]:
    """A word from another book is kept as it is, unless it looks like a slip. A favoured enemy may have its bonus."""
    meanings, found = _MEANINGS.get(class_name, {}), []
    bracket = _HEADINGS.sub("", bracket)
    for piece in filter(None, map(str.strip, re.split(r"[,;/&]| and ", bracket))):
        word, plus, bonus = (each.strip() for each in piece.partition("+"))
        if word not in meanings and (hint := names.did_you_mean(word, sorted(set(meanings.values())), alike=80)):
            raise Refusal(f"I do not know {names.quoted(word)} for a {class_name}.{hint}")
        if plus and not re.fullmatch("[1-9][0-9]?", bonus):
            raise Refusal(f"I cannot read {names.quoted(piece)}. Write a favoured enemy like undead +4.")
        found.append(names.label(meanings.get(word, word) + f" +{bonus}" * bool(plus), "class's option"))
    return tuple(dict.fromkeys(found))


def unlisted(name: str, bracket: str) -> ClassFigures | None:
    """None unless it gives both the hit die and the base attack."""
    die, attack = re.search(r"\b1?d(4|6|8|10|12)\b", bracket), _ATTACK.search(bracket)
    if not (die and attack):
        return None
    praised = " ".join(re.findall(r"good(.*?)(?=poor|bad|$)", _ATTACK.sub("", bracket)))
    saves = tuple(save for save in SAVES if save in praised or "all" in praised.split())
    return ClassFigures(names.label(name, "class's name"), int(die[1]), _ATTACK_QUARTERS[attack[1]], saves)
