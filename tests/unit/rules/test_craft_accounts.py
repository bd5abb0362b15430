"""What crafting changes, against what its events say."""

import random

import pytest

from bot.core import limits
from bot.core.refusal import Refusal
from bot.model.events import of_kind
from bot.model.events.crafting import BonusSet, DaysLost, JobChanged, JobStarted, TimeLeft, Worked
from bot.rules.combat import turns
from bot.rules.crafting import downtime, plans, queue
from bot.rules.crafting.orders import Order
from bot.rules.play import Play
from bot.srd import catalogue
from tests.support.harness import LoadedDice
from tests.support.tables import effect, hero, playing


def start(play, item, bonus, crafter=1, *, take_ten=False, retry=True, **options):
    plan = plans.plan(play.settings, catalogue.find(item, Order(**options)), Order(**options))
    queue.start(play, play.get(crafter), plan, bonus, take_ten=take_ten, retry=retry)


def work(play, days):
    downtime.work(play, play.get(1), days, None, by_gm=True)


def first_job(play):
    return play.get(1), play.get(1).jobs[0]


def test_a_check_that_has_been_passed_no_longer_counts():
    # A +4 bow is DC 23 and 7 days, checked on day 4. Taking 10 at +12 meets only the masterwork part's DC 20.
    play = playing(hero(), faces=[20])
    start(play, "composite longbow", 5, str_rating=4, masterwork=True)
    work(play, 3)
    with pytest.raises(Refusal, match="22 against DC 23"):
        queue.resume(play, *first_job(play), 12, True)
    work(play, 1)
    queue.resume(play, *first_job(play), 12, True)
    work(play, 6)
    assert not play.get(1).jobs


def test_a_later_copys_checks_still_count():
    play = playing(hero(), faces=[20])
    start(play, "composite longbow", 5, str_rating=4, masterwork=True, quantity=2)
    work(play, 7)
    with pytest.raises(Refusal, match="22 against DC 23"):
        queue.resume(play, *first_job(play), 12, True)


def test_a_forgotten_bonus_is_named_and_is_never_an_open_jobs():
    play = playing(hero(craft_bonuses=tuple((f"trade {n}", n) for n in range(limits.TRADES))))
    start(play, "Cog", None, dc=5, trade="trade 0")
    start(play, "dagger", 3)
    assert of_kind(BonusSet, play.events)[-1].forgotten == "trade 1"


def test_ruined_materials_are_not_refunded_even_when_half_rounds_up_to_all():
    play = playing(hero(gold=10), faces=[1])
    start(play, "torch", 0, dc=10, retry=False)
    work(play, 1)
    queue.resume(play, *first_job(play), None, None)
    queue.abandon(play, *first_job(play))
    assert play.get(1).gold == 8


def test_an_effect_that_has_run_out_does_not_reach_later_days():
    # The longsword's check is on day 2: 10 + 0 fails DC 15, and would pass with the effect's +5.
    play = playing(hero(effects=(effect("Insight", rounds=10, craft=5),)), faces=[10])
    start(play, "longsword", 0)
    downtime.downtime(play, 2)
    assert of_kind(Worked, play.events)[0].failures == 1 and not play.get(1).effects


def test_only_an_npc_with_a_player_saves_days():
    play = playing(hero(1, "Goblin", npc=True), hero(2, "Squire", npc=True, owner=5))
    downtime.downtime(play, 4)
    assert [each.saved_days for each in play.table.characters] == [0, 4]


def act_at_random(play, chance):
    crafter = chance.choice(play.table.characters)
    job, bonus = chance.choice(crafter.jobs or [None]), chance.choice([None, 0, 9])
    order = {"quantity": chance.randint(1, 3), "masterwork": chance.random() < 0.2, "retry": chance.random() < 0.6}
    actions = [
        lambda: start(play, chance.choice(["longsword", "dagger", "buckler"]), bonus, crafter.id, **order),
        lambda: downtime.work(play, crafter, chance.randint(1, 5), None, by_gm=True),
        lambda: downtime.downtime(play, chance.randint(1, 5)),
        lambda: (turns.start(play, 1), turns.end(play)),
    ]
    if job:
        actions += [lambda: queue.resume(play, crafter, job, bonus, None), lambda: queue.abandon(play, crafter, job)]
    chance.choice(actions)()


@pytest.mark.parametrize("seed", range(10))
def test_the_events_account_for_every_copper_and_every_saved_day(seed):
    chance, dice = random.Random(seed), LoadedDice(seed=seed)
    table = playing(hero(gold=30_000), hero(2, "Smith", npc=True, gold=4_000)).table
    for stamp in range(1, 120):
        play = Play(table, dice, stamp)
        try:
            act_at_random(play, chance)
        except Refusal:
            continue
        for before, after in zip(table.characters, play.table.characters, strict=True):
            told = [event for event in play.events if getattr(event, "who", None) and event.who.id == after.id]
            paid = sum(event.job.cost for event in of_kind(JobStarted, told))
            paid += sum(event.paid for event in of_kind(Worked, told))
            paid += sum(event.paid - event.refund for event in of_kind(JobChanged, told))
            saved = sum(event.gained - event.spent for event in of_kind(TimeLeft, told))
            saved -= sum(event.days for event in of_kind(DaysLost, told))
            assert (after.gold, after.saved_days) == (before.gold - paid, before.saved_days + saved)
            assert (after.craft_bonuses != before.craft_bonuses) == bool(of_kind(BonusSet, told))
        table = play.table
