"""A table as one viewer may see it. Each part is worked out only when a card asks for it."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from bot.core.value import replace
from bot.model.action import ActionKind
from bot.model.character import Character
from bot.model.defenses import Immunity
from bot.model.effect import Effect
from bot.model.events import Event
from bot.model.events.base import Personal
from bot.model.events.injury import Died
from bot.model.health import InjuryState, Status
from bot.model.job import Job
from bot.model.table import Table
from bot.model.use import Waits
from bot.rules.actions import able
from bot.rules.effects.applying import rounds_left
from bot.rules.injury import due_saves, systems
from bot.rules.play import status_of
from bot.views.visibility import concealment, masks, redaction


def hides(table: Table, character: Character) -> bool:
    return character.hidden or (character.npc and table.settings.hide_npc_stats)


class Pause(NamedTuple):
    waits: Waits
    stamp: int
    target: int
    is_an_attack: bool
    totals: frozenset[int]  # Of rolls that wait for an AC. Empty if they are secret, or naturals that need none.


_DOWN = (InjuryState.UNCONSCIOUS, InjuryState.STABLE, InjuryState.DYING, InjuryState.DEAD)


class Seen:
    """One character. `sheet` is None when their numbers are secret."""

    def __init__(self, table: Table, character: Character, *, hiding: bool, own: bool = False) -> None:
        self._table, self._character, self._hiding = table, character, hiding
        self.sheet = None if hiding and character.npc and not own else character
        self.id, self.name, self.owner = character.id, character.name, character.owner
        self.npc, self.away, self.dead = character.npc, character.away, character.dead
        self.with_the_party, self.hidden = character.with_the_party, character.hidden
        self.waiting, self.dying = character.waiting, character.dying
        self.stamp = character.stamp

    @cached_property
    def status(self) -> Status:
        real = status_of(self._table, self._character)
        return masks.status(real, of_an_npc=self.sheet is None) if self._hiding else real

    @property
    def is_down(self) -> bool:
        return self.status.condition in _DOWN

    @property
    def effects(self) -> list[Effect]:
        return list(self.each_effect())

    @property
    def has_effects(self) -> bool:
        return bool(self._character.effects)

    def each_effect(self) -> Iterator[Effect]:
        """With the rounds that it has left."""
        for effect in self._character.effects:
            left = rounds_left(effect, self._table.fight)
            held = replace(effect, rounds=None if left is None else max(1, left), pending=None, by=None)
            held = masks.brought_by_an_npc(held) if self._hiding else held
            yield held if self.sheet else masks.effect(held)

    @property
    def jobs(self) -> Sequence[Job]:
        return self._character.jobs if self.sheet else [masks.job(job) for job in self._character.jobs]

    @property
    def doses(self) -> list[tuple[int, str]]:
        """What a button can bring on now, by its stamp and its name. A poison's second save has no name."""
        if self.dead or self.waiting or not self._character.doses or self.status.fighting:
            return []
        return [
            (dose.pending.stamp, "" if Immunity.POISON in dose.pending.use.action.descriptors else dose.name)
            for dose in self._character.doses
            if dose.pending
        ]

    @property
    def pauses(self) -> list[Pause]:
        """What they hold that waits for a target, an AC or leave, with none of its figures."""
        found = []
        for each in self._character.pending:
            rolls = each.use.action.attack_rolls if self.sheet else []
            dice = (die for roll in rolls for die in (roll.die, roll.confirmation) if die and die.face not in (1, 20))
            totals = frozenset(die.total for die in dice)
            found.append(Pause(each.waits, each.stamp, each.use.targets[0], bool(each.use.action.attack_rolls), totals))
        return found

    def is_able(self, kind: ActionKind) -> bool:
        return not able.why_not(self._table, self._character, kind)

    @property
    def can_spend_stamina(self) -> bool:
        return due_saves.can_spend(systems.system_for(self._table.settings), self._character)


class Place(NamedTuple):
    character: Seen
    initiative: int
    up: bool
    flat_footed: bool
    sharing: bool  # The turn of the place above.
    delaying: bool
    readied: bool


class Order(NamedTuple):
    round: int  # 0 is the surprise round.
    turn: int
    gm: int | None
    places: list[Place]

    @property
    def acting(self) -> Seen | None:
        return _foremost([place.character for place in self.places if place.up])


