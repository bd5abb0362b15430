"""The spells from F to O, with figures from their text."""

import pytest

from bot.core.value import replace
from bot.model.stats import Stat
from bot.model.use import Situation
from bot.parse.levels import levels
from bot.rules.actions.perform import perform
from bot.rules.combat import turns
from bot.rules.powers import granted
from bot.rules.stats import abilities, figures
from bot.srd import monsters
from tests.support.casting import cast, full_sheet
from tests.support.tables import A_GM, playing

FAILS, SAVES, HITS = 1, 20, 15


def against(*others, faces=()):
    found = (replace(monsters.find(e), id=n) if isinstance(e, str) else e for n, e in enumerate(others, 2))
    return playing(full_sheet(), *found, faces=faces)


def bo(**sheet):
    return full_sheet(2, "Bo", **{"max_hp": 400} | sheet)


def held(character):
    return {each.name: each.rounds for each in character.effects}


def use(play, name, *targets, by=1):
    [option] = [each for each in granted.options(play.table, play.get(by)) if each.name == name]
    perform(play, option.use(play.get(by), targets, A_GM, Situation()))
    return play.get(targets[0] if targets else by)


@pytest.mark.parametrize(
    ("spell", "level", "faces", "damage"),
    [
        ("Finger of death", 24, [SAVES, 1, 1, 1], 27),
        ("Finger of death", 26, [SAVES, 1, 1, 1], 28),
        ("Fire storm", 19, [2] * 19 + [FAILS], 38),
        ("Fire storm", 21, [2] * 20 + [SAVES], 20),
        ("Flaming sphere", 5, [FAILS, 3, 4], 7),
        ("Flaming sphere", 5, [SAVES], 0),
        ("Freezing sphere", 16, [2] * 15 + [FAILS], 30),
        ("Horrid wilting", 21, [2] * 20 + [FAILS], 40),
        ("Ice storm", 7, [2] * 5, 10),
        ("Inflict minor wounds", 1, [HITS, SAVES], 0),
        ("Inflict light wounds", 4, [HITS, 8, FAILS], 12),
        ("Inflict light wounds", 6, [HITS, 8, FAILS], 13),
        ("Inflict critical wounds", 21, [HITS, 1, 1, 1, 1, SAVES], 12),
        ("Mass inflict serious wounds", 36, [1, 1, 1, FAILS], 38),
        ("Lightning bolt", 9, [3] * 9 + [FAILS], 27),
        ("Lightning bolt", 11, [3] * 10 + [FAILS], 30),
        ("Mage's sword", 13, [2, 1, 1, 1, 1], 7),
    ],
)
def test_damage(spell, level, faces, damage):
    assert cast(against(bo(), faces=faces), spell, 2, level=level).health.damage == damage


@pytest.mark.parametrize(("level", "max_hp", "damage"), [(14, 400, 140), (16, 400, 150), (15, 30, 29)])
def test_harm_stops_at_150_and_at_the_last_hit_point(level, max_hp, damage):
    play = against(bo(max_hp=max_hp), faces=[HITS, FAILS, SAVES])
    assert cast(play, "Harm", 2, level=level).health.damage == damage


@pytest.mark.parametrize(("spell", "level", "healed"), [("Heal", 14, 140), ("Heal", 16, 150), ("Mass heal", 26, 250)])
def test_heal_mends_and_ends_afflictions_but_not_drain(spell, level, healed):
    play = against(bo().with_health(damage=300, losses=(("str", 3), ("dex drain", 2))), faces=[FAILS])
    assert held(cast(play, "Insanity", 2)) == {"Insanity": None}
    after = cast(play, spell, 2, level=level)
    assert (after.health.damage, after.health.losses, held(after)) == (300 - healed, (("dex drain", 2),), {})


