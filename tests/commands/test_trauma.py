"""Trauma and Stamina. Brannoc has Fort +4 and, as fighter 5 / rogue 2, two uses of Stamina."""

import re

import pytest

from tests.support.moves import hit


async def heal(game, amount, *faces):
    return await game.gm("heal", target="Brannoc", amount=str(amount), faces=faces)


def dcs(*cards):
    return [int(dc) for card in cards for dc in re.findall(r"^[✅❌] DC (\d+)", card.text, re.MULTILINE)]


async def stamina_left(game):
    return (await game.sheet())["Stamina"]


@pytest.fixture
async def hardy(trauma):
    await trauma.gm("gm trauma", stamina=True)
    return trauma


@pytest.fixture
async def in_rounds(trauma):
    """A fight under `round` timing, with Ilse up and Brannoc next."""
    await trauma.gm("gm trauma", timing="round")
    await trauma.other("character create", name="Ilse", fort=0)
    await trauma.gm("combat start", faces=[5, 15])
    return trauma


@pytest.mark.parametrize(
    ("timing", "amount", "expected"),
    [
        ("incident", "2; 2; 2", [10, 11]),
        ("attack", "2; 2; 2", [10, 10, 11]),
        ("round", "2; 2; 2", [10, 11]),
        ("incident", "9", [11, 11]),
        ("attack", "9", [11, 11]),
        ("incident", "1", [10]),
        ("incident", "5", [11]),
        ("incident", "11", [12, 12, 12]),
    ],
)
async def test_how_many_checks_and_at_what_dc(trauma, timing, amount, expected):
    await trauma.gm("gm trauma", timing=timing)
    assert dcs(await hit(trauma, amount, *[20] * len(expected))) == expected


async def test_the_three_figures_are_settings(trauma):
    await trauma.gm("gm trauma", base_dc=7, damage_per_check=8, damage_per_dc=2)
    assert dcs(await hit(trauma, 9, 20, 20)) == [11, 11]


async def test_one_hit_of_12(trauma):
    card = await hit(trauma, 12, 7, 11, 12)
    assert "❌ DC 12 · 🎲 7 + 4 = 11, fails → staggered" in card
    assert "❌ DC 12 · 🎲 11 + 4 − 4 = 11, fails → unconscious" in card
    assert "✅ DC 12 · 🎲 12 + 4 − 4 = 12" in card
    assert "healthy › staggered › __**unconscious**__ › dead" in card.raw
    assert (await trauma.sheet())["Damage"] == "12"


async def test_checks_stop_at_death(trauma):
    assert len(dcs(await hit(trauma, 40, 1, 1, 1))) == 3
    assert await trauma.condition() == "dead"


async def test_hits_joined_by_the_option_give_the_checks_of_hits_typed_together(trauma):
    cards = [await hit(trauma, 2, 20), await hit(trauma, 2, same_incident=True)]
    assert dcs(*cards, await hit(trauma, 2, 20, same_incident=True)) == [10, 11]


async def test_a_source_joins_only_within_one_turn_of_a_fight(trauma):
    await hit(trauma, 1, 20, source="Ogre")
    assert dcs(await hit(trauma, 1, 20, source="Ogre")) == [10]
    await trauma.gm("combat start", faces=[10])
    assert dcs(await hit(trauma, 1, 20, source="Ogre")) == [10]
    assert "same incident" in await hit(trauma, 1, source="OGRE ")
    await trauma.gm("combat next")
    assert dcs(await hit(trauma, 1, 20, source="Ogre")) == [11]
    assert dcs(await hit(trauma, 1, 20, source="Wolf")) == [11]


async def test_the_staggered_take_4_off_every_d20_and_nothing_off_damage(trauma):
    await hit(trauma, 1, 1)
    card = await trauma.player("roll", dice="1d20+5; 1d8+3", character="Brannoc", faces=[10, 5])
    assert card.titles == ["Brannoc rolls 11, 8"]
    await trauma.player("craft start", item="dagger", bonus=5)
    assert "10 + 5 − 4 = 11" in await trauma.gm("craft work", character="Brannoc", days=1, faces=[10])
    assert "10 + 0 − 4 = 6" in await trauma.gm("combat start", faces=[10])


async def test_every_five_points_healed_since_the_last_hit_lift_a_step(trauma):
    await hit(trauma, 20, 1, 1, 20, 20)
    for amount, condition in [(4, "unconscious"), (1, "staggered"), (4, "staggered")]:
        await heal(trauma, amount)
        assert await trauma.condition() == condition
    await hit(trauma, 1, 20)
    for amount, condition in [(4, "staggered"), (1, "healthy")]:
        await heal(trauma, amount)
        assert await trauma.condition() == condition


