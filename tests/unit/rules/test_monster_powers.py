"""Monsters' powers in play. The figures are the SRD's, with every damage die showing 1."""

import msgspec
import pytest

from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.formats import chain
from bot.importers.statblock import creature
from bot.model.character import Character
from bot.model.events import of_kind
from bot.model.events.attack import AttackRolled
from bot.model.events.injury import Saved
from bot.model.events.powers import Noted
from bot.model.health import Rest
from bot.model.stats import ABILITIES, ArmorClass, Size
from bot.model.use import Tactic
from bot.parse.defenses import defenses
from bot.rules.actions import runner
from bot.rules.combat import grappling, turns
from bot.rules.injury import saves
from bot.rules.powers.monsters import hydra, innate, monster_powers
from bot.rules.stats import totals
from bot.srd import monsters, powers
from tests.support import tables
from tests.support.casting import cast
from tests.support.monsters import MONSTER, VICTIM, attack, effects, facing, power, then, use, victim


def dcs(play):
    return [each.check.dc for each in of_kind(Saved, play.events)]


def in_a_fight(play):
    turns.start(play := then(play, *[10] * 4), 1)
    return play


@pytest.mark.parametrize(("faces", "damage"), [((10, 10, 1), 7 + 7 + 11), ((10, 1, 10), 7 + 4), ((1, 10, 1), 7)])
def test_a_troll_rends_only_when_both_claws_hit(faces, damage):
    assert attack(facing("troll", *faces), full=True).health.damage == damage


def test_an_owlbear_grabs_once_and_only_the_smaller():
    play = facing("owlbear", 10, 10, 10, 10, 1)
    assert grappling.grappled_with(attack(play, full=True)) == [MONSTER]
    assert not attack(facing("owlbear", 10, other=victim(size=Size.LARGE))).effects


def test_a_constrictor_squeezes_as_it_grabs_and_in_later_rounds():
    play = facing("giant constrictor snake", 10, 15, 2)
    assert attack(play).health.damage == 11 + 11
    assert use(then(play, 15, 2), "Constrict").health.damage == 22 + 22


def test_a_sheet_without_the_figure_is_still_attacked():
    play = facing("owlbear", 10, other=tables.hero(VICTIM, ac=ArmorClass(10)))
    assert attack(play).health.damage == 6
    assert "Grapple check" in of_kind(Noted, play.events)[0].text


def test_a_wolf_trips():
    assert effects(attack(facing("wolf", 15, 15, 2))) == ["Prone"]


def test_a_lion_pounces_with_two_rakes():
    play = facing("lion", 10, 10, 1, 10, 10)
    assert attack(play, tactics=(Tactic.CHARGE,)).health.damage == 6 + 6 + 3 + 3


def test_a_rhinoceros_charges_powerfully():
    assert attack(facing("rhinoceros", 10), tactics=(Tactic.CHARGE,)).health.damage == 4 + 24


def test_a_ghoul_paralyses_and_infects_but_not_an_elf():
    play = facing("ghoul", 15, 2, 2)
    assert effects(attack(play)) == ["Paralyzed", "Ghoul fever"] and dcs(play) == [12, 12]
    assert not of_kind(AttackRolled, play.events)[0].riders
    assert not attack(facing("ghoul", 15, 19, other=victim(race="elf"))).effects


@pytest.mark.parametrize(("faces", "drained", "gained"), [((15, 14), 0, 0), ((15, 13), 1, 5), ((20, 15, 13), 2, 10)])
def test_a_wraith_drains_on_a_failed_save(faces, drained, gained):
    play = facing("wraith", *faces)
    assert (attack(play).health.lost("con drain"), play.get(MONSTER).health.temporary) == (drained, gained)


def test_a_spectre_feeds_and_its_victim_saves_a_day_later():
    play = facing("spectre", 15)
    drained = attack(play)
    assert (drained.health.lost("negative levels"), play.get(MONSTER).health.temporary) == (2, 10)
    assert [each.rounds for each in drained.effects] == [14_400]
    later = then(play, 20, 20)
    after = saves.run(later, runner.when_time_is_up(later, drained, drained.effects))
    assert dcs(later) == [15, 15] and not after.health.losses


