"""A spell that summons or calls a creature takes on its alignment, which a cleric or a druid may be opposed to."""

from collections.abc import Sequence

from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import Action, Summon, every_step
from bot.model.spell import Spell
from bot.rules.magic import casters
from bot.srd import creature_lists

_BRINGING = frozenset({"summoning", "calling"})
_DESCRIPTORS = {"L": "lawful", "C": "chaotic", "G": "good", "E": "evil"}


def as_cast(spell: Spell, made: Action, caster: casters.Caster) -> Spell:
    """With the descriptors of what this casting brings."""
    steps = () if _BRINGING.isdisjoint(made.descriptors) else every_step(made.steps)
    for creature in (each.creature for each in steps if isinstance(each, Summon)):
        spell = _bringing(spell, creature)
        if reason := casters.forbidden(caster, replace(spell, name=f"A spell that brings {creature}"[:100])):
            raise Refusal(reason)
    return spell


def allowed(spell: Spell, choices: Sequence[str], caster: "casters.Caster | None") -> list[str]:
    if caster is None or not caster.alignment or _BRINGING.isdisjoint(spell.descriptors):
        return list(choices)
    return [each for each in choices if not casters.forbidden(caster, _bringing(spell, each))]


def _bringing(spell: Spell, creature: str) -> Spell:
    alignment = creature_lists.alignment(creature, "ally" if "from ally" in spell.line else "monster")
    more = (_DESCRIPTORS[letter] for letter in alignment if letter in _DESCRIPTORS)
    return replace(spell, descriptors=tuple(dict.fromkeys((*spell.descriptors, *more))))
