"""From format 1 to format 2."""

import re
from typing import Any

_Json = dict[str, Any]
_BYPASS_WORD = r"\b(?:magic|epic|silver|cold iron|adamantine|good|evil|lawful|chaotic|bludgeoning|piercing|slashing)\b"


def table(raw: _Json) -> None:
    for character in raw.get("characters", ()):
        _damage_reduction(character)
        if "made" in character:
            character["items"] = [dict(made) for made in character["made"]]
        if damage := character.get("last_hit", {}).pop("damage", 0):
            character["cause"] = {"damage": damage, "source": character["last_hit"].get("source", "")}
        for effect in character.get("effects", ()):
            _effect(effect)


def event(raw: _Json) -> None:
    if raw["event"] == "EffectAdded":
        _effect(raw["effect"])
    elif raw["event"] == "Struck":
        _struck(raw)


def _struck(raw: _Json) -> None:
    dealt = raw["dealt"]
    raw["steps"] = [{"why": "saved"}] if raw.pop("halved", False) else []
    if reduced := raw.pop("reduced", 0):
        raw["steps"].append({"why": "reduced", "before": dealt + reduced, "after": dealt})
    raw["nonlethal"] = dealt if raw.get("nonlethal") else 0


def _effect(effect: _Json) -> None:
    if fort := effect.pop("fort", 0):
        effect["modifiers"] = [{"target": "fort", "amount": fort}]


def _damage_reduction(character: _Json) -> None:
    """Format 1 kept the bypass as printed, and only showed it."""
    amount, printed = character.pop("dr", 0), character.pop("dr_bypass", "")
    if not amount:
        return
    text = re.sub(r"\(.*?\)", "", printed.lower())
    # Before 3.5, DR was passed by a weapon's plus.
    text = re.sub(r"\+(\d+)", lambda plus: "epic" if int(plus[1]) > 5 else "magic", text)
    alternatives = (re.findall(_BYPASS_WORD, each) for each in re.split(r"\bor\b", text))
    bypass = [words[:6] for words in alternatives if words][:8]
    character["defenses"] = {"reductions": [{"amount": amount, "bypass": bypass}]}
    if re.search(r"\w", re.sub(rf"{_BYPASS_WORD}|\band\b|\bor\b", "", text)):
        character["defenses"]["unapplied"] = [f"DR {amount}/{printed}"[:100]]
