import re
import textwrap

import pytest

from bot.core.refusal import Refusal
from bot.importers.statblock import attack_lines, creature, stated_poison
from bot.model.defenses import Reduction, clauses
from bot.model.stats import ArmorClass
from bot.model.weapon import DamageDice
from bot.rules.stats import totals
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
    assert (read.name, read.max_hp, totals.of(read).fort, totals.of(read).init) == ("Bog Lurker", 61, 9, -1)
    assert read.defenses.reductions == (Reduction(5, (("cold iron",),)),)
    assert (read.levels.level, read.levels.stamina_ranks, read.unliving) == (7, 21, False)
    assert (totals.of(read).ref, totals.of(read).will) == (1, 5)


@pytest.mark.parametrize(
    ("hit_dice", "hp", "level", "stamina_ranks"),
    [("½ d8 (2 hp)", 2, 1, 0), ("4d8+19 plus 4d12+16 (79 hp)", 79, 8, 32), ("90d12+894 (1,479 hp)", 1_479, 90, 450)],
)
def test_unusual_hit_dice(hit_dice, hp, level, stamina_ranks):
    read = creature(BLOCKS["srd"].replace("7d8+30 (61 hp)", hit_dice).replace("Aberration", "Undead"))
    assert (read.max_hp, read.levels.level, read.levels.stamina_ranks, read.unliving) == (
        hp,
        level,
        stamina_ranks,
        True,
    )


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Fort +9 (+13 against poison), ", "", "the Fortitude save"),
        ("Initiative: –1", "", "the initiative"),
        ("7d8+30 (61 hp)", "many", "hit points"),
        (" (61 hp)", " (61/70 hp)", "hit points"),
        ("(61 hp)", "(61 hp)\t9d8+40 (80 hp)", "2 creatures"),
        ("Rating: 5", "Rating: 5\n" + BLOCKS["HD count"], "2 creatures"),
        ("Will +5", "Will +5\tFort +11, Ref +2, Will +5", "2 creatures"),
        ("61 hp", "61,000 hp", "outside the range"),
    ],
)
def test_what_is_missing_or_doubled_is_named(old, new, cause):
    with pytest.raises(Refusal, match=cause):
        creature(BLOCKS["srd"].replace(old, new))


@pytest.mark.parametrize(
    ("line", "stamina_ranks"), [("Female human wizard 7", 7), ("Male orc Barbarian 2/rogue 1", 24)]
)
def test_a_count_of_hit_dice_takes_its_sizes_from_the_class_line(line, stamina_ranks):
    assert creature(BLOCKS["HD count"].replace("CR 5", f"CR 5\n{line}")).levels.stamina_ranks == stamina_ranks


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
    assert (read.max_hp, totals.of(read).fort, read.defenses.reductions) == (61, 9, ())


@pytest.mark.parametrize(("typed", "name"), [("Cult Initiate", "Cult Initiate"), ("HELL'S HOUND", "Hell's Hound")])
def test_names_in_stat_blocks(typed, name):
    assert creature(BLOCKS["HD count"].replace("BOG LURKER", typed)).name == name


@pytest.mark.parametrize(
    "top",
    [
        "It rises from the mud, reeking of old eggs and of things far worse.\n-----\nBOG LURKER\tCR 5",
        "Here is a CR 5 monster of mine:\nBog Lurker CR –",
        "## 11. BOG LURKER — CR 5\n*A heap of weeds that has teeth.*",
        "# Bog Lurker\nA heap of weeds that has teeth.\n**Source** Fen Folio pg. 3\n**XP** 1,600",
        "Name: Bog Lurker\nMale lurker warblade 1",
        "Creatures of the Fen\n[b]Bog Lurker[/b]",
    ],
)
def test_the_name_among_descriptions_and_markup(top):
    assert creature(BLOCKS["HD count"].replace("BOG LURKER CR 5", top)).name == "Bog Lurker"


def test_a_description_is_not_taken_for_a_name():
    with pytest.raises(Refusal, match="a name"):
        creature(BLOCKS["HD count"].replace("BOG LURKER CR 5", "A heap of weeds that has teeth."))


