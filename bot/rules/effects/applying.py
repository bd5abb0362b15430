"""The effect step: from a template to what each target gets, with its rolls, its length and who may know them."""

from collections.abc import Sequence

from msgspec import structs

from bot.core import limits, names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import Action, ApplyEffect, Note, Span, Steps
from bot.model.character import Character
from bot.model.defenses import Immunity, combined
from bot.model.die import Die
from bot.model.effect import Effect
from bot.model.effect_template import OF_THE_PIECE, ROUNDS_IN, Assumption, Flag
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
from bot.rules.effects import escalating, sheet_level, suppressing, weapon_kinds
from bot.rules.play import Play
from bot.rules.stats import abilities, creature, skills, stacking, worn

_TIRELESS_FROM = 17
_TUMBLE_RANKS = 5
_ROUNDS_BESIDES_CONSTITUTION = 3


def apply(run: Run, step: ApplyEffect) -> Steps:
    before, step = run.target, sheet_level.fitted(run, step)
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
    # What a player does to someone else's NPC, they know already.
    by_hand = user.speaks_for(before.owner) and (step.custom or step.level is not None) and run.use.actor is None
    secret = before.npc and (by_hand or run.use.secret)
    effect, assumed = _fitted(run, step, secret=secret)
    fight, own = play.table.fight, [each for each in before.effects if not each.pending and may_end(user, before, each)]
    kept = tuple(each for each in before.effects if not (each in own and _covers(effect, each, fight)))
    outdone = any(_covers(each, effect, fight) for each in own if each.name == effect.name)
    if outdone and len(kept) == len(before.effects) and not (step.temporary_hp or step.triggers):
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
    # What a poison brings on is not the poisoner's to end.
    poisoned = run.paused is not None and Immunity.POISON in run.use.action.descriptors
    effect = replace(effect, stamp=run.stamp) if poisoned else replace(effect, by=user.id)
    effect = replace(effect, casting=run.stamp) if "spell" in effect.descriptors else effect
    after = suppressing.settled(play, replace(before, effects=(*kept, effect)))
    after = rebalanced(play, before, after, effect.name)
    if step.temporary_hp:
        amount, had = rolled(play, step.temporary_hp, secret=secret or run.use.secret).total, after.health.temporary
        if effect.hit_dice:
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
    """Of what it goes on to do, an event needs only the names."""
    named = tuple(replace(each, action=Action(each.action.name, ())) for each in effect.triggers)
    return replace(effect, triggers=named, descriptors=(), caster=None)


def may_end(user: User, character: Character, effect: Effect) -> bool:
    """Whoever put it there may, unless its end can kill."""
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


