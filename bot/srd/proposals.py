"""What suits each base class and race. The data file says how to read it."""

import tomllib
from functools import cache

import msgspec

from bot.core import data_files
from bot.model.stats import Stat


class Likings(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    skills: tuple[str, ...]
    feats: tuple[str, ...]
    kit: tuple[str, ...]
    gear: tuple[str, ...]


class OfAClass(Likings, frozen=True, kw_only=True):
    about: str
    scores: tuple[Stat, ...]
    alignments: tuple[str, ...]
    options: dict[str, int] = {}
    spells: tuple[str, ...] = ()


class OfARace(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    about: str
    scores: dict[Stat, int] = {}


class Proposals(msgspec.Struct, frozen=True):
    treasure: tuple[int, ...]
    anyone: Likings
    races: dict[str, OfARace]
    classes: dict[str, OfAClass]


@cache
def listed() -> Proposals:
    return msgspec.convert(tomllib.loads(data_files.text("proposals.toml")), Proposals)
