"""A hydra's heads. Each stump, and each head beyond its first number, is an effect."""

from bot.core import names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import Action
from bot.model.character import Character
from bot.rules.powers.monsters import innate

STUMP, SEARED, EXTRA = "Stump", "Seared stump", "Extra head"


def heads(hydra: Character) -> int:
    first = at_first(hydra)
    return max(0, min(2 * first, first + count(hydra, EXTRA) - count(hydra, STUMP) - count(hydra, SEARED)))


def with_every_head(action: Action, hydra: Character) -> Action:
    """It bites with all of them, even after a move."""
    if "bite" not in action.attack_rolls[0].attack.name.lower():
        return action
    if not heads(hydra):
        raise Refusal(f"{hydra.name} has no head left to bite with.")
    return replace(action, steps=(action.attack_rolls[0],) * heads(hydra))


def at_first(hydra: Character) -> int:
    return max((each.count for each in innate.strikes(hydra) if "bite" in each.name.lower()), default=1)


def count(hydra: Character, name: str) -> int:
    return sum(names.key(names.stem(each.name)) == names.key(name) for each in hydra.effects)
