"""Trip, grapple and the other manoeuvres, as options. `contests` and `wrestling` carry them out."""

from collections.abc import Iterator

from bot.core import names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import Action, ApplyEffect, AttackRoll, Fact, If, Special
from bot.model.character import Character
from bot.model.effect_template import EffectTemplate, Flag
from bot.model.skills import Skill
from bot.model.stats import Bonus, Stat
from bot.model.table import Table
from bot.model.weapon import Attack
from bot.rules.actions import checks
from bot.rules.actions.option import Group, Option, of_a_line
from bot.rules.combat import grappling, openings
from bot.rules.lines.context import Context
from bot.rules.powers import making
from bot.rules.powers.manoeuvres import held_weapons
from bot.rules.powers.monsters import innate, swallowing
from bot.rules.stats import feats

_GROUP = Group.MANOEUVRE
_PROVOKES = "It provokes an attack of opportunity first"
_SPOILT = f"{_PROVOKES}, and fails if that deals damage."
_AIDS = {"attack": Stat.ATTACK, "ac": Stat.AC, "defense": Stat.AC, "defence": Stat.AC}
_AID = 2


def options(table: Table, actor: Character) -> Iterator[Option]:
    partners = tuple(grappling.grappled_with(actor))
    pinned = grappling.effects_named(actor, grappling.PINNED)
    held = bool(pinned or grappling.effects_named(actor, grappling.GRAPPLING))
    sole = partners if len(partners) == 1 else ()
    in_a_pin = f"{actor.name} is pinned, and must Escape first." if pinned else None
    in_a_hold = f"{actor.name} is in a grapple, and must Escape first." if held else None
    if not held and actor.has_flag(Flag.GRAPPLING):  # As the swallowed are.
        in_a_hold = f"{actor.name} is held fast, and must get free first."

    def attack(made: Option, why_not: str | None) -> Option:
        return making.barred_if_unable_to_attack(making.barred(made, why_not), table, actor)

    def plain(name: str, step: Special) -> Option:
        return making.option(name, _GROUP, lambda _: making.single_target(name, step))

    def melee_weapons() -> list[str]:
        return [each.name for each in held_weapons.at_hand(actor) if not each.ranged]

    def tripping_weapons() -> list[str]:
        return [each.name for each in held_weapons.at_hand(actor) if held_weapons.can_trip(each)]

    yield attack(making.option("Trip", _GROUP, lambda choice: _trip(actor, choice), tripping_weapons), in_a_hold)
    grapple = making.option("Grapple", _GROUP, lambda choice: _grapple(actor, choice), lambda: ("nonlethal", "lethal"))
    yield attack(grapple._replace(usual_targets=sole), in_a_pin)
    free = None if held else f"{actor.name} is not in a grapple."
    stuck = bool(partners) and not pinned and len(grappling.attached_to(table, actor)) == len(partners)
    yield attack(plain("Pin", Special("pin"))._replace(usual_targets=sole, urgent=stuck), in_a_pin or free)
    by_a_pin = f"It takes a pin to get off what is attached to {actor.name}. Use Pin, or attack it." if stuck else None
    inside = swallowing.captors(actor)
    escape = plain("Escape", Special("escape"))._replace(urgent=True, usual_targets=(*inside, *partners)[:1])
    yield making.barred(escape, None if inside else by_a_pin or free)
    yield attack(making.option("Disarm", _GROUP, lambda choice: _disarm(actor, choice), melee_weapons), in_a_pin)
    rush = making.option("Bull rush", _GROUP, lambda choice: _bull_rush(actor, choice), lambda: ("standing", "charge"))
    yield attack(rush, in_a_hold)
    yield attack(plain("Feint", Special("feint")), in_a_pin)
    aid = making.option("Aid another", _GROUP, lambda choice: _aid(actor, choice), lambda: ("attack", "AC"))
    yield making.barred(aid, in_a_pin)
    yield of_a_line("self; Total defense", Context("Total defense"), _GROUP)
    yield making.barred(_stand_up(), in_a_pin if actor.has_flag(Flag.PRONE) else f"{actor.name} is not prone.")
    dying = tuple(each.id for each in table.in_view if each.dying and each.with_the_party == actor.with_the_party)
    first_aid = plain("First aid", Special("first aid"))
    first_aid = first_aid._replace(urgent=bool(dying), usual_targets=dying if len(dying) == 1 else ())
    yield making.barred(first_aid, None if any(each.dying for each in table.in_view) else "Nobody is dying.")


