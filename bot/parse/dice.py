"""The dice language. Whatever could be read two ways is refused, so no input gives a silently wrong total."""

import dataclasses
import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from bot.core import dice, kinds, limits
from bot.core.dice import Dice, Expression, Term
from bot.core.names import quoted, tidy
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.parse import comments, hit_words, keyboards

_LARGEST = 1_000_000_000
_QUOTES = "`\"'“”‘’"
# In /roll only these are labels. The other words of a hit are as likely to be a comment: 1d20+2 str.
_TYPES = {kind: kind for kind in (*kinds.ENERGY, "force", *kinds.FORMS)} | {
    "electric": "electricity",
    "lightning": "electricity",
}

_FLAGS = re.IGNORECASE | re.ASCII
_REPEAT = re.compile(r"(\d+) ?#", _FLAGS)
_DICE = re.compile(r"(?:(\d+) ?)?d ?(\d+|%)(?:( ?(?:kh|kl|k|dh|dl) ?(?=\d)|d(?=\d)|[kd][hl]\b)(\d*))?", _FLAGS)
_DICE_AND_BONUS = re.compile(rf"{_DICE.pattern}(?P<bonus> ?[+-] ?\d+(?!\d| ?d ?[\d%]))?", _FLAGS)
# In 10,000 the comma can only group thousands. In 5,100 it might separate two hits.
_NUMBER = re.compile(r"\d{1,3}(?:,0\d\d)+(?!\d)|\d+", _FLAGS)
_SIGN = re.compile(r"[+-]|plus(?![a-z])|minus(?![a-z])", _FLAGS)
_SCALE = re.compile(r"[*×÷]|/(?! ?[a-z]{2})|x(?![a-z])", _FLAGS)
_TYPE = rf"({'|'.join(_TYPES)})(?![a-z])(?: (?:damage|dmg)(?![a-z]))?"
_LABELS = [re.compile(form, _FLAGS) for form in (_TYPE, rf"\[{_TYPE}\]", rf"\({_TYPE}\)")]
_AFTER_LEADING_WORDS = re.compile("[,:]")
_OPEN, _CLOSE = re.compile(r"\("), re.compile(r"\)")
_ITERATIVE = re.compile(r"((?:\d+ ?#)? ?1?d20) ?([+-] ?\d+(?: ?/ ?[+-] ?\d+)+)(.*)", _FLAGS)
_THREAT_RANGE = re.compile(r"/ ?1\d ?- ?20(?!\d)", _FLAGS)
# In /roll a comma parts two rolls if dice follow it. In a hit it might only part two kinds of damage.
_BETWEEN_ROLLS = re.compile(r";|,(?!0)(?= ?(?:\d+ ?#)?[ (]*(?:\d+ ?[-+*x×][ (]*)*\d*d[\d%])", _FLAGS)
# Prose that only starts like arithmetic: "- to spot", "*sneaks*", "x-ray", "plus ultra".
_PROSE = re.compile(r" (?:-+ ?|\*+|// ?|x[- ]|plus |minus )(?!(?i:d ?[\d%]|plus|minus))[^\W\d]", re.IGNORECASE)
_MORE_WORDS = re.compile(r"(?: (?!(?:plus|minus|x)(?![a-z]))|-(?!d[\d%])|['’])[a-z]", _FLAGS)


@dataclass(frozen=True)
class Request:
    expression: Expression
    comment: str = ""


def rolls(text: str) -> list[Request]:
    """For /roll: trailing words are a comment, and 1d20+10/+5 is two attacks."""
    return _requests(text, for_roll=True)


@lru_cache(maxsize=1_024)  # A table rolls the same few weapons all evening.
def amounts(text: str) -> tuple[Expression, ...]:
    """For damage and healing: one expression per hit, and no words but those of a hit."""
    expressions = tuple(request.expression for request in _requests(text, for_roll=False))
    for expression in expressions:
        highest, lowest = dice.highest(expression).values(), dice.lowest(expression).values()
        if max(sum(highest), *highest, *(-amount for amount in lowest)) > limits.DAMAGE:
            raise Refusal(f"{quoted(dice.written(expression))} can pass the limit of {limits.DAMAGE:,} at a time.")
        if expression[0].sign < 0 or (sum(highest) < 0 and not dice.dice_in(expression)):
            raise Refusal("An amount cannot be negative. /damage hurts and /heal heals, each without a minus.")
    return expressions


def _requests(text: str, *, for_roll: bool) -> list[Request]:
    if len(text) > limits.EXPRESSION_LENGTH:
        raise Refusal(f"That has {len(text):,} characters; the limit for dice is {limits.EXPRESSION_LENGTH}.")
    requests: list[Request] = []
    for piece, typed in _pieces(text, for_roll=for_roll):
        for single in _iteratives(piece) if for_roll else [piece]:
            times, request = _Reader(single, for_roll=for_roll).whole()
            if request.comment:
                request = dataclasses.replace(request, comment=typed[-len(request.comment) :])
            if not 1 <= times <= limits.ROLLS - len(requests):
                raise Refusal(f"One command takes from 1 to {limits.ROLLS} rolls. Split it up.")
            requests += [request] * times
    if not requests:
        raise Refusal("There is nothing to roll. Try 1d20+5, 2d6+3 or a plain number.")
    if sum(pool.count for request in requests for pool in dice.dice_in(request.expression)) > limits.DICE:
        raise Refusal(f"That is past the limit of {limits.DICE:,} dice.")
    return requests


