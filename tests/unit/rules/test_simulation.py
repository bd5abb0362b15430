import pytest

from bot.analysis.simulation import forecast, plans
from bot.app.seeded_dice import SeededDice
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import Action
from bot.model.cost import EffectUse
from bot.model.defenses import Defenses
from bot.model.health import DueSave, Health, InjuryState
from bot.model.item import Item
from bot.model.settings import Roller, System, Timing
from bot.model.stats import ArmorClass, SaveKind
from bot.parse.attacks import weapons
from bot.parse.levels import levels
from bot.rules.combat import dropping, summons, turns
from bot.srd import spells
from tests.support.casting import cast, full_sheet
from tests.support.crowds import skirmish
from tests.support.powers import made, monster
from tests.support.tables import dr, hero, playing, use

HARMLESS = "Feather +0 (1)"


def fighter(id, line, **sheet):
    return hero(id, f"Fighter {id}", **{"ac": ArmorClass(10), "weapons": weapons(line)} | sheet)


def forecast_of(*fighters, **settings):
    return forecast.begun(playing(*fighters, **settings).table, SeededDice(1), 20)


def done_by(found, id):
    return {name: times for (doer, name), times in found.used.items() if doer == id}


def test_wilsons_interval():
    # For none of n it reaches z² / (n + z²), and for half of them z / (2 √(n + z²)) each way.
    assert forecast.chance([False] * 100) == pytest.approx((0, 0, 3.8416 / 103.8416))
    assert forecast.chance([True, False] * 50).error == pytest.approx(0.98 / 103.8416**0.5)


def test_the_rest_of_a_routine_goes_to_another_foe():
    mob = [fighter(n, HARMLESS, npc=True, max_hp=1) for n in (2, 3, 4)]
    outlook = forecast_of(fighter(1, "8 claws +30 (20)"), *mob, system=System.STANDARD).outlook
    assert (outlook.wins.value, outlook.rounds.value) == (1, 1)


def test_dr_that_nobody_beats_is_a_stalemate():
    found = forecast_of(fighter(1, HARMLESS, defenses=dr(5)), fighter(2, HARMLESS, npc=True, defenses=dr(5)))
    o = found.outlook
    assert (o.stalemate.value, o.wins.value, o.all_fall.value, o.rounds.value) == (1, 0, 0, 50)


@pytest.mark.parametrize(("reduction", "chosen"), [(0, "Claws"), (6, "Maul")])
def test_the_weapon_suits_the_foe(reduction, chosen):
    # 3 × 6 against 12 without DR, and nothing against 6 with it.
    armed = fighter(1, "Dagger +5 (2) or 3 claws +5 (6) or maul +5 (12)")
    found = forecast_of(armed, fighter(2, HARMLESS, npc=True, max_hp=5, defenses=dr(reduction)))
    assert [name[-4:].lower() for name in done_by(found, 1)] == [chosen[-4:].lower()]


def test_a_fight_under_way_goes_on_with_those_in_it():
    slow, absent = fighter(1, "8 claws +30 (50)", init=-50), fighter(3, "8 claws +30 (50)", init=90)
    play = playing(slow, fighter(2, "8 claws +30 (50)", npc=True), absent, seed=1, system=System.STANDARD)
    turns.start(play, 0, without=[absent])
    turns.next_turn(play)
    found = forecast.begun(play.table, SeededDice(1), 20)
    assert list(found.plans) == [1, 2] and found.outlook.wins.value == 1


def test_the_hidden_act_and_so_does_everyone_who_shares_a_turn():
    leader = fighter(2, HARMLESS, npc=True, init=50)
    lurker = fighter(3, "8 claws +30 (50)", npc=True, hidden=True, acts_with=2)
    outlook = forecast_of(fighter(1, HARMLESS), leader, lurker, system=System.STANDARD).outlook
    assert (outlook.deaths[1].value, outlook.rounds.value) == (1, 1)


