"""What an item takes: the two tables, the catalogue and the quote."""

import pytest


@pytest.mark.parametrize(
    ("options", "dc", "time", "materials"),
    [
        ({"item": "longsword"}, "15", "3 days", "5 gp"),
        ({"item": "longsword", "rush": True}, "25 (rushed)", "2 days", "5 gp"),
        ({"item": "composite longbow", "str_rating": 3}, "21", "6 days", "133 gp 3 sp 4 cp"),
        ({"item": "full plate", "rush": True}, "30 (rushed)", "30 days", "500 gp"),
        ({"item": "antitoxin"}, "25", "4 days", "16 gp 6 sp 7 cp"),
        ({"item": "Crossbow, LIGHT"}, "15", "3 days", "11 gp 6 sp 7 cp"),
        ({"item": "alchemist’s fire", "rush": True}, "30 (rushed)", "2 days", "6 gp 6 sp 7 cp"),
        ({"item": "longsword", "masterwork": True}, "15, then 20", "6 days", "105 gp"),
        ({"item": "longsword", "masterwork": True, "rush": True}, "25, then 30 (rushed)", "4 days", "105 gp"),
        ({"item": "leather armor", "masterwork": True}, "15, then 20", "6 days", "53 gp 3 sp 4 cp"),
        ({"item": "Moonblade", "category": "exotic weapon", "price": "1,500 gp"}, "18", "7 days", "500 gp"),
        ({"item": "Spoon", "dc": 5, "price": "1 sp", "per_day": 12}, "5", "1 day", "4 sp"),
    ],
)
async def test_a_quote(game, options, dc, time, materials):
    assert (await game.stranger("craft quote", **options)).fields == {"DC": dc, "Time": time, "Materials": materials}


@pytest.mark.parametrize(
    ("options", "note"),
    [
        ({"item": "longsword"}, "A failure costs 2 days; by 5 or more, also 2 gp 5 sp"),
        ({"item": "composite longbow", "str_rating": 3}, "Price 400 gp"),
        ({"item": "alchemist fire", "dc": 20}, "spellcaster"),
        ({"item": "composite longbow", "str_rating": 3, "price": "90"}, "the +0 bow's"),
        ({"item": "club", "masterwork": True}, "masterwork part costs 2 days; by 5 or more, also 50 gp"),
        ({"item": "backpack"}, "suggestion"),
        ({"item": "backpack", "dc": 12}, "DC was typed in"),
    ],
)
async def test_a_quotes_notes(game, options, note):
    assert note in await game.stranger("craft quote", **options)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"item": "Spoon", "dc": 10, "rush": True}, "pointless"),
        ({"item": "longsword", "str_rating": 1}, "composite bow"),
        ({"item": "longsword", "per_day": 2}, "quantity"),
        ({"item": "holy water"}, "cannot be crafted"),
        ({"item": "longswrod"}, "Did you mean Longsword"),
        ({"item": "crossbow"}, "could be"),
        ({"item": "potion"}, "could be"),
        ({"item": "heavy shield"}, "Heavy steel shield"),
        ({"item": "longsword", "price": "1.500"}, "thousands"),
    ],
)
async def test_refused_orders(game, options, cause):
    assert cause in await game.stranger.refused("craft quote", **options)


async def test_the_quote_answers_whether_to_rush_or_take_10(game):
    # At +6, 12 faces pass DC 15 and 4 ruin; 2 pass DC 25 and 14 ruin. A failure costs 2 days, or 1 when rushed.
    card = await game.stranger("craft quote", item="longsword", bonus=6)
    assert "rolling: DC 15: 60% · expect 4.3 days, 5 gp 8 sp 3 cp" in card
    assert "taking 10: DC 15: 100% · expect 3 days, 5 gp" in card
    assert "Rushed, rolling: DC 25: 10% · expect 11 days, 22 gp 5 sp" in card
    assert card.fields["Cannot pass"] == "Rushed, taking 10: DC 25"
    assert "best is normal pace, taking 10" in card


async def test_the_table_and_autocomplete_follow_the_settings(game):
    await game.gm("gm craft", week_days=10, month_days=28)
    card = await game.stranger("craft table")
    assert "10 days, DC 18: exotic weapon, medium armour" in card and "56 days, DC 20: full plate" in card
    assert await game.stranger.suggestions("craft start", "item", "plate full") == {
        "Full plate · DC 20 · 56 days": "Full plate"
    }
    assert len(await game.stranger.suggestions("craft quote", "item")) == 25