FULL = {
    "srd": """Cinder Husk
Medium Undead (Fire)
Hit Dice: 4d12 (26 hp)
Initiative: +1
Armor Class: 15 (+1 Dex, +4 natural), touch 11, flat-footed 14
Base Attack/Grapple: +2/+4
Attack: Claw +4 melee (1d4+2) or dart +3 ranged (1d4+2)
Full Attack: 2 claws +4 melee (1d4+2) or dart +3 ranged (1d4+2)
Space/Reach: 5 ft./5 ft.
Special Attacks: Ferocity, poison
Special Qualities: Darkvision 60 ft., resistance to acid 5 and sonic 10, spell resistance 14
Saves: Fort +1, Ref +2 (+4 against traps), Will +4
Abilities: Str 14, Dex 12, Con —, Int 6, Wis 10, Cha 13
Feats: Power Attack, DiehardB
Challenge Rating: 3""",
    "later": """Cinder Husk CR 3
NE Medium undead (fire)
Init +1; Senses darkvision 60 ft.
AC 15, touch 11, flat-footed 14 (+1 Dex, +4 natural)
hp 26 (4 HD)
Fort +1, Ref +2, Will +4
Defensive Abilities ferocity; Resist acid 5, sonic 10; SR 14
Speed 30 ft.
Melee 2 claws +4 (1d4+2)
Ranged dart +3 (1d4+2)
TACTICS
Base Statistics When cold, its statistics are AC 13; Str 10, Dex 10, Con —, Int 6.
STATISTICS
Str 14, Dex 12, Con —, Int 6, Wis 10, Cha 13
Feats Diehard, Power Attack""",
}
ATTACKS = {
    "srd": (
        "Claw +4 melee (1d4+2) or dart +3 ranged (1d4+2)",
        "2 claws +4 melee (1d4+2) or dart +3 ranged (1d4+2)",
    ),
    "later": ("", "Melee 2 claws +4 (1d4+2) or Ranged dart +3 (1d4+2)"),
}


@pytest.mark.parametrize("paste", PASTES)
@pytest.mark.parametrize("layout", FULL)
def test_the_whole_sheet_with_what_its_type_grants(layout, paste):
    text = PASTES[paste](FULL[layout])
    read = creature(text)
    assert (read.name, totals.of(read).ref, totals.of(read).will, totals.of(read).ac) == (
        "Cinder Husk",
        2,
        4,
        ArmorClass(15, 11, 14),
    )
    assert [score for _, score in read.abilities] == [14, 12, None, 6, 10, 13]
    assert (read.defenses.resist, read.defenses.vulnerable) == ((("acid", 5), ("sonic", 10)), ("cold",))
    assert {"fire", "poison"} < set(read.defenses.immune) and read.defenses.healed_by == (("negative", 1),)
    assert set(read.defenses.traits) == {"ferocity", "diehard"} and read.defenses.spell_resistance == 14
    assert attack_lines(text) == ATTACKS[layout]


def test_missing_or_doubtful_figures_stay_unknown():
    read = creature(BLOCKS["srd"].replace("Ref +1", "Ref —").replace("Str 19", "Str 19/23"))
    assert (totals.of(read).ac, totals.of(read).ref, totals.of(read).will, "str" in dict(read.abilities)) == (
        None,
        None,
        5,
        False,
    )


@pytest.mark.parametrize(
    ("line", "paragraph", "applied", "note"),
    [
        (
            "regeneration 5",
            "Regeneration (Ex): Fire and acid deal normal damage to it.",
            ["regeneration 5 (fire, acid)"],
            "",
        ),
        (
            "regeneration 5",
            "Regeneration (Ex): It takes normal damage from good-aligned silvered weapons, and from spells or "
            "effects with the good descriptor.",
            ["regeneration 5 (good and silver)"],
            "",
        ),
        (
            "regeneration 5",
            "Regeneration (Ex): No form of attack deals lethal damage to it.",
            ["regeneration 5 (—)"],
            "",
        ),
        ("regeneration 5", "Regeneration (Ex): Fire and salt deal normal damage to it.", [], "regeneration 5"),
        ("regeneration 5", "", [], "regeneration 5"),
        ("fast healing 2", "Fast Healing (Ex): It heals only if it is wet.", [], "only if it is wet"),
        ("DR five/cold iron", "", [], "five/cold iron"),
        ("DR 15/&#151;", "", ["DR 15/—"], ""),
        ("DR 20/epic, 20/good", "", ["DR 20/epic", "DR 20/good"], ""),
        ("DR 5/magic and 2/— DR 9/good", "", ["DR 5/magic", "DR 2/—", "DR 9/good"], ""),
        ("DR 4/ Immune charm;", "", ["DR 4/—", "immune charm"], ""),
        ("**DR** 5/_[[rules/Silver|silver]]_", "", ["DR 5/silver"], ""),
    ],
)
def test_a_defence_is_applied_or_named(line, paragraph, applied, note):
    read = creature(BLOCKS["srd"].replace("Damage reduction 5/cold iron", line) + f"\n{paragraph}").defenses
    assert clauses(read) == applied and note in "".join(read.unapplied) and bool(note) == bool(read.unapplied)


