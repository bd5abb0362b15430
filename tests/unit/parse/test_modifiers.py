import random

import msgspec
import pytest

from bot.core.refusal import Refusal
from bot.model.defenses import Defenses, Reduction
from bot.model.effect import Effect
from bot.parse.modifiers import changes


def read(text):
    return [
        (" ".join(filter(None, (each.stat, each.when))), each.amount, each.type) for each in changes(text).modifiers
    ]


def test_the_manuals_example():
    text = "+1 morale attack, +2 deflection AC, -2 saves, +4 Str, resist fire 10, DR 10/adamantine"
    assert read(text) == [("attack", 1, "morale"), ("ac", 2, "deflection"), ("saves", -2, ""), ("str", 4, "")]
    assert changes(text).defenses == Defenses(reductions=(Reduction(10, (("adamantine",),)),), resist=(("fire", 10),))


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("attack +1", [("attack", 1, "")]),
        ("+2 to hit and damage", [("attack", 2, ""), ("damage", 2, "")]),
        ("+2 luck bonus to AC.", [("ac", 2, "luck")]),
        ("20% miss chance", [("miss_chance", 20, "concealment")]),
        ("Miss chance: 50 %", [("miss_chance", 50, "concealment")]),
        ("a −2 penalty on Will saves", [("will", -2, "")]),
        ("2 penalty to AC", [("ac", -2, "")]),
        ("+1 luck attack, damage, and saves", [("attack", 1, "luck"), ("damage", 1, "luck"), ("saves", 1, "luck")]),
        ("+1 attack -2 AC", [("attack", 1, ""), ("ac", -2, "")]),
        ("Str +4 (enhancement) Dex -2", [("str", 4, "enhancement"), ("dex", -2, "")]),
        ("+2 natural armour", [("ac", 2, "natural")]),
        ("+3 enhancement bonus to natural armor", [("ac", 3, "natural_enhancement")]),
        ("+2 armor class", [("ac", 2, "")]),
        ("+2 resistance Fort/Ref", [("fort", 2, "resistance"), ("ref", 2, "resistance")]),
        ("＋４ AC vs. ranged", [("ac ranged", 4, "")]),
        ("+6 melee damage", [("damage melee", 6, "")]),
        ("+2 melee attack and damage", [("attack melee", 2, ""), ("damage melee", 2, "")]),
        ("+2 Will saves vs. fear", [("will fear", 2, "")]),
        ("DR 5/magic and +2 AC", [("ac", 2, "")]),
        ("+2 AC and DR 5/-", [("ac", 2, "")]),
        ("none", []),
    ],
)
def test_wordings(text, meant):
    assert read(text) == meant


def test_a_list_of_defences_runs_on():
    found = changes("resist fire 10, cold 5, +1 AC; evasion, regeneration 2 (fire, acid)")
    assert found.defenses.resist == (("fire", 10), ("cold", 5)) and len(found.modifiers) == 1
    assert found.defenses.traits == ("evasion",) and found.defenses.regeneration.lethal == (("fire",), ("acid",))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("+1 moral attack", "“moral”"),
        ("+2 saves vs goats", "“vs”"),
        ("+1d6 damage", "“+1d6”"),
        ("+1.5 attack", "“+1.5”"),
        ("+2 touch AC", "“touch”"),
        ("+2 fire damage", "“fire”"),
        ("resist banana 5", "“banana”"),
        ("banana", "“banana”"),
        ("-2 Str damage", "as one thing"),
        ("+1 attack and morale damage", "which type"),
        ("+1 luck morale attack", "which type"),
        ("Str 18", "bonus or a penalty"),
        ("+2 penalty to AC", "bonus or a penalty"),
        ("Str +4, Con", "one number"),
        ("+2 morale", "something to change"),
        ("+101 AC", "range"),
        ("+0 AC", "range"),
        ("+20% damage", "percent"),
        ("-20% miss chance", "percent"),
        ("+1² AC", "whole numbers"),
        (" , ", "no modifier"),
        ("+1 AC, " * 13, "at most 12"),
    ],
)
def test_refusals(text, said):
    with pytest.raises(Refusal) as refusal:
        changes(text)
    assert said in str(refusal.value)


def test_whatever_is_written_in_a_known_form_is_read_as_meant():
    chance = random.Random(1)
    targets = {"attack rolls": "attack", "AC": "ac", "Will saves": "will", "Strength": "str", "damage": "damage"}
    forms = ("{n} {k} {t}", "{t} {n} {k}", "{n} {k} to {t}", "{t}: {n} {k}", "{n} {t} {k}", "{k} {t} {n}")
    for _ in range(1_000):
        parts = [
            (chance.choice(list(targets)), chance.choice([-100, -3, 1, 12]), chance.choice(["", "luck", "resistance"]))
            for _ in range(chance.randint(1, 6))
        ]
        written = [chance.choice(forms).format(t=t, n=f"{n:+}", k=k) for t, n, k in parts]
        written.insert(chance.randint(0, len(written)), chance.choice(["", "DR 5/+1", "resist acid 5, cold 5"]))
        text = chance.choice([", ", ";", "\n"]).join(written)
        assert read(text) == [(targets[t], n, k) for t, n, k in parts], text


def test_noise_is_refused_or_fit_to_store():
    chance = random.Random(2)
    words = (
        "+1 -2 + - 20% 0 999 , ; ( ) / and to AC attack Str luck natural armor miss chance DR resist fire 5/ ² ٣ d6 . %"
    )
    for _ in range(5_000):
        text = chance.choice([" ", " ", ""]).join(chance.choices(words.split(), k=chance.randint(0, 7)))
        try:
            found = changes(text)
        except Refusal:
            continue
        effect = Effect(name="Ward", modifiers=found.modifiers, defenses=found.defenses)
        assert msgspec.json.decode(msgspec.json.encode(effect), type=Effect) == effect, text
