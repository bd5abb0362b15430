"""Where two rules of a fight meet. The figures are the SRD's."""

import pytest

ANA = {"name": "Ana", "levels": "fighter 6", "abilities": "16 12 14 10 10 10", "max_hp": 200}
VAMPIRE = """Count
Medium Undead (Augmented Humanoid)
Hit Dice: 6d12 (39 hp)
Initiative: +2
Base Attack/Grapple: +6/+12
Attack: Slam +12 melee (1d6+9 plus 2 negative levels)
Special Attacks: Blood drain, energy drain
Special Qualities: Gaseous form, undead traits, vampire weaknesses
Saves: Fort +5, Ref +6, Will +4
Abilities: Str 22, Dex 17, Con —, Int 12, Wis 16, Cha 14
"""
BEAST = """Gorebeast
Large Magical Beast
Hit Dice: 9d10+36 (85 hp)
Initiative: +2
Attack: Gore +14 melee (1d8+9)
Special Attacks: Trample 2d6+9, frightful presence
Saves: Fort +10, Ref +8, Will +3
Abilities: Str 22, Dex 15, Con 18, Int 2, Wis 12, Cha 8
"""
SHADE = """Shade
Medium Undead (Incorporeal)
Hit Dice: 3d12 (19 hp)
Initiative: +2
Attack: Incorporeal touch +3 melee (1d6 Str)
Special Attacks: Strength damage
Saves: Fort +1, Ref +3, Will +4
Strength Damage (Su): Its touch deals 1d6 points of Strength damage. A creature reduced to Strength 0 by it dies.
"""


@pytest.fixture
async def table(game):
    """Ana has Fortitude +7, Reflex +3, Will +2, grapple +9 and AC 11."""
    await game.player("character build", **ANA, gear="longsword, dagger")
    return game


async def meet(game, monster):
    await game.gm("npc add", monster=monster, name="Foe")


async def paste(game, block):
    card = await game.gm.paste(block, name="Foe")
    assert not card.refused, card.text


async def hit(game, *faces, d20="19", **options):
    return await game.gm("attack", character="Foe", target="Ana", d20=d20, faces=faces, **options)


async def use(game, what, *faces, **options):
    return await game.gm("use", character="Foe", what=what, faces=faces, **options)


@pytest.mark.parametrize(("monster", "better"), [("Goblin", "Dexterity"), ("Orc", "Strength")])
async def test_a_trip_does_not_say_which_score_an_npc_resists_with(table, monster, better):
    await meet(table, monster)
    card = await table.player("use", what="Trip", target="Foe", faces=[15, 19, 2])
    for seen in (card, await table.player("log")):
        assert "Foe: Ability check · loses" in seen and f"Foe: {better}" not in seen
    assert f"Foe: {better}" in await table.gm.press(card, "Details")


async def test_a_grapple_asks_for_a_touch_ac_that_the_sheet_lacks(table):
    await table.gm(
        "character create",
        name="Thug",
        fort=2,
        max_hp=20,
        npc=True,
        ac="14",
        base_attack=1,
        abilities="10 10 10 10 10 10",
    )
    asked = await table.player("use", what="Grapple", target="Thug", faces=[10])
    card = await table.gm.press(asked, "19 hits", [10, 10, 1])
    assert "Thug gains Grappling" in card


async def test_only_the_off_hand_is_said_to_lose_damage(table):
    await meet(table, "Ogre")
    card = await table.player("attack", target="Foe", weapon="longsword", full=True, tactics="two weapons", d20="2 2 2")
    assert "Off hand: −2 damage" in card and "Two weapons: −4 attack, −2 damage" not in card


async def test_a_typed_sheet_has_fists(game):
    await game.player.makes(base_attack=3, abilities="14 10 10 10 10 10")
    await meet(game, "Ogre")
    card = await game.player("attack", target="Foe", weapon="unarmed", faces=[15, 3])
    assert "15 + 5 = 20" in card and "5 nonlethal damage" in card


@pytest.mark.parametrize("monster", ["Rat Swarm", "Wraith"])
async def test_the_bodiless_grapple_nobody(table, monster):
    await meet(table, monster)
    await table.gm("npc add", monster="Goblin")
    assert "Foe has no body" in await table.gm.refused("use", character="Foe", what="Grapple", target="Goblin")