async def test_no_damage_left_is_healthy(trauma):
    await hit(trauma, 1, 1)
    await hit(trauma, 1, 1)
    await heal(trauma, 2)
    assert await trauma.condition() == "healthy"


async def test_nonlethal_checks_cannot_kill(trauma):
    await hit(trauma, 30, 1, 1, nonlethal=True)
    assert (await trauma.condition(), (await trauma.sheet())["Damage"]) == ("unconscious", "30")


@pytest.mark.parametrize("fort", [4, 100])
async def test_ten_thousand_nonlethal_damage_ends_in_one_card(trauma, fort):
    await trauma.gm("gm trauma", damage_per_check=1, damage_per_dc=100, base_dc=0)
    await trauma.gm("character edit", character="Brannoc", fort=fort)
    trauma.roll_freely()
    card = await hit(trauma, 10_000, nonlethal=True)
    assert len(card.embeds) == 1 and not card.buttons
    assert await trauma.condition() == "unconscious"


async def test_the_unliving_are_destroyed_where_others_fall(trauma):
    await trauma.gm("npc add", monster="Human Warrior Skeleton", name="Bones")
    card = await trauma.gm("damage", target="Bones", amount="20 fire", faces=[1, 1])
    assert card.titles[-1] == "💀 Bones is destroyed"


async def test_round_timing_checks_just_before_the_victims_turn(in_rounds):
    await hit(in_rounds, 2)
    assert "Owed just before their next turn" in await hit(in_rounds, "2; 2")
    assert "owes 2 checks" in await in_rounds.player("party")
    assert dcs(await in_rounds.other("combat next", faces=[20, 20])) == [10, 11]


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("heal", {"target": "Brannoc", "amount": "1"}),
        ("combat leave", {"character": "Brannoc"}),
        ("combat end", {}),
        ("gm trauma", {"base_dc": 0}),
    ],
)
async def test_owed_checks_come_first(in_rounds, command, options):
    await hit(in_rounds, 5)
    assert dcs(await in_rounds.gm(command, faces=[6], **options)) == [11]
    assert await in_rounds.condition() == "staggered"


async def test_healing_waits_for_an_owed_check_that_a_player_rolls(in_rounds):
    await in_rounds.gm("gm table", who_rolls="players")
    await hit(in_rounds, 5)
    card = await heal(in_rounds, 5)
    assert "Not done yet" in card and (await in_rounds.sheet())["Damage"] == "5"
    await in_rounds.player.press(card, "Roll", [20])
    await heal(in_rounds, 5)
    assert (await in_rounds.sheet())["Damage"] == "0"


async def test_in_a_pooled_sum_lethal_damage_counts_first(in_rounds):
    await hit(in_rounds, 10, nonlethal=True)
    await hit(in_rounds, 5)
    await in_rounds.other("combat next", faces=[1, 1])
    assert await in_rounds.condition() == "unconscious"


async def test_many_waiting_checks_are_counted_and_can_be_rolled_at_once(trauma):
    await trauma.gm("gm table", who_rolls="players")
    card = await hit(trauma, 62)
    assert card.text.count("⏳ Trauma check") == 1 and "⏳ Trauma check DC 22 ×13" in card
    card = await trauma.player.press(card, "Roll", [20])
    assert "DC 22 ×12" in card
    assert not (await trauma.player.press(card, "Roll the rest", [20] * 12)).buttons


async def test_switching_systems_names_whoever_is_in_the_way(trauma):
    await trauma.other.makes("Ilse")
    await trauma.gm("damage", target="Ilse", amount="1", faces=[20])
    refusal = await trauma.gm.refused("gm injury", system="fortitude")
    assert "Hurt: Ilse" in refusal and "Brannoc (max_hp)" in refusal
    await trauma.gm("heal", target="Ilse", amount="1")
    await trauma.gm("character edit", character="Brannoc", max_hp=40)
    await trauma.gm("gm injury", system="fortitude")
    assert (await trauma.sheet())["Hit points"] == "40 / 40"
    assert "deadly by design" in await trauma.gm("gm injury", system="trauma")


async def test_the_rules_say_what_is_our_reconstruction(trauma):
    await trauma.gm("gm trauma", timing="round", damage_per_check=7)
    card = await trauma.player("rules")
    assert "our reconstruction" in card and "One check per 7 damage" in card and "turned this" in card