def _pieces(text: str, *, for_roll: bool) -> list[tuple[str, str]]:
    """Each roll in plain characters, and as it was typed."""
    typed = tidy(text)
    if typed.startswith(tuple(_QUOTES)):
        typed = typed.strip(_QUOTES)
    plain = keyboards.plain(typed)
    cuts = [match.start() for match in re.finditer(_BETWEEN_ROLLS if for_roll else ";", plain)]
    spans = [slice(before + 1, end) for before, end in pairwise([-1, *cuts, len(plain)])]
    return [(plain[span].strip(), typed[span].strip()) for span in spans if plain[span].strip()]


def _iteratives(piece: str) -> list[str]:
    match = _ITERATIVE.fullmatch(piece)
    return [f"{match[1]}{bonus.strip()}{match[3]}" for bonus in match[2].split("/")] if match else [piece]


class _Reader:
    def __init__(self, text: str, *, for_roll: bool) -> None:
        self._text = text
        self._for_roll = for_roll
        self._at = 0
        self._depth = 0

    def whole(self) -> tuple[int, Request]:
        repeat = self._take(_REPEAT)
        expression = self._sum()
        extremes = [*dice.highest(expression).values(), *dice.lowest(expression).values()]
        if max(map(abs, extremes)) > _LARGEST:
            raise Refusal(f"That total can pass the limit of {_LARGEST:,}.")
        return int(repeat[1]) if repeat else 1, Request(expression, self._comment(expression))

    def _sum(self) -> Expression:
        terms: list[Term] = []
        leading = self._leading_words()
        while (sign := self._signs(required=bool(terms))) is not None:
            leading += self._leading_words()
            term = self._scaled(Term(self._base(), sign), terms)
            words = self._words(term, terms)
            if words and not term.scaling:
                term = self._scaled(term, terms)
                words += self._words(term, terms) if term.scaling else ()
            term = replace(term, qualities=kinds.qualities_among(leading + words))
            terms = hit_words.labelled([*terms, term], hit_words.kind(words), self._text[: self._at])
            leading = ()
        return tuple(terms)

    def _leading_words(self) -> tuple[str, ...]:
        if self._for_roll:
            return ()
        words = hit_words.read(self._text, self._at)
        if kind := hit_words.kind(words.meanings):
            raise self._stuck(f"The amount comes before its kind, as in 2 {kind}.")
        self._at = words.end
        if words.meanings:
            self._take(_AFTER_LEADING_WORDS)
        return words.meanings

    def _words(self, term: Term, earlier: list[Term]) -> tuple[str, ...]:
        if self._for_roll:
            return (label,) if (label := self._label()) else ()
        rest = self._text[self._at :]
        if bonus := hit_words.ENHANCEMENT.match(rest.lstrip()):
            set_apart = bool(re.match(r" \+\d", rest))
            # In 2d6+3 weapon, the 3 stands just where the damage bonus would.
            if [isinstance(term.base, Dice), bool(bonus["between"]), not set_apart].count(True) > 1:
                raise self._stuck(
                    f"That +{bonus['bonus']} could be damage or the weapon's magic. "
                    f"For damage, leave out “weapon”; for magic, put it in brackets: (+{bonus['bonus']} weapon)."
                )
        lone_number = isinstance(term.base, int) and (not earlier or bool(earlier[-1].label))
        words = hit_words.read(self._text, self._at, bare=lone_number or isinstance(term.base, Dice))
        self._at = words.end
        return words.meanings

    def _signs(self, *, required: bool) -> int | None:
        if required and self._prose_follows():
            return None
        signs = []
        while match := self._take(_SIGN):
            signs.append(match[0].lower())
        if required and not signs:
            return None
        return -1 if (signs.count("-") + signs.count("minus")) % 2 else 1

    def _base(self) -> int | Dice | Expression:
        if match := self._take(_DICE):
            return _dice(match)
        if match := self._take(_NUMBER):
            return int(match[0].replace(",", ""))
        if not self._take(_OPEN):
            unknown = "" if self._for_roll else hit_words.unknown(self._text[self._at :])
            raise self._stuck(unknown or "A number, dice or a bracket belongs there.")
        self._depth += 1
        if self._depth > limits.BRACKETS:
            raise Refusal(f"That is past the limit of {limits.BRACKETS} nested brackets.")
        inner = self._sum()
        self._depth -= 1
        if not self._take(_CLOSE):
            unknown = "" if self._for_roll else hit_words.unknown(self._text[self._at :])
            raise self._stuck(unknown or "A closing bracket belongs there.")
        return inner

    def _scaled(self, term: Term, earlier: list[Term]) -> Term:
        while True:
            threat_range = _THREAT_RANGE.match(self._text[self._at :].lstrip())
            match = None if self._prose_follows() else self._take(_SCALE)
            if not match:
                return term
            operator = "/" if match[0] in "/÷" else "×"
            if operator == "/" and self._text[self._at :].lstrip()[:1] in ("+", "-"):
                raise self._stuck("Iterative attacks work only in /roll, written like 1d20+10/+5.")
            repeated = _DICE_AND_BONUS.match(self._text[self._at :].lstrip())
            if match[0] in "xX×" and isinstance(term.base, int) and repeated:
                times, roll = term.base, repeated[0]
                whole = f"({roll})" if repeated["bonus"] else roll
                raise self._stuck(f"To roll it {times} times write {times}#{roll}; to multiply, {whole}x{times}.")
            term = self._scaled_once(term, operator)
            if earlier:
                raise _two_readings(earlier, term, is_threat_range=bool(threat_range))
            if threat_range:
                raise Refusal(f"{quoted(threat_range[0])} looks like a threat range. Leave it out, or use brackets.")

    def _scaled_once(self, term: Term, operator: str) -> Term:
        other = self._base()
        factor = _constant(other)
        if factor is None and operator == "×" and not term.scaling:
            term, factor = replace(term, base=other), _constant(term.base)
        if factor is None or factor < 0:
            raise Refusal("Dice can be multiplied or divided only by a plain positive number, as in (2d6+3)x2.")
        if operator == "/" and factor == 0:
            raise Refusal("That divides by zero.")
        return replace(term, scaling=(*term.scaling, (operator, factor)))

    def _label(self) -> str:
        start = self._at
        for form in _LABELS:
            if match := self._take(form):
                if self._for_roll and not self._depth and (_MORE_WORDS.match(self._text, self._at)):
                    break  # As in "acid splash", it only begins the comment.
                return _TYPES[match[1].lower()]
        self._at = start
        return ""

    def _prose_follows(self) -> bool:
        return self._for_roll and not self._depth and bool(_PROSE.match(self._text, self._at))

    def _comment(self, expression: Expression) -> str:
        rest = self._text[self._at :]
        if not rest:
            return ""
        comments.refuse_instructions(rest, expression)
        if self._for_roll and comments.begins(rest):
            if comments.holds_sums(rest):
                raise self._stuck("That comment holds dice or arithmetic. Put all of it before the words.")
            return re.sub(r"^[,:]? ?(?:[-:]+ |// ?)?", "", rest)
        if not self._for_roll and (unknown := hit_words.unknown(rest)):
            raise self._stuck(unknown)
        if rest.lstrip().startswith(","):
            raise self._stuck("Separate rolls or hits with a semicolon, and write numbers without commas.")
        if re.match(r"\.\d", rest):
            raise self._stuck("Only whole numbers work. Half as much again is x3/2, as in (2d6)x3/2.")
        raise self._stuck("Join parts with + or -, and separate rolls with a semicolon.")

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        match = pattern.match(self._text, self._at + self._text.startswith(" ", self._at))
        if match:
            self._at = match.end()
        return match

    def _stuck(self, cure: str) -> Refusal:
        before, after = self._text[: self._at][-40:], self._text[self._at :].lstrip()[:40]
        return Refusal(f"I cannot read that from the arrow: “{before} ▸{after}”. {cure}")


