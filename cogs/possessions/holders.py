"""Whose gold and items a command means: a character's, or the party's stash."""

from discord import app_commands

from bot.app.permissions import Permissions
from bot.core import names
from bot.model.character import Character
from bot.model.events.treasure import STASH_ID
from bot.rules.play import Play
from bot.rules.treasure import stash
from bot.views.components import MOST_OPTIONS
from cogs.shared import suggest
from cogs.shared.flow import Change, Interaction, act_on_targets


def anyone(asker: Permissions, name: str | None) -> Character:
    """A member with no character may look into the stash, and has nothing to put in it."""
    return stash.of(asker.table) if _means_the_stash(asker, name) else asker.anyone(name)


def own(asker: Permissions, name: str | None) -> Character:
    if not _means_the_stash(asker, name):
        return asker.own(name)
    asker.require_a_character()
    return stash.of(asker.table)


def several(asker: Permissions, text: str) -> list[Character]:
    """The stash takes one share, after everyone else."""
    pieces = text.split(",")
    others = [piece for piece in pieces if not _means_the_stash(asker, piece)]
    if len(others) == len(pieces):
        return asker.several(text)
    return [*(asker.several(",".join(others)) if "".join(others).strip() else ()), own(asker, _words(asker)[0])]


def may_fill(asker: Permissions, holder: Character) -> bool:
    return holder.id == STASH_ID or asker.controls(holder)


async def act_signed(interaction: Interaction, action: Change) -> None:
    """As `act`, and whatever it does to the stash bears the asker's name."""

    def signed(play: Play, asker: Permissions) -> bool | None:
        private = action(play, asker)
        if play.table.stash != play.began.stash:
            stash.sign(play, None if asker.is_gm else asker.active or asker.mine[0])
        return private

    await act_on_targets(interaction, signed)


async def suggest_own(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return await _with_the_stash(interaction, typed, await suggest.own(interaction, typed))


async def suggest_anyone(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return await _with_the_stash(interaction, typed, await suggest.anyone(interaction, typed))


async def suggest_several(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return await _with_the_stash(interaction, typed, await suggest.several(interaction, typed))


async def _with_the_stash(
    interaction: Interaction, typed: str, characters: list[app_commands.Choice[str]]
) -> list[app_commands.Choice[str]]:
    last = await suggest.suggesting(lambda asker, text: suggest.named(text, _words(asker)[:1]))(interaction, typed)
    return characters[: MOST_OPTIONS - len(last)] + last


def _means_the_stash(asker: Permissions, name: str | None) -> bool:
    word = names.key(name or "").strip("\"' ")
    return word in stash.WORDS and word in _words(asker)


def _words(asker: Permissions) -> list[str]:
    """A character who was called Stash before there was one keeps the name."""
    taken = {names.key(each.name) for each in asker.known}
    return [word for word in stash.WORDS if word not in taken]
