"""From format 2 to format 3: jobs and items. Format 2 still held what format 1 had left unsaid about them."""

import re
from typing import Any

from bot.core import names
from bot.parse import skills
from bot.srd import prices

_Json = dict[str, Any]
_BATCH = re.compile(r"\b(arrows|bolts|bullets|shuriken) \(([1-9]\d{0,5})\)", re.IGNORECASE)


def table(raw: _Json) -> None:
    for character in raw.get("characters", ()):
        bonuses = dict(character.get("craft_bonuses", ()))
        for job in character.get("jobs", ()):
            job["bonus"] = bonuses.get(job["plan"]["trade"], job["bonus"])
            _plan(job["plan"])
        _spell_trades_one_way(character, bonuses)
        if "items" in character:
            character["items"] = _stacked([_in_pieces(_priced(stack)) for stack in character["items"]])


def _spell_trades_one_way(character: _Json, bonuses: dict[str, int]) -> None:
    """Weaponsmith was a trade apart from weaponsmithing. Someone with a bonus in both keeps both."""
    spelt: dict[str, str] = {}
    for typed in bonuses:
        taken = skills.trade(typed) in (*bonuses, *spelt.values())
        spelt[typed] = typed if taken else skills.trade(typed)
    if bonuses:
        character["craft_bonuses"] = [[spelt[typed], bonus] for typed, bonus in bonuses.items()]
    for plan in (job["plan"] for job in character.get("jobs", ())):
        plan["trade"] = spelt.get(plan["trade"], plan["trade"])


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
