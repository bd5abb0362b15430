"""One use at work on one target. Each kind of step has a runner that takes this, and returns the steps that follow."""

from functools import lru_cache

from bot.core import dice
from bot.core.dice import Expression, Hit
from bot.core.value import replace
from bot.model.action import Figure, Steps, Summon
from bot.model.character import Character
from bot.model.die import Die
from bot.model.events.attack import Targeted
from bot.model.events.table import DiceRolled
from bot.model.stats import Bonus, Stat
from bot.model.use import Pending, Use, Waits
from bot.model.who import Source
from bot.rules.play import Play
from bot.rules.stats.stacking import Breakdown


class Run:
    def __init__(self, play: Play, use: Use, target: Character, *, paused: Pending | None = None) -> None:
        self.play, self.use, self.paused = play, use, paused
        self.target = self.began = target  # The table gets them back once their saves are made.
        self.faces = list(use.situation.faces)
        self.attacking = use.action.is_an_attack  # Then the faces are for its attack rolls, not for a grab.
        self.later: Steps = ()
        self.targeted: Targeted | None = None  # As last told.
        self.called: list[Summon] = []  # They arrive once the summoner is back at the table.
        self.resisted: bool | None = None  # By spell resistance, once that has been tried.

    @property
    def actor(self) -> Character:
        assert self.use.actor is not None
        return self.play.get(self.use.actor)

    @property
    def actor_if_any(self) -> Character | None:
        """What comes later may outlast whoever began it."""
        return None if self.use.actor is None else self.play.table.character(self.use.actor)

    @property
    def source(self) -> Source:
        return self.use.source or self.use.action.name

    @property
    def stamp(self) -> int:
        """Of the command that began it."""
        return self.paused.stamp if self.paused else self.play.stamp

    def pending(self, steps: Steps, waits: Waits) -> Pending:
        situation = replace(self.use.situation, faces=tuple(self.faces) if waits is Waits.TARGET else (), saved=())
        situation = replace(situation, unreached=())
        action = replace(self.use.action, steps=steps, costs=(), hurdles=(), remarks=())
        use = replace(self.use, action=action, targets=(self.target.id,), situation=situation)
        return Pending(use, waits, self.stamp if waits is Waits.SAVE else self.play.stamp)

    def caster_level_check(self, bonus: int) -> Die:
        actor = self.actor_if_any
        total = Breakdown((Bonus(Stat.ROLL, bonus),), wounds=self.play.system.penalty(actor) if actor else 0)
        return self.play.die(total, self.faces.pop(0) if self.faces else None)

    def fixed(self, figure: Figure) -> Hit:
        return figure if isinstance(figure, Hit) else rolled(self.play, figure, secret=self.use.secret)


def rolled(play: Play, expression: Expression, *, secret: bool = False) -> Hit:
    roll = dice.roll(expression, play)
    # Arithmetic is shown as it was read, since 12/8 may have been meant as two hits.
    if roll.pools or any(term.scaling for term in expression):
        play.emit(DiceRolled(dice.written(expression), roll.pools, roll.total, secret))
    return Hit(tuple(roll.parts.items()), bool(roll.pools), dice.qualities_in(expression))


@lru_cache(maxsize=128)
def kinds_in(figure: Figure) -> frozenset[str]:
    return frozenset(dict(figure.parts) if isinstance(figure, Hit) else dice.lowest(figure))


def dropping(character: Character, *waits: Waits) -> Character:
    kept = tuple(each for each in character.pending if each.waits not in waits)
    return character if len(kept) == len(character.pending) else replace(character, pending=kept)


def without_unused_hits(character: Character) -> Character:
    """Those left over when they fell lapse with the next thing that happens to their health."""
    kept = tuple(each for each in character.pending if each.waits is not Waits.TARGET or each.use.action.attack_rolls)
    return character if len(kept) == len(character.pending) else replace(character, pending=kept)
