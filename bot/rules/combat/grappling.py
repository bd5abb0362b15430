"""Who holds whom. For each hold both have an effect Grappling, whose `caster` is the other."""

from bot.core import limits
from bot.core.value import replace
from bot.model.action import Action, ApplyEffect, Steps
from bot.model.character import Character
from bot.model.defenses import Immunity
from bot.model.effect import Effect
from bot.model.events.base import who
from bot.model.events.injury import Unaffected
from bot.model.table import Table
from bot.rules.actions.run import Run
from bot.rules.damage import protections
from bot.rules.effects import applying, removing
from bot.rules.lines import reading
from bot.rules.lines.context import Context
from bot.rules.play import Play

GRAPPLING, PINNED = "Grappling", "Pinned"
_MUTUAL = "mutual hold"  # As opposed to the same condition, put on by hand.
_GRIP = "grip"


def grappled_with(character: Character) -> list[int]:
    return [each.caster for each in character.effects if _MUTUAL in each.descriptors and each.caster is not None]


def effects_named(character: Character, name: str) -> list[Effect]:
    return [each for each in character.effects if each.name == name]


def is_attached(character: Character) -> bool:
    """As a stirge is, which only a pin gets off."""
    return any(_GRIP in each.descriptors for each in character.effects)


def attached_to(table: Table, character: Character) -> list[int]:
    return [each for each in grappled_with(character) if (other := table.character(each)) and is_attached(other)]


def grab(run: Run) -> Steps:
    actor = run.actor_if_any
    if actor is None or actor.id in (run.target.id, *grappled_with(run.target)):
        return ()
    if not slips_away(run) and max(len(actor.effects), len(run.target.effects)) < limits.EFFECTS:
        run.play.put(_holding(run, actor, run.target))
        run.target = _holding(run, run.target, actor)
    return ()


def slips_away(run: Run) -> bool:
    """Nobody can take hold of a target who has freedom of movement."""
    if free := protections.is_immune(run.target, Immunity.GRAPPLING):
        run.play.emit(Unaffected(who(run.target), run.use.action.name, Immunity.GRAPPLING))
    return free


def release(run: Run) -> Steps:
    if actor := run.actor_if_any:
        run.play.put(freed_from(run.play, actor, run.target.id))
        run.target = freed_from(run.play, run.target, actor.id)
    return ()


def freed_from(play: Play, character: Character, other: int) -> Character:
    """A pin goes with the hold, and so does what they had for holding on."""
    ending = [each for each in character.effects if each.caster == other and each.name in (GRAPPLING, PINNED)]
    ending += [each for each in character.effects if ending and _GRIP in each.descriptors]
    return removing.without(play, character, ending) if ending else character


def end_broken_holds(play: Play) -> None:
    """A hold ends when either falls or leaves, or has lost the effect."""
    for character in play.table.characters:
        for other_id in grappled_with(character) if character.effects else ():
            other = play.table.character(other_id)
            mutual = other is not None and character.id in grappled_with(other)
            if not (other and mutual and _is_still_there(play, character) and _is_still_there(play, other)):
                play.put(freed_from(play, play.get(character.id), other_id))


def _is_still_there(play: Play, character: Character) -> bool:
    left = play.began.initiative_of(character) is not None and play.table.initiative_of(character) is None
    return not (left or character.dead or character.away) and play.system.is_conscious(character)


def _holding(run: Run, one: Character, other: Character) -> Character:
    [step] = reading.action(f"{GRAPPLING} [counts as {_MUTUAL}] until the fight ends", Context(GRAPPLING)).steps
    assert isinstance(step, ApplyEffect)
    step = replace(step, level=None)
    # Their other holds are set aside, or this one would take their place.
    held = tuple(effects_named(one, GRAPPLING))
    alone = replace(one, effects=tuple(each for each in one.effects if each not in held))
    own = Run(run.play, replace(run.use, action=Action(GRAPPLING, ()), actor=other.id, secret=False), alone)
    applying.apply(own, step)
    return replace(own.target, effects=(*held, *own.target.effects))
