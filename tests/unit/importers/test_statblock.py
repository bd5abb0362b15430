import re
import textwrap

import pytest

from bot.core.refusal import Refusal
from bot.importers.statblock import creature
from bot.model.defenses import Reduction
from tests.support.statblocks import BLOCKS

PASTES = {
    "clean": str,
    "Windows line ends": lambda text: text.replace("\n", "\r\n"),
    "tabs for colons": lambda text: text.replace(": ", "\t"),
    "one line": lambda text: text.replace("\n", " "),
    "narrow column": lambda text: "\n".join(textwrap.fill(line, 18) for line in text.splitlines()),
    "blank lines and hard spaces": lambda text: "\n" + text.replace("\n", " \n\n").replace(" ", "\u00a0"),
    "bold labels": lambda text: re.sub(r"(?m)^(Hit Dice:|Initiative:|Saves:|hp|Fort|Init\b)", r"**\1**", text),
}


@pytest.mark.parametrize("paste", PASTES)
@pytest.mark.parametrize("layout", BLOCKS)
def test_every_layout_however_it_was_wrapped(layout, paste):
    read = creature(PASTES[paste](BLOCKS[layout]))
    assert (read.name, read.max_hp, read.fort, read.init) == ("Bog Lurker", 61, 9, -1)
    assert read.defenses.reductions == (Reduction(5, (("cold iron",),)),)
    assert (read.levels.level, read.levels.ranks, read.unliving) == (7, 21, False)


@pytest.mark.parametrize(
    ("hit_dice", "hp", "level", "ranks"),
    [("½ d8 (2 hp)", 2, 1, 0), ("4d8+19 plus 4d12+16 (79 hp)", 79, 8, 32), ("90d12+894 (1,479 hp)", 1_479, 90, 450)],
)
def test_unusual_hit_dice(hit_dice, hp, level, ranks):
    read = creature(BLOCKS["srd"].replace("7d8+30 (61 hp)", hit_dice).replace("Aberration", "Undead"))
    assert (read.max_hp, read.levels.level, read.levels.ranks, read.unliving) == (hp, level, ranks, True)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Fort +9 (+13 against poison), ", "", "the Fortitude save"),
        ("Initiative: –1", "", "the initiative"),
        (" (61 hp)", "", "hit points"),
        ("(61 hp)", "(61 hp)\t9d8+40 (80 hp)", "2 creatures"),
        ("Rating: 5", "Rating: 5\n" + BLOCKS["HD count"], "2 creatures"),
        ("Will +5", "Will +5\tFort +11, Ref +2, Will +5", "2 creatures"),
        ("5/cold iron", "five/cold iron", "damage reduction"),
        ("61 hp", "61,000 hp", "outside the range"),
    ],
)
def test_what_is_missing_or_doubled_is_named(old, new, cause):
    with pytest.raises(Refusal, match=cause):
        creature(BLOCKS["srd"].replace(old, new))


@pytest.mark.parametrize(("line", "ranks"), [("Female human wizard 7", 7), ("Male orc Barbarian 2/rogue 1", 24)])
def test_a_count_of_hit_dice_takes_its_sizes_from_the_class_line(line, ranks):
    assert creature(BLOCKS["HD count"].replace("CR 5", f"CR 5\n{line}")).levels.ranks == ranks


@pytest.mark.parametrize(
    "written", ["DR 5", "DR (5/magic)", "_DR_ 5/—", "damage reduc-\ntion 5/good", "[DR](a/b) 5/evil"]
)
def test_damage_reduction_however_it_is_written(written):
    assert creature(BLOCKS["HD count"].replace("DR 5/cold iron", written)).defenses.reductions[0].amount == 5


@pytest.mark.parametrize(
    ("layout", "old", "new"),
    [
        ("HD count", "Will +5", "Will +5\nSpeed 20 ft.\nOnce a day it can gain DR 10/—"),
        ("HD count", "Will +5", "Will +5\nWhen not raging it has hp 47 (7 HD); Fort +7, Ref +1"),
        ("HD count", "Spot +4", "Spot +4\nAura despair (Fort –2), stoneskin (DR 10/adamantine)"),
        ("srd", "(1d6+4)", "(1d6+4)\nSpecial Attacks: Claws overcome damage reduction 10/magic"),
    ],
)
def test_figures_quoted_in_prose_are_not_the_creatures(layout, old, new):
    block = re.sub(r"(DR|Damage reduction) 5/cold iron", "", BLOCKS[layout])
    read = creature(block.replace(old, new))
    assert (read.max_hp, read.fort, read.defenses.reductions) == (61, 9, ())


@pytest.mark.parametrize(("typed", "name"), [("Cult Initiate", "Cult Initiate"), ("HELL'S HOUND", "Hell's Hound")])
def test_names_in_stat_blocks(typed, name):
    assert creature(BLOCKS["HD count"].replace("BOG LURKER", typed)).name == name
