"""The words for what a hit is: the kind of each of its parts, and the qualities of the whole."""

FORMS = ("bludgeoning", "piercing", "slashing")
ENERGY = ("acid", "cold", "electricity", "fire", "sonic")
# Neither weapon damage nor energy, so no DR applies.
OTHER = ("force", "positive", "negative", "spell", "falling", "untyped")
SNEAK = "sneak"  # Weapon damage that those immune to critical hits ignore.

ABILITY_DAMAGE = ("str", "dex", "con", "int", "wis", "cha")
ABILITY_DRAIN = tuple(f"{ability} drain" for ability in ABILITY_DAMAGE)
NEGATIVE_LEVELS = "negative levels"
# What a hit takes other than hit points.
LOSSES = (*ABILITY_DAMAGE, *ABILITY_DRAIN, NEGATIVE_LEVELS)

MATERIALS = ("silver", "cold iron", "adamantine")
ALIGNMENTS = ("good", "evil", "lawful", "chaotic")
QUALITIES = ("magic", "epic", *MATERIALS, *ALIGNMENTS, "ghost touch", "area")


def forms_of(kind: str) -> frozenset[str]:
    """A weapon of several forms at once has them as one kind, in order: "piercing slashing"."""
    return frozenset(kind.split()).intersection(FORMS)


def is_weapon(kind: str) -> bool:
    """The empty kind is a weapon of which nothing more was said."""
    return kind in ("", SNEAK) or bool(forms_of(kind))
