"""What players call a spell, where that is not its name in the SRD."""

import re
from collections.abc import Iterator

from bot.core import kinds, names
from bot.core.armory import shorthand
from bot.parse import defense_words
from bot.srd.index import spelling

# The printed rulebook names these after a wizard, as it does all that the SRD calls Mage's.
_OWNED = {
    spelling(each)
    for each in (
        "acid arrow", "black tentacles", "clenched fist", "crushing hand", "floating disk", "forceful hand",
        "freezing sphere", "grasping hand", "hideous laughter", "instant summons", "interposing hand",
        "irresistible dance", "magic aura", "mnemonic enhancer", "resilient sphere", "secret chest", "secure shelter",
        "telekinetic sphere", "telepathic bond", "tiny hut", "transformation",
    )
}  # fmt: skip
_SHORT = shorthand.CURES | {
    "mm": "magic missile", "gmw": "greater magic weapon", "ddoor": "dimension door", "dimdoor": "dimension door",
    "invis": "invisibility", "dispel": "dispel magic", "seeinvisible": "see invisibility",
    "greaterdispelling": "greater dispel magic",
}  # fmt: skip
_PROTECTION = (r"^prot(?:ection|\.)? (?:from |vs\.? |against )?", "protection from ")
_WORDS = (
    (r"^sm ?(?=[1-9ivx])", "summon monster "),
    (r"^sna ?(?=[1-9ivx])", "summon nature's ally "),
    _PROTECTION,
    (r"^(?:magic )?circle (?:vs\.?|against) ", "magic circle against "),
)
_OF_ONE_ENERGY = re.compile(r"(resist|protectionfrom)(?:energy)?([a-z]+)")


def without_an_owner(text: str) -> Iterator[str]:
    if found := re.fullmatch(r"[a-z]+(?:'|(?<!s))s (.+)", names.key(text[:200])):
        yield found[1] if spelling(found[1]) in _OWNED else f"mage's {found[1]}"


def readings(text: str) -> Iterator[str]:
    """Names that the text may stand for. Only one that is a spell's whole name counts."""
    plain = names.key(text[:200]).rstrip(".!")
    for short, long in _WORDS:
        plain = re.sub(short, long, plain)
    yield from (_SHORT.get(spelling(plain), plain), plain.removesuffix("s"), f"{plain}s")
    yield from without_an_owner(plain)
    if found := of_one_energy(plain):
        yield found[0]


def of_one_energy(text: str) -> tuple[str, str] | None:
    """Resist fire is Resist energy, with fire as its choice."""
    found = _OF_ONE_ENERGY.fullmatch(spelling(re.sub(*_PROTECTION, names.key(text[:200]))))
    kind = defense_words.word(found[2]) if found else None
    return (f"{found[1]}energy", kind) if found and kind and kind in kinds.ENERGY else None
