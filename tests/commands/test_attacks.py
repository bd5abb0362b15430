"""/attack and /weapon."""

import re

import pytest

from tests.support.moves import hp, open_form
from tests.support.statblocks import BLOCKS

LONGSWORD = "Longsword +11/+6 (1d8+4/19–20)"


@pytest.fixture
async def duel(game):
    """Brannoc and his longsword, against a dummy of 100 hp and AC 18, touch 11, flat-footed 16."""
    await game.player.makes(ac="15/11/14", ref=2, levels="fighter 6", abilities="Str 16, Dex 12, Con 14")
    await game.player("weapon add", line=LONGSWORD)
    await game.gm("character create", name="Dummy", npc=True, fort=5, max_hp=100, ac="18/11/16")
    return game


async def swing(game, d20=None, *faces, target="Dummy", **options):
    return await game.player("attack", target=target, faces=faces, **options, **({"d20": d20} if d20 else {}))


async def test_the_worked_example_is_one_card_one_entry_and_one_undo(duel):
    card = await swing(duel, "19, 7, 11", 3, 5, full=True)
    assert card.titles[0] == "⚔️ Brannoc hits Dummy for 16"
    assert "Critical · ✍️ 19 (entered) + 11 = 30\n↳ confirmed: ✍️ 7 (entered) + 11 = 18\n↳ 16 damage" in card
    assert "Miss · ✍️ 11 (entered) + 6 = 17" in card and "AC" not in card
    assert "2d8+8" in await duel.player.press(card, "Details")
    await duel.gm("undo")
    assert await hp(duel, "Dummy") == 100


async def test_a_weapon_is_read_back_replaced_and_removed(duel):
    card = await duel.player("weapon add", line="+1 cold iron greataxe +9 melee (1d12+7) or longsword +2 (1d8)")
    assert "magic, cold iron, two-handed" in card and "×3" in card and "in place of the old one" in card
    assert len(await duel.player.suggestions("attack", "weapon")) == 2
    await duel.player("weapon remove", weapon="longs")
    assert "greataxe" in (await duel.sheet())["Attacks"] and "ongsword" not in (await duel.sheet())["Attacks"]
    assert "(1d8" in await duel.player.refused("weapon add", line="Longsword, big")
    await duel.other.refused("weapon add", line=LONGSWORD, character="Brannoc")


async def test_the_weapon_is_the_last_used_or_a_whole_line(duel):
    await duel.player("weapon add", line="+1 dagger +5 (1d4)")
    assert "with Longsword" in await swing(duel, "2")
    await swing(duel, "2", weapon="dagger")
    assert "with Sap" in await swing(duel, "2", weapon="Sap +3 (1d6)")
    assert "with +1 dagger" in await swing(duel, "2")
    assert "Longsword" in await duel.player.refused("attack", target="Dummy", weapon="halberd")


@pytest.mark.parametrize(
    ("options", "needs"),
    [({}, 7), ({"modifier": -2}, 9), ({"flat_footed": True}, 5), ({"touch": True, "modifier": -9}, 9),
     ({"touch": True, "flat_footed": True, "modifier": -9}, 7), ({"nonlethal": True}, 11)],
)  # fmt: skip
async def test_the_right_ac(duel, options, needs):
    assert "Miss" in await swing(duel, str(needs - 1), **options)
    assert "Hit" in await swing(duel, str(needs), 1, **options)


async def test_before_a_first_turn_the_target_is_flat_footed_unless_uncannily_alert(duel):
    await duel.gm("combat start", faces=[20, 1])
    assert "Hit" in await swing(duel, "5", 1)
    await duel.gm("character edit", character="Dummy", defenses="uncanny dodge")
    assert "Miss" in await swing(duel, "6")


async def test_a_missing_flat_footed_figure_is_said_to_be_the_normal_one(duel):
    await duel.player("character edit", character="Brannoc", ac="15")
    card = await duel.gm(
        "attack", character="Dummy", target="Brannoc", weapon="Club +0 (1d6)", flat_footed=True, d20="14"
    )
    assert "AC 15" in card and "normal one stands in" in card and "Miss" in card


async def test_extra_dice_are_never_multiplied_and_sneak_dice_need_vitals(duel):
    await swing(duel, "20, 20", 1, 1, 6, 6, extra="2d6 sneak")
    assert await hp(duel, "Dummy") == 100 - 10 - 12
    await duel.gm("character edit", character="Dummy", unliving=True)
    card = await swing(duel, "20, 20", 1, 6, 6, extra="2d6 sneak")
    assert await hp(duel, "Dummy") == 78 - 5 and "no vitals" in card and "20 was not needed" in card


