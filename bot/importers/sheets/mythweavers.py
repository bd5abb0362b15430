"""Myth-Weavers JSON: a flat list of boxes, all typed by the player."""

import re
from typing import Any

from bot.core import names
from bot.core.refusal import Refusal
from bot.importers.sheets import documents
from bot.importers.sheets.cells import cell, is_empty
from bot.importers.sheets.transcript import AttackRow, Transcript
from bot.parse.figures import ABILITY_NAMES

_WRAPPERS = ("sheet_data", "sheetdata", "jsondata", "data")
_MARKS = ("_meta_sheet_data_version", "acflat", "skill01ab", "fortitude_total")
_OF_OTHER_GAMES = re.compile(r"surge|^[ek]ac|bloodied|threshold|proficiency_bonus|^ancestry|^class_?dc")
_MOST_WEAPONS = 20
_MOST_ROWS = 100


def boxes_in(document: Any) -> dict[str, Any] | None:
    """The boxes may be wrapped twice, and the inner JSON may be a text."""
    for _ in range(3):
        if not isinstance(document, dict):
            return None
        if any(mark in document for mark in _MARKS):
            return document
        document = next((document[key] for key in _WRAPPERS if key in document), None)
        if isinstance(document, str) and document.startswith("{"):
            document = documents.json_in(document.encode(errors="replace"))
    return None


def transcript(boxes: dict[str, Any]) -> Transcript:
    def box(*keys: str) -> str:
        """Each template has its own name for a box."""
        return next(filter(None, (cell(boxes.get(key)) for key in keys)), "")

    has_saves = any(key in boxes for key in ("fort", "reflex", "fortitude_total", "reflex_total"))
    if not has_saves or any(map(_OF_OTHER_GAMES.search, boxes)):
        raise Refusal("That Myth-Weavers sheet is blank or for another game. I read those for 3.5 and Pathfinder 1.")
    attacks = [
        AttackRow(
            box(f"weapon{n}", f"wpn{n}_name"),
            box(f"weapon{n}ab", f"wpn{n}_ab"),
            box(f"weapon{n}damage", f"wpn{n}_dmg"),
            box(f"weapon{n}crit", f"wpn{n}_crit"),
            box(f"weapon{n}type", f"wpn{n}_type"),
        )
        for n in range(1, _MOST_WEAPONS + 1)
    ]
    temporary = [name.title() for name in ABILITY_NAMES if box(f"{name}temp") not in ("", "0", box(name))]
    return Transcript(
        source="Myth-Weavers JSON",
        name=box("name"),
        classes=box("class"),
        level=box("level"),
        max_hp=box("hp", "max_hp"),
        fort=box("fort", "fortitude_total"),
        ref=box("reflex", "reflex_total"),
        will=box("will", "will_total"),
        init=box("init", "init_total"),
        ac=box("ac", "ac_total"),
        touch=box("actouch", "ac_touch"),
        flat_footed=box("acflat", "ac_flat_footed"),
        abilities=[(name, score) for name in ABILITY_NAMES if (score := box(name, f"{name}_score"))],
        reduction=box("damagered", "damage_reduction"),
        attacks=[each for each in attacks if not (is_empty(each.name) and is_empty(each.damage))],
        defenses=[f"SR {spells}" for spells in [box("spellresist", "spell_resistance")] if spells.strip("0-")],
        features=[box(f"feat{n}", f"feat_{n}") for n in range(1, _MOST_ROWS)],
        skills=[
            (box(f"skill{n:02}", f"skill_{n}_name"), box(f"skill{n:02}mod", f"skill_{n}_skill_mod"))
            for n in range(1, _MOST_ROWS)
        ],
        gold=box("__txt_cash", "cash", "currency"),
        notes=[f"The totals may count the sheet's temporary {names.listed(temporary)}."] * bool(temporary),
    )
