"""Counts, sums and reasons as people type them into /gold and /item."""

import re
from dataclasses import dataclass

from bot.core import limits, names
from bot.core.refusal import Refusal
from bot.model.item import without_batch
from bot.parse import keyboards, measures, money

_NUMBER = r"([1-9]\d{0,2}(?:,\d{3})|[1-9]\d{0,5})"
# A number before one of these describes the item: a 100 gp ruby, 50 ft of rope, a 2 handed sword.
_MEASURES = (
    "[pgsc]p|gold|silver (?:pieces?|coins?)|copper|platinum|"
    "ft|foot|feet|lbs?|pounds?|oz|hand(?:ed)?|bladed|inch|days?|charges?"
)
_COUNT_BEFORE = re.compile(rf"{_NUMBER}(?: ?[x×*] |× ?| (?!(?:{_MEASURES})\b))(?=\S)", re.IGNORECASE)
_COUNT_AFTER = re.compile(rf"(?<=\S)(?: \(?[x*]| ?\(?×) ?{_NUMBER}\)?$", re.IGNORECASE)
_SUM = r"(\d[\d,.]{0,14}k? ?[pgsc]p)\b\.?"
_PRICE_BEFORE = re.compile(rf"(?:an? )?{_SUM} (?!worth\b)(?P<name>[^\W\d].*)", re.IGNORECASE)
_PRICE_AFTER = re.compile(
    rf"(?P<name>.*?[^\W\d]),? (?:\(|(?=worth ))(?:worth )?{_SUM}(?P<each> each)?\)?", re.IGNORECASE
)
_ONE_PIECE = re.compile(r"\b(?:arrow|bolt|bullet)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Amount:
    """So many of an item, as they were typed."""

    name: str
    count: int | None = None
    batch: int | None = None  # Where the name is of a batch, as Arrows (20) is, which `count` then counts.

    @property
    def pieces(self) -> int | None:
        return self.batch * (self.count or 1) if self.batch else self.count


def amount(text: str, option: int | None = None, *, whole_name: bool = False) -> Amount:
    """`option` is a count given beside the text. In a whole name, no other number is a count."""
    name, count = (text, None) if whole_name else counted(text)
    if count and option not in (None, count):
        raise Refusal(f"The name says {count:,} and the option {option:,}. Leave out one.")
    name, batch = without_batch(name)
    return Amount(name, count or option or (1 if _ONE_PIECE.search(name) else None), batch)


def priced(text: str, count: int | None = None) -> tuple[str, int | None]:
    """The name and the price of one in "100 gp pearl", "pearl (100 gp)" or "pearls worth 100 gp each"."""
    if before := _PRICE_BEFORE.fullmatch(text):
        return before["name"], money.price(before[1])
    if after := _PRICE_AFTER.fullmatch(text):
        if (count or 1) > 1 and "worth" in text.lower() and not after["each"]:
            raise Refusal(
                f"Is {after[2]} for each or for all? Give the price of one, as in 3 pearls worth 100 gp each."
            )
        return after["name"], money.price(after[2])
    return text, None


def refuse_if_coins(text: str, cure: str) -> None:
    for sum_of_money in (text, f"1 {text}") if names.key(text) else ():
        try:
            money.price(sum_of_money)
        except Refusal:
            continue
        raise Refusal(f"{names.quoted(text)} is money, which is kept in the purse. {cure}")


def price_of_one(text: str | None, batch: int) -> int | None:
    """From the price of a batch."""
    price = None if text is None else money.price(text)
    if price and price % batch:
        raise Refusal(f"That price does not divide among a batch of {batch}. Give a count, and the price of one piece.")
    return price and price // batch


def counted(text: str) -> tuple[str, int | None]:
    """The name and the count in "3 daggers", "Dagger ×3" or "5 days of rations"."""
    text = names.tidy(text[:300])
    plain = keyboards.plain(text)
    if measured := measures.counted(plain):
        return measured
    if before := _COUNT_BEFORE.match(plain):
        return text[before.end() :], int(before[1].replace(",", ""))
    if after := _COUNT_AFTER.search(plain):
        return text[: after.start()], int(after[1].replace(",", ""))
    return text, None


def income(text: str) -> int:
    return _unsigned(text, "+", "/gold pay takes gold away")


def outlay(text: str) -> int | None:
    """None for all that they have."""
    return None if names.key(text) in ("all", "everything") else _unsigned(text, "-", "/gold gain adds gold")


def reason(text: str | None) -> str:
    text = names.tidy(text or "")
    if len(text) > limits.REASON_LENGTH:
        raise Refusal(f"The reason has {len(text)} characters; the limit is {limits.REASON_LENGTH}.")
    return text if names.key(text) else ""


def _unsigned(text: str, sign: str, other_way: str) -> int:
    text = keyboards.plain(names.tidy(text)).removeprefix(sign)
    if text.startswith(("+", "-")):
        raise Refusal(f"Give the amount without its sign. {other_way}.")
    return money.price(text)
