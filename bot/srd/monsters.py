"""The creatures that /npc add knows."""

from functools import cache

from bot.core import names
from bot.core.refusal import Refusal
from bot.importers.statblock import npc_sheet
from bot.model.character import Character
from bot.srd.index import Index


@cache
def _index() -> Index:
    return Index("monsters.csv")


def search(text: str) -> list[str]:
    return [row["name"] for row in _index().search(text)]


def find(text: str) -> Character:
    if names.key(text) == "psicrystal":
        raise Refusal("A psicrystal takes its numbers from its master. Make it with /character create.")
    row = _index().find(text, "monster", "For any other, use /npc paste.")
    amount, _, bypass = row["dr"].partition("/")
    figures = int(row["hp"]), int(row["fort"]), int(row["init"])
    return npc_sheet(row["name"], row["type"], row["hit_dice"], *figures, (int(amount or 0), bypass))
