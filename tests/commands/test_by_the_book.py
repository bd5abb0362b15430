"""Figures made of parts, and immunities checked once. Expected values are the SRD's."""

import pytest


async def add(game, name, target="Brannoc", **options):
    return await game.gm("effect add", target=target, name=name, **options)


@pytest.mark.parametrize(("armor", "ac"), [(8, "18"), (2, "20"), (0, "22")])
async def test_mage_armor_counts_only_past_the_armour_worn(game, armor, ac):
    await game.player.makes(ac="18", armor=armor)
    await add(game, "Mage armor")
    assert (await game.sheet())["AC"].split()[0] == ac


@pytest.mark.parametrize(("monster", "ac"), [("Orc", "14"), ("Wolf", "18")])
async def test_a_listed_monsters_armour_is_known(game, monster, ac):
    await game.gm("npc add", monster=monster, name="It")
    await add(game, "Mage armor", "It")
    assert (await game.sheet("It"))["AC"].startswith(ac)


async def test_learning_of_a_part_leaves_the_total(game):
    await game.player.makes(ac="18/12/16", ref=5)
    await game.player("character edit", character="Brannoc", armor=6, abilities="Dex 14, Con 16", levels="rogue 3")
    sheet = await game.sheet()
    assert (sheet["AC"], sheet["Reflex"], sheet["Fortitude"]) == ("18, touch 12, flat-footed 16", "+5", "+6")


@pytest.mark.parametrize(
    ("monster", "name"),
    [("Ghoul", "Hold person"), ("Wight", "Stunned"), ("Iron Golem", "Shaken"), ("Adult red dragon", "Paralyzed")],
)
async def test_an_immunity_stops_the_condition(game, monster, name):
    await game.gm("npc add", monster=monster, name="It")
    assert "no effect" in await add(game, name, "It") and "Effects" not in await game.sheet("It")


async def test_the_unliving_of_no_listed_kind_are_not_stunned(game):
    await game.player.makes(unliving=True)
    assert "no effect" in await add(game, "Stunned")


@pytest.mark.parametrize("lengths", [(5, 2), (2, 5)])
async def test_the_longer_lasts(game, lengths):
    await game.player.makes()
    for rounds in lengths:
        await add(game, "Paralyzed", rounds=rounds)
    assert [each["rounds"] for each in (await game.state())["characters"][0]["effects"]] == [5]


async def test_the_stronger_counts_and_the_weaker_takes_over(game):
    await game.player.makes(abilities="Str 18")
    await game.gm("combat start", faces=[10])
    await add(game, "Ray of enfeeblement", rounds=1, faces=[6])
    await add(game, "Ray of enfeeblement", rounds=3, faces=[2])
    assert "Str 12" in (await game.sheet())["Abilities"]
    await game.gm("combat next")
    assert "Str 16" in (await game.sheet())["Abilities"]


async def test_the_paralysed_have_dexterity_0_for_reflex(game):
    await game.player.makes(ref=6, abilities="Dex 16")
    await add(game, "Paralyzed")
    assert (await game.sheet())["Reflex"].startswith("-2") and "10 − 2 = 8" in await game.player(
        "save", kind="reflex", faces=[10]
    )


@pytest.mark.parametrize("command", ["heal", "damage"])
@pytest.mark.parametrize(
    ("monster", "energy", "change"),
    [
        *[("Wight", "positive", -5), ("Wight", "negative", 5), ("Ogre", "positive", 5), ("Ogre", "negative", -5)],
        *[("Iron Golem", "positive", 0), ("Iron Golem", "negative", 0)],
    ],
)
async def test_positive_and_negative_energy_by_either_command(game, command, monster, energy, change):
    await game.gm("npc add", monster=monster, name="It")
    await game.gm("gm override", character="It", hp=15)
    await game.gm(command, target="It", amount=f"5 {energy}")
    assert (await game.sheet("It"))["Hit points"].startswith(f"{15 + change} /")


@pytest.mark.parametrize(
    ("amount", "left"), [("30 cold spell", 100), ("30 spell", 100), ("30 fire spell", 110), ("30 cold", 70)]
)
async def test_a_spell_does_nothing_to_an_iron_golem_but_fire_mends_it(game, amount, left):
    await game.gm("npc add", monster="Iron Golem", name="It")
    await game.gm("gm override", character="It", hp=100)
    await game.gm("damage", target="It", amount=amount)
    assert (await game.sheet("It"))["Hit points"] == f"{left} / 129"


@pytest.fixture
async def armed(game):
    await game.player.makes()
    await game.player("weapon add", line="Longsword +5/+0 (4) or longbow +5 ranged (4)")
    await game.gm.makes("Dummy", npc=True, ac="10", max_hp=100)
    return game


