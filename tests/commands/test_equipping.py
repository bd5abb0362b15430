"""/item equip, its buttons, and items through /use."""

BUILD = {"name": "Brannoc", "levels": "fighter 5", "abilities": "16 12 14 14 10 8"}


async def test_a_silver_sword_is_forged_enchanted_equipped_and_cuts_a_werewolf(game):
    player, gm = game.player, game.gm
    await player("character build", **BUILD, skills="craft (weaponsmithing) 8")
    await gm("gold gain", amount="2000", to="Brannoc")
    await player.press(await player("craft quote", item="masterwork silver longsword"), "Start for Brannoc")
    game.roll_freely()
    assert "Equip" in (await gm("downtime", days=120)).buttons
    await player.press(await player("enchant quote", item="+1 silver longsword"), "Start for Brannoc")
    finished = await gm("downtime", days=2)
    await game.restart()
    assert "Brannoc" in await game.other.press(finished, "Equip") and "equipped" not in await player("item list")
    # +5 base attack, +3 Str and +1; the same +4 to damage, less 1 for silver.
    assert "+1 silver longsword +9 melee (1d8+3/19–20)" in await player.press(finished, "Equip")
    assert "already" in await player.press(finished, "Equip")
    await gm("npc add", monster="Werewolf, Hybrid Form", name="Wolfram")
    await player("attack", target="Wolfram", faces=[7, 5])
    assert "12/20" in (await gm("character show", character="Wolfram")).text.replace(" ", "")


async def test_a_typed_total_is_asked_about_before_anything_changes(game):
    player = game.player
    await player.makes(fort=6)
    await player("item add", item="cloak of resistance +2")
    before = await game.state()
    asked = await player("item equip", item="cloak")
    assert asked.private and "counted already in Brannoc's Fortitude" in asked and await game.state() == before
    assert "totals stay" in await player.press(asked, "Already counted")
    assert "already" in await player.press(asked, "Add it")
    assert list(await player.suggestions("item unequip", "item")) == ["Cloak of Resistance +2"]
    assert "Fortitude +6 → +4" in await player("item unequip", item="cloak")
    assert "Fortitude +4 → +6" in await player("item equip", item="cloak")
    sold = await player("item sell", item="cloak")
    assert "sells Cloak of Resistance +2" in sold and "Fortitude +6 → +4" in sold


async def test_buying_offers_to_equip_and_enchanting_takes_it_off(game):
    player = game.player
    await player("character build", **BUILD)
    await game.gm("gold gain", amount="3000", to="Brannoc")
    assert not (await player("item buy", item="torch")).buttons
    assert "AC 11, touch 11, flat-footed 10 → 19" in await player.press(
        await player("item buy", item="mwk full plate"), "Equip"
    )
    assert "→ 11, touch 11" in await player("enchant start", item="+1 full plate")


async def test_an_unlisted_item_is_a_name_until_it_is_given_modifiers(game):
    player = game.player
    await player.makes(fort=6)
    await game.other.makes("Ana", fort=1)
    await player("item add", item="Gran's lucky tooth")
    assert "only a name" in await player("item equip", item="tooth")
    assert "cannot read" in await player.refused("item edit", item="tooth", modifiers="+1 pluck")
    await game.other.refused("item edit", item="tooth", modifiers="-5 saves", character="Brannoc")
    assert "Fortitude +6 → +7" in await player("item edit", item="tooth", modifiers="+1 luck saves")
    assert "Fortitude +7 → +6" in await player("item give", item="tooth", to="Ana")
    assert "Fortitude +1 → +2" in await game.other("item equip", item="tooth", counted=False)


async def test_a_hidden_npcs_gear_stays_secret(game):
    await game.player.makes()
    await game.gm("npc add", monster="Ogre")
    await game.gm("item add", item="ring of protection +3", character="Ogre")
    assert (await game.gm("item equip", item="ring", character="Ogre", counted=False)).private
    assert "Protection" not in await game.player("log")


async def test_a_wand_a_flask_and_a_potion_for_a_fallen_friend(game):
    player, gm = game.player, game.gm
    gear = "wand of magic missile (CL 3), 2 potions of cure light wounds, alchemist's fire"
    await player("character build", name="Ilse", levels="wizard 9", abilities="10 10 10 22 10 10", gear=gear)
    await game.other.makes("Ana")
    await gm("npc add", monster="Ogre")
    assert "49 charges left" in await player("use", what="wand of magic missile", target="Ogre", faces=[1, 1])
    assert "Wand of magic missile (CL 3) · 49 charges" in await player.suggestions("use", "what", "wand")
    assert "0 left" in await player("use", what="alchemists fire", target="Ogre", faces=[15, 3])
    await gm("gm override", character="Ana", hp=-3)
    poured = await player("use", what="potion of cure light wounds", target="Ana", faces=[8])
    assert "1 left" in poured and "6/30" in poured.text.replace(" ", "")
    await gm("undo")
    assert "Potion of cure light wounds ×2" in await player("item list")


async def test_rope_suggests_both_kinds_and_undo_shows_the_stash(game):
    await game.player.makes()
    assert "Hempen rope" in await game.player("item add", item="rope")
    await game.player("gold gain", amount="30", to="stash")
    await game.player("gold pay", amount="10", character="stash")
    assert "The stash has 30 gp" in await game.player("undo")


async def test_a_splash_after_a_miss_is_told_as_whose_it_is(game):
    await game.player("character build", name="Ana", levels="rogue 1", abilities="10 10 10 10 10 10", gear="acid")
    await game.gm("npc add", monster="Ogre", count=2)
    card = await game.player("use", what="acid", target="Ogre 1, Ogre 2", faces=[1])
    assert "Miss" in card and "Ogre 2 takes 1" in card
