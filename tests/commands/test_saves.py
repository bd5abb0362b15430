"""Reflex and Will, saves for half, and poison."""

import pytest

from tests.support.harness import Card
from tests.support.moves import hit_points


@pytest.fixture
async def party(game):
    await game.player.makes(ref=3, will=-1, levels="fighter 4", abilities="Str 16, Dex 12, Con 14")
    await game.other.makes("Pike", ref=7, will=2, defenses="evasion")
    return game


async def test_a_plain_save(party):
    assert "Reflex save\n🎲 11 + 3 = 14" in await party.player("save", kind="reflex", faces=[11])
    card = await party.player("save", kind="will", dc=12, modifier=2, d20=11)
    assert "✅ Brannoc: Will save DC 12" in card and "11 (entered) + 1 = 12, succeeds" in card
    assert "fails on a natural 1" in await party.player("save", kind="fortitude", dc=2, faces=[1])


async def test_an_unknown_save_is_refused_by_its_option(hero):
    assert "Set will" in await hero.player.refused("save", kind="will")
    assert "Set ref" in await hero.gm.refused("damage", target="Brannoc", amount="4", save="Reflex 12")
    assert "banana" in await hero.gm.refused("damage", target="Brannoc", amount="4", save="banana 12")


async def test_players_roll_their_own_and_may_call_for_an_npcs_with_a_dc(party):
    await party.gm("npc add", monster="Ogre")
    await party.player.refused("save", kind="will", target="Pike", dc=10)
    assert "dc" in await party.player.refused("save", kind="will", target="Ogre")
    await party.player.refused("save", kind="will", target="Ogre", dc=12, d20=1)
    await party.stranger.refused("save", kind="will", target="Ogre", dc=12)
    card = await party.player("save", kind="will", target="Ogre", dc=12, faces=[11])
    assert "✅ Ogre: Will save DC 12 · succeeds" in card and "11" not in card
    rolled = await party.gm("save", kind="will", target="Ogre", faces=[11])
    assert rolled.private and "11 + 1 = 12" in rolled
    assert "11 + 1" not in await party.player("log")


async def test_a_gms_call_waits_for_players_who_roll(party):
    await party.gm("gm table", who_rolls="players")
    card = await party.gm("save", kind="will", target="party", dc=15)
    assert f"<@{party.player.id}>" in card.content
    assert "A save is waiting" in await party.player.refused("save", kind="reflex")
    assert "16 (entered) − 1 = 15, succeeds" in await party.player("save", kind="will", d20=16)
    assert "❌ Pike" in await party.other.press(card, "Roll: Pike", [12])


@pytest.mark.parametrize(("faces", "left"), [((14, 10), [20, 30]), ((13, 9), [9, 9])])
async def test_one_roll_of_damage_and_a_save_each(party, faces, left):
    await party.gm("damage", target="party", amount="2d6+10 fire", save="Reflex 17", faces=[5, 6, *faces])
    assert await hit_points(party, "Brannoc", "Pike") == left


async def test_evasion_is_for_reflex_only_and_not_for_the_helpless(party):
    await party.gm("damage", target="Pike", amount="10", save="will 5", faces=[10])
    await party.gm("damage", target="Pike", amount="26", nonlethal=True)
    await party.gm("damage", target="Pike", amount="10", save="ref 5", faces=[10])
    assert await hit_points(party, "Pike") == [20]


async def test_improved_evasion_and_saves_made_away_from_the_bot(party):
    await party.player("character edit", character="Brannoc", defenses="improved evasion")
    await party.gm("damage", target="party", amount="11", half="Pike")
    assert await hit_points(party, "Brannoc", "Pike") == [25, 30]


async def test_damage_waits_for_its_save_and_then_calls_for_the_next(party):
    await party.gm("gm table", who_rolls="players")
    card = await party.gm("damage", target="Brannoc", amount="64 fire", save="Reflex 17")
    assert await hit_points(party, "Brannoc") == [30]
    await party.restart()
    second = await party.player.press(card, "Roll", [14])
    assert "takes 32 damage" in second and "DC 42" in second
    assert (await party.player.press(card, "Roll")).refused
    assert "stable" in await party.player.press(second, "Roll", [20])
    for _ in range(2):
        await party.gm("undo")
    assert await hit_points(party, "Brannoc") == [30] and "Reflex DC 17" in await party.player("character show")


async def test_under_trauma_the_staggered_have_4_less_and_stamina_buys_no_reflex_save(trauma):
    await trauma.gm("gm trauma", stamina=True)
    await trauma.gm("gm table", who_rolls="players")
    await trauma.player("character edit", character="Brannoc", ref=3, armor=5)  # Too heavy for evasion.
    await trauma.gm("gm override", character="Brannoc", condition="staggered")
    card = await trauma.gm("damage", target="Brannoc", amount="10", save="Reflex 15")
    assert list(card.buttons) == ["Roll"]
    assert "only Trauma checks" in await trauma.player.refused("fortsave", spend=1)
    saved = await trauma.player.press(card, "Roll", [16])
    assert "16 + 3 − 4 = 15, succeeds" in saved and "Spend Stamina" in saved.buttons


