"""Figures from the text of the spells from P to Z. Ana casts, at DC 15, and Bo has saves of +0 and AC 10."""

import pytest

from bot.model.health import InjuryState
from bot.model.stats import Stat
from bot.model.use import Use
from bot.rules.actions.perform import perform
from bot.rules.combat import turns
from bot.rules.damage import protections
from bot.rules.play import Play
from bot.rules.stats import abilities
from bot.srd import creature_lists, monsters
from bot.srd.index import csv_rows
from tests.support.casting import cast, full_sheet
from tests.support.tables import A_GM, playing, strike

HIT, FAIL, SAVE = 15, 2, 19
UNDEAD = {"creature_type": "undead", "unliving": True}


def with_bo(*faces, **sheet):
    return playing(full_sheet(), full_sheet(2, "Bo", **sheet), faces=faces)


def lasting(character):
    return {each.name: each.rounds for each in character.effects if not each.pending}


def use(play, name, *targets, by=1):
    [action] = (t.action for each in play.get(by).effects for t in each.triggers if t.action.name == name)
    perform(play, Use(action, targets, A_GM, by))
    return play.get(targets[0] if targets else by)


@pytest.mark.parametrize(
    ("name", "level", "sheet", "faces", "damage"),
    [
        ("Polar ray", 24, {}, [HIT] + [1] * 24, 24),
        ("Polar ray", 26, {}, [HIT] + [1] * 25, 25),
        ("Shocking grasp", 4, {}, [HIT] + [6] * 4, 24),
        ("Shocking grasp", 6, {}, [HIT] + [6] * 5, 30),
        ("Searing light", 9, {}, [HIT] + [8] * 4, 32),
        ("Searing light", 12, {}, [HIT] + [8] * 5, 40),
        ("Searing light", 12, UNDEAD, [HIT] + [2] * 10, 20),
        ("Searing light", 12, {"creature_type": "construct", "unliving": True}, [HIT] + [6] * 5, 30),
        ("Slay living", 12, {}, [HIT, SAVE, 1, 2, 3], 18),
        ("Phantasmal killer", 7, {}, [FAIL, SAVE, 4, 4, 4], 12),
        ("Phantasmal killer", 7, {}, [SAVE], 0),
        ("Spiritual weapon", 14, {}, [HIT, 8], 12),
        ("Spiritual weapon", 18, {}, [HIT, 8], 13),
        ("Wall of fire", 22, {}, [1, 1], 22),
        ("Wall of fire", 7, UNDEAD, [1] * 4, 18),
        ("Quench", 20, {"creature_type": "elemental", "subtypes": ("fire",)}, [2] * 15, 30),
        ("Quench", 20, {"creature_type": "elemental"}, [], 0),
        ("Unholy blight", 12, {"alignment": "LE"}, [], 0),
    ],
)
def test_damage(name, level, sheet, faces, damage):
    choice = {"Spiritual weapon": "Warhammer", "Quench": "Creatures"}.get(name)
    assert cast(with_bo(*faces, **sheet), name, 2, level=level, choice=choice).health.damage == damage


class Always:
    """Every d20 shows one face, and every other die its highest."""

    def __init__(self, d20):
        self.d20 = d20

    def roll(self, sides):
        return self.d20 if sides == 20 else sides


def loaded(d20, **sheet):
    return Play(with_bo(**sheet).table, Always(d20), 1)


