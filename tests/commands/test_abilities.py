"""Ability damage and drain, negative levels, and the other ways to die or not."""

import pytest


@pytest.fixture
async def grok(game):
    scores = "Str 18, Dex 14, Con 14, Int 8, Wis 10, Cha —"
    await game.player.makes("Grok", 7, 62, levels="barbarian 7", ref=4, will=2, init=2, ac="17/12/15", abilities=scores)
    return game


async def test_the_sheet_and_abilities_that_are_not_named_stay(grok):
    await grok.player("character edit", character="Grok", abilities="dex 16", ac="18")
    sheet = await grok.sheet("Grok")
    assert (sheet["Reflex"], sheet["Will"], sheet["AC"]) == ("+4", "+2", "18")
    assert sheet["Abilities"] == "Str 18, Dex 16, Con 14, Int 8, Wis 10, Cha —"


async def test_a_changed_modifier_reaches_every_figure_built_on_it(grok):
    await grok.gm("damage", target="Grok", amount="6 dex + 1 wis + 3 con drain")
    sheet = await grok.sheet("Grok")
    assert [sheet[name] for name in ("Fortitude", "Reflex", "Will", "Initiative", "AC")] == [
        "+5 (Con -2)", "+1 (Dex -3)", "+1 (Wis -1)", "-1 (Dex -3)", "14, touch 9, flat-footed 14 (Dex -3)",
    ]  # fmt: skip
    assert sheet["Hit points"].startswith("48 / 48") and "Con 11 (drain -3)" in sheet["Abilities"]


async def test_rest_heals_damage_and_only_healing_ends_drain(grok):
    await grok.gm("damage", target="Grok", amount="4 str + 2 str drain + 1 int")
    assert "recovers from 1 Str damage (Str is now 13)" in await grok.player("rest", length="night")
    await grok.player("rest", length="day")
    assert "Str 15 (damage -1, drain -2), Dex 14, Con 14, Int 8," in (await grok.sheet("Grok"))["Abilities"]
    await grok.gm("downtime", days=5)
    assert "recovers from 2 Str drain (Str is now 18)" in await grok.gm("heal", target="Grok", amount="9 str drain")


async def test_con_0_is_death_and_a_revival_brings_it_back(grok):
    assert "Taken by the loss of all Constitution" in await grok.gm("damage", target="Grok", amount="14 con")
    await grok.gm("gm override", character="Grok", condition="healthy")
    assert "Con 14" in (await grok.sheet("Grok"))["Abilities"]


async def test_a_mental_score_of_0_is_unconsciousness_and_scores_stop_there(grok):
    assert "Grok is unconscious" in await grok.gm("damage", target="Grok", amount="30 int")
    await grok.gm("heal", target="Grok", amount="1 int")
    assert await grok.condition("Grok") == "healthy"


async def test_lost_hit_points_ignore_temporary_ones_and_are_a_hit_of_that_amount(grok):
    await grok.gm("damage", target="Grok", amount="53", ignore_dr=True)
    await grok.gm("heal", target="Grok", amount="20", temporary=True)
    card = await grok.gm("damage", target="Grok", amount="4 con", faces=[19])
    assert "DC 24" in card and "19 + 5 = 24" in card and "-5 / 48 hp, 20 temp" in card


async def test_the_maximum_never_falls_below_1_a_level(game):
    await game.player.makes(max_hp=12, levels="wizard 5", abilities="Con 10")
    await game.gm("damage", target="Brannoc", amount="8 con")
    assert (await game.sheet())["Hit points"].startswith("5 / 5")


async def test_under_trauma_constitution_moves_only_fortitude(trauma):
    await trauma.player("character edit", character="Brannoc", abilities="Con 14", max_hp=10)
    await trauma.gm("damage", target="Brannoc", amount="13 con")
    sheet = await trauma.sheet()
    assert (sheet["Fortitude"], sheet["Damage"], await trauma.condition()) == ("-3 (Con -7)", "0", "healthy")


