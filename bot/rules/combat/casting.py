"""From what was asked for to the effect that each target gets: its rolls, its length and who may know them."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from bot.core import dice
from bot.core.dice import Expression
from bot.core.refusal import Refusal
from bot.core.value import Value, replace
from bot.model.character import Character
from bot.model.effect import Effect
from bot.model.events.combat import Assumption
from bot.model.events.table import DiceRolled
from bot.model.stats import ABILITIES, Stat
from bot.rules import modifiers
from bot.rules.action import Play, refuse_unless_targetable
from bot.rules.combat import effects
from bot.rules.combat.effects import Caster

_TIRELESS_FROM = 17
_ROUNDS_BESIDES_CONSTITUTION = 3


class Span(Enum):
    """Where an effect's rounds come from."""

    FIXED = auto()
    BY_LEVEL = auto()
    BY_CONSTITUTION = auto()
    TO_THEIR_TURN = auto()


class Recipe(Value, frozen=True):
    """An effect, and what about it is not settled until it has a target. It is never stored."""

    effect: Effect
    level: int | None = None
    custom: bool = False  # Its modifiers were typed.
    span: Span = Span.FIXED
    rolled_rounds: Expression = ()
    rolled_amount: Expression = ()  # Multiplies each modifier.
    assumed: tuple[Assumption, ...] = ()
    resembles: str = ""

    def assuming(self, assumption: Assumption) -> "Recipe":
        return replace(self, assumed=(*self.assumed, assumption))

    @property
    def tells_of_its_target(self) -> bool:
        """Whether, from the hand that runs an NPC, it holds figures beyond the catalogue's."""
        return self.custom or self.level is not None or self.span is Span.BY_CONSTITUTION


def cast(play: Play, targets: Sequence[Character], recipe: Recipe, caster: Caster) -> None:
    refuse_unless_targetable(targets)
    for target in targets:
        if not target.dead:
            _refuse_without_scores(target, recipe)
    for target in play.passing_over_the_dead(targets):
        fitted = _timed(play, target, _fitted(play, target, recipe, caster), caster)
        effects.put_on(play, target, fitted.effect, caster, assumed=fitted.assumed, resembles=fitted.resembles)


def _refuse_without_scores(target: Character, recipe: Recipe) -> None:
    """A rolled amount is refused before the roll, or trying again would be a way to choose it."""
    for modifier in recipe.effect.modifiers:
        unknown = modifier.target in ABILITIES and modifier.target not in dict(target.abilities)
        if unknown and (modifier.amount % 2 or recipe.rolled_amount):
            ability = modifier.target.capitalize()
            raise Refusal(
                f"{'A rolled' if recipe.rolled_amount else 'An odd'} change to {ability} needs {target.name}'s score. "
                f"Set abilities with /character edit, like {ability} 14."
            )


def _fitted(play: Play, target: Character, recipe: Recipe, caster: Caster) -> Recipe:
    # What a player does to someone else's NPC, they know already.
    secret = target.npc and caster.controls(target) and (recipe.custom or recipe.level is not None)
    effect = replace(recipe.effect, public=not secret, secret_rounds=secret and recipe.span is Span.BY_LEVEL)
    if recipe.rolled_amount:
        times = _roll(play, recipe.rolled_amount, secret=secret)
        effect = replace(effect, modifiers=tuple(replace(m, amount=m.amount * times) for m in effect.modifiers))
    if recipe.rolled_rounds:
        effect = replace(effect, rounds=_roll(play, recipe.rolled_rounds, secret=False))
    if effect.tires and (recipe.level or _barbarian_level(target)) >= _TIRELESS_FROM:
        effect = replace(effect, aftermath=None)
    return replace(recipe, effect=effect)


def _timed(play: Play, target: Character, recipe: Recipe, caster: Caster) -> Recipe:
    effect = play.timed(recipe.effect)
    if recipe.span is Span.TO_THEIR_TURN:
        slot = play.table.slot_of(target)
        effect = replace(effect, since_round=slot.acted_round, since_slot=slot.id) if slot else effect
        effect = replace(effect, rounds=1)
    elif recipe.span is Span.BY_CONSTITUTION:
        effect = replace(effect, secret_rounds=True)
        if Stat.CON not in dict(target.abilities):
            return replace(recipe, effect=effect).assuming(Assumption.CON_UNKNOWN)
        raised = replace(target, effects=(*effects.kept_beside(target, effect, caster), effect))
        score = modifiers.score(raised, Stat.CON)
        rounds = _ROUNDS_BESIDES_CONSTITUTION + (0 if score is None else modifiers.ability_modifier(score))
        effect = replace(effect, rounds=max(1, rounds))
    return replace(recipe, effect=effect)


def _roll(play: Play, expression: Expression, *, secret: bool) -> int:
    roll = dice.roll(expression, play)
    play.emit(DiceRolled(dice.written(expression), roll.pools, roll.total, secret))
    return roll.total


def _barbarian_level(character: Character) -> int:
    return sum(map(int, re.findall(r"barbarian ([0-9]+)", character.levels.text)))
