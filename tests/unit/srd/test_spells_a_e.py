"""The spells from A to E, with figures from their text. Faces are in the order rolled, and every save is at +0."""

import pytest

from bot.core.value import replace
from bot.model.action import SavingThrow, every_step
from bot.model.stats import Stat
from bot.rules.actions import runner
from bot.rules.combat import turns
from bot.rules.magic import spell_actions
from bot.rules.stats import abilities
from bot.srd import monsters, spells
from tests.support.casting import cast, full_sheet
from tests.support.tables import playing, strike

FAILS, SAVES, HITS = 1, 20, 15


def against(target=None, faces=(), **sheet):
    other = replace(monsters.find(target), id=2) if target else full_sheet(2, "Bo", **sheet)
    return playing(full_sheet(), other, faces=faces, seed=1)


def rounds_of(character):
    return {each.name: each.rounds for each in character.effects}


@pytest.mark.parametrize(
    ("spell", "level", "faces", "damage"),
    [
        ("Acid splash", 20, [HITS, 3], 3),
        ("Acid fog", 11, [4, 5], 9),
        ("Burning hands", 4, [2] * 4 + [FAILS], 8),
        ("Burning hands", 6, [2] * 5 + [SAVES], 5),
        ("Cone of cold", 14, [2] * 14 + [FAILS], 28),
        ("Cone of cold", 16, [2] * 15 + [FAILS], 30),
        ("Blade barrier", 16, [FAILS] + [2] * 15, 30),
        ("Blade barrier", 16, [SAVES], 0),
        ("Destruction", 13, [SAVES] + [2] * 10, 20),
        ("Disintegrate", 19, [HITS, FAILS] + [1] * 38, 38),
        ("Disintegrate", 21, [HITS, FAILS] + [1] * 40, 40),
        ("Disintegrate", 21, [HITS, SAVES] + [1] * 5, 5),
        ("Clenched fist", 15, [2, 5, SAVES], 16),
        ("Crushing hand", 17, [2, 10, 10, 3, 3], 18),
        ("Disrupt undead", 1, [], 0),
    ],
)
def test_damage(spell, level, faces, damage):
    assert cast(against(faces=faces), spell, 2, level=level).health.damage == damage


@pytest.mark.parametrize(
    ("spell", "dice", "cap"),
    [
        ("Cure light wounds", 1, 5),
        ("Cure moderate wounds", 2, 10),
        ("Cure serious wounds", 3, 15),
        ("Cure critical wounds", 4, 20),
        ("Mass cure light wounds", 1, 25),
        ("Mass cure moderate wounds", 2, 30),
        ("Mass cure serious wounds", 3, 35),
        ("Mass cure critical wounds", 4, 40),
    ],
)
def test_a_cure_on_both_sides_of_its_cap(spell, dice, cap):
    for level, bonus in ((cap - 1, cap - 1), (cap + 1, cap)):
        play = against(faces=[3] * dice)
        play.put(play.get(2).with_health(damage=100))
        assert cast(play, spell, 2, level=level).health.damage == 100 - 3 * dice - bonus


@pytest.mark.parametrize(("alignment", "damage", "slowed"), [("LG", 20, True), ("N", 10, False), ("CE", 0, False)])
def test_chaos_hammer_goes_by_alignment(alignment, damage, slowed):
    target = cast(against(faces=[4] * 5 + [FAILS], alignment=alignment), "Chaos hammer", 2, level=12)
    assert (target.health.damage, "Slow" in rounds_of(target)) == (damage, slowed)


@pytest.mark.parametrize(
    ("hit_dice", "effects"),
    [
        (16, set()),
        (15, {"Dazed"}),
        (14, {"Dazed", "Weakened"}),
        (11, {"Dazed", "Weakened"}),
        (10, {"Dazed", "Weakened", "Paralyzed"}),
        (6, {"Dazed", "Weakened", "Paralyzed"}),
    ],
)
def test_blasphemy_goes_by_hit_dice(hit_dice, effects):
    target = cast(against(level=hit_dice), "Blasphemy", 2, level=15)
    assert set(rounds_of(target)) == effects and not target.dead


