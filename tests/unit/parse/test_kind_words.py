"""A word for a kind or a quality means the same in a hit, a defence and an attack line."""

import pytest

from bot.core import dice, kinds
from bot.core.refusal import Refusal
from bot.parse import attacks
from bot.parse.defenses import defenses
from bot.parse.dice import amounts
from bot.parse.kind_words import spellings_of

# Listed apart from the table, so that a wrong meaning there is caught.
KINDS = {"bashing": "bludgeoning", "crushing": "bludgeoning", "slash": "slashing", "elec": "electricity"}
KINDS |= {"shock": "electricity", "flame": "fire", "flaming": "fire", "frost": "cold", "sound": "sonic"}
QUALITIES = {"cold wrought iron": "cold iron", "adamantium": "adamantine", "holy": "good", "chaos": "chaotic"}


def strike(damage):
    return attacks.weapons(f"Thing +5 ({damage})")[0].routine[0]


@pytest.mark.parametrize(("word", "kind"), (spellings_of(*kinds.FORMS, *kinds.ENERGY, *kinds.OTHER) | KINDS).items())
def test_a_kind_of_damage(word, kind):
    assert dice.highest(amounts(f"1d8 + 1d6 {word}")[0]) == {"": 8, kind: 6}
    assert dice.highest(amounts(f"7 {word}")[0]) == {kind: 7}
    assert defenses(f"immune {word}").immune == (kind,)
    assert strike(f"1d6 {word}").damage.kind == kind
    if kind in kinds.ENERGY:
        assert defenses(f"resist {word} 5") == defenses(f"{word} resistance 5") == defenses(f"resist {kind} 5")


@pytest.mark.parametrize(
    ("word", "quality"), (spellings_of("magic", *kinds.MATERIALS, *kinds.ALIGNMENTS) | QUALITIES).items()
)
def test_a_material_or_alignment(word, quality):
    assert {*dice.qualities_in(amounts(f"1d8+3 {word}")[0])} == {quality}
    assert defenses(f"DR 5/{word}") == defenses(f"DR 5/{quality}")
    assert strike(f"1d8+3 {word}").qualities == strike(f"1d8+3, {word}").qualities == (quality,)


@pytest.mark.parametrize("word", ["flaming", "frost", "shock"])
def test_a_weapons_ability_does_not_turn_its_own_damage_into_energy(word):
    with pytest.raises(Refusal, match="never add"):
        amounts(f"1d8+3 {word}")


@pytest.mark.parametrize("word", ["holy", "splash"])
def test_after_plus_a_word_is_still_a_rider(word):
    assert strike(f"1d8 plus {word}").riders == (word,)
