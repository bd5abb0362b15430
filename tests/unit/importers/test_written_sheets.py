"""One rogue, as people write her. A figure is read rightly or named as unread, and never called missing."""

import json
import textwrap

import pytest

from bot.core.refusal import Refusal
from bot.importers import read_stat_block
from bot.importers.sheets import read
from bot.importers.statblock import creature
from bot.model.defenses import clauses
from bot.model.stats import ArmorClass
from bot.model.weapon_text import weapon_written
from bot.parse.skills import skill
from bot.rules.stats import totals

PLAIN = {
    "title": "Name: Mira\nClass: Rogue 5",
    "hp": "HP: 31",
    "ac": "AC 17, touch 12, flat-footed 15",
    "saves": "Fort +5, Ref +2, Will -1",
    "init": "Init +3",
    "scores": "Str 16, Dex 14, Con 12, Int 10, Wis 8, Cha 13",
    "attack": "Attack: Rapier +7 (1d6+3/18-20)",
    "skills": "Skills: Heal +4, Craft (weaponsmithing) +6",
    "gold": "Gold: 88 gp 5 sp",
}
MIRA = {
    "name": "Mira",
    "levels": "rogue 5",
    "max_hp": 31,
    "ac": ArmorClass(17, 12, 15),
    "fort": 5,
    "ref": 2,
    "will": -1,
    "init": 3,
    "abilities": [16, 14, 12, 10, 8, 13],
    "weapons": ["rapier +7 melee (1d6+3/18–20)"],
    "heal_skill": 4,
    "craft_bonuses": (("weaponsmithing", 6),),
    "gold": 8_850,
}
WAYS = {
    "title": [
        "[B][SIZE=+1]Mira[/SIZE][/B]\nHuman Rogue 5",
        '[center][color=#aa0000][font="Book Antiqua"]Mira[/font][/color][/center]\n[i]Level 5 Human Rogue[/i]',
        "[spoiler=My sheet][img]http://example.com/a.png[/img]\n[url=http://example.com/1]Mira[/url]\nRogue 5",
        '<h2 class="name">Mira</h2><p>5th-level human rogue</p>',
        "<span style='color:red'><b>Name:</b> Mira</span><br>Class: Rogue 5<br/>",
        "== Mira ==\n'''Class:''' [[Rogue]] 5",
        "{{Infobox character\n| name = Mira\n| class = Rogue 5\n}}",
        "```\n# __Mira__ (Rogue 5)",
        "**Mira** — Human Rogue 5",
        "```ansi\n\x1b[1;32mMira\x1b[0m\nRogue 5",
        "Mira | Human | Rogue 5",
        "=====\nMira\n=====\nClass: Rogue\nLv. 5",
        "Name: Mira   Player: Sam\nClass: Rogue   Level: 5   Race: Human",
        "Name: Mira\nRace: Human    Class: Rogue    Level: 5",
        "Name: Mira\nClass/Level: Rogue/5",
        "Name - Mira\nClass - Rogue 5",
        "Hey all, here is my character for Saturday.\n\nMira - Human Rogue 5",
        'name: "Mira"\nClass ..... Rogue 5',
        *("Name,Mira\nClass,Rogue 5", "Mira, Halfling Rogue Level 5"),
        "┌──────────┐\n│ Name: Mira │\n│ Class: Rogue 5 │\n└──────────┘",
        "> **Mira**\n> Elf rogue 5, CG, 13,400 xp",
        "Mira\nFemale Human Rogue 5; N; Age 23",
    ],
    "hp": [
        *("31 hp", "31HP", "31 hit points", "Hit Pts: 31", "H.P. 31", "HPs 31", "Health: 31/31", "HP - 31", "MaxHP=31"),
        *("Hit Dice: 5d6+5 (31 hp)", "HD 5d6+5 (hp 31)", "HP: 5d6+5 (31)", "HP: 5d6+5 = 31", "HP 31 (5d6+5)"),
        *("Hit Points (HP): 31", "Hit Points\n31", "HP (current/max): 12/31", "Max/Current HP: 31/12", "HP ..... 31"),
        *("HP: [s]26[/s] 31", "HP: ~~26~~ 31", "HP (current): 12\nHP (max): 31", "HP 31\nFamiliar: 15 hp"),
        *("HP 31\nToughness, +3 hp", "Speed 30 ft., 31 hp", "Current/Max HP 12 / 31", "HP 31 Speed 30"),
        *("12/31 hp", "HP: 12 / 31", "31/31 HP", "HP -2/31", "12 of 31 hit points", "HP: 12 out of 31"),
        *("HP 12 (max 31)", "HP: 12 (31 max)", "HP 12, max 31", "HP: 12 current / 31 total", "HP 12 (of 31)"),
        *("5d6+5 (31 hp)", "HP (max): 12 (31)", "HP (current): 31 (12)", "HP 31\nFamiliar: 4/15 hp"),
        *("Wounds/HP: 5/31", "HP/Wounds: 31/5", "Damage / Hit Points: 40 / 31", "HP/Nonlethal/Temp 31/4/5"),
        *("HP: 31 + 5 temp", "HP 31+5 temporary hp", "31 hp + 5 temp hp", "HP 36 (31 + 5 temp)", "HP 31 (+5 temp)"),
        *("HP 12/31 plus 5 THP", "hp:\n  max: 31\n  current: 9", "(Rogue) - 31 HP - Init +3"),
        "HP: 27/31 (-4 from a goblin)",
    ],
    "ac": [
        *("AC 17, 12 touch, 15 flat-footed", "17 AC, 12 touch, 15 flat-footed", "17 AC 12 Touch 15 FF"),
        *("AC 17 (12 touch, 15 flat-footed)", "AC: 17 [touch 12, flatfooted 15]", "AC 17 (T 12, FF 15)"),
        *("AC 17 (15 flat footed / 12 touch)", "AC: 17 / 12 touch / 15 flat", "AC 17 T 12 FF 15"),
        *("AC/Touch/FF: 17/12/15", "AC / Flat-Footed / Touch 17 / 15 / 12", "AC (normal/touch/flat-footed): 17/12/15"),
        *("AC 17/15/12 (normal/flat-footed/touch)", "AC: 17, Touch/Flat-footed: 12/15", "AC 17 (touch/ff 12/15)"),
        *("A.C. 17 · Touch AC 12 · Flat-footed AC 15", "Armour Class - 17\nTouch - 12\nFlat-Footed - 15"),
        *("AC 17 (+5 armor, +2 Dex), 12 touch, 15 flat-footed", "AC  Touch  FF\n17  12     15"),
        *("AC 17 (+5 armor, +2 Dex; touch 12, flat-footed 15)", ":shield: AC: 17 Touch: 12 FF: 15"),
        "AC: 10 + 5 armor + 2 Dex = 17\nAC Touch 12\nAC Flat-footed 15",
        "Base Armor Dex Total\nArmor: 10 +5 +2 17\nTouch: 12 Flatfooted: 15",
        *("AC (Touch/FF): 17 (12/15)", "AC (flat-footed, touch) 17 (15, 12)", "Armor Class [T/FF]: 17 [12/15]"),
        *("AC (touch): 17 (12), flat-footed 15", "17 AC (12 touch, 15 flat-footed)"),
        "AC: 10 + 2 Dex + 5 armor = 17\nTouch 12, FF 15",
        "AC 17 (21 w/ mage armor, 25 w/ shield)\nTouch 12, FF 15\nHeavy shield: AC +2, hp 20\nRing: AC +1",
        *("AC/Touch/Flat-footed/CMD: 17/12/15/18", "AC 17, TAC 12, FFAC 15"),
        *("AC: 17\nAC (touch): 12\nAC (flat-footed): 15", "17 AC | 12 Touch AC | 15 Flat-footed AC"),
    ],
    "saves": [
        *("Fort/Ref/Will +5/+2/-1", "Will/Fort/Ref: −1/+5/+2", "Saves (F/R/W): +5 / +2 / -1", "F/R/W 5/2/-1"),
        *("Fort, Ref, Will: +5, +2, -1", "Fort | Ref | Will: +5 | +2 | -1", "Fort-Ref-Will: +5 +2 -1"),
        *("Saves: +5/+2/-1 (Fort/Ref/Will)", "+2/+5/-1 Ref/Fort/Will", "Saves Fort\\Ref\\Will = +5\\+2\\-1"),
        *("+5 Fort, +2 Ref, -1 Will", "Saves: +5 Fort +2 Ref -1 Will", "+5 Fort / +2 Ref / -1 Will"),
        *("Saves: F +5, R +2, W -1", "Saves: +5/+2/-1", "FORT REF WILL\n+5 +2 -1", "Fort\n+5\nRef\n+2\nWill\n-1"),
        *("Fortitude Save: +5\nReflex Save: +2\nWillpower Save: -1", "Fort. +5 Ref. +2 Will. -1"),
        *("Fortitude (Con): +5\nReflexes (Dex): +2\nWill Power (Wis): -1", "Fort +5 - Ref +2 - Will -1"),
        *("Fort - +5\nRef - +2\nWill - -1", "Fort + 5, Ref + 2, Will - 1", "Fort/Ref/Will saves: +5/+2/-1"),
        "[list][*][b]Fort[/b] +5[*][b]Ref[/b] +2[*][b]Will[/b] -1[/list]",
        "[table][tr][td]Fort[/td][td]Ref[/td][td]Will[/td][/tr]\n[tr][td]+5[/td][td]+2[/td][td]-1[/td][/tr][/table]",
        "<table>\n<tr>\n<th>Fort</th>\n<th>Ref</th>\n<th>Will</th>\n</tr>\n"
        "<tr>\n<td>+5</td>\n<td>+2</td>\n<td>&minus;1</td>\n</tr>\n</table>",
        '{| class="wikitable"\n! Fort !! Ref !! Will\n|-\n| +5 || +2 || -1\n|}',
        *(
            "Fort: +5 Ref: +2 Will: -1",
            "Fort=+5 Ref=+2 Will=-1",
            "Saves +5 Fort, +2 Ref, -1 Will",
            "Fort,Ref,Will 5,2,-1",
        ),
        *("Fort; Ref; Will: +5; +2; -1", "Fort, Ref and Will: +5, +2 and -1", "Will/Ref/Fort = -1 - 2 - 5"),
        *("❤️ Fort +5 • Ref +2 • Will -1", "Fort: 4 base + 1 Con = +5\nRef +2 [0 base + 2 Dex]\nWill -1"),
        "      Base  Mod  Misc  Total\nFort:    4   +1    +0     +5\nRef:  0  +2  +0  +2\nWill:  0  -1  +0  -1",
        *("Fort (Ref/Will): +5 (+2/-1)", "F +5 R +2 W -1", "> - Saving Throws Fort +5, Ref +2, Will -1"),
        "Fort: + 5 = 5 [base]\nRef +2 (base) +2 vs traps\nWill\tTotal -1\tBase 0\tWis -1",
        "Fort +5, Ref +2, Will -1\nBlack bear form\nFort +7, Ref +3, Will +9\n",
        "Fort +5, Ref +2, Will -1\nNext level: Fort +6, Ref +3, Will +0",
        "Fort +5, Ref +2, Will -1\nAnimal Companion\nName: Fang\nHP 26\nFort +6 Ref +7 Will +2\n",
        "Save Total Base Ability\nFort +5 +4 +1\nRef +2 +0 +2\nWill -1 +0 -1",
        "Fort +5, Ref +2, Will -1\n\nFamiliar\nHP 15, AC 16, Fort +2\n",
        *("For/Ref/Wil: +5 (+7 vs poison)/+2/-1", "Fort +5\nReflex & Will: +2 & -1", "Fort+5Ref+2Will-1"),
        "Fort +5\nReflex Save: base +0, Dex +2, total +2\nWill -1",
        "Fort +5, Ref +2, Will -1\nFamiliar: Toad, HP 15, AC 16, Fort +2, Ref +3, Will +7",
        "Pony (mount): hp 11, AC 13, Fort +4, Ref +4, Will +0\nFort +5, Ref +2, Will -1",
        "Familiar: Toad\nFort +5, Ref +2, Will -1",
        "Raging: HP 41, AC 15, Fort +7, Ref +2, Will +1\nNormal: Fort +5, Ref +2, Will -1",
        "Fort +5, Ref +2, Will -1\nRage: 1/day",
        "Base saves: Fort +1, Ref +4, Will +1\nFort +5, Ref +2, Will -1",
        "Fort +5, Ref +2, Will -1\nRage: +2 Will, -2 AC\n- +2 Fort",
    ],
    "init": [
        "+3 Init",
        "Init. +3",
        "Initiative Bonus: +3 (+2 Dex, +1 trait)",
        "Init/Speed: +3/30",
        "Initiative: +3 = +2 Dex +1 trait",
        "INIT+3",
    ],
    "scores": [
        "16 Str, 14 Dex, 12 Con, 10 Int, 8 Wis, 13 Cha",
        "Stats: 16 STR 14 DEX 12 CON 10 INT 8 WIS 13 CHA",
        "Str/Dex/Con/Int/Wis/Cha: 16/14/12/10/8/13",
        "STR DEX CON INT WIS CHA\n16 (+3) 14 (+2) 12 (+1) 10 (+0) 8 (-1) 13 (+1)",
        "Str (mod): 16 (+3)\nDex (modifier) 14 (+2)\nCon 12, Int 10, Wis 8, Cha 13",
        "Str 12 (16 with belt)\nDex 14 (18 with cat's grace)\nCon 12 (+1 w/ amulet)\nInt 10, Wis 8, Cha 13",
        "Str Con Dex\n16 12 14\nInt Wis Cha\n10 8 13",
        "S 16 D 14 C 12 I 10 W 8 Ch 13\n",
        "Str - 16\nDex - 14\nCon - 12\nInt - 10\nWis - 8\nCha - 13",
        "Str +3 (16), Dex +2 (14), Con +1 (12), Int +0 (10), Wis -1 (8), Cha +1 (13)",
        "STR\n16\n+3\nDEX\n14\n+2\nCON\n12\n+1\nINT\n10\n+0\nWIS\n8\n-1\nCHA\n13\n+1",
        "Str 16 Dex 14 Con 12 Int 10 Wis 8 Cha 13\nRacial: +2 Dex, -2 Con",
    ],
    "attack": [
        "[b]Melee:[/b] [i]Rapier[/i] +7 (1d6+3/18-20)",
        "Weapon: +7 rapier (1d6+3, 18-20/x2)",
        *("+7 (1d6+3, Rapier)", "Attack: +7 (1d6+3/18-20, rapier)", "Melee +7 (rapier, 1d6+3, 18-20)"),
        *("Rapier (+7, 1d6+3)", "+7 rapier (1d6+3)", "+7 to hit with rapier, 1d6+3"),
        "Rapier +7 (1d6+3)\n+1 dagger (1d4+1)",
        *("Primary weapon: rapier, +7, 1d6+3", "Rapier:+7(1d6+3)", "Attack +7 rapier, damage 1d6+3"),
        *("1) Rapier: AB +7, Dmg 1d6+3", "Rapier: +7 (or +5 with Expertise), 1d6+3", "Init +3, rapier +7 (1d6+3)"),
        *("Rapier +7 (1d6+3)\nRapier (1d6)", "AC 17; Rapier +7 to hit, 1d6+3 dmg"),
        *(
            "Melee Attack: rapier +7 (1d6+3)",
            "Atk: +7 melee (1d6+3, rapier)",
            "Rapier — Atk +7 — Dmg 1d6+3",
        ),
        *("Weapon: Rapier\nAttack Bonus: +7\nDamage: 1d6+3\nCritical: 18-20/x2", "Rapier\nTo hit: 7\nDamage: 1d6+3"),
    ],
    "skills": [
        *("Heal +4, Craft(weaponsmithing) +6", "Skills: Heal+4,Craft(Weaponsmithing)+6", "Heal +4 Craft [weapons] +6"),
        *("Heal (Wis): +4\nCraft: Weaponsmithing +6", "Skills: +4 Heal, +6 Craft (weaponsmithing)"),
        *("Heal 5 (+4)\nCraft (weaponsmithing) 6 ranks (+6)", "Heal +4 (5 ranks)\nCraft - weaponsmith: 4 + 2 = 6"),
    ],
    "gold": [
        "Gold: 88 gp 5 sp\nAnimal companion - Wolf\nHP: 45 AC: 20\nFort +7 Ref +8 Will +3",
        *("88gp 5sp", "Money: 88gp, 5sp", "Wealth: 88.5gp", "Gear: rope (1 gp), torch, 88gp, 5sp", "88 gold, 5 silver"),
        *("GP: 88 SP: 5", "PP: 8\nGP: 8\nSP: 5\nCP: 0", "Gold: 88, Silver: 5", "GP | SP\n88 | 5", "Coins: 88GP 5SP"),
        *(
            "Longsword, 15 gp\nPurse: 88 gp and 5 sp",
            "Gold: 88gp\nSilver: 5sp",
            "Treasure: ring worth 50 gp, 88 gp, 5 sp",
        ),
    ],
}


