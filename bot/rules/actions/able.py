"""What keeps someone from acting."""

from bot.core import names
from bot.model.action import ActionKind
from bot.model.character import Character
from bot.model.effect_template import Flag
from bot.model.table import Table
from bot.rules.injury import systems

_HELD = {Flag.NO_ACTIONS, Flag.HELPLESS}
_STOPS: dict[ActionKind, tuple[str, set[Flag]]] = {
    ActionKind.ATTACK: ("attack", {*_HELD, Flag.NO_ATTACKS}),
    ActionKind.FULL_ATTACK: ("attack", {*_HELD, Flag.NO_ATTACKS, Flag.NO_FULL_ATTACK}),
    ActionKind.COUP_DE_GRACE: ("attack", {*_HELD, Flag.NO_ATTACKS, Flag.NO_FULL_ATTACK}),
    ActionKind.SPELL: ("cast", {*_HELD, Flag.NO_SPELLS}),
    ActionKind.POWER: ("act", _HELD),
    ActionKind.MENTAL: ("act", set()),
}


def kinds_open_to(table: Table, actor: Character) -> set[ActionKind]:
    return {kind for kind in _STOPS if not (actor.waiting or why_not(table, actor, kind))}


def why_not(table: Table, actor: Character, kind: ActionKind) -> str | None:
    system, (verb, stops) = systems.system_for(table.settings), _STOPS[kind]
    if not system.is_conscious(actor):
        return f"{actor.name} is {system.condition(actor)} and cannot {verb}."
    if holding := [each for each in actor.effects if not stops.isdisjoint(each.flags)]:
        full_only = all(stops.intersection(each.flags) == {Flag.NO_FULL_ATTACK} for each in holding)
        what = "take a full round" if full_only else verb
        return f"{actor.name} cannot {what} under {names.listed(e.name for e in holding)}. /effect remove ends that."
    return f"{actor.name} is helpless and cannot {verb}." if stops and system.is_helpless(actor) else None
