from io import BytesIO

from PIL import Image


async def test_a_gm_sees_it_privately_and_nothing_changes(game):
    await game.player.makes(ac="15")
    await game.other.makes("Mira", ac="12")
    await game.gm("npc add", monster="Ogre")
    assert "No attack: Brannoc and Mira" in await game.gm.refused("odds fight")
    await game.player("weapon add", line="Longsword +7 (1d8+4/19-20)")
    assert "Only a GM" in await game.player.refused("odds fight")
    before = game.rows()
    card = await game.gm("odds fight", runs=20)
    assert card.private and game.rows() == before
    assert "1 against 1, played 20 times" in card and "no buffs" in card
    assert next(iter(card.fields)) == "Fortitude (this table)"
    assert card.fields["Left out"].endswith("Mira") and "Ogre: Greatclub" in card
    assert Image.open(BytesIO(await card.message.attachments[0].read())).size == (800, 480)
    other = await game.gm.press(card, "Under Trauma")
    assert other.private and next(iter(other.fields)) == "Trauma"
    refined = await game.gm("odds fight", runs=600)
    assert "played 600 times" in refined and "so far" not in refined
