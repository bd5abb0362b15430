"""The dice language, read directly and through /roll."""

import pytest

from bot.core import dice
from bot.core.refusal import Refusal
from bot.parse import dice as language
from tests.support.harness import LoadedDice


def totals(text, *faces):
    source = LoadedDice(*faces)
    results = [dice.roll(request.expression, source).total for request in language.rolls(text)]
    assert not source.faces
    return results


def parts(text, *faces):
    [expression] = language.amounts(text)
    return dice.roll(expression, LoadedDice(*faces)).parts


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        ("d20", [13], [13]),
        ("2D6", [3, 5], [8]),
        ("2D6 + 4", [3, 5], [12]),
        ("1d20 -5", [13], [8]),
        ("1d6 + -1", [4], [3]),
        ("1d6 - -1", [4], [5]),
        ("1d3–2", [3], [1]),
        ("1d20−1", [20], [19]),
        ("1d20—1", [20], [19]),
        ("d%", [100], [100]),
        ("3 * (1d4 + 1)", [2], [9]),
        ("1d10x10", [7], [70]),
        ("1d10 X 10", [7], [70]),
        ("(1d8+3)x2", [5], [16]),
        ("(1d8+3)×2", [5], [16]),
        ("(1d8+3)*2+1", [5], [17]),
        ("(2d6+3)/2", [3, 5], [5]),
        ("(5d6)x3/2", [1, 1, 1, 1, 1], [7]),
        ("4d6kh3", [2, 6, 1, 4], [12]),
        ("4d6k3", [2, 6, 1, 4], [12]),
        ("4d6dl1", [2, 6, 1, 4], [12]),
        ("4d6d1", [2, 6, 1, 4], [12]),
        ("4D6D2+1", [2, 6, 1, 4], [11]),
        ("2d20kh+1", [4, 17], [18]),
        ("2d20kl1", [17, 4], [4]),
        ("1d20+10; 1d20+5", [3, 9], [13, 14]),
        ("1d20+10/+5", [3, 9], [13, 14]),
        ("1d20 +11 / +6 / +1 greataxe", [1, 2, 3], [12, 8, 4]),
        ("3#1d4+1", [1, 2, 3], [2, 3, 4]),
        ("1d20+5 to spot", [9], [14]),
        ("  `1d20\u00a0+\t5` \r\n", [9], [14]),
        ("10 - (1d4 - 1)", [3], [8]),
    ],
)
def test_totals(text, faces, expected):
    assert totals(text, *faces) == expected


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        ("2d6+4 fire", [1, 2], {"fire": 7}),
        ("1d8+3+1d6 fire", [5, 2], {"": 8, "fire": 2}),
        ("5+3 fire", [], {"": 5, "fire": 3}),
        ("1d6 FIRE damage + 1d6 cold", [1, 2], {"fire": 1, "cold": 2}),
        ("(5+3 fire)/2", [], {"": 2, "fire": 1}),
        ("10,000", [], {"": 10_000}),
    ],
)
def test_a_type_labels_back_to_its_dice(text, faces, expected):
    assert parts(text, *faces) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("9999999d999999999", "1,000 dice"),
        ("1d1001", "1,000 sides"),
        ("600d6+401d6", "1,000 dice"),
        ("2#501d6", "1,000 dice"),
        ("21#1d6", "20 rolls"),
        ("1+" * 250 + "1", "500"),
        ("(" * 21 + "1" + ")" * 21, "20 nested"),
        ("1d8+3x2", "“(1d8+3)×2” or “1d8+(3×2)”"),
        ("1d8+7/19-20", "two readings"),
        ("1d8/19-20", "threat range"),
        ("2d6 half", "(2d6+3)/2"),
        ("1d20 adv", "2d20kh1"),
        ("1d8+3 crit", "(1d8+3)x2"),
        ("1d20 to hit +5", "arithmetic"),
        ("2d20 kh", "4d6kh3"),
        ("2d20 take highest", "4d6kh3"),
        ("2d6 divided by 2", "(2d6+3)/2"),
        ("4d6 best 3", "4d6kh3"),
        ("1d20 add 5", "arithmetic"),
        ("3x1d4", "write 3#1d4; to multiply, 1d4x3"),
        ("3x1d4+1", "write 3#1d4+1; to multiply, (1d4+1)x3"),
        ("2 x d8+10d6", "write 2#d8; to multiply, d8x2"),
        ("6 x 4d6k3", "6#4d6k3"),
        ("1d20 5", "▸5"),
        ("1d6!", "▸!"),
        ("1d6x1.5", "whole numbers"),
        ("5,100", "semicolon"),
        ("1d6/0", "zero"),
        ("2d6k3", "keep from 1 to 2"),
        ("(1d6", "closing bracket"),
        ("1d6+", "▸"),
        (" ; ", "nothing to roll"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    for read in (language.rolls, language.amounts):
        with pytest.raises(Refusal) as refusal:
            read(text)
        assert cause in str(refusal.value) or (read is language.amounts and "damage types" in str(refusal.value))


@pytest.mark.parametrize(
    ("text", "cause"),
    [("2d6 fier", "▸fier"), ("10001", "10,000"), ("101d100", "10,000"), ("-5", "negative"), ("1d20+10/+5", "/roll")],
)
def test_damage_is_stricter(text, cause):
    with pytest.raises(Refusal, match=cause):
        language.amounts(text)
