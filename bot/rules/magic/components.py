"""What keeps a caster from speaking or gesturing, and the rolls that armour, deafness and a grapple call for."""

from bot.core import names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import Action, Hurdle
from bot.model.character import Character
from bot.model.effect_template import Flag
from bot.model.spell import Spell
from bot.model.stats import Stat
from bot.rules.magic.metamagic import Metamagic
from bot.rules.stats import figures, worn

_DEAF_FAILURE = 20
_CONCENTRATION_HELD, _CONCENTRATION_ENTANGLED = 20, 15


def hindered(
    action: Action, actor: Character, spell: Spell, level: int, feats: frozenset[Metamagic], arcane_class: str
) -> Action:
    """`arcane_class` is empty where armour does not matter."""
    spoken = "V" in spell.components and Metamagic.SILENT not in feats
    gestured = "S" in spell.components and Metamagic.STILL not in feats
    if spoken and (silences := [each.name for each in actor.effects if Flag.SILENCED in each.flags]):
        raise Refusal(f"{spell.name} is spoken, and {actor.name} cannot speak under {names.listed(silences)}.")
    held = actor.has_flag(Flag.GRAPPLING) or actor.has_flag(Flag.PINNED)
    if held and gestured:
        raise Refusal(f"{spell.name} needs gestures, which {actor.name} cannot make in a grapple.")
    if held and Metamagic.QUICKEN not in feats and spell.casting_time and "free" not in spell.casting_time:
        raise Refusal(f"{spell.name} takes {spell.casting_time}, which is too long to cast in a grapple.")
    hurdles, remarks = [], []
    if held or actor.has_flag(Flag.ENTANGLED):
        dc = level + (_CONCENTRATION_HELD if held else _CONCENTRATION_ENTANGLED)
        if figures.is_known(actor, Stat.CONCENTRATION):
            hurdles.append(Hurdle("Concentration", dc, figures.stat(actor, Stat.CONCENTRATION).value))
        else:
            remarks.append(f"Left to the table: Concentration DC {dc}, as the sheet has no figure for it.")
    if gestured and arcane_class and (chance := worn.spell_failure(actor, arcane_class)):
        hurdles.append(_percent("Arcane spell failure", chance))
    if spoken and actor.has_flag(Flag.DEAF):
        hurdles.append(_percent("Deaf: spell failure", _DEAF_FAILURE))
    return replace(action, hurdles=tuple(hurdles), remarks=(*action.remarks, *remarks))


def _percent(name: str, chance: int) -> Hurdle:
    return Hurdle(name, min(chance, 100) + 1, sides=100)
