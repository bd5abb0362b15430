"""Gizzards, attached creatures, stumps and spell-like abilities. The figures are the SRD's."""

import pytest

from bot.srd import monsters, powers


@pytest.fixture
async def table(game):
    """Ana has grapple +9, and +9 with a dagger for 1d4+3."""
    build = {"levels": "fighter 6", "abilities": "16 12 14 10 10 10", "gear": "dagger", "max_hp": 200}
    await game.player("character build", name="Ana", **build)
    return game


async def meet(game, monster):
    await game.gm("npc add", monster=monster, name="Foe")


async def swallowed(game):
    await meet(game, "tyrannosaurus")
    await game.gm("attack", character="Foe", target="Ana", d20="19", faces=[1, 1, 1, 10, 10])
    await game.gm("use", character="Foe", what="Swallow whole", faces=[10, 10, 1, 1, 1])


async def test_the_swallowed_attack_the_gizzards_ac(table):
    """It is 12, where the hide's is 14. Ana has -4 for the grapple."""
    await swallowed(table)
    assert "Miss" in await table.player("attack", target="Foe", d20="6")
    assert "7 damage" in await table.player("attack", target="Foe", d20="7", faces=[4])


async def test_25_points_of_cutting_open_a_way_out_and_blunt_blows_do_not_count(table):
    await swallowed(table)

    async def strike(line):
        return await table.player("attack", target="Foe", weapon=line, d20="15", faces=[1])

    assert "way out" not in await strike("Light mace +9 (1d4+30)")
    assert "way out" not in await strike("Dagger +9 (1d4+11)")
    assert "way out" not in await strike("Dagger +9 (1d4+11)")
    card = await strike("Dagger +9 (1d4)")
    assert "cuts a way out" in card and "Swallowed ends on Ana" in card
    assert "Miss" in await table.player("attack", target="Foe", weapon="Dagger +0 (1d4)", d20="13")


def test_whatever_swallows_has_a_gizzard():
    for row in monsters.index().rows:
        own = powers.of(row["name"], monsters.figures_of(row)["size"])
        assert any("@swallow" in each.does for each in own) == any(each.when == "gizzard" for each in own)


@pytest.mark.parametrize(("monster", "faces"), [("stirge", []), ("weasel", [1]), ("dire weasel", [1])])
async def test_only_a_pin_gets_off_what_is_attached(table, monster, faces):
    await meet(table, monster)
    await table.gm("attack", character="Foe", target="Ana", d20="19", faces=faces)
    assert "takes a pin" in await table.player.refused("use", what="Escape")
    assert "pulled off" in await table.player("use", what="Pin", d20="20", faces=[1])
    assert "Effects" not in await table.sheet("Ana") and "Effects" not in await table.sheet("Foe")


async def test_escaping_another_hold_leaves_the_stirge_on(table):
    await meet(table, "stirge")
    await table.gm("npc add", monster="ogre")
    await table.gm("attack", character="Foe", target="Ana", d20="19")
    await table.gm("use", character="Ogre", what="Grapple", target="Ana", d20="20", faces=[1, 1])
    await table.player("use", what="Escape", d20="20", faces=[1])
    assert "Effects" not in await table.sheet("Ogre") and "Attached" in (await table.sheet("Foe"))["Effects"]


async def test_a_seared_stump_keeps_no_time(table):
    await meet(table, "five-headed hydra")
    for _ in range(2):
        card = await table.gm("use", character="Foe", what="Lose a head, seared")
        assert "Seared stump" in card and "minutes" not in card and "not over" not in card
    assert "minutes" not in (await table.sheet("Foe"))["Effects"]
    assert (await table.gm("attack", character="Foe", target="Ana", d20="1, 1, 1")).text.count("Miss") == 3


@pytest.mark.parametrize(
    ("monster", "power", "said"),
    [
        ("erinyes", "entangle", "hits with its rope"),
        ("lion", "Pounce", "charges"),
        ("babau", "Protective slime", "is hit"),
    ],
)
async def test_a_power_that_comes_by_itself_says_when(table, monster, power, said):
    await meet(table, monster)
    assert f"when Foe {said}" in await table.gm.refused("use", character="Foe", what=power, target="Ana")


async def test_a_pearl_takes_the_name_of_a_spell_cast_from_an_open_slot(game):
    await game.player(
        "character build", name="Wiz", levels="wizard 3", abilities="10 10 10 16 10 10", gear="pearl of power (1st)"
    )
    await game.player("cast", spell="Shield")
    assert "wizard slot of level 1" in await game.player.refused("use", what="pearl of power", choice="web")
    await game.player("use", what="pearl of power", choice="shield")
    assert not (await game.state())["characters"][0]["magic"].get("spent")


@pytest.mark.parametrize(
    ("monster", "spell"), [("belker", "Gaseous form"), ("duergar", "Enlarge person"), ("imp", "Invisibility")]
)
async def test_an_ability_for_itself_alone_needs_no_target_and_reaches_nobody_else(table, monster, spell):
    await meet(table, monster)
    await table.gm.refused("cast", character="Foe", spell=spell, target="Ana")
    assert f"Foe gains {spell}" in await table.gm("cast", character="Foe", spell=spell)


async def test_a_weekly_ability_is_not_back_the_next_day(table):
    await meet(table, "imp")
    await table.gm("cast", character="Foe", spell="Commune")
    await table.gm("rest", character="Foe", length="night")
    assert "this week" in await table.gm.refused("cast", character="Foe", spell="Commune")


async def test_a_check_says_when_the_srd_gives_a_monster_no_skills(table):
    await meet(table, "adult red dragon")
    await table.gm("npc add", monster="ogre")
    assert "no ranks are counted" in await table.gm("check", what="Bluff", target="Foe", faces=[10])
    # 22 Hit Dice allow 25 ranks, and Wis 19 adds 4.
    spot = await table.gm("check", what="Spot", target="Foe", faces=[10], secret=True)
    assert "10 + 29 = 39" in spot and "no ranks" not in spot
    assert "no ranks" not in await table.gm("check", what="Swim", target="Ogre", faces=[10])


async def test_cover_is_named_though_the_ac_is_hidden(table):
    await meet(table, "ogre")
    assert "Cover" in await table.player("attack", target="Foe", tactics="cover", d20="2")


async def test_a_minotaur_is_immune_to_maze(table):
    await meet(table, "minotaur")
    card = await table.gm("cast", character="Ana", spell="Maze", target="Foe", caster_level=15, dc=20)
    assert "immune" in card and "Effects" not in await table.sheet("Foe")


async def test_inspire_competence_is_told_in_minutes(table):
    await table.other("character build", name="Bo", levels="bard 3", abilities="10 10 10 10 10 14")
    assert "(2 minutes)" in await table.other("use", what="Inspire competence", target="Ana", choice="Climb")


async def test_a_spell_like_ability_needs_no_costly_component(table):
    await meet(table, "astral deva")
    assert "costs no gold" in await table.gm("cast", character="Foe", spell="Continual flame")


@pytest.mark.parametrize(("monster", "caught"), [("minotaur", False), ("ogre", True)])
async def test_a_minotaur_is_never_caught_flat_footed(table, monster, caught):
    await meet(table, monster)
    await table.gm("combat start", faces=[20, 1])
    assert ("Against Foe · flat-footed" in await table.player("attack", target="Foe", d20="2")) is caught
