"""The manual against the bot that it describes."""

import re
from pathlib import Path

import pytest

from bot.model.settings import Settings, shown
from bot.parse import dice
from scripts import craft_comparison, deadliness

ROOT = Path(__file__).parents[1]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


async def test_the_commands_page_matches_the_command_tree(game):
    real = {
        " ".join([name, *(p.display_name if p.required else f"[{p.display_name}]" for p in command.parameters)])
        for name, command in game.commands().items()
    }
    listed = (page(each.name) for each in ROOT.glob("docs/*.md"))
    assert set(re.findall(r"^\| `/(.+?)` \|", "".join(listed), re.MULTILINE)) >= real


def test_every_setting_is_listed_with_its_default():
    listed = dict(re.findall(r"^\| `(\w+)` \| (\w+) \|", page("commands.md"), re.MULTILINE))
    assert listed == {name: shown(Settings(), name) for name in Settings.__struct_fields__}


def test_every_dice_example_is_read():
    examples = re.findall(
        r"`(.+?)`", " ".join(re.findall(r"^\| (`.*d.*`) \|", page("input.md").split("### Comments")[0], re.M))
    )
    assert len(examples) > 10 and all(map(dice.rolls, examples))


@pytest.mark.parametrize(("name", "script"), [("crafting.md", craft_comparison), ("deadliness.md", deadliness)])
def test_computed_tables_are_current(name, script):
    assert script.table() in page(name)


def test_every_link_leads_somewhere():
    for source in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for file, anchor in re.findall(r'(?:\]\(|src=")([^#")]*)#?([^")]*)', source.read_text(encoding="utf-8")):
            target = source.parent / file if file else source
            assert target.exists(), f"{source.name}: {file}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
                assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings], anchor