def test_levels_that_were_restored_call_for_no_save():
    play = facing("wight", 15)
    restored = attack(play).with_health(losses=())
    assert not runner.when_time_is_up(then(play), restored, restored.effects).waiting


def test_a_shadow_kills_at_no_strength():
    feeble = victim(abilities=tuple((each, 1 if each == "str" else 10) for each in ABILITIES))
    assert attack(facing("shadow", 15, other=feeble)).dead
    assert not attack(facing("shadow", 15)).dead


def test_swallowing_needs_a_hold():
    play = facing("tyrannosaurus", 10, 15, 2)
    with pytest.raises(Refusal, match="holds"):
        use(play, "Swallow whole")
    attack(play)
    play = then(play, 15, 2)
    assert effects(use(play, "Swallow whole")) == ["Swallowed"] and not play.get(MONSTER).effects


def test_a_save_against_a_stench_holds_for_a_day():
    play = facing("troglodyte", 13)
    use(play, "Stench")
    assert "Sickened" not in effects(use(then(play), "Stench"))
    assert effects(use(facing("troglodyte", 12), "Stench")) == ["Sickened"]


def test_frightful_presence_goes_by_hit_dice():
    play = facing("adult black dragon", 2)
    assert effects(use(play, "Frightful presence")) == ["Shaken"] and dcs(play) == [20]
    assert effects(use(facing("adult black dragon", 2, other=victim(level=4)), "Frightful presence")) == ["Panicked"]
    assert not use(facing("adult black dragon", other=victim(level=19)), "Frightful presence").effects


def test_both_breaths_wait_for_one_recharge():
    play = then(in_a_fight(facing("young silver dragon")), 2)
    assert power(play, "Breath").urgent
    assert attack(play, "breath").health.damage == 6
    assert power(play, "Breath").spent and power(play, "Paralyzing breath").spent
    with pytest.raises(Refusal, match="recharged"):
        attack(then(play, 2), "breath")


@pytest.mark.parametrize(("face", "after"), [(2, ["Tormented"]), (19, [])])
def test_a_mephit_torments_on_the_same_save(face, after):
    assert effects(attack(facing("dust mephit", face), "breath")) == after


@pytest.mark.parametrize(
    ("monster", "name", "target"),
    [
        ("rast", "Paralyzing gaze", "young red dragon"),
        ("yeth hound", "Bay", "ogre zombie"),
        ("medusa", "Petrifying gaze", "gray ooze"),
        ("basilisk", "Petrifying gaze", "hound archon"),
    ],
)
def test_immunity_stops_the_condition(monster, name, target):
    assert not use(facing(monster, 1, other=replace(monsters.find(target), id=VICTIM)), name).effects


def test_an_ooze_is_not_blinded():
    play = facing("gray ooze", 1)
    assert not cast(play, "Blindness/deafness", MONSTER, by=VICTIM, choice="blind").effects


def test_barbs_hurt_whoever_strikes():
    play = facing("barbed devil", 19, other=replace(monsters.find("ogre barbarian"), id=VICTIM))
    attack(play, by=VICTIM, at=MONSTER)
    assert play.get(VICTIM).health.damage == 7


def test_a_pudding_splits_until_it_is_small():
    play = facing("black pudding")
    tables.strike(play, "9 slashing")
    turns.settle(play)
    assert [each.max_hp for each in play.table.characters if each.monster] == [57, 57]
    small = facing(replace(monsters.find("black pudding"), max_hp=10))
    tables.strike(small, "9 slashing")
    tables.strike(play := then(play), "9 bludgeoning")
    assert not (small.split_off or play.split_off)
    assert (len(small.table.characters), len(play.table.characters)) == (2, 3)


def test_a_vampire_brought_down_is_mist():
    play = facing("vampire spawn")
    mist = tables.strike(play, "40 fire")
    assert not mist.dead and effects(mist) == ["Gaseous form"]
    assert tables.strike(then(play), "40 fire").health == mist.health
    assert play.system.mend(mist) == mist