def _dice(match: re.Match[str]) -> Dice:
    count, sides = int(match[1] or 1), 100 if match[2] == "%" else int(match[2])
    if not 1 <= count <= limits.DICE:
        raise Refusal(f"A roll takes from 1 to {limits.DICE:,} dice.")
    if not 1 <= sides <= limits.SIDES:
        raise Refusal(f"A die has from 1 to {limits.SIDES:,} sides.")
    mode, chosen = (match[3] or "").strip().lower(), int(match[4] or 1)
    keep = count if not mode else count - chosen if mode.startswith("d") else chosen
    if not 1 <= keep <= count:
        raise Refusal(f"{quoted(match[0])} must keep from 1 to {count} of its dice.")
    return Dice(count, sides, keep, keep_highest=mode not in ("kl", "dh"))


def _constant(base: int | Dice | Expression) -> int | None:
    expression = (Term(base),)
    totals = dice.highest(expression)
    return None if dice.dice_in(expression) or dice.qualities_in(expression) or set(totals) != {""} else totals[""]


def _two_readings(earlier: list[Term], term: Term, *, is_threat_range: bool) -> Refusal:
    everything = Term((*earlier, replace(term, scaling=())), scaling=term.scaling)
    last_only = Term((replace(term, sign=1),), term.sign)
    readings = f"{quoted(dice.written((everything,)))} or {quoted(dice.written((*earlier, last_only)))}"
    hint = " If that is a threat range, leave it out." if is_threat_range else ""
    return Refusal(f"That has two readings: {readings}. Add the brackets you mean.{hint}")
