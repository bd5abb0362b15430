"""Experience points. A character who has never been given any does not count them."""

from collections.abc import Sequence

from bot.core import limits
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.events.base import who
from bot.model.events.roster import ExperienceGiven
from bot.rules.play import Play


def needed_for(level: int) -> int:
    return 500 * level * (level - 1)


def level_reached(xp: int) -> int:
    return next((level for level in range(1, limits.LEVEL) if xp < needed_for(level + 1)), limits.LEVEL)


def can_advance(character: Character) -> bool:
    """Whether their XP has reached the next level. For one who counts none, it has not."""
    return level_reached(character.xp or 0) > character.levels.level


def give(play: Play, characters: Sequence[Character], amount: int, reason: str = "") -> None:
    """An amount below 0 corrects an award, and takes no level away."""
    for character in play.passing_over_the_dead(characters):
        level = character.levels.level
        started = needed_for(level) if character.xp is None else None
        total = max(0, min(limits.EXPERIENCE, (character.xp or started or 0) + amount))
        play.put(replace(character, xp=total))
        reached = level_reached(total)
        play.emit(ExperienceGiven(who(character), amount, total, reason, reached if reached > level else 0, started))


def refuse_unless_can_spend(character: Character, cost: int) -> None:
    if character.xp is None or cost <= 0:
        return
    spare = max(0, character.xp - needed_for(character.levels.level))
    if cost > spare:
        raise Refusal(f"That costs {cost:,} XP, and {character.name} can spend only {spare:,} without losing a level.")


def spend_xp(character: Character, cost: int) -> Character:
    """The character with less XP, whom the caller stores and announces. A cost below 0 is a refund."""
    refuse_unless_can_spend(character, cost)
    return character if character.xp is None else replace(character, xp=min(limits.EXPERIENCE, character.xp - cost))
