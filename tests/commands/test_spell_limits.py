"""Whom and what a spell may be cast on or may bring, and what it leaves, with figures from the SRD's text."""

import pytest

from bot.core import dice
from bot.srd import spells
from bot.views.actions import steps
from tests.commands.test_casting import makes


async def casts(game, spell, by="Ilse", level=17, **options):
    return await game.gm("cast", spell=spell, character=by, caster_level=level, dc=15, **options)


@pytest.mark.parametrize(
    ("levels", "alignment", "spell", "barred", "allowed"),
    [
        ("cleric 1", "NG", "Summon monster I", "Fiendish Hawk", "Celestial Badger"),
        ("cleric 3", "LN", "Summon monster II", "Celestial Eagle", "Lemure"),
        ("cleric 7", "CE", "Lesser planar ally", "Lantern Archon", "Dretch"),
        ("druid 7", "LN", "Summon nature's ally IV", "Unicorn", "Tiger"),
        ("druid 13", "NG", "Summon nature's ally VII", "Average Salamander", "Djinni"),
    ],
)
async def test_nobody_divine_brings_what_they_oppose(game, levels, alignment, spell, barred, allowed):
    await makes(game.player, levels, alignment=alignment)
    game.roll_freely()
    assert "opposed to their own alignment" in await game.player.refused("cast", spell=spell, choice=barred)
    assert barred not in (await game.player.tries("cast", spell=spell)).options
    assert "is summoned" in await game.player("cast", spell=spell, choice=allowed)


async def test_a_wizard_summons_anything_and_a_domain_strengthens_its_own(game):
    await makes(game.player, "wizard 1", alignment="LG")
    assert "is summoned" in await game.player("cast", spell="Summon monster I", choice="Fiendish Hawk")
    await makes(game.other, "cleric 1 (Good, Sun)", name="Cy", alignment="NG")
    assert "for 2 rounds" in await game.other("cast", spell="Summon monster I", choice="Celestial Dog")


@pytest.mark.parametrize(
    ("spell", "unfit", "fit"),
    [
        ("Shillelagh", "longsword", "Club"),
        ("Magic fang", "club", "Unarmed strike"),
        ("Magic weapon", "unarmed", "Longsword"),
        ("Keen edge", "club", "Longsword"),
        ("Flame arrow", "longsword", "Longbow"),
        ("Disrupting weapon", "longbow", "Club"),
    ],
)
async def test_a_spell_takes_only_its_own_kind_of_weapon(game, spell, unfit, fit):
    await makes(game.player, "fighter 4", gear="longsword, club, longbow")
    assert "is for a" in await game.player.refused("cast", spell=spell, caster_level=9, choice=unfit)
    assert f"only with {fit}" in await game.player("cast", spell=spell, caster_level=9, choice=fit)


async def test_shillelagh_waits_for_a_club(game):
    await makes(game.player, "druid 1", gear="scimitar")
    await game.gm("npc add", monster="Ogre")
    game.roll_freely()
    assert "only with a plain club or quarterstaff" in await game.player("cast", spell="Shillelagh")
    assert "Shillelagh" not in await game.player("attack", target="Ogre", weapon="scimitar", d20="2")
    await game.player("item add", item="club")
    await game.player("attack", target="Ogre", weapon="club", d20="2")
    assert "only with Club" in await game.player("character show")


async def test_lucubration_and_the_enhancer_bring_a_spell_back(game):
    await makes(game.player, "wizard 11")
    await game.player("spell prepare", spells="shield, stoneskin")
    assert "has cast no prepared spell" in await game.player.refused("cast", spell="Mage's lucubration")
    for spell in ("Shield", "Stoneskin"):
        await game.player("cast", spell=spell)
    await game.player.refused("cast", spell="Mnemonic enhancer", choice="Stoneskin")
    assert "Shield is ready again" in await game.player("cast", spell="Mnemonic enhancer", choice="Shield")
    assert "Stoneskin is ready again" in await game.player("cast", spell="Mage's lucubration", choice="Stoneskin")


@pytest.mark.parametrize(("spell", "total"), [("Hallow", 14), ("Unhallow", 6)])
async def test_holy_ground_changes_a_turning_check(game, spell, total):
    await makes(game.player, "cleric 1", "10 10 10 10 12 10", alignment="NG")
    await game.gm("npc add", monster="Wight")
    await casts(game, spell, target="Ilse")
    assert f"= {total}" in await game.player("use", what="Turn undead", target="Wight", faces=[10, 1, 1])


async def test_an_awakened_wolf_has_3d6_intelligence(game):
    await makes(game.player, "druid 9")
    await game.gm("npc add", monster="Wolf")
    await casts(game, "Awaken", target="Wolf", choice="Will save made", faces=[4, 4, 4, 3])
    [_, wolf] = (await game.state())["characters"]
    assert [each["modifiers"][0]["amount"] for each in wolf["effects"]] == [12 - 2, 3]


