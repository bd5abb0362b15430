"""A panel keeps nothing in memory: each of its controls holds all that has been chosen."""

import base64
from collections.abc import Sequence
from enum import IntEnum

from bot.core.refusal import Refusal
from bot.views.components import Id, fingerprint
from bot.views.magic.asking import packed, unpacked

_LONGEST_LIST = 24
_MASK = "~"


class Tab(IntEnum):
    HOME = 0
    ATTACK = 1
    CAST = 2
    USE = 3
    CHECK = 4


class Control(IntEnum):
    SHOW = 0  # A button that only leads to the state in its id.
    COMMIT = 1
    ACTOR = 2
    BAND = 3
    SHELF = 4
    WHAT = 5
    CHOICE = 6
    WEAPON = 7
    TARGETS = 8
    EXTRAS = 9
    POWER = 10


class OpenPanel(Id, frozen=True, tag="play"):
    """It answers with a new private card, so it may be on any other."""

    tab: Tab = Tab.HOME
    character: int = 0  # With none: whoever is up or, at the home tab, the member's own.


class Panel(Id, frozen=True, tag="p"):
    """The panel's whole state. For any choice that is still empty, the panel proposes one."""

    actor: int
    tab: Tab = Tab.HOME
    seen: str = ""  # A token of the turn and of their last action, so that it acts once.
    what: str = ""  # These three are tokens of names.
    choice: str = ""
    weapon: str = ""
    targets: str = ""
    band: str = ""  # Those who attack together.
    extras: int | None = None  # Tactics or metamagic, as bits.
    power: int | None = None
    shelf: int = 0
    paged: Control = Control.SHOW  # The one menu that is past its first page.
    page: int = 0
    control: Control = Control.SHOW
    row: int = 0  # It tells like menus apart.


def token(value: object) -> str:
    return _text(fingerprint(value).to_bytes(4))


def pack(ids: Sequence[int], among: Sequence[int]) -> str:
    """The ids in order, if that is short. Otherwise a bit for each of `among`, and a token to notice if it changes."""
    if len(text := packed(ids)) <= _LONGEST_LIST:
        return text
    bits = sum(1 << place for place, each in enumerate(among) if each in ids)
    return _MASK + token(among[: bits.bit_length()])[:3] + _text(bits.to_bytes(-(-bits.bit_length() // 8)))


def unpack(text: str, among: Sequence[int]) -> tuple[int, ...]:
    if not text.startswith(_MASK):
        return unpacked(text)
    bits = int.from_bytes(base64.urlsafe_b64decode(text[4:] + "=="))
    if token(among[: bits.bit_length()])[:3] != text[1:4]:
        raise Refusal("Someone has left the table since those were chosen, so nothing was spent. /play begins again.")
    return tuple(each for place, each in enumerate(among) if bits >> place & 1)


def _text(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")
