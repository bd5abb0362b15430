"""Monsters from the list or from a stat block, and the secrecy of their numbers."""

import re
import textwrap

import pytest

from bot.core.refusal import Refusal
from bot.importers.statblock import creature
from bot.srd import monsters

# One made-up creature in the three layouts: 61 hp, Fort +9, initiative −1, 7d8, DR 5/cold iron.
BLOCKS = {
    "srd": """Bog Lurker
Large Aberration (Aquatic)
Hit Dice: 7d8+30 (61 hp)
Initiative: –1
Speed: 20 ft. (4 squares)
Full Attack: 2 claws +8 melee (1d6+4)
Special Qualities: Damage reduction 5/cold iron, darkvision 60 ft.
Saves: Fort +9 (+13 against poison), Ref +1, Will +5
Abilities: Str 19, Dex 8, Con 18, Int 4, Wis 11, Cha 6
Feats: Great Fortitude, Toughness
Challenge Rating: 5""",
    "hit dice in brackets": """Bog Lurker CR 5
XP 1,600
N Large aberration (aquatic)
Init –1; Senses darkvision 60 ft.
DEFENSE
AC 16, touch 8, flat-footed 16
hp 61 (7d8+30)
Fort +9, Ref +1, Will +5
DR 5/cold iron
TACTICS
Base Statistics When dry, its statistics are hp 40 (7d8+9); Fort +6""",
    "HD count": """BOG LURKER CR 5
N Large aberration (aquatic)
Init −1; Senses Listen +4, Spot +4
AC 16, touch 8, flat-footed 16
hp 61 (7 HD); DR 5/cold iron
Fort +9, Ref +1, Will +5""",
}
PASTES = {
    "clean": str,
    "Windows line ends": lambda text: text.replace("\n", "\r\n"),
    "tabs for colons": lambda text: text.replace(": ", "\t"),
    "one line": lambda text: text.replace("\n", " "),
    "narrow column": lambda text: "\n".join(textwrap.fill(line, 18) for line in text.splitlines()),
    "blank lines and hard spaces": lambda text: "\n" + text.replace("\n", " \n\n").replace(" ", "\u00a0"),
    "bold labels": lambda text: re.sub(r"(?m)^(Hit Dice:|Initiative:|Saves:|hp|Fort|Init\b)", r"**\1**", text),
}


@pytest.mark.parametrize("paste", PASTES)
@pytest.mark.parametrize("layout", BLOCKS)
def test_every_layout_however_it_was_wrapped(layout, paste):
    read = creature(PASTES[paste](BLOCKS[layout]))
    assert (read.name, read.max_hp, read.fort, read.init) == ("Bog Lurker", 61, 9, -1)
    assert (read.dr, read.dr_bypass, read.levels.level, read.levels.ranks, read.unliving) == (
        5,
        "cold iron",
        7,
        21,
        False,
    )


@pytest.mark.parametrize(
    ("hit_dice", "hp", "level", "ranks"),
    [("½ d8 (2 hp)", 2, 1, 0), ("4d8+19 plus 4d12+16 (79 hp)", 79, 8, 32), ("90d12+894 (1,479 hp)", 1_479, 90, 450)],
)
def test_unusual_hit_dice(hit_dice, hp, level, ranks):
    read = creature(BLOCKS["srd"].replace("7d8+30 (61 hp)", hit_dice).replace("Aberration", "Undead"))
    assert (read.max_hp, read.levels.level, read.levels.ranks, read.unliving) == (hp, level, ranks, True)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Fort +9 (+13 against poison), ", "", "the Fortitude save"),
        ("Initiative: –1", "", "the initiative"),
        (" (61 hp)", "", "hit points"),
        ("(61 hp)", "(61 hp)\t9d8+40 (80 hp)", "2 creatures"),
        ("Rating: 5", "Rating: 5\n" + BLOCKS["HD count"], "2 creatures"),
        ("Will +5", "Will +5\tFort +11, Ref +2, Will +5", "2 creatures"),
        ("5/cold iron", "five/cold iron", "damage reduction"),
        ("61 hp", "61,000 hp", "outside the range"),
    ],
)
def test_what_is_missing_or_doubled_is_named(old, new, cause):
    with pytest.raises(Refusal, match=cause):
        creature(BLOCKS["srd"].replace(old, new))