async def test_one_made_save_is_enough_against_implosion(game):
    await makes(game.player, "cleric 17")
    await makes(game.other, "fighter 4", name="Bo")
    await casts(game, "Implosion", target="Bo", faces=[20])
    assert "no effect" in await game.gm("use", what="Implosion", character="Ilse", target="Bo")


async def test_a_caster_is_attuned_to_their_symbol(game):
    await makes(game.player, "wizard 17")
    await casts(game, "Symbol of weakness")
    assert "no effect" in await game.gm("use", what="Set off", character="Ilse", target="Ilse")


async def test_a_bound_soul_cannot_be_raised(game):
    await makes(game.player, "cleric 17")
    await makes(game.other, "fighter 4", name="Bo")
    await game.gm("gm override", character="Bo", condition="dead")
    await casts(game, "Soul bind", target="Bo", faces=[1])
    assert "returns to life" not in await casts(game, "True resurrection", target="Bo")
    await game.gm("effect remove", target="Bo", name="Soul bound")
    assert "returns to life" in await casts(game, "True resurrection", target="Bo")


async def test_contagion_is_caught_once(game):
    await makes(game.player, "cleric 17")
    await makes(game.other, "fighter 4", name="Bo")
    await casts(game, "Contagion", target="Bo", choice="Mindfire", faces=[15, 1, 1])
    assert "Fortitude" not in await casts(game, "Contagion", target="Bo", choice="Mindfire", faces=[15])


async def test_lesser_restoration_mends_the_score_that_is_named(game):
    await makes(game.player, "cleric 3")
    await game.gm("damage", target="Ilse", amount="4 str + 2 dex")
    card = await game.player("cast", spell="Lesser restoration", choice="Dex", faces=[2])
    assert "2 Dex" in card and "Str" not in card


async def test_knocked_down_is_prone_and_a_poisons_hours_are_hours(game):
    await makes(game.player, "fighter 4")
    assert "gains Prone" in await game.player("effect add", target="Ilse", name="knocked down")
    card = await game.gm("poison", target="Ilse", poison="Blue whinnis", faces=[20])
    assert "Unconscious (3 hours)" in await game.gm.press(card, next(iter(card.buttons)), [1, 3])


@pytest.mark.parametrize(
    ("roll", "rounds", "written"),
    [("1d4", 1, "1d4 rounds"), ("1d4", 10, "1d4 minutes"), ("1d3", 600, "1d3 hours"), ("", 1_200, "2 hours")],
)
def test_a_definition_tells_time_in_its_own_unit(roll, rounds, written):
    assert steps.span((dice.Term(dice.Dice(1, int(roll[2]), 1)),) if roll else (), rounds) == written


def test_experience_that_the_bot_takes_is_not_also_left_to_the_table():
    for spell in spells.every().values():
        assert not (xp := spells.least_xp(spell)) or f"{xp:,} XP" not in spell.left


@pytest.mark.parametrize("system", ["fortitude", "standard"])
async def test_the_least_cure_stops_the_dying(game, system):
    await game.gm("gm injury", system=system)
    await makes(game.player, "cleric 1")
    await makes(game.other, "fighter 4", name="Bo")
    await game.gm("damage", target="Bo", amount="204", faces=[20] * (system == "fortitude"))
    assert "Stable" in await game.player("cast", spell="Cure minor wounds", target="Bo")


async def test_under_trauma_aid_soaks_damage_before_it_counts(game):
    await game.gm("gm injury", system="trauma")
    await makes(game.player, "cleric 10")
    await game.player("cast", spell="Aid", faces=[5])
    assert "Trauma check" not in await game.gm("damage", target="Ilse", amount="14")
    game.roll_freely()
    assert "1 off temporary hp" in await game.gm("damage", target="Ilse", amount="6")


async def test_a_targeted_dispel_tries_each_spell_and_an_area_one_stops_at_the_first(game):
    await makes(game.player, "cleric 17")
    await makes(game.other, "wizard 15", name="Bo")
    for spell, level in (("Haste", 15), ("Blur", 9), ("Shield", 5)):
        await casts(game, spell, "Bo", level, **{"target": "Bo"} if spell != "Shield" else {})
    card = await casts(game, "Dispel magic", target="Bo", choice="Area", faces=[15, 10])  # +10 against DC 26 and 20.
    assert "Blur ends" in card and "Haste ends" not in card and "Shield" not in card
    card = await casts(game, "Dispel magic", target="Bo", choice="Targeted", faces=[16, 6])
    assert "Haste ends" in card and "Shield ends" in card


async def test_thorns_are_passed_by_a_strength_check_of_25(game):
    await makes(game.player, "druid 9", "20 10 10 10 18 10")
    await game.player("cast", spell="Wall of thorns")
    await game.player("use", what="Catch in the thorns", target="Ilse")
    assert "cannot move" in await game.player("use", what="Push through", faces=[19])
    assert "moves 5 ft" in await game.player("use", what="Push through", faces=[20])
