"""Ammunition, coins, suggestions, enchanting from the queue, and what an NPC's work keeps secret."""

import pytest


@pytest.fixture
async def rich(game):
    await game.player.makes(gold="20,000")
    await game.other.makes("Ana")
    return game


async def holdings(game, index=0):
    character = (await game.state())["characters"][index]
    items = {each["item"]: (each.get("count", 1), each.get("price")) for each in character.get("items", ())}
    return character.get("gold"), items


@pytest.mark.parametrize(
    ("options", "name", "count", "copper"),
    [
        ({"item": "50 arrows"}, "Arrows", 50, 5),
        ({"item": "arrows", "count": 50}, "Arrows", 50, 5),
        ({"item": "Arrows (50)"}, "Arrows", 50, 5),
        ({"item": "arrows"}, "Arrows", 20, 5),
        ({"item": "arrows", "price": "2 gp"}, "Arrows", 20, 10),
        ({"item": "3 arrows", "price": "2 gp"}, "Arrows", 3, 200),
        ({"item": "Arrows (20)", "count": 2}, "Arrows", 40, 5),
        ({"item": "50 Arrows · 5 cp each"}, "Arrows", 50, 5),
        ({"item": "+1 arrow"}, "+1 arrows", 1, 5 + 600 + 4_000),
        ({"item": "7 silver bolts"}, "Silver crossbow bolts", 7, 10 + 200),
        ({"item": "bullets x13"}, "Sling bullets", 13, 1),
        ({"item": "100 gp ruby"}, "ruby", 1, 10_000),
    ],
)
async def test_ammunition_is_noted_by_the_piece(rich, options, name, count, copper):
    await rich.player("item add", **options)
    assert (await holdings(rich))[1] == {name: (count, copper)}


async def test_ammunition_is_used_given_and_sold_by_the_piece(rich):
    await rich.player("item add", item="75 arrows")
    assert "72 left" in await rich.player("item remove", item="3 arrows")
    await rich.player("item remove", item="arrows", count=3)
    await rich.player("item remove", item="arrows")
    await rich.player("item give", item="7 arrows", to="Ana")
    await rich.player("item sell", item="arrows x10")
    await rich.player("item sell", item="Arrows (20)", price="1 gp")
    assert await holdings(rich) == (2_000_000 + 25 + 100, {"Arrows": (31, 5)})
    assert (await holdings(rich, 1))[1] == {"Arrows": (7, 5)}
    assert "only 31" in await rich.player.refused("item remove", item="32 arrows")


async def test_crafting_takes_a_count_and_rounds_ammunition_up_to_batches(rich):
    assert "asking for 50 makes 60" in await rich.player("craft start", item="50 arrows", bonus=10, take_ten=True)
    await rich.player("craft start", item="2 daggers", bonus=10, take_ten=True)
    assert "Leave out one" in await rich.player.refused("craft start", item="2 daggers", quantity=3)
    await rich.gm("downtime", days=10)
    assert (await holdings(rich))[1] == {"Arrows": (60, 5), "Dagger": (2, 200)}


@pytest.mark.parametrize("options", [{"item": "500 gp"}, {"item": "12 gold pieces"}, {"item": "gp", "count": 500}])
async def test_coins_are_no_item(rich, options):
    assert "/gold gain" in await rich.player.refused("item add", **options)
    assert "/gold pay" in await rich.player.refused("item give", to="Ana", **options)


@pytest.mark.parametrize(
    ("command", "typed", "offered"),
    [
        ("item add", "mwk longs", "Longsword, masterwork"),
        ("item add", "silver longs", "Silver longsword"),
        ("item add", "mith chain", "Mithral chain shirt"),
        ("item add", "longsword cold i", "Cold iron longsword"),
        ("item add", "+2 adamantine full", "+2 adamantine full plate"),
        ("item add", "+1 flaming longs", "+1 flaming longsword"),
        ("item add", "composite longb +3 str", "Composite longbow (+3 Str)"),
        ("item add", "50 arr", "50 Arrows"),
        ("item add", "potion of cure l", "Potion of cure light wounds"),
        ("craft quote", "mwk longs", "Longsword, masterwork"),
        ("craft quote", "darkwood h", "Darkwood heavy wooden shield"),
        ("craft quote", "40 silver arr", "40 Silver arrows"),
        ("enchant quote", "scroll of c", "Scroll of cure light wounds"),
        ("enchant quote", "wand of f", "Wand of fireball"),
        ("enchant quote", "silver longs", "+1 silver longsword"),
        ("enchant quote", "+3 cold iron gre", "+3 cold iron greatsword"),
        ("enchant quote", "50 +1 arr", "50 +1 arrows"),
        ("enchant quote", "cloak of resistance +", "Cloak of Resistance +2"),
    ],
)
async def test_what_is_suggested_is_accepted(rich, command, typed, offered):
    values = list((await rich.player.suggestions(command, "item", typed)).values())
    assert offered in values
    for value in (offered, values[0], values[-1]):
        await rich.player(command, item=value)


async def test_nothing_impossible_is_suggested(rich):
    assert not await rich.player.suggestions("item add", "item", "mithral clu")
    assert not await rich.player.suggestions("enchant start", "item", "wand of wish")