@pytest.mark.parametrize(("monster", "left"), [("iron golem", 10), ("ogre zombie", 10), ("ghoul", 8)])
def test_only_what_has_a_life_or_a_mind_heals_by_rest(monster, left):
    play = facing(monster)
    assert play.system.rest(play.get(MONSTER).with_health(damage=10), Rest.NIGHT).health.damage == left


def test_golems_answer_to_particular_spells():
    slowed = cast(facing("flesh golem"), "Fireball", MONSTER, by=VICTIM)
    assert effects(slowed) == ["Slow"] and not slowed.health.damage
    assert not cast(facing("stone golem"), "Fireball", MONSTER, by=VICTIM).effects
    assert cast(facing("will-o'-wisp"), "Magic missile", MONSTER, by=VICTIM, level=1).health.damage == 2


def test_a_hydra_loses_heads_and_grows_more():
    play = facing("five-headed hydra")
    cut = use(play, "Lose a head", at=())
    assert (hydra.heads(cut), cut.health.damage) == (4, 5)
    assert attack(then(play, *[10] * 4)).health.damage == 4 * 4
    assert hydra.heads(runner.when_time_is_up(then(play), cut, cut.effects)) == 6
    seared = use(play := then(play), "Have a stump seared", at=())
    for _ in range(4):
        assert not seared.dead
        seared = use(play := then(play), "Lose a head, seared", at=())
    assert seared.dead


def test_a_template_keeps_the_powers_of_its_creature():
    assert [each.name for each in innate.of(monsters.find("fiendish wolf"))] == ["Smite good", "Trip"]
    assert "Celestial Lion" in monsters.search("celestial lio")


def test_turn_resistance_and_fortification_are_figures():
    read = defenses("+4 turn resistance; light fortification")
    assert (read.turn_resistance, read.fortification, read.unapplied) == (4, 25, ())
    assert monsters.find("wraith").defenses.turn_resistance == 2


def test_a_stored_monster_keeps_its_state_and_gains_its_powers():
    def stored(id, name, levels):
        notes = {"unapplied": ["+4 turn resistance", "immune to charms, flanking"]}
        figures = {"fort": 12, "max_hp": 60, "health": {"damage": 9}, "defenses": notes}
        return {"id": id, "name": name, "npc": True, "levels": {"text": levels, "level": 6}, **figures}

    table = {"characters": [stored(1, "Troll 2", "6d8"), stored(2, "Gorm", "Troll, 6d8"), stored(3, "Troll", "9d8")]}
    chain.upgrade_table(table, 2)
    assert [each.get("monster") for each in table["characters"]] == ["Troll", "Troll", None]
    troll = msgspec.convert(table["characters"][0], Character)
    figures = totals.of(troll)
    assert (troll.max_hp, troll.health.damage, figures.fort, figures.grapple) == (60, 9, 12, 14)
    assert troll.defenses.turn_resistance == 4 and "charm" in troll.defenses.immune
    assert troll.defenses.unapplied == ("immune to flanking",)


def upgraded(name, **stored):
    listed = monsters.find(name)
    levels = {"text": listed.levels.text, "level": listed.levels.level}
    table = {"characters": [{"id": 1, "name": name, "npc": True, "levels": levels, "fort": 1, **stored}]}
    chain.upgrade_table(table, 2)
    return msgspec.convert(table["characters"][0], Character)


