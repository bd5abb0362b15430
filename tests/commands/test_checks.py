"""/check, secret rolls, and a manoeuvre against an NPC."""

import pytest

from tests.support.harness import Card


@pytest.fixture
async def party(game):
    await game.player(
        "character build",
        name="Brannoc",
        levels="fighter 4",
        abilities="14 12 10 10 10 10",
        skills="Swim 4, Climb 4, Craft (bowmaking) 3",
        gear="full plate",
    )
    await game.other.makes("Pike")
    return game


async def test_a_check_counts_armour_and_has_no_naturals(party):
    card = await party.player("check", what="swim", dc=15, faces=[20])
    assert card.titles == ["❌ Brannoc fails at Swim"]
    assert "Brannoc: Swim DC 15" in card and "20 − 6 = 14, fails" in card
    assert "1 (entered) + 4 = 5, succeeds" in await party.player("check", what="STR", dc=5, modifier=2, d20=1)
    card = await party.player("check", what="craft", take=20)
    assert "Craft (bowmaking)" in card and "takes 20 + 3 = 23" in card
    assert "trained only" in await party.player.refused("check", what="Tumble")
    assert "Spot" in await party.player.refused("check", what="Sopt")
    assert "modifier" in await party.player.refused("check", what="Spot +9")
    assert "not yours" in await party.player.refused("check", what="Spot", target="Pike")
    assert next(iter((await party.player.suggestions("check", "what")).items())) == ("Climb +0", "Climb")


async def test_an_unknown_total_is_asked_for_once(party):
    form = await party.other.actor.slash(party.channel, "check", what="Spot", dc=12)
    assert "7 + 5 = 12, succeeds" in await party.other.fill_in(form, [7], total="+5")
    assert "3 + 5 = 8" in await party.other("check", what="Spot", faces=[3])
    form = await party.other.actor.slash(party.channel, "check", what="Dex")
    assert "7 − 1 = 6" in await party.other.fill_in(form, [7], total="−1")
    await party.other("character edit", character="Pike", abilities="Dex 14")
    assert "7 + 2 = 9" in await party.other("check", what="Dex", faces=[7])


async def test_players_who_roll_get_a_button_that_works_once(party):
    await party.gm("gm table", who_rolls="players")
    card = await party.gm("check", what="Listen", target="party", dc=10, modifier=-2)
    assert set(card.pinged) == {party.player.id, party.other.id}
    assert (await party.other.press(card, "Roll: Brannoc")).refused
    assert "12 − 2 = 10, succeeds" in await party.player.press(card, "Roll: Brannoc", [12])
    assert "stale" in await party.player.press(card, "Roll: Brannoc")


async def test_a_secret_result_is_for_the_roller_and_the_gms(party):
    for command, options in (("check", {"what": "Spot"}), ("roll", {"dice": "1d20"})):
        own = await party.player(command, secret=True, faces=[17], **options)
        public = Card(own.result, own.result.response)
        assert own.private and "17" in own and not public.private and "= 17" not in public
        shown = await party.gm.press(public, "Show me")
        assert shown.private and "= 17" in shown and ("Brannoc: Spot" in shown) is (command == "check")
        assert (await party.other.press(public, "Show me")).refused
    assert "= 17" not in await party.other("log")


async def test_a_gms_secret_check_leaves_no_trace(party):
    await party.gm("npc add", monster="Ogre")
    before = party.rows()
    card = await party.gm("check", what="Spot", target="party", secret=True, faces=[17])
    assert card.private and "17 + 0 = 17" in card and "Pike: has no total for Spot" in card
    assert party.rows() == before


async def test_an_npcs_figures_stay_hidden_in_checks_and_manoeuvres(party):
    await party.gm("npc add", monster="Ogre")
    card = await party.gm("check", what="Spot", target="Ogre", faces=[13])
    assert card.private and "13 + 2 = 15" in card
    card = await party.player("use", what="Bull rush", target="Ogre", faces=[4, 13])
    assert "4 + 2 = 6, loses" in card and "Ogre: Ability check · wins" in card and "13" not in card
    assert card.titles == ["▫️ Brannoc's Bull rush fails against Ogre"]
    log = await party.player("log")
    assert "13 +" not in log
