from bot.model.stats import ArmorClass
from bot.rules.character import importing
from bot.rules.character.record import Record
from bot.rules.stats import totals
from tests.support.tables import hero, playing


def test_a_touch_ac_of_0_is_a_figure_and_only_a_missing_one_is_kept():
    play = playing(hero(npc=True, ac=ArmorClass(12, 5, 11)))
    arrival = importing.bring_in(play, Record(source="text", name="Ana", ac=ArmorClass(12, 0)), None, npc=True)
    assert totals.of(arrival.after).ac == ArmorClass(12, 0, 11)
