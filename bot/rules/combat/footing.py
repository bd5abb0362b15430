"""What size and legs count for, when someone is pushed or tripped."""

import re

from bot.model.character import Character
from bot.model.stats import Bonus, Stat
from bot.rules.stats import creature, shapes

_FOR_EACH_SIZE = _STABILITY = 4
# The SRD counts nobody's legs, so these go by type and then by name.
_STABLE_TYPES = ("animal", "dragon", "magical beast", "ooze", "vermin")
_ON_TWO_LEGS = {
    "ape", "baboon", "bat", "cockatrice", "deinonychus", "digester", "eagle", "girallon", "hawk", "marauder",
    "megaraptor", "monkey", "owl", "owlbear", "raven", "render", "roc", "tarrasque", "tyrannosaurus", "wyvern",
    "yrthak",
}  # fmt: skip
_ON_MORE = {
    "achaierai", "barghest", "basilisk", "bebilith", "centaur", "chimera", "chuul", "dragon", "drider", "formian",
    "hellcat", "hellhound", "howler", "mastiff", "nightmare", "otyugh", "retriever", "rust", "warhound", "wolf", "xorn",
    "yeth", "zelekhut",
}  # fmt: skip


def by_size(character: Character) -> Bonus:
    return Bonus(Stat.STR_CHECK, _FOR_EACH_SIZE * creature.steps(creature.size_of(character)), source="size")


def stability(character: Character) -> Bonus:
    body = shapes.shape_of(character) or character
    words = set(re.findall(r"[a-z]+", body.monster.lower()))
    by_type = creature.type_of(body) in _STABLE_TYPES and words.isdisjoint(_ON_TWO_LEGS)
    stable = by_type or not words.isdisjoint(_ON_MORE) or "dwarf" in creature.descriptors(body)
    return Bonus(Stat.STR_CHECK, _STABILITY * stable, source="stability")


def sizes_larger(one: Character, than: Character) -> int:
    return creature.steps(creature.size_of(one), creature.size_of(than))
