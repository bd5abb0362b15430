"""The bodies of /character import and /character paste, and of their forms."""

import aiohttp
import discord

from bot.app.permissions import Member, Seat
from bot.app.tables import Caller
from bot.core import names
from bot.core.refusal import Refusal, SaveWaiting
from bot.importers import sheets
from bot.rules.action import Play
from bot.rules.roster.importing import Arrival, Incomplete, bring_in
from bot.rules.roster.record import Record
from bot.views import imported
from bot.views.refusal import refused_at
from bot.views.reply import Form, Reply
from bot.views.visibility import Scene
from cogs.plumbing.flow import Interaction, answer
from cogs.plumbing.unfinished import MINUTES, Unfinished, shelf_of


async def read_file(
    interaction: Interaction,
    file: discord.Attachment,
    name: str | None,
    owner: discord.Member | None,
    npc: bool,
    which: str | None,
) -> None:
    async def work(caller: Caller) -> Reply:
        tables, owner_id = interaction.client.tables, _id_of(owner)
        _authorize(await tables.member(caller), owner_id, npc)
        sheets.refuse_if_oversized(file.size)
        try:
            content = await file.read()
        except (discord.HTTPException, aiohttp.ClientError, TimeoutError) as error:
            raise Refusal("Discord would not give me that file. Attach it again.") from error
        record = await tables.in_worker(caller, sheets.read, content, name, which)
        return await _save(interaction, caller, record, owner_id, npc)

    await answer(interaction, work)


async def ask_for_a_paste(interaction: Interaction, name: str | None, owner: discord.Member | None, npc: bool) -> None:
    async def work(caller: Caller) -> Form:
        _authorize(await interaction.client.tables.member(caller), _id_of(owner), npc)
        return imported.paste_form(name and names.character_name(name), _id_of(owner), npc=npc)

    await answer(interaction, work)


async def read_paste(interaction: Interaction, boxes: dict[str, str], owner: int, npc: int) -> None:
    async def work(caller: Caller) -> Reply:
        content, name = boxes["sheet"].encode(errors="replace"), boxes.get("name", "").strip()
        record = await interaction.client.tables.in_worker(caller, sheets.read, content, name)
        return await _save(interaction, caller, record, owner or None, bool(npc))

    await answer(interaction, work)


async def ask_for_gaps(interaction: Interaction, stamp: int) -> None:
    async def work(caller: Caller) -> Form:
        return imported.gaps_form(shelf_of(interaction.client).get(caller, stamp).lacking, stamp)

    await answer(interaction, work)


async def fill_gaps(interaction: Interaction, boxes: dict[str, str], stamp: int) -> None:
    async def work(caller: Caller) -> Reply:
        job = shelf_of(interaction.client).get(caller, stamp)
        return await _save(interaction, caller, sheets.filled(job.record, boxes), job.owner, job.npc)

    await answer(interaction, work)


async def _save(interaction: Interaction, caller: Caller, record: Record, owner: int | None, npc: bool) -> Reply:
    tables, shelf = interaction.client.tables, shelf_of(interaction.client)
    arrivals: list[Arrival] = []

    def action(play: Play, seat: Seat) -> bool:
        _authorize(seat, owner, npc)
        arrivals.append(bring_in(play, record, owner or (None if npc else seat.user), npc=npc))
        return True

    def present(play: Play, scene: Scene) -> Reply:
        return imported.arrived(scene, arrivals[0], play.events)

    try:
        reply = await tables.act(caller, action, present)
    except Incomplete as gaps:
        shelf.put(caller.user, Unfinished(record, gaps.entries, owner, npc, caller.interaction, caller.time))
        return imported.incomplete(record, gaps.entries, caller.interaction, MINUTES)
    except SaveWaiting as refusal:
        return refused_at((await tables.seat(caller)).scene, refusal)
    shelf.drop(caller.user)
    return reply


def _id_of(owner: discord.Member | None) -> int | None:
    if owner and owner.bot:
        raise Refusal("A bot cannot play a character. Choose a member.")
    return owner.id if owner else None


def _authorize(member: Member, owner: int | None, npc: bool) -> None:
    if npc:
        member.require_gm("make an NPC")
    if owner not in (None, member.user):
        member.require_gm("give a character to someone else")
