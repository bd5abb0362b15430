"""One channel's game: the document that is stored, undone and exported."""

from typing import Annotated

from msgspec import Meta

from bot.core import limits
from bot.core.limits import Bonus, Signed, Snowflake, Tally
from bot.core.value import Value
from bot.model.character import Character
from bot.model.events.injury import Died
from bot.model.settings import Settings


class Slot(Value, frozen=True, kw_only=True):
    """A place in the order. A vacated one stays while effects are timed from it or its round lasts."""

    id: Tally
    character: Tally
    count: Signed
    modifier: Bonus
    vacated: bool = False
    flat_footed: bool = True
    acted_round: Tally = 0
    saved_round: Tally = 0
    mended_round: Tally = 0
    damage_taken: Tally = 0


class Fight(Value, frozen=True, kw_only=True):
    order: Annotated[tuple[Slot, ...], Meta(max_length=10_000)] = ()
    round: Annotated[int, Meta(ge=1, le=10**9)] = 1
    acting: Tally | None = None  # A slot's id.
    turn: Snowflake = 0  # The action that began this turn. Next turn buttons name it.
    gm: Snowflake | None = None  # Who started it, and is pinged for the NPCs' turns.

    @property
    def present(self) -> list[Slot]:
        return [slot for slot in self.order if not slot.vacated]

    def slot_of(self, character: Character) -> Slot | None:
        return next((s for s in self.order if s.character == character.id and not s.vacated), None)

    def position(self, slot_id: int | None) -> int:
        """Where a slot stands in the order; no slot is the top of the round."""
        return next((index for index, slot in enumerate(self.order) if slot.id == slot_id), -1)


class Grave(Value, frozen=True):
    death: Died
    owner: Snowflake | None = None
    revived: bool = False


class Table(Value, frozen=True, kw_only=True, omit_defaults=False):
    settings: Settings = Settings()
    characters: Annotated[tuple[Character, ...], Meta(max_length=limits.CHARACTERS)] = ()
    fight: Fight | None = None
    graves: Annotated[tuple[Grave, ...], Meta(max_length=limits.GRAVES)] = ()
    day: Tally = 1
    next_id: Tally = 1
    warned: bool = False

    def character(self, character_id: int) -> Character | None:
        return next((each for each in self.characters if each.id == character_id), None)

    @property
    def party(self) -> list[Character]:
        return [each for each in self.characters if not (each.npc or each.away or each.dead)]

    @property
    def acting(self) -> Character | None:
        if self.fight is None:
            return None
        slot = next((slot for slot in self.fight.present if slot.id == self.fight.acting), None)
        return self.character(slot.character) if slot else None

    def slot_of(self, character: Character) -> Slot | None:
        return self.fight.slot_of(character) if self.fight else None
