"""/character and /party"""

import discord
from discord import app_commands
from discord.ext import commands

from bot.app.permissions import Permissions
from bot.core import limits, names
from bot.model.character import Character, Levels, StaminaUse
from bot.model.defenses import Defenses
from bot.parse import figures, money
from bot.parse.defenses import defenses as read_defenses
from bot.parse.levels import levels as read_levels
from bot.rules.character import roster
from bot.rules.combat import arrivals
from bot.rules.play import Play
from bot.rules.stats import totals
from bot.runtime.client import Gravesmith
from bot.views.character import active, party, sheet
from bot.views.reply import Reply
from bot.views.visibility.roster import PUBLIC_OPTIONS
from cogs.character import importing, owners
from cogs.shared import suggest
from cogs.shared.components import handles
from cogs.shared.flow import Interaction, act, show
from cogs.shared.options import OWN, Rating, SmallInt, choices, given

_MaxHp = app_commands.Range[int, 1, limits.HIT_POINTS]
_NPC = "GM only: a non-player character, with secret numbers"
_SHEET = {
    "name": "Up to 50 characters, with no commas",
    "fort": "Fortitude save bonus",
    "max_hp": "Maximum hit points (not needed under Trauma)",
    "levels": "Like fighter 5 / rogue 2, Ftr5/Rog2, 5d10+2d6 or 7",
    "init": "Initiative bonus",
    "heal_skill": "Heal skill bonus",
    "ref": "Reflex save bonus",
    "will": "Will save bonus",
    "ac": "Like 18, 18/12/16 or 18, touch 12, flat-footed 16",
    "abilities": "Like Str 16, Dex 12, Con 14; — for none",
    "defenses": "Like DR 5/silver; resist fire 10; immune poison; evasion; none clears them",
    "armor": "The worn armour's bonus, for the armor_dr variant",
    "gold": "Like 120 or 12 gp 5 sp; +50 or -3 sp changes it; none stops tracking it",
    "owner": "GM only: the member who plays them",
    "unliving": "Undead or a construct: destroyed rather than dying",
}
_IMPORT = {
    "name": "What to call them instead; a name that is already yours updates that character",
    "owner": _SHEET["owner"],
    "npc": _NPC,
}


