"""Telling a roll's comment from words that ask for another total."""

import re
import unicodedata

from bot.core import dice, kinds
from bot.core.dice import Expression
from bot.core.names import quoted
from bot.core.refusal import Refusal
from bot.parse import keyboards

_HALVE = "To halve, write (2d6+3)/2; /damage also has a half option."
_MULTIPLY = "To multiply, write (1d8+3)x2."
_MAXIMUM = "For the maximum, type the number itself."
_KEEP = "To keep or drop dice, write 4d6kh3 or 4d6dl1."
_ADD = "Put all the arithmetic before any words, in figures, as in 1d20+5 to spot."


def _by_word(cures: dict[str, str]) -> dict[str, str]:
    return {word: cure for words, cure in cures.items() for word in words.split()}


_ALWAYS = _by_word(
    {
        "halve halved": _HALVE,
        "adv advantage advantaged": "To keep the better of two, write 2d20kh1.",
        "dis disadv disadvantage disadvantaged": "To keep the worse of two, write 2d20kl1.",
        "doubled tripled quadrupled twice thrice": _MULTIPLY,
        "maxed maximize maximized maximise maximised": _MAXIMUM,
        "empower empowered": "For half as much again, write (5d6)x3/2.",
        "kh kl dh dl": _KEEP,
        "reroll re-roll rerolling rerolled explode exploding": "Rerolled and exploding dice are not supported: "
        "roll again by hand.",
        "divided multiplied": "To scale, write (2d6+3)/2 or (1d8+3)x2.",
        "subtract": _ADD,
    }
)
# These have everyday senses too, so the dice and the words around them decide.
_CRITICAL = _by_word({"crit crits critical": _MULTIPLY})
_SCALING = _by_word({"half": _HALVE, "double triple quadruple times x": _MULTIPLY, "max maximum": _MAXIMUM})
_RANKING = _by_word({"highest lowest": _KEEP})
_CHOOSING = _by_word(
    {"keep keeping drop dropping discard remove ignore take pick choose use k best worst higher lower top": _KEEP}
)
_ADDING = _by_word({"plus minus add less per divide multiply": _ADD})

_COUNTS = "one two three four five six seven eight nine ten eleven twelve fifteen twenty"
_FIGURES = (
    f"{_COUNTS} half damage dmg result total roll level levels caster cl hd bonus penalty mod modifier ranks bab "
    f"proficiency {' '.join(kinds.ABILITY_DAMAGE)} {' '.join(kinds.ABILITY_NAMES.values())}"
).split()
_PICKS = f"{_COUNTS} high low higher lower best worst better worse top bottom largest smallest biggest die dice".split()
_GLUE = ("the", "a", "an", "my", "his", "her", "their", "it", "that", "of", "by", "only")

_FLAGS = re.IGNORECASE | re.ASCII
_IDIOMS = re.compile(
    r"\b(?:half (?:orc|elf|dragon|giant|ogre|fiend|celestial|plate)|double (?:axe|sword|check|door)s?|max['’]s"
    r"|tak(?:e|es|ing) advantage of)\b"
)
_WORDS = re.compile(r"[^\W\d]+(?:-[^\W\d]+)*|\d+")
_BEGINNING = re.compile(
    r"(?:[,:.]? (?:[-*_~@#¿¡.,:|'\"“‘«「(\[]+ ?|// ?|!(?=\w{3}))?|[,:])[^\W\d]"
    r"| #\d| <(?:[@#][!&]?|a?:\w+:)\d+>| [?.:][?.)(]*$| \d+(?:st|nd|rd|th|[ -]?(?:ft|foot))\b"
)
_SUMS = re.compile(
    r"[+*×/÷] ?[\d(]|(?<![a-z])(?:[-xk]|add|less|best|worst|top|over) ?\d"
    r"|(?<![a-z])d[\d%]|\d ?d[\d%]|^ (?!dc|ac|vs)[a-z]{1,2}[<>]?\d|^ [кдвwt] ?\d",
    _FLAGS,
)


def begins(rest: str) -> bool:
    """Whether what follows the dice starts as prose does, and not as more dice might."""
    is_emoji = len(rest) > 1 and rest[0] == " " and unicodedata.category(rest[1]) == "So"
    return is_emoji or bool(_BEGINNING.match(rest))


def holds_sums(rest: str) -> bool:
    words = _words(rest)
    sign_and_figure = rest.lstrip().startswith(("-", "*")) and all(map(_is_figure, words))
    return sign_and_figure or keyboards.has_odd_numbers(rest) or bool(_SUMS.search(rest.lower()))


def refuse_instructions(rest: str, expression: Expression) -> None:
    words = _words(rest)
    for index, word in enumerate(words):
        if cure := _cure(word, words[:index], words[index + 1 :], expression):
            raise Refusal(f"{quoted(word)} would change the total, and words never do. {cure}")


def _words(rest: str) -> list[str]:
    return [word for word in _WORDS.findall(_IDIOMS.sub("name", rest.casefold())) if word not in _GLUE]


def _cure(word: str, before: list[str], after: list[str], expression: Expression) -> str | None:
    """How to write what this word asks for. None if it asks for nothing here."""
    is_check = dice.is_d20_roll(expression)
    several_dice = any(pool.count > 1 for pool in dice.dice_in(expression))
    figure_follows = not after or _is_figure(after[0])
    if word in _CRITICAL and not (is_check and (before or after)):
        return _CRITICAL[word]
    if word in _SCALING and (figure_follows or not is_check):
        return _SCALING[word]
    if word in _RANKING and (several_dice or not after):
        return _RANKING[word]
    if word in _CHOOSING and several_dice and (after[0].isdigit() or after[0] in _PICKS if after else not before):
        return _CHOOSING[word]
    if word in _ADDING and (figure_follows or (word in ("plus", "minus") and not is_check)):
        return _ADDING[word]
    return _ALWAYS.get(word)


def _is_figure(word: str) -> bool:
    return word.isdigit() or word in _FIGURES
