"""Random magic arms and armour: a bonus, an item and any special abilities."""

from dataclasses import replace

from bot.core.dice import DiceSource
from bot.model.item import Item
from bot.rules.crafting.designs import AMMUNITION_PER_PRICE, Design, SpecialAbility
from bot.rules.crafting.orders import Category
from bot.srd import descriptions, prices, special_abilities
from bot.srd.treasure_tables import roll_on

TABLES = {f"{grade} {kind}" for grade in ("minor", "medium", "major") for kind in ("armor or shield", "weapon")}
TABLES |= {"masterwork weapon"}

_BLUDGEONING = ("club", "flail", "hammer", "mace", "morningstar", "nunchaku", "quarterstaff", "sap", "sling")
_BOTH_WAYS = ("morningstar", "gnome hooked hammer")
_RANGED = (Category.BOW, Category.CROSSBOW, Category.COMPOSITE_BOW)
_THROWN_OR_SLUNG = ("Dart", "Javelin", "Net", "Sling")


def roll(table: str, dice: DiceSource) -> Item:
    """What the SRD does not allow, such as a bonus past +10, is rolled afresh."""
    if table == "masterwork weapon":
        return _stack(replace(_design(table, dice), masterwork=True))
    grade = table.split()[0]
    while True:
        wanted = 0
        while (text := roll_on(table, dice).text) == "special ability":
            wanted += 1
        if text.startswith("@"):
            if not wanted:
                return prices.as_listed(_name(text[1:], dice))
            continue
        plus, kind = text.split()
        design = replace(_design(f"{kind} type", dice), plus=int(plus))
        design = special_abilities.bearing(design, _abilities(design, grade, wanted, dice))
        if design.is_possible and design.price is not None:
            return _stack(design)


def _abilities(design: Design, grade: str, wanted: int, dice: DiceSource) -> list[SpecialAbility]:
    """Of two grades of one ability, the better counts."""
    sort = special_abilities.sort_of(design.item)
    if sort == "weapon":
        ranged = design.item.category in _RANGED or design.item.batch > 1 or design.item.name in _THROWN_OR_SLUNG
        sort = "ranged" if ranged else "melee"
    found = []
    while wanted:
        name = _name(f"{grade} {sort} ability", dice)
        if name == "roll twice":
            wanted += 1
        elif _suits(name, design.item.name.lower()) and (ability := special_abilities.named(name, design.item)):
            found.append(ability)
            wanted -= 1
    return list({each.family: each for each in sorted(found, key=lambda each: (each.plus, each.price))}.values())


def _suits(ability: str, weapon: str) -> bool:
    blunt = weapon == "gauntlet" or any(word in weapon for word in _BLUDGEONING)
    if ability in ("keen", "vorpal"):
        return not blunt or weapon in _BOTH_WAYS
    return blunt or ability != "disruption"


def _name(table: str, dice: DiceSource) -> str:
    text = roll_on(table, dice).text
    return _name(text[1:], dice) if text.startswith("@") else text


def _design(table: str, dice: DiceSource) -> Design:
    design = descriptions.design(_name(table, dice))
    assert design, "the tables hold only listed arms"
    return design


def _stack(design: Design) -> Item:
    return prices.as_listed(design.name, AMMUNITION_PER_PRICE if design.item.batch > 1 else 1)
