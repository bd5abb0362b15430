"""Class features, and changes of shape."""

import pytest

from bot.core.refusal import Refusal
from bot.model.events import of_kind
from bot.model.events.injury import Saved
from bot.model.events.powers import Checked
from bot.model.health import Rest
from bot.model.stats import Size, Stat
from bot.model.use import Situation, User, Waits
from bot.model.weapon_text import weapon_written
from bot.rules.actions import building
from bot.rules.actions.perform import perform
from bot.rules.damage import rest
from bot.rules.stats import abilities, creature, weapon_lines
from bot.rules.stats.figures import Circumstances, stat
from tests.support.casting import cast
from tests.support.powers import effects, made, monster, offered, use
from tests.support.tables import playing, strike

CHARMING = "10 10 10 10 14 14"


def sleep(play):
    rest.rest(play, [play.get(1)], Rest.NIGHT)


def cleric(levels="cleric 4", alignment="LG", **options):
    return made(levels, CHARMING, alignment=alignment, **options)


@pytest.mark.parametrize(("face", "turned"), [(7, False), (8, True)])
def test_the_turning_check_sets_the_most_hit_dice(face, turned):
    play = playing(cleric(), monster("Wight"), faces=[1, 1])
    use(play, "Turn undead", 2, d20=[face])
    assert effects(play, 2) == ["Turned"] * turned and offered(play)["Turn undead"].detail == "4 left"


def test_turning_damage_is_spent_in_order_and_destroys_the_weak():
    undead = [monster("Wolf Skeleton"), monster("Wight", 3), monster("Wight", 4, "Wight 2"), monster("Wolf", 5)]
    play = playing(cleric(), *undead, faces=[8, 1, 2])  # 3 + 4 + 2 is 9 HD.
    use(play, "Turn undead", 5, 2, 3, 4)
    assert play.get(2).dead and [effects(play, each) for each in (3, 4, 5)] == [["Turned"], [], []]


def test_turn_resistance_saves_a_ghoul_from_destruction():
    play = playing(cleric(), monster("Ghoul"), faces=[8, 3, 3])
    use(play, "Turn undead", 2)
    assert effects(play, 2) == ["Turned"]


def test_feats_and_learning_help_a_turning():
    priest = cleric("cleric 3", feats="Improved Turning, Extra Turning", skills="Knowledge (religion) 5")
    play = playing(priest, monster("Wight"), faces=[6, 1, 1])
    use(play, "Turn undead", 2)
    assert effects(play, 2) == ["Turned"] and offered(play)["Turn undead"].detail == "8 left"


def test_the_evil_rebuke_and_command_up_to_their_level():
    bones = [monster("Wolf Skeleton", each, f"Bones {each}") for each in (2, 3, 4)]
    play = playing(cleric(alignment="NE"), *bones, faces=[8, 3, 3])
    assert "Turn undead" not in offered(play)
    use(play, "Rebuke undead", 2, 3, 4)
    assert [effects(play, each) for each in (2, 3, 4)] == [["Commanded"], ["Commanded"], ["Rebuked"]]


def test_a_greater_turning_destroys_once_a_day():
    play = playing(cleric("cleric 4 (Sun, Fire)"), monster("Wight"), faces=[8, 3, 3])
    use(play, "Greater turning", 2)
    now = offered(play)
    assert play.get(2).dead and "Greater turning" not in now
    assert (now["Turn undead"].detail, now["Turn water creatures"].detail) == ("4 left", "5 left")


@pytest.mark.parametrize(("faces", "dies"), [([4, 3, 3, 3, 15], True), ([3, 3, 3, 3], False)])
def test_a_death_touch_must_match_the_hit_points(faces, dies):
    play = playing(cleric("cleric 4 (Death, Luck)"), monster("Wolf"), faces=faces)
    use(play, "Death touch", 2)
    assert play.get(2).dead is dies


def test_the_domains_of_strength_and_protection():
    play = playing(cleric("cleric 4 (Strength, Protection)"))
    use(play, "Feat of strength")
    use(play, "Protective ward")
    assert abilities.score(play.get(1), Stat.STR) == 14 and stat(play.get(1), Stat.REF).value == 1 + 4


def test_lay_on_hands_gives_what_is_needed_or_what_is_chosen():
    play = playing(made("paladin 5", CHARMING), made(id=2, name="Bo"))
    with pytest.raises(Refusal, match="unhurt"):
        use(play, "Lay on hands", 2)
    strike(play, "3", target=2)
    strike(play, "9", target=1)
    use(play, "Lay on hands", 2)
    use(play, "Lay on hands", choice="2")
    assert [play.get(each).health.damage for each in (1, 2)] == [7, 0]
    assert offered(play)["Lay on hands"].detail == "5 hp left"
    with pytest.raises(Refusal, match="Only 5"):
        use(play, "Lay on hands", choice="6")
    sleep(play)
    assert offered(play)["Lay on hands"].detail == "10 hp left"