def test_a_stored_monster_gains_what_its_listing_has():
    assert {"grappling", "web"} <= set(upgraded("Storm Giant").defenses.immune)
    assert {each.halves // 2 for each in upgraded("Adult Black Dragon").ranks} == {19 + 3}
    assert effects(upgraded("Pixie")) == ["Natural invisibility"]
    assert effects(upgraded("Pixie", effects=[{"name": "Invisible", "flags": ["unseen"]}])) == ["Invisible"]


def test_a_zombie_makes_no_full_attack_even_in_haste():
    play = facing("Ogre Zombie", 10)
    cast(play, "Haste", MONSTER, by=VICTIM)
    with pytest.raises(Refusal, match="single actions only"):
        attack(play, "slam", full=True)
    attack(play, "slam")
    assert len(of_kind(AttackRolled, play.events)) == 1


def test_blindness_makes_no_blow_of_a_monster_with_blindsight_miss():
    play = facing("Orca", 1, 15)
    cast(play, "Blindness/deafness", MONSTER, by=VICTIM, choice="Blind")
    assert effects(play.get(MONSTER)) and attack(play).health.damage == 2 + 12


def test_a_pasted_monster_may_take_single_actions_only():
    play = facing(creature(PASTED.replace("Darkvision 60 ft.", "Single actions only")))
    with pytest.raises(Refusal, match="single actions only"):
        attack(play, full=True)


@pytest.mark.parametrize(("name", "own", "other"), [("Pyro", "fire", "cold"), ("Cryo", "cold", "fire")])
def test_a_hydra_of_fire_or_frost_breathes_3d6_a_head(name, own, other):
    play = facing(f"Seven-Headed {name}hydra", 2)
    held = play.get(MONSTER).defenses
    assert own in held.immune and held.vulnerable == (other,) and hydra.heads(play.get(MONSTER)) == 7
    assert use(play, "Jets of fire" if own == "fire" else "Jets of frost").health.damage == 21
    assert dcs(play)[0] == 10 + 3 + 5


PASTED = """Marsh Horror
Large Aberration
Hit Dice: 6d8+12 (39 hp)
Initiative: +1
Armor Class: 15, touch 10, flat-footed 14
Base Attack/Grapple: +4/+13
Attack: Claw +8 melee (1d6+5)
Full Attack: 2 claws +8 melee (1d6+5) and bite +3 melee (1d8+2 plus paralysis)
Special Attacks: Improved grab, constrict 1d8+7, rend 2d6+7, paralysis, marsh light
Special Qualities: Darkvision 60 ft.
Saves: Fort +4, Ref +3, Will +5
Abilities: Str 20, Dex 12, Con 14, Int 4, Wis 10, Cha 6
Improved Grab (Ex): It must hit with a claw.
Paralysis (Ex): Whoever it bites makes a DC 15 Fortitude save or is paralyzed for 1d4 rounds.
Marsh Light (Su): Onlookers make a DC 11 Will save or wander off.
"""


def test_a_pasted_block_has_the_standard_abilities():
    play = facing(creature(PASTED), 10, 15, 2, 10, 15, 2)
    after = attack(play, full=True)
    assert after.health.damage == (6 + 8) + (6 + 9) + 3
    assert effects(after) == ["Grappling", "Paralyzed"] and dcs(play) == [15]
    assert "DC 11" in power(play, "Marsh light").build(None).remarks[0]


def test_a_pasted_grab_with_no_grapple_bonus_is_only_named():
    block = PASTED.replace("Base Attack/Grapple: +4/+13\n", "")
    play = facing(creature(block), 10)
    assert attack(play).health.damage == 6
    assert of_kind(AttackRolled, play.events)[0].riders == ("improved grab",)


def test_a_lion_rakes_whom_it_holds():
    play = facing("lion", 1, 1, 10, 15, 2)
    attack(play, full=True)
    assert use(then(play, 10, 10), "Rake").health.damage == 3 + 3 + 3


def test_no_monsters_attack_is_refused_for_what_a_bare_sheet_lacks():
    bare = tables.hero(VICTIM, ac=ArmorClass(1, 1, 1))
    for name in {each for patterns, row in powers.rows() if "|hit" in row for each in patterns if each.isalpha()}:
        for weapon in (each for each in monsters.find(name).weapons if each.routine[0].bonuses):
            play = facing(name, *[15] * 60, other=bare)
            attack(play, weapon.name.lower(), full=True)
            assert of_kind(AttackRolled, play.events), name


@pytest.mark.parametrize(
    ("dragon", "level"), [("juvenile green", 1), ("young gold", 1), ("ancient gold", 15), ("great wyrm gold", 19)]
)
def test_dragons_whose_printed_rows_have_slipped_a_column_cast_at_their_level(dragon, level):
    assert monster_powers.casts_as(monsters.find(f"{dragon} dragon")) == {"sorcerer": level}
