async def test_a_spell_asks_once_for_a_save_that_the_sheet_lacks(game):
    await game.player.makes("Bo", max_hp=40)
    await game.other.makes("Mira", levels="wizard 5", abilities="Int 16")
    card = await game.gm("cast", spell="fireball", character="Mira", target="Bo", faces=[4] * 5)
    assert "Press Roll" in await game.player.refused("save", kind="reflex")
    form = await game.player.actor.click(card.message, custom_id=next(iter(card.buttons.values())))
    saved = await game.player.fill_in(form, bonus="+ 3", faces=[13])
    assert "13 + 3 = 16, succeeds" in saved and "30 / 40" in saved
    assert (await game.sheet("Bo"))["Reflex"] == "+3"
