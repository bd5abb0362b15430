"""Experience, levels gained and lost, and what a typed total holds."""

import random

import pytest

from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Feat
from bot.model.skills import Skill
from bot.model.stats import ArmorClass, BonusType, Stat
from bot.model.weapon_text import weapon_written
from bot.parse.attacks import weapons
from bot.parse.figures import abilities
from bot.parse.levels import levels
from bot.rules import validate
from bot.rules.character import advancement, choices, experience, level_loss, offers, remainders
from bot.rules.stats import classes, totals
from tests.support.tables import effect, hero, playing
from tests.unit.rules.test_building import built, value


def test_a_level_moves_typed_totals_and_lines():
    typed = {"levels": levels("fighter 5"), "abilities": abilities("Str 16, Con 14"), "ref": 3, "base_attack": 5}
    play = playing(hero(weapons=weapons("Longsword +9 (1d8+4)"), **typed), faces=[7])
    advancement.advance(play, play.get(1), "Ftr")
    ana = play.get(1)
    assert (ana.max_hp, totals.of(ana).fort, totals.of(ana).ref, ana.levels.text) == (39, 7, 4, "fighter 6")
    assert weapon_written(ana.weapons[0]) == "Longsword +10/+5 melee (1d8+4/19–20)"


def test_choices_move_figures_and_go_with_the_level():
    before = built("fighter 3", "14 10 13 10 10 10", skills="Climb 6")
    play = playing(before)
    advancement.advance(play, before, "fighter", 8)
    assert offers.left(play.get(1)) == ["3 skill points", "1 bonus feat", "1 ability increase"]
    choices.raise_score(play, play.get(1), Stat.CON)
    choices.take_feat(play, play.get(1), [Feat("Toughness")], bonus=True)
    with pytest.raises(Refusal, match="more ranks in Climb"):
        choices.spend_points(play, play.get(1), {Skill(Stat.CLIMB): 2})
    choices.spend_points(play, play.get(1), {Skill(Stat.CLIMB): 1, Skill(Stat.SPOT): 2})
    ana = play.get(1)
    assert (ana.max_hp, value(ana, Stat.CLIMB), value(ana, Stat.SPOT)) == (10 + 6 + 6 + 8 + 4 * 2 + 3, 9, 1)
    with pytest.raises(Refusal, match="no feat to choose"):
        choices.take_feat(play, ana, [Feat("Dodge")], bonus=True)
    assert level_loss.lose_level(play, ana) == before


def test_levels_gained_and_lost_in_any_order_leave_no_trace():
    chance = random.Random(22)
    for _ in range(15):
        before = built("cleric 2 (Sun, Luck)", " ".join(str(chance.randint(3, 18)) for _ in range(6)))
        play, gained = playing(before, seed=1), chance.choices(list(classes.listed()), k=4)
        for name in gained:
            advancement.advance(play, play.get(1), name)
        validate.verify(play.table)
        assert levels(play.get(1).levels.text) == play.get(1).levels
        for _ in gained:
            level_loss.lose_level(play, play.get(1))
        assert play.get(1) == before


def test_a_level_that_was_never_gained_here_is_lost_by_the_book():
    ana = replace(built("rogue 4", "10 18 10 10 10 10", skills="Hide 7"), xp=7_000)
    ana = level_loss.lose_level(playing(ana), ana)
    assert (ana.xp, ana.max_hp, dict(ana.abilities)[Stat.DEX], value(ana, Stat.HIDE)) == (4_500, 14, 17, 9)


def test_experience_gates_a_level_and_cannot_be_spent_below_one():
    play = playing(built("wizard 3"))
    assert experience.spend_xp(play.get(1), 99_999).xp is None
    experience.give(play, [play.get(1)], 2_999)
    with pytest.raises(Refusal, match="needs 6,000 XP"):
        advancement.advance(play, play.get(1), "wizard")
    with pytest.raises(Refusal, match="only 2,999"):
        experience.spend_xp(play.get(1), 3_000)
    assert experience.spend_xp(play.get(1), 2_999).xp == 3_000


def test_armor_that_was_inside_a_total_is_settled_for_good():
    spell = effect("Mage armor", type="armor", ac=4)
    play = playing(hero(ac=ArmorClass(18, 12, 16), effects=(spell,)))
    assert remainders.in_doubt(play.get(1), spell) == [BonusType.ARMOR] and value(play.get(1), Stat.AC) == 22
    remainders.settle(play, play.get(1), BonusType.ARMOR, 3)
    assert not remainders.in_doubt(play.get(1), spell) and value(play.get(1), Stat.AC) == 19
    assert not remainders.in_doubt(hero(ac=ArmorClass(12, 12, 10)), spell) and not remainders.in_doubt(built(), spell)
