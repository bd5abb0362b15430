"""Typed options, put on a sheet."""

from typing import Any

from bot.core import limits
from bot.core.refusal import Refusal
from bot.model.character import Character, Levels
from bot.model.skills import Ranks
from bot.parse.skills import Entries
from bot.rules.character import changing
from bot.rules.crafting import checks
from bot.rules.stats import classes, totals
from bot.rules.stats.skills import on_the_sheet


def edited(character: Character, skills: Entries | None = None, **changes: Any) -> Character:
    """Typed totals stay as they are. What a built character works out from its parts follows them."""
    before = character
    if "levels" in changes and changes["levels"].classes != character.levels.classes:
        changes["hit_dice"] = ()
        if character.built:
            refuse_unless_classes(changes["levels"])
    if skills:
        halves = {each.skill: each.halves for each in character.ranks} | skills.halves
        changes["ranks"] = tuple(Ranks(skill, count) for skill, count in sorted(halves.items()) if count)
        character = totals.without_skills(character, skills.halves)
    after = totals.with_skills(totals.edited(character, **changes), skills.totals if skills else {})
    if len(on_the_sheet(after)) > limits.SKILLS:
        raise Refusal(f"A sheet holds at most {limits.SKILLS} skills. Giving one 0 ranks removes it.")
    if after.built and "max_hp" not in changes:
        after = changing.with_more_hit_points(
            after, changing.usual_hit_points(after) - changing.usual_hit_points(before)
        )
    return checks.with_jobs_in_step(before, after)


def refuse_unless_classes(levels: Levels) -> None:
    if not classes.are_known(levels):
        raise Refusal(
            "To work the figures out I need a class for every level, like fighter 5 / rogue 2. Give a class from "
            "another book, or racial Hit Dice, with its figures: warmage 5 (d6, poor attack, good Will)."
        )
