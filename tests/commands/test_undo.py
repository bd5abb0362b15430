async def test_undo_says_what_it_took_back_and_is_logged(hero):
    card = await hero.gm("undo")
    assert "takes 25 damage" in card and "30 / 30" in card
    log = await hero.player("log")
    assert "undo, taking back" in log and "later undone" in log


async def test_undo_goes_back_fifty_changes(game):
    await game.player.makes(max_hp=100)
    for _ in range(52):
        await game.gm("damage", target="Brannoc", amount="1")
    await game.restart()
    for _ in range(50):
        await game.gm("undo")
    assert "nothing to undo" in await game.gm.refused("undo")
    assert (await game.sheet())["Hit points"] == "98 / 100"


async def test_a_player_undoes_only_their_own_change_and_no_die(hero):
    assert "someone else's" in await hero.player.refused("undo")
    await hero.player("heal", target="Brannoc", amount="3")
    await hero.player("undo")
    await hero.player("heal", target="Brannoc", amount="1d8", faces=[1])
    assert "die was rolled" in await hero.player.refused("undo")
    await hero.gm("damage", target="Brannoc", amount="9", faces=[11])
    await hero.player("fortsave", d20=1)
    assert "die was rolled or entered" in await hero.player.refused("undo")


async def test_undo_brings_back_a_deleted_character(hero):
    before = await hero.state()
    await hero.player("character delete", character="Brannoc")
    await hero.player("undo")
    assert await hero.state() == before
