"""Typed damage against the SRD's creatures, through real commands."""

import pytest


async def lost(game, name):
    current, maximum = (await game.sheet(name))["Hit points"].split(" / ")
    return int(maximum) - int(current)


@pytest.mark.parametrize(
    ("monster", "amount", "dealt"),
    [
        ("Troll Skeleton", "7 bludgeoning", 7),
        ("Troll Skeleton", "7 slashing", 2),
        ("Troll Skeleton", "7 cold", 0),
        ("Adult Red Dragon", "20 cold", 30),
        ("Adult Red Dragon", "20 fire", 0),
        ("Adult Red Dragon", "12 +1 weapon", 12),
        ("Vrock", "15 fire", 5),
        ("Vrock", "15 holy", 15),
        ("Fire Giant", "20 fire", 0),
        ("Quasit", "7 cold iron", 7),
        ("Ghaele", "20 cold iron", 10),
        ("Ghaele", "20 evil cold iron", 20),
        ("Ogre", "12 falling", 12),
        ("Black Pudding", "9 slashing", 0),
        ("Black Pudding", "9 blunt", 9),
        ("Rat Swarm", "9 slashing", 4),
        ("Spider Swarm", "9 bludgeoning", 0),
        ("Spider Swarm", "4 fire area", 6),
        ("Wraith", "9 slashing", 0),
        ("Wraith", "9 force", 9),
        ("Wraith", "9 ghost touch", 9),
        ("Stone Golem", "9 spell", 0),
    ],
)
async def test_what_a_hit_deals(game, monster, amount, dealt):
    await game.gm("npc add", monster=monster, name="It")
    await game.gm("damage", target="It", amount=amount)
    assert await lost(game, "It") == dealt


async def test_a_hit_with_two_parts(game):
    await game.player.makes(max_hp=99, defenses="DR 10/cold iron and magic; resist fire 2, cold 5")
    card = await game.gm(
        "damage", target="Brannoc", amount="2d6+7 slashing magic cold iron + 1d6 fire", faces=[1, 2, 6]
    )
    assert "takes 14 damage (6 fire − 2 resisted + 10 slashing, past DR)" in card


async def test_the_card_shows_each_step_in_order(game):
    await game.player.makes(max_hp=99, ref=0, defenses="resist cold 5; vulnerable cold; DR 3/—")
    card = await game.gm("damage", target="Brannoc", amount="8 slashing + 21 cold", save="ref 5", faces=[10])
    assert "takes 8 damage (halved from 29, 10 cold − 5 resisted, 5 cold + 2 vulnerable, 4 − 3 DR)" in card


async def test_the_death_saves_dc_follows_the_damage_after_defences(game):
    await game.player.makes(max_hp=5, defenses="vulnerable fire")
    assert "DC 25" in await game.gm("damage", target="Brannoc", amount="10 fire", faces=[20])


@pytest.mark.parametrize(("face", "dealt"), [(50, 0), (51, 9)])
@pytest.mark.parametrize("amount", ["9 magic", "9 fire", "9 spell"])
async def test_the_incorporeal_ignore_half_of_magic_hits(game, amount, face, dealt):
    await game.gm("npc add", monster="Wraith")
    assert f"d% {face}" in await game.gm("damage", target="Wraith", amount=amount, faces=[face])
    assert await lost(game, "Wraith") == dealt


@pytest.mark.parametrize(("monster", "amount", "left"), [("Iron Golem", "10 fire", 17), ("Mummy", "10 negative", 10)])
async def test_healing_in_place_of_harm(game, monster, amount, left):
    await game.gm("npc add", monster=monster, name="It")
    await game.gm("damage", target="It", amount="20 untyped" if "Golem" in monster else "20 force")
    await game.gm("damage", target="It", amount=amount)
    assert await lost(game, "It") == left


@pytest.mark.parametrize(
    ("monster", "amount", "seen"),
    [
        ("Vrock", "17", "takes 7 damage (partly shrugged off)\n"),
        ("Vrock", "17 fire", "takes 7 damage (fire partly shrugged off)\n"),
        ("Vrock", "7 fire", "takes no damage (unharmed by fire)\n"),
        ("Vrock", "7 lightning", "takes no damage (unharmed by electricity)\n"),
        ("Vrock", "17 good", "takes 17 damage\n"),
        ("Fire Giant", "10 cold", "takes 15 damage (cold bites deep)\n"),
        ("Troll", "10 slashing", "takes 10 nonlethal damage (the wound starts to close)\n"),
    ],
)
async def test_players_see_only_what_a_character_would(hero, monster, amount, seen):
    await hero.gm("npc add", monster=monster)
    assert seen in await hero.player("damage", target=monster, amount=amount)
    assert seen in await hero.player("log")


