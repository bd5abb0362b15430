"""A spell at a set caster level and DC, with no slot: a spell-like ability, a potion or a wand."""

from collections.abc import Sequence

from bot.core.value import replace
from bot.model.action import Action, ActionKind
from bot.model.cost import Cost
from bot.model.spell import Spell
from bot.rules.actions.option import Group, Option
from bot.rules.lines.scaling import Figures
from bot.rules.magic import spell_actions


def option(
    spell: Spell,
    level: int,
    dc: int,
    *,
    costs: Sequence[Cost] = (),
    detail: str = "",
    spent: bool = False,
    choice: str | None = None,
    remarks: Sequence[str] = (),
    figure: Figures | None = None,
) -> Option:
    """It has no components. `choice` settles what the spell would leave open."""

    def build(typed: str | None) -> Action:
        made = spell_actions.action(spell, level, dc, choice=choice or typed, figure=figure)
        return replace(made, costs=tuple(costs), remarks=(*made.remarks, *remarks))

    def choices() -> list[str]:
        return [] if choice else spell_actions.choices(spell, level)

    return Option(spell.name, Group.SPELL, ActionKind.SPELL, build, detail, choices, spent)