@pytest.mark.parametrize(
    ("name", "sheet", "d20", "damage", "effects"),
    [
        ("Shout", {}, FAIL, 30, {"Deafened": 12}),
        ("Shout", {}, SAVE, 15, {}),
        ("Greater shout", {}, SAVE, 30, {"Deafened": 12}),
        ("Sound burst", {}, FAIL, 8, {"Stunned": 1}),
        ("Sunburst", {}, FAIL, 36, {"Blinded": None}),
        ("Sunburst", UNDEAD, SAVE, 36, {}),
        ("Unholy blight", {"alignment": "LG"}, FAIL, 40, {"Sickened": 4}),
        ("Unholy blight", {"alignment": "LG", "creature_type": "outsider"}, SAVE, 30, {}),
        ("Unholy blight", {}, FAIL, 20, {}),
        ("Unholy blight", {}, SAVE, 10, {}),
        ("Scare", {"level": 5}, FAIL, 0, {"Scare": 12}),
        ("Scare", {"level": 6}, FAIL, 0, {}),
        ("Power word stun", {"max_hp": 50}, SAVE, 0, {"Stunned": 16}),
        ("Power word stun", {"max_hp": 51}, SAVE, 0, {"Stunned": 8}),
        ("Power word stun", {"max_hp": 150}, SAVE, 0, {"Stunned": 4}),
        ("Power word stun", {"max_hp": 151}, SAVE, 0, {}),
        ("Power word blind", {"max_hp": 50}, SAVE, 0, {"Blinded": None}),
        ("Power word blind", {"max_hp": 100}, SAVE, 0, {"Blinded": 50}),
        ("Power word blind", {"max_hp": 200}, SAVE, 0, {"Blinded": 5}),
        ("Power word blind", {"max_hp": 201}, SAVE, 0, {}),
        ("Word of chaos", {"level": 13}, SAVE, 0, {}),
        ("Word of chaos", {"level": 12}, SAVE, 0, {"Deafened": 4}),
        ("Word of chaos", {"level": 8}, SAVE, 0, {"Deafened": 4, "Stunned": 1}),
        ("Word of chaos", {"level": 7}, SAVE, 0, {"Deafened": 4, "Stunned": 1, "Confused": 100}),
        ("Word of chaos", {"level": 2, "alignment": "CG"}, SAVE, 0, {}),
        ("Web", {}, SAVE, 0, {"Entangled": 1200}),
        ("Web", {}, FAIL, 0, {"Entangled": 1200, "Stuck in the web": 1200}),
    ],
)
def test_at_level_12_with_the_highest_dice(name, sheet, d20, damage, effects):
    bo = cast(loaded(d20, **sheet), name, 2, level=12)
    assert (bo.health.damage, lasting(bo)) == (damage, effects)


@pytest.mark.parametrize(
    ("name", "sheet", "dies"),
    [
        ("Power word kill", {"max_hp": 100}, True),
        ("Power word kill", {"max_hp": 101}, False),
        ("Word of chaos", {"level": 2}, True),
        ("Word of chaos", {"level": 3}, False),
        ("Undeath to death", {"level": 8, **UNDEAD}, True),
        ("Undeath to death", {"level": 9, **UNDEAD}, False),
        ("Undeath to death", {"level": 1}, False),
        ("Wail of the banshee", {}, True),
        ("Weird", {}, True),
    ],
)
def test_death(name, sheet, dies):
    assert cast(loaded(FAIL, **sheet), name, 2, level=12).dead is dies


@pytest.mark.parametrize(("level", "reduction"), [(11, 5), (12, 10), (14, 10), (15, 15)])
def test_righteous_might(level, reduction):
    ana = cast(with_bo(), "Righteous might", level=level, choice="Positive")
    assert (abilities.score(ana, Stat.STR), abilities.score(ana, Stat.CON)) == (18, 14)
    assert [(each.amount, each.bypass) for each in protections.of(ana).reductions] == [(reduction, (("evil",),))]


def test_poison_has_a_dc_of_its_own():
    # DC 15 for a 4th-level spell is a modifier of +1, so at level 12 it is 10 + 6 + 1.
    assert abilities.score(cast(with_bo(HIT, 16, 3), "Poison", 2, level=12), Stat.CON) == 7
    assert abilities.score(cast(with_bo(HIT, 17), "Poison", 2, level=12), Stat.CON) == 10


def test_vampiric_touch_feeds_its_caster():
    play = with_bo(HIT, 4, 4, 4)
    assert cast(play, "Vampiric touch", 2, level=7).health.damage == play.get(1).health.temporary == 12


def test_a_second_ray_of_exhaustion_needs_no_save():
    play = loaded(SAVE)
    assert abilities.score(cast(play, "Ray of exhaustion", 2), Stat.STR) == 8
    assert abilities.score(cast(play, "Ray of exhaustion", 2), Stat.STR) == 4


