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
