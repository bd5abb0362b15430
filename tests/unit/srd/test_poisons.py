"""Expected figures are the SRD's."""

import msgspec
import pytest

from bot.core.refusal import Refusal
from bot.model.weapon import DamageDice, Poison
from bot.srd import poisons


def test_every_listed_poison_is_found_and_stored():
    names = poisons.search("")
    assert len(names) == 28 + 67
    for found in map(poisons.find, names):
        assert msgspec.json.decode(msgspec.json.encode(found), type=Poison) == found


@pytest.mark.parametrize(
    ("typed", "dc", "initial"),
    [
        ("black lotus", 20, DamageDice(3, 6, 0, "con")),
        ("Shadow essence", 17, DamageDice(0, 1, 1, "str drain")),
        ("giant wasp poison", 18, DamageDice(1, 6, 0, "dex")),
        ("giant wasp", 14, DamageDice(1, 6, 0, "dex")),
        ("imp's venom", 13, DamageDice(1, 4, 0, "dex")),
        ("DC 12, 1d3 Wis/none", 12, DamageDice(1, 3, 0, "wis")),
    ],
)
def test_a_poison_a_monster_or_figures(typed, dc, initial):
    assert (poisons.find(typed).dc, poisons.find(typed).initial.parts) == (dc, (initial,))
    assert poisons.find(typed, 30).dc == 30


@pytest.mark.parametrize(
    ("typed", "said"),
    [("shadow", "Did you mean Shadow essence"), ("lich", "Did you mean Lich dust"), ("ogre", "no listed poison")],
)
def test_a_different_poison_is_only_suggested(typed, said):
    with pytest.raises(Refusal, match=said):
        poisons.find(typed)
