"""Dealing damage and poison, whatever the injury system."""

from collections.abc import Sequence

from bot.core import names
from bot.core.dice import Expression, Hit
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.blow import Blow
from bot.model.character import CauseOfDeath, Character
from bot.model.defenses import Immunity
from bot.model.events.base import who
from bot.model.events.injury import PassedOver, Strained
from bot.model.health import Check, CheckKind, Condition
from bot.model.stats import SAVES, Stat
from bot.model.weapon import Poison, SaveForHalf
from bot.rules import modifiers
from bot.rules.action import Play, refuse_if_waiting, refuse_unless_targetable
from bot.rules.injury import abilities, checks, defenses, landing, poison, protections, saves
from bot.rules.injury.systems import Wound


def roll_hits(play: Play, expressions: Sequence[Expression]) -> tuple[Hit, ...]:
    return tuple(landing.roll_hit(play, expression) for expression in expressions)


def damage(play: Play, targets: Sequence[Character], blow: Blow, halved: Sequence[Character] = ()) -> None:
    """`halved` made their save away from the bot. With `blow.save` the others roll it, and without they failed it."""
    if strays := [each.name for each in halved if each not in targets]:
        raise Refusal(f"half names {names.listed(strays)}, but target does not. Add them to target too.")
    refuse_unless_targetable(targets)
    if halved and blow.save is None:
        blow = replace(blow, save=SaveForHalf(Stat.REF, 0))
    if blow.save and blow.save.dc:
        refuse_unless_all_can_save([each for each in targets if not each.dead and each not in halved], blow.save.stat)
    for target in play.passing_over_the_dead(targets):
        abilities.refuse_if_unknown(target, (kind for hit in blow.hits for kind, _ in hit.parts))
        saves.run(play, aimed(play, target, replace(blow, halved=True) if target in halved else blow))


def aimed(play: Play, target: Character, blow: Blow) -> Character:
    """The target with the blow landed, or with the save that it waits for."""
    if defenses.is_ignored(target, blow):
        play.emit(PassedOver(who(target), "immune"))
        return target
    if blow.save and blow.save.dc and not blow.halved:
        check = Check(CheckKind.FOR_HALF, blow.save.dc, stat=blow.save.stat, secret=blow.save.secret, blow=blow)
        return checks.queued(target, check)
    return landing.land(play, target, blow)


def land_unused(play: Play, holder: Character, stamp: int, target: Character) -> None:
    """Spend the hits that were left over when `holder` fell, on them or on someone else."""
    if holder.unused is None or holder.unused_stamp != stamp:
        raise Refusal("Those hits have been used, or their moment has passed. /damage deals new ones.")
    blow, save = holder.unused, holder.unused.save
    play.put(replace(holder, unused=None, unused_stamp=0))
    if target.id == holder.id:
        blow = replace(blow, save=replace(save, dc=0) if save else None)
    else:
        blow = replace(blow, halved=False, flat_footed=False, save=save if save and save.dc else None)
    damage(play, [play.get(target.id)], blow)


def administer(play: Play, targets: Sequence[Character], dose: Poison) -> None:
    refuse_unless_targetable(targets)
    for target in play.passing_over_the_dead(targets):
        if not protections.is_immune(target, Immunity.POISON):
            abilities.refuse_if_unknown(target, poison.kinds_in(dose))
        saves.run(play, poison.expose(play, target, dose))


def strain(play: Play, character: Character) -> None:
    refuse_if_waiting([character])
    if not play.system.pays_for_strain(character):
        condition = play.system.condition(character)
        state = "ferocious, and pays nothing" if condition is Condition.DISABLED else condition
        raise Refusal(f"Only the disabled pay for a strenuous action, and {character.name} is {state}.")
    play.emit(Strained(who(character)))
    source = "a strenuous action"
    strained = checks.against(character, play.system.take(character, Wound(lethal=1, strain=True)), source)
    saves.run(play, replace(strained, cause=CauseOfDeath(1, source)))


def refuse_unless_all_can_save(targets: Sequence[Character], stat: Stat) -> None:
    if lacking := [each.name for each in targets if modifiers.on_the_sheet(each, stat) is None]:
        raise Refusal(
            f"The {SAVES[stat]} save of {names.listed(lacking)} is unknown. Set {stat} with /character edit, "
            "or use /damage with no save, and name those who made it in half."
        )
