"""/save, /fortsave and /poison"""

from discord import app_commands
from discord.ext import commands

from bot.app.permissions import Permissions
from bot.app.tables import Caller
from bot.core import names
from bot.core.refusal import NeedsGm, Refusal
from bot.core.value import replace
from bot.model.action import Action, SavingThrow
from bot.model.character import Character
from bot.model.stats import SAVES, SaveKind
from bot.model.use import Situation, Use
from bot.model.weapon import Poison
from bot.rules.actions import poisoning
from bot.rules.actions.perform import perform
from bot.rules.injury import saves
from bot.rules.play import Play
from bot.runtime.client import Gravesmith
from bot.srd import poisons
from bot.views.components import Box, Form
from bot.views.injury.status import GiveTheBonus, RollSave, RollTheRest, SecondPoisonSave, SpendStamina
from bot.views.reply import Reply
from cogs.shared import suggest
from cogs.shared.components import filled_in, handles, whole_number
from cogs.shared.flow import Interaction, act, act_on_targets, answer, carry_out_on_targets
from cogs.shared.options import PHYSICAL_DIE, TARGETS, Face, SmallInt, choices

_KINDS = {name.lower(): stat for stat, name in SAVES.items()}
_Dc = app_commands.Range[int, 1, 200]


class Saves(commands.Cog):
    @app_commands.command(description="Roll a saving throw, or answer one that is waiting")
    @app_commands.describe(
        kind="Which save",
        target="Who saves (default: your active character); names, a range like Goblin 1-6, or party",
        dc="The DC to meet",
        modifier="Added to this roll only",
        d20=PHYSICAL_DIE,
    )
    @app_commands.choices(kind=choices(_KINDS))
    @app_commands.autocomplete(target=suggest.several)
    async def save(
        self,
        interaction: Interaction,
        kind: str,
        target: str | None = None,
        dc: _Dc | None = None,
        modifier: SmallInt = 0,
        d20: Face | None = None,
    ) -> None:
        def action(play: Play, asker: Permissions) -> bool:
            stat = _KINDS[kind]
            savers = [asker.saver(stat)] if target is None else asker.several(target)
            if d20 is not None and len(savers) > 1:
                raise Refusal("One die cannot serve several characters. Name one, or leave out d20.")
            for saver in savers:
                _require_a_say(asker, saver, is_a_call=dc is not None and d20 is None)
            throw = Action("", (SavingThrow(stat, dc or 0, SaveKind.PLAIN),))
            situation = Situation(faces=(d20,) if d20 else (), modifier=modifier)
            unsettled = tuple(each.id for each in savers if not each.waiting)
            use = Use(throw, unsettled, asker.as_user, situation=situation)
            for saver in (each for each in savers if each.waiting):
                saves.answer_as_asked(play, saver, use)
            if any(not play.get(each).dead for each in unsettled) or len(unsettled) == len(savers):
                perform(play, use)
            return dc is None and bool(unsettled) and all(map(asker.is_secret, savers))

        await act_on_targets(interaction, action)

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
            interaction, lambda play, asker: saves.answer(play, asker.with_save_due(character), face=d20, spend=spend)
        )

    @app_commands.command(description="Expose someone to poison: a save now, and a second ten rounds later")
    @app_commands.describe(
        target=TARGETS,
        poison="An SRD poison, a monster, or your own, like DC 14, 1d6 Con/2d6 Con",
        dc="The DC to use instead of the poison's own",
    )
    @app_commands.autocomplete(target=suggest.several, poison=suggest.poison)
    async def poison(self, interaction: Interaction, target: str, poison: str, dc: _Dc | None = None) -> None:
        def action(play: Play, asker: Permissions) -> None:
            targets, (dose, secret) = asker.targets(target), _poison_named(asker, poison, dc)
            if asker.hidden_in(dose.name):
                dose = replace(dose, name="something venomous")
            perform(play, Use(poisoning.poison(dose), targets, asker.as_user, secret=secret))

        await act_on_targets(interaction, action)


def _poison_named(asker: Permissions, name: str, dc: int | None) -> tuple[Poison, bool]:
    """A creature's own may not be the book's, and an NPC's is secret."""
    for creature in filter(asker.controls, asker.known):
        venoms = [attack.poison for weapon in creature.weapons for attack in weapon.routine if attack.poison]
        if venoms and names.key(creature.name) == names.key(name):
            name = "something venomous" if creature.hidden else venoms[0].name
            return replace(venoms[0], name=name, dc=dc or venoms[0].dc), creature.npc
    return poisons.find(name, dc), False


def _require_a_say(asker: Permissions, saver: Character, *, is_a_call: bool) -> None:
    """A call gives the DC and leaves the die to the bot. Anyone who plays here may make one of an NPC."""
    if not saver.npc or saver.waiting:
        asker.require_control(saver)
    elif not (is_a_call or asker.controls(saver)):
        raise NeedsGm(f"To call for a save from {saver.name}, give its dc and leave the die to the bot.")
    asker.require_a_character()


@handles(RollSave, RollTheRest, SpendStamina)
async def _roll(interaction: Interaction, pressed: RollSave) -> None:
    def action(play: Play, asker: Permissions) -> None:
        saver = asker.require_control(saves.refuse_if_stale(asker.table.character(pressed.character), pressed.stamp))
        saves.answer(play, saver, spend=isinstance(pressed, SpendStamina), the_rest=isinstance(pressed, RollTheRest))

    async def work(caller: Caller) -> Reply | Form:
        try:
            return await carry_out_on_targets(interaction, caller, action)
        except saves.BonusWanted:
            box = Box("bonus", "Your bonus on this save, like +3")
            return Form("The sheet lacks this save", GiveTheBonus(pressed.character, pressed.stamp), [box])

    await answer(interaction, work)


@handles(GiveTheBonus)
async def _give_the_bonus(interaction: Interaction, form: GiveTheBonus) -> None:
    def action(play: Play, asker: Permissions) -> None:
        saver = asker.require_control(saves.refuse_if_stale(asker.table.character(form.character), form.stamp))
        unread = "Give the bonus as one number, like +3 or -1. Press Roll to try again."
        if not saves.lacks_the_bonus(saver):
            raise Refusal(unread)
        saves.answer_with_the_bonus(play, saver, whole_number(filled_in(interaction)["bonus"], -99, 99, unread))

    await act(interaction, action)


@handles(SecondPoisonSave)
async def _second_save(interaction: Interaction, pressed: SecondPoisonSave) -> None:
    def action(play: Play, asker: Permissions) -> None:
        saves.answer_dose(play, asker.require_control(play.get(pressed.character)), pressed.stamp)

    await act(interaction, action)


async def setup(bot: Gravesmith) -> None:
    await bot.add_cog(Saves())
