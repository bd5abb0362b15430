"""From format 2 to format 3: figures as typed parts, and four ways to pause as one."""

import re
from typing import Any

from bot.core.armory import properties
from bot.formats import format_3_crafting, format_3_pauses

_Json = dict[str, Any]

_LIMITED = {
    "melee_attack": ("attack", "melee"),
    "ranged_attack": ("attack", "ranged"),
    "ac_melee": ("ac", "melee"),
    "ac_ranged": ("ac", "ranged"),
    "ranged_miss_chance": ("miss_chance", "ranged"),
}
_NOW_RULED = {
    "sleep", "paralysis", "stunning", "disease", "death effects", "fear", "fatigue", "petrification",
    "blindness", "deafness", "nausea", "confusion", "charm", "compulsion", "enchantment", "illusion", "phantasm",
    "pattern", "polymorph", "gaze", "curse", "magic missile",
}  # fmt: skip
_FORTIFIED = {"light": 25, "medium": 75, "moderate": 75, "heavy": 100}
_FLAGS_GAINED = {"True strike": ["one_roll", "sure_aim"], "Guidance": ["one_roll"]}
_FATAL_LOSSES = ("the loss of all Constitution", "negative levels")
_ROUNDS_IN = {"round": 1, "min": 10, "hour": 600, "day": 14_400, "week": 100_800}
# Format 2 left these untimed.
_SECOND_STAGE = {"Drow": "2d4 hour", "Homunculus": "5d6 min", "Spider Eater": "1d8+5 week"}


def table(raw: _Json) -> None:
    format_3_crafting.table(raw)
    for character in raw.get("characters", ()):
        given = (key for key in ("fort", "ref", "will", "init", "heal_skill", "ac") if key in character)
        character["totals"] = {"init": 0, "heal_skill": 0} | {key: character.pop(key) for key in list(given)}
        if levels := character.get("levels"):
            classes = re.findall(r"(?:^|/ )(?!level)([a-z][a-z ]*) ([0-9]+)(?= /|$)", levels.get("text", ""))
            levels["stamina_ranks"] = levels.pop("ranks", 0)
            levels["classes"] = [[name, int(level)] for name, level in classes]
        held = character.get("defenses", {})
        if character.get("unliving") and ("ability damage" in held.get("immune", ()) or "healed_by" in held):
            character["creature_type"] = "construct" if "ability damage" in held.get("immune", ()) else "undead"
        _walk(character)
        format_3_pauses.gather(character)


def event(raw: _Json) -> None:
    if raw.get("manner") == "resumed":
        raw |= {"manner": "single", "resumed": True}
    _walk(raw)


def _walk(value: Any) -> None:
    """Each shape is known by its keys, wherever it lies."""
    for inner in value.values() if isinstance(value, dict) else value:
        if isinstance(inner, dict | list):
            _walk(inner)
    if not isinstance(value, dict):
        return
    for key in ("other", "other_cause"):
        # Where hit points went with an NPC's Constitution, the dealer stood in for the cause.
        if isinstance(value.get(key), str) and value[key] not in _FATAL_LOSSES and "source" not in value:
            value["source"] = value.pop(key)
    if isinstance(noted := value.get("unapplied"), list) and (
        found := [e for e in noted if re.fullmatch(r"SR \d{1,3}", e)]
    ):
        value |= {"spell_resistance": int(found[0][3:]), "unapplied": [each for each in noted if each not in found]}
    if "since_slot" in value:
        value["since_entry"] = value.pop("since_slot")
    if "shares" in value:
        value["changes"] = [{"stat": "roll", **share} for share in value.pop("shares")]
    if "target" in value and "amount" in value:
        value["stat"], when = _LIMITED.get(target := value.pop("target"), (target, None))
        value |= {"when": when} if when else {}
    if "kind" in value and "dc" in value:
        _save(value)
    if "routine" in value or "strike" in value:
        for attack in (*value.get("routine", ()), value.get("single"), value.get("strike")):
            _attack(attack)
    if "name" in value and "dc" in value and ("initial" in value or "secondary" in value):
        _poison(value)
    if "defenses" in value:
        _defenses(value["defenses"])
    if "modifiers" in value and value["name"] in _FLAGS_GAINED:
        value |= {"flags": [*value.get("flags", ()), *_FLAGS_GAINED[value["name"]]], "only": "", "unapplied": ""}
    if "spell" in [part[0] for part in value.get("parts", ()) if isinstance(part, list)]:
        value["parts"] = [["untyped" if kind == "spell" else kind, amount] for kind, amount in value["parts"]]
        value["qualities"] = [*value.get("qualities", ()), "spell"]


