"""/odds"""

from discord import app_commands
from discord.ext import commands

from bot.analysis.odds import outcomes, spells
from bot.analysis.simulation import forecast
from bot.analysis.simulation.forecast import Forecast
from bot.app.permissions import Permissions
from bot.app.seeded_dice import SeededDice
from bot.app.tables import Caller
from bot.core import names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import ActionKind
from bot.model.character import Character
from bot.model.settings import Settings, System
from bot.model.table import Table
from bot.model.use import Situation, Use
from bot.parse import dice, figures
from bot.rules.actions import building
from bot.rules.combat import openings
from bot.rules.magic import casting, shaping
from bot.rules.play import is_flat_footed, refuse_if_dead
from bot.runtime import messages
from bot.runtime.answer import failure_of
from bot.runtime.client import Gravesmith
from bot.srd.index import without_hint
from bot.views.odds import chart, forecast_chart
from bot.views.odds import forecast as forecast_cards
from bot.views.odds import odds as cards
from bot.views.reply import Reply
from cogs.actions import casting as casting_options
from cogs.actions import tactic_options, using, weapons
from cogs.shared import suggest
from cogs.shared.components import handles
from cogs.shared.flow import Interaction, answer
from cogs.shared.options import FLAT_FOOTED, IGNORE_DR, NONLETHAL, OWN, SAVE_FOR_HALF, OneToHundred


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
            asker, victim = await tables.show(caller, lambda asker: (asker, _subject(asker, target)))
            unready = flat_footed or is_flat_footed(asker.table, victim)
            for_half = None if save is None else figures.save_for_half(save)
            blow = building.damage(dice.amounts(amount), for_half, nonlethal=nonlethal, ignore_dr=ignore_dr)
            damage = Use(blow, situation=Situation(flat_footed=unready))
            private = asker.is_secret(victim)
            return await tables.in_worker(caller, _blow, asker.table.settings, victim, damage, private=private)

        await answer(interaction, work)

    @app_commands.command(description="The exact chance of each end of an attack or a spell. It spends nothing")
    @app_commands.describe(
        target="Who would be attacked",
        weapon=weapons.WEAPON,
        character=weapons.ATTACKER,
        full=weapons.FULL,
        power=tactic_options.POWER,
        tactics=tactic_options.TACTICS,
        spell="In place of a weapon",
        metamagic="For a spell, like empower or heighten 5",
        choice="What the spell leaves open, such as the energy",
        caster_level="For a spell that is not on their sheet",
        dc="In place of the spell's DC that the sheet gives",
    )
    @app_commands.autocomplete(
        target=suggest.anyone,
        weapon=suggest.weapon,
        character=suggest.own,
        tactics=tactic_options.suggest,
        spell=casting_options.suggest_spell,
        metamagic=casting_options.suggest_metamagic,
        choice=casting_options.suggest_choice,
    )
    async def attack(
        self,
        interaction: Interaction,
        target: str,
        weapon: str | None = None,
        character: str | None = None,
        full: bool = False,
        power: tactic_options.Power | None = None,
        tactics: str | None = None,
        spell: str | None = None,
        metamagic: str | None = None,
        choice: str | None = None,
        caster_level: OneToHundred | None = None,
        dc: OneToHundred | None = None,
    ) -> None:
        def of_a_weapon(asker: Permissions, attacker: Character, victim: Character) -> Use:
            if metamagic or choice or caster_level or dc:
                raise Refusal("metamagic, choice, caster_level and dc are for a spell. Name one as spell.")
            situation = replace(tactic_options.said(power, tactics), flat_footed=is_flat_footed(asker.table, victim))
            kind = ActionKind.FULL_ATTACK if full else ActionKind.ATTACK
            made, situation = tactic_options.attack(attacker, weapon, kind, situation)
            swings = openings.with_what_they_hold(building.swings(attacker, made, situation), attacker)
            return Use(swings, situation=situation)

        def of_a_spell(asker: Permissions, caster: Character, victim: Character, typed: str) -> Use:
            if weapon or full or power or tactics:
                raise Refusal("A spell takes no weapon, full, power or tactics. Ask about one or the other.")
            name, shaped = casting.settled(asker.table, caster, without_hint(typed))
            shaped = shaped.with_that_of(shaping.read(metamagic or ""))._replace(higher_slot=True)
            option = casting.option(asker.table, caster, name, shaped, caster_level, dc)
            chosen = names.tidy(without_hint(choice or "")[:200]) or None
            return spells.use(asker.table, option, caster, victim, asker.as_user, chosen)

        def asked(asker: Permissions) -> tuple[Permissions, Character, Character, Use]:
            victim, attacker = _subject(asker, target), using.actor_of(asker, character)
            use = of_a_spell(asker, attacker, victim, spell) if spell else of_a_weapon(asker, attacker, victim)
            return asker, victim, attacker, use

        async def work(caller: Caller) -> Reply:
            tables = interaction.client.tables
            asker, victim, attacker, use = await tables.show(caller, asked)
            prospects = await tables.in_worker(caller, outcomes.of_use, asker.table.settings, use, attacker, victim)
            return cards.attack(attacker, victim, use, prospects, private=any(map(asker.is_secret, (victim, attacker))))

        await answer(interaction, work)

    @app_commands.command(description="A chart of the chance of death against damage, a line for each variant")
    @app_commands.describe(character=OWN)
    @app_commands.autocomplete(character=suggest.anyone)
    async def chart(self, interaction: Interaction, character: str | None = None) -> None:
        async def work(caller: Caller) -> Reply:
            tables = interaction.client.tables
            asker, charted = await tables.show(caller, lambda asker: (asker, _subject(asker, character)))
            return await tables.in_worker(
                caller, _chart, asker.table.settings, charted, private=asker.is_secret(charted)
            )

        await answer(interaction, work)

    @app_commands.command(description="GM: play the party against the NPCs many times, to see who may die")
    @app_commands.describe(runs=f"How many fights, {forecast.USUAL_RUNS:,} by default. More take longer")
    async def fight(
        self,
        interaction: Interaction,
        runs: app_commands.Range[int, forecast.FEWEST_RUNS, forecast.MOST_RUNS] | None = None,
    ) -> None:
        await _forecast(interaction, runs, None)


