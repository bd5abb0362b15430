"""Exact odds of spells and riders, against figures worked out here and against play itself."""

from collections import Counter

import pytest

from bot.analysis.odds import outcomes
from bot.analysis.odds.comparison import compared
from bot.app.seeded_dice import SeededDice
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import ActionKind, Hurdle
from bot.model.defenses import Defenses, Trait
from bot.model.health import Health, InjuryState
from bot.model.settings import Settings, System, Timing
from bot.model.stats import ArmorClass
from bot.model.table import Table
from bot.model.use import Situation, Tactic, Use
from bot.parse.attacks import weapons
from bot.parse.dice import amounts
from bot.rules.actions import building
from bot.rules.actions.perform import perform
from bot.rules.magic import spell_actions
from bot.rules.play import Play
from bot.srd import spells
from tests.support.casting import cast, full_sheet
from tests.support.powers import made, monster
from tests.support.tables import A_GM, playing

CASTER = full_sheet(1, "Caster")
STANDARD, TRAUMA = Settings(system=System.STANDARD), Settings(system=System.TRAUMA)
RUNS = 300


@pytest.fixture(autouse=True)
def only_the_tables_own_variant(monkeypatch):
    monkeypatch.setattr(outcomes, "compared", lambda *asked: compared(*asked)[:1])


def victim(*under, choice=None, **sheet):
    play = playing(CASTER, full_sheet(2, "Victim", **sheet), seed=1)
    for name in under:
        cast(play, name, 2, by=2, choice=choice)
    return play.get(2)


def spell(name, level=10, dc=15, choice=None, **situation):
    return Use(
        spell_actions.action(spells.exact(name), level, dc, choice=choice), (2,), A_GM, 1, Situation(**situation)
    )


def odds(use, target, actor=CASTER, settings=STANDARD):
    return outcomes.of_use(settings, use, actor, target).results[0]


def full_attack(attacker, **situation):
    routine = building.attack(attacker.weapons[0], ActionKind.FULL_ATTACK)
    return building.attack_by(attacker, routine, (2,), A_GM, Situation(**situation))


def test_spell_failure_resistance_and_a_save_that_negates():
    use = spell("Hold person")
    use = replace(use, action=replace(use.action, hurdles=(Hurdle("Arcane spell failure", 21, sides=100),)))
    found = odds(use, victim(defenses=Defenses(spell_resistance=18)))
    # 80% cast; d20 + 10 meets 18 on 13 faces; +0 fails DC 15 on 14.
    assert list(found.brought.values()) == [pytest.approx(0.8 * 0.65 * 0.7)]


def test_a_death_effect_and_those_whom_it_cannot_touch():
    assert odds(spell("Finger of death"), victim()).at_once[InjuryState.DEAD] == pytest.approx(0.7)
    assert odds(spell("Finger of death"), victim("Death ward")).at_once == {InjuryState.HEALTHY: 1}
    assert not odds(spell("Hold person"), victim(creature_type="dragon")).brought


def test_a_spell_that_is_turned_does_nothing_to_its_target():
    assert odds(spell("Finger of death"), victim("Spell turning")).at_once == {InjuryState.HEALTHY: 1}


def test_sleep_reaches_only_so_many_hit_dice():
    assert not odds(spell("Sleep"), victim(level=5)).brought
    assert max(odds(spell("Sleep"), victim(level=4)).brought.values()) == pytest.approx(0.7)


def test_two_saves_in_a_row():
    assert odds(spell("Phantasmal killer"), victim()).at_once[InjuryState.DEAD] == pytest.approx(0.7 * 0.7)


def test_what_cannot_be_exact_is_said_to_be_so():
    with pytest.raises(Refusal, match="cannot give exact odds"):
        odds(full_attack(troll := monster("Troll", 1)), victim("Fire shield", choice="warm"), troll)
    with pytest.raises(Refusal, match="cannot give exact odds"):
        odds(spell("Dispel magic", choice="Targeted"), victim("Bless", "Shield", "Mage armor"))


