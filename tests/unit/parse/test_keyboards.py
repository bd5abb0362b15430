"""Each parser reads another keyboard's digits, signs and dice letters as their plain forms."""

import pytest

from bot.core.refusal import Refusal
from bot.model.table import Table
from bot.parse import money, targets
from bot.parse.dice import amounts, rolls
from bot.parse.levels import levels
from tests.support.tables import hero


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("１ｄ２０＋５", "1d20+5"),
        ("（１Ｄ８＋３）＊２；ｄ％", "(1d8+3)*2;d%"),
        ("２ｄ６ー１　ｆｉｒｅ", "2d6-1 fire"),
        ("1к20+К4-2д6", "1d20+d4-2d6"),
        ("(1к8+3)х2", "(1d8+3)x2"),
        ("4к6d1", "4d6dl1"),
        ("٢d٦+۳", "2d6+3"),
        ("1d6 ➕ २", "1d6+2"),
    ],
)
def test_dice(typed, plain):
    assert rolls(typed) == rolls(plain) and amounts(typed) == amounts(plain)


@pytest.mark.parametrize("typed", ["1d6²", "1d6+①", "1½", "4к6к3", "1 к 20", "1d20+2 к 5"])
def test_dice_that_would_be_a_guess(typed):
    with pytest.raises(Refusal):
        rolls(typed)


@pytest.mark.parametrize("typed", ["５ｄ１０＋２ｄ６", "5к10+2к6", "fighter ٥، rogue ٢", "Ftr５、Rog２"])
def test_levels(typed):
    assert (levels(typed).level, levels(typed).stamina_ranks) == (7, 24)


@pytest.mark.parametrize("typed", ["fighter 1²", "２．５"])
def test_levels_that_are_not_whole(typed):
    with pytest.raises(Refusal, match="whole"):
        levels(typed)


@pytest.mark.parametrize("typed", ["２，０００ｇｐ", "٢٬٠٠٠", "2к", "２Ｋ", "➕2000"])
def test_money(typed):
    assert money.purse(typed, 0) == 200_000


@pytest.mark.parametrize(
    ("typed", "ids"),
    [("Goblin １～２", [0, 1]), ("goblin ١-٢", [0, 1]), ("Goblin ٢، Goblin 1", [1, 0]), ("К9, 一、二", [2, 3])],
)
def test_targets(typed, ids):
    names = ["Goblin 1", "Goblin 2", "К9", "一、二"]
    table = Table(characters=tuple(hero(id=n, name=name, fort=0) for n, name in enumerate(names)))
    assert [each.id for each in targets.several(table, typed)] == ids
