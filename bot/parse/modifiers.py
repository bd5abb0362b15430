"""An effect's modifiers as people write them: +1 morale attack, AC +2 deflection, 20% miss chance, DR 10/adamantine."""

import re
from collections.abc import Iterator

from bot.core import limits, names
from bot.core.refusal import Refusal
from bot.core.value import Value, replace
from bot.model.defenses import Defenses
from bot.model.stats import OF_CREATURES, SAVES, Bonus, BonusType, Stat, When
from bot.parse import keyboards
from bot.parse.defenses import defenses
from bot.parse.modifier_words import JOINS, LIMITS, PADDING, SIGNS, TARGETS, TYPES, TYPES_OF_AC, Target

_LONGEST = 500
_EXAMPLE = (
    "Write modifiers like +1 morale attack, +2 deflection AC, -2 saves, +4 Str, resist fire 10, DR 10/adamantine."
)
_PHRASES = "|".join(map(re.escape, sorted((*TARGETS, *TYPES), key=len, reverse=True)))
_NUMBER = r"(?:[+-] ?)?[0-9]+(?: ?%)?"
_WORD = re.compile(rf"{_NUMBER}(?![0-9.]|d[0-9%])|(?:{_PHRASES})(?![a-z']|-[a-z])|[(),/&:]|[^ (),/&:]+")
_DEFENSE = r"(?:dr|damage reduction|resists?|immun[a-z]+|vulnerab[a-z]+|regen[a-z]*|fast healing|sr)(?![a-z])"
# A comma inside brackets belongs to a defence's own list.
_BREAK = re.compile(rf",(?![^()]*\))| and (?={_DEFENSE})")
_NEXT_MODIFIER = re.compile(r" and (?=[+-][0-9]+ )")

_LIMIT = "|".join(map(re.escape, sorted(LIMITS, key=len, reverse=True)))
_ONE_LIMIT = rf"(?:{_LIMIT})(?: effects?| creatures?)?(?![a-z-])"
_AGAINST = re.compile(rf"\b(?:vs|against|versus) ({_ONE_LIMIT}(?:(?: and | or | ?/ ?){_ONE_LIMIT})*)")
_SPECIALITY = re.compile(r"\b(craft|perform|profession) ?\(([a-z][a-z ]{0,40})\)")
_ABILITY_BASED = re.compile(r"\b([a-z]+)-based checks?")
# "Against fear" and "(alchemy)" are each turned into one word, which begins with a mark that nobody can type.
_LIMITED, _ONLY = "\x01", "\x02"
_DEFENSIVE = (Stat.AC, Stat.MISS_CHANCE, Stat.SAVES, *SAVES)


class Changes(Value, frozen=True):
    modifiers: tuple[Bonus, ...] = ()
    defenses: Defenses = Defenses()


def changes(text: str) -> Changes:
    """A word that is not understood is refused, and so is a wording with two meanings."""
    if len(text) > _LONGEST or keyboards.has_odd_numbers(text):
        raise Refusal(f"Modifiers are whole numbers, in at most {_LONGEST} characters. {_EXAMPLE}")
    text = names.key(re.sub(r"[\r\n]+", ";", keyboards.plain(text))).replace("armour", "armor").replace("vs.", "vs")
    if text == "none":
        return Changes()
    text = _closed_up(text)
    modifiers: list[Bonus] = []
    defensive: list[str] = []
    for is_defense, run in _runs(text.removesuffix(".")):
        if is_defense:
            defensive.append(", ".join(run))
        else:
            modifiers += _modifiers(run)
    if not (modifiers or defensive):
        raise Refusal(f"That names no modifier. {_EXAMPLE}")
    if len(modifiers) > limits.MODIFIERS:
        raise Refusal(f"An effect holds at most {limits.MODIFIERS} modifiers. Split it into two.")
    return Changes(tuple(modifiers), defenses("; ".join(defensive)) if defensive else Defenses())


def _closed_up(text: str) -> str:
    def limit(found: re.Match[str]) -> str:
        return _LIMITED + "|".join(LIMITS[word].name for word in re.findall(rf"\b(?:{_LIMIT})\b", found[1]))

    text = _SPECIALITY.sub(lambda found: f"{found[1]} {_ONLY}{found[2].strip().replace(' ', '_')}", text)
    return _AGAINST.sub(limit, _ABILITY_BASED.sub(r"\1 checks and \1 skills", text))


def _runs(text: str) -> Iterator[tuple[bool, list[str]]]:
    """Neighbouring clauses of one sort stay together, since a list runs on: "resist fire 10, cold 5"."""
    for sentence in text.split(";"):
        run: list[str] = []
        defensive = False
        for clause in _clauses(sentence):
            is_defense = _is_defense(clause, after_one=defensive)
            if run and is_defense != defensive:
                yield defensive, run
                run = []
            run.append(clause)
            defensive = is_defense
        if run:
            yield defensive, run


def _clauses(sentence: str) -> Iterator[str]:
    for clause in filter(None, map(str.strip, _BREAK.split(sentence))):
        yield from _NEXT_MODIFIER.split(clause, maxsplit=1) if re.match(_DEFENSE, clause) else [clause]


def _is_defense(clause: str, *, after_one: bool) -> bool:
    if re.match(_DEFENSE, clause):
        return True
    if re.search(r"[+-] ?[0-9]|%", clause) or all(map(_is_known, _WORD.findall(clause))):
        return False
    try:
        return after_one or defenses(clause) != Defenses()
    except Refusal:
        return False


def _is_number(word: str) -> bool:
    return re.fullmatch(_NUMBER, word) is not None


def _is_known(word: str) -> bool:
    if word.startswith((_LIMITED, _ONLY)):
        return True
    return _is_number(word) or any(word in words for words in (TARGETS, TYPES, SIGNS, JOINS, PADDING))


