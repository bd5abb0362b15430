"""Autocomplete. Of a character it shows only the name, so it can leak no number."""

from collections.abc import Callable, Coroutine, Iterable
from itertools import islice
from typing import Any

from discord import app_commands

from bot.app.permissions import Permissions
from bot.core import names
from bot.core.refusal import Refusal
from bot.model.character import Character
from bot.rules.actions.available import available
from bot.rules.actions.option import Group
from bot.rules.effects.applying import may_end
from bot.runtime.client import caller_of
from bot.srd import monsters, poisons
from bot.store.database import StoreError
from bot.views.components import MOST_OPTIONS
from bot.views.text import clipped
from cogs.shared.flow import Interaction

_LONGEST = 100

Offers = Iterable[tuple[str, str]]
_Callback = Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]


def suggesting(offers: Callable[[Permissions, str], Offers]) -> _Callback:
    async def callback(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        def choices(asker: Permissions) -> list[app_commands.Choice[str]]:
            fitting = ((label, value) for label, value in offers(asker, typed) if len(value) <= _LONGEST)
            return [
                app_commands.Choice(name=clipped(label, _LONGEST), value=value)
                for label, value in islice(fitting, MOST_OPTIONS)
            ]

        try:
            return await interaction.client.tables.suggest(caller_of(interaction), choices)
        except (Refusal, StoreError):
            return []

    return callback


def suggesting_for_the_character(offers: Callable[[Permissions, str | None, str], Offers]) -> _Callback:
    """For what belongs to whoever the `character` option means so far."""

    async def callback(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        def theirs(asker: Permissions, typed: str) -> Offers:
            try:
                return offers(asker, interaction.namespace.character or None, typed)
            except Refusal:
                return ()

        return await suggesting(theirs)(interaction, typed)

    return callback


def named(typed: str, among: Iterable[str]) -> list[tuple[str, str]]:
    """Each matching name once, as its own label: Discord sends the label when someone edits a chosen option."""
    return _matching(typed, ((name, name) for name in dict.fromkeys(among)))


def _matching(typed: str, offers: Offers) -> list[tuple[str, str]]:
    """Those that hold the typed text, the ones that begin with it first."""
    wanted = names.key(typed)
    found = [offer for offer in offers if wanted in names.key(offer[0])]
    return sorted(found, key=lambda offer: not names.key(offer[0]).startswith(wanted))


def _likeliest_first(asker: Permissions, among: Iterable[Character]) -> list[Character]:
    return sorted(among, key=lambda each: (each.dead, each.owner != asker.user))


def _characters(asker: Permissions, typed: str, among: Iterable[Character]) -> Offers:
    return named(typed, (each.name for each in _likeliest_first(asker, among)))


@suggesting
def anyone(asker: Permissions, typed: str) -> Offers:
    return _characters(asker, typed, asker.known)


@suggesting
def remembered(asker: Permissions, typed: str) -> Offers:
    return named(typed, (each.name for each in asker.everyone_remembered))


@suggesting
def own(asker: Permissions, typed: str) -> Offers:
    return _characters(asker, typed, filter(asker.controls, asker.known))


@suggesting
def several(asker: Permissions, typed: str) -> Offers:
    return _list_of(asker, typed, asker.known)


@suggesting
def own_several(asker: Permissions, typed: str) -> Offers:
    return _list_of(asker, typed, filter(asker.controls, asker.known))


@suggesting
def hidden(asker: Permissions, typed: str) -> Offers:
    return _list_of(asker, typed, (each for each in asker.known if each.hidden))


@suggesting_for_the_character
def weapon(asker: Permissions, character: str | None, typed: str) -> Offers:
    return named(typed, (each.name for each in available(asker.table, asker.attackers(character)[0], Group.ATTACK)))


@suggesting_for_the_character
def own_weapon(asker: Permissions, character: str | None, typed: str) -> Offers:
    return named(typed, (each.name for each in asker.own(character).weapons))


async def targets_weapon(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    def offers(asker: Permissions, typed: str) -> Offers:
        target = asker.anyone(interaction.namespace.target or None)
        known = asker.controls(target) or not asker.is_secret(target)
        return named(typed, (each.name for each in target.weapons if known))

    return await suggesting(offers)(interaction, typed)


def last_of_a_list(typed: str, among: Iterable[str]) -> Offers:
    """Completes the name after the last comma, and keeps those before it."""
    *done, last = map(str.strip, typed.split(","))
    return ((text, text) for text in (", ".join([*filter(None, done), name]) for _, name in named(last, among)))


def _list_of(asker: Permissions, typed: str, among: Iterable[Character]) -> Offers:
    taken = {names.key(piece) for piece in typed.split(",")[:-1]}
    for group in ([each.name for each in _likeliest_first(asker, among)], ["party"]):
        yield from last_of_a_list(typed, (name for name in group if names.key(name) not in taken))


@suggesting
def effect(asker: Permissions, typed: str) -> Offers:
    held = (e.name for each in asker.known for e in each.effects if may_end(asker.as_user, each, e))
    return named(typed, held)


@suggesting
def job(asker: Permissions, typed: str) -> Offers:
    return _matching(typed, ((f"#{j.id} {j.plan.label} · {each.name}", f"#{j.id}") for each, j in asker.jobs))


@suggesting
def trade(asker: Permissions, typed: str) -> Offers:
    known = [name for each in asker.mine for name, _ in each.craft_bonuses]
    usual = ("weaponsmithing", "armorsmithing", "bowmaking", "alchemy", "general")
    return named(typed, (*known, *usual))


@suggesting
def monster(_asker: Permissions, typed: str) -> Offers:
    return ((name, name) for name in monsters.search(typed))


@suggesting
def poison(_asker: Permissions, typed: str) -> Offers:
    return ((name, name) for name in poisons.search(typed))
