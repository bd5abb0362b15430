"""One made-up character in each format that can be imported.

Orla is a fighter 5 with 42 hp, saves +7/+3/+2, initiative −1, AC 19/9/18, scores 16 8 14 10 12 9, DR 2/—, Heal +4,
weaponsmithing +6, 120 gp 5 sp, and a +1 longsword at +10 for 1d8+6.
"""

import json
import zipfile
from io import BytesIO

SCORES = {"Strength": 16, "Dexterity": 8, "Constitution": 14, "Intelligence": 10, "Wisdom": 12, "Charisma": 9}
SAVES = {"Fortitude": 7, "Reflex": 3, "Will": 2}

BOXES = {
    "_meta_sheet_data_version": 1,
    "Name": "Orla",
    "Class": "Fighter",
    "Level": "5",
    "HP": "42",
    "HPWounds": "30",
    "DamageRed": "2/-",
    "Fort": "7",
    "Reflex": "+3",
    "Will": 2,
    "Init": "-1",
    "AC": 19,
    "ACTouch": "9",
    "ACFlat": "18",
    **{name[:3]: str(score) for name, score in SCORES.items()},
    "Weapon1": "Longsword +1",
    "Weapon1AB": "10",
    "Weapon1Damage": "1d8+3+3",
    "Weapon1Crit": "19-20/x2",
    "Skill01": "Heal",
    "Skill01Mod": "4",
    "Skill02": "Craft (Weapons)",
    "Skill02Mod": "6",
    "__txt_Cash": "120.5 gp",
}


def mythweavers(**changes):
    return json.dumps(BOXES | changes).encode()


def foundry(system="D35E", **attributes):
    totals = {
        "hp": {"value": 30, "max": 42},
        "hd": {"total": 5},
        "savingThrows": {name: {"base": 1, "total": n} for name, n in (("fort", 7), ("ref", 3), ("will", 2))},
        "init": {"value": 0, "total": -1},
        "ac": {name: {"value": 0, "total": n} for name, n in (("normal", 19), ("touch", 9), ("flatFooted", 18))},
    }
    body = {
        "attributes": totals | attributes,
        "abilities": {name[:3].lower(): {"value": 10, "total": score} for name, score in SCORES.items()},
        "skills": {"hea": {"mod": 4}, "crf": {"mod": 0, "subSkills": {"crf1": {"name": "Weaponsmithing", "mod": 6}}}},
        "currency": {"gp": 100, "sp": 5},
        "altCurrency": {"gp": 20},
        "combinedDR": {"any": 2},
    }
    items = [
        {"type": "class", "name": "Fighter", "system": {"levels": 5, "hd": 10}},
        {"type": "attack", "name": "+1 Longsword", "system": {"attackBonus": ""}},
    ]
    actor = {"name": "Orla", "type": "character", "system": body, "items": items, "_stats": {"systemId": system}}
    return json.dumps(actor).encode()


def _each(template, figures):
    return "".join(template.format(name=name, short=name[:3], n=n) for name, n in figures.items())


PCGEN = f"""<?xml version="1.0" encoding="UTF-8"?>
<character><basics><deity><name>None</name></deity><name>Orla</name><type>Humanoid</type><gold>120.5</gold>
<classes><class><name>Fighter</name><level>5</level></class><levels_total>5</levels_total></classes></basics>
<abilities>{_each("<ability><name><short>{short}</short></name><score>{n}</score></ability>", SCORES)}</abilities>
<hit_points><points>42<!-- rolled --></points><die>(5d10)+10</die><damage_reduction>2/-</damage_reduction></hit_points>
<armor_class><total>19</total><flat>18</flat><touch>9</touch></armor_class><initiative><total>-1</total></initiative>
<skills>{_each("<skill><name>{name}</name><skill_mod>{n}</skill_mod></skill>", {"Heal": 4, "Craft (Weapons)": 6})}
</skills><saving_throws>
{_each("<saving_throw><name><long>{name}</long></name><total>+{n}</total></saving_throw>", SAVES)}</saving_throws>
<weapons><weapon><common><name><short>*Longsword +1</short></name><category>Martial-Melee</category>
<critical><range>19-20</range><multiplier>2</multiplier></critical><to_hit><total_hit>+10</total_hit></to_hit>
<hand>Primary</hand></common><melee><w1_h2><to_hit>+10</to_hit><damage>1d8+7</damage></w1_h2>
<w1_h1_p><to_hit>+10</to_hit><damage>1d8+6</damage></w1_h1_p></melee></weapon></weapons></character>""".encode()


