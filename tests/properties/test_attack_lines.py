"""Any attack line gives weapons that can be stored and written back, or a refusal."""

import time
from contextlib import suppress

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core import kinds, limits, names
from bot.core.refusal import Refusal
from bot.model.weapon import Attack, DamageDice, Weapon
from bot.model.weapon_text import reading, weapon_written
from bot.parse.attacks import from_stat_block, weapons
from tests.support.attacks import MONSTERS

LINES = [line for row in MONSTERS.values() for line in row.get("lines", ())]
WORDS = "+1 -2 +7/+2 2 two 0 d 1d6 d8 19-20 /x3 x2 /20 ( ) , ; * and or plus melee ranged touch thrown claws sap swarm"
MORE_WORDS = "keen flaming holy silver fire Con drain sneak nonlethal two-handed slashing poison of half Attack:"
AWKWARD = [" ", "\n", "\0", "–", "²", "٣", "İ", "ſ", "K", "ß", "\u200b", "9" * 30, ".", "_", "Ref DC 12 half"]
scraps = st.sampled_from([*WORDS.split(), *MORE_WORDS.split(), *AWKWARD])
thorough = settings(max_examples=60)


@st.composite
def damaged_lines(draw):
    line = draw(st.sampled_from(LINES))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(line)))
        gap = draw(st.sampled_from(["", " "]))
        line = line[:start] + gap + draw(scraps) + gap + line[start + draw(st.integers(0, 6)) :]
    return line


def check_storable(found):
    assert msgspec.json.decode(msgspec.json.encode(found), type=tuple[Weapon, ...]) == found
    assert len({names.key(weapon.name) for weapon in found}) == len(found) <= limits.WEAPONS
    assert all(reading(strike) for weapon in found for strike in weapon.routine)


@thorough
@given(damaged_lines() | st.lists(scraps, max_size=10).map(" ".join))
def test_any_line(line):
    check_storable(from_stat_block(line, line)[0])
    found = ()
    with suppress(Refusal):
        found = weapons(line)
    check_storable(found)
    for weapon in found:
        assert [again.routine for again in weapons(weapon_written(weapon))] == [weapon.routine]


def parts(of_kinds):
    kind = st.sampled_from(of_kinds)
    dice = st.builds(DamageDice, st.integers(1, 100), st.integers(1, 100), st.integers(-30, 30), kind)
    return dice | st.builds(DamageDice, bonus=st.integers(1, 30), kind=kind)


@st.composite
def strikes(draw):
    ranged = draw(st.booleans())
    qualities = draw(st.sets(st.sampled_from(kinds.QUALITIES))) | {"magic"}
    name = draw(st.sampled_from(["Claw", "Hoof", "+1 keen scythe", "Sword, bastard", "Sap", "Widow's Kiss"]))
    return Attack(
        name=name,
        enhancement=int(name.startswith("+1")),
        count=draw(st.integers(1, 4)),
        bonuses=tuple(draw(st.lists(st.integers(-200, 200), min_size=1, max_size=4))),
        damage=draw(parts([*kinds.FORMS, "bludgeoning slashing", *kinds.ENERGY, *kinds.OTHER])),
        extra=tuple(draw(st.lists(parts([*kinds.ENERGY, *kinds.LOSSES, kinds.SNEAK]), max_size=3))),
        threat=draw(st.integers(2, 20)),
        multiplier=draw(st.integers(2, 10)),
        qualities=tuple(quality for quality in kinds.QUALITIES if quality in qualities),
        ranged=ranged,
        thrown=ranged,
        touch=draw(st.booleans()),
        two_handed=not ranged and draw(st.booleans()),
        nonlethal=draw(st.booleans()),
        riders=tuple(draw(st.lists(st.sampled_from(["poison", "improved grab", "1d6 on critical"]), unique=True))),
    )


@thorough
@given(st.lists(strikes(), min_size=1, max_size=3).map(tuple))
def test_what_is_written_reads_back(routine):
    (weapon,) = weapons(weapon_written(Weapon(name="Any", routine=routine)))
    assert weapon.routine == routine


@pytest.mark.parametrize("unit", ["(", "+1", "+1/", "1d", "a, ", "1", " melee", "s/", "a ", "(a)", "+1 a "])
@pytest.mark.parametrize("opening", ["", "Bite +5 ", "Bite +5 1d6 plus "])
def test_repetitive_lines_are_quick(opening, unit):
    started = time.process_time()
    from_stat_block("", (opening + unit * limits.ATTACK_LINE_LENGTH)[: limits.ATTACK_LINE_LENGTH])
    assert time.process_time() - started < 1
