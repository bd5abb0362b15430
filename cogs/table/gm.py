"""/gm"""

from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.app.permissions import Permissions
from bot.app.tables import Caller
from bot.core import limits
from bot.core.refusal import Refusal
from bot.model.health import InjuryState
from bot.model.settings import MOST_REMIND_HOURS, Group, Roller, System, Timing, descriptions
from bot.model.table import Table
from bot.model.table_data import Export
from bot.rules.character import changing_settings, overrides
from bot.rules.injury.systems import Fiat
from bot.rules.play import Play
from bot.runtime import messages
from bot.runtime.answer import failure_of
from bot.runtime.client import Gravesmith, caller_of
from bot.runtime.hidden_turns import cues_at
from bot.runtime.publishing.publisher import ask_for_tracker
from bot.store import archive
from bot.views import outcome
from bot.views.combat import screen
from bot.views.reply import Reply
from bot.views.table import access, recovery, table_data, undo
from bot.views.table.settings import settings_card
from bot.views.visibility import Scene
from cogs.shared import suggest
from cogs.shared.attachments import download
from cogs.shared.components import chosen, handles, refuse_if_late, turn_page
from cogs.shared.flow import Interaction, act, answer
from cogs.shared.options import OneToHundred, choices, given
from cogs.table.channels import Channel, PlayableChannel
from cogs.table.settings_panel import open_panel


