"""The damage step: one hit reaching one character. The saves that it calls for are queued here, and made in `saves`."""

from collections.abc import Sequence

from bot.core import kinds, limits
from bot.core.dice import Hit, Term
from bot.core.value import replace
from bot.model.action import Action, ApplyEffect, Damage, Heal, Later, OnActor, Steps
from bot.model.character import CauseOfDeath, Character, LastHit
from bot.model.effect_template import ROUNDS_IN, EffectTemplate, Flag
from bot.model.events.base import who
from bot.model.events.injury import PassedOver, Struck, Unaffected, Weakened, Why
from bot.model.stats import Stat
from bot.model.use import Use, User
from bot.model.who import Source, is_same
from bot.rules.actions import facts
from bot.rules.actions.run import Run, kinds_in, without_unused_hits
from bot.rules.damage import ability_damage, defenses, protections, wards
from bot.rules.damage.defenses import DamageTaken
from bot.rules.effects import removing
from bot.rules.injury import due_saves
from bot.rules.injury.systems import InjurySystem, Wound
from bot.rules.magic import concentration
from bot.rules.play import Play, is_flat_footed
from bot.rules.powers.monsters import innate, reactions
from bot.rules.stats.abilities import at_zero

_PASSES_THROUGH_PERCENT = 50
_PAST_DEATH = 10
_MOST_LOSSES = 40
_HOUR = ROUNDS_IN["hour"]


def deal(run: Run, step: Damage) -> Steps:
    """Positive energy heals the living and negative energy the undead. Neither reaches a construct."""
    hit, mending = run.fixed(step.amount), protections.healing_energy(run.target)
    [kind, *others] = kinds_in(hit)
    if step.each_loss:
        return _with_what_follows(run, step, hit)
    if step.feeds:
        return _feeding(run, step, hit)
    if others or kind not in kinds.LIFE_ENERGY or protections.is_immune(run.target, kind):
        take(run, step, hit)
    elif mending is None:
        run.play.emit(Unaffected(who(run.target), f"{kind.capitalize()} energy"))
    elif kind == mending:
        return (Heal((hit,)),)
    else:
        take(run, step, hit)
    return ()


def _with_what_follows(run: Run, step: Damage, hit: Hit) -> Steps:
    """What comes later for each point waits as one."""
    before = sum(amount for _, amount in run.target.health.losses)
    take(run, step, hit)
    times = min(sum(amount for _, amount in run.target.health.losses) - before, _MOST_LOSSES)
    together = (replace(s, steps=s.steps * times) for s in step.each_loss if isinstance(s, Later) and times > 0)
    return (*together, *[s for s in step.each_loss if not isinstance(s, Later)] * times)


def _feeding(run: Run, step: Damage, hit: Hit) -> Steps:
    """For an hour, and never more than it would take to kill the victim."""
    most = facts.figure("hp", run.target)
    gained = take(run, step, hit).damage
    gained = gained if most is None else min(gained, most + _PAST_DEATH)
    effect = EffectTemplate(name=run.use.action.name[: limits.NAME_LENGTH], rounds=_HOUR, unit=_HOUR)
    return (OnActor((ApplyEffect(effect, temporary_hp=(Term(gained),)),)),) * (gained > 0)


def suffer(system: InjurySystem, target: Character, dealt: DamageTaken, wound: Wound) -> Character:
    """What a hit does to hit points or Trauma, once past defences. `wound` gives the circumstances."""
    if dealt.healed and not target.health.faces_death:
        target = system.heal(target, dealt.healed)
    return (
        system.take(target, replace(wound, lethal=dealt.lethal, nonlethal=dealt.nonlethal)) if dealt.damage else target
    )


def take(run: Run, step: Damage, hit: Hit) -> DamageTaken:
    play, before, source = run.play, without_unused_hits(run.target), run.source
    if before.effects and protections.is_mist(before):
        play.emit(Unaffected(who(before), "Damage"))
        return DamageTaken()
    if defenses.is_ignored(before, step):
        if play.events[-1:] != [ignored := PassedOver(who(before), "immune")]:
            play.emit(ignored)
        return DamageTaken()
    percentile = play.roll(100) if defenses.may_pass_through(before, hit) else 0
    passes, joins = 0 < percentile <= _PASSES_THROUGH_PERCENT, before.health.damage > run.began.health.damage
    helpless = play.system.is_helpless(before)
    dealt = defenses.dealt(play.settings, before, hit, step, helpless=helpless, passes_through=passes)
    target = suffer(play.system, before, dealt, circumstances(run, joins=joins))
    secret = before.npc and bool(dealt.damage) and _tells_of_them(step, dealt)
    if dealt.damage:
        target = _remembered(play, before, target, dealt, _dealer(run))
    if secret and play.settings.hide_npc_stats:
        target = _kept_quiet(play, before, target, dealt)
    if not dealt.losses or any(kind not in kinds.LOSSES for kind, _ in hit.parts):
        play.emit(
            Struck(
                who=who(target),
                dealt=dealt.damage,
                nonlethal=dealt.nonlethal,
                steps=dealt.steps,
                untouched=dealt.untouched,
                assumed=None if run.use.action.is_a_power else dealt.assumed,  # Its line says what it is.
                percentile=percentile,
                absorbed=before.health.temporary - target.health.temporary,
                joined=not joins and target.health.incident_damage > dealt.damage > 0,
                source=source,
                secret=secret,
            )
        )
    if any(dealt.shared):
        _pass_on(run, dealt)
    for effect, points in dealt.worn:
        target = wards.worn(play, target, effect, points)
    if dealt.damage and not target.dead:
        target = removing.without_flagged(play, target, Flag.ENDS_ON_DAMAGE)
        target = concentration.after_damage(play, target, dealt.damage) if target.effects else target
    run.target = _weaken(play, target, dealt.losses, source) if dealt.losses and not target.dead else target
    if target.monster or target.powers:
        reactions.splits(run, hit)
        if run.use.action.is_an_attack and not step.ranged:
            reactions.to_a_blow(run)
    if dealt.losses:
        lost = [(kind, run.target.health.lost(kind) - before.health.lost(kind)) for kind, _ in dealt.losses]
        reactions.to_its_drain(run, [each for each in lost if each[1] > 0])
    return dealt


