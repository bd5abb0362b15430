"""What can be made, and how a crafter wants it made."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction


class Category(StrEnum):
    GENERAL = "general"
    SIMPLE_WEAPON = "simple weapon"
    BOW = "bow"
    CROSSBOW = "crossbow"
    COMPOSITE_BOW = "composite bow"
    MARTIAL_WEAPON = "martial weapon"
    SHIELD = "shield"
    LIGHT_ARMOR = "light armor"
    EXOTIC_WEAPON = "exotic weapon"
    MEDIUM_ARMOR = "medium armor"
    HEAVY_ARMOR = "heavy armor"
    FULL_PLATE = "full plate"


ARMOUR = (Category.SHIELD, Category.LIGHT_ARMOR, Category.MEDIUM_ARMOR, Category.HEAVY_ARMOR, Category.FULL_PLATE)


class Material(StrEnum):
    COLD_IRON = "cold iron"
    SILVER = "alchemical silver"
    ADAMANTINE = "adamantine"
    MITHRAL = "mithral"
    DARKWOOD = "darkwood"
    DRAGONHIDE = "dragonhide"


class MadeOf(StrEnum):
    METAL = "metal"
    PART_METAL = "part metal"
    TIPPED_WOOD = "tipped wood"
    WOOD = "wood"
    METAL_OR_WOOD = "metal or wood"
    SOFT = "soft"


class Grip(StrEnum):
    LIGHT = "light"
    ONE_HAND = "one"
    TWO_HANDS = "two"
    DOUBLE = "double"


@dataclass(frozen=True)
class Build:
    """What special materials and enchanting need to know of listed arms and armour."""

    made_of: MadeOf
    pounds: Fraction
    grip: Grip | None = None
    pieces: int | None = None  # In a batch of ammunition.
    takes_dragonhide: bool = False


@dataclass(frozen=True)
class Equipment:
    name: str
    category: Category = Category.GENERAL
    price: int | None = None
    dc: int | None = None  # General equipment only: arms and armour take theirs from the table.
    dc_suggested: bool = False
    trade: str = ""
    masterwork_price: int | None = None  # Only where it is not the usual one for the category.
    uncraftable: str = ""
    resembles: str = ""  # For the crafter's own item, a listed one that they may have meant.
    build: Build | None = None

    @property
    def batch(self) -> int:
        """How many pieces its price is for."""
        return (self.build and self.build.pieces) or 1


@dataclass(frozen=True)
class Order:
    """How the crafter wants it made."""

    rush: bool = False
    str_rating: int = 0
    masterwork: bool = False
    quantity: int = 1
    per_day: int = 1
    dc: int | None = None
    price: int | None = None
    category: Category | None = None
    trade: str | None = None
    material: Material | None = None
    repair: bool = False
    pieces: int | None = None  # How many the name asked for, which `quantity` covers.
