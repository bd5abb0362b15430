"""However the order changes, everyone has one turn a round, and summoned creatures stay with their summoner."""

import pytest

from tests.support.moves import order, turns, up


@pytest.fixture
async def three(game):
    await game.player.makes(levels="druid 3", ac="15", gold="10")
    await game.other.makes("Ilse", ac="15")
    await game.player.makes("Fang")
    return game


@pytest.mark.parametrize("count", [7, 25])
async def test_a_delayer_who_names_a_count_keeps_the_turn(three, count):
    await three.gm("combat start", faces=[20, 10, 5])
    await three.player("combat delay")
    await three.player("combat join", initiative=count)
    assert await turns(three, 2) == [["Brannoc"], ["Fang"]]


async def test_one_of_a_group_who_moves_down_the_order_acts_there(three):
    await three.gm("npc add", monster="Goblin", count=2)
    await three.gm("combat start", together=True, faces=[10, 8, 5, 19])
    assert up(await three.gm("combat join", character="Goblin 1", initiative=15)) == ["Goblin 2"]
    assert await turns(three, 2) == [["Goblin 1"], ["Brannoc"]]


async def test_a_group_whose_first_is_dead_can_step_back_in(three):
    await three.gm("npc add", monster="Goblin", count=2)
    await three.gm("combat start", together=True, faces=[10, 8, 5, 19])
    await three.gm("gm override", character="Goblin 1", condition="dead")
    await three.gm.press(await three.gm("combat delay"), "Step in: Goblin 2")
    assert await turns(three, 1) == [["Goblin 2"]]


async def test_the_order_has_a_way_back_in_for_every_delayer(three):
    await three.gm("npc add", monster="Goblin", count=5)
    await three.gm("combat start", faces=[20, 19, 18, 10, 8, 6, 4, 2])
    for _ in range(7):
        await three.gm("combat delay")
    assert sum(label.startswith("Step in") for label in (await three.gm("combat show")).buttons) == 7


@pytest.mark.parametrize("presses", [1, 2])
async def test_taking_to_a_leader_who_has_acted_costs_no_turn(three, presses):
    await three.gm("combat start", faces=[20, 10, 5])
    await turns(three, presses)
    await three.player("character edit", character="Fang", acts_with="Brannoc")
    await turns(three, 2 - presses)
    assert up(await three.gm("combat show")) == ["Fang"]
    assert await turns(three, 2) == [["Brannoc", "Fang"], ["Ilse"]]


@pytest.mark.parametrize("presses", [1, 2])
async def test_taking_to_a_leader_after_acting_gains_no_turn(three, presses):
    await three.gm("combat start", faces=[5, 10, 20])
    await turns(three, presses)
    await three.player("character edit", character="Fang", acts_with="Brannoc")
    await turns(three, 2 - presses)
    assert up(await three.gm("combat show")) == ["Brannoc"]
    assert await turns(three, 2) == [["Ilse"], ["Brannoc", "Fang"]]


async def test_creatures_come_into_a_fight_with_their_summoner(three):
    await three.gm("combat start", without="Brannoc", faces=[20, 5])
    await three.player("summon", monster="Wolf")
    await three.player("combat join", initiative=10)
    assert await turns(three, 1) == [["Brannoc", "Wolf"]]


async def test_a_companions_creatures_act_with_the_companion(three):
    await three.player("character edit", character="Fang", acts_with="Brannoc")
    await three.gm("combat start", without="Brannoc", faces=[5, 20])
    assert up(await three.player("summon", monster="Wolf", rounds=30, character="Fang")) == ["Fang", "Wolf"]
    await three.gm("combat end")
    assert up(await three.gm("combat start", faces=[20, 10])) == ["Brannoc", "Fang", "Wolf"]
    await three.player("combat join", initiative=3)
    assert await order(three) == ["Ilse", "Brannoc", "Fang", "Wolf"]
    assert await turns(three, 1) == [["Brannoc", "Fang", "Wolf"]]


async def test_a_surprised_summoners_creature_waits_with_them(three):
    await three.player("summon", monster="Wolf")
    assert up(await three.gm("combat start", surprised="Brannoc", faces=[20, 10, 5])) == ["Ilse"]


async def test_creatures_go_with_their_summoner_to_a_new_player(three):
    await three.player("summon", monster="Wolf")
    await three.gm("character edit", character="Brannoc", owner=three.other.actor)
    assert "not yours" in await three.player.refused("effect remove", target="Wolf", name="Summoned")
    assert "Wolf is gone" in await three.other("effect remove", target="Wolf", name="Summoned")


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("effect remove", {"target": "Wolf", "name": "Summoned"}),
        ("damage", {"target": "Wolf", "amount": "99"}),
        ("downtime", {"days": 1}),
    ],
)
async def test_what_a_creature_carried_is_left_to_its_summoner(three, command, options):
    await three.player("summon", monster="Wolf")
    await three.player("item add", item="Map")
    await three.player("item give", item="Map", to="Wolf")
    await three.player("gold pay", amount="4", to="Wolf")
    assert "is gone" in await three.gm(command, **options)
    brannoc = (await three.state())["characters"][0]
    assert brannoc["gold"] == 1_000 and "Map" in await three.player("item list")


async def test_what_nobody_is_left_to_take_is_told_as_lost(three):
    await three.player("summon", monster="Wolf")
    await three.player("item add", item="Map", character="Wolf")
    await three.player("gold pay", amount="4", to="Wolf")
    card = await three.gm("character delete", character="Brannoc")
    assert "Map" in card and "4 gp" in card
