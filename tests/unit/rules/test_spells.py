import pytest

from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.defenses import Defenses
from bot.model.events import of_kind
from bot.model.events.injury import Struck, Unaffected
from bot.model.events.powers import ResistanceTried
from bot.model.health import InjuryState, Rest
from bot.model.settings import System
from bot.model.stats import Stat
from bot.model.use import Use, User, Waits
from bot.rules.actions import resuming
from bot.rules.actions.perform import perform
from bot.rules.combat import turns
from bot.rules.damage import rest
from bot.rules.effects import ending
from bot.rules.lines import reading
from bot.rules.lines.context import Context
from bot.rules.magic.metamagic import Metamagic
from bot.rules.stats import abilities, base_attack
from bot.srd import monsters
from tests.support.casting import cast, full_sheet
from tests.support.tables import A_GM, playing, strike


def against(*others, faces=(), **settings):
    found = (
        replace(monsters.find(e), id=n, name=f"{e} {n}") if isinstance(e, str) else e for n, e in enumerate(others, 2)
    )
    return playing(full_sheet(), *found, faces=faces, **settings)


def bo(**sheet):
    return full_sheet(2, "Bo", **sheet)


def held(character):
    return [each.name for each in character.effects]


@pytest.mark.parametrize(("level", "dice"), [(5, 5), (10, 10), (15, 10)])
def test_a_fireball_is_rolled_once_and_saved_against_by_each(level, dice):
    play = against(bo(), full_sheet(3, "Cy"), faces=[3] * dice + [1, 20])
    cast(play, "Fireball", 2, 3, level=level)
    assert [play.get(each).health.damage for each in (2, 3)] == [3 * dice, 3 * dice // 2]


def test_empowered_and_maximized_is_60_plus_half_of_10d6():
    play = against(bo(), faces=[3] * 9 + [4, 1])
    assert cast(play, "Fireball", 2, level=15, feats=(Metamagic.EMPOWER, Metamagic.MAXIMIZE)).health.damage == 60 + 15


def test_a_natural_20_does_not_overcome_resistance():
    play = against(bo(defenses=Defenses(spell_resistance=28)), faces=[20])
    assert cast(play, "Magic missile", 2, level=5).health.damage == 0
    assert [each.resisted for each in of_kind(ResistanceTried, play.events)] == [True]


def test_help_is_never_resisted():
    assert held(cast(against(bo(defenses=Defenses(spell_resistance=28))), "Haste", 2)) == ["Haste"]


def test_120_is_soaked_and_then_30_resisted():
    play = against(bo())
    for name in ("Protection from energy", "Resist energy"):
        cast(play, name, 2, level=12, choice="fire")
    burnt = strike(play, "158 fire", 2)
    assert burnt.health.damage == 8 and held(burnt) == ["Resist energy (fire)"]


def test_stoneskin_wears_out():
    play = against(bo())
    cast(play, "Stoneskin", 2, level=2)
    assert [strike(play, each, 2).health.damage for each in ("14", "6", "14", "14")] == [4, 4, 14, 28]


@pytest.mark.parametrize(
    ("spell", "monster"),
    [("Hold person", "Human warrior skeleton"), ("Hold person", "Wolf"), ("Magic missile", "Iron golem")],
)
def test_no_effect(spell, monster):
    play = against(monster)
    target = cast(play, spell, 2)
    assert of_kind(Unaffected, play.events) and not target.effects and not target.health.damage


def test_missiles_are_dealt_out_and_a_shield_stops_them():
    play = against(bo(), full_sheet(3, "Cy"), faces=[1] * 3)
    cast(play, "Shield", by=3)
    cast(play, "Magic missile", 2, 3, level=9)
    assert [each.dealt for each in of_kind(Struck, play.events)] == [2, 2, 2] and not play.get(3).health.damage
    with pytest.raises(Refusal, match="one target"):
        cast(play, "Magic missile", 2, 3, level=2)


def test_a_ray_that_is_a_critical_hit_doubles():
    play = against(bo(), faces=[20, 15] + [2] * 8)
    assert cast(play, "Scorching ray", 2, level=3).health.damage == 16


def test_a_cure_needs_no_roll_for_the_living_and_harms_the_undead():
    play = against(bo().with_health(damage=20), "Wight", faces=[4, 15, 4, 1])
    assert cast(play, "Cure light wounds", 2, level=9).health.damage == 20 - 9
    assert cast(play, "Cure light wounds", 3, level=9).health.damage == 9


def test_sleep_takes_the_weakest_first_and_wastes_nothing_on_the_undead():
    play = against("Ogre", "Human warrior skeleton", "Goblin", "Gnoll", faces=[1, 1])
    cast(play, "Sleep", 2, 3, 4, 5)
    assert [held(play.get(each)) for each in (2, 3, 4, 5)] == [[], [], ["Sleep"], ["Sleep"]]
    assert not held(strike(play, "1", 5))


def test_acid_arrow_burns_for_a_round_more_every_three_levels():
    play = against(bo(), faces=[20, 1, 15] + [1] * 6)
    turns.start(play, gm=1)
    cast(play, "Acid arrow", 2, level=6)
    for _ in range(8):
        turns.next_turn(play)
    assert play.get(2).health.damage == 6 and not play.get(2).effects


def test_divine_power():
    cleric = cast(playing(full_sheet(level=12)), "Divine power", level=12)
    assert (base_attack.of(cleric), abilities.score(cleric, Stat.STR), cleric.health.temporary) == (12, 16, 12)


def test_temporary_hit_points_soak_under_trauma_and_go_with_aid():
    play = against(bo(), faces=[4], system=System.TRAUMA)
    cast(play, "Aid", 2, level=3)
    assert strike(play, "5", 2).health.damage == 0
    ending.remove(play, [play.get(2)], "Aid", A_GM)
    assert play.get(2).health.temporary == 0


def test_dispelling_is_against_11_plus_the_caster_level():
    play = against(bo(), faces=[10, 10])
    cast(play, "Haste", 2, level=10, by=2)
    cast(play, "Blur", 2, level=9, by=2)
    assert held(cast(play, "Dispel magic", 2, level=15, choice="targeted")) == ["Haste"]


def test_a_secondary_bolt_deals_half_of_the_same_roll():
    play = against(bo(), full_sheet(3, "Cy"), faces=[3] * 11 + [1, 1])
    cast(play, "Chain lightning", 2, 3, level=11)
    assert [play.get(each).health.damage for each in (2, 3)] == [33, 16]


def test_harm_to_another_players_character_waits_for_leave():
    play = against(bo(owner=8), faces=[1] * 5 + [1])
    assert cast(play, "Fireball", 2, level=5, user=User(7)).health.damage == 0
    resuming.answer_request(play, resuming.waiting(play.table, play.stamp, Waits.LEAVE), allowed=True)
    assert play.get(2).health.damage == 5


def test_the_dead_are_raised_only_with_a_gms_leave():
    play = against(bo(owner=7, level=5).with_health(condition=InjuryState.DEAD, damage=230))
    assert cast(play, "Raise dead", 2, user=User(7)).dead
    resuming.answer_request(play, resuming.waiting(play.table, play.stamp, Waits.LEAVE), allowed=True)
    raised = play.get(2)
    assert not raised.dead and play.system.gauge(raised).current == raised.levels.level


def line(play, text, target=2, choice=None):
    made = reading.action(text, Context("Trial", 10, 15, ("spell",)), choice)
    perform(play, Use(made, (target,), A_GM, 1))
    return play.get(target)


def test_only_the_levels_that_were_taken_come_back():
    play = against(bo().with_health(losses=(("negative levels", 1),)), faces=[3])
    line(play, "1d4 negative levels, each (after 7 hours: restores 1 negative level)")
    rest.rest(play, [play.get(2)], Rest.NIGHT)
    assert play.get(2).health.lost("negative levels") == 1


def test_one_effect_begins_as_another_ends():
    play = against(bo(), faces=[20, 1])
    turns.start(play, gm=1)
    line(play, "Blinded [when it ends: Dazzled 1 round] 1 round")
    seen = []
    for _ in range(4):
        turns.next_turn(play)
        seen.append(held(play.get(2)))
    assert seen == [["Blinded"], ["Dazzled"], ["Dazzled"], []]


@pytest.mark.parametrize(("will", "damage"), [(1, 30), (20, 6)])
def test_a_shadow_that_is_disbelieved_deals_a_fifth(will, damage):
    play = against(bo(), faces=[will, *[3] * 10, 1])
    copy = "choose spell up to level 4 of evocation; casts {choice} at 20%"
    assert line(play, copy, choice="fireball").health.damage == damage


def test_one_save_disbelieves_all_of_a_shadow_spell():
    play = against("Ogre", faces=[1, 2, 2])
    ogre = cast(play, "Greater shadow conjuration", 2, choice="Acid fog")
    assert (ogre.health.damage, held(ogre)) == (4, ["In acid fog"])


def test_a_summoning_keeps_the_unit_of_its_duration():
    play = against()
    cast(play, "Mount", level=3, choice="Pony")
    [stay] = play.table.characters[-1].effects
    assert (stay.rounds, stay.unit) == (3_600, 600)


def test_goodberry_makes_2d4_berries():
    [berries] = cast(against(faces=[3, 4]), "Goodberry").effects
    assert berries.triggers[0].uses == 7
