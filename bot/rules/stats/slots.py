"""Where on the body an item goes, and what has to come off to make room for it."""

import re
from collections.abc import Sequence
from functools import lru_cache

from bot.core import names
from bot.core.armory import properties, specific, table
from bot.model.item import Hands, Item
from bot.rules.stats import weapon_lines, worn

WEAPON, SHIELD, AMMUNITION = "weapon", "shield", "ammunition"
_NOUNS = {
    "head": "headband hat helm helmet phylactery circlet crown mask",
    "eyes": "eyes goggles lenses",
    "neck": "amulet brooch medallion necklace periapt scarab pendant",
    "torso": "vest vestment shirt",
    "body": "robe armor",
    "waist": "belt girdle",
    "shoulders": "cloak cape mantle",
    "arms": "bracers bracelet bracelets",
    "hands": "glove gloves gauntlets",
    "ring": "ring",
    "feet": "boots shoes slippers sandals",
    AMMUNITION: "arrow arrows bolt bolts bullet bullets",
}
_SLOT_OF = {noun: slot for slot, nouns in _NOUNS.items() for noun in nouns.split()}
_FIRED_BY = {"arrow": ("longbow", "shortbow", "bow"), "bolt": ("crossbow",), "bullet": ("sling",)}
RINGS = 2


@lru_cache(maxsize=512)
def of(name: str) -> str:
    """Empty for what takes none."""
    if armor := worn.armor_named(name):
        return SHIELD if armor.is_shield else "body"
    if weapon_lines.is_a_weapon(name):
        return WEAPON
    if row := worn.magic_row(name):
        return row["slot"]
    return "" if names.key(name).startswith("necklace of fireballs") else _SLOT_OF.get(_noun(name), "")


def _noun(name: str) -> str:
    own = re.split(r" of |,", properties.unbracketed(names.key(specific.described(name))))[0]
    return "".join(re.findall(r"[a-z]+", own)[-1:])


def fires(weapon: str, ammunition: str) -> bool:
    launcher = table.arm_named(weapon).counts_as.rpartition(" ")[2]
    return launcher in _FIRED_BY.get(_noun(ammunition).removesuffix("s"), ())


def takes_both_hands(item: Item) -> bool:
    arm = table.arm_named(item.item)
    return item.hands is Hands.TWO or arm.two_handed or (arm.projectile and arm.name != "hand crossbow")


def in_the_way(item: Item, equipped: Sequence[Item]) -> list[Item]:
    slot = of(item.item)
    if slot == "ring":
        room = RINGS + any(names.key(each.item) == "hand of glory" for each in equipped)
        rings = [each for each in equipped if of(each.item) == slot]
        return rings[: max(0, len(rings) + 1 - room)]
    return [
        each
        for each in equipped
        if hands_for(item) & hands_for(each) or (slot not in ("", WEAPON) and of(each.item) == slot)
    ]


def hands_for(item: Item) -> set[str]:
    """A buckler and an animated shield leave both free."""
    if of(item.item) == WEAPON:
        return {"main", "off"} if takes_both_hands(item) else {"off" if item.hands is Hands.OFF else "main"}
    shield = worn.armor_named(item.item)
    held = shield and shield.takes_a_hand and not properties.says(item.item, "animated")
    return {"off"} if held else set()
