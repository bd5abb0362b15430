"""What one player can and cannot do to another through gear and wards, with figures from the SRD's text."""

import pytest


@pytest.fixture
async def party(game):
    """The player's Wiz and the other's Vic, who has 60 hp."""
    await game.player("character build", name="Wiz", levels="wizard 5", abilities="10 10 10 16 10 10", max_hp=200)
    await game.other(
        "character build", name="Vic", levels="fighter 5", abilities="10 10 10 10 10 10", max_hp=60, gear="longsword"
    )
    return game


async def left(game, name):
    return int((await game.sheet(name))["Hit points"].split()[0])


async def test_a_warded_player_needs_leave_to_wound_their_guardian(party):
    await party.other("cast", spell="Shield other", target="Wiz", caster_level=5)
    await party.player.makes("Bo")
    blows = {"weapon": "+50/+45 2d6", "full": True, "faces": [9, 5, 5, 9, 4, 4]}
    asked = await party.player("attack", character="Bo", target="Wiz", **blows)
    assert "5 damage, as the guardian" in asked and (await left(party, "Wiz"), await left(party, "Vic")) == (191, 60)
    assert (await party.player.press(asked, "Allow")).refused
    await party.other.press(asked, "Allow")
    assert await left(party, "Vic") == 60 - 5 - 4
    await party.gm("damage", target="Wiz", amount="10")
    assert await left(party, "Vic") == 46


@pytest.mark.parametrize("by_a_foe", [False, True])
async def test_recurring_wounds_reach_a_guardian_unasked_only_from_a_foe(party, by_a_foe):
    await party.gm("spell define", line="Gnawing: wizard 1; lasts 5 rounds; no SR; [each turn: (no SR; 10)]")
    await party.other("cast", spell="Shield other", target="Wiz", caster_level=5)
    await party.gm.makes("Foe", npc=True)
    member, caster = (party.gm, "Foe") if by_a_foe else (party.player, "Wiz")
    await member("cast", spell="Gnawing", character=caster, target="Wiz", caster_level=1, dc=11)
    card = await party.gm("combat start", without="Foe", faces=[20, 1])
    assert (await left(party, "Wiz"), await left(party, "Vic")) == (195, 55 if by_a_foe else 60)
    if not by_a_foe:
        await party.other.press(card, "Allow")
        assert await left(party, "Vic") == 55


@pytest.mark.parametrize("spell", ["Globe of invulnerability", "Lesser globe of invulnerability"])
async def test_a_globe_keeps_cures_out_and_so_needs_leave(party, spell):
    assert "Allow" in (await party.player("cast", spell=spell, target="Vic", caster_level=11)).buttons


async def test_a_gift_shows_the_modifiers_that_were_typed_for_it(party):
    await party.player("item add", item="cloak of resistance +1")
    await party.player("item edit", item="cloak", modifiers="-8 Con")
    gift = await party.player("item give", item="cloak", to="Vic")
    assert "-8 Con" in gift and "Its own modifiers: -8 Con" in await party.other.press(gift, "Equip")


@pytest.mark.parametrize("name", ["stash", "The Stash", "party stash"])
async def test_nobody_takes_the_name_of_the_stash(party, name):
    assert "own purse" in await party.player.refused("character create", name=name, fort=1, max_hp=5)
    assert "own purse" in await party.player.refused("character edit", character="Wiz", name=name)


async def test_a_stored_character_called_stash_keeps_the_name(game):
    await game.player.makes("Brannoc", gold="10")
    await game.gm("gm restore", file=("table.json", (await game.export()).replace(b"Brannoc", b"Stash")))

    await game.player("character edit", character="Stash", fort=3)
    await game.player("gold pay", amount="4", character="stash", to="party stash")
    assert "6 gp now" in await game.player("gold ledger", character="stash")
    assert "4 gp now" in await game.player("gold ledger", character="party stash")


async def test_a_friend_stores_a_spell_in_a_weapon_and_its_wielder_lets_it_go_once(party):
    await party.other("item add", item="+1 spell storing longsword")
    await party.other("item equip", item="+1 spell storing longsword")
    await party.gm("npc add", monster="Ogre")
    await party.player("spell prepare", spells="shocking grasp, magic missile, scorching ray, fireball")
    for unfit in ("Scorching ray", "Fireball"):
        assert "takes only" in await party.player.refused("use", what="Store a spell", choice=unfit)
    await party.player("use", what="Store a spell", choice="Shocking grasp")
    assert "already" in await party.player.refused("use", what="Store a spell", choice="Magic missile")
    [wiz] = (each for each in (await party.state())["characters"] if each["name"] == "Wiz")
    assert [each["spell"] for each in wiz["magic"]["spent"]] == ["Shocking grasp"]
    await party.gm("rest", length="night")
    await party.other("use", what="Release Shocking grasp", target="Ogre", faces=[1, 2, 3, 4, 5])
    assert await left(party, "Ogre") == 29 - 15
    await party.other.refused("use", what="Release Shocking grasp", target="Ogre")


async def test_a_ring_of_regeneration_heals_a_point_a_level_each_hour_that_passes(party):
    await party.player("item add", item="ring of regeneration")
    await party.gm("gm override", character="Wiz", hp=5)
    await party.gm("rest", length="night")
    assert await left(party, "Wiz") == 10
    await party.player("item equip", item="ring of regeneration")
    assert "ring of regeneration" in await party.gm("rest", length="night")
    assert await left(party, "Wiz") == 10 + 8 * 5
    await party.gm("downtime", days=1)
    assert await left(party, "Wiz") == 50 + 24 * 5


async def test_a_new_level_tells_the_hit_points_that_the_sheet_shows(party):
    await party.other("item add", item="amulet of health +4")
    await party.other("item equip", item="amulet of health +4")
    assert "Hit points 70 → 77" in await party.other("character level", hp=5, **{"class": "fighter"})
    assert await left(party, "Vic") == 77


@pytest.mark.parametrize(
    ("typed", "got"),
    [
        ("two potions of bull's strength", "Potion of bull's strength ×2, worth 300 gp each"),
        ("10 +1 arrows", "+1 arrows ×10"),
        ("2 +1 longswords", "+1 longsword ×2, worth 2,315 gp each"),
        ("a +1 dagger", "+1 dagger, worth 2,302 gp"),
        ("a dozen torches", "Torch ×12"),
        ("5 flasks of alchemist's fire", "×5, worth 20 gp each"),
        ("3 vials of holy water", "×3, worth 25 gp each"),
        ("two bladed sword", "Two-bladed sword, worth 100 gp"),
        ("seven league boots", "gets seven league boots\n"),
        ("nine lives stealer", "Nine Lives Stealer, worth"),
    ],
)
async def test_loot_as_it_is_said(party, typed, got):
    assert got in await party.player("item add", item=typed)
