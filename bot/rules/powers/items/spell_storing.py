"""Spell storing weapons and rings. A caster fills one, and the spell waits on its bearer, who lets it go with /use."""

from collections.abc import Iterator
from functools import partial

from bot.core import limits
from bot.core.numbers import plural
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
from bot.model.effect_template import EffectTemplate
from bot.model.table import Table
from bot.rules.actions import option
from bot.rules.crafting.spell_items import lowest_caster_level
from bot.rules.magic import casters, casting, spell_actions
from bot.rules.powers.items import pearls_and_rods
from bot.rules.stats import slots
from bot.srd import spells

_HIGHEST = 3
_WHAT_FITS = "a spell of level 3 or lower that is aimed at a creature, is no ray, and takes a standard action"
_RING_LEVELS = {"Minor Ring of Spell Storing": 3, "Ring of Spell Storing": 5, "Major Ring of Spell Storing": 10}
_STAYS = "It stays with this bearer, even if the item changes hands."
_LEFT = "Left to the table: that the weapon has just wounded the target."


def options(table: Table, actor: Character) -> Iterator[option.Option]:
    """For their own weapons, and those that the party wields."""
    for wielder in (actor, *(each for each in table.party if each.id != actor.id and not actor.npc)):
        for item in wielder.items:
            stores = item.equipped and "spell storing" in item.item.lower().replace("-", " ")
            if stores and slots.of(item.item) == slots.WEAPON and casters.of(actor):
                yield _storing(table, actor, wielder, item.item)
            elif stores and item.item in _RING_LEVELS and casters.of(actor):
                yield _in_a_ring(table, actor, wielder, item.item)


def _storing(table: Table, actor: Character, wielder: Character, weapon: str) -> option.Option:
    """Its choice is the spell, and then any of the spell's own: Bestow curse: -6 Str."""
    called, kept_as = _called(actor, wielder, weapon), f"In {weapon}"[: limits.NAME_LENGTH]
    is_full = any(each.name == kept_as.strip() for each in wielder.effects)

    def choices() -> list[str]:
        ready = (spells.exact(each.name, table.spells) for each in casting.options(table, actor) if not each.spent)
        fitting = [each.name for each in ready if each and each.level <= _HIGHEST and not each.casting_time]
        return fitting[: pearls_and_rods.MOST_CHOICES]

    def build(choice: str | None) -> Action:
        if is_full:
            raise Refusal(f"{weapon} holds a spell already. /use lets it go, and /effect remove empties it.")
        asking = f"{weapon} takes {_WHAT_FITS}. Give it as choice."
        spell, made = pearls_and_rods.cast_by_choice(table, actor, choice, choices, asking)
        if spell.casting_time or not _fits(made):
            raise Refusal(f"{weapon} takes only {_WHAT_FITS}.")
        return _kept(made, EffectTemplate(name=kept_as.strip()), _let_go(made))

    made = option.Option(called, option.Group.ITEM, ActionKind.SPELL, build, "full" * is_full, choices, is_full)
    return made._replace(usual_targets=(wielder.id,))


def _in_a_ring(table: Table, actor: Character, wearer: Character, ring: str) -> option.Option:
    """Each spell is an effect whose `level` is the room that it takes. It comes out at the lowest caster level."""
    called, mark = _called(actor, wearer, ring), ring.lower()
    room = _RING_LEVELS[ring] - sum(each.level for each in wearer.effects if mark in each.descriptors)

    choices = partial(pearls_and_rods.spells_left, table, actor)

    def build(choice: str | None) -> Action:
        spell, made = pearls_and_rods.cast_by_choice(
            table, actor, choice, choices, f"{ring} needs the spell, as choice."
        )
        rank = pearls_and_rods.slot_level(made)
        if rank is None or max(1, rank) > room:
            raise Refusal(f"{ring} has room for {plural(room, 'more spell level')}, cast from a slot.")
        own = (choice or "").partition(":")[2].strip() or None
        dc = spell_actions.lowest_dc(rank)
        stored = spell_actions.action(spell, lowest_caster_level(rank), dc, spell_level=rank, choice=own)
        released = replace(stored, name=f"Release {stored.name}"[: limits.LABEL_LENGTH], kind=ActionKind.POWER)
        effect = EffectTemplate(name=f"In a ring: {spell.name}"[: limits.NAME_LENGTH].strip(), descriptors=(mark,))
        return _kept(made, effect, released, max(1, rank))

    made = option.Option(called, option.Group.ITEM, ActionKind.SPELL, build, choices=choices)
    return made._replace(detail=f"room for {plural(room, 'level')}", spent=room < 1, usual_targets=(wearer.id,))


def _called(actor: Character, bearer: Character, item: str) -> str:
    whose = f"{bearer.name}'s " * (bearer.id != actor.id)
    return f"Store a spell in {whose}{item}"[: limits.LABEL_LENGTH]


def _kept(cast: Action, effect: EffectTemplate, released: Action, level: int | None = None) -> Action:
    """It costs what the spell would have, and leaves an effect that lets the spell go once."""
    held = ApplyEffect(effect, level, triggers=(Trigger(Moment.USE, released, 1),))
    storing = Action(f"Stored {cast.name}"[: limits.LABEL_LENGTH], (held,), kind=cast.kind, most_targets=1)
    return replace(storing, hurdles=cast.hurdles, costs=cast.costs, level=cast.level, dc=cast.dc, remarks=(_STAYS,))


def _fits(made: Action) -> bool:
    level = pearls_and_rods.slot_level(made)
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
