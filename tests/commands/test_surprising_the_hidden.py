"""Catching a hidden NPC unawares tells the players nothing."""

from tests.support.moves import turns_begun


async def test_the_hidden_sit_out_round_1_with_no_surprise_round_shown(game):
    await game.player.makes(ac="15")
    await game.gm("npc add", monster="Ogre", hidden=True)
    card = await game.gm("combat start", surprised="Ogre", faces=[10, 5])
    assert not card.private and "Round 1" in card
    for seen in (card, await game.player("combat show"), await game.player("log")):
        assert "surprise" not in seen.text.lower() and "Ogre" not in seen
    await game.gm("npc reveal", target="Ogre")
    assert "Round 2: Brannoc" in turns_begun(await game.gm("combat next"))
    assert "Round 2: Ogre" in turns_begun(await game.gm("combat next"))