def figures(record):
    return {name: getattr(record, name) for name in MIRA} | {
        "name": record.name.title(),
        "levels": record.levels and record.levels.text,
        "abilities": [score for _, score in record.abilities],
        "weapons": [weapon_written(each).lower() for each in record.weapons],
    }


def sheet(**parts):
    return "\n".join((PLAIN | parts).values())


@pytest.mark.parametrize(("part", "way"), [(part, way) for part in WAYS for way in WAYS[part]])
def test_each_way_to_write_a_part(part, way):
    for text in (sheet(**{part: way}), sheet(**{part: way}).upper().replace("\n", "\r\n").replace("&MINUS;", "-")):
        mira = read(text.encode())
        assert figures(mira) == MIRA and not mira.skipped


@pytest.mark.parametrize(
    ("part", "way"), [(part, way) for part in ("ac", "saves", "scores") for way in WAYS[part] if "\n" not in way]
)
def test_the_same_ways_in_a_monsters_stat_block(part, way):
    lines = PLAIN | {part: way}
    mira = creature(
        f"Mira\nMedium humanoid\nInit +3\n{lines['ac']}\nhp 31 (5d6+5)\n{lines['saves']}\n{lines['scores']}"
    )
    typed = totals.of(mira)
    assert (typed.ac, typed.fort, typed.ref, typed.will) == (MIRA["ac"], 5, 2, -1)
    assert [score for _, score in mira.abilities] == MIRA["abilities"]


