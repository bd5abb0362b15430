"""Death by Fortitude save. Brannoc has Fort +6 and 5 hp, so a hit of 9 is DC 19."""

import pytest

from tests.support.moves import hit, open_form

# The faces that leave him dead, dying, stable and disabled, worked out by hand from DC 19, 14 and 9.
FACES = {
    0: {"dead": range(1, 9), "dying": range(9, 13), "stable": range(13, 18), "disabled": range(18, 21)},
    5: {"dead": range(1, 4), "dying": range(4, 8), "stable": range(8, 13), "disabled": range(13, 21)},
    10: {"dying": range(1, 3), "stable": range(3, 8), "disabled": range(8, 21)},
}


@pytest.mark.parametrize("relief", FACES)
async def test_every_face_at_every_relief(hero, relief):
    await hero.gm("gm injury", dc_relief=relief)
    expected = {face: condition for condition, faces in FACES[relief].items() for face in faces}
    for face in range(1, 21):
        assert f"DC {19 - relief}" in await hit(hero, 9, face)
        assert await hero.condition() == expected[face], face
        assert (await hero.sheet())["Hit points"] == "-4 / 30"
        await hero.gm("undo")


async def test_one_card_tells_the_whole_story(hero):
    card = await hit(hero, "2d6+4", 3, 2, 11, source="an ogre")
    assert card.titles == ["🔴 Brannoc is dying"] and not card.private
    for part in ("(3, 2) = 9", "9 damage from an ogre", "DC 19 (10 + 9 damage)", "11 + 6 = 17, fails by 2", "-4 / 30"):
        assert part in card
    assert "Next: Dying save DC 20" in card


async def test_only_the_first_save_says_how_deadly_it_is(hero):
    assert "dc_relief" in await hit(hero, 9, 20)
    assert "dc_relief" not in await hit(hero, 1, 20)


@pytest.mark.parametrize(
    ("face", "condition"), [(20, "stable"), (14, "stable"), (13, "dying"), (10, "dying"), (9, "dead")]
)
async def test_the_dying_save_is_one_harder(hero, face, condition):
    await hit(hero, 9, 11)
    assert "DC 20" in await hero.player("fortsave", faces=[face])
    assert await hero.condition() == condition


async def test_a_death_has_its_own_card_and_outlasts_a_restart(hero):
    await hit(hero, 9, 11)
    await hero.player("fortsave", faces=[12])
    card = await hero.player("fortsave", faces=[2])
    assert "DC 21" in card and card.titles[-1] == "💀 Brannoc is dead"
    await hero.restart()
    assert await hero.condition() == "dead"
    assert "2 + 6 = 8" in await hero.stranger("graveyard")


async def test_a_natural_20_short_of_the_dc_is_a_plain_success(hero):
    assert "natural 20" in await hit(hero, 50, 20)
    assert await hero.condition() == "stable"


async def test_a_natural_1_past_the_dc_is_a_plain_failure(hero):
    await hero.gm("character edit", character="Brannoc", fort=40)
    assert "natural 1" in await hit(hero, 9, 1)
    assert await hero.condition() == "dying"


async def test_exactly_0_calls_for_a_save_and_1_does_not(hero):
    assert "DC" not in await hit(hero, 4)
    assert "DC 11" in await hit(hero, 1, 20)


async def test_a_hit_reduced_to_0_calls_for_no_save(hero):
    await hit(hero, 9, 18)
    await hero.gm("character edit", character="Brannoc", defenses="DR 5/-")
    assert "no damage" in await hit(hero, 5)
    assert (await hero.sheet())["Hit points"] == "-4 / 30"


async def test_the_dc_counts_the_whole_hit_after_dr(hero):
    await hero.gm("character edit", character="Brannoc", defenses="DR 3/-")
    assert "DC 19" in await hit(hero, 12, 18)


async def test_hits_stop_at_the_first_save_and_the_rest_wait_on_a_button(hero):
    card = await hit(hero, "3; 6; 4; 2", 18)
    assert "DC 16" in card and "2 hits unused: 4; 2" in card
    assert (await hero.sheet())["Hit points"] == "-4 / 30"
    assert "DC 14" in await hero.gm.press(card, "Land unused hits on Brannoc", [20])
    assert (await hero.gm.press(card, "Land unused hits on Brannoc")).refused
    assert (await hero.sheet())["Hit points"] == "-8 / 30"


async def test_unused_hits_can_go_to_another_target(hero):
    await hero.other.makes("Ilse")
    card = await hit(hero, "9; 7", 1)
    form = await open_form(hero.gm, card, "Choose another target")
    await hero.gm.fill_in(form, target="ilse")
    assert (await hero.sheet("Ilse"))["Hit points"] == "23 / 30"


async def test_a_new_save_never_improves_anyone(hero):
    await hit(hero, 9, 13)
    await hit(hero, 1, 20)
    assert await hero.condition() == "stable"


@pytest.mark.parametrize(("second", "next_dc"), [(2, 20), (14, 25)])
async def test_the_dying_go_on_from_the_higher_dc(hero, second, next_dc):
    await hit(hero, 9, 11)
    card = await hit(hero, second, 20)
    assert "still dying" in card and f"Dying save DC {next_dc}" in card


async def test_straining_is_a_hit_of_1_past_dr_and_temporary_hp(hero):
    assert "disabled" in await hero.player.refused("strain")
    await hit(hero, 9, 18)
    await hero.gm("character edit", character="Brannoc", defenses="DR 5/-")
    await hero.gm("heal", target="Brannoc", amount="5", temporary=True)
    assert "DC 11" in await hero.player("strain", faces=[5])
    sheet = await hero.sheet()
    assert (sheet["Hit points"], sheet["Temporary hp"], await hero.condition()) == ("-5 / 30", "5", "stable")


@pytest.mark.parametrize(("amount", "condition"), [(1, "stable"), (4, "disabled"), (5, "healthy")])
async def test_healing_counts_up_from_the_negative_total(hero, amount, condition):
    await hit(hero, 9, 11)
    await hero.gm("heal", target="Brannoc", amount=str(amount))
    assert (await hero.condition(), (await hero.sheet())["Hit points"]) == (condition, f"{amount - 4} / 30")


async def test_without_negative_hp_they_stop_at_0(hero):
    await hero.gm("gm injury", negative_hp=False)
    assert "DC 19" in await hit(hero, 9, 11)
    assert (await hero.sheet())["Hit points"] == "0 / 30"
    await hero.gm("heal", target="Brannoc", amount="1")
    assert await hero.condition() == "healthy"


async def test_the_stable_wake_disabled_after_a_night(hero):
    await hit(hero, 9, 13)
    await hero.player("rest", length="night")
    assert (await hero.condition(), (await hero.sheet())["Hit points"]) == ("disabled", "-3 / 30")
