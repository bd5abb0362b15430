"""One attacker's swings at one target, in order. Once the target falls, the rest are kept for another."""

from collections.abc import Callable

from bot.core import limits
from bot.core.armory import properties
from bot.core.value import replace
from bot.model.action import ActionKind, AttackRoll, Steps
from bot.model.character import Character
from bot.model.events import of_kind
from bot.model.events.attack import AttackRolled, CleaveOffered, SwingsLeft
from bot.model.events.base import who
from bot.model.events.injury import Saved
from bot.model.settings import Settings, System, Timing
from bot.model.use import Waits
from bot.rules.actions.attack_roll import CLEAVE, LANDED
from bot.rules.actions.run import Run
from bot.rules.injury import saves
from bot.rules.injury.systems import InjurySystem
from bot.rules.stats import feats

_MIGHTY = "Mighty cleaving"


def swing_by_swing(
    run: Run, swing: Callable[[Run, Steps], None], last: Saved | None = None
) -> tuple[bool, Saved | None]:
    """Returns whether the target has fallen, and the last save that they made."""
    play, before, left = run.play, run.target, run.use.action.steps
    system, each_hit = play.system, checks_each_hit(play.settings)
    while left:
        run.later = left[1:]
        swing(run, left[:1])
        if each_hit:
            run.target, last = saves.made_so_far(play, run.target, last=last)
        left, attacker = run.later, run.actor
        if is_felled(system, before, run.target) or attacker.waiting or not system.is_conscious(attacker):
            break
    stopped = is_felled(system, before, run.target)
    run.target, last = saves.made_so_far(play, run.target, last=last)
    felled = is_felled(system, before, run.target)
    keep_for_another(run, _with_a_cleave(run, left) if felled else left)
    return stopped or felled, last


def keep_for_another(run: Run, left: Steps) -> None:
    if left and any(isinstance(each, AttackRoll) for each in left) and not run.actor.dead:
        run.play.put(replace(run.actor, pending=(*run.actor.pending, run.pending(left, Waits.TARGET))))
        run.play.emit(SwingsLeft(who(run.actor), len(left), len(run.faces)))


def is_felled(system: InjurySystem, before: Character, after: Character) -> bool:
    """Where a full attack stops."""
    return after.dead or after.health.faces_death or (system.is_conscious(before) and not system.is_conscious(after))


def checks_each_hit(settings: Settings) -> bool:
    return settings.system is System.TRAUMA and settings.timing is Timing.ATTACK


def _with_a_cleave(run: Run, left: Steps) -> Steps:
    """What is left of an attack, after the swing that dropped the target again, if the attacker can cleave."""
    play, action = run.play, run.use.action
    made = [each for each in action.steps[: len(action.steps) - len(left)] if isinstance(each, AttackRoll)]
    if not (made and action.is_an_attack):
        return left
    attacker, results = run.actor, of_kind(AttackRolled, play.events)[-len(made) :]
    hits = [step for step, told in zip(made, results, strict=False) if told.result in LANDED]
    entry, fight = play.table.initiative_of(attacker), play.table.fight
    used = any(each.granted_by in (CLEAVE, _MIGHTY) for each in made) or bool(
        entry and fight and entry.cleaved_round == fight.round
    )
    may = feats.has_feat(attacker, "Great Cleave") or (feats.has_feat(attacker, CLEAVE) and not used)
    granted = {each.granted_by for each in made}
    mighty = bool(hits) and properties.says(hits[-1].attack.name, "cleaving")
    once_more = mighty and not may and CLEAVE in granted and _MIGHTY not in granted
    may = may or once_more
    stood = play.system.is_conscious(run.began) and play.system.is_conscious(attacker)
    if not (may and stood and hits and hits[-1].attack.bonuses) or hits[-1].attack.ranged or len(left) >= limits.SWINGS:
        return left
    if action.kind is ActionKind.COUP_DE_GRACE:
        run.use = replace(run.use, action=replace(action, kind=ActionKind.ATTACK))
    play.emit(CleaveOffered(who(attacker)))
    added = tuple(each for each in hits[-1].added if not each.source.startswith("Smite"))
    return (
        replace(hits[-1], added=added, granted_by=_MIGHTY if once_more else CLEAVE, die=None, confirmation=None),
        *left,
    )
