"""Days at the bench. Brannoc has 100 gp; a longsword is 3 days, DC 15 and 5 gp, checked on day 2."""

import pytest

from tests.support.moves import start, work


async def gold(game):
    return (await game.sheet())["Gold"]


async def test_a_job_from_start_to_finish(smith):
    assert (await start(smith)).fields["Gold"] == "95 gp left"
    assert "1 / 3 days, 2 left" in await work(smith, 1)
    assert "Longsword, 1 / 3 days" in await smith.other("party")
    assert "1 / 3 days" in (await smith.sheet())["Crafting"]
    assert "10 + 5 = 15, succeeds" in await work(smith, 1, 10)
    card = await work(smith, 1)
    assert "finishes Longsword: 3 days, 1 attempt, 5 gp in all" in card and card.pinged == [smith.player.id]
    assert "✅ Longsword" in await smith.player("craft list")


@pytest.mark.parametrize(
    ("face", "told", "left"),
    [(6, "by 4: 2 days lost\n", "95 gp"), (5, "by 5: 2 days lost, 2 gp 5 sp of materials ruined", "92 gp 5 sp")],
)
async def test_failure_by_4_and_by_5(smith, face, told, left):
    await start(smith)
    card = await work(smith, 2, face)
    assert told in card and "starts over" in card and "0 / 3 days" in card
    assert await gold(smith) == left
    assert "5 days, 2 attempts" in await work(smith, 3, 10)


@pytest.mark.parametrize(("dc", "halfway"), [(10, 1), (15, 1), (20, 2), (25, 2), (30, 3)])
async def test_the_check_comes_on_the_halfway_day_rounded_up(smith, dc, halfway):
    await start(smith, "Orrery", dc - 5, dc=dc)
    for _ in range(halfway - 1):
        await work(smith, 1)
    assert f"{halfway} day" in (await work(smith, 1, 4)).text.partition("fails")[2]


async def test_a_craft_check_has_no_naturals(smith):
    await start(smith, bonus=14)
    assert "finishes" in await work(smith, 3, 1)


async def test_a_week_over_three_jobs_loses_no_day_and_counts_none_twice(smith):
    for item in ("dagger", "longsword", "bastard sword"):
        await start(smith, item)
    card = await smith.gm("downtime", days=7, faces=[20, 20])
    assert "Dagger: 2 days" in card and "Longsword: 3 days" in card and "2 / 7 days" in card
    assert "20 + 5 = 25, succeeds" in card and "it is day 8" in card and "Days saved" not in await smith.sheet()


async def test_thirty_days_at_once_equal_thirty_single_days(smith):
    await smith.other.makes("Ilse", gold="40")
    await smith.gm("damage", target="Ilse", amount="20")
    await start(smith, masterwork=False, quantity=3)
    await start(smith, "dagger")
    await smith.other("craft start", item="antitoxin", bonus=8)
    ends = []
    for steps in ([30], [1] * 30):
        smith.roll_freely(seed=3)
        for days in steps:
            await smith.gm("downtime", days=days)
        state = await smith.state()
        ends.append((state["day"], [each | {"stamp": None} for each in state["characters"]]))
        await smith.gm("undo")
    assert ends[0] == ends[1] and ends[0][0] == 31


async def test_gold_is_conserved_through_start_failure_stall_abandon_and_undo(smith):
    await smith.player("character edit", character="Brannoc", gold="8")
    await start(smith)
    assert "Stalled: materials cost 2 gp 5 sp" in await work(smith, 9, 1, 1)
    assert await gold(smith) == "5 sp"
    assert "Add gold" in await smith.player.refused("craft resume", job="longsword")
    await smith.player("character edit", character="Brannoc", gold="+10")
    await smith.player("craft resume", job="longsword")
    assert "No gold comes back" in await smith.player("craft abandon", job="longsword")
    for purse in ("8 gp", "8 gp", "10 gp 5 sp", "5 sp", "3 gp", "8 gp"):
        assert await gold(smith) == purse
        await smith.gm("undo")


async def test_abandoning_before_the_first_day_returns_only_gold_that_was_paid(smith):
    await start(smith)
    await smith.player("craft abandon", job="longsword")
    assert await gold(smith) == "100 gp"
    await smith.player("character edit", character="Brannoc", gold="none")
    assert "tallied" in await start(smith, "full plate")
    await smith.player("character edit", character="Brannoc", gold="1")
    await smith.player("craft abandon", job="full plate")
    assert await gold(smith) == "1 gp"


async def test_a_short_purse_cannot_start(smith):
    assert "500 gp" in await smith.player.refused("craft start", item="full plate", bonus=10)


