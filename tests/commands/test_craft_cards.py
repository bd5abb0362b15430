"""Crafting cards say all that changed, and nothing that is not so. Brannoc has 100 gp."""

import re

from bot.model.health import InjuryState
from bot.views.injury import status
from tests.support.moves import start, work


async def test_a_new_bonus_reaches_every_job_of_its_trade(smith):
    await smith.player("craft start", item="breastplate", retry=False)
    card = await start(smith, "buckler", 12, take_ten=True)
    assert "armorsmithing bonus is now +12" in card and "It applies to Breastplate" in card
    listing = await smith.player("craft list")
    assert "1st: Breastplate (job 2)\nDC 18: +12 armorsmithing, rolling, stops at a failure" in listing
    assert "2nd: Buckler (job 3)\nDC 15: +12 armorsmithing, taking 10, retries a failure" in listing
    assert "6 + 12 = 18, succeeds" in await work(smith, 4, 6)


async def test_changing_a_bonus_between_copies_costs_nothing(smith):
    await start(smith, quantity=2)
    await work(smith, 3, 10)
    card = await smith.player("craft resume", job="longsword", bonus=8)
    assert "resumes" not in card and "+8 (was +5)" in card
    assert "next copy costs 5 gp when it begins" in card and "95 gp in the purse" in card
    card = await smith.player("craft abandon", job="longsword")
    assert "Keeps the 1 already made" in card and "95 gp in the purse" in card


async def test_a_copy_bought_by_resuming_is_told_and_refunded(smith):
    await smith.player("character edit", character="Brannoc", gold="6")
    assert "4 gp short, so the work would stall after 1 of 2" in await start(smith, quantity=2)
    assert (await work(smith, 4, 10)).titles == ["✅ Made: Longsword ×1; a job is stalled"]
    await smith.player("character edit", character="Brannoc", gold="20")
    assert "Pays 5 gp for materials; 15 gp in the purse" in await smith.player("craft resume", job="longsword")
    card = await smith.player("craft abandon", job="longsword")
    assert "5 gp comes back" in card and "20 gp in the purse" in card


async def test_payments_reach_the_card_and_the_log(smith):
    await start(smith, quantity=2)
    card = await work(smith, 6, 1, 10)
    assert "Pays 7 gp 5 sp for materials" in card and "87 gp 5 sp in the purse" in card
    log = await smith.other("log")
    assert "Pays 5 gp for materials; 95 gp in the purse" in log and "Pays 7 gp 5 sp" in log


async def test_abandoning_a_masterwork_part_leaves_the_ordinary_item(smith):
    await start(smith, "buckler", masterwork=True)
    await work(smith, 4, 10)
    assert "Keeps the ordinary Buckler" in await smith.player("craft abandon", job="buckler")
    assert (await smith.player("craft list")).text.endswith("✅ Buckler")


async def test_saved_days_are_told_when_given_spent_and_lost(smith):
    assert "10 days saved for /craft work until the next fight" in await smith.gm("downtime", days=10)
    assert "17 days saved (7 new)" in await smith.gm("downtime", days=7)
    assert "Brannoc loses 17 days" in await smith.gm("combat start", faces=[10])
    assert "loses 17 days" in await smith.player("log")
    await smith.gm("combat end")
    await smith.gm("downtime", days=1)
    await start(smith)
    assert "has 1 day saved" in await smith.player.refused("craft work", days=2)
    assert "1 saved day spent, none left" in await work(smith, 1)


async def test_nobody_in_a_fight_has_days_to_work(smith):
    await start(smith)
    await smith.gm("combat start", faces=[10])
    await smith.other.makes("Ilse")
    await smith.other("craft start", item="longsword")
    assert "Brannoc in a fight" in await smith.gm.refused("downtime", days=1)
    assert "in a fight" in await smith.gm.refused("craft work", character="Brannoc", days=1)
    assert "1 / 3 days" in await smith.gm("craft work", character="Ilse", days=1)


async def test_a_quote_has_the_orders_totals(smith):
    # A torch is 1 cp, so a batch is 1 sp and its materials 4 cp.
    order = {"item": "torch", "per_day": 10, "quantity": 3}
    card = await smith.player("craft quote", **order)
    assert "Price 3 sp in all, 1 sp a batch" in card and "⚠️" not in card
    assert card.fields["Time"] == "3 days (1 day a batch)" and card.fields["Materials"] == "1 sp 2 cp (4 cp a batch)"
    await smith.player("character edit", character="Brannoc", gold="9 cp")
    assert "3 cp short, so the work would stall after 20 of 30" in await smith.player("craft quote", **order)
    assert "cannot start" in await smith.player("craft quote", item="dagger")


async def test_a_quote_says_when_the_way_asked_for_cannot_pass(smith):
    card = await smith.player("craft quote", item="longsword", bonus=4, take_ten=True)
    assert "(normal pace, taking 10), it cannot pass" in card


async def test_days_that_pass_a_stalled_job_name_it(smith):
    await start(smith, retry=False)
    await work(smith, 2, 1)
    card = await smith.gm("downtime", days=3)
    assert "no work on Longsword" in card and "/craft resume starts over for 2 gp 5 sp" in card
    assert "stalled: Longsword" in await smith.player.refused("craft work", days=1)
    await start(smith, "dagger")
    card = await work(smith, 2, 10)
    assert "no work on Longsword" in card and card.titles == ["✅ Finished: Dagger"]


async def test_days_spent_unconscious_are_told(hero):
    await start(hero, "full plate")
    await hero.gm("damage", target="Brannoc", amount="9", faces=[13])
    assert "1 day unconscious" in await hero.gm("downtime", days=10)


