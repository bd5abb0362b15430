"""Powers whose figures a pasted block gives in a paragraph, or in brackets."""

import pytest

from bot.importers.statblock import creature
from bot.rules.powers.monsters import innate
from tests.support.statblocks import BLOCKS

BLOCK = BLOCKS["srd"].replace("Full Attack", "Base Attack/Grapple: +5/+13\nFull Attack")
SWALLOWS = (
    "Swallow Whole (Ex): It swallows a held foe of up to two sizes smaller. Inside, they take 2d6+4 points of crushing "
    "damage and 4 points of acid damage. They can cut a way out with 20 points of damage to the gullet (AC 14)."
)


@pytest.mark.parametrize(
    ("said", "swallow", "gizzard"),
    [
        (SWALLOWS, "@swallow($size-2, 2d6+4 bludgeoning; 4 acid)", ["20 14"]),
        (SWALLOWS.partition(" They can")[0], "@swallow($size-2, 2d6+4 bludgeoning; 4 acid)", []),
        ("Special Attacks: swallow whole (3d6+9 plus 2d6 acid, AC 17, hp 12)",
         "@swallow($size-1, 3d6+9 bludgeoning; 2d6 acid)", ["12 17"]),
    ],
)  # fmt: skip
def test_a_swallower_has_the_way_out_that_its_block_gives(said, swallow, gizzard):
    sheet = creature(f"{BLOCK}\n{said}")
    [power] = innate.of(sheet, "held")
    assert (power.does, [each.does for each in innate.of(sheet, "gizzard")]) == (swallow, gizzard)
    assert bool(power.left) != bool(gizzard)


def test_fast_healing_with_a_condition_is_a_power_to_switch_on():
    block = BLOCK.replace("darkvision", "fast healing 3, darkvision")
    sheet = creature(f"{block}\nFast Healing (Ex): A bog lurker heals only if it lies in mud.")
    [power] = innate.of(sheet, "use")
    assert (sheet.defenses.fast_healing, power.does) == (0, "@fast healing(3)") and "in mud" in power.left


def test_blindsight_is_read_from_the_qualities():
    assert innate.of(creature(BLOCK.replace("darkvision", "blindsight")), "sees")
    assert not innate.of(creature(BLOCK.replace("darkvision", "blindsense")), "sees")
