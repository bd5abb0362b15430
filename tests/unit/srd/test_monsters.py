"""Expected figures are the SRD's."""

import msgspec
import pytest

from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.defenses import clauses
from bot.model.stats import ArmorClass
from bot.parse.defenses import defenses
from bot.rules.stats import totals
from bot.srd import monsters
from bot.srd.index import Index


def test_every_monster_is_found_stored_and_typed_back():
    names = monsters.search("")
    assert len(names) == 698
    for name in names:
        sheet = monsters.find(name)
        assert sheet.name == name and msgspec.json.decode(msgspec.json.encode(sheet), type=Character) == sheet
        assert defenses("; ".join(clauses(sheet.defenses)) or "none") == replace(sheet.defenses, unapplied=())


def test_a_troll_in_full():
    troll = monsters.find("troll")
    assert (troll.max_hp, totals.of(troll).fort, totals.of(troll).ref, totals.of(troll).will, totals.of(troll).ac) == (
        63,
        11,
        4,
        3,
        ArmorClass(16, 11, 14),
    )
    assert [score for _, score in troll.abilities] == [23, 14, 23, 6, 9, 6]
    assert clauses(troll.defenses) == ["regeneration 5 (fire, acid)"]


def test_unknown_figures_stay_unknown():
    assert totals.of(monsters.find("shrieker")).ref is None and totals.of(monsters.find("demilich")).ac.touch is None
    with pytest.raises(Refusal, match="master"):
        monsters.find("psicrystal")


@pytest.mark.parametrize(
    ("name", "field", "words"),
    [
        ("Elder Black Pudding", "immune", {"slashing", "piercing"}),
        ("Ochre Jelly", "immune", {"slashing", "piercing", "electricity"}),
        ("Adult Force Dragon", "immune", {"force"}),
        ("Wight", "healed_by", {("negative", 1)}),
        ("Wight", "immune", {"physical ability damage", "ability drain", "energy drain"}),
        ("Iron Golem", "immune", {"ability damage", "ability drain"}),
        ("Rat Swarm", "vulnerable", {"area"}),
        ("Rat Swarm", "halves", {"slashing", "piercing"}),
        ("Bat Swarm", "immune", {"weapon damage"}),
        ("Boar", "traits", {"ferocity"}),
    ],
)
def test_defences_that_change_damage(name, field, words):
    assert words <= set(getattr(monsters.find(name).defenses, field))


def test_what_depends_on_the_scene_is_left_to_the_gm():
    mephit = monsters.find("fire mephit").defenses
    assert not mephit.fast_healing and "fast healing 2" in mephit.unapplied[0]
    assert "ability damage" not in monsters.find("wight").defenses.immune


@pytest.mark.parametrize(
    ("typed", "other"),
    [
        ("vampire", "Vampire Spawn"),
        ("Assassin", "Assassin Vine"),
        ("Human Warrior", "Human Warrior Skeleton"),
        ("noble", "Noble Salamander"),
    ],
)
def test_a_different_creature_is_only_suggested(typed, other):
    with pytest.raises(Refusal, match=f"Did you mean {other}"):
        monsters.find(typed)


def test_a_shortened_name_that_means_the_same_is_found():
    assert monsters.find("ancient gold").name == "Ancient Gold Dragon"
    assert monsters.find("Bear, Brown").name == "Brown Bear"
    assert Index("equipment.csv").find("tanglefoot", "item", "")["name"] == "Tanglefoot bag"


def test_a_renamed_monster_says_what_it_is():
    assert (monsters.find("troll", "Grub").name, monsters.find("troll", "Grub").levels.text) == ("Grub", "Troll, 6d8")
    assert monsters.find("troll").levels.text == "6d8"


def test_spell_resistance():
    assert monsters.find("Vrock").defenses.spell_resistance == 17
