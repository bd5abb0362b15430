"""The words around an amount: the kind of that part of a hit, and the qualities of the whole."""

import re
from dataclasses import dataclass

from rapidfuzz import fuzz, process

from bot.core import dice, kinds
from bot.core.dice import Term
from bot.core.names import quoted
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.parse import kind_words

_PADDING = ("damage", "dmg", "hp", "hit points", "points", "point", "points of", "point of")
_EVERY_WORD = kind_words.MEANINGS | dict.fromkeys(_PADDING, "")
_MEANINGS = {spelling.replace(" ", ""): meaning for spelling, meaning in _EVERY_WORD.items()}
# In 1d8+3 flaming these name a weapon's ability, whose own die is missing. Only in 1d6 flaming are they a kind.
_ALSO_ABILITIES = ["flaming", "frost", "shock"]
_SPELLINGS = {spelling: meaning for spelling, meaning in _EVERY_WORD.items() if spelling not in _ALSO_ABILITIES}

_ADDS_DICE = {
    "flaming fiery": "1d6 fire",
    "frost icy freezing": "1d6 cold",
    "shock shocking": "1d6 electricity",
    "corrosive": "1d6 acid",
    "thundering screaming": "1d8 sonic",
    "bane vicious": "2d6",
    "wounding": "1 con",
}
_CURES = {
    word: f"Words never add damage. Write what it adds as a part of its own, as in 1d8+3 slashing + {part}."
    for words, part in _ADDS_DICE.items()
    for word in words.split()
} | {
    **dict.fromkeys(("nonlethal", "non-lethal", "subdual"), "Use the nonlethal option."),
    "or": "Name the one that was used; for both at once, write 7 slashing piercing.",
    "drain": "Say what is drained: 1d4 str drain, or 2 negative levels.",
    "weapon": "Weapon damage needs no word. For a magic weapon, write 1d8+3 magic.",
}
_ALLOWED = (
    "The words allowed are damage types (slashing, fire, force, sneak…), losses (con, str drain, negative levels) "
    "and qualities (magic, silver, cold iron, good, area…)."
)


def _any_of(spellings: list[str]) -> str:
    """Longest first, so that cold iron is never cold."""
    ordered = sorted(spellings, key=len, reverse=True)
    return rf"(?:{'|'.join(each.replace(' ', '[ _-]?') for each in ordered)})(?![a-z])"


_FLAGS = re.IGNORECASE | re.ASCII
_OF_A_WEAPON = _any_of([each for each, means in _SPELLINGS.items() if means in (*kinds.QUALITIES, *kinds.FORMS)])
ENHANCEMENT = re.compile(rf"\+ ?(?P<bonus>[1-9]\d?) ?(?P<between>(?:{_OF_A_WEAPON},? )*)weapon(?![a-z])", _FLAGS)
_PHRASE = re.compile(rf"({_OF_A_WEAPON}) weapon(?![a-z])|({_any_of(list(_SPELLINGS))})", _FLAGS)
_ABILITY = re.compile(_any_of(_ALSO_ABILITIES), _FLAGS)
_JOINER = re.compile(r" ?(?:[,/&] ?)?(?:(?:and|with) (?:an? )?)?", _FLAGS)
_BRACKETED = re.compile(r"\( ?([^()]+?) ?\)|\[ ?([^\[\]]+?) ?\]")
_ADDED_LOSS = re.compile(r"(?:plus ?\d+[a-z ]+|level)$", _FLAGS)
_WORD = re.compile(r"[ ,/&(\[]*([^\W\d_]+(?:-[^\W\d_]+)*)")


@dataclass(frozen=True)
class Words:
    meanings: tuple[str, ...]
    end: int


def read(text: str, start: int, *, bare: bool = False) -> Words:
    """As many known words as stand together from `start`. They are `bare` after lone dice or a lone number."""
    meanings: list[str] = []
    end = start
    while (joiner := _JOINER.match(text, end)) and (words := _next(text, joiner.end(), bare=bare)):
        meanings += words.meanings
        end = words.end
    return Words(tuple(meanings), end)


def _next(text: str, at: int, *, bare: bool) -> Words | None:
    if bare and (match := _ABILITY.match(text, at)):
        return Words((_MEANINGS[match[0].lower()],), match.end())
    if match := ENHANCEMENT.match(text, at):
        strength = kinds.quality_of_enhancement(int(match["bonus"]))
        return Words((strength, *read(match["between"], 0).meanings), match.end())
    if match := _PHRASE.match(text, at):
        return Words((_MEANINGS[re.sub("[ _-]", "", (match[1] or match[2]).lower())],), match.end())
    if match := _BRACKETED.match(text, at):
        inside = match[1] or match[2]
        words = read(inside, 0, bare=bare)
        if words.end == len(inside):
            return Words(words.meanings, match.end())
    return None


def kind(meanings: tuple[str, ...]) -> str:
    named = [each for each in dict.fromkeys(meanings) if each and each not in kinds.QUALITIES]
    if all(each in kinds.FORMS for each in named):
        return kinds.of_forms(named)
    if len(named) == 1:
        return named[0]
    odd = next(each for each in named[1:] if not {named[0], each} <= {*kinds.FORMS})
    raise Refusal(
        f"That is ambiguous: one amount cannot be both {named[0]} and {odd}. "
        f"Keep one, or give each its own amount, as in 4 {named[0]} + 3 {odd}."
    )


def labelled(terms: list[Term], label: str, typed: str) -> list[Term]:
    """A type labels the part before it, back to its dice; with no dice, only the last number."""
    if not label:
        return terms
    if _has_its_kinds(terms[-1]):
        raise Refusal(f"That is ambiguous: all of the bracket before {quoted(label)} has a kind already. Keep one.")
    start = len(terms) - 1
    for index in reversed(range(len(terms))):
        if _has_its_kinds(terms[index]):
            break
        if dice.dice_in((terms[index],)):
            start = index
            break
    reach = terms[start:]
    # A slam of 1d6+4 plus 2 negative levels must not become a dozen levels.
    if label in kinds.LOSSES and (len(reach) > 2 or (len(reach) == 2 and _ADDED_LOSS.search(typed))):
        last = dice.written((replace(reach[-1], sign=1, label=label),))
        readings = (
            f"({dice.written(tuple(reach[:-1]))}) bludgeoning + {last}",
            f"({dice.written(tuple(reach))}) {label}",
        )
        raise Refusal(f"That has two readings. Write it like {quoted(readings[0])} or {quoted(readings[1])}.")
    return terms[:start] + [replace(term, label=label) for term in reach]


def _has_its_kinds(term: Term) -> bool:
    return bool(term.label) or (isinstance(term.base, tuple) and all(map(_has_its_kinds, term.base)))


def unknown(rest: str) -> str:
    """What is wrong with the first word of `rest` that no hit can have. Empty if `rest` starts with no such word."""
    at = 0
    while match := _WORD.match(rest, at):
        word = match[1].casefold()
        if known := _PHRASE.match(rest, match.start(1)):
            at = known.end()
        elif word in ("and", "with"):
            at = match.end()
        elif word in _CURES:
            return f"{quoted(word)} cannot stand there. {_CURES[word]}"
        else:
            close = process.extractOne(word, list(_SPELLINGS), scorer=fuzz.ratio, score_cutoff=70)
            suggestion = f" Did you mean {close[0]}?" if close else ""
            return f"I do not know the word {quoted(word)}.{suggestion} {_ALLOWED}"
    return ""
