"""Dice, blows, healing and undo."""

from discord import app_commands
from discord.ext import commands

from bot.app.permissions import Seat
from bot.core import names
from bot.core.dice import roll
from bot.model.character import Blow
from bot.model.health import Rest
from bot.parse import dice as dice_language
from bot.parse import targets
from bot.rules.action import Play
from bot.rules.injury import damage, healing, saves, systems
from bot.runtime.client import Gravesmith
from bot.views import outcome
from bot.views.dice import roll_card
from bot.views.reply import Reply
from cogs.plumbing import suggest
from cogs.plumbing.flow import OWN, PHYSICAL_DIE, TARGETS, Bonus, Face, Interaction, act, answer, choices, show


class Playing(commands.Cog):
    @app_commands.command(description="Roll dice")
    @app_commands.describe(
        dice="Like 1d20+5, 4d6k3, (1d8+3)x2 or 1d20+10/+5, with any comment after",
        character="Apply this character's penalties to d20 rolls",
        secret="Show the result only to you",
    )
    @app_commands.autocomplete(character=suggest.own)
    async def roll(
        self, interaction: Interaction, dice: str, character: str | None = None, secret: bool = False
    ) -> None:
        def view(seat: Seat) -> Reply:
            roller = None if character is None else seat.own(character)
            source = interaction.client.tables.dice
            rolls = [(roll(each.expression, source), each.comment) for each in dice_language.rolls(dice)]
            penalty = systems.system_for(seat.table.settings).penalty(roller) if roller else 0
            return roll_card(rolls, roller, penalty, secret=secret)

        await show(interaction, view)

    @app_commands.command(description="Deal damage, and make any save it calls for")
    @app_commands.describe(
        target=TARGETS,
        amount="A number or dice, like 9 or 2d6+4 fire; split several hits with ;",
        half="Which of the targets made their Reflex save",
        nonlethal="The damage is nonlethal",
        ignore_dr="The attack overcomes damage reduction",
        flat_footed="The target is flat-footed, and so cannot spend Stamina",
        source="Who or what dealt it",
        same_incident="Under Trauma, join the target's last incident",
    )
    @app_commands.autocomplete(target=suggest.several, half=suggest.several, source=suggest.anyone)
    async def damage(
        self,
        interaction: Interaction,
        target: str,
        amount: str,
        half: str | None = None,
        nonlethal: bool = False,
        ignore_dr: bool = False,
        flat_footed: bool = False,
        source: str | None = None,
        same_incident: bool = False,
    ) -> None:
        def action(play: Play, seat: Seat) -> None:
            victims = [seat.victim(each) for each in targets.several(seat.table, target)]
            halved = [] if half is None else targets.several(seat.table, half)
            origin = "" if source is None else names.label(source, "source")
            hits = damage.roll_hits(play, dice_language.amounts(amount))
            blow = Blow(hits, False, nonlethal, ignore_dr, flat_footed, origin, same_incident)
            damage.damage(play, victims, blow, halved)

        await act(interaction, action)

    @app_commands.command(description="Heal, or grant temporary hit points")
    @app_commands.describe(
        target=TARGETS, amount="A number or dice, like 5 or 1d8+3", temporary="Grant temporary hit points instead"
    )
    @app_commands.autocomplete(target=suggest.several)
    async def heal(self, interaction: Interaction, target: str, amount: str, temporary: bool = False) -> None:
        def action(play: Play, seat: Seat) -> None:
            patients = [seat.patient(each) for each in targets.several(seat.table, target)]
            healing.heal(play, patients, dice_language.amounts(amount), temporary=temporary)

        await act(interaction, action)

    @app_commands.command(description="Make the save that is waiting, or a dying character's next one")
    @app_commands.describe(
        character="Which character (default: whichever of yours has a save due)",
        d20=PHYSICAL_DIE,
        spend="Stamina to spend on the next checks",
    )
    @app_commands.autocomplete(character=suggest.own)
    async def fortsave(
        self,
        interaction: Interaction,
        character: str | None = None,
        d20: Face | None = None,
        spend: app_commands.Range[int, 0, 100] = 0,
    ) -> None:
        await act(
            interaction, lambda play, seat: saves.answer(play, seat.with_save_due(character), face=d20, spend=spend)
        )

    @app_commands.command(description="Give first aid to someone dying: a DC 15 Heal check")
    @app_commands.describe(
        target="Who is dying",
        healer="Who gives the aid (default: your active character)",
        bonus="The Heal bonus to use instead of the healer's own",
        d20=PHYSICAL_DIE,
    )
    @app_commands.autocomplete(target=suggest.anyone, healer=suggest.own)
    async def stabilize(
        self,
        interaction: Interaction,
        target: str,
        healer: str | None = None,
        bonus: Bonus | None = None,
        d20: Face | None = None,
    ) -> None:
        def action(play: Play, seat: Seat) -> None:
            patient = seat.patient(seat.anyone(target))
            healing.first_aid(play, patient, seat.healer(healer, patient), bonus, d20)

        await act(interaction, action)

    @app_commands.command(description="A disabled character takes a strenuous action, which is a hit of 1")
    @app_commands.describe(character=OWN)
    @app_commands.autocomplete(character=suggest.own)
    async def strain(self, interaction: Interaction, character: str | None = None) -> None:
        await act(interaction, lambda play, seat: damage.strain(play, seat.own(character)))

    @app_commands.command(description="Rest, to heal or to get Stamina back")
    @app_commands.describe(
        length="A few minutes, a night's sleep, or a day in bed",
        character="Which character (default: your active one; for a GM, the party)",
    )
    @app_commands.choices(length=choices(Rest))
    @app_commands.autocomplete(character=suggest.own)
    async def rest(self, interaction: Interaction, length: str, character: str | None = None) -> None:
        def action(play: Play, seat: Seat) -> None:
            if seat.is_gm and character is None:
                healing.rest(play, seat.table.party, Rest(length), whole_party=True)
            else:
                healing.rest(play, [seat.own(character)], Rest(length))

        await act(interaction, action)

    @app_commands.command(description="Take back the table's last change")
    async def undo(self, interaction: Interaction) -> None:
        await answer(interaction, lambda caller: interaction.client.tables.undo(caller, outcome.undone))


async def setup(bot: Gravesmith) -> None:
    await bot.add_cog(Playing())