def test_a_summoned_creature_fights_without_its_summoner_and_its_death_is_nobodys():
    called = {"npc": True, "owner": 7, "summoned": True, "acts_with": 1, "effects": (summons.stay(5),)}
    wolf, orc = fighter(2, "8 claws +30 (50)", **called), fighter(3, "8 claws +30 (50)", npc=True)
    outlook = forecast_of(hero(), wolf, orc, system=System.STANDARD).outlook
    assert 0 < outlook.wins.value < 1 and outlook.anyone_dies.value == 0 and list(outlook.deaths) == [3]


def test_nothing_waits_for_a_player():
    waiting = Health(damage=5, due=(DueSave(SaveKind.TRAUMA, 11),))
    veteran = fighter(1, "Axe +9 (1d12+6)", levels=levels("fighter 9"), health=waiting)
    settings = {"system": System.TRAUMA, "stamina": True, "timing": Timing.ROUND, "who_rolls": Roller.PLAYERS}
    assert forecast_of(veteran, fighter(2, "Axe +9 (1d12+6)", npc=True), **settings).runs == 20


def test_a_state_that_another_system_lacks_starts_unhurt_and_a_companion_is_with_the_party():
    down = fighter(1, HARMLESS, health=Health(condition=InjuryState.STABLE, damage=33))
    found = forecast_of(down, fighter(2, "Bite +9 (9)", npc=True, owner=7), fighter(3, HARMLESS, npc=True, max_hp=3))
    assert [each.id for each in found.sides.party] == [1, 2]
    table = playing(*found.sides.fighters).table
    assert {each: forecast.begun(table, SeededDice(1), 20, each).from_unhurt for each in System} == {
        System.FORTITUDE: [],
        System.STANDARD: [],
        System.TRAUMA: ["Fighter 1"],
    }


def test_the_work_is_bounded(monkeypatch):
    duel = skirmish(1, ["Ogre"])
    monkeypatch.setattr(forecast, "MOST_STEPS", 8_000)
    found = forecast.begun(duel, SeededDice(1), 5_000)
    assert found.finished and 20 <= found.runs < 400 and found.runs_wanted == 5_000
    endless = replace(duel, characters=tuple(replace(each, defenses=dr(99)) for each in duel.characters))
    with pytest.raises(Refusal, match="too large or too long"):
        forecast.begun(endless, SeededDice(1), 5_000)
    with pytest.raises(Refusal, match="at most 40 fighters, and here are 41"):
        forecast.begun(skirmish(35), SeededDice(1))


def test_a_first_answer_comes_early_and_later_batches_add_to_it(monkeypatch):
    monkeypatch.setattr(forecast, "_FIRST_STEPS", 1)
    first = forecast.begun(skirmish(1, ["Ogre"]), SeededDice(1), 50)
    last = forecast.refined(first, SeededDice(2))
    assert (first.runs, first.finished, last.runs, last.finished) == (20, False, 50, True)
    assert last.endings[:20] == first.endings


def test_a_dragon_frightens_at_no_cost_breathes_on_several_and_then_must_wait():
    sheet = {"max_hp": 10, "ref": 0, "init": -50, "ac": ArmorClass(90), "levels": levels("fighter 5")}
    party = [fighter(n, HARMLESS, **sheet) for n in (1, 2, 3, 4, 5, 6)]
    found = forecast_of(*party[:3], monster("Adult Red Dragon", 9), system=System.STANDARD)
    assert done_by(found, 9) == {"Frightful presence": 20, "Breath": 20} and found.outlook.rounds.value == 1
    # A wait of 1d4 rounds is over by the next turn one time in four.
    found = forecast_of(*party, monster("Adult Red Dragon", 9), system=System.STANDARD)
    assert 20 < done_by(found, 9)["Breath"] < 35


def test_a_caster_spends_their_slots_and_no_more():
    wizard = made("wizard 1", "8 10 10 12 10 10")
    found = forecast_of(
        wizard, fighter(2, HARMLESS, npc=True, max_hp=900, defenses=Defenses(fast_healing=9), will=99, ref=0)
    )
    cast = sum(times for name, times in done_by(found, 1).items() if spells.exact(name))
    assert 20 < cast <= 20 * (3 + 2)


