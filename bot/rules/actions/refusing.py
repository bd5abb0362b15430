"""What stops a use before any die is rolled, so that trying again is never a way to choose the result."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from bot.core import kinds, names
from bot.core.numbers import plural
from bot.core.refusal import NeedsGm, Refusal
from bot.model.action import (
    Action,
    ActionKind,
    ApplyEffect,
    AttackRoll,
    Check,
    Damage,
    If,
    OnActor,
    Reach,
    RemoveEffect,
    SavingThrow,
    Special,
    SpellResistance,
    Step,
    Steps,
    every_step,
)
from bot.model.character import Character
from bot.model.defenses import Immunity
from bot.model.stats import ABILITIES, SAVES, SaveKind, Stat
from bot.model.use import Use
from bot.rules.actions import able, aiming, attack_roll, facts, harm, special
from bot.rules.actions.run import kinds_in
from bot.rules.damage import ability_damage, protections
from bot.rules.play import Play, refuse_if_dead, refuse_if_waiting, refuse_unless_targetable
from bot.rules.powers.monsters import innate
from bot.rules.stats import figures


def unless_possible(play: Play, use: Use, targets: Sequence[Character]) -> None:
    if use.action.reach is Reach.DEAD:
        if living := [each.name for each in targets if not each.dead]:
            raise Refusal(f"{use.action.name} is for the dead, and {names.listed(living)} still lives.")
    elif targets:
        refuse_unless_targetable(targets)
    # Rolls that waited for an AC were made already, so they land whatever has become of the attacker since.
    if use.action.is_an_attack and use.situation.ac is None:
        _unless_they_can_attack(play, use, targets)
    elif use.action.is_a_power and not use.resumed:
        _unless_they_can_use_it(play, use, targets)
    if _may_need_a_figure(use.action.steps):
        _unless_their_sheets_will_do(play, use, targets)


@lru_cache(maxsize=64)
def _may_need_a_figure(steps: Steps) -> bool:
    """Plain damage needs nothing of its target's sheet."""
    others = (each for each in every_step(steps) if not isinstance(each, SpellResistance))
    return not all(isinstance(each, Damage) and kinds_in(each.amount).isdisjoint(kinds.LOSSES) for each in others)


def _unless_their_sheets_will_do(play: Play, use: Use, targets: Sequence[Character]) -> None:
    lacking: dict[Stat, list[str]] = {}
    for target in (each for each in targets if not each.dead):
        share = aiming.share(play.table, use, target).action
        for step in _reaching(share, target):
            if isinstance(step, AttackRoll) and (share.is_a_power or use.actor is None) and step not in share.steps:
                option = "ac, touch AC included," if step.attack.touch else "ac"
                _unless_known(target, option, known=figures.is_known(target, Stat.AC, touch=step.attack.touch))
            if isinstance(step, SavingThrow) and share.is_a_power and not target.npc:
                continue  # Their player is asked for a bonus that the sheet lacks.
            if isinstance(step, SavingThrow) and step.kind is SaveKind.FOR_HALF:
                asked = step.dc and target.id not in use.situation.saved and harm.may_harm(step, target)
                if asked and not figures.is_known(target, step.stat):
                    lacking.setdefault(step.stat, []).append(target.name)
            else:
                _unless_the_sheet_has_it(use, step, target)
    for save, who in lacking.items():
        raise Refusal(
            f"The {SAVES[save]} save of {names.listed(who)} is unknown. Set {save} with /character edit, "
            "or use /damage with no save, and name those who made it in half."
        )


def _reaching(step: Step, target: Character) -> Iterator[Step]:
    if not (isinstance(step, Action) and protections.immunity_to(target, step)):
        yield step
        if isinstance(step, OnActor) or (isinstance(step, SavingThrow) and step.living_only and target.unliving):
            return
        settled = isinstance(step, If) and not any(fact.had for each in step.alternatives for fact in each)
        for each in (
            (step.then if facts.holds(step, target) else step.otherwise)
            if isinstance(step, If) and settled
            else step.inner
        ):
            yield from _reaching(each, target)


