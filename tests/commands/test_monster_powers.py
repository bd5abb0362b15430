"""Monsters' powers, as a GM and a player meet them. The figures are the SRD's."""

from pathlib import Path

import pytest

ANA = {"name": "Ana", "levels": "fighter 6", "abilities": "16 12 14 10 10 10", "gear": "dagger", "max_hp": 200}
BOG_HORROR = """Bog Horror
Large Aberration
Hit Dice: 8d8+24 (60 hp)
Initiative: +1
Base Attack/Grapple: +6/+16
Attack: Tentacle +11 melee (1d6+6)
Special Attacks: Constrict 1d6+6, improved grab
Saves: Fort +5, Ref +3, Will +7
Improved Grab (Ex): A bog horror must hit with a tentacle attack.
"""


@pytest.fixture
async def table(game):
    """Ana has Fortitude +7, Reflex +3, Will +2, grapple +9 and AC 11."""
    await game.player("character build", **ANA)
    return game


async def meet(game, monster):
    await game.gm("npc add", monster=monster, name="Foe")


async def hit(game, *faces, target="Ana", **options):
    return await game.gm("attack", character="Foe", target=target, d20="19", faces=faces, **options)


async def use(game, what, *faces, **options):
    return await game.gm("use", character="Foe", what=what, faces=faces, **options)


async def test_a_constrictor_grabs_and_goes_on_squeezing_whoever_it_holds(table):
    await meet(table, "giant constrictor snake")
    card = await hit(table, 1, 10, 10, 2)
    assert "Ana takes 12 damage from Constrict" in card
    assert "10 + 23" in await table.gm.press(card, "Details")
    assert (
        "23"
        not in (await table.player.press(card, "Details")).text.replace("Ana takes", "") + card.text.split("\n", 2)[2]
    )
    assert "Ana takes 13 damage from Constrict" in await use(table, "Constrict", 10, 10, 1, 3)


async def test_the_swallowed_are_grappled_and_are_free_once_it_is_slain(table):
    await meet(table, "tyrannosaurus")
    await hit(table, 1, 1, 1, 10, 10)
    assert "Ana gains Swallowed" in await use(table, "Swallow whole", 10, 10, 1, 1, 1)
    assert "−4 attack" in (await table.sheet("Ana"))["Effects"]
    assert "Swallowed ends on Ana" in await table.gm("damage", target="Foe", amount="400", faces=[1])


async def test_a_bare_sheet_is_bitten_and_the_trip_is_left_to_the_table(game):
    await game.player.makes(ac="10")
    await meet(game, "worg")
    card = await hit(game, 1, target="Brannoc")
    assert "25 / 30" in card and "trip calls for a Str check" in card and "+3" not in card


@pytest.mark.parametrize("length", ["night", "day"])
async def test_a_disease_brings_one_save_a_day_and_none_in_between(table, length):
    await meet(table, "dire rat")
    await hit(table, 1, 1, 1)
    assert "2 Dex damage" in await table.gm("rest", length=length, faces=[2, 2])
    assert "Filth fever (1 day)" in (await table.sheet("Ana"))["Effects"]
    assert "Filth fever" not in await table.gm("rest", length="minutes")
    await table.gm("rest", length=length, faces=[19])
    assert "Filth fever ends on Ana" in await table.gm("rest", length=length, faces=[19])


async def test_a_sick_player_who_rolls_their_own_saves_gets_their_rest(table):
    await meet(table, "dire rat")
    await hit(table, 1, 1, 1)
    await table.gm("rest", length="night", faces=[1, 1])
    await table.gm("gm table", who_rolls="players")
    for day, face, damage in ((3, 1, [1, 1]), (4, 19, [])):
        put_off = await table.gm("rest", length="night")
        await table.player.press(put_off, "Roll", [face, *damage])
        assert f"it is day {day}" in await table.gm("rest", length="night")


async def test_energy_drain_feeds_the_drainer_and_costs_a_level_a_day_later(table):
    await meet(table, "spectre")
    assert "2 negative levels" in await hit(table, 1)
    assert (await table.sheet("Foe"))["Temporary hp"] == "10"
    assert "fighter 5" in await table.gm("rest", length="day", faces=[1, 20])


async def test_a_shadow_kills_at_strength_0(table):
    await meet(table, "greater shadow")
    assert "Str is now 8" in await hit(table, 8)
    assert "Ana is dead" in await hit(table, 8)


async def test_under_trauma_a_gaze_waits_for_the_player_and_keeps_its_dc_secret(trauma):
    await trauma.gm("gm table", who_rolls="players")
    await meet(trauma, "medusa")
    asked = await use(trauma, "Petrifying gaze", target="Brannoc")
    failed = await trauma.player.press(asked, "Roll: Brannoc", [10])
    assert "Petrified" in failed and "DC" not in asked.text + failed.text


async def test_a_dragons_two_breaths_share_a_wait(table):
    await meet(table, "adult silver dragon")
    table.roll_freely()
    await table.gm("combat start")
    await use(table, "Paralyzing breath", target="Ana")
    assert "not recharged" in await table.gm.refused("use", character="Foe", what="Breath", target="Ana")


async def test_the_webbed_burst_free(table):
    await meet(table, "ettercap")
    assert "Ana gains Webbed" in await use(table, "Web", 19, target="Ana")
    assert "Webbed ends" not in await table.player("use", what="Burst free", d20="13")
    assert "Webbed ends" in await table.player("use", what="Burst free", d20="14")


async def test_a_pasted_block_grabs_and_constricts(table):
    await table.gm.paste(BOG_HORROR, name="Foe")
    assert "Ana takes 8 damage from Constrict" in await hit(table, 1, 10, 10, 2)


async def test_a_monster_of_format_2_has_its_powers(game):
    await game.pass_days(1)
    await game.gm(
        "gm restore", file=("table.json", (Path(__file__).parents[1] / "samples/export-v2.json").read_bytes())
    )
    assert "Rend" in (await game.sheet("Troll"))["Powers"]


async def test_only_the_gm_finds_a_powers_figures_under_details(table):
    await meet(table, "ghast")
    card = await use(table, "Stench", 19, target="Ana")
    assert "DC 15" in await table.gm.press(card, "Details")
    assert "DC" not in card.text + (await table.player.press(card, "Details")).text


async def test_the_gm_finds_a_balors_death_throes_under_details(table):
    await meet(table, "balor")
    card = await table.gm("damage", target="Foe", amount="900", faces=[1])
    assert "Reflex DC 30" in await table.gm.press(card, "Details")
    assert "DC 30" not in card.text + (await table.player.press(card, "Details")).text


async def test_the_button_for_later_damage_names_it(table):
    await meet(table, "mummy")
    card = await hit(table, 1, 1)
    assert "3 Con damage" in await table.player.press(
        card, next(b for b in card.buttons if b.startswith("More from Mummy rot")), [3, 1]
    )


async def test_a_grab_takes_none_of_the_faces_entered_for_a_full_attack(table):
    await meet(table, "owlbear")
    card = await table.gm("attack", character="Foe", target="Ana", full=True, d20="19, 1, 1", faces=[1, 10, 10])
    assert "Ana gains Grappling" in card and card.text.count("Miss") == 2