@pytest.mark.parametrize(
    ("part", "way", "lost"),
    [
        ("hp", "Current HP: 12", ["max_hp"]),
        ("hp", "HP (current): 12", ["max_hp"]),
        ("hp", "HP (current) | Speed\n12 | 30", ["max_hp"]),
        ("hp", "Her familiar has 15 hp", ["max_hp"]),
        ("hp", "31\nHP\n30\nSpeed", ["max_hp"]),
        ("hp", "HP 36/31", ["max_hp"]),
        ("hp", "Hits: 31", ["max_hp"]),
        ("title", "Mira\nTiefling Warlock 4", ["levels"]),
        ("title", "Mira\nGestalt Fighter 5 // Rogue 5", ["levels"]),
        ("attack", "Smite: rapier +9 (1d6+7)", ["weapons"]),
        ("hp", "HP 36 (including 5 temp)", ["max_hp"]),
        ("hp", "Wounds/Current HP: 5/26", ["max_hp"]),
        ("attack", "Attack Bonus: +7\nRapier 1d6+3", ["weapons"]),
        ("attack", "Attack: +2 rapier +1, 1d6+3", ["weapons"]),
        ("ac", "AC (touch/ff): 17 (12)", ["ac"]),
        ("hp", "Toughness: +3 hp", ["max_hp"]),
        ("ac", "17 AC 12 touch 15", ["ac"]),
        ("ac", "AC/Touch/FF 17/12", ["ac"]),
        ("saves", "Fort +5\nRef, Will: +2, -1, +4", ["ref", "will"]),
        ("saves", "Fort +5\nRef/Will +2", ["ref", "will"]),
        ("saves", "Fort 5\nRef - 2\nWill - 1", ["ref", "will"]),
        ("saves", "Fort +5, Ref +2\nRage gives +4 Str, +2 Will", ["will"]),
        ("saves", "Fort +5\nTotals +2 Ref -1 Will", ["ref", "will"]),
        ("saves", "Fort +5\nRef 0 +2 +2\nWill 0 -1 -1", ["ref", "will"]),
        ("init", "Listen, Init: +6, +3", ["init"]),
        ("init", "Initiative is usually +3", ["init"]),
        ("scores", "Scores: 16, 14, 12, 10, 8, 13", ["abilities"]),
        ("scores", "Wild shape (black bear): Str 19, Dex 13, Con 15\nClaw +7 (1d4+4)", ["abilities"]),
        ("scores", "Animal Companion: Wolf\nStr 13, Dex 15, Con 15\nBite +3 (1d6+1)", ["abilities"]),
        ("scores", "While raging:\nStr 20, Con 16", ["abilities"]),
        ("attack", "She stabs at +7 for 1d6+3", ["weapons"]),
        ("skills", "Skill ranks: Heal 5, Craft (weaponsmithing) 6", ["heal_skill", "craft_bonuses"]),
        ("skills", "Heal +4, Craft +6", ["craft_bonuses"]),
        ("gold", "Longsword, 15 gp", ["gold"]),
        ("gold", "Gear: a ruby worth 50 gp", ["gold"]),
        ("title", "Mira\nFighter 3\nRogue 2", ["levels"]),
    ],
)
def test_what_is_unclear_is_named_and_not_taken(part, way, lost):
    mira = read(sheet(**{part: way}).encode())
    assert {name: figure or None for name, figure in figures(mira).items()} == MIRA | dict.fromkeys(lost)
    assert sorted({each.entry for each in mira.skipped}) == sorted(lost)


