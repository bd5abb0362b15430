import json
import zipfile

import pytest

from bot.core.refusal import Refusal
from bot.importers.sheets import read
from bot.model.defenses import clauses
from bot.model.stats import ArmorClass
from bot.model.weapon import DamageDice
from bot.model.weapon_text import weapon_written
from tests.support import sheets
from tests.support.sheets import FILES, foundry, hero, herolab, mythweavers, portfolio, zip_of

RESAVED = {
    "as exported": bytes,
    "byte-order mark": lambda content: b"\xef\xbb\xbf" + content,
    "Windows line ends": lambda content: content.replace(b"\n", b"\r\n"),
    "old Mac line ends": lambda content: content.replace(b"\n", b"\r"),
    "reformatted": lambda content: b"\n" + content.replace(b"><", b">\n  <").replace(b', "', b',\n\t"') + b"\n",
    "lower case": bytes.lower,
    "upper case": lambda content: content.removeprefix(b'<?xml version="1.0" encoding="UTF-8"?>').upper(),
}


@pytest.mark.parametrize(
    ("form", "resave"), [(f, r) for f in FILES for r in RESAVED if f != "portfolio" or r == "as exported"]
)
def test_every_format_however_it_was_saved(form, resave):
    orla = read(RESAVED[resave](FILES[form]))
    assert (orla.name.title(), orla.max_hp, orla.fort, orla.ref, orla.will, orla.init) == ("Orla", 42, 7, 3, 2, -1)
    assert (orla.levels.text, orla.levels.stamina_ranks, orla.ac) == ("fighter 5", 20, ArmorClass(19, 9, 18))
    assert [score for _, score in orla.abilities] == list(sheets.SCORES.values())
    assert (clauses(orla.defenses), orla.heal_skill, orla.gold) == (["DR 2/—"], 4, 12_050)
    assert orla.craft_bonuses == (("weaponsmithing", 6),)
    if form == "Foundry":
        assert not orla.weapons and [each.what.lower() for each in orla.skipped] == ["“+1 longsword”"]
    else:
        [[sword]] = (weapon.routine for weapon in orla.weapons)
        assert (sword.bonuses, sword.damage, sword.threat) == ((10,), DamageDice(1, 8, 6, "slashing"), 19)
        assert "magic" in sword.qualities and not orla.skipped


@pytest.mark.parametrize("form", ["Myth-Weavers", "Hero Lab"])
def test_json_and_xml_in_utf_16(form):
    assert read(FILES[form].decode().encode("utf-16")) == read(FILES[form])


def test_xml_in_the_encoding_that_it_declares():
    declared = '<?xml version="1.0" encoding="ISO-8859-1"?>' + herolab(hero("Séverine")).decode()
    assert read(declared.encode("latin-1")).name == "Séverine"


def test_the_other_myth_weavers_template():
    boxes = {"name": "Orla", "max_hp": "42", "fortitude_total": "7", "ac_total": "19", "constitution_score": "14"}
    boxes |= {"wpn1_name": "Club", "wpn1_ab": "+8", "wpn1_dmg": "1d6+3"}
    orla = read(json.dumps({"sheetdata": {"sheetdata": boxes}}).encode())
    assert (orla.max_hp, orla.fort, orla.ac.normal, orla.abilities) == (42, 7, 19, (("con", 14),))
    assert (orla.ref, orla.levels, weapon_written(orla.weapons[0])) == (None, None, "Club +8 melee (1d6+3)")


@pytest.mark.parametrize(
    ("box", "text", "entry"),
    [
        ("HP", "47/42", "max_hp"),
        ("HP", "42 (52)", "max_hp"),
        ("HP", "99999", "max_hp"),
        ("Reflex", "1+2", "ref"),
        ("Init", "see notes", "init"),
        ("AC", "19/23", "ac"),
        ("__txt_Cash", "about 40 gp", "gold"),
        ("Level", "20/MT10", "levels"),
    ],
)
def test_a_box_with_two_readings_is_named_and_not_taken(box, text, entry):
    orla = read(mythweavers(**{box: text}))
    assert getattr(orla, entry) is None and [(each.entry, text in each.why) for each in orla.skipped] == [(entry, True)]


@pytest.mark.parametrize(("text", "score"), [("14 (+2)", 14), ("14 (18)", "skipped"), ("+2", "skipped"), ("—", None)])
def test_ability_scores(text, score):
    assert dict(read(mythweavers(Con=text)).abilities).get("con", "skipped") == score


def test_figures_that_disagree_in_a_text_sheet_are_not_taken():
    orla = read(f"{sheets.LABELLED}\nAt dawn: HP 52, Fort +9".encode())
    assert (orla.max_hp, orla.fort, orla.ref) == (None, None, 3) and "42 or 52" in orla.skipped[0].why


@pytest.mark.parametrize(
    ("classes", "level", "expected"),
    [
        ("Fighter/Rogue", "5/2", (7, 24)),
        ("Ftr 5 / Duelist 1", "", (6, 24)),
        ("Warblade", "5", (5, 0)),
        ("Fighter 5 // Rogue 5", "5 (gestalt)", (5, 0)),
        ("Fighter 4", "5", (5, 0)),
    ],
)
def test_levels_and_the_stamina_ranks_that_can_be_known(classes, level, expected):
    orla = read(mythweavers(Class=classes, Level=level))
    assert (orla.levels.level, orla.levels.stamina_ranks) == expected and bool(orla.skipped) == (not expected[1])


