"""Command definitions, and every card at its largest. The harness holds each card to Discord's sizes."""

import pkgutil
import re
from importlib import import_module

import pytest

import cogs
from bot.core import limits
from bot.core.value import replace
from bot.model.effect import Effect
from bot.model.item import Item
from bot.model.job import Job, Made
from bot.model.settings import Settings, System
from bot.model.stats import Bonus, Stat
from bot.model.table import Table
from bot.parse.levels import levels
from bot.rules.crafting import plans
from bot.rules.crafting.orders import Category, Equipment, Order
from bot.runtime.client import COGS
from bot.store import archive
from bot.views.table import manual
from tests.support import tables

TEXT_OPTIONS_WITHOUT_SUGGESTIONS = {
    "name",
    "levels",
    "gold",
    "amount",
    "dice",
    "price",
    "reason",
    "action",
    "save",
    "ac",
    "abilities",
    "defenses",
    "extra",
    "d20",
    "line",
    "modifiers",
    "which",
}
TEXT_OPTIONS_WITHOUT_SUGGESTIONS |= {"skills", "feats", "gear", "alignment"}


def test_every_cog_is_loaded():
    modules = (each.name for each in pkgutil.walk_packages(cogs.__path__, "cogs."))
    assert {name for name in modules if hasattr(import_module(name), "setup")} == set(COGS)


def size_of(node):
    options, choices = node.get("options", []), node.get("choices", [])
    assert re.fullmatch(r"[a-z0-9_-]{1,32}", node["name"]) and 1 < len(node["description"]) <= 100, node
    assert len(options) <= 25 >= len(choices) and not node["description"].endswith("…"), node
    required = [option.get("required", False) for option in options]
    assert required == sorted(required, reverse=True)
    if node["type"] == 4 and not choices:
        assert "min_value" in node and "max_value" in node, node
    if node["type"] == 3 and node["name"] not in TEXT_OPTIONS_WITHOUT_SUGGESTIONS:
        assert bool(choices) != node.get("autocomplete", False), node
    own = len(node["name"] + node["description"]) + sum(len(f"{c['name']}{c['value']}") for c in choices)
    return own + sum(map(size_of, options))


async def test_every_command_definition(game):
    definitions = [command.to_dict(game.bot.tree) for command in game.bot.tree.get_commands()]
    assert len(definitions) <= 100
    for definition in definitions:
        assert size_of(definition) <= 8_000
        assert definition["contexts"] == [0] and definition["default_member_permissions"] is None
    assert game.bot.intents.value == 1


async def test_the_manual_and_the_settings_cards(game):
    assert "/forget-me" in await game.stranger("help")
    for topic in manual.TOPICS:
        assert "[H] the house rule" in await game.stranger("rules", topic=topic)
    for group, setting in [("injury", "system fortitude"), ("trauma", "base_dc 10"), ("craft", "week_days 7")]:
        assert setting in (await game.stranger(f"gm {group}")).text.replace("`", "")


def long_name(number, filler):
    """As long as a name can be, in characters that double when escaped or counted in UTF-16."""
    return f"{number:03}{filler * 47}"


def crowded_table(system, filler):
    settings = Settings(system=system, stamina=True, hide_npc_stats=False)
    item = Equipment(long_name(0, filler), Category.SIMPLE_WEAPON, limits.COPPER)
    plan = plans.plan(settings, item, Order(masterwork=True, quantity=100))
    crowd = [
        tables.hero(
            fort=100,
            id=n,
            name=long_name(n, filler),
            max_hp=10_000,
            levels=levels("200d12"),
            owner=10**18 + n,
            active=True,
        )
        for n in range(1, limits.CHARACTERS + 1)
    ]
    effects = tuple(
        Effect(name=long_name(n, filler), modifiers=(Bonus(Stat.FORT, -1),), rounds=limits.ROUNDS)
        for n in range(limits.EFFECTS - 1)
    )
    made = tuple(Made(long_name(n, filler), 10_000) for n in range(limits.FINISHED_ITEMS))
    crowd = [replace(each, jobs=(Job(id=1_000 + each.id, plan=plan, bonus=5),), effects=effects[:3]) for each in crowd]
    jobs = tuple(Job(id=2_000 + n, plan=plan, bonus=5) for n in range(limits.JOBS))
    crowd[0] = replace(crowd[0], jobs=jobs, made=made, effects=effects)
    return Table(settings=settings, characters=tuple(crowd), next_id=3_000)