@pytest.mark.parametrize(
    ("spell", "alignment", "save", "damage", "effects"),
    [
        ("Holy smite", "CE", FAILS, 20, {"Blinded": 1}),
        ("Holy smite", "CE", SAVES, 10, {}),
        ("Holy smite", "N", FAILS, 10, {}),
        ("Holy smite", "N", SAVES, 5, {}),
        ("Holy smite", "CG", FAILS, 0, {}),
        ("Order's wrath", "CG", FAILS, 20, {"Dazed": 1}),
    ],
)
def test_a_smite_goes_by_alignment(spell, alignment, save, damage, effects):
    after = cast(against(bo(alignment=alignment), faces=[4] * 5 + [save]), spell, 2, level=12)
    assert (after.health.damage, held(after)) == (damage, effects)


@pytest.mark.parametrize(
    ("hd", "effects"),
    [
        (16, {}),
        (15, {"Deafened": 2}),
        (11, {"Blinded": 4, "Deafened": 2}),
        (10, {"Paralyzed": 20, "Blinded": 4, "Deafened": 2}),
    ],
)
def test_holy_word_goes_by_hit_dice(hd, effects):
    assert held(cast(against(bo(level=hd), faces=[2] * 4), "Holy word", 2, level=15)) == effects


@pytest.mark.parametrize(("hd", "dead"), [(5, True), (6, False)])
def test_holy_word_kills_ten_levels_down(hd, dead):
    assert cast(against(bo(level=hd), faces=[2] * 4), "Holy word", 2, level=15).dead == dead


@pytest.mark.parametrize(
    ("spell", "faces", "effects"),
    [
        ("Fear", [FAILS], {"Fear": 10}),
        ("Fear", [SAVES], {"Fear": 1}),
        ("Flare", [FAILS], {"Dazzled": 10}),
        ("Glitterdust", [SAVES], {"Glitterdust": 10}),
        ("Glitterdust", [FAILS], {"Glitterdust": 10, "Blinded": 10}),
        ("Hideous laughter", [FAILS], {"Hideous laughter": 10, "Prone": None}),
        ("Hold animal", [FAILS], {}),
        ("Hold monster", [FAILS], {"Hold monster": 10}),
        ("Irresistible dance", [HITS, 3], {"Irresistible dance": 4}),
        ("Lesser geas", [FAILS], {}),
    ],
)
def test_what_a_humanoid_of_10_hd_is_left_with(spell, faces, effects):
    assert held(cast(against(bo(), faces=faces), spell, 2)) == effects


@pytest.mark.parametrize(
    ("spell", "level", "stat", "gain"),
    [
        ("Jump", 4, Stat.JUMP, 10),
        ("Jump", 5, Stat.JUMP, 20),
        ("Jump", 9, Stat.JUMP, 30),
        ("Foresight", 17, Stat.REF, 2),
        ("Holy aura", 15, Stat.AC, 4),
        ("Heroes' feast", 11, Stat.WILL, 1),
    ],
)
def test_a_bonus(spell, level, stat, gain):
    play = against(faces=[1])
    before = figures.stat(play.get(1), stat).value
    assert figures.stat(cast(play, spell, level=level), stat).value == before + gain


@pytest.mark.parametrize(("caster", "score"), [("cleric 3", 10), ("bard 3", 1)])
def test_an_arcane_caster_saves_against_feeblemind_at_minus_4(caster, score):
    after = cast(against(full_sheet(2, "Bo", levels=levels(caster)), faces=[18]), "Feeblemind", 2)
    assert [abilities.score(after, each) for each in (Stat.INT, Stat.CHA)] == [score, score]


def test_only_the_thinking_undead_save_against_being_halted():
    play = against("Human warrior skeleton", "Wight", faces=[SAVES])
    cast(play, "Halt undead", 2, 3)
    assert [held(play.get(each)) for each in (2, 3)] == [{"Halt undead": 10}, {}]


@pytest.mark.parametrize(("globe", "damage"), [("Lesser globe of invulnerability", 5), ("Globe of invulnerability", 0)])
def test_a_globe_stops_spells_by_level(globe, damage):
    play = against(bo(), faces=[1] * 5)
    cast(play, globe, 2)
    cast(play, "Magic missile", 2)
    assert cast(play, "Ice storm", 2).health.damage == damage


