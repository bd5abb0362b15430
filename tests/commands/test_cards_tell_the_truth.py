"""A card leaves nothing unsaid and says nothing wrongly, and a default is the one that a table would want."""

import re

import pytest

from bot.analysis.odds import outcomes
from bot.model.health import InjuryState
from bot.model.settings import Settings
from bot.views.injury import status
from tests.support import tables
from tests.support.moves import forget


@pytest.mark.parametrize("length", ["minutes", "night", "day"])
async def test_nobody_rests_in_a_fight(hero, length):
    await hero.other.makes("Ilse")
    await hero.gm("combat start", without="Ilse", faces=[5])
    assert "in a fight" in await hero.player.refused("rest", length=length)
    assert "Brannoc" in await hero.gm.refused("rest", length=length)
    await hero.other("rest", length=length)


@pytest.mark.parametrize("made_first", [True, False])
async def test_the_default_character_is_a_living_one(hero, made_first):
    if made_first:
        await hero.player.makes("Ilse")
    await hero.gm("damage", target="Brannoc", amount="9", faces=[1])
    if not made_first:
        assert "Brannoc is dead" in await hero.player.refused("rest", length="night")
        await hero.player.makes("Ilse")
    assert "Ilse rests" in await hero.player("rest", length="night")


async def test_a_roll_takes_the_active_characters_penalty_and_says_so(trauma):
    await trauma.gm("gm override", character="Brannoc", condition="staggered")
    card = await trauma.player("roll", dice="1d20+5; 1d8", faces=[10, 3])
    assert card.titles == ["Brannoc rolls 11, 3"] and "4 off every d20" in card
    assert (await trauma.other("roll", dice="1d20+5", faces=[10])).titles == ["Rolled 15"]


async def test_a_card_says_what_it_would_really_take_to_wake_someone(hero):
    await hero.gm("damage", target="Brannoc", amount="13", faces=[18])
    assert "Healing 5 more wakes them" in await hero.gm("heal", target="Brannoc", amount="3")
    assert "Brannoc is disabled" in await hero.gm("heal", target="Brannoc", amount="5")


async def test_likewise_under_trauma_and_for_a_rest_that_gives_no_stamina_back(trauma):
    await trauma.gm("gm trauma", stamina=True)
    await trauma.gm("gm override", character="Brannoc", condition="unconscious", damage=20, stamina=0)
    assert "Healing 2 more wakes them" in await trauma.gm("heal", target="Brannoc", amount="3")
    assert "No Stamina comes back" in await trauma.player("rest", length="minutes")


async def test_the_newest_card_can_always_move_the_fight_on(hero):
    await hero.other.makes("Ilse")
    await hero.gm("combat start", faces=[1, 20])
    blow = await hero.gm("damage", target="Brannoc", amount="9", faces=[11])
    await hero.gm("gm table", who_rolls="players")
    turn = await hero.other.press(blow, "Next turn")
    saved = await hero.player.press(turn, "Roll", [12])
    assert "Ilse's turn" in await hero.player.press(saved, "Next turn")
    assert "Next turn" in (await hero.gm("undo")).buttons


@pytest.mark.parametrize(
    ("later", "faces", "cause"),
    [
        ({"amount": "1", "nonlethal": True}, [], "9 damage from an ogre"),
        ({"amount": "1"}, [20], "9 damage from an ogre"),
        ({"amount": "2"}, [1], "2 damage from a slap"),
    ],
)
async def test_a_grave_names_the_blow_that_felled_them(hero, later, faces, cause):
    await hero.gm("damage", target="Brannoc", amount="9", source="an ogre", faces=[11])
    await hero.gm("damage", target="Brannoc", source="a slap", faces=faces, **later)
    if await hero.condition() == "dying":
        await hero.player("fortsave", d20=2)
    assert f"Felled by {cause}." in await hero.player("graveyard")


