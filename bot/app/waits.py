"""Who is holding a table up, as everyone at it can see."""

from bot.model.table import Table
from bot.model.use import Waits
from bot.views.combat.wait import Wait
from bot.views.visibility import Scene, Seen


def waits_at(table: Table) -> list[Wait]:
    scene = Scene(table)
    order, seen = scene.order, {each.id: each for each in scene.characters}
    gm = order.gm if order else None

    def member(character: Seen | None) -> int | None:
        return character.owner if character and character.owner else gm

    saves = [Wait("save", each.stamp, each, member(each)) for each in seen.values() if each.waiting]
    # Several attackers may wait for one AC.
    awaited = dict.fromkeys(
        (pause.stamp, seen[pause.target])
        for each in seen.values()
        for pause in each.pauses
        if pause.waits is Waits.AC and pause.target in seen
    )
    acs = [Wait("ac", stamp, target, member(target)) for stamp, target in awaited if not target.dead]
    if order is None:
        return saves + acs
    # An AC from an earlier turn may never be given, and stops nobody.
    excused = any(place.character.waiting for place in order.places) or any(each.stamp >= order.turn for each in acs)
    return [*saves, *acs, Wait("turn", order.turn, order.acting, member(order.acting), excused)]
