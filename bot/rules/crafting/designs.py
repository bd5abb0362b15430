"""Equipment with its special material, masterwork and magic: what is possible, its name and its price."""

from dataclasses import dataclass, replace
from math import ceil
from typing import assert_never

from bot.core import limits
from bot.core.money import GP
from bot.core.refusal import Refusal
from bot.model.job import MASTERWORK_SUFFIX
from bot.rules.crafting.orders import ARMOUR, Build, Category, Equipment, Grip, MadeOf, Material

MOST_PLUS = 5
MOST_WITH_ABILITIES = 10
AMMUNITION_PER_PRICE = 50
COLD_IRON_MAGIC = 2_000 * GP
ALWAYS_MASTERWORK = (Material.ADAMANTINE, Material.MITHRAL, Material.DARKWOOD, Material.DRAGONHIDE)

_ADAMANTINE_ARMOUR = {
    Category.LIGHT_ARMOR: 5_000,
    Category.MEDIUM_ARMOR: 10_000,
    Category.HEAVY_ARMOR: 15_000,
    Category.FULL_PLATE: 15_000,
}
_MITHRAL_ARMOUR = {
    Category.SHIELD: 1_000,
    Category.LIGHT_ARMOR: 1_000,
    Category.MEDIUM_ARMOR: 4_000,
    Category.HEAVY_ARMOR: 9_000,
    Category.FULL_PLATE: 9_000,
}
_SILVER = {Grip.LIGHT: 20, Grip.ONE_HAND: 90, Grip.TWO_HANDS: 180, Grip.DOUBLE: 180, None: 0}

_WITH_METAL = ("has no metal part", (MadeOf.METAL, MadeOf.METAL_OR_WOOD, MadeOf.PART_METAL, MadeOf.TIPPED_WOOD))
_NEEDS = {
    Material.COLD_IRON: _WITH_METAL,
    Material.SILVER: _WITH_METAL,
    Material.ADAMANTINE: _WITH_METAL,
    Material.MITHRAL: ("is not mostly metal", (MadeOf.METAL, MadeOf.METAL_OR_WOOD)),
    Material.DARKWOOD: ("is not mostly wood", (MadeOf.WOOD, MadeOf.METAL_OR_WOOD, MadeOf.TIPPED_WOOD)),
}
_BY_HAND = "Leave out material, and give the whole price as price."


@dataclass(frozen=True)
class SpecialAbility:
    """It is priced as so much more bonus, or at a flat sum."""

    name: str
    goes_on: frozenset[str]  # Of weapon, armor and shield.
    plus: int
    price: int
    caster_level: int
    family: str  # An item has one of a family at most: one kind of fortification.
    follows: bool = False  # It comes after the item's name, with "of".


