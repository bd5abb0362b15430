"""Powers that few tables meet. The figures are the SRD's."""

from contextlib import nullcontext

import pytest

from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.defenses import Defenses
from bot.model.effect import Effect
from bot.model.effect_template import Flag
from bot.model.events import of_kind
from bot.model.events.attack import AttackRolled
from bot.model.events.injury import Saved
from bot.model.events.powers import Checked, Noted
from bot.model.settings import System
from bot.model.stats import ArmorClass
from bot.rules import validate
from bot.rules.actions import building, smiting
from bot.rules.character import saved_weapons
from bot.rules.combat import turns
from bot.rules.damage import protections
from bot.rules.play import Play
from bot.rules.powers.monsters import swallowing
from bot.srd import creature_lists
from tests.support.casting import cast
from tests.support.powers import effects, made, monster, offered, use
from tests.support.tables import hero, playing, strike, swing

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


def attack(play, weapon, *faces, by=1, at=2, **situation):
    swing(play, building.attack(saved_weapons.named(play.get(by), weapon)), by, at, faces=faces, **situation)
    return play.get(at).health.damage


def with_ones(*characters, **settings):
    """Every die that is not entered shows 1."""
    return Play.on_trial(playing(*characters, **{"system": System.STANDARD} | settings).table)


@pytest.mark.parametrize(
    "free", [monster("Storm Giant"), monster("Spider Eater"), made(id=2, gear="ring of freedom of movement")]
)
def test_freedom_of_movement_stops_every_hold_and_slowing(free):
    play = with_ones(monster("Kraken", 1), replace(free, max_hp=500), monster("Stone Golem", 3))
    assert attack(play, "tentacle", 15) == 2 + 12  # With no constriction.
    use(play, "Grapple", 2, d20=[15])
    use(play, "Slow", 2, by=3)
    assert not effects(play, 1) and not effects(play, 2)


@pytest.mark.parametrize(
    ("kind", "to_hit", "damage"),
    [("Hound Archon Hero", 3, 11), ("Frost Giant Jarl", 4, 8), ("Golden Protector", 0, 10), ("Fiendish Wolf", 0, 2)],
)
def test_a_monsters_smite_is_a_tactic(kind, to_hit, damage):
    assert [each.amount for each in smiting.next_of(monster(kind)).bonuses] == [to_hit, damage]


@pytest.mark.parametrize("system", System)
def test_what_would_slay_the_tarrasque_outright_only_knocks_it_out(system):
    play = playing(made(), monster("Tarrasque"), faces=[20, 1], seed=1, system=system)
    assert not cast(play, "Finger of death", 2, level=20).dead and not play.table.graves
    validate.verify(play.table)
    assert system is System.TRAUMA or play.get(2).health.nonlethal == 868


@pytest.mark.parametrize("spell", ["Magic missile", "Scorching ray", "Lightning bolt", "Disintegrate"])
def test_the_tarrasques_carapace_turns_rays_lines_and_missiles(spell):
    play = playing(made(), monster("Tarrasque"), faces=[15] * spell.endswith(("ray", "ate")) + [31])
    cast(play, spell, 2, level=3)
    assert [each.text for each in of_kind(Noted, play.events)] == ["deflects it"]


@pytest.mark.parametrize(
    ("kind", "spell", "hurt"),
    [("Flesh Golem", "Scorching ray", 0), ("Flesh Golem", "Ray of frost", 0), ("Clay Golem", "Disintegrate", 1)],
)
def test_a_ray_does_to_a_golem_what_any_other_such_spell_would(kind, spell, hurt):
    golem = cast(play := with_ones(made(), monster(kind)), spell, 2, level=3, faces=(15,))
    assert (effects(play, 2), golem.health.damage) == (["Slow"], hurt)


@pytest.mark.parametrize(("weapon", "hurt"), [("longsword", 7), ("longspear", 0)])
def test_reach_keeps_a_barbed_devils_barbs_off(weapon, hurt):
    play = with_ones(made(gear=weapon), monster("Barbed Devil"))
    attack(play, weapon, 20, 1)
    assert play.get(1).health.damage == hurt


