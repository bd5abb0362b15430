"""Deflected arrows, absorbed spells and mishaps. The figures are the SRD's."""

import pytest

from bot.analysis.odds import outcomes
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import ActionKind
from bot.model.events import of_kind
from bot.model.events.attack import AttackRolled, Result
from bot.model.health import InjuryState
from bot.model.settings import Settings, System
from bot.model.use import Situation
from bot.parse.attacks import weapons
from bot.rules.actions import building
from bot.rules.actions.perform import perform
from bot.rules.combat import readying, turns
from bot.rules.damage import protections
from bot.srd import prices
from tests.support.casting import cast, full_sheet
from tests.support.powers import effects, made, monster, use
from tests.support.tables import A_GM, playing, swing

FOE = full_sheet(2, "Foe", npc=True)
HIT, DEFLECTED = Result.HIT, Result.DEFLECTED


def volley(line):
    return building.attack(weapons(line)[0], ActionKind.FULL_ATTACK)


def shot_at(target, line, *faces, **situation):
    play = playing(target, FOE, faces=faces)
    swing(play, volley(line), 2, 1, **situation)
    return [each.result for each in of_kind(AttackRolled, play.events)]


def wearing(item, **sheet):
    return full_sheet(1, "Ana", items=(replace(prices.as_listed(item), equipped=True),), **sheet)


def pack(play):
    return [each.item for each in play.get(1).items]


def test_deflect_arrows_stops_one_shot_a_round_for_whoever_is_ready_and_has_a_hand_free():
    monk, bow = made("monk 2", feats="Deflect Arrows"), "Longbow +9/+9 (1)"
    assert shot_at(monk, bow, 15, 15) == [DEFLECTED, HIT]
    assert shot_at(monk, bow, 15, 15, flat_footed=True) == [HIT, HIT]
    assert shot_at(made("monk 2", feats="Deflect Arrows", gear="quarterstaff"), bow, 15, 15) == [HIT, HIT]
    for line in ("Rock +9 ranged (1)", "Ray +9 ranged touch (1 fire)", "Longsword +9 (1)"):
        assert shot_at(monk, line, 15) == [HIT]


@pytest.mark.parametrize(
    ("bow", "save", "first"), [("Longbow", 19, DEFLECTED), ("Longbow", 18, HIT), ("+1 longbow", 19, HIT)]
)
def test_a_shield_of_arrow_deflection_has_one_reflex_save_a_round(bow, save, first):
    bearer = wearing("+1 heavy steel shield of arrow deflection", ref=1)
    assert shot_at(bearer, f"{bow} +19/+19 (1)", 15, save, 15) == [first, HIT]


def test_the_odds_know_that_one_arrow_of_two_is_deflected():
    monk = replace(made("monk 2", feats="Deflect Arrows"), max_hp=1)
    shots = building.attack_by(FOE, volley("Longbow +40/+40 (50)"), (1,), A_GM, Situation())
    found = outcomes.of_use(Settings(system=System.STANDARD), shots, FOE, monk).results[0]
    assert found.at_once[InjuryState.DEAD] == pytest.approx(0.95 * 0.95)


def test_a_rod_absorbs_what_is_aimed_at_its_holder_but_no_area_and_no_help():
    play = playing(wearing("rod of absorption", max_hp=500), FOE, seed=1)
    for spell in ("Finger of death", "Scorching ray"):
        cast(play, spell, 1, by=2)
    assert pack(play) == ["Rod of Absorption (41 charges)"] and not play.get(1).health.damage
    for spell in ("Fireball", "Mage armor"):
        cast(play, spell, 1, by=2)
    assert play.get(1).health.damage and effects(play, 1) == ["Mage armor"] and "41" in pack(play)[0]


def test_an_ioun_stone_absorbs_only_with_an_action_readied():
    play = playing(wearing("ioun stone (pale lavender ellipsoid)"), FOE, faces=[20, 1], seed=1)
    turns.start(play, 1)
    readying.ready(play, play.get(1))
    for _ in range(2):
        cast(play, "Scorching ray", 1, by=2)
        assert pack(play) == ["Ioun Stone (pale lavender ellipsoid) (18 charges)"]


def test_a_brooch_takes_101_points_of_magic_missiles():
    play = playing(wearing("brooch of shielding"), FOE, faces=[4] * 25)
    for left in (76, 51, 26, 1, 0):
        cast(play, "Magic missile", 1, by=2)
        assert pack(play) == [f"Brooch of Shielding ({left} charge{'s' * (left > 1)})"] * bool(left)
    assert not play.get(1).health.damage


def test_a_scarab_absorbs_a_death_effect_and_keeps_its_spell_resistance():
    play = playing(wearing("scarab of protection"), FOE)
    cast(play, "Finger of death", 1, by=2)
    assert pack(play) == ["Scarab of Protection (11 charges)"] and protections.of(play.get(1)).spell_resistance == 20


@pytest.mark.parametrize(("wisdom", "face", "mishap"), [(10, 5, False), (10, 4, True), (18, 1, True)])
def test_a_scroll_that_fails_calls_for_a_wisdom_check_against_a_mishap(wisdom, face, mishap):
    novice = made("wizard 4", f"10 10 10 16 {wisdom} 10", gear="scroll of haste")
    play = playing(novice, faces=[1, 2, 3] * mishap)
    use(play, "scroll", d20=[1, face])
    assert (play.get(1).health.damage, pack(play)) == ((6, []) if mishap else (0, ["Scroll of haste"]))


@pytest.mark.parametrize("face", [1, 2])
def test_a_natural_1_on_use_magic_device_bars_that_item_for_a_day(face):
    play = playing(made("rogue 5", skills="use magic device 8", gear="wand of shield"))
    use(play, "wand", d20=[face])
    if face == 1:
        with pytest.raises(Refusal, match="for a day"):
            use(play, "wand", d20=[20])
    else:
        use(play, "wand", d20=[20])
        assert effects(play, 1) == ["Shield"]


@pytest.mark.parametrize(("charges", "left"), [(12, ["Scarab of Protection (11 charges)"]), (1, [])])
def test_a_scarab_absorbs_the_drain_of_a_blow_but_not_its_wound(charges, left):
    play = playing(wearing(f"scarab of protection ({charges} charges)"), wight := monster("Wight"), faces=[15, 3])
    slam = building.attack_by(wight, building.attack(wight.weapons[0]), (1,), A_GM, Situation())
    assert not outcomes.of_use(Settings(), slam, wight, play.get(1)).results[0].brought
    perform(play, slam)
    assert (play.get(1).health.damage, play.get(1).health.losses, pack(play)) == (4, (), left)


def test_a_horn_of_blasting_hurts_the_undead_as_it_does_objects():
    play = playing(made(gear="horn of blasting"), monster("Wight"), faces=[1] * 5 + [20])
    use(play, "Horn", 2)
    assert play.get(2).health.damage == 2