@pytest.mark.parametrize("part", [each for each in PLAIN if each not in ("title", "saves")])
def test_what_is_absent_is_not_called_unread(part):
    assert not read(sheet(**{part: ""}).encode()).skipped


def test_a_maximum_taken_from_a_bare_pair_is_said():
    assert read(sheet(hp="12/31 hp").encode()).notes == ("I took 12/31 hit points to mean a maximum of 31.",)
    assert not read(sheet(hp="HP 12 (max 31)").encode()).notes


def test_a_class_of_another_book_in_the_title_counts():
    assert read(sheet(title="Mira (Ranger 2 / Scout 3)").encode()).levels.text == "ranger 2 / scout 3"


def test_experience_after_another_box():
    assert read(sheet(gold="Alignment: CG    XP: 11,500 / 15,000").encode()).xp == 11_500


def test_a_bonus_for_each_of_several_attacks():
    [claws] = read(sheet(attack="Melee 2 claws +11 each (1d6+3)").encode()).weapons
    assert weapon_written(claws).lower() == "2 claws +11 melee (1d6+3)"


def test_a_sheet_on_one_line():
    mira = read(b"Mira, human rogue 5: 31 hp, AC 17 (12 touch, 15 flat-footed), +3 init, Fort/Ref/Will +5/+2/-1, 88gp")
    assert (mira.name, mira.levels.text, mira.max_hp, mira.ac) == ("Mira", "rogue 5", 31, MIRA["ac"])
    assert (mira.init, mira.fort, mira.ref, mira.will, mira.gold, mira.skipped) == (3, 5, 2, -1, 8_800, ())


