from tests.support.moves import hit_points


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


async def test_undo_for_one_character_leaves_the_others_and_goes_further_back(hero):
    await hero.other.makes("Ilse")
    await hero.gm("damage", target="party", amount="3")
    for _ in range(5):
        await hero.gm("damage", target="Ilse", amount="1")
    card = await hero.gm("undo", character="Brannoc")
    assert f"<@{hero.gm.id}>" in card and "takes 3 damage" in card and "Ilse" not in card
    assert await hit_points(hero, "Brannoc", "Ilse") == [5, 22]
    assert "Undo for Brannoc alone" in await hero.player("log")
    await hero.gm("undo", character="Brannoc")
    assert await hit_points(hero, "Brannoc", "Ilse") == [30, 22]
    await hero.gm("undo")
    assert await hit_points(hero, "Brannoc", "Ilse") == [5, 22]


async def test_it_takes_back_a_death_and_its_grave_in_mid_fight(hero):
    await hero.other.makes("Ilse")
    await hero.gm("combat start", faces=[1, 20])
    await hero.gm("damage", target="Brannoc", amount="90", faces=[1])
    await hero.gm("combat next")
    await hero.gm("undo", character="Brannoc")
    assert "Nobody lies here" in await hero.player("graveyard") and "Round 2" in await hero.player("combat show")
    assert "took" not in await hero.gm("combat end")


async def test_it_has_the_same_permissions(hero):
    assert "someone else's" in await hero.player.refused("undo", character="Brannoc")
    await hero.player("heal", target="Brannoc", amount="3")
    await hero.other.makes("Ilse")
    await hero.player("undo", character="Brannoc")
    await hero.player("heal", target="Brannoc", amount="1d8", faces=[1])
    assert "die was rolled" in await hero.player.refused("undo", character="Brannoc")


async def test_it_refuses_what_would_make_or_destroy_gold_or_time(hero):
    await hero.other.makes("Ilse", gold="10")
    await hero.other("gold pay", amount="4", to="Brannoc")
    assert "gold or items" in await hero.gm.refused("undo", character="Ilse")
    assert "gold or items" in await hero.gm.refused("undo", character="Brannoc")
    await hero.gm("rest", length="night")
    assert "calendar" in await hero.gm.refused("undo", character="Brannoc")


async def test_a_roll_is_logged_at_a_table_that_exists_unless_secret_and_is_not_undone(game):
    before = game.rows()
    await game.player("roll", dice="1d20", faces=[3])
    assert game.rows() == before
    await game.player.makes()
    await game.player("roll", dice="1d20+5 to spot", faces=[11])
    await game.player("roll", dice="1d100", secret=True, faces=[77])
    log = await game.other("log")
    assert "= 16 · to spot" in log and "1d100" not in log
    assert "comes to the table" in await game.player("undo")
