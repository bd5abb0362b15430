"""Autocomplete. Of a character it shows only the name, so it can leak no number."""

from collections.abc import Callable, Coroutine, Iterable
from itertools import islice
from typing import Any

from discord import app_commands

from bot.app.permissions import Seat
from bot.core import names
from bot.core.refusal import Refusal
from bot.model.character import Character
from bot.model.weapon import Weapon
from bot.rules.attack import arsenal
from bot.runtime.client import caller_of
from bot.srd import catalogue, effects, monsters, poisons
from bot.store.database import StoreError
from bot.views import craft
from bot.views.job_lines import item
from bot.views.text import clipped
from cogs.plumbing.flow import Interaction

_MOST_CHOICES = 25
_LONGEST = 100

_Offers = Iterable[tuple[str, str]]
_Callback = Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]


def _suggesting(offers: Callable[[Seat, str], _Offers]) -> _Callback:
    async def callback(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        try:
            seat = await interaction.client.tables.seat(caller_of(interaction))
        except (Refusal, StoreError):
            return []
        fitting = ((label, value) for label, value in offers(seat, typed) if len(value) <= _LONGEST)
        return [
            app_commands.Choice(name=clipped(label, _LONGEST), value=value)
            for label, value in islice(fitting, _MOST_CHOICES)
        ]

    return callback


def _matching(typed: str, offers: _Offers) -> list[tuple[str, str]]:
    """Those that hold the typed text, the ones that begin with it first."""
    wanted = names.key(typed)
    found = [offer for offer in offers if wanted in names.key(offer[0])]
    return sorted(found, key=lambda offer: not names.key(offer[0]).startswith(wanted))


def _characters(seat: Seat, typed: str, among: Iterable[Character]) -> _Offers:
    # A label is the bare name, because Discord sends the label itself when someone edits a chosen option.
    ordered = sorted(among, key=lambda each: (each.dead, each.owner != seat.user))
    return _matching(typed, ((each.name, each.name) for each in ordered))


@_suggesting
def anyone(seat: Seat, typed: str) -> _Offers:
    return _characters(seat, typed, seat.known)


@_suggesting
def remembered(seat: Seat, typed: str) -> _Offers:
    return _matching(typed, dict.fromkeys((each.name, each.name) for each in seat.everyone_remembered))


@_suggesting
def own(seat: Seat, typed: str) -> _Offers:
    return _characters(seat, typed, filter(seat.controls, seat.known))


@_suggesting
def several(seat: Seat, typed: str) -> _Offers:
    return _list_of(seat, typed, seat.known)


@_suggesting
def own_several(seat: Seat, typed: str) -> _Offers:
    return _list_of(seat, typed, filter(seat.controls, seat.known))


@_suggesting
def hidden(seat: Seat, typed: str) -> _Offers:
    return _list_of(seat, typed, (each for each in seat.known if each.hidden))


def _weapons_of(wielder: Callable[[Seat, str | None], list[Weapon]]) -> _Callback:
    """Weapons are offered by name alone, for whoever the `character` option means so far."""

    async def callback(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        def offers(seat: Seat, typed: str) -> _Offers:
            try:
                held = wielder(seat, interaction.namespace.character)
            except Refusal:
                return ()
            return _matching(typed, ((each.name, each.name) for each in held))

        return await _suggesting(offers)(interaction, typed)

    return callback


weapon = _weapons_of(lambda seat, name: arsenal.choices(seat.attackers(name)[0]))
own_weapon = _weapons_of(lambda seat, name: list(seat.own(name).weapons))


def _list_of(seat: Seat, typed: str, among: Iterable[Character]) -> _Offers:
    """Completes the last name of a list."""
    *done, last = (piece.strip() for piece in typed.split(","))
    named = {names.key(piece) for piece in done}
    rest = [each for each in among if names.key(each.name) not in named]
    offers = [*_characters(seat, last, rest), *_matching(last, [("party", "party")] * ("party" not in named))]
    return ((text, text) for text in (", ".join([*filter(None, done), name]) for _, name in offers))


@_suggesting
def effect(seat: Seat, typed: str) -> _Offers:
    held = (e.name for each in seat.known for e in each.effects if seat.caster.may_end(each, e))
    return _matching(typed, ((name, name) for name in dict.fromkeys(held)))


@_suggesting
def listed_effect(_seat: Seat, typed: str) -> _Offers:
    meant = [name] if (name := effects.proper_name(typed)) in effects.listed() else []
    return dict.fromkeys(
        [(each, each) for each in meant] + _matching(typed, ((n, n) for n in sorted(effects.listed())))
    )


@_suggesting
def job(seat: Seat, typed: str) -> _Offers:
    return _matching(typed, ((f"#{j.id} {item(j.plan)} · {each.name}", f"#{j.id}") for each, j in seat.jobs))


@_suggesting
def trade(seat: Seat, typed: str) -> _Offers:
    known = [name for each in seat.mine for name, _ in each.craft_bonuses]
    usual = ("weaponsmithing", "armorsmithing", "bowmaking", "alchemy", "general")
    return _matching(typed, ((name, name) for name in dict.fromkeys((*known, *usual))))


@_suggesting
def equipment(seat: Seat, typed: str) -> _Offers:
    return ((craft.suggestion(seat.table.settings, each), each.name) for each in catalogue.search(typed))


@_suggesting
def monster(_seat: Seat, typed: str) -> _Offers:
    return ((name, name) for name in monsters.search(typed))


@_suggesting
def poison(_seat: Seat, typed: str) -> _Offers:
    return ((name, name) for name in poisons.search(typed))


# For suggestions that are kept in other files.
Offers = _Offers
matching, suggesting = _matching, _suggesting
