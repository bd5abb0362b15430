"""The poisons that /poison knows: the SRD's table, its monsters', and any typed out."""

import re
from functools import cache

from bot.core import names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.weapon import Poison
from bot.parse.figures import checked_dc
from bot.parse.poison import poison, stages
from bot.srd import monsters
from bot.srd.index import Index, Row, csv_rows

_CURE = "For any other, type it out: DC 14, 1d6 Con/2d6 Con."
# Black lotus is its extract, but a lich is not lich dust, nor a shadow its essence.
_OPTIONAL_WORDS = frozenset({"extract", "leaf", "residue", "root", "paste", "powder", "fumes"})
_TYPED_OUT = re.compile(r"/|\bdc\b|[0-9](?![0-9]*(?:st|nd|rd|th)\b)|\b(?:initial|secondary)\b")


@cache
def _index() -> Index:
    listed = [row | {"srd_name": ""} for row in csv_rows("poisons.csv")]
    return Index([*listed, *(row for row in monsters.index().rows if row["poisonous"])], _OPTIONAL_WORDS)


def search(text: str) -> list[str]:
    return [row["name"] for row in _index().search(text)]


def find(text: str, dc: int | None = None) -> Poison:
    found = poison(text, dc) if _TYPED_OUT.search(names.key(text)) else _listed(_row(text))
    return found if dc is None else replace(found, dc=checked_dc(dc))


def _row(text: str) -> Row:
    if row := _index().exact(text):
        return row
    bare = re.sub(r"(?:'s)? (?:poison|venom)$", "", names.key(text))
    if row := _index().exact(bare):
        return row
    if monster := monsters.index().exact(bare):
        similar = names.listed(search(bare), "or", most=3)
        suggestion = f" Did you mean {similar}?" if similar else ""
        raise Refusal(f"{monster['name']} has no listed poison.{suggestion} {_CURE}")
    return _index().find(text, "poison", _CURE)


def _listed(row: Row) -> Poison:
    if "line" in row and (venom := monsters.poison_of(monsters.figures_of(row))):
        return venom
    initial, secondary = stages(row["initial"], row["secondary"])
    return Poison(name=row["name"], dc=int(row["dc"]), initial=initial, secondary=secondary)
