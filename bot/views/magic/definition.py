"""How a table's own spell was read: its headers, and its steps at two caster levels."""

from collections.abc import Iterator

import discord

from bot.core import names
from bot.model.action import (
    Reach,
    SpellResistance,
    every_step,
)
from bot.model.spell import Spell
from bot.rules.magic import casters, spell_actions
from bot.views.actions import steps
from bot.views.reply import card
from bot.views.text import clipped, dotted, plain

_HIGH_LEVEL = 20
_ROOM = 700
_REACHES = {Reach.SELF: "Personal", Reach.AREA: "An area", Reach.DEAD: "One of the dead"}


def how_it_was_read(spell: Spell) -> discord.Embed:
    sort = spell.school.capitalize() + f" [{', '.join(spell.descriptors)}]" * bool(spell.descriptors)
    headers = [", ".join(f"{name} {level}" for name, level in spell.levels), sort.strip(), ", ".join(spell.components)]
    headers += [spell.casting_time, f"{spell.xp:,} XP" * bool(spell.xp)]
    lines = [clipped(dotted(map(plain, filter(None, headers))), _ROOM), *_at_two_levels(spell)]
    lines += [f"*Left to the table: {plain(spell.left)}.*"] * bool(spell.left)
    if others := [name for name, _ in spell.levels if name.islower() and name not in casters.ABILITY]:
        lines.append(
            f"*I count no slots for {plain(names.listed(others, 'or', most=3))}: `/cast` with `caster_level`.*"
        )
    return card("How it was read", "\n".join(lines))


def _at_two_levels(spell: Spell) -> Iterator[str]:
    offered = spell_actions.choices(spell, _HIGH_LEVEL)
    told: dict[str, int] = {}
    for level in (spell_actions.lowest_level(spell), _HIGH_LEVEL):
        choice = next(iter(spell_actions.choices(spell, level)), None)
        if choice or not offered:
            made = spell_actions.action(spell, level, 0, choice=choice, figure=spell_actions.usual_figures(level, 0))
            told.setdefault(clipped(steps.in_full(made.steps), _ROOM), level)
    resistible = any(isinstance(each, SpellResistance) for each in every_step(made.steps))
    most = f"Up to {made.most_targets} targets" if made.most_targets > 1 else "One target" * made.most_targets
    yield dotted([_REACHES.get(made.reach) or most or "Any targets", "SR applies" if resistible else "no SR"])
    if offered:
        yield f"**Choice:** {clipped(plain(names.listed(offered, 'or', most=6)), 300)}. With the first:"
    for text, level in told.items():
        yield f"**{f'Caster level {level}' if len(told) > 1 else 'At any level'}:** {text}"
