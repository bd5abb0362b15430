"""Myth-Weavers JSON: a flat list of boxes, all typed by the player."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

from bot.core import names
from bot.core.refusal import Refusal
from bot.importers.sheets import documents, parts, text_spells
from bot.importers.sheets.cells import cell, is_empty
from bot.importers.sheets.transcript import AttackRow, GearRow, SkillRow, Transcript
from bot.model.character import Feat
from bot.parse.figures import ABILITY_NAMES
from bot.rules.character.record import ListedSpell
from bot.rules.stats import feats
from bot.srd import prices, spells

_WRAPPERS = ("sheet_data", "sheetdata", "jsondata", "data")
_MARKS = ("_meta_sheet_data_version", "acflat", "skill01ab", "fortitude_total")
_OF_OTHER_GAMES = re.compile(r"surge|^[ek]ac|bloodied|threshold|proficiency_bonus|^ancestry|^class_?dc")
_MOST_WEAPONS = 20
_MOST_ROWS = 100
_MOST_SPELLS = 200
_HEADING = re.compile(r"[-=#*_~\[<]")
_WHEN_TAKEN = re.compile(r"^(?:[\w ]{1,12}\)|\w{0,5} ?[0-9]+\w{0,2}[:.]|(?:bonus )?feat:) ?", re.IGNORECASE)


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
    feat_rows = [box(f"feat{n}", f"feat_{n}") for n in range(1, _MOST_ROWS)]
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
        features=feat_rows,
        skills=[
            SkillRow(
                name, box(f"skill{n:02}mod", f"skill_{n}_skill_mod"), box(f"skill{n:02}rank", f"skill_{n}_rank") or "0"
            )
            for n in range(1, _MOST_ROWS)
            if (name := box(f"skill{n:02}", f"skill_{n}_name"))
        ],
        race=box("race"),
        size=box("size"),
        alignment=box("alignment"),
        xp=box("xpcurrent"),
        base_attack=box("mabbase", "mab_base"),
        feats=[
            *_feats(feat_rows, trusted=True),
            *_feats([box(f"featxtra{n}") for n in range(_MOST_ROWS)], trusted=False),
        ],
        gear=_gear(box),
        spells=list(_spells(box)),
        gold=box("__txt_cash", "cash", "currency"),
        notes=[f"The totals may count the sheet's temporary {names.listed(temporary)}."] * bool(temporary),
    )


def _feats(rows: list[str], *, trusted: bool) -> Iterator[str]:
    """These rows hold class features and notes too, so what the SRD lacks counts only in a run of feats."""
    for before, row in pairwise(["", *rows]):
        if _HEADING.match(row):
            trusted = bool(re.search(r"(?i)\bfeats?\b", row))
            continue
        if before and not row:
            trusted = False
        name = _WHEN_TAKEN.sub("", row, count=1)
        cut = re.split(r" - | ->", name)[0]
        named = [each for each in (cut, name) if (found := parts.feats_in(each)) and _is_listed(found[0])]
        if named:
            yield named[0]
        elif trusted and name[:1].isalpha() and "first slot" not in name.lower():
            yield re.split(r"[:(]", cut)[0].strip()


def _is_listed(feat: Feat) -> bool:
    return feat.name in feats.listed() and bool(feat.choice or not feats.listed()[feat.name]["choice"])


def _gear(box: Callable[..., str]) -> list[GearRow]:
    """The armour and the weapons have boxes of their own, and may be in the list again."""
    rows = [GearRow(box(f"gear{n:02}", f"equip{n}_")) for n in range(1, _MOST_ROWS)]
    worn = [
        GearRow(_with_its_noun(box(f"{each}name"), each), equipped=box(f"{each}worn").lower() not in ("0", "false"))
        for each in ("armor", "shield")
    ]
    listed = {names.key(each.name).removesuffix(" armor") for each in worn}
    return worn + [each for each in rows if names.key(each.name).removesuffix(" armor") not in listed]


def _with_its_noun(name: str, noun: str) -> str:
    """In the box for a shield, people write just Heavy steel."""
    return f"{name} {noun}" if name and not prices.listed(name) and prices.listed(f"{name} {noun}") else name


def _spells(box: Callable[..., str]) -> Iterator[ListedSpell]:
    """One to a row, with how often it is prepared beside it, or a level's whole list in one row."""
    level = None
    for n in range(1, _MOST_SPELLS):
        row, times = box(f"spell{n:02}", f"spell_{n}"), box(f"spell{n:02}cast", f"spell_{n}_mem")
        if _HEADING.match(row):
            said = re.search(r"(?i)level ([0-9])\b|\b([0-9])\w*[ -]level", row)
            level = int(said[1] or said[2]) if said else None
        elif found := text_spells.by_level(row, "", prepared=False):
            yield from found
        elif row and (spells.exact(name := row.rpartition(": ")[2]) or re.fullmatch(r"[A-Za-z' ,]{3,40}", row)):
            yield from [ListedSpell(name, "", level, parts.copies(times))] * (not row.lower().endswith(" slot"))
