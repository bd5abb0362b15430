"""The effect step: putting an effect on its target, in place of any that it makes needless."""

from collections.abc import Sequence

from bot.core import limits, names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import Action, ApplyEffect, Note, Span, Steps
from bot.model.character import Character
from bot.model.defenses import Immunity, combined
from bot.model.die import Die
from bot.model.effect import Effect
from bot.model.effect_template import OF_THE_PIECE, Assumption, Flag
from bot.model.events.base import who
from bot.model.events.combat import EffectAdded, EffectEnded, Overlap
from bot.model.events.injury import Healed
from bot.model.skills import Skill
from bot.model.stats import Bonus, BonusType, Stat
from bot.model.table import Fight
from bot.model.use import User
from bot.rules.actions import harm
from bot.rules.actions.run import Run, rolled
from bot.rules.combat import dropping
from bot.rules.damage.ability_damage import rebalanced
from bot.rules.effects import class_levels, escalating, fitting, suppressing, weapon_kinds
from bot.rules.play import Play
from bot.rules.stats import abilities, skills, stacking, worn

_TUMBLE_RANKS = 5


def apply(run: Run, step: ApplyEffect) -> Steps:
    before, step = run.target, class_levels.fitted(run, step)
    effect, following = _put_on(run, step)
    if len(run.target.effects) < limits.EFFECTS and (worse := escalating.worse(before, effect, run.play.table.fight)):
        _put_on(run, replace(worse, span=Span.BY_LEVEL if run.use.secret else Span.FIXED))
    lets_go = run.target.has_flag(Flag.DROPS_WEAPONS) and not before.has_flag(Flag.DROPS_WEAPONS)
    return following + (dropping.all_in_hand(run.target) if lets_go and run.play.table.initiative_of(before) else ())


