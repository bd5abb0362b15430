"""Names as people type them: tidying, comparing and finding."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from rapidfuzz import fuzz

from bot.core import limits
from bot.core.refusal import Refusal

_T = TypeVar("_T")

DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−﹣－", "-"))
_QUOTES = str.maketrans(dict.fromkeys("‘’‚‛ʼ´`′", "'") | dict.fromkeys("“”„‟″«»", '"'))
# Emoji and some scripts need the two joiners. Every other invisible character only disguises a name.
_JOINERS = "\u200c\u200d"
_ALIKE = 65  # Out of 100. One wrong letter in three still passes.
_BLANKS = re.compile("[\u200c\u200d\ufe0e\ufe0f\u2800\u115f\u1160]")


def tidy(text: str) -> str:
    spaced = " ".join(text.split())
    if spaced.isascii() and spaced.isprintable():
        return spaced
    visible = (c for c in spaced if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return " ".join(unicodedata.normalize("NFC", "".join(visible)).split())


@lru_cache(maxsize=4_096)
def _short_key(text: str) -> str:
    folded = unicodedata.normalize("NFKC", tidy(text).translate(_QUOTES)).casefold().translate(DASHES)
    return " ".join(_BLANKS.sub("", unicodedata.normalize("NFKC", folded)).split())


def key(text: str) -> str:
    """What two spellings of one name have in common."""
    return _short_key(text) if len(text) <= 100 else _short_key.__wrapped__(text)


def srd_key(text: str) -> str:
    """A key in which armour is spelt as the SRD spells it."""
    return key(text).replace("armour", "armor")


def label(text: str, what: str, longest: int = limits.NAME_LENGTH) -> str:
    """A short piece of a user's text, fit to store."""
    text = tidy(text)
    if not key(text):
        raise Refusal(f"The {what} is empty. Give it at least one visible character.")
    if len(text) > longest:
        raise Refusal(f"The {what} has {len(text)} characters; the limit is {longest}.")
    return text


def character_name(text: str) -> str:
    name = label(text, "name")
    if "," in key(name):
        raise Refusal("A name cannot hold a comma, because commas separate targets. Try it without.")
    if key(name) == "party":
        raise Refusal("“party” means everyone when you pick targets. Choose another name.")
    return name


def stem(name: str) -> str:
    """Goblin 3 and Goblin are of one kind."""
    return re.sub(r" [0-9]{1,3}$", "", name)


def listed(names: Iterable[str], last: str = "and", most: int = 10) -> str:
    items = list(names)
    if len(items) > most + 1:  # "And 1 more" would be as long as naming it.
        items = [*items[:most], f"{len(items) - most} more"]
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def bracketed(name: str, detail: str | None) -> str:
    """Like "Resist energy (fire)", or with no detail the name alone."""
    return f"{name} ({detail})" if detail else name


def quoted(text: str) -> str:
    text = tidy(text[:200])
    return f"“{text[:59]}…”" if len(text) > 60 else f"“{text}”"


def did_you_mean(text: str, names: Sequence[str], alike: int = _ALIKE) -> str:
    typed = key(text[:100])
    near = [name for name in names if _likeness(typed, key(name)) >= alike]
    near.sort(key=lambda name: (-_likeness(typed, key(name)), -fuzz.ratio(typed, key(name))))
    return f" Did you mean {listed(near[:3], 'or')}?" if near else ""


def _likeness(typed: str, name: str) -> float:
    """Whole words are compared, since any short name is half like some piece of a longer one."""
    few, many = sorted((typed.split(), name.split()), key=len)
    runs = (" ".join(many[start : start + len(few)]) for start in range(len(many) - len(few) + 1))
    inside = _ALIKE if len(typed) >= 3 and typed in name else 0
    return max(inside, fuzz.token_sort_ratio(typed, name), *(fuzz.ratio(" ".join(few), run) for run in runs))


def find(text: str, among: Sequence[_T], name_of: Callable[[_T], str], what: str, cure: str) -> _T:
    """An exact match, then a unique prefix. A near miss is only ever suggested."""
    unquoted = key(text).strip("\"' ")
    for wanted in (key(text), unquoted):
        if exact := [each for each in among if key(name_of(each)) == wanted]:
            return exact[0]
    matches = [each for each in among if unquoted and _begins(key(name_of(each)), unquoted)]
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise Refusal(f"{quoted(text)} could be {listed(map(name_of, matches), 'or')}. Type more of the name.")
    suggestion = did_you_mean(text, [name_of(each) for each in among])
    raise Refusal(f"There is no {what} called {quoted(text)}.{suggestion or ' ' + cure}")


def begins_a_word(typed: str, words: Sequence[str]) -> bool:
    """A number must be whole, since +1 is not the start of +10."""
    return typed in words if typed.isdecimal() else any(word.startswith(typed) for word in words)


def _begins(name: str, prefix: str) -> bool:
    # Once Goblin 1 is gone, "Goblin 1" must not land on Goblin 10.
    return name.startswith(prefix) and not (prefix[-1].isdigit() and name[len(prefix)].isdigit())