@dataclass(frozen=True)
class Design:
    item: Equipment
    material: Material | None = None
    masterwork: bool = False
    str_rating: int = 0
    plus: int = 0
    abilities: tuple[str, str] = ("", "")  # The words before and after the item's own: "flaming", "of speed".
    special: tuple[SpecialAbility, ...] = ()  # What those words mean, if every one of them is the SRD's.

    def refuse_unless_possible(self) -> None:
        if self.str_rating and self.item.category is not Category.COMPOSITE_BOW:
            raise Refusal("Only a composite bow has a Strength rating. Leave out str_rating.")
        if self.material:
            _refuse_unless_fitting(self.material, self.item)
        if self.is_masterwork and self.item.category is Category.GENERAL:
            raise Refusal("Only arms and armour take a masterwork component. Masterwork tools are listed by name.")
        if len({each.family for each in self.special}) < len(self.special):
            raise Refusal(f"{self.name} has two grades of one special ability. Leave out one.")

    @property
    def is_possible(self) -> bool:
        try:
            self.refuse_unless_possible()
        except Refusal:
            return False
        return len(self.name) <= limits.ITEM_NAME_LENGTH

    @property
    def is_masterwork(self) -> bool:
        return self.masterwork or self._masterwork_goes_unsaid

    @property
    def mundane(self) -> "Design":
        """As it was before any enchanting."""
        return replace(self, masterwork=self.is_masterwork, plus=0, abilities=("", ""), special=())

    @property
    def name(self) -> str:
        """As an attack line reads it."""
        material = "silver" if self.material is Material.SILVER else self.material or ""
        plus = f"+{self.plus}" if self.plus else ""
        rating = f"(+{self.str_rating} Str)" if self.str_rating else ""
        before = " ".join(filter(None, (plus, self.abilities[0], material)))
        name = self.item.name
        if before:
            # The capitals of the crafter's own name for it are theirs to choose.
            name = f"{before[0].upper()}{before[1:]} {name.lower() if self.item.build else name}"
        name = " ".join(filter(None, (name, self.abilities[1], rating)))
        return name + MASTERWORK_SUFFIX if self.masterwork and not self._masterwork_goes_unsaid else name

    @property
    def component_price(self) -> int:
        if not self.is_masterwork:
            return 0
        return self.item.masterwork_price or (150 if self.item.category in ARMOUR else 300) * GP

    @property
    def body_price(self) -> int | None:
        """With its material, and without the masterwork component or magic."""
        if self.item.price is None:
            return None
        price = self.item.price * (1 + self.str_rating)
        if self.material is None:
            return price
        return price + _surcharge(self.material, self.item, price, self.component_price)

    @property
    def magic_price(self) -> int | None:
        """The base price of its magic. Unlisted special abilities and epic bonuses have none that is listed here."""
        if not self.plus:
            return 0
        bonus = self.plus + sum(each.plus for each in self.special)
        if (any(self.abilities) and not self.special) or self.plus > MOST_PLUS or bonus > MOST_WITH_ABILITIES:
            return None
        price = (1_000 if self.item.category in ARMOUR else 2_000) * bonus**2 * GP
        price += sum(each.price for each in self.special)
        cold_iron, build = COLD_IRON_MAGIC if self.material is Material.COLD_IRON else 0, self.item.build
        if build and build.pieces:
            return (price + cold_iron) * build.pieces // AMMUNITION_PER_PRICE
        ends = 2 if build and build.grip is Grip.DOUBLE else 1
        return ends * price + cold_iron

    @property
    def price(self) -> int | None:
        body, magic = self.body_price, self.magic_price
        return None if body is None or magic is None else body + self.component_price + magic

    @property
    def _masterwork_goes_unsaid(self) -> bool:
        return bool(self.plus) or self.material in ALWAYS_MASTERWORK


def _surcharge(material: Material, item: Equipment, price: int, component: int) -> int:
    """What the material adds to the ordinary `price`, apart from the masterwork `component`."""
    build = item.build
    match material:
        case Material.COLD_IRON:
            return price
        case Material.SILVER:
            build = _known(item, material, "size")
            return (2 * build.pieces if build.pieces else _SILVER[build.grip]) * GP
        case Material.ADAMANTINE:
            for_a_weapon = 60 * build.pieces if build and build.pieces else 3_000
            return _ADAMANTINE_ARMOUR.get(item.category, for_a_weapon) * GP - component
        case Material.MITHRAL:
            gold = _MITHRAL_ARMOUR.get(item.category) or 500 * _known(item, material, "weight").pounds
            return max(0, ceil(gold * GP) - component)
        case Material.DARKWOOD:
            return ceil(10 * GP * _known(item, material, "weight").pounds)
        case Material.DRAGONHIDE:
            return price + component
        case _:
            assert_never(material)


def _refuse_unless_fitting(material: Material, item: Equipment) -> None:
    """An unlisted item is taken on trust to be of the right stuff."""
    if reason := _unfit(material, item):
        raise Refusal(f"{item.name} cannot be made of {material}: {reason}")


def _unfit(material: Material, item: Equipment) -> str:
    if item.category is Category.GENERAL:
        return f"I have its price only for arms and armour. {_BY_HAND}"
    if material is Material.DRAGONHIDE:
        fits = item.build.takes_dragonhide if item.build else item.category in ARMOUR
        shapes = "hide armor, banded mail, half-plate, a breastplate, full plate, or a light or heavy shield."
        return "" if fits else f"that makes only {shapes}"
    if material in (Material.COLD_IRON, Material.SILVER) and item.category in ARMOUR:
        return "that is for weapons and ammunition."
    fault, fitting = _NEEDS[material]
    if item.build and item.build.made_of not in fitting:
        return f"it {fault}."
    if material is Material.ADAMANTINE and item.category is Category.SHIELD:
        return f"the SRD has no price for such a shield. {_BY_HAND}"
    return ""


def _known(item: Equipment, material: Material, figure: str) -> Build:
    if item.build is None:
        raise Refusal(f"The price of {material} goes by {figure}, which I do not know for {item.name}. {_BY_HAND}")
    return item.build
