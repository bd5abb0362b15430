import pytest


@pytest.fixture
async def smith(game):
    """A game in which the player has Brannoc, with 100 gp."""
    await game.player.makes(gold="100")
    return game


@pytest.fixture(params=["at once", "in steps"])
def either_size(request, monkeypatch):
    """An erasure is one commit, or many at a table that is bulky. Here every table is, and each row fills a commit."""
    if request.param == "in steps":
        monkeypatch.setattr("bot.store.bulk.BYTES_A_COMMIT", 1)
