"""Every stated limit, and the ranges that stored and restored values are held to."""

from typing import Annotated, Final

from msgspec import Meta

EXPRESSION_LENGTH: Final = 500
DICE: Final = 1_000
SIDES: Final = 1_000
ROLLS: Final = 20
BRACKETS: Final = 20
DAMAGE: Final = 10_000
HIT_POINTS: Final = 10_000
BONUS: Final = 100
LEVEL: Final = 200
SCORE: Final = 200
LOWEST_AC: Final = -50
HIGHEST_AC: Final = 200
NAME_LENGTH: Final = 50
LABEL_LENGTH: Final = 100
CHARACTERS: Final = 200
CHARACTERS_A_PLAYER: Final = 20
HIDDEN_NPCS: Final = 50
SUMMONS: Final = 20
FEATS: Final = 100
SKILLS: Final = 100
EXPERIENCE: Final = 100_000_000
EFFECTS: Final = 20
MODIFIERS: Final = 12
DESCRIPTORS: Final = 40
LINE_LENGTH: Final = 1_000
DEFENSES: Final = 60
SWINGS: Final = 200
WEAPONS: Final = 16
STRIKES: Final = 100
ROUTINE: Final = 12
ITERATIVES: Final = 8
PARTS: Final = 8
RIDERS: Final = 8
ATTACK_LINE_LENGTH: Final = 1_000
ROUNDS: Final = 14_400  # A day, which is the most that can be typed.
LONGEST_ROUNDS: Final = 100_000_000
PENDING: Final = 60
JOBS: Final = 50
QUANTITY: Final = 100
FINISHED_ITEMS: Final = 50
TRADES: Final = 50
ITEMS: Final = 200
ITEM_NAME_LENGTH: Final = 80
STACK: Final = 1_000_000
REASON_LENGTH: Final = 100
LEDGER_ENTRIES: Final = 2_000
QUOTES: Final = 20
HOARDS: Final = 50
TREASURE_LEVEL: Final = 30
ENCHANTING_DAYS: Final = 1_000
GRAVES: Final = 1_000
DAYS: Final = 365
COPPER: Final = 100_000_000_000
UNDO_DEPTH: Final = 50
UNDO_BYTES: Final = 32_000_000  # Undo reaches back less far at a table whose copies would take more.
RESTORE_BYTES: Final = 10_000_000
RESTORE_BYTES_UNPACKED: Final = 100_000_000
LOGGED_FACES: Final = 200  # In one entry. Past this, the log keeps each roll's total alone.
ENTRY_BYTES: Final = 1_000_000
SHEET_BYTES: Final = 5_000_000
SHEET_BYTES_UNPACKED: Final = 20_000_000
FULL_TABLE_BYTES: Final = 5_000_000  # Past this, no character, weapon or job is added.
TABLE_BYTES: Final = 9_700_000  # Past this nothing grows, so an export always has room for the table.

# Running totals get far more room than play can use: a stored table must always load again.
_ROOM = 10**17

Tally = Annotated[int, Meta(ge=0, le=_ROOM)]
Signed = Annotated[int, Meta(ge=-_ROOM, le=_ROOM)]
Snowflake = Annotated[int, Meta(ge=0, le=2**63 - 1)]
SmallInt = Annotated[int, Meta(ge=-BONUS, le=BONUS)]
Rating = Annotated[int, Meta(ge=0, le=BONUS)]
OneToHundred = Annotated[int, Meta(ge=1, le=100)]
Name = Annotated[str, Meta(min_length=1, max_length=NAME_LENGTH)]
Score = Annotated[int, Meta(ge=0, le=SCORE)]
Amount = Annotated[int, Meta(ge=0, le=1_000)]
Note = Annotated[str, Meta(max_length=300)]
Label = Annotated[str, Meta(max_length=LABEL_LENGTH)]
