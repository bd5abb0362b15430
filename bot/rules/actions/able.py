"""What keeps someone from acting."""

from collections.abc import Sequence

from bot.core import names
from bot.core.armory import table as armory
from bot.model.action import Action, ActionKind
from bot.model.character import Character
from bot.model.effect import Effect
from bot.model.effect_template import Flag
from bot.model.stats import Stat
from bot.model.table import Table
from bot.model.use import Situation, Tactic
from bot.rules.injury import systems
from bot.rules.play import is_flat_footed
from bot.rules.powers.monsters import innate
from bot.rules.stats import feats

_HELD = {Flag.NO_ACTIONS, Flag.HELPLESS}
_STOPS: dict[ActionKind, tuple[str, set[Flag]]] = {
    ActionKind.ATTACK: ("attack", {*_HELD, Flag.NO_ATTACKS}),
    ActionKind.FULL_ATTACK: ("attack", {*_HELD, Flag.NO_ATTACKS, Flag.NO_FULL_ATTACK}),
    ActionKind.COUP_DE_GRACE: ("attack", {*_HELD, Flag.NO_ATTACKS, Flag.NO_FULL_ATTACK}),
    ActionKind.SPELL: ("cast", {*_HELD, Flag.NO_SPELLS}),
    ActionKind.POWER: ("act", _HELD),
    ActionKind.MENTAL: ("act", set()),
    ActionKind.THROES: ("act", set()),
}


def kinds_open_to(table: Table, actor: Character) -> set[ActionKind]:
    return {kind for kind in _STOPS if not (actor.waiting or why_not(table, actor, kind))}


def why_not(table: Table, actor: Character, kind: ActionKind) -> str | None:
    if kind is ActionKind.THROES:
        return None if actor.dead else f"{actor.name} still lives."
    system, (verb, stops) = systems.system_for(table.settings), _STOPS[kind]
    if not system.is_conscious(actor):
        return f"{actor.name} is {system.condition(actor)} and cannot {verb}."
    if holding := [each for each in actor.effects if not stops.isdisjoint(each.flags)]:
        full_only = all(stops.intersection(each.flags) == {Flag.NO_FULL_ATTACK} for each in holding)
        return _under(actor, "take a full round" if full_only else verb, holding)
    if Flag.NO_FULL_ATTACK in stops and system.has_one_action(actor):
        return f"{actor.name} is {system.condition(actor)}, so has one standard action and cannot take a full round."
    if Flag.NO_FULL_ATTACK in stops and innate.of(actor, "single"):
        return f"{actor.name} takes single actions only, so cannot take a full round."
    return f"{actor.name} is helpless and cannot {verb}." if stops and system.is_helpless(actor) else None


def why_not_so(table: Table, actor: Character, action: Action, situation: Situation) -> str | None:
    """What forbids an attack with this weapon or these tactics."""
    chosen, arms = situation.tactics, [armory.arm_named(each.attack.name) for each in action.attack_rolls]
    held = [(arm, roll.attack) for arm, roll in zip(arms, action.attack_rolls, strict=True) if arm.held]
    drawn = [a.name for arm, a in held if a.ranged and {"crossbow", "shuriken"}.isdisjoint(arm.words)]
    unwieldy = [attack.name for arm, attack in held if attack.ranged or not arm.light]
    for flag, tried, what in (
        (Flag.PRONE, bool(drawn), f"use {names.listed(drawn[:1])}"),
        (Flag.PRONE, Tactic.CHARGE in chosen, "charge"),
        (Flag.NO_CHARGE, Tactic.CHARGE in chosen, "charge"),
        (Flag.RAGING, bool(situation.expertise), "use Combat Expertise"),
        (Flag.GRAPPLING, bool(unwieldy), "attack with anything but a light or natural weapon"),
        (Flag.GRAPPLING, Tactic.TWO_WEAPONS in chosen, "fight with two weapons"),
        (Flag.GRAPPLING, not {Tactic.OPPORTUNITY, Tactic.FLANKING}.isdisjoint(chosen), "threaten anyone"),
    ) if actor.effects else ():  # fmt: skip
        if tried and actor.has_flag(flag):
            return _under(actor, what, [each for each in actor.effects if flag in each.flags])
    if Tactic.OPPORTUNITY in chosen and is_flat_footed(table, actor) and not feats.has_feat(actor, "Combat Reflexes"):
        return f"{actor.name} is flat-footed, and without Combat Reflexes makes no attacks of opportunity."
    return None


def fails_outright(character: Character, check: Stat) -> bool:
    return (check is Stat.SPOT and character.has_flag(Flag.BLIND)) or (
        check is Stat.LISTEN and character.has_flag(Flag.DEAF)
    )


def _under(actor: Character, what: str, effects: Sequence[Effect]) -> str:
    return f"{actor.name} cannot {what} under {names.listed(e.name for e in effects)}. /effect remove ends that."
