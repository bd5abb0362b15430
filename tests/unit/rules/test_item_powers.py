"""Potions, scrolls, wands, staffs and the powers of other items."""

import pytest

from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import Reach
from bot.model.item import Item
from bot.model.use import Situation
from bot.rules import validate
from bot.rules.actions.perform import perform
from bot.rules.damage import protections
from bot.rules.magic import using
from bot.rules.powers.items import item_powers
from bot.rules.stats import totals
from bot.srd import prices
from bot.srd.index import csv_rows
from bot.store import documents
from tests.support.casting import cast, full_sheet
from tests.support.tables import A_GM, playing
from tests.unit.rules.test_building import built

MAGE = "10 10 10 22 10 10"


def table(user, *faces):
    return playing(user, full_sheet(2, "Foe", npc=True), faces=faces)


def option(play, name):
    return using.found(list(item_powers.options(play.table, play.get(1))), play.get(1), name)


def use(play, name, *targets, choice=None):
    perform(play, using.use(play, option(play, name), play.get(1), targets, A_GM, Situation(), choice))
    return [each.label for each in play.get(1).items]


def test_a_wand_casts_at_its_own_level_and_is_worth_a_charge_the_less():
    play = table(built("wizard 9", MAGE, gear="wand of magic missile (CL 3)"), 1, 1)
    assert use(play, "wand", 2) == ["Wand of magic missile (CL 3) (49 charges)"]
    assert (play.get(2).health.damage, play.get(1).items[0].price) == (4, 49 * 45_00)


def test_a_staff_takes_its_wielders_score_and_a_wand_does_not():
    play = table(built("wizard 9", MAGE, gear="wand of fireball, staff of fire, staff of power"))
    made = [option(play, each).build(None) for each in ("wand", "staff of fire: fireball", "staff of power: fireball")]
    assert [(each.dc, each.level) for each in made] == [(14, 5), (19, 9), (21, 15)]


def test_full_plate_leaves_no_room_for_cats_grace_or_mage_armor():
    play = table(built(abilities="10 12 10 10 10 10", gear="full plate"))
    assert [totals.armor_class(cast(play, each, 1)).normal for each in ("Cat's grace", "Mage armor")] == [19, 19]


def test_the_emptier_wand_goes_first_and_a_staff_of_power_ends_as_a_quarterstaff():
    play = table(built("wizard 9", MAGE, gear="wand of light, wand of light (1 charge), staff of power (2 charges)"))
    assert use(play, "wand", 1) == ["Wand of light", "Staff of Power (2 charges)"]
    use(play, "staff of power: levitate", 1)
    assert play.get(1).items[-1].equipped
    with pytest.raises(Refusal, match="only 1 charge"):
        use(play, "staff of power: cone", 2)
    assert use(play, "staff of power: levitate", 1) == ["Wand of light", "+2 quarterstaff"]


def test_who_may_use_a_wand():
    wand = "wand of cure light wounds"
    assert use(table(built("ranger 1", gear=wand), 1), "wand") == ["Wand of cure light wounds (49 charges)"]
    for levels, gear in (("fighter 1", wand), ("wizard 5 (evoker, no illusion, no necromancy)", "wand of blur")):
        with pytest.raises(Refusal, match="not on Ana's spell list"):
            use(table(built(levels, gear=gear)), "wand")
    rogue = built("rogue 1", skills="use magic device 4", gear=wand)
    assert use(table(rogue, 15), "wand") == ["Wand of cure light wounds"]
    assert use(table(rogue, 16, 1), "wand") == ["Wand of cure light wounds (49 charges)"]


def test_a_scroll_above_ones_level_takes_a_check_and_armor_can_spoil_it():
    novice = built("wizard 1", MAGE, gear="scroll of haste")
    assert use(table(novice, 4, 5), "scroll") == ["Scroll of haste"]
    assert use(play := table(novice, 5), "scroll") == [] and play.get(1).effects[0].rounds == 5
    with pytest.raises(Refusal, match="Int 13"):
        use(table(built("wizard 5", gear="scroll of haste")), "scroll")
    play = table(built("wizard 5", MAGE, gear="scroll of haste, leather"), 10)
    assert len(use(play, "scroll")) == 1
    assert not play.get(1).effects


def test_use_magic_device_stands_in_for_the_list_and_the_score():
    rogue = built("rogue 5", skills="use magic device 8, decipher script 5", gear="scroll of fireball")
    assert [(each.dc, each.bonus) for each in option(table(rogue), "scroll").build(None).hurdles] == [
        (25, 10),
        (28, 10),
    ]


def test_a_potion_keeps_its_makers_choice_or_asks():
    play = table(built(gear="potion of resist energy (fire), 2 potions of resist energy"))
    use(play, "potion of resist energy (fire)")
    with pytest.raises(Refusal, match="needs a choice"):
        use(play, "potion")
    assert use(play, "potion", choice="cold") == ["Potion of resist energy"]
    assert dict(protections.of(play.get(1)).resist) == {"fire": 10, "cold": 10}


def test_a_daily_power_needs_its_item_worn_and_comes_back_with_rest():
    play = table(built(gear="cape of the mountebank"))
    use(play, "cape")
    with pytest.raises(Refusal, match="until they rest"):
        use(play, "cape")
    with pytest.raises(Refusal, match="while it is worn"):
        use(table(replace(built(), items=(prices.as_listed("boots of speed"),))), "boots")


def test_a_necklace_comes_apart_into_spheres_of_the_same_worth():
    play = table(built(gear="necklace of fireballs I"), *[1] * 5, 1)
    assert use(play, "necklace of fireballs: 5d6", 2) == ["Fireball sphere (3d6) ×2"]
    assert (play.get(2).health.damage, play.get(1).items[0].price) == (5, 450_00)


def test_every_power_can_be_used_and_stored():
    staffs = dict.fromkeys(row["staff"] for row in csv_rows("staffs.csv"))
    shields = [f"+1 {each} buckler" for each in ("blinding", "reflecting", "undead controlling")]
    named = [each for each in item_powers._rows() if not each.islower()]
    for seed, name in enumerate((*named, *staffs, *shields, "+1 leather of etherealness", "+2 defending longsword")):
        stack = prices.as_listed(name)
        user = built("rogue 10", "12 12 12 12 12 12", skills="use magic device 13", alignment="NE")
        user = replace(user, items=(Item(stack.item, 1, stack.price, equipped=True),))
        options = list(item_powers.options(table(user).table, user))
        assert options, name
        for each in options:
            play, choice = playing(user, full_sheet(2, "Foe", npc=True), seed=seed), next(iter(each.choices()), None)
            choice = "Orc" if "Orc" in each.choices() else choice  # A form that a humanoid may take.
            action = each.build(choice)
            if action.reach is not Reach.DEAD:
                use = each.use(user, (2,) * (action.reach is not Reach.SELF), A_GM, Situation(), choice)
                perform(play, replace(use, action=replace(use.action, hurdles=())))
                validate.verify(play.table)
                assert documents.read(documents.encoded(play.table).encode()).table and documents.of_events(play.events)


def test_a_rod_maximizes_a_spell_from_its_own_slot_and_a_pearl_brings_the_slot_back():
    play = table(built("wizard 3", MAGE, gear="lesser metamagic rod of maximize, pearl of power (1st)"))
    with pytest.raises(Refusal, match="has cast no"):
        use(play, "pearl")
    use(play, "lesser", 2, choice="magic missile")
    assert play.get(2).health.damage == 10 and [each.level for each in play.get(1).magic.spent] == [1]
    use(play, "pearl")
    assert not play.get(1).magic.spent and option(play, "pearl").spent
