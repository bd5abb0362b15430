"""The second reader of an action's steps: every way that each can go, with its chance."""

from collections import defaultdict
from functools import cache
from itertools import product
from typing import NamedTuple, assert_never

from bot.analysis.odds import hits
from bot.analysis.odds.budget import Budget
from bot.analysis.odds.comparison import Variant
from bot.analysis.odds.hits import Outcomes
from bot.analysis.odds.saves import chance_to_save
from bot.core.dice import Expression, Hit
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import (
    Action,
    ApplyEffect,
    AttackRoll,
    Check,
    Damage,
    Heal,
    If,
    Later,
    Note,
    OnActor,
    OneOf,
    Pending,
    RemoveEffect,
    Restore,
    SavingThrow,
    Special,
    SpellResistance,
    Step,
    Steps,
    Summon,
    Use,
    Waits,
)
from bot.model.character import Character
from bot.model.die import Die
from bot.model.effect_template import Flag
from bot.model.health import DueSave
from bot.model.settings import Settings
from bot.model.stats import SaveKind
from bot.model.weapon import Attack
from bot.rules.actions import attack_figures, saving_throw, sight, stances
from bot.rules.actions.attack_figures import TargetDefense
from bot.rules.damage import defenses, protections
from bot.rules.damage.defenses import DamageTaken
from bot.rules.effects import applying
from bot.rules.injury import systems
from bot.rules.stats.stacking import Breakdown

Ways = list[tuple[float, list[Outcomes]]]
_NOTHING: Ways = [(1.0, [])]


class Chance(NamedTuple):
    """Of one attack roll. A critical hit is a hit too."""

    strike: str
    hit: float
    critical: float
    against: TargetDefense
    confirmed: float = 0  # Whether or not the target is open to critical hits.


