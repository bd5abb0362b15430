"""Each class that someone casts as: its score, its caster level, and which spells are open to it."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from bot.core import kinds
from bot.model.character import Character
from bot.model.spell import Spell
from bot.model.stats import Bonus, BonusType, Stat
from bot.parse.class_options import SPECIALISTS
from bot.rules.stats import abilities, cache_keys, classes, feats, figures, worn
from bot.srd import powers, spells
from bot.srd import spell_like as listed_spells

ABILITY = {
    **dict.fromkeys(("wizard", "assassin"), Stat.INT),
    **dict.fromkeys(("cleric", "druid", "paladin", "ranger", "adept", "blackguard"), Stat.WIS),
    **dict.fromkeys(("sorcerer", "bard"), Stat.CHA),
}
SPONTANEOUS = ("sorcerer", "bard", "assassin")
_AT_HALF_LEVEL = ("paladin", "ranger")  # Their caster level is half their class level.
_FIRST_SPELLS_AT_HALF = 4
_OPPOSED = {"G": "evil", "E": "good", "L": "chaotic", "C": "lawful"}
# Each of these domains adds a caster level to the spells of a school or a descriptor.
_STRENGTHENS = {"chaos": "chaotic", "law": "lawful", "knowledge": "divination"} | {
    each: each for each in ("evil", "good", "healing")
}
_AUGMENTED_BY = 4
_RINGS = {level: f"Ring of wizardry {numeral}" for level, numeral in enumerate(("I", "II", "III", "IV"), 1)}


class Caster(NamedTuple):
    name: str  # Of the class.
    level: int  # For slots, with what prestige classes add.
    caster_level: int  # As it stands now.
    score: int | None  # As it stands now.
    lasting_score: int | None  # For bonus spells, which no passing effect changes.
    options: tuple[str, ...]
    alignment: str
    known: frozenset[str]
    doubled: tuple[int, ...]  # The spell levels of their rings of wizardry.

    @property
    def modifier(self) -> int | None:
        return None if self.score is None else abilities.modifier(self.score)

    @property
    def is_arcane(self) -> bool:
        return classes.listed()[self.name]["casts"] == "arcane"

    @property
    def domains(self) -> tuple[str, ...]:
        return self.options if self.name == "cleric" else ()

    @property
    def school(self) -> str:
        return next((SPECIALISTS[each] for each in self.options if each in SPECIALISTS), "")

    def dc(self, spell_level: int) -> int | None:
        """Before Spell Focus."""
        return None if self.modifier is None else 10 + spell_level + self.modifier

    def can_reach(self, spell_level: int) -> bool:
        return self.score is None or self.score >= 10 + spell_level


class Way(NamedTuple):
    """One way for someone to cast a spell: as this class, at this level, from these sorts of slot."""

    caster: Caster
    level: int
    ordinary: bool
    special: bool  # A domain slot, or a specialist's.

    def fits(self, *, special: bool) -> bool:
        return self.special if special else self.ordinary


def levels_of(actor: Character) -> dict[str, int]:
    """In each class that gives them spells."""
    levels = dict(classes.casting_levels(actor.levels))
    by_nature = listed_spells.casts_as(powers.base_creature(actor.monster)) if actor.monster else {}
    for name, level in by_nature.items():
        levels[name] = levels.get(name, 0) + level
    return {k: level for k, level in levels.items() if k not in _AT_HALF_LEVEL or level >= _FIRST_SPELLS_AT_HALF}


def of(actor: Character) -> tuple[Caster, ...]:
    return _of(cache_keys.sheet_of(actor), actor.magic.known)


@lru_cache(maxsize=64)
def _of(actor: Character, known: tuple[tuple[str, str], ...]) -> tuple[Caster, ...]:
    if not (levels := levels_of(actor)):
        return ()
    shift = figures.stat(actor, Stat.CASTER_LEVEL).value - actor.health.lost(kinds.NEGATIVE_LEVELS)
    divine = [each for each in levels if classes.listed()[each]["casts"] == "divine"]
    deepened = max(divine, key=levels.__getitem__, default="")  # Hierophant levels add to its caster level.
    return tuple(
        _caster(actor, known, name, level, shift + actor.levels.of("hierophant") * (name == deepened))
        for name, level in levels.items()
    )


def _caster(actor: Character, known: tuple[tuple[str, str], ...], name: str, level: int, shift: int) -> Caster:
    ability = ABILITY[name]
    own = abilities.own_score(actor, ability)
    return Caster(
        name,
        level,
        max(1, (level // 2 if name in _AT_HALF_LEVEL else level) + shift),
        abilities.score(actor, ability),
        None if own is None else own - actor.health.lost(f"{ability} drain"),
        actor.levels.options_of(name),
        actor.alignment,
        frozenset(spell for class_name, spell in known if class_name == name),
        tuple(level for level, ring in _RINGS.items() if actor.items and worn.wears(actor, ring)),
    )


def on_the_list(caster: Caster, spell: Spell) -> Iterator[Way]:
    """Whether or not they know it, or may cast it."""
    levels = spells.levels_of(spell)
    if caster.name in levels:
        yield Way(caster, levels[caster.name], True, bool(spell.school) and spell.school == caster.school)
    for domain in map(str.capitalize, caster.domains):
        if domain in levels:
            yield Way(caster, levels[domain], ordinary=False, special=True)


def forbidden(caster: Caster, spell: Spell) -> str | None:
    if f"no {spell.school}" in caster.options:
        return f"{spell.name} is of {spell.school}, a school that they have given up."
    opposed = (_OPPOSED.get(letter) for letter in caster.alignment if caster.name in ("cleric", "druid"))
    if against := next((each for each in opposed if each in spell.descriptors), None):
        return f"{spell.name} is {against}, and a {caster.name} casts nothing opposed to their own alignment."
    return None


def knows(way: Way, spell: Spell) -> bool:
    """A caster who has listed no spells is taken to know them all. Every wizard's book has the cantrips."""
    caster = way.caster
    return not caster.known or spell.name in caster.known or (caster.name == "wizard" and not way.level)