async def test_a_weapons_name_passes_dr_and_its_fire_ignores_it(duel):
    await duel.gm("character edit", character="Dummy", defenses="DR 10/cold iron and magic")
    await swing(duel, "15", 2, 3, weapon="+1 greataxe +9 (1d12+7/x3 plus 1d6 fire)")
    await swing(duel, "15", 2, 3, weapon="+1 flaming cold iron greataxe +9 melee (1d12+7/x3 plus 1d6 fire)")
    assert await hp(duel, "Dummy") == 100 - 3 - 12


@pytest.mark.parametrize(("d20", "cause"), [("12, 12", "unused"), ("21", "1 to 20"), ("1d20", "1 to 20")])
async def test_faces_that_cannot_be_right(duel, d20, cause):
    assert cause in await duel.player.refused("attack", target="Dummy", d20=d20)


@pytest.mark.parametrize("d20", ["19, 18", "19, 3, 18"])
async def test_a_threat_that_misses_needs_no_confirmation_whether_or_not_one_was_rolled(duel, d20):
    card = await swing(duel, d20, full=True, modifier=-13)
    assert "18 (entered) − 7 = 11" in card


async def test_the_bot_rolls_the_faces_that_are_missing(duel):
    card = await swing(duel, "19", 2, 4, 3, full=True)
    assert "threat not confirmed: 🎲 2 + 11 = 13" in card and "Miss · 🎲 3 + 6" in card


async def test_a_full_attack_stops_at_the_fall_and_only_the_attacker_or_a_gm_aims_the_rest(duel):
    await duel.gm("npc add", monster="Goblin", count=2)
    await duel.other.makes("Ilse")
    card = await swing(duel, "10, 12", 1, 10, target="Goblin 1", full=True)
    assert "1 attack left, with 1 entered face kept" in card
    assert (await duel.other.press(card, "Attack Dummy")).refused
    await duel.restart()
    form = await open_form(duel.player, card, "Choose another target")
    assert "12 (entered) + 6 = 18" in await duel.player.fill_in(form, [2], target="dummy")
    assert await hp(duel, "Dummy") == 94 and (await duel.gm.press(card, "Attack Goblin 2")).refused


async def test_under_trauma_a_full_attack_is_one_incident_and_the_staggered_have_4_less(trauma):
    await trauma.gm("character create", name="Dummy", npc=True, fort=5, ac="10")
    await trauma.gm("gm override", character="Brannoc", condition="staggered")
    card = await swing(trauma, "20, 13, 14, 14", 20, 20, weapon="3 claws +0 (2)", full=True)
    assert "20 (entered) + 0 − 4 = 16\n↳ threat not confirmed: ✍️ 13 (entered) + 0 − 4 = 9" in card
    assert "2 Trauma checks" in card and (await trauma.sheet("Dummy"))["Damage"] == "6"


async def test_with_checks_for_each_attack_it_stops_at_the_knockout(trauma):
    await trauma.gm("gm trauma", timing="attack")
    await trauma.gm("character create", name="Dummy", npc=True, fort=5, ac="10")
    assert "1 attack left" in await swing(trauma, "15, 15", 1, 1, weapon="3 claws +0 (2)", full=True)


async def test_a_monsters_poison_follows_a_wound_and_its_numbers_stay_secret(duel):
    await duel.gm("npc add", monster="Wyvern")
    card = await duel.gm("attack", character="Wyvern", target="Brannoc", d20="15", faces=[2, 5, 1, 1])
    assert "Hit for 6 damage" in card and "5 + 6 = 11, fails" in card and "2 Con damage" in card
    assert not re.search(r"17|\+ 10|2d6|1d6", card.text + (await duel.player.press(card, "Details")).text)
    assert "15 (entered) + 10 = 25" in await duel.gm.press(card, "Details")
    await duel.gm("character edit", character="Brannoc", defenses="DR 20/-")
    assert (
        "poison"
        not in (await duel.gm("attack", character="Wyvern", target="Brannoc", d20="15", faces=[2])).text.lower()
    )


async def test_a_poison_on_someone_with_no_scores_is_named_and_the_attack_still_plays(duel):
    await duel.other.makes("Ilse", ac="10")
    await duel.gm("npc add", monster="Wyvern")
    assert "not applied" in await duel.gm("attack", character="Wyvern", target="Ilse", d20="15", faces=[2, 5, 1, 1])


