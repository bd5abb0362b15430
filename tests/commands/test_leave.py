"""Nothing harms or hinders another player's character until their player or a GM allows it."""

import pytest

from tests.support.moves import forget, open_form

HARM = [
    ("damage", {"amount": "4"}),
    ("attack", {"weapon": "Club +50 (4)", "d20": "10"}),
    ("poison", {"poison": "DC 99, 4 hp/none"}),
    ("heal", {"amount": "4 negative"}),
]


@pytest.fixture
async def pair(game):
    await game.player.makes("Ana", ac="10", abilities="Con 14, Str 12", levels="fighter 2")
    await game.other.makes("Cy")
    return game


async def hit_points(game):
    return (await game.sheet("Ana"))["Hit points"]


@pytest.mark.parametrize(("command", "options"), HARM)
async def test_harm_waits_for_allow_and_happens_once(pair, command, options):
    asked = await pair.other(command, target="Ana", **options)
    assert f"<@{pair.player.id}>" in asked.content and await hit_points(pair) == "30 / 30"
    for member in (pair.other, pair.stranger):
        assert (await member.press(asked, "Allow")).refused
    await pair.restart()
    await pair.player.press(asked, "Allow", [2] * (command == "poison"))
    assert (await pair.gm.press(asked, "Allow")).refused and await hit_points(pair) == "26 / 30"


@pytest.mark.parametrize(
    "effect",
    [
        {"name": "Curse", "modifiers": "-100 Con"},
        {"name": "Gift", "modifiers": "+100 Con", "rounds": 1},
        {"name": "Gift", "modifiers": "vulnerable fire"},
        {"name": "Gift", "modifiers": "immune positive"},
        {"name": "Gift", "modifiers": "+4 AC, -1 attack"},
        *({"name": name} for name in ("Paralyzed", "Confused", "Rage", "Flat-footed")),
    ],
)
async def test_an_effect_that_may_hinder_waits(pair, effect):
    before = await pair.sheet("Ana")
    asked = await pair.other("effect add", target="Ana", **effect)
    assert await pair.sheet("Ana") == before
    await pair.gm.press(asked, "Allow")
    assert effect["name"] in (await pair.sheet("Ana"))["Effects"]


@pytest.mark.parametrize("name", ["Bless", "Haste", "Mage armor", "Stoneskin", "Bear's endurance", "Marked"])
async def test_plain_help_needs_no_leave(pair, name):
    assert "Allow" not in (await pair.other("effect add", target="Ana", name=name)).buttons
    assert name in (await pair.sheet("Ana"))["Effects"].replace("\\", "")


async def test_a_boon_whose_end_can_kill_is_theirs_alone_to_end(pair):
    await pair.other("effect add", target="Ana", name="Bear's endurance")
    await pair.other.refused("effect remove", target="Ana", name="Bear's endurance")
    await pair.other("effect add", target="Ana", name="Bear's endurance", modifiers="none", rounds=1)
    assert (await hit_points(pair)).startswith("34 / 34")
    await pair.player("effect remove", target="Ana", name="Bear's endurance")
    assert await hit_points(pair) == "30 / 30"


async def test_constitution_for_the_fallen_needs_leave_as_its_end_is_a_new_hit(pair):
    await pair.gm("damage", target="Ana", amount="30", faces=[20])
    assert "Allow" in (await pair.other("effect add", target="Ana", name="Bear's endurance", rounds=1)).buttons


async def test_a_request_holds_nobody_up_and_can_be_refused_or_withdrawn(pair):
    await pair.gm("combat start", faces=[20, 1])
    first = await pair.other("damage", target="Ana", amount="4")
    assert "Cy's turn" in await pair.player("combat next")
    await pair.player.press(first, "Refuse")
    second = await pair.other("damage", target="Ana", amount="4")
    await pair.other.press(second, "Refuse")
    assert [(await pair.player.press(each, "Allow")).refused for each in (first, second)] == [True, True]
    assert await hit_points(pair) == "30 / 30"


async def test_the_others_in_a_blast_take_it_at_once_and_the_roll_is_kept(pair):
    await pair.gm("npc add", monster="Ogre")
    asked = await pair.other("damage", target="Ogre, Ana", amount="2d6 fire", faces=[3, 4])
    assert (await pair.sheet("Ogre"))["Hit points"] == "22 / 29"
    await pair.player.press(asked, "Allow")
    assert await hit_points(pair) == "23 / 30"


async def test_the_rest_of_an_attack_and_another_players_npc_need_leave_too(pair):
    await pair.gm("npc add", monster="Kobold")
    await pair.gm.makes("Hound", npc=True, owner=pair.player.actor)
    assert "Allow" in (await pair.other("damage", target="Hound", amount="1")).buttons
    card = await pair.other("attack", target="Kobold", weapon="Axe +50/+50 (20)", full=True, d20="10, 10", faces=[1])
    asked = await pair.other.fill_in(await open_form(pair.other, card, "Choose another target"), target="Ana")
    assert await hit_points(pair) == "30 / 30"
    await pair.player.press(asked, "Allow")
    assert await hit_points(pair) == "10 / 30"


async def test_forgetting_a_member_takes_their_requests(pair):
    await pair.other("damage", target="Ana", amount="4", source="a trap of Cy's")
    await forget(pair.other)
    assert str(pair.other.id) not in str(await pair.state())


async def test_one_request_of_several_is_told_once_with_its_dc(game):
    await game.player.makes("Ana")
    await game.other.makes("Bo", ref=0)
    await game.stranger.makes("Cy", ref=0)
    card = await game.player("damage", target="Bo, Cy", amount="9 fire", save="Reflex 14")
    assert "may harm Bo and Cy, so it waits for their players" in card
    assert card.text.count("↳ 9 fire damage · Reflex DC 14 for half") == 1
