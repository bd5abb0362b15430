"""Turn order. Ana, Bo and Cy act on 20, 15 and 10."""

import re

import pytest

from tests.support.moves import turns_begun


@pytest.fixture
async def fight(game):
    await game.player.makes("Ana")
    await game.other.makes("Bo", max_hp=5)
    await game.gm.makes("Cy", npc=True)
    game.opening = await game.gm("combat start", faces=[20, 15, 10])
    return game


def turns(card):
    return [re.sub(r"Round (\d+): (.*)", r"\2\1", each) for each in turns_begun(card)]


async def next_turns(game, count):
    return [turn for _ in range(count) for turn in turns(await game.gm("combat next"))]


async def test_the_order_repeats_and_pings_whoever_is_up(fight):
    assert turns(fight.opening) == ["Ana1"] and fight.opening.pinged == [fight.player.id]
    assert (await fight.player("combat next")).pinged == [fight.other.id]
    assert (await fight.other("combat next")).pinged == [fight.gm.id]
    assert await next_turns(fight, 2) == ["Ana2", "Bo2"]


async def test_everyone_is_flat_footed_until_their_first_turn(fight):
    assert (await fight.stranger("combat show")).text.count("flat-footed") == 2
    await next_turns(fight, 2)
    assert "flat-footed" not in await fight.stranger("combat show")


@pytest.mark.parametrize(("roll_off", "expected"), [(1, ["Cy1", "Ana1"]), (2, ["Ana1", "Cy1"])])
async def test_ties_go_to_the_higher_modifier_and_then_a_roll_off(game, roll_off, expected):
    for name, init in (("Ana", 0), ("Bo", 2), ("Cy", 0)):
        await game.player.makes(name, init=init)
    assert turns(await game.gm("combat start", faces=[12, 10, 12, roll_off])) == ["Bo1"]
    assert await next_turns(game, 2) == expected


async def test_start_leaves_out_those_named_and_fallen_npcs(game):
    await game.gm("npc add", monster="Goblin", count=4)
    await game.gm("gm override", character="Goblin 4", condition="stable")
    card = await game.gm("combat start", without="Goblin 1–2", faces=[5])
    assert set(re.findall(r"Goblin \d", card.text)) == {"Goblin 3"}


async def test_only_the_acting_player_or_a_gm_ends_a_turn(fight):
    assert "Ana's turn" in await fight.other.refused("combat next")
    assert (await fight.other.press(fight.opening, "Next turn")).refused


async def test_next_turn_pressed_twice_advances_once_even_a_day_and_a_restart_later(fight):
    await fight.pass_days(1)
    await fight.restart()
    assert turns(await fight.player.press(fight.opening, "Next turn")) == ["Bo1"]
    assert "stale" in await fight.gm.press(fight.opening, "Next turn")
    assert await next_turns(fight, 2) == ["Cy1", "Ana2"]
    assert "stale" in await fight.player.press(fight.opening, "Next turn")


@pytest.mark.parametrize("command", ["combat leave", "character delete"])
@pytest.mark.parametrize(
    ("before", "name", "expected"),
    [
        (0, "Ana", ["Bo1", "Cy1", "Bo2", "Cy2"]),
        (0, "Cy", ["Bo1", "Ana2", "Bo2"]),
        (1, "Ana", ["Cy1", "Bo2", "Cy2"]),
        (2, "Cy", ["Ana2", "Bo2", "Ana3", "Bo3"]),
    ],
)
async def test_after_a_removal_every_survivor_acts_once_a_round(fight, command, before, name, expected):
    await next_turns(fight, before)
    assert turns(await fight.gm(command, character=name)) + await next_turns(fight, 3) == expected


@pytest.mark.parametrize("command", ["combat leave", "character delete"])
async def test_removing_the_only_combatant_ends_the_fight(hero, command):
    await hero.gm("combat start", faces=[10])
    assert "fight ends" in await hero.player(command, character="Brannoc")
    assert "No fight" in await hero.gm.refused("combat next")


async def test_the_dead_are_skipped_and_a_fight_with_nobody_living_ends(fight):
    await fight.gm("damage", target="Bo", amount="50", faces=[1])
    assert await next_turns(fight, 2) == ["Cy1", "Ana2"]
    assert "fight ends" in await fight.gm("damage", target="Ana, Cy", amount="50", faces=[1, 1])


async def test_a_delay_moves_the_turn_and_gives_no_extra_one(fight):
    assert turns(await fight.player("combat join", initiative=12)) == ["Bo1"]
    assert await next_turns(fight, 4) == ["Ana1", "Cy1", "Bo2", "Ana2"]