async def test_stamina_is_off_by_default(trauma):
    assert "Stamina" not in await trauma.sheet()
    assert dcs(await hit(trauma, 1, 20)) == [10]


async def test_the_last_use_pressed_twice_is_spent_once(hardy):
    card = await hit(hardy, 20)
    assert list(card.buttons) == ["Spend Stamina", "Roll", "Roll the rest"]
    card = await hardy.player.press(card, "Spend Stamina")
    assert await stamina_left(hardy) == "1 / 2"
    assert len(dcs(await hardy.player.press(card, "Spend Stamina", [20, 20]))) == 3
    assert (await hardy.player.press(card, "Spend Stamina")).refused
    assert await stamina_left(hardy) == "0 / 2"


async def test_healing_half_the_damage_brings_stamina_back(hardy):
    await hit(hardy, 20)
    assert "only 2" in await hardy.player.refused("fortsave", spend=3)
    await hardy.player("fortsave", spend=2, faces=[20, 20])
    await heal(hardy, 9)
    assert await stamina_left(hardy) == "0 / 2"
    assert "Stamina back" in await heal(hardy, 1)
    assert await stamina_left(hardy) == "2 / 2"

    # The count starts afresh: 10 carried and 2 more is 12, and half of that is 6.
    await hit(hardy, 2)
    await hardy.player("fortsave", spend=1)
    await heal(hardy, 5)
    assert await stamina_left(hardy) == "1 / 2"
    await heal(hardy, 1)
    assert await stamina_left(hardy) == "2 / 2"


@pytest.mark.parametrize(("damage", "left"), [(0, "2 / 2"), (1, "0 / 2")])
async def test_a_short_rest_brings_it_back_only_with_no_damage(hardy, damage, left):
    await hardy.gm("gm override", character="Brannoc", damage=damage, stamina=0)
    await hardy.player("rest", length="minutes")
    assert await stamina_left(hardy) == left


@pytest.mark.parametrize(
    ("use", "faces", "left", "condition"),
    [
        ("always", [], "0 / 2", "healthy"),
        ("when_staggered", [1], "1 / 2", "staggered"),
        ("never", [1, 1], "2 / 2", "unconscious"),
    ],
)
async def test_spending_policies(hardy, use, faces, left, condition):
    await hardy.player("character edit", character="Brannoc", stamina_use=use)
    await hit(hardy, 10, *faces)
    assert (await stamina_left(hardy), await hardy.condition()) == (left, condition)


async def test_the_flat_footed_cannot_spend(hardy):
    assert "flat-footed, so no Stamina" in await hit(hardy, 1, 20, flat_footed=True)
    await hardy.other("character create", name="Ilse", fort=0)
    await hardy.gm("combat start", faces=[5, 15])
    assert list((await hit(hardy, 1, 20)).buttons) == ["Next turn"]
    await hardy.other("combat next")
    assert "Spend Stamina" in (await hit(hardy, 1)).buttons


async def test_undo_restores_the_turn_the_waiting_checks_and_the_stamina(hardy):
    await hardy.gm("combat start", faces=[10])
    waiting = await hit(hardy, 10)
    before = await hardy.state()
    await hardy.player("fortsave", spend=2)
    await hardy.player("combat next")
    await hardy.gm("undo")
    card = await hardy.gm("undo")
    assert await hardy.state() == before and card.buttons == waiting.buttons


async def test_a_comment_that_names_a_damage_type_keeps_the_penalty(trauma):
    await hit(trauma, 1, 1)
    card = await trauma.player("roll", dice="1d20+5 acid splash; 1d20+5 fire", character="Brannoc", faces=[10, 10])
    assert card.titles == ["Brannoc rolls 11, 11"] and "· acid splash" in card


async def test_lethal_damage_cannot_hide_behind_nonlethal_in_one_incident(trauma):
    await trauma.gm("gm override", character="Brannoc", condition="unconscious", damage=10)
    await hit(trauma, 1, nonlethal=True)
    assert dcs(await hit(trauma, 4, 20, same_incident=True)) == [13]
    # The sum of 6 adds a check, but with only 5 of it lethal that check cannot kill.
    assert dcs(await hit(trauma, 1, same_incident=True)) == []


async def test_setting_stamina_alone_leaves_owed_checks(in_rounds):
    await in_rounds.gm("gm trauma", stamina=True)
    await hit(in_rounds, 10)
    assert "owes 2 checks" in await in_rounds.gm("gm override", character="Brannoc", stamina=0)
    assert "owes" not in await in_rounds.gm("gm override", character="Brannoc", damage=0)
