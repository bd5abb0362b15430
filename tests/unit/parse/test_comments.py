"""What may follow the dice in /roll. Dice are taken at their highest."""

import pytest

from bot.core import dice
from bot.core.refusal import Refusal
from bot.parse.dice import amounts, rolls


def read(text):
    return [(sum(dice.highest(each.expression).values()), each.comment) for each in rolls(text)]


@pytest.mark.parametrize(
    "comment",
    [
        *("keep going", "drop the rope", "Keep watch", "double check the lock", "half asleep", "max's attack"),
        *("confirm crit", "critical thinking", "times are hard", "plus ultra", "x-ray vision", "x marks the spot"),
        *("highest tower", "take advantage of the guard", "dodge", "kick", "2nd attack", "5-foot step", "#2"),
        *("🔥 burn", "*sneaks*", '"for glory"', "(spot)", "@Bob", "...maybe", "DC15", "vs AC 15", "fire-breathing"),
        *(":fire:", ":)", "???", "<@123> look", "spot, then listen", "к атаке", "攻撃、ロール！"),
    ],
)
def test_a_comment_may_start_with_anything(comment):
    assert read(f"1d20 {comment}") == [(20, comment)]
    assert read(f"1d20+5 {comment}") == [(25, comment)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1d20 + 5 for atk, 1d6 dmg", [(25, "for atk"), (6, "dmg")]),
        ("1d20+5,1d6+1,d4", [(25, ""), (7, ""), (4, "")]),
        ("1d20+6/+1 axe, 2#(1d8+3)x2 if so, 2+1d4", [(26, "axe"), (21, "axe"), *[(22, "if so")] * 2, (6, "")]),
        ("1d20+1,000", [(1_020, "")]),
        ("1d20+5, to spot", [(25, "to spot")]),
        ("1d20+5: spot", [(25, "spot")]),
        ("1d20+5 - con save", [(25, "con save")]),
        ("1d20 // spot", [(20, "spot")]),
        ("1d20 plus d4 minus 1", [(23, "")]),
        ("1d20 - d4", [(19, "")]),
        ("4d6 keep going", [(24, "keep going")]),
        ("2d6 drop the rope", [(12, "drop the rope")]),
        ("1d8 half orc's double axe", [(8, "half orc's double axe")]),
    ],
)
def test_rolls_and_their_comments(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        *("2d20 keep highest", "2d20 keep the best", "2d20 take the lower", "2d20 best", "4d6 drop 1", "4d6 drop one"),
        *(
            "4d6 stats, drop lowest",
            "4d6 top three",
            "4d6 drop",
            "4d6 d1",
            "1d20 roll twice",
            "4d6 r1",
            "4d6 reroll 1s",
        ),
        *("1d20+5 advantage", "1d20+5 to hit with advantage", "1d20 (adv)", "1d20 - disadvantage", "1d20 half"),
        *("2d6 halved", "2d6 half on a save", "2d6 ½", "2d6 times two", "2d6 x two", "1d8 critical hit", "5d6 max"),
        *("1d20 plus five", "1d20 plus my str", "1d20 + str", "1d20 - dex", "1d20 *level", "1d6 per caster level"),
        *("1d20 add half my level", "1d20, 5", "1d20, +1d4", "1d20 atk, -2", "1d20 atk 1d6 dmg", "1d20 5 spot"),
        *("1d20 🔥 +2", "1d20 spot ＋２", "1d6 !", "1d20 >15", "1d20d4", "2d20 choose higher", "2d6 minus armor"),
    ],
)
def test_words_that_ask_for_another_total_are_refused(text):
    with pytest.raises(Refusal):
        rolls(text)


def test_a_comma_in_a_hit_could_part_two_hits_or_two_kinds():
    with pytest.raises(Refusal, match="semicolon"):
        amounts("1d8+3, 1d6 fire")
