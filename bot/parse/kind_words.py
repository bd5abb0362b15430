"""The everyday words for a kind of damage or a quality, which hits, defences and attack lines all accept."""

from bot.core import kinds

_SYNONYMS = {
    "bludgeoning": "bludgeon, blunt, crushing, bashing",
    "piercing": "pierce",
    "slashing": "slash",
    "acid": "acid energy",
    "cold": "cold energy, frost",
    "electricity": "electric, electrical, elec, lightning, electricity energy, shock",
    "fire": "fire energy, flame, flaming",
    "sonic": "sound, sonics, sonic energy",
    "positive": "positive energy",
    "negative": "negative energy",
    "falling": "fall",
    "untyped": "typeless",
    kinds.SNEAK: "sneak attack, sneak attacks, precision",
    kinds.NEGATIVE_LEVELS: "negative level, neg levels, neg level, energy drain, level drain",
    "magic": "magical",
    "silver": "silvered, alchemical silver",
    "cold iron": "coldiron, cold forged iron, cold wrought iron",
    "adamantine": "adamantium, adamantite, adamant",
    "good": "holy, good aligned",
    "evil": "unholy, evil aligned",
    "lawful": "axiomatic, law, lawful aligned",
    "chaotic": "anarchic, chaos, chaotic aligned",
    "area": "aoe, area of effect, area effect, splash",
    **kinds.ABILITY_NAMES,
    **{f"{short} drain": f"{name} drain" for short, name in kinds.ABILITY_NAMES.items()},
}
MEANINGS = {word: word for word in (*kinds.FORMS, *kinds.ENERGY, *kinds.OTHER, *kinds.QUALITIES, *_SYNONYMS)} | {
    spelling: meaning for meaning, others in _SYNONYMS.items() for spelling in others.split(", ")
}


def spellings_of(*meanings: str) -> dict[str, str]:
    """Each way to write one of these, with the one that it means."""
    return {spelling: meaning for spelling, meaning in MEANINGS.items() if meaning in meanings}
