"""Conditions do what the SRD says of them."""

import pytest

from bot.core.refusal import NeedsGm, Refusal
from bot.core.value import replace
from bot.model.action import Moment
from bot.model.events import of_kind
from bot.model.events.attack import Targeted
from bot.model.events.powers import Noted
from bot.model.health import InjuryState, Rest
from bot.model.stats import Stat
from bot.model.use import Situation, User
from bot.rules.actions import able, building
from bot.rules.actions.perform import perform
from bot.rules.effects import triggers
from bot.rules.stats.figures import stat
from bot.srd import effects
from tests.support.tables import hero, playing, swing, use
from tests.unit.rules.test_building import built
from tests.unit.rules.test_tactics import FULL, dummy, give, how, in_a_fight, line, table


def held(character):
    return {each.name: each.rounds for each in character.effects}


@pytest.mark.parametrize(
    ("first", "second", "worst"),
    [
        ("Shaken", "Shaken", "Frightened"),
        ("Shaken", "Frightened", "Panicked"),
        ("Frightened", "Doom", "Panicked"),
        ("Doom", "Doom", "Doom"),
        ("Fatigued", "Fatigued", "Exhausted"),
        ("Exhausted", "Fatigued", "Exhausted"),
    ],
)
def test_fear_and_fatigue_escalate(first, second, worst):
    play = table(hero())
    give(play, 1, first)
    assert max(give(play, 1, second).effects, key=lambda each: each.rank).name == worst


def test_the_greater_fear_lasts_while_both_causes_do():
    play = table(hero())
    use(play, effects.action("Shaken", rounds=9))
    assert held(use(play, effects.action("Shaken", rounds=2))) == {"Shaken": 9, "Frightened": 2}


@pytest.mark.parametrize(
    ("condition", "action", "text", "cause"),
    [
        ("Slow", line("Club +0 (1)", FULL), "", "full round"),
        ("Panicked", line("Club +0 (1)"), "", "cannot attack"),
        ("Total defense", line("Club +0 (1)"), "", "cannot attack"),
        ("Prone", line("Longbow +0 (1)"), "", "cannot use Longbow"),
        ("Entangled", line("Club +0 (1)"), "charge", "cannot charge"),
        ("Rage", line("Club +0 (1)"), "expertise 1", "Combat Expertise"),
        ("Grappling", line("Longsword +0 (1)"), "", "light or natural"),
        ("Flat-footed", line("Club +0 (1)"), "opportunity", "Combat Reflexes"),
    ],
)
def test_what_a_condition_forbids_only_a_gm_overrules(condition, action, text, cause):
    play = table(hero(owner=7), dummy())
    give(play, 1, condition)
    with pytest.raises(Refusal, match=cause):
        swing(play, action, **how(text))
    with pytest.raises(NeedsGm):
        perform(play, building.attack_by(play.get(1), action, [2], User(7), Situation(**how(text, overruled=True))))
    assert swing(play, action, faces=(20, 1), **how(text, overruled=True)).health.damage > 0


def test_the_prone_can_still_shoot_a_crossbow():
    play = table(hero(), dummy())
    give(play, 1, "Prone")
    assert swing(play, line("Light crossbow +0 (1)"), faces=(15,)).health.damage == 1


@pytest.mark.parametrize("health", [{"nonlethal": 30}, {"damage": 30, "condition": InjuryState.DISABLED}])
def test_the_staggered_and_the_disabled_have_no_full_attack(health):
    play = table(hero().with_health(**health))
    assert "one standard action" in able.why_not(play.table, play.get(1), FULL)
    assert able.why_not(play.table, play.get(1), line("Club +0 (1)").kind) is None


def test_the_pinned_have_dexterity_0_and_the_paralysed_strength_0_too():
    play = table(hero(), replace(built(abilities="16 14 10 10 10 10"), id=2))
    give(play, 2, "Pinned")
    swing(play, line("Club +0 (1)")), swing(play, line("Longbow +0 (1)"))
    assert [each.ac for each in of_kind(Targeted, play.events)] == [10 - 5 - 4, 10 - 5]
    paralysed = give(play, 2, "Paralyzed")
    assert [play.system.stat(paralysed, each).value for each in (Stat.REF, Stat.GRAPPLE)] == [-5, 1 - 5]


@pytest.mark.parametrize(
    ("condition", "skill", "penalty"),
    [
        ("Blinded", Stat.SEARCH, -4),
        ("Blinded", Stat.CLIMB, -4),
        ("Dazzled", Stat.SPOT, -1),
        ("Fascinated", Stat.LISTEN, -4),
    ],
)
def test_skill_penalties(condition, skill, penalty):
    assert stat(give(table(built()), 1, condition), skill).value == penalty


@pytest.mark.parametrize(
    ("face", "told"), [(10, "confused them"), (11, "please"), (50, "Babbling"), (51, "Fleeing"), (71, "nearest")]
)
def test_the_confused_roll_each_turn(face, told):
    play = playing(hero(), faces=[face])
    confused = give(play, 1, "Confused")
    after = triggers.set_off(play, Moment.TURN, confused, confused)
    assert told in " ".join([*held(after), *(each.text for each in of_kind(Noted, play.events))])


def test_an_attack_provokes_the_confused_and_frees_the_fascinated():
    play = in_a_fight(table(hero(), dummy()))
    give(play, 2, "Confused"), give(play, 2, "Fascinated")
    missed = swing(play, line("Club +0 (1)"))
    assert list(held(triggers.set_off(play, Moment.TURN, missed, missed))) == ["Confused"]
    assert "whoever attacked" in of_kind(Noted, play.events)[0].text


@pytest.mark.parametrize(
    ("level", "name", "strength"), [(10, "Rage", 4), (11, "Greater rage", 6), (20, "Mighty rage", 8)]
)
def test_a_rage_is_as_great_as_the_barbarian(level, name, strength):
    [rage] = give(table(built(f"barbarian {level}")), 1, "Rage").effects
    assert (rage.name, rage.modifiers[0].amount, rage.tires) == (name, strength, level < 17)


@pytest.mark.parametrize(("name", "dodge"), [("Fighting defensively", 3), ("Total defense", 6)])
def test_five_ranks_of_tumble_improve_a_defence(name, dodge):
    assert stat(give(table(built("rogue 2", skills="Tumble 5")), 1, name), Stat.AC).value == 10 + dodge


@pytest.mark.parametrize(("length", "left"), [(Rest.MINUTES, 25), (Rest.NIGHT, 17), (Rest.DAY, 1)])
def test_nonlethal_damage_heals_a_point_an_hour_for_each_level(length, left):
    assert table().system.rest(hero().with_health(nonlethal=25), length).health.nonlethal == left


@pytest.mark.parametrize(("feat", "nonlethal"), [("Dodge", 2), ("Improved Unarmed Strike", 0)])
def test_an_unarmed_strike_is_nonlethal_without_the_feat(feat, nonlethal):
    hit = swing(table(built(feats=feat), dummy()), line("Unarmed strike +5 (2)"), faces=(15,))
    assert (hit.health.nonlethal, hit.health.damage) == (nonlethal, 2 - nonlethal)


def test_a_song_takes_the_level_of_the_partys_bard():
    inspired = give(table(built("bard 8"), hero(2, "Bo")), 2, "Inspire courage")
    assert {each.amount for each in inspired.effects[0].modifiers} == {2}
