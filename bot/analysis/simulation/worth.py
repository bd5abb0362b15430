"""A rough measure of what an action does to one foe, where 1 takes them out of the fight. It only ranks choices."""

from statistics import fmean

from bot.analysis.odds.plain_blows import GONE_AT_A_BLOW
from bot.analysis.odds.to_hit import chance_of
from bot.core import dice, kinds
from bot.core.dice import Hit
from bot.model.action import (
    Action,
    ApplyEffect,
    AttackRoll,
    Check,
    Damage,
    Heal,
    If,
    OneOf,
    SavingThrow,
    Special,
    SpellResistance,
    Step,
    Steps,
)
from bot.model.character import Character
from bot.model.effect_template import Flag
from bot.model.settings import Settings
from bot.model.use import Situation
from bot.rules.actions import attack_figures, facts, harm, rolling
from bot.rules.damage import defenses, protections
from bot.rules.injury import systems
from bot.rules.stats import figures

_HP_A_LEVEL = 6  # For those with no max_hp.
_A_SCORE = 12
_ROUNDS_IN_A_FIGHT = 4
_OUT = frozenset((Flag.HELPLESS, Flag.UNCONSCIOUS))
_IDLE = frozenset((Flag.NO_ACTIONS, Flag.NO_ATTACKS))
_BY_RULE = {"death": 1, "half con": 0.4, "turn": 0.3}


class Worth:
    def __init__(self, settings: Settings, actor: Character, foe: Character) -> None:
        self._settings, self._system, self._actor, self._foe = settings, systems.system_for(settings), actor, foe

    def of(self, action: Action) -> float:
        """What is left of a full attack goes on to another foe, so each swing counts by itself."""
        return sum(map(self._one, action.steps)) if action.is_an_attack else self._one(action)

    def _all(self, steps: Steps) -> float:
        return min(1, sum(map(self._one, steps)))

    def _either(self, chance: float, then: Steps, otherwise: Steps = ()) -> float:
        chance = max(0, min(1, chance))
        return chance * self._all(then) + (1 - chance) * self._all(otherwise)

    def _one(self, step: Step) -> float:
        foe = self._foe
        match step:
            case Action():
                return 0 if protections.immunity_to(foe, step) else self._all(step.steps)
            case AttackRoll():
                return self._swing(step)
            case SpellResistance():
                resistance = rolling.resistance_to(step, foe, ())
                return 0 if resistance is None else self._either((21 + step.bonus - resistance) / 20, step.steps)
            case SavingThrow() if not (step.living_only and foe.unliving):
                saves = max(1, min(19, 21 + figures.stat(foe, step.stat).value - step.dc)) / 20 if step.dc else 0
                return self._either(saves, step.after(succeeded=True), step.after(succeeded=False))
            case Check():
                return self._either(0.5, step.success, step.fail)
            case If():
                return self._all(step.then if facts.holds(step, foe) else step.otherwise)
            case OneOf():
                return fmean(map(self._one, step.outcomes))
            case Damage() if harm.may_harm(step, foe) and not defenses.is_ignored(foe, step):
                return fmean(self._hit(each, step) for each in _typical_hits(step.amount))
            case Heal() if harm.may_harm(step, foe):
                return self._all(tuple(map(Damage, step.amounts)))
            case ApplyEffect():
                return _hindrance(step)
            case Special() if harm.may_harm(step, foe):
                return _BY_RULE.get(step.rule, 0)
        return 0

    def _swing(self, step: AttackRoll) -> float:
        actor, attack, situation = self._actor, step.attack, Situation()
        against = attack_figures.defense(self._system, actor, self._foe, attack, situation, unready=False)
        bonus = attack_figures.bonus(self._system, actor, step, situation, against) if attack.bonuses else None
        chance, expected = chance_of(attack, bonus, against), 0.0
        for critical, share in ((False, chance.hit - chance.critical), (True, chance.critical)):
            damage = attack_figures.damage(actor, step, situation, against, critical=critical).expression
            wound = (attack_figures.as_a_step(attack, situation, damage),) if damage else ()
            expected += share * self._all((*wound, *step.hit))
        return expected

    def _hit(self, hit: Hit, step: Damage) -> float:
        foe = self._foe
        dealt, level = defenses.dealt(self._settings, foe, hit, step), foe.levels.level
        lost = sum(amount / (level if kind == kinds.NEGATIVE_LEVELS else _A_SCORE) for kind, amount in dealt.losses)
        return min(1, (dealt.damage - dealt.healed) / (foe.max_hp or _HP_A_LEVEL * level) + lost)


def _hindrance(step: ApplyEffect) -> float:
    rounds = sum(dice.highest(step.rolled_rounds).values()) * step.rounds_each / 2 or step.effect.rounds
    lasting = min(1, (rounds or _ROUNDS_IN_A_FIGHT) / _ROUNDS_IN_A_FIGHT)
    flags = step.effect.flags
    if _OUT.intersection(flags):
        return lasting * 0.8
    # What ends at a blow is worth nothing, since the next one from a friend would undo it.
    return lasting * 0.4 if _IDLE.intersection(flags) and GONE_AT_A_BLOW.isdisjoint(flags) else 0


def _typical_hits(amount: dice.Expression | Hit) -> list[Hit]:
    """The average alone would miss that a high roll gets past DR."""
    if isinstance(amount, Hit):
        return [amount]
    low, high, qualities = dice.lowest(amount), dice.highest(amount), dice.qualities_in(amount)
    middle = {kind: (low[kind] + high[kind]) // 2 for kind in low}
    rolls = (low, middle, {kind: low[kind] + high[kind] - middle[kind] for kind in low}, high)
    return [Hit(tuple(parts.items()), rolled=True, qualities=qualities) for parts in rolls]