def _unless_the_sheet_has_it(use: Use, step: Step, target: Character) -> None:
    """An attack goes ahead without a score, and its card says what was not applied."""
    match step:
        case SavingThrow():
            figures.require(target, step.stat)
        case If() if use.action.is_a_power and (option := facts.unknown(step, target)):
            _unless_known(target, option, known=False)
        case Check() if step.against:
            if not any(figures.is_known(target, each) for each in step.against):
                figures.require(target, step.against[0])
        case Check() if step.stated is None:
            figures.require(target, step.stat)
        case AttackRoll() if step.attack.save:
            figures.require(target, step.attack.save.stat)
        case Damage() if not use.action.is_an_attack:
            ability_damage.refuse_if_unknown(target, kinds_in(step.amount))
        case Special(rule="half con") if not use.action.is_an_attack:
            ability_damage.refuse_if_unknown(target, [Stat.CON])
        case ApplyEffect():
            for each in step.effect.modifiers:
                unknown = each.stat in ABILITIES and each.stat not in dict(target.abilities)
                if unknown and (each.amount % 2 or step.rolled_amount):
                    ability = each.stat.capitalize()
                    raise Refusal(
                        f"{'A rolled' if step.rolled_amount else 'An odd'} change to {ability} needs "
                        f"{target.name}'s score. Set abilities with /character edit, like {ability} 14."
                    )


def _unless_overruled(use: Use, reason: str | None) -> None:
    if reason and not use.situation.overruled:
        raise Refusal(reason + " A GM may set overrule." * use.action.is_an_attack)
    if reason and not (use.user.is_gm or use.resumed):
        raise NeedsGm(f"{reason} Only a GM can overrule that.")


def _unless_known(target: Character, option: str, *, known: bool) -> None:
    if not known:
        raise Refusal(f"That depends on a figure that {target.name}'s sheet lacks. Set {option} with /character edit.")


def _unless_they_can_use_it(play: Play, use: Use, targets: Sequence[Character]) -> None:
    assert use.actor is not None
    actor, action = play.get(use.actor), use.action
    if action.kind is not ActionKind.THROES:
        refuse_if_dead(actor)
    refuse_if_waiting([actor])
    _unless_overruled(use, able.why_not(play.table, actor, action.kind))
    for target in targets if action.allowance else ():
        figure = action.allowance.of.lower() if action.allowance else ""
        _unless_known(target, facts.FIGURES[figure], known=facts.figure(figure, target) is not None)
    # Judged without the targets, whose spell resistance may be secret.
    if use.situation.faces and not _calls_for_their_d20(action):
        raise Refusal(f"{action.name} calls for no d20 of {actor.name}'s. Leave out d20: targets answer with /save.")


def _calls_for_their_d20(action: Action) -> bool:
    """A save is the user's own only in what they do to themselves."""
    rolls = AttackRoll | SpellResistance | Check | RemoveEffect
    return any(each.sides == 20 for each in action.hurdles) or any(
        action.reach is Reach.SELF
        if isinstance(each, SavingThrow)
        else isinstance(each, rolls) or special.takes_a_d20(each)
        for each in every_step(action.steps)
    )


def _unless_they_can_attack(play: Play, use: Use, targets: Sequence[Character]) -> None:
    assert use.actor is not None
    attacker, action, faces = play.get(use.actor), use.action, use.situation.faces
    coup = action.kind is ActionKind.COUP_DE_GRACE
    refuse_if_dead(attacker)
    refuse_if_waiting([attacker])
    if attacker.id in use.targets:
        raise Refusal(f"{attacker.name} would be attacking themselves. Name the attacker as character.")
    hindered = None if use.resumed else able.why_not_so(play.table, attacker, action, use.situation)
    # What is left of a full attack is no new full round, and nor is the one blow that is a zombie's whole routine.
    lone = action.kind is ActionKind.FULL_ATTACK and len(action.steps) == 1 and innate.of(attacker, "single")
    kind = ActionKind.ATTACK if use.resumed or lone else action.kind
    _unless_overruled(use, able.why_not(play.table, attacker, kind) or hindered)
    # Judged without the target, whose AC may be secret.
    if not use.resumed and (unused := faces[0 if coup else attack_roll.most_faces_used(faces, action.steps) :]):
        rolled = 0 if coup else sum(bool(step.attack.bonuses) for step in action.attack_rolls)
        raise Refusal(
            f"That leaves {names.listed(map(str, unused))} unused: this is {plural(rolled, 'attack roll')}, "
            "and only a threat has a confirmation. For a full attack, set full."
        )
    if coup:
        _unless_at_their_mercy(play, action, targets[0])
    if action.attack_rolls and len(targets) > 1:
        raise Refusal("Only a breath weapon or the like takes several targets. Name one.")


def _unless_at_their_mercy(play: Play, action: Action, target: Character) -> None:
    if not play.system.is_helpless(target):
        raise Refusal(f"A coup de grace needs a helpless target, and {target.name} is not. Try /effect add Helpless.")
    if protections.is_immune(target, Immunity.CRITICAL_HITS):
        raise Refusal(f"{target.name} has no vitals to find, so there can be no coup de grace. Attack as usual.")
    if not action.attack_rolls[0].attack.bonuses:
        raise Refusal(f"{action.name} makes no attack roll, so it cannot deliver a coup de grace.")
