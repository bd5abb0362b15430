"""What magic arms and armour do once the die has fallen: fortification, a critical hit's riders, and ammunition."""

from bot.core import kinds
from bot.core.value import replace
from bot.model.action import AttackRoll, Note
from bot.model.die import Die, Way
from bot.model.events.attack import AttackRolled, Result
from bot.model.events.base import who
from bot.model.events.powers import Noted
from bot.model.item_use import ItemUse
from bot.model.weapon import Attack
from bot.rules.actions import attack_figures
from bot.rules.actions.run import Run
from bot.rules.powers import weapon_properties
from bot.rules.stats import worn
from bot.rules.treasure import spending


def landed(
    run: Run,
    step: AttackRoll,
    made: AttackRolled,
    against: "attack_figures.TargetDefense",
    damage: "attack_figures.WeaponDamage",
) -> tuple[AttackRoll, AttackRolled, "attack_figures.WeaponDamage"]:
    """The hit as it turns out."""
    attack, critical = step.attack, made.result is Result.CRITICAL

    def ordinary(attack: Attack) -> "attack_figures.WeaponDamage":
        return attack_figures.damage(
            run.actor, replace(step, attack=attack), run.use.situation, against, critical=False
        )

    if "brilliant energy" in attack.abilities and not {"undead", "construct"}.isdisjoint(against.words):
        return replace(step, hit=(Note("brilliant energy cannot harm them"),)), made, damage
    sneak = any(term.label == kinds.SNEAK for term in damage.expression)
    if (critical or sneak) and against.takes_criticals and (chance := worn.outfit(run.target).fortification):
        held = chance == 100 or run.play.roll(100) <= chance
        run.play.emit(Noted(who(run.target), f"fortification {'makes this an ordinary hit' if held else 'fails'}"))
        if held:
            return step, replace(made, result=Result.HIT, confirmation=None), _without_sneak(ordinary(attack))
    magic = [each for each in weapon_properties.of(attack) if each.burst or each.critical]
    if magic and made.immune_to_criticals and made.die and (critical := _confirms(run, step, made, against)):
        damage, made = ordinary(weapon_properties.bursting(attack)), replace(made, unneeded_face=0)
    for each in magic if critical else ():
        if each.name != "vorpal" or (made.die and made.die.face == 20):
            step = replace(step, hit=step.hit + weapon_properties.steps_of(each.critical, each.name))
    return step, made, damage


def _without_sneak(damage: "attack_figures.WeaponDamage") -> "attack_figures.WeaponDamage":
    """The last term bears the qualities of the whole."""
    terms = [term for term in damage.expression if term.label != kinds.SNEAK]
    if terms:
        terms[-1] = replace(terms[-1], qualities=damage.expression[-1].qualities)
    return damage._replace(expression=tuple(terms))


def _confirms(run: Run, step: AttackRoll, made: AttackRolled, against: "attack_figures.TargetDefense") -> bool:
    """What a critical hit sets off still reaches those whose damage it does not multiply."""
    assert made.die
    way = Way.ENTERED if made.unneeded_face else Way.ROLLED
    die: Die = step.confirmation or replace(made.die, face=made.unneeded_face or run.play.roll(20), way=way)
    confirmed = attack_figures.hits(die, against.ac.value if against.ac else run.use.situation.ac or 0)
    said = "confirms, and sets off the weapon's magic" if confirmed else "does not confirm"
    run.play.emit(Noted(who(run.actor), f"a {die.face} on the die {said}"))
    return confirmed


def spend_ammunition(run: Run, attack: Attack) -> None:
    """A shot that was kept for later may find the quiver empty."""
    stacks = [each for each in run.actor.items if each.item == attack.ammunition] if attack.ammunition else []
    if stacks:
        run.play.put(spending.spent(run.play, run.actor, ItemUse(max(stacks, key=lambda each: each.equipped))))
