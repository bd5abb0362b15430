"""A piece of equipment with all that is worked into it: its name and its price."""

from dataclasses import dataclass, replace

from bot.core.money import COPPER_PER
from bot.core.refusal import Refusal
from bot.model.job import MASTERWORK_SUFFIX
from bot.rules.crafting import materials
from bot.rules.crafting.orders import ARMOUR, Category, Grip, Item, Material

MOST_PLUS = 5
AMMUNITION_PER_PRICE = 50
COLD_IRON_MAGIC = 2_000 * COPPER_PER["gp"]


@dataclass(frozen=True)
class Piece:
    item: Item
    material: Material | None = None
    masterwork: bool = False
    str_rating: int = 0
    plus: int = 0
    abilities: tuple[str, str] = ("", "")  # The words before and after the item's own: "flaming", "of speed".

    def refuse_unless_possible(self) -> None:
        if self.str_rating and self.item.category is not Category.COMPOSITE_BOW:
            raise Refusal("Only a composite bow has a Strength rating. Leave out str_rating.")
        if self.material:
            materials.refuse_unless_fitting(self.material, self.item)
        if self.is_masterwork and self.item.category is Category.GENERAL:
            raise Refusal("Only arms and armour take a masterwork component. Masterwork tools are listed by name.")

    @property
    def is_masterwork(self) -> bool:
        return self.masterwork or self._masterwork_goes_unsaid

    @property
    def mundane(self) -> "Piece":
        """As it was before any enchanting."""
        return replace(self, masterwork=self.is_masterwork, plus=0, abilities=("", ""))

    @property
    def name(self) -> str:
        """As an attack line reads it."""
        material = "silver" if self.material is Material.SILVER else self.material or ""
        before = " ".join(filter(None, (f"+{self.plus}" * bool(self.plus), self.abilities[0], material)))
        name = self.item.name
        if before:
            # The capitals of the crafter's own name for it are theirs to choose.
            name = f"{before[0].upper()}{before[1:]} {name.lower() if self.item.build else name}"
        name = " ".join(filter(None, (name, self.abilities[1], f"(+{self.str_rating} Str)" * bool(self.str_rating))))
        return name + MASTERWORK_SUFFIX * (self.masterwork and not self._masterwork_goes_unsaid)

    @property
    def component_price(self) -> int:
        if not self.is_masterwork:
            return 0
        return self.item.masterwork_price or (15_000 if self.item.category in ARMOUR else 30_000)

    @property
    def body_price(self) -> int | None:
        """With its material, and without the masterwork component or magic."""
        if self.item.price is None:
            return None
        price = self.item.price * (1 + self.str_rating)
        if self.material is None:
            return price
        return price + materials.surcharge(self.material, self.item, price, self.component_price)

    @property
    def magic_price(self) -> int | None:
        """The base price of its magic. Special abilities and epic bonuses have none that is listed here."""
        if not self.plus:
            return 0
        if any(self.abilities) or self.plus > MOST_PLUS:
            return None
        price = (1_000 if self.item.category in ARMOUR else 2_000) * self.plus**2 * COPPER_PER["gp"]
        price += COLD_IRON_MAGIC * (self.material is Material.COLD_IRON)
        build = self.item.build
        if build and build.pieces:
            return price * build.pieces // AMMUNITION_PER_PRICE
        if build and build.grip is Grip.DOUBLE:
            return 2 * price - COLD_IRON_MAGIC * (self.material is Material.COLD_IRON)
        return price

    @property
    def price(self) -> int | None:
        body, magic = self.body_price, self.magic_price
        return None if body is None or magic is None else body + self.component_price + magic

    @property
    def _masterwork_goes_unsaid(self) -> bool:
        return bool(self.plus) or self.material in materials.ALWAYS_MASTERWORK
