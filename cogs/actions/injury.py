"""Blows, healing and rest."""

from discord import app_commands
from discord.ext import commands

from bot.app.permissions import Permissions
from bot.core import names
from bot.core.refusal import Refusal
from bot.model.action import Action, Heal
from bot.model.health import Rest
from bot.model.stats import Stat
from bot.model.use import Situation, Use
from bot.model.weapon import SaveForHalf
from bot.parse import dice as dice_language
from bot.parse import figures
from bot.rules.actions import building
from bot.rules.actions.perform import perform
from bot.rules.damage import rest
from bot.rules.injury import exertion
from bot.rules.play import Play
from bot.runtime.client import Gravesmith
from cogs.shared import suggest
from cogs.shared.flow import Interaction, act, act_on_targets
from cogs.shared.options import (
    FLAT_FOOTED,
    IGNORE_DR,
    NONLETHAL,
    PHYSICAL_DIE,
    SAVE_FOR_HALF,
    TARGETS,
    Face,
    SmallInt,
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
        def action(play: Play, asker: Permissions) -> None:
            targets, saved = asker.targets(target), [] if half is None else asker.several(half)
            if strays := [each.name for each in saved if each.id not in targets]:
                raise Refusal(f"half names {names.listed(strays)}, but target does not. Add them to target too.")
            for_half = figures.save_for_half(save) if save is not None else SaveForHalf(Stat.REF, 0) if saved else None
            blow = building.damage(dice_language.amounts(amount), for_half, nonlethal=nonlethal, ignore_dr=ignore_dr)
            situation = Situation(
                flat_footed=flat_footed, same_incident=same_incident, saved=tuple(e.id for e in saved)
            )
            perform(
                play, Use(blow, targets, asker.as_user, None, situation, "" if source is None else asker.source(source))
            )

        await act_on_targets(interaction, action)

    @app_commands.command(description="Heal, or grant temporary hit points")
    @app_commands.describe(
        target=TARGETS,
        amount="A number or dice, like 5, 1d8+3, 1d4 con or 1 negative level",
        temporary="Grant temporary hit points instead",
    )
    @app_commands.autocomplete(target=suggest.several)
    async def heal(self, interaction: Interaction, target: str, amount: str, temporary: bool = False) -> None:
        def action(play: Play, asker: Permissions) -> None:
            targets, healing = asker.targets(target), Heal(tuple(dice_language.amounts(amount)), temporary)
            perform(play, Use(Action("", (healing,)), targets, asker.as_user))

        await act_on_targets(interaction, action)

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
        bonus: SmallInt | None = None,
        d20: Face | None = None,
    ) -> None:
        def action(play: Play, asker: Permissions) -> None:
            patient = asker.anyone(target)
            asker.require_a_character()
            exertion.first_aid(play, patient, asker.healer(healer, patient), bonus, d20)

        await act(interaction, action)

    @app_commands.command(description="A disabled character takes a strenuous action, which is a hit of 1")
    @app_commands.describe(character="Which character (default: whichever of yours is disabled)")
    @app_commands.autocomplete(character=suggest.own)
    async def strain(self, interaction: Interaction, character: str | None = None) -> None:
        def action(play: Play, asker: Permissions) -> None:
            exertion.strain(play, asker.whichever(character, play.system.pays_for_strain, "are each disabled"))

        await act(interaction, action)

    @app_commands.command(description="Rest, to heal or to get Stamina back")
    @app_commands.describe(
        length="A few minutes, a night's sleep, or a day in bed",
        character="Which character (default: your active one; for a GM, the party)",
    )
    @app_commands.choices(length=choices(Rest))
    @app_commands.autocomplete(character=suggest.own)
    async def rest(self, interaction: Interaction, length: str, character: str | None = None) -> None:
        def action(play: Play, asker: Permissions) -> None:
            if asker.is_gm and character is None:
                rest.rest(play, asker.table.party, Rest(length), whole_party=True)
            else:
                rest.rest(play, [asker.own(character)], Rest(length))

        await act(interaction, action)


async def setup(bot: Gravesmith) -> None:
    await bot.add_cog(Injury())
