"""Gold, items, enchanting and quotes' buttons, through real commands."""

import pytest

from tests.support.harness import Card
from tests.support.moves import forget

START = "Start for Brannoc"


@pytest.fixture
async def shop(game):
    await game.player.makes(gold="10")
    await game.other.makes("Ana")
    return game


async def test_a_party_splits_a_hoard_sells_loot_and_spends_a_downtime(shop):
    gm, brannoc, ana = shop.gm, shop.player, shop.other
    await shop.stranger.makes("Cy")
    hoard = await gm("gold gain", amount="1,000 gp", to="party", reason="Dragon's hoard")
    assert "1,000 gp, split 3 ways" in hoard and "Brannoc gains 333 gp 3 sp 4 cp" in hoard
    await brannoc("item add", item="2 mwk breastplates")
    await brannoc("item give", item="breastplate", to="Ana")
    assert "for 175 gp (half its price of 350 gp)" in await ana("item sell", item="breastplate")

    quote = await brannoc(
        "craft quote", item="longsword", material="cold iron", bonus=5, helper="Cy", helper_bonus=1, take_ten=False
    )
    assert f"<@{shop.stranger.id}>" in (await brannoc.press(quote, START)).content
    wand = await ana("enchant start", item="wand of magic missile", spell_level=1)
    assert "Pays 375 gp" in wand and " 30 XP" in wand and "0 / 1 day" in wand
    assert "Craft Wand, which takes caster level 5" in wand and "Caster level 1 is assumed" in wand
    # Cy fails to aid and Brannoc ruins half the materials; then Cy's +2 makes an 8 enough.
    downtime = await gm("downtime", days=7, faces=[2, 1, 9, 8])
    assert "Cy gives 5 days" in downtime and "Ana: 6 days saved" in downtime
    await brannoc("gold pay", amount="2 gp 5 sp", to="Cy", reason="Wages")

    assert "Cold iron longsword · 30 gp" in await ana("item list", character="Brannoc")
    assert "Wand of magic missile · 750 gp" in await ana("item list")
    assert rows(await brannoc("gold ledger")) == [
        "Day 8 · To Cy: Wages / −2 gp 5 sp → 325 gp 8 sp 4 cp",
        "Day 8 · Replacing ruined materials for Cold iron longsword / −5 gp → 328 gp 3 sp 4 cp",
        "Day 1 · Materials for Cold iron longsword / −10 gp → 333 gp 3 sp 4 cp",
        "Day 1 · Dragon's hoard / +333 gp 3 sp 4 cp → 343 gp 3 sp 4 cp",
        "Day 1 · Starting gold / +10 gp → 10 gp",
    ]
    assert rows(await ana("gold ledger")) == [
        "Day 1 · Enchanting Wand of magic missile / −375 gp, −30 XP → 133 gp 3 sp 3 cp",
        "Day 1 · Sold Breastplate, masterwork / +175 gp → 508 gp 3 sp 3 cp",
        "Day 1 · Dragon's hoard / +333 gp 3 sp 3 cp → 333 gp 3 sp 3 cp",
    ]


def rows(ledger):
    return [row.replace("\n", " / ") for row in ledger.text.split("\n\n")[1:]]


async def test_refusals_are_private_and_change_nothing(shop):
    await shop.player("item add", item="dagger")
    for command, options, reason in [
        ("gold pay", {"amount": "10 gp 1 cp"}, "1 cp short"),
        ("gold pay", {"amount": "1", "to": "Brannoc"}, "someone else"),
        ("gold pay", {"amount": "1", "character": "Ana"}, "not yours"),
        ("gold gain", {"amount": "-5"}, "/gold pay"),
        ("gold gain", {"amount": "5", "to": "party"}, "only to their own"),
        ("gold gain", {"amount": "5", "reason": "x" * 101}, "limit is 100"),
        ("item add", {"item": "adamantine club"}, "no metal"),
        ("item add", {"item": "2 daggers", "count": 3}, "Leave out one"),
        ("item add", {"item": "\u200b"}, "empty"),
        ("item add", {"item": f"+1 {'very ' * 25}longsword"}, "limit is 80"),
        ("item sell", {"item": "dagger", "count": 2}, "only 1"),
        ("item remove", {"item": "ruby"}, "nothing called"),
        ("item give", {"item": "dagger", "to": "Nobody"}, "no character"),
        ("craft start", {"item": "club", "material": "mithral"}, "not mostly metal"),
        ("craft start", {"item": "club", "helper": "Ana"}, "helper_bonus"),
        ("enchant start", {"item": "+1 dagger"}, "1,302 gp"),
        ("enchant quote", {"item": "cloak of resistence"}, "Did you mean"),
    ]:
        assert reason in await shop.player.refused(command, **options), command


