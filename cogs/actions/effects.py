"""/effect"""

from collections.abc import Callable
from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.app.permissions import Permissions
from bot.core import limits, names
from bot.model.action import Action, ApplyEffect, every_step
from bot.model.character import Character
from bot.model.effect_template import Assumption
from bot.model.events import of_kind
from bot.model.events.injury import LeaveAsked
from bot.model.use import Situation, Use
from bot.parse.modifiers import changes
from bot.rules.actions.perform import perform
from bot.rules.effects import ending
from bot.rules.magic import casters
from bot.rules.play import Play
from bot.runtime.client import Gravesmith
from bot.srd import conditions, spells
from bot.srd import effects as catalogue
from cogs.shared import suggest
from cogs.shared.flow import Interaction, act_on_targets
from cogs.shared.options import TARGETS, OneToHundred


def _at_their_own_level(play: Play, caster: Character | None, name: str, build: Callable[..., Action]) -> Action:
    """A player's own spell has their caster level, where that matters."""
    proper = catalogue.proper_name(name) or name
    spell = None if conditions.find(name) else spells.exact(proper.partition(" (")[0], play.table.spells)
    if spell and caster and not caster.npc and (level := casters.level_of_their_own(caster, spell)):
        made = build(level=level)
        own = [each for each in every_step(made.steps) if isinstance(each, ApplyEffect)]
        if not any(Assumption.LEVEL_UNUSED in each.assumed for each in own):
            return made
    return build()


@suggest.suggesting
def _suggest_name(asker: Permissions, typed: str) -> suggest.Offers:
    meant = [name] if (name := catalogue.proper_name(typed)) in catalogue.listed() else []
    known = sorted([*catalogue.listed(), *(each.name for each in asker.table.spells)])
    return dict.fromkeys([(each, each) for each in meant] + suggest.named(typed, known))


class Effects(commands.GroupCog, group_name="effect", group_description="Spells, conditions and notes on characters"):
    @app_commands.command(description="Put a spell, a condition or a note of your own on someone")
    @app_commands.describe(
        target=TARGETS,
        name="A listed one like Bless, Rage or Prone brings its rules. Any other is a label",
        rounds="How long it lasts (default: as listed, or until removed)",
        modifiers="In place of the listed ones, like +1 morale attack, -2 saves, +4 Str, resist fire 10",
        level="The caster's, bard's or barbarian's level, for what scales with it",
        weapon="The one weapon of theirs that it changes, as for Magic weapon",
    )
    @app_commands.autocomplete(target=suggest.several, name=_suggest_name, weapon=suggest.targets_weapon)
    async def add(
        self,
        interaction: Interaction,
        target: str,
        name: str,
        rounds: app_commands.Range[int, 1, limits.ROUNDS] | None = None,
        modifiers: str | None = None,
        level: OneToHundred | None = None,
        weapon: str | None = None,
    ) -> None:
        def action(play: Play, asker: Permissions) -> bool:
            targets, given = asker.targets(target), None if modifiers is None else changes(modifiers)
            build = partial(catalogue.action, name, defined=play.table.spells, rounds=rounds, given=given)
            made = build(level=level) if level else _at_their_own_level(play, asker.active, name, build)
            secret = [each for each in map(play.get, targets) if asker.is_secret(each)]
            for npc in secret if weapon is not None else ():
                asker.require_control(npc)  # Or a refusal would list its weapons.
            wielded = None if weapon is None else names.label(weapon, "weapon")
            perform(play, Use(made, targets, asker.as_user, situation=Situation(weapon=wielded)))
            # A private card reveals everyone on it, so one NPC that is not theirs keeps it public and masked.
            telling = any(isinstance(step, ApplyEffect) and step.tells_of_its_target for step in every_step(made.steps))
            return (
                telling and bool(secret) and all(map(asker.controls, secret)) and not of_kind(LeaveAsked, play.events)
            )

        await act_on_targets(interaction, action)

    @app_commands.command(description="End an effect")
    @app_commands.describe(target=TARGETS, name="Which effect")
    @app_commands.autocomplete(target=suggest.several, name=suggest.effect)
    async def remove(self, interaction: Interaction, target: str, name: str) -> None:
        def action(play: Play, asker: Permissions) -> None:
            ending.remove(play, asker.several(target), name, asker.as_user, listed_as=catalogue.proper_name(name))

        await act_on_targets(interaction, action)


async def setup(bot: Gravesmith) -> None:
    await bot.add_cog(Effects())