def _save(save: _Json) -> None:
    _stage(save.get("toll", {}), "1 min" if save["kind"] == "poison" else _second_stage(save.get("against", "")))
    save["kind"] = {"poison": "negates", "second_poison": "second"}.get(save["kind"], save["kind"])
    if "against" in save and save["kind"] not in ("negates", "second"):
        save["source"] = save.pop("against")


def _attack(attack: object) -> None:
    if isinstance(attack, dict):
        attack["enhancement"] = properties.enhancement(attack["name"])
        attack["masterwork"] = properties.is_masterwork(attack["name"])
        for part in (
            each for each in (attack.get("damage", {}), *attack.get("extra", ())) if each.get("kind") == "spell"
        ):
            part["kind"], attack["qualities"] = "untyped", [*attack.get("qualities", ()), "spell"]


def _poison(poison: _Json) -> None:
    first = "2d4 min" if poison["name"].startswith("Dark Naga") else "1 min" if "secondary" in poison else "1d3 hour"
    _stage(poison.get("initial", {}), first)
    _stage(poison.get("secondary", {}), _second_stage(poison["name"]))


def _second_stage(poison: str) -> str:
    return next((time for name, time in _SECOND_STAGE.items() if poison.startswith(name)), "1d3 hour")


def _stage(stage: _Json, usual: str) -> None:
    if stage.get("affliction") in ("unconscious", "asleep", "paralyzed"):
        pattern = r"(?:([0-9]+)d([0-9]+)\+?)?([0-9]*) (round|min|hour|day|week)"
        found = re.search(pattern, stage.pop("note", "")) or re.search(pattern, usual)
        assert found
        dice = [{"base": {"count": int(found[1]), "sides": int(found[2]), "keep": int(found[1])}}] if found[1] else []
        stage |= {"lasts": dice + [{"base": int(found[3] or 0)}] * bool(found[3]), "unit": _ROUNDS_IN[found[4]]}


def _defenses(held: _Json) -> None:
    immune, notes = ["magic" if each == "spell" else each for each in held.get("immune", ())], []
    for note in held.get("unapplied", ()):
        if turning := re.fullmatch(
            r"\+?([0-9]{1,3}) (?:turn|channel) resistance|(?:turn|channel) resistance ?\+? ?([0-9]{1,3})", note
        ):
            held["turn_resistance"] = int(turning[1] or turning[2])
            continue
        if "fortification" in note and (fortified := re.search(rf"^({'|'.join(_FORTIFIED)}) |\b(100|\d\d?)%", note)):
            held["fortification"] = _FORTIFIED.get(fortified[1]) or int(fortified[2])
            continue
        words = note.removeprefix("immune to ").split(", ") if note.startswith("immune to ") and "(" not in note else []
        words = [one if (one := word.removesuffix("s").removesuffix("ing")) in _NOW_RULED else word for word in words]
        immune += [word for word in words if word in _NOW_RULED]
        rest = [word for word in words if word not in _NOW_RULED]
        notes += [f"immune to {', '.join(rest)}"] * bool(rest) if words else [note]
    held |= {"immune": list(dict.fromkeys(immune)), "unapplied": notes}
