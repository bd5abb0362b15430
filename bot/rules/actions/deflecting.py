"""Deflect Arrows, and the shield that does the same. Each stops the first ranged hit of a round that it can."""

from bot.core import limits
from bot.core.armory import properties, table
from bot.core.value import replace
from bot.model.character import Character
from bot.model.effect import Effect
from bot.model.events.attack import AttackRolled, Result
from bot.model.health import DueSave
from bot.model.stats import SaveKind, Size, Stat
from bot.model.weapon import Attack
from bot.rules.actions.run import Run
from bot.rules.injury import due_saves
from bot.rules.play import is_flat_footed
from bot.rules.stats import classes, creature, feats, figures, slots, worn

_FEAT = "Deflect Arrows"
_TRIED = "Deflection used"  # The effect that keeps it to once a round.
_SHIELD_DC = 20
_BOULDERS = ("rock", "boulder")


def is_able(target: Character) -> bool:
    return _has_a_hand_for_it(target) or _has_the_shield(target)


def tried(run: Run, made: AttackRolled, attack: Attack, *, off_guard: bool) -> AttackRolled:
    """For a shot that has hit. The feat needs no roll, and the shield a Reflex save."""
    target = run.target
    if not is_able(target) or off_guard or not _can_be_deflected(attack, run.actor_if_any):
        return made
    # Uncanny dodge keeps Dexterity for the flat-footed, but not this.
    unready = is_flat_footed(run.play.table, target) or run.use.situation.flat_footed
    if unready or any(each.name == _TRIED for each in target.effects):
        return made
    if _has_a_hand_for_it(target):
        return replace(made, result=Result.DEFLECTED)
    die = run.play.die(run.play.total(target, Stat.REF))
    saved = due_saves.margin_of(DueSave(SaveKind.PLAIN, _SHIELD_DC + attack.enhancement), die) >= 0
    return replace(made, result=Result.DEFLECTED) if saved else replace(made, shield_failed=True)


def spend(run: Run, made: AttackRolled) -> None:
    if (made.result is Result.DEFLECTED or made.shield_failed) and len(run.target.effects) < limits.EFFECTS:
        used = run.play.timed(Effect(name=_TRIED, rounds=1, public=True))
        run.target = replace(run.target, effects=(*run.target.effects, used))


def _has_a_hand_for_it(target: Character) -> bool:
    """A duelist does it with a blade."""
    if not feats.has_feat(target, _FEAT):
        return False
    held = [each for each in target.items if each.equipped]
    return classes.has_feature(target, _FEAT) or len({hand for each in held for hand in slots.hands_for(each)}) < 2


def _has_the_shield(target: Character) -> bool:
    shield = worn.outfit(target).shield
    return bool(shield and properties.says(shield.name, "deflection") and figures.is_known(target, Stat.REF))


def _can_be_deflected(attack: Attack, attacker: Character | None) -> bool:
    """A spell's ray or missile cannot, nor can a boulder or any shot of a Huge creature's weapon."""
    arm = table.arm_named(attack.name)
    huge = attacker is not None and arm.held and creature.size_of(attacker).rank >= Size.HUGE.rank
    massive = huge or any(properties.says(attack.name, each) for each in _BOULDERS)
    return attack.damage is not None and not (attack.touch or massive)