def _fitted(run: Run, step: ApplyEffect, *, secret: bool) -> tuple[Effect, list[Assumption]]:
    play, target, assumed = run.play, run.target, list(step.assumed)
    effect = play.timed(Effect(**structs.asdict(step.effect)))
    effect = replace(effect, public=not secret, secret_rounds=secret and step.span is Span.BY_LEVEL)
    effect = replace(effect, caster=run.use.actor, level=step.level or 0, triggers=step.triggers, secret=run.use.secret)
    effect = effect if run.use.targets else _with_its_first_use_unspent(effect, run.use.action.name)
    effect = replace(effect, modifiers=tuple(_on_what_they_wear(target, each) for each in effect.modifiers))
    effect = effect if step.custom else with_tumbling(target, effect)
    if Flag.SHARES_WOUNDS in effect.flags and run.use.actor in (None, target.id):
        flags = tuple(each for each in effect.flags if each is not Flag.SHARES_WOUNDS)
        effect = replace(effect, flags=flags, unapplied="half of their damage going to whoever cast it")
    if step.rolled_points and effect.ward:
        points = rolled(play, step.rolled_points, secret=run.use.secret).total
        effect = replace(effect, ward=replace(effect.ward, points=min(points, effect.ward.points or points)))
    if step.rolled_amount:
        times = rolled(play, step.rolled_amount, secret=secret or run.use.secret).total
        effect = replace(effect, modifiers=tuple(replace(m, amount=m.amount * times) for m in effect.modifiers))
    if step.rolled_rounds:
        rounds = rolled(play, step.rolled_rounds, secret=run.use.secret).total * step.rounds_each
        effect = replace(effect, rounds=max(1, min(rounds, limits.LONGEST_ROUNDS)))
        if effect.unit == 1 and step.rounds_each >= ROUNDS_IN["minute"]:
            effect = replace(effect, unit=step.rounds_each)  # A roll of hours is told in hours.
    if effect.tires and (step.level or target.levels.of("barbarian")) >= _TIRELESS_FROM:
        effect = replace(effect, aftermath=None)
    if (named := run.use.situation.weapon) and (effect.needs_a_weapon or run.use.actor is None):
        effect = replace(effect, weapon=weapon_kinds.named(effect, target, named))
    elif effect.needs_a_weapon:
        held = weapon_kinds.candidates(effect, target)
        effect = replace(effect, weapon=held[0]) if held else effect
        several = sum(not weapon_kinds.is_unarmed(each) for each in held) > 1
        assumed += [Assumption.USUAL_WEAPON] * several + [Assumption.ANY_WEAPON] * (not effect.weapon)
    if step.span is Span.TO_THEIR_TURN:
        entry = play.table.initiative_of(target)
        effect = replace(effect, since_round=entry.acted_round, since_entry=entry.id) if entry else effect
        effect = replace(effect, rounds=1)
    elif step.span is Span.BY_VICTIM and effect.rounds:
        victim = play.table.character(run.use.targets[0]) or target
        effect = replace(effect, rounds=min(effect.rounds * creature.hit_dice(victim), limits.LONGEST_ROUNDS))
        effect = replace(effect, secret=effect.secret or victim.npc)  # Its length would tell of their Hit Dice.
    elif step.span is Span.REST_OF_ITS_SOURCE and effect.rounds and (actor := run.actor_if_any):
        sources = (e for e in actor.effects if any(t.action.name == run.use.action.name for t in e.triggers))
        left = max((rounds_left(each, play.table.fight) or 1 for each in sources), default=effect.rounds)
        effect = replace(effect, rounds=max(1, min(effect.rounds, left)))
    elif step.span is Span.BY_CONSTITUTION:
        effect = replace(effect, secret_rounds=True)
        if Stat.CON not in dict(target.abilities):
            return effect, [*assumed, Assumption.CON_UNKNOWN]
        score = abilities.score(replace(target, effects=(*target.effects, effect)), Stat.CON)
        rounds = _ROUNDS_BESIDES_CONSTITUTION + (0 if score is None else abilities.modifier(score))
        effect = replace(effect, rounds=max(1, rounds))
    return effect, assumed


def _with_its_first_use_unspent(effect: Effect, spell: str) -> Effect:
    """Call lightning that is cast at nobody has called no bolt yet."""
    more = (replace(t, uses=t.uses + 1) if t.uses and t.action.name == spell else t for t in effect.triggers)
    return replace(effect, triggers=tuple(more))


def _on_what_they_wear(target: Character, bonus: Bonus) -> Bonus:
    """Clothes count as armour with no bonus."""
    if bonus.source != OF_THE_PIECE:
        return bonus
    outfit, shield = worn.outfit(target), bonus.type is BonusType.SHIELD
    piece = outfit.shield if shield else outfit.armor
    return replace(bonus, amount=bonus.amount + (piece.bonus if piece else 0 if shield else target.armor), source="")


def _covers(one: Effect, other: Effect, fight: Fight | None) -> bool:
    """Whether it leaves the other nothing to do. Of two that each do something, the stronger counts while it lasts."""
    alike = names.key(one.name) == names.key(other.name)
    if Flag.GRAPPLING in one.flags and one.caster != other.caster:
        return False
    if other.rounds is None and all(any(each.uses for each in effect.triggers) for effect in (one, other)):
        return False  # A second trap is another trap.
    if one.weapon != other.weapon or not (alike or one.source == other.source):
        return False
    if one.family and not (one.rank or alike):
        return True
    ours, theirs = rounds_left(one, fight), rounds_left(other, fight)
    if ours is not None and (theirs is None or ours < theirs):
        return False
    if not alike:
        return one.rank >= other.rank and harm.constitution_from(one) >= harm.constitution_from(other)
    if (other.ward and not (one.ward and one.ward.points >= other.ward.points)) or (
        other.triggers and one is not other and not one.triggers
    ):
        return False
    if not set(one.flags).issuperset(other.flags):
        return False
    amounts = {(each.stat, each.type, each.when): each.amount for each in one.modifiers}
    return combined(one.defenses) == combined(one.defenses, other.defenses) and all(
        amounts.get((each.stat, each.type, each.when), 0) / each.amount >= 1 for each in other.modifiers if each.amount
    )