def test_defences_on_lines_of_their_own():
    mira = read(sheet(gold="DR 5/magic\nResist fire 5\nEvasion, uncanny dodge\nResist energy\nNext: Diehard").encode())
    assert clauses(mira.defenses) == ["DR 5/magic", "resist fire 5", "evasion", "uncanny dodge"]


def test_hit_dice_listed_by_class_are_all_counted():
    block = "Aldric: Male Human Ftr4/Clr2; Medium Humanoid; CR 6; HD 4d10+8(Fighter) , 2d8+4(Cleric) ; hp 49; "
    block += "SV Fort +9, Ref +2, Will +6"
    assert read(block.encode()).levels.text == "fighter 4 / cleric 2"


def test_a_refusal_quotes_the_saves_that_it_could_not_read():
    with pytest.raises(Refusal, match="could not read “Fort/Ref/Will 5-2-1”"):
        read(sheet(saves="Fort/Ref/Will 5-2-1").encode())


PCGEN = (
    "Borin, Male Dwarf Cleric2 Fighter4 CR 6; Size: M Type HUMANOID; HD (2d8)+(4d10)+18; hp 55; "
    "Init +1 (+1 Dex, +0 Misc); Spd Walk 20'; AC 19 (flatfooted 18, touch 11), "
    "*Warhammer +1 +10/+5 0'/B (1d8+6 20/x3 Primary M ) or Crossbow (Light) +6 80'/P (1d8 19-20/x2 Carried M ) or ; "
    "SA: +2 racial bonus on saving throws against poison., Uncanny Dodge (Dex bonus to AC), Stability; "
    "Vision: Darkvision (60'), Normal AL: LG; Sv: Fort +10, Ref +2, Will +6; "
    "Str 16, Dex 12, Con 16, Int 10, Wis 14, Cha 8\n"
    "Skills and Feats: Craft (Armorsmithing) +7, Heal +6; Cleave, Power Attack\n"
    "Possessions: 1 Backpack, 88 Coin (Gold), 5 Coin (Silver), 1 Warhammer +1,\n"
    "Deity: None Domains: War(Free Martial Weapon Proficiency.)"
)