@pytest.mark.parametrize(
    ("name", "choice", "left", "strength"),
    [("Lesser restoration", "Ability damage", ["Fatigued"], 6), ("Restoration", None, [], 10)],
)
def test_restoring_the_exhausted(name, choice, left, strength):
    play = loaded(SAVE)
    strike(play, "6 Str", 2)
    cast(play, "Waves of exhaustion", 2)
    bo = cast(play, name, 2, choice=choice)
    assert (list(lasting(bo)), abilities.score(bo, Stat.STR)) == (left, strength)


@pytest.mark.parametrize(("level", "healed"), [(13, 45), (36, 67)])
def test_regenerate(level, healed):
    play = loaded(SAVE)
    play.put(play.get(2).with_health(damage=100))
    assert cast(play, "Regenerate", 2, level=level).health.damage == 100 - healed


@pytest.mark.parametrize(
    ("name", "back"), [("Reincarnate", False), ("Resurrection", False), ("True resurrection", True)]
)
def test_only_true_resurrection_brings_back_an_outsider(name, back):
    for kind, raised in (("outsider", back), ("humanoid", True)):
        play = loaded(SAVE, creature_type=kind)
        play.put(play.get(2).with_health(condition=InjuryState.DEAD, damage=220))
        assert cast(play, name, 2).dead is not raised


def test_an_eight_of_the_prismatic_spray_is_two_beams():
    assert cast(with_bo(8, 1, 2, SAVE, SAVE), "Prismatic spray", 2).health.damage == 10 + 20


def test_scintillating_pattern_passes_from_one_state_to_the_next():
    play = loaded(SAVE, level=6)
    turns.start(play, gm=1)
    seen = [tuple(lasting(cast(play, "Scintillating pattern", 2, level=15)))]
    for _ in range(26):
        turns.next_turn(play)
        seen.append(tuple(lasting(play.get(2))))
    assert list(dict.fromkeys(seen)) == [("Unconscious",), ("Stunned",), ("Confused",), ()]


@pytest.mark.parametrize(("level", "effects"), [(10, {"Catatonic": 1800}), (11, {})])
def test_a_symbol_of_sleep_waits_to_be_set_off(level, effects):
    play = loaded(FAIL, level=level)
    cast(play, "Symbol of sleep")
    assert lasting(use(play, "Set off the symbol of sleep", 2)) == effects


def test_stone_to_flesh_calls_for_dc_15_whatever_its_own():
    for face, dead in ((14, True), (15, False)):
        play = with_bo(5, FAIL, face)
        assert list(lasting(cast(play, "Prismatic spray", 2))) == ["Petrified"]
        bo = cast(play, "Stone to flesh", 2, dc=30)
        assert (bo.dead, lasting(bo)) == (dead, {})


def test_every_creature_of_the_summoning_lists_is_found():
    listed = [row["creature"] for row in csv_rows("summons.csv")]
    assert [monsters.find(name).name for name in listed] == listed


def test_lower_lists_bring_more():
    third = dict(creature_lists.summonable("monster", 3))
    assert [third[name] for name in ("Dretch", "Lemure", "Celestial Dog")] == ["1", "1d3", "1d4+1"]
    assert [len(creature_lists.summonable(each, 1)) for each in ("monster", "ally")] == [14, 8]


@pytest.mark.parametrize(("name", "d20", "damage"), [("Shadow evocation", FAIL, 60), ("Shadow evocation", SAVE, 6),
                                                     ("Greater shadow evocation", SAVE, 18)])  # fmt: skip
def test_a_shadow_fireball_is_a_share_of_a_real_one_to_a_disbeliever(name, d20, damage):
    assert cast(loaded(d20), name, 2, choice="Fireball").health.damage == damage


def test_spell_immunity_stops_only_the_spell_chosen():
    play = loaded(FAIL)
    cast(play, "Spell immunity", 2, choice="Fireball")
    assert [cast(play, name, 2).health.damage for name in ("Fireball", "Lightning bolt")] == [0, 60]
