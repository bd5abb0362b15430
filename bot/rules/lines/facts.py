"""The test of an `if`: `undead`, `living and not evil`, `HD up to 4 or has Shaken`."""

from bot.core import names
from bot.core.refusal import Refusal
from bot.model.action import Fact
from bot.model.stats import Size
from bot.rules.actions import facts
from bot.rules.lines import text


def alternatives(test: str) -> tuple[tuple[Fact, ...], ...]:
    return tuple(tuple(map(_fact, text.pieces(each, " and "))) for each in text.pieces(test, " or "))


def _fact(written: str) -> Fact:
    word = names.key(written).removeprefix("not ")
    negated = word != names.key(written)
    if word.startswith("has "):
        return Fact(names.label(word[4:], "effect's name"), had=True, negated=negated)
    if found := text.whole(rf"({'|'.join(facts.FIGURES)}) (up to|over) (-?\d{{1,4}}|{'|'.join(Size)})", word):
        most = Size(found[3]).rank if found[3].isalpha() else int(found[3])
        return Fact(found[1], most, negated=negated != (found[2] == "over"))
    if word == "foe":
        return Fact("ally", negated=not negated)
    if word not in facts.WORDS:
        nearest = names.did_you_mean(word, sorted(facts.WORDS))
        raise Refusal(f"I cannot tell who is {names.quoted(word)}.{nearest} A test is like undead, or HD up to 4.")
    return Fact(word, negated=negated)
