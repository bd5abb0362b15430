"""The quick reader, for blows that bring only damage and poison: every way that each can go, with its chance.

What each hit deals does not depend on those before it, so long runs of them stay cheap. `tracing` takes all the rest.
"""

from collections import defaultdict
from functools import cache
from itertools import product

from bot.analysis.odds import hits
from bot.analysis.odds.budget import Budget
from bot.analysis.odds.comparison import Variant
from bot.analysis.odds.hits import Outcomes
from bot.analysis.odds.saves import chance_to_save
from bot.analysis.odds.to_hit import Chance, chance_of, refuse_without_an_ac
from bot.core import kinds
from bot.core.dice import Hit
from bot.core.value import replace
from bot.model.action import Action, AttackRoll, Damage, Later, Moment, SavingThrow, Step, Steps
from bot.model.character import Character
from bot.model.defenses import Immunity
from bot.model.die import Die
from bot.model.effect_template import Flag
from bot.model.events.attack import AttackRolled, Result
from bot.model.events.base import who
from bot.model.health import DueSave
from bot.model.settings import Settings
from bot.model.stats import SaveKind
from bot.model.use import Pending, Use, Waits
from bot.rules.actions import attack_figures, deflecting, saving_throw, stances
from bot.rules.actions.run import kinds_in
from bot.rules.combat import openings
from bot.rules.damage import defenses, protections
from bot.rules.damage.defenses import DamageTaken
from bot.rules.effects import applying, triggers
from bot.rules.injury import systems
from bot.rules.powers.items import weapon_properties
from bot.rules.powers.monsters import innate
from bot.rules.stats import creature

Blows = list[tuple[float, list[Outcomes]]]
_NOTHING: Blows = [(1.0, [])]
GONE_AT_A_BLOW = frozenset((Flag.ENDS_ON_DAMAGE, Flag.ENDS_IF_ATTACKED))


def _is_a_plain_poison(step: Step) -> bool:
    """One save now, against nothing but damage."""
    if not (isinstance(step, Action) and Immunity.POISON in step.descriptors and step.steps):
        return False
    save, *rest = step.steps
    return (
        isinstance(save, SavingThrow)
        and save.kind is SaveKind.NEGATES
        and all(isinstance(each, Later) for each in (*rest, *save.success))
        and all(isinstance(each, Damage | Later) for each in save.fail)
    )


def without_riders(action: Action) -> Action:
    """But for a plain poison."""

    def bare(step: Step) -> Step:
        if not isinstance(step, AttackRoll):
            return step
        return replace(step, hit=tuple(filter(_is_a_plain_poison, step.hit))[:1], critical=())

    return replace(action, steps=tuple(map(bare, action.steps)))


def is_plain(action: Action, actor: Character | None, target: Character) -> bool:
    """Whether `Reader` can tell all of it."""

    def plain(step: Step) -> bool:
        match step:
            case Damage():
                return not (step.each_loss or step.feeds) and kinds_in(step.amount).isdisjoint(kinds.LIFE_ENERGY)
            case SavingThrow():
                return (
                    step.kind is SaveKind.FOR_HALF
                    and bool(step.dc)
                    and not step.living_only
                    and all(map(plain, step.inner))
                )
            case AttackRoll():
                best = AttackRolled(who=who(target), strike="", result=Result.CRITICAL, die=Die(20, 0))
                parts = (*step.attack.extra, *filter(None, [step.attack.damage]))
                riders = weapon_properties.following(step, best, creature.descriptors(target))
                return (
                    len(riders) < 2
                    and all(map(_is_a_plain_poison, riders))
                    and all(each.kind not in kinds.LOSSES for each in parts)
                )
        return False

    changeable = any(
        each.ward or each.triggers or not GONE_AT_A_BLOW.isdisjoint(each.flags) for each in target.effects
    ) or (actor and any(openings.spent_by(actor, target, each.attack) for each in action.attack_rolls))
    reacts = innate.of(target, "split", "struck") or protections.is_mist(target)
    deflects = any(each.attack.ranged for each in action.attack_rolls) and deflecting.is_able(target)
    riding = actor and any(triggers.at(Moment.HIT, actor))
    return not (action.is_a_power or changeable or reacts or deflects or riding) and all(map(plain, action.steps))


