"""What people type into /use."""

import pytest

from bot.core.refusal import Refusal
from bot.model.table import Table
from bot.rules.actions import available
from bot.rules.magic import using
from bot.rules.powers import finding
from tests.support.powers import made, monster

GEAR = "potion of cure light wounds, potion of bull's strength, wand of fireball, alchemist's fire, rod of wonder"
ANA = made("druid 5", gear=GEAR)


def meant(text, actor=ANA):
    return finding.meant(available.known(Table(characters=(actor,)), actor, *using.BY_USE), actor, text).name


@pytest.mark.parametrize(
    ("text", "name"),
    [("clw", "Potion of cure light wounds"), ("drink cure light", "Potion of cure light wounds"),
     ("bulls strength", "Potion of bull's strength"), ("fireball wand", "Wand of fireball"),
     ("alchemist fire", "Alchemist's fire"), ("wildshape", "Wild shape"), ("rush", "Bull rush")],
)  # fmt: skip
def test_words_that_only_one_option_has(text, name):
    assert meant(text) == name and meant("gaze", monster("Basilisk")) == "Petrifying gaze"


@pytest.mark.parametrize(
    ("text", "said"),
    [("drink potion", "could be"), ("fire", "could be"), ("charge", "tactic charge"), ("sunder", "left to the table"),
     ("wonder", "Rod of Wonder has no power that I apply"), ("the", "no power of Ana's"), ("li", "no power of Ana's")],
)  # fmt: skip
def test_nothing_is_guessed_and_a_refusal_says_where_to_go(text, said):
    with pytest.raises(Refusal, match=said):
        meant(text)
