"""A crafting job as it is stored."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from bot.core.limits import Label, Name, Note, OneToHundred, SmallInt, Tally
from bot.core.value import Value
from bot.model.item import Item

MASTERWORK_SUFFIX = ", masterwork"


class Stage(Value, frozen=True):
    """One thing made on one check: the item, or its masterwork component."""

    dc: Annotated[int, Meta(ge=0, le=1_000)]
    days: Annotated[int, Meta(ge=1, le=1_000)]
    materials: Tally

    @property
    def check_day(self) -> int:
        return -(-self.days // 2)

    @property
    def ruined(self) -> int:
        return -(-self.materials // 2)


class Enchantment(Value, frozen=True):
    """What a magic item takes besides gold and days."""

    xp: Tally
    feats: Annotated[tuple[Name, ...], Meta(max_length=5)]
    caster_level: Tally | None = None  # The item's own, where it is known.
    feat_level: Tally = 0  # The caster level that its feats need.
    made_from: Item | None = None  # The arms or armour, which the job holds until it ends.
    bought: bool = False  # Whether their price is part of the materials.
    from_queue: bool = False  # Whether another job was still making them when this one was started.


class Plan(Value, frozen=True, kw_only=True):
    """What an item takes. Fixed when the job starts, whatever the settings become."""

    item: Annotated[str, Meta(min_length=1, max_length=100)]
    trade: Name
    stages: Annotated[tuple[Stage, ...], Meta(min_length=1, max_length=2)]
    price: Tally = 0
    rushed: bool = False
    per_day: OneToHundred = 1
    quantity: OneToHundred = 1
    notes: Annotated[tuple[Note, ...], Meta(max_length=20)] = ()
    unpriced: bool = False  # The item's own price is unknown, so `price` is at most the masterwork component's.
    component_price: Tally = 0
    repair: bool = False
    magic: Enchantment | None = None  # With it there is no check.

    @property
    def count(self) -> int:
        return self.quantity * self.per_day

    @property
    def label(self) -> str:
        """What cards call the whole order."""
        return self.item + " (repair)" * self.repair + f" ×{self.count}" * (self.count > 1)

    def product(self, copies: int) -> Item:
        return Item(self.item, copies * self.per_day, None if self.unpriced else self.price // self.per_day).in_pieces()

    @property
    def ordinary_item(self) -> Item | None:
        """What is left without the masterwork part. A material that is always masterwork leaves nothing."""
        if self.repair or not self.item.endswith(MASTERWORK_SUFFIX):
            return None
        price = None if self.unpriced else max(0, self.price - self.component_price)
        return Item(self.item.removesuffix(MASTERWORK_SUFFIX), 1, price).in_pieces()

    @property
    def days(self) -> int:
        return sum(stage.days for stage in self.stages)

    @property
    def materials(self) -> int:
        return sum(stage.materials for stage in self.stages)


class Stall(StrEnum):
    GOLD = "gold"
    TOO_HARD = "too_hard"
    FAILED = "failed"
    ITEM = "item"


class Helper(Value, frozen=True):
    id: Tally
    bonus: SmallInt | None = None  # None for their own bonus in the trade.


class Job(Value, frozen=True, kw_only=True):
    id: Tally
    plan: Plan
    bonus: SmallInt
    take_ten: bool = False
    retry: bool = True
    helper: Helper | None = None

    copies_made: Tally = 0
    stage_index: Tally = 0
    day: Tally = 0  # Days into the present attempt.
    begun: bool = False  # Whether the copy in hand has had a day's work.
    helped: bool = False  # Whether the helper has given every day of the present attempt.
    unpaid: Tally = 0  # Materials to buy before work goes on.
    refundable: Tally = 0
    awaited: Tally = 0  # Of what is to be enchanted, how many another job has still to make.
    stall: Stall | None = None

    days_spent: Tally = 0
    attempts: Tally = 0
    cost: Tally = 0

    def __post_init__(self) -> None:
        if self.stage_index >= len(self.plan.stages) or self.day >= self.stage.days:
            raise ValueError("a job is past its last day")

    @property
    def stage(self) -> Stage:
        return self.plan.stages[self.stage_index]

    @property
    def finished(self) -> bool:
        return self.copies_made >= self.plan.quantity

    @property
    def days_done(self) -> int:
        """Progress on the copy in hand."""
        return self.day + sum(stage.days for stage in self.plan.stages[: self.stage_index])

    @property
    def awaits_a_copy(self) -> bool:
        """Whether what is unpaid is a whole new copy, rather than the ruined part of one."""
        return not self.begun and self.unpaid == self.plan.materials

    @property
    def dcs_left(self) -> list[int]:
        return [dc for dc, _ in self._checks_ahead]

    @property
    def days_to_check(self) -> int | None:
        return next((days for _, days in self._checks_ahead), None)

    @property
    def _checks_ahead(self) -> list[tuple[int, int]]:
        """Each DC and the days until it, as far as the end of the next copy."""
        ahead, begins = [], -self.days_done
        for stage in self.plan.stages * min(2, self.plan.quantity - self.copies_made):
            if begins + stage.check_day > 0 and not self.plan.magic:
                ahead.append((stage.dc, begins + stage.check_day))
            begins += stage.days
        return ahead


class Made(Value, frozen=True):
    item: Label
    count: Tally
