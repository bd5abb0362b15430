"""The parts that each format holds. Ivo is a made-up dwarf cleric 3, whose totals are summed here by the book."""

import json
import random

import pytest

from bot.importers.sheets import read
from bot.model.skills import Skill
from bot.model.stats import ArmorClass, Stat
from bot.parse.skills import skill
from bot.rules.character import importing, transcribing
from bot.rules.stats import skills, totals, weapon_lines
from tests.properties.test_sheet_readers import damaged, is_taken
from tests.support import sheets
from tests.support.tables import playing

SCORES = {"Str": 14, "Dex": 10, "Con": 14, "Int": 10, "Wis": 17, "Cha": 8}  # Wis 15, and a periapt.
SAVES = {"Fortitude": 5, "Reflex": 1, "Will": 8}
FEATS = ("Iron Will", "Weapon Focus (Warhammer)", "Stone Soul")
WORN, CARRIED = ("Breastplate", "Periapt of Wisdom +2"), {"Torch": 3, "Lucky pebble": 1}
SKILLS = {"Concentration": (6, 8), "Spot": (0, 5), "Spellcraft": (0, 0)}  # His Spot has +2 that no part explains.
SPELLS = (("Bless", 1, 2), ("Burning Hands", 1, 1), ("Stone Bones", 2, 1))


def each(template, rows):
    return "".join(template.format(*row if isinstance(row, tuple) else (row,)) for row in rows)


PCGEN = f"""<character><basics><name>Ivo</name><race>Dwarf</race><alignment><short>LG</short></alignment>
<experience><current>3500</current></experience>
<classes><class><name>Cleric</name><level>3</level></class><levels_total>3</levels_total></classes></basics>
<abilities>{each("<ability><name><short>{}</short></name><score>{}</score></ability>", SCORES.items())}</abilities>
<hit_points><points>24</points></hit_points><armor_class><total>15</total><flat>15</flat><touch>10</touch></armor_class>
<saving_throws>{each("<saving_throw><name><long>{}</long></name><total>{}</total></saving_throw>", SAVES.items())}
</saving_throws><attack><melee><bab>+2</bab></melee></attack><skills>
{each("<skill><name>{0}</name><ranks>{1[0]}.0</ranks><skill_mod>{1[1]}</skill_mod></skill>", SKILLS.items())}</skills>
<feats>{each("<feat><name>{}</name></feat>", FEATS)}<feat><name>Run</name><hidden>T</hidden></feat></feats>
<equipment>{each("<item><name>{}</name><quantity>1</quantity><equipped>Y</equipped></item>", WORN)}
{each("<item><name>{}</name><quantity>{}</quantity><equipped>N</equipped></item>", CARRIED.items())}</equipment>
<domains>{each("<domain><name>{}</name></domain>", ("Fire", "Sun"))}</domains>
<spells><memorized_spells><spellbook><class spelllistclass="Cleric">
{each('<level number="{1}"><spell><name>{0}</name><times_memorized>{2}</times_memorized></spell></level>', SPELLS)}
</class></spellbook></memorized_spells></spells></character>"""

HERO_LAB = f"""<document><public><character name="Ivo"><race name="Dwarf"/><alignment name="Lawful Good"/>
<xp total="3500"/><classes level="3"><class name="Cleric" level="3"/></classes><health hitpoints="24"/><attributes>
{each('<attribute name="{}"><attrvalue modified="{}"/></attribute>', SCORES.items())}</attributes>
<saves>{each('<save abbr="{}" save="{}"/>', SAVES.items())}</saves><armorclass ac="15" touch="10" flatfooted="15"/>
<attack baseattack="+2"/><skills>{each('<skill name="{0}" ranks="{1[0]}" value="{1[1]}"/>', SKILLS.items())}</skills>
<feats><feat name="Shield Proficiency" profgroup="yes"/>
{each('<feat name="{}"/>', ("Iron Will", "Weapon Focus - Warhammer", "Stone Soul"))}</feats>
<otherspecials>{each('<special name="Cleric Domain ({})"/>', ("Fire", "Sun"))}</otherspecials>
<defenses><armor name="Breastplate" equipped="yes" quantity="1"/></defenses>
<magicitems><item name="Periapt of Wisdom, +2" quantity="1"/></magicitems>
<gear>{each('<item name="{}" quantity="{}"/>', CARRIED.items())}</gear><spellsmemorized>
{each('<spell name="{}" class="Cleric" level="{}" castsleft="{}"/>', SPELLS)}</spellsmemorized>
</character></public></document>"""

