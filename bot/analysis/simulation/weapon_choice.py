"""Which weapon each fighter uses."""

from collections.abc import Sequence
from statistics import fmean

from bot.analysis.odds.steps import chance_of
from bot.analysis.simulation.effort import Effort
from bot.core import dice
from bot.core.dice import Hit
from bot.core.value import replace
from bot.model.action import Action, AttackRoll, Damage, Situation
from bot.model.character import Character
from bot.model.settings import Settings
from bot.model.weapon import Attack
from bot.rules.actions import attack_figures
from bot.rules.actions.available import repertoire
from bot.rules.damage import defenses
from bot.rules.injury import systems
from bot.rules.stats import weapon_lines

_STEPS_TO_WEIGH_A_SWING = 4


def full_attacks(character: Character) -> list[Action]:
    """Each weapon's fullest. A breath cannot be used every round, so it is only for those with nothing else."""
    whole = {weapon.name for weapon in weapon_lines.of(character)}
    found = list({each.name: each for each in repertoire(character) if each.name in whole}.values())
    return [each for each in found if any(roll.attack.bonuses for roll in each.attack_rolls)] or found


def best(settings: Settings, attacker: Character, foes: Sequence[Character], effort: Effort) -> Action:
    """The full attack that should deal these foes the most damage, past their AC and defences."""
    actions = full_attacks(attacker)

    def promise(action: Action) -> float:
        effort.spend(_STEPS_TO_WEIGH_A_SWING * len(action.steps) * len(foes))
        return sum(_expected(settings, attacker, foe, roll.attack) for roll in action.attack_rolls for foe in foes)

    return max(actions, key=promise) if len(actions) > 1 else actions[0]


def _expected(settings: Settings, attacker: Character, foe: Character, attack: Attack) -> float:
    system, situation = systems.system_for(settings), Situation()
    against = attack_figures.defense(system, attacker, foe, attack, situation, unready=False)
    chance = chance_of(
        attack,
        attack_figures.bonus(system, attacker, AttackRoll(attack), situation, against) if attack.bonuses else None,
        against,
    )
    step = attack_figures.as_a_step(replace(attack, save=None), situation, ())
    assert isinstance(step, Damage)

    def worth(hit: Hit) -> int:
        dealt = defenses.dealt(settings, foe, hit, step)
        return dealt.damage - dealt.healed + sum(lost for _, lost in dealt.losses)

    expected = 0.0
    for critical, share in ((False, chance.hit - chance.critical), (True, chance.critical)):
        if expression := attack_figures.damage(
            attacker, AttackRoll(attack), situation, against, critical=critical
        ).expression:
            expected += share * fmean(map(worth, _typical_hits(expression)))
    return expected


def _typical_hits(expression: dice.Expression) -> list[Hit]:
    """The average alone would miss that a high roll gets past DR."""
    low, high, qualities = dice.lowest(expression), dice.highest(expression), dice.qualities_in(expression)
    middle = {kind: (low[kind] + high[kind]) // 2 for kind in low}
    rolls = (low, middle, {kind: low[kind] + high[kind] - middle[kind] for kind in low}, high)
    return [Hit(tuple(parts.items()), rolled=True, qualities=qualities) for parts in rolls]
