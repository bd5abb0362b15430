"""/character and /party"""

from typing import Any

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
from bot.parse.skills import entries as read_skills
from bot.rules.character import building, roster, sheet_options
from bot.rules.character.builder import draft
from bot.rules.character.builder.draft import Part
from bot.rules.combat import arrivals
from bot.rules.play import Play
from bot.rules.stats import races
from bot.rules.stats.feats import read as read_feats
from bot.runtime.client import Gravesmith
from bot.views.character import active, party
from bot.views.visibility.roster import PUBLIC_OPTIONS
from cogs.character import advancing, builder, importing, owners, sheets
from cogs.shared import suggest
from cogs.shared.components import handles
from cogs.shared.flow import Interaction, act, act_on_targets, show
from cogs.shared.options import OWN, Rating, SmallInt, choices, given

_MaxHp = app_commands.Range[int, 1, limits.HIT_POINTS]
_NPC = "GM only: a non-player character, with secret numbers"
_SHEET = {
    "name": "Up to 50 characters, with no commas",
    "fort": "Fortitude save bonus",
    "max_hp": "Maximum hit points (not needed under Trauma)",
    "levels": "Like fighter 5 / rogue 2, Ftr5/Rog2, 5d10+2d6 or 7",
    "init": "Initiative bonus",
    "skills": "Ranks like Hide 8, or totals with a sign like Heal +7",
    "feats": "Like Weapon Focus (longsword), Iron Will",
    "race": "Human, dwarf, elf, gnome, half-elf, half-orc or halfling",
    "alignment": "Like lawful good or CN",
    "base_attack": "Base attack bonus, if levels does not give it",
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
    @app_commands.autocomplete(race=advancing.suggest_race)
    async def create(
        self,
        interaction: Interaction,
        name: str,
        fort: SmallInt,
        max_hp: _MaxHp | None = None,
        levels: str | None = None,
        init: SmallInt | None = None,
        skills: str | None = None,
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
        feats: str | None = None,
        race: str | None = None,
        alignment: str | None = None,
        base_attack: SmallInt | None = None,
    ) -> None:
        def action(play: Play, asker: Permissions) -> bool:
            player = owners.with_room_for_one_more(play, asker, owners.id_of(owner), npc=npc)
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
            typed = given(fort=fort, ref=ref, will=will, init=init, ac=armor_class, base_attack=base_attack)
            character = sheet_options.edited(character, **typed, **_parts(character, skills, feats, race, alignment))
            character = roster.create(play, character)
            building.tell(play, character, building.only_names(character.feats))
            return asker.is_secret(character)

        await act(interaction, action)

    @app_commands.command(description="Make a character with every figure worked out. With no options, I guide you")
    @app_commands.describe(
        **{option: _SHEET[option] for option in ("name", "race", "feats", "skills", "alignment", "owner")},
        levels="Like fighter 6, wizard 7 (evoker) or cleric 3 (Fire, Sun) / rogue 2",
        abilities="All six as they stand, without items: Str 16, Dex 14, Con 16, Int 10, Wis 12, Cha 6",
        gear="Free, and put on: full plate, heavy steel shield, +1 longsword",
        max_hp="Default: the first die in full, then half of each plus one",
        npc=_NPC,
    )
    @app_commands.autocomplete(race=advancing.suggest_race)
    async def build(
        self,
        interaction: Interaction,
        name: str | None = None,
        levels: str | None = None,
        abilities: str | None = None,
        race: str | None = None,
        feats: str = "",
        skills: str = "",
        gear: str = "",
        max_hp: _MaxHp | None = None,
        alignment: str | None = None,
        owner: discord.Member | None = None,
        npc: bool = False,
    ) -> None:
        if name is not None and levels is not None and abilities is not None:
            wanted = building.Build(name, levels, abilities, race, feats, skills, gear, max_hp, alignment)
            await advancing.build(interaction, wanted, owner, npc=npc)
            return
        typed = {Part.NAME: name, Part.SCORES: abilities, Part.FEATS: feats, Part.SKILLS: skills, Part.GEAR: gear}
        typed |= {Part.HIT_POINTS: str(max_hp or ""), Part.ALIGNMENT: alignment}
        given_parts = {part: text for part, text in typed.items() if text}
        await builder.begin(interaction, lambda: draft.begun(levels, race).with_own(given_parts), owner, npc=npc)

    @app_commands.command(description="Gain a level: roll the hit die, move every figure, and choose what is left")
    @app_commands.rename(class_name="class")
    @app_commands.describe(
        class_name="The class of the new level", character=OWN, hp="The face of a hit die that you rolled yourself"
    )
    @app_commands.autocomplete(class_name=advancing.suggest_class, character=suggest.own)
    async def level(
        self,
        interaction: Interaction,
        class_name: str,
        character: str | None = None,
        hp: app_commands.Range[int, 1, 12] | None = None,
    ) -> None:
        await advancing.level(interaction, class_name, character, hp)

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
        **_SHEET | {"feats": "Replaces the list; with + in front, adds to it: +Iron Will"},
        character="Which character",
        stamina_use="When to spend Stamina",
        away="Leave them out of fights and of party",
        acts_with="For a companion or mount: whose turn they share, or none",
    )
    @app_commands.choices(stamina_use=choices(StaminaUse))
    @app_commands.autocomplete(character=suggest.own, acts_with=suggest.own, race=advancing.suggest_race)
    async def edit(
        self,
        interaction: Interaction,
        character: str,
        name: str | None = None,
        fort: SmallInt | None = None,
        max_hp: _MaxHp | None = None,
        levels: str | None = None,
        init: SmallInt | None = None,
        skills: str | None = None,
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
        feats: str | None = None,
        race: str | None = None,
        alignment: str | None = None,
        base_attack: SmallInt | None = None,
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
                base_attack=base_attack,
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
            changes |= _parts(edited, skills, feats, race, alignment)
            if gold is not None:
                changes["gold"] = money.purse(gold, edited.gold)
            if acts_with is not None:
                changes["acts_with"] = _leader(play, asker, edited, acts_with)
            roster.edit(play, edited, changes)
            building.tell(
                play, edited, building.only_names(f for f in changes.get("feats", ()) if f not in edited.feats)
            )
            return asker.is_secret(edited) and not PUBLIC_OPTIONS.issuperset(changes)

        await act(interaction, action)

    @app_commands.command(name="show", description="Show a character's sheet")
    @app_commands.describe(character=OWN)
    @app_commands.autocomplete(character=suggest.anyone)
    async def show_sheet(self, interaction: Interaction, character: str | None = None) -> None:
        await sheets.show_sheet(interaction, character)

    @app_commands.command(description="Choose the character that your commands mean when they name nobody")
    @app_commands.describe(character="One of your characters")
    @app_commands.autocomplete(character=suggest.own)
    async def use(self, interaction: Interaction, character: str) -> None:
        await act(interaction, lambda play, asker: roster.choose(play, asker.anyone(character), asker.user))

    @app_commands.command(description="Remove a character; /undo brings them back")
    @app_commands.describe(character="Which character")
    @app_commands.autocomplete(character=suggest.own)
    async def delete(self, interaction: Interaction, character: str) -> None:
        await act_on_targets(interaction, lambda play, asker: roster.delete(play, [asker.own(character)]))


class Party(commands.Cog):
    @app_commands.command(description="Everyone at a glance, with the buttons of any waiting save")
    async def party(self, interaction: Interaction) -> None:
        await show(interaction, lambda asker: party.party(asker.scene))


def _parts(
    character: Character, skills: str | None, feats: str | None, race: str | None, alignment: str | None
) -> dict[str, Any]:
    if feats is not None and feats.lstrip().startswith("+"):
        feats = ", ".join([*(each.written for each in character.feats), feats.lstrip(" +")])
    return given(
        skills=None if skills is None else read_skills(skills),
        feats=None if feats is None else read_feats(feats),
        race=None if race is None else races.named(race),
        alignment=None if alignment is None else figures.alignment(alignment),
    )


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
    await bot.add_cog(advancing.Experience())
