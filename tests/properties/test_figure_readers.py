"""The readers of defences, figures, poisons and stat blocks: a value that can be stored, or a refusal, quickly."""

import random
import time
from contextlib import suppress

import msgspec
import pytest

from bot.core.kinds import ALIGNMENTS, ENERGY, FORMS, MATERIALS, OTHER
from bot.core.refusal import Refusal
from bot.importers import statblock
from bot.model.character import Character
from bot.model.defenses import Defenses, Immunity, Reduction, Regeneration, Trait, clauses
from bot.model.stats import ArmorClass, Scores
from bot.model.weapon import Poison, SaveForHalf
from bot.parse import defenses, figures, poison
from bot.srd import poisons
from tests.support.statblocks import BLOCKS

KINDS = (*FORMS, *ENERGY, *OTHER)
DEFENSES = "DR 5/good and silver; resist fire 10, cold 5; immunity to acid and sleep; regeneration 5 (fire); SR 9"
POISON = "DC 14, initial 1d6+1 Con and 1 Str drain, secondary unconscious 1d3 hours"
BLOCK = f"{BLOCKS['srd']}\nPoison (Ex): {POISON}."
READERS = [
    (defenses.defenses, Defenses, DEFENSES),
    (defenses.stated, Defenses, DEFENSES),
    (figures.armor_class, ArmorClass, "AC 18 (+8 armor), touch 12, flat-footed 16"),
    (figures.abilities, Scores, "Str 16 (+3), Dex 12, Con —"),
    (figures.save_for_half, SaveForHalf, "Reflex DC 17 half"),
    (poison.poison, Poison, POISON),
    (poisons.find, Poison, "giant wasp's poison"),
    (statblock.creature, Character, BLOCK),
    (statblock.creature, Character, BLOCKS["HD count"]),
    (statblock.attack_lines, tuple[str, str], BLOCK),
    (statblock.stated_poison, Poison | None, BLOCK),
]
NOISE = [*"()[]/,;:.+-—&*\n 09d٣²İß\0", "999", " and ", " or ", "DR ", "immune ", "resist ", "Melee ", "AC 1", "Str 1 "]


def check(read, kind, text):
    with suppress(Refusal):
        value = read(text)
        assert msgspec.json.decode(msgspec.json.encode(value), type=kind) == value, text


@pytest.mark.parametrize(("read", "kind", "sample"), READERS)
def test_damaged_text(read, kind, sample):
    dice = random.Random(35)
    for _ in range(50 if len(sample) > 500 else 300):
        text = sample
        for _ in range(dice.randint(1, 4)):
            at = dice.randint(0, len(text))
            text = text[:at] + dice.choice([*NOISE, *sample.split()]) + text[at + dice.choice([0, 0, 1, 5, 30]) :]
        check(read, kind, text)


@pytest.mark.parametrize(("read", "kind", "sample"), READERS)
def test_long_repetition_is_quick(read, kind, sample):
    for noise in NOISE:
        for length, at in ((1_800, 0), (3_600, sample.find("5") + 1)):
            started = time.process_time()
            check(read, kind, sample[:at] + noise * (length // len(noise)) + sample[at:])
            assert time.process_time() - started < 0.5, (noise, length, at)


def random_defenses(dice):
    def some(words, least=0):
        return tuple(dice.sample(list(words), dice.randint(least, 3)))

    def bypass(*singles):
        together = (*FORMS, *MATERIALS, *ALIGNMENTS, "magic", "epic", "ghost touch")
        choices = [some(together, 1), some(together, 1), *((kind,) for kind in singles)]
        return tuple(dict.fromkeys(dice.sample(choices, dice.randint(0, 2))))

    return Defenses(
        reductions=tuple(Reduction(amount, bypass()) for amount in some(range(1_001))),
        immune=some([*KINDS, *Immunity]),
        resist=tuple((kind, dice.randint(0, 1_000)) for kind in some(KINDS)),
        vulnerable=some([*KINDS, "area"]),
        halves=some(KINDS),
        healed_by=tuple((kind, dice.choice([1, 3, 100])) for kind in some(KINDS)),
        regeneration=dice.choice([None, Regeneration(dice.randint(0, 1_000), bypass(*some(KINDS)))]),
        fast_healing=dice.choice([0, 2, 1_000]),
        resistance_against=tuple((each, 25) for each in some(ALIGNMENTS)),
        traits=some(Trait),
    )


def test_what_a_sheet_shows_reads_back():
    dice = random.Random(35)
    for _ in range(500):
        written = random_defenses(dice)
        text = "; ".join(clauses(written)) or "none"
        assert defenses.defenses(text) == defenses.stated(text) == written, text