async def test_each_copy_has_its_own_check_and_pays_as_it_begins(smith):
    await start(smith, quantity=3)
    assert "copy 2 of 3" in await work(smith, 4, 10)
    assert await gold(smith) == "90 gp"
    assert "Longsword ×3: 9 days, 3 attempts, 15 gp" in await work(smith, 5, 10, 10)


async def test_a_batch_is_made_on_one_check(smith):
    await start(smith, "Spoon", dc=5, price="3 sp", per_day=10)
    assert "Spoon ×10: 1 day, 1 attempt, 1 gp" in await work(smith, 1, 1)


async def test_a_failed_masterwork_part_leaves_the_item_made(smith):
    await smith.player("character edit", character="Brannoc", gold="200")
    await start(smith, masterwork=True)
    card = await work(smith, 5, 10, 10)
    assert "50 gp of materials ruined" in card and "3 / 6 days" in card
    assert "8 days, 3 attempts, 155 gp" in await work(smith, 3, 15)


async def test_without_retry_spare_days_flow_past_the_stalled_job(smith):
    await start(smith, retry=False)
    await start(smith, "dagger")
    card = await smith.gm("downtime", days=5, faces=[9, 10])
    assert "Stopped after a failure" in card and "finishes Dagger" in card and "1 day saved" in card


async def test_taking_10(smith):
    assert "Taking 10 gives Brannoc only 14" in await smith.player.refused(
        "craft start", item="longsword", bonus=4, take_ten=True
    )
    await start(smith, take_ten=True)
    assert "takes 10 + 5 = 15" in await work(smith, 3)
    await smith.gm("gm craft", take_ten=False)
    assert "does not allow" in await smith.player.refused("craft start", item="dagger", take_ten=True)


async def test_a_check_that_cannot_pass_is_refused_or_stalls(trauma):
    assert "DC 20" in await trauma.player.refused("craft start", item="dagger", bonus=-1, masterwork=True)
    await start(trauma, take_ten=True)
    await trauma.gm("damage", target="Brannoc", amount="1", faces=[1])
    assert "DC 15 is out of reach" in await work(trauma, 3)


async def test_the_bonus_is_remembered_for_each_trade(smith):
    await start(smith, bonus=7)
    assert (await smith.player("craft start", item="dagger")).fields["Bonus"] == "+7 weaponsmithing"
    assert "No bonus is known" in await smith.player("craft start", item="buckler")
    assert (await smith.player("craft start", item="Nail", dc=5, trade="Craft (Weapon Smithing)")).fields["Bonus"][
        :2
    ] == "+7"


async def test_days_are_the_gms_to_give_until_the_next_fight(smith):
    await smith.gm("downtime", days=5)
    await start(smith, quantity=3)
    assert "5 days saved, not 6" in await smith.player.refused("craft work", days=6)
    assert "unused" in await smith.player.refused("craft work", days=1, d20=20)
    card = await smith.player("craft work", days=3, d20=12)
    assert "12 (entered)" in card and "2 days saved" in card
    await smith.gm("combat start", faces=[10])
    await smith.gm("combat end")
    assert "0 days saved" in await smith.player.refused("craft work", days=1)
    await smith.gm("gm craft", free_time=True)
    assert "1 / 3 days" in await smith.player("craft work", days=1)


async def test_downtime_heals_nightly_and_the_unconscious_do_no_work(hero):
    await start(hero, "full plate")
    await hero.gm("damage", target="Brannoc", amount="9", faces=[13])
    assert "can do no work" in await hero.gm.refused("craft work", character="Brannoc", days=1)
    assert "9 / 60 days" in await hero.gm("downtime", days=10)
    assert (await hero.sheet())["Hit points"] == "6 / 30"


async def test_a_job_keeps_the_terms_it_began_with(smith):
    await start(smith, "bastard sword")
    await smith.gm("gm craft", week_days=10)
    assert "0 / 7 days" in await smith.player("craft list")


async def test_jobs_are_moved_by_name_or_number_and_only_by_their_owner(smith):
    await start(smith)
    await start(smith)
    await start(smith, "dagger")
    assert "Give its number" in await smith.player.refused("craft move", job="longsword", position=3)
    [number] = (await smith.player.suggestions("craft move", "job", "dag")).values()
    await smith.other.refused("craft move", job=number, position=1)
    await smith.player("craft move", job=number, position=1)
    assert "finishes Dagger" in await work(smith, 2, 10)


async def test_fifty_open_jobs_is_the_limit(smith):
    for _ in range(50):
        await start(smith, "club")
    assert "50 open jobs" in await smith.player.refused("craft start", item="club")
