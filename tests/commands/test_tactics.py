"""`power`, `tactics`, `overrule` and traps, through /attack and /odds attack."""

import pytest

from tests.support.moves import hp


@pytest.fixture
async def duel(game):
    await game.player.makes(ac="15/11/14", levels="fighter 6", abilities="Str 16", feats="Power Attack, Cleave")
    await game.player("weapon add", line="Longsword +8 (1d1+2)")
    await game.gm("character create", name="Dummy", npc=True, fort=5, max_hp=100, ac="18/11/16")
    return game


async def test_the_card_says_what_each_tactic_added(duel):
    card = await duel.player("attack", target="Dummy", power=5, tactics="Charge", d20="20, 19", faces=(1, 1))
    assert "Power Attack: −5 attack, +5 damage" in card and "Charge: +2 attack, −2 AC" in card
    assert await hp(duel, "Dummy") == 84
    assert "charge, flanking" in str(await duel.player.suggestions("attack", "tactics", "charge, fl"))


async def test_an_npcs_tactics_are_named_without_figures(duel):
    card = await duel.gm("attack", character="Dummy", target="Brannoc", weapon="Club +1 (1d6)", power=4, faces=(2,))
    assert "Power Attack" in card and "−4" not in card


async def test_a_cleave_has_a_button(duel):
    await duel.gm("character create", name="Bones", npc=True, fort=0, max_hp=1, ac="10", unliving=True)
    card = await duel.player("attack", target="Bones", d20="15", faces=(1,))
    assert "may cleave" in card
    assert "Cleave: Hit" in await duel.player.press(card, "Attack Dummy", faces=(15, 1))


async def test_only_a_gm_overrules_or_springs_a_trap(duel):
    await duel.gm("effect add", target="Brannoc", name="Dazed")
    assert "overrule" in await duel.player.refused("attack", target="Dummy")
    await duel.player.refused("attack", target="Dummy", overrule=True)
    assert "Overruled" in await duel.gm("attack", character="Brannoc", target="Dummy", overrule=True, faces=(2,))
    trap = {"character": "trap", "target": "Brannoc", "weapon": "Arrow +10 ranged (1d6/x3)"}
    await duel.player.refused("attack", **trap)
    before, card = await hp(duel, "Brannoc"), await duel.gm("attack", **trap, faces=(5, 4))
    assert "A trap" in card and await hp(duel, "Brannoc") == before - 4


async def test_the_odds_count_tactics(duel):
    # +8 - 3 + 2 against AC 18 hits on 11 or more.
    card = await duel.gm("odds attack", character="Brannoc", target="Dummy", power=3, tactics="flanking")
    assert "Longsword: 50" in card
