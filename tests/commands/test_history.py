async def test_the_log_is_paged_newest_first_and_filtered(game):
    await game.player.makes(max_hp=100)
    await game.other.makes("Ilse")
    for amount in range(1, 9):
        await game.gm("damage", target="Brannoc", amount=str(amount))
    first = await game.stranger("log")
    assert first.text.index("takes 8") < first.text.index("takes 2") and "takes 1" not in first
    await game.restart()
    second = await game.stranger.press(first, "Next page")
    assert "takes 1" in second and list(second.buttons) == ["Previous page"]
    only_ilse = await game.stranger("log", character="Ilse")
    assert "Ilse comes to the table" in only_ilse and "Brannoc" not in only_ilse


async def test_a_grave_has_the_day_the_cause_and_the_last_roll(hero):
    await hero.gm("character edit", character="Brannoc", max_hp=5)
    await hero.gm("downtime", days=11)
    await hero.gm("damage", target="Brannoc", amount="9", source="an ogre", faces=[3])
    await hero.player("character delete", character="Brannoc")
    card = await hero.stranger("graveyard")
    assert "Brannoc · day 12" in card and "9 damage from an ogre" in card and "3 + 6 = 9" in card


async def test_an_undone_death_leaves_the_graveyard_and_a_revived_one_is_marked(hero):
    await hero.gm("damage", target="Brannoc", amount="9", faces=[1])
    await hero.gm("undo")
    assert "Nobody lies here" in await hero.player("graveyard")
    await hero.gm("damage", target="Brannoc", amount="9", faces=[1])
    await hero.gm("gm override", character="Brannoc", condition="healthy")
    await hero.gm("gm override", character="Brannoc", condition="dead")
    card = await hero.player("graveyard")
    assert (card.text.count("Brannoc"), card.text.count("revived")) == (2, 1)


async def test_a_long_graveyard_is_paged_with_the_players_first(hero):
    await hero.gm("npc add", monster="goblin", count=40)
    await hero.gm("damage", target="Brannoc, goblin 1-40", amount="50", faces=[1] * 41)
    pages = await hero.player.pages(await hero.player("graveyard"))
    assert len(pages) > 1 and pages[0].embeds[0].description.startswith("**Brannoc**")
    assert sum(page.text.count("Goblin") for page in pages) == 40