def test_a_blocks_poison():
    two_stages = "Poison (Ex): Injury, Fortitude DC 14, initial damage 1d6 Con, secondary damage 2d6 Con. It stings."
    for text in (two_stages, "Melee bite +4 (1d6 plus poison (DC 14, 1d6 Con/2d6 Con))"):
        read = stated_poison(text)
        assert (read.dc, read.secondary.parts) == (14, (DamageDice(2, 6, 0, "con"),))
    assert stated_poison("Poison (Ex) Sting—injury; save Fort DC 13; frequency 1/round; effect 1d2 Dex") is None
    assert stated_poison(BLOCKS["srd"]) is None


RUN_IN = (
    "Bog Lurkers (2): Male lurker Ftr2; CR 5; Large aberration; HD 5d8+20 plus 2d10+8; hp 61 each; Init –1; "
    "Spd 20 ft.; AC 16, touch 8, flat-footed 16; Base Atk +5; Grp +13; Atk +8 melee (1d6+4, claw); "
    "Full Atk +8 melee (1d6+4, 2 claws) or +4 ranged (1d8+4/x3, longbow [+4 Str]); SA ferocity; DR 5/cold iron; "
    "SQ evasion; AL N; SV Fort +9, Ref +1, Will +5; Str 19, Dex 8, Con 18, Int 4, Wis 11, Cha 6."
)


@pytest.mark.parametrize("paste", [*PASTES.values(), str.lower, str.upper, lambda text: f"They doze; hush.\n{text}"])
def test_the_run_in_layout(paste):
    read = creature(paste(RUN_IN))
    assert (read.name.title(), read.max_hp, totals.of(read).fort, totals.of(read).will, totals.of(read).init) == (
        "Bog Lurkers",
        61,
        9,
        5,
        -1,
    )
    assert (read.levels.level, read.levels.stamina_ranks, totals.of(read).ac) == (7, 23, ArmorClass(16, 8, 16))
    assert clauses(read.defenses) == ["DR 5/cold iron", "evasion", "ferocity"]
    claws, bow = (weapon.routine[0] for weapon in read.weapons)
    assert (claws.count, claws.bonuses, bow.bonuses, bow.ranged, bow.multiplier) == (2, (8,), (4,), True, 3)


@pytest.mark.parametrize(
    ("hit_dice", "hp", "is_average"),
    [
        ("7d8+30", 61, True),
        ("2d8-1 plus 3d10+3", 27, True),
        ("1/2 d8", 2, True),
        ("7d8+30 (70)", 70, False),
        ("7d8+30\nHit Points: 70", 70, False),
    ],
)
def test_hit_dice_give_their_average_only_where_no_hit_points_are_stated(hit_dice, hp, is_average):
    read = creature(BLOCKS["srd"].replace("7d8+30 (61 hp)", hit_dice))
    assert (read.max_hp, "average" in "".join(read.defenses.unapplied)) == (hp, is_average)


def test_an_unread_attack_is_named_briefly():
    assert creature(BLOCKS["srd"].replace("(1d6+4)", "(1d6+)")).defenses.unapplied == ("attack not read: 2 claws",)


def test_older_hero_lab_counts_an_attack_twice():
    [[slam]] = (
        w.routine for w in creature(BLOCKS["HD count"] + "\nMelee Slam x2 (Mound) +11 x2 (2d6+5/20/x2)").weapons
    )
    assert (slam.count, slam.bonuses, slam.multiplier) == (2, (11,), 2)


@pytest.mark.parametrize(
    ("rider", "elsewhere", "levels"),
    [
        ("energy drain", "Special Attacks: dominate (DC 22), energy drain (2 levels, DC 22)", 2),
        ("energy drain", "Energy Drain (Su): Living creatures hit by its claws gain one negative level. DC 14.", 1),
        ("energy drain (1 level, DC 14)", "", 1),
        ("energy drain", "Special Attacks: energy drain", None),
        ("energy drain", "Energy Drain (Su): Those hit gain 1d4 negative levels.", None),
        ("energy drain", "Energy Drain (Su): Those hit gain two negative levels if they fail a save.", None),
    ],
)
def test_energy_drain_takes_the_figure_that_the_block_gives_and_no_other(rider, elsewhere, levels):
    [claw] = creature(BLOCKS["srd"].replace("(1d6+4)", f"(1d6+4 plus {rider})") + f"\n{elsewhere}").weapons[0].routine
    drained = (DamageDice(bonus=levels, kind="negative levels"),) if levels else ()
    assert (claw.extra, claw.riders) == (drained, () if levels else ("energy drain",))
