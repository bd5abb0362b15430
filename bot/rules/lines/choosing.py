"""What a line leaves to its user: `choose acid, fire` fills in {choice}, and `choose (A: ...; B: ...)` picks a part."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.core import names
from bot.core.refusal import Refusal
from bot.rules.lines import text
from bot.srd import creature_lists, spells

_NONE_COME = re.compile(r"\b(summons|creates) (0|-\d+) ")


class ChoiceWanted(Refusal):
    def __init__(self, message: str, choices: Sequence[str]) -> None:
        super().__init__(message)
        self.choices = choices


class Choice(NamedTuple):
    name: str
    clause: str = ""  # Takes the place of the one that offered it.


@lru_cache(maxsize=256)
def offered(line: str) -> tuple[Choice, ...]:
    """`line` has its figures worked out."""
    clause = _offering(line)
    if clause is None:
        return ()
    if found := text.whole(r"choose (?:creature )?from (monster|ally) ([1-9])", clause):
        listed = creature_lists.summonable(found[1].lower(), int(found[2]))
        return tuple(Choice(name, f"summons {count} {name}") for name, count in listed)
    if found := text.whole(r"choose form up to (\d{1,3}) HD(?:, (\w+) to (\w+))? of (.+)", clause):
        kinds = text.listed(found[4].lower())
        return tuple(map(Choice, creature_lists.forms(int(found[1]), kinds, found[2], found[3])))
    if found := text.whole(r"choose spell up to level (\d)(?: of (.+))?", clause):
        return tuple(map(Choice, _spells(int(found[1]), text.listed((found[2] or "").lower()))))
    rest = clause[len("choose ") :]
    if text.inside(rest) is None:
        return tuple(map(Choice, text.listed(rest)))
    parts = [text.pieces(each, ":", 2) for each in text.clauses(rest)]
    if any(len(each) < 2 for each in parts):
        raise Refusal(f"Each choice in {names.quoted(clause)} needs a name, a colon and what it does.")
    return tuple(Choice(name, "; ".join(text.clauses(does))) for name, does in parts if not _NONE_COME.search(does))


def _spells(highest: int, of: Sequence[str]) -> Iterator[str]:
    """`of` names schools, descriptors or classes. A spell with a few choices of its own is there once for each."""
    for spell in sorted(spells.every().values(), key=lambda each: -each.level):
        levels = dict(spell.levels)
        level = min((levels[each] for each in of if each in levels), default=spell.level)
        kinds = (spell.school, *spell.descriptors, *levels)
        if level <= highest and (not of or set(of).intersection(kinds)) and "choose spell" not in spell.line:
            own = _offering(spell.line)
            few = offered(own) if own and not re.match("choose (from|form) ", own) else ()
            yield from [f"{spell.name} ({each.name})" for each in few] if own else [spell.name]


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
    choice = names.find(typed or every[0], choices, lambda each: each.name, f"choice for {name}", cure)
    return line.replace(_offering(line) or "", choice.clause).replace("<choice>", choice.name), choice


def _offering(line: str) -> str | None:
    if "choose " not in line.lower():
        return None
    return next((each for each in text.clauses(line) if each.lower().startswith("choose ")), None)