def test_lay_on_hands_harms_the_undead_and_a_miss_spends_nothing():
    play = playing(made("paladin 5", CHARMING), monster("Wight"), faces=[2, 20])
    use(play, "Lay on hands", 2)
    use(play, "Lay on hands", 2)
    assert play.get(2).health.damage == 10 and "Lay on hands" not in offered(play)


def test_remove_disease_comes_back_after_a_week():
    play = playing(made("paladin 6", CHARMING))
    use(play, "Remove disease")
    for _ in range(7):
        assert "Remove disease" not in offered(play)
        sleep(play)
    assert "Remove disease" in offered(play)


@pytest.mark.parametrize(("level", "strength", "left"), [(1, 18, 0), (11, 20, 2), (20, 22, 5)])
def test_rage_grows_with_the_barbarian(level, strength, left):
    play = playing(made(f"barbarian {level}"))
    use(play, "Rage")
    assert abilities.score(play.get(1), Stat.STR) == strength and "Rage" not in offered(play)
    use(play, "End rage")
    assert effects(play, 1) == [] and ("Rage" in offered(play)) is bool(left)


def test_a_defensive_stance():
    play = playing(made("fighter 7, dwarven defender 1"))
    use(play, "Defensive stance")
    assert stat(play.get(1), Stat.AC).value == 10 + 1 + 1 + 4


def test_courage_reaches_the_party_and_lingers_five_rounds():
    play = playing(made("bard 8", CHARMING), made(id=2, name="Bo"), monster("Wolf", 3))
    use(play, "Inspire courage")
    assert [effects(play, each) for each in (1, 2, 3)] == [["Inspire courage"]] * 2 + [[]]
    assert stat(play.get(2), Stat.WILL, Circumstances(against=("charm",))).value == 1 + 2
    use(play, "Stop singing")
    assert play.get(2).effects[0].rounds == 5 and offered(play)["Fascinate"].detail == "7 left"


def test_the_perform_check_is_the_dc_of_fascinate_which_opens_a_suggestion():
    play = playing(made("bard 6", CHARMING, skills="Perform (lute) 9"), monster("Ogre"), faces=[4, 2, 2])
    use(play, "Fascinate", 2)
    use(play, "Suggestion", 2)
    assert [each.check.dc for each in of_kind(Saved, play.events)] == [4 + 9 + 2, 10 + 3 + 2]
    assert effects(play, 2) == ["Fascinated", "Suggestion"]


def test_the_greater_songs():
    play = playing(made("bard 15", CHARMING), made(abilities="10 10 14 10 10 10", id=2, name="Bo"), faces=[3, 4, 9])
    use(play, "Inspire greatness", 2)
    use(play, "Inspire heroics", 2)
    use(play, "Inspire competence", 2, choice="Climb")
    use(play, "Countersong")
    friend = play.get(2)
    assert (friend.health.temporary, stat(friend, Stat.AC).value, stat(friend, Stat.CLIMB).value) == (11, 14, 2)
    assert of_kind(Checked, play.events)[0].die.total == 11


def test_a_song_needs_its_ranks():
    with pytest.raises(Refusal, match="3 ranks in Perform"):
        use(playing(made("bard 1", CHARMING, skills="Hide 4")), "Inspire courage")


def test_a_stunning_fist_is_spent_on_a_miss_and_lost_on_the_undead():
    monk = made("monk 4", CHARMING, feats="Stunning Fist")
    play = playing(monk, monster("Ogre"), monster("Wight", 3), faces=[2, 18, 3, 7, 18, 3])
    for target in (2, 2, 3):
        use(play, "Stunning fist", target)
    assert [each.check.dc for each in of_kind(Saved, play.events)] == [14]
    assert (effects(play, 2), effects(play, 3), offered(play)["Stunning fist"].detail) == (["Stunned"], [], "1 left")


def test_wholeness_of_body_and_the_quivering_palm():
    play = playing(made("monk 15", CHARMING), monster("Ogre"), faces=[15, 1, 1, 12])
    strike(play, "40")
    use(play, "Wholeness of body")
    use(play, "Quivering palm", 2)
    use(play, "Will to death")  # 12 + 6 fails DC 19.
    assert play.get(1).health.damage == 10 and play.get(2).dead and "Quivering palm" not in offered(play)


