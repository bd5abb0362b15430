"""Which of the things that someone could do have a place in a fight that nobody referees."""

from collections.abc import Iterator
from contextlib import suppress

from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import (
    Action,
    ApplyEffect,
    AttackRoll,
    Check,
    Damage,
    Heal,
    Moment,
    OnActor,
    Reach,
    SavingThrow,
    Special,
    SpellResistance,
    every_step,
)
from bot.model.cost import EffectUse, Experience
from bot.model.spell import Spell
from bot.model.table import Table
from bot.rules.actions.option import Option
from bot.srd import spells

_CHOICES_TRIED = 6
_WITHIN_A_TURN = ("", "1 free action", "1 round", "1 full round", "1 full-round action")
# These need a herd, deep water, mud or much time, which their lines leave to the table.
_NEED_A_SETTING = {"Dance of ruin", "Dream haunting", "Howl", "Madness", "Soften earth and stone", "Stampede", "Vortex"}
_HOSTILE = AttackRoll | SavingThrow | Check | SpellResistance | Damage | Heal | Special


def actions_of(table: Table, option: Option) -> Iterator[Action]:
    """A spell's later choices tend to suppose a cave, a storm or the foe's true name, so only its first is taken."""
    for choice in option.choices()[:_CHOICES_TRIED] or (None,):
        with suppress(Refusal):
            action = option.build(choice)
            spell = _spell_in(table, action)
            if _fits_a_turn(action, spell) and not _says_what_the_foe_is(choice):
                yield from _repeats(action)
                yield action
            if spell:
                return


def can_be_forced(action: Action) -> bool:
    """A potion must be swallowed. A spell that allows no roll at all, such as Gaseous form, is for the willing."""
    if action.reach is Reach.SELF or action.name.startswith("Potion of "):
        return False
    return "spell" not in action.descriptors or any(isinstance(each, _HOSTILE) for each in every_step(action.steps))


def _spell_in(table: Table, action: Action) -> Spell | None:
    is_a_spell = len(action.descriptors) > 1 and action.descriptors[0] == "spell"
    return spells.exact(action.descriptors[1], table.spells) if is_a_spell else None


def _fits_a_turn(action: Action, spell: Spell | None) -> bool:
    if action.name in _NEED_A_SETTING or (spell and spell.casting_time not in _WITHIN_A_TURN):
        return False
    return not (action.reach is Reach.DEAD or any(isinstance(each, Experience) for each in action.costs))


def _says_what_the_foe_is(choice: str | None) -> bool:
    """As Shatter's "A crystalline creature" does, which the bot cannot tell."""
    return (choice or "").startswith(("A ", "An "))


def _repeats(action: Action) -> Iterator[Action]:
    """What it lets its user do on later turns, such as call another bolt. Only the effect can pay for these."""
    own = every_step(tuple(each for each in action.steps if isinstance(each, OnActor)))
    for trigger in (trigger for each in own if isinstance(each, ApplyEffect) for trigger in each.triggers):
        if trigger.on is Moment.USE:
            yield replace(trigger.action, costs=(EffectUse(trigger.action.name),))
