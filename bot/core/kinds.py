"""The words for what a hit is: the kind of each of its parts, and the qualities of the whole."""

from collections.abc import Collection
from functools import lru_cache

FORMS = ("bludgeoning", "piercing", "slashing")
ENERGY = ("acid", "cold", "electricity", "fire", "sonic")
# Neither weapon damage nor energy, so no DR applies.
OTHER = ("force", "positive", "negative", "falling", "untyped")
LIFE_ENERGY = ("positive", "negative")
SNEAK = "sneak"  # Weapon damage that those immune to critical hits ignore.

ABILITY_NAMES = {
    name[:3]: name for name in ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
}
ABILITY_DAMAGE = tuple(ABILITY_NAMES)
ABILITY_DRAIN = tuple(f"{ability} drain" for ability in ABILITY_DAMAGE)
NEGATIVE_LEVELS = "negative levels"
# What a hit takes other than hit points.
LOSSES = (*ABILITY_DAMAGE, *ABILITY_DRAIN, NEGATIVE_LEVELS)

MATERIALS = ("silver", "cold iron", "adamantine")
ALIGNMENT_LETTERS = {"G": "good", "E": "evil", "L": "lawful", "C": "chaotic"}
ALIGNMENTS = tuple(ALIGNMENT_LETTERS.values())
QUALITIES = ("magic", "epic", *MATERIALS, *ALIGNMENTS, "ghost touch", "area", "spell")
_LEAST_EPIC_BONUS = 6


@lru_cache(maxsize=64)
def forms_of(kind: str) -> frozenset[str]:
    """A weapon of several forms at once has them as one kind, in order: "piercing slashing"."""
    return frozenset(kind.split()).intersection(FORMS)


def of_forms(words: Collection[str | None]) -> str:
    return " ".join(form for form in FORMS if form in words)


@lru_cache(maxsize=64)
def is_weapon(kind: str) -> bool:
    """The empty kind is a weapon of which nothing more was said."""
    return kind in ("", SNEAK) or bool(forms_of(kind))


def qualities_among(words: Collection[str]) -> tuple[str, ...]:
    """In their one order. What is epic is magic too."""
    return tuple(each for each in QUALITIES if each in words or (each == "magic" and "epic" in words))


def quality_of_enhancement(bonus: int) -> str:
    return "epic" if bonus >= _LEAST_EPIC_BONUS else "magic"
