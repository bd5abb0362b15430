"""Writes docs/commands.md from the command tree: python -m scripts.command_reference"""

import asyncio
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from discord import app_commands

from bot.model.settings import Settings, descriptions, shown
from bot.runtime.client import COGS, Gravesmith

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
SECTIONS = {
    "Taking a turn": "play attack cast use check save roll effect summon spell weapon",
    "Injury": "damage heal poison fortsave stabilize strain rest graveyard odds",
    "Characters": "character party xp",
    "Fights": "npc combat",
    "Crafting": "craft enchant downtime",
    "Gold and items": "gold item treasure",
    "The table": "help rules log undo forget-me gm",
}
SETTING_GROUPS = ("injury", "trauma", "craft", "table")
_INTRODUCTION = """# Commands

An option in brackets may be left out. Discord explains each option as you type it.
`python -m scripts.command_reference` writes this page.
"""


def page(tree):
    commands = {each.qualified_name: each for each in tree.walk_commands() if isinstance(each, app_commands.Command)}
    unplaced = {name.split()[0] for name in commands} - set(" ".join(SECTIONS.values()).split())
    assert not unplaced, f"Give these a place in SECTIONS: {unplaced}"
    lines = [_INTRODUCTION]
    for heading, words in SECTIONS.items():
        rows = [_row(each) for word in words.split() for name, each in commands.items() if name.split()[0] == word]
        lines += [f"## {heading}\n", *rows, ""]
    lines.append("## Settings\n\nEach is shown with its default. `/gm settings` has them all as menus.")
    for group in SETTING_GROUPS:
        options = {each.name: each for each in commands[f"gm {group}"].parameters}
        lines.append(f"\n`/gm {group}` sets these:\n")
        lines += [_setting(options[name], text) for name, text in descriptions(group).items()]
    return "\n".join(lines) + "\n"


def _row(command):
    options = (each.display_name if each.required else f"[{each.display_name}]" for each in command.parameters)
    return f"- `/{' '.join([command.qualified_name, *options])}`\\\n  {command.description}."


def _setting(option, text):
    choices = ", ".join(f"`{each.value}`" for each in option.choices)
    return f"- `{option.name}` ({shown(Settings(), option.name)}). {text}{f': {choices}' * bool(choices)}."


async def _written():
    with TemporaryDirectory() as folder:
        async with Gravesmith.on_database(Path(folder, "empty.db"), shard_count=1) as bot, bot:
            for name in COGS:
                await import_module(name).setup(bot)
            return page(bot.tree)


if __name__ == "__main__":
    PAGE.write_text(asyncio.run(_written()), encoding="utf-8")
