"""Gaining a level by presses."""

import discord

from bot.model.character import Character
from bot.rules.character import experience
from bot.rules.stats import classes
from bot.srd import proposals
from bot.views.components import ROW, Button, Id, Menu, Option
from bot.views.reply import Reply, notice
from bot.views.text import clipped, plain


class LevelUp(Id, frozen=True, tag="level?"):
    character: int
    level: int  # The one that they have, so that a press gains one level only.


class TakeLevel(LevelUp, frozen=True, tag="level"):
    place: int = -1  # Of the class, among theirs. The menu of new classes leaves it out.


def buttons(character: Character, *, named: bool = False) -> list[Button]:
    """Level up, once they have the XP for it."""
    level = character.levels.level
    if character.dead or not experience.can_advance(character):
        return []
    label = "Level up" + f": {clipped(character.name, 28)}" * named
    return [Button(label, LevelUp(character.id, level), discord.ButtonStyle.primary)]


def which_class(character: Character) -> Reply:
    levels, held = character.levels, classes.held(character.levels)
    text = f"Now {plain(levels.text)}. Which class does the new level go to?"
    reply = notice(f"⬆️ {plain(character.name)}'s level {levels.level + 1}", text, private=True)
    reply.buttons = [
        Button(
            f"{clipped(name.capitalize(), 40)} {level + 1}",
            TakeLevel(character.id, levels.level, place),
            discord.ButtonStyle.primary,
        )
        for place, (name, level) in enumerate(levels.classes[: 2 * ROW])
    ]
    others = [Option(f"{name.capitalize()} 1", name) for name in proposals.listed().classes if name not in held]
    reply.menus = [Menu("Or begin another class", TakeLevel(character.id, levels.level), others)] * bool(others)
    reply.embeds[0].set_footer(text="/character level takes any other class, or a hit die that you rolled.")
    return reply


def receipt(character: Character) -> Reply:
    return notice(f"{plain(character.name)} has gained a level", f"Now {plain(character.levels.text)}.")
