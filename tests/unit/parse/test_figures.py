import pytest

from bot.core.refusal import Refusal
from bot.model.stats import ArmorClass, Stat
from bot.model.weapon import SaveForHalf
from bot.parse.figures import abilities, armor_class, save_for_half


@pytest.mark.parametrize(
    ("typed", "figures"),
    [
        ("18", (18,)),
        ("18/12/16", (18, 12, 16)),
        ("18/—/16", (18, None, 16)),
        ("18, touch 12, flat-footed 16", (18, 12, 16)),
        ("AC 18 (T 12, FF 16)", (18, 12, 16)),
        ("18, 12 touch, 16 flatfooted", (18, 12, 16)),
        ("18 FF16", (18, None, 16)),
        ("Armor Class: 16 (–2 size, +1 Dex, +7 natural), touch 9, flat-footed 15", (16, 9, 15)),
        ("3, touch –1, flat-footed 3 (–5 Dex, –2 size)", (3, -1, 3)),
    ],
)
def test_armor_class(typed, figures):
    assert armor_class(typed) == ArmorClass(*figures)


@pytest.mark.parametrize("typed", ["", "18/12", "touch 12", "18 or 20", "1 2 3 4", "201", "18, ff 1, ff 2", "+4"])
def test_an_unclear_armor_class_is_refused(typed):
    with pytest.raises(Refusal, match="AC"):
        armor_class(typed)


@pytest.mark.parametrize(
    "typed",
    [
        "Str 16, Dex 12, Con —",
        "constitution: none; Strength 16 and DEXTERITY=12",
        "16 Str 12 Dex - Con",
        "Str 16 (+3), Dex 12 (+1), Con --",
    ],
)
def test_abilities(typed):
    assert abilities(typed) == (("str", 16), ("dex", 12), ("con", None))


def test_six_bare_scores_are_in_order_and_those_not_named_stay():
    six = abilities("16 12 — 10/8, 7")
    assert six == (("str", 16), ("dex", 12), ("con", None), ("int", 10), ("wis", 8), ("cha", 7))
    assert abilities("Dex 14", ((Stat.STR, 9), (Stat.DEX, 1), (Stat.CHA, 3))) == (("str", 9), ("dex", 14), ("cha", 3))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Str +3", "not a score"),
        ("Dex –1", "not a score"),
        ("16 12 14", "which is which|which score"),
        ("Str 16/20", "which score"),
        ("Luck 12", "“luck”"),
        ("Str 1, Str 2", "twice"),
        ("Str 201", "0 to 200"),
    ],
)
def test_unclear_abilities_are_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        abilities(typed)


@pytest.mark.parametrize(
    ("typed", "stat", "dc"),
    [("Reflex 17", "ref", 17), ("fort DC 15", "fort", 15), ("DC 17 Ref half", "ref", 17), ("will12", "will", 12)],
)
def test_a_save_for_half(typed, stat, dc):
    assert save_for_half(typed) == SaveForHalf(Stat(stat), dc)


@pytest.mark.parametrize("typed", ["17", "Reflex", "Will 15 negates", "ref +5", "ref 0", "ref 12 fort 13"])
def test_an_unclear_save_is_refused(typed):
    with pytest.raises(Refusal, match="DC"):
        save_for_half(typed)
