"""What a spell changes on a sheet for good: a return from death, a lost level, an awakened animal."""

from bot.core import kinds, limits
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import RANKS_PER_HIT_DIE, CauseOfDeath, Character
from bot.model.effect import Effect
from bot.model.events.base import who
from bot.model.events.powers import Noted, Raised
from bot.model.health import Health
from bot.model.stats import Stat
from bot.rules.character import changing, level_loss
from bot.rules.injury.interface import Fiat
from bot.rules.play import Play
from bot.rules.stats import abilities

_CON_FOR_A_LEVEL = 2
_ANIMAL_HIT_DIE, _AWAKENED_DICE = 8, 2


def raised(play: Play, dead: Character, *, in_full: bool, at_a_price: bool) -> Character:
    """Raise dead gives a hit point a level, and leaves a score that had fallen to 0 at 1."""
    scores = {each: abilities.score(replace(dead, effects=()), Stat(each)) for each in kinds.ABILITY_DAMAGE}
    kept = [(kind, lost - (scores[kind[:3]] == 0)) for kind, lost in dead.health.losses if kind[:3] in scores]
    health = Health(losses=() if in_full else tuple(each for each in kept if each[1] > 0))
    living = replace(dead, health=health, effects=tuple(filter(_outlasts_death, dead.effects)), cause=CauseOfDeath())
    play.emit(Raised(who(living)))
    living = a_level_lower(play, living) if at_a_price else living
    if not in_full:
        most = play.system.maximum_hp(living)
        weak = Fiat(hp=min(most, living.levels.level)) if most else Fiat(damage=dead.health.damage)
        living = play.system.override(living, weak)
    play.update(graves=tuple(replace(g, revived=True) if g.death.who.id == dead.id else g for g in play.table.graves))
    return living


def _outlasts_death(effect: Effect) -> bool:
    """A curse does, and so does what a spell has added to a score for good."""
    for_good = effect.rounds is None and not {"wish", "awaken"}.isdisjoint(effect.descriptors)
    return "curse" in effect.descriptors or (for_good and "spell" not in effect.descriptors)


def a_level_lower(play: Play, target: Character) -> Character:
    """With no level to spare, a return from death costs Constitution instead."""
    if target.levels.level > 1:
        return level_loss.lose_level(play, play.put(target))
    score = dict(target.abilities).get(Stat.CON)
    if score is None:
        play.emit(Noted(who(target), "loses a level or, at 1st level, 2 Con, which the sheet does not show"))
        return target
    if score <= _CON_FOR_A_LEVEL:
        raise Refusal(f"{target.name} has neither a level nor {_CON_FOR_A_LEVEL} Con to lose.")
    scores = tuple((each, score - _CON_FOR_A_LEVEL if each is Stat.CON else was) for each, was in target.abilities)
    play.emit(Noted(who(target), f"loses {_CON_FOR_A_LEVEL} Con for good, having no level to lose"))
    return replace(target, abilities=scores, max_hp=target.max_hp and max(1, target.max_hp - 1))


def awakened(play: Play, animal: Character) -> Character:
    """It is a magical beast now, but an augmented one, so its new Hit Dice are still an animal's."""
    was = animal.levels.level
    now = min(was + _AWAKENED_DICE, limits.LEVEL)
    gains = {Stat.BASE_ATTACK: now * 3 // 4 - was * 3 // 4, Stat.FORT: 1, Stat.REF: 1, Stat.WILL: now // 3 - was // 3}
    totals = tuple(replace(each, amount=each.amount + gains.get(each.stat, 0)) for each in animal.remainders)
    ranks = animal.levels.stamina_ranks + (now - was) * RANKS_PER_HIT_DIE[_ANIMAL_HIT_DIE]
    levels = replace(animal.levels, text=f"{now}d{_ANIMAL_HIT_DIE}", level=now, stamina_ranks=ranks)
    beast = changing.moved(animal, replace(animal, creature_type="magical beast", levels=levels, remainders=totals))
    beast = changing.with_more_hit_points(beast, sum(changing.from_a_die(beast, face) for face in (4, 5)))
    play.emit(Noted(who(beast), f"awakens as a magical beast, with {_AWAKENED_DICE} more Hit Dice"))
    return changing.conformed(play, animal, beast)
