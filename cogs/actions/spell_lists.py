"""/spell"""

from collections.abc import Callable

from discord import app_commands
from discord.ext import commands

from bot.app.permissions import Permissions
from bot.model.character import Character
from bot.model.spell import Spell
from bot.model.table import Table
from bot.parse.spell_lists import entries
from bot.rules.magic import casters, defining, spell_lists
from bot.rules.play import Play
from bot.rules.powers.monsters import monster_powers
from bot.runtime.client import Gravesmith
from bot.srd import spells as listed
from bot.views.magic import definition, spell_list
from bot.views.magic.spell_list import OpenSpells, SpellsPage
from bot.views.reply import Reply, add_section
from bot.views.visibility import Scene
from cogs.shared import suggest
from cogs.shared.answers import act_with, guarded, usual_card
from cogs.shared.components import handles, show_page
from cogs.shared.flow import Interaction, act, show
from cogs.shared.options import OWN


def _list(asker: Permissions, character: Character, page: int = 0, *, private: bool = False) -> Reply:
    reply = _card(asker.table, character, page)
    reply.private = private
    return guarded(asker, character, reply)


def _card(table: Table, character: Character, page: int = 0) -> Reply:
    return spell_list.card(character, list(monster_powers.spell_like(table, character)), table.spells, page)


@suggest.suggesting_for_the_character
def _suggest_to_prepare(asker: Permissions, character: str | None, typed: str) -> suggest.Offers:
    classes = (each for each in casters.of(asker.own(character)) if each.name not in casters.SPONTANEOUS)
    return suggest.last_of_a_list(typed, spell_lists.within_reach(asker.table, classes))


@suggest.suggesting_for_the_character
def _suggest_to_learn(asker: Permissions, character: str | None, typed: str) -> suggest.Offers:
    learner = asker.own(character)
    classes = (each._replace(known=frozenset()) for each in casters.of(learner) if each.is_arcane)
    known = {name for _, name in learner.magic.known}
    return suggest.last_of_a_list(
        typed, (each for each in spell_lists.within_reach(asker.table, classes) if each not in known)
    )


@suggest.suggesting_for_the_character
def _suggest_to_forget(asker: Permissions, character: str | None, typed: str) -> suggest.Offers:
    learner = asker.own(character) if character else asker.active
    defined = [each.name for each in asker.table.spells if asker.is_gm and not character]
    return suggest.named(typed, [*defined, *(name for _, name in (learner.magic.known if learner else ()))])


async def _change(interaction: Interaction, name: str | None, change: Callable[[Play, Character], None]) -> None:
    """The card goes on to their slots as they now stand."""
    changed: list[Character] = []

    def action(play: Play, asker: Permissions) -> bool:
        changed.append(character := asker.own(name))
        change(play, character)
        return asker.is_secret(character)

    def card(play: Play, scene: Scene) -> Reply:
        reply = _card(play.table, play.get(changed[-1].id))
        reply.private = scene.revealed
        return reply

    await act_with(interaction, action, card)


class Spells(commands.GroupCog, group_name="spell", group_description="Slots, spells prepared and known, and your own"):
    @app_commands.command(name="list", description="Slots left, what is prepared or known, and DCs")
    @app_commands.describe(character=OWN)
    @app_commands.autocomplete(character=suggest.anyone)
    async def list_them(self, interaction: Interaction, character: str | None = None) -> None:
        await show(interaction, lambda asker: _list(asker, asker.anyone(character)))

    @app_commands.command(description="Replace the list of prepared spells. An empty slot casts anything that fits")
    @app_commands.describe(spells="Like magic missile x2, shield, empowered fireball; or none", character=OWN)
    @app_commands.autocomplete(spells=_suggest_to_prepare, character=suggest.own)
    async def prepare(self, interaction: Interaction, spells: str, character: str | None = None) -> None:
        await _change(interaction, character, lambda play, actor: spell_lists.prepare(play, actor, entries(spells)))

    @app_commands.command(description="Add to a sorcerer's or bard's spells known, or a wizard's book")
    @app_commands.describe(spells="Like sleep, shield, web", character=OWN)
    @app_commands.autocomplete(spells=_suggest_to_learn, character=suggest.own)
    async def learn(self, interaction: Interaction, spells: str, character: str | None = None) -> None:
        await _change(interaction, character, lambda play, actor: spell_lists.learn(play, actor, entries(spells)))

    @app_commands.command(description="Forget a spell or, as a GM naming no character, remove one of the table's own")
    @app_commands.describe(spell="Which one", character=OWN)
    @app_commands.autocomplete(spell=_suggest_to_forget, character=suggest.own)
    async def forget(self, interaction: Interaction, spell: str, character: str | None = None) -> None:
        def action(play: Play, asker: Permissions) -> bool:
            found = listed.find(spell, play.table.spells)
            theirs = asker.active is not None and any(name == found.name for _, name in asker.active.magic.known)
            if character is None and found in play.table.spells and not theirs:
                asker.require_gm("remove one of the table's spells")
                spell_lists.undefine(play, found)
                return False
            spell_lists.forget(play, learner := asker.own(character), found)
            return asker.is_secret(learner)

        await act(interaction, action)

    @app_commands.command(description="GM: add a spell or a power from another book to this table")
    @app_commands.describe(line="Like Frost lance: wizard 4; ranged touch; 1d6/level cold, max 15d6; no SR")
    async def define(self, interaction: Interaction, line: str) -> None:
        defined: list[Spell] = []

        def action(play: Play, asker: Permissions) -> None:
            asker.require_gm("define a spell")
            defined.append(spell_lists.define(play, defining.read(line)))

        def card(play: Play, scene: Scene) -> Reply:
            reply = usual_card(interaction, play, scene)
            add_section(reply.embeds[0], definition.how_it_was_read(defined[-1]))
            return reply

        await act_with(interaction, action, card)


@handles(OpenSpells)
async def _open(interaction: Interaction, pressed: OpenSpells) -> None:
    await show(interaction, lambda asker: _list(asker, asker.by_id(pressed.subject), private=True))


@handles(SpellsPage)
async def _turn(interaction: Interaction, page: SpellsPage) -> None:
    def view(asker: Permissions) -> Reply:
        return _list(asker, asker.by_id(page.subject), page.number)

    await show_page(interaction, view)


async def setup(bot: Gravesmith) -> None:
    await bot.add_cog(Spells())
