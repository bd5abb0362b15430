"""One channel's game: the document that is stored, undone and exported."""

from operator import attrgetter
from typing import Annotated

from msgspec import Meta

from bot.core import limits
from bot.core.limits import Signed, SmallInt, Snowflake, Tally
from bot.core.value import Value
from bot.model.character import Character
from bot.model.events.injury import Died
from bot.model.item import Item
from bot.model.settings import Settings
from bot.model.spell import MOST_DEFINED, Spell

# The hidden are numbered apart, or the gaps in the numbers of jobs would give them away.
FIRST_HIDDEN_ID = 10**12


class InitiativeEntry(Value, frozen=True, kw_only=True):
    """A place in the order. A vacated one stays while effects are timed from it or its round lasts."""

    id: Tally
    character: Tally
    count: Signed
    modifier: SmallInt
    group: Tally = 0  # Slots side by side with one number here share a turn.
    delaying: bool = False
    vacated: bool = False
    flat_footed: bool = True
    acted_round: Tally = 0
    acted_apart: bool = False  # That turn was not the one that their group had last.
    saved_round: Tally = 0
    mended_round: Tally = 0
    cleaved_round: Tally = 0
    damage_taken: Tally = 0
    readied: bool = False
    just_roused: bool = False  # Their last turn was the one that ended being flat-footed.
    unplayed: Snowflake = 0  # The action that brought a hidden NPC's turn, until a GM has played it.
    cued_in: Snowflake = 0  # The turn at whose end a GM was stopped for that.

    @property
    def turn(self) -> int:
        """The same for all who act together."""
        return self.group or self.id


class Fight(Value, frozen=True, kw_only=True):
    order: Annotated[tuple[InitiativeEntry, ...], Meta(max_length=10_000)] = ()
    round: Annotated[int, Meta(ge=1, le=10**9)] = 1
    acting: Tally | None = None  # A slot's id.
    turn: Snowflake = 0  # The action that began this turn. Next turn buttons name it.
    gm: Snowflake | None = None  # Who started it, and is pinged for the NPCs' turns.
    surprise: bool = False  # The first round counted here is a surprise round.
    together: bool = False  # NPCs of one kind share a turn.

    @property
    def round_as_told(self) -> int:
        """0 is the surprise round."""
        return self.round - self.surprise

    @property
    def up(self) -> list[InitiativeEntry]:
        for acting in self.order:
            if acting.id == self.acting:
                begun = [each for each in self.sharing_with(acting) if each.acted_round == self.round]
                return [each for each in begun if not (each.vacated or each.delaying or each.acted_apart)]
        return []

    def sharing_with(self, entry: InitiativeEntry) -> list[InitiativeEntry]:
        """All who have that turn."""
        turn = entry.turn
        return [each for each in self.order if (each.group or each.id) == turn]

    @property
    def present(self) -> list[InitiativeEntry]:
        return [entry for entry in self.order if not entry.vacated]

    def initiative_of(self, character: Character) -> InitiativeEntry | None:
        for entry in self.order:
            if entry.character == character.id and not entry.vacated:
                return entry
        return None

    def position(self, slot_id: int | None) -> int:
        """Where a slot stands in the order; no slot is the top of the round."""
        return next((index for index, entry in enumerate(self.order) if entry.id == slot_id), -1)


class Grave(Value, frozen=True):
    death: Died
    owner: Snowflake | None = None
    revived: bool = False


class Stash(Value, frozen=True):
    """The party's own purse and pack."""

    gold: Tally = 0
    items: Annotated[tuple[Item, ...], Meta(max_length=limits.ITEMS)] = ()
    hoards: Annotated[tuple[Snowflake, ...], Meta(max_length=limits.HOARDS)] = ()  # The latest rolls put in it.


class Table(Value, frozen=True, kw_only=True, omit_defaults=False):
    settings: Settings = Settings()
    characters: Annotated[tuple[Character, ...], Meta(max_length=limits.CHARACTERS + limits.HIDDEN_NPCS)] = ()
    fight: Fight | None = None
    graves: Annotated[tuple[Grave, ...], Meta(max_length=limits.GRAVES)] = ()
    stash: Stash = Stash()
    spells: Annotated[tuple[Spell, ...], Meta(max_length=MOST_DEFINED)] = ()  # From other books.
    day: Tally = 1
    next_id: Tally = 1
    next_hidden_id: Tally = FIRST_HIDDEN_ID
    warned: bool = False

    def character(self, character_id: int) -> Character | None:
        for each in self.characters:  # Twice as quick as a generator, and every rule comes through here.
            if each.id == character_id:
                return each
        return None

    @property
    def party(self) -> list[Character]:
        return [each for each in self.characters if not (each.npc or each.away or each.dead or each.summoned)]

    @property
    def in_view(self) -> list[Character]:
        return [each for each in self.characters if not each.hidden]

    @property
    def all_acting(self) -> list[Character]:
        """Everyone whose turn it is, the living first."""
        up = [self.character(entry.character) for entry in self.fight.up] if self.fight else ()
        return sorted([each for each in up if each and not each.hidden], key=attrgetter("dead"))

    @property
    def acting(self) -> Character | None:
        return next(iter(self.all_acting), None)

    def initiative_of(self, character: Character) -> InitiativeEntry | None:
        return self.fight.initiative_of(character) if self.fight else None
