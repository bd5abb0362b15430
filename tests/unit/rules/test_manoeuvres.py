"""Ana is a 4th-level fighter with Str 14 and Dex 12: +6 to hit, grapple +6, and Strength checks at +2."""

import pytest

from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.events import of_kind
from bot.model.events.attack import Targeted
from bot.model.events.powers import Checked, Noted
from bot.model.health import InjuryState
from bot.model.settings import System
from bot.model.stats import Stat
from bot.model.use import Situation, User, Waits
from bot.rules.actions import building
from bot.rules.actions.perform import perform
from bot.rules.character import saved_weapons
from bot.rules.combat import grappling, turns
from bot.rules.effects import ending
from bot.rules.stats.figures import stat
from bot.views.visibility import Scene
from tests.support.powers import effects, made, monster, offered, use
from tests.support.tables import A_GM, playing, strike


def bo(levels="fighter 4", abilities="14 12 10 10 10 10", **options):
    return made(levels, abilities, **{"id": 2, "name": "Bo"} | options)


def bonuses(play):
    return [each.die.bonus for each in of_kind(Checked, play.events)]


def attack(play, by, target):
    action = building.attack(saved_weapons.usual(play.get(by)))
    perform(play, building.attack_by(play.get(by), action, [target], A_GM, Situation()))
    return of_kind(Targeted, play.events)[-1]


@pytest.mark.parametrize(
    ("foe", "resists"),
    [(bo(), 2), (bo(race="dwarf"), 6), (bo(race="halfling"), -2), (bo(abilities="8 18 10 10 10 10"), 4),
     (monster("Ogre"), 9), (monster("Wolf"), 6), (monster("Ape"), 9)],
)  # fmt: skip
def test_a_trip_is_resisted_by_the_better_score_with_size_and_stability(foe, resists):
    play = playing(made(), foe, faces=[15, 19, 1])
    use(play, "Trip", 2)
    assert bonuses(play) == [2, resists] and effects(play, 2) == ["Prone"]


def test_a_failed_trip_is_answered_and_standing_up_is_offered_only_then():
    play = playing(made(), bo(), faces=[15, 2, 10, 12, 3])
    assert "Stand up" not in offered(play)
    use(play, "Trip", 2)
    assert (effects(play, 1), effects(play, 2)) == (["Prone"], []) and offered(play)["Stand up"].urgent
    use(play, "Stand up")
    assert effects(play, 1) == []


def test_improved_trip_adds_four_and_attacks_the_fallen():
    play = playing(made(feats="Improved Trip", gear="longsword"), bo(), faces=[1, 5])
    use(play, "Trip", 2, d20=[15, 10, 2])
    # 2 + 6 hits only because AC 11 is 7 on the ground.
    assert bonuses(play) == [6, 2] and play.get(2).health.damage == 7


@pytest.mark.parametrize("what", ["Trip", "Grapple", "Bull rush"])
def test_what_is_two_sizes_larger_is_refused_before_any_roll(what):
    with pytest.raises(Refusal, match="too large"):
        use(playing(made(), monster("Elephant")), what, 2)


def test_standing_up_is_no_strain_on_the_disabled():
    play = playing(made(), bo(), faces=[15, 15, 1], system=System.STANDARD)
    use(play, "Trip", 2)
    strike(play, str(play.get(2).max_hp), target=2)
    use(play, "Stand up", by=2)
    assert play.get(2).health.condition is InjuryState.DISABLED


def test_a_grapple_holds_hurts_pins_and_is_escaped_in_two_steps():
    play = playing(made(), bo(skills="Escape Artist +9"), faces=[15, 10, 5, 3, 10, 5, 10, 5, 10, 5])
    use(play, "Grapple", 2)
    assert grappling.grappled_with(play.get(1)) == [2] and play.get(2).health.nonlethal == 5
    use(play, "Pin")
    assert effects(play, 2) == ["Grappling", "Pinned"] and offered(play, 2)["Escape"].urgent
    use(play, "Escape", by=2)
    assert effects(play, 2) == ["Grappling"] and bonuses(play)[-2:] == [9, 6]
    use(play, "Escape", by=2)
    assert effects(play, 1) == effects(play, 2) == [] and "Escape" not in offered(play, 2)


def test_lethal_damage_in_a_grapple_costs_four():
    play = playing(made(), bo(), faces=[15, 15, 5, 3])
    use(play, "Grapple", 2, choice="lethal")
    assert bonuses(play) == [2, 6] and play.get(2).health.damage == 5


@pytest.fixture
def two_held():
    play = playing(made(), bo(), bo(id=3, name="Cy"), faces=[15, 10, 5, 1] * 2, system=System.STANDARD)
    use(play, "Grapple", 2)
    use(play, "Grapple", 3)
    assert grappling.grappled_with(play.get(1)) == [2, 3]
    return play


