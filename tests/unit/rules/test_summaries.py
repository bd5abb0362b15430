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
        ("1d6 acid damage per level (max 10d6); Reflex halves", "Reflex half: {level max 10}d6 acid"),
        ("ray, 1d8 fire + 1d8 per 2 levels beyond 1st, max 5d8", "one; ray: {1:2 9:5}d8 fire"),
        ("+2 morale saves, +1 per 6 levels (max +5); 1 hour (D)", "[+{1:2 18:5} morale saves] 1 hour"),
        ("1d6+1 per two levels Dex penalty (max +5); 1 minute", "[-1 Dex times 1d6+{1:1 10:5}] 1 minute"),
        ("allies within 30 ft. gain +3 attack; extra attack; 1 round", "area; [+3 attack; extra attack] 1 round"),
        ("humanoids only; Will save or be shaken for 1 round.", "if humanoid: Will negates: Shaken 1 round"),
        ("2d6 cold; Reflex half; Fort or dazed 1 round", "Reflex half: 2d6 cold; Fort negates: Dazed 1 round"),
        ("deals 2d6 points of fire damage, 4d6 vs undead", "if undead: 4d6 fire else 2d6 fire"),
        ("1d6 fire each round for 3 rounds", "[each turn: (no SR; 1d6 fire)] 3 rounds"),
        ("spell resistance 12 + level; damage reduction 5/magic", "[SR {12 + level}; DR 5/magic]"),
        ("2 temporary hp/level (max 30); 1 hour", "[{1:6 15:30} temporary hp] 1 hour"),
        ("removes blinded, dazed and poison", "ends blinded, dazed, poison"),
        ("3d6 fire + 1/lvl, to a maximum of +10", "3d6 fire + {level max 10} fire"),
        ("heals 2d8 + caster level (+10 max)", "heals 2d8+{level max 10}"),
        ("+2 Str; 1 round/2 levels", "[+2 Str] {level/2} rounds"),
        (
            "Will negates: dazed 3 rounds, new save each round",
            "Will negates: [like Dazed; use Shake off: (self; mental; no SR; Will ends)] 3 rounds",
        ),
        ("force; +6 armor AC", "[+6 armor AC; force]"),
        ('swift action; "two creatures swap places"; 1 round', "[] 1 round"),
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
        ("1d4+1 force per 2 levels", "whether the dice grow"),
        ("2d6 fire; 1 round/level", "Nothing in that line can last"),
    ],
)
def test_what_could_mean_two_things_is_refused(summary, cause):
    with pytest.raises(Refusal, match=cause):
        defining.read(f"Zap: wizard 2; {summary}")
