"""/cast"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from discord import app_commands
from discord.ext import commands
from msgspec import structs

from bot.app.permissions import Permissions
from bot.core import names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.rules.actions.option import Option
from bot.rules.magic import casting, shaping, slots, traps
from bot.rules.magic.choosing_slots import HigherSlotOffered
from bot.rules.magic.shaping import Shaping
from bot.rules.play import Play, refuse_if_dead
from bot.rules.powers.monsters import monster_powers
from bot.rules.stats import feats
from bot.runtime.client import Gravesmith
from bot.srd import spells
from bot.srd.index import without_hint
from bot.views.magic import asking
from bot.views.magic.asking import CastOn
from cogs.actions import using
from cogs.shared import suggest
from cogs.shared.answers import Answered
from cogs.shared.components import chosen, handles
from cogs.shared.flow import Interaction
from cogs.shared.options import TARGETS, OneToHundred


async def suggest_spell(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    def offers(asker: Permissions, character: str | None, typed: str) -> Iterator[tuple[str, str]]:
        """What they can cast, then what is spent. Any spell will do with a caster level, or where nothing fits."""
        typed, spent, any_left = without_hint(typed), [], False
        with suppress(Refusal):  # A GM names the caster after the spell.
            caster = None if interaction.namespace.caster_level else using.actor_of(asker, character)
            for option in casting.options(asker.table, caster, typed) if caster else ():
                if option.spent:
                    spent.append(option)
                else:
                    any_left = True
                    yield using.labelled(option)
        yield from map(using.labelled, spent)
        if not (spent or any_left):
            found = suggest.named(typed, chain((each.name for each in asker.table.spells), spells.every()))
            meant = None if found or spells.with_a_choice(typed) else spells.meant(typed, asker.table.spells)
            yield from [(meant.name, meant.name)] if meant else found

    return await suggest.suggesting_for_the_character(offers)(interaction, typed)


@suggest.suggesting_for_the_character
def suggest_metamagic(asker: Permissions, character: str | None, typed: str) -> suggest.Offers:
    actor, (*done, last) = using.actor_of(asker, character), map(str.strip, typed.split(","))
    taken = shaping.read(", ".join(done)).feats
    left = (each for each in shaping.FEATS if each not in taken and feats.may_use(actor, f"{each.capitalize()} Spell"))
    return [(text, text) for text in (", ".join([*done, name]) for _, name in suggest.named(last, left))]


async def suggest_choice(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    def option(asker: Permissions, actor: Character) -> Option:
        name, shaped = casting.settled(asker.table, actor, without_hint(interaction.namespace.spell or ""))
        level = max(0, min(interaction.namespace.caster_level or 0, 100)) or None
        return casting.option(asker.table, actor, name, shaped._replace(higher_slot=True), level)

    return await using.suggest_choices(interaction, typed, option)


def _caster(asker: Permissions, character: str | None, caster_level: int | None) -> Character:
    word = names.key(character or "")
    if word not in traps.NAMES or any(names.key(each.name) == word for each in asker.known):
        return using.actor_of(asker, character)
    asker.require_gm("cast from a trap")
    if caster_level is None:
        raise Refusal("Give the trap's caster_level.")
    return traps.stand_in(caster_level)


def cast_it(
    play: Play,
    asker: Permissions,
    request: using.Request,
    name: str,
    shaped: Shaping,
    caster_level: int | None,
    dc: int | None,
) -> None:
    refuse_if_dead(request.actor)
    command = CastOn(*structs.astuple(request.as_id(name)))
    command = replace(command, metamagic=shaped.as_number(), caster_level=caster_level or 0, dc=dc or 0)
    try:
        option = casting.option(play.table, request.actor, name, shaped, caster_level, dc)
    except HigherSlotOffered as offer:
        command = replace(command, metamagic=shaped._replace(higher_slot=True).as_number())
        label, by_hand = f"Use a {slots.ordinal(offer.level)}-level slot", f"Put {shaping.HIGHER_SLOT} in metamagic."
        raise Answered(asking.with_a_button(str(offer), label, command, by_hand)) from None
    if request.actor.id != traps.ID:
        using.carry_on(play, asker, request, option, command)
        return
    # A trap keeps no stamp of its last action, so a menu could spring it twice.
    if request.choice is None and len(offered := option.choices()) > 1:
        raise Refusal(f"{name} needs a choice: {names.listed(offered, 'or')}. Type it as choice.")
    with traps.present(play, request.actor):
        using.carry_on(play, asker, request, option, command)


class Casting(commands.Cog):
    @app_commands.command(description="Cast a spell: the slot, the rolls, the saves and what it does")
    @app_commands.describe(
        spell="Which one",
        target=f"{TARGETS}. A personal spell needs none",
        character=f"{using.CHARACTER}. GM: trap",
        metamagic="Like empower, maximize or heighten 5",
        choice="What it leaves open: the energy, the creature, the weapon. A menu asks if that is missing",
        d20=using.OWN_DICE,
        caster_level="Cast at this level and spend no slot, as for a class from another book",
        dc="In place of the DC that the sheet gives",
        defensively="Make a Concentration check, so as to provoke no attack of opportunity",
        overrule=using.OVERRULE,
    )
    @app_commands.autocomplete(
        spell=suggest_spell,
        target=suggest.several,
        character=suggest.own,
        metamagic=suggest_metamagic,
        choice=suggest_choice,
    )
    async def cast(
        self,
        interaction: Interaction,
        spell: str,
        target: str | None = None,
        character: str | None = None,
        metamagic: str | None = None,
        choice: str | None = None,
        d20: str | None = None,
        caster_level: OneToHundred | None = None,
        dc: OneToHundred | None = None,
        defensively: bool = False,
        overrule: bool = False,
    ) -> None:
        def action(play: Play, asker: Permissions) -> None:
            caster = _caster(asker, character, caster_level)
            typed, implied = casting.choice_apart(play.table, caster, without_hint(spell))
            request = using.typed(asker, caster, target, d20, choice or implied, overrule=overrule)
            name, shaped = casting.settled(play.table, caster, typed)
            shaped = shaped.with_that_of(shaping.read(metamagic or "")).with_that_of(Shaping(defensively=defensively))
            cast_it(play, asker, request, name, shaped, caster_level, dc)

        await using.act(interaction, action)


@handles(CastOn)
async def _cast_on(interaction: Interaction, command: CastOn) -> None:
    def action(play: Play, asker: Permissions) -> None:
        request = using.pressed(asker, asker.by_id(command.actor), command, chosen(interaction))
        innate = (each.name for each in monster_powers.spell_like(play.table, request.actor))
        name = using.name_in(command, chain(spells.every(), (each.name for each in play.table.spells), innate))
        shaped = shaping.from_number(command.metamagic)
        cast_it(play, asker, request, name, shaped, command.caster_level or None, command.dc or None)

    await using.act(interaction, action)


async def setup(bot: Gravesmith) -> None:
    await bot.add_cog(Casting())