class Reader:
    """One use on one target. What a hit deals is the same under every variant, so it is worked out once."""

    def __init__(self, settings: Settings, use: Use, actor: Character | None, target: Character, work: Budget) -> None:
        self._settings, self._use, self._actor, self._target, self._work = settings, use, actor, target, work
        self._dealt_by = cache(self._outcomes)

    def ways(self, variant: Variant) -> Blows:
        """It leaves the chance of each attack roll in `chances`."""
        self._variant, self._system, self._attacker = variant, systems.system_for(variant.settings), self._actor
        self.chances: list[Chance] = []
        return self._of_all(self._use.action.steps)

    def _of_all(self, steps: Steps) -> Blows:
        ways = _NOTHING
        for step in steps:
            ways = [(ours * theirs, first + then) for (ours, first), (theirs, then) in product(ways, self._of(step))]
        return ways

    def _of(self, step: Step) -> Blows:
        match step:
            case AttackRoll():
                return [(1.0, [self._attack_roll(step)])]
            case SavingThrow():
                saved = chance_to_save(self._system, self._variant.character, self._due(step, self._use.action))
                branches = ((saved, step.after(succeeded=True)), (1 - saved, step.after(succeeded=False)))
                return [(p * share, each) for p, steps in branches if p for share, each in self._of_all(steps)]
            case Damage():
                return [(1.0, [self._dealt_by(step, self._system.is_helpless(self._variant.character))])]
        raise AssertionError(f"{step} is no plain blow")

    def _attack_roll(self, step: AttackRoll) -> Outcomes:
        attacker, attack, situation = self._attacker, step.attack, self._use.situation
        assert attacker
        against = attack_figures.defense(
            self._system, attacker, self._variant.character, attack, situation, unready=False
        )
        refuse_without_an_ac(self._target, attack, against)
        # The attacker is as they stand under this table's rule, whichever the target is put under.
        bonus = (
            attack_figures.bonus(systems.system_for(self._settings), attacker, step, situation, against)
            if attack.bonuses
            else None
        )
        self.chances.append(chance := chance_of(attack, bonus, against))
        spent = applying.spent_by(attacker, bonus.changes) if bonus else []
        kept = (each for each in attacker.effects if each not in spent and Flag.ENDS_ON_ATTACK not in each.flags)
        self._attacker = stances.after_a_swing(replace(attacker, effects=tuple(kept)))

        found: Outcomes = defaultdict(float, {(DamageTaken(), None): 1 - chance.hit})
        rider, turned = self._poison_save(step), against.fortification / 100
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

    def _poison_save(self, step: AttackRoll) -> DueSave | None:
        """It joins the target's due saves, as it does in play."""
        for poison in filter(_is_a_plain_poison, step.hit):
            [save, *_] = poison.inner
            assert isinstance(poison, Action) and isinstance(save, SavingThrow)
            if not protections.immunity_to(self._target, poison):
                return self._due(save, poison)
        return None

    def _due(self, step: SavingThrow, action: Action) -> DueSave:
        return saving_throw.due(step, Pending(Use(replace(action, steps=(step,))), Waits.SAVE, 0))

    def _outcomes(self, step: Damage, helpless: bool) -> Outcomes:
        if defenses.is_ignored(self._target, step):
            return {(DamageTaken(), None): 1.0}
        rolls = hits.of_amount(step.amount, step, self._target)
        if self._actor and not isinstance(step.amount, Hit):
            rolls = {replace(hit, rolled=True): chance for hit, chance in rolls.items()}
        return hits.outcomes(self._settings, self._target, rolls, step, self._work, helpless=helpless)
