"""What /forget-me and an export do with spells."""

import json

from tests.support.moves import forget, restore

SHEET = {"ref": 0, "will": 0, "ac": "10", "levels": "wizard 12", "abilities": "10 10 10 18 10 10", "max_hp": 200}


async def with_a_defined_spell(game):
    game.roll_freely()
    await game.player.makes(**SHEET)
    await game.other.makes("Ilse", **SHEET)
    line = 'Quux lance: wizard 1; no SR; 1d6 cold; Plugh [-1 AC] 1 hour; note "babbles xyzzy"; after 1 hour: 1d4 cold'
    await game.gm("spell define", line=line)
    await game.gm("npc add", monster="Troll")
    await game.player("spell learn", spells="quux lance, shield")
    await game.player("spell prepare", spells="empowered quux lance x2, shield")
    await game.player("cast", spell="Quux lance", metamagic="empower", target="Troll")
    await game.player("cast", spell="Quux lance", target="Ilse", caster_level=1)
    await game.gm("xp", amount=10, reason="frobnicating")


async def test_a_defined_spell_goes_with_whoever_typed_it(game):
    await with_a_defined_spell(game)
    words = ("quux", "plugh", "xyzzy", "frobnicating")
    assert all(word in str(game.rows()).lower() for word in words)
    await forget(game.gm)
    assert [word for word in words if word in str(game.rows()).lower()] == []
    assert "Shield" in await game.player("spell list")


async def test_a_casters_going_leaves_the_books_names_and_what_hangs_on_them(game):
    await with_a_defined_spell(game)
    await game.other("cast", spell="Protection from energy", choice="fire", caster_level=5)
    await game.player("damage", target="Troll", amount="1", source="fire")
    asked = await game.player("cast", spell="Black tentacles", target="Ilse", caster_level=99)
    await game.other.press(asked, "Allow")
    await game.player("cast", spell="Black tentacles", target="Troll", caster_level=99)
    await forget(game.player)
    kept = json.dumps(await game.state())
    assert "Unnamed" not in kept and "Quux lance" in kept and '"against": "fire"' in kept
    assert "Escape" in await game.other("use", what="Escape")


async def test_an_export_carries_spells_slots_and_what_waits(game):
    await with_a_defined_spell(game)
    await game.player("cast", spell="Call lightning", caster_level=5)
    before, export = await game.state(), await game.export()
    await game.gm("rest", length="night")
    assert await game.state() != before
    await restore(game, export)
    assert await game.state() == before