class Characters(commands.GroupCog, group_name="character", group_description="Make and change characters"):
    @app_commands.command(description="Make a character at this table")
    @app_commands.describe(**_SHEET, npc=_NPC)
    async def create(
        self,
        interaction: Interaction,
        name: str,
        fort: SmallInt,
        max_hp: _MaxHp | None = None,
        levels: str | None = None,
        init: SmallInt = 0,
        heal_skill: SmallInt = 0,
        armor: Rating = 0,
        gold: str | None = None,
        npc: bool = False,
        owner: discord.Member | None = None,
        unliving: bool = False,
        ref: SmallInt | None = None,
        will: SmallInt | None = None,
        ac: str | None = None,
        abilities: str | None = None,
        defenses: str | None = None,
    ) -> None:
        def action(play: Play, asker: Permissions) -> bool:
            player = owners.of_a_newcomer(asker, owners.id_of(owner), npc=npc)
            if not asker.is_gm:
                roster.refuse_if_player_has_enough(play, player)
            character = Character(
                id=0,
                name=name,
                max_hp=max_hp,
                levels=Levels() if levels is None else read_levels(levels),
                abilities=() if abilities is None else figures.abilities(abilities),
                defenses=Defenses() if defenses is None else read_defenses(defenses),
                armor=armor,
                unliving=unliving,
                owner=player,
                npc=npc,
                gold=None if gold is None else money.purse(gold, None),
            )
            armor_class = None if ac is None else figures.armor_class(ac)
            character = totals.entered(
                character, fort=fort, ref=ref, will=will, init=init, heal_skill=heal_skill, ac=armor_class
            )
            return asker.is_secret(roster.create(play, character))

        await act(interaction, action)

    @app_commands.command(name="import", description="Make or update a character from a sheet tool's file")
    @app_commands.describe(
        **_IMPORT,
        file="From Myth-Weavers, PCGen, Hero Lab or Foundry, or a text sheet",
        which="The name or number of one character, if the file holds several",
    )
    async def import_sheet(
        self,
        interaction: Interaction,
        file: discord.Attachment,
        name: str | None = None,
        owner: discord.Member | None = None,
        npc: bool = False,
        which: str | None = None,
    ) -> None:
        await importing.read_file(interaction, file, name, owner, npc, which)

    @app_commands.command(description="Make or update a character from a stat block or text sheet, pasted into a form")
    @app_commands.describe(**_IMPORT)
    async def paste(
        self, interaction: Interaction, name: str | None = None, owner: discord.Member | None = None, npc: bool = False
    ) -> None:
        await importing.ask_for_a_paste(interaction, name, owner, npc)

    @app_commands.command(description="Change a character's sheet")
    @app_commands.describe(
        **_SHEET,
        character="Which character",
        stamina_use="When to spend Stamina",
        away="Leave them out of fights and of party",
        acts_with="For a companion or mount: whose turn they share, or none",
    )
    @app_commands.choices(stamina_use=choices(StaminaUse))
    @app_commands.autocomplete(character=suggest.own, acts_with=suggest.own)
    async def edit(
        self,
        interaction: Interaction,
        character: str,
        name: str | None = None,
        fort: SmallInt | None = None,
        max_hp: _MaxHp | None = None,
        levels: str | None = None,
        init: SmallInt | None = None,
        heal_skill: SmallInt | None = None,
        armor: Rating | None = None,
        gold: str | None = None,
        stamina_use: str | None = None,
        away: bool | None = None,
        owner: discord.Member | None = None,
        unliving: bool | None = None,
        ref: SmallInt | None = None,
        will: SmallInt | None = None,
        ac: str | None = None,
        abilities: str | None = None,
        defenses: str | None = None,
        acts_with: str | None = None,
    ) -> None:
        def action(play: Play, asker: Permissions) -> bool:
            edited, player = asker.own(character), owners.id_of(owner)
            owners.authorize(asker, player)
            changes = given(
                name=name,
                fort=fort,
                max_hp=max_hp,
                levels=None if levels is None else read_levels(levels),
                init=init,
                heal_skill=heal_skill,
                ref=ref,
                will=will,
                ac=None if ac is None else figures.armor_class(ac),
                abilities=None if abilities is None else figures.abilities(abilities, edited.abilities),
                defenses=None if defenses is None else read_defenses(defenses),
                armor=armor,
                stamina_use=stamina_use and StaminaUse(stamina_use),
                away=away,
                owner=player,
                unliving=unliving,
            )
            if gold is not None:
                changes["gold"] = money.purse(gold, edited.gold)
            if acts_with is not None:
                changes["acts_with"] = _leader(play, asker, edited, acts_with)
            roster.edit(play, edited, changes)
            return asker.is_secret(edited) and not PUBLIC_OPTIONS.issuperset(changes)

        await act(interaction, action)

    @app_commands.command(name="show", description="Show a character's sheet")
    @app_commands.describe(character=OWN)
    @app_commands.autocomplete(character=suggest.anyone)
    async def show_sheet(self, interaction: Interaction, character: str | None = None) -> None:
        def view(asker: Permissions) -> Reply:
            shown = asker.anyone(character)
            scene = asker.scene_of(asker.table, private=asker.is_secret(shown) and asker.controls(shown))
            return sheet.shown(scene, scene.see(shown))

        await show(interaction, view)

    @app_commands.command(description="Choose the character that your commands mean when they name nobody")
    @app_commands.describe(character="One of your characters")
    @app_commands.autocomplete(character=suggest.own)
    async def use(self, interaction: Interaction, character: str) -> None:
        await act(interaction, lambda play, asker: roster.choose(play, asker.anyone(character), asker.user))

    @app_commands.command(description="Remove a character; /undo brings them back")
    @app_commands.describe(character="Which character")
    @app_commands.autocomplete(character=suggest.own)
    async def delete(self, interaction: Interaction, character: str) -> None:
        await act(interaction, lambda play, asker: roster.delete(play, [asker.own(character)]))


class Party(commands.Cog):
    @app_commands.command(description="Everyone at a glance, with the buttons of any waiting save")
    async def party(self, interaction: Interaction) -> None:
        await show(interaction, lambda asker: party.party(asker.scene))


def _leader(play: Play, asker: Permissions, follower: Character, name: str) -> int | None:
    unnamed = all(names.key(each.name) != names.key(name) for each in asker.known)
    if unnamed and names.key(name) in ("none", "nobody") and not follower.summoned:
        return None
    leader = asker.own(name)
    arrivals.refuse_unless_can_follow(play, follower, leader)
    return leader.id


@handles(active.MakeActive)
async def _make_active(interaction: Interaction, pressed: active.MakeActive) -> None:
    await act(interaction, lambda play, asker: roster.choose(play, asker.by_id(pressed.character), asker.user))


@handles(party.PartyPage)
async def _party_page(interaction: Interaction, page: party.PartyPage) -> None:
    await show(interaction, lambda asker: party.party(asker.scene, page.number), in_place=True)


async def setup(bot: Gravesmith) -> None:
    await bot.add_cog(Characters())
    await bot.add_cog(Party())
