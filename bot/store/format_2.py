"""From format 1 to format 2."""

from typing import Any

_Json = dict[str, Any]


def table(raw: _Json) -> None:
    for character in raw.get("characters", ()):
        for effect in character.get("effects", ()):
            _effect(effect)


def event(raw: _Json) -> None:
    if raw["event"] == "EffectAdded":
        _effect(raw["effect"])


def _effect(effect: _Json) -> None:
    if fort := effect.pop("fort", 0):
        effect["modifiers"] = [{"target": "fort", "amount": fort}]
