import pytest

from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.defenses import Defenses, Reduction
from bot.model.stats import Stat
from bot.rules.stats import totals
from bot.srd import monsters, templates

BY_MAGIC = (("magic",),)


def made(template, name):
    return templates.templated(monsters.find(name), template)


def qualities(creature):
    return {attack.qualities for weapon in creature.weapons for attack in weapon.routine}


def test_a_celestial_lion():
    lion = made("celestial", "Lion")
    assert (lion.name, lion.monster, lion.alignment) == ("Celestial Lion", "Celestial Lion", "CG")
    assert (lion.creature_type, lion.subtypes, dict(lion.abilities)[Stat.INT]) == ("magical beast", ("extraplanar",), 3)
    resist = (("acid", 5), ("cold", 5), ("electricity", 5))
    assert lion.defenses == Defenses(reductions=(Reduction(5, BY_MAGIC),), resist=resist, spell_resistance=10)
    assert qualities(lion) == {("magic",)}
    assert (lion.max_hp, totals.of(lion)) == (32, totals.of(monsters.find("Lion")))


def test_a_fiendish_dire_rat_is_too_small_for_damage_reduction():
    rat = made("fiendish", "Dire rat")
    assert rat.defenses == Defenses(resist=(("cold", 5), ("fire", 5)), spell_resistance=6)
    assert (rat.alignment, qualities(rat)) == ("LE", {()})


@pytest.mark.parametrize(
    ("hit_dice", "resist", "reduction", "resistance"),
    [(3, 5, [], 8), (4, 5, [5], 9), (7, 5, [5], 12), (8, 10, [5], 13), (11, 10, [5], 16), (12, 10, [10], 17),
     (21, 10, [10], 25)],
)  # fmt: skip
def test_defences_go_by_hit_dice(hit_dice, resist, reduction, resistance):
    wolf = monsters.find("Wolf")
    found = templates.templated(replace(wolf, levels=replace(wolf.levels, level=hit_dice)), "fiendish").defenses
    assert dict(found.resist) == {"cold": resist, "fire": resist}
    assert ([each.amount for each in found.reductions], found.spell_resistance) == (reduction, resistance)


@pytest.mark.parametrize("name", ["Celestial Charger", "Golden Protector"])
def test_it_gives_the_defences_that_the_srd_prints_for_its_celestial_creatures(name):
    printed = monsters.find(name)
    bare = replace(printed, defenses=Defenses(immune=printed.defenses.immune))
    assert templates.templated(bare, "celestial").defenses == printed.defenses


def test_the_better_defence_is_kept():
    own = Defenses(reductions=(Reduction(10, BY_MAGIC),), resist=(("fire", 20),), spell_resistance=18)
    found = templates.templated(replace(monsters.find("Lion"), defenses=own), "fiendish").defenses
    assert found == replace(own, resist=(("fire", 20), ("cold", 5)))


def test_vermin_gain_a_mind_that_can_be_affected():
    assert "mind-affecting" in monsters.find("Giant bee").defenses.immune
    assert "mind-affecting" not in made("celestial", "Giant bee").defenses.immune
    assert "mind-affecting" in made("fiendish", "Gray ooze").defenses.immune


def test_a_giant_keeps_its_type_and_its_club_stays_plain():
    ogre = made("fiendish", "Ogre")
    assert (ogre.creature_type, ogre.alignment, qualities(ogre)) == ("giant", "CE", {()})


@pytest.mark.parametrize(
    ("template", "name"),
    [("celestial", "Ogre"), ("fiendish", "Unicorn"), ("celestial", "Gray ooze"), ("fiendish", "Wight")],
)
def test_some_creatures_cannot_take_it(template, name):
    with pytest.raises(Refusal, match=f"cannot be {template}"):
        made(template, name)


def test_a_name_is_split_after_its_template():
    assert templates.split(" FIENDISH  dire rat") == ("fiendish", "dire rat")
    assert templates.split("Dire rat") == ("", "Dire rat")