@pytest.mark.parametrize(
    ("spell", "hit_dice", "faces", "dies"),
    [
        ("Dictum", 5, [], True),
        ("Cloudkill", 3, [SAVES], True),
        ("Cloudkill", 4, [SAVES], False),
        ("Cloudkill", 6, [FAILS], True),
        ("Cloudkill", 7, [1, FAILS], False),
        ("Circle of death", 8, [1] * 15 + [FAILS], True),
        ("Circle of death", 9, [1] * 15 + [FAILS], False),
        ("Death knell", 1, [], False),
    ],
)
def test_who_dies(spell, hit_dice, faces, dies):
    assert cast(against(faces=faces, level=hit_dice), spell, 2, level=15).dead == dies


@pytest.mark.parametrize(
    ("spell", "hit_dice", "faces", "rounds"),
    [
        ("Color spray", 2, [FAILS, 1, 4, 3], {"Unconscious": 5, "Blinded": 8, "Stunned": 9}),
        ("Color spray", 4, [FAILS, 3], {"Blinded": 3, "Stunned": 4}),
        ("Color spray", 5, [FAILS], {"Stunned": 1}),
        ("Daze", 4, [FAILS], {"Dazed": 1}),
        ("Daze", 5, [FAILS], {}),
        ("Daze monster", 6, [FAILS], {"Dazed": 1}),
        ("Daze monster", 7, [FAILS], {}),
        ("Deep slumber", 10, [FAILS], {"Deep slumber": 100}),
        ("Deep slumber", 11, [FAILS], {}),
        ("Eyebite", 10, [FAILS], {"Sickened": 1_000}),
        ("Eyebite", 9, [FAILS, 2], {"Sickened": 1_000, "Panicked": 2, "Shaken": 1_000}),
    ],
)
def test_conditions_by_hit_dice(spell, hit_dice, faces, rounds):
    assert rounds_of(cast(against(faces=faces, level=hit_dice), spell, 2)) == rounds


def test_cloudkill_takes_half_the_constitution_from_the_mighty_who_save():
    assert abilities.score(cast(against(faces=[4, SAVES]), "Cloudkill", 2), Stat.CON) == 8


def test_disintegrate_leaves_nobody_dying():
    assert cast(against(faces=[HITS, SAVES] + [2] * 5, max_hp=10), "Disintegrate", 2).dead


def test_death_knell_feeds_on_the_fallen():
    play = against(faces=[SAVES, HITS, FAILS, 6], max_hp=10)
    strike(play, "12", 2)
    assert cast(play, "Death knell", 2).dead
    assert (abilities.score(play.get(1), Stat.STR), play.get(1).health.temporary) == (12, 6)


def test_death_ward_stops_death_drain_and_negative_energy():
    play = against()
    cast(play, "Death ward", 2)
    for spell in ("Destruction", "Enervation", "Energy drain", "Chill touch"):
        cast(play, spell, 2, dc=40)
    target = strike(play, "10 negative", 2)
    assert not (target.dead or target.health.damage or target.health.losses)


def test_enervation_feeds_the_undead():
    assert cast(against("Wight", faces=[3]), "Enervation", 2).health.temporary == 15


def test_chill_metal_bites_from_the_second_round_to_the_sixth():
    play = against(faces=[20, 1, FAILS])
    turns.start(play, gm=1)
    cast(play, "Chill metal", 2, choice="A little metal")
    taken = []
    for _ in range(7):
        taken.append(play.get(2).health.damage)
        turns.next_turn(play)
        turns.next_turn(play)
    assert taken == [0, 1, 3, 5, 7, 8, 8]


def test_tentacles_hold_first_and_crush_after():
    play = against(faces=[10, 10, 10, 10, 3])
    assert [cast(play, "Black tentacles", 2).health.damage for _ in range(2)] == [0, 7]


def test_curses_of_different_kinds_add_up():
    play = against(faces=[HITS, FAILS] * 2)
    for choice in ("Strength", "Wisdom"):
        cast(play, "Bestow curse", 2, choice=choice)
    assert [abilities.score(play.get(2), each) for each in (Stat.STR, Stat.WIS)] == [4, 4]


