"""Spells that bring back one that has been cast: `recalls up to level 5`. Which one is the caster's choice."""

import re

from bot.core import names
from bot.core.refusal import Refusal
from bot.model.character import Character
from bot.model.item_use import Recall
from bot.model.spell import Spell
from bot.rules.lines.choosing import ChoiceWanted
from bot.rules.lines.results import RECALLS
from bot.rules.magic import casters, shaping, slots

_NONE = "No spell"
Choices = dict[str, tuple[Recall, ...]]


def offered(actor: Character, spell: Spell) -> Choices | None:
    """Each choice with what it brings back. None for a spell of another sort."""
    found = re.search(RECALLS, spell.line, re.IGNORECASE)
    if found is None:
        return None
    cast = (s for s in actor.magic.spent if s.level <= int(found[1]) and s.class_name not in casters.SPONTANEOUS)
    choices: Choices = {
        shaping.in_a_name(s.metamagic, s.spell) or slots.named(actor, s).removesuffix("s"): (Recall(s),) for s in cast
    }
    return choices | {_NONE: ()} if found[2] else choices


def chosen(choices: Choices, actor: Character, spell: Spell, typed: str | None) -> tuple[Recall, ...]:
    if not choices:
        raise Refusal(f"{actor.name} has cast no prepared spell that {spell.name} can bring back.")
    listed = names.listed(choices, "or")
    if not typed and len(choices) > 1:
        raise ChoiceWanted(f"{spell.name} brings back one spell: {listed}.", list(choices))
    name = names.find(typed or next(iter(choices)), list(choices), str, f"choice for {spell.name}", f"It is {listed}.")
    return choices[name]
