"""/gm settings"""

import pytest

from bot.model.settings import Settings, descriptions
from bot.views.table import settings_panel
from tests.support.harness import Card


def redrawn(card):
    return Card(card.result, card.result.response)


async def form_of(game, panel):
    return await game.gm.actor.click(panel.message, custom_id=panel.buttons["Set numbers"])


@pytest.mark.parametrize("group", settings_panel.GROUPS)
def test_every_setting_has_a_control_and_they_fit_a_message(group):
    panel, form = settings_panel.panel(Settings(), group), settings_panel.numbers_form(Settings(), group)
    in_menus = {option.value.partition("=")[0] for menu in panel.menus for option in menu.options}
    assert in_menus | {box.id for box in form.boxes} == set(descriptions(group))
    assert len(panel.menus) + -(-len(panel.buttons) // 5) <= 5
    assert len(form.boxes) <= 5 and all(len(box.label) <= 45 for box in form.boxes)


async def test_a_choice_is_announced_and_the_panel_redrawn_even_after_a_restart(smith):
    panel = await smith.gm.press(await smith.gm("gm screen"), "Settings")
    await smith.restart()
    told = await smith.gm.choose(panel, "Death save DC relief: 5")
    assert panel.private and not told.private and redrawn(told).private and "DC relief: 5" in redrawn(told)
    assert told.lead == "⚙️ Death save DC relief is now 5" and (await smith.state())["settings"]["dc_relief"] == 5


async def test_a_stale_panel_or_second_press_changes_nothing_back(smith):
    first, second = await smith.gm("gm settings"), await smith.gm("gm settings")
    await smith.gm.choose(first, "Turn on: Armour as DR")
    before = smith.rows()
    again = await smith.gm.choose(second, "Turn on: Armour as DR")
    assert again.private and "Turn off: Armour as DR" in again.options and smith.rows() == before


async def test_a_refusal_leaves_the_panel_showing_what_is_so(smith):
    await smith.gm("damage", target="Brannoc", amount="3")
    refusal = await smith.gm.choose(await smith.gm("gm settings"), "Injury system: standard")
    assert refusal.refused and refusal.private and "Hurt: Brannoc" in refusal
    assert "Injury system: fortitude" in redrawn(refusal)


async def test_numbers_come_from_a_form_that_keeps_what_is_left_empty(smith):
    panel = await smith.gm.press(await smith.gm("gm settings"), "Craft")
    form = await form_of(smith, panel)
    await smith.gm("gm craft", month_days=28)
    await smith.gm.fill_in(form, week_days=" 10 ", month_days="")
    for typed in ("0", "101", "ten", "1.5", "²"):
        card = await smith.gm.fill_in(await form_of(smith, panel), week_days=typed, month_days="20")
        assert card.refused and "from 1 to 100" in card
    settings = (await smith.state())["settings"]
    assert (settings["week_days"], settings["month_days"]) == (10, 28)


async def test_only_a_gm_may_use_it(smith):
    assert "Only a GM" in await smith.player.refused("gm settings")
    await smith.gm("gm appoint", who=smith.other.actor)
    panel = await smith.other("gm settings")
    await smith.gm("gm dismiss", who=smith.other.actor)
    before = smith.rows()
    assert "Only a GM" in await smith.other.choose(panel, "Turn on: Armour as DR")
    assert "Only a GM" in await smith.other.press(panel, "Table") and smith.rows() == before