async def test_under_trauma_it_is_the_whole_incident(trauma):
    card = await trauma.gm("damage", target="Brannoc", amount="4; 4; 4", source="a bear", faces=[1, 1, 1])
    assert "Felled by 12 damage from a bear" in card


async def test_no_blow_is_blamed_after_an_override(hero):
    await hero.gm("gm override", character="Brannoc", condition="dying", hp=-9)
    card = await hero.player("fortsave", d20=1)
    assert "Brannoc is dead" in card and "Felled" not in card


async def test_the_chart_marks_a_line_that_does_not_start_from_where_they_stand(hero):
    await hero.gm("damage", target="Brannoc", amount="9", faces=[13])
    assert "from unhurt" in await hero.player("odds chart")
    stable = hero_at(-4, InjuryState.STABLE)
    amounts, curves = outcomes.death_curves(Settings(), stable)
    assert curves["Standard"][amounts.index(6)] == 1 and "Trauma (from unhurt)" in curves


async def test_the_odds_say_that_someone_is_flat_footed(trauma):
    await trauma.gm("gm trauma", stamina=True)
    assert "Stamina is taken to be spent" in await trauma.player("odds damage", target="Brannoc", amount="9")
    await trauma.other("character create", name="Ilse", fort=1)
    await trauma.gm("combat start", faces=[1, 20])
    card = await trauma.player("odds damage", target="Brannoc", amount="9")
    assert "flat-footed, so no Stamina is spent" in card and "taken to be spent" not in card


async def test_a_renamed_monsters_card_names_the_creature_used(game):
    assert "Troll" in await game.gm("npc add", monster="troll", name="Old Ugly")


async def test_undoing_a_downtime_lists_all_that_changed(game):
    for name in ("Brannoc", "Ilse", "Pike", "Wren"):
        await game.player.makes(name, gold="100")
        await game.player("craft start", character=name, item="dagger", quantity=9, bonus=5, take_ten=True)
    await game.gm("downtime", days=7)
    card = await game.gm("undo")
    assert f"<@{game.gm.id}>" in card and "It is day 1 again, not day 8" in card
    # Each has paid for one dagger's materials, at a third of 2 gp.
    assert card.text.count("💰 99 gp 3 sp 3 cp") == 4 and card.text.count("Dagger ×9 (0 / 2 days)") == 4
    assert re.search(r"taking back:[^<]*…and.* more", (await game.player("log")).text)


async def test_an_undo_after_forgetting_takes_back_what_it_says(hero):
    await hero.gm("downtime", days=7)
    await hero.gm("rest", length="night")
    await forget(hero.player)
    card = await hero.gm("undo")
    assert "After 1 day" in card and "It is day 8 again" in card
    assert "After 7 days" in await hero.gm("undo") and (await hero.state())["day"] == 1


async def test_the_log_of_someone_who_is_only_in_the_graveyard(hero):
    await hero.gm("npc add", monster="Ogre")
    for _ in range(8):
        await hero.gm("damage", target="Ogre", amount="1")
    await hero.gm("damage", target="Ogre", amount="40", faces=[2])
    await hero.gm("npc clear")
    assert "Ogre" in await hero.player.suggestions("log", "character")
    first, second = await hero.player.pages(await hero.player("log", character="ogre"))
    assert "takes 40" in first and "comes to the table" in second and "Brannoc" not in second


async def test_figures_stay_whole_and_waiting_saves_are_not_green(trauma):
    await trauma.gm("gm trauma", stamina=True)
    await trauma.other("character create", name="Ilse", fort=1, levels="5d10")
    order = await trauma.gm("combat start", faces=[20, 1])
    assert "Stamina\u00a02\u00a0/\u00a02" in order.raw and " · " not in order.raw
    await trauma.gm("combat end")
    waiting = await trauma.gm("damage", target="party", amount="3")
    assert waiting.embeds[0].colour.value == status.WAITING_COLOUR


def hero_at(points, condition):
    return tables.hero().with_health(damage=30 - points, condition=condition)