BOXES = {"_meta_sheet_data_version": 1, "Name": "Ivo", "Class": "Cleric (Fire, Sun)", "Level": 3, "HP": 24, **SCORES}
BOXES |= {"Fort": 5, "Reflex": 1, "Will": 8, "AC": 15, "ACTouch": 10, "ACFlat": 15, "MABBase": 2}
BOXES |= {"Race": "dwarf", "Alignment": "LG", "XPCurrent": "3,500", "ArmorName": "Breastplate", "ArmorWorn": 1}
BOXES |= {"Feat1": "--- Feats ---", "Feat2": "1: Iron Will - +2 Will", "Feat3": "Weapon Focus: warhammer"}
BOXES |= {"Feat4": "LVL 3) Stone Soul", "Feat5": "--- Class ---", "Feat6": "Turn undead"}
BOXES |= {"Gear01": "Periapt of wisdom +2 (4,000)", "Gear02": "Torch (3)", "Gear03": "Lucky pebble", "Gear04": "Item"}
BOXES |= {"Spell01": "-- Level 1 --", "Spell02": "Bless", "Spell02Cast": 2, "Spell03": "Burning hands"}
BOXES |= {"Spell03Cast": 1, "Spell04": "-- Level 2 --", "Spell05": "Stone Bones", "Spell05Cast": 1}
for n, (name, (ranks, total)) in enumerate(SKILLS.items(), 1):
    BOXES |= {f"Skill0{n}": name, f"Skill0{n}Rank": ranks, f"Skill0{n}Mod": total}

BODY = {
    "attributes": {
        "hp": {"max": 24},
        "hd": {"total": 3},
        "bab": {"total": 2},
        "savingThrows": {"fort": {"total": 5}, "ref": {"total": 1}, "will": {"total": 8}},
        "ac": {"normal": {"total": 15}, "touch": {"total": 10}, "flatFooted": {"total": 15}},
        "spells": {"spellbooks": {"primary": {"class": "cleric"}}},
    },
    "abilities": {name: {"total": score} for name, score in SCORES.items()},
    "details": {"alignment": "Lawful Good", "xp": {"value": 3500}},
    "skills": {"coc": {"rank": 6, "mod": 8}, "spt": {"rank": None, "mod": 5}, "spl": {"rank": None, "mod": 0}},
}
OWNED = [("class", "Cleric", {"levels": 3, "hd": 8}), ("race", "Dwarf, Hill", {})]
OWNED += [("feat", name, {"featType": "feat"}) for name in FEATS]
OWNED += [("feat", f"{name} Domain", {"featType": "classFeat"}) for name in ("Fire", "Sun")]
OWNED += [("equipment", name, {"equipped": True, "quantity": 1}) for name in WORN]
OWNED += [("loot", name, {"quantity": count}) for name, count in CARRIED.items()]
OWNED += [("spell", s, {"spellbook": "primary", "level": at, "preparation": {"maxAmount": n}}) for s, at, n in SPELLS]
OWNED += [("spell", "Light", {"spellbook": "spelllike", "level": 0, "preparation": {"maxAmount": 1}})]
ITEMS = [{"type": kind, "name": name, "system": body} for kind, name, body in OWNED]

LABELLED = """Name: Ivo
Race: Dwarf, Alignment: lawful good
Class: Cleric 3
Domains: Fire, Sun
XP: 3,500
HP 24, AC 15, touch 10, flat-footed 15
Fort +5, Ref +1, Will +8
BAB: +2
Str 14, Dex 10, Con 14, Int 10, Wis 17, Cha 8
Concentration: +8 (6 ranks, +2 Con)
Spot: +5
Feats:
- Iron Will
- Weapon Focus: warhammer
- Stone Soul

Gear: breastplate, periapt of wisdom +2,
torch x3, Lucky pebble
Spells prepared:
1st: bless (2), burning hands (D)
2nd: Stone Bones"""

STAT_BLOCK = """Ivo
Male dwarf cleric 3
LG Medium humanoid (dwarf)
Init +0; Senses darkvision 60 ft., Spot +5
AC 15, touch 10, flat-footed 15
hp 24 (3d8+6)
Fort +5, Ref +1, Will +8
Base Atk +2; Grp +4
XP: 3,500
Cleric Spells Prepared (CL 3rd)
2nd—Stone Bones
1st—bless (2), burning handsD (DC 14)
D Domain spell; Domains Fire, Sun
Abilities Str 14, Dex 10, Con 14, Int 10, Wis 17, Cha 8
Feats Iron Will, Weapon Focus (warhammer)B, Stone Soul
Skills Concentration +8 (6 ranks), Spot +5
Possessions breastplate, periapt of wisdom +2, 3 torch, Lucky pebble, 12 gp"""

FILES = {
    "PCGen": PCGEN,
    "Hero Lab": HERO_LAB,
    "Myth-Weavers": json.dumps(BOXES),
    "Foundry": json.dumps({"name": "Ivo", "type": "character", "system": BODY, "items": ITEMS}),
    "labelled": LABELLED,
    "stat block": STAT_BLOCK,
}


def brought(content):
    return importing.bring_in(
        playing(), read(content if isinstance(content, bytes) else content.encode()), 1, npc=False
    )