class Gm(commands.GroupCog, group_name="gm", group_description="Variants, rulings and the table's data"):
    @app_commands.command(description="Privately, all the table's settings as menus")
    async def settings(self, interaction: Interaction) -> None:
        await open_panel(interaction)

    @app_commands.command(description="Choose the injury system; with no options, show its settings")
    @app_commands.describe(**descriptions("injury"))
    @app_commands.choices(system=choices(System))
    async def injury(
        self,
        interaction: Interaction,
        system: str | None = None,
        dc_relief: Literal[0, 5, 10] | None = None,
        negative_hp: bool | None = None,
        npc_saves: bool | None = None,
        armor_dr: bool | None = None,
        massive_damage: bool | None = None,
    ) -> None:
        changes = given(
            system=system,
            dc_relief=dc_relief,
            negative_hp=negative_hp,
            npc_saves=npc_saves,
            armor_dr=armor_dr,
            massive_damage=massive_damage,
        )
        await _settings(interaction, "injury", changes)

    @app_commands.command(description="Tune Trauma and Stamina; with no options, show their settings")
    @app_commands.describe(**descriptions("trauma"))
    @app_commands.choices(timing=choices(Timing))
    async def trauma(
        self,
        interaction: Interaction,
        timing: str | None = None,
        stamina: bool | None = None,
        base_dc: app_commands.Range[int, 0, 100] | None = None,
        damage_per_check: OneToHundred | None = None,
        damage_per_dc: OneToHundred | None = None,
    ) -> None:
        figures = given(base_dc=base_dc, damage_per_check=damage_per_check, damage_per_dc=damage_per_dc)
        await _settings(interaction, "trauma", given(timing=timing, stamina=stamina) | figures)

    @app_commands.command(description="Tune crafting; with no options, show its settings")
    @app_commands.describe(**descriptions("craft"))
    async def craft(
        self,
        interaction: Interaction,
        week_days: OneToHundred | None = None,
        month_days: OneToHundred | None = None,
        take_ten: bool | None = None,
        free_time: bool | None = None,
    ) -> None:
        changes = given(week_days=week_days, month_days=month_days, take_ten=take_ten, free_time=free_time)
        await _settings(interaction, "craft", changes)

    @app_commands.command(
        description="Who rolls, secrets, the tracker and reminders; with no options, show these, the GMs and links"
    )
    @app_commands.describe(**descriptions("table"))
    @app_commands.choices(who_rolls=choices(Roller))
    async def table(
        self,
        interaction: Interaction,
        who_rolls: str | None = None,
        entered_dice: bool | None = None,
        hide_npc_stats: bool | None = None,
        tracker: bool | None = None,
        remind_hours: app_commands.Range[int, 0, MOST_REMIND_HOURS] | None = None,
    ) -> None:
        changes = given(who_rolls=who_rolls, entered_dice=entered_dice, hide_npc_stats=hide_npc_stats)
        if tracker:
            ask_for_tracker(interaction)
        await _settings(interaction, "table", changes | given(tracker=tracker, remind_hours=remind_hours))

    @app_commands.command(description="Privately, everyone's numbers, the hidden NPCs, and this table's GMs and links")
    async def screen(self, interaction: Interaction) -> None:
        await answer(interaction, lambda caller: _screen(interaction, caller, 0))

    @app_commands.command(description="Set how a character stands, or revive them; cancels a waiting save")
    @app_commands.describe(
        character="Which character",
        condition="Their condition",
        hp="Their current hit points",
        damage="Their total damage, under Trauma",
        stamina="The Stamina they have left",
        temporary="Their temporary hit points; 0 clears them",
    )
    @app_commands.choices(condition=choices(InjuryState))
    @app_commands.autocomplete(character=suggest.anyone)
    async def override(
        self,
        interaction: Interaction,
        character: str,
        condition: str | None = None,
        hp: app_commands.Range[int, -limits.DAMAGE, limits.HIT_POINTS] | None = None,
        damage: app_commands.Range[int, 0, limits.DAMAGE] | None = None,
        stamina: app_commands.Range[int, 0, 100] | None = None,
        temporary: app_commands.Range[int, 0, limits.HIT_POINTS] | None = None,
    ) -> None:
        def action(play: Play, asker: Permissions) -> bool:
            asker.require_gm("override a character")
            subject = asker.anyone(character)
            fiat = Fiat(InjuryState(condition) if condition else None, hp, damage, stamina, temporary)
            overrides.override(play, subject, fiat)
            return asker.is_secret(subject) and fiat != Fiat(fiat.condition)

        await act(interaction, action)

    @app_commands.command(description="Make a member or a role a GM at this table")
    @app_commands.describe(who="A member or a role")
    async def appoint(self, interaction: Interaction, who: discord.Member | discord.Role) -> None:
        async def work(caller: Caller) -> Reply:
            await interaction.client.admin.appoint(caller, who.id, role=isinstance(who, discord.Role))
            return access.appointed(who.id, interaction.guild)

        await answer(interaction, work)

    @app_commands.command(description="End an appointment as GM; name yourself to step down")
    @app_commands.describe(who="A member or a role")
    async def dismiss(self, interaction: Interaction, who: discord.Member | discord.User | discord.Role) -> None:
        async def work(caller: Caller) -> Reply:
            await interaction.client.admin.dismiss(caller, who.id, role=isinstance(who, discord.Role))
            return access.dismissed(who.id, interaction.guild)

        await answer(interaction, work)

    @app_commands.command(description="Play in this channel at another channel's table")
    @app_commands.describe(channel="The channel or forum post whose table to share")
    async def link(self, interaction: Interaction, channel: app_commands.Transform[Channel, PlayableChannel]) -> None:
        async def work(caller: Caller) -> Reply:
            if channel.type in (discord.ChannelType.category, discord.ChannelType.forum, discord.ChannelType.media):
                raise Refusal("A category or a forum has no table. Choose a channel, or one of the forum's posts.")
            there = caller_of(interaction, channel)._replace(claims_the_seat=caller.claims_the_seat)
            home = await interaction.client.admin.link(caller, there)
            return access.linked(caller.place.channel, home)

        await answer(interaction, work)

    @app_commands.command(description="Give this channel its own table again")
    async def unlink(self, interaction: Interaction) -> None:
        async def work(caller: Caller) -> Reply:
            return access.unlinked(caller.place.channel, await interaction.client.admin.unlink(caller))

        await answer(interaction, work)

    @app_commands.command(description="Save the whole table as a file, privately")
    async def export(self, interaction: Interaction) -> None:
        async def work(caller: Caller) -> Reply:
            return table_data.exported(await interaction.client.tables.export(caller), interaction.created_at.date())

        await answer(interaction, work)

    @app_commands.command(description="Replace this table with an exported one; /undo takes it back")
    @app_commands.describe(file="A file made by /gm export")
    async def restore(self, interaction: Interaction, file: discord.Attachment) -> None:
        async def work(caller: Caller) -> Reply:
            tables = interaction.client.tables
            (await tables.member(caller)).require_gm("restore a table")
            archive.refuse_if_oversized(file.size)
            return await tables.restore(caller, lambda: download(file), _restored)

        await answer(interaction, work)

    @app_commands.command(description="List the tables of deleted channels, and bring one into this channel")
    async def recover(self, interaction: Interaction) -> None:
        await answer(interaction, lambda caller: _lost_tables(interaction, caller, recovery.LostPage()))

    @app_commands.command(description="Delete this table and its history for good, after a confirmation")
    async def wipe(self, interaction: Interaction) -> None:
        async def work(caller: Caller) -> Reply:
            tables = interaction.client.tables
            (await tables.member(caller)).require_gm("wipe the table")
            table, table_id = await tables.table_if_readable(caller), tables.table_id(caller)
            characters = len(table.characters) if table else None
            return table_data.wipe_question(table_id, characters, interaction.id, only_appointed=not caller.manages)

        await answer(interaction, work)


