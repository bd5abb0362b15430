"""A character's saved weapons."""

import re
from collections.abc import Sequence
from operator import attrgetter

from bot.core import limits, names
from bot.core.armory import properties, table
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.events.attack import Armed, Disarmed
from bot.model.events.base import who
from bot.model.weapon import Weapon
from bot.rules.play import Play, refuse_if_waiting
from bot.rules.stats import weapon_lines

_EXAMPLE = "Longsword +7/+2 (1d8+3/19-20)"


def add(play: Play, character: Character, weapons: Sequence[Weapon]) -> None:
    """The same name replaces, in its place."""
    refuse_if_waiting([character])
    held = {names.key(each.name): each for each in character.weapons}
    replaced = tuple(each.name for each in weapons if names.key(each.name) in held)
    held |= {names.key(each.name): each for each in weapons}
    if len(held) > limits.WEAPONS:
        raise Refusal(f"{character.name} can keep at most {limits.WEAPONS} weapons. /weapon remove makes room.")
    play.put(replace(character, weapons=tuple(held.values())))
    play.emit(Armed(who(character), tuple(weapons), replaced))


def remove(play: Play, character: Character, name: str) -> None:
    refuse_if_waiting([character])
    saved = {each.name for each in character.weapons}
    if any(names.key(w.name) == names.key(name) and w.name not in saved for w in weapon_lines.of(character)):
        raise Refusal(f"That is no saved line: it comes with what {character.name} owns, and goes when the item does.")
    gone = names.find(name, character.weapons, attrgetter("name"), f"weapon of {character.name}'s", _cure(character))
    play.put(replace(character, weapons=tuple(each for each in character.weapons if each is not gone)))
    play.emit(Disarmed(who(character), gone.name))


def usual(character: Character) -> Weapon:
    """The last one used, or else the first."""
    lines = weapon_lines.of(character)
    if not lines:
        raise Refusal(f"{character.name} has no weapon. {_cure(character)} Or give that line as weapon here.")
    return next((each for each in lines if each.name == character.last_weapon), lines[0])


def choices(character: Character) -> list[Weapon]:
    """Each weapon, and each strike of a routine by itself."""
    lines = weapon_lines.of(character)
    found = {names.key(each.name): each for each in lines}
    for weapon in lines:
        for attack in weapon.routine if len(weapon.routine) > 1 else ():
            alone = weapon.single if weapon.single and weapon.single.name == attack.name else None
            found.setdefault(names.key(attack.name), Weapon(name=attack.name, routine=(attack,), single=alone))
    return list(found.values())


def worked_out(character: Character, name: str) -> Weapon:
    """The line of a listed weapon, for one who has typed only its name."""
    name = names.label(name, "weapon's name")
    arm = table.arm_named(name)
    if not arm.group or len(re.findall(r"\w+", properties.undecorated(name))) > len(arm.words) + ("," not in name):
        hint = names.did_you_mean(properties.undecorated(name), table.for_sale())
        raise Refusal(f"{names.quoted(name)} is no listed weapon.{hint} For any other give its line, like {_EXAMPLE}.")
    _refuse_if_lacking(character, name)
    line = weapon_lines.worked_out(character, name)
    assert line
    return line


def _refuse_if_lacking(character: Character, name: str) -> None:
    if lacking := weapon_lines.lacking(character, name):
        raise Refusal(
            f"To work out that line I need {character.name}'s {names.listed(lacking)}. "
            f"Set them with /character edit, or give the whole line, like {_EXAMPLE}."
        )


def named(character: Character, name: str) -> Weapon:
    wanted, among = names.key(name).strip("\"' "), choices(character)
    holding = [each for each in among if _has_the_words(each.name, wanted)]
    # A weapon by itself is meant sooner than a routine with it, or the same weapon thrown.
    plain = [each for each in holding if len(each.routine) == 1 and not each.name.endswith(weapon_lines.THROWN)]
    if len(holding) > 1 and len(plain) == 1 and not any(names.key(each.name) == wanted for each in holding):
        return plain[0]
    for item in character.items if not holding else ():
        if wanted in names.key(item.item) and weapon_lines.is_a_weapon(item.item):
            _refuse_if_lacking(character, item.item)
    if len(holding) == 1 and not any(names.key(each.name).startswith(wanted) for each in among):
        return holding[0]
    return names.find(name, among, attrgetter("name"), f"weapon of {character.name}'s", _cure(character))


def _has_the_words(name: str, wanted: str) -> bool:
    """Whole words from anywhere in it, with or without their spaces: "shortsword" finds +1 short sword."""
    words = names.key(name).replace(",", "").split()
    runs = ("".join(words[start:end]) for start in range(len(words)) for end in range(start + 1, len(words) + 1))
    return wanted.replace(" ", "") in runs


def _cure(character: Character) -> str:
    if lines := weapon_lines.of(character):
        return f"They have {names.listed(each.name for each in lines)}."
    return f"/weapon add saves a line like {_EXAMPLE}."
