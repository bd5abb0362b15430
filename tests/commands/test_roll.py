async def test_roll_shows_faces_total_and_comment(game):
    card = await game.stranger("roll", dice="4d6k3 + 1 strength", faces=[2, 6, 1, 4])
    assert card.titles == ["Rolled 13"] and not card.private
    assert "(6, 4, 2, ~~1~~) = 13 · strength" in card


async def test_a_secret_roll_is_private(game):
    assert (await game.gm("roll", dice="d20", secret=True, faces=[7])).private


async def test_999_dice_fit_a_message_and_keep_their_total(game):
    faces = [index % 100 + 1 for index in range(999)]
    assert f"= {sum(faces)}" in await game.player("roll", dice="999d100", faces=faces)


async def test_twenty_long_rolls_keep_every_total(game):
    card = await game.player("roll", dice="20#50d1000 a" + "_" * 400, faces=[1000] * 1000)
    assert card.text.count("= 50000") == 20


async def test_a_bad_roll_is_refused_privately(game):
    assert "1,000 dice" in await game.player.refused("roll", dice="9999999d999999999")


async def test_arithmetic_without_dice_is_shown_as_it_was_read(hero):
    assert "`12/8` = 1" in await hero.gm("damage", target="Brannoc", amount="12/8")
