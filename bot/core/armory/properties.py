"""The words around a weapon's own name: its enhancement, material and special abilities."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache

from bot.core import kinds, names
from bot.core.armory import shorthand, specific

_QUALITIES = {
    "magic": "magic",
    "magical": "magic",
    "incorporeal": "magic",
    "silver": "silver",
    "silvered": "silver",
    "cold iron": "cold iron",
    "adamantine": "adamantine",
    "holy": "good",
    "unholy": "evil",
    "axiomatic": "lawful",
    "anarchic": "chaotic",
    "ghost touch": "ghost touch",
}
_ENERGY_ABILITIES = {
    "flaming": "fire",
    "frost": "cold",
    "shock": "electricity",
    "shocking": "electricity",
    "corrosive": "acid",
}
_BURSTS = {"flaming burst": "fire", "icy burst": "cold", "shocking burst": "electricity"}
_OTHER_ABILITIES = (
    *(*_BURSTS, "thundering", "holy", "unholy", "axiomatic", "anarchic"),
    *("bane", "brilliant energy", "disruption", "merciful", "vicious", "vorpal", "wounding"),
)
_PLAIN_WORDS = (
    *("masterwork", "mwk", "mw", "keen", "alchemical", "mithral", "darkwood", "mighty", "broken", "primary"),
    *("ki focus", "spell storing", "mighty cleaving", "distance"),
    *("dancing", "defending", "returning", "seeking", "speed", "tiny", "small", "medium", "large", "huge"),
)
_ENERGY_WORDS = (
    {energy: energy for energy in kinds.ENERGY}
    | _ENERGY_ABILITIES
    | {"lightning": "electricity", "burning": "fire", "scorching": "fire", "flame": "fire"}
)


def any_of(phrases: Iterable[str]) -> re.Pattern[str]:
    """Whole words only, and the longest first, so that "cold iron" is never "cold"."""
    choices = "|".join(phrase.replace(" ", "[ -]") for phrase in sorted(phrases, key=len, reverse=True))
    return re.compile(rf"\b(?:{choices})\b", re.IGNORECASE)


_QUALITY = any_of(_QUALITIES)
_ABILITY = any_of([*_ENERGY_ABILITIES, *_OTHER_ABILITIES])
_ENERGY = any_of([*_ENERGY_WORDS, "cold iron"])
_DECORATIVE = any_of({*_QUALITIES, *_ENERGY_ABILITIES, *_OTHER_ABILITIES, *_PLAIN_WORDS} - {"incorporeal"})
# A word that a hyphen ties to one is left whole, or demon-bane would leave "demon-".
_DECORATION = re.compile(rf"(?<!\w-)(?:{_DECORATIVE.pattern}-)*{_DECORATIVE.pattern}(?!-\w)", re.IGNORECASE)
_IN_PLAY = any_of([*_ENERGY_ABILITIES, *_OTHER_ABILITIES, "keen", "speed", "seeking", "ki focus"])
_FOE = (
    "(?:air|chaotic|earth|evil|fire|good|lawful|water) outsider|(?:aquatic|monstrous) humanoid|magical beast|"
    "aberration|animal|construct|dragon|elemental|fey|giant|ooze|plant|undead|vermin|outsider|shapechanger|"
    "dwarf|elf|gnoll|gnome|goblinoid|halfling|human|reptilian|orc"
)
_BANE = re.compile(rf"\b({_FOE})s?[ -]?bane\b|\bbane (?:of |vs\.? |against |\()({_FOE})s?\b", re.IGNORECASE)
_BRACKETS = re.compile(r"\([^()]*\)")
_PLUS = re.compile(r"/?\+ ?[0-9]+(?: str\b)?", re.IGNORECASE)
_MASTERWORK = re.compile(r"\b(?:masterwork|mwk|mw|adamantine)\b")
_RATING = re.compile(r"\+ ?([0-9]{1,2}) str|str(?:ength)? \+? ?([0-9]{1,2})|\(\+ ?([0-9]{1,2})\)")
_ENHANCEMENT = re.compile(r"(?<!str )\+ ?([0-9]{1,3})\b(?! str)")


def _spelt_out(name: str) -> str:
    return shorthand.spelt_out(names.key(specific.described(name)))


def _found(pattern: re.Pattern[str], name: str) -> list[str]:
    return [phrase.replace("-", " ") for phrase in pattern.findall(_spelt_out(name))]


def name_qualities(name: str) -> tuple[str, ...]:
    qualities = [_QUALITIES.get(word, "") for word in _found(_QUALITY, name)]
    if plus := enhancement(name):
        qualities.append(kinds.quality_of_enhancement(plus))
    return kinds.qualities_among(qualities)


def enhancement(name: str) -> int:
    text = _spelt_out(name)
    # A bow's bracketed figure is its Strength rating.
    found = _ENHANCEMENT.search(_BRACKETS.sub("", text) if "bow" in text else text)
    return int(found[1]) if found else 0


def is_masterwork(name: str) -> bool:
    return bool(_MASTERWORK.search(_spelt_out(name)))


def name_riders(name: str, kinds_dealt: Collection[str]) -> tuple[str, ...]:
    """The special abilities that the line's dice do not account for. No dice are ever added for them."""
    abilities = dict.fromkeys(_found(_ABILITY, name))
    return tuple(ability for ability in abilities if _ENERGY_ABILITIES.get(ability) not in kinds_dealt)


@lru_cache(maxsize=256)
def abilities(name: str) -> tuple[str, ...]:
    """The special abilities that bear on an attack, and a specific weapon's own name. A bane is named for its foe."""
    found = ["shock" if each == "shocking" else each for each in _found(_IN_PLAY, name) if each != "bane"]
    foes = (each[1] or each[2] for each in _BANE.finditer(_spelt_out(name).replace("ves", "f")))
    return tuple(dict.fromkeys(filter(None, (*found, *(f"{foe} bane" for foe in foes), specific.named(name).lower()))))


def name_energy(name: str) -> str | None:
    energies = {_ENERGY_WORDS[word] for word in _found(_ENERGY, name) if word in _ENERGY_WORDS}
    return energies.pop() if len(energies) == 1 else None


def says(name: str, word: str) -> bool:
    return word in re.findall(r"\w+", _spelt_out(name))


def unbracketed(name: str) -> str:
    return " ".join(_BRACKETS.sub(" ", name).split())


def undecorated(name: str) -> str:
    """Of "+1 holy mace of disruption (silver)", just "mace". Empty if the name is all decoration."""
    own = re.split(" of ", unbracketed(name), maxsplit=1, flags=re.IGNORECASE)[0]
    plain = _PLUS.sub(" ", _BANE.sub(" ", own))
    pieces = (" ".join(piece.split()) for piece in _DECORATION.sub(" ", plain).split(","))
    return ", ".join(piece for piece in pieces if any(map(str.isalpha, piece)))


def energies(name: str) -> tuple[str, ...]:
    """Those of which its special abilities add 1d6 to every hit."""
    found = (_ENERGY_ABILITIES.get(each) or _BURSTS.get(each) for each in _found(_ABILITY, name))
    return tuple(dict.fromkeys(filter(None, found)))


def strength_rating(name: str) -> int | None:
    """A composite bow's, where its name gives one."""
    found = _RATING.search(_spelt_out(name))
    return int(found[1] or found[2] or found[3]) if found else None