def _restored(replaced: Table | None, play: Play) -> Reply:
    reply = outcome.restored(Scene(play.table), play.events, play.stamp)
    undo.add_who_came_and_left(reply.embeds[0], *Scene.across(replaced, play.table))
    return reply


async def _settings(interaction: Interaction, group: Group, changes: dict[str, object]) -> None:
    def action(play: Play, asker: Permissions) -> None:
        asker.require_gm("change the settings")
        changing_settings.change_settings(play, group, changes)

    async def present_settings(caller: Caller) -> Reply:
        embed = settings_card((await interaction.client.tables.permissions(caller)).table.settings, group)
        if group == "table":
            await _add_gms_and_links(embed, interaction, caller, briefly=False)
        return Reply([embed])

    if changes:
        await act(interaction, action)
    else:
        await answer(interaction, present_settings)


async def _add_gms_and_links(embed: discord.Embed, interaction: Interaction, caller: Caller, *, briefly: bool) -> None:
    home, links, gms = await interaction.client.admin.access(caller)
    access.add_fields(embed, home, links, gms, interaction.guild, briefly=briefly)


async def _screen(interaction: Interaction, caller: Caller, page: int) -> Reply:
    def view(asker: Permissions) -> Reply:
        asker.require_gm("look behind the screen")
        return screen.screen(asker.scene_of(asker.table, private=True), cues_at(asker.table), page)

    reply = await interaction.client.tables.show(caller, view)
    if not page:
        await _add_gms_and_links(reply.embeds[-1], interaction, caller, briefly=True)
    return reply


@handles(screen.ScreenPage)
async def _screen_page(interaction: Interaction, page: screen.ScreenPage) -> None:
    await turn_page(interaction, lambda caller: _screen(interaction, caller, page.number))


async def _lost_tables(interaction: Interaction, caller: Caller, page: recovery.LostPage) -> Reply:
    return recovery.listing(await interaction.client.admin.lost_tables(caller), page)


@handles(recovery.LostPage)
async def _lost_page(interaction: Interaction, page: recovery.LostPage) -> None:
    await turn_page(interaction, lambda caller: _lost_tables(interaction, caller, page))


@handles(recovery.Recover)
async def _recover(interaction: Interaction, _: recovery.Recover) -> None:
    async def work(caller: Caller) -> Reply:
        await interaction.client.admin.recover(caller, int(chosen(interaction)[0]))
        return recovery.recovered(caller.user)

    await answer(interaction, work, in_place=True)
    await interaction.client.publisher.review(interaction.guild_id)


@handles(table_data.Wipe)
async def _wipe(interaction: Interaction, pressed: table_data.Wipe) -> None:
    async def hand_over(export: Export) -> None:
        message = messages.as_cards(table_data.exported(export, interaction.created_at.date()))
        if await failure_of(interaction.followup.send(**message, ephemeral=True)):
            raise Refusal("Discord would not take the table's export, so nothing was deleted. Try again.")

    async def work(caller: Caller) -> Reply:
        refuse_if_late(interaction, pressed.asked)
        others = await interaction.client.admin.wipe(caller, pressed.table, pressed.asked, hand_over)
        return table_data.wiped(caller.user, pressed.table, others)

    await answer(interaction, work, in_place=True)


async def setup(bot: Gravesmith) -> None:
    await bot.add_cog(Gm())