def with_tumbling(holder: Character, effect: Effect) -> Effect:
    """Five ranks of Tumble make a defence half as good again."""
    if effect.family != "defense" or skills.ranks(holder, Skill(Stat.TUMBLE)) < _TUMBLE_RANKS:
        return effect
    better = (replace(m, amount=m.amount * 3 // 2) if m.stat is Stat.AC else m for m in effect.modifiers)
    return replace(effect, modifiers=tuple(better))


def _put_on(run: Run, step: ApplyEffect) -> tuple[Effect, Steps]:
    play, before, user = run.play, run.target, run.use.user
    # An NPC's effect is secret if its own GM or player typed the figures, or if an NPC brought it.
    by_hand = user.speaks_for(before.owner) and (step.custom or step.level is not None) and run.use.actor is None
    secret = before.npc and (by_hand or run.use.secret)
    effect, assumed = fitting.to_its_target(run, step, secret=secret)
    fight, own = play.table.fight, [each for each in before.effects if not each.pending and may_end(user, before, each)]
    kept = tuple(each for each in before.effects if not (each in own and _covers(effect, each, fight)))
    outdone = any(_covers(each, effect, fight) for each in own if each.name == effect.name)
    if outdone and len(kept) == len(before.effects) and not (step.temporary_hp or step.triggers):
        if effect.sustained is None:  # A caster who is in their own Calm emotions needs no second effect for it.
            play.emit(EffectAdded(who(before), _as_told(effect), assumed=(Assumption.OUTDONE,)))
        return effect, ()
    if len(kept) >= limits.EFFECTS:
        if run.paused is None and not play.used_dice:
            raise Refusal(f"{before.name} is at the limit of {limits.EFFECTS} effects. Remove one first.")
        return effect, (Note(effect.name),)
    replaced = tuple(dict.fromkeys(each.name for each in before.effects if each not in kept))
    overlaps = tuple(Overlap(*each) for each in stacking.overlaps(effect, kept))
    overlaps += () if before.npc else _with_what_they_wear(before, step.effect.modifiers)
    play.emit(EffectAdded(who(before), _as_told(effect), replaced, overlaps, tuple(assumed), step.resembles))
    # Whoever adds an effect may end it, but a poisoner may not end what their poison brings on later.
    poisoned = run.paused is not None and Immunity.POISON in run.use.action.descriptors
    effect = replace(effect, stamp=run.stamp) if poisoned else replace(effect, by=user.id)
    effect = replace(effect, casting=run.stamp) if "spell" in effect.descriptors else effect
    after = suppressing.settled(play, replace(before, effects=(*kept, effect)))
    after = rebalanced(play, before, after, effect.name)
    if step.temporary_hp:
        amount, had = rolled(play, step.temporary_hp, secret=secret or run.use.secret).total, after.health.temporary
        if effect.hit_dice:  # Inspire greatness: each extra die brings their Constitution modifier.
            amount = max(effect.hit_dice, amount + effect.hit_dice * (abilities.modifier_of(after, Stat.CON) or 0))
        after = play.system.grant_temporary(after, amount, effect.name)
        play.emit(Healed(who(after), amount, after.health.temporary - had, temporary=True))
    run.target = after
    return effect, ()


def _with_what_they_wear(target: Character, modifiers: Sequence[Bonus]) -> tuple[Overlap, ...]:
    wearing = {BonusType.ARMOR: worn.armor_bonus(target), BonusType.SHIELD: worn.outfit(target).shield}
    rivals = (each for each in modifiers if each.amount > 0 and each.source != OF_THE_PIECE and wearing.get(each.type))
    return tuple(Overlap(each, f"their {each.type}") for each in rivals)


def _as_told(effect: Effect) -> Effect:
    """As an event keeps it: its triggers by name alone, and nothing that no card shows."""
    named = tuple(replace(each, action=Action(each.action.name, ())) for each in effect.triggers)
    return replace(effect, triggers=named, descriptors=(), caster=None)


def may_end(user: User, character: Character, effect: Effect) -> bool:
    """Its holder's player or a GM may. So may whoever put it there, unless losing its Constitution could kill."""
    theirs = effect.by is not None and effect.by == user.id and not harm.constitution_from(effect)
    return theirs or user.speaks_for(character.owner)


def rounds_left(effect: Effect, fight: Fight | None) -> int | None:
    """Counting the part of a round still to run as one."""
    if effect.rounds is None or fight is None:
        return effect.rounds
    reached = fight.position(effect.since_entry) <= fight.position(fight.acting)
    return min(effect.rounds, effect.since_round + effect.rounds - fight.round + (0 if reached else 1))


def spent_by(character: Character, changes: Sequence[Bonus]) -> list[Effect]:
    added = {each.source for each in changes}
    return [each for each in character.effects if Flag.ONE_ROLL in each.flags and each.name in added]


def after_a_roll(play: Play, character: Character, die: Die) -> Character:
    spent = spent_by(character, die.changes)
    for name in dict.fromkeys(each.name for each in spent):
        play.emit(EffectEnded(who(character), name, spent=True))
    return replace(character, effects=tuple(e for e in character.effects if e not in spent)) if spent else character


def with_weapon_chosen(character: Character, weapon: str) -> Character:
    """An effect that belongs to one weapon, and names none, goes to the first fit one that they use."""
    if not any(each.needs_a_weapon for each in character.effects):
        return character
    chosen = (
        replace(e, weapon=weapon) if weapon_kinds.is_unplaced(e) and weapon_kinds.fits(e, character, weapon) else e
        for e in character.effects
    )
    return replace(character, effects=tuple(chosen))


def _covers(one: Effect, other: Effect, fight: Fight | None) -> bool:
    """Whether `one` does all that `other` does, for at least as long. If neither covers the other, both stay."""
    alike = names.key(one.name) == names.key(other.name)
    if Flag.GRAPPLING in one.flags and one.caster != other.caster:
        return False
    if other.rounds is None and all(any(each.uses for each in effect.triggers) for effect in (one, other)):
        return False  # A second trap is another trap.
    if one.weapon != other.weapon or not (alike or one.source == other.source):
        return False
    if one.family and not (one.rank or alike):
        return True  # Forms with no degree, such as postures, replace each other.
    ours, theirs = rounds_left(one, fight), rounds_left(other, fight)
    if ours is not None and (theirs is None or ours < theirs):
        return False
    if not alike:
        return one.rank >= other.rank and harm.constitution_from(one) >= harm.constitution_from(other)
    if other.ward and not (one.ward and one.ward.points >= other.ward.points):
        return False
    if (other.triggers and not one.triggers) or not set(one.flags).issuperset(other.flags):
        return False
    amounts = {(each.stat, each.type, each.when): each.amount for each in one.modifiers}
    return combined(one.defenses) == combined(one.defenses, other.defenses) and all(
        amounts.get((each.stat, each.type, each.when), 0) / each.amount >= 1 for each in other.modifiers if each.amount
    )