@pytest.mark.parametrize(
    "text",
    [
        *(PCGEN, PCGEN.replace("\n", " "), PCGEN.replace("; ", ";\n"), PCGEN.replace("Male ", ""), PCGEN.lower()),
        *(
            f"My cleric:\n{PCGEN}",
            PCGEN.replace("Borin", "<b>Borin</b>"),
            PCGEN.replace("Cleric2 Fighter4", "Clr2/Ftr4"),
        ),
    ],
)
def test_pcgens_run_on_block(text):
    borin = read(text.encode())
    assert (borin.name, borin.levels.text, borin.max_hp, borin.init) == ("Borin", "cleric 2 (War) / fighter 4", 55, 1)
    assert (borin.ac, borin.fort, borin.ref, borin.will) == (ArmorClass(19, 11, 18), 10, 2, 6)
    assert [weapon_written(each).lower() for each in borin.weapons] == [
        "+1 warhammer +10/+5 melee (1d8+6/×3)",
        "crossbow (light) +6 ranged (1d8/19–20)",
    ]
    assert (borin.heal_skill, borin.craft_bonuses, borin.gold) == (6, (("armorsmithing", 7),), 8_850)
    assert (clauses(borin.defenses), borin.skipped) == (["uncanny dodge"], ())
    assert creature(text).name == "Borin"
    assert [each.routine for each in creature(text).weapons] == [each.routine for each in borin.weapons]


def test_the_older_myth_weavers_templates_skills_feats_and_money():
    boxes = {"name": "Mira", "max_hp": "31", "fortitude_total": "5", "currency": "88gp 5sp", "feat_3": "Evasion (Ex)"}
    boxes |= {"skill_5_name": "Craft (alchemy)", "skill_5_skill_mod": "6"}
    boxes |= {"skill_12_name": "Heal", "skill_12_skill_mod": "0"}
    mira = read(json.dumps(boxes).encode())
    assert (mira.gold, mira.heal_skill, mira.craft_bonuses) == (8_850, 0, (("alchemy", 6),))
    assert clauses(mira.defenses) == ["evasion"]


@pytest.mark.parametrize("hide", ["Hide 5+3=8", "Hide: +5 +3 = +8", "Hide 8 = 5 + 3"])
def test_a_skill_with_its_working_is_read_as_its_total(hide):
    mira = read("\n".join((PLAIN | {"skills": f"Skills: {hide}, Spot +2"}).values()).encode())
    assert {skill.name: total for skill, total in mira.skills} == {"Hide": 8, "Spot": 2}


@pytest.mark.parametrize("hp", ["Wounds/HP: 5/31", "HP 31 + 5 temp", "HP 31\nNonlethal damage: 4"])
def test_wounds_that_are_left_behind_are_mentioned(hp):
    assert "Wounds and temporary hit points are not taken" in read(sheet(hp=hp).encode()).notes[0]


@pytest.mark.parametrize(
    ("line", "written"),
    [
        ("Attacks: +5 heavy mace +1, 1d8+2 damage", "+1 heavy mace +5 melee (1d8+2)"),
        ("Attack: +11/+6 longsword +2 (1d8+5)", "+2 longsword +11/+6 melee (1d8+5/19–20)"),
        ("Attack: +2 dagger +1 melee (1d4)", "+2 dagger +1 melee (1d4/19–20)"),
        ("Light crossbow: +6 to hit, 1d8, 19-20/x2, 80ft", "light crossbow +6 ranged (1d8/19–20)"),
        ("Longbow +10 (1d8/x3, range 100 ft.)", "longbow +10 ranged (1d8/×3)"),
        ("Greataxe (Power Attack -1): +3 (1d12+6)", "greataxe (power attack -1) +3 melee (1d12+6/×3)"),
        ("Rapid Shot: +8/+8 (1d8/x3)", "rapid shot +8/+8 ranged (1d8/×3)"),
    ],
)
def test_other_attacks(line, written):
    assert figures(read(sheet(attack=line).encode()))["weapons"] == [written]


@pytest.mark.parametrize(
    "title",
    [
        *("Mira\nFemale Halfling Rogue 5, CG", "Mira\nFemale CG Lightfoot Halfling Rogue, Level 5"),
        *("Mira - Halfling Rogue 5 (chaotic good)", "Mira | Halfling Rogue 5 | CG"),
        "{{NPC\n|name=Mira\n|race=Halfling\n|class=Rogue 5\n|alignment=CG\n}}",
    ],
)
def test_race_and_alignment_beside_the_class(title):
    mira = read(sheet(title=title).encode())
    assert (mira.race, mira.alignment, mira.levels.text) == ("halfling", "CG", "rogue 5")