def hero(name="Orla", minions=""):
    return f"""<character name="{name}"><classes level="5"><class name="Fighter" level="5"/></classes>
<health hitdice="5d10+10" hitpoints="42" currenthp="30"/><money pp="0" gp="120" sp="5" cp="0"/><attributes>
{_each('<attribute name="{name}"><attrvalue text="10/{n}" base="10" modified="{n}"/></attribute>', SCORES)}</attributes>
<saves>{_each('<save abbr="{short}" save="+{n}" base="+1"/>', SAVES)}</saves>
<damagereduction><special name="Damage Reduction (2/-)"/></damagereduction>
<armorclass ac="19" touch="9" flatfooted="18"/><initiative total="-1"/>
<skills><skill name="Heal" value="4"/><skill name="Craft: Weaponsmithing" value="6"/></skills>
<melee><weapon name="+1 longsword" attack="+10" damage="1d8+6" crit="19-20/&#215;2"/></melee>
<minions>{minions}</minions></character>"""


def herolab(*heroes):
    return f'<document><public><program name="Hero Lab"/>{"".join(heroes or [hero()])}</public></document>'.encode()


def zip_of(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(packed := BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return packed.getvalue()


def portfolio(*names):
    return zip_of({f"statblocks_xml/{n}_{name}.xml": herolab(hero(name)) for n, name in enumerate(names)})


STAT_BLOCK = """Orla
Female human fighter 5
LN Medium humanoid (human)
Init –1; Senses Listen +1
AC 19, touch 9, flat-footed 18
hp 42 (5d10+10); DR 2/—
Fort +7, Ref +3, Will +2
Speed 20 ft.
Melee +1 longsword +10 (1d8+6/19–20)
Abilities Str 16, Dex 8, Con 14, Int 10, Wis 12, Cha 9
Skills Climb +2, Craft (weaponsmithing) +6, Heal +4
Possessions full plate, 120 gp, 5 sp"""

RUN_IN = (
    "Orla: Female human Ftr5; CR 5; Medium humanoid; HD 5d10+10; hp 42; Init –1; AC 19, touch 9, flat-footed 18; "
    "Atk +10 melee (1d8+6/19–20, +1 longsword); SQ DR 2/—; AL LN; SV Fort +7, Ref +3, Will +2; "
    "Str 16, Dex 8, Con 14, Int 10, Wis 12, Cha 9.\nSkills and Feats: Craft (weaponsmithing) +6, Heal +4; Cleave.\n"
    "Possessions: full plate, 120 gp, 5 sp."
)

LABELLED = """Name: Orla
Class: Fighter 5
Current HP: 30
Max HP: 42
AC: 19 (touch 9, flat-footed 18)
Initiative: -1, DR 2/-
Fortitude: 4 + 3 = +7
Reflex: +3 (+5 against traps)
Will: 2
STR 16 (+3)  DEX 8 (-1)  CON 14 (+2)  INT 10  WIS 12  CHA 9
Attack: +1 longsword +10 (1d8+6/19-20)
Skills: Heal +4, Craft (weaponsmithing) +6
Gold: 120 gp 5 sp"""

TABLES = """# Orla, human fighter 5

Hit Points (HP) | AC | Initiative | DR | Gold
--- | --- | --- | --- | ---
42=32(HD)+10(Con) | 19/9/18 | -1 | 2 | 120.5

| Str | Dex | Con | Int | Wis | Cha |
|---|---|---|---|---|---|
| 16(3) | 8(-1) | 14(2) | 10 | 12 | 9 |

| Save | Base | Total |
|---|---|---|
| Fort | 4 | 7 |
| Ref | 1 | 3 |
| Will | 1 | 2 |

Weapon | Bonus | Damage | Critical
--- | --- | --- | ---
Longsword +1 | 10=5(BAB)+5 | 1d8+6(Str) | 19-20/x2

Skill\tRanks\tTotal
Heal (Wis)\t3\t4
Craft (weaponsmithing)\t6\t6"""

_EMPTY_HERO = "UNNAMED HERO\tCR 1/2\nMedium Humanoid\nAC 10\nhp 0 ()\nFort +0, Ref +0, Will +0"
OLD_PORTFOLIO = (
    f'<document signature="Hero Lab Portfolio"><portfolio><hero><statblock>{_EMPTY_HERO}</statblock></hero>'
    f'<hero heroname="Orla"><statblock>{STAT_BLOCK}</statblock></hero></portfolio></document>'
).encode()

FILES = {
    "Myth-Weavers": mythweavers(),
    "Myth-Weavers, wrapped": json.dumps({"name": "Old", "sheet_data": {"jsondata": json.dumps(BOXES)}}).encode(),
    "PCGen": PCGEN,
    "Hero Lab": herolab(),
    "portfolio": portfolio("Orla"),
    "old portfolio": OLD_PORTFOLIO,
    "Foundry": foundry(),
    "stat block": STAT_BLOCK.encode(),
    "run-in": RUN_IN.encode(),
    "labelled": LABELLED.encode(),
    "tables": TABLES.encode(),
}