async def test_loot_as_people_type_it(shop):
    for item, told in [
        ("40 arrows", "Arrows ×40, worth 5 cp each"),
        ("Dagger · 2 gp", "Dagger, worth 2 gp"),
        ("daggers x2", "Dagger ×2, worth 2 gp each; 3 in all"),
        ("tanglefoot", "Tanglefoot bag, worth 50 gp"),
        ("Chain Shirt +1", "+1 chain shirt, worth 1,250 gp"),
        ("+5 shuriken", "+5 shuriken ×5, worth 1,006 gp 2 sp each"),
        ("2 cloaks of resistance +1", "Cloak of Resistance +1 ×2"),
        ("2 cloaks of resistance", "cloaks of resistance ×2\n"),
        ("+1 Old Tom's longsword", "gets +1 Old Tom's longsword\n"),
        ("longswrod", "Did you mean Longsword?"),
        ("Strange key", "price is not known"),
    ]:
        assert told in await shop.player("item add", item=item)
    assert "Arrows ×20; 20 left" in await shop.player("item remove", item="20 arrows")
    assert "for 3 gp; none left, and 13 gp" in await shop.player("item sell", item="key", price="3")
    assert "not counting 3 of no known price" in await shop.player("item list")
    assert list(await shop.player.suggestions("item sell", "item", "dag")) == ["Dagger"]
    assert not await shop.other.suggestions("item sell", "item")
    assert "Handy Haversack · 2,000 gp" in await shop.player.suggestions("item add", "item", "haver")
    assert "+2 longsword" in await shop.player.suggestions("enchant start", "item", "+2 long")


async def test_users_text_stays_text(shop):
    text = "**@everyone** [a](http://b.co)"
    cards = [await shop.player("gold gain", amount="1", reason=text), await shop.player("item add", item=text)]
    cards += [await shop.player(command) for command in ("gold ledger", "item list", "log")]
    for card in cards:
        assert (
            "@everyone" not in card.raw
            and "[a](" not in card.raw
            and text in card.raw.replace("\\", "").replace("\u200b", "")
        )


async def test_the_ledger_keeps_the_xp_of_an_untracked_purse(shop):
    assert "tallied only" in await shop.other("enchant start", item="hat of disguise")
    assert "72 XP spent" in await shop.other("gold ledger")
    assert "no bonus" in await shop.other.refused("craft resume", job="hat", bonus=3)
    assert "Enchanting: no check" in await shop.other("craft list")
    assert "put back the 72 XP" in await shop.other("craft abandon", job="hat")
    assert "XP spent" not in await shop.other("gold ledger")


async def test_new_gold_restarts_a_stalled_job(shop):
    await shop.player("craft start", item="longsword", bonus=5, take_ten=True, quantity=3)
    assert "goes on by itself" in await shop.gm("downtime", days=7)
    assert "so the work goes on" in await shop.player("gold gain", amount="+5")
    assert "finishes Longsword ×3" in await shop.gm("downtime", days=3)


async def test_a_quotes_button_outlives_a_restart_checks_the_presser_and_starts_once(shop):
    options = {
        "item": 'My "best" @pot \\ dc:3',
        "dc": 5,
        "price": "3 gp",
        "bonus": -1,
        "take_ten": True,
        "retry": False,
    }
    quote = await shop.player("craft quote", **options)
    await shop.restart()
    assert "not yours" in await shop.other.press(quote, START)
    pressed = await shop.player.press(quote, START)
    assert pressed.fields["Bonus"] == "-1 general, taking 10, stops at a failure" and 'My "best" @pot' in pressed
    await shop.gm("downtime", days=1)
    before = shop.rows()
    assert "started already" in await shop.gm.press(quote, START) and shop.rows() == before
    for _ in range(2):
        await shop.gm("undo")
    assert "9 gp left" in await shop.gm.press(quote, START)


async def test_a_quote_is_not_started_on_other_terms(shop):
    await shop.player("gold gain", amount="2000")
    await shop.player("item add", item="masterwork dagger")
    quote = await shop.player("enchant quote", item="+1 dagger")
    await shop.player("item give", item="dagger", to="Ana")
    assert "terms have changed" in await shop.player.press(quote, START)
    await shop.other("item give", item="dagger", to="Brannoc")
    assert "Pays 1,000 gp" in await shop.player.press(quote, START)
    assert "set aside for enchanting" in await shop.player("item list")
    assert not (await shop.stranger("enchant quote", item="+1 dagger")).buttons


async def test_a_helper_can_back_out(shop):
    started = await shop.player("craft start", item="dagger", helper="Ana", helper_bonus=0)
    assert "helped by Ana" in await shop.player("craft list")
    assert "not yours" in await shop.stranger.press(started, "Stop helping")
    assert "Ana no longer helps" in await shop.other.press(started, "Stop helping")
    assert (await shop.other.press(started, "Stop helping")).refused


