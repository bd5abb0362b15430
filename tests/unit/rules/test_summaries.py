"""A book's summary of a spell does what the same spell in the notation does."""

import pytest

from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.rules.magic import defining, spell_actions


@pytest.mark.parametrize(
    ("summary", "line"),
    [
        ("Will negates: blinded and deafened 3 rounds", "Will negates: (Blinded 3 rounds; Deafened 3 rounds)"),
        ("stunned, shaken and prone for 2 rounds", "Stunned 2 rounds; Shaken 2 rounds; Prone"),
        ("+2 AC; 1 round/level; Will negates (harmless)", "[+2 AC] {level} rounds"),
        ("5 temporary hit points; 1 min/level", "[5 temporary hp] {level} minutes"),
        ("1d6/level acid up to 10d6", "{level max 10}d6 acid"),
        ("1d6/level fire; max 10d6", "{level max 10}d6 fire"),
        ("1d6 fire, 1d6 cold, 1d6 acid", "1d6 fire + 1d6 cold + 1d6 acid"),
        ("cures 2d8+1/level (max +10); removes blinded", "heals 2d8+{level max 10}; ends blinded"),
        ("one creature/level; +1 AC", "up to {level}; [+1 AC]"),
        ("-1d6 Dex; 1 min/level", "[-1 Dex times 1d6] {level} minutes"),
        ("fast healing 1; 10 rounds + 1 round/level", "[fast healing 1] {10 + level} rounds"),
        ("fast healing 1; 10 rounds + 1 round/level (max 15 rounds)", "[fast healing 1] {10 + level max 15} rounds"),
    ],
)
def test_it_is_read_as_its_line(summary, line):
    spell = defining.read(f"Zap: wizard 2; {summary}")
    for level in (3, 20):
        assert spell_actions.action(spell, level, 15) == spell_actions.action(replace(spell, line=line), level, 15)


@pytest.mark.parametrize(
    ("summary", "cause"),
    [
        ("ranged touch; 5d6 fire; dazed 1 round; Fortitude partial", "which part a save spares"),
        ("2d6 fire; 1 round/level", "Nothing in that line can last"),
    ],
)
def test_what_could_mean_two_things_is_refused(summary, cause):
    with pytest.raises(Refusal, match=cause):
        defining.read(f"Zap: wizard 2; {summary}")