def _modifiers(clauses: list[str]) -> list[Bonus]:
    groups: list[list[str]] = []
    for clause in clauses:
        words = _WORD.findall(clause)
        if unknown := [word for word in words if not _is_known(word)]:
            raise Refusal(f"I cannot read {names.quoted(unknown[0])} among those modifiers. {_EXAMPLE}")
        words = [word for word in words if word not in PADDING]
        if groups and _leads_with_number(groups[-1]) and not any(map(_is_number, words)):
            groups[-1] += [",", *words]  # "+1 attack, damage and saves"
        else:
            groups += _one_number_each(words)
    return [modifier for group in groups for modifier in _read(group)]


def _leads_with_number(words: list[str]) -> bool:
    return _is_number(next((word for word in words if word not in JOINS), ""))


def _one_number_each(words: list[str]) -> list[list[str]]:
    """Without commas, "+1 attack +2 AC" breaks before each number and "attack +1 AC +2" before each target."""
    if sum(map(_is_number, words)) < 2:
        return [words]
    number_first = _leads_with_number(words)
    groups: list[list[str]] = [[]]
    for word in words:
        begins = _is_number(word) if number_first else word in TARGETS or word in JOINS
        if begins and any(map(_is_number, groups[-1])):
            groups.append([])
        groups[-1].append(word)
    return groups


def _read(words: list[str]) -> list[Bonus]:
    plain = [word for word in words if not word.startswith((_LIMITED, _ONLY))]
    said = names.quoted(" ".join(plain).replace(" ,", ","))
    bonuses, limited = _unlimited(plain, said), set[Stat]()
    for index, word in enumerate(words):
        before = [TARGETS[each][0] for each in words[:index] if each in TARGETS]
        if word.startswith(_ONLY):
            bonuses = [replace(b, only=word[1:].replace("_", " ")) if [b.stat] == before[-1:] else b for b in bonuses]
        elif word.startswith(_LIMITED):
            whens = [When[name] for name in word[1:].split("|")]
            reached = set(before or (each.stat for each in bonuses)) - limited
            if not set(whens) <= set(OF_CREATURES):  # In "attack and saves against fear", only the saves are.
                reached &= set(_DEFENSIVE)
            if not reached or any(each.when for each in bonuses if each.stat in reached):
                raise Refusal(f"I cannot limit {said} in that way. Give each its own number, and one limit.")
            limited |= reached
            bonuses = [replace(b, when=w) for b in bonuses for w in (whens if b.stat in reached else [b.when])]
    return bonuses


def _unlimited(words: list[str], said: str) -> list[Bonus]:
    numbers, kind = [word for word in words if _is_number(word)], _type(words, said)
    targets = _targets(words, said) or [(Stat.AC, None)] * (kind in TYPES_OF_AC)
    if len(numbers) != 1 or not targets:
        raise Refusal(f"{said} needs {'one number' if targets else 'something to change'}. {_EXAMPLE}")
    number = numbers[0].replace(" ", "")
    if number.endswith("%") or any(stat is Stat.MISS_CHANCE for stat, _ in targets):
        percent = re.fullmatch(r"0*(100|[1-9][0-9]?)%", number)
        if not percent or kind or len(targets) > 1 or targets[0][0] is not Stat.MISS_CHANCE or "penalty" in words:
            raise Refusal(f"I cannot read {said}. Only a miss chance is in percent, from 1 to 100: 20% miss chance.")
        return [Bonus(Stat.MISS_CHANCE, int(percent[1]), BonusType.CONCEALMENT, when=targets[0][1])]
    amount = _amount(number, words, said)
    return [Bonus(stat, amount, kind, when=when) for stat, when in targets]


def _amount(number: str, words: list[str], said: str) -> int:
    signs = {SIGNS[word] for word in words if word in SIGNS} | {int(f"{sign}1") for sign in "+-" if sign in number}
    if len(signs) != 1:
        raise Refusal(f"Is {said} a bonus or a penalty? Give it one sign, like +2 or -2.")
    if not 1 <= abs(int(number)) <= limits.BONUS:
        raise Refusal(f"{said} is out of range: a modifier runs from 1 to {limits.BONUS}, up or down.")
    return signs.pop() * abs(int(number))


def _type(words: list[str], said: str) -> BonusType:
    kinds = [TYPES[word] for word in words if word in TYPES]
    if sorted(kinds) == ["enhancement", "natural"] and not set(words) & set(JOINS):
        return BonusType.NATURAL_ENHANCEMENT
    shape = "".join("k" if word in TYPES else "t" if word in TARGETS else "&" * (word in JOINS) for word in words)
    # In `shape`, k is a type and t a target. A type among its targets might be meant for only some of them.
    if kinds and not re.fullmatch(r"k(t[t&]*)?|[t&]*tk", shape.strip("&")):
        raise Refusal(f"I cannot tell which type goes with what in {said}. Give each its own number.")
    return kinds[0] if kinds else BonusType.UNTYPED


def _targets(words: list[str], said: str) -> list[Target]:
    shape = "".join("t" if word in TARGETS else "&" * (word in JOINS) for word in words)
    if "tt" in shape:  # "-2 Str damage" is not -2 Str and -2 damage.
        raise Refusal(f"I cannot read {said} as one thing. Join several with “and”, like +1 attack and damage.")
    targets = list(dict.fromkeys(TARGETS[word] for word in words if word in TARGETS))
    # In "melee attack and damage", the damage is melee too.
    ranges = [when for stat, when in targets if stat is Stat.ATTACK]
    return [
        (stat, ranges[0] if stat is Stat.DAMAGE and len(ranges) == 1 and not when else when) for stat, when in targets
    ]