async def test_an_npcs_quote_starts_privately_and_an_open_list_is_not_paged_once_it_is_secret(shop):
    await shop.gm("npc add", monster="Ogre")
    quote = await shop.gm("enchant quote", item="hat of disguise", character="Ogre")
    assert quote.private and (await shop.gm.press(quote, "Start for Ogre")).private
    ogre = (await shop.state())["characters"][-1]["id"]
    old = await shop.posted({page: f"gs:{page}:{ogre}:1" for page in ("items", "ledger", "jobs")})
    for label in old.buttons:
        assert "secret now" in await shop.gm.press(old, label) and "not yours" in await shop.player.press(old, label)


async def test_a_forgotten_payer_leaves_the_gold_and_no_name(shop):
    await shop.player("item add", item="dagger")
    await shop.player("item give", item="dagger", to="Ana")
    await shop.player("gold pay", amount="4", to="Ana")
    await forget(shop.player)
    assert rows(await shop.other("gold ledger")) == ["Day 1 · From someone unnamed / +4 gp → 4 gp"]
    assert "Brannoc" not in "".join(shop.rows())


async def test_no_ledger_names_a_hidden_npc(shop):
    await shop.gm("npc add", monster="Ogre", hidden=True)
    await shop.gm("gold gain", to="Ogre", amount="50")
    cards = [await shop.gm("gold pay", character="Ogre", to="Brannoc", amount="5")]
    cards += [await shop.gm("gold pay", character="Brannoc", to="Ogre", amount="2"), await shop.player("gold ledger")]
    assert not any(card.private or "Ogre" in card for card in (Card(e.result, e.result.response) for e in cards))
    assert rows(cards[-1])[0] == "Day 1 · To someone unnamed / −2 gp → 13 gp"
    assert "From Brannoc" in await shop.gm("gold ledger", character="Ogre")


async def test_the_hidden_share_a_bench_only_with_the_hidden(shop):
    await shop.gm("npc add", monster="Ogre", count=2, hidden=True)
    order = {"item": "club", "bonus": 5, "helper_bonus": 0}
    for crafter, helper in (("Brannoc", "Ogre 1"), ("Ogre 1", "Brannoc")):
        assert "only with the hidden" in await shop.gm.refused("craft start", character=crafter, helper=helper, **order)
    assert (await shop.gm("craft start", character="Ogre 1", helper="Ogre 2", **order)).private


@pytest.mark.parametrize(
    ("options", "way", "dc"),
    [
        ({"bonus": 6}, "normal pace, taking 10", "15"),  # 10 + 6 meets DC 15, and not the rushed 25.
        ({"bonus": 15}, "rushed, taking 10", "25 (rushed)"),
        ({"bonus": 4}, "normal pace, rolling", "15"),
        ({"bonus": 6, "take_ten": False}, "normal pace, rolling", "15"),
        ({"bonus": 6, "rush": True}, "rushed, rolling", "25 (rushed)"),
        ({}, "normal pace, rolling", "15"),
    ],
)
async def test_a_quotes_button_follows_its_advice_unless_a_way_was_chosen(shop, options, way, dc):
    quote = await shop.player("craft quote", item="Longsword", **options)
    assert f"The button starts it: {way}." in quote
    started = await shop.player.press(quote, START)
    assert started.fields["DC"] == dc and ("taking 10" in started.fields["Bonus"]) == ("taking 10" in way)


async def test_tracked_xp_is_taken_and_given_back_without_asking_the_player_to(game):
    await game.player.makes(levels="wizard 5", gold="1000")
    await game.gm("xp", amount=500, to="Brannoc")  # From the 10,000 of 5th level.
    started = await game.player("enchant start", item="cloak of resistance +1")  # 1,000 gp, and so 40 XP.
    assert "Spends 40 XP" in started and "Strike off" not in started
    assert "10,460" in (await game.sheet())["Experience"]
    abandoned = await game.player("craft abandon", job="cloak")
    assert "40 XP is given back" in abandoned and "put back" not in abandoned
    assert "10,500" in (await game.sheet())["Experience"]


@pytest.mark.parametrize("trade", ["Weaponsmith", "weapons", "Craft (weapon smithing)"])
async def test_a_trade_is_the_same_as_a_skill_and_as_an_option(game, trade):
    await game.player.makes(skills="Craft (weaponsmithing) +9")
    started = await game.player("craft start", item="Boar spear", dc=15, price="9 gp", trade=trade)
    assert "+9 weaponsmithing" in started


async def test_no_design_is_suggested_with_an_ability_of_another_sort_of_item(game):
    offered = await game.player.suggestions("item buy", "item", "+1 flaming sc")
    assert any("scimitar" in each for each in offered) and not any("scale mail" in each for each in offered)