async def test_true_strike_is_spent_by_one_roll_and_ignores_concealment(armed):
    await add(armed, "True strike")
    await add(armed, "Blur", "Dummy")
    card = await armed.player("attack", target="Dummy", full=True, d20="2, 2")
    assert "+ 25 = 27" in card and "+ 0 = 2" in card and "Effects" not in await armed.sheet()


async def test_guidance_is_spent_by_the_first_roll_that_it_helps(armed):
    await add(armed, "Guidance")
    assert "10 + 7 = 17" in await armed.player("save", kind="fortitude", faces=[10])
    assert "10 + 6 = 16" in await armed.player("save", kind="fortitude", faces=[10])


@pytest.mark.parametrize(("options", "enchanted"), [({}, "longsword"), ({"weapon": "longbow"}, "longbow")])
async def test_magic_weapon_is_for_one_weapon(armed, options, enchanted):
    await add(armed, "Magic weapon", **options)
    for weapon in ("longbow", "longsword"):
        card = await armed.player("attack", target="Dummy", weapon=weapon, d20="10")
        assert f"= {15 + (weapon == enchanted)}" in card and f"for {4 + (weapon == enchanted)}" in card.titles[0]


async def test_with_no_saved_weapon_it_goes_to_the_first_that_is_used(game):
    await game.player.makes()
    await game.gm.makes("Dummy", npc=True, ac="10")
    await add(game, "Magic weapon")
    totals = [
        await game.player("attack", target="Dummy", weapon=f"{name} +5 (1)", d20="10") for name in ("Axe", "Club")
    ]
    assert "= 16" in totals[0] and "= 15" in totals[1]


@pytest.mark.parametrize(("weapon", "dealt"), [("longsword", 10), ("longbow", 4)])
async def test_melee_damage_is_not_for_bows(armed, weapon, dealt):
    await add(armed, "Fury", modifiers="+6 melee damage")
    assert f"for {dealt}" in (await armed.player("attack", target="Dummy", weapon=weapon, d20="10")).titles[0]


async def test_temporary_hit_points_end_with_their_source_and_a_gm_can_clear_them(armed):
    await add(armed, "Aid", level=14, faces=[3])
    assert (await armed.sheet())["Temporary hp"] == "13"
    await armed.gm("effect remove", target="Brannoc", name="Aid")
    assert "Temporary hp" not in await armed.sheet()
    await armed.gm("heal", target="Brannoc", amount="20", temporary=True)
    await add(armed, "False life", level=3, faces=[1])
    await armed.gm("effect remove", target="Brannoc", name="False life")
    assert (await armed.sheet())["Temporary hp"] == "20"
    await armed.gm("gm override", character="Brannoc", temporary=0)
    assert "Temporary hp" not in await armed.sheet()


async def test_the_slowed_make_no_full_attack(armed):
    await add(armed, "Slow")
    assert "Slow" in await armed.player.refused("attack", target="Dummy", full=True)


@pytest.mark.parametrize(("poison", "hours"), [("Drow poison", [4, 4]), ("Pseudodragon", [3])])
async def test_a_knockout_poison_wears_off(armed, poison, hours):
    await armed.gm("poison", target="Brannoc", poison=poison, faces=[1])
    assert await armed.condition() == "unconscious"
    await armed.gm("rest", length="minutes", faces=[1, *hours])
    assert await armed.condition() == "unconscious"
    await armed.gm("rest", length="night")
    assert await armed.condition() == "healthy"


async def test_a_passed_second_save_wakes_them(armed):
    card = await armed.gm("poison", target="Brannoc", poison="Drow poison", faces=[1])
    await armed.player.press(card, "Second poison save", [20])
    assert await armed.condition() == "healthy"


async def test_the_sum_on_the_card_adds_up(game):
    await game.player.makes(defenses="DR 1/-")
    assert "12 damage (8 − 1 DR + 5 fire)" in await game.gm("damage", target="Brannoc", amount="8 slashing + 5 fire")


async def test_a_name_that_is_not_listed_is_said_to_be_a_label(armed):
    assert "only a label" in await add(armed, "Drowsy")


async def test_a_menu_has_the_foes_that_get_no_button(armed):
    await armed.gm("npc add", monster="Kobold", count=7)
    card = await armed.player(
        "attack", target="Kobold 1", weapon="Axe +50/+50 (20)", full=True, d20="10, 10", faces=[1]
    )
    assert "Kobold 7 is dead" in await armed.player.choose(card, "Kobold 7", faces=[1])
