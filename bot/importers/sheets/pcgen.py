"""PCGen's XML export. Tags such as `name` and `total` recur at many depths, so every path is given whole."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from bot.core.refusal import Refusal
from bot.importers.sheets import parts
from bot.importers.sheets.cells import is_empty
from bot.importers.sheets.documents import MOST_OF_A_KIND, pairs_at, rows_at, text_at
from bot.importers.sheets.transcript import AttackRow, GearRow, SkillRow, Transcript
from bot.rules.character.record import ListedSpell

_ONE_HAND, _TWO_HANDS, _OFF_HAND = "melee/w1_h1_p", "melee/w1_h2", "melee/w1_h1_o"
_MOST_LISTS = 12
_FEATURES = ("special_abilities/ability", "special_qualities/*", "feats/feat", "ability_objects/ability_object")


def transcript(character: Element) -> Transcript:
    def text(path: str) -> str:
        return text_at(character, path)

    saves = {
        name.lower()[:3]: total
        for name, total in pairs_at(character, "saving_throws/saving_throw", "name/long", "total")
    }
    if "for" not in saves or any(re.search("[ek]ac", each.tag) for each in character.iterfind("armor_class/*")):
        raise Refusal("That PCGen character is for another game. I read those for 3.5 and Pathfinder 1.")
    # PCGen stars what is equipped, and the first weapon is the one that /attack picks.
    weapons = sorted(character.findall("weapons/weapon")[:MOST_OF_A_KIND], key=lambda each: _name(each)[:1] != "*")
    attacks = [attack for weapon in weapons for attack in _attacks(weapon)]
    attacks += [
        AttackRow(text_at(each, "name"), text_at(each, "tohit"), text_at(each, "damage"))
        for each in character.findall("weapons/naturalattack")[:MOST_OF_A_KIND]
    ]
    if bonus := text("weapons/unarmed/total"):
        attacks.append(
            AttackRow("Unarmed strike", bonus, text("weapons/unarmed/damage"), text("weapons/unarmed/critical"))
        )
    resistance = text("armor_class/spell_resistance")
    return Transcript(
        source="PCGen XML",
        name=text("basics/name"),
        classes=" / ".join(
            f"{name} {level}" for name, level in pairs_at(character, "basics/classes/class", "name", "level")
        ),
        level=text("basics/classes/levels_total"),
        hit_dice=text("hit_points/die"),
        max_hp=text("hit_points/points"),
        fort=saves["for"],
        ref=saves.get("ref", ""),
        will=saves.get("wil", ""),
        init=text("initiative/total"),
        ac=text("armor_class/total"),
        touch=text("armor_class/touch"),
        flat_footed=text("armor_class/flat"),
        abilities=pairs_at(character, "abilities/ability", "name/short", "score"),
        kind=text("basics/type"),
        size=text("basics/size/long"),
        reduction=text("hit_points/damage_reduction").replace(";", "; DR"),
        defenses=[f"SR {resistance}"] * (resistance not in ("", "0")),
        features=[
            name
            for path in _FEATURES
            for name, hidden in pairs_at(character, path, "name", "hidden")
            if hidden.upper() != "T"
        ],
        attacks=sorted(attacks, key=lambda each: each.reach == "thrown"),
        skills=[SkillRow(*each) for each in rows_at(character, "skills/skill", "name", "skill_mod", "ranks")],
        race=text("basics/race"),
        alignment=text("basics/alignment/short"),
        xp=text("basics/experience/current"),
        base_attack=text("attack/melee/bab"),
        grapple=text("attack/grapple/total"),
        domains=[name for [name] in rows_at(character, "domains/domain", "name")],
        feats=[
            name
            for name, hidden, automatic in rows_at(character, "feats/feat", "name", "hidden", "auto")
            if hidden.upper() != "T" and not (automatic.upper() == "T" and "proficiency" in name.lower())
        ],
        gear=list(_gear(character)),
        spells=list(_spells(character)),
        gold=text("basics/gold"),
    )


def _gear(character: Element) -> Iterator[GearRow]:
    for name, count, equipped, charges in rows_at(
        character, "equipment/item", "name", "quantity", "equipped", "charges"
    ):
        left = f" ({charges} charges)" * (charges.isdecimal() and name.lower().startswith(("wand", "staff")))
        yield GearRow(name + left, count, equipped.upper() == "Y")


def _spells(character: Element) -> Iterator[ListedSpell]:
    """Each further book is another day's choice, so only the first is taken as prepared."""
    lists = [(each, False) for each in character.findall("spells/known_spells/class")]
    for book in character.findall("spells/memorized_spells/spellbook[class]")[:1]:
        lists += ((each, True) for each in book.findall("class"))
    for caster, memorized in lists[:_MOST_LISTS]:
        for level in caster.findall("level")[:10] if text_at(caster, "@spellcastertype").lower() != "psionic" else ():
            whose = text_at(caster, "@spelllistclass"), parts.spell_level(text_at(level, "@number"))
            for name, times, bonus in rows_at(level, "spell", "name", "times_memorized", "bonusspell"):
                yield ListedSpell(name, *whose, parts.copies(times) * memorized, memorized and bool(bonus))


def _name(weapon: Element) -> str:
    return text_at(weapon, "common/name/short")


def _attacks(weapon: Element) -> Iterator[AttackRow]:
    """A weapon has a row of figures for each grip and each range. Its bonus and damage come from the same row."""
    total = text_at(weapon, "common/to_hit/total_hit")
    threat, times = (text_at(weapon, f"common/critical/{part}") for part in ("range", "multiplier"))
    critical = "" if is_empty(threat) else f"{threat}/x{times}"
    in_both_hands = text_at(weapon, "common/hand").lower() in ("both", "two-handed")
    is_ranged = "ranged" in text_at(weapon, "common/category").lower()

    def attack(rows: list[Element], reach: str) -> AttackRow:
        usable = [row for row in rows if not is_empty(text_at(row, "to_hit"))] or [Element("row")]
        row = next((row for row in usable if text_at(row, "to_hit") == total and reach != "thrown"), usable[0])
        two_handed = reach == "melee" and (in_both_hands or row.tag == "w1_h2")
        figures = (text_at(row, "to_hit") or total, text_at(row, "damage"), critical, text_at(weapon, "common/type"))
        return AttackRow(_name(weapon), *figures, reach, two_handed)

    grips = (_TWO_HANDS, _ONE_HAND) if in_both_hands else (_ONE_HAND, _TWO_HANDS, _OFF_HAND)
    melee = [row for path in grips for row in weapon.findall(path)[:1]]
    ranges = [row for row in weapon.findall("ranges/range")[:20] if re.match("[1-9]", text_at(row, "distance"))]
    if is_ranged:
        yield attack(ranges or weapon.findall("simple")[:1], "ranged")
        return
    yield attack(melee or weapon.findall("simple")[:1], "melee")
    if ranges:
        yield attack(ranges, "thrown")
