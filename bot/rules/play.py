"""The scratch pad of one action. The table that goes in is never changed."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from bot.core import limits
from bot.core.dice import DiceSource
from bot.core.names import listed
from bot.core.refusal import Refusal, SaveWaiting
from bot.core.value import replace, taking_fields_of
from bot.model.character import CauseOfDeath, Character
from bot.model.die import Die, Way
from bot.model.effect import Effect
from bot.model.effect_template import Flag
from bot.model.events import Event
from bot.model.events.base import who
from bot.model.events.injury import Died, PassedOver, Saved, Standing
from bot.model.health import InjuryState, Status
from bot.model.settings import Settings
from bot.model.stats import Stat
from bot.model.table import Fight, Grave, InitiativeEntry, Table
from bot.model.use import Use
from bot.rules.injury import systems
from bot.rules.injury.interface import is_senseless
from bot.rules.stats.stacking import Breakdown


def status_of(table: Table, character: Character) -> Status:
    system = systems.system_for(table.settings)
    gauge = None if system.missing(character) else system.gauge(character)
    return Status(
        condition=system.condition(character),
        gauge=gauge,
        due=tuple(check.as_told() for check in character.health.due),
        owed=character.health.owed,
        dying_save=system.dying_save(character),
        fighting=table.initiative_of(character) is not None,
        kept_up_by=system.kept_up_by(character),
        senseless=is_senseless(character),
        healing_to_recover=system.healing_to_recover(character) if gauge else 0,
    )


def is_flat_footed(table: Table, character: Character) -> bool:
    entry = table.initiative_of(character)
    return (entry is not None and entry.flat_footed) or character.has_flag(Flag.FLAT_FOOTED)


def refuse_if_waiting(characters: Iterable[Character]) -> None:
    if waiting := [each for each in characters if each.waiting]:
        raise SaveWaiting(
            f"A save is waiting for {listed(each.name for each in waiting)}. "
            "Their player or a GM answers it first, with a button, /fortsave or /save.",
            tuple(each.id for each in waiting),
        )


def refuse_if_dead(character: Character) -> None:
    if character.dead:
        raise Refusal(f"{character.name} is dead. Only a GM revives, with /gm override.")


def refuse_unless_targetable(targets: Sequence[Character]) -> None:
    """The dead in a list are passed over, so only a list of nobody else is refused."""
    if all(target.dead for target in targets):
        refuse_if_dead(targets[0])
    refuse_if_waiting(targets)


def refuse_unless_dice_can_be_entered(settings: Settings) -> None:
    if not settings.entered_dice:
        raise Refusal("This table does not take entered dice. Leave out d20 and the bot rolls.")


class _Ones:
    def roll(self, sides: int) -> int:
        return 1


class Play:
    def __init__(self, table: Table, dice: DiceSource, stamp: int) -> None:
        """`stamp` is unique to this action, so that a button can name what the action left waiting."""
        self.table = self.began = table
        self.stamp = stamp
        self.events: list[Event] = []
        self.passed_on: list[Use] = []  # Wounds for a guardian, who takes them as the action settles.
        self.split_off: list[tuple[int, Character]] = []  # An ooze's id, and the half that is to join the table.
        self.used_dice = False
        self._dice = dice

    @property
    def settings(self) -> Settings:
        return self.table.settings

    @property
    def system(self) -> systems.InjurySystem:
        return systems.system_for(self.table.settings)

    def aside(self) -> "Play":
        """A copy to try something on, and throw away."""
        return Play.on_trial(self.table, self.stamp)

    @staticmethod
    def on_trial(table: Table, stamp: int = 1) -> "Play":
        """Every die shows 1."""
        return Play(table, _Ones(), stamp)

    def roll(self, sides: int) -> int:
        self.used_dice = True
        return self._dice.roll(sides)

    def die(self, total: Breakdown, entered: int | None = None, sides: int = 20) -> Die:
        if entered is None:
            return Die(self.roll(sides), total.bonus, total.wounds, changes=total.changes)
        refuse_unless_dice_can_be_entered(self.settings)
        self.used_dice = True
        return Die(entered, total.bonus, total.wounds, Way.ENTERED, total.changes)

    def total(self, character: Character, stat: Stat, base: int | None = None) -> Breakdown:
        return self.system.stat(character, stat, stated=base)

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def passing_over_the_dead(self, targets: Iterable[Character]) -> Iterator[Character]:
        """The dead are told of in their place in the list."""
        for target in targets:
            if target.dead:
                self.emit(PassedOver(who(target), "dead"))
            else:
                yield target

    @taking_fields_of(Table)
    def update(self, **changes: Any) -> None:
        self.table = replace(self.table, **changes)

    def new_id(self, *, hidden: bool = False) -> int:
        if hidden:
            self.update(next_hidden_id=self.table.next_hidden_id + 1)
            return self.table.next_hidden_id - 1
        self.update(next_id=self.table.next_id + 1)
        return self.table.next_id - 1

    def get(self, character_id: int) -> Character:
        character = self.table.character(character_id)
        if character is None:
            raise Refusal("That character is no longer at this table.")
        return character

    def put(self, character: Character) -> Character:
        was, present = self.get(character.id), list(self.table.characters)
        if character.health != was.health:
            character = replace(character, stamp=self.stamp)
        present[present.index(was)] = character
        self.table = replace(self.table, characters=tuple(present))
        return character

    @taking_fields_of(Fight)
    def update_fight(self, **changes: Any) -> None:
        assert self.table.fight
        self.update(fight=replace(self.table.fight, **changes))

    def put_initiative(self, entry: InitiativeEntry) -> None:
        assert self.table.fight
        self.update_fight(order=tuple([entry if s.id == entry.id else s for s in self.table.fight.order]))

    def timed(self, effect: Effect) -> Effect:
        """Counted from this place in the order, if a fight is on."""
        fight = self.table.fight
        return replace(effect, since_round=fight.round, since_entry=fight.acting) if fight else effect

    def report(self, character: Character) -> None:
        status, before = status_of(self.table, character), self.began.character(character.id)
        was = systems.system_for(self.began.settings).condition(before) if before else None
        self.emit(Standing(who(character), status, as_before=was is status.condition is not InjuryState.HEALTHY))

    def bury(self, character: Character, save: Saved | None = None, *, by_fiat: bool = False) -> None:
        if character.summoned:
            return
        cause = CauseOfDeath() if by_fiat else character.cause
        death = Died(
            who=who(character),
            day=self.table.day,
            damage=cause.damage,
            source=cause.source,
            other_cause=cause.other,
            save=save,
            destroyed=character.unliving,
            by_fiat=by_fiat,
        )
        graves = [*self.table.graves, Grave(death, character.owner)]
        if len(graves) > limits.GRAVES:
            # The oldest NPC makes room before any player character does.
            graves.remove(next((grave for grave in graves if grave.death.who.npc), graves[0]))
        self.update(graves=tuple(graves))
        self.emit(death)