def _foremost(up: Sequence[Seen]) -> Seen | None:
    """Of those who share a turn, the first who is on their feet."""
    return min(up, key=lambda each: (each.dead, each.is_down)) if up[1:] else next(iter(up), None)


class Scene:
    def __init__(self, table: Table, *, reveal: bool = False, to_player: int | None = None) -> None:
        """Only a private card reveals: everything to a GM, and to a player the numbers of the NPCs that are theirs."""
        self._table, self.revealed = table, reveal
        self.sees_all = reveal and to_player is None
        self._hiding = table.settings.hide_npc_stats and not self.sees_all
        self._own = {each.id for each in table.characters if each.owner == to_player} if reveal and to_player else ()
        self.settings, self.day, self.stash = table.settings, table.day, table.stash
        self.turn = table.fight.turn if table.fight else None

    @classmethod
    def across(cls, before: Table | None, after: Table, *, reveal: bool = False) -> tuple["Scene", "Scene"]:
        """Two states of a table on one card, where what either keeps secret stays so."""
        was, now = cls(before or Table(), reveal=reveal), cls(after, reveal=reveal)
        was._hiding = now._hiding = was._hiding or now._hiding
        return was, now

    @property
    def characters(self) -> list[Seen]:
        return [self.see(each) for each in self._known]

    def among(self, ids: Collection[int]) -> list[Seen]:
        return [self.see(each) for each in self._known if each.id in ids]

    def see(self, character: Character) -> Seen:
        return Seen(self._table, character, hiding=self._hiding, own=character.id in self._own)

    def changed_since(self, earlier: "Scene") -> list[tuple[Seen | None, Seen | None]]:
        """Each character who differs, as they were and as they are."""
        was, now = ({each.id: each for each in scene._known} for scene in (earlier, self))
        return [
            (earlier.see(was[key]) if key in was else None, self.see(now[key]) if key in now else None)
            for key in now | was
            if was.get(key) != now.get(key)
        ]

    @property
    def acting(self) -> Seen | None:
        return _foremost([self.see(each) for each in self._table.all_acting])

    @property
    def delaying(self) -> list[Seen]:
        """The first living member of each turn that has stepped out of the order."""
        entries = [entry for entry in self._table.fight.present if entry.delaying] if self._table.fight else []
        living = {each.id: each for each in self._known if not each.dead} if entries else {}
        first: dict[int, Character] = {}
        for entry in (each for each in entries if each.character in living):
            first.setdefault(entry.turn, living[entry.character])
        return [self.see(each) for each in first.values()]

    @property
    def readied(self) -> list[Seen]:
        entries = self._table.fight.order if self._table.fight else ()
        ids = {entry.character for entry in entries if entry.readied and not entry.vacated}
        return [each for each in self.among(ids) if not each.dead] if ids else []

    @cached_property
    def order(self) -> Order | None:
        fight = self._table.fight
        if fight is None:
            return None
        known, up = {each.id: each for each in self._known}, {entry.id for entry in fight.up}
        entries = [entry for entry in fight.present if entry.character in known]
        places = [
            Place(
                self.see(known[entry.character]),
                entry.count,
                up=entry.id in up,
                flat_footed=entry.flat_footed,
                sharing=index > 0 and entries[index - 1].turn == entry.turn,
                delaying=entry.delaying,
                readied=entry.readied,
            )
            for index, entry in enumerate(entries)
        ]
        return Order(fight.round_as_told, fight.turn, fight.gm, places)

    @property
    def graves(self) -> list[tuple[Died, bool]]:
        """Each death, and whether it was undone by a revival."""
        graves = (grave for grave in self._table.graves if self.sees_all or not grave.death.who.hidden)
        return [(redaction.death(grave.death) if self._hiding else grave.death, grave.revived) for grave in graves]

    def events(self, real: Sequence[Event]) -> list[Event]:
        events = list(real) if self.sees_all else concealment.of_events(real)
        if not self._hiding:
            return events
        # Their own NPC's numbers are theirs to see, but not the DC of another's poison on it.
        opened = (
            replace(each, who=replace(each.who, npc=False))
            if isinstance(each, Personal) and each.who.id in self._own
            else each
            for each in events
        )
        return [each for each in map(redaction.without_secrets, opened) if each]

    @property
    def _known(self) -> Sequence[Character]:
        return self._table.characters if self.sees_all else self._table.in_view