class Reader:
    """One use on one target. What a hit deals is the same under every variant, so it is worked out once."""

    def __init__(self, settings: Settings, use: Use, actor: Character | None, target: Character, work: Budget) -> None:
        self._settings, self._use, self._actor, self._target, self._work = settings, use, actor, target, work
        self._dealt_by = cache(self._outcomes)

    def ways(self, variant: Variant) -> Ways:
        """It leaves the chance of each attack roll in `chances`."""
        self._variant, self._system, self._attacker = variant, systems.system_for(variant.settings), self._actor
        self.chances: list[Chance] = []
        self._images = {sight.images(self._actor, self._target) if self._actor else 0: 1.0}
        return self._of_all(self._use.action.steps)

    def _of_all(self, steps: Steps) -> Ways:
        ways = _NOTHING
        for step in steps:
            ways = [(ours * theirs, first + then) for (ours, first), (theirs, then) in product(ways, self._of(step))]
        return ways

    def _of(self, step: Step) -> Ways:
        match step:
            case Action():
                return _NOTHING if protections.immunity_to(self._target, step) else self._of_all(step.steps)
            case AttackRoll():
                return [(1.0, [self._attack_roll(step)])]
            case SavingThrow():
                saved = chance_to_save(self._system, self._variant.character, self._due(step, self._use.action))
                branches = ((saved, step.after(succeeded=True)), (1 - saved, step.after(succeeded=False)))
                return [(p * share, each) for p, steps in branches if p for share, each in self._of_all(steps)]
            case Damage():
                return [(1.0, [self._dealt_by(step, self._system.is_helpless(self._variant.character))])]
            case (
                Heal()
                | Restore()
                | ApplyEffect()
                | RemoveEffect()
                | Later()
                | OnActor()
                | Summon()
                | Special()
                | Note()
                | SpellResistance()
                | If()
                | OneOf()
                | Check()
            ):
                return _NOTHING  # None of them changes how the target stands as the action ends.
            case _:
                assert_never(step)

    def _attack_roll(self, step: AttackRoll) -> Outcomes:
        attacker, attack, situation = self._attacker, step.attack, self._use.situation
        assert attacker
        against = attack_figures.defense(
            self._system, attacker, self._variant.character, attack, situation, unready=False
        )
        if attack.bonuses and against.ac is None:
            raise Refusal(
                f"{self._target.name}'s {'touch ' * against.touch}AC is unknown. Set ac with /character edit."
            )
        # The attacker is as they stand under this table's rule, whichever the target is put under.
        bonus = (
            attack_figures.bonus(systems.system_for(self._settings), attacker, step, situation, against)
            if attack.bonuses
            else None
        )
        self.chances.append(chance := self._past_images(chance_of(attack, bonus, against), bonus))
        spent = applying.spent_by(attacker, bonus.changes) if bonus else []
        kept = (each for each in attacker.effects if each not in spent and Flag.ENDS_ON_ATTACK not in each.flags)
        self._attacker = stances.after_a_swing(replace(attacker, effects=tuple(kept)))

        found: Outcomes = defaultdict(float, {(DamageTaken(), None): 1 - chance.hit})
        rider, turned = self._first_save(step.hit, self._use.action), against.fortification / 100
        for (critical, landing), (fortified, part) in product(
            ((False, chance.hit - chance.confirmed), (True, chance.confirmed)), ((False, 1 - turned), (True, turned))
        ):
            if not (share := landing * part):
                continue
            dice = attack_figures.damage(
                attacker, step, situation, against, critical=critical, fortified=fortified
            ).expression
            for odds, landed in self._of(attack_figures.as_a_step(attack, situation, dice)) if dice else _NOTHING:
                for (dealt, _), each in (landed[0] if landed else {(DamageTaken(), None): 1.0}).items():
                    found[dealt, rider if attack_figures.wounds(attack, dealt) else None] += share * odds * each
        return {outcome: each for outcome, each in found.items() if each > 0}

    def _past_images(self, chance: Chance, bonus: Breakdown | None) -> Chance:
        """Each swing has its own exact chance, by how many images those before it may have left."""
        if bonus is None or set(self._images) == {0}:
            return chance
        ac = attack_figures.image_ac(self._target)
        pops = sum(attack_figures.hits(Die(face, bonus.value), ac) for face in range(1, 21)) / 20
        real = sum(share / (count + 1) for count, share in self._images.items())
        after: dict[int, float] = defaultdict(float)
        for count, share in self._images.items():
            popped = share * pops * count / (count + 1)
            after[count] += share - popped
            after[max(0, count - 1)] += popped
        self._images = after
        return chance._replace(
            hit=chance.hit * real, critical=chance.critical * real, confirmed=chance.confirmed * real
        )

    def _first_save(self, steps: Steps, action: Action) -> DueSave | None:
        """It joins the target's due saves, as it does in play."""
        for step in steps:
            if isinstance(step, SavingThrow) and step.kind is not SaveKind.FOR_HALF:
                return self._due(step, action)
            if isinstance(step, Action) and not protections.immunity_to(self._target, step):
                return self._first_save(step.steps, step)
        return None

    def _due(self, step: SavingThrow, action: Action) -> DueSave:
        return saving_throw.due(step, Pending(Use(replace(action, steps=(step,))), Waits.SAVE, 0))

    def _outcomes(self, step: Damage, helpless: bool) -> Outcomes:
        if defenses.is_ignored(self._target, step):
            return {(DamageTaken(), None): 1.0}
        rolls = {step.amount: 1.0} if isinstance(step.amount, Hit) else self._distribution(step.amount, step)
        return hits.outcomes(self._settings, self._target, rolls, step, self._work, helpless=helpless)

    def _distribution(self, amount: Expression, step: Damage) -> dict[Hit, float]:
        [amount] = hits.within_cap([amount])
        rolls = hits.distribution(amount, hits.kinds_alike(amount, self._target, step))
        return {replace(hit, rolled=True): chance for hit, chance in rolls.items()} if self._actor else rolls


def chance_of(attack: Attack, bonus: Breakdown | None, against: TargetDefense) -> Chance:
    if bonus is None or against.ac is None:
        return Chance(attack.name, 1, 0, against)
    total, ac = bonus.value, against.ac.value
    landing = [die for die in (Die(face, total) for face in range(1, 21)) if attack_figures.hits(die, ac)]
    threats, seen = sum(attack_figures.threatens(die, attack) for die in landing), 1 - against.miss.share
    confirmed = seen * threats / 20 * len(landing) / 20
    critical = confirmed * against.takes_criticals * (1 - against.fortification / 100)
    return Chance(attack.name, seen * len(landing) / 20, critical, against, confirmed)
