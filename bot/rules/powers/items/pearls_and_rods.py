"""Items that work on their owner's own spells: pearls of power and metamagic rods."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from bot.core import names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import Action, ActionKind, Reach
from bot.model.character import Character
from bot.model.cost import DailyUse, SlotUse
from bot.model.effect_template import Flag
from bot.model.item import Item
from bot.model.item_use import Recall
from bot.model.magic import Slot
from bot.model.spell import Spell
from bot.model.table import Table
from bot.rules.actions import option, paying
from bot.rules.lines.choosing import ChoiceWanted
from bot.rules.magic import casters, casting, metamagic, shaping
from bot.srd import prices, spells

_PEARL = re.compile(r"Pearl of Power \((?:([1-9])..|two spells)\)")
_ROD = re.compile(r"(Lesser |Greater |)Metamagic Rod of (\w+)")
_HIGHEST = {"Lesser ": 3, "": 6, "Greater ": 9}
_ROD_USES_A_DAY = 3
_OF_TWO_SPELLS = range(1, 7)  # The levels that the pearl for two spells takes.
_MOST_COUNTED = MOST_CHOICES = 100


def options(table: Table, actor: Character, item: Item) -> Iterator[option.Option]:
    known = prices.known(item.item)
    name = known.thing.name if known else ""
    if pearl := _PEARL.fullmatch(name):
        daily = DailyUse(name, min(item.count, _MOST_COUNTED) * (1 if pearl[1] else 2))
        yield _pearl(actor, daily, range(int(pearl[1]), int(pearl[1]) + 1) if pearl[1] else _OF_TWO_SPELLS)
    elif rod := _ROD.fullmatch(name):
        daily = DailyUse(name, min(item.count, _MOST_COUNTED) * _ROD_USES_A_DAY)
        yield _rod(table, actor, daily, metamagic.Metamagic(rod[2].lower()), _HIGHEST[rod[1]])


def _pearl(actor: Character, daily: DailyUse, levels: range) -> option.Option:
    prepared = (s for s in actor.magic.spent if s.level in levels and s.class_name not in casters.SPONTANEOUS)
    cast = {shaping.in_a_name(s.metamagic, s.spell) or f"A {s.class_name} slot of level {s.level}": s for s in prepared}

    def build(choice: str | None) -> Action:
        if not cast:
            raise Refusal(f"{actor.name} has cast no prepared spell that {daily.name} can bring back.")
        if not choice and len(cast) > 1:
            raise ChoiceWanted(f"{daily.name} brings back one spell: {names.listed(cast, 'or')}.", list(cast))
        cure = f"It can bring back {names.listed(cast, 'or')}."
        wanted = _as_spent(choice, cast) if choice else next(iter(cast))
        chosen = names.find(wanted, list(cast), str, "spent slot or spell", cure)
        return Action(daily.name, (), kind=ActionKind.POWER, reach=Reach.SELF, costs=(daily, Recall(cast[chosen])))

    left = paying.uses_left(actor, daily)
    made = option.Option(daily.name, option.Group.ITEM, ActionKind.POWER, build, f"{left} left today")
    return made._replace(choices=lambda: list(cast), spent=not (left and cast))


def _as_spent(typed: str, cast: dict[str, Slot]) -> str:
    """An open slot does not remember its spell, so any spell that fits it names it."""
    spell = spells.exact(typed)
    if spell is None or any(each.spell == spell.name for each in cast.values()):
        return typed
    fitting = (name for name, slot in cast.items() if not slot.spell and _fits(spell, slot))
    return next(fitting, typed)


def _fits(spell: Spell, slot: Slot) -> bool:
    return any(level <= slot.level and (slot.special or name == slot.class_name) for name, level in spell.levels)


def _rod(table: Table, actor: Character, daily: DailyUse, feat: metamagic.Metamagic, highest: int) -> option.Option:
    choices = partial(spells_left, table, actor)

    def build(choice: str | None) -> Action:
        heard = tuple(each for each in actor.effects if Flag.SILENCED not in each.flags)
        caster = replace(actor, effects=heard) if feat is metamagic.Metamagic.SILENT else actor
        _, made = cast_by_choice(table, caster, choice, choices, f"{daily.name} needs the spell, as choice.")
        level = slot_level(made)
        if level is None or level > highest:
            raise Refusal(f"{daily.name} works only on a spell from a slot of level {highest} or lower.")
        remark = f"Through a rod: {shaping.FEATS[feat][0]}."
        return replace(metamagic.applied(made, {feat}), costs=(*made.costs, daily), remarks=(remark, *made.remarks))

    left = paying.uses_left(actor, daily)
    return option.Option(
        daily.name, option.Group.ITEM, ActionKind.SPELL, build, f"{left} left today", choices, not left
    )


def spells_left(table: Table, caster: Character) -> list[str]:
    return [each.name for each in casting.options(table, caster) if not each.spent][:MOST_CHOICES]


def cast_by_choice(
    table: Table, caster: Character, choice: str | None, offered: Callable[[], list[str]], asking: str
) -> tuple[Spell, Action]:
    """For an item whose choice is one of their spells, and then any of the spell's own: Resist energy: fire."""
    if not choice:
        raise ChoiceWanted(asking, offered()) if offered() else Refusal(f"{caster.name} has no spell left for it.")
    name, _, own = map(str.strip, choice.partition(":"))
    spell = spells.find(name, table.spells)
    try:
        return spell, casting.option(table, caster, spell.name, shaping.NONE).build(own or None)
    except ChoiceWanted as wanted:
        raise ChoiceWanted(str(wanted), [f"{spell.name}: {each}" for each in wanted.choices]) from None


def slot_level(cast: Action) -> int | None:
    return next((each.slot.level for each in cast.costs if isinstance(each, SlotUse)), None)
