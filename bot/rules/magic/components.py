"""What keeps a caster from speaking or gesturing, and the rolls that may spoil a casting."""

from bot.core import names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import Action, Hurdle, Reach
from bot.model.character import Character
from bot.model.effect_template import Flag
from bot.model.spell import Spell
from bot.rules.magic import concentration
from bot.rules.magic.metamagic import Metamagic
from bot.rules.magic.shaping import Shaping
from bot.rules.stats import worn

_DEAF_FAILURE = _BLINK_FAILURE = 20


def hindered(action: Action, actor: Character, spell: Spell, shaped: Shaping, arcane_class: str) -> Action:
    """`arcane_class` is empty where armour does not matter."""
    if not (actor.effects or actor.items or spell.casting_time or shaped.defensively):
        return action
    feats = shaped.feats
    spoken = "V" in spell.components and Metamagic.SILENT not in feats
    gestured = "S" in spell.components and Metamagic.STILL not in feats
    if spoken and (silences := [each.name for each in actor.effects if Flag.SILENCED in each.flags]):
        raise Refusal(f"{spell.name} is spoken, and {actor.name} cannot speak under {names.listed(silences)}.")
    held = actor.has_flag(Flag.GRAPPLING) or actor.has_flag(Flag.PINNED)
    if held and gestured:
        raise Refusal(f"{spell.name} needs gestures, which {actor.name} cannot make in a grapple.")
    slow = spell.takes_a_round and Metamagic.QUICKEN not in feats
    if held and slow:
        raise Refusal(f"{spell.name} takes {spell.casting_time}, which is too long to cast in a grapple.")
    hurdles = []
    if gestured and arcane_class and (chance := worn.spell_failure(actor, arcane_class)):
        hurdles.append(_percent("Arcane spell failure", chance))
    if spoken and actor.has_flag(Flag.DEAF):
        hurdles.append(_percent("Deaf: spell failure", _DEAF_FAILURE))
    if actor.has_flag(Flag.BLINKING) and action.reach is not Reach.SELF:
        hurdles.append(_percent("Blink: spell failure", _BLINK_FAILURE))
    action = replace(action, hurdles=tuple(hurdles), takes_a_round=slow) if hurdles or slow else action
    return concentration.with_checks(action, actor, defensively=shaped.defensively)


def _percent(name: str, chance: int) -> Hurdle:
    return Hurdle(name, min(chance, 100) + 1, sides=100)
