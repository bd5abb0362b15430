"""The SRD's weapons and the natural ones, found by name."""

import csv
import re
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from bot.core import data_files, kinds, names
from bot.core.armory import properties, shorthand, specific

_IRREGULAR = {"hoof": "hooves", "antenna": "antennae", "touch": "touches", "punch": "punches", "bash": "bashes"}
_UNCHANGING = frozenset({"bolas", "nunchaku", "sai", "shuriken", "snakes", "unarmed", "armor", "flurry"})
_LAST_WORD = re.compile(r"\b[A-Za-z]+$")


@dataclass(frozen=True)
class Arm:
    """The defaults are those of a weapon that is not listed."""

    words: frozenset[str] = frozenset()
    kind: str = ""
    threat: int = 20
    multiplier: int = 2
    ranged: bool = False
    projectile: bool = False
    held: bool = False
    two_handed: bool = False
    nonlethal: bool = False
    touch: bool = False
    name: str = ""
    counts_as: str = ""  # For feats and proficiency: a composite longbow is a longbow.
    group: str = ""  # Simple, martial or exotic. Empty for what cannot be bought.
    damage: str = ""  # In Medium hands.
    light: bool = False
    finesse: bool = False  # Though not light.
    throwable: bool = False
    double: bool = False

    @property
    def listed(self) -> bool:
        return bool(self.words)

    @property
    def natural(self) -> bool:
        return self.listed and not self.held

    def dealing(self, kind: str) -> "Arm":
        """An "ice lance" that deals cold is a spell, with none of a lance's figures."""
        return self if kinds.is_weapon(kind) else Arm()


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", names.key(text))


@cache
def _arms() -> tuple[Arm, ...]:
    return tuple(
        Arm(
            words=frozenset(_words(row["name"])),
            kind=row["kind"],
            threat=int(row["threat"]),
            multiplier=int(row["multiplier"]),
            ranged=row["use"] != "melee",
            projectile=row["use"] == "projectile",
            held="held" in row["traits"],
            two_handed="two-handed" in row["traits"],
            nonlethal="nonlethal" in row["traits"],
            touch="touch" in row["traits"],
            name=row["name"],
            counts_as=row["counts_as"] or row["name"],
            group=row["group"],
            damage=row["damage"],
            light="light" in row["traits"],
            finesse="finesse" in row["traits"],
            throwable="throwable" in row["traits"],
            double="double" in row["traits"],
        )
        for row in csv.DictReader(data_files.lines("weapons.csv"))
    )


def of_the_body() -> set[str]:
    return {arm.counts_as for arm in _arms() if arm.natural}


def for_sale() -> list[str]:
    return [arm.name for arm in _arms() if arm.group and (arm.counts_as == arm.name or arm.projectile)]


@cache
def _plurals() -> dict[str, str]:
    words = {word for arm in _arms() for word in arm.words}
    return {word: word if word in _UNCHANGING else _IRREGULAR.get(word, f"{word}s") for word in words}


@cache
def _singulars() -> dict[str, str]:
    return {many: one for one, many in _plurals().items()}


def _inflected(name: str, forms: dict[str, str]) -> str:
    def changed(word: re.Match[str]) -> str:
        form = forms.get(word[0].lower())
        if form is None:
            return word[0]
        return form.upper() if word[0].isupper() else word[0][0] + form[1:]

    return _LAST_WORD.sub(changed, name)


def singular(name: str) -> str:
    """Only listed words change, so that `plural` can always change them back."""
    return _inflected(name, _singulars())


def plural(name: str) -> str:
    return _inflected(name, _plurals())


def _listed_words(text: str) -> list[str]:
    """Singular, with "great axe" closed up as the table has it."""
    words: list[str] = []
    for word in _words(text):
        word = _singulars().get(word, word)
        if words and words[-1] + word in _plurals():
            word = words.pop() + word
        words.append(word)
    return words


@lru_cache(maxsize=1_024)
def arm_named(name: str) -> Arm:
    """The fullest entry that has the name's noun: "Sword, bastard" is a bastard sword, and "claw hammer" no claw."""
    name = shorthand.spelt_out(specific.described(name))
    own = properties.undecorated(name) or name
    noun = _listed_words(own.partition(",")[0])[-1:]
    words = set(_listed_words(own)) | set(_listed_words(" ".join(re.findall(r"\(([^()]*)\)", name))))
    fitting = (arm for arm in _arms() if arm.words <= words and arm.words.intersection(noun))
    arm = max(fitting, key=lambda arm: len(arm.words), default=Arm())
    # Pathfinder's broken weapons lose their critical figures, which is why its blocks print none.
    return replace(arm, threat=20, multiplier=2) if properties.says(name, "broken") else arm


def usual_kind(name: str, *, weaponless: bool) -> str:
    """Of damage that the line does not label. DR does not stop a touch or a breath, which are `weaponless`."""
    return arm_named(name).kind or ((properties.name_energy(name) or "untyped") if weaponless else "")


def usual_threat(name: str, kind: str) -> int:
    threat = arm_named(name).dealing(kind).threat
    return doubled_threat(threat) if properties.says(name, "keen") else threat


def doubled_threat(threat: int) -> int:
    return 21 - 2 * (21 - threat)