async def test_a_breath_is_one_roll_with_a_save_for_each(duel):
    await duel.other.makes("Ilse", ref=20)
    await duel.gm("npc add", monster="Hell Hound")
    card = await duel.gm("attack", character="Hell", target="party", weapon="breath", faces=[3, 4, 10, 10])
    assert (await hp(duel, "Brannoc"), await hp(duel, "Ilse")) == (23, 27) and "DC" not in card
    assert "Name one" in await duel.gm.refused("attack", character="Hell", target="party")


@pytest.mark.parametrize(("system", "face", "ends"), [("fortitude", 14, "dead"), ("standard", 15, "unconscious")])
async def test_a_coup_de_grace_on_a_survivor_is_fortitude_or_death(duel, system, face, ends):
    await duel.gm("gm injury", system=system)
    assert "helpless" in await duel.player.refused("attack", target="Dummy", coup_de_grace=True)
    await duel.gm("damage", target="Dummy", amount="101", nonlethal=True)
    assert "DC 20" in await swing(duel, None, 1, 1, face, coup_de_grace=True)
    assert await duel.condition("Dummy") == ends


async def test_a_coup_de_grace_that_calls_for_a_death_save_is_one_unrelieved_save_and_any_failure_kills(duel):
    await duel.gm("gm injury", dc_relief=10)
    await duel.gm("gm override", character="Dummy", condition="stable")
    assert "DC 20" in await swing(duel, None, 1, 1, 14, coup_de_grace=True)
    assert await duel.condition("Dummy") == "dead"


async def test_with_the_ac_unknown_the_rolls_are_shown_and_a_gm_says_which_hit(duel):
    await duel.gm("character create", name="Blob", npc=True, fort=0, max_hp=50)
    card = await swing(duel, "19, 2, 9", target="Blob", full=True)
    assert "= 30" in card and "= 15" in card and await hp(duel, "Blob") == 50
    assert (await duel.player.press(card, "15 and up hit")).refused
    assert "not confirmed" in await duel.gm.press(card, "15 and up hit", [1, 2])
    assert await hp(duel, "Blob") == 39 and (await duel.gm.press(card, "30 misses")).refused


async def test_an_owner_gives_their_ac_against_secret_rolls_even_after_the_turn(duel):
    await duel.other.makes("Ilse")
    await duel.gm("combat start", faces=[1, 20, 2])
    card = await duel.gm("attack", target="Ilse", weapon="Club +7 (1d6)", faces=[8])
    assert f"<@{duel.other.id}>" in card.content and not re.search(r"\b(7|15)\b", card.text + str(list(card.buttons)))
    await duel.gm("combat next")
    form = await open_form(duel.other, card, "Give the AC")
    await duel.other.fill_in(form, [4], ac="15")
    assert await hp(duel, "Ilse") == 26


async def test_who_may_attack_whom(duel):
    await duel.other.makes("Ilse")
    assert "Allow" in (await duel.player("attack", target="Ilse")).buttons
    await duel.other.refused("attack", target="Dummy", character="Brannoc")
    assert "no weapon" in await duel.other.refused("attack", target="Dummy")
    await duel.gm("gm override", character="Brannoc", condition="stable")
    assert "cannot attack" in await duel.player.refused("attack", target="Dummy")


async def test_a_disabled_attacker_pays_for_the_strain(duel):
    await duel.gm("gm override", character="Brannoc", condition="disabled")
    card = await swing(duel, "2", 20)
    assert "strains" in card and "DC 11" in card


async def test_a_band_attacks_on_one_card_and_keeps_its_swings_when_the_target_falls(duel):
    await duel.other.makes("Ilse", max_hp=3, ac="10")
    await duel.gm("npc add", monster="Goblin", count=4)
    await duel.gm("damage", target="Goblin 2", amount="9", faces=[1])
    card = await duel.gm("attack", character="Goblin 1-4", target="Ilse", faces=[2, 15, 4, 20])
    assert "Goblin 4 has 1 attack left" in card and "Goblin 2" not in card
    assert "Goblin 4 goes on" in await duel.gm.press(card, "Attack Brannoc", [1])


async def test_a_pasted_block_brings_its_attacks(game):
    card = await game.gm.paste(BLOCKS["srd"].replace("(1d6+4)", "(1d6+4) or eye rays (see text)"))
    assert "+8 melee (1d6+4" in card.fields["Attacks"] and "eye rays" in card.fields["Not applied by the bot"]