@handles(forecast_cards.FightUnder)
async def _fight_under(interaction: Interaction, pressed: forecast_cards.FightUnder) -> None:
    runs = max(forecast.FEWEST_RUNS, min(forecast.MOST_RUNS, pressed.runs)) if pressed.runs else None
    await _forecast(interaction, runs, pressed.system)


async def _forecast(interaction: Interaction, runs: int | None, system: System | None) -> None:
    """Each batch is a job of its own, so that other tables' jobs come between them."""
    tables, begun = interaction.client.tables, []

    async def work(caller: Caller) -> Reply:
        asker = await tables.permissions(caller)
        asker.require_gm("see how a fight is likely to go")
        found, picture = await tables.in_worker(caller, _first_batch, asker.table, interaction.id, runs, system)
        begun.append((caller, found))
        return forecast_cards.forecast(found, picture)

    await answer(interaction, work)
    for caller, found in begun:
        going_on = not found.finished
        while going_on:
            try:
                found, picture = await tables.in_worker(caller, _next_batch, found, interaction.id + found.runs)
                reply, going_on = forecast_cards.forecast(found, picture), not found.finished
            except Refusal:
                reply, going_on = forecast_cards.forecast(found, cut_short=True), False
            if await failure_of(interaction.edit_original_response(**messages.as_edit(messages.as_cards(reply)))):
                return


def _subject(asker: Permissions, name: str | None) -> Character:
    character = asker.anyone(name)
    if asker.is_secret(character):
        asker.require_gm("see an NPC's odds")
    refuse_if_dead(character)
    return character


def _blow(settings: Settings, character: Character, damage: Use, *, private: bool) -> Reply:
    return cards.blow(character, damage, outcomes.of_use(settings, damage, None, character).results, private=private)


def _chart(settings: Settings, character: Character, *, private: bool) -> Reply:
    return chart.chart(settings, character, outcomes.death_curves(settings, character), private=private)


def _first_batch(table: Table, seed: int, runs: int | None, system: System | None) -> tuple[Forecast, bytes | None]:
    return _charted(forecast.begun(table, SeededDice(seed), runs, system))


def _next_batch(so_far: Forecast, seed: int) -> tuple[Forecast, bytes | None]:
    return _charted(forecast.refined(so_far, SeededDice(seed)))


def _charted(found: Forecast) -> tuple[Forecast, bytes | None]:
    """The card is made by the bot itself, since a button cannot be pickled."""
    return found, forecast_chart.drawn(found.outlook) if found.finished else None


async def setup(bot: Gravesmith) -> None:
    await bot.add_cog(Odds())