async def test_pasting_privately_shows_what_was_read(game):
    card = await game.gm.paste(BLOCKS["srd"], count=2)
    assert card.private and "Bog Lurker 2" in card
    assert (card.fields["Hit points"], card.fields["Fortitude"], card.fields["DR"]) == ("61 / 61", "+9", "5/cold iron")
    assert (await game.gm.paste("A troll, probably.")).refused


def test_every_listed_monster_is_found_by_its_own_name():
    names = monsters.search("")
    assert len(names) == 682
    assert [monsters.find(name).name for name in names] == names


async def test_srd_figures_and_numbering(game):
    assert (await game.gm("npc add", monster="goblin", count=2)).private
    await game.gm("npc add", monster="GOBLIN")
    await game.gm("npc add", monster="air elemental, large")
    goblin, elemental = await game.sheet("Goblin 3"), await game.sheet("Large Air Elemental")
    assert (goblin["Hit points"], goblin["Fortitude"], goblin["Initiative"]) == ("5 / 5", "+3", "+1")
    assert (elemental["Hit points"], elemental["DR"][:2]) == ("60 / 60", "5/")
    assert "Ogre" in await game.gm.suggestions("npc add", "monster", "ogr")


async def test_an_npc_has_stamina_from_its_hit_dice_and_spends_it_when_staggered(trauma):
    await trauma.gm("gm trauma", stamina=True)
    await trauma.gm("npc add", monster="Ogre")
    assert (await trauma.sheet("Ogre"))["Stamina"] == "1 / 1"
    await trauma.player("damage", target="Ogre", amount="10", faces=[1])
    assert (await trauma.condition("Ogre"), (await trauma.sheet("Ogre"))["Stamina"]) == ("staggered", "0 / 1")


async def test_clear_removes_the_fallen_or_all(hero):
    await hero.gm("npc add", monster="goblin", count=3)
    await hero.player("damage", target="goblin 1-2", amount="9", faces=[1, 16])
    await hero.gm("npc clear")
    assert re.findall(r"Goblin \d", (await hero.gm("party")).text) == ["Goblin 3"]
    await hero.gm("npc clear", all=True)
    assert list(await hero.gm.suggestions("character show", "character")) == ["Brannoc"]


# Nothing public in the walk below can come to any of these: hit points, bonuses, DR, levels, gold, and the totals.
SECRETS = re.compile(r"(?<![\d:])(7\d\d\d|6[1-9]|[78]\d|9[0-8])(?!\d)|\bDR\b|\d hp|Stamina|\d+d12")


@pytest.mark.parametrize("system", ["fortitude", "trauma", "standard"])
async def test_a_player_who_tries_every_command_sees_no_npc_number(game, system):
    gm, player, seen, tried = game.gm, game.player, [], set()
    game.roll_freely()

    async def run(member, command, **options):
        card = await member.tries(command, **options)
        if member is player:
            tried.add(command)
        if member is player or not card.private:
            seen.append((command, card))

    await gm("gm injury", system=system)
    await gm("gm trauma", stamina=True)
    await player.makes()
    await player("character edit", character="Brannoc", away=True)
    figures = {"fort": 61, "max_hp": 7_777, "levels": "63d12", "heal_skill": 64, "armor": 65, "gold": "7500"}
    await run(gm, "character create", name="Wyrm", npc=True, **figures)
    await run(gm, "character create", name="Imp", npc=True, **figures)
    await run(gm, "character edit", character="Wyrm", dr=67)
    await run(gm, "effect add", target="Wyrm", name="Ward", fort=10)
    await run(gm, "gm override", character="Wyrm", **{"damage": 88} if system == "trauma" else {"hp": 7_001})
    await run(gm, "craft start", character="Wyrm", item="dagger", bonus=66)
    await run(gm, "craft quote", character="Wyrm", item="dagger")
    await run(gm, "craft work", character="Wyrm", days=1)
    await run(gm, "downtime", days=1)
    await run(gm, "combat start")
    await run(gm, "odds damage", target="Wyrm", amount="9")
    await run(gm, "gm override", character="Imp", condition="staggered" if system == "trauma" else "dying")
    await run(gm, "stabilize", target="Imp", healer="Wyrm")
    await run(player, "damage", target="Wyrm", amount="100")

    wyrm = {"character": "Wyrm", "target": "Wyrm", "amount": "3", "dice": "1", "length": "night", "item": "dagger"}
    rest = {"name": "Wyrm", "fort": 0, "monster": "Imp", "days": 1, "job": "dagger", "position": 1}
    things = {"who": player.actor, "channel": game.channel, "file": ("table.json", b"{}")}
    for command in game.commands().values():
        options = wyrm | rest | things
        wanted = [each.display_name for each in command.parameters if each.required or each.name == "character"]
        await run(player, command.qualified_name, **{name: options[name] for name in wanted})
        for option in (each.name for each in command.parameters if each.autocomplete):
            offered = await player.suggestions(command.qualified_name, option, "wyrm")
            assert not SECRETS.search(str(offered)), command.qualified_name

    await run(gm, "damage", target="Wyrm, Imp", amount="9000", ignore_dr=True)
    for member, command in [(player, "graveyard"), (player, "log"), (gm, "undo"), (gm, "combat end"), (gm, "undo")]:
        await run(member, command)
    seen += [("log", page) for page in await player.pages(await player("log"))]

    assert tried == set(game.commands())
    for command, card in seen:
        about_npcs = [
            line for line in card.text.splitlines() if command not in ("rules", "help", "gm trauma", "gm injury")
        ]
        text = re.sub(r"Brannoc · .*\n.*|loses 1 hp|⚠️.*", "", "\n".join(about_npcs))
        assert "Brannoc" in card.titles or not SECRETS.search(text), f"/{command}: {card.text}"
    assert SECRETS.search((await gm("character show", character="Wyrm")).text)


