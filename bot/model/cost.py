"""What an action spends."""

from bot.core.dice import Expression
from bot.core.limits import Label, Tally
from bot.core.value import Value
from bot.model.item_use import ItemUse, Recall
from bot.model.magic import Slot


class _Cost(Value, frozen=True, tag_field="cost", tag="untagged"):
    pass


class DailyUse(_Cost, frozen=True, tag="daily"):
    """So much of what a night's rest brings back."""

    name: Label
    most: Tally
    amount: Tally = 1


class Recharge(_Cost, frozen=True, tag="recharge"):
    name: Label
    rounds: Expression


class EffectUse(_Cost, frozen=True, tag="effect"):
    """One of the uses that an effect gives, such as a bolt of Call lightning."""

    name: Label


class SlotUse(_Cost, frozen=True, tag="slot"):
    slot: Slot


class Experience(_Cost, frozen=True, tag="xp"):
    amount: Tally


Cost = DailyUse | Recharge | EffectUse | SlotUse | Experience | ItemUse | Recall
