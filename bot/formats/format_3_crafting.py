"""From format 2 to format 3: jobs and items. Format 2 still held what format 1 had left unsaid about them."""

import re
from typing import Any

from bot.core import names
from bot.srd import prices

_Json = dict[str, Any]
_BATCH = re.compile(r"\b(arrows|bolts|bullets|shuriken) \(([1-9]\d{0,5})\)", re.IGNORECASE)


def table(raw: _Json) -> None:
    for character in raw.get("characters", ()):
        bonuses = dict(character.get("craft_bonuses", ()))
        for job in character.get("jobs", ()):
            job["bonus"] = bonuses.get(job["plan"]["trade"], job["bonus"])
            _plan(job["plan"])
        if "items" in character:
            character["items"] = _stacked([_in_pieces(_priced(stack)) for stack in character["items"]])


def _plan(plan: _Json) -> None:
    if any(note.startswith("No price was given") for note in plan.get("notes", ())):
        plan["unpriced"] = True
    if plan["stages"][1:] and "component_price" not in plan:
        plan["component_price"] = 3 * plan["stages"][1]["materials"]
    if made_from := (plan.get("magic") or {}).get("made_from"):
        plan["magic"]["made_from"] = _in_pieces(made_from)


def _priced(stack: _Json) -> _Json:
    """Work finished under format 1 had no price, and was shown at the SRD's."""
    listed = prices.listed(stack["item"]) if stack.get("price") is None else None
    return stack | {"price": listed.count * listed.price} if listed and listed.price is not None else stack


def _in_pieces(stack: _Json) -> _Json:
    """Ammunition was counted in batches."""
    batch, price = _BATCH.search(stack["item"]), stack.get("price")
    if batch is None or (price or 0) % int(batch[2]):
        return stack
    name, size = _BATCH.sub(r"\1", stack["item"], count=1), int(batch[2])
    return {"item": name, "count": stack.get("count", 1) * size, "price": price and price // size}


def _stacked(stacks: list[_Json]) -> list[_Json]:
    merged: dict[tuple[str, int | None], _Json] = {}
    for stack in stacks:
        first = merged.setdefault((names.key(stack["item"]), stack.get("price")), stack | {"count": 0})
        first["count"] += stack.get("count", 1)
    return list(merged.values())
