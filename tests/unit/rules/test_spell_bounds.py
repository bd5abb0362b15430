"""What a spell may not do or tell, with figures from the SRD."""

import pytest

from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.events import of_kind
from bot.model.events.powers import Awaited
from bot.rules.actions import sight
from bot.rules.stats.figures import PLAIN
from bot.srd import monsters
from bot.views.visibility import masks
from tests.support.casting import cast, full_sheet
from tests.support.tables import playing


def test_an_npcs_enervation_does_not_tell_its_caster_level():
    play = playing(full_sheet(npc=True), full_sheet(2, "Bo"), faces=[15, 1])
    [timer] = cast(play, "Enervation", 2).effects
    assert masks.brought_by_an_npc(timer).rounds is None and of_kind(Awaited, play.events)[0].secret


def test_a_construct_is_immune_to_necromancy():
    play = playing(full_sheet(), replace(monsters.find("Large animated object"), id=2))
    assert not cast(play, "Ray of enfeeblement", 2).effects


def test_a_pattern_needs_someone_to_fascinate():
    with pytest.raises(Refusal, match="needs a target"):
        cast(playing(full_sheet()), "Hypnotic pattern")


def test_a_fifth_of_a_blinking_attackers_blows_miss():
    play = playing(full_sheet(), full_sheet(2, "Bo"))
    assert sight.miss_chance(cast(play, "Blink"), play.get(2), PLAIN).percent == 20
