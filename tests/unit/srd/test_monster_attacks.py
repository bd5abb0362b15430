import msgspec
import pytest

from bot.model.stats import Stat
from bot.model.weapon import Attack, DamageDice, Poison, SaveForHalf, Weapon
from bot.model.weapon_text import weapon_written
from bot.parse.attacks import from_stat_block
from bot.srd.monster_attacks import weapons_of
from tests.support.attacks import MONSTERS

VENOM = Poison(name="Venom", dc=14)


def armed(name):
    (row,) = (row for key, row in MONSTERS.items() if key == name or key.endswith(f", {name}"))
    return {weapon.name: weapon for weapon in weapons_of(row, VENOM)}


@pytest.mark.parametrize("name", MONSTERS)
def test_weapons_can_be_stored_and_written(name):
    weapons = weapons_of(MONSTERS[name], VENOM)
    assert msgspec.json.decode(msgspec.json.encode(weapons), type=tuple[Weapon, ...]) == weapons
    for weapon in weapons:
        (again,), skipped = from_stat_block("", weapon_written(weapon), poison=VENOM)
        assert again.routine == weapon.routine and not skipped


def test_a_single_attack_is_kept_only_where_it_differs():
    balor = armed("Balor")
    assert balor["Longsword and whip"].single.bonuses == (33,)
    assert balor["Slams"].single is None
    assert armed("Manticore")["Spikes"].single.count == 6


def test_a_spare_single_attack_stands_alone():
    assert list(armed("Marilith")) == ["Longswords and tail slap", "Slams and tail slap", "Tail slap"]


def test_the_best_melee_routine_comes_first():
    assert list(armed("Roper")) == ["Strands and bite", "Bite"]


def test_only_alignments_reach_a_wielded_weapon():
    assert armed("Hecatoncheires")["Greatswords"].routine[0].qualities == ("evil", "chaotic")
    sword, whip = armed("Balor")["Longsword and whip"].routine
    assert (sword.qualities, sword.riders, whip.nonlethal) == (("magic", "evil", "chaotic"), ("vorpal",), False)


def test_a_drain_is_a_part_only_with_its_figure():
    (touch,) = armed("Wraith")["Incorporeal touch"].routine
    assert (touch.damage, touch.extra) == (DamageDice(1, 4, 0, "untyped"), (DamageDice(1, 6, 0, "con drain"),))
    assert touch.touch and touch.qualities == ("magic",)
    assert armed("Wight")["Slam"].routine[0].riders == ("energy drain",)


def test_all_energy_is_damage_that_a_critical_multiplies():
    assert armed("Will-O'-Wisp")["Shock"].routine[0].damage == DamageDice(2, 8, 0, "electricity")


def test_a_swarm_needs_no_roll_and_brings_its_poison():
    assert armed("Spider Swarm")["Swarm"].routine == (Attack(name="Swarm", damage=DamageDice(1, 6), poison=VENOM),)


def test_breath():
    assert armed("Air Mephit")["Breath"].routine == (
        Attack(
            name="Breath", damage=DamageDice(1, 8, 0, "untyped"), qualities=("area",), save=SaveForHalf(Stat.REF, 12)
        ),
    )
    assert list(armed("Chimera"))[1:] == ["Acid breath", "Cold breath", "Electricity breath", "Fire breath"]