@pytest.mark.parametrize(
    ("monster", "amount", "assumed"),
    [
        ("Troll Skeleton", "7", "an ordinary weapon"),
        ("Troll", "7", "an ordinary weapon"),
        ("Troll Skeleton", "7 magic", "neither bludgeoning"),
        ("Rat Swarm", "3 fire", "not an area"),
        ("Stone Golem", "7 cold", "no spell"),
        ("Troll Skeleton", "7 slashing", None),
        ("Ogre", "7", None),
    ],
)
async def test_nothing_is_assumed_in_silence(game, monster, amount, assumed):
    await game.gm("npc add", monster=monster)
    card = await game.gm("damage", target=monster, amount=amount)
    assert f"Taken as {assumed}" in card if assumed else "Taken as" not in card


async def test_a_troll_is_beaten_down_gets_up_and_is_finished_with_fire(hero):
    await hero.gm("npc add", monster="Troll")
    await hero.gm("combat start", faces=[20, 1])
    await hero.player("damage", target="Troll", amount="70 slashing")
    troll = await hero.sheet("Troll")
    assert (troll["Hit points"], troll["Nonlethal"], await hero.condition("Troll")) == ("63 / 63", "70", "unconscious")
    assert "Troll's wounds are closing" in await hero.gm("combat next")
    assert ((await hero.sheet("Troll"))["Nonlethal"], await hero.condition("Troll")) == ("65", "unconscious")
    for _ in range(2):
        await hero.gm("combat next")
    assert await hero.condition("Troll") == "healthy"
    card = await hero.player("damage", target="Troll", amount="63 fire", faces=[10])
    assert "DC 73" in card and "Troll is dead" in card


async def test_regeneration_under_trauma_keeps_checks_from_killing_and_counts_as_healing(trauma):
    await trauma.gm("npc add", monster="Troll")
    await trauma.gm("combat start", faces=[20, 1])
    await trauma.player("damage", target="Troll", amount="20 slashing", faces=[1, 1])
    assert await trauma.condition("Troll") == "unconscious"
    await trauma.gm("combat next")
    assert ((await trauma.sheet("Troll"))["Damage"], await trauma.condition("Troll")) == ("15", "staggered")


async def test_fast_healing_comes_before_the_dying_save_once_a_round_and_in_full_at_the_end(game):
    await game.player.makes(max_hp=5, defenses="fast healing 2")
    await game.other.makes("Ilse")
    await game.gm("combat start", faces=[1, 20])
    await game.gm("damage", target="Brannoc", amount="10", faces=[12])
    assert "mends 2 by fast healing" in await game.gm("combat next")
    assert (await game.condition(), await lost(game, "Brannoc")) == ("stable", 8)
    await game.gm("combat join", character="Ilse", initiative=0)
    await game.gm("combat end")
    assert (await game.condition(), await lost(game, "Brannoc")) == ("healthy", 0)


async def test_time_lets_regeneration_mend_only_nonlethal_damage(game):
    await game.player.makes(defenses="regeneration 1 (fire)")
    await game.gm("damage", target="Brannoc", amount="9 slashing + 4 fire")
    await game.player("rest", length="minutes")
    assert "Nonlethal" not in await game.sheet() and await lost(game, "Brannoc") == 4


async def test_armor_dr_adds_to_dr_that_is_bypassed(game):
    await game.gm("gm injury", armor_dr=True)
    await game.player.makes(armor=5, defenses="DR 5/silver")
    await game.gm("damage", target="Brannoc", amount="10 silver; 10")
    assert await lost(game, "Brannoc") == 8 + 3


async def test_the_option_replaces_the_list(game):
    await game.player.makes(defenses="DR 5/silver; resist fire 10; hardness 12")
    assert (await game.sheet())["Not applied by the bot"] == "hardness 12"
    await game.player("character edit", character="Brannoc", defenses="DR 2/-")
    assert (await game.sheet())["DR"] == "2" and "Defenses" not in await game.sheet()
    await game.player("character edit", character="Brannoc", defenses="none")
    assert "Defenses" not in await game.sheet()
    assert "wibble" in await game.player.refused("character edit", character="Brannoc", defenses="immune wibble")


async def test_held_back_hits_are_shown_as_typed(hero):
    card = await hero.gm("damage", target="Brannoc", amount="9; 3 fire + 4 cold + 2", faces=[20])
    assert "1 hit unused: 3 fire + 4 cold + 2." in card


async def test_the_odds_follow_the_defences(game):
    await game.player.makes(max_hp=10, ref=3, defenses="incorporeal; resist fire 10; evasion")
    await game.gm("gm injury", system="standard")
    # The save fails on 1 to 10, the hit then connects half the time, and 20 less 10 leaves exactly 0 hp.
    card = await game.player("odds damage", target="Brannoc", amount="20 fire", save="Reflex 14")
    assert "Right away: 🟢 healthy 75%\n🟠 disabled 25%" in card
    assert "ordinary weapon" in await game.player("odds damage", target="Brannoc", amount="20")