def test_wild_shape_gives_the_body_and_keeps_the_hit_points():
    druid = made("druid 8", "10 10 10 10 16 10", gear="hide armor, heavy wooden shield, scimitar")
    play = playing(druid)
    use(play, "Wild shape", choice="Brown Bear")
    bear = play.get(1)
    assert [abilities.score(bear, each) for each in (Stat.STR, Stat.DEX, Stat.CON, Stat.WIS)] == [27, 13, 19, 16]
    assert creature.size_of(bear) is Size.LARGE and play.system.maximum_hp(bear) == druid.max_hp
    assert [stat(bear, each).value for each in (Stat.AC, Stat.FORT, Stat.GRAPPLE)] == [15, 10, 18]
    [line] = weapon_lines.of(bear)
    totals = [
        (stat(bear, key, Circumstances(attack=each, stated=stated)).value)
        for each in line.routine
        for key, stated in ((Stat.ATTACK, each.bonuses[0]), (Stat.DAMAGE, each.damage.bonus))
    ]
    assert totals == [13, 8, 8, 4] and "1d8" in weapon_written(line)
    use(play, "Change back")
    assert weapon_lines.of(play.get(1)) == weapon_lines.of(druid)


def test_a_druids_forms_grow_with_their_level():
    def forms(level, name="Wild shape"):
        return set(offered(playing(made(f"druid {level}")))[name].choices())

    assert "Wolf" in forms(5) and forms(5).isdisjoint({"Lion", "Cat", "Bat Swarm"})
    assert {"Lion", "Cat", "Shambling Mound"} <= forms(12) and "Elephant" not in forms(12)
    assert "Large Fire Elemental" in forms(16, "Elemental wild shape")


def test_polymorph_is_held_to_the_subjects_hit_dice_and_needs_leave():
    play = playing(made("wizard 9", owner=7), made(id=2, name="Bo", owner=8))
    with pytest.raises(Refusal, match="6 Hit Dice"):
        cast(play, "Polymorph", 2, choice="Troll", user=User(7))
    cast(play, "Polymorph", 2, choice="Ogre", user=User(7))
    assert [each.waits for each in play.get(2).pending] == [Waits.LEAVE]
    assert abilities.score(cast(play, "Polymorph", 2, choice="Ogre"), Stat.STR) == 21


def test_alter_self_keeps_the_scores_and_the_gear():
    play = playing(made("wizard 5", gear="dagger"))
    altered = cast(play, "Alter self", choice="Troglodyte")
    assert (abilities.score(altered, Stat.STR), stat(altered, Stat.AC).value) == (14, 10 + 1 + 6)
    assert weapon_lines.of(altered)[0].name == "Dagger"
    with pytest.raises(Refusal, match="own type"):
        cast(play, "Alter self", choice="Wolf")


def test_a_baleful_polymorph_does_not_tell_an_npcs_scores():
    toad = cast(playing(made("wizard 9"), monster("Ogre"), faces=[1, 20]), "Baleful polymorph", 2, choice="Toad")
    assert abilities.score(toad, Stat.STR) == 1 and not toad.effects[0].public


@pytest.mark.parametrize(("level", "after"), [(5, (4, 10)), (1, (1, 8))])
def test_the_raised_lose_a_level_or_else_constitution(level, after):
    play = playing(made("cleric 9"), made(f"fighter {level}", id=2, name="Bo"), faces=[1])
    strike(play, "49" if level > 1 else "40", target=2)
    raised = cast(play, "Raise dead", 2)
    assert not raised.dead and (raised.levels.level, abilities.score(raised, Stat.CON)) == after


def test_items_that_help_a_feature():
    play = playing(cleric(gear="phylactery of undead turning"), monster("Wight"), faces=[8, 1, 1])
    use(play, "Turn undead", 2)
    assert play.get(2).dead
    assert offered(playing(made("druid 5", gear="druid's vestment")))["Wild shape"].detail == "2 left"


def test_a_wolfs_shape_brings_its_trip():
    play = playing(made("druid 5"), made(id=2, name="Bo"), faces=[15, 1, 18, 2])
    use(play, "Wild shape", choice="Wolf")
    bite = building.attack(weapon_lines.of(play.get(1))[0])
    perform(play, building.attack_by(play.get(1), bite, [2], User(is_gm=True), Situation()))
    assert effects(play, 2) == ["Prone"] and play.get(2).health.damage == 2


def test_a_negative_level_that_is_not_shaken_off_costs_a_real_one():
    play = playing(made("fighter 5"), monster("Wight"), faces=[19, 1, 1])
    slam = building.attack(weapon_lines.of(play.get(2))[0])
    perform(play, building.attack_by(play.get(2), slam, [1], User(is_gm=True), Situation()))
    sleep(play)
    assert (play.get(1).levels.level, play.get(1).health.losses) == (4, ())
