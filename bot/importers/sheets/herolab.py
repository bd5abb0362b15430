"""Hero Lab: its XML export, a portfolio that is a zip of those, and the older portfolio of stat blocks."""

import math
import re
from collections.abc import Iterator
from functools import partial
from itertools import islice
from xml.etree.ElementTree import Element

from bot.core.armory import table
from bot.core.money import COPPER_PER
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.importers.sheets import documents, parts, text
from bot.importers.sheets.cells import cell
from bot.importers.sheets.checking import checked
from bot.importers.sheets.documents import MOST_OF_A_KIND, pairs_at, rows_at, text_at
from bot.importers.sheets.transcript import AttackRow, Candidate, GearRow, SkillRow, Transcript, coins
from bot.importers.statblock.text import LONGEST
from bot.rules.character.record import ListedSpell, Record

_PORTFOLIO = "a Hero Lab portfolio"
_DEFENSES = ("damagereduction", "immunities", "resistances", "weaknesses")
_FEATURES = ("defensive/special", "health/special", "otherspecials/special", "attack/special", "feats/feat")


def in_zip(content: bytes) -> Iterator[Candidate]:
    if not (exports := documents.zipped(content, "statblocks_xml")):
        raise Refusal("That zip is not a Hero Lab portfolio with stat blocks. Attach the sheet itself, as XML or text.")
    documents.refuse_if_intricate(exports)
    return (each for export in exports for each in _listed(export))


def _listed(export: bytes) -> list[Candidate]:
    """The chosen one is parsed again, so that only one tree is in memory at a time."""
    found = enumerate(islice(in_export(documents.xml_in(export)), MOST_OF_A_KIND))
    return [each._replace(read=partial(_in_portfolio, export, place)) for place, each in found]


def _in_portfolio(export: bytes, place: int) -> Record:
    return next(islice(in_export(documents.xml_in(export), _PORTFOLIO), place, None)).read()


def in_export(document: Element, source: str = "Hero Lab XML") -> Iterator[Candidate]:
    for path in ("public/character", "public/character/minions/character"):
        for each in document.iterfind(path):
            yield Candidate(text_at(each, "@name"), partial(_record, each, source), is_companion="minions" in path)


def in_old_portfolio(document: Element) -> Iterator[Candidate]:
    for hero in document.iter("hero"):
        block = (hero.findtext("statblock") or "")[:LONGEST]
        # A portfolio starts with an empty hero, which is often left in it.
        if block.strip() and not re.search(r"(?i)\nhp 0 ", block):
            title = re.search(r"^(.{1,100})\tCR", block, re.MULTILINE | re.IGNORECASE)
            name = text_at(hero, "@heroname") or cell(title and title[1])
            yield Candidate(name, partial(_from_stat_block, block))


def _from_stat_block(block: str) -> Record:
    return replace(text.record(block), source=_PORTFOLIO)


