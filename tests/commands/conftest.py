import pytest


@pytest.fixture
async def smith(game):
    """A game in which the player has Brannoc, with 100 gp."""
    await game.player.makes(gold="100")
    await game.gm("gm screen")  # Which seats the GM, so that no later card has to say so.
    return game
