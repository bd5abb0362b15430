import pytest

from bot.core.refusal import Refusal
from bot.model.health import Rest
from bot.model.stats import Stat
from bot.model.use import Use, User
from bot.parse.levels import levels
from bot.parse.modifiers import changes
from bot.rules.actions.perform import perform
from bot.rules.combat import turns
from bot.rules.damage import rest
from bot.rules.effects import ending
from bot.rules.stats import abilities
from bot.srd import effects as catalogue
from tests.support.tables import hero, playing

GM, PLAYER, OTHER = User(1, is_gm=True), User(2, is_gm=False), User(3, is_gm=False)
CON_14 = ((Stat.CON, 14),)


def cast(play, name, caster=GM, text=None, on=1, **options):
    action = catalogue.action(name, given=text and changes(text), **options)
    perform(play, Use(action, (on,), caster, allowed=True))


def held(play, on=1):
    return [each.name for each in play.get(on).effects]


def attack(play):
    return play.total(play.get(1), Stat.ATTACK, 0).value


def fighting(**sheet):
    play = playing(hero(**sheet), seed=1)
    turns.start(play, gm=1)
    return play


@pytest.mark.parametrize(
    ("first", "second", "bonus"),
    [
        ("Cause fear", "Panicked", -2),
        ("Fatigued", "Exhausted", -3),
        ("Rage", "Greater rage", 3),
        ("Rage (spell)", "Rage", 2),
        ("Invisible", "Invisibility", 2),
        ("Paralyzed", "Hold person", 0),
    ],
)
def test_a_family_never_doubles_up(first, second, bonus):
    for caster, left in ((PLAYER, [second]), (OTHER, [first, second])):
        play = playing(hero(owner=PLAYER.id), seed=1)
        cast(play, first, PLAYER)
        cast(play, second, caster)
        assert held(play) == left and attack(play) == bonus


def test_a_lesser_degree_leaves_the_greater():
    play = playing(hero())
    cast(play, "Exhausted")
    cast(play, "Fatigued")
    assert held(play) == ["Exhausted", "Fatigued"] and attack(play) == -3


def test_a_namesake_neither_ends_nor_weakens_someone_elses():
    play = playing(hero())
    cast(play, "Haste", PLAYER, level=9)
    cast(play, "Haste", OTHER, "none", rounds=1)
    assert attack(play) == 1
    ending.remove(play, [play.get(1)], "haste", OTHER)
    assert [each.rounds for each in play.get(1).effects] == [9] and play.events[-1].another


@pytest.mark.parametrize(("name", "rounds", "left"), [("Rage", 7, "Fatigued"), ("Defensive stance", 7, "Winded")])
def test_the_aftermath_lasts_for_the_rest_of_the_fight(name, rounds, left):
    play = fighting(abilities=CON_14)
    cast(play, name)
    for _ in range(rounds):
        assert held(play) == [name]
        turns.next_turn(play)
    assert held(play) == [left] and attack(play) == -1
    turns.end(play)
    assert held(play) == []


def test_a_rages_fatigue_is_the_listed_one():
    play = fighting()
    cast(play, "Rage")
    ending.remove(play, [play.get(1)], "rage", GM)
    [left], listed = play.get(1).effects, catalogue.action("Fatigued").steps[0].steps[0].effect
    assert (left.modifiers, left.source, left.rank) == (listed.modifiers, listed.source, listed.rank)


@pytest.mark.parametrize(
    ("name", "sheet", "level"),
    [("Rage (spell)", "7", 5), ("Mighty rage", "7", None), ("Rage", "7", 17), ("Greater rage", "Bbn17/Ftr1", None)],
)
def test_rages_that_do_not_tire(name, sheet, level):
    play = fighting(levels=levels(sheet))
    cast(play, name, level=level)
    ending.remove(play, [play.get(1)], held(play)[0], GM)
    assert held(play) == []


def test_nobody_is_left_fatigued_outside_a_fight():
    play = fighting(abilities=CON_14)
    cast(play, "Rage")
    turns.end(play)
    assert held(play) == []
    cast(play, "Rage")
    ending.remove(play, [play.get(1)], "rage", GM)
    assert held(play) == []


def test_rest_wears_exhaustion_down():
    play = playing(hero())
    cast(play, "Exhausted")
    for length, left in ((Rest.MINUTES, ["Exhausted"]), (Rest.NIGHT, ["Fatigued"]), (Rest.NIGHT, [])):
        rest.rest(play, [play.get(1)], length)
        assert held(play) == left


@pytest.mark.parametrize(("on", "turns_left"), [(1, 2), (2, 1)])
def test_a_charge_ends_as_its_bearers_turn_begins(on, turns_left):
    play = playing(hero(), hero(2, "Bo"), faces=[20, 1])
    turns.start(play, gm=1)
    cast(play, "Charge", on=on)
    for _ in range(turns_left):
        assert held(play, on) == ["Charge"]
        turns.next_turn(play)
    assert held(play, on) == []


def test_rolled_rounds_and_amounts():
    play = playing(hero(abilities=((Stat.STR, 16),)), faces=[3, 4])
    cast(play, "Cause fear")
    cast(play, "Ray of enfeeblement", level=7)
    assert play.get(1).effects[0].rounds == 3 and abilities.score(play.get(1), Stat.STR) == 16 - (4 + 3)


def test_only_an_even_change_does_without_the_score():
    play = playing(hero())
    for name, text in (("Ward", "+3 Str"), ("Ray of enfeeblement", None)):
        with pytest.raises(Refusal, match="abilities"):
            cast(play, name, text=text)
    cast(play, "Ward", text="+4 Str")
    assert attack(play) == 2