def test_a_fist_is_burnt_by_a_fire_elemental():
    play = with_ones(made(), monster("Large Fire Elemental"))
    attack(play, "unarmed strike", 19)
    assert play.get(1).health.damage == 2 and effects(play, 1) == ["On fire"]


def test_a_manticore_looses_six_spikes_as_one_action():
    play = with_ones(monster("Manticore", 1), made(id=2))
    attack(play, "spike")
    assert len(of_kind(AttackRolled, play.events)) == 6


def test_an_invisible_stalker_arrives_as_its_own_power_would_leave_it():
    play = with_ones(replace(monster("Invisible Stalker", 1), effects=()))
    use(play, "Natural invisibility")
    [used], [born] = play.get(1).effects, monster("Invisible Stalker").effects
    assert replace(used, caster=None, level=0, secret=False, public=True) == born


@pytest.mark.parametrize(("lethal", "bonus", "health"), [(None, 7, (0, 5)), (False, 7, (4, 0))])
def test_a_merciful_weapon_strikes_lethally_as_a_plain_one(lethal, bonus, health):
    play = with_ones(made(gear="+1 merciful longsword"), monster("Ogre"))
    attack(play, "longsword", 15, nonlethal=lethal)
    assert of_kind(AttackRolled, play.events)[0].die.bonus == bonus
    assert (play.get(2).health.damage, play.get(2).health.nonlethal) == health


@pytest.mark.parametrize(
    ("levels", "gear", "foe", "dealt"),
    [("fighter 6, duelist 10", "rapier", "Ogre", 5), ("fighter 6, duelist 5", "rapier", "Wight", 3),
     ("fighter 6, duelist 5", "longsword", "Ogre", 3), ("fighter 6, duelist 5", "rapier, buckler", "Ogre", 3),
     ("fighter 6, arcane archer 5", "longbow", "Gargoyle", 4), ("fighter 6", "longbow", "Gargoyle", 0)],
)  # fmt: skip
def test_precise_strike_and_enhanced_arrows(levels, gear, foe, dealt):
    assert attack(with_ones(made(levels, gear=gear), monster(foe)), gear.partition(",")[0], 15) == dealt


@pytest.mark.parametrize(
    ("levels", "power", "choice", "dc"),
    [("rogue 5, assassin 3", "Death attack", "kill", 16), ("sorcerer 5, dragon disciple 7", "Breath", "cold", 19)],
)
def test_prestige_powers_take_their_class_level_and_ability(levels, power, choice, dc):
    play = with_ones(made(levels, "10 10 14 16 10 10"), monster("Ogre"))
    use(play, power, 2, choice=choice)
    assert of_kind(Saved, play.events)[0].check.dc == dc


def test_a_monk_who_lists_no_feats_is_trusted_with_a_stunning_fist():
    assert offered(with_ones(replace(made("monk 5"), feats=())))["Stunning fist"].detail == "5 left"
    assert "Stunning fist" not in offered(with_ones(made("monk 5", feats="Improved Grapple")))


def test_a_potion_is_drunk_by_its_owner_at_the_strength_that_its_name_gives():
    play = with_ones(made(gear="potion of enlarge person, potion of resist energy (fire) 20"))
    assert play.get(1).items[1].price == 700_00
    use(play, "Potion of resist")
    use(play, "Potion of enlarge")
    assert protections.of(play.get(1)).resist == (("fire", 20),) and len(effects(play, 1)) == 2


def test_a_ring_stores_so_many_levels_and_gives_them_back_at_the_lowest_caster_level():
    wizard = made("wizard 9", "10 10 10 18 10 10")
    play = with_ones(wizard, made(id=2, name="Bo", gear="minor ring of spell storing"), monster("Ogre", 3))
    for _ in range(2):
        use(play, "Store", choice="magic missile")
    with pytest.raises(Refusal, match="room for 1 more"):
        use(play, "Store", choice="scorching ray")
    use(play, "Release Magic missile", 3, by=2)
    assert (play.get(3).health.damage, len(play.get(1).magic.spent), len(effects(play, 2))) == (2, 2, 1)
    validate.verify(play.table)


def test_no_change_of_shape_gives_a_creature_with_a_template():
    forms = creature_lists.forms(20, ("magical beast", "undead", "humanoid"), None, None)
    assert {"Unicorn", "Ghoul", "Orc"} <= set(forms)
    assert {"Celestial Charger", "Wolf Skeleton", "Werewolf (Wolf Form)"}.isdisjoint(forms)


