"""/character build and level, /xp, and the pages of a sheet."""

import pytest

from bot.model.stats import BonusType
from bot.views.character.assumed import AskPart

BRUNA = {
    "name": "Bruna",
    "levels": "fighter 5",
    "race": "dwarf",
    "abilities": "Str 16, Dex 14, Con 16, Int 10, Wis 12, Cha 6",
    "feats": "Weapon Focus (dwarven waraxe), Iron Will, Run",
    "skills": "Climb 4",
    "gear": "full plate, shield, heavy steel, +1 dwarven waraxe, lucky pebble",
}


@pytest.fixture
async def dwarf(game):
    game.built = await game.player("character build", **BRUNA)
    return game


async def test_a_build_is_shown_opened_and_played(dwarf):
    card = dwarf.built
    assert (card.fields["Hit points"], card.fields["Base attack"], card.fields["Grapple"]) == ("49 / 49", "+5", "+8")
    assert "changes no figure: Run" in card and "“lucky pebble” is no listed item" in card
    assert "Climb -1 (ranks 4)" in (skills := await dwarf.other.press(card, "Skills"))
    assert "`-8` armor check penalty" in await dwarf.other.choose(skills, "Climb")
    assert "Check penalty -8" in await dwarf.player.press(card, "Gear")
    assert "Iron Will" in await dwarf.player.press(card, "Feats")
    for figure in card.options:
        assert (await dwarf.player.choose(card, figure)).private
    assert "`+8` Full plate (armor)" in await dwarf.player.choose(card, "AC")
    await dwarf.gm("npc add", monster="Troll")
    assert "for 10" in await dwarf.player("attack", target="Troll", weapon="waraxe", faces=[10, 6])


async def test_a_slip_makes_nothing(game):
    assert "Iron Will" in await game.player.refused("character build", **BRUNA | {"feats": "iron wil"})


async def test_experience_and_a_level_with_its_choices(dwarf):
    await dwarf.player.refused("xp", amount=5_000)
    assert "Can advance to level 6" in await dwarf.gm("xp", amount=5_000, reason="the troll")
    assert (await dwarf.sheet("Bruna"))["Experience"] == "15,000 (can advance)"
    card = await dwarf.player("character level", faces=[7], **{"class": "fighter"})
    assert "Hit points 49 → 59" in card and "+11/+6 melee" in card
    assert (await dwarf.other.choose(card, "Toughness")).refused
    card = await dwarf.player.choose(card, "Toughness")
    card = await dwarf.player.choose(card, "Climb", "Swim")
    form = await dwarf.player.actor.click(card.message, custom_id=card.buttons["Another bonus feat"])
    card = await dwarf.player.fill_in(form, text="weapon specialization (waraxe)")
    assert "1d10+6" in card and not card.menus
    assert "needs 21,000 XP" in await dwarf.player.refused("character level", **{"class": "fighter"})


async def test_an_npcs_parts_are_the_gms_alone(game):
    card = await game.gm("character build", **BRUNA, npc=True)
    await game.player.makes()
    assert card.private and not (await game.player("character show", character="Bruna")).buttons
    assert (await game.player.press(await game.posted(card.buttons), "Skills")).refused
    assert (await game.gm("character level", character="Bruna", hp=4, **{"class": "rogue"})).private
    log = await game.player("log")
    assert "reaches a new level" in log and "rogue" not in log and "pebble" not in log


async def test_an_edit_keeps_typed_totals_and_a_name_gives_a_line(game):
    await game.player.makes(levels="fighter 6", feats="Weapon Focus (longsword)")
    assert "abilities" in await game.player.refused("weapon add", line="longsword")
    await game.player("character edit", character="Brannoc", abilities="Str 16", feats="+Great Fortitude", race="elf")
    assert "+11/+6 melee (1d8+4/19–20)" in await game.player("weapon add", line="+1 longsword")
    assert (await game.sheet())["Fortitude"] == "+6"


async def test_a_part_of_a_total_is_asked_for(game):
    await game.player.makes(ac="18/12/16")
    await game.player("effect add", target="Brannoc", name="Mage armor")
    card = await game.posted({"Set": str(AskPart((await game.state())["characters"][0]["id"], BonusType.ARMOR))})
    await game.player.fill_in(await game.player.actor.click(card.message, custom_id=card.buttons["Set"]), amount="+6")
    assert (await game.sheet())["AC"] == "18, touch 12, flat-footed 16"


async def test_first_aid_uses_the_heal_skill_or_says_that_it_is_unknown(dwarf):
    await dwarf.other.makes()
    await dwarf.gm("gm override", character="Brannoc", condition="dying")
    assert "14 + 1 = 15" in await dwarf.player("stabilize", target="Brannoc", faces=[14])
    await dwarf.gm("gm override", character="Bruna", condition="dying")
    await dwarf.gm("gm override", character="Brannoc", condition="healthy")
    assert "Heal unknown +0" in await dwarf.other("stabilize", target="Bruna", faces=[15])
