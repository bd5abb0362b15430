"""What a format's reader hands over: the file's own words, each in its place and not yet checked."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.rules.character.record import ListedSpell, Record, Skip

WOUNDS_LEFT_OUT = "Wounds and temporary hit points are not taken from a sheet. /damage and /heal give them."


class AttackRow(NamedTuple):
    name: str
    bonus: str
    damage: str
    critical: str = ""
    form: str = ""  # P/S, or Slashing.
    reach: str = ""  # "melee", "ranged" or "thrown", where the file says.
    two_handed: bool = False


class SkillRow(NamedTuple):
    name: str
    total: str
    ranks: str = ""


class GearRow(NamedTuple):
    name: str
    quantity: str = ""
    equipped: bool | None = None  # None where the file does not say.


@dataclass(frozen=True, kw_only=True)
class Transcript:
    """An empty text is what the file leaves out. Every figure is a total."""

    source: str
    name: str = ""
    classes: str = ""
    level: str = ""
    hit_dice: str = ""
    max_hp: str = ""
    fort: str = ""
    ref: str = ""
    will: str = ""
    init: str = ""
    ac: str = ""
    touch: str = ""
    flat_footed: str = ""
    abilities: Sequence[tuple[str, str]] = ()
    kind: str = ""
    subtypes: Sequence[str] = ()
    size: str = ""
    reduction: str = ""
    defenses: Sequence[str] = ()
    features: Sequence[str] = ()  # Feats and abilities of every sort, a few of which are defences.
    attacks: Sequence[AttackRow | str] = ()  # A text is a whole attack line.
    skills: Sequence[SkillRow] = ()
    race: str = ""
    alignment: str = ""
    xp: str = ""
    base_attack: str = ""
    grapple: str = ""
    domains: Sequence[str] = ()
    feats: Sequence[str] = ()
    gear: Sequence[GearRow] = ()
    spells: Sequence[ListedSpell] = ()
    gold: str = ""
    skipped: Sequence[Skip] = ()
    notes: Sequence[str] = ()


class Candidate(NamedTuple):
    """One of a file's characters. Only the one that is chosen is read."""

    name: str
    read: Callable[[], Record]
    is_companion: bool = False


def coins(amounts: Iterable[tuple[str, str]]) -> str:
    """A purse from each coin's count, as in 907 gp 1 sp."""
    return " ".join(f"{count} {coin}" for coin, count in amounts if count not in ("", "0"))