async def test_poison_outside_a_fight_brings_its_second_save_by_button(party):
    card = await party.gm("poison", target="Brannoc", poison="DC 14, 1d6 Con/2d6 Con", faces=[8])
    assert "✅ Brannoc: Fortitude save DC 14" in card
    assert (await party.other.press(card, "Second poison save")).refused
    second = await party.player.press(card, "Second poison save", [7, 1, 3])
    assert "takes 4 Con damage (Con is now 10)" in second
    sheet = await party.sheet()
    assert (sheet["Hit points"][:7], sheet["Fortitude"]) == ("22 / 22", "+4 (Con -2)")
    assert (await party.player.press(card, "Second poison save")).refused


async def test_in_a_fight_the_second_save_comes_ten_rounds_later(party):
    await party.gm("combat start", without="Pike", faces=[10])
    await party.gm("poison", target="Brannoc", poison="medium spider venom", faces=[20])
    await party.player.refused("fortsave")
    for _ in range(9):
        await party.gm("combat next")
    assert "takes 3 Str damage" in await party.gm("combat next", faces=[2, 3])


@pytest.mark.parametrize(("command", "options"), [("rest", {"length": "minutes"}), ("downtime", {"days": 1})])
async def test_time_brings_the_second_save_and_waits_for_it(party, command, options):
    await party.gm("poison", target="Brannoc", poison="Nitharit", dc=11, faces=[20])
    await party.gm("gm table", who_rolls="players")
    card = await party.gm(command, **options)
    assert "Not done yet" in card and "DC 11" in card
    await party.player.press(card, "Roll", [20])
    assert "Not done yet" not in await party.gm(command, **options)


async def test_a_dose_outlasts_the_end_of_a_fight_and_can_be_cured(party):
    await party.gm("combat start", faces=[10, 5])
    await party.gm("poison", target="Brannoc", poison="Arsenic", faces=[20])
    assert "Second poison save: Brannoc" in (await party.gm("combat end")).buttons
    await party.gm("effect remove", target="Brannoc", name="Arsenic")
    await party.gm("rest", length="night")


async def test_a_poison_that_puts_to_sleep_lasts_its_rolled_hours(party):
    card = await party.gm("poison", target="Brannoc", poison="oil of taggit", faces=[1])
    assert "Unconscious (2 hours)" in await party.player.press(card, "Second poison save", [1, 2])
    assert await party.condition() == "unconscious"
    await party.gm("rest", length="night")
    assert await party.condition() == "healthy"


async def test_poison_needs_the_score_and_passes_over_the_immune(party):
    assert "Set abilities" in await party.gm.refused("poison", target="Pike", poison="arsenic")
    await party.gm("npc add", monster="Mummy")
    assert "unharmed by poison" in await party.player("poison", target="Mummy", poison="wyvern")
    assert "arsenik" in await party.gm.refused("poison", target="Brannoc", poison="arsenik")


async def test_hours_asleep_from_a_second_save_do_not_cost_a_whole_downtime(party):
    await party.gm("poison", target="Brannoc", poison="oil of taggit", faces=[20])
    await party.gm("downtime", days=3, faces=[1, 2])
    assert (await party.sheet())["Days saved"] == "3"


@pytest.mark.parametrize(("hidden", "options"), [(False, {}), (True, {}), (True, {"dc": 15})])
async def test_the_gm_is_told_privately_of_a_save_that_the_public_card_withholds(party, hidden, options):
    await party.gm("npc add", monster="Ogre", hidden=hidden)  # Fort +6 in the SRD.
    aside = await party.gm("save", kind="fortitude", target="Brannoc, Ogre", faces=[3, 11], **options)
    assert aside.private and "Ogre" in aside and "11 + 6 = 17" in aside and "Brannoc" not in aside
    public = Card(aside.result, aside.result.response)
    assert not public.private and "3 + 6 = 9" in public and "17" not in public and ("Ogre" in public) != hidden


async def test_a_save_whose_result_is_told_has_no_second_card(party):
    await party.gm("npc add", monster="Ogre")
    for member in (party.gm, party.player):
        card = await member("save", kind="fortitude", target="Brannoc, Ogre", dc=15, faces=[3, 11])
        assert not card.private and not card.result.followups
    alone = await party.gm("save", kind="fortitude", target="Ogre", faces=[11])
    assert alone.private and "= 17" in alone and not alone.result.followups


@pytest.mark.parametrize(
    ("time", "faces", "rounds", "said"),
    [
        ("1d3 days", [1], 24 * 60 * 10, "Paralyzed"),
        ("1d3 days", [3], 3 * 24 * 60 * 10, "3 days"),
        ("1 week", [], 7 * 24 * 60 * 10, "1 week"),
        ("48 hours", [], 48 * 60 * 10, "48 hours"),
    ],
)
@pytest.mark.parametrize("target", ["Pike", "Ogre"])
async def test_a_poisons_condition_is_timed_however_long_it_lasts(party, target, time, faces, rounds, said):
    await party.gm("npc add", monster="Ogre")
    assert said in await party.gm("poison", target=target, poison=f"DC 14, paralysis {time}/none", faces=[1, *faces])
    [effect] = next(each for each in (await party.state())["characters"] if each["name"] == target)["effects"]
    assert effect.get("rounds") == rounds
