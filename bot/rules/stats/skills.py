"""Ranks, and what else only skills have."""

from collections.abc import Iterator

from bot.model.character import Character
from bot.model.skills import EVERY_SKILL, SKILLS, Skill
from bot.model.stats import Bonus, Stat
from bot.rules.stats import speed, worn

_SYNERGY_RANKS = 5
# Only those that always count. The rest depend on what the skill is used for.
_HELPED_BY = {
    Stat.BALANCE: (Stat.TUMBLE,),
    Stat.DIPLOMACY: (Stat.BLUFF, Stat.KNOWLEDGE_NOBILITY, Stat.SENSE_MOTIVE),
    Stat.GATHER_INFORMATION: (Stat.KNOWLEDGE_LOCAL,),
    Stat.INTIMIDATE: (Stat.BLUFF,),
    Stat.JUMP: (Stat.TUMBLE,),
    Stat.KNOWLEDGE_NATURE: (Stat.SURVIVAL,),
    Stat.RIDE: (Stat.HANDLE_ANIMAL,),
    Stat.SLEIGHT_OF_HAND: (Stat.BLUFF,),
    Stat.SPELLCRAFT: (Stat.KNOWLEDGE_ARCANA,),
    Stat.TUMBLE: (Stat.JUMP,),
}


def ranks(character: Character, skill: Skill) -> int:
    """Half a rank adds nothing."""
    return next((each.halves // 2 for each in character.ranks if each.skill == skill), 0)


def typed(character: Character) -> list[Skill]:
    """Those for which a total was typed or printed."""
    return [Skill(each.stat, each.only) for each in character.remainders if each.stat in EVERY_SKILL]


def on_the_sheet(character: Character) -> list[Skill]:
    trades = (Skill(Stat.CRAFT, trade) for trade, _ in character.craft_bonuses)
    return sorted({*(each.skill for each in character.ranks), *typed(character), *trades})


def is_trained(character: Character, skill: Skill) -> bool:
    stated = skill.stat is Stat.CRAFT and skill.speciality in dict(character.craft_bonuses)
    return stated or ranks(character, skill) > 0 or skill in typed(character)


def may_try(character: Character, skill: Skill) -> bool:
    return is_trained(character, skill) or (skill.stat in SKILLS and not SKILLS[skill.stat].trained_only)


def is_known(character: Character, skill: Skill) -> bool:
    return is_trained(character, skill) or (
        skill.stat in SKILLS and SKILLS[skill.stat].ability in dict(character.abilities)
    )


def parts(character: Character, skill: Skill) -> Iterator[Bonus]:
    key = skill.stat
    yield Bonus(key, ranks(character, skill), source="ranks")
    for helper in _HELPED_BY.get(key, ()):
        if ranks(character, Skill(helper)) >= _SYNERGY_RANKS:
            yield Bonus(key, 2, source=f"{SKILLS[helper].name} synergy")
    yield Bonus(key, SKILLS[key].armor * worn.outfit(character).check_penalty, source="armor check penalty")
    if key is Stat.JUMP:
        yield Bonus(key, speed.on_jump(character), source="speed")
