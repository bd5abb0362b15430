"""/attack and /weapon"""

from discord import app_commands
from discord.ext import commands

from bot.app.permissions import Seat
from bot.core.refusal import Refusal
from bot.model.character import Character
from bot.model.volley import Volley
from bot.parse import figures
from bot.parse.attacks import options
from bot.parse.attacks import weapons as read_weapons
from bot.rules.action import Play
from bot.rules.attack import arsenal, attacks, swings
from bot.rules.roster import company
from bot.runtime.client import Gravesmith
from bot.views.attack_buttons import Aim, AskForATarget, AskForTheAc, GiveAc
from bot.views.components import Box, Form
from cogs.components import filled_in, handles
from cogs.plumbing import suggest, weapons
from cogs.plumbing.flow import Interaction, act, show
from cogs.plumbing.options import OWN, Bonus


class Attacks(commands.Cog):
    @app_commands.command(description="Attack: the roll, the damage, the defences and any save")
    @app_commands.describe(
        target="Who is attacked; a breath weapon takes several",
        weapon=weapons.WEAPON,
        character=weapons.ATTACKER,
        full=weapons.FULL,
        modifier="Added to each attack roll",
        extra="Damage added to each hit and never multiplied, like 3d6 sneak",
        d20="Your own dice in the order rolled, confirmations included, like 19, 7, 12",
        flat_footed="The target is flat-footed",
        touch="A touch attack",
        nonlethal="Deal nonlethal damage, or with False lethal; -4 if the weapon is not made for it",
        coup_de_grace="Finish a helpless target",
    )
    @app_commands.autocomplete(target=suggest.several, weapon=suggest.weapon, character=suggest.own_several)
    async def attack(
        self,
        interaction: Interaction,
        target: str,
        weapon: str | None = None,
        character: str | None = None,
        full: bool = False,
        modifier: Bonus = 0,
        extra: str | None = None,
        d20: str | None = None,
        flat_footed: bool = False,
        touch: bool = False,
        nonlethal: bool | None = None,
        coup_de_grace: bool = False,
    ) -> None:
        def action(play: Play, seat: Seat) -> None:
            victims, attackers = [seat.victim(each) for each in seat.several(target)], seat.attackers(character)
            if d20 is not None and len(attackers) > 1:
                raise Refusal("Your own dice serve one attacker at a time. Name one, or leave out d20.")
            parts, qualities = ((), ()) if extra is None else options.extra(extra)

            def volley_of(attacker: Character) -> Volley:
                wielded = weapons.chosen(attacker, weapon)
                return Volley(
                    weapon=wielded.name,
                    swings=swings.of_weapon(wielded, full=full),
                    full=full,
                    faces=() if d20 is None else options.faces(d20),
                    modifier=modifier,
                    extra=parts,
                    qualities=qualities,
                    flat_footed=flat_footed,
                    touch=touch,
                    nonlethal=nonlethal,
                    coup_de_grace=coup_de_grace,
                )

            able = attacks.able_among(play, attackers)
            company.spring(play, able, victims)
            orders = [(play.get(each.id), volley_of(each)) for each in able]
            attacks.attack(play, [play.get(each.id) for each in victims], orders)

        await act(interaction, action)


class Weapons(commands.GroupCog, group_name="weapon", group_description="Saved attacks"):
    @app_commands.command(description="Save attacks as a stat block writes them; the same name replaces")
    @app_commands.describe(line="Like Longsword +11/+6 (1d8+4/19-20), with your sheet's own totals", character=OWN)
    @app_commands.autocomplete(character=suggest.own)
    async def add(self, interaction: Interaction, line: str, character: str | None = None) -> None:
        def action(play: Play, seat: Seat) -> bool:
            wielder = seat.own(character)
            arsenal.add(play, wielder, read_weapons(line))
            return seat.is_secret(wielder)

        await act(interaction, action)

    @app_commands.command(description="Remove a saved weapon")
    @app_commands.describe(weapon="Which one", character=OWN)
    @app_commands.autocomplete(weapon=suggest.own_weapon, character=suggest.own)
    async def remove(self, interaction: Interaction, weapon: str, character: str | None = None) -> None:
        await act(interaction, lambda play, seat: arsenal.remove(play, seat.own(character), weapon))


@handles(Aim)
async def _aim(interaction: Interaction, pressed: Aim) -> None:
    def action(play: Play, seat: Seat) -> None:
        holders, typed = attacks.holders(seat.table, pressed.stamp, awaiting=False), filled_in(interaction)
        own = [each for each in holders if seat.controls(each)] or [seat.require_control(holders[0])]
        victim = seat.victim(seat.anyone(typed["target"]) if typed else seat.by_id(pressed.target))
        company.spring(play, (), [victim])
        attacks.aim_the_rest(play, own, play.get(victim.id))

    await act(interaction, action)


@handles(AskForATarget)
async def _ask_for_a_target(interaction: Interaction, pressed: AskForATarget) -> None:
    def view(seat: Seat) -> Form:
        holders = attacks.holders(seat.table, pressed.stamp, awaiting=False)
        seat.require_control(next(filter(seat.controls, holders), holders[0]))
        return Form("The rest of the attack", Aim(pressed.stamp), [Box("target", "Who is attacked?")])

    await show(interaction, view)


@handles(GiveAc)
async def _give_ac(interaction: Interaction, pressed: GiveAc) -> None:
    def action(play: Play, seat: Seat) -> None:
        holders, typed = attacks.holders(seat.table, pressed.stamp, awaiting=True), filled_in(interaction)
        seat.require_control(seat.by_id(attacks.awaited(holders)))
        attacks.give_ac(play, holders, figures.armor_class(typed["ac"]).normal if typed else pressed.ac)

    await act(interaction, action)


@handles(AskForTheAc)
async def _ask_for_the_ac(interaction: Interaction, pressed: AskForTheAc) -> None:
    def view(seat: Seat) -> Form:
        seat.require_control(seat.by_id(attacks.awaited(attacks.holders(seat.table, pressed.stamp, awaiting=True))))
        return Form("What hits?", GiveAc(pressed.stamp), [Box("ac", "The AC against this attack, all told")])

    await show(interaction, view)


async def setup(bot: Gravesmith) -> None:
    await bot.add_cog(Attacks())
    await bot.add_cog(Weapons())