def test_a_hold_ends_when_either_falls(two_held):
    strike(two_held, str(two_held.get(2).max_hp + 3), target=2)
    turns.settle(two_held)
    assert grappling.grappled_with(two_held.get(1)) == [3] and effects(two_held, 2) == []


def test_a_hold_ends_when_either_loses_the_effect_or_leaves(two_held):
    ending.remove(two_held, [two_held.get(3)], "Grappling", A_GM)
    turns.settle(two_held)
    assert grappling.grappled_with(two_held.get(1)) == [2]
    two_held.update(characters=two_held.table.characters[1:])
    turns.settle(two_held)
    assert effects(two_held, 2) == []


def test_a_disarmed_weapon_is_unusable_until_picked_up():
    play = playing(made(feats="Improved Disarm", gear="heavy flail"), bo(gear="dagger"), faces=[5, 10, 1])
    use(play, "Disarm", 2)
    assert bonuses(play) == [6 + 4 + 2 + 4, 6 - 4]
    with pytest.raises(Refusal, match="in hand"):
        attack(play, 2, 1)
    use(play, "Pick up", by=2)
    assert attack(play, 2, 1).who.id == 1


def test_a_failed_disarm_is_answered_and_claws_cannot_be_taken():
    play = playing(made(gear="longsword"), bo(gear="longsword"), monster("Wolf", 3), faces=[1, 10, 10, 1])
    use(play, "Disarm", 2)
    assert effects(play, 1) == ["Disarmed of Longsword"]
    with pytest.raises(Refusal, match="holds no weapon"):
        use(play, "Disarm", 3, by=2)


def test_a_bull_rush_pushes_five_feet_more_for_each_five():
    play = playing(made(feats="Improved Bull Rush"), bo(), faces=[10, 5])
    use(play, "Bull rush", 2, choice="charge")
    assert bonuses(play) == [8, 2] and "up to 15" in of_kind(Noted, play.events)[0].text
    assert stat(play.get(1), Stat.AC).value == 9


@pytest.mark.parametrize("by", [1, 2])
def test_how_far_a_bull_rush_goes_does_not_tell_an_npcs_roll(by):
    def told(face, **viewer):
        play = playing(made(), monster("Orc"), faces=[face, 1], hide_npc_stats=True)
        use(play, "Bull rush", 3 - by, by=by)
        return of_kind(Noted, Scene(play.table, **viewer).events(play.events))[0].text

    assert told(4) == told(19)
    assert "20 feet" in told(19, reveal=True)  # With Str 14 and 17, the margin is 17 or 19.


def test_a_feint_denies_dexterity_to_the_feinters_next_attack_alone():
    play = playing(made(skills="Bluff 5"), bo(), bo(id=3, name="Cy"), faces=[15, 1, 1, 1, 1])
    use(play, "Feint", 2)
    assert bonuses(play) == [5, 4]
    assert [attack(play, by, 2).ac for by in (3, 1, 1)] == [11, 10, 11]


def test_a_feint_is_harder_against_beasts_and_lost_on_the_mindless():
    play = playing(made(), monster("Wolf"), monster("Troll", 3), monster("Ogre Zombie", 4), faces=[1, 9] * 2)
    use(play, "Feint", 2)
    use(play, "Feint", 3)
    assert bonuses(play)[::2] == [-8, -4]
    with pytest.raises(Refusal, match="no mind"):
        use(play, "Feint", 4)


def test_aid_adds_up_and_lasts_for_one_attack():
    play = playing(made(), bo(), bo(id=3, name="Cy"), faces=[4, 4, 3, 1, 1])
    for helper in (1, 3, 1):  # The third roll, a total of 9, is no help.
        use(play, "Aid another", 2, by=helper, choice="AC")
    assert [attack(play, 1, 2).ac for _ in range(2)] == [15, 11]


@pytest.mark.parametrize(("ranks", "ac"), [(4, 15), (5, 17)])
def test_total_defense(ranks, ac):
    play = playing(made(skills=f"Tumble {ranks}"))
    use(play, "Total defense")
    assert stat(play.get(1), Stat.AC).value == ac


@pytest.mark.parametrize("what", ["Trip", "Grapple", "Disarm", "Bull rush", "Feint"])
def test_another_players_character_is_asked_first(what):
    play = playing(made(owner=7), bo(owner=8, gear="dagger"))
    use(play, what, 2, user=User(7))
    assert [each.waits for each in play.get(2).pending] == [Waits.LEAVE] and not play.used_dice


def test_first_aid_is_urgent_and_finds_the_dying_friend():
    play = playing(made(), bo(), system=System.STANDARD)
    assert "First aid" not in offered(play)
    strike(play, str(play.get(2).max_hp + 3), target=2)
    assert offered(play)["First aid"].urgent
    use(play, "First aid", d20=[15])
    assert play.get(2).health.condition is InjuryState.STABLE


def test_an_unknown_figure_is_refused_by_its_option():
    with pytest.raises(Refusal, match="Set abilities"):
        use(playing(made(), replace(bo(), abilities=())), "Bull rush", 2)
