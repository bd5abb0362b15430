"""/use"""

from discord import app_commands
from discord.ext import commands

from bot.app.permissions import Permissions
from bot.core import names
from bot.model.character import Character
from bot.rules.actions.available import available, known
from bot.rules.actions.option import Option
from bot.rules.magic.using import BY_USE, found
from bot.rules.play import Play
from bot.rules.powers import finding
from bot.runtime.client import Gravesmith
from bot.srd.index import without_hint
from bot.views.magic.asking import GoOn
from cogs.actions import using
from cogs.shared import suggest
from cogs.shared.components import chosen, handles
from cogs.shared.flow import Interaction
from cogs.shared.options import TARGETS


def _option(asker: Permissions, actor: Character, what: str) -> Option:
    return finding.meant(known(asker.table, actor, *BY_USE), actor, without_hint(what))


@suggest.suggesting_for_the_character
def _suggest_what(asker: Permissions, character: str | None, typed: str) -> suggest.Offers:
    wanted, options = names.key(without_hint(typed)), available(asker.table, using.actor_of(asker, character), *BY_USE)
    fitting = [each for each in options if wanted in names.key(each.name)]
    fitting.sort(key=lambda each: (not names.key(each.name).startswith(wanted), not each.urgent))
    return dict.fromkeys(map(using.labelled, fitting))


async def _suggest_choice(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    what = interaction.namespace.what or ""
    return await using.suggest_choices(interaction, typed, lambda asker, actor: _option(asker, actor, what))


class Powers(commands.Cog):
    @app_commands.command(description="Use a manoeuvre, a class feature, a monster's power or an item")
    @app_commands.describe(
        what="Like Trip, Rage, Turn undead or a potion",
        target=TARGETS,
        character=using.CHARACTER,
        choice="Whatever it leaves open; a menu asks if that is missing",
        d20=using.OWN_DICE,
        overrule=using.OVERRULE,
    )
    @app_commands.autocomplete(
        what=_suggest_what, target=suggest.several, character=suggest.own, choice=_suggest_choice
    )
    async def use(
        self,
        interaction: Interaction,
        what: str,
        target: str | None = None,
        character: str | None = None,
        choice: str | None = None,
        d20: str | None = None,
        overrule: bool = False,
    ) -> None:
        def action(play: Play, asker: Permissions) -> None:
            request = using.typed(asker, using.actor_of(asker, character), target, d20, choice, overrule=overrule)
            option = _option(asker, request.actor, what)
            using.carry_on(play, asker, request, option, request.as_id(option.name))

        await using.act(interaction, action)


@handles(GoOn)
async def _go_on(interaction: Interaction, command: GoOn) -> None:
    def action(play: Play, asker: Permissions) -> None:
        request = using.pressed(asker, asker.by_id(command.actor), command, chosen(interaction))
        options = known(asker.table, request.actor, *BY_USE)
        option = found(options, request.actor, using.name_in(command, (each.name for each in options)))
        using.carry_on(play, asker, request, option, command)

    await using.act(interaction, action)


async def setup(bot: Gravesmith) -> None:
    await bot.add_cog(Powers())
