"""The manual against the bot that it describes."""

import asyncio
import os
import re
import sys
from pathlib import Path

import pytest

from bot.parse import defenses, dice, levels, money
from bot.rules.magic import defining
from bot.runtime.demo_typing import read_command
from scripts import command_reference, craft_comparison, deadliness

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
# A comment gives the faces that the dice will show. In the block, an indented line is part of the last answer.
EXAMPLE = re.compile(r"<!-- dice:([\d ]*)-->\n```text\n(.*?)```", re.DOTALL)


def read(path):
    return path.read_text(encoding="utf-8")


def page(name):
    return read(ROOT / "docs" / name)


def examples_in(heading, lines):
    """What stands in backticks on those lines of one section of the reference."""
    section = page("reference.md").split(f"## {heading}\n")[1].split("\n#")[0]
    found = re.findall(r"`(.+?)`", " ".join(re.findall(lines, section, re.MULTILINE)))
    assert len(found) >= 3
    return found


async def run_as_host(game, line):
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", *line.split()[1:]),
        cwd=game.path.parent,
        env=os.environ | {"DATABASE_PATH": str(game.path), "PYTHONPATH": str(ROOT)},
        stdout=asyncio.subprocess.PIPE,
    )
    printed, _ = await process.communicate()
    assert process.returncode == 0
    return printed.decode()


@pytest.mark.parametrize(
    ("faces", "example"),
    [
        pytest.param(*found, id=f"{path.stem}-{number}")
        for path in PAGES
        for number, found in enumerate(EXAMPLE.findall(read(path)), 1)
    ],
)
async def test_a_worked_example_shows_what_its_page_says(game, faces, example):
    script, rolled = [int(each) for each in faces.split()], []

    def roll(sides):
        rolled.append(script[len(rolled)])
        assert rolled[-1] <= sides
        return rolled[-1]

    game.dice.roll = roll
    answer = None
    for line in example.splitlines():
        if line.startswith(" "):
            assert line.strip() in answer
            continue
        who, verb, what = re.fullmatch(r"(GM|Player|Host)(:| presses) (.+)", line).groups()
        member = game.gm if who == "GM" else game.player
        if who == "Host":
            answer = await run_as_host(game, what)
        elif verb == ":":
            name, options = read_command(what, game.bot.tree)
            answer = await member(name, **options)
        else:
            answer = await member.press(answer, what)
            assert not answer.refused, answer
    assert rolled == script


@pytest.mark.parametrize("name", ["players.md", "gm.md", "house-rules.md", "hosting.md"])
def test_each_guide_leads_with_an_example(name):
    assert EXAMPLE.search(page(name)).start() < 1_000


async def test_the_command_reference_is_current(game):
    """If this fails, run python -m scripts.command_reference"""
    assert page("commands.md") == command_reference.page(game.bot.tree)


async def test_every_command_and_option_that_a_page_names_is_real(game):
    commands = game.commands()
    for path in [each for each in PAGES if each.name != "commands.md"]:
        for line in re.findall(r"`(/(?!etc|data)[a-z][^`]*)`", read(path)):
            name = next((each for each in commands if f"{line} ".startswith(f"/{each} ")), None)
            assert name or any(each.startswith(f"{line[1:]} ") for each in commands), f"{path.name}: {line}"
            if name:
                read_command(line, game.bot.tree)


@pytest.mark.parametrize(
    ("heading", "lines", "parse"),
    [
        ("Dice", r"^\| (`.*?`) \|", dice.rolls),
        ("Defences", r"^- (.*)", defenses.defenses),
        ("Names, levels and money", r"^Levels are (.*?)\. ", levels.levels),
        ("Names, levels and money", r"^Money is (.*?), and", money.price),
    ],
)
def test_what_the_reference_says_to_type_is_read(heading, lines, parse):
    assert all(map(parse, examples_in(heading, lines)))


async def test_every_item_in_the_reference_has_a_price(game):
    await game.player.makes()
    for item in examples_in("Items", r"^\| (`.*?`) \|"):
        assert "worth" in await game.player("item add", item=item), item


async def test_the_reference_s_own_spell_can_be_defined(game):
    [line] = re.findall(r"`/spell define line:(.*)`", page("reference.md"))
    assert "Frost lance is added" in await game.gm("spell define", line=line)


@pytest.mark.parametrize(
    ("heading", "line"),
    [("Results", "{}"), ("Inside an effect's brackets", "[{}] 1 round")],
    ids=["results", "effects"],
)
def test_the_reference_s_words_can_be_used_in_a_new_spell(heading, line):
    for words in examples_in(heading, r"^\| (`.*?`) \|"):
        assert defining.read(f"Trial: wizard 3; {line.format(words.replace(': A', ': 1d6 fire'))}"), words


@pytest.mark.parametrize("script", [craft_comparison, deadliness])
def test_computed_tables_are_current(script):
    assert script.table() in page("house-rules.md")


def test_every_link_leads_somewhere():
    for source in [*PAGES, ROOT / "CHANGELOG.md"]:
        for file, anchor in re.findall(r'(?:\]\(|src=")([^#")]*)#?([^")]*)', read(source)):
            target = source.parent / file if file else source
            assert target.exists(), f"{source.name}: {file}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", read(target), re.MULTILINE)
                assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings], anchor


def test_every_page_that_the_code_names_exists():
    sources = [
        ROOT / ".env.example",
        *(each for top in ("bot", "cogs", "scripts") for each in ROOT.glob(f"{top}/**/*.py")),
    ]
    named = {name for source in sources for name in re.findall(r"docs/[\w-]+\.md", read(source))}
    assert named and [name for name in named if not (ROOT / name).exists()] == []