async def test_their_own_items_are_suggested_as_they_are_found(rich):
    for item in ("mwk longsword", "arrows"):
        await rich.player("item add", item=item)
    assert list(await rich.player.suggestions("item sell", "item", "mwk longs")) == ["Longsword, masterwork"]
    assert list(await rich.player.suggestions("item remove", "item", "3 arr")) == ["3 Arrows"]


async def test_a_listed_spell_brings_its_level(rich):
    assert "Price 11,250 gp" in await rich.player("enchant quote", item="wand of fireball")
    assert "Price 21,000 gp" in await rich.player("enchant quote", item="wand of fireball", spell_level=4)


async def test_enchanting_uses_the_item_in_the_queue_once(rich):
    await rich.player("craft start", item="mwk longsword", bonus=10, take_ten=True)
    first = await rich.player("enchant start", item="+1 longsword")
    assert "Pays 1,000 gp" in first and "in their queue" in first
    assert (await rich.player("enchant quote", item="+1 longsword")).fields["Gold"] == "1,315 gp"
    assert "Pays 3,000 gp" in await rich.player("enchant start", item="+2 longsword")
    await rich.player("craft move", job="+2 longsword", position=1)
    assert "Abandon that first" in await rich.player.refused("craft abandon", job="Longsword, masterwork")
    assert "by itself" in await rich.player.refused("craft resume", job="+1 longsword")
    await rich.gm("downtime", days=6)
    assert not (await holdings(rich))[1]
    await rich.gm("downtime", days=2 + 6)
    assert await holdings(rich) == (100 * (20_000 - 105 - 4_000), {"+2 longsword": (1, 831_500)})


async def test_fifty_arrows_are_enchanted_from_three_batches(rich):
    await rich.player("craft start", item="50 mwk arrows", bonus=10, take_ten=True)
    card = await rich.player("enchant start", item="50 +1 arrows")
    assert "Pays 1,000 gp" in card and " 80 XP" in card and "0 / 2 days" in card
    await rich.gm("downtime", days=3 * 5 + 2)
    assert (await holdings(rich))[1] == {"Arrows, masterwork": (10, 605), "+1 arrows": (50, 4_605)}


@pytest.mark.parametrize(("days", "kept"), [(1, {}), (5, {"Arrows, masterwork": (20, 605)})])
async def test_abandoning_an_enchantment_that_waits_returns_only_what_it_has_been_given(rich, days, kept):
    await rich.player("craft start", item="mwk arrows", quantity=3, bonus=10, take_ten=True)
    await rich.player("enchant start", item="50 +1 arrows")
    await rich.gm("downtime", days=days)
    assert "1,000 gp comes back" in await rich.player("craft abandon", job="+1 arrows")
    assert (await holdings(rich))[1] == kept


async def test_buying_the_item_is_told_in_plain_english(rich):
    assert "includes 121 gp for the Arrows, masterwork ×20." in await rich.player("enchant quote", item="+1 arrows")


async def test_the_ledger_tells_ruined_materials_from_the_next_copys(rich):
    await rich.player("craft start", item="longsword", bonus=0, quantity=2)
    await rich.gm("downtime", days=2 + 3 + 1, faces=[1, 20])
    await rich.other("gold gain", amount="100")
    await rich.other("craft start", item="longsword", bonus=0, retry=False)
    await rich.gm("craft work", character="Ana", days=2, faces=[1])
    await rich.other("craft resume", job="longsword")
    ledger = await rich.player("gold ledger")
    assert "Replacing ruined materials for Longsword ×2\n−2 gp 5 sp" in ledger
    assert ledger.text.count("· Materials for Longsword ×2\n−5 gp") == 2
    assert "Replacing ruined materials for Longsword\n−2 gp 5 sp" in await rich.other("gold ledger")


@pytest.mark.parametrize(
    "options",
    [
        {"item": "wand of sleep", "caster_level": 17},
        {"item": "wand of sleep (17th)"},
        {"item": "wand of sleep, caster level 17"},
        {"item": "Staff of sleep (CL 17)", "price": "12,750"},
    ],
)
async def test_nothing_public_gives_an_npcs_caster_level_or_the_days_that_tell_it(rich, options):
    await rich.gm.makes("Mage", npc=True, owner=rich.other.actor)
    assert "(CL 17)" in await rich.gm("enchant start", character="Mage", **options)
    cards = [await rich.gm("craft move", job="sleep", position=1), await rich.gm("downtime", days=20)]
    cards += [await rich.player("log"), await rich.gm("undo")]
    for card in cards:
        assert not card.private and "of sleep" in card and "CL" not in card and "17th" not in card
        assert not any("Mage" in line and "saved" in line for line in card.text.splitlines())


async def test_abandoning_does_not_show_what_an_npc_owns(rich):
    await rich.gm.makes("Mage", npc=True)
    await rich.gm("item add", character="Mage", item="+1 dagger")
    await rich.gm("enchant start", character="Mage", item="+2 dagger")
    assert "+1 dagger" not in await rich.gm("craft abandon", job="dagger")