@pytest.mark.parametrize(
    "lists",
    [
        "Skills: Hide +9 | Spot +4\nFeats: Dodge^B | Mobility | (see below)\nGear: dagger | rope, 50 ft",
        "Skills (ranks/total): Hide 7/+9, Spot 5/+4\nFeats\n1st: Dodge\nHuman: Mobility\n"
        "Carrying: a dagger, 50' hemp rope",
        "[spoiler=Skills]Hide +9 Spot +4[/spoiler]\n[spoiler=Feats]\nDodge\nMobility\n[/spoiler]\n"
        "[spoiler=Gear]\nDagger\nRope (50 ft)[/spoiler]",
        "Skills  Ranks Mod Total\nHide  7 +2 +9\nSpot  5 -1 +4\n\nFeats: Level 1: Dodge, Level 3: Mobility\n"
        "Equipment:   Cost  Weight\nDagger  2gp  1lb\nHempen rope  1gp  10lb",
        "| Skills | Hide +9, Spot +4 |\n| Feats | Dodge, Mobility |\n"
        "Possessions combat gear plus dagger with 50 ft. of rope",
    ],
)
def test_skills_feats_and_gear(lists):
    mira = read(sheet(skills=lists).encode())
    assert [(each.name, total) for each, total in mira.skills] == [("Hide", 9), ("Spot", 4)]
    assert [each.name for each in mira.feats] == ["Dodge", "Mobility"]
    assert [each.label for each in mira.items] == ["Dagger", "Hempen rope (50 ft.)"] and not mira.skipped


def test_a_skill_whose_figures_are_unclear_is_named():
    [skipped] = read(sheet(skills="Skills: Hide +9, Spot 4 5 1").encode()).skipped
    assert (skipped.what, skipped.why) == ("“Spot”", "not one clear number")


OGRE = (
    "Grum, ogre barbarian 4\nCE Large giant\nHit Dice: 4d8+19 plus 4d12+16 (79 hp)\nInitiative: +4\n{}\n"
    "Saves: Fort +12, Ref +2, Will +2\nAbilities: Str 26, Dex 11, Con 18, Int 8, Wis 10, Cha 4\n"
    "Skills: Hide –6, Spot +9, Heal +3, Jump +17 or so\nFeats: Improved Initiative, Power Attack"
)


@pytest.mark.parametrize(
    "line", ["Base Attack/Grapple: +7/+19", "Base Atk +7/+2; Grp +19", "Base Atk/Grp +7/+2/+19", "BAB: +7 Grapple: +19"]
)
def test_a_second_attack_is_not_the_grapple_bonus(line):
    monster, character = totals.of(read_stat_block(OGRE.format(line), "")), read(OGRE.format(line).encode())
    assert (monster.base_attack, monster.grapple) == (character.base_attack, character.grapple) == (7, 19)


def test_a_pasted_monster_has_its_printed_skills_feats_and_alignment():
    grum = read_stat_block(OGRE.format(""), "")
    assert [totals.of_skill(grum, skill(each)) for each in ("Hide", "Spot", "Heal")] == [-6, 9, 3]
    assert (grum.name, grum.alignment, totals.of(grum).init) == ("Grum", "CE", 4)
    assert [each.name for each in grum.feats] == ["Improved Initiative", "Power Attack"]
    assert grum.defenses.unapplied == ("not read: “Jump”",)


def test_attacks_parted_by_commas_are_kept_apart():
    mira = read(sheet(attack="Attacks: Rapier +7 (1d6+3), Longbow +7 (1d8)").encode())
    assert [each.name for each in mira.weapons] == ["Rapier", "Longbow"] and "kept as separate" in mira.notes[0]


def test_one_box_for_a_melee_and_a_thrown_bonus():
    mira = read(sheet(attack="Dagger: +2 melee / +7 thrown, 1d3, 19-20").encode())
    assert figures(mira)["weapons"] == ["dagger +2 melee (1d3/19–20)", "dagger +7 ranged (1d3/19–20)"]


@pytest.mark.parametrize(
    "way",
    [
        *("Skills: Kn (history, local) +3, UMD +5", "Knowledge(history):+3  Know(local):+3  Use Magic Device:+5"),
        "Knowledge, history: +3\nKnowledge: local +3\nUMD +5",
    ],
)
def test_skills_by_field_and_by_short_name(way):
    found = {each.name: total for each, total in read(sheet(skills=way).encode()).skills}
    assert found == {"Knowledge (history)": 3, "Knowledge (local)": 3, "Use Magic Device": 5}


@pytest.mark.parametrize("heading", ["Prepared spells:", "Spells prepared", "Spells per day: 4/3"])
def test_prepared_spells_are_not_merely_known(heading):
    spells = read(sheet(skills=f"{heading}\n1: Magic Missile (2), Sleep").encode()).spells
    assert [(each.name, each.prepared) for each in spells] == [("Magic Missile", 2), ("Sleep", 1)]


def test_the_bonus_of_hit_dice_is_not_their_number():
    block = "Grask\nMale orc fighter 3\nCE Medium humanoid\nAC 17\nhp 26 (3d10+6 HD)\nFort +5, Ref +2, Will +0"
    assert read(block.encode()).levels.text == "fighter 3"


def test_an_item_or_a_bonus_is_not_called_an_unread_score():
    way = "Gear: cloak of Charisma +2, belt of giant strength +4\nRage gives +4 Str, +4 Con"
    assert not read(sheet(scores=way).encode()).skipped


