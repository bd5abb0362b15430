"""Making an attack, going on with what is left of one, and who may."""

from collections.abc import Sequence
from typing import Literal

from bot.core import names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.defenses import Immunity
from bot.model.effect import Flag
from bot.model.events.attack import Attacked, Result, Swung
from bot.model.events.base import who
from bot.model.events.injury import PassedOver
from bot.model.table import Table
from bot.model.volley import Volley
from bot.rules.action import Play, refuse_if_dead, refuse_if_waiting, refuse_unless_targetable
from bot.rules.attack import rolling, swings
from bot.rules.attack.assault import Assault, deliver
from bot.rules.attack.swings import Guard
from bot.rules.injury import damage, landing, protections, saves

NO_ROLL_HITS = 999  # As an AC that somebody gives: only a natural 20 meets it.


def attack(play: Play, targets: Sequence[Character], orders: Sequence[tuple[Character, Volley]]) -> None:
    """Each attacker in turn. Once the target falls, those still to come keep their swings."""
    refuse_unless_targetable(targets)
    for attacker, volley in orders:
        _refuse_unless_able(play, attacker, targets)
        rolling.refuse_if_too_many(volley.faces, () if volley.coup_de_grace else volley.swings)
        if volley.coup_de_grace:
            _refuse_unless_coup(play, targets[0], volley)
    if all(is_an_area(volley) for _, volley in orders):
        for attacker, volley in orders:
            _begin(play, attacker, volley)
            _fill_an_area(play, attacker, volley, [play.get(each.id) for each in targets])
    elif len(targets) > 1:
        raise Refusal("Only a breath weapon or the like takes several targets. Name one.")
    else:
        assault = Assault(play, targets[0])
        for attacker, volley in orders:
            assault.make(_begin(play, attacker, volley), volley)
        assault.end()
    for attacker, _ in orders:
        if play.system.pays_for_strain(attacker):
            damage.strain(play, play.get(attacker.id))


def able_among(play: Play, attackers: Sequence[Character]) -> list[Character]:
    """A band's fallen are left out, unless that leaves nobody to say why."""
    able = [each for each in attackers if not play.system.is_helpless(each) and not each.has_flag(Flag.NO_ACTIONS)]
    for idle in (each for each in attackers if able and each not in able and not each.dead):
        play.emit(PassedOver(who(idle), "unable"))
    return able or list(attackers)


def is_an_area(volley: Volley) -> bool:
    return len(volley.swings) == 1 and not volley.swings[0].strike.bonuses and not volley.coup_de_grace


def holders(table: Table, stamp: int, *, awaiting: bool) -> list[Character]:
    """Those whose swings a button names."""
    found = [
        each
        for each in table.characters
        if each.volley and each.volley.stamp == stamp and (each.volley.awaiting is not None) == awaiting
    ]
    if not found:
        raise Refusal("Those attacks have been made, or their moment has passed. /attack makes new ones.")
    return found


def aim_the_rest(play: Play, attackers: Sequence[Character], target: Character) -> None:
    refuse_unless_targetable([target])
    assault = Assault(play, target)
    for attacker in attackers:
        assert attacker.volley
        _refuse_unless_able(play, attacker, [target])
        play.emit(Attacked(who(attacker), attacker.volley.weapon, "resumed"))
        assault.make(attacker, replace(attacker.volley, flat_footed=False))
    assault.end()


def awaited(attackers: Sequence[Character]) -> int:
    assert attackers[0].volley and attackers[0].volley.awaiting is not None
    return attackers[0].volley.awaiting


def give_ac(play: Play, attackers: Sequence[Character], ac: int) -> None:
    """The rolls were made already, so they land whatever has become of the attacker since."""
    target = play.get(awaited(attackers))
    refuse_unless_targetable([target])
    assault = Assault(play, target, given_ac=ac)
    for attacker in attackers:
        assert attacker.volley
        play.emit(Attacked(who(attacker), attacker.volley.weapon, "resumed"))
        assault.make(attacker, replace(attacker.volley, awaiting=None))
    assault.end()


def _begin(play: Play, attacker: Character, volley: Volley) -> Character:
    manner: Literal["single", "full", "coup_de_grace"] = "full" if volley.full else "single"
    dropped = len(attacker.volley.swings) if attacker.volley else 0
    weapon = (
        volley.weapon
        if volley.full or len(volley.weapon) <= len(volley.swings[0].strike.name)
        else volley.swings[0].strike.name
    )
    play.emit(Attacked(who(attacker), weapon, "coup_de_grace" if volley.coup_de_grace else manner, dropped))
    saved = any(weapon.name == volley.weapon for weapon in attacker.weapons) and not is_an_area(volley)
    return play.put(replace(attacker, volley=None, last_weapon=volley.weapon if saved else attacker.last_weapon))


def _fill_an_area(play: Play, attacker: Character, volley: Volley, targets: Sequence[Character]) -> None:
    """A breath or a swarm: one roll of damage, and no attack roll."""
    strike = volley.swings[0].strike
    anyone = Guard(None, touch=False, denied=None, miss_chance=0, takes_criticals=False)
    expression = swings.damage(attacker, strike, volley, anyone, critical=False).expression
    hit = landing.roll_hit(play, expression, secret=attacker.npc) if expression else None
    if strike.riders:
        play.emit(Swung(who=who(attacker), strike=strike.name, result=Result.HIT, riders=strike.riders))
    if strike.save:
        damage.refuse_unless_all_can_save([each for each in targets if not each.dead], strike.save.stat)
    for target in play.passing_over_the_dead(targets):
        saves.run(play, deliver(play, attacker, target, strike, volley, hit, joins=False)[0])


def _refuse_unless_able(play: Play, attacker: Character, targets: Sequence[Character]) -> None:
    refuse_if_dead(attacker)
    refuse_if_waiting([attacker])
    if any(target.id == attacker.id for target in targets):
        raise Refusal(f"{attacker.name} would be attacking themselves. Name the attacker as character.")
    if not play.system.is_conscious(attacker):
        raise Refusal(f"{attacker.name} is {play.system.condition(attacker)} and cannot attack.")
    if holding := [each.name for each in attacker.effects if {Flag.NO_ACTIONS, Flag.HELPLESS} & {*each.flags}]:
        raise Refusal(f"{attacker.name} cannot attack under {names.listed(holding)}. /effect remove ends that.")
    if play.system.is_helpless(attacker):
        raise Refusal(f"{attacker.name} is helpless and cannot attack.")


def _refuse_unless_coup(play: Play, target: Character, volley: Volley) -> None:
    if volley.full:
        raise Refusal("A coup de grace is one blow. Leave out full.")
    if not play.system.is_helpless(target):
        raise Refusal(f"A coup de grace needs a helpless target, and {target.name} is not. Try /effect add Helpless.")
    if protections.is_immune(target, Immunity.CRITICAL_HITS):
        raise Refusal(f"{target.name} has no vitals to find, so there can be no coup de grace. Attack as usual.")
    if not volley.swings[0].strike.bonuses:
        raise Refusal(f"{volley.weapon} makes no attack roll, so it cannot deliver a coup de grace.")
