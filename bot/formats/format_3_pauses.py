"""Format 2's blows, tolls, doses and volleys, as the pending steps of format 3."""

from typing import Any

_Json = dict[str, Any]

_HELD = ["no_dex", "helpless", "no_actions"]
_SITUATION = ("faces", "modifier", "extra", "qualities", "flat_footed", "touch", "nonlethal")


def gather(character: _Json) -> None:
    own, held = character["id"], []
    for save in character.get("health", {}).get("due", ()):
        step = {"step": "saving_throw", "stat": save.get("stat", "fort"), "dc": save["dc"], "kind": save["kind"]}
        if blow := save.pop("blow", None):
            save["pending"] = _of_a_blow(blow, [step | {"fail": _hits(blow)}], own, "save", character.get("stamp", 0))
        elif (toll := save.pop("toll", None)) is not None:
            action = _poison_action(save.get("against", ""), [step | {"fail": _stage(toll)}])
            save["pending"] = _pending(action, own, "save", character.get("stamp", 0), secret=save.get("secret", False))
    for effect in character.get("effects", ()):
        if dose := effect.pop("dose", None):
            action = _poison_action(dose["name"], [_second_save(dose)])
            effect["pending"] = _pending(action, own, "time", effect.pop("stamp", 0), secret=dose.get("secret", False))
    stamp = character.pop("unused_stamp", 0)
    if blow := character.pop("unused", None):
        made = {"save": {key: blow["save"][key] for key in ("stat", "dc")}} if "save" in blow else {}
        hits = [hit | made | {"halved": blow.get("halved", False)} for hit in _hits(blow)]
        held.append(_of_a_blow(blow, hits, own, "target", stamp))
    if volley := character.pop("volley", None):
        held.append(_of_a_volley(volley, character))
    character["pending"] = held


def _pending(action: _Json, target: int, waits: str, stamp: int, **use: object) -> _Json:
    return {"use": {"action": {"step": "action"} | action, "targets": [target], **use}, "waits": waits, "stamp": stamp}


def _hits(blow: _Json) -> list[_Json]:
    how: _Json = {key: blow[key] for key in ("nonlethal", "ignore_dr") if key in blow}
    return [{"step": "damage", "amount": hit, **how} for hit in blow["hits"]]


def _of_a_blow(blow: _Json, steps: list[_Json], target: int, waits: str, stamp: int) -> _Json:
    situation = {key: blow[key] for key in ("flat_footed", "same_incident") if key in blow}
    use = {
        "situation": situation,
        "source": blow.get("source", ""),
        "secret": blow.get("save", {}).get("secret", False),
    }
    return _pending({"name": "", "steps": steps}, target, waits, stamp, **use)


def _of_a_volley(volley: _Json, attacker: _Json) -> _Json:
    steps = []
    for swing in volley["swings"]:
        attack = swing.pop("strike")
        hit = [_whole_poison(poison)] if (poison := attack.pop("poison", None)) else []
        steps.append({"step": "attack_roll", "attack": attack, "hit": hit, **swing})
    kind = "coup_de_grace" if volley.get("coup_de_grace") else "full" if volley.get("full") else "single"
    npc, awaiting = attacker.get("npc", False), volley.get("awaiting")
    return _pending(
        {"name": volley["weapon"], "steps": steps, "kind": kind},
        awaiting or 0,
        "target" if awaiting is None else "ac",
        volley.get("stamp", 0),
        actor=attacker["id"],
        situation={key: volley[key] for key in _SITUATION if key in volley},
        source={"id": attacker["id"], "name": attacker["name"], "npc": npc},
        secret=npc,
    )


def _poison_action(name: str, steps: list[_Json]) -> _Json:
    return {"step": "action", "name": name, "steps": steps, "descriptors": ["poison"]}


def _whole_poison(poison: _Json) -> _Json:
    first = {"step": "saving_throw", "stat": "fort", "dc": poison["dc"], "fail": _stage(poison.get("initial", {}))}
    later = [{"step": "later", "rounds": 10, "steps": [_second_save(poison)]}] * ("secondary" in poison)
    return _poison_action(poison["name"], [first, *later])


def _second_save(poison: _Json) -> _Json:
    fail = _stage(poison.get("secondary", {}))
    return {"step": "saving_throw", "stat": "fort", "dc": poison["dc"], "kind": "second", "fail": fail}


def _stage(toll: _Json) -> list[_Json]:
    terms: list[_Json] = []
    for part in toll.get("parts", ()):
        count, bonus, label = part.get("count", 0), part.get("bonus", 0), {"label": part.get("kind", "")}
        terms += [{"base": {"count": count, "sides": part.get("sides", 1), "keep": count}, **label}] * bool(count)
        terms += [{"base": abs(bonus), "sign": -1 if bonus < 0 else 1, **label}] * bool(bonus or not count)
    steps: list[_Json] = [{"step": "damage", "amount": terms}] * bool(terms)
    if (affliction := toll.get("affliction")) in ("death", "half con"):
        steps.append({"step": "special", "rule": affliction})
    elif affliction:
        effect = {"name": affliction.capitalize(), "flags": _HELD + ["unconscious"] * (affliction != "paralyzed")}
        steps.append(
            {"step": "apply_effect", "effect": effect, "rolled_rounds": toll["lasts"], "rounds_each": toll["unit"]}
        )
    return steps + [{"step": "note", "text": toll.get("note")}] * ("note" in toll)
