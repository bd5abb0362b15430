"""A card opens with its result, and is one embed titled for the weightiest thing in it."""

from bot.views.text import first_sentence


async def test_a_fatal_save_as_a_turn_begins_heads_the_card(game):
    await game.player.makes(fort=0, max_hp=5)
    await game.gm("npc add", monster="Troll")
    await game.gm("combat start", faces=[1, 20])
    await game.gm("damage", target="Brannoc", amount="6", faces=[14])
    card = await game.gm("combat next", faces=[1])
    assert card.titles == ["💀 Brannoc is dead"]
    assert card.lead == "❌ Brannoc fails a dying save · 💀 Brannoc is dead · ▶️ Troll's turn"


async def test_many_targets_are_one_line_that_is_true_of_all_it_names(smith):
    await smith.gm("npc add", monster="Wight")
    card = await smith.gm("damage", target="Wight, Brannoc", amount="3 negative")
    assert card.lead == "💥 Brannoc takes 3 damage"
    assert (
        await smith.gm("effect add", target="Wight, Brannoc", name="Haste", rounds=3)
    ).lead == "✨ Haste on Brannoc and Wight"
    assert (await smith.gm("rest", length="night")).lead == "🛏️ Brannoc rests"


def test_a_full_stop_in_a_name_does_not_end_the_headline():
    assert first_sentence("**St. John** leaves the table. Gone: 5 gp.") == "**St. John** leaves the table"


async def test_healing_is_headed_by_what_it_did_and_not_by_what_was_rolled(smith):
    cure = {"spell": "Cure light wounds", "target": "Brannoc", "caster_level": 1, "faces": [4]}
    assert (await smith.player("cast", **cure)).lead == "💚 Brannoc's Cure light wounds: Brannoc needs no healing"
    await smith.gm("damage", target="Brannoc", amount="2")
    card = await smith.player("cast", **cure)
    assert card.lead == "💚 Brannoc's Cure light wounds heals Brannoc for 2" and "5 (2 needed)" in card


async def test_a_request_for_leave_names_the_spell_and_counts_its_missiles(smith):
    await smith.other.makes("Mira")
    card = await smith.other("cast", spell="Magic missile", target="Brannoc", caster_level=5)
    assert card.lead == "🤝 Brannoc: allow Magic missile?" and "3 × 1d4+1 force damage" in card


async def test_what_befalls_many_alike_is_said_once(game):
    game.roll_freely()
    await game.player.makes("Ana", ref=0, max_hp=90)
    await game.other.makes("Bo", ref=0, max_hp=90)
    assert "Ana and Bo, each: 7 days saved" in await game.gm("downtime", days=7)
    assert "Days saved for crafting are lost: Ana 7 and Bo 7." in await game.gm("combat start")
    added = await game.gm("npc add", monster="Goblin", count=4)
    assert added.titles == ["Goblin 1-4 come to the table"] and added.text.count("to the table") == 1
    blessed = await game.gm("effect add", target="Ana, Bo, Goblin 1", name="Bless", level=1)
    assert "Ana, Bo and Goblin 1 gain Bless (1 minute)." in blessed and blessed.text.count("+1 morale") == 1
    targets = "Ana, Bo, Goblin 2"
    blast = await game.gm("cast", spell="Fireball", character="Goblin 1", target=targets, caster_level=5, dc=14)
    hits = [each for each in blast.embeds[0].description.splitlines() if each.startswith("💥")]
    assert len(hits) == 3 and not any("Goblin 1" in each for each in hits)


async def test_a_large_fight_is_told_in_a_line_each_and_a_turn_once(game):
    await game.player.makes("Ana", init=0)
    await game.gm("npc add", monster="Goblin", count=4)
    start = await game.gm("combat start", faces=[20, 9, 8, 7, 6])
    assert start.text.count("initiative") == 1 and start.text.count("flat-footed") == 1 and "Healthy" not in start
    turn = await game.gm("combat next")
    assert turn.lead == "▶️ Goblin 1's turn" and turn.titles == ["⚔️ Round 1"] and turn.text.count("'s turn") == 1
    screen = await game.gm("gm screen")
    assert screen.text.count("AC 15/12/14") == 1 and screen.text.count("5 / 5 hp") == 4


async def test_gold_and_items_lead_with_who_got_what(game):
    await game.player.makes("Ana")
    await game.other.makes("Bo")
    await game.gm("npc add", monster="Ogre")
    assert (await game.player("gold gain", amount="50")).lead == "💰 Ana gets 50 gp"
    assert (await game.player("gold pay", amount="20", to="Bo")).lead == "💰 Ana pays 20 gp to Bo"
    assert (await game.player("item add", item="Dagger", count=2)).lead == "🎒 Ana gets Dagger ×2"
    assert (await game.player("item give", item="Dagger", to="Ogre")).lead == "🎒 Ana gives Dagger to Ogre"
    assert (await game.gm("item give", item="Dagger", character="Ogre", to="Bo")).lead == "🎒 Bo gets Dagger from Ogre"
    await game.gm("gold gain", amount="50", to="Ogre")
    shared = await game.gm("gold pay", amount="8", character="Ogre", to="Ana, Bo")
    assert shared.lead == "💰 Ana and Bo get 8 gp from Ogre"


async def test_a_crowd_that_fares_alike_is_told_once_and_the_odd_one_apart(game):
    await game.gm("npc add", monster="Ogre", count=4)
    card = await game.gm("damage", target="Ogre 1-4", amount="10 fire", save="Reflex 15", faces=[2, 3, 4, 19])
    assert "Each of Ogre 1-3 fails\n💥 Each takes 10 damage\nOgre 1-3 · 🩸 Hurt" in card
    assert "Ogre 4 takes 5 damage (halved)" in card