@pytest.mark.parametrize(("kind", "fooled"), [("Ogre", True), ("Grimlock", False), ("Glabrezu", False)])
def test_blindsight_and_true_seeing_are_not_fooled_by_invisibility(kind, fooled):
    play = with_ones(made("rogue 5", gear="dagger"), replace(monster(kind), max_hp=200))
    cast(play, "Greater invisibility", 1)
    swing(play, building.attack(play.get(2).weapons[0]), 2, 1, faces=(18,))
    attack(play, "dagger", 20, 1)
    theirs, ours = of_kind(AttackRolled, play.events)
    assert (theirs.miss_chance, ours.sneak_dice) == (50 * fooled, 3 * fooled)


def test_a_behir_cannot_be_tripped():
    play = with_ones(monster("Storm Giant", 1), monster("Behir"), monster("Dire Wolf", 3))
    use(play, "Trip", 2, d20=[15, 20])
    attack(play, "bite", 19, by=3)
    assert not effects(play, 2) and not of_kind(Checked, play.events)


@pytest.mark.parametrize(("face", "left"), [(2, ["Swallowed"]), (20, ["Grappling"])])
def test_the_swallowed_who_win_a_grapple_check_are_back_in_the_mouth(face, left):
    play = with_ones(monster("Tyrannosaurus", 1), replace(made("fighter 12", "18 10 10 10 10 10", 2), max_hp=200))
    attack(play, "bite", 15)
    use(play, "Swallow whole")
    use(play, "Escape", by=2, d20=[face])  # +16 against 1 + 30.
    assert effects(play, 2) == left and effects(play, 1) == left * (face == 20)


def test_escaping_a_gelatinous_cube_ends_being_engulfed():
    play = with_ones(monster("Gelatinous Cube", 1), replace(made(id=2), defenses=Defenses(immune=("paralysis",))))
    use(play, "Engulf", 2)
    assert effects(play, 2) == ["Grappling", "Engulfed"]
    use(play, "Escape", by=2, d20=[20])
    assert not effects(play, 1) and not effects(play, 2)


def test_what_is_left_to_the_gm_is_said_once_for_a_volley():
    play = with_ones(monster("Manticore", 1), made(id=2))
    attack(play, "spike", 15, 15, 15)
    assert sum(bool(each.riders) for each in of_kind(AttackRolled, play.events)) == 1


def test_a_dancing_weapon_is_in_hand_again_after_the_fight():
    turns.end(play := dancer())
    assert not effects(play, 1)


def test_inside_a_swallower_with_no_figures_half_of_its_hide_counts():
    worm = hero(2, "Worm", ac=ArmorClass(17, 8, 17))
    victim = replace(made(), effects=(Effect(name="Swallowed", caster=2),))
    assert swallowing.armor_class(victim, worm, touch=False).value == 14


@pytest.mark.parametrize(
    ("flag", "barred"),
    [(Flag.MELDED, {"Wand", "Potion", "Ring"}), (Flag.SILENCED, {"Wand", "Ring", "Inspire courage"})],
)
@pytest.mark.parametrize("what", ["Wand", "Potion", "Ring", "Inspire courage"])
def test_melded_gear_does_nothing_and_the_silenced_have_no_command_word_or_song(flag, barred, what):
    bard = made("bard 3", CHARMING, gear="wand of cure light wounds, potion of haste, ring of invisibility")
    play = with_ones(replace(bard, effects=(Effect(name="Hindered", flags=(flag,)),)))
    with pytest.raises(Refusal) if what in barred else nullcontext():
        use(play, what)


@pytest.mark.parametrize(("percentile", "sung"), [(20, False), (21, True)])
def test_a_deaf_bard_fails_one_time_in_five(percentile, sung):
    deaf = (Effect(name="Deafened", flags=(Flag.DEAF,)),)
    use(play := playing(replace(made("bard 3", CHARMING), effects=deaf), faces=[percentile]), "Inspire courage")
    assert ("Inspire courage" in effects(play, 1)) is sung and offered(play)["Inspire courage"].detail == "2 left"
