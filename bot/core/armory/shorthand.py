"""The short ways that players write an item's name, as the SRD spells them."""

import re
from functools import lru_cache

from bot.core.numbers import ordinal

CURES = {f"c{grade[0]}w": f"cure {grade} wounds" for grade in ("light", "moderate", "serious", "critical")}
_WORDS = {
    "m/w": "masterwork",
    "comp": "composite",
    "mith": "mithral",
    "hvy": "heavy",
    "lt": "light",
    "xbow": "crossbow",
    "x-bow": "crossbow",
    "nat": "natural",
    "hemp": "hempen",
    "torches": "torch",
    "of prot": "of protection",
    "of res": "of resistance",
    "of dex": "of dexterity",
    "of wis": "of wisdom",
    "of cha": "of charisma",
    "headband of int": "headband of intellect",
    "headband of intelligence": "headband of intellect",
    "amulet of con": "amulet of health",
    "amulet of constitution": "amulet of health",
    "belt of str": "belt of giant strength",
    "belt of giant str": "belt of giant strength",
    "belt of strength": "belt of giant strength",
    "of ogre strength": "of ogre power",
    "quickness in action": "quickness of action",  # The SRD has both.
    **CURES,
}
_WORD = re.compile(rf"\b({'|'.join(_WORDS)})\b\.?", re.IGNORECASE | re.ASCII)
_BOW = r"(?:composite )?((?:long|short) ?bow)"
_PHRASES = [
    (re.compile(pattern, re.IGNORECASE), meant)
    for pattern, meant in (
        (r"(?<=[0-9] str) bonus\b|(?<=[0-9] strength) bonus\b", ""),
        # The figure after a bow that is only mighty or masterwork is its Strength rating.
        (rf"^((?:masterwork |mwk? )?)mighty {_BOW} ?[(\[]?\+ ?([0-9]+)[)\]]?$", r"\1composite \2 (+\3 str)"),
        (rf"^((?:masterwork|mwk?) )(?=composite){_BOW} ?\+ ?([0-9]+)$", r"\1composite \2 (+\3 str)"),
        (rf"\bmighty {_BOW}", r"composite \1"),
        (r"\b((?:cure|inflict) (?:minor|light|moderate|serious|critical))\b(?! wound)", r"\1 wounds"),
        (r"(?<!metamagic )\brod of (?=(?:empower|enlarge|extend|maximize|quicken|silent)\b)", "metamagic rod of "),
        (r"^(?:iron )?rations?$", "trail rations"),
        (r"^shield \((light|heavy)[/, ]+metal\)", r"\1 steel shield"),  # PCGen's names.
        (r"^shield \((light|heavy)[/, ]+wood\)", r"\1 wooden shield"),
        (r"^strand of prayer beads$", "strand of prayer beads (standard)"),
    )
]
_PEARL = re.compile(r"pearl of power\W+(?:level )?([1-9])(?:st|nd|rd|th)?(?:.level)?(?: spell)?\)?", re.IGNORECASE)


@lru_cache(maxsize=1_024)
def spelt_out(name: str) -> str:
    if pearl := _PEARL.fullmatch(name):
        return f"pearl of power ({ordinal(int(pearl[1]))})"
    name = _WORD.sub(lambda word: _WORDS[word[1].lower()], name)
    for pattern, meant in _PHRASES:
        name = pattern.sub(meant, name)
    return name