async def test_the_odds_of_an_attack(duel):
    await duel.gm("gm override", character="Dummy", hp=5)
    await duel.player.refused("odds attack", target="Dummy")
    card = await duel.gm("odds attack", target="Dummy", character="Brannoc", full=True)
    # 14 and 9 faces hit, of which 2 threaten. Any hit is at least 5.
    assert (
        card.private and card.fields["To hit"] == "Longsword: **70%**, critical 7%\nLongsword: **45%**, critical 4.5%"
    )
    assert "healthy **16.5%**" in card.fields["Right away"]
    await duel.other.makes("Ilse")
    assert "Set ac" in await duel.player.refused("odds attack", target="Ilse")


@pytest.mark.parametrize(
    ("name", "level", "attack", "damage"),
    [("Longsword", 1, 1, 1), ("+1 longsword", 1, 0, 0), ("Masterwork longsword", 1, 0, 1), ("+1 longsword", 12, 2, 2),
     ("+4 longsword", 12, 0, 0), ("+2 ghost touch defending cold iron mighty cleaving longsword", 12, 1, 1)],
)  # fmt: skip
async def test_an_enhancement_does_not_stack_with_the_weapons_own(duel, name, level, attack, damage):
    await duel.player("weapon remove", weapon="Longsword")
    await duel.player("weapon add", line=f"{name} +10 (1d8+4)")
    await duel.player("effect add", target="Brannoc", name="Greater magic weapon", level=level)
    card = await swing(duel, "10", 1)
    assert f"= {20 + attack}" in card and await hp(duel, "Dummy") == 95 - damage


@pytest.mark.parametrize(
    ("sheet", "effects", "ac"),
    [({}, ["Pinned", "Helpless"], 14 - 5 - 4),
     ({"ac": "15/11/15", "defenses": "uncanny dodge"}, ["Helpless"], 14 - 5 - 4),
     ({"ac": "15/11/15", "defenses": "uncanny dodge"}, ["Pinned"], 14 - 5 - 4)],
)  # fmt: skip
async def test_the_held_lose_their_dexterity_and_four_more_once(duel, sheet, effects, ac):
    if sheet:
        await duel.player("character edit", character="Brannoc", **sheet)
    for name in effects:
        await duel.gm("effect add", target="Brannoc", name=name)
    assert f"AC {ac} " in await duel.gm("attack", target="Brannoc", character="Dummy", weapon="Club +0 (1d6)", d20="1")


async def test_a_headline_does_not_make_news_of_a_target_who_was_down_already(duel):
    assert (await duel.gm("damage", target="Dummy", amount="101", nonlethal=True)).titles[0].endswith("is unconscious")
    assert (await swing(duel, "10", 1)).titles[0] == "⚔️ Brannoc hits Dummy for 5"
    assert (await duel.gm("damage", target="Dummy", amount="1")).lead.endswith("Dummy is still unconscious")


async def test_a_hit_that_costs_no_hit_points_is_not_headed_as_one_for_nothing(duel):
    card = await duel.gm("attack", target="Brannoc", character="Dummy", weapon="Touch +9 (1d6 Str)", faces=[10, 3])
    assert card.titles[0] == "⚔️ Dummy hits Brannoc"


async def test_a_hit_of_several_kinds_is_halved_whole(duel):
    await duel.gm("damage", target="Dummy", amount="5 fire + 5 cold", half="Dummy")
    assert await hp(duel, "Dummy") == 95


async def test_sneak_dice_in_a_rays_own_line_are_of_its_energy(duel):
    await duel.gm("character edit", character="Dummy", defenses="DR 5/-")
    await swing(duel, "10", 2, 4, weapon="Ray +5 ranged touch (1d6 fire plus 1d6 sneak)", flat_footed=True)
    assert await hp(duel, "Dummy") == 94


@pytest.mark.parametrize(
    ("name", "modifiers", "ac"),
    [
        ("Pinned", "-1 AC", 14 - 5 - 4 - 1),
        ("Grappling", "-4 melee AC", 14 - 5 - 4),
        ("Prone", "-4 melee AC", 14 - 5 - 8),
    ],
)
async def test_a_pin_is_known_by_what_it_does_and_not_by_its_name(duel, name, modifiers, ac):
    await duel.gm("effect add", target="Brannoc", name=name, modifiers=modifiers)
    await duel.gm("effect add", target="Brannoc", name="Helpless")
    assert f"AC {ac} " in await duel.gm("attack", target="Brannoc", character="Dummy", weapon="Club +0 (1d6)", d20="1")
