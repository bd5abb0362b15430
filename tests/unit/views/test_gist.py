"""What the panel says of a chosen spell."""

import pytest

from bot.rules.magic import spell_actions
from bot.srd import spells
from bot.views.panel import gist


def told(name, level):
    spell = spells.every()[name]
    choice = next(iter(spell_actions.choices(spell, level)), None)
    action = spell_actions.action(spell, level, 15, choice=choice, figure=spell_actions.usual_figures(level, 3))
    return "\n".join(gist.lines(action))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Fireball", "↳ 7d6 fire damage · Reflex for half"),
        ("Magic missile", "↳ 4 × 1d4+1 force damage"),
        ("Cure light wounds", "↳ Heals 1d8+5, but harms the undead"),
        ("Disrupt undead", "↳ 1d6 positive damage · if undead · ranged touch"),
        ("Bless", "↳ For 7 minutes: +1 morale attack and saves against fear"),
        ("Color spray", "↳ Stunned, Blinded or Unconscious · Will save"),
        ("Ray of enfeeblement", "↳ For 7 minutes: −(1d6+3) Str · ranged touch"),
        ("Hold person", "↳ For 7 rounds: no Dex to AC; helpless; takes no actions · Will negates · if humanoid"),
    ],
)
def test_a_spell_is_told_at_its_casters_level(name, text):
    assert told(name, 7) == text


def test_a_successful_save_is_not_taken_for_the_other_side_of_a_condition():
    assert "24d6 damage and death (if at most 0 hp) · if a Fortitude save succeeds, 5d6 damage" in told(
        "Disintegrate", 12
    )


def test_every_spell_says_something_short():
    assert not [name for name in spells.every() if not 0 < len(told(name, 20)) < 500]