async def test_an_unused_d20_is_refused_for_the_real_reason(smith):
    async def reason(days):
        return await smith.gm.refused("craft work", character="Brannoc", days=days, d20=15)

    await start(smith, take_ten=True)
    assert "Longsword takes 10" in await reason(3)
    await smith.player("craft resume", job="longsword", take_ten=False)
    assert "comes 1 day after that" in await reason(1)
    await work(smith, 2, 10)
    assert "has passed its last check" in await reason(1)
    await smith.gm("gm table", entered_dice=False)
    assert "does not take entered dice" in await reason(1)


async def test_a_job_is_moved_by_what_the_list_calls_it(smith):
    await start(smith, "composite longbow")
    await start(smith, "torch", per_day=10, quantity=3)
    assert "moves Torch ×30 to place 1" in await smith.player("craft move", job="Torch ×30", position=1)
    assert "already has Composite longbow at place 2" in await smith.player("craft move", job="longbow", position=9)


async def test_switching_take_ten_names_the_jobs_that_change(smith):
    await start(smith, take_ten=True)
    await start(smith, "dagger")
    card = await smith.gm("gm craft", take_ten=False)
    assert "Brannoc now rolls instead of taking 10 on Longsword." in card
    assert "taking 10" not in await smith.player("craft list")
    assert "Longsword" not in await smith.gm("gm craft", take_ten=False)
    assert "takes 10 again on Longsword." in await smith.gm("gm craft", take_ten=True)


async def test_a_typed_dc_keeps_the_listed_item(smith):
    card = await smith.player("craft quote", item="tanglefoot", dc=20)
    assert "Quote: Tanglefoot bag" in card and "Price 50 gp" in card and card.fields["Time"] == "3 days"
    assert "your own item. Did you mean Longsword?" in await smith.player("craft quote", item="longswrod", dc=20)
    assert "Did you mean" not in await smith.player("craft quote", item="Orrery", dc=20)


async def test_the_title_fits_the_whole_of_the_work(smith):
    # Acid is DC 15 and 2 days, and a failure costs 1.
    await start(smith, "acid", quantity=25)
    card = await work(smith, 47, *[10] * 3, 9, *[10] * 20)
    assert card.titles == ["✅ Made: Acid ×23"] and card.embeds[0].colour.value == status.COLOURS[InjuryState.HEALTHY]
    assert "The last 8 of 24 checks" in card and "1 failure in all" in card
    assert (await work(smith, 1, 9)).titles == ["⚒️ A setback"]
    assert (await work(smith, 2, 9, 10)).titles == ["⚒️ Work goes on"]
    await start(smith, "dagger")
    assert (await work(smith, 5, 10, 10)).titles == ["✅ Finished: Acid ×25 and Dagger"]


async def test_each_crafter_has_one_block(smith):
    await smith.gm("npc add", monster="goblin")
    await smith.other.makes("Ilse")
    await start(smith)
    await smith.other("craft start", item="longsword")
    first, second = (await smith.gm("downtime", days=1)).text.split("\n\n")
    assert "Ilse" not in first and "Brannoc" not in second and "Goblin" not in first + second


async def test_figures_stay_whole(smith):
    cards = [await start(smith, "torch"), await smith.player("craft list"), await smith.player("party")]
    assert all(re.search(r"0 / 1 day\b", card.text) for card in cards)
    cards += [await start(smith, "dagger", quantity=2), await work(smith, 3, 10, 1, 10)]
    for card in [*cards[:2], *cards[3:], await smith.player("craft quote", item="dagger")]:
        assert not re.search(r"\d (days?|[gsc]p|/)| ·", card.raw), card.raw


async def test_no_public_card_has_an_npcs_bonus_or_purse(game):
    await game.gm("character create", name="Smith", npc=True, fort=0, max_hp=5, gold="7 gp 7 sp")
    await game.gm("craft start", character="Smith", item="longsword", bonus=66, quantity=2, take_ten=True)
    assert (await game.gm("craft resume", job="longsword", bonus=67)).private
    public = [await game.gm("downtime", days=4), await game.gm("downtime", days=1)]
    assert all("Stalled" in card and "materials cost" not in card for card in public)
    public += [await game.gm("gm craft", take_ten=False), await game.gm("craft abandon", job="longsword")]
    public += [await game.gm("undo"), *await game.player.pages(await game.player("log"))]
    for card in public:
        assert not re.search(r"\b(6[67]|77)\b|7 sp|purse", card.text), card.text


async def test_no_public_card_has_the_days_of_an_npcs_enchantment(game):
    # At a day for each 1,000 gp it takes 73: 4, then 69 of the next 100, which leaves 31.
    await game.gm("character create", name="Mage", npc=True, fort=0, max_hp=5)
    assert "0 / 73 days" in await game.gm("enchant start", character="Mage", item="Charm", price="73,000")
    public = [await game.gm("downtime", days=4), await game.player("party")]
    assert "4 / 73 days" in await game.gm("craft list", character="Mage")
    public += [await game.gm("downtime", days=100), await game.gm("undo"), await game.player("log")]
    assert "Mage works on Charm." in public[0] and "Mage finishes Charm." in public[2]
    for card in public:
        assert "Charm" in card and not re.search(r"\b(73|69|31)\b|[▰▱]", card.text), card.text


async def test_an_unknown_price_is_not_shown_as_0_gp(smith):
    cards = [await smith.player("craft quote", item="Orrery", dc=15, bonus=5), await start(smith, "Orrery", dc=15)]
    assert [card.fields["Materials"] for card in cards] == ["not known"] * 2
    cards.append(await work(smith, 2, 10))
    assert "2 days, 1 attempt in all" in cards[-1] and not any(re.search(r"\b0 gp", card.text) for card in cards)
    assert (await smith.player("craft quote", item="club")).fields["Materials"] == "0 gp"
