"""The pages of /help."""

import discord

from bot.model.settings import Settings, System
from bot.views.character.builder_ids import OpenBuilder
from bot.views.character.sheet import OpenSheet
from bot.views.components import Button, Id, Menu, Option
from bot.views.crafting.workshop import OpenWorkshop
from bot.views.panel.ids import OpenPanel
from bot.views.reply import Reply, card
from bot.views.table.desk_ids import DeskPage, OpenDesk
from bot.views.table.settings_panel import OpenSettings


class PickTopic(Id, frozen=True, tag="help"):
    pass


# Each page fits a phone's screen: a chat shows the end of a longer card, and hides its first steps.
GUIDES = {
    "start": {
        "Players": "**Build a character**. From then on, `/play` attacks, casts and rolls by buttons.",
        "The GM": "**Start a fight** offers monsters to suit the party. The first manager to press it becomes the GM.",
        "{rule}": "{hit}",
    },
    "injury": {
        "1. The least that plays": "`/character create name:Ana fort:6{max_hp}`",
        "2. Take a hit": "`/damage target:Ana amount:6`\n{hit}",
        "3. If you are {down}": "{help}",
        "Getting better": "`/heal target:Ana amount:1d8+1`\n`/rest length:night`\n`/rules` has the whole rule.",
    },
    "characters": {
        "Making one": "The builder proposes scores, skills, feats and gear, and you change what you like. "
        "`/character import` reads a sheet tool's file, and `/character paste` its text.",
        "Growing": "Your sheet has **Level up** once you have the XP. With no XP given, use `/character level`.",
        "More than one": "`/character use` picks whom your commands mean. `/character edit` changes a figure.",
        "Looking back": "`/party` shows everyone, `/log` what happened, and `/graveyard` who died.",
    },
    "fights": {
        "Your turn": "Press **Attack**, **Cast**, **Use** or **Check** on the newest card, then **Next turn**. "
        "{each_turn}",
        "Tactics": "**Attack** has charging, flanking and Power Attack. **Use** has trip, grapple, disarm and rage. "
        "There is no map, so you say when you flank.",
        "By typing": "`/npc add monster:Goblin count:4`\n`/combat start`\n`/weapon add line:Longsword +5 (1d8+3)`\n"
        "`/attack target:Goblin 1`",
    },
    "spells": {
        "Casting": "**Cast** or `/cast` spends the slot, and rolls the saves, the damage and the healing. The card "
        "says what is left to the GM.",
        "Your spells": "A slot with nothing prepared takes any spell that you could prepare. `/spell prepare` fixes "
        "a list, and `/spell learn` adds to what you know. A night's rest brings the slots back.",
        "From other books": "A GM adds a spell with `/spell define`. `/effect add` gives any bonus or condition.",
    },
    "checks": {
        "Skills and abilities": "**Check** lists them with your totals. `/check` also takes a `dc`, several "
        "characters, or a `secret` roll.",
        "Powers": "**Use** or `/use` has what you can do now: turning undead, a bard's song, lay on hands, a "
        "monster's breath. Daily uses are counted.",
        "Any other roll": "`/save` makes a saving throw, and `/roll` takes any dice.",
    },
    "items": {
        "Gear": "`/item add item:Chain shirt`\nIt counts once it is equipped, and its card has a button for that.",
        "Potions, scrolls and wands": "**Use** or `/use` spends one, or a charge.",
        "Gold and loot": "`/gold gain amount:50` starts a purse, which then pays for materials. `/item list` has "
        "your pack. A GM rolls loot with **Treasure** after a fight.",
    },
    "crafting": {
        "1. Ask what it takes": "Press **Craft something**, or type\n`/craft quote item:Longsword bonus:6`\n"
        "The quote's button starts the job.",
        "2. The GM gives time": "Press **Downtime**, or type\n`/downtime days:7`\nOne check settles each attempt.",
        "Magic items": "`/enchant quote item:+1 longsword`",
    },
    "gm": {
        "Who is a GM": "The first member with Manage Server or Manage Channels to act as one, and anyone named by "
        "`/gm appoint`.",
        "Choosing the rule": "{variants} **Settings** has all of them as menus.",
        "Behind the screen": "`/gm screen` has everyone's numbers, and `/odds fight` says who may die.",
        "Mending": "`/undo` takes a change back, and `/gm override` revives.",
    },
    "privacy": {
        "What is stored": "Characters, the log, and the ids of servers, channels, players and GMs. No messages are "
        "read.",
        "Erasing": "`/forget-me` erases you from this server, and `/gm wipe` erases a table.",
    },
    "licence": {
        "The bot": "MIT.",
        "The game's figures": "Items and monsters are from the 3.5 System Reference Document, and `armor_dr` from "
        "Unearthed Arcana, under the Open Game License 1.0a. Its text is OGL.txt, which comes with the bot.",
    },
}
_TITLES = {
    "start": "Start here",
    "injury": "Getting hurt",
    "characters": "Characters and levels",
    "fights": "Fights and tactics",
    "spells": "Spells",
    "checks": "Checks and powers",
    "items": "Items and gold",
    "crafting": "Crafting",
    "gm": "For the GM",
    "privacy": "Privacy",
    "licence": "Licence",
}
_BUILD = Button("Build a character", OpenBuilder(), discord.ButtonStyle.primary)
_PLAY, _SHEET = Button("Play", OpenPanel()), Button("My sheet", OpenSheet())
_FIGHT, _CRAFT = Button("Start a fight", OpenDesk()), Button("Craft something", OpenWorkshop())
_BUTTONS = {
    "start": [_BUILD, _FIGHT, _CRAFT, _PLAY, _SHEET],
    "characters": [_BUILD, _SHEET],
    "fights": [_FIGHT, _PLAY],
    "spells": [_PLAY],
    "checks": [_PLAY],
    "items": [_PLAY, _SHEET],
    "crafting": [_CRAFT, Button("Downtime", OpenDesk(DeskPage.DOWNTIME))],
    "gm": [_FIGHT, Button("Settings", OpenSettings())],
}
# What fills the gaps in those pages.
_BY_SYSTEM = {
    System.FORTITUDE: {
        "rule": "Here, death is a Fortitude save",
        "max_hp": " max_hp:5",
        "hit": "At 0 hp or below comes the death save: Fortitude, DC 10 + the damage{relief}.",
        "down": "dying",
        "help": "Press **Roll** each round, until you are stable or dead. A friend can `/heal` or `/stabilize` you.",
        "each_turn": "Dying saves come by themselves.",
        "variants": "`/gm injury dc_relief:5` is gentler, and its `system` switches to Trauma or standard hit points.",
    },
    System.STANDARD: {
        "rule": "Here, hit points are by the book",
        "max_hp": " max_hp:5",
        "hit": "At 0 hp you are disabled, from −1 dying, and at −10 dead.",
        "down": "dying",
        "help": "Press **Roll** each round: 1–10 on d% is stable, or you lose 1 hp. A friend can `/heal` or "
        "`/stabilize` you.",
        "each_turn": "The dying roll to stabilise by themselves.",
        "variants": "`/gm injury` has this rule's options, and its `system` switches to the Fortitude rule or Trauma.",
    },
    System.TRAUMA: {
        "rule": "Here, Trauma replaces hit points",
        "max_hp": "",
        "hit": "Damage calls for Trauma checks, which are Fortitude saves. Each failure is a step down: staggered, "
        "unconscious, dead.",
        "down": "staggered",
        "help": "You have −4 on all rolls. A friend can `/heal` you: every {step} points lift one step.",
        "each_turn": "Trauma checks come by themselves.",
        "variants": "`/gm trauma stamina:True` is gentler, and `/gm injury` switches to a rule with hit points.",
    },
}


def guide(settings: Settings, topic: str) -> Reply:
    relief = f" − {settings.dc_relief}" if settings.dc_relief else ""
    words = {
        gap: text.format(relief=relief, step=settings.damage_per_check)
        for gap, text in _BY_SYSTEM[settings.system].items()
    }
    if topic == "start":
        embed = card("Welcome to Gravesmith", "This channel is your table. It needs no set-up.")
        embed.set_footer(text="/forget-me erases your data.")
    else:
        embed = card(_TITLES[topic])
    for name, text in GUIDES[topic].items():
        embed.add_field(name=name.format_map(words), value=text.format_map(words), inline=False)
    topics = Menu("More help", PickTopic(), [Option(title, key) for key, title in _TITLES.items() if key != topic])
    return Reply([embed], list(_BUTTONS.get(topic, ())), private=True, menus=[topics])
