"""Which of a character's items someone means, and how many."""

import re
from collections import Counter
from collections.abc import Callable, Iterable

from bot.core import money, names
from bot.core.refusal import Refusal
from bot.model.character import Character
from bot.model.item import Item

_BATCH = re.compile(r"\(([1-9]\d*)\)")
_SPELLINGS = {"mw": "masterwork", "mwk": "masterwork", "armour": "armor", "silvered": "silver", "mithril": "mithral"}


def unique_names(character: Character, stacks: Iterable[Item]) -> list[str]:
    """Each item's name, with its price where that alone tells two stacks apart."""
    owned = Counter(names.key(each.item) for each in character.items)
    return [stack.item if owned[names.key(stack.item)] < 2 else _with_price(stack) for stack in stacks]


def find(character: Character, text: str, listed_name: str = "") -> Item:
    """`listed_name` is what the SRD's lists make of the text."""
    found = _matching(character, text[:300], listed_name)
    if len(found) == 1:
        return found[0]
    if found:
        choices = names.listed((f"“{each}”" for each in unique_names(character, found)), "or", most=6)
        raise Refusal(f"{names.quoted(text)} could be {choices}. Type more, or pick one from the list.")
    suggestion = names.did_you_mean(text, list(dict.fromkeys(each.item for each in character.items)))
    cure = suggestion or " /item list shows what they own."
    raise Refusal(f"{character.name} has nothing called {names.quoted(text)}.{cure}")


def is_owned(character: Character, text: str) -> bool:
    """Whether the text is an item's whole name, so that no number in it is a count."""
    return any(names.key(stack.item) == names.key(text[:300]) for stack in character.items)


def how_many(stack: Item, typed: str, count: int) -> int:
    """Of a stack that is kept in batches, as Rations (5) is, someone who types "10 rations" means two."""
    batch = _BATCH.search(stack.item)
    if batch is None or batch[0] in typed:
        return count
    if count % int(batch[1]):
        raise Refusal(f"{stack.item} is kept in whole batches of {batch[1]}. Give its whole name and how many batches.")
    return count // int(batch[1])


def fitting(character: Character, text: str) -> list[Item]:
    """For autocomplete: every stack that the text could be the start of."""
    words = _words(text)
    return [
        stack
        for stack in character.items
        if names.key(text) in names.key(_with_price(stack)) or _is_begun(stack, words)
    ]


def _matching(character: Character, text: str, listed_name: str) -> list[Item]:
    """The closest kind of match that finds anything."""
    wanted, words = names.key(text), _words(text)
    tests: tuple[Callable[[Item], bool], ...] = (
        lambda stack: wanted in (names.key(stack.item), names.key(_with_price(stack))),
        lambda stack: names.key(listed_name) == names.key(stack.item),
        lambda stack: bool(words) and sorted(words) == sorted(_words(stack.item)),
        lambda stack: bool(words) and _is_begun(stack, words),
        lambda stack: bool(words) and sorted(words) == sorted(_words(_with_price(stack))),
    )
    return next((found for test in tests if (found := list(filter(test, character.items)))), [])


def _with_price(stack: Item) -> str:
    return f"{stack.item} · {'no price' if stack.price is None else money.written(stack.price)}"


def _words(text: str) -> list[str]:
    """Cut to what a singular and its plural share."""
    words = (_SPELLINGS.get(word, word) for word in re.findall(r"\d+|[^\W\d]+", names.key(text).replace("'", "")))
    return [re.sub(r"(?<=\w{3})(?:ies|es|[sey])$", "", word) for word in words]


def _is_begun(stack: Item, typed: list[str]) -> bool:
    return all(names.begins_a_word(each, _words(stack.item)) for each in typed)
