"""Which job someone means. Anything that a card or a suggestion calls it will do."""

import re
from collections.abc import Callable, Sequence

from bot.core import names
from bot.core.refusal import Refusal
from bot.model.character import Character
from bot.model.job import Job

Held = tuple[Character, Job]

_NUMBER = re.compile(r"(?:job ?)?#? ?(\d+)|# ?(\d+) .*|.*[(·] ?job (\d+)(?:\)| ·.*)?")
_PLACE = re.compile(r"(\d{1,2})(?:st|nd|rd|th)(?::? (.+))?")
_CURE = "/craft list shows the open jobs."


def find(text: str, jobs: Sequence[Held]) -> Held:
    matches = _matching(names.key(text[:300]), jobs)
    if len(matches) > 1:
        choices = names.listed((f"#{job.id} {job.plan.label} ({each.name})" for each, job in matches), "or")
        raise Refusal(f"That could be job {choices}. Give its number.")
    if matches:
        return matches[0]
    if names.key(text).isdecimal():
        raise Refusal(f"No job of yours has the number {names.quoted(text)}. A place is written like 2nd. {_CURE}")
    suggestion = names.did_you_mean(text, sorted({job.plan.label for _, job in jobs}))
    raise Refusal(f"There is no job of yours called {names.quoted(text)}.{suggestion or ' ' + _CURE}")


def _matching(wanted: str, jobs: Sequence[Held]) -> list[Held]:
    if number := _NUMBER.fullmatch(wanted):
        numbered = [held for held in jobs if str(held[1].id) in number.groups()]
        # A number that is nobody's must not land on "Arrows (20)".
        return numbered or [held for held in jobs if names.key(held[1].plan.item) == wanted]
    if place := _PLACE.fullmatch(wanted):
        there = [(each, job) for each, job in jobs if each.jobs.index(job) + 1 == int(place[1])]
        if placed := _by_item(place[2], there) if place[2] else there:
            return placed
    item, _, crafter = wanted.rpartition(" · ")
    return _by_item(wanted, jobs) or _by_item(item, [held for held in jobs if names.key(held[0].name) == crafter])


def _by_item(wanted: str, jobs: Sequence[Held]) -> list[Held]:
    """The closest kind of match that finds anything."""
    words = _words(wanted)
    tests: tuple[Callable[[Job], bool], ...] = (
        lambda job: wanted == names.key(job.plan.label),
        lambda job: wanted == names.key(job.plan.item),
        lambda job: bool(words) and words in (_words(job.plan.item), _words(job.plan.label)),
        lambda job: bool(words) and all(names.begins_a_word(word, _words(job.plan.label)) for word in words),
    )
    return next((found for test in tests if (found := [held for held in jobs if test(held[1])])), [])


def _words(text: str) -> list[str]:
    spelt = names.srd_key(text).replace("'", "")
    return re.findall(r"\w+", re.sub(r"\bx ?(?=\d)", "", spelt))
