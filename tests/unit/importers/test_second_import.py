"""A second import keeps what was set in play, unless the file itself changed that."""

import pytest

from bot.core.value import replace
from bot.importers.sheets import read
from bot.model.defenses import clauses
from bot.model.item import Item
from bot.model.magic import Slot
from bot.model.weapon_text import weapon_written
from bot.parse.attacks import weapons
from bot.parse.defenses import stated
from bot.rules.character import changing, importing, roster, saved_weapons
from bot.rules.stats import totals
from tests.support.sheets import mythweavers
from tests.support.tables import playing

LEVEL_6 = {"Level": "6", "HP": "50", "Fort": "8", "Reflex": "4", "Will": "3", "Weapon1AB": "+11/+6"}


class Imports:
    def __init__(self, **boxes):
        self.play, self.boxes = playing(), boxes
        self.id = self.again().id

    def again(self, **changed):
        return importing.bring_in(self.play, read(mythweavers(**self.boxes | changed)), 1, npc=False).after

    @property
    def orla(self):
        return self.play.get(self.id)

    def edit(self, **changes):
        roster.edit(self.play, self.orla, changes)

    def carry(self, *items):
        self.play.put(changing.moved(self.orla, replace(self.orla, items=items)))


def test_the_same_file_changes_nothing():
    file = Imports(Gear01="Amulet of health +2", Feat1="Cleave", Skill03="Spot", Skill03Mod="9", XPCurrent="10000")
    file.edit(gold=700, fort=9, xp=12_000, defenses=stated("resist fire 5"), feats=())
    file.carry(*file.orla.items, Item("Cloak of resistance +1", equipped=True))
    played = file.orla
    assert file.again() == played


def test_the_purse_follows_the_file_only_when_the_file_moves_it():
    file = Imports()
    file.edit(gold=700)
    assert file.again(**LEVEL_6).gold == 700
    assert file.again(__txt_Cash="9 gp").gold == 900


def test_defences_are_joined():
    file = Imports()
    file.edit(defenses=stated("DR 2/-, resist fire 5"))
    assert clauses(file.again(**LEVEL_6).defenses) == clauses(stated("DR 2/-, resist fire 5"))
    assert clauses(file.again(DamageRed="3/-").defenses) == clauses(stated("DR 3/-, resist fire 5"))


@pytest.mark.parametrize("renamed", ["+1 Longsword", "+1 flaming longsword"])
def test_an_upgraded_weapon_replaces_its_older_self_and_keeps_added_dice(renamed):
    file = Imports()
    saved_weapons.remove(file.play, file.orla, "+1 Longsword")
    saved_weapons.add(file.play, file.orla, weapons(f"{renamed} +10 (1d8+6/19-20 plus 1d6 fire)"))
    saved_weapons.add(file.play, file.orla, weapons("Dagger +8 (1d4+3)"))
    orla = file.again(Weapon1="Longsword +2", Weapon1AB="11", Weapon1Damage="1d8+7")
    assert [each.name for each in orla.weapons] == ["+2 Longsword", "Dagger"]
    assert "+11" in weapon_written(orla.weapons[0]) and "1d6 fire" in weapon_written(orla.weapons[0])


def test_a_second_sword_from_play_is_not_taken_for_an_older_self():
    file = Imports()
    saved_weapons.add(file.play, file.orla, weapons("Silver longsword +9 (1d8+4/19-20)"))
    assert [each.name for each in file.again(Weapon1="Longsword +2").weapons] == ["+2 Longsword", "Silver longsword"]


def test_gear_from_play_counts_on_top_until_the_file_has_it():
    file = Imports(Gear01="Torch (3)", Gear02="Bedroll")
    torches, _ = file.orla.items
    file.carry(replace(torches, count=1), Item("Cloak of resistance +1", equipped=True))
    orla = file.again(**LEVEL_6)
    assert [each.label for each in orla.items] == ["Torch", "Cloak of resistance +1"] and totals.of(orla).fort == 9
    orla = file.again(**LEVEL_6 | {"Gear03": "Cloak of resistance +1", "Fort": "9", "Reflex": "5", "Will": "4"})
    assert len(orla.items) == 2 and (totals.of(orla).fort, totals.of(orla).will) == (9, 4)


def test_what_the_file_puts_on_takes_the_slot():
    file = Imports(Gear01="Bedroll")
    file.carry(*file.orla.items, Item("Cloak of resistance +1", equipped=True))
    orla = file.again(Gear02="Cloak of resistance +2", Fort="9")
    assert [each.item[-2:] for each in orla.items if each.equipped] == ["+2"]
    assert len(orla.items) == 3 and totals.of(orla).fort == 9


def test_slots_stay_spent():
    file = Imports(Class="Cleric", Spell01="Bless", Spell01Cast="1")
    spent = (Slot("cleric", 1, spell="Bless"),)
    file.play.put(replace(file.orla, magic=replace(file.orla.magic, spent=spent)))
    magic = file.again(Spell02="Doom", Spell02Cast="1").magic
    assert [each.spell for each in magic.prepared] == ["Bless", "Doom"] and magic.spent == spent


def test_a_new_spell_in_the_book_leaves_what_was_prepared_in_play():
    file = Imports(Class="Wizard", Spell01="Sleep", Spell01Cast="1", Spell02="Shield")
    prepared = (Slot("wizard", 1, spell="Shield"),)
    file.play.put(replace(file.orla, magic=replace(file.orla.magic, prepared=prepared)))
    magic = file.again(Spell03="Grease").magic
    assert magic.prepared == prepared and ("wizard", "Grease") in magic.known


def test_a_sorcerer_keeps_what_was_learnt_in_play_and_loses_what_the_file_dropped():
    file = Imports(Class="Sorcerer", Spell01="Sleep", Spell02="Shield")
    known = (*file.orla.magic.known, ("sorcerer", "Web"))
    file.play.put(replace(file.orla, magic=replace(file.orla.magic, known=known)))
    assert {name for _, name in file.again(Spell01="Grease").magic.known} == {"Grease", "Shield", "Web"}


@pytest.mark.parametrize(
    ("first", "second", "asks"),
    [
        ("Bronn L7", "Bronn L8", True),
        ("Bronn", "bronn (lvl 8)", True),
        ("Bronn 5", "Bronn - 6th level", True),
        ("Guard 1", "Guard 2", False),
        ("Bronn L7", "Brom L8", False),
    ],
)
def test_names_that_differ_only_by_a_level(first, second, asks):
    file = Imports(Name=first)
    if asks:
        with pytest.raises(importing.SameButForALevel):
            file.again(Name=second)
    else:
        assert file.again(Name=second).id != file.id


@pytest.mark.parametrize(("printed", "told"), [(14, True), (17, False)])
def test_a_flat_footed_figure_that_uncanny_dodge_overrules_is_told(printed, told):
    block = f"Rook\nhp 45\nAC 17, touch 13, flat-footed {printed}; uncanny dodge\nFort +6, Ref +4, Will +1"
    arrival = importing.bring_in(playing(), read(block.encode()), 1, npc=False)
    assert totals.of(arrival.after).ac.flat_footed == 17
    assert any("flat-footed AC 14, but uncanny dodge" in each for each in arrival.record.notes) == told
