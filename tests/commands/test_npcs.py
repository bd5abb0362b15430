"""Monsters from the list or from a stat block, and the secrecy of their numbers."""

import re

import pytest

from tests.support.harness import Card
from tests.support.sheets import mythweavers
from tests.support.statblocks import BLOCKS


async def test_pasting_privately_shows_what_was_read(game):
    card = await game.gm.paste(BLOCKS["srd"], count=2)
    assert card.private and "Bog Lurker 2" in card
    assert (card.fields["Hit points"], card.fields["Fortitude"], card.fields["DR"]) == ("61 / 61", "+9", "5/cold iron")
    assert (await game.gm.paste("A troll, probably.")).refused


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
# Nor can a public card have cause to speak of these, since the player has no slots and no wand.
SPENDING = re.compile(r"\d+ charges|: \d+ left|\bSR \d")


async def casting_and_using(run, gm, player):
    """An NPC's spells, wand and skills, on a player's character and against one. All of them must be carried out."""
    figures = {"fort": 61, "ref": 62, "will": 63, "max_hp": 7_777, "ac": "77/71/73", "defenses": "SR 74"}
    figures |= {"levels": "wizard 66", "abilities": "Str 81, Dex 82, Con 83, Int 84", "skills": "Tumble +87"}
    await gm("character create", name="Mage", npc=True, gold="9,999", **figures)
    await player.makes(
        "Pawn", fort=1, ref=1, will=1, ac="10", max_hp=50, levels="fighter 4", abilities="10 10 10 10 10 10"
    )
    mage, pawn, mighty = {"character": "Mage"}, {"character": "Pawn"}, {"caster_level": 68, "dc": 78}
    for member, command, options in [
        (gm, "item add", mage | {"item": "wand of light (43 charges)"}),
        (gm, "use", mage | {"what": "Wand of light"}),
        (gm, "undo", {}),
        (gm, "spell prepare", mage | {"spells": "stoneskin x2"}),
        (gm, "cast", mage | {"spell": "Stoneskin"}),
        (gm, "cast", mage | {"spell": "Protection from energy", "choice": "fire"}),
        (gm, "cast", mage | mighty | {"spell": "Mage armor", "target": "Pawn"}),
        (gm, "cast", mage | mighty | {"spell": "Black tentacles", "target": "Pawn"}),
        (player, "use", pawn | {"what": "Escape"}),
        (gm, "effect remove", {"target": "Pawn", "name": "Held by tentacles"}),
        (player, "cast", pawn | {"spell": "Dispel magic", "target": "Mage", "caster_level": 5, "choice": "Targeted"}),
        (player, "cast", pawn | {"spell": "Fireball", "target": "Mage", "caster_level": 5, "dc": 14}),
        (player, "use", pawn | {"what": "Bull rush", "target": "Mage"}),
        (gm, "cast", mage | mighty | {"spell": "Summon monster I", "choice": "Celestial Dog"}),
        (gm, "cast", mage | mighty | {"spell": "Hold person", "target": "Pawn"}),
        (gm, "undo", {}),
        (gm, "check", {"what": "Tumble", "target": "Mage", "dc": 10}),
        (gm, "item buy", mage | {"item": "ring of protection +1"}),
        (gm, "item equip", mage | {"item": "ring of protection +1", "counted": False}),
        (gm, "spell list", mage),
        (player, "party", {}),
        (player, "character show", mage),
        (player, "character show", pawn),
    ]:
        assert not (card := await run(member, command, **options)).refused, card.text
    for command, option in (("use", "what"), ("cast", "spell"), ("check", "what")):
        whose = {"target": "Mage"} if command == "check" else mage
        offered = await player.actor.autocomplete(player.game.channel, command, option, "", **whose)
        assert not SECRETS.search(str(offered)) and " left" not in str(offered)
    for command in ("spell list", "item list", "log"):
        await run(player, command, **mage)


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
        return card

    await gm("gm injury", system=system)
    await gm("gm trauma", stamina=True)
    await player.makes()
    await player("character edit", character="Brannoc", away=True)
    figures = {"fort": 61, "max_hp": 7_777, "levels": "63d12", "skills": "Heal +64", "armor": 65, "gold": "7500"}
    figures |= {"ref": 62, "will": 63, "ac": "77/71/73", "abilities": "Str 81, Con 83"}
    await run(gm, "character create", name="Wyrm", npc=True, **figures)
    await run(gm, "character create", name="Imp", npc=True, **figures)
    await run(gm, "character edit", character="Wyrm", defenses="DR 67/-; resist fire 69; fast healing 72")
    await run(gm, "effect add", target="Wyrm", name="Ward", modifiers="+10 Fort")
    await run(gm, "gm override", character="Wyrm", **{"damage": 88} if system == "trauma" else {"hp": 7_001})
    await run(gm, "craft start", character="Wyrm", item="dagger", bonus=66)
    await run(gm, "craft quote", character="Wyrm", item="dagger")
    await run(gm, "gold gain", to="Wyrm", amount="68", reason="74 sheep")
    await run(gm, "gold gain", to="Wyrm, Brannoc", amount="4")
    await run(gm, "gold pay", character="Wyrm", amount="75", to="Imp")
    await run(gm, "gold pay", character="Wyrm", amount="3", to="Brannoc")
    await run(player, "gold pay", amount="1", to="Wyrm")
    await run(gm, "item add", character="Wyrm", item="Wyrm's ruby", count=76, price="78")
    await run(gm, "item sell", character="Wyrm", item="ruby", price="79")
    await run(gm, "item give", character="Wyrm", item="ruby", to="Imp")
    await run(gm, "item remove", character="Wyrm", item="ruby")
    await run(gm, "item add", character="Wyrm", item="dagger", count=84)
    await run(player, "item add", item="dagger")
    await run(player, "item give", item="dagger", to="Wyrm")
    await run(gm, "craft start", character="Imp", item="Idol", dc=5, bonus=66, price="255")
    await run(gm, "enchant quote", character="Imp", item="Charm", price="1,720")
    await run(gm, "enchant start", character="Imp", item="Charm", price="174")
    await run(gm, "downtime", days=2)
    await run(player, "craft quote", item="dagger", helper="Wyrm")
    await run(gm, "craft quote", character="Brannoc", item="club", bonus=20, helper="Wyrm")
    await run(gm, "craft start", character="Brannoc", item="club", bonus=20, helper="Wyrm")
    await run(gm, "craft work", character="Brannoc", days=2)
    for command in ("gold ledger", "item list"):
        await run(gm, command, character="Wyrm")
        await run(player, command)
    await run(gm, "craft start", character="Wyrm", item="dagger")
    await run(gm, "craft work", character="Wyrm", days=1)
    await run(gm, "downtime", days=1)
    await run(gm, "combat start")
    await run(gm, "odds damage", target="Wyrm", amount="9")
    await run(gm, "gm override", character="Imp", condition="staggered" if system == "trauma" else "dying")
    await run(gm, "stabilize", target="Imp", healer="Wyrm")
    await run(player, "damage", target="Wyrm", amount="100")
    await run(player, "damage", target="Wyrm", amount="500 fire + 4 con", save="Reflex 30")
    await run(player, "heal", target="Wyrm", amount="30 con")
    await run(player, "save", kind="will", target="Wyrm", dc=30)
    await run(gm, "save", kind="will", target="Wyrm")
    await run(gm, "weapon add", character="Wyrm", line="Bite +74 (1d2+1/17-20 plus grab DC 76)")
    await run(gm, "attack", character="Wyrm", target="Imp", d20="3")
    await run(player, "attack", target="Wyrm", weapon="Dagger +5 (1d4)")
    await casting_and_using(run, gm, player)
    seen += [("details", await player.press(card, "Details")) for _, card in seen if "Details" in card.buttons]
    for _ in range(2):
        await run(gm, "combat next")

    wyrm = {"character": "Wyrm", "target": "Wyrm", "amount": "3", "dice": "1", "length": "night", "item": "dagger"}
    rest = {"name": "Wyrm", "fort": 0, "monster": "Imp", "days": 1, "job": "dagger", "position": 1}
    rest |= {
        "kind": "will",
        "poison": "arsenic",
        "reason": "x",
        "level": 1,
        "class": "fighter",
        "line": "Bite +1 (1d4)",
        "weapon": "Bite",
        "to": "Wyrm",
        "levels": "fighter 1",
        "what": "Trip",
        "modifiers": "+1 AC",
        "spell": "Magic missile",
        "spells": "Shield",
    }
    things = {"who": player.actor, "channel": game.channel, "file": ("table.json", b"{}")}
    form = await player.actor.slash(game.channel, "character paste")
    seen.append(("character paste", await player.fill_in(form, sheet=BLOCKS["srd"], name="Wyrm")))
    tried.add("character paste")
    await run(player, "character import", file=("sheet.json", mythweavers(Name="Wyrm")))
    for command in (each for name, each in game.commands().items() if name != "character paste"):
        options = wyrm | rest | things | ({"amount": 3} if command.name == "xp" else {})
        wanted = [each.display_name for each in command.parameters if each.required or each.name == "character"]
        wanted += ["name", "levels"] * (command.qualified_name == "character build")
        await run(player, command.qualified_name, **{name: options[name] for name in wanted})
        for option in (each.display_name for each in command.parameters if each.autocomplete):
            offered = await player.suggestions(command.qualified_name, option, "wyrm")
            assert not SECRETS.search(str(offered)), command.qualified_name

    await run(gm, "damage", target="Wyrm, Imp", amount="9000", ignore_dr=True)
    for member, command in [(player, "graveyard"), (player, "log"), (gm, "undo"), (gm, "combat end"), (gm, "undo")]:
        await run(member, command)
    seen += [("log", page) for page in await player.pages(await player("log"))]

    assert tried == set(game.commands()) and "details" in dict(seen)
    for command, card in seen:
        about_npcs = [
            line for line in card.text.splitlines() if command not in ("rules", "help", "gm trauma", "gm injury")
        ]
        text = re.sub(r"(Brannoc|Pawn) · .*\n.*|loses 1 hp|⚠️.*", "", "\n".join(about_npcs))
        text = re.sub(r"Stamina.*", "", text) if "Pawn" in card.titles else text
        assert not SPENDING.search(text), f"/{command}: {card.text}"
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
    assert "Each of Orc, Orc 2 and Orc 3 takes 1" in await game.gm("damage", target="Orc 1-3", amount="1")


@pytest.mark.parametrize(("typed", "suggested"), [("wizard", "Aboleth Mage"), ("monk", "Monkey")])
async def test_a_monster_that_only_resembles_the_name_is_suggested(game, typed, suggested):
    assert suggested in await game.gm.refused("npc add", monster=typed)


async def test_only_the_gm_learns_what_went_with_a_removed_npc_or_what_the_hidden_got(game):
    await game.player.makes("Ana")
    await game.gm("npc add", monster="Ogre")
    await game.gm("npc add", monster="Troll", hidden=True)
    shared = await game.gm("gold gain", amount="90", to="Ana, Ogre, Troll")
    assert (
        shared.private and "Troll gains 30 gp" in shared and "Troll" not in Card(shared.result, shared.result.response)
    )
    gone = await game.gm("character delete", character="Ogre")
    assert gone.private and "Gone with them: 30 gp" in gone and "gp" not in Card(gone.result, gone.result.response)
