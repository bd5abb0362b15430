"""What a line leaves to its user: `choose acid, fire` fills in {choice}, and `choose (A: ...; B: ...)` picks a part."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from bot.core import names
from bot.core.refusal import Refusal
from bot.model.spell import Spell
from bot.rules.lines import text
from bot.srd import creature_lists, spells

_SEVERAL = re.compile(r"^up to (\d{1,2}|\{[^{}]*\}) of ", re.IGNORECASE)  # `_spells` reads lines as they are written.
_NONE_COME = re.compile(r"\b(summons|creates) (0|-\d+) ")


class ChoiceWanted(Refusal):
    def __init__(self, message: str, choices: Sequence[str]) -> None:
        super().__init__(message)
        self.choices = choices


class Choice(NamedTuple):
    name: str
    clause: str = ""  # Takes the place of the one that offered it.
    listed: bool = True  # Its name goes in the action's, as in Resist energy (fire).


@lru_cache(maxsize=256)
def offered(line: str) -> tuple[Choice, ...]:
    """`line` has its figures worked out."""
    clause = _offering(line)
    if clause is None:
        return ()
    rest = _SEVERAL.sub("", clause[len("choose ") :])
    if (found := _from_a_list(rest)) is not None:
        return found
    if text.inside(rest) is None:
        return tuple(map(Choice, text.listed(rest)))
    parts = [text.pieces(each, ":", 2) for each in text.clauses(rest)]
    if any(len(each) < 2 for each in parts):
        raise Refusal(f"Each choice in {names.quoted(clause)} needs a name, a colon and what it does.")
    every = (each for name, does in parts if not _NONE_COME.search(does) for each in _of_a_part(name, does))
    return tuple({each.name: each for each in every}.values())


def _of_a_part(name: str, does: str) -> Iterator[Choice]:
    clause, listed = "; ".join(text.clauses(does)), _from_a_list(name)
    if listed is None:
        yield Choice(name, clause, listed=False)
    else:
        yield from (Choice(each.name, clause) for each in listed)


def _from_a_list(wanted: str) -> tuple[Choice, ...] | None:
    if found := text.whole(r"(?:creature )?from (monster|ally) ([1-9])", wanted):
        listed = creature_lists.summonable(found[1].lower(), int(found[2]))
        return tuple(Choice(name, f"summons {count} {name}", listed=False) for name, count in listed)
    if found := text.whole(r"form up to (\d{1,3}) HD(?:, (\w+) to (\w+))? of (.+)", wanted):
        kinds = text.listed(found[4].lower())
        return tuple(map(Choice, creature_lists.forms(int(found[1]), kinds, found[2], found[3])))
    if found := text.whole(r"spell up to level (\d)(?: of (.+))?", wanted):
        return tuple(map(Choice, _spells(int(found[1]), text.listed((found[2] or "").lower()))))
    return None


def _spells(highest: int, of: Sequence[str]) -> Iterator[str]:
    """Those that Wish and the like can copy, once for each choice of their own. Forms are too many to list so."""
    for spell in sorted(spells.every().values(), key=lambda each: -each.level):
        fits = any(_fits(spell, highest, each.split()) for each in of or [""])
        if fits and "casts " not in spell.line and "form up to" not in spell.line:
            own = offered(spell.line)
            yield from [f"{spell.name} ({each.name})" for each in own] if own else [spell.name]


def _fits(spell: Spell, highest: int, words: Sequence[str]) -> bool:
    """Whether it is of every class, school and descriptor in `words`, and of that level or lower."""
    levels = dict(spell.levels)
    level = min((levels[each] for each in words if each in levels), default=spell.level)
    return level <= highest and {spell.school, *spell.descriptors, *levels}.issuperset(words)


def chosen(line: str, typed: str | None, name: str) -> tuple[str, Choice | None]:
    choices = offered(line)
    if not choices:
        if _offering(line):
            raise Refusal(f"{name} has nothing to choose from at this level.")
        if typed:
            raise Refusal(f"{name} leaves nothing to choose. Leave out choice.")
        return line, None
    every = [each.name for each in choices]
    if not typed and len(choices) > 1:
        raise ChoiceWanted(f"{name} needs a choice: {names.listed(every, 'or')}.", every)
    cure = f"It is {names.listed(every, 'or')}."
    offering = _offering(line) or ""
    several = _SEVERAL.match(offering[len("choose ") :])
    wanted = (text.listed(typed) if several and typed else []) or [typed or every[0]]
    what = f"choice for {name}"
    picked = [names.find(_in_full(each, choices), choices, attrgetter("name"), what, cure) for each in wanted]
    if several and len(picked) > int(several[1]):
        raise Refusal(f"{name} takes at most {several[1]} at this level.")
    choice = picked[0]._replace(name=", ".join(dict.fromkeys(each.name for each in picked)))
    return line.replace(offering, choice.clause).replace("<choice>", choice.name), choice


def _in_full(typed: str, choices: Sequence[Choice]) -> str:
    """Bison is enough for Celestial Bison. A form or a spell needs its own name: Heal is not Mass heal."""
    wanted = names.key(typed)
    if any(each.listed or names.key(each.name).startswith(wanted) for each in choices):
        return typed
    holding = [each.name for each in choices if f" {wanted} " in f" {names.key(each.name)} "]
    return holding[0] if len(holding) == 1 else typed


def _offering(line: str) -> str | None:
    if "choose " not in line.lower():
        return None
    return next((each for each in text.clauses(line) if each.lower().startswith("choose ")), None)
