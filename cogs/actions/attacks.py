"""/attack and /weapon"""

from discord import app_commands
from discord.ext import commands

from bot.app.permissions import Permissions
from bot.core import names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import Action, ActionKind
from bot.parse.attacks import options
from bot.rules.actions import attack_figures, building
from bot.rules.actions.perform import perform
from bot.rules.character import saved_weapons
from bot.rules.magic import traps
from bot.rules.play import Play
from bot.runtime.client import Gravesmith
from cogs.actions import tactic_options, using, weapons
from cogs.shared import suggest
from cogs.shared.flow import Interaction, act
from cogs.shared.options import OWN, SmallInt


class Attacks(commands.Cog):
    @app_commands.command(description="Attack: the roll, the damage, the defences and any save")
    @app_commands.describe(
        target="Who is attacked; a breath weapon takes several",
        weapon=weapons.WEAPON,
        character="Who attacks (default: whoever is up, if yours, or else your active character). GM: trap",
        full=weapons.FULL,
        power=tactic_options.POWER,
        tactics=tactic_options.TACTICS,
        modifier="Added to each attack roll",
        extra="Damage added to each hit and never multiplied, like 3d6 sneak",
        d20="Your own dice in the order rolled, confirmations included, like 19, 7, 12",
        flat_footed="The target is flat-footed",
        touch="A touch attack",
        nonlethal="Deal nonlethal damage, or with False lethal; -4 if the weapon is not made for it",
        coup_de_grace="Finish a helpless target",
        overrule=using.OVERRULE,
    )
    @app_commands.autocomplete(
        target=suggest.several, weapon=suggest.weapon, character=suggest.own_several, tactics=tactic_options.suggest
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
        modifier: SmallInt = 0,
        extra: str | None = None,
        d20: str | None = None,
        flat_footed: bool = False,
        touch: bool = False,
        nonlethal: bool | None = None,
        coup_de_grace: bool = False,
        overrule: bool = False,
    ) -> None:
        def action(play: Play, asker: Permissions) -> None:
            targets = asker.targets(target)
            attackers = [] if _is_nobody(asker, character) else asker.attackers(character)
            if overrule:
                asker.require_gm("overrule a condition")
            if d20 is not None and len(attackers) > 1:
                raise Refusal("Your own dice serve one attacker at a time. Name one, or leave out d20.")
            if coup_de_grace and full:
                raise Refusal("A coup de grace is one blow. Leave out full.")
            parts, qualities = ((), ()) if extra is None else options.extra(extra)
            situation = replace(
                tactic_options.said(power, tactics),
                overruled=overrule,
                faces=() if d20 is None else options.faces(d20),
                modifier=modifier,
                extra=parts,
                qualities=qualities,
                flat_footed=flat_footed,
                touch=touch,
                nonlethal=nonlethal,
            )
            kind = ActionKind.COUP_DE_GRACE if coup_de_grace else ActionKind.FULL_ATTACK if full else ActionKind.ATTACK
            if not attackers:
                perform(play, building.trap(_trap(asker, weapon, kind), targets, asker.as_user, situation))
                return
            attacks = ((each, *tactic_options.attack(each, weapon, kind, situation)) for each in attackers)
            perform(play, *(building.attack_by(each, made, targets, asker.as_user, how) for each, made, how in attacks))

        await act(interaction, action)


def _is_nobody(asker: Permissions, character: str | None) -> bool:
    """Whether `character` means a trap. It does not if one of their characters has that name."""
    word = names.key(character or "")
    theirs = (each for each in asker.table.characters if asker.controls(each))
    return word in traps.NAMES and all(names.key(each.name) != word for each in theirs)


def _trap(asker: Permissions, line: str | None, kind: ActionKind) -> Action:
    asker.require_gm("attack from nobody")
    if kind is ActionKind.COUP_DE_GRACE:
        raise Refusal("A trap cannot deal a coup de grace.")
    if line is None or "(" not in line:
        raise Refusal("Give the trap's whole line as weapon, like Arrow +10 ranged (1d6/x3).")
    return building.attack(weapons.chosen(attack_figures.NOBODY, line), kind)


class Weapons(commands.GroupCog, group_name="weapon", group_description="Saved attacks"):
    @app_commands.command(description="Save attacks as a stat block writes them; the same name replaces")
    @app_commands.describe(
        line="A name like +1 longsword, or your own totals like Longsword +11/+6 (1d8+4/19-20)", character=OWN
    )
    @app_commands.autocomplete(character=suggest.own)
    async def add(self, interaction: Interaction, line: str, character: str | None = None) -> None:
        def action(play: Play, asker: Permissions) -> bool:
            wielder = asker.own(character)
            saved_weapons.add(play, wielder, weapons.to_save(wielder, line))
            return asker.is_secret(wielder)

        await act(interaction, action)

    @app_commands.command(description="Remove a saved weapon")
    @app_commands.describe(weapon="Which one", character=OWN)
    @app_commands.autocomplete(weapon=suggest.own_weapon, character=suggest.own)
    async def remove(self, interaction: Interaction, weapon: str, character: str | None = None) -> None:
        await act(interaction, lambda play, asker: saved_weapons.remove(play, asker.own(character), weapon))


async def setup(bot: Gravesmith) -> None:
    await bot.add_cog(Attacks())
    await bot.add_cog(Weapons())
