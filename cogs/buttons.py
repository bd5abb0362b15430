"""Buttons and forms. Each id names exactly what it answers, so nothing is remembered between restarts."""

from datetime import timedelta
from typing import Any

import discord
from discord.ext import commands

from bot.app.permissions import Seat
from bot.app.tables import Caller
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.importers import statblock
from bot.rules.action import Play
from bot.rules.combat import delaying, turns
from bot.rules.injury import damage, saves
from bot.rules.roster import roster
from bot.runtime.client import Gravesmith
from bot.views import table_data
from bot.views.refusal import refused
from bot.views.reply import Box, Form, Press, Reply, custom_id, read_custom_id
from cogs.plumbing import attack_presses, importing, pages, workshop_buttons
from cogs.plumbing.flow import Interaction, act, answer, tell

_CONFIRM_WITHIN = timedelta(minutes=5)


class Buttons(commands.Cog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type not in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            return
        data: Any = interaction.data
        press, numbers = read_custom_id(data["custom_id"])
        match press:
            case Press.ROLL | Press.ROLL_THE_REST | Press.SPEND:
                await _save(interaction, press, *numbers)
            case Press.DOSE:
                await _dose(interaction, *numbers)
            case Press.NEXT_TURN:
                await _next_turn(interaction, *numbers)
            case Press.STEP_IN:
                await _step_in(interaction, *numbers)
            case Press.LAND | Press.REDIRECT_FORM:
                await _land(interaction, _filled_in(data).get("target"), *numbers)
            case Press.REDIRECT:
                form = Form("Unused hits", custom_id(Press.REDIRECT_FORM, *numbers), [Box("target", "Who takes them?")])
                await tell(interaction, form)
            case Press.AIM | Press.AIM_FORM:
                await attack_presses.aim(interaction, numbers[0], _filled_in(data).get("target", numbers[-1]))
            case Press.AIM_ELSEWHERE:
                await attack_presses.ask_for_a_target(interaction, *numbers)
            case Press.CALL | Press.AC_FORM:
                await attack_presses.give_ac(interaction, numbers[0], _filled_in(data).get("ac", numbers[-1]))
            case Press.GIVE_AC:
                await attack_presses.ask_for_the_ac(interaction, *numbers)
            case Press.DETAILS:
                await attack_presses.show_details(interaction, *numbers)
            case Press.PASTE_FORM:
                await _paste(interaction, _filled_in(data), *numbers)
            case Press.SHEET_FORM:
                await importing.read_paste(interaction, _filled_in(data), *numbers)
            case Press.FILL_GAPS:
                await importing.ask_for_gaps(interaction, *numbers)
            case Press.GAPS_FORM:
                await importing.fill_gaps(interaction, _filled_in(data), *numbers)
            case Press.WIPE | Press.FORGET:
                await _erase(interaction, press, *numbers)
            case Press.START_CRAFTING | Press.START_ENCHANTING:
                await workshop_buttons.start(interaction, press, *numbers)
            case Press.STOP_HELPING:
                await workshop_buttons.stop_helping(interaction, *numbers)
            case Press.CANCEL:
                await tell(interaction, table_data.cancelled(), in_place=True)
            case None:
                await tell(interaction, refused("That button is from a newer version. Use the command."))
            case _:
                await pages.turn(interaction, press, *numbers)


async def _save(interaction: Interaction, press: Press, character_id: int, stamp: int) -> None:
    def action(play: Play, seat: Seat) -> None:
        character = seat.require_control(saves.refuse_if_stale(seat.table.character(character_id), stamp))
        saves.answer(play, character, spend=int(press is Press.SPEND), the_rest=press is Press.ROLL_THE_REST)

    await act(interaction, action)


async def _dose(interaction: Interaction, character_id: int, stamp: int) -> None:
    await act(
        interaction, lambda play, seat: saves.answer_dose(play, seat.require_control(play.get(character_id)), stamp)
    )


async def _next_turn(interaction: Interaction, turn: int) -> None:
    def action(play: Play, seat: Seat) -> None:
        turns.refuse_if_stale(seat.table, turn)
        seat.require_turn()
        turns.next_turn(play)

    await act(interaction, action)


async def _step_in(interaction: Interaction, character_id: int) -> None:
    await act(interaction, lambda play, seat: delaying.step_in(play, seat.require_control(seat.by_id(character_id))))


async def _land(interaction: Interaction, target: str | None, holder_id: int, stamp: int) -> None:
    def action(play: Play, seat: Seat) -> None:
        holder = seat.victim(play.get(holder_id))
        damage.land_unused(play, holder, stamp, holder if target is None else seat.victim(seat.anyone(target)))

    await act(interaction, action)


async def _paste(interaction: Interaction, boxes: dict[str, str], count: int, hidden: int = 0) -> None:
    def action(play: Play, seat: Seat) -> bool:
        seat.require_gm("add NPCs")
        roster.add_npcs(
            play, replace(statblock.creature(boxes["block"], boxes.get("name", "")), hidden=bool(hidden)), count
        )
        return True

    await act(interaction, action, heavy=True)


async def _erase(interaction: Interaction, press: Press, asked: int, table_id: int = 0) -> None:
    async def work(caller: Caller) -> Reply:
        if interaction.created_at - discord.utils.snowflake_time(asked) > _CONFIRM_WITHIN:
            raise Refusal("That confirmation is over five minutes old, so nothing was deleted. Ask again.")
        admin = interaction.client.admin
        if press is Press.WIPE:
            return table_data.wiped(caller.user, table_id, await admin.wipe(caller, table_id))
        forgotten = await admin.forget(caller)
        return table_data.forgotten(forgotten.characters, forgotten.unreadable_tables)

    await answer(interaction, work, in_place=True)
    if press is Press.FORGET:
        await interaction.client.publisher.review(interaction.guild_id)


def _filled_in(data: Any) -> dict[str, str]:
    boxes = (label["component"] for label in data.get("components", ()))
    return {box["custom_id"]: box.get("value") or "" for box in boxes}


async def setup(bot: Gravesmith) -> None:
    await bot.add_cog(Buttons())
