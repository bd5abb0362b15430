"""Random treasure, against the SRD's own averages."""

from statistics import mean

import pytest

from bot.app.seeded_dice import SeededDice
from bot.core.refusal import Refusal
from bot.model.item import Item
from bot.rules.treasure import hoards, random_arms
from bot.srd import prices
from bot.srd.treasure_tables import tables
from tests.support.harness import LoadedDice
from tests.support.tables import playing

AVERAGES = {"gem": 275, "art": 1_100, "mundane": 350, "minor": 1_000, "medium": 10_000, "major": 40_000}
PER_ENCOUNTER = {1: 300, 3: 900, 5: 1_600, 10: 5_800, 15: 22_000, 20: 80_000}


def worth(stacks):
    return sum(each.price * each.count for each in stacks) / 100


@pytest.mark.parametrize(("level", "gold"), PER_ENCOUNTER.items())
def test_a_level_gives_the_srds_treasure_per_encounter(level, gold):
    dice, rolls = SeededDice(level), 3_000 if level < 10 else 500
    assert mean(hoards.roll(level, dice).worth for _ in range(rolls)) / 100 == pytest.approx(gold, rel=0.15)


@pytest.mark.parametrize(("table", "gold"), AVERAGES.items())
def test_each_kind_of_result_is_worth_the_srds_average(table, gold):
    dice = SeededDice(1)
    assert mean(worth(hoards.found_on(table, dice)) for _ in range(1_500)) == pytest.approx(gold, rel=0.15)


def test_scripted_dice_read_the_tables():
    # 2d8 × 10 gp; a gem of 4d4 gp; a minor item: a weapon, a special ability, +1, a longsword, flaming.
    hoard = hoards.roll(1, LoadedDice(53, 3, 4, 91, 1, 4, 1, 2, 3, 4, 96, 5, 91, 1, 1, 29, 18))
    assert (hoard.coins, hoard.coin, hoard.goods) == (70, "gp", (Item("Azurite", 1, 1_000),))
    assert hoard.items == (Item("+1 flaming longsword", 1, 831_500),)


def test_every_table_covers_the_die_and_names_only_what_is_listed():
    for name, rows in tables().items():
        assert [row.up_to for row in rows] == sorted({row.up_to for row in rows}) and rows[-1].up_to == 100
        of_parts = name in {"gem", "art", "bane", *random_arms.TABLES} or name.startswith("coins") or "ability" in name
        for text in (text for row in rows for text in row.alternatives if text):
            if text.startswith("@"):
                assert text[1:] in tables()
            elif not of_parts:
                assert prices.listed(text).price is not None, text


@pytest.mark.parametrize("table", sorted(random_arms.TABLES))
def test_rolled_arms_read_back_as_themselves(table):
    dice = SeededDice(2)
    for stack in (random_arms.roll(table, dice) for _ in range(100)):
        again = prices.listed(stack.item)
        assert (again.item, again.price) == (stack.item, stack.price)


def test_the_richest_hoard_goes_in_whole_and_once():
    hoard, play = hoards.roll(30, SeededDice(3)), playing()
    hoards.stow(play, hoard, 7)
    assert play.table.stash.gold / 100 + worth(play.table.stash.items) == pytest.approx(hoard.worth / 100)
    for stamp in range(8, 60):
        hoards.stow(play, hoards.Hoard(1, 1, "gp", (), ()), stamp)
    for stamp, cause in ((59, "already"), (7, "too old")):
        with pytest.raises(Refusal, match=cause):
            hoards.stow(play, hoard, stamp)
