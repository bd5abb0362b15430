"""From an effect's template to what one target gets: its rolled figures, its weapon and its length."""

from msgspec import structs

from bot.core import limits
from bot.core.value import replace
from bot.model.action import ApplyEffect, Span
from bot.model.character import Character
from bot.model.effect import Effect
from bot.model.effect_template import OF_THE_PIECE, ROUNDS_IN, Assumption, Flag
from bot.model.stats import Bonus, BonusType, Stat
from bot.rules.actions.run import Run, rolled
from bot.rules.effects import applying, weapon_kinds
from bot.rules.stats import abilities, creature, worn

_TIRELESS_FROM = 17  # The barbarian level of tireless rage.
_ROUNDS_BESIDES_CONSTITUTION = 3


def to_its_target(run: Run, step: ApplyEffect, *, secret: bool) -> tuple[Effect, list[Assumption]]:
    """With what had to be assumed. `secret` is for an NPC's effect whose figures players must not see."""
    target, assumed = run.target, list(step.assumed)
    effect = replace(
        run.play.timed(Effect(**structs.asdict(step.effect))),
        public=not secret,
        secret_rounds=secret and step.span is Span.BY_LEVEL,
        secret=run.use.secret,
        caster=run.use.actor,
        level=step.level or 0,
        triggers=step.triggers,
        modifiers=tuple(_on_what_they_wear(target, each) for each in step.effect.modifiers),
    )
    effect = effect if run.use.targets else _with_its_first_use_unspent(effect, run.use.action.name)
    effect = effect if step.custom else applying.with_tumbling(target, effect)
    if Flag.SHARES_WOUNDS in effect.flags and run.use.actor in (None, target.id):
        flags = tuple(each for each in effect.flags if each is not Flag.SHARES_WOUNDS)
        effect = replace(effect, flags=flags, unapplied="half of their damage going to whoever cast it")
    effect = _with_its_rolls(run, step, effect, secret=secret)
    if effect.tires and (step.level or target.levels.of("barbarian")) >= _TIRELESS_FROM:
        effect = replace(effect, aftermath=None)
    if (named := run.use.situation.weapon) and (effect.needs_a_weapon or run.use.actor is None):
        effect = replace(effect, weapon=weapon_kinds.named(effect, target, named))
    elif effect.needs_a_weapon:
        held = weapon_kinds.candidates(effect, target)
        effect = replace(effect, weapon=held[0]) if held else effect
        several = sum(not weapon_kinds.is_unarmed(each) for each in held) > 1
        assumed += [Assumption.USUAL_WEAPON] * several + [Assumption.ANY_WEAPON] * (not effect.weapon)
    if step.span is Span.BY_CONSTITUTION and Stat.CON not in dict(target.abilities):
        return replace(effect, secret_rounds=True), [*assumed, Assumption.CON_UNKNOWN]
    return _with_its_length(run, step.span, effect), assumed


def _with_its_rolls(run: Run, step: ApplyEffect, effect: Effect, *, secret: bool) -> Effect:
    play = run.play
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
    return effect


def _with_its_length(run: Run, span: Span, effect: Effect) -> Effect:
    """For a length that depends on something at the table."""
    table, target = run.play.table, run.target
    if span is Span.TO_THEIR_TURN:
        entry = table.initiative_of(target)
        effect = replace(effect, since_round=entry.acted_round, since_entry=entry.id) if entry else effect
        return replace(effect, rounds=1)
    if span is Span.BY_VICTIM and effect.rounds:
        victim = table.character(run.use.targets[0]) or target
        rounds = min(effect.rounds * creature.hit_dice(victim), limits.LONGEST_ROUNDS)
        return replace(effect, rounds=rounds, secret=effect.secret or victim.npc)  # Or it would tell their Hit Dice.
    if span is Span.REST_OF_ITS_SOURCE and effect.rounds and (actor := run.actor_if_any):
        sources = (e for e in actor.effects if any(t.action.name == run.use.action.name for t in e.triggers))
        left = max((applying.rounds_left(each, table.fight) or 1 for each in sources), default=effect.rounds)
        return replace(effect, rounds=max(1, min(effect.rounds, left)))
    if span is Span.BY_CONSTITUTION:
        score = abilities.score(replace(target, effects=(*target.effects, effect)), Stat.CON)  # As the rage raises it.
        rounds = _ROUNDS_BESIDES_CONSTITUTION + (0 if score is None else abilities.modifier(score))
        return replace(effect, rounds=max(1, rounds), secret_rounds=True)
    return effect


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