def _stand_up() -> Option:
    made = of_a_line("self; ends prone", Context("Stand up"), _GROUP)._replace(urgent=True)
    said = ("It is a move action, and provokes attacks of opportunity.",)
    return making.altered(made, lambda action: replace(action, effortless=True, remarks=said))


def _touch(name: str, then: Special) -> AttackRoll:
    return AttackRoll(Attack(name=name, touch=True), (then,), unstated=True)


def _trip(actor: Character, choice: str | None) -> Action:
    """With the weapon in their hand, if it is one that trips."""
    weapon = held_weapons.in_melee(actor, choice) if choice else next(iter(held_weapons.at_hand(actor)), None)
    if weapon and held_weapons.can_trip(weapon):
        hook = Attack(name=weapon.name, bonuses=weapon.bonuses[:1], touch=True)
        hook = replace(hook, ranged=weapon.ranged, finesse=weapon.finesse, enhancement=weapon.enhancement)
        return making.single_target("Trip", AttackRoll(hook, (Special("trip", word=weapon.name),)))
    if choice and weapon and not held_weapons.is_unarmed(weapon):
        raise Refusal(f"{weapon.name} is not a weapon that trips. Leave out choice to trip unarmed.")
    provokes = [f"{_PROVOKES}."] * (not feats.has_feat(actor, "Improved Trip"))
    return making.single_target("Trip", _touch("Trip", Special("trip")), remarks=provokes)


def _grapple(actor: Character, choice: str | None) -> Action:
    """Someone who is in a grapple already needs no grabbing."""
    how = names.find(choice, ("lethal", "nonlethal"), str, "choice", "It is lethal or nonlethal.") if choice else ""
    hold = Special("hold", word=how)
    grab = If(((Fact("grappling"),),), (hold,), (_touch("Grab", hold),))
    safe = feats.has_feat(actor, "Improved Grapple") or grappling.effects_named(actor, grappling.GRAPPLING)
    return making.single_target("Grapple", grab, remarks=[_SPOILT] * (not safe))


def _disarm(actor: Character, choice: str | None) -> Action:
    step = Special("disarm", word=held_weapons.in_melee(actor, choice).name if choice else "")
    return making.single_target("Disarm", step, remarks=[_SPOILT] * (not feats.has_feat(actor, "Improved Disarm")))


def _bull_rush(actor: Character, choice: str | None) -> Action:
    how = names.find(choice or "standing", ("standing", "charge"), str, "choice", "It is standing or charge.")
    provokes = [f"{_PROVOKES}."] * (not (feats.has_feat(actor, "Improved Bull Rush") or innate.of(actor, "pushes")))
    return making.single_target("Bull rush", Special("bull rush", word=how), remarks=provokes)


def _aid(actor: Character, choice: str | None) -> Action:
    """With an attack, unless the choice is AC or a check. Several friends' help adds up."""
    fighting = _AIDS.get(names.key(choice or "attack"))
    what = Skill(fighting) if fighting else checks.named(choice or "")
    effect = EffectTemplate(
        name=making.effect_name("Aided", actor),
        modifiers=(Bonus(what.stat, _AID, only=what.speciality),),
        flags=() if fighting is Stat.AC else (Flag.ONE_ROLL,),
        descriptors=(openings.GUARDED,) * (fighting is Stat.AC),
        only="against the foe that was distracted" * bool(fighting),
        rounds=1,
    )
    return making.single_target("Aid another", Special("aid", steps=(ApplyEffect(effect),)))
