"""The `owner` and `npc` options, for every command that makes a character or hands one over."""

import discord

from bot.app.permissions import Member, Permissions
from bot.core.refusal import Refusal
from bot.model.character import Character
from bot.rules.character import roster
from bot.rules.play import Play


def playable(asker: Permissions) -> list[Character]:
    """Their own, the active one first, and then for a GM the rest of the party."""
    party = [each for each in asker.table.party if asker.controls(each) and each is not asker.active]
    return [*filter(None, [asker.active]), *sorted(party, key=lambda each: each.owner != asker.user)]


def id_of(owner: discord.Member | None) -> int | None:
    if owner and owner.bot:
        raise Refusal("A bot cannot play a character. Choose a member.")
    return owner.id if owner else None


def authorize(member: Member, owner: int | None, *, npc: bool = False) -> None:
    if npc:
        member.require_gm("make an NPC")
    if owner not in (None, member.user):
        member.require_gm("give a character to someone else")


def of_a_newcomer(member: Member, owner: int | None, *, npc: bool) -> int | None:
    """With none named, a player character is its maker's and an NPC is nobody's."""
    authorize(member, owner, npc=npc)
    return owner or (None if npc else member.user)


def with_room_for_one_more(play: Play, member: Member, owner: int | None, *, npc: bool) -> int | None:
    """The newcomer's owner. Only a GM makes characters past a player's limit."""
    player = of_a_newcomer(member, owner, npc=npc)
    if not member.is_gm:
        roster.refuse_if_player_has_enough(play, player)
    return player
