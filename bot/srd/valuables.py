"""Gems, art and trade goods, which are as good as money."""

import re

from bot.core import names
from bot.model.item import Item

ART = " (art)"

_GEMS = """
    agate alexandrite amber amethyst aquamarine azurite bloodstone carnelian chalcedony chrysoberyl chrysoprase citrine
    coral corundum diamond emerald garnet gem gemstone hematite iolite jacinth jade jasper jet jewel lazuli malachite
    moonstone obsidian onyx opal pearl peridot quartz rhodochrosite ruby sapphire sard sardonyx spinel topaz tourmaline
    turquoise zircon
"""
_ART = """
    anklet art artwork bracelet brooch chalice crown earring ewer goblet idol ingot jewellery jewelry necklace painting
    pendant sculpture statue statuette tapestry tiara
"""
_NOUNS = frozenset((_GEMS + _ART).split())
_POUND, _YARD = " (1 lb.)", " (sq. yd.)"
_METALS = {"iron": 10, "copper": 50, "silver": 500, "gold": 5_000, "platinum": 50_000}
_BY_THE_POUND = {
    "wheat": 1, "flour": 2, "tobacco": 50, "cinnamon": 100, "ginger": 200, "pepper": 200, "salt": 500,
    "saffron": 1_500, "cloves": 1_500, **_METALS,
}  # fmt: skip
_TRADE_GOODS = {
    "": {"chicken": 2, "goat": 100, "sheep": 200, "pig": 300, "cow": 1_000, "ox": 1_500},
    _POUND: _BY_THE_POUND,
    _YARD: {"linen": 400, "silk": 1_000},
}
_MEASURED = re.compile(
    r"(?:([1-9][0-9]{0,5}) ?|an? )?(?:(lbs?\.?|pounds?)|(?:square |sq\.? )?(?:yards?|yds?\.?)) (?:of )?(\w+)"
)


def trade_good(text: str) -> Item | None:
    """So many as the text measures out. A metal needs its weight, or it could be coins."""
    text = names.key(text)
    if measured := _MEASURED.fullmatch(text):
        unit, good = _POUND if measured[2] else _YARD, measured[3]
        price = _TRADE_GOODS[unit].get(good)
        return Item(good.capitalize() + unit, int(measured[1] or 1), price) if price else None
    for unit, goods in _TRADE_GOODS.items():
        for good, price in goods.items():
            if text == good + unit or (good not in _METALS and text in (good, f"{good}s", f"{good}en")):
                return Item(good.capitalize() + unit, 1, price)
    return None


def is_gem_or_art(name: str) -> bool:
    """By the noun that it ends in: a ruby necklace is, and a necklace of strangulation is not."""
    name = names.key(name)
    if name.endswith((ART, " (gem)", "art object", "diamond dust", "ruby dust")):
        return True
    words = re.findall(r"[^\W\d]+", re.sub(r"\(.*\)| worth .*", "", name))
    return bool(words) and _singular(words[-1]) in _NOUNS and not name.startswith("+")


def in_the_singular(name: str) -> str:
    """Three rubies are three of ruby."""
    rest, space, last = name.rpartition(" ")
    one = _singular(last.lower())
    return rest + space + last[0] + one[1:] if one in _NOUNS and one != last.lower() else name


def _singular(word: str) -> str:
    forms = (word, word.removesuffix("s"), word.removesuffix("es"), word.removesuffix("ies") + "y")
    return next((form for form in forms if form in _NOUNS), word)