async def test_a_newcomer_whose_count_has_passed_waits_for_the_next_round(fight):
    await next_turns(fight, 1)
    await fight.gm("npc add", monster="Wolf", faces=[20])
    await fight.stranger.makes("Di")
    await fight.stranger("combat join", faces=[2])
    assert await next_turns(fight, 4) == ["Cy1", "Di1", "Wolf2", "Ana2"]


async def test_the_dying_save_on_their_turn_and_once_a_round(fight):
    await fight.gm("damage", target="Bo", amount="9", faces=[11])
    assert "on their turn" in await fight.other.refused("fortsave")
    assert "Dying save DC 20" in await fight.gm("combat next", faces=[12])
    await fight.other("combat join", initiative=1)
    assert await next_turns(fight, 2) == ["Bo1", "Ana2"]
    await fight.gm("combat next")
    card = await fight.gm("combat next", faces=[1])
    assert "Dying save DC 21" in card and turns(card) == ["Bo2", "Ana3"]


async def test_only_a_gm_takes_out_the_dying(fight):
    await fight.gm("damage", target="Bo", amount="9", faces=[11])
    assert "Only a GM" in await fight.other.refused("combat leave")
    await fight.other.refused("character edit", character="Bo", away=True)
    assert "leaves the fight" in await fight.gm("combat leave", character="Bo")


async def test_a_waiting_save_holds_up_only_its_own_turn_and_outlasts_the_fight(fight):
    await fight.gm("gm table", who_rolls="players")
    await next_turns(fight, 2)
    card = await fight.gm("damage", target="Bo", amount="9")
    assert await next_turns(fight, 1) == ["Ana2"]
    assert (await fight.gm.refused("combat next")).buttons == {"Roll": card.buttons["Roll"]}
    await fight.gm("combat end")
    await fight.other.press(card, "Roll", [13])
    assert await fight.condition("Bo") == "stable"


async def test_the_summary_has_buttons_for_the_dying(fight):
    await fight.gm("damage", target="Bo", amount="9", faces=[11])
    card = await fight.gm("combat end")
    assert "after 1 round" in card and "Bo · 🔴 Dying · took 9" in card
    assert "DC 20" in await fight.other.press(card, "Roll: Bo", [14])


async def test_an_effect_changes_fortitude_until_it_is_removed(hero):
    await hero.player("effect add", target="Brannoc", name="Bear’s Endurance", modifiers="+2 Fort")
    assert "11 + 8 = 19" in await hero.gm("damage", target="Brannoc", amount="9", faces=[11])
    assert list(await hero.player.suggestions("effect remove", "name", "bear's")) == ["Bear’s Endurance"]
    await hero.player("effect remove", target="Brannoc", name="bear's")
    assert "11 + 6 = 17" in await hero.gm("damage", target="Brannoc", amount="1", faces=[11])


async def test_with_tied_initiative_an_effect_ends_on_the_turn_it_began(game):
    for name in ("Ana", "Bo"):
        await game.player.makes(name)
    await game.gm("combat start", faces=[10, 10, 2])
    await game.gm("combat next")
    await game.gm("effect add", target="Ana", name="Hex", rounds=2)
    cards = [await game.gm("combat next") for _ in range(4)]
    assert [turns(card) for card in cards if "Hex ends" in card] == [["Bo3"]]


async def test_an_effect_outlives_its_casters_leaving(fight):
    await next_turns(fight, 1)
    await fight.gm("effect add", target="Ana", name="Bless", rounds=1)
    await fight.other("combat leave")
    cards = [await fight.gm("combat next") for _ in range(2)]
    assert [turns(card) for card in cards if "Bless ends" in card] == [["Cy2"]]


async def test_an_effect_ends_before_the_dying_save(fight):
    await fight.gm("damage", target="Bo", amount="9", faces=[11])
    await fight.gm("combat next", faces=[12])
    await fight.gm("effect add", target="Bo", name="Ward", rounds=1, modifiers="+5 Fort")
    await next_turns(fight, 2)
    assert "12 + 6 = 18" in await fight.gm("combat next", faces=[12])


async def test_paging_an_old_card_gives_it_no_live_turn_button(game):
    game.roll_freely()
    await game.gm("npc add", monster="goblin", count=100)
    await game.gm("gm table", hide_npc_stats=False)  # So that each one's die is told.
    opening = await game.gm("combat start")
    await game.gm("combat next")
    assert "Next turn" not in (await game.gm.press(opening, "Next page")).buttons