@pytest.mark.parametrize(
    "mangled",
    [
        lambda block: block.replace("\n", " "),
        lambda block: block.replace(": ", "\t"),
        lambda block: "\n".join(textwrap.fill(line, 34) for line in block.splitlines()),
        str.upper,
    ],
)
def test_a_list_ends_where_it_should_however_the_paste_is_mangled(mangled):
    block = OGRE.format("Base Attack/Grapple: +7/+19").replace("CE ", "").replace(", Jump +17 or so", "")
    block += "B\nEnvironment: Temperate hills\nOrganization: Solitary, pair, or gang (3-4)\nAlignment: Usually evil"
    grum = read_stat_block(mangled(block), "Grum")
    assert [totals.of_skill(grum, skill(each)) for each in ("Hide", "Spot", "Heal")] == [-6, 9, 3]
    assert ([each.name for each in grum.feats], grum.alignment) == (["Improved Initiative", "Power Attack"], "E")


def test_a_dash_beside_pluses_is_a_minus_though_other_lines_use_it_as_a_colon():
    assert read(sheet(hp="HP - 31", saves="Fort + 5, Ref + 2, Will - 1").encode()).will == -1


def test_a_companion_who_comes_before_the_saves_does_not_lend_theirs():
    mira = read(sheet(ac=f"{PLAIN['ac']}\nAnimal companion - Wolf\nHP: 45 AC: 20\nFort +7 Ref +8 Will +3").encode())
    assert figures(mira) == MIRA


def test_a_tools_boxes_are_read_as_a_text_sheets_are():
    boxes = {"name": "Mira", "max_hp": "12/31 + 5 temp", "fortitude_total": "5", "currency": "GP: 88\nSP: 5"}
    mira = read(json.dumps(boxes | {"feat_1": "Power Attack (1st)", "shieldname": "Hvy Steel"}).encode())
    assert (mira.max_hp, mira.gold, mira.feats[0].name) == (31, 8_850, "Power Attack")
    assert [each.item for each in mira.items] == ["Heavy steel shield"]


def test_a_mounts_block_that_opens_with_its_hit_dice_lends_nothing():
    mount = "Mount: Heavy warhorse\nHD: 6d8+18 (45 hp)\nInit: +1\nAttack: Hoof +8 (1d6+4)\nStr 19, Dex 13, Con 17"
    mira = read(sheet(init="", scores="", attack="", skills="", gold=mount).encode())
    assert (mira.levels.text, mira.max_hp, mira.init, mira.abilities, mira.weapons) == ("rogue 5", 31, None, (), ())


def test_ranks_are_not_taken_for_totals():
    mira = read(sheet(skills="Skills (ranks):\nHide 5\nSpot +4\nTumble 5 (8)").encode())
    assert [(each.skill.name, each.halves) for each in mira.ranks] == [("Hide", 10)]
    assert [(each.name, total) for each, total in mira.skills] == [("Spot", 4)]
    assert [each.what for each in mira.skipped] == ["“Tumble”"]


def test_the_start_of_a_spaced_number_is_not_taken_for_all_of_it():
    assert read(sheet(gold="XP: 10 000").encode()).xp is None


def test_a_second_set_of_skills_is_passed_over():
    grum = read(f"{OGRE.format('')}\nWhen not raging, he has these figures:\nSkills Hide -4, Spot +7".encode())
    assert [(each.name, total) for each, total in grum.skills] == [("Hide", -6), ("Spot", 9)]


@pytest.mark.parametrize("line", ["Summons: dog HP 6, AC 15, bite +2 (1d4+1)", "In defensive stance: HP 41, Fort +9"])
def test_other_hit_points_under_a_heading_are_not_the_sheets_own(line):
    assert figures(read(f"{sheet()}\n{line}".encode())) == MIRA


def test_defences_with_their_sources():
    lines = "DR 3/- (adamantine armor)\nFire resistance 10 (ring)\nImmune to poison (periapt)\n25% fortification"
    found = read(sheet(gold=lines).encode()).defenses
    assert (found.reductions[0].amount, found.resist, found.immune) == (3, (("fire", 10),), ("poison",))
    assert (found.fortification, found.unapplied) == (25, ())


def test_potions_and_scrolls_under_their_own_labels():
    lines = "Potions: cure light wounds (2)\nScrolls: sleep x2, scroll of web\nWands: none"
    items = read(sheet(gold=lines).encode()).items
    assert [each.label for each in items] == ["Potion of cure light wounds ×2", "Scroll of sleep ×2", "Scroll of web"]


def test_the_key_ability_in_a_row_of_skills_is_not_a_score():
    rows = "Bluff Cha -2 = -2\nCraft_1 Int 2 = +2\nHide Dex* 7 = +3 +4\n(cc)Knowledge (arcana)§ int 3 = 0 + 3"
    mira = read(sheet(skills=rows).encode())
    assert {each.name: total for each, total in mira.skills} == {"Bluff": -2, "Hide": 7, "Knowledge (arcana)": 3}
    assert figures(mira)["abilities"] == MIRA["abilities"] and not mira.skipped
