"""A character's saved weapons."""

from collections.abc import Sequence
from operator import attrgetter

from bot.core import limits, names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.events.attack import Armed, Disarmed
from bot.model.events.base import who
from bot.model.weapon import Weapon
from bot.rules.play import Play, refuse_if_waiting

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
    gone = names.find(name, character.weapons, attrgetter("name"), f"weapon of {character.name}'s", _cure(character))
    play.put(replace(character, weapons=tuple(each for each in character.weapons if each is not gone)))
    play.emit(Disarmed(who(character), gone.name))


def usual(character: Character) -> Weapon:
    """The last one used, or else the first."""
    if not character.weapons:
        raise Refusal(f"{character.name} has no weapon. {_cure(character)} Or give that line as weapon here.")
    return next((each for each in character.weapons if each.name == character.last_weapon), character.weapons[0])


def choices(character: Character) -> list[Weapon]:
    """Each weapon, and each strike of a routine by itself."""
    found = {names.key(each.name): each for each in character.weapons}
    for weapon in character.weapons:
        for attack in weapon.routine if len(weapon.routine) > 1 else ():
            alone = weapon.single if weapon.single and weapon.single.name == attack.name else None
            found.setdefault(names.key(attack.name), Weapon(name=attack.name, routine=(attack,), single=alone))
    return list(found.values())


def named(character: Character, name: str) -> Weapon:
    wanted, among = names.key(name).strip("\"' "), choices(character)
    # Whole words from anywhere in a name will do, so that "longsword" finds +1 longsword.
    holding = [each for each in among if f" {wanted} " in f" {names.key(each.name).replace(',', '')} "]
    if len(holding) == 1 and not any(names.key(each.name).startswith(wanted) for each in among):
        return holding[0]
    return names.find(name, among, attrgetter("name"), f"weapon of {character.name}'s", _cure(character))


def _cure(character: Character) -> str:
    if character.weapons:
        return f"They have {names.listed(each.name for each in character.weapons)}."
    return f"/weapon add saves a line like {_EXAMPLE}."