async def test_negative_levels(grok):
    await grok.gm("damage", target="Grok", amount="2 negative levels")
    sheet = await grok.sheet("Grok")
    assert (sheet["Hit points"][:7], sheet["Will"], sheet["Negative levels"]) == (
        "52 / 52",
        "+0 (negative levels -2)",
        "2",
    )
    await grok.gm("heal", target="Grok", amount="1 negative level")
    assert "Taken by negative levels" in await grok.gm("damage", target="Grok", amount="6 negative levels")


async def test_a_loss_needs_its_figure_and_spares_the_immune(hero):
    assert "Set abilities" in await hero.gm.refused("damage", target="Brannoc", amount="2 con")
    assert "Set levels" in await hero.gm.refused("damage", target="Brannoc", amount="1 negative level")
    await hero.gm("npc add", monster="Mummy")
    card = await hero.gm("damage", target="Mummy", amount="2 str + 2 wis drain + 1 negative level")
    assert card.text.removeprefix(card.lead).count("is unharmed by") == 3


async def test_an_edit_drops_nobody_and_can_be_taken_back_by_another(game):
    await game.player.makes(max_hp=24)
    await game.gm("damage", target="Brannoc", amount="19")
    assert "Constitution" in await game.player("character edit", character="Brannoc", max_hp=2)
    assert (await game.sheet())["Hit points"] == "1 / 2"
    await game.player("character edit", character="Brannoc", max_hp=24)
    assert (await game.sheet())["Hit points"] == "5 / 24"


@pytest.mark.parametrize("system", ["fortitude", "standard"])
async def test_massive_damage(game, system):
    await game.player.makes(max_hp=500)
    await game.gm("damage", target="Brannoc", amount="50")
    await game.gm("gm injury", massive_damage=True)
    await game.gm("heal", target="Brannoc", amount="50")
    await game.gm("gm injury", system=system)
    await game.gm("damage", target="Brannoc", amount="49; 49")
    await game.gm("damage", target="Brannoc", amount="50", nonlethal=True)
    assert "DC 15" in await game.gm("damage", target="Brannoc", amount="50", faces=[9])
    assert "dead 40%" in await game.gm("odds damage", target="Brannoc", amount="50")
    assert "Felled by 51 damage" in await game.gm("damage", target="Brannoc", amount="51; 2", faces=[8])


async def test_massive_damage_adds_no_save_to_a_death_save_or_to_trauma(hero):
    await hero.gm("gm injury", massive_damage=True)
    assert "DC 15" not in await hero.gm("damage", target="Brannoc", amount="50", faces=[20])
    await hero.gm("gm override", character="Brannoc", hp=30)
    await hero.gm("gm injury", system="trauma")
    assert "massive" not in await hero.gm("damage", target="Brannoc", amount="50", faces=[20] * 10)


@pytest.mark.parametrize("trait", ["diehard", "ferocity"])
async def test_under_the_fortitude_rule_stable_leaves_them_conscious(hero, trait):
    await hero.player("character edit", character="Brannoc", defenses=trait)
    card = await hero.gm("damage", target="Brannoc", amount="9", faces=[13])
    assert await hero.condition() == "disabled" and "keeps them conscious" in card
    dying = await hero.gm("damage", target="Brannoc", amount="9", faces=[12])
    assert await hero.condition() == "dying" and ("keeps them conscious" in dying) == (trait == "ferocity")


async def test_under_the_standard_rule_diehard_holds_on_and_ferocity_bleeds(game):
    await game.gm("gm injury", system="standard")
    await game.player.makes(defenses="diehard")
    await game.other.makes("Boar", defenses="ferocity")
    await game.gm("damage", target="party", amount="39")
    assert (await game.condition(), await game.condition("Boar")) == ("disabled", "dying")
    assert "Boar is dead" in await game.other("fortsave", faces=[11])
    assert "Brannoc is dead" in await game.player("strain")


async def test_the_card_says_when_the_last_of_strength_leaves_someone_helpless(game):
    await game.player.makes()
    await game.gm("npc add", monster="ogre")
    assert "helpless" not in await game.player("damage", target="Ogre", amount="20 str")
    assert "and is helpless" in await game.player("damage", target="Ogre", amount="1 str")
