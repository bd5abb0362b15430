"""Any tactics under any conditions: a refusal before any die, or a table that can be stored and told."""

from random import Random

import pytest

from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import ActionKind
from bot.model.use import Situation, Tactic
from bot.rules import validate
from bot.rules.actions import building, tactics
from bot.rules.actions.perform import perform
from bot.rules.stats import weapon_lines
from bot.srd import conditions
from bot.store import documents
from bot.views import outcome
from bot.views.visibility import Scene
from tests.support.tables import A_GM, playing
from tests.unit.rules.test_building import built
from tests.unit.rules.test_tactics import STRONG, dummy, give, in_a_fight

FEATS = "Power Attack, Great Cleave, Combat Expertise, Rapid Shot, Dodge"
CLASSES = ("monk 11", "paladin 6", "rogue 9", "barbarian 12")


@pytest.mark.parametrize("seed", range(30))
def test_what_is_offered_is_accepted_and_nothing_else_is(seed):
    choose = Random(seed)
    attacker = built(choose.choice(CLASSES), STRONG, feats=FEATS, gear="longsword, dagger, longbow, quarterstaff")
    play = in_a_fight(playing(attacker, replace(dummy(), max_hp=choose.choice((5, 500))), seed=seed))
    for each in (1, 2):
        give(play, each, choose.choice(conditions.rows())["name"])
    attacker, kind = play.get(1), choose.choice((ActionKind.ATTACK, ActionKind.FULL_ATTACK))
    action = building.attack(choose.choice(weapon_lines.of(attacker)), kind)
    offered = tactics.offered(play.table, attacker, action)
    for tactic in Tactic:
        trial = playing(seed=seed)
        trial.table = trial.began = play.table
        try:
            perform(
                trial,
                building.attack_by(attacker, action, [2], A_GM, Situation(tactics=(tactic,), power=offered.power)),
            )
        except Refusal:
            assert tactic not in offered.tactics and not trial.used_dice
        else:
            assert tactic in offered.tactics
            validate.verify(documents.read(documents.encoded(trial.table).encode()).table)
            events = documents.events_in(documents.of_events(trial.events))
            assert outcome.announce(Scene(trial.table), events, trial.stamp, 1).embeds