def test_filth_fever_strikes_at_once():
    target = cast(against(faces=[HITS, FAILS, 2, 3]), "Contagion", 2, choice="Filth fever")
    assert [abilities.score(target, each) for each in (Stat.DEX, Stat.CON)] == [8, 7]


def test_growth_does_not_add_up():
    play = against()
    for spell in ("Enlarge person", "Mass enlarge person"):
        cast(play, spell, 2)
    assert sum(each.size_steps for each in play.get(2).effects) == 1


@pytest.mark.parametrize(
    ("spell", "choice", "dcs"),
    [("Binding", "Chaining", {20}), ("Binding", "Metamorphosis", {16}), ("Dictum", None, {24})],
)
def test_saves_at_another_dc(spell, choice, dcs):
    action = spell_actions.action(spells.exact(spell), 15, 20, choice=choice)
    assert {each.dc for each in every_step(action.steps) if isinstance(each, SavingThrow)} == dcs


@pytest.mark.parametrize(
    ("spell", "choice", "level", "count"),
    [
        ("Creeping doom", None, 19, 9),
        ("Creeping doom", None, 22, 10),
        ("Animate objects", "Large", 11, 2),
        ("Animate plants", "Huge", 13, 2),
        ("Create undead", "Mummy", 15, 1),
    ],
)
def test_how_many_come(spell, choice, level, count):
    play = playing(full_sheet())
    cast(play, spell, level=level, choice=choice)
    assert len(play.table.characters) == 1 + count


def test_banishment_sends_the_summoned_away():
    play = playing(full_sheet(), faces=[FAILS])
    cast(play, "Changestaff")
    treant = play.table.characters[-1]
    cast(play, "Banishment", treant.id)
    assert "Summoned" not in rounds_of(play.get(treant.id))


def test_a_grown_wolf_makes_up_in_hide_what_it_loses_in_size_and_dexterity():
    play = against("Wolf", faces=[FAILS])
    wolf = cast(play, "Animal growth", 2)
    assert (abilities.score(wolf, Stat.STR), play.system.stat(wolf, Stat.AC).value) == (13 + 8, 14 - 1 - 1 + 2)


@pytest.mark.parametrize(
    ("spell", "level", "faces", "lost", "hours"),
    [
        ("Enervation", 14, [HITS, 3], 3, 14),
        ("Enervation", 16, [HITS, 2], 2, 15),
        ("Energy drain", 17, [HITS, 1, 3], 4, 24),
    ],
)
def test_its_own_negative_levels_go_in_time(spell, level, faces, lost, hours):
    play = against(faces=faces)
    strike(play, "1 negative level", 2)
    target = cast(play, spell, 2, level=level)
    assert (target.health.lost("negative levels"), rounds_of(target)) == (1 + lost, {spell: 600 * hours})
    assert runner.when_time_is_up(play, target, target.effects).health.lost("negative levels") == 1


@pytest.mark.parametrize(("face", "stays"), [(10, False), (11, True)])
def test_dismissal_adds_the_caster_level_and_takes_off_hit_dice(face, stays):
    """A treant has 7 HD and Will +7, so the DC is 15 + 10 - 7."""
    play = playing(full_sheet(), faces=[face])
    cast(play, "Changestaff")
    assert ("Summoned" in rounds_of(cast(play, "Dismissal", play.table.characters[-1].id))) == stays


@pytest.mark.parametrize(
    ("spell", "level", "mightiest"),
    [("Create undead", 14, "Ghast"), ("Create undead", 15, "Mummy"), ("Create greater undead", 19, "Spectre")],
)
def test_the_undead_that_a_level_allows(spell, level, mightiest):
    assert spell_actions.choices(spells.exact(spell), level)[-1] == mightiest


def test_break_enchantment_lifts_a_curse_and_leaves_a_boon():
    play = against(faces=[HITS, FAILS, 11])
    cast(play, "Bestow curse", 2, choice="Rolls")
    cast(play, "Bull's strength", 2)
    assert list(rounds_of(cast(play, "Break enchantment", 2))) == ["Bull's strength"]