def weapon_boxes(*boxes):
    return read(mythweavers(**dict(zip(("Weapon1", "Weapon1AB", "Weapon1Damage", "Weapon1Crit"), boxes, strict=True))))


@pytest.mark.parametrize(
    ("boxes", "lines"),
    [
        (("Kukri", "+9/+4 (-2 TWF)", "1d4+1+2+3", "15/x2"), ["Kukri +9/+4 melee (1d4+6/15–20)"]),
        (("Claw x2", "+6 x2", "1d4+3", "x3"), ["2 claws +6 melee (1d4+3/×3)"]),
        (("3 Daggers", "4", "1d4", ""), ["Daggers +4 melee (1d4/19–20)"]),
        (
            ("Flame", "+3 ranged touch / +1 melee touch", "1d6 fire", "—"),
            ["Flame +3 ranged touch (1d6 fire)", "Flame +1 melee touch (1d6 fire)"],
        ),
    ],
)
def test_weapon_boxes(boxes, lines):
    assert [weapon_written(each) for each in weapon_boxes(*boxes).weapons] == lines


@pytest.mark.parametrize(
    ("boxes", "why"),
    [
        (("Weapon3", "0", "1d0", ""), "placeholder"),
        (("Dagger", "+7/+5", "1d4", ""), "not iterative"),
        (("Dagger", "-", "1d4", ""), "no attack bonus"),
        (("Ray", "+4", "By Spell", ""), "By Spell"),
        (("Axe", "+4", "1d8+Str", ""), "1d8+str"),
        (("Axe", "+4", "1d8", "3"), "critical"),
    ],
)
def test_a_weapon_that_cannot_be_read_is_named(boxes, why):
    orla = weapon_boxes(*boxes)
    assert not orla.weapons and boxes[0] in orla.skipped[0].what and why in orla.skipped[0].why


def test_hero_labs_thrown_weapons_duplicates_and_defenses():
    dagger = '<weapon name="Dagger" attack="+8" damage="1d4+3" crit="19-20/x2"><rangedattack attack="+4"/></weapon>'
    specials = (
        '</melee><immunities><special name="Immunity to Fire, Whistling, Poison"/></immunities><resistances>'
        '<special name="Energy Resistance, Cold (20)"/></resistances><otherspecials><special name="Evasion (Ex)"/>'
        '<special name="Bypass Damage Reduction (5/magic)"/></otherspecials>'
    )
    orla = read(herolab(hero().replace("</melee>", dagger * 3 + specials)))
    assert [(each.name, each.routine[0].bonuses) for each in orla.weapons[1:]] == [
        ("Dagger", (8,)),
        ("Dagger (thrown)", (4,)),
    ]
    assert clauses(orla.defenses) == ["DR 2/—", "immune fire, poison", "resist cold 20", "evasion"]
    assert orla.defenses.unapplied == ("immune to whistling",)


@pytest.mark.parametrize("which", ["tam", "2"])
def test_one_of_several(which):
    assert read(portfolio("Orla", "Tam"), which=which).name == "Tam"


def test_a_companion_is_mentioned_and_can_be_picked():
    file = herolab(hero(minions=hero("Pony")))
    assert (read(file).name, "Pony" in read(file).notes[0], read(file, which="pony").name) == ("Orla", True, "Pony")


_LAUGHS = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 10))
REFUSED = {
    "over 5 MB": b" " * 5_000_001,
    "1. “Orla” and 2. “Tam”": portfolio("Orla", "Tam"),
    "placeholder “Character Name”": mythweavers(Name="Character Name"),
    "no name": sheets.TABLES.replace("Orla, human", "Human").encode(),
    "is blank": mythweavers(HP="0", Fort="0", Reflex="0", Will="0", AC="10"),
    "not their totals": foundry("pf1", savingThrows={"fort": {"base": 0}}),
    "Foundry actor is for another game": foundry("dnd5e"),
    "Myth-Weavers sheet is blank or for another game": b'{"_meta_sheet_data_version": 1, "max_hp": "9"}',
    "Hero Lab character is for another game": herolab('<character name="Orla"/>'),
    "PCGen character is for another game": b"<character><basics/></character>",
    "sheet is for another game": b"Orla\nHP 30, Fort 17, Ref 13, Will 12\nHealing Surges 9",
    "no Fortitude, Reflex or Will": b"Dear GM, here is my character.",
    "PCGen's own save": b"PCGVERSION:2.0",
    "a PDF": b"%PDF-1.4",
    "fetch no links": b"https://example.com/sheet?id=1",
    "JSON is damaged": mythweavers()[:-9],
    "XML is damaged": sheets.PCGEN[:-9],
    "zip is damaged": portfolio("Orla")[:-30],
    "not a Hero Lab portfolio": zip_of({"word/document.xml": b"<a/>"}),
    "not text in UTF-8": b"\x89PNG\r\n\x1a\n\0\0",
    "defines entities": f'<!DOCTYPE a [<!ENTITY e0 "ha">{_LAUGHS}]><a>&e9;</a>'.encode(),
    "nested far more deeply": b"[" * 100_000,
    "more deeply than": b"<x>" * 100_000,
    "far more entries": b"<x>" + b"<b/>" * 400_000,
    "unpacks to over 20 MB": zip_of({"statblocks_xml/1.xml": bytes(20_000_001)}),
    "packed in a way": zip_of({"statblocks_xml/1.xml": herolab()}, zipfile.ZIP_BZIP2),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(Refusal) as refusal:
        read(REFUSED[cause])
    assert cause in str(refusal.value)
