"""Purses, belongings and what counts as moving them."""

import pytest

from bot.core import limits
from bot.core.refusal import Refusal
from bot.model.item import Item
from bot.model.job import Stall
from bot.parse import treasure as typed
from bot.rules.character import partial_undo
from bot.rules.crafting import downtime, plans, queue, quotes
from bot.rules.crafting.orders import Order
from bot.rules.treasure import inventory, item_names, purse
from bot.srd import descriptions
from tests.support.tables import hero, playing

RUBY = Item("Ruby", 1, 5_001)


def party(*gold, **sheet):
    return playing(*(hero(n, f"C{n}", gold=each, **sheet) for n, each in enumerate(gold, 1)))


def purses(play):
    return [each.gold for each in play.table.characters]


def craft(play, name, **options):
    plan = plans.plan(play.settings, *descriptions.ordered(name, Order(**options)))
    queue.start(play, play.get(1), plan, 20, take_ten=True, retry=True)


def work(play, days):
    downtime.work(play, play.get(1), days, None, by_gm=True)


def test_spare_coppers_go_one_each_in_the_order_of_the_list():
    play = party(None, 0, 5)
    purse.gain(play, [play.get(3), play.get(1), play.get(2)], 11)
    assert purses(play) == [4, 3, 9]


def test_a_payer_among_the_receivers_keeps_their_share():
    play = party(100, None, 0)
    purse.pay(play, play.get(1), None, play.table.characters)
    assert purses(play) == [34, 33, 33]


@pytest.mark.parametrize(
    ("gold", "amount", "reason"), [(None, 1, "not tracked"), (9, 10, "1 cp short"), (9, 0, "no gold")]
)
def test_what_cannot_be_paid_is_refused(gold, amount, reason):
    play = party(gold)
    with pytest.raises(Refusal, match=reason):
        purse.pay(play, play.get(1), amount, [])


def test_a_job_that_stalled_for_gold_goes_on_with_exactly_enough():
    play = party(500)
    craft(play, "longsword", quantity=2)
    work(play, 4)
    purse.gain(play, [play.get(1)], 499)
    assert play.get(1).jobs[0].stall is Stall.GOLD
    purse.gain(play, [play.get(1)], 1)
    work(play, 3)
    assert (play.get(1).gold, play.get(1).items) == (0, (Item("Longsword", 2, 1_500),))


def test_a_sale_is_half_the_price_rounded_down_once():
    play = party(None, items=(Item("Lute", 3, 5_001), Item("Key")))
    inventory.sell(play, play.get(1), Item("Lute", 3, 5_001), None)
    assert (play.get(1).gold, play.get(1).items) == (7_501, (Item("Key"),))
    with pytest.raises(Refusal, match="No price is known"):
        inventory.sell(play, play.get(1), Item("Key"), None)


@pytest.mark.parametrize(
    ("name", "options", "days", "kept"),
    [
        ("longsword", {"repair": True}, 3, ()),
        ("torch", {"per_day": 6}, 1, (Item("Torch", 6, 1),)),
        ("Idol", {"dc": 5}, 1, (Item("Idol"),)),
        ("mwk cold iron dagger", {}, 3, (Item("Cold iron dagger", 1, 400),)),
        ("adamantine dagger", {}, 3, ()),
    ],
)
def test_what_a_job_leaves_when_it_is_finished_or_given_up(name, options, days, kept):
    play = party(None)
    craft(play, name, **options)
    work(play, days)
    for job in play.get(1).jobs:
        queue.abandon(play, play.get(1), job)
    assert play.get(1).items == kept


PACK = (RUBY, Item("Ruby", 1, 50_000), Item("+1 longsword"), Item("Longsword, masterwork"))
PACK += (Item("Longsword"), Item("Potion of cure light wounds (CL 1)"), Item("Tall tale"))


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("rubies 500gp", 1),
        ("Ruby · 500 gp", 1),
        ("longsword +1", 2),
        ("mwk longsword", 3),
        ("LONGSWORDS", 4),
        ("cure", 5),
    ],
)
def test_an_item_is_found_as_people_name_it(text, place):
    assert item_names.find(hero(items=PACK), text) == PACK[place]


@pytest.mark.parametrize(("text", "reason"), [("ruby", "could be"), ("longswrod", "Did you mean"), ("?", "nothing")])
def test_a_doubtful_name_is_refused(text, reason):
    with pytest.raises(Refusal, match=reason):
        item_names.find(hero(items=PACK), text)


@pytest.mark.parametrize(
    "text", ["3 daggers", "3x daggers", "３ × daggers", "daggers x3", "daggers ×3", "daggers (x3)"]
)
def test_a_count_in_the_name(text):
    assert typed.counted(text) == ("daggers", 3)


@pytest.mark.parametrize("text", ["100 gp ruby", "20 ft banner", "+1 dagger", "Box 3", "Arrows (20)"])
def test_a_number_that_is_no_count(text):
    assert typed.counted(text) == (text, None)


def test_a_quote_is_never_taken_up_twice_however_many_follow():
    crafter = hero()
    for stamp in (5, 1, *range(10, 10 + limits.QUOTES - 1)):
        crafter = quotes.taken_up(crafter, stamp)
    for stamp in (1, 5, 10):
        with pytest.raises(Refusal):
            quotes.taken_up(crafter, stamp)


@pytest.mark.parametrize("change", [{"gold": 95}, {"items": (RUBY,)}])
def test_one_characters_undo_makes_no_treasure_even_where_no_event_tells_of_it(change):
    before, play = playing(hero(gold=100)).table, playing(hero(**{"gold": 100} | change))
    with pytest.raises(Refusal, match="moved gold or items"):
        partial_undo.one_character(play, play.get(1), before, play.table, [])
