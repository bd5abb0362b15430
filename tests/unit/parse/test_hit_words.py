"""The words of a hit. Dice are taken at their highest."""

import pytest

from bot.core import dice, kinds
from bot.core.refusal import Refusal
from bot.parse.dice import amounts, rolls


def hit(text):
    [expression] = amounts(text)
    return dice.highest(expression), set(dice.qualities_in(expression))


@pytest.mark.parametrize("kind", [*kinds.FORMS, *kinds.ENERGY, *kinds.OTHER, kinds.SNEAK, *kinds.LOSSES])
def test_every_kind(kind):
    assert hit(f"3d6 {kind}") == hit(f"3d6 [{kind.upper()}]") == ({kind: 18}, set())


@pytest.mark.parametrize("quality", [each for each in kinds.QUALITIES if each != "epic"])
@pytest.mark.parametrize(
    "form", ["7 cold {}", "7 {} cold", "{} 7 cold", "{}: 7 cold", "7 cold, {}", "7 cold ({})", "[{}] 7 cold"]
)
def test_every_quality_wherever_it_stands(quality, form):
    assert hit(form.format(quality)) == ({"cold": 7}, {quality})


@pytest.mark.parametrize(
    ("text", "parts", "qualities"),
    [
        ("2d6+7 slashing magic cold iron + 1d6 fire", {"slashing": 19, "fire": 6}, {"magic", "cold iron"}),
        ("12 silver", {"": 12}, {"silver"}),
        ("12 cold-iron", {"": 12}, {"cold iron"}),
        ("12 ColdIron weapon", {"": 12}, {"cold iron"}),
        ("12 epic", {"": 12}, {"magic", "epic"}),
        ("12 +1 weapon", {"": 12}, {"magic"}),
        ("12+5 weapon", {"": 12}, {"magic"}),
        ("+6 weapon 12", {"": 12}, {"magic", "epic"}),
        ("1d8 +1 weapon", {"": 8}, {"magic"}),
        ("1d8+3 +1 weapon slashing", {"slashing": 11}, {"magic"}),
        ("1d8+3 slashing + 2 weapon + 1d6 fire", {"slashing": 11, "fire": 6}, {"magic"}),
        ("1d8 (+1 weapon)", {"": 8}, {"magic"}),
        ("1d8+3 with a +2 holy silver weapon", {"": 11}, {"magic", "good", "silver"}),
        ("1d8+1 magic", {"": 9}, {"magic"}),
        ("1d8 magic + 3 fire", {"fire": 11}, {"magic"}),
        ("(1d8+3 silvered)x2 blunt", {"bludgeoning": 22}, {"silver"}),
        ("1d8 slash x2 alchemical silver", {"slashing": 16}, {"silver"}),
        ("7 (unholy, anarchic and magical)", {"": 7}, {"evil", "chaotic", "magic"}),
        ("8d6 lightning aoe", {"electricity": 48}, {"area"}),
        ("7 slashing piercing", {"piercing slashing": 7}, set()),
        ("7 slashing/piercing", {"piercing slashing": 7}, set()),
        ("7 slashing and bludgeon damage", {"bludgeoning slashing": 7}, set()),
        ("1d6+2 pierce + 3d6 sneak attack", {"piercing": 8, "sneak": 18}, set()),
        ("3d6 precision", {"sneak": 18}, set()),
        ("3d6 fall damage", {"falling": 18}, set()),
        ("2 Strength damage", {"str": 2}, set()),
        ("2 points of Wisdom drain", {"wis drain": 2}, set()),
        ("1d6+1 str", {"str": 7}, set()),
        ("1 negative level", {"negative levels": 1}, set()),
        ("1d6+4 blunt plus 2 energy drain", {"bludgeoning": 10, "negative levels": 2}, set()),
        ("5 negative energy", {"negative": 5}, set()),
        ("5 positive energy", {"positive": 5}, set()),
        ("(1d6 fire) + 3 cold", {"fire": 6, "cold": 3}, set()),
        ("5 hp", {"": 5}, set()),
    ],
)
def test_a_hit_as_people_write_it(text, parts, qualities):
    assert hit(text) == (parts, qualities)


def test_a_quality_belongs_to_its_own_hit():
    assert [dice.qualities_in(each) for each in amounts("2#magic 7; 5")] == [("magic",), ("magic",), ()]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("7 fire cold", "both fire and cold.*4 fire \\+ 3 cold"),
        ("7 slashing piercing fire", "both slashing and fire"),
        ("7 fire x2 cold", "ambiguous"),
        ("(7 fire) cold", "ambiguous"),
        ("7 slashing or piercing", "the one that was used"),
        ("1d8+3 flaming", "never add.*1d6 fire"),
        ("flaming 1d8", "never add"),
        ("1d8 +1 flaming weapon", "never add"),
        ("2d6+3 weapon", "damage or the weapon's magic"),
        ("2d6+3 magic weapon", "damage or the weapon's magic"),
        ("1d6+4 + 2 negative levels", "two readings"),
        ("1d6 + 1 negative level", "two readings"),
        ("1d8 plus 1 con", "two readings"),
        ("7 slashng", "“slashng”. Did you mean slashing\\?.*qualities"),
        ("7 (magic, sliver)", "“sliver”. Did you mean silver"),
        ("7 slashing/banana", "“banana”"),
        ("7 non-magical", "“non-magical”"),
        ("7 nonlethal", "nonlethal option"),
        ("1d4 drain", "what is drained"),
        ("fire 7", "before its kind"),
        ("7 slashing, 3 fire", "semicolon"),
        ("7 slashing and 3 fire", "Join parts"),
        ("2d6 x (2 magic)", "plain positive number"),
        ("+1 weapon", "A number"),
    ],
)
def test_what_is_unclear_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        amounts(text)


@pytest.mark.parametrize("comment", ["con save", "spell resistance", "good luck", "str", "cold iron", "weapon"])
def test_in_a_roll_the_same_words_are_a_comment(comment):
    [request] = rolls(f"1d20+3 {comment}")
    assert (dice.highest(request.expression), request.comment) == ({"": 23}, comment)
