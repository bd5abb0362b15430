"""The bodies of /character import and /character paste, and of their forms."""

from functools import partial

import discord

from bot import importers
from bot.app.permissions import Permissions
from bot.app.tables import Caller
from bot.core import names
from bot.rules.character.importing import Arrival, Incomplete, SameButForALevel, bring_in
from bot.rules.character.record import Record
from bot.rules.play import Play
from bot.views.character import imported
from bot.views.components import Form
from bot.views.reply import Reply
from bot.views.visibility import Scene
from cogs.character import owners
from cogs.character.unfinished import MINUTES, Unfinished, held_by
from cogs.shared.attachments import download
from cogs.shared.components import filled_in, handles
from cogs.shared.flow import Interaction, answer, carry_out


async def read_file(
    interaction: Interaction,
    file: discord.Attachment,
    name: str | None,
    owner: discord.Member | None,
    npc: bool,
    which: str | None,
) -> None:
    async def work(caller: Caller) -> Reply:
        tables, owner_id = interaction.client.tables, owners.id_of(owner)
        owners.authorize(await tables.member(caller), owner_id, npc=npc)
        importers.refuse_if_oversized(file.size)
        with tables.place_in_queue(caller) as worker:
            record = await worker.run(partial(importers.read_sheet, await download(file), name, which))
        return await _save(interaction, caller, record, owner_id, npc)

    await answer(interaction, work)


async def ask_for_a_paste(interaction: Interaction, name: str | None, owner: discord.Member | None, npc: bool) -> None:
    async def work(caller: Caller) -> Form:
        owner_id = owners.id_of(owner)
        owners.authorize(await interaction.client.tables.member(caller), owner_id, npc=npc)
        return imported.paste_form(name and names.character_name(name), owner_id, npc=npc)

    await answer(interaction, work)


@handles(imported.PastedSheet)
async def _read_paste(interaction: Interaction, form: imported.PastedSheet) -> None:
    async def work(caller: Caller) -> Reply:
        boxes = filled_in(interaction)
        content, name = boxes["sheet"].encode(errors="replace"), boxes.get("name", "").strip()
        record = await interaction.client.tables.in_worker(caller, importers.read_sheet, content, name)
        return await _save(interaction, caller, record, form.owner or None, form.npc)

    await answer(interaction, work)


@handles(imported.AskForGaps)
async def _ask_for_gaps(interaction: Interaction, pressed: imported.AskForGaps) -> None:
    async def work(caller: Caller) -> Form:
        return imported.gaps_form(held_by(interaction.client).get(caller, pressed.stamp).lacking, pressed.stamp)

    await answer(interaction, work)


@handles(imported.FilledGaps)
async def _fill_gaps(interaction: Interaction, form: imported.FilledGaps) -> None:
    async def work(caller: Caller) -> Reply:
        job = held_by(interaction.client).get(caller, form.stamp)
        record = importers.with_gaps_filled(job.record, filled_in(interaction))
        return await _save(interaction, caller, record, job.owner, job.npc, job.same_as)

    await answer(interaction, work)


@handles(imported.SameCharacter)
async def _settle_who(interaction: Interaction, pressed: imported.SameCharacter) -> None:
    async def work(caller: Caller) -> Reply:
        job = held_by(interaction.client).get(caller, pressed.stamp)
        return await _save(interaction, caller, job.record, job.owner, job.npc, pressed.character)

    await answer(interaction, work)


async def _save(
    interaction: Interaction, caller: Caller, record: Record, owner: int | None, npc: bool, same_as: int | None = None
) -> Reply:
    held = held_by(interaction.client)
    arrivals: list[Arrival] = []

    def action(play: Play, asker: Permissions) -> bool:
        player = owners.of_a_newcomer(asker, owner, npc=npc)
        arrivals.append(bring_in(play, record, player, npc=npc, by_gm=asker.is_gm, same_as=same_as))
        return True

    def present(play: Play, scene: Scene) -> Reply:
        return imported.arrived(scene, arrivals[0], play.events, caller.user)

    try:
        reply = await carry_out(interaction, caller, action, present)
    except Incomplete as gaps:
        held.put(caller.user, Unfinished(record, gaps.entries, owner, npc, caller.interaction, caller.time, same_as))
        return imported.incomplete(record, gaps.entries, caller.interaction, MINUTES)
    except SameButForALevel as alike:
        held.put(caller.user, Unfinished(record, (), owner, npc, caller.interaction, caller.time))
        return imported.same_or_new(record, alike.name, alike.id, caller.interaction)
    if arrivals:
        held.drop(caller.user)
    return reply
