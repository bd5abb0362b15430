"""Monsters' powers that go off by themselves: at a spell, a blow, a drain or a death."""

from collections.abc import Sequence

from bot.core import limits, names
from bot.core.armory import table as armory
from bot.core.dice import Hit
from bot.core.value import replace
from bot.model.action import Action, Fact, If, Later, Note, OnActor, SpellResistance, Steps, every_step
from bot.model.character import CauseOfDeath, Character
from bot.model.defenses import Immunity
from bot.model.effect import Effect
from bot.model.effect_template import Flag
from bot.model.events.attack import Result
from bot.model.events.base import who
from bot.model.events.powers import Noted
from bot.model.health import Health, InjuryState
from bot.model.use import Use
from bot.rules.actions import facts, runner
from bot.rules.actions.run import Run
from bot.rules.damage import protections
from bot.rules.effects import removing
from bot.rules.injury.interface import Wound
from bot.rules.lines.context import spell_key
from bot.rules.play import Play
from bot.rules.powers.monsters import blows, innate, special_attacks, swallowing

_HUMANOID = If(((Fact("humanoid"),),), ())
_TOO_SMALL_TO_SPLIT = 10
_WITH_REACH = ("glaive", "guisarme", "lance", "longspear", "ranseur", "spiked chain", "whip")
_NOT_ITS_TOUCH = ("spell", Immunity.POISON, Immunity.DISEASE)


def to_a_spell(target: Character, action: Action) -> Action:
    """The spell as it works on a golem or the like, with the power's steps in place of its own. Healing still works."""
    if "spell" not in action.descriptors:
        return action
    known_as = {spell_key(action.name), *action.descriptors}
    for power in (each for each in innate.of(target, "spell", "yields") if known_as.intersection(each.words)):
        if power.when == "yields":
            return replace(action, steps=_unresisted(action.steps))
        heals = not dict(target.defenses.healed_by).keys().isdisjoint(power.words)
        return replace(action, steps=innate.action(power, target).steps + action.steps * heals)
    return action


def to_a_blow(run: Run) -> None:
    """Barbs, heat and acid, for whoever has just hit it in melee."""
    for power in innate.of(run.target, "struck"):
        strike = next((each.strike for each in blows.landed(run) if each.die), None)
        if strike is None or run.actor.dead:
            continue
        arm = armory.arm_named(strike)
        bare = arm.natural or "unarmed" in strike.lower()
        from_afar = "close" in power.words and arm.counts_as in _WITH_REACH
        if from_afar or ("armed" if bare else "bare") in power.words:
            continue
        made = innate.action(power, run.target) if power.does else Action(power.name, (Note(power.left),))
        use = Use(special_attacks.as_a_rider(power, made), (run.actor.id,), secret=run.target.npc)
        back = Run(run.play, use, run.actor)
        runner.run_steps(back, (use.action,))
        runner.keep(back, reported=bool(power.does))


def to_its_drain(run: Run, losses: Sequence[tuple[str, int]]) -> None:
    """What follows once its own touch has cost its victim a score or a level."""
    drainer = run.actor_if_any
    if drainer is None or not set(_NOT_ITS_TOUCH).isdisjoint(run.use.action.descriptors):
        return
    critical = any(each.result is Result.CRITICAL for each in blows.landed(run)[:1])
    for power in innate.of(drainer, "drain"):
        for lost in (amount for kind, amount in losses if kind in power.words):
            made = innate.action(power, drainer, lost=min(lost, limits.SWINGS), critical=critical)
            # A save a day later needs the power's name for its timer. Without a name, a death is the drainer's kill.
            waits = any(isinstance(each, Later) for each in every_step(made.steps))
            own = tuple(each for each in made.steps if isinstance(each, OnActor))
            rest = tuple(each for each in made.steps if each not in own)
            runner.run_steps(run, (*own, Action(power.name * waits, rest)))


def splits(run: Run, hit: Hit) -> None:
    """Each half has half of its hit points. At a full table it stays whole."""
    play, ooze = run.play, run.target
    dealt = [set(kind.split()) for kind, _ in hit.parts if kind]
    if ooze.dead or not any(kind <= set(each.words) for each in innate.of(ooze, "split") for kind in dealt):
        return
    points = facts.figure("hp", ooze) or 0
    if points <= _TOO_SMALL_TO_SPLIT or len(play.table.in_view) + len(play.split_off) >= limits.CHARACTERS:
        return
    run.target = replace(ooze, max_hp=points // 2, health=Health())
    effects = tuple(each for each in ooze.effects if Flag.SUMMONED in each.flags)
    play.split_off.append((ooze.id, replace(run.target, name=names.stem(ooze.name), effects=effects, pending=())))
    play.emit(Noted(who(ooze), "splits in two"))


def at_death(play: Play, character: Character) -> Character:
    """A vampire that damage has brought down is mist, and not yet destroyed."""
    if innate.of(character, "mist") and character.cause.damage and not protections.is_mist(character):
        return _as_mist(play, character)
    if innate.of(character, "undying") and character.cause.source:
        return _knocked_out(play, character)
    for victim in play.table.characters if innate.of(character) else ():
        if inside := [
            each for each in victim.effects if each.name in swallowing.INSIDE and each.caster == character.id
        ]:
            play.put(removing.without(play, victim, inside))
    for power in innate.of(character, "death"):
        play.emit(Noted(who(character), power.left))
    source = character.cause.source
    killer = None if isinstance(source, str) else play.table.character(source.id)
    for power in innate.of(killer, "kills") if killer and facts.holds(_HUMANOID, character) else ():
        play.emit(Noted(who(character), power.left))
    return character


def _as_mist(play: Play, vampire: Character) -> Character:
    mist = Effect(
        name="Gaseous form",
        descriptors=(protections.MIST,),
        flags=(Flag.NO_ATTACKS, Flag.NO_SPELLS),
        unapplied="its destruction unless it reaches its coffin in 2 hours. After an hour there, remove this",
        public=True,
    )
    play.emit(Noted(who(vampire), "turns to mist and flees. It is destroyed unless it reaches its coffin in two hours"))
    health = Health(condition=InjuryState.HEALTHY, damage=min(vampire.health.damage, (vampire.max_hp or 1) - 1))
    return replace(vampire, health=health, cause=CauseOfDeath(), effects=(play.timed(mist),))


def _knocked_out(play: Play, tarrasque: Character) -> Character:
    """What would kill it outright deals nonlethal damage instead, of its hit points and 10 more."""
    play.emit(Noted(who(tarrasque), "is only knocked out. It takes a wish, and then /gm override, to slay it"))
    alive = replace(tarrasque, cause=CauseOfDeath()).with_health(condition=play.get(tarrasque.id).health.condition)
    return play.system.take(alive, Wound(nonlethal=(tarrasque.max_hp or 0) + 10))


def _unresisted(steps: Steps) -> Steps:
    inner = (each.steps if isinstance(each, SpellResistance) else (each,) for each in steps)
    return tuple(each.mapped(_unresisted) for some in inner for each in some)
