"""Who is holding a table up, as everyone at it can see."""

from bot.model.table import Table
from bot.views.visibility import Scene, Seen
from bot.views.wait import Wait


def waits_at(table: Table) -> list[Wait]:
    scene = Scene(table)
    order, seen = scene.order, {each.id: each for each in scene.characters}
    gm = order.gm if order else None

    def member(character: Seen | None) -> int | None:
        return character.owner if character and character.owner else gm

    saves = [Wait("save", each.stamp, each, member(each)) for each in seen.values() if each.waiting]
    # Several attackers may wait for one AC.
    awaited = dict.fromkeys(
        (each.volley.stamp, seen[each.volley.awaiting])
        for each in table.characters
        if each.volley and each.volley.awaiting is not None and each.id in seen and each.volley.awaiting in seen
    )
    acs = [Wait("ac", stamp, target, member(target)) for stamp, target in awaited if not target.dead]
    if order is None:
        return saves + acs
    # An AC from an earlier turn may never be given, and stops nobody.
    excused = any(place.character.waiting for place in order.places) or any(each.stamp >= order.turn for each in acs)
    return [*saves, *acs, Wait("turn", order.turn, order.acting, member(order.acting), excused)]
