"""The words inside a defence: what it is against, and what gets past it."""

import re

from bot.core.kinds import ENERGY, FORMS, NEGATIVE_LEVELS, OTHER, QUALITIES, SNEAK
from bot.model.defenses import Bypass, Immunity
from bot.parse.kind_words import spellings_of

KINDS = (*FORMS, *ENERGY, *OTHER)
IMMUNITIES = (*KINDS, *(each.value for each in Immunity))
PAST_REDUCTION = (*FORMS, *(quality for quality in QUALITIES if quality not in ("area", "spell")))
PAST_REGENERATION = (*KINDS, *QUALITIES)
# Real immunities that no rule of the bot's turns on.
UNRULED = re.compile(
    r"hold|flanking|bleed(?:ing)?|daz(?:e|ing)|dazzling|necromancy|morale|turning|psionics|massive damage|"
    r"transformation|sunlight|daylight|light|suffocation|drowning|tripping|grappling|wounding|aging"
)

# What only a defence says. The words for kinds and qualities are everyone's.
_SPELLINGS = {
    "magic": "spell, spells, +1, +2, +3, +4, +5",
    "weapon damage": "weapon, weapons",
    "nonlethal": "non lethal, subdual",
    "critical hits": "critical hit, criticals, critical, crits, crit",
    "poison": "poisons",
    "mind-affecting": "mind affecting, mindaffecting, mind influencing",
    "sleep": "magic sleep, magical sleep",
    "paralysis": "paralyzation",
    "stunning": "stun",
    "disease": "diseases",
    "fatigue": "exhaustion",
    "death effects": "death, death magic",
    "polymorph": "polymorphing",
} | {
    word: f"{word}s"
    for word in (
        "charm",
        "compulsion",
        "enchantment",
        "illusion",
        "phantasm",
        "pattern",
        "gaze",
        "curse",
        "magic missile",
    )
}
_WORDS = (
    {word: word for word in IMMUNITIES}
    | spellings_of(*KINDS, *QUALITIES)
    | dict.fromkeys(spellings_of(SNEAK), "sneak attack")
    | dict.fromkeys(spellings_of(NEGATIVE_LEVELS), "energy drain")
    | {spelling: word for word, spellings in _SPELLINGS.items() for spelling in spellings.split(", ")}
)
_PADDING = re.compile(r"^(?:all|to|from) | (?:damage|energy|effects?|attacks?|weapons?|aligned|spells)$")
_BYPASS_WORD = re.compile("|".join([*(rf"{each}\b" for each in spellings_of(*QUALITIES) if " " in each), "[^ ]+"]))
_BYPASS_PADDING = ("and", "aligned", "weapon", "weapons", "damage", "energy", "attacks")


class UnknownWordError(Exception):
    def __init__(self, word: str) -> None:
        super().__init__(word)
        self.word = word


def word(text: str) -> str:
    """The bot's own word for lower-case text, or else the text without its padding."""
    text = " ".join(text.replace("-", " ").split())
    while text not in _WORDS and (shorter := _PADDING.sub("", text, count=1)) != text:
        text = shorter
    # 3.0 wrote enhancement bonuses where 3.5 has magic and epic.
    return "epic" if re.fullmatch(r"\+(?:[6-9]|[1-9][0-9])", text) else _WORDS.get(text, text)


def bypass(text: str, allowed: tuple[str, ...]) -> Bypass:
    if text.strip(" -") in ("", "none", "nothing"):
        return ()
    alternatives: list[tuple[str, ...]] = []
    for alternative in filter(str.strip, re.split(r",|\bor\b", text)):
        typed = _BYPASS_WORD.findall(" ".join(alternative.replace("-", " ").split()))
        words = tuple(dict.fromkeys(word(each) for each in typed if each not in _BYPASS_PADDING))
        if unknown := [each for each in words if each not in allowed]:
            raise UnknownWordError(unknown[0])
        if not 1 <= len(words) <= 6:
            raise UnknownWordError(alternative)
        # No damage is fire and acid at once, so that "and" can only be a list.
        is_list = set(words) <= set(KINDS) and not set(words) <= set(FORMS)
        alternatives += [(each,) for each in words] if is_list else [words]
    if not 1 <= len(alternatives) <= 8:
        raise UnknownWordError(text)
    return tuple(dict.fromkeys(alternatives))
