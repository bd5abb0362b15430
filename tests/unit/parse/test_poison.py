import pytest

from bot.core.dice import Dice, Term
from bot.core.refusal import Refusal
from bot.model.weapon import Affliction, DamageDice, PoisonDamage
from bot.parse.poison import poison, poison_damage


def con(count):
    return PoisonDamage(parts=(DamageDice(count, 6, 0, "con"),))


@pytest.mark.parametrize(
    "typed",
    [
        "DC 14, 1d6 Con/2d6 Con",
        "DC 14 1d6 con, 2d6 con",
        "d6 Constitution then 2d6 Con (Fort DC 14)",
        "14, 1d6 con; 2d6 con",
        "Injury, Fortitude DC 14, initial damage 1d6 Con, secondary damage 2d6 Con.",
        "dc14 initial: 1d6 con secondary: 2d6 con",
        "DC 14, 1d6 Con initial, 2d6 Con secondary",
    ],
)
def test_a_poison_however_it_is_written(typed):
    read = poison(typed, dc=99)
    assert (read.dc, read.initial, read.secondary) == (14, con(1), con(2))


def test_stages_that_are_alike_or_empty():
    both = poison("initial and secondary damage 1d6 Con", dc=11)
    assert (both.dc, both.initial, both.secondary) == (11, con(1), con(1))
    assert poison("DC 13 0/3d6 Con").initial == poison("DC 13, 3d6 Con/none").secondary == PoisonDamage()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("1d4 Str + 1d4 Con", PoisonDamage(parts=(DamageDice(1, 4, 0, "str"), DamageDice(1, 4, 0, "con")))),
        (
            "1d4+1 Dex and 1 Cha drain",
            PoisonDamage(parts=(DamageDice(1, 4, 1, "dex"), DamageDice(0, 1, 1, "cha drain"))),
        ),
        ("2d12 hit points", PoisonDamage(parts=(DamageDice(2, 12, 0, "untyped"),))),
        (
            "unconscious 1d3 hours",
            PoisonDamage(affliction=Affliction.UNCONSCIOUS, lasts=(Term(Dice(1, 3, 1)),), unit=600),
        ),
        ("Death", PoisonDamage(affliction=Affliction.DEATH)),
    ],
)
def test_one_stage(typed, meant):
    assert poison_damage(typed) == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1d6 Con/2d6 Con", "needs a DC"),
        ("DC 14, 1d6 Con", "two stages"),
        ("DC 14, 1d6/2d6", "“1d6”"),
        ("DC 14, 1d6 luck/none", "luck"),
        ("DC 14, none/0", "does nothing"),
        ("DC 14, 1d0 Con/none", "sides"),
    ],
)
def test_what_is_unclear_is_named(typed, cause):
    with pytest.raises(Refusal, match=cause):
        poison(typed)