def ways(casters: tuple[Caster, ...], spell: Spell) -> list[Way]:
    allowed = (each for each in casters if not forbidden(each, spell))
    return [way for each in allowed for way in on_the_list(each, spell) if knows(way, spell)]


@lru_cache(maxsize=32)
def repertoire(casters: tuple[Caster, ...], defined: tuple[Spell, ...]) -> list[tuple[Spell, list[Way]]]:
    """The highest spells first."""
    found = ((spell, ways(casters, spell)) for spell in (*defined, *spells.every().values()) if casters)
    return sorted((each for each in found if each[1]), key=lambda each: -min(way.level for way in each[1]))


def converts_to(caster: Caster, spell: Spell) -> bool:
    """Whether they cast it spontaneously. A neutral cleric is trusted to keep to cures or to inflictions."""
    words = spell.name.lower().split()
    if caster.name == "druid":
        return words[:3] == ["summon", "nature's", "ally"]
    cures, inflicts = (
        "cure" in words and "E" not in caster.alignment,
        "inflict" in words and "G" not in caster.alignment,
    )
    return caster.name == "cleric" and (cures or inflicts)


def level_for(caster: Caster, spell: Spell) -> int:
    sorts = (spell.school, *spell.descriptors)
    return caster.caster_level + any(_STRENGTHENS.get(each) in sorts for each in caster.domains)


def level_of_their_own(actor: Character, spell: Spell) -> int | None:
    """Their caster level for it, if it is a spell that they could cast."""
    return max((level_for(way.caster, spell) for way in ways(of(actor), spell)), default=None)


def focus(actor: Character, school: str) -> int:
    """What they add to the DCs of a school."""
    return _focus(cache_keys.sheet_of(actor), school)


@lru_cache(maxsize=64)
def _focus(actor: Character, school: str) -> int:
    focused = sum(feats.has_feat(actor, each, school) for each in ("Spell Focus", "Greater Spell Focus") if school)
    return focused + (school == "illusion" and actor.race == "gnome")


def penetration(actor: Character) -> int:
    """What they add against spell resistance."""
    return _penetration(cache_keys.sheet_of(actor))


@lru_cache(maxsize=64)
def _penetration(actor: Character) -> int:
    robed = worn.wears(actor, "Robe of the archmagi") and worn.wearer(actor).fits("arcane")
    return 2 * sum(
        (robed, *(feats.has_feat(actor, each) for each in ("Spell Penetration", "Greater Spell Penetration")))
    )


def augmentation(summoner: Character) -> tuple[Bonus, ...]:
    """What the creatures of their spells gain."""
    raised = (Stat.STR, Stat.CON) if feats.has_feat(summoner, "Augment Summoning") else ()
    return tuple(Bonus(each, _AUGMENTED_BY, BonusType.ENHANCEMENT) for each in raised)
