import pytest

from bot.core.refusal import Refusal
from bot.parse import money
from bot.parse.levels import levels

CLASSES_BY_RANKS = {
    5: "barbarian Bbn",
    4: "fighter Ftr paladin Pal",
    3: "cleric Clr druid Drd monk Mnk ranger Rgr warrior War aristocrat Ari",
    2: "bard Brd rogue Rog adept Adp expert Exp",
    1: "sorcerer Sor wizard Wiz commoner Com",
}


@pytest.mark.parametrize(("stamina_ranks", "names"), CLASSES_BY_RANKS.items())
def test_every_class_and_its_abbreviation(stamina_ranks, names):
    for name in names.split():
        assert (levels(f"{name} 3").level, levels(f"{name}3").stamina_ranks) == (3, 3 * stamina_ranks), name


@pytest.mark.parametrize(
    "typed",
    [
        "fighter 5 / rogue 2",
        "Ftr5/Rog2",
        "FTR 5, ROG 2",
        "fighter5rogue2",
        "5 fighter 2 rogue",
        "5th-level fighter and 2nd-level rogue",
        "5d10+2d6",
        "5D10+10 plus 2d6+4",
        " Ftr. 5 / 2d6\r\n",
    ],
)
def test_levels_as_people_write_them(typed):
    assert (levels(typed).level, levels(typed).stamina_ranks) == (7, 24)


@pytest.mark.parametrize(
    ("typed", "level", "stamina_ranks"),
    [
        ("Wiz3/Clr3/Mystic Theurge 2", 8, 3 * 1 + 3 * 3 + 2 * 1),
        ("7 fighter and 2 dwarven defender", 9, 7 * 4 + 2 * 5),
        ("psychic warrior 4, war mind 1", 5, 4 * 3 + 4),
        ("Soul Knife 2 plus psion uncarnate 1", 3, 2 * 4 + 1),
        ("telepath 5 / 2d6", 7, 5 + 2 * 2),
    ],
)
def test_prestige_and_psionic_classes(typed, level, stamina_ranks):
    assert (levels(typed).level, levels(typed).stamina_ranks) == (level, stamina_ranks)


def test_a_bare_level_gives_no_stamina():
    assert (levels("7").level, levels("7").stamina_ranks) == (7, 0)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("figther 5", "Did you mean fighter"),
        ("fighter", "cannot read"),
        ("3d20", "hit die"),
        ("0", "1 to 200"),
        ("2.5", "whole"),
    ],
)
def test_unreadable_levels(typed, cause):
    with pytest.raises(Refusal, match=cause):
        levels(typed)


@pytest.mark.parametrize(
    ("typed", "copper"),
    [
        ("15", 1_500),
        ("15gp", 1_500),
        ("1,500 gp", 150_000),
        ("2.5 gp", 250),
        ("1 gp 5 sp", 150),
        ("3 PP", 3_000),
        ("1gp, 2sp and 3cp", 123),
        (" 4\u00a0silver pieces ", 40),
        ("0", 0),
        ("2k", 200_000),
        ("2.5K gp", 250_000),
        ("2 k gold", 200_000),
        ("2kgp 5 sp", 200_050),
        ("1.5k sp", 15_000),
    ],
)
def test_prices(typed, copper):
    assert money.price(typed) == copper


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1.500", "thousands or a fraction"),
        ("2,5 gp", "thousands or a fraction"),
        ("1 500 gp", "each needs its coin"),
        ("1 gp 5", "each needs its coin"),
        ("1 gp 2 gp", "twice"),
        ("0.5 cp", "whole number"),
        ("1½ gp", "Fractions"),
        ("2k5", "coin"),
        ("2k 500 gp", "each needs its coin"),
        ("2kk", "coin"),
        ("5 ep", "coin"),
        ("-5", "cannot read"),
        ("9" * 20, "limit"),
    ],
)
def test_an_ambiguous_price_is_refused_with_the_reason(typed, cause):
    with pytest.raises(Refusal, match=cause):
        money.price(typed)