def test_a_barbarian_rages_as_the_fight_begins():
    barbarian = made("barbarian 4", gear="greataxe")
    assert done_by(forecast_of(barbarian, fighter(2, HARMLESS, npc=True)), 1)["Rage"] == 20


def test_a_cleric_heals_the_dying_before_all_else():
    down = fighter(2, HARMLESS, health=Health(condition=InjuryState.DYING, damage=39), init=-90)
    foe = fighter(3, HARMLESS, npc=True, max_hp=3, init=-50)
    found = forecast_of(made("cleric 3", "14 10 10 10 14 10"), down, foe, system=System.STANDARD)
    # At -9 he would die nine times in ten.
    assert found.outlook.deaths[2].value == 0 and done_by(found, 1)["Cure moderate wounds"] >= 20


def planned(one, foe):
    return [move.plain.name for move in plans.of(playing(one, foe).table, one, [foe]).moves]


def test_a_lone_novice_has_no_chance_against_a_dragon():
    outlook = forecast_of(made("fighter 2"), monster("Young Red Dragon")).outlook
    assert (outlook.wins.value, outlook.all_fall.value) == (0, 1)


@pytest.mark.parametrize("spell", ["gaseous form", "sequester", "binding", "calm emotions", "rusting grasp"])
def test_a_spell_for_the_willing_or_one_that_is_slow_frail_or_for_some_other_foe_is_not_cast(spell):
    scrolls = tuple(Item(f"Scroll of {each}") for each in (spell, "maze"))
    reader = replace(made("wizard 17, cleric 3, druid 1", "10 10 10 20 20 10"), items=scrolls)
    found = " ".join(planned(reader, full_sheet(2))).lower()
    assert "maze" in found and spell not in found


def test_an_earthquake_is_on_open_ground():
    reader = replace(made("cleric 15", "10 10 10 10 20 10"), items=(Item("Scroll of earthquake"),))
    foe = full_sheet(2)
    moves = repr(plans.of(playing(reader, foe).table, reader, [foe]).moves)
    assert "Quaking ground" in moves and "Under rubble" not in moves


def test_a_potion_is_no_weapon_and_a_lone_vrock_does_not_dance():
    carrier = replace(made(), items=(Item("Potion of cure serious wounds"),))
    assert not any("otion" in name for name in planned(carrier, monster("Bodak")))
    assert {"Dance of ruin", "Spores"}.intersection(planned(monster("Vrock"), carrier)) == {"Spores"}


def test_a_spell_that_strikes_again_is_used_again_before_it_is_cast_again():
    druid = replace(made("druid 5", "3 3 10 10 13 10"), items=(Item("Scroll of call lightning"),))
    moves = plans.of(playing(druid, foe := full_sheet(2)).table, druid, [foe]).moves
    costs = [type(cost) for move in moves if "lightning" in move.plain.name.lower() for cost in move.plain.costs]
    assert costs[0] is EffectUse and len(costs) > 1


def test_the_held_try_to_shake_it_off():
    play = playing(fighter(1, "Axe +30 (50)", will=0), fighter(2, HARMLESS, npc=True), seed=1)
    cast(play, "Hold person", 1, by=2, dc=19)
    assert play.system.is_helpless(play.get(1))
    found = forecast_of(*play.table.characters, fighter(3, HARMLESS, defenses=dr(5)))
    assert done_by(found, 1)["Shake off"] > 20 and done_by(found, 1)["Axe"] > 0


@pytest.mark.parametrize(("foe", "spared"), [("Shadow", True), ("Small Viper Snake", True), ("Ogre", False)])
def test_whoever_lacks_a_figure_that_a_foe_asks_for_is_named(foe, spared):
    assert forecast_of(fighter(1, HARMLESS), made(id=3), monster(foe)).spared == ["Fighter 1"] * spared


def test_a_dropped_weapon_is_picked_up():
    play = playing(armed := fighter(1, "Longsword +30 (50)", init=90), fighter(2, HARMLESS, npc=True), seed=1)
    use(play, Action("Fumble", dropping.all_in_hand(armed)), 1)
    assert done_by(forecast_of(*play.table.characters), 1)["Pick up Longsword"] == 20