def cases():
    rogue = made("wizard 7, rogue 5", "10 14 10 16 10 10")
    vorpal = replace(CASTER, weapons=weapons("+1 vorpal flaming burst scimitar +12/+7 (1d6+3/18-20)"))
    per_attack = replace(TRAUMA, timing=Timing.ATTACK)
    yield "ray", spell("Scorching ray", 7, flat_footed=True), rogue, victim(max_hp=33), Settings()
    warded = victim("Protection from energy", choice="fire", max_hp=4)
    [ward] = warded.effects
    warded = warded.with_effect(ward, replace(ward, ward=replace(ward.ward, points=20)))
    yield "ward", spell("Scorching ray", 7), CASTER, warded, STANDARD
    yield "fireball", spell("Fireball", 5), CASTER, victim(fort=9, health=Health(temporary=8)), TRAUMA
    blows = Use(building.damage(amounts("2d6; 2d6")), (2,))
    yield "temporary", blows, None, victim(fort=7, health=Health(temporary=8)), TRAUMA
    yield "prismatic", spell("Prismatic spray", 13), CASTER, victim(max_hp=30), Settings()
    yield "vorpal", full_attack(vorpal), vorpal, victim(max_hp=22, defenses=Defenses(fortification=25)), STANDARD
    turning = victim("Spell turning", max_hp=8)
    [ward] = turning.effects
    turning = turning.with_effect(ward, replace(ward, ward=replace(ward.ward, points=2)))
    yield "partly turned", spell("Flesh to stone", 13), CASTER, turning, STANDARD
    cast(guarded := playing(CASTER, full_sheet(2, "Victim", max_hp=9), seed=1), "Shield other", 2)
    yield "shared", spell("Fireball", 6), CASTER, guarded.get(2), STANDARD
    evasive = victim(fort=6, ref=5, defenses=Defenses(traits=(Trait.EVASION,)))
    yield "evasion", spell("Fireball", 7), CASTER, evasive, TRAUMA
    yield "missiles", spell("Magic missile", 9), CASTER, victim(max_hp=17), Settings()
    yield "resisted", spell("Scorching ray", 7), CASTER, victim(defenses=Defenses(spell_resistance=16)), TRAUMA
    thug = replace(made("rogue 8", feats="Power Attack"), weapons=weapons("Longsword +9/+4 (1d8+2/19-20)"))
    flanking = full_attack(thug, power=3, tactics=(Tactic.FLANKING,))
    yield "tactics", flanking, thug, victim(max_hp=24, ac=ArmorClass(17, 10, 17)), STANDARD
    for name, target, settings in (
        ("Troll", victim(max_hp=36), Settings()),
        ("Troll", victim(fort=14), TRAUMA),
        ("Troll", victim("Mirror image", max_hp=12), STANDARD),
        ("Constrictor Snake", victim(max_hp=11), STANDARD),
        ("Wraith", victim(max_hp=20), Settings()),
        ("Ghoul", victim(fort=3), per_attack),
        ("Wolf", victim(max_hp=7), STANDARD),
    ):
        yield name, full_attack(attacker := monster(name, 1)), attacker, target, settings


@pytest.mark.parametrize(
    ("name", "use", "actor", "target", "settings"),
    list(cases()),
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_the_odds_agree_with_play(name, use, actor, target, settings):
    found = odds(use, target, actor, settings)
    table, dice, seen = (
        Table(settings=settings, characters=(actor or CASTER, target), next_id=9),
        SeededDice(1),
        Counter(),
    )
    for _ in range(RUNS):
        perform(play := Play(table, dice, 1), use)
        after = play.get(2)
        seen[play.system.condition(after)] += 1
        gained = {e.name for e in after.effects if not e.pending} - {e.name for e in target.effects}
        seen.update(() if after.dead else gained | {kind for kind, _ in after.health.losses if "drain" in kind})
    assert sum(found.at_once.values()) == pytest.approx(1) and len(seen) > 1
    for what in {*seen, *found.at_once}:
        chance = (found.at_once | found.brought).get(what, 0)
        assert abs(seen[what] / RUNS - chance) <= 3.5 * (chance * abs(1 - chance) / RUNS) ** 0.5 + 1 / RUNS, what


def test_riders_with_too_many_outcomes_are_left_out_and_that_is_told(monkeypatch):
    monkeypatch.setattr(outcomes, "_TRACED_SHARE", 0.001)
    troll = monster("Troll", 1)
    assert outcomes.of_use(STANDARD, full_attack(troll), troll, victim()).riders_left_out


def test_disintegrate_may_double_its_forty_dice():
    # The ray hits on all but a 1, and +0 fails DC 15 on 14 faces. 5d6, even doubled, all but never makes 60.
    target = victim(max_hp=60, ac=ArmorClass(1, 1, 1))
    assert odds(spell("Disintegrate", 20), target).at_once[InjuryState.DEAD] == pytest.approx(0.95 * 0.7)
