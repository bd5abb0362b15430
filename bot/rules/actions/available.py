"""What someone can do now. Menus, autocomplete and the simulated fight ask here, and `perform` holds them to it."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from bot.core.refusal import Refusal
from bot.model.action import Action, ActionKind
from bot.model.character import Character
from bot.model.table import Table
from bot.rules.actions import able, building, extra_attacks
from bot.rules.actions.option import Group, Option, of_an_action
from bot.rules.character import saved_weapons
from bot.rules.magic import casting
from bot.rules.powers import granted
from bot.rules.powers.class_features import features
from bot.rules.powers.items import item_powers
from bot.rules.powers.manoeuvres import manoeuvres
from bot.rules.powers.monsters import monster_powers


def available(table: Table, actor: Character, *groups: Group) -> list[Option]:
    """In those groups, or in all."""
    kinds = able.kinds_open_to(table, actor)
    return [each for each in known(table, actor, *groups) if each.kind in kinds and not each.spent]


def known(table: Table, actor: Character, *groups: Group) -> list[Option]:
    """With what is spent, or is beyond them just now, so that a refusal can say why."""
    providers: dict[Group, Callable[[Table, Character], Iterable[Option]]] = {
        Group.ATTACK: lambda _table, _actor: (of_an_action(each, Group.ATTACK) for each in repertoire(actor)),
        Group.SPELL: casting.options,
        Group.EFFECT: granted.options,
        Group.FEATURE: features.options,
        Group.POWER: monster_powers.options,
        Group.ITEM: item_powers.options,
        Group.MANOEUVRE: manoeuvres.options,
    }
    return [each for group in groups or Group for each in providers[group](table, actor)]


def repertoire(actor: Character) -> list[Action]:
    """All that they could do if nothing held them back. A full attack is there if it differs from a single one."""
    found = []
    for weapon in saved_weapons.choices(actor):
        found.append(single := building.attack(weapon))
        with suppress(Refusal):  # Too many attacks at once.
            full = building.attack(weapon, ActionKind.FULL_ATTACK)
            hastened = any(extra_attacks.hastened_by(actor, each.attack) for each in full.attack_rolls)
            found += [full] * (hastened or full.steps != single.steps)
    return found