async def test_secrecy_can_be_turned_off(hero):
    await hero.gm("npc add", monster="Ogre")
    await hero.gm("gm table", hide_npc_stats=False)
    assert "29 / 29" in await hero.player("party")
    assert not (await hero.player("odds damage", target="Ogre", amount="5")).private


async def test_a_range_from_1_takes_in_the_unnumbered_first(game):
    for count in (1, 2):
        await game.gm("npc add", monster="orcs", count=count)
    assert (await game.gm("damage", target="Orc 1-3", amount="1")).text.count("takes 1") == 3


@pytest.mark.parametrize(("typed", "suggested"), [("wizard", "Aboleth Mage"), ("monk", "Monkey")])
async def test_a_monster_that_only_resembles_the_name_is_suggested(game, typed, suggested):
    assert suggested in await game.gm.refused("npc add", monster=typed)


@pytest.mark.parametrize(("line", "ranks"), [("Female human wizard 7", 7), ("Male orc Barbarian 2/rogue 1", 24)])
def test_a_count_of_hit_dice_takes_its_sizes_from_the_class_line(line, ranks):
    assert creature(BLOCKS["HD count"].replace("CR 5", f"CR 5\n{line}")).levels.ranks == ranks


@pytest.mark.parametrize(
    "written", ["DR 5", "DR (5/magic)", "_DR_ 5/—", "damage reduc-\ntion 5/good", "[DR](a/b) 5/evil"]
)
def test_damage_reduction_however_it_is_written(written):
    assert creature(BLOCKS["HD count"].replace("DR 5/cold iron", written)).dr == 5


@pytest.mark.parametrize(
    ("layout", "old", "new"),
    [
        ("HD count", "Will +5", "Will +5\nSpeed 20 ft.\nOnce a day it can gain DR 10/—"),
        ("HD count", "Will +5", "Will +5\nWhen not raging it has hp 47 (7 HD); Fort +7, Ref +1"),
        ("HD count", "Spot +4", "Spot +4\nAura despair (Fort –2), stoneskin (DR 10/adamantine)"),
        ("srd", "(1d6+4)", "(1d6+4)\nSpecial Attacks: Claws overcome damage reduction 10/magic"),
    ],
)
def test_figures_quoted_in_prose_are_not_the_creatures(layout, old, new):
    block = re.sub(r"(DR|Damage reduction) 5/cold iron", "", BLOCKS[layout])
    read = creature(block.replace(old, new))
    assert (read.max_hp, read.fort, read.dr) == (61, 9, 0)


@pytest.mark.parametrize(("typed", "name"), [("Cult Initiate", "Cult Initiate"), ("HELL'S HOUND", "Hell's Hound")])
def test_names_in_stat_blocks(typed, name):
    assert creature(BLOCKS["HD count"].replace("BOG LURKER", typed)).name == name