def test_heated_metal_burns_from_the_second_round_to_the_sixth():
    play = against(bo(), faces=[10, 5, FAILS])
    turns.start(play, gm=1)
    cast(play, "Heat metal", 2, choice="A little metal")
    seen = []
    for _ in range(14):
        turns.next_turn(play)
        seen.append(play.get(2).health.damage)
    assert sorted(set(seen) - {0}) == [1, 3, 5, 7, 8]


def test_defying_a_lesser_geas_costs_2_of_each_score_a_day_up_to_8():
    play = against(bo(level=7), faces=[FAILS])
    cast(play, "Lesser geas", 2)
    assert [abilities.score(use(play, "Defy the geas for a day", by=2), Stat.WIS) for _ in range(5)] == [8, 6, 4, 2, 2]


@pytest.mark.parametrize(("face", "effects"), [(19, {"Maze": 100}), (20, {})])
def test_the_way_out_of_a_maze_is_an_int_check_at_dc_20(face, effects):
    play = against(bo(), faces=[face])
    cast(play, "Maze", 2)
    assert held(use(play, "Seek the way out", by=2)) == effects


def test_a_grasping_hand_holds_until_it_loses_a_check():
    play = against(bo(), faces=[HITS, 10, 10, 1, 20])
    assert "Grasped" in held(cast(play, "Grasping hand", 2, level=8, dc=17, choice="Grapple"))
    assert held(use(play, "Break free", by=2)) == {}


@pytest.mark.parametrize(
    ("spell", "level", "dice"), [("Glyph of warding", 12, 5), ("Greater glyph of warding", 22, 10)]
)
def test_a_glyph_goes_off_once(spell, level, dice):
    play = against(bo(), faces=[2] * dice + [FAILS])
    cast(play, spell, level=level, choice="Cold")
    assert use(play, "Set off cold glyph", 2).health.damage == 2 * dice and not play.get(1).effects


def test_acorns_share_the_dice_and_splash_a_point_for_each():
    play = against(bo(), full_sheet(3, "Cy"), faces=[HITS, *[2] * 6, FAILS])
    cast(play, "Fire seeds", level=11, choice="Two acorns")
    use(play, "Throw acorn 1", 2, 3)
    assert [play.get(each).health.damage for each in (2, 3)] == [12, 6] and list(held(play.get(1))) == ["Acorn 2"]


@pytest.mark.parametrize(
    ("spell", "choice", "level", "count", "creature"),
    [
        ("Giant vermin", "Two spiders", 9, 2, "Medium Monstrous Spider"),
        ("Giant vermin", "Three centipedes", 10, 3, "Large Monstrous Centipede"),
        ("Giant vermin", "One scorpion", 20, 1, "Colossal Monstrous Scorpion"),
        ("Insect plague", None, 17, 5, "Locust Swarm"),
        ("Insect plague", None, 21, 6, "Locust Swarm"),
    ],
)
def test_the_creatures_that_come(spell, choice, level, count, creature):
    play = against()
    cast(play, spell, level=level, choice=choice)
    assert [each.monster for each in play.table.characters if each.id != 1] == [creature] * count


@pytest.mark.parametrize(("level", "gain"), [(7, 1), (8, 2), (24, 5)])
def test_magic_vestment_on_clothes_does_nothing_against_touch(level, gain):
    after = cast(against(), "Magic vestment", level=level, choice="Armor or clothes")
    found = [figures.stat(after, Stat.AC, figures.Circumstances(touch=touch)).value for touch in (False, True)]
    assert found == [10 + gain, 10]


@pytest.mark.parametrize(("spell", "stays"), [("Flesh to stone", True), ("Insanity", True), ("Hold monster", False)])
def test_what_is_instantaneous_outlasts_a_disjunction(spell, stays):
    play = against(bo(), faces=[FAILS])
    cast(play, spell, 2)
    assert (spell in held(cast(play, "Mage's disjunction", 2))) == stays
