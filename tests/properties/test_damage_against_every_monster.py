"""The damage that play deals, against a second calculation written from the rules and the SRD's raw figures."""

import json
import random
from importlib import resources

import pytest

from bot.core.dice import Hit
from bot.core.value import replace
from bot.model.action import Action, Damage
from bot.model.settings import System
from bot.model.stats import Stat
from bot.model.use import Use
from bot.model.weapon import SaveForHalf
from bot.rules.actions.run import Run
from bot.rules.actions.runner import run_steps
from bot.srd import monsters
from tests.support.tables import playing

ROWS = [
    json.loads(line)
    for line in resources.files("bot.srd").joinpath("data", "monsters.jsonl").read_text("utf-8").splitlines()
]
WEAPONS = ["", "bludgeoning", "piercing", "slashing"]
OTHERS = ["acid", "cold", "electricity", "fire", "sonic", "force", "positive", "negative", "falling"]
QUALITIES = [
    "magic",
    "epic",
    "silver",
    "cold iron",
    "adamantine",
    "good",
    "evil",
    "lawful",
    "chaotic",
    "ghost touch",
    "area",
    "spell",
]


def expected(row, parts, qualities, saved, connects):
    """(lethal, nonlethal, healed) for one hit with at most one weapon part."""
    traits, immune = row.get("traits", []), set(row.get("immune", []))
    has = set(qualities) | ({"magic"} if "epic" in qualities else set())
    subtypes = row.get("subtypes", [])
    swarm, ghost = "swarm" in traits or "swarm" in subtypes, "incorporeal" in traits or "incorporeal" in subtypes
    heals = {"negative": 1} if row["type"] == "undead" else {"positive": 1}
    if row["type"] == "construct":
        heals, immune = {}, immune | {"positive", "negative"}
    heals |= row.get("healed_by", {})
    cures = len(parts) == 1 and set(parts) <= {"positive", "negative"} & set(heals)
    if cures:
        return 0, 0, sum(parts.values())
    if saved and ("evasion" in traits or "improved evasion" in traits):
        return 0, 0, 0
    lethal = nonlethal = healed = 0
    spell, so_far = "spell" in has, 0
    for kind, amount in sorted(parts.items(), key=lambda part: part[0] not in WEAPONS):
        weapon = kind in WEAPONS
        if saved or (saved is False and "improved evasion" in traits):
            amount, so_far = (so_far + amount) // 2 - so_far // 2, so_far + amount
        if ghost and "ghost touch" not in has and kind not in ("force", "positive", "negative"):
            mundane = not (spell or "magic" in has) if weapon else kind == "falling"
            amount *= connects and not mundane
        if kind in heals:
            healed += amount // heals[kind]
            continue
        tiniest = swarm and row["size"] in ("fine", "diminutive")
        if (
            kind in immune
            or (weapon and not spell and (tiniest or "weapon damage" in immune))
            or (spell and "magic" in immune)
        ):
            continue
        if kind in row.get("halves", []) or (swarm and row["size"] == "tiny" and kind in ("slashing", "piercing")):
            amount //= 2
        amount = max(0, amount - row.get("resist", {}).get(kind, 0))
        amount = amount * (2 + (kind in row.get("vulnerable", [])) + (swarm and "area" in has)) // 2

        def gets_past(alternatives, words=has | {kind}):
            return any(words.issuperset(each) for each in alternatives)

        if weapon and not spell:
            amount -= min(amount, max([0] + [dr["amount"] for dr in row.get("dr", []) if not gets_past(dr["bypass"])]))
        regenerates = "regeneration" in row and "nonlethal" not in immune
        if regenerates and not gets_past(row["regeneration"].get("lethal", [])):
            nonlethal += amount
        else:
            lethal += amount
    return lethal, nonlethal, healed


def hits_for(row, chance):
    """Every kind alone, every quality alone, whatever passes its defences, and some mixtures."""
    bypasses = [each for dr in row.get("dr", []) for each in dr["bypass"]] + row.get("regeneration", {}).get(
        "lethal", []
    )
    yield from (([kind], []) for kind in WEAPONS + OTHERS)
    yield from (([chance.choice(WEAPONS)], [quality]) for quality in QUALITIES)
    for words in bypasses:
        yield (
            [next((word for word in words if word not in QUALITIES), "")],
            [word for word in words if word in QUALITIES],
        )
    for _ in range(6):
        yield [*chance.sample(OTHERS, 2), chance.choice(WEAPONS)], chance.sample(QUALITIES, 3)


@pytest.mark.parametrize("system", System)
def test_every_monster_and_every_kind_of_hit(system):
    chance, rows = random.Random(system.value), [row for row in ROWS if "hp" in row]
    assert len(rows) == 698
    for row in rows[list(System).index(system) :: len(System)]:  # Each under one system, as defences come before it.
        # Hurt already, so that healing shows, and so large that no hit fells it.
        creature = replace(monsters.find(row["name"]), id=1, max_hp=10_000).with_health(damage=100)
        creature = replace(creature, monster="")  # Without its powers, or an ooze would split.
        for hit_kinds, qualities in hits_for(row, chance):
            parts = {kind: chance.randint(2, 60) for kind in hit_kinds}
            saved, connects = chance.choice([None, None, True, False]), chance.random() < 0.5
            play = playing(creature, faces=[51 if connects else 50], system=system)
            hit = Hit(tuple(parts.items()), qualities=tuple(qualities))
            save = None if saved is None else SaveForHalf(Stat.REF, 0)
            run = Run(play, Use(Action("", ())), creature)
            run_steps(run, (Damage(hit, save=save, halved=bool(saved)),))
            after = run.target.health
            lethal, nonlethal, healed = expected(row, parts, qualities, saved, connects)
            total = 100 - healed + lethal + nonlethal * (system is System.TRAUMA)
            assert (after.damage, after.nonlethal) == (total, nonlethal), (row["name"], hit, saved, connects)
