"""The chance of each end of a blow, and of death against damage."""

from typing import NamedTuple

from bot.analysis.odds import hits
from bot.analysis.odds.budget import Budget, Spent
from bot.analysis.odds.comparison import Variant, compared
from bot.analysis.odds.plain_blows import Reader, is_plain, without_riders
from bot.analysis.odds.to_hit import Chance
from bot.analysis.odds.tracing import Tracer
from bot.analysis.odds.walk import Odds, Walk
from bot.core import dice
from bot.core.dice import Hit
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import Damage, every_step
from bot.model.character import Character
from bot.model.effect import Effect
from bot.model.effect_template import Flag
from bot.model.health import Health, InjuryState
from bot.model.settings import Settings
from bot.model.stats import Bonus, Stat
from bot.model.use import Use
from bot.rules.damage import ability_damage, defenses
from bot.rules.injury import systems

MOST_ATTACKS = 12
_CHART_POINTS = 60
_TRACED_SHARE = 0.4  # A traced step takes longer.


class Curves(NamedTuple):
    amounts: list[int]
    deaths: dict[str, list[float]]  # By variant: the chance that one hit of each amount kills if nobody helps.


class Prospects(NamedTuple):
    results: list[Odds]  # A variant other than the table's own has no chances if the steps ran out before it.
    attack_rolls: list[Chance]
    riders_left_out: bool = False  # With them there were too many outcomes.


def of_use(settings: Settings, use: Use, actor: Character | None, target: Character) -> Prospects:
    """The use's `flat_footed` is to say whether they are, for whatever reason."""
    try:
        return _of_all_of_it(settings, use, actor, target)
    except Spent:
        bare = without_riders(use.action)
        if bare == use.action or not is_plain(bare, actor, target):
            raise
    return _of_all_of_it(settings, replace(use, action=bare), actor, target)._replace(riders_left_out=True)


def _of_all_of_it(settings: Settings, use: Use, actor: Character | None, target: Character) -> Prospects:
    rolls = use.action.attack_rolls
    if len(rolls) > MOST_ATTACKS:
        raise Refusal(f"Odds take at most {MOST_ATTACKS} attacks. Leave out full, or name one strike as weapon.")
    amounts = [s.amount for s in every_step(use.action.steps) if isinstance(s, Damage) and isinstance(s.amount, tuple)]
    if not (rolls or use.action.is_a_power):
        hits.refuse_if_too_many(amounts)
        ability_damage.refuse_if_unknown(target, (kind for each in amounts for kind in dice.lowest(each)))
    # Which save would spend such a bonus depends on the dice, so it counts for none.
    target = replace(target, effects=tuple(each for each in target.effects if Flag.ONE_ROLL not in each.flags))
    if actor and actor.id == target.id:
        actor = target if use.action.is_a_power else replace(actor, id=actor.id + 1)
    plain = is_plain(use.action, actor, target)
    work = Budget(1 if plain else _TRACED_SHARE)
    reader = Reader(settings, use, actor, target, work)

    def under(variant: Variant) -> Prospects:
        if not plain:
            tracer = Tracer(variant, use, _as_they_act(actor, settings, variant.settings), work)
            return Prospects([tracer.odds()], tracer.chances)
        ways, unready = reader.ways(variant), use.situation.flat_footed
        return Prospects([Walk(variant, work).odds(ways, flat_footed=unready, as_attack=bool(rolls))], reader.chances)

    own, *others = compared(settings, target, max(len(rolls), len(amounts)))
    prospects = under(own)
    for variant in others:
        try:
            prospects.results.extend(under(variant).results)
        except Refusal:
            prospects.results.append(Odds(variant, {}, {}))
    return prospects


def _as_they_act(actor: Character | None, here: Settings, there: Settings) -> Character | None:
    """Their wounds hinder them as this table's rule has it, whichever rule the target is put under."""
    if actor is None or here.system is there.system:
        return actor
    wounds = systems.system_for(here).penalty(actor)
    hindered = Effect(name="Wounds", modifiers=tuple(Bonus(each, wounds) for each in (Stat.ATTACK, Stat.CHECKS)))
    effects = (*actor.effects, hindered) if wounds else actor.effects
    return replace(actor, health=Health(losses=actor.health.losses), effects=effects, max_hp=actor.max_hp or 1)


def death_curves(settings: Settings, character: Character) -> Curves:
    """The hit is an ordinary weapon's. A line that cannot start from their present state says so in its name."""
    to_lose = (character.max_hp or 0) - character.health.damage + character.health.temporary
    top = max(40, to_lose + 25) + defenses.best_reduction(settings, character)
    amounts = sorted({max(1, round(top * point / _CHART_POINTS)) for point in range(_CHART_POINTS + 1)})
    curves, work, blow = {}, Budget(), Damage(())
    dealt = [hits.outcomes(settings, character, {Hit((("", amount),)): 1.0}, blow, work) for amount in amounts]
    for variant in compared(settings, character, 1):
        walk = Walk(variant, work)
        curves[variant.title] = [walk.odds([(1.0, [hit])]).unaided.get(InjuryState.DEAD, 0.0) for hit in dealt]
    return Curves(amounts, curves)
