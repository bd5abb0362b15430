"""Healing that is drawn from a day's pool: lay on hands, and wholeness of body."""

import re

from bot.core import names
from bot.core.dice import Hit
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import Action, AttackRoll, Damage, Heal, Reach, Special, Steps
from bot.model.character import Character
from bot.model.cost import DailyUse
from bot.model.stats import Stat
from bot.model.use import Use
from bot.model.weapon import Attack
from bot.rules.actions import harm, paying
from bot.rules.actions.option import Group, Option
from bot.rules.actions.run import Run
from bot.rules.damage import protections
from bot.rules.play import Play
from bot.rules.powers import making
from bot.rules.powers.monsters import innate
from bot.rules.stats import daily_uses

LAY_ON_HANDS = "Lay on hands"
_ROUND_AMOUNTS = (1, 5, 10, 20, 50)


def option(actor: Character, name: str) -> Option:
    """The choice is the amount. With none, it is as much as is needed."""
    most = _points_a_day(actor, name)
    left = paying.uses_left(actor, DailyUse(name, most or 0))

    def build(choice: str | None) -> Action:
        asked = amount(choice, name, left) if choice else 0
        if name == LAY_ON_HANDS:
            step = Special("mend", asked, name, (Damage(Hit((("positive", asked or left),))),))
            return making.single_target(name, AttackRoll(Attack(name=name, touch=True), (step,), unstated=True))
        step = Special("mend", asked, name, (Heal((Hit((("", asked or left),)),)),))
        return replace(making.single_target(name, step), reach=Reach.SELF)

    made = making.option(name, Group.FEATURE, build, lambda: [str(n) for n in _ROUND_AMOUNTS if n < left] + [str(left)])
    made = made._replace(detail=f"{left} hp left")
    if not most:
        weak = f"{name} needs a Charisma of 12 or more."
        return making.barred(made, making.score_needed(actor, Stat.CHA, name) if most is None else weak)
    return making.barred(made, None if left else f"{actor.name} has no use of {name} left until they rest.")


def amount(choice: str, name: str, left: int) -> int:
    if names.key(choice) == "all":
        return left
    found = re.fullmatch(r"([1-9][0-9]{0,4}) ?(?:hp|points?|rounds?)?", names.key(choice))
    if found is None:
        raise Refusal(f"The choice for {name} is how much of it to use, like 5.")
    if int(found[1]) > left:
        raise Refusal(f"Only {left} of {name} is left until they rest.")
    return int(found[1])


def refuse_if_idle(play: Play, use: Use, step: Special, target: Character) -> None:
    """Nothing is spent on the unhurt. For another's NPC they must give the amount, as its wounds are secret."""
    if harm.may_harm(step, target):
        return
    if step.word == LAY_ON_HANDS and protections.healing_energy(target) is None:
        raise Refusal(f"{step.word} does nothing for {target.name}.")
    if target.npc and play.settings.hide_npc_stats and not use.user.speaks_for(target.owner):
        if not step.figure:
            raise Refusal(f"Give the amount as choice: how much {target.name} needs is not yours to know.")
    elif not _needed(target):
        raise Refusal(f"{target.name} is unhurt, so nothing was spent.")


def mend(run: Run, step: Special) -> Steps:
    """It is paid for only now, since a touch that misses the undead spends none."""
    play, target = run.play, run.target
    cost = DailyUse(step.word, _points_a_day(run.actor, step.word) or 0)
    left = paying.uses_left(run.actor, cost)
    points = step.figure or max(1, left if harm.may_harm(step, target) else min(left, _needed(target)))
    paying.pay(play, replace(run.use, action=Action(step.word, (), costs=(replace(cost, amount=points),))))
    if run.use.actor == target.id:
        run.target = replace(target, magic=run.actor.magic)
    if harm.may_harm(step, target):
        return (Damage(Hit((("positive", points),)), ignore_dr=True),)
    return (Heal((Hit((("", points),)),)),)


def _points_a_day(actor: Character, name: str) -> int | None:
    """None where it turns on a Charisma that is unknown."""
    by_nature = (int(each.does) for each in innate.of(actor, "heals") if each.name == name)
    return next(by_nature, None) or daily_uses.of(actor).get(name)


def _needed(target: Character) -> int:
    return max(target.health.damage, target.health.nonlethal)
