"""Items with a splash, a tradition, a shared use, or a limit by the week."""

import pytest


async def having(game, gear, levels="cleric 5"):
    await game.player("character build", name="Ana", levels=levels, abilities="10 10 10 16 16 10", gear=gear, max_hp=90)
    await game.gm("npc add", monster="Ogre")
    await game.gm("npc add", monster="Ghoul")
    return game.player


async def lost(game, name):
    left, most = map(int, (await game.sheet(name))["Hit points"].split(" / "))
    return most - left


@pytest.mark.parametrize(
    ("item", "targets", "faces", "ogre", "ghoul"),
    [
        ("acid", "Ogre, Ghoul", [15, 4], 4, 1),
        ("acid", "Ghoul, Ogre", [15, 4], 1, 4),
        ("holy water", "Ghoul, Ogre", [15, 2, 3], 0, 5),
    ],
)
async def test_all_but_the_first_named_are_splashed(game, item, targets, faces, ogre, ghoul):
    player = await having(game, item)
    await player("use", what=item, target=targets, faces=faces)
    assert (await lost(game, "Ogre"), await lost(game, "Ghoul")) == (ogre, ghoul)


async def test_a_cleric_cannot_read_a_wizards_scroll(game):
    player = await having(game, "arcane scroll of bull's strength, divine scroll of bull's strength")
    assert "is arcane" in await player.refused("use", what="Scroll of bull's strength (arcane)", target="Ana")
    assert "Bull's strength" in await player("use", what="Scroll of bull's strength (divine)", target="Ana")


async def test_a_weekly_power_is_back_on_the_eighth_day(game):
    player = await having(game, "banded mail of luck")
    await player("use", what="banded mail")
    for _ in range(7):
        assert "left this week" in await player.refused("use", what="banded mail")
        await game.gm("rest", length="day")
    await player("use", what="banded mail")


async def test_a_bead_has_one_use_for_all_its_spells(game):
    player = await having(game, "strand of prayer beads")
    beads = "Strand of Prayer Beads (standard): "
    await game.gm("damage", target="Ana", amount="20")
    await player("use", what=f"{beads}Healing (wounds)", target="Ana", faces=[1, 2, 3])
    assert await lost(game, "Ana") == 20 - (6 + 5)
    assert "no use" in await player.refused("use", what=f"{beads}Healing (disease)", target="Ana")
    assert "+4 caster level" in await player("use", what=f"{beads}Karma")


async def test_a_ring_of_regeneration_heals_by_the_hour(game):
    player = await having(game, "ring of regeneration")
    await game.gm("damage", target="Ana", amount="60")
    card = await player("use", what="ring of regeneration", choice="8 hours")
    assert await lost(game, "Ana") == 60 - 8 * 5 and "that the time has passed" in card
