"""/odds"""

from discord import app_commands
from discord.ext import commands

from bot.app.permissions import Seat
from bot.app.seeded_dice import SeededDice
from bot.app.tables import Caller
from bot.model.action import ActionKind, Situation, Use
from bot.model.character import Character
from bot.model.settings import Settings
from bot.model.table import Table
from bot.parse import dice, figures
from bot.rules.action import is_flat_footed, refuse_if_dead
from bot.rules.actions import building
from bot.rules.odds import blows
from bot.rules.simulation import forecast
from bot.runtime.client import Gravesmith
from bot.views import chart
from bot.views import forecast as forecast_cards
from bot.views import odds as cards
from bot.views.reply import Reply
from cogs.plumbing import suggest, weapons
from cogs.plumbing.flow import Interaction, answer
from cogs.plumbing.options import FLAT_FOOTED, IGNORE_DR, NONLETHAL, OWN, SAVE_FOR_HALF


class Odds(commands.GroupCog, group_name="odds", group_description="How deadly it is"):
    @app_commands.command(description="The exact chance of each end of a blow, here and under the other variants")
    @app_commands.describe(
        target="Who would be hit",
        amount="A number or dice, like 9 or 2d6+4 fire; split several hits with ;",
        nonlethal=NONLETHAL,
        ignore_dr=IGNORE_DR,
        flat_footed=FLAT_FOOTED,
        save=SAVE_FOR_HALF,
    )
    @app_commands.autocomplete(target=suggest.anyone)
    async def damage(
        self,
        interaction: Interaction,
        target: str,
        amount: str,
        nonlethal: bool = False,
        ignore_dr: bool = False,
        flat_footed: bool = False,
        save: str | None = None,
    ) -> None:
        async def work(caller: Caller) -> Reply:
            tables = interaction.client.tables
            seat, victim = await tables.show(caller, lambda seat: (seat, _subject(seat, target)))
            unready = flat_footed or is_flat_footed(seat.table, victim)
            for_half = None if save is None else figures.save_for_half(save)
            blow = building.damage(dice.amounts(amount), for_half, nonlethal=nonlethal, ignore_dr=ignore_dr)
            damage = Use(blow, situation=Situation(flat_footed=unready))
            private = seat.is_secret(victim)
            return await tables.in_worker(caller, _blow, seat.table.settings, victim, damage, private=private)

        await answer(interaction, work)

    @app_commands.command(description="The exact chance of each end of an attack, here and under the other variants")
    @app_commands.describe(
        target="Who would be attacked", weapon=weapons.WEAPON, character=weapons.ATTACKER, full=weapons.FULL
    )
    @app_commands.autocomplete(target=suggest.anyone, weapon=suggest.weapon, character=suggest.own)
    async def attack(
        self,
        interaction: Interaction,
        target: str,
        weapon: str | None = None,
        character: str | None = None,
        full: bool = False,
    ) -> None:
        def opponents(seat: Seat) -> tuple[Seat, Character, Character]:
            return seat, _subject(seat, target), seat.attackers(None)[0] if character is None else seat.own(character)

        async def work(caller: Caller) -> Reply:
            tables = interaction.client.tables
            seat, victim, attacker = await tables.show(caller, opponents)
            made = building.attack(
                weapons.chosen(attacker, weapon), ActionKind.FULL_ATTACK if full else ActionKind.ATTACK
            )
            use = Use(made, situation=Situation(flat_footed=is_flat_footed(seat.table, victim)))
            prospects = await tables.in_worker(caller, blows.of_use, seat.table.settings, use, attacker, victim)
            return cards.attack(attacker, victim, use, prospects, private=any(map(seat.is_secret, (victim, attacker))))

        await answer(interaction, work)

    @app_commands.command(description="A chart of the chance of death against damage, a line for each variant")
    @app_commands.describe(character=OWN)
    @app_commands.autocomplete(character=suggest.anyone)
    async def chart(self, interaction: Interaction, character: str | None = None) -> None:
        async def work(caller: Caller) -> Reply:
            tables = interaction.client.tables
            seat, charted = await tables.show(caller, lambda seat: (seat, _subject(seat, character)))
            return await tables.in_worker(caller, _chart, seat.table.settings, charted, private=seat.is_secret(charted))

        await answer(interaction, work)

    @app_commands.command(description="GM: play the party against the NPCs many times, under each injury system")
    @app_commands.describe(runs=f"Fights under each system, {forecast.USUAL_RUNS} by default. More take longer")
    async def fight(
        self,
        interaction: Interaction,
        runs: app_commands.Range[int, forecast.FEWEST_RUNS, forecast.MOST_RUNS] | None = None,
    ) -> None:
        async def work(caller: Caller) -> Reply:
            seat = await interaction.client.tables.seat(caller)
            seat.require_gm("see how a fight is likely to go")
            return await interaction.client.tables.in_worker(caller, _fight, seat.table, interaction.id, runs)

        await answer(interaction, work)


def _subject(seat: Seat, name: str | None) -> Character:
    character = seat.anyone(name)
    if seat.is_secret(character):
        seat.require_gm("see an NPC's odds")
    refuse_if_dead(character)
    return character


def _blow(settings: Settings, character: Character, damage: Use, *, private: bool) -> Reply:
    return cards.blow(character, damage, blows.of_use(settings, damage, None, character).results, private=private)


def _chart(settings: Settings, character: Character, *, private: bool) -> Reply:
    return chart.chart(settings, character, blows.death_curves(settings, character), private=private)


def _fight(table: Table, seed: int, runs: int | None) -> Reply:
    return forecast_cards.forecast(forecast.of_fight(table, SeededDice(seed), runs))


async def setup(bot: Gravesmith) -> None:
    await bot.add_cog(Odds())
