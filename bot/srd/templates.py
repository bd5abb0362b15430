"""Celestial and fiendish creatures, made from listed ones."""

from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from bot.core import names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.defenses import Defenses, Immunity, Reduction
from bot.model.stats import Stat
from bot.model.weapon import Weapon
from bot.parse.attacks.stated import borne
from bot.parse.creature_types import granted, merged
from bot.rules.stats import abilities, totals
from bot.srd.index import csv_rows


class _Template(NamedTuple):
    alignment: str
    opposed: str
    resists: tuple[str, ...]
    types: frozenset[str]


_BEASTS = ("animal", "vermin")
_TYPES = frozenset(
    (*_BEASTS, "aberration", "dragon", "fey", "giant", "humanoid", "magical beast", "monstrous humanoid", "plant")
)
_TEMPLATES = {
    "celestial": _Template("G", "E", ("acid", "cold", "electricity"), _TYPES),
    "fiendish": _Template("E", "G", ("cold", "fire"), _TYPES | {"ooze"}),
}
_BY_MAGIC = (("magic",),)
_LEAST_INTELLIGENCE = 3


def split(text: str) -> tuple[str, str]:
    """The template that a name begins with, if any, and the rest of it."""
    first, _, rest = names.key(text).partition(" ")
    return (first, rest) if first in _TEMPLATES and rest else ("", text)


def fits(template: str, kind: str, subtypes: Collection[str], alignment: str) -> bool:
    rule = _TEMPLATES[template.lower()]
    return kind in rule.types and "incorporeal" not in subtypes and rule.opposed not in alignment


def templated(base: Character, template: str) -> Character:
    """Hit points, saves, skills and attack bonuses stay as they were, even where the type changes."""
    template, rule = template.lower(), _TEMPLATES[template.lower()]
    if not fits(template, base.creature_type, base.subtypes, base.alignment):
        raise Refusal(f"{base.name} cannot be {template}: its type or its alignment rules that out.")
    name = names.character_name(f"{template.capitalize()} {base.name}")
    gained = _defenses(rule, base.levels.level)
    order = base.alignment[0] if base.alignment.startswith(("L", "C")) else "N"
    return totals.edited(
        base,
        name=name,
        monster=name,
        creature_type="magical beast" if base.creature_type in _BEASTS else base.creature_type,
        subtypes=tuple(dict.fromkeys((*base.subtypes, "extraplanar"))),
        alignment=_summoned_alignments().get(name, order + rule.alignment),
        abilities=tuple(
            (ability, max(score or 0, _LEAST_INTELLIGENCE) if ability is Stat.INT else score)
            for ability, score in base.abilities
        ),
        defenses=_better_of(_with_a_mind(base), gained),
        weapons=tuple(map(_as_magic, base.weapons)) if gained.reductions else base.weapons,
    )


def _defenses(rule: _Template, hit_dice: int) -> Defenses:
    return Defenses(
        reductions=(Reduction(10 if hit_dice >= 12 else 5, _BY_MAGIC),) if hit_dice >= 4 else (),
        resist=tuple((kind, 10 if hit_dice >= 8 else 5) for kind in rule.resists),
        spell_resistance=min(hit_dice + 5, 25),
    )


def _better_of(own: Defenses, gained: Defenses) -> Defenses:
    both = merged(own, gained)
    best = max((each.amount for each in both.reductions if each.bypass == _BY_MAGIC), default=0)
    return replace(both, reductions=tuple(e for e in both.reductions if e.bypass != _BY_MAGIC or e.amount == best))


def _with_a_mind(base: Character) -> Defenses:
    """Vermin are safe from what affects the mind only because they have none."""
    mindless = abilities.is_nonability(base, Stat.INT)
    if not mindless or Immunity.MIND_AFFECTING in granted(base.creature_type).immune:
        return base.defenses
    return replace(base.defenses, immune=tuple(e for e in base.defenses.immune if e != Immunity.MIND_AFFECTING))


def _as_magic(weapon: Weapon) -> Weapon:
    routine = tuple(borne(each, ("magic",), None) for each in weapon.routine)
    return replace(weapon, routine=routine, single=weapon.single and borne(weapon.single, ("magic",), None))


@cache
def _summoned_alignments() -> dict[str, str]:
    """The summoning lists settle law and chaos, which the templates leave open."""
    return {row["creature"]: row["alignment"] for row in csv_rows("summons.csv") if row["alignment"]}
