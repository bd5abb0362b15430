"""Spell storing weapons. A caster fills one, and the spell waits on its wielder, who lets it go with /use."""

from collections.abc import Iterator

from bot.core import limits
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import (
    Action,
    ActionKind,
    ApplyEffect,
    AttackRoll,
    Moment,
    OnActor,
    Reach,
    Step,
    Summon,
    Trigger,
    every_step,
)
from bot.model.character import Character
from bot.model.cost import SlotUse
from bot.model.effect_template import EffectTemplate
from bot.model.table import Table
from bot.rules.actions import option
from bot.rules.lines.choosing import ChoiceWanted
from bot.rules.magic import casters, casting, shaping
from bot.rules.stats import slots
from bot.srd import spells

_HIGHEST, _MOST_CHOICES = 3, 100
_WHAT_FITS = "a spell of level 3 or lower that is aimed at a creature, is no ray, and takes a standard action"
_LEFT = "Left to the table: that the weapon has just wounded the target."


def options(table: Table, actor: Character) -> Iterator[option.Option]:
    """For their own weapons, and those that the party wields."""
    for wielder in (actor, *(each for each in table.party if each.id != actor.id and not actor.npc)):
        for item in wielder.items:
            stores = item.equipped and "spell storing" in item.item.lower().replace("-", " ")
            if stores and slots.of(item.item) == slots.WEAPON and casters.of(actor):
                yield _storing(table, actor, wielder, item.item)


def _storing(table: Table, actor: Character, wielder: Character, weapon: str) -> option.Option:
    """Its choice is the spell, and then any of the spell's own: Bestow curse: -6 Str."""
    whose = f"{wielder.name}'s " * (wielder.id != actor.id)
    called, kept_as = f"Store a spell in {whose}{weapon}"[: limits.LABEL_LENGTH], f"In {weapon}"[: limits.NAME_LENGTH]
    is_full = any(each.name == kept_as.strip() for each in wielder.effects)

    def choices() -> list[str]:
        ready = (spells.exact(each.name, table.spells) for each in casting.options(table, actor) if not each.spent)
        fitting = [each.name for each in ready if each and each.level <= _HIGHEST and not each.casting_time]
        return fitting[:_MOST_CHOICES]

    def build(choice: str | None) -> Action:
        if is_full:
            raise Refusal(f"{weapon} holds a spell already. /use lets it go, and /effect remove empties it.")
        if not choice:
            if not choices():
                raise Refusal(f"{actor.name} has no spell left to store.")
            raise ChoiceWanted(f"{weapon} takes {_WHAT_FITS}. Give it as choice.", choices())
        name, _, own = map(str.strip, choice.partition(":"))
        spell = spells.find(name, table.spells)
        try:
            made = casting.option(table, actor, spell.name, shaping.NONE).build(own or None)
        except ChoiceWanted as wanted:
            raise ChoiceWanted(str(wanted), [f"{spell.name}: {each}" for each in wanted.choices]) from None
        if spell.casting_time or not _fits(made):
            raise Refusal(f"{weapon} takes only {_WHAT_FITS}.")
        held = ApplyEffect(EffectTemplate(name=kept_as.strip()), triggers=(Trigger(Moment.USE, _let_go(made), 1),))
        remark = "It stays with this wielder, even if the weapon changes hands."
        storing = Action(f"Stored {made.name}"[: limits.LABEL_LENGTH], (held,), kind=made.kind, most_targets=1)
        return replace(storing, hurdles=made.hurdles, costs=made.costs, level=made.level, dc=made.dc, remarks=(remark,))

    made = option.Option(called, option.Group.ITEM, ActionKind.SPELL, build, "full" * is_full, choices, is_full)
    return made._replace(usual_targets=(wielder.id,))


def _fits(made: Action) -> bool:
    level = next((each.slot.level for each in made.costs if isinstance(each, SlotUse)), None)
    unaimed = (
        isinstance(s, Summon) or (isinstance(s, AttackRoll) and not _is_a_touch(s)) for s in every_step(made.steps)
    )
    return level is not None and level <= _HIGHEST and made.reach is Reach.CREATURES and not any(unaimed)


def _is_a_touch(step: AttackRoll) -> bool:
    return step.attack.touch and not (step.attack.ranged or step.apart)


def _let_go(made: Action) -> Action:
    """As a free action. The blow was its touch, and it leaves no more touches."""
    steps: list[Step] = []
    for step in (each for each in made.steps if not isinstance(each, OnActor)):
        steps += step.hit if isinstance(step, AttackRoll) else (step,)
    free = replace(made, kind=ActionKind.POWER, effortless=True, costs=(), hurdles=(), remarks=(_LEFT,))
    return replace(
        free, name=f"Release {made.name}"[: limits.LABEL_LENGTH], steps=tuple(steps), most_targets=1, split=False
    )
