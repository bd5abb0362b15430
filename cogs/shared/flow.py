"""What a command can do: change a table, look at one, just answer, or something of its own."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

import discord

from bot.app.permissions import Permissions
from bot.app.tables import Caller
from bot.core.refusal import SaveWaiting
from bot.rules.play import Play
from bot.runtime.client import Gravesmith, caller_of
from bot.runtime.publishing.publisher import note_change
from bot.store.log import LogReader
from bot.views import outcome
from bot.views.actions.details import untold
from bot.views.components import Form
from bot.views.refusal import refused_at
from bot.views.reply import Reply
from bot.views.visibility import Scene
from cogs.shared import becoming_gm

Interaction = discord.Interaction[Gravesmith]
Change = Callable[[Play, Permissions], bool | None]


async def answer(
    interaction: Interaction, work: Callable[[Caller], Awaitable[Reply | Form]], *, in_place: bool = False
) -> None:
    def run(still_waiting: Callable[[], Awaitable[None]]) -> Awaitable[Reply | Form]:
        caller = caller_of(interaction)

        async def before_a_change() -> None:
            await still_waiting()
            expect_change(caller)

        return becoming_gm.with_a_gm(interaction, caller._replace(still_waiting=before_a_change), work)

    with interaction.client.publisher.after_reply(interaction) as expect_change:
        await interaction.client.replies.answer(interaction, run, in_place=in_place)


async def act(interaction: Interaction, action: Change, *, heavy: bool = False) -> None:
    """`action` returns true when the result holds an NPC's secret numbers, and so must be private."""

    def announce(play: Play, scene: Scene) -> Reply:
        return outcome.announce(scene, play.events, play.stamp, interaction.user.id)

    await answer(interaction, lambda caller: carry_out(interaction, caller, action, announce, heavy=heavy))


async def act_on_targets(interaction: Interaction, action: Change) -> None:
    await answer(interaction, lambda caller: carry_out_on_targets(interaction, caller, action))


async def carry_out_on_targets(
    interaction: Interaction, caller: Caller, action: Change, receipt: Callable[[Permissions], Reply] | None = None
) -> Reply:
    """Whoever asked is told privately of any result that the public card withholds."""
    askers: list[Permissions] = []

    def remembering(play: Play, asker: Permissions) -> bool | None:
        askers.append(asker)
        return action(play, asker)

    def card(play: Play, scene: Scene) -> Reply:
        reply = outcome.announce(scene, play.events, play.stamp, interaction.user.id)
        reply.aside = untold(scene, askers[-1].scene_of(play.table, private=True), play.events)
        reply.receipt = receipt(replace(askers[-1], table=play.table)) if receipt else None
        return reply

    return await carry_out(interaction, caller, remembering, card)


async def carry_out(
    interaction: Interaction,
    caller: Caller,
    action: Change,
    card: Callable[[Play, Scene], Reply],
    *,
    heavy: bool = False,
) -> Reply:
    """An action that a waiting save holds up is refused with that save's buttons."""
    tables = interaction.client.tables

    def present(play: Play, scene: Scene) -> Reply:
        note_change(interaction, play.began, play.table)
        return card(play, scene)

    try:
        return await tables.act(caller, action, present, heavy=heavy)
    except SaveWaiting as refusal:
        return refused_at((await tables.permissions(caller)).scene, refusal)


async def show(
    interaction: Interaction, view: Callable[[Permissions], Reply | Form], *, in_place: bool = False
) -> None:
    async def work(caller: Caller) -> Reply | Form:
        return await interaction.client.tables.show(caller, view)

    await answer(interaction, work, in_place=in_place)


async def show_log(interaction: Interaction, view: Callable[[Permissions, LogReader], Reply]) -> None:
    await answer(interaction, lambda caller: interaction.client.tables.show_log(caller, view))


async def tell(interaction: Interaction, reply: Reply | Form, *, in_place: bool = False) -> None:
    """An answer that needs no table, and so works at one that cannot be read."""

    async def work(_caller: Caller) -> Reply | Form:
        return reply

    await answer(interaction, work, in_place=in_place)