def _record(character: Element, source: str) -> Record:
    def value(path: str) -> str:
        return text_at(character, path)

    def named(*paths: str) -> list[str]:
        return [text_at(each, "@name") for path in paths for each in character.findall(path)[:MOST_OF_A_KIND]]

    saves = {name.lower()[:3]: total for name, total in pairs_at(character, "saves/save", "@abbr", "@save")}
    if "for" not in saves or not value("armorclass@touch"):
        raise Refusal("That Hero Lab character is for another game. I read those for 3.5 and Pathfinder 1.")
    modified = pairs_at(character, "attributes/attribute", "@name", "attrvalue@modified")
    # A missing score is shown as a dash, whatever number stands behind it.
    shown = dict(pairs_at(character, "attributes/attribute", "@name", "attrvalue@text"))
    kinds = [kind for kind, active in pairs_at(character, "types/type", "@name", "@active") if active.lower() == "yes"]
    sheet = Transcript(
        source=source,
        name=value("@name"),
        classes=" / ".join(
            f"{name} {level}" for name, level in pairs_at(character, "classes/class", "@name", "@level")
        ),
        level=value("classes@level"),
        hit_dice=value("health@hitdice"),
        max_hp=value("health@hitpoints"),
        fort=saves["for"],
        ref=saves.get("ref", ""),
        will=saves.get("wil", ""),
        init=value("initiative@total"),
        ac=value("armorclass@ac"),
        touch=value("armorclass@touch"),
        flat_footed=value("armorclass@flatfooted"),
        abilities=[(name, "-" if shown[name] in ("-", "–", "—") else score) for name, score in modified],
        kind=next(iter(kinds or named("types/type")), ""),
        subtypes=named("subtypes/subtype"),
        size=value("size@name"),
        defenses=named(*(f"{group}/special" for group in _DEFENSES)),
        features=named(*_FEATURES),
        attacks=_attacks(character),
        skills=[
            SkillRow(name, _rounded_down(total), ranks or "0")
            for name, total, ranks in rows_at(character, "skills/skill", "@name", "@value", "@ranks")
        ],
        race=value("race@name"),
        alignment=value("alignment@name"),
        xp=value("xp@total"),
        base_attack=value("attack@baseattack"),
        feats=[name for name, of_a_class in pairs_at(character, "feats/feat", "@name", "@profgroup") if not of_a_class],
        gear=_gear(character),
        spells=list(_spells(character)),
        gold=coins((coin, value(f"money@{coin}")) for coin in COPPER_PER),
    )
    return checked(sheet)


def _rounded_down(total: str) -> str:
    """Half a rank is in its totals, and adds nothing to a check."""
    return str(math.floor(float(total))) if re.fullmatch(r"-?[0-9]{1,3}\.5", total) else total


def _gear(character: Element) -> list[GearRow]:
    """Armour and weapons say whether they are in use. Any other item does not."""
    paths = ("defenses/armor", "melee/weapon", "ranged/weapon")
    arms = [row for path in paths for row in rows_at(character, path, "@name", "@quantity", "@equipped", "@useradded")]
    in_use = {name: False for name, *_ in arms} | {name: True for name, _, equipped, _ in arms if equipped}
    owned = [
        row for group in ("magicitems", "gear") for row in pairs_at(character, f"{group}/item", "@name", "@quantity")
    ]
    listed = {name for name, _ in owned}
    owned += dict.fromkeys(
        (name, count) for name, count, _, added in arms if added.lower() != "no" and name not in listed
    )
    return [GearRow(name, count, in_use.get(name)) for name, count in owned]


def _spells(character: Element) -> Iterator[ListedSpell]:
    for group in ("spellsknown", "spellbook", "spellsmemorized"):
        for name, caster, level, left in rows_at(
            character, f"{group}/spell", "@name", "@class", "@level", "@castsleft"
        ):
            prepared = max(1, parts.copies(left)) * (group == "spellsmemorized")
            yield ListedSpell(re.sub(r" \(x[0-9]+\)$", "", name), caster, parts.spell_level(level), prepared)


def _attacks(character: Element) -> list[AttackRow]:
    """What is in hand comes first, since /attack picks the first."""
    in_hand: list[AttackRow] = []
    carried: list[AttackRow] = []
    thrown: list[AttackRow] = []
    for reach in ("melee", "ranged"):
        for weapon in character.findall(f"{reach}/weapon")[:MOST_OF_A_KIND]:
            name, bonus, damage, critical, form, hands = (
                text_at(weapon, f"@{each}") for each in ("name", "attack", "damage", "crit", "typetext", "equipped")
            )
            critical = f"20/{critical}" if critical.lower().startswith(("x", "×")) else critical
            two_handed = reach == "melee" and hands.lower() == "bothhands"
            attack = AttackRow(name, bonus, damage, critical, form, reach, two_handed)
            (in_hand if hands else carried).append(attack)
            # The one figure for damage counts Strength as the weapon is held, which may not be as it is thrown.
            is_held_singly = hands.lower() in ("", "mainhand") and not table.arm_named(name).two_handed
            if reach == "melee" and is_held_singly and (throwing := text_at(weapon, "rangedattack@attack")):
                thrown.append(attack._replace(bonus=throwing, reach="thrown"))
    return in_hand + carried + thrown
