"""/item buy, the stash and /treasure."""

STOW = "Put it in the stash"


async def test_buying_pays_and_adds_or_does_neither(game):
    player = game.player
    await player.makes(gold="200")
    bought = await player("item buy", item="2 potions of cure light wounds")
    assert "Potion of cure light wounds ×2 for 100 gp (50 gp each); 100 gp in the purse" in bought
    assert "650 gp short" in await player.refused("item buy", item="wand of magic missile")
    assert "no price" in await player.refused("item buy", item="stuffed owlbear")
    assert "kept as a name" in await player("item buy", item="stuffed owlbear", price="10")
    assert "for 10 gp (listed at 15 gp)" in await player("item buy", item="longsword", price="10")
    assert "for 1 gp" in await player("item buy", item="arrows")
    owned = await player("item list")
    assert "Longsword · 15 gp" in owned and "stuffed owlbear · 10 gp" in owned and "79 gp in the purse" in owned
    assert "Bought Longsword" in await player("gold ledger")


async def test_any_player_draws_on_the_stash_and_the_ledger_says_who(game):
    await game.player.makes()
    assert "a character at this table" in await game.other.refused("gold pay", amount="1", character="stash")
    await game.other.makes("Ana")
    await game.gm("gold gain", amount="300", to="party, Stash")
    await game.player("item add", item="100 gp pearl", character="stash")
    assert "its full price of 100 gp" in await game.other("item sell", item="pearl", character="stash")
    await game.other("item buy", item="dagger", character="stash")
    await game.player("item give", item="dagger", character="stash", to="Brannoc")
    await game.other("gold pay", amount="98", character="stash", to="Brannoc")
    ledger = await game.player("gold ledger", character="stash")
    for row in ("100 gp now", "Gained, by a GM", "Sold pearl, by Ana", "Bought Dagger, by Ana", "To Brannoc, by Ana"):
        assert row in ledger
    assert "moved gold or items" in await game.gm.refused("undo", character="Brannoc")
    assert "stash" in await game.player.suggestions("item give", "to", "st")

    confirmation = await game.other("forget-me")
    await game.other.press(confirmation, next(iter(confirmation.buttons)))
    ledger = await game.player("gold ledger", character="stash")
    assert "100 gp now" in ledger and "Ana" not in ledger and b"Ana" not in await game.export()


async def test_treasure_is_private_until_it_goes_in_the_stash_once(game):
    await game.player.makes()
    assert "Only a GM" in await game.player.refused("treasure", level=5)
    rolled = await game.gm("treasure", level=30)
    assert rolled.private and "Nothing yet" in await game.player("item list", character="stash")
    await game.restart()
    assert not (await game.gm.press(rolled, STOW)).private
    stowed = await game.state()
    assert "already" in await game.gm.press(rolled, STOW) and await game.state() == stowed
    await game.gm("undo")
    assert "Nothing yet" in await game.player("item list", character="stash")
    assert not (await game.gm.press(rolled, STOW)).refused
    owned = "\n".join(page.text for page in await game.player.pages(await game.player("item list", character="stash")))
    lines = [line for page in await game.gm.pages(rolled) for line in page.text.splitlines()]
    stacks = [line for line in lines if " · " in line and not line[0].isdecimal()]
    assert len(stacks) > 20 and all(line in owned for line in stacks)


async def test_crafting_a_scroll_points_to_enchanting(game):
    await game.player.makes()
    assert "/enchant start" in await game.player.refused("craft start", item="scroll of fireball", bonus=5)
    await game.player("craft start", item="scroll case", bonus=5, dc=5, price="1")
    assert "Wand of magic missile" in await game.player.press(
        await game.player("enchant quote", item="wand of magic missile"), "Start for Brannoc"
    )
    assert "Brannoc gets a quote for Wand of magic missile" in await game.player("log")