def _pass_on(run: Run, dealt: DamageTaken) -> None:
    link = next(each for each in run.target.effects if Flag.SHARES_WOUNDS in each.flags)
    steps = tuple(
        Damage(Hit((("untyped", amount),), qualities=(defenses.SHARED, "ghost touch")), nonlethal=nonlethal)
        for amount, nonlethal in zip(dealt.shared, (False, True), strict=True)
        if amount
    )
    if link.caster is not None:
        run.play.passed_on.append(Use(Action(link.name, steps), (link.caster,), _behind(run), source=link.name))


def _behind(run: Run) -> User:
    """An effect goes on by itself, but its wounds are still the doing of the player who began it."""
    if run.use.user != User(is_gm=True):
        return run.use.user
    if actor := run.actor_if_any:
        return run.use.user if actor.owner is None else User(actor.owner)
    owner = run.target.owner
    own = owner is not None and any(each.name == run.use.source and each.by == owner for each in run.target.effects)
    return User(owner) if own else run.use.user


def _dealer(run: Run) -> Source:
    """A rend or a squeeze has a name of its own on the card, but is part of its attacker's attack."""
    actor = None if run.use.source or run.paused else run.actor_if_any
    return who(actor) if actor and innate.of(actor, "hit") else run.source


def circumstances(run: Run, *, joins: bool) -> Wound:
    table, situation, last = run.play.table, run.use.situation, run.target.last_hit
    same_turn = table.fight is not None and table.fight.turn == last.turn
    same_source = same_turn and bool(run.source) and is_same(_dealer(run), last.source)
    return Wound(
        joins_incident=joins or situation.same_incident or same_source,
        flat_footed=situation.flat_footed or is_flat_footed(table, run.target),
        fighting=table.initiative_of(run.target) is not None,
    )


def _remembered(play: Play, before: Character, after: Character, dealt: DamageTaken, source: Source) -> Character:
    """What the fight's summary, the next hit and a grave will want to know of this one."""
    if entry := play.table.initiative_of(after):
        play.put_initiative(replace(entry, damage_taken=entry.damage_taken + dealt.damage))
    after = replace(after, last_hit=LastHit(source, play.table.fight.turn if play.table.fight else None))
    if play.system.pools_incidents:
        incident, earlier = after.health.incident_damage, before.cause.source
        mixed = incident > dealt.damage and earlier and not is_same(earlier, source or earlier)
        kept = earlier if incident > dealt.damage else ""
        return replace(after, cause=CauseOfDeath(incident, "several foes" if mixed else source or kept))
    after = due_saves.against(before, after, source)
    felled = dealt.lethal and (after.dead or not before.dying)
    return replace(after, cause=CauseOfDeath(dealt.lethal, source)) if felled else after


def _tells_of_them(step: Damage, dealt: DamageTaken) -> bool:
    """Thorns go by their AC, and what leaves them one hit point tells how many they had."""
    return step.by_their_figures or any(each.why is Why.SPARED for each in dealt.steps)


def _kept_quiet(play: Play, before: Character, after: Character, dealt: DamageTaken) -> Character:
    """The fight's summary, a grave and the DC of a save would each repeat the amount."""
    if entry := play.table.initiative_of(after):
        play.put_initiative(replace(entry, damage_taken=entry.damage_taken - dealt.damage))
    earlier, due = len(before.health.due), after.health.due
    after = after.with_health(due=(*due[:earlier], *(replace(each, secret=True) for each in due[earlier:])))
    return after if after.cause == before.cause else replace(after, cause=replace(after.cause, other="wounds"))


def _weaken(play: Play, target: Character, losses: Sequence[tuple[str, int]], source: Source) -> Character:
    before = target
    for kind, amount in losses:
        spared = ability_damage.spared_from(target, kind)
        could_move = not at_zero(target, Stat.STR, Stat.DEX)
        target = ability_damage.weakened(target, [(kind, amount)])
        now = None if spared else ability_damage.standing_at(target, kind)
        helpless = could_move and at_zero(target, Stat.STR, Stat.DEX)
        play.emit(Weakened(who(target), kind, amount, now, spared, helpless))
    return ability_damage.rebalanced(play, before, target, source)
