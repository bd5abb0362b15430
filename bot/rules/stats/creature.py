"""What sort of creature someone is."""

from bot.core import kinds
from bot.model.character import Character
from bot.model.stats import Size
from bot.rules.stats import races

_SIZES = tuple(Size)


def descriptors(character: Character) -> tuple[str, ...]:
    """Alignment, type and subtypes: the words for `Circumstances.against`, when they are on the other side."""
    words = [kinds.ALIGNMENT_LETTERS.get(letter, "") for letter in character.alignment]
    words += (type_of(character), *character.subtypes)
    if race := races.of(character.race):
        words.append(race.subtype)
    if "kobold" in (character.monster or character.race).lower():
        words.append("kobold")
    return tuple(dict.fromkeys(filter(None, words)))


def type_of(character: Character) -> str:
    """Empty if it is unknown."""
    if character.levels.of("monk") >= 20:
        return "outsider"
    of_a_listed_race = races.of(character.race) is not None and not character.unliving
    return character.creature_type or ("humanoid" if of_a_listed_race else "")


def own_size(character: Character) -> Size:
    """Before effects. Whoever has no size or race on their sheet counts as Medium."""
    race = races.of(character.race)
    return character.size or (race.size if race else Size.MEDIUM)


def size_of(character: Character) -> Size:
    """As it stands now. AC, attack, grapple, Hide and damage dice follow it wherever it differs from `own_size`."""
    if not character.effects:
        return own_size(character)
    # Two changes of size in one direction do not add up.
    changes = [0, *(each.size_steps for each in character.effects)]
    return _SIZES[max(0, min(len(_SIZES) - 1, _SIZES.index(own_size(character)) + max(changes) + min(changes)))]


def steps(size: Size, beyond: Size = Size.MEDIUM) -> int:
    return _SIZES.index(size) - _SIZES.index(beyond)


def hit_dice(character: Character) -> int:
    return character.levels.level


def hit_dice_against_spells(character: Character) -> int:
    return hit_dice(character) + max((each.hit_dice for each in character.effects), default=0)