@pytest.mark.parametrize(("system", "filler"), list(zip(System, "*𝔊_", strict=True)))
async def test_every_card_of_the_largest_table(game, system, filler):
    game.roll_freely()
    gm, first = game.gm, long_name(1, filler)
    await gm("gm restore", file=("table.json", archive.write(game.guild.id, crowded_table(system, filler), [])[0]))
    assert len(await gm.pages(await gm("party"))) > 1
    await gm("character show", character=first)
    await gm.pages(await gm("craft list", character=first))
    await gm("craft list")
    await gm("odds damage", target=first, amount="1" + "+1" * 240)
    await gm("combat start")
    await gm.pages(await gm("combat show"))
    await gm("effect add", target="party", name=filler * 50, rounds=1)
    await gm("damage", target="party", amount="20#50d2-74", source=filler * 50, flat_footed=True)
    await gm("heal", target="party", amount="20#50d10")
    await gm("combat end")
    await gm("undo")
    await gm("gm table", who_rolls="players")
    await gm("damage", target="party", amount="10000; 9")
    await gm("party")
    await gm.tries("rest", length="night")
    await gm("undo")
    await gm("gm table", who_rolls="bot")
    await gm("damage", target="party", amount="10000; 10000", source=filler * 50, flat_footed=True)
    for command in ("graveyard", "log", "undo"):
        await gm(command)
    assert len(await gm.suggestions("craft move", "job")) == 25


async def long_downtime(game, crafters):
    game.roll_freely()
    table = crowded_table(System.FORTITUDE, "*")
    file = archive.write(game.guild.id, replace(table, characters=table.characters[:crafters]), [])[0]
    await game.gm("gm restore", file=("table.json", file))
    return await game.gm("downtime", days=limits.DAYS)


async def test_the_largest_downtime_fits(game):
    assert "Page 2" in await game.gm.press(await long_downtime(game, limits.CHARACTERS), "Next page")


async def test_every_page_of_a_long_downtime_can_be_read(game):
    book = await game.gm.pages(await long_downtime(game, 20))
    assert len(book) > 5 and sum(page.text.count("works 365 days") for page in book) == 20


async def test_the_largest_hoard_pack_ledger_and_quote(game):
    gm, first, second = game.gm, long_name(1, "*"), long_name(2, "*")
    table = crowded_table(System.FORTITUDE, "*")
    pack = tuple(
        Item(f"{n:03}".ljust(limits.ITEM_NAME_LENGTH, "𝔊*"[n % 2]), limits.STACK, limits.COPPER)
        for n in range(limits.ITEMS)
    )
    rich, *rest = (replace(each, jobs=(), effects=()) for each in table.characters)
    table = replace(table, characters=(replace(rich, items=pack), *rest[:39]))
    await gm("gm restore", file=("table.json", archive.write(game.guild.id, table, [])[0]))
    reason = "*" * limits.REASON_LENGTH
    assert len(await gm.pages(await gm("gold gain", amount="1,000,000,000", to="party", reason=reason))) > 1
    await gm("gold pay", amount="all", character=first, to="party", reason=reason)
    ledger = await gm.pages(await gm("gold ledger", character=first))
    assert sum(page.text.count("→") for page in ledger) == 40
    items = await gm.pages(await gm("item list", character=first))
    assert sum(page.text.count("×1,000,000") for page in items) == limits.ITEMS
    assert "no room" in await gm.refused("item add", item="dagger", character=first)
    assert "no room" in await gm.refused("craft start", item="dagger", character=first)
    await gm("item give", item=pack[0].item, count=limits.STACK, character=first, to=second)
    assert "limit" in await gm.refused("item sell", item=pack[1].item, character=first, count=3)

    own = {"item": "*" * 50, "trade": "_" * 50, "category": "full plate", "material": "adamantine", "dc": 30}
    quote = await gm("craft quote", **own, price="1", bonus=30, character=second, helper=first, helper_bonus=1)
    await gm.press(quote, next(iter(quote.buttons)))
    quote = await gm("enchant quote", item="𝔊" * limits.ITEM_NAME_LENGTH, price="1,000,000", character=second)
    await gm.press(quote, next(iter(quote.buttons)))
    for command in ("log", "undo"):
        await gm(command)