async def test_the_swallowed_trip_nobody(table):
    await meet(table, "Purple Worm")
    await hit(table, 1, 1, 10, 10)
    await use(table, "Swallow whole", 10, 10, 1, 1)
    assert "held fast" in await table.player.refused("use", what="Trip", target="Foe")


async def test_a_barbed_devils_second_claw_calls_for_no_second_save(table):
    await meet(table, "Barbed Devil")
    card = await hit(table, 1, 1, 1, 1, 20, full=True, d20="10 10")
    assert card.text.count("Will save") == 1 and "Panicked" not in card
    assert card.text.count("too large for its improved grab") == 1


async def test_a_disease_is_caught_once(table):
    await meet(table, "Dire Rat")
    await hit(table, 1, 1, 1)
    assert "save" not in await hit(table, 1)
    assert (await table.sheet("Ana"))["Effects"].count("Filth fever") == 1


async def test_two_bites_of_one_attack_bring_one_disease(table):
    await meet(table, "Dire Rat")
    await table.gm("effect add", target="Foe", name="Haste")
    await hit(table, 1, 1, 1, 1, 1, full=True, d20="15 15")
    assert (await table.sheet("Ana"))["Effects"].count("Filth fever") == 1


async def test_a_stirge_holds_on_at_plus_one(table):
    await meet(table, "Stirge")
    await hit(table)
    assert "Pin fails" in await table.player("use", what="Pin", faces=[2, 11])
    assert "Pin succeeds" in await table.player("use", what="Pin", faces=[2, 9])
    assert (await table.sheet("Foe"))["Grapple"] == "-11"


async def test_a_hold_that_is_kept_deals_the_bites_acid_too(table):
    await meet(table, "Ankheg")
    await hit(table, 1, 1, 1, 15, 2)
    assert "Ana takes 13 damage" in await use(table, "Keep the hold", 15, 2, 1, 1, 4)


async def test_a_ropers_full_attack_has_its_strands(table):
    await meet(table, "Roper")
    assert (await hit(table, full=True, d20="1 1 1 1 1 1 1")).text.count("Miss") == 7


async def test_ferocity_costs_nothing_under_the_fortitude_rule(table):
    await meet(table, "Boar")
    await table.gm("damage", target="Foe", amount="26", faces=[20])
    assert "strains" not in await hit(table, 1, full=True)


async def test_a_pasted_vampire_drains_and_turns_to_mist(table):
    await paste(table, VAMPIRE)
    assert "Foe is given 10 temporary hp" in await hit(table, 1)
    await table.gm("use", character="Foe", what="Grapple", target="Ana", faces=[15, 15, 2, 1])
    assert "3 Con drain" in await use(table, "Blood drain", 15, 2, 3)
    assert "turns to mist" in await table.gm("damage", target="Foe", amount="90")


@pytest.mark.parametrize(("power", "faces", "dc"), [("Trample", (1, 1, 20), 20), ("Frightful presence", (20,), 13)])
async def test_a_pasted_standard_ability_has_the_standard_dc(table, power, faces, dc):
    await paste(table, BEAST)
    assert f"DC {dc}" in await table.gm.press(await use(table, power, *faces, target="Ana"), "Details")


async def test_a_pasted_shadow_kills_at_strength_0(table):
    await paste(table, SHADE)
    await table.gm("damage", target="Ana", amount="15 Str")
    assert "Ana is dead" in await hit(table, 1)


async def test_an_effect_for_humanoids_says_that_it_passes_a_giant_by(table):
    await meet(table, "Ogre")
    assert "Enlarge person has no effect on Foe" in await table.gm("effect add", target="Foe", name="Enlarge person")
    both = await table.gm("effect add", target="Foe, Ana", name="Enlarge person")
    assert "no effect on Foe" in both and "Ana gains Enlarge person" in both


async def test_the_odds_do_not_count_a_grab_that_size_rules_out(table):
    await meet(table, "Constrictor Snake")
    assert "takes hold" not in await table.gm("odds attack", character="Foe", target="Ana")
