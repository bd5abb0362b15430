"""Powers that few tables meet. The figures are the SRD's."""

import pytest

from bot.core.refusal import Refusal
from bot.model.events import of_kind
from bot.model.events.attack import AttackRolled
from bot.model.settings import System
from bot.rules import validate
from bot.rules.actions import building
from bot.rules.character import saved_weapons
from bot.rules.combat import turns
from tests.support.powers import effects, made, monster, offered, use
from tests.support.tables import playing, strike, swing

CHARMING = "10 10 10 10 14 14"


def next_round(play):
    for _ in play.table.characters:
        turns.next_turn(play)


@pytest.mark.parametrize(("face", "freed"), [(12, []), (13, [3])])
def test_dispelling_a_turning_must_match_its_check_and_spends_hit_dice(face, freed):
    good, evil = made("cleric 4", CHARMING, alignment="LG"), made("cleric 3", CHARMING, 2, "Bo", alignment="NE")
    play = playing(good, evil, monster("Wight", 3), monster("Wight", 4, "Wight 2"), faces=[1, 1, 1, 1])
    assert "Dispel turning" not in offered(play, 2)
    use(play, "Turn undead", 3, 4, d20=[13])  # 2 + 4 + 2 is 8 HD.
    use(play, "Dispel turning", 3, 4, by=2, d20=[face])  # 7 HD.
    assert [each for each in (3, 4) if not effects(play, each)] == freed


@pytest.mark.parametrize(
    ("kind", "power", "left", "becomes"),
    [("Mummy Lord", "Rebuke undead", 5, ["Commanded"]), ("Frost Giant Jarl", "Rebuke undead", 6, ["Rebuked"]),
     ("Hound Archon Hero", "Turn undead", 5, None), ("Celestial Charger", "Turn undead", 12, None)],
)  # fmt: skip
def test_monsters_turn_and_rebuke_as_the_clerics_that_they_count_as(kind, power, left, becomes):
    play = playing(monster(kind, 1), monster("Wight"), faces=[10, 1, 1])
    use(play, power, 2)
    assert play.get(2).dead if becomes is None else effects(play, 2) == becomes
    assert offered(play)[power].detail == f"{left} left"


def test_an_avoral_lays_on_hands_up_to_its_own_hit_points():
    play = playing(monster("Avoral", 1), made(id=2), system=System.STANDARD)
    strike(play, "20", target=2)
    use(play, "Lay on hands", 2)
    assert play.get(2).health.damage == 0 and offered(play)["Lay on hands"].detail == "46 hp left"


def test_a_mephit_heals_only_while_its_surroundings_are_said_to_be_right():
    play = playing(monster("Fire Mephit", 1), made(id=2), faces=[20, 1], system=System.STANDARD)
    strike(play, "9 untyped")
    turns.start(play, 1)
    assert play.get(1).health.damage == 9
    use(play, "Fast healing")
    next_round(play)
    assert play.get(1).health.damage == 7
    use(play, "Stop healing")
    next_round(play)
    assert play.get(1).health.damage == 7


def dancer(*faces):
    ana = made("fighter 6", "18 10 10 10 10 10", gear="+1 dancing flaming longsword, dagger")
    play = playing(ana, monster("Hill Giant"), faces=[20, 1, *faces], system=System.STANDARD)
    turns.start(play, 1)
    use(play, "dance")
    return play


def test_a_dancing_weapon_fights_with_base_attack_alone_and_then_drops():
    play = dancer(15, 4, 2, 2)
    use(play, "Dancing attack", 2)
    assert [each.die.bonus for each in of_kind(AttackRolled, play.events)] == [7, 2]
    assert play.get(2).health.damage == 4 + 1 + 2
    validate.verify(play.table)
    with pytest.raises(Refusal, match="in hand"):
        swing(play, building.attack(saved_weapons.named(play.get(1), "longsword")))
    for _ in range(4):
        assert "Dancing attack: +1 dancing flaming longsword" in offered(play)
        next_round(play)
    assert effects(play, 1) == ["Dropped +1 dancing flaming longsword"]


def test_a_dancing_weapon_that_is_grasped_rests_for_four_rounds():
    play = dancer()
    use(play, "Grasp")
    with pytest.raises(Refusal, match="again yet"):
        use(play, "dance")
    for _ in range(4):
        next_round(play)
    assert not effects(play, 1) and "Dance: +1 dancing flaming longsword" in offered(play)
