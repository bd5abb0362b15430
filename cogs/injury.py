"""Blows, healing and rest."""

from discord import app_commands
from discord.ext import commands

from bot.app.permissions import Seat
from bot.core import names
from bot.model.blow import Blow
from bot.model.health import Rest
from bot.parse import dice as dice_language
from bot.parse import figures
from bot.rules.action import Play
from bot.rules.injury import damage, healing, rest
from bot.runtime.client import Gravesmith
from bot.views.components import Box, Form
from bot.views.outcome import Land, Redirect
from cogs.components import filled_in, handles
from cogs.plumbing import suggest
from cogs.plumbing.flow import Interaction, act, tell
from cogs.plumbing.options import (
    FLAT_FOOTED,
    IGNORE_DR,
    NONLETHAL,
    PHYSICAL_DIE,
    SAVE_FOR_HALF,
    TARGETS,
    Bonus,
    Face,
    choices,
)


class Injury(commands.Cog):
    @app_commands.command(description="Deal damage, and make any save it calls for")
    @app_commands.describe(
        target=TARGETS,
        amount="Like 9, 2d6+4 fire, 1d8 slashing silver or 1d6 con; split several hits with ;",
        half="Which of the targets made their Reflex save",
        nonlethal=NONLETHAL,
        ignore_dr=IGNORE_DR,
        flat_footed=FLAT_FOOTED,
        source="Who or what dealt it",
        same_incident="Under Trauma, join the target's last incident",
        save=SAVE_FOR_HALF,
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
        save: str | None = None,
    ) -> None:
        def action(play: Play, seat: Seat) -> None:
            victims = [seat.victim(each) for each in seat.several(target)]
            halved = [] if half is None else seat.several(half)
            origin = "" if source is None else names.label(source, "source")
            for_half = None if save is None else figures.save_for_half(save)
            hits = damage.roll_hits(play, dice_language.amounts(amount))
            blow = Blow(
                hits=hits,
                save=for_half,
                nonlethal=nonlethal,
                ignore_dr=ignore_dr,
                flat_footed=flat_footed,
                source=origin,
                same_incident=same_incident,
            )
            damage.damage(play, victims, blow, halved)

        await act(interaction, action)

    @app_commands.command(description="Heal, or grant temporary hit points")
    @app_commands.describe(
        target=TARGETS,
        amount="A number or dice, like 5, 1d8+3, 1d4 con or 1 negative level",
        temporary="Grant temporary hit points instead",
    )
    @app_commands.autocomplete(target=suggest.several)
    async def heal(self, interaction: Interaction, target: str, amount: str, temporary: bool = False) -> None:
        def action(play: Play, seat: Seat) -> None:
            patients = [seat.patient(each) for each in seat.several(target)]
            healing.heal(play, patients, dice_language.amounts(amount), temporary=temporary)

        await act(interaction, action)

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
    @app_commands.describe(character="Which character (default: whichever of yours is disabled)")
    @app_commands.autocomplete(character=suggest.own)
    async def strain(self, interaction: Interaction, character: str | None = None) -> None:
        def action(play: Play, seat: Seat) -> None:
            damage.strain(play, seat.whichever(character, play.system.pays_for_strain, "are each disabled"))

        await act(interaction, action)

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
                rest.rest(play, seat.table.party, Rest(length), whole_party=True)
            else:
                rest.rest(play, [seat.own(character)], Rest(length))

        await act(interaction, action)


@handles(Land)
async def _land(interaction: Interaction, pressed: Land) -> None:
    def action(play: Play, seat: Seat) -> None:
        holder, typed = seat.victim(play.get(pressed.holder)), filled_in(interaction)
        damage.land_unused(play, holder, pressed.stamp, seat.victim(seat.anyone(typed["target"])) if typed else holder)

    await act(interaction, action)


@handles(Redirect)
async def _redirect(interaction: Interaction, pressed: Redirect) -> None:
    await tell(
        interaction, Form("Unused hits", Land(pressed.holder, pressed.stamp), [Box("target", "Who takes them?")])
    )


async def setup(bot: Gravesmith) -> None:
    await bot.add_cog(Injury())
