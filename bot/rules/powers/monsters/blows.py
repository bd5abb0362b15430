"""Tests such as `if second hit` in a power that rides on an attack. Only the events so far can answer them."""

from collections.abc import Iterator
from itertools import takewhile

from bot.core import kinds
from bot.core.value import replace
from bot.model.action import Fact, If
from bot.model.events import Event
from bot.model.events.attack import Attacked, AttackRolled, Result
from bot.rules.actions.run import Run
from bot.rules.combat import grappling

_WORDS = ("critical", "second hit", "held")
_DRAINED = "negative level"  # As in `if has negative level`.


def settled(run: Run, step: If) -> If:
    """The test with those questions answered, so that only what it asks about the target is left."""
    if not any(_is_asked(fact) for each in step.alternatives for fact in each):
        return step
    blows = landed(run)
    answers = {
        "critical": bool(blows) and blows[0].result is Result.CRITICAL,
        "second hit": sum(each.strike == blows[0].strike for each in blows) == 2,
        "held": run.use.actor in grappling.grappled_with(run.target),
        _DRAINED: run.target.health.lost(kinds.NEGATIVE_LEVELS) > 0,
    }
    left = (facts for facts in step.alternatives if all(answers[f.word] != f.negated for f in facts if _is_asked(f)))
    return replace(step, alternatives=tuple(tuple(each for each in facts if not _is_asked(each)) for facts in left))


def landed(run: Run) -> list[AttackRolled]:
    """The hits of the attack in hand, the latest first."""
    made = (each for each in _of_this_attack(run) if isinstance(each, AttackRolled))
    return [each for each in made if each.result in (Result.HIT, Result.CRITICAL)]


def has_told(run: Run, note: Event) -> bool:
    """Whether this attack has made that note already, so that six bites do not repeat it six times."""
    return run.use.actor is not None and bool(landed(run)) and note in _of_this_attack(run)


def untold(run: Run, riders: tuple[str, ...]) -> tuple[str, ...]:
    """Of what a strike leaves to the GM, that which no earlier hit of this attack has named."""
    told = {rider for each in landed(run) for rider in each.riders}
    return tuple(each for each in riders if each not in told)


def _of_this_attack(run: Run) -> Iterator[Event]:
    return takewhile(lambda each: not isinstance(each, Attacked), reversed(run.play.events))


def _is_asked(fact: Fact) -> bool:
    return fact.word == _DRAINED if fact.had else fact.word in _WORDS
