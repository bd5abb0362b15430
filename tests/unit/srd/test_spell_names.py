"""Spells and their choices, as players type them."""

import pytest

from bot.core.refusal import Refusal
from bot.model.action import Summon, every_step
from bot.model.spell import Spell
from bot.model.table import Table
from bot.rules.magic import casting, spell_actions
from bot.srd import effects, spells


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("CLW", "Cure light wounds"),
        ("SM3", "Summon monster III"),
        ("sna II", "Summon nature's ally II"),
        ("Orla’s acid arrow", "Acid arrow"),
        ("orlas black tentacles", "Black tentacles"),
        ("Orla's disjunction", "Mage's disjunction"),
        ("magic missiles", "Magic missile"),
        ("cure light wound", "Cure light wounds"),
        ("Fireball.", "Fireball"),
        ("prot vs evil", "Protection from evil"),
        ("magic circle vs. law", "Magic circle against law"),
        ("protection from fire", "Protection from energy"),
    ],
)
def test_a_usual_name_is_found(typed, name):
    assert spells.find(typed).name == name


@pytest.mark.parametrize("typed", ["mass haste", "mass transformation", "Orla's fireball", "lesser vigor"])
def test_another_books_spell_is_not_taken_for_one_of_these(typed):
    with pytest.raises(Refusal, match="/spell define"):
        spells.find(typed)


def test_a_tables_own_spell_goes_before_a_loose_reading():
    own = Spell(name="Orla's acid arrow")
    assert spells.find("orla's acid arrow", [own]) is own


def test_a_typo_is_given_only_what_is_near():
    with pytest.raises(Refusal, match=r"Did you mean Magic missile\?"):
        spells.find("magic missle")


def test_an_effect_may_be_named_after_its_wizard():
    assert effects.proper_name("Orla's transformation") == "Transformation"


@pytest.mark.parametrize("typed", ["fireball (empowered)", "Fireball, empowered", "empowered fireballs"])
def test_metamagic_stands_at_either_end(typed):
    spell, shaped = casting.named(Table(), typed)
    assert (spell.name, shaped.feats) == ("Fireball", {"empower"})


def test_a_word_picks_the_one_choice_that_holds_it():
    spell = spells.exact("Summon monster III")
    made = spell_actions.action(spell, 5, 13, choice="bison")
    assert [each.creature for each in every_step(made.steps) if isinstance(each, Summon)] == ["Celestial Bison"]
    with pytest.raises(Refusal):
        spell_actions.action(spell, 5, 13, choice="elemental")