@pytest.mark.parametrize("form", FILES)
def test_each_format_keeps_the_parts_and_shows_its_totals(form):
    arrival = brought(FILES[form])
    ivo, held = arrival.after, totals.of(arrival.after)
    assert (ivo.levels.text, ivo.race, ivo.alignment, ivo.xp) == ("cleric 3 (Fire, Sun)", "dwarf", "LG", 3_500)
    assert (held.fort, held.ref, held.will, held.base_attack, held.ac) == (5, 1, 8, 2, ArmorClass(15, 10, 15))
    assert [each.written for each in ivo.feats] == ["Iron Will", "Weapon Focus (warhammer)", "Stone Soul"]
    assert {each.label.lower(): each.equipped for each in ivo.items} == {
        "breastplate": True,
        "periapt of wisdom +2": True,
        "torch ×3": False,
        "lucky pebble": False,
    }
    assert (dict(ivo.abilities)[Stat.WIS], dict(transcribing.scores_of(ivo))[Stat.WIS]) == (15, 17)
    assert skills.ranks(ivo, skill("Concentration")) == 6 and not skills.may_try(ivo, skill("Spellcraft"))
    assert [totals.of_skill(ivo, skill(name)) for name in ("Concentration", "Spot")] == [8, 5]
    assert [(each.stat, each.amount) for each in ivo.remainders if each.amount] == [(Stat.SPOT, 2)]
    assert sorted((each.level, each.spell, each.special) for each in ivo.magic.prepared) == [
        (1, "Bless", False),
        (1, "Bless", False),
        (1, "Burning hands", True),
        (2, "Stone Bones", False),
    ]
    assert not arrival.record.skipped and "Stone Bones" in arrival.record.notes[-1]


def test_an_amulet_of_health_is_not_counted_twice():
    play = playing()
    orla = importing.bring_in(play, read(sheets.mythweavers(Gear01="Amulet of health +2")), 1, npc=False).after
    assert (play.system.maximum_hp(orla), orla.max_hp, totals.of(orla).fort) == (42, 37, 7)


def test_what_the_srd_lacks_stays_a_name():
    boxes = {"Class": "Fighter 2 / Warblade 3", "Race": "Goliath", "MABBase": "+5", "Skill03": "Perception"}
    arrival = brought(sheets.mythweavers(**boxes, Skill03Rank="2", Skill03Mod="3"))
    orla = arrival.after
    assert (orla.levels.classes, orla.race) == ((("fighter", 2), ("warblade", 3)), "goliath")
    assert (totals.of(orla).base_attack, totals.of(orla).fort) == (5, 7)
    assert totals.of_skill(orla, Skill(Stat.OTHER_SKILL, "perception")) == 3


@pytest.mark.parametrize(
    ("written", "options"),
    [
        ("Evoker 5", ("evoker",)),
        ("Wizard (Conjuration; barred Evocation, Illusion) 5", ("conjurer", "no evocation", "no illusion")),
        ("Wizard 5", ()),
    ],
)
def test_a_wizards_school(written, options):
    assert read(sheets.mythweavers(Class=written)).levels.options_of("wizard") == options


def test_a_sorcerer_knows_and_does_not_prepare():
    sheet = "Name: Sef\nClass: Sorcerer 2\nHP 8, Fort +0\nSpells known: sleep, Magic Missile, Frost Lance"
    magic = brought(sheet).after.magic
    assert [name for _, name in magic.known] == ["Sleep", "Magic missile", "Frost Lance"] and not magic.prepared


def test_an_owned_weapon_brings_no_second_line():
    record = read(sheets.mythweavers(Gear01="longsword +1"))
    assert [(each.item, each.equipped) for each in record.items] == [(record.weapons[0].name, True)]


def test_a_stat_blocks_weapon_keeps_its_plus_and_has_one_line():
    orla = brought(sheets.STAT_BLOCK.replace("full plate", "+1 longsword, longbow, composite (Str +3)")).after
    assert (orla.items[0].item.lower(), orla.items[0].equipped) == ("+1 longsword", True)
    assert [each.routine[0].damage.bonus for each in weapon_lines.of(orla)] == [6, 3]


@pytest.mark.parametrize("form", FILES)
def test_damaged_parts_are_read_or_refused(form):
    chance = random.Random(form)
    assert sum(is_taken(damaged(FILES[form].encode(), chance)) for _ in range(25))


def test_foundrys_points_in_a_cross_class_skill_buy_half_ranks():
    actor = json.loads(sheets.foundry())
    actor["system"]["skills"] |= {"tmb": {"rank": 5, "cs": False, "mod": 1}, "clm": {"rank": 5, "cs": True, "mod": 8}}
    ranks = read(json.dumps(actor).encode()).ranks
    assert [(each.skill.name, each.halves) for each in ranks] == [("Climb", 10), ("Tumble", 5)]
