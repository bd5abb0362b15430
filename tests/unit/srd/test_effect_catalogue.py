import pytest

from bot.model.action import ApplyEffect, every_step
from bot.model.effect_template import Assumption, Flag
from bot.parse.modifiers import changes
from bot.srd import effects
from bot.srd.effects import listed


def recipe(name, **options):
    return next(s for s in every_step(effects.action(name, **options).steps) if isinstance(s, ApplyEffect))


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("bulls strength", "Bull's strength"),
        ("“BULL’S  STRENGTH”", "Bull's strength"),
        ("paralysed", "Paralyzed"),
        ("flat footed", "Flat-footed"),
        ("Prayer", "Prayer (ally)"),
        ("mage armour", "Mage armor"),
        ("heroism, greater", "Greater heroism"),
        ("Resist lightning", "Resist energy (electricity)"),
        ("resist energy (cold)", "Resist energy (cold)"),
    ],
)
def test_spellings(typed, name):
    assert recipe(typed).effect.name == name


def test_a_near_miss_is_a_label_with_a_hint():
    made = recipe("Blesss")
    assert (made.effect.name, made.effect.modifiers, made.resembles) == ("Blesss", (), "Bless")
    assert not recipe("Smells of goat").resembles


@pytest.mark.parametrize("level", range(1, 25))
def test_figures_by_level(level):
    def figure(name):
        return recipe(name, level=level).effect.modifiers[0].amount

    assert figure("Shield of faith") == min(5, 2 + level // 6)
    assert figure("Barkskin") == min(5, max(2, 1 + level // 3))
    assert figure("Divine favor") == min(6, max(1, level // 3))
    assert figure("Greater magic weapon") == min(5, max(1, level // 4))
    assert figure("Inspire courage") == 1 + (level >= 8) + (level >= 14) + (level >= 20)
    resisted = 30 if level >= 11 else 20 if level >= 7 else 10
    assert recipe("Resist fire", level=level).effect.defenses.resist == (("fire", resisted),)


@pytest.mark.parametrize(
    ("name", "rounds"), [("Haste", 5), ("Bless", 50), ("Heroism", 500), ("Mage armor", 3_000), ("Divine favor", 10)]
)
def test_durations_at_level_5(name, rounds):
    assert recipe(name, level=5).effect.rounds == rounds
    assert recipe(name, level=5, rounds=2).effect.rounds == 2


def test_nothing_is_assumed_in_silence():
    assert set(recipe("Barkskin").assumed) == {Assumption.NO_DURATION, Assumption.LOWEST_FIGURES}
    assert recipe("Fireball").assumed == (Assumption.ONLY_A_LABEL,)
    assert recipe("Prone", level=3).assumed == (Assumption.LEVEL_UNUSED,)


def test_what_is_given_replaces_only_its_own_sort():
    assert recipe("Stoneskin", given=changes("+2 Fort")).effect.ward.reduction.amount == 10
    assert recipe("Stoneskin", given=changes("DR 15/-")).effect.defenses.reductions[0].amount == 15
    stunned = recipe("Stunned", given=changes("none")).effect
    assert not stunned.modifiers and Flag.NO_ACTIONS in stunned.flags


def test_the_helpless_lose_their_ac_only_once():
    helpless = [each for each in (recipe(name).effect for name in listed()) if Flag.HELPLESS in each.flags]
    assert len(helpless) >= 5 and not any(each.modifiers for each in helpless)
