"""The standard rule, and what every system or both hit point systems share."""

import pytest

from tests.support.moves import hit, hp


@pytest.fixture
async def standard(game):
    await game.gm("gm injury", system="standard")
    await game.player.makes(max_hp=5)
    return game


@pytest.mark.parametrize(
    ("amount", "condition"), [(4, "healthy"), (5, "disabled"), (6, "dying"), (14, "dying"), (15, "dead")]
)
async def test_standard_thresholds(standard, amount, condition):
    await hit(standard, amount)
    assert await standard.condition() == condition


async def test_standard_bleeding(standard):
    await hit(standard, 13)
    assert "d%" in await standard.player.refused("fortsave", d20=5)
    await standard.player("fortsave", faces=[10])
    assert (await standard.condition(), await hp(standard)) == ("stable", -8)
    await standard.gm("undo")
    await standard.player("fortsave", faces=[11])
    assert (await standard.condition(), await hp(standard)) == ("dying", -9)
    await standard.player("fortsave", faces=[100])
    assert await standard.condition() == "dead"


async def test_the_bot_rolls_the_d_percent_even_when_players_roll(standard):
    await standard.gm("gm table", who_rolls="players")
    await hit(standard, 6)
    await standard.gm("combat start", faces=[10, 3])
    assert await standard.condition() == "stable"


@pytest.mark.parametrize(
    ("amount", "options", "left"),
    [
        ("8", {}, 27),
        ("8; 8", {}, 24),
        ("8", {"ignore_dr": True}, 22),
        ("3+4 fire", {}, 26),
        *((f"8 {kind}", {}, 22) for kind in ("acid", "cold", "electricity", "fire", "sonic", "force")),
        ("8 slashing", {}, 27),
        ("15", {"half": "Brannoc"}, 28),
        ("0", {"ignore_dr": True}, 30),
    ],
)
async def test_damage_reduction_comes_off_each_hit(game, amount, options, left):
    await game.player.makes(defenses="DR 5/-")
    await hit(game, amount, **options)
    assert await hp(game) == left


async def test_a_rolled_hit_is_at_least_1(hero):
    await hit(hero, "1d3-2", 1)
    assert await hp(hero) == 4


async def test_armor_dr_is_half_the_bonus_rounded_down(game):
    await game.player.makes(defenses="DR 1/-", armor=5)
    await hit(game, 10)
    assert await hp(game) == 21
    await game.gm("gm injury", armor_dr=True)
    await hit(game, 10)
    assert await hp(game) == 14


async def test_one_roll_serves_every_target_once(game):
    for name in ("Ana", "Bo"):
        await game.player.makes(name)
    await hit(game, "2d6 fire", 5, 4, target="party, ana, Bo", half="bo")
    assert (await hp(game, "Ana"), await hp(game, "Bo")) == (21, 26)
    assert "target does not" in await game.gm.refused("damage", target="Ana", amount="4", half="Bo")


async def test_temporary_hp_go_first_do_not_stack_and_heal_nobody(hero):
    for amount in ("8", "5"):
        await hero.player("heal", target="Brannoc", amount=amount, temporary=True)
    await hit(hero, 3)
    assert (await hp(hero), (await hero.sheet())["Temporary hp"]) == (5, "5")
    await hero.player("heal", target="Brannoc", amount="100")
    assert (await hp(hero), (await hero.sheet())["Temporary hp"]) == (30, "5")


async def test_temporary_hp_do_not_lower_the_dc_and_a_hit_they_absorb_calls_for_no_save(hero):
    await hero.player("heal", target="Brannoc", amount="4", temporary=True)
    assert "DC 19" in await hit(hero, 9, 18)
    await hero.player("heal", target="Brannoc", amount="4", temporary=True)
    assert "DC" not in await hit(hero, 4)


async def test_nonlethal_damage(hero):
    await hit(hero, 5, nonlethal=True)
    assert (await hero.condition(), await hp(hero)) == ("staggered", 5)
    assert "= 10" in await hero.player("roll", dice="d20", character="Brannoc", faces=[10])
    await hit(hero, 4, nonlethal=True)
    assert await hero.condition() == "unconscious"
    await hero.gm("heal", target="Brannoc", amount="3")
    assert (await hero.condition(), (await hero.sheet())["Nonlethal"]) == ("healthy", "6")
    await hero.player("rest", length="night")
    assert "Nonlethal" not in await hero.sheet()


async def test_the_unliving_ignore_nonlethal_damage_and_are_destroyed_at_0(game):
    await game.gm.makes("Bones", max_hp=6, npc=True, unliving=True)
    assert "ignores nonlethal" in await hit(game, 50, target="Bones", nonlethal=True)
    assert (await hit(game, 6, target="Bones")).titles[-1] == "💀 Bones is destroyed"


async def test_without_npc_saves_only_npcs_die_at_0(hero):
    await hero.gm("gm injury", npc_saves=False)
    await hero.gm.makes("Thug", max_hp=5, npc=True)
    await hit(hero, 5, 20, target="Thug, Brannoc")
    assert (await hero.condition("Thug"), await hero.condition()) == ("dead", "disabled")


@pytest.mark.parametrize(("length", "healed"), [("minutes", 0), ("night", 4), ("day", 8)])
async def test_rest_heals_by_level(hero, length, healed):
    await hero.gm("character edit", character="Brannoc", levels="4")
    await hero.gm("rest", length=length)
    assert await hp(hero) == 5 + healed


async def test_no_time_passes_while_someone_is_dying(hero):
    await hit(hero, 9, 11)
    assert "Brannoc dying" in await hero.gm.refused("rest", length="night")
    assert "Brannoc dying" in await hero.gm.refused("downtime", days=1)


async def test_only_a_gm_helps_the_dead(hero):
    await hit(hero, 9, 1)
    assert "dead" in await hero.gm.refused("heal", target="Brannoc", amount="100")
    await hero.player.refused("gm override", character="Brannoc", hp=10)
    assert "revives" in await hero.gm("gm override", character="Brannoc", condition="healthy", hp=10)
    assert (await hero.condition(), await hp(hero)) == ("healthy", 10)


async def test_first_aid_is_dc_15_with_no_naturals(hero):
    await hero.other.makes("Ilse", skills="Heal +14")
    await hit(hero, 9, 11)
    await hero.other("stabilize", target="Brannoc", faces=[1])
    assert (await hero.condition(), await hp(hero)) == ("stable", -4)


async def test_failed_first_aid_costs_a_round_outside_a_fight(hero):
    await hero.other.makes("Ilse")
    await hit(hero, 9, 11)
    card = await hero.other("stabilize", target="Brannoc", bonus=-6, d20=20, faces=[12])
    assert "(entered)" in card and "Dying save DC 20" in card and "Next: Dying save DC 21" in card


async def test_failed_first_aid_costs_nothing_more_in_a_fight(hero):
    await hero.other.makes("Ilse")
    await hero.gm("combat start", faces=[5, 15])
    await hit(hero, 9, 11)
    assert "Next: Dying save DC 20" in await hero.other("stabilize", target="Brannoc", faces=[14])


async def test_healing_that_went_on_nonlethal_damage_was_needed(game):
    await game.player.makes()
    await hit(game, 5, nonlethal=True)
    assert "healed for 8 (5 needed)" in await game.player("heal", target="Brannoc", amount="8")


async def test_the_unliving_set_to_0_hp_are_destroyed(game):
    await game.gm.makes("Bones", npc=True, unliving=True)
    assert "is destroyed" in await game.gm("gm override", character="Bones", hp=0)
